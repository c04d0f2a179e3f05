//! Plays sounds, or does nothing where there is no sound device.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use mortar_engine::{
    Content, Definition,
    defs::{Id, Sound},
};
use rodio::{
    ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Player, SampleRate, Source,
    mixer::{self, Mixer},
    source::{LimitSettings, Zero},
};

use super::Clip;
use crate::dice::Dice;

/// A sound that is asked for again within this time is heard once.
const SHORTEST_GAP: Duration = Duration::from_millis(35);

/// The sound device.
pub struct Speaker {
    output: Option<(MixerDeviceSink, Mixer)>,
    clips: HashMap<String, Loaded>,
    music: Option<Music>,
    sound_volume: f32,
    music_volume: f32,
    dice: Dice,
}

/// A sound, and how it is to be played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundRequest {
    /// The sound.
    pub sound: Id<Sound>,
    /// How far above its own pitch.
    pub semitones: f32,
}

impl From<Id<Sound>> for SoundRequest {
    fn from(sound: Id<Sound>) -> Self {
        Self { sound, semitones: 0.0 }
    }
}

struct Music {
    definition: Arc<Definition>,
    player: Player,
    /// A tune takes a while to make, so another thread fills this in.
    clip: Arc<OnceLock<Clip>>,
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
            let (mixer, mix) = limited_mixer(device.config().channel_count(), device.config().sample_rate());
            device.mixer().add(mix);
            (device, mixer)
        });
        Self { output, clips: HashMap::new(), music: None, sound_volume: 1.0, music_volume: 1.0, dice: Dice::default() }
    }

    /// Sets how loud sounds and music are, each from 0 to 1.
    pub(crate) fn set_volumes(&mut self, sounds: f32, music: f32) {
        (self.sound_volume, self.music_volume) = (sounds, music);
    }

    /// Plays a sound once.
    pub fn play(&mut self, content: &Content, SoundRequest { sound, semitones }: SoundRequest) {
        let Some((_, mixer)) = &self.output else { return };
        let loaded = load(&mut self.clips, content, sound);
        if loaded.played.is_some_and(|played| played.elapsed() < SHORTEST_GAP) {
            return;
        }
        loaded.played = Some(Instant::now());
        let pitch = 1.0 + content[sound].vary.0 * self.dice.between(-1.0, 1.0);
        if let Ok(source) = loaded.clip.source() {
            mixer.add(
                source.amplify(content[sound].volume.0 * self.sound_volume).speed(pitch * (semitones / 12.0).exp2()),
            );
        }
    }

    /// Keeps a sound looping, or none. Call it in every frame.
    pub(crate) fn keep_playing(&mut self, content: &Arc<Content>, music: Option<Id<Sound>>, paused: bool) {
        let (Some((_, mixer)), Some(music)) = (&self.output, music) else {
            self.music = None;
            return;
        };
        let definition = content.about(music);
        self.music.take_if(|playing| !is_same(&playing.definition, definition));
        let Music { player, clip, .. } = self.music.get_or_insert_with(|| {
            let (clip, content) = (Arc::new(OnceLock::new()), content.clone());
            let shared = Arc::clone(&clip);
            std::thread::spawn(move || drop(shared.set(Clip::of(&content, music))));
            Music { definition: definition.clone(), player: Player::connect_new(mixer), clip }
        });
        player.set_volume(content[music].volume.0 * self.music_volume);
        if paused {
            player.pause()
        } else {
            player.play()
        }
        // The next round is queued before this one ends, so that the loop has no gap.
        if player.len() < 2
            && let Some(Ok(source)) = clip.get().map(Clip::source)
        {
            player.append(source);
        }
    }
}

/// What is added to the mixer comes out of the source, turned down as far as it takes not to clip.
fn limited_mixer(channels: ChannelCount, rate: SampleRate) -> (Mixer, impl Source + Send) {
    let (mixer, mix) = mixer::mixer(channels, rate);
    // An empty mixer would end, and be taken off the device.
    mixer.add(Zero::new(channels, rate));
    (mixer, mix.limit(LimitSettings::default().with_attack(Duration::from_micros(1))))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_sounds_at_once_do_not_clip() {
        let content = crate::shipped_packs().collect::<mortar_engine::Library>().load().content;
        let (mixer, mix) = limited_mixer(ChannelCount::MIN, SampleRate::new(44_100).unwrap());
        let effects = content.all::<Sound>().filter(|&sound| content[sound].parts.is_empty());
        effects.cycle().take(100).for_each(|sound| mixer.add(Clip::of(&content, sound).source().unwrap()));
        let peak = mix.take(44_100).fold(0.0f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.5..=1.0).contains(&peak), "{peak}");
    }
}
