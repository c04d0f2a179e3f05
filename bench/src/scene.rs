//! Levels made for benchmarks, played through the public API.

use std::sync::Arc;

use mortar_engine::{Content, Event, Input, Library, Pack, Vec2, World};

pub const MANIFEST: (&str, &str) = ("pack.ron", r#"Pack(format: 2, id: "bench", version: "1.0.0")"#);

#[derive(Clone)]
pub struct Scene {
    pub world: World,
    /// How many events it has reported.
    pub events: usize,
}

impl Scene {
    /// The level `level` of a pack of these files.
    pub fn of(files: &[(&str, &str)]) -> Self {
        Self::in_content(load([Pack::from_files("bench", files.iter().copied().chain([MANIFEST]))]))
    }

    pub fn in_content(content: Arc<Content>) -> Self {
        let level = content.find("bench:level").expect("the scene has a level");
        Self { world: World::new(content, level, 1), events: 0 }
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let input = Input::default().pointing(pointer(self.world.tick(), self.world.mode().field.0));
            for event in self.world.step(input) {
                assert!(!matches!(event, Event::Overrun(_) | Event::Fault(_)), "the scene was cut short: {event:?}");
                self.events += 1;
            }
        }
    }

    /// Tuning must change no result.
    pub fn expect_hash(&self, pinned: &str) {
        let (hash, tick) = (self.world.hash().to_string(), self.world.tick());
        println!("  hash at tick {tick}: {hash}");
        assert_eq!(hash, pinned, "the hash is pinned");
    }
}

/// Goes to and fro across the middle of the field.
pub fn pointer(tick: u64, field: Vec2) -> Vec2 {
    field / 2.0 + Vec2::X * ((tick % 480).abs_diff(240) as f32 * 2.0 - 240.0)
}

pub fn load(packs: impl IntoIterator<Item = Pack>) -> Arc<Content> {
    let loaded = packs.into_iter().collect::<Library>().load();
    if let Some(error) = loaded.errors().next() {
        panic!("{error}");
    }
    loaded.content
}

/// With the pack `bench` of these files, on `base`.
pub fn shipped_with(files: &[(&str, &str)]) -> Arc<Content> {
    let manifest = ("pack.ron", r#"Pack(format: 2, id: "bench", version: "1.0.0", requires: {"base": "*"})"#);
    load(shipped().chain([Pack::from_files("bench", files.iter().copied().chain([manifest]))]))
}

pub fn shipped() -> impl Iterator<Item = Pack> {
    mortar_content::packs().map(|(id, files)| Pack::from_files(id, files))
}

/// For the bare loops.
#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }
}
