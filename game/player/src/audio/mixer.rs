//! Takes requests for sounds and music, and gives samples. Its only time is the samples that have been taken.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use mortar_engine::{
    Content, Definition,
    defs::{Id, Part, Sound, Stroke},
};

use super::{Frame, clip::Clip, voice::Voice};
use crate::{Spawn, dice::Dice};

/// A sound that is asked for again within this many seconds is heard once.
const SHORTEST_GAP: f64 = 0.035;
/// With more effects than this at once, the oldest fades out.
const MOST_EFFECTS: usize = 64;
/// The mix is turned down as far as it takes to stay below this.
const CEILING: f32 = 0.9;
/// About how many seconds it takes to come back up.
const RELEASE: f32 = 0.1;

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

/// What the game asks for sounds. They come out of its [`Output`].
pub struct Mixer {
    output: Output,
    effects: HashMap<String, Effect>,
    music: Option<Music>,
    sound_volume: f32,
    music_volume: f32,
    dice: Dice,
    spawn: Spawn,
}

struct Effect {
    definition: Arc<Definition>,
    clip: Clip,
    /// When it last began, in seconds of output.
    played: f64,
}

struct Music {
    definition: Arc<Definition>,
    /// A slow job fills this in.
    clip: Arc<OnceLock<Clip>>,
    has_begun: bool,
}

impl Mixer {
    /// Music takes a while to get ready. That is done through `spawn`.
    pub fn new(spawn: Spawn) -> Self {
        Self {
            output: Output(Arc::default()),
            effects: HashMap::new(),
            music: None,
            sound_volume: 1.0,
            music_volume: 1.0,
            dice: Dice::default(),
            spawn,
        }
    }

    /// Where its samples come out.
    pub fn output(&self) -> Output {
        self.output.clone()
    }

    /// Sets how loud sounds and music are, each from 0 to 1.
    pub(crate) fn set_volumes(&mut self, sounds: f32, music: f32) {
        (self.sound_volume, self.music_volume) = (sounds, music);
    }

    /// Plays a sound once.
    pub fn play(&mut self, content: &Content, SoundRequest { sound, semitones }: SoundRequest) {
        let definition = content.about(sound);
        let fresh = || Effect { definition: definition.clone(), clip: Clip::of(content, sound), played: f64::MIN };
        let effect = self.effects.entry(definition.id.clone()).or_insert_with(fresh);
        if !Arc::ptr_eq(&effect.definition, definition) {
            *effect = fresh();
        }
        let now = self.output.mix().seconds;
        if now - effect.played < SHORTEST_GAP {
            return;
        }
        effect.played = now;
        let pitch = (1.0 + content[sound].vary.0 * self.dice.between(-1.0, 1.0)) * (semitones / 12.0).exp2();
        let rate = f64::from(effect.clip.rate) * f64::from(pitch);
        let voice = Voice::new(effect.clip.once(), rate, content[sound].volume.0 * self.sound_volume);
        self.output.mix().add_effect(voice);
    }

    /// Plays one note on the instrument of a tune's part.
    pub fn play_note(&mut self, part: &Part, note: i8) {
        let (mut sound, mut part) = (Sound::default(), part.clone());
        part.bars = vec![format!("{} . . . . . . .", Stroke::name_of(note))];
        sound.parts.push(part);
        let clip = Clip::synthesised(&sound);
        self.output.mix().add_effect(Voice::new(clip.once(), clip.rate.into(), 0.5 * sound.volume.0));
    }

    /// Keeps a sound looping, or none. Call it in every frame.
    pub(crate) fn keep_playing(&mut self, content: &Arc<Content>, music: Option<Id<Sound>>, paused: bool) {
        if self.drop_other_music(content, music) {
            self.output.mix().fade_out_music();
        }
        if let Some(music) = music {
            self.play_on(content, music, 0.0, if paused { 0.0 } else { self.music_volume });
        }
    }

    /// Keeps a tune looping while it is edited. Call it in every frame, with how far into the tune that is: the old
    /// version plays on until the new one is ready, which then takes over at that moment.
    pub fn follow_tune(&mut self, content: &Arc<Content>, tune: Id<Sound>, seconds: f32) {
        self.drop_other_music(content, Some(tune));
        self.play_on(content, tune, seconds, self.music_volume);
    }

    /// Ends what [`follow_tune`](Self::follow_tune) began.
    pub fn stop_tune(&mut self) {
        self.music.iter_mut().for_each(|music| music.has_begun = false);
        self.output.mix().fade_out_music();
    }

    /// Says whether there was any.
    fn drop_other_music(&mut self, content: &Content, music: Option<Id<Sound>>) -> bool {
        let is_wanted = |playing: &Music| music.is_some_and(|music| is_same(&playing.definition, content.about(music)));
        self.music.take_if(|playing| !is_wanted(playing)).is_some()
    }

    /// `from` is where it starts, in seconds, if it has not yet.
    fn play_on(&mut self, content: &Arc<Content>, music: Id<Sound>, from: f32, volume: f32) {
        let Music { clip, has_begun, .. } = self.music.get_or_insert_with(|| {
            let clip = Arc::new(OnceLock::new());
            let (slot, job_content) = (Arc::clone(&clip), content.clone());
            (self.spawn)(Box::new(move || drop(slot.set(Clip::of(&job_content, music)))));
            Music { definition: content.about(music).clone(), clip, has_begun: false }
        });
        let Some(clip) = clip.get() else { return };
        if !std::mem::replace(has_begun, true) {
            let mut frames = clip.looped();
            frames.by_ref().take((from * clip.rate as f32) as usize).for_each(drop);
            let mut mix = self.output.mix();
            mix.fade_out_music();
            mix.music = Some(Voice::new(frames, clip.rate.into(), 0.0));
        }
        self.output.mix().music.iter_mut().for_each(|voice| voice.volume = content[music].volume.0 * volume);
    }
}

/// A reload builds definitions anew even when their files have not changed.
fn is_same(a: &Definition, b: &Definition) -> bool {
    Arc::ptr_eq(&a.file, &b.file) && a.asset.as_ref().map(Arc::as_ptr) == b.asset.as_ref().map(Arc::as_ptr)
}

/// The end of a [`Mixer`] that samples are taken from, on any thread.
#[derive(Clone)]
pub struct Output(Arc<Mutex<Mix>>);

impl Output {
    /// Writes what is heard next, at a rate in frames a second. In each frame `x` is the left and `y` the right.
    pub fn fill(&self, frames: &mut [Frame], rate: u32) {
        self.mix().fill(frames, rate);
    }

    /// Drops the effects that were asked for while nothing took samples, which would all come at once, and late.
    pub fn drop_effects(&self) {
        self.mix().effects.clear();
    }

    fn mix(&self) -> MutexGuard<'_, Mix> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
struct Mix {
    /// The oldest first.
    effects: Vec<Voice>,
    music: Option<Voice>,
    /// The loudest level of late, which the limiter goes by.
    peak: f32,
    /// How much has been put out.
    seconds: f64,
}

impl Mix {
    fn fill(&mut self, frames: &mut [Frame], rate: u32) {
        frames.fill(Frame::ZERO);
        self.effects.iter_mut().chain(&mut self.music).for_each(|voice| voice.add_to(frames, rate));
        self.effects.retain(|voice| !voice.is_silent());
        self.seconds += frames.len() as f64 / f64::from(rate);
        let decay = 1.0 - 1.0 / (RELEASE * rate as f32);
        for frame in frames {
            self.peak = (self.peak * decay).max(frame.abs().max_element()).max(CEILING);
            *frame *= CEILING / self.peak;
        }
    }

    fn add_effect(&mut self, voice: Voice) {
        self.effects.push(voice);
        self.effects.iter_mut().rev().skip(MOST_EFFECTS).for_each(|oldest| oldest.volume = 0.0);
    }

    fn fade_out_music(&mut self) {
        if let Some(mut music) = self.music.take() {
            music.volume = 0.0;
            self.effects.push(music);
        }
    }
}
