//! Levels made for benchmarks, played through the public API.

use std::sync::Arc;

use mortar_engine::{Content, Event, Input, Library, Pack, Vec2, World};

pub const MANIFEST: (&str, &str) = ("pack.ron", r#"Pack(format: 1, id: "bench", version: "1.0.0")"#);

pub struct Scene {
    pub world: World,
    /// How many events it has reported.
    pub events: usize,
}

impl Scene {
    /// The level `level` of a pack of these files.
    pub fn of(files: &[(&str, &str)]) -> Self {
        let content = load([Pack::from_files("bench", files.iter().copied().chain([MANIFEST]))]);
        let level = content.find("bench:level").expect("the scene has a level");
        Self { world: World::new(content, level, 1), events: 0 }
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let input = Input::default().pointing(pointer(self.world.tick(), self.world.mode().field.0));
            for event in self.world.step(input) {
                assert!(!matches!(event, Event::Overrun(_)), "the scene was cut short: {event:?}");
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

pub fn shipped() -> impl Iterator<Item = Pack> {
    mortar_content::packs().map(|(id, files)| Pack::from_files(id, files))
}
