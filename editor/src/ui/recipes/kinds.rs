//! Pickups, upgrades and enemies.

use mortar_engine::{
    defs::{self, Color, DefType, Kind},
    text::quote,
};

use super::{Game, define, sounds::CHIME};
use crate::{
    picture::Placeholder,
    project::{Folder, Place, Project, Subject},
};

/// The stats that it makes sense to multiply, each with what a form calls it.
pub const STATS: [(&str, &str); 6] = [
    ("speed", "speed"),
    ("size", "size"),
    ("damage", "damage dealt"),
    ("vulnerability", "damage taken"),
    ("reload", "time between shots"),
    ("tempo", "pace of time"),
];

/// A change of one stat, for all that have a tag.
pub struct Boost {
    pub whom: String,
    /// A place in [`STATS`].
    pub stat: usize,
    pub factor: f32,
}

impl Boost {
    fn in_words(&self) -> String {
        format!("{} of every {} × {}", crate::ui::title(STATS[self.stat].1), self.whom.replace('_', " "), self.factor)
    }

    fn status(&self, project: &mut Project, name: &str, icon: &Subject, lasting: String) -> Subject {
        let fields = [
            format!("name: {}", quote(name)),
            format!("icon: {}", quote(icon.name())),
            lasting,
            format!("affects: [{}]", quote(&self.whom)),
            format!("scale: ({}: {})", STATS[self.stat].0, self.factor),
        ];
        define(project, "statuses", name, &fields)
    }
}

pub struct Pickup {
    /// The tag of what can take it.
    pub taker: String,
    pub boost: Boost,
    pub seconds: f32,
}

impl Pickup {
    pub fn make(&self, project: &mut Project, name: &str, colour: Color) -> Subject {
        // It falls if the game's others do.
        let others = Game::models(project, Folder::named("pickups"));
        let model = others.first().and_then(|other| project.content().find::<Kind>(&other.id));
        let model = model.map(|kind| &project.content()[kind]).filter(|kind| kind.motion.is_empty());
        let speed = model.map(|kind| kind.stats.speed).filter(|speed| *speed > 0.0);
        let sprite = Placeholder::Gem.create(project, name, colour);
        let status = self.boost.status(project, name, &sprite, format!("duration: {}", self.seconds));
        let sound = CHIME.create(project, name);
        let cue = [
            format!("sound: {}", quote(sound.name())),
            "text: \"{kind}\"".to_owned(),
            format!("color: {}", quote(&String::from(colour))),
        ];
        let cue = define(project, "cues", name, &cue);
        let [taker, status, cue] = [&*self.taker, status.name(), cue.name()].map(quote);
        let mut fields = vec![
            format!("name: {}", quote(name)),
            format!("description: {}", quote(&format!("{}, for {} s.", self.boost.in_words(), self.seconds))),
            "shape: Circle(12)".to_owned(),
            format!("look: (sprite: {}, layer: 3)", quote(sprite.name())),
        ];
        fields.extend(speed.map(|speed| format!("speed: {speed}")));
        fields.push(format!(
            "rules: [\n    (name: \"taken\", on: Touched({taker}), then: [Grant({status}), Cue({cue}), Remove]),\n]"
        ));
        define(project, "pickups", name, &fields)
    }
}

pub struct Upgrade(pub Boost);

impl Upgrade {
    /// It is sold where the game's others are, and at the price of one. A game without any gets a choice after each level.
    pub fn make(&self, project: &mut Project, game: &Game, name: &str, colour: Color) -> Subject {
        let (content, others) = (project.content().clone(), Game::models(project, Folder::usual(DefType::Upgrade)));
        let is_on_sale = |id| content.find::<defs::Upgrade>(id).is_some_and(|it| !content[it].groups.is_empty());
        let terms = match others.iter().find(|other| is_on_sale(&other.id)) {
            Some(model) => {
                ["groups", "price"].iter().filter_map(|it| Some(format!("{it}: {}", model.tree.field(it)?))).collect()
            }
            None => vec![format!("groups: [{}]", open_a_shop(project, game))],
        };
        let sprite = Placeholder::Chevrons.create(project, name, colour);
        let status = self.0.status(project, name, &sprite, "carries: true,\nstacking: Stack(3)".to_owned());
        let fields = [
            format!("name: {}", quote(name)),
            format!("description: {}", quote(&format!("{}.", self.0.in_words()))),
            format!("icon: {}", quote(sprite.name())),
            "limit: 3".to_owned(),
        ];
        let grant = format!("then: [Grant({})]", quote(status.name()));
        define(project, "upgrades", name, &[&fields[..], &terms, &[grant]].concat())
    }
}

/// Returns its group, as RON.
fn open_a_shop(project: &mut Project, game: &Game) -> String {
    let group = format!("{}_upgrades", project.id());
    if let Some(mode) = &game.mode {
        let file = project.file_for(mode);
        project.set(&file, &Place::field("shops").key(&group), "(title: \"Choose an Upgrade\", count: 3, picks: 1)");
        let rule = format!("(name: \"upgrades\", on: Won, then: [OpenShop({})])", quote(&group));
        project.push(&file, &Place::field("rules"), &[rule]);
    }
    quote(&group)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Movement {
    AsItsModel,
    Sways,
    Chases,
}

pub struct Enemy {
    /// One of the game's, from which it has how it hurts and is hurt. Without one, its touch destroys the player.
    pub model: Option<Subject>,
    /// The player's tag.
    pub prey: String,
    pub movement: Movement,
    pub speed: f32,
    pub health: f32,
}

impl Enemy {
    pub fn make(&self, project: &mut Project, name: &str, colour: Color) -> Subject {
        let (prey, mut fields) = (quote(&self.prey), vec![format!("name: {}", quote(name))]);
        match &self.model {
            Some(model) => {
                fields.insert(0, format!("like: {}", project.reference(DefType::Kind, &model.id)));
                fields.push(format!("look: (tint: {}, bleached: true)", quote(&String::from(colour))));
            }
            None => fields.extend([
                "tags: [\"enemy\"]".to_owned(),
                "shape: Circle(12)".to_owned(),
                format!(
                    "look: (sprite: {}, layer: 4)",
                    quote(Placeholder::Critter.create(project, name, colour).name())
                ),
                format!("rules: [\n    (name: \"bite\", on: Touched({prey}), then: [For(Other, [Destroy])]),\n]"),
            ]),
        }
        fields.push(format!("speed: {}", if self.movement == Movement::Sways { 0.0 } else { self.speed }));
        fields.extend((self.health > 0.0).then(|| format!("health: {}", self.health)));
        fields.extend(match self.movement {
            Movement::AsItsModel => None,
            Movement::Sways => Some(format!("motion: [Sway(by: (64, 0), period: {:.1})]", 256.0 / self.speed.max(1.0))),
            Movement::Chases => Some(format!("motion: [Cruise, Home(to: {prey}, turn_rate: 120)]")),
        });
        define(project, "enemies", name, &fields)
    }
}
