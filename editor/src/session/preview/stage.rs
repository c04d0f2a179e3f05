//! Has the bot play a [`Script`], again and again.

use std::sync::Arc;

use mortar_engine::{
    Bot, Content, Input, Phase, Rehearsal, Run, Setup, Skill, TICKS_PER_SECOND,
    defs::{DefType, Id, Kind, Mode},
};
use mortar_player::{Clock, Show};

use super::script::{self, Script};
use crate::{
    project::{Place, Step, Subject},
    session::scratch::{PACK, Scratch},
};

const LONGEST_SECONDS: f32 = 40.0;

#[derive(Default)]
pub struct Stage {
    scratch: Scratch,
    /// What the act was made from.
    pub source: Option<(Arc<Content>, Choice)>,
    pub choice: Option<Choice>,
    /// Where the form was last seen to be edited.
    edited: Option<Place>,
    pub act: Option<PreviewRun>,
    pub paused: bool,
    pub audible: bool,
    /// Whether the collision shape of the kind on show is left out.
    pub plain: bool,
}

#[derive(Clone, PartialEq)]
pub struct Choice {
    subject: Subject,
    pub mode: String,
    pub stage: Option<usize>,
}

pub struct PreviewRun {
    pub script: Script,
    pub opening: Run,
    pub run: Run,
    bot: Bot,
    pub show: Show,
    pub clock: Clock,
    watched: Option<Id<Kind>>,
    /// When it starts again, in seconds.
    end: f32,
}

impl Stage {
    /// Puts a subject on show, in the likeliest mode unless one has been chosen for it.
    pub fn choose(&mut self, content: &Content, subject: &Subject) {
        self.choice.take_if(|choice| choice.subject != *subject || content.find::<Mode>(&choice.mode).is_none());
        self.choice.get_or_insert_with(|| {
            let definition = subject.find(content);
            let mode = definition.and_then(|definition| script::likeliest_mode(content, definition));
            Choice {
                subject: subject.clone(),
                mode: mode.map_or(String::new(), |mode| content.about(mode).id.clone()),
                stage: None,
            }
        });
    }

    /// Shows the stage that is being edited.
    pub fn follow_form(&mut self, edited: Option<Place>) {
        if let (Some([Step::Field(list), Step::Index(stage), ..]), Some(choice)) =
            (edited.as_ref().map(Place::steps), &mut self.choice)
            && list == "stages"
            && edited != self.edited
        {
            choice.stage = Some(*stage);
        }
        self.edited = edited;
    }

    /// After an edit, plays the act up to the same moment again, so that it shows what would now have happened.
    pub fn catch_up(&mut self, content: &Arc<Content>) {
        let Some(choice) = self.choice.clone() else { return };
        let before = self.source.replace((content.clone(), choice.clone())).filter(|(_, earlier)| *earlier == choice);
        if before.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, content)) {
            return;
        }
        let steps = self.act.take().filter(|_| before.is_some()).map_or(0, |act| act.run.steps());
        self.act = self.rehearse(content, &choice);
        if let Some(act) = &mut self.act {
            (0..steps).for_each(|step| act.step(step + u64::from(TICKS_PER_SECOND) > steps));
            act.show.take_sounds();
        }
    }

    fn rehearse(&mut self, content: &Content, choice: &Choice) -> Option<PreviewRun> {
        let subject = choice.subject.find(content)?;
        let script = Script::of(content, subject, content.find(&choice.mode)?, choice.stage);
        let content = self.scratch.load(content, script.files());
        let level = content.find(&script.existing.clone().unwrap_or(format!("{}:stage", PACK)))?;
        let (mut run, mut rehearsal) = (Run::new(content.clone(), Setup::level(&content, level)), Rehearsal::default());
        rehearsal.upgrades.extend(content.find(&subject.id).filter(|_| subject.def_type == DefType::Upgrade));
        run.rehearse(&rehearsal);
        Some(PreviewRun::new(script, run))
    }
}

impl PreviewRun {
    fn new(script: Script, run: Run) -> Self {
        let watched = script.watched.as_ref().and_then(|(kind, _)| run.world().content().find(kind));
        let (show, clock) = Default::default();
        Self {
            script,
            opening: run.clone(),
            run,
            bot: Bot::new(Skill::Expert, 0),
            show,
            clock,
            watched,
            end: LONGEST_SECONDS,
        }
    }

    fn seconds(&self) -> f32 {
        self.run.steps() as f32 / TICKS_PER_SECOND as f32
    }

    pub fn step(&mut self, is_seen: bool) {
        let plays = self.seconds() >= self.script.idle_seconds;
        let input = if plays { self.bot.decide(self.run.world()) } else { Input::default() };
        let events = self.run.step(input).to_vec();
        if is_seen {
            self.show.follow(&self.run, &events);
        }
        if self.watched.take_if(|kind| self.run.world().entities().all(|entity| entity.kind() != *kind)).is_some() {
            self.end = self.seconds() + self.script.watched.as_ref().map_or(0.0, |(_, linger)| *linger);
        }
    }

    pub fn loop_back(&mut self) {
        if self.seconds() >= self.end || self.run.phase() != Phase::Playing {
            *self = Self::new(std::mem::take(&mut self.script), self.opening.clone());
        }
    }
}
