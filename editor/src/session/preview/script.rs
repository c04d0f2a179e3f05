//! Writes a small level that shows a definition at work. It knows a game only by its mode's hints for the bot.

use glam::Vec2;
use mortar_engine::{
    Content, Definition,
    defs::{Campaign, Condition, DefType, Id, Kind, Level, Mode, Motion, Order, Placement, Shape, Status, Task},
    text::quote,
};
use mortar_player::Rect;

use crate::{
    level::{is_steered, point_text},
    session::scratch::{ENDLESS, PACK},
};

/// A definition that is being made may well spawn without end.
const MOST_ENTITIES: usize = 3000;

#[derive(Default)]
pub struct Script {
    /// Fields of the level and of its mode, as RON.
    level: Vec<String>,
    mode: Vec<String>,
    things: Vec<String>,
    order: Option<String>,
    /// A level to play as it is, in the place of all that.
    pub existing: Option<String>,
    /// The kind on show. Once none is left, the preview starts again after this many seconds.
    pub watched: Option<(String, f32)>,
    /// How long the bot leaves the controls alone.
    pub idle_seconds: f32,
    /// The part of the field to show, if not all of it with the HUD.
    pub close_up: Option<Rect>,
}

/// The place that a script is set in.
struct Set<'c> {
    content: &'c Content,
    mode: &'c Mode,
    player: Option<&'c Placement>,
    /// Where the player starts.
    home: Vec2,
}

impl Script {
    /// For a kind, `stage` is the one of its stages that it starts in.
    pub fn of(content: &Content, subject: &Definition, mode: Id<Mode>, stage: Option<usize>) -> Self {
        if let Some(level) = setting_for(content, subject, mode) {
            return Self { existing: Some(content.about(level).id.clone()), ..Self::default() };
        }
        let (mode_id, mode, id) = (&content.about(mode).id, &content[mode], &subject.id);
        let player = mode.script.things.iter().find(|thing| is_steered(&content[thing.kind]));
        let set =
            Set { content, mode, player, home: player.map_or(mode.field.0 * Vec2::new(0.5, 0.9), |thing| thing.at.0) };
        let mut script = Self { mode: vec![format!("like: {}", quote(mode_id))], ..Self::default() };
        // What the bot would spend on could be taken for the doing of what is on show.
        let spends =
            |when: &[Condition]| when.iter().any(|it| matches!(it, Condition::Affordable | Condition::AtLeast(..)));
        let taps = mode.autoplay.tap.iter().filter(|(_, when)| spends(when));
        let taps: Vec<_> = taps.map(|(action, _)| quote(content.spelling(*action))).collect();
        script.mode.push(format!("autoplay: (tap: Change(remove: [{}]))", taps.join(", ")));
        let at_start = |effect: String| format!("rules: [(on: Started, then: [{effect}])]");
        match subject.def_type {
            DefType::Kind => content.find(id).into_iter().for_each(|kind| script.show_kind(&set, kind, stage)),
            DefType::Level => script.existing = Some(id.clone()),
            DefType::Campaign => {
                script.existing =
                    content.find::<Campaign>(id).map(|found| content.about(content[found].levels[0]).id.clone());
            }
            DefType::Cue => script.show_cue(&set, id),
            DefType::Order => {
                let task = content.find::<Order>(id).map(|order| content[order].task);
                let wanted = |kind: &Kind| matches!(task, Some(Task::Destroy(tag)) if kind.tags.contains(&tag));
                script.fill(&set, set.plainest(wanted).or(set.target()));
                script.order = Some(format!("Order(like: {}, groups: [{}])", quote(id), quote(PACK)));
                script.level.push(at_start(format!("Wait(0.2), DealOrder({})", quote(PACK))));
            }
            def_type => {
                script.fill(&set, set.target());
                script.mode.extend((def_type == DefType::Font).then(|| format!("font: {}", quote(id))));
                let status = content.find::<Status>(id).filter(|_| def_type == DefType::Status);
                script.level.extend(status.map(|status| at_start(set.grant(&content[status], id))));
            }
        }
        script
    }

    /// The files that hold it, as the level `stage`.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let mode = format!("Mode(max_entities: {MOST_ENTITIES}, {})", self.mode.join(", "));
        let level = format!(
            "Level(name: \"Preview\", mode: \"stage\", {ENDLESS}, things: [{}], {})",
            self.things.join(", "),
            self.level.join(", ")
        );
        let order = self.order.clone().map(|order| ("orders/stage.ron", order));
        [("modes/stage.ron", mode), ("levels/stage.ron", level)].into_iter().chain(order).collect()
    }

    fn show_kind(&mut self, set: &Set, id: Id<Kind>, stage: Option<usize>) {
        let (kind, field) = (&set.content[id], set.mode.field.0);
        let (size, name) = (kind.size(set.mode.lattice.cell.0), &set.content.about(id).id);
        let health = stage.and_then(|stage| kind.stages.get(stage)).map(|stage| stage.health.0);
        let with = health
            .map_or(String::new(), |health| format!("with: (rules: [(on: Started, then: [SetHealth({health})])])"));
        if let Some(player) = set.player.filter(|player| is_steered(kind) && !player.name.is_empty()) {
            self.mode.push(format!("things: [(name: {}, kind: {})]", quote(&player.name), quote(name)));
            return self.fill(set, set.target());
        }
        let is_target = kind.stats.health > 0.0 || kind.tags.iter().any(|tag| set.mode.autoplay.targets.contains(tag));
        self.watched = Some((name.clone(), if is_target { 2.0 } else { 7.0 }));
        if kind.shape == Shape::Cell || kind.stats.speed == 0.0 && kind.motion.is_empty() && size.max_element() < 80.0 {
            let centre = Vec2::new(set.home.x, set.home.y - 170.0);
            self.block(name, centre, size, [3, 2], &with);
            self.close_up = Some(Rect::around(centre + Vec2::Y * 50.0, Vec2::new(380.0, 290.0)));
        } else if is_target {
            self.block(name, field * Vec2::new(0.5, 0.15), size, [1, 1], &with);
            (self.idle_seconds, self.close_up) = (3.0, Some(Rect::at(Vec2::ZERO, field)));
        } else {
            // It comes at the player, who waits for it, or else sets off from there.
            let falls = kind.heading.0.abs() > 90.0;
            self.block(name, set.home - Vec2::Y * if falls { 170.0 } else { 50.0 }, size, [1, 1], &with);
            self.fill(set, set.target());
            self.idle_seconds = if falls { (170.0 / kind.stats.speed.max(1.0)).min(4.0) } else { 0.0 };
        }
    }

    fn show_cue(&mut self, set: &Set, id: &str) {
        let rules = format!("rules: [(on: Ready(1.6), then: [Cue({})])]", quote(id));
        let centre = set.mode.field.0 / 2.0;
        match set.target() {
            Some(kind) => {
                self.block(&set.content.about(kind).id, centre, Vec2::ZERO, [1, 1], &format!("with: ({rules})"))
            }
            None => self.level.push(rules),
        }
        let has_banner =
            set.content.find::<mortar_engine::defs::Cue>(id).is_some_and(|cue| !set.content[cue].banner.is_empty());
        (self.idle_seconds, self.close_up) =
            (f32::INFINITY, (!has_banner).then(|| Rect::around(centre, Vec2::new(320.0, 240.0))));
    }

    /// Gives the player something to do.
    fn fill(&mut self, set: &Set, kind: Option<Id<Kind>>) {
        if let Some(kind) = kind {
            let size = set.content[kind].size(set.mode.lattice.cell.0);
            let columns = (0.7 * set.mode.field.0.x / size.x).clamp(1.0, 12.0) as usize;
            self.block(&set.content.about(kind).id, set.mode.field.0 * Vec2::new(0.5, 0.25), size, [columns, 3], "");
        }
    }

    fn block(&mut self, kind: &str, centre: Vec2, pitch: Vec2, [columns, rows]: [usize; 2], fields: &str) {
        let corner = centre - pitch * (Vec2::new(columns as f32, rows as f32) - 1.0) / 2.0;
        let places = (0..columns * rows)
            .map(|index| corner + pitch * Vec2::new((index % columns) as f32, (index / columns) as f32));
        self.things.extend(places.map(|at| format!("(kind: {}, at: {}, {fields})", quote(kind), point_text(at))));
    }
}

impl Set<'_> {
    /// Something to hit that stays where it is.
    fn target(&self) -> Option<Id<Kind>> {
        self.plainest(|kind| {
            kind.shape == Shape::Cell && kind.tags.iter().any(|tag| self.mode.autoplay.targets.contains(tag))
        })
    }

    fn plainest(&self, wanted: impl Fn(&Kind) -> bool) -> Option<Id<Kind>> {
        let named =
            self.content.all::<Kind>().filter(|&id| !self.content[id].name.is_empty() && wanted(&self.content[id]));
        named.min_by_key(|&id| {
            let kind = &self.content[id];
            (kind.motion.len(), kind.stages.len(), kind.stats.health as u32, kind.rules.len(), kind.tags.len())
        })
    }

    /// The effect that has a status take hold: on the world or, if it is personal, on the player.
    fn grant(&self, status: &Status, id: &str) -> String {
        let grant = format!("Grant({})", quote(id));
        let tag = status.affects.first().or(self.player.and_then(|player| self.content[player.kind].tags.first()));
        match tag.filter(|_| status.personal) {
            Some(&tag) => format!("For(All({}), [{grant}])", quote(self.content.spelling(tag))),
            None => grant,
        }
    }
}

/// A level to show it in, if it is nothing without one: a mode that places no player, or a kind that needs ground.
fn setting_for(content: &Content, subject: &Definition, mode: Id<Mode>) -> Option<Id<Level>> {
    let needs_ground =
        |&kind: &Id<Kind>| content[kind].motion.iter().any(|it| matches!(it, Motion::Walk(_) | Motion::Step(_)));
    let kind = content.find::<Kind>(&subject.id).filter(|_| subject.def_type == DefType::Kind).filter(needs_ground);
    let is_bare_mode = subject.def_type == DefType::Mode && content[mode].script.things.is_empty();
    let has_kind = |level: &Level| {
        let mut kinds = level.legend.iter().map(|&(_, kind)| kind).chain(level.script.things.iter().map(|it| it.kind));
        kinds.any(|placed| Some(placed) == kind)
    };
    let mut levels = content.all::<Level>().filter(|&level| content[level].mode == mode && !content[level].template);
    levels.find(|&level| is_bare_mode || has_kind(&content[level]))
}

/// The mode that a definition is most likely meant for: one that it is used in, or else one that its pack uses.
pub(super) fn likeliest_mode(content: &Content, subject: &Definition) -> Option<Id<Mode>> {
    let users: Vec<_> = content.references(subject).iter().map(|span| span.source().name.clone()).collect();
    let rank = |about: &Definition| (!users.contains(&about.file.name), about.pack() != subject.pack());
    let of_levels = content.all::<Level>().map(|level| (rank(content.about(level)), false, content[level].mode));
    let named = content.all::<Mode>().filter(|&mode| !content[mode].name.is_empty());
    let best = of_levels
        .chain(named.map(|mode| (rank(content.about(mode)), true, mode)))
        .min_by_key(|(rank, is_bare, _)| (*rank, *is_bare));
    content.find(&subject.id).filter(|_| subject.def_type == DefType::Mode).or(best.map(|(.., mode)| mode))
}
