//! The short forms that make a pickup, an upgrade, an enemy or a hit sound.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Grid, Ui};
use mortar_engine::defs::{Color, DefType, Kind};

use super::{Outcome, PackDialog, confirm, name_field};
use crate::{
    app::Workspace,
    project::{Folder, Project, Subject},
    session::{Command, Recipe},
    tools::{self, Brush},
    ui::{
        announce,
        recipes::{Boost, Enemy, Game, HitSound, Moment, Movement, PRESETS, Pickup, STATS, Upgrade},
        title_of,
    },
};

pub(super) struct RecipeDialog {
    game: Game,
    name: String,
    colour: Color,
    form: RecipeForm,
}

enum RecipeForm {
    Pickup(Pickup),
    Upgrade(Upgrade),
    /// With the kinds that it can be like.
    Enemy(Enemy, Vec<Subject>),
    /// With the kinds that it can be for.
    HitSound(HitSound, Vec<Subject>),
}

impl RecipeDialog {
    /// `None` if the pack has nothing that it could be for.
    pub fn new(workspace: &Workspace, recipe: Recipe) -> Option<Self> {
        let project = &workspace.project;
        let game = Game::of(project, workspace.level_to_play().as_deref());
        let player = game.tags.first()?.clone();
        let boost = Boost { whom: player.clone(), stat: 0, factor: 1.5 };
        let in_folders = |folders: &[&str]| -> Vec<_> {
            folders
                .iter()
                .flat_map(|name| Game::models(project, Folder::named(name)))
                .map(|it| Subject::of(&it))
                .collect()
        };
        let (colour, form) = match recipe {
            Recipe::Pickup => ([255, 212, 71], RecipeForm::Pickup(Pickup { taker: player, boost, seconds: 8.0 })),
            Recipe::Upgrade => ([98, 203, 90], RecipeForm::Upgrade(Upgrade(Boost { factor: 1.2, ..boost }))),
            Recipe::Enemy => {
                let models = in_folders(&["enemies"]);
                let mut enemy =
                    Enemy { model: None, prey: player, movement: Movement::Sways, speed: 60.0, health: 0.0 };
                take_after(&mut enemy, project, models.first().cloned());
                ([242, 92, 84], RecipeForm::Enemy(enemy, models))
            }
            Recipe::HitSound => {
                let kinds = in_folders(&["enemies", "bricks", "actors"]);
                let open = workspace.session.tab().and_then(|tab| project.subject(&tab.file));
                let in_hand =
                    workspace.session.options.kind().map(|id| Subject { def_type: DefType::Kind, id: id.to_string() });
                let kind =
                    [open, in_hand].into_iter().flatten().find(|it| kinds.contains(it)).or(kinds.first().cloned())?;
                ([255; 3], RecipeForm::HitSound(HitSound { kind, moment: Moment::Either, preset: 3 }, kinds))
            }
        };
        Some(Self { game, name: String::new(), colour: Color([colour[0], colour[1], colour[2], 255]), form })
    }

    fn fields(&mut self, ui: &mut Ui, project: &Project) {
        let tags = || self.game.tags.iter().map(|tag| (tag.clone(), tag.replace('_', " ")));
        let named = |kinds: &[Subject]| kinds.iter().map(|it| (it.clone(), title_of(project, it))).collect::<Vec<_>>();
        let boost_rows = |ui: &mut Ui, boost: &mut Boost| {
            choice(ui, "Changes every", &mut boost.whom, tags());
            choice(ui, "In its", &mut boost.stat, STATS.iter().map(|(_, words)| words.to_string()).enumerate());
            number(ui, "By a factor of", &mut boost.factor, 0.0..=10.0, "");
        };
        match &mut self.form {
            RecipeForm::Pickup(pickup) => {
                choice(ui, "Taken by", &mut pickup.taker, tags());
                boost_rows(ui, &mut pickup.boost);
                number(ui, "For", &mut pickup.seconds, 0.5..=120.0, " s");
            }
            RecipeForm::Upgrade(Upgrade(boost)) => boost_rows(ui, boost),
            RecipeForm::Enemy(enemy, models) => {
                let mut model = enemy.model.clone();
                let own = (None, "nothing: its touch destroys".to_owned());
                choice(
                    ui,
                    "Fights like",
                    &mut model,
                    named(models).into_iter().map(|(it, name)| (Some(it), name)).chain([own]),
                );
                (model != enemy.model).then(|| take_after(enemy, project, model));
                let ways = [
                    (Movement::AsItsModel, "as that does"),
                    (Movement::Sways, "to and fro"),
                    (Movement::Chases, "at the player"),
                ];
                let ways =
                    ways.into_iter().skip(enemy.model.is_none().into()).map(|(way, words)| (way, words.to_owned()));
                choice(ui, "Moves", &mut enemy.movement, ways);
                number(ui, "Speed", &mut enemy.speed, 0.0..=1000.0, " px/s");
                (enemy.health > 0.0).then(|| number(ui, "Health", &mut enemy.health, 1.0..=1000.0, " hp"));
            }
            RecipeForm::HitSound(sound, kinds) => {
                choice(ui, "For", &mut sound.kind, named(kinds));
                let moments = [(Moment::Either, "is hurt or dies"), (Moment::Hurt, "is hurt"), (Moment::Died, "dies")];
                choice(ui, "When it", &mut sound.moment, moments.map(|(moment, words)| (moment, words.to_owned())));
                return choice(ui, "Sound", &mut sound.preset, PRESETS.iter().map(|it| it.name.to_owned()).enumerate());
            }
        }
        ui.label("Colour");
        announce(&ui.color_edit_button_srgba_unmultiplied(&mut self.colour.0), "Colour");
    }
}

impl PackDialog for RecipeDialog {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        let (noun, outlook) = match self.form {
            RecipeForm::Pickup(_) => {
                ("a pickup", "It gets a sprite, a status, a cue and a sound, and becomes the brush.")
            }
            RecipeForm::Upgrade(_) => {
                ("an upgrade", "It is offered with the game's others or, if there are none, after each level.")
            }
            RecipeForm::Enemy(..) => ("an enemy", "It becomes the brush."),
            RecipeForm::HitSound(..) => ("a hit sound", "It gets a cue, and the kind a rule that plays it."),
        };
        ui.heading(format!("Make {noun}"));
        let is_named = !matches!(self.form, RecipeForm::HitSound(..));
        is_named.then(|| name_field(ui, &mut self.name, ""));
        Grid::new("recipe").spacing([12.0, 6.0]).show(ui, |ui| self.fields(ui, &workspace.project));
        ui.weak(outlook);
        confirm(ui, "Make it", !is_named || !self.name.trim().is_empty(), || {
            let (project, name) = (&mut workspace.project, self.name.trim());
            project.begin(format!("Make {noun}"));
            let made = match &self.form {
                RecipeForm::Pickup(pickup) => pickup.make(project, name, self.colour),
                RecipeForm::Upgrade(upgrade) => upgrade.make(project, &self.game, name, self.colour),
                RecipeForm::Enemy(enemy, _) => enemy.make(project, name, self.colour),
                RecipeForm::HitSound(sound, _) => sound.make(project),
            };
            project.refresh();
            let Some(level) = self.game.level.clone().filter(|_| made.def_type == DefType::Kind) else {
                return Outcome::Runs(Command::Visit(made));
            };
            workspace.visit(&level);
            workspace.session.options.brush = Brush::Kinds(vec![(made.id.into(), 1.0)]);
            Outcome::Runs(Command::Tool(tools::BRUSH))
        })
    }
}

fn take_after(enemy: &mut Enemy, project: &Project, model: Option<Subject>) {
    let stats =
        model.as_ref().and_then(|it| project.content().find::<Kind>(&it.id)).map(|it| project.content()[it].stats);
    (enemy.movement, enemy.speed, enemy.health) =
        stats.map_or((Movement::Sways, 60.0, 0.0), |stats| (Movement::AsItsModel, stats.speed, stats.health));
    enemy.model = model;
}

fn choice<T: PartialEq>(ui: &mut Ui, label: &str, value: &mut T, options: impl IntoIterator<Item = (T, String)>) {
    let (label, options) = (ui.label(label), Vec::from_iter(options));
    let current = options.iter().find(|(option, _)| option == value).map_or(String::new(), |(_, words)| words.clone());
    let list = ComboBox::from_id_salt(label.id).width(220.0).height(300.0).selected_text(current).show_ui(ui, |ui| {
        options.into_iter().for_each(|(option, words)| drop(ui.selectable_value(value, option, words)));
    });
    list.response.labelled_by(label.id);
    ui.end_row();
}

fn number(ui: &mut Ui, label: &str, value: &mut f32, range: RangeInclusive<f32>, unit: &str) {
    let (label, speed) = (ui.label(label), range.end() / 400.0);
    ui.add(DragValue::new(value).range(range).speed(speed).max_decimals(2).suffix(unit)).labelled_by(label.id);
    ui.end_row();
}
