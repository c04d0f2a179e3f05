//! The game that the levels are for, and which of its kinds a class means.

use std::sync::Arc;

use super::Converter;
use crate::{
    Definition, Pack,
    defs::{DefType, Id, Kind, Mode, Motion, Tag},
    import::{
        Original,
        files::{Refusal, refusal},
        names::snake_case,
    },
    text::{Span, fold},
};

const USUAL_MODE: &str = "base:breaker";

pub(super) struct Game<'a> {
    original: &'a Original<'a>,
    pub id: &'a str,
    pub mode: &'a Mode,
    /// The mode's pack, and those that it requires.
    pub needs: Vec<&'a str>,
    /// Where a bare name is looked for: the author's own pack, those, and the others that build on the mode's.
    pub scope: Vec<&'a str>,
    /// The kind that a player steers.
    pub player: Option<Id<Kind>>,
    /// What that is blocked by. In a game without it, a plain tile is a brick.
    pub walls: Option<Tag>,
}

/// What a class comes to.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Kind(Id<Kind>),
    /// The author has said so.
    Nothing,
}

impl<'a> Game<'a> {
    pub fn new(original: &'a Original, own_mode: Option<&str>, place: &Span) -> Result<Self, Refusal> {
        let content = original.content;
        let about = original.find_mode(original.options.mode.as_deref().or(own_mode).unwrap_or(USUAL_MODE), place)?;
        let mode = &content[content.find::<Mode>(&about.id).expect("it was found there")];
        let (home, all) = (about.pack(), || content.packs().iter().map(|pack| pack.id()));
        let needs = Vec::from_iter([home].into_iter().chain(all().filter(|&it| it != home && content.sees(home, it))));
        let own = original.options.existing_pack.as_ref().map(Pack::id);
        let scope = own.into_iter().chain(needs.clone()).chain(all().filter(|pack| content.sees(pack, home))).collect();
        let placed = mode.script.things.iter().map(|thing| thing.kind);
        let of_its_pack = content.all::<Kind>().filter(|&kind| {
            content.about(kind).pack() == home
                && !content[kind].name.is_empty()
                && !original.has_made(content.about(kind))
        });
        let player = placed.chain(of_its_pack).find(|&kind| content[kind].motion.iter().any(Motion::is_steered));
        let walls = player.and_then(|kind| content[kind].blocked.by.first().copied());
        let game = Self { original, id: &about.id, mode, needs, scope, player, walls };
        for (class, kind) in original.options.matches.iter().filter_map(|(class, kind)| Some((class, kind.as_ref()?))) {
            let near = content.suggest(kind, &[DefType::Kind]).map(|near| format!("did you mean `{near}`?"));
            game.find(DefType::Kind, kind).ok_or_else(|| {
                let help = near.as_deref().unwrap_or("`mortar list` shows those that there are");
                refusal(place, format!("there is no kind `{kind}`, for the class `{class}`"), help)
            })?;
        }
        Ok(game)
    }

    /// Those in its scope, other than what an earlier import made.
    pub fn definitions(&self) -> impl Iterator<Item = &'a Arc<Definition>> {
        let all = self.original.content.definitions();
        all.filter(|it| self.scope.contains(&it.pack()) && !self.original.has_made(it))
    }

    pub fn find(&self, def_type: DefType, name: &str) -> Option<&'a Arc<Definition>> {
        let get = |id: &str| self.original.content.definition(def_type, id).filter(|it| !self.original.has_made(it));
        if name.contains(':') { get(name) } else { self.scope.iter().find_map(|pack| get(&format!("{pack}:{name}"))) }
    }

    /// Whether each level has to say where the player starts.
    pub fn leaves_the_start_to_levels(&self) -> bool {
        self.player.is_some_and(|player| self.mode.script.things.iter().all(|thing| thing.kind != player))
    }

    fn meaning(&self, class: &str, goes_by_name: bool) -> Option<Meaning> {
        let kind = |name: &str| self.original.content.find(&self.find(DefType::Kind, name)?.id).map(Meaning::Kind);
        match self.original.options.matches.iter().find(|(matched, _)| fold(matched) == fold(class)) {
            Some((_, None)) => Some(Meaning::Nothing),
            Some((_, Some(name))) => kind(name),
            None if !goes_by_name => None,
            None => kind(class).or_else(|| kind(&snake_case(class))).or_else(|| {
                let is_a_start = matches!(&*snake_case(class), "player" | "player_start" | "player_spawn");
                self.player.filter(|_| is_a_start && self.leaves_the_start_to_levels()).map(Meaning::Kind)
            }),
        }
    }
}

impl Converter<'_> {
    /// One that means nothing is noted, with what it becomes `instead`.
    pub(super) fn class(&mut self, class: &str, place: &Span, instead: &str) -> Option<Meaning> {
        let meaning = self.listed(Some(class).filter(|class| !class.is_empty())?, true);
        if meaning.is_none() && self.draft.notes.is_new(class) {
            let near = self.game.definitions().filter(|it| it.def_type == DefType::Kind).map(|it| it.name());
            let near =
                crate::text::diagnostic::nearest(&fold(class), near).map(|near| format!("; did you mean `{near}`?"));
            let help =
                format!("{instead}{}", near.unwrap_or(format!(", unless you match it, as in `--match {class}=KIND`")));
            self.draft.notes.warn(place, format!("the class `{class}` matches no kind"), &help);
        }
        meaning
    }

    /// The same for any word that the author can match, such as a layer's name.
    pub(super) fn listed(&mut self, word: &str, goes_by_name: bool) -> Option<Meaning> {
        let meaning = self.game.meaning(word, goes_by_name);
        let kind = if let Some(Meaning::Kind(kind)) = meaning { Some(self.original.content.about(kind)) } else { None };
        self.draft.classes.entry(word.to_owned()).or_insert_with(|| kind.map(|kind| kind.id.clone()));
        meaning
    }
}
