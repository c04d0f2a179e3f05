//! Has the bot play a [`Script`], again and again.

use std::{sync::Arc, time::Duration};

use egui::{ComboBox, Ui};
use egui_phosphor::regular as icon;
use mortar_engine::{
    Bot, Content, Input, Library, Pack, Phase, Rehearsal, Run, Setup, Skill, TICKS_PER_SECOND,
    defs::{DefType, Id, Kind, Mode},
};
use mortar_player::{Clock, Rect, Show};

use super::{
    guides,
    script::{self, Script},
};
use crate::{
    app::{Workspace, templates},
    canvas::{self, Lens},
    project::{Place, Step, Subject},
    widgets::{style, toggle},
};

const LONGEST_SECONDS: f32 = 40.0;

#[derive(Default)]
pub(super) struct Stage {
    /// The project's packs and the script's. It is kept, so that an edit rebuilds only what it changed.
    library: Library,
    packs: Vec<Arc<Pack>>,
    /// What the act was made from.
    source: Option<(Arc<Content>, Choice)>,
    choice: Option<Choice>,
    /// Where the form was last seen to be edited.
    edited: Option<Place>,
    act: Option<Act>,
    paused: bool,
    audible: bool,
    /// Whether the collision shape of the kind on show is left out.
    plain: bool,
}

#[derive(Clone, PartialEq)]
struct Choice {
    subject: Subject,
    mode: String,
    stage: Option<usize>,
}

struct Act {
    script: Script,
    opening: Run,
    run: Run,
    bot: Bot,
    show: Show,
    clock: Clock,
    watched: Option<Id<Kind>>,
    /// When it starts again, in seconds.
    end: f32,
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, file: &str, subject: &Subject) {
    let edited = workspace.tab().and_then(|tab| tab.last_edited.clone());
    let (content, stage) = (workspace.project.content().clone(), &mut workspace.preview.stage);
    stage.toolbar(ui, &content, subject);
    stage.follow_form(edited);
    stage.catch_up(&content);
    let Some(act) = &mut stage.act else { return super::note(ui, "There is no mode to show it in.") };
    let is_running = !stage.paused && ui.input(|input| input.focused);
    if is_running {
        for _ in 0..act.clock.ticks(Duration::from_secs_f32(ui.input(|input| input.unstable_dt).clamp(0.0, 0.1))) {
            act.step(true);
            act.loop_back();
        }
        ui.ctx().request_repaint();
    }
    let content = act.run.world().content();
    workspace
        .sounds
        .extend(act.show.take_sounds().into_iter().filter(|_| stage.audible).map(|sound| (content.clone(), sound)));
    let (response, mut scene) = canvas::screen(ui, &workspace.canvas);
    let shown = act.script.close_up.unwrap_or(Rect::of_view(act.run.world().mode()));
    let lens = Lens::fitting(ui, shown, response.rect);
    let share = if is_running { act.clock.share() } else { 1.0 };
    match act.script.close_up {
        Some(_) => act.show.draw_field(&mut scene, act.run.world(), lens.viewport(), share),
        None => act.show.draw(&mut scene, &act.run, lens.viewport(), share),
    }
    workspace.canvas.scene = Some(scene);
    let Some(kind) = content.find::<Kind>(&subject.id).filter(|_| subject.def_type == DefType::Kind && !stage.plain)
    else {
        return;
    };
    let shown = act
        .run
        .world()
        .entities()
        .filter(|entity| entity.kind() == kind && entity.look().scale.is_some() | entity.look().sprite.is_none());
    shown.take(50).for_each(|entity| lens.outline(&ui.painter_at(lens.rect), entity));
    if let Some(path) = guides::path_of(&content[kind], stage.choice.as_ref().and_then(|choice| choice.stage)) {
        let start = act.opening.world().entities().find(|entity| entity.kind() == kind).map(|entity| entity.position());
        guides::edit_path(ui, &mut workspace.project, file, &response, lens, path, start.unwrap_or_default());
    }
}

impl Stage {
    fn toolbar(&mut self, ui: &mut Ui, content: &Content, subject: &Subject) {
        self.choice.take_if(|choice| choice.subject != *subject || content.find::<Mode>(&choice.mode).is_none());
        let choice = self.choice.get_or_insert_with(|| {
            let definition = subject.find(content);
            let mode = definition.and_then(|definition| script::likeliest_mode(content, definition));
            Choice {
                subject: subject.clone(),
                mode: mode.map_or(String::new(), |mode| content.about(mode).id.clone()),
                stage: None,
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.paused ^= toggle(ui, icon::PAUSE, "Pause the preview", self.paused);
            if toggle(ui, style::UNDO, "Start the preview again", false) {
                (self.source, self.paused) = (None, false);
            }
            self.audible ^= toggle(ui, icon::SPEAKER_HIGH, "Hear the preview", self.audible);
            self.plain ^= subject.def_type == DefType::Kind
                && toggle(ui, icon::BOUNDING_BOX, "Show its shape and path", !self.plain);
            if ![DefType::Mode, DefType::Level, DefType::Campaign].contains(&subject.def_type) {
                let name = content.find::<Mode>(&choice.mode).map_or("", |mode| &content[mode].name);
                ComboBox::from_id_salt("mode").selected_text(format!("In {name}")).show_ui(ui, |ui| {
                    templates::modes(content)
                        .into_iter()
                        .for_each(|(id, name)| drop(ui.selectable_value(&mut choice.mode, id, name)));
                });
            }
            let kind = content.find::<Kind>(&subject.id).filter(|_| subject.def_type == DefType::Kind);
            if let Some(stages) = kind.map(|kind| &content[kind].stages).filter(|stages| !stages.is_empty()) {
                let label = |stage: Option<usize>| {
                    stage
                        .and_then(|at| stages.get(at))
                        .map_or("At full health".to_owned(), |stage| format!("At {} hp", stage.health.0))
                };
                ComboBox::from_id_salt("stage").selected_text(label(choice.stage)).show_ui(ui, |ui| {
                    for stage in [None].into_iter().chain((0..stages.len()).map(Some)) {
                        ui.selectable_value(&mut choice.stage, stage, label(stage));
                    }
                });
            }
        });
    }

    /// Shows the stage that is being edited.
    fn follow_form(&mut self, edited: Option<Place>) {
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
    fn catch_up(&mut self, content: &Arc<Content>) {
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

    fn rehearse(&mut self, content: &Content, choice: &Choice) -> Option<Act> {
        self.packs.iter().for_each(|pack| self.library.remove(pack.id()));
        self.packs = content.packs().to_vec();
        self.packs.iter().for_each(|pack| self.library.add((**pack).clone()));
        let subject = choice.subject.find(content)?;
        let script = Script::of(content, subject, content.find(&choice.mode)?, choice.stage);
        self.library.add(Pack::from_files(script::PACK, script.files(content)));
        let content = self.library.load().content;
        let level = content.find(&script.existing.clone().unwrap_or(format!("{}:stage", script::PACK)))?;
        let (mut run, mut rehearsal) = (Run::new(content.clone(), Setup::level(&content, level)), Rehearsal::default());
        rehearsal.upgrades.extend(content.find(&subject.id).filter(|_| subject.def_type == DefType::Upgrade));
        run.rehearse(&rehearsal);
        Some(Act::new(script, run))
    }
}

impl Act {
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

    fn step(&mut self, is_seen: bool) {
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

    fn loop_back(&mut self) {
        if self.seconds() >= self.end || self.run.phase() != Phase::Playing {
            *self = Self::new(std::mem::take(&mut self.script), self.opening.clone());
        }
    }
}
