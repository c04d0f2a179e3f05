//! Opening and closing files, and keeping their tabs up to date.

use mortar_engine::defs::DefType;

use super::Workspace;
use crate::{
    level::LevelView,
    picture::PictureView,
    project::{FilePath, MANIFEST, Subject, is_text},
    session::{Command, Pane, Session, Tab},
    tools::{Brush, Selection},
};

impl Workspace {
    pub fn visit(&mut self, subject: &Subject) {
        let file = self.project.file_for(subject);
        self.open(&file);
    }

    /// Opens a file or, without one, the first level.
    pub fn open_first(&mut self, file: Option<String>) {
        let broken_manifest = self.project.pack().manifest().is_none().then(|| MANIFEST.to_owned());
        let first_level =
            self.project.pack().files().map(|file| &file.path).find(|path| LevelView::is_for(path)).cloned();
        let file = file.filter(|file| file != MANIFEST).or(broken_manifest).or(first_level);
        self.open(file.as_deref().unwrap_or(MANIFEST));
    }

    /// Opens a file or, for an asset, the text beside it.
    pub fn open(&mut self, file: &FilePath) {
        if !is_text(file) {
            return self.project.subject(file).iter().for_each(|subject| self.visit(subject));
        }
        self.session.active = self.session.tabs.iter().position(|tab| tab.file == file).unwrap_or_else(|| {
            self.session.tabs.push(Tab { file: file.to_owned(), ..Tab::default() });
            self.session.tabs.len() - 1
        });
        self.session.canvas.seeks_tab = true;
        self.session.commands.push(Command::Raise(Pane::Canvas));
        self.session.take_tool(self.session.tool);
        self.project.hold(file);
        self.catch_up();
        if self.session.level().is_some_and(|level| !level.level().spawners.is_empty()) {
            self.session.commands.push(Command::Raise(Pane::Waves));
        }
        self.mend_brush();
    }

    /// There is always something to paint with: in the place of nothing, or of a kind that has been renamed or deleted,
    /// what the level has already.
    fn mend_brush(&mut self) {
        let Some(level) = self.session.tabs.get(self.session.active).and_then(|tab| tab.level.as_ref()) else { return };
        if let Brush::Kinds(kinds) = &mut self.session.options.brush {
            kinds.retain(|(kind, _)| level.content().definition(DefType::Kind, kind).is_some());
            if kinds.is_empty() {
                kinds.extend(level.first_kind().map(|kind| (kind, 1.0)));
            }
        }
    }

    /// Unsaved edits stay with the pack, so closing a tab loses nothing.
    pub fn close_tab(&mut self, index: usize) {
        let Session { tabs, active, playtest, .. } = &mut self.session;
        if index < tabs.len() {
            let closed = tabs.remove(index);
            *active = (*active - usize::from(index < *active)).min(tabs.len().saturating_sub(1));
            playtest.take_if(|playtest| playtest.file == closed.file);
        }
    }

    /// Undoes the user's last step. It offers to take back an outside change only if that is in the open definition.
    pub fn undo(&mut self) {
        let Some(file) = self.undo_or_redo_to(self.project.history().undo_target()) else { return };
        let open = self.session.tab().and_then(|tab| self.project.subject(&tab.file));
        if self.session.is_active(&file) || open.is_some() && open == self.project.subject(&file) {
            self.session.commands.push(Command::TakeBack { file, then_to: None });
        } else {
            self.session
                .say(format!("Undo stops here: {file} was changed outside. To go further, click a step in History."));
        }
    }

    /// Goes to a step in the history, asking about each outside change that is in the way.
    pub fn travel_to(&mut self, done: usize) {
        if let Some(file) = self.undo_or_redo_to(done) {
            self.session.commands.push(Command::TakeBack { file, then_to: Some(done) });
        }
    }

    /// Undoes or redoes, and shows the file that this changed, unless that would hide the table. Returns the file whose
    /// outside change has stopped it.
    fn undo_or_redo_to(&mut self, done: usize) -> Option<String> {
        let arrival = self.project.travel_to(done);
        let changed = arrival.changed.filter(|_| !self.table.is_in_sight);
        self.project.refresh();
        if let Some(file) =
            changed.filter(|file| !self.session.is_active(file) && (file != MANIFEST || !self.session.shows_a_form()))
        {
            self.open(&file);
        }
        arrival.obstacle
    }

    /// Brings the content and the level on the canvas up to date with everything that has been painted.
    pub fn reload(&mut self) {
        self.project.refresh();
        if let Some(tab) = self.session.tab_mut() {
            (tab.level, tab.failed_at) = (None, 0);
        }
        self.catch_up();
    }

    pub(super) fn catch_up(&mut self) {
        for (old, new) in self.project.take_renames() {
            if let Some(tab) = self.session.tabs.iter_mut().find(|tab| tab.file == old) {
                tab.move_to(new);
            }
        }
        while let Some(gone) = self.session.tabs.iter().position(|tab| !self.project.can_show(&tab.file)) {
            self.close_tab(gone);
        }
        if let Some(file) = self.session.tab().map(|tab| tab.file.clone()).filter(|file| LevelView::is_for(file)) {
            self.session.playtest.take_if(|playtest| playtest.file != file);
            self.last_level = Some(file);
        }
        let (revision, Some(tab)) = (self.project.revision(), self.session.tab_mut()) else { return };
        let known = tab.level.as_ref().map(|level| level.revision).or(tab.picture.as_ref().map(|it| it.revision));
        if known.unwrap_or(tab.failed_at) != revision {
            let frame = tab.picture.as_ref().map_or(0, |picture| picture.frame);
            (tab.level, tab.failed_at) = (LevelView::of(&mut self.project, &tab.file), revision);
            tab.picture = PictureView::of(&mut self.project, &tab.file, frame);
            self.mend_brush();
        }
        if let Some(Tab { level: Some(level), selection, .. }) = self.session.tab_mut() {
            let Selection { layer, items, .. } = selection;
            *layer = level.grids.layers().find(|other| other == layer).unwrap_or_default();
            items.retain(|item| item.place().find(&level.about().tree).is_some());
        }
    }
}
