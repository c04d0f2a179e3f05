//! Plays sounds, or does nothing where there is no sound device.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use mortar_engine::{
    Content, Definition,
    defs::{Id, Sound},
};
use rand_pcg::{
    Pcg32,
    rand_core::{Rng, SeedableRng},
};
use rodio::{
    DeviceSinkBuilder, MixerDeviceSink, Player, Source,
    mixer::{self, Mixer},
    source::{LimitSettings, Zero},
};

use super::Clip;

/// A sound that is asked for again within this time is heard once.
const SHORTEST_GAP: Duration = Duration::from_millis(35);

/// The sound device.
pub struct Speaker {
    output: Option<(MixerDeviceSink, Mixer)>,
    clips: HashMap<String, Loaded>,
    music: Option<(Arc<Definition>, Player)>,
    dice: Pcg32,
}

struct Loaded {
    definition: Arc<Definition>,
    clip: Clip,
    played: Option<Instant>,
}

impl Speaker {
    /// Opens the default device. Without one, the speaker is silent.
    pub fn open() -> Self {
        let output = DeviceSinkBuilder::open_default_sink().ok().map(|mut device| {
            device.log_on_drop(false);
            let (channels, rate) = (device.config().channel_count(), device.config().sample_rate());
            let (mixer, mix) = mixer::mixer(channels, rate);
            // An empty mixer would end, and be taken off the device.
            mixer.add(Zero::new(channels, rate));
            device.mixer().add(mix.limit(LimitSettings::default()));
            (device, mixer)
        });
        Self { output, clips: HashMap::new(), music: None, dice: Pcg32::seed_from_u64(0) }
    }

    /// Plays a sound once.
    pub fn play(&mut self, content: &Content, sound: Id<Sound>) {
        let Some((_, mixer)) = &self.output else { return };
        let loaded = load(&mut self.clips, content, sound);
        if loaded.played.is_some_and(|played| played.elapsed() < SHORTEST_GAP) {
            return;
        }
        loaded.played = Some(Instant::now());
        let pitch = 1.0 + content[sound].vary.0 * (self.dice.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0);
        if let Ok(source) = loaded.clip.source() {
            mixer.add(source.amplify(content[sound].volume.0).speed(pitch));
        }
    }

    /// Keeps a sound looping, or none. Call it in every frame.
    pub fn keep_playing(&mut self, content: &Content, music: Option<Id<Sound>>, paused: bool) {
        let (Some((_, mixer)), Some(music)) = (&self.output, music) else {
            self.music = None;
            return;
        };
        let definition = content.about(music);
        self.music.take_if(|(playing, _)| !is_same(playing, definition));
        let (_, player) = self.music.get_or_insert_with(|| (definition.clone(), Player::connect_new(mixer)));
        player.set_volume(content[music].volume.0);
        if paused {
            player.pause()
        } else {
            player.play()
        }
        // The next round is queued before this one ends, so that the loop has no gap.
        if player.len() < 2
            && let Ok(source) = load(&mut self.clips, content, music).clip.source()
        {
            player.append(source);
        }
    }
}

fn load<'a>(clips: &'a mut HashMap<String, Loaded>, content: &Content, sound: Id<Sound>) -> &'a mut Loaded {
    let definition = content.about(sound);
    let fresh = || Loaded { definition: definition.clone(), clip: Clip::of(content, sound), played: None };
    let loaded = clips.entry(definition.id.clone()).or_insert_with(fresh);
    if !Arc::ptr_eq(&loaded.definition, definition) {
        *loaded = fresh();
    }
    loaded
}

/// A reload builds definitions anew even when their files have not changed.
fn is_same(a: &Definition, b: &Definition) -> bool {
    Arc::ptr_eq(&a.file, &b.file) && a.asset.as_ref().map(Arc::as_ptr) == b.asset.as_ref().map(Arc::as_ptr)
}
