//! Everything that menus, shortcuts, buttons and the command palette can ask for.

use std::path::PathBuf;

use super::{Pane, ProblemSite};
use crate::{
    level::Alignment,
    project::{Folder, Subject},
    tools::{Stamp, ToolInfo, Turn},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    NewPack,
    ChoosePack,
    OpenPack(PathBuf),
    CopyShipped,
    Import,
    /// A definition.
    New(Folder),
    Make(Recipe),
    ChooseAssets,
    /// Opens the picture, recording or typeface of the open definition in the user's program for it.
    OpenOutside,
    RedrawInPixels,
    /// Opens the mode of the level on the canvas, at its Screen page.
    EditScreen,
    AddAssets(Vec<PathBuf>),
    Open(String),
    /// Opens a definition of any pack.
    Visit(Subject),
    /// Opens a file, and selects what a problem in it is about.
    Locate(String, ProblemSite),
    DuplicateFile,
    DeleteFile,
    Export,
    Save,
    CloseTab,
    CloseTabAt(usize),
    ClosePack,
    Quit,
    Undo,
    Redo,
    /// Undoes or redoes until so many steps are done.
    TravelTo(usize),
    /// Asks whether to undo a file's outside change, on the way to a step in the history or not.
    TakeBack {
        file: String,
        then_to: Option<usize>,
    },
    Cut,
    Copy,
    /// Asks the system for the clipboard, which arrives as `Pasted`.
    Paste,
    Pasted(String),
    Duplicate,
    Delete,
    SelectAll,
    Deselect,
    Turn(Turn),
    AddMirrorImage,
    Align(Alignment),
    MakeStamp,
    KeepStamp(Stamp),
    ForgetStamp(Stamp),
    ReplaceAll,
    Rename,
    Resize,
    AddLayer,
    AddWave,
    MirrorX,
    MirrorY,
    Snap,
    Tool(&'static ToolInfo),
    Fit,
    ActualSize,
    Show(Pane),
    /// As `Show`, but a pane that the user has closed stays closed.
    Raise(Pane),
    ResetLayout,
    SearchCommands,
    Play,
    PlayFromPointer,
    PlayFromWave,
    Pause,
    Step,
    StepBack,
    TakeControl,
    Review,
    /// Has the bot play the open level or campaign.
    RunBot,
    /// Plays back a typical win of the bot's.
    WatchWin,
    /// Has the solver search the open level.
    Solve,
    /// Plays back what it found.
    WatchSolution,
    RunTests,
    /// Plays back the last run of the test in a file.
    WatchTest(String),
    /// Writes the play-test, up to its present moment, as a test.
    KeepAsTest,
    SlowMotion,
    Shapes,
}

/// What one short form makes, with all the files that it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipe {
    Pickup,
    Enemy,
    Upgrade,
    HitSound,
}

impl Command {
    /// Whether it can be run from the start screen.
    pub fn needs_no_pack(&self) -> bool {
        use Command as C;
        matches!(
            self,
            C::NewPack | C::ChoosePack | C::OpenPack(_) | C::CopyShipped | C::Import | C::Quit | C::SearchCommands
        )
    }
}
