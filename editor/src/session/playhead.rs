//! A level at some moment of its waves, found by running the real simulation with nobody playing.

use std::sync::Arc;

use mortar_engine::{Content, Input, TICKS_PER_SECOND, World, text::quote};

use super::scratch::Scratch;
use crate::level::LevelView;

/// Going back starts from the last of the worlds that are kept, this far apart.
const KEPT_EVERY: u64 = 5 * TICKS_PER_SECOND as u64;

#[derive(Default)]
pub struct Playhead {
    scratch: Scratch,
    /// The content and the level's file that the worlds are of.
    known: Option<(Arc<Content>, String)>,
    kept: Vec<World>,
    /// After so many steps.
    latest: Option<(u64, World)>,
}

impl Playhead {
    pub const LATEST_SECOND: f32 = 600.0;

    pub fn world_at(&mut self, level: &LevelView, seconds: f32) -> Option<&World> {
        if self
            .known
            .as_ref()
            .is_none_or(|(content, file)| !Arc::ptr_eq(content, level.content()) || *file != level.file)
        {
            // Without the mode's player and rules, nothing dies early and nothing starts again.
            let mode = quote(&level.content().about(level.level().mode).id);
            let mode = format!("like: {mode}, things: Only([]), rules: Only([]), max_entities: 5000");
            let stage = self.scratch.level(level.content(), &mode, &format!("like: {}", quote(&level.about().id)));
            self.kept = stage.into_iter().map(|(content, level)| World::new(content, level, 0)).collect();
            (self.known, self.latest) = (Some((level.content().clone(), level.file.clone())), None);
        }
        let wanted = (seconds * TICKS_PER_SECOND as f32) as u64;
        let nearest = (wanted / KEPT_EVERY).min(self.kept.len().checked_sub(1)? as u64);
        self.latest.take_if(|(steps, _)| !(nearest * KEPT_EVERY..=wanted).contains(steps));
        let (steps, world) =
            self.latest.get_or_insert_with(|| (nearest * KEPT_EVERY, self.kept[nearest as usize].clone()));
        while *steps < wanted {
            world.step(Input::default());
            *steps += 1;
            if *steps == self.kept.len() as u64 * KEPT_EVERY {
                self.kept.push(world.clone());
            }
        }
        Some(world)
    }
}
