//! The commands as people see them: in menus, with labels and shortcuts.

use std::sync::LazyLock;

use egui::{Button, Key, KeyboardShortcut, Modifiers};
use mortar_engine::defs::DefType;

use super::{Command, Pane, Recipe};
use crate::{
    level::Alignment,
    project::{Folder, MANIFEST},
    tools::{TOOLS, Turn},
};

/// A command as people see it.
pub struct Entry {
    pub menu: &'static str,
    pub label: String,
    pub shortcut: Option<KeyboardShortcut>,
    pub command: Command,
}

impl Entry {
    pub fn button(&self, ctx: &egui::Context) -> Button<'static> {
        let shortcut = self.shortcut.map_or(String::new(), |shortcut| ctx.format_shortcut(&shortcut));
        Button::new(self.label.clone()).shortcut_text(shortcut)
    }
}

pub const MENUS: [&str; 7] = ["File", "Edit", "Pack", "Level", "Tools", "Play", "View"];

/// In the order of the menus.
pub static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(entries);

fn entries() -> Vec<Entry> {
    use Command as C;
    let with = |modifiers| move |key| Some(KeyboardShortcut::new(modifiers, key));
    let (plain, ctrl, shift) = (with(Modifiers::NONE), with(Modifiers::COMMAND), with(Modifiers::SHIFT));
    // A Mac's key for deleting is Backspace, and its Cmd+H hides the program.
    let (delete, replace) = match cfg!(target_os = "macos") {
        true => (plain(Key::Backspace), with(Modifiers::COMMAND | Modifiers::ALT)(Key::F)),
        false => (plain(Key::Delete), ctrl(Key::H)),
    };
    let fixed = [
        ("File", "New pack…", None, C::NewPack),
        ("File", "Open pack…", ctrl(Key::O), C::ChoosePack),
        ("File", "New level…", ctrl(Key::N), C::New(Folder::usual(DefType::Level))),
        ("File", "Copy a shipped level…", None, C::CopyShipped),
        ("File", "Import…", ctrl(Key::I), C::Import),
        ("File", "Add pictures or sounds…", None, C::ChooseAssets),
        ("File", "Export…", ctrl(Key::E), C::Export),
        ("File", "Save", ctrl(Key::S), C::Save),
        ("File", "Close tab", ctrl(Key::W), C::CloseTab),
        ("File", "Close pack", None, C::ClosePack),
        ("File", "Quit", ctrl(Key::Q), C::Quit),
        ("Edit", "Undo", ctrl(Key::Z), C::Undo),
        ("Edit", "Redo", ctrl(Key::Y), C::Redo),
        ("Edit", "Cut", ctrl(Key::X), C::Cut),
        ("Edit", "Copy", ctrl(Key::C), C::Copy),
        ("Edit", "Paste", ctrl(Key::V), C::Paste),
        ("Edit", "Duplicate", ctrl(Key::D), C::Duplicate),
        ("Edit", "Delete", delete, C::Delete),
        ("Edit", "Select all", ctrl(Key::A), C::SelectAll),
        ("Edit", "Select nothing", plain(Key::Escape), C::Deselect),
        ("Edit", "Flip left to right", plain(Key::X), C::Turn(Turn::FlipX)),
        ("Edit", "Flip top to bottom", plain(Key::Y), C::Turn(Turn::FlipY)),
        ("Edit", "Rotate", plain(Key::Z), C::Turn(Turn::Clockwise)),
        ("Edit", "Add a mirror image", shift(Key::X), C::AddMirrorImage),
        ("Edit", "Keep selection as a stamp", ctrl(Key::B), C::MakeStamp),
        ("Edit", "Replace all…", replace, C::ReplaceAll),
        ("Pack", "About the pack", None, C::Open(MANIFEST.to_owned())),
        ("Pack", "Make a pickup…", None, C::Make(Recipe::Pickup)),
        ("Pack", "Make an enemy…", None, C::Make(Recipe::Enemy)),
        ("Pack", "Make an upgrade…", None, C::Make(Recipe::Upgrade)),
        ("Pack", "Make a hit sound…", None, C::Make(Recipe::HitSound)),
        ("Pack", "Open in your own program", None, C::OpenOutside),
        ("Pack", "Redraw the sprite in pixels", None, C::RedrawInPixels),
        ("Pack", "Rename…", plain(Key::F2), C::Rename),
        ("Pack", "Duplicate the definition…", None, C::DuplicateFile),
        ("Pack", "Delete the definition…", None, C::DeleteFile),
        ("Level", "Resize the grid…", None, C::Resize),
        ("Level", "Add a layer", None, C::AddLayer),
        ("Level", "Add a wave", None, C::AddWave),
        ("Level", "Edit the HUD and the start", None, C::EditScreen),
        ("Level", "Align left edges", None, C::Align(Alignment::Left)),
        ("Level", "Align centres", None, C::Align(Alignment::Centre)),
        ("Level", "Align right edges", None, C::Align(Alignment::Right)),
        ("Level", "Align tops", None, C::Align(Alignment::Top)),
        ("Level", "Align middles", None, C::Align(Alignment::Middle)),
        ("Level", "Align bottoms", None, C::Align(Alignment::Bottom)),
        ("Play", "Play-test", plain(Key::F5), C::Play),
        ("Play", "Play-test from the pointer", shift(Key::F5), C::PlayFromPointer),
        ("Play", "Play-test from the selected wave", ctrl(Key::F5), C::PlayFromWave),
        ("Play", "Pause", plain(Key::F6), C::Pause),
        ("Play", "Single step", plain(Key::F7), C::Step),
        ("Play", "Step back", shift(Key::F7), C::StepBack),
        ("Play", "Take control from here", plain(Key::F10), C::TakeControl),
        ("Play", "Slow motion", plain(Key::F8), C::SlowMotion),
        ("Play", "Collision shapes", plain(Key::F9), C::Shapes),
        ("Play", "Review the last play-test", plain(Key::F4), C::Review),
        ("Play", "Let the bot play, and report", ctrl(Key::R), C::RunBot),
        ("Play", "Can this be won?", ctrl(Key::U), C::Solve),
        ("Play", "Run the pack's tests", ctrl(Key::T), C::RunTests),
        ("Play", "Keep the play-test as a test", None, C::KeepAsTest),
        ("View", "Command palette…", ctrl(Key::P), C::SearchCommands),
        ("View", "Fit the level", ctrl(Key::Num0), C::Fit),
        ("View", "Actual size", ctrl(Key::Num1), C::ActualSize),
    ];
    let tools = TOOLS.iter().map(|tool| ("Tools", tool.name, plain(tool.key), C::Tool(tool)));
    let switches = [
        ("Tools", "Mirror left and right", plain(Key::M), C::MirrorX),
        ("Tools", "Mirror top and bottom", shift(Key::M), C::MirrorY),
        ("Tools", "Snap to the grid", plain(Key::G), C::Snap),
        ("View", "Reset the layout", None, C::ResetLayout),
    ];
    let titled = Pane::CLOSABLE.map(|pane| (pane.title(), pane));
    let panes = titled.iter().map(|(title, pane)| ("View", title.as_str(), None, C::Show(*pane)));
    let all = fixed.into_iter().chain(tools).chain(switches).chain(panes);
    let new = Folder::all().filter(|folder| folder.def_type != DefType::Level).map(|folder| Entry {
        menu: "Pack",
        label: format!("New in {}…", folder.name),
        shortcut: None,
        command: C::New(folder),
    });
    let all = all.map(|(menu, label, shortcut, command)| Entry { menu, label: label.into(), shortcut, command });
    all.chain(new).collect()
}

impl Command {
    /// A button's tooltip: its label and its shortcut.
    pub fn tip(&self, ctx: &egui::Context) -> String {
        let entry = ENTRIES.iter().find(|entry| entry.command == *self);
        entry.map_or(String::new(), |entry| match entry.shortcut {
            Some(shortcut) => format!("{} ({})", entry.label, ctx.format_shortcut(&shortcut)),
            None => entry.label.clone(),
        })
    }
}
