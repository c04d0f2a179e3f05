//! What goes on without being asked for: reloading, journalling, and taking in what other threads have found.

use std::time::{Duration, Instant};

use egui::Context;

use super::Workspace;
use crate::session::{Session, Wake};

/// Painting does not reload the level until the button is up and nothing has changed for this long.
const REST: Duration = Duration::from_millis(300);

/// Unsaved work is journalled this long after it is done.
const JOURNAL_DELAY: Duration = Duration::from_secs(1);

pub(super) struct Timers {
    /// The project's latest revision, and when it was first seen.
    revision: u64,
    changed: Instant,
    journal_due: Option<Instant>,
}

impl Timers {
    pub fn new(revision: u64) -> Self {
        Self { revision, changed: Instant::now(), journal_due: None }
    }
}

impl Workspace {
    pub fn wake_with(&mut self, wake: Wake) {
        self.wake = wake.clone();
        if let Err(error) = self.project.watch(move || wake()) {
            self.session.say(format!("Changes made outside will not show: {error}"));
        }
    }

    pub fn poll(&mut self) -> bool {
        if self.timers.journal_due.take_if(|due| *due <= Instant::now()).is_some() {
            self.keep_journal();
        }
        let Session { lab, solving, tests, findings, .. } = &mut self.session;
        self.project.poll() | lab.poll() | solving.poll() | tests.poll() | findings.update(&self.project, &self.wake)
    }

    pub fn begin_frame(&mut self, ctx: &Context) {
        (self.session.canvas.scene, self.session.canvas.readout, self.table.is_in_sight) = Default::default();
        self.session.music = Default::default();
        if self.session.level().is_none() {
            if !self.session.canvas.drawing {
                self.project.refresh();
            }
        } else if self.project.is_stale()
            && self.timers.changed.elapsed() >= REST
            && !ctx.input(|input| input.pointer.any_down())
        {
            self.reload();
        }
        self.catch_up();
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        let is_held = ctx.input(|input| input.pointer.any_down());
        // The canvas misses a release that comes while it is out of sight.
        if !is_held && std::mem::take(&mut self.session.canvas.drawing) {
            self.session.take_tool(self.session.tool);
        }
        if !is_held && !ctx.text_edit_focused() {
            self.project.end_step();
        }
        let now = Instant::now();
        if self.timers.revision != self.project.revision() {
            (self.timers.revision, self.timers.changed) = (self.project.revision(), now);
            self.timers.journal_due.get_or_insert(now + JOURNAL_DELAY);
            self.session.message.take_if(|_| self.project.has_unsaved());
            ctx.request_repaint();
        }
        let due =
            self.timers.journal_due.into_iter().chain(self.project.is_stale().then_some(self.timers.changed + REST));
        due.for_each(|due| ctx.request_repaint_after(due.saturating_duration_since(now) + Duration::from_millis(30)));
    }

    pub fn keep_journal(&mut self) {
        if let Err(failure) = self.journal.write(&self.project) {
            self.session.say(format!("Unsaved work cannot be kept safe: {failure}"));
        }
    }

    pub fn close_journal(&mut self) {
        // The worst that a failure here can do is to offer the work back once more.
        self.journal.close(&self.project).ok();
    }
}
