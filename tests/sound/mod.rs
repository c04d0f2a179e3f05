//! Sound, checked by the samples that the game's mixer puts out. `tones/make.sh` makes the recordings.

mod listening;

use std::{f32::consts::TAU, fs, path::Path};

use mortar_engine::{
    Library, Pack, Vec2,
    defs::{Key, Sound},
};
use mortar_player::{Button, Mixer};

use self::listening::*;
use crate::support::*;

/// Each playable file, and how many seconds it lasts.
const TONES: [(&str, f32); 15] = [
    ("pcm8_mono.wav", 0.25),
    ("pcm16_stereo.wav", 0.2),
    ("pcm24_mono.wav", 0.25),
    ("float_stereo.wav", 0.25),
    ("ima_mono.wav", 0.2),
    ("ima_stereo.wav", 0.24),
    ("ms_mono.wav", 0.2),
    ("ms_stereo.wav", 0.25),
    ("vorbis_mono.ogg", 0.2),
    ("vorbis_stereo.ogg", 2.0),
    ("mp3_mono.mp3", 0.2),
    ("mp3_stereo.mp3", 2.0),
    ("flac_mono.flac", 0.25),
    ("flac_stereo.flac", 0.2),
    ("piped_mono.wav", 0.25),
];

fn tone(file: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("sound/tones").join(file)).unwrap()
}

/// A sandbox with the pack `p`, whose sound `tone` is this file.
fn pack_with(file: &str, bytes: &[u8], files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.pack("p", files);
    sandbox.write(&format!("p/sounds/tone.{}", file.rsplit('.').next().unwrap()), bytes);
    sandbox
}

/// In a level that has the file as its music, or else plays it whenever Space is pressed.
fn listen_to(file: &str, as_music: bool, rate: u32) -> Listener {
    let level = format!(
        r#"Level(mode: "quiet", things: [(kind: "last", at: (40, 40))], {})"#,
        if as_music { r#"music: "tone""# } else { r#"rules: [(on: Pressed("play"), then: [Cue("tone")])]"# }
    );
    let files = [
        ("modes/quiet.ron", r#"Mode(actions: {"play": (keys: [Space])})"#),
        ("levels/l.ron", &level),
        ("cues/tone.ron", r#"Cue(sound: "tone")"#),
        ("sounds/tone.ron", "Sound(volume: 1)"),
    ];
    let sandbox = pack_with(file, &tone(file), &files);
    let sound = if as_music { 0 } else { 100 };
    sandbox.write("home/settings.ron", format!("(format: 1, data: (music: 100, sound: {sound}))"));
    Listener::new(Sitting::with(&sandbox, &["p"], |_| {}).playing("p"), rate)
}

/// Each side must be a steady sine of its pitch at half volume.
#[track_caller]
fn assert_pure(file: &str, frames: &[Vec2], rate: u32) {
    for (side, wanted) in [400.0, if file.contains("stereo") { 600.0 } else { 400.0 }].into_iter().enumerate() {
        let samples: Vec<_> = frames.iter().map(|frame| frame[side]).collect();
        let (pitch, level, jolt) = (pitch(&samples, rate), loudness(&samples), worst_jolt(&samples, wanted, rate));
        assert!((pitch - wanted).abs() < 1.0, "{file} at {rate}: {pitch} Hz");
        assert!((level - 0.5).abs() < 0.02, "{file} at {rate}: a level of {level}");
        assert!(jolt < CLICK, "{file} at {rate}: a click of {jolt}");
    }
}

#[test]
fn every_format_is_heard_as_an_effect_at_once_with_its_pitch_and_length_and_no_click() {
    for ((file, seconds), rate) in TONES.into_iter().flat_map(|tone| [(tone, 44_100), (tone, 48_000)]) {
        let mut listener = listen_to(file, false, rate);
        listener.sitting.key(Key::Space);
        let frames = listener.hear(seconds + 0.1);
        let heard = audible(&frames);
        let [start, end] = [heard.start, heard.end].map(|frame| frame as f32 / rate as f32);
        assert!(start < 0.001 && (end - seconds).abs() < 0.001, "{file} is heard from {start} s to {end} s");
        let edge = rate as usize / 200;
        assert_pure(file, &frames[edge..heard.end - edge], rate);
    }
}

#[test]
fn every_format_loops_as_music_without_a_gap() {
    for (file, seconds) in TONES {
        let frames = listen_to(file, true, 48_000).hear(2.0 * seconds + 0.1);
        assert_pure(file, &frames[1000..], 48_000);
        let mut rounds = frames[1000..].iter().zip(&frames[1000 + (seconds * 48_000.0).round() as usize..]);
        assert!(rounds.all(|(first, next)| first.distance(*next) < 0.01), "{file} does not keep time");
    }
}

#[test]
fn music_fades_for_a_pause_and_at_its_end() {
    let mut listener = listen_to("pcm16_stereo.wav", true, 44_100);
    let mut frames = listener.hear(0.1);
    // To the crest of a wave, where a cut would be loudest.
    frames.extend(listener.take(28));
    listener.sitting.tap(Button::Pause);
    frames.extend(listener.hear(0.1));
    assert!(audible(&frames).end < 5000);
    listener.sitting.tap(Button::Pause);
    listener.sitting.wait(COUNTDOWN);
    frames.extend(listener.hear(0.1));
    assert_eq!(audible(&frames).end / 100, frames.len() / 100, "it plays on");
    listener.sitting.game.quit();
    frames.extend(listener.hear(0.1));
    assert!(audible(&frames).end < frames.len() - 4000);
    let left: Vec<_> = frames.iter().map(|frame| frame.x).collect();
    assert!(worst_jolt(&left, 400.0, 44_100) < 0.01);
}

#[test]
fn the_measure_of_clicks_finds_a_millisecond_of_silence_and_a_few_lost_samples() {
    let sine: Vec<_> = (0..4800).map(|index| 0.5 * (TAU * index as f32 / 120.0).sin()).collect();
    assert!(worst_jolt(&sine, 400.0, 48_000) < 0.001);
    for broken in [[&sine[..30], &[0.0; 48], &sine[30..]].concat(), [&sine[..120], &sine[123..]].concat()] {
        assert!(worst_jolt(&broken, 400.0, 48_000) > CLICK);
    }
}

#[test]
fn a_sound_asked_for_twice_at_once_is_heard_once_and_all_sounds_at_once_do_not_clip() {
    let content = mortar_game::shipped_packs().collect::<Library>().load().content;
    let effects: Vec<_> = content.all::<Sound>().filter(|&sound| content[sound].parts.is_empty()).collect();
    let mixed = |sounds: &[_]| {
        let (mut mixer, mut frames) = (Mixer::new(|job| job()), vec![Vec2::ZERO; 44_100]);
        sounds.iter().for_each(|&sound| mixer.play(&content, From::from(sound)));
        mixer.output().fill(&mut frames, 44_100);
        frames
    };
    assert!(mixed(&[effects[0]; 2]) == mixed(&effects[..1]));
    let peak = mixed(&effects).iter().fold(0.0f32, |peak, frame| peak.max(frame.abs().max_element()));
    assert!((0.8..=1.0).contains(&peak), "{peak}");
}

#[test]
fn a_recording_that_cannot_be_played_is_refused_with_its_cause_and_a_cure() {
    let at_rate = |rate: u32| {
        let mut wav = tone("pcm8_mono.wav");
        wav[24..28].copy_from_slice(&rate.to_le_bytes());
        wav
    };
    let cases = [
        ("opus.ogg", tone("opus.ogg"), "is in Opus", "convert it"),
        ("aac.mp3", tone("aac.mp3"), "is in MP4 (AAC", "convert it"),
        ("gsm.wav", tone("gsm.wav"), "is in GSM inside a WAV", "convert it"),
        ("long.flac", tone("three_hours.flac"), "lasts 10800 s, more than the limit of 7200", "cut it"),
        ("still.wav", at_rate(0), "its header is damaged", "export it again"),
        ("fast.wav", at_rate(4_000_000), "the limit of 768000", "resample it"),
        ("cut.ogg", tone("vorbis_mono.ogg")[..100].to_vec(), "not a usable", "export it again"),
    ];
    for (file, bytes, cause, cure) in cases {
        // A pack with such an MP3 or FLAC loaded in the first release, so it still has to.
        let status = i32::from(file.ends_with(".wav") || file.ends_with(".ogg"));
        let (out, errors) = pack_with(file, &bytes, &[]).mortar("check p", status);
        let told = out + &errors;
        assert!(told.contains("sounds/tone.") && told.contains(cause) && told.contains(cure), "{file}: {told}");
    }
}

#[test]
fn damage_to_a_recording_never_panics_takes_much_memory_or_spoils_the_mix() {
    let manifest = br#"Pack(format: 1, id: "p", version: "1.0.0")"#.to_vec();
    for (file, _) in TONES.into_iter().filter(|(_, seconds)| *seconds < 1.0) {
        let whole = tone(file);
        let damaged = (0..100).flat_map(|at| [0, 0x7f, 0xff].map(|byte| (at, byte))).map(|(at, byte)| {
            (format!("sounds/with_{byte}_at_{at}_{file}"), [&whole[..at], &[byte], &whole[at + 1..]].concat())
        });
        let pack = Pack::from_files("p", damaged.chain([("pack.ron".to_owned(), manifest.clone())]));
        let content = Library::from_iter([pack]).load().content;
        assert_eq!(content.all::<Sound>().count(), 300);
        for sound in content.all::<Sound>() {
            let (mut mixer, mut frames) = (Mixer::new(|job| job()), [Vec2::ZERO; 256]);
            let (id, memory) =
                (&content.about(sound).id, allocation_counter::measure(|| mixer.play(&content, sound.into())));
            assert!(memory.bytes_max < 32 << 20, "{id} takes {} bytes", memory.bytes_max);
            mixer.output().fill(&mut frames, 48_000);
            assert!(frames.iter().all(|frame| frame.abs().cmple(Vec2::ONE).all()), "{id}");
        }
    }
}

#[test]
fn a_tune_that_is_edited_goes_on_from_the_same_moment() {
    let version = |bar: &str| {
        let files = [
            ("pack.ron", r#"Pack(format: 2, id: "p", version: "1.0.0")"#.to_owned()),
            ("music/air.ron", format!("Sound(parts: [(bars: [{bar:?}])])")),
        ];
        Library::from_iter([Pack::from_files("p", files)]).load().content
    };
    let mut mixer = Mixer::new(|job| job());
    let mut pitch_at = |bar: &str, seconds: f32| {
        let (content, mut frames) = (version(bar), vec![Vec2::ZERO; 8820]);
        mixer.follow_tune(&content, content.find("p:air").unwrap(), seconds);
        mixer.output().fill(&mut frames, 44_100);
        10 * frames[4410..].windows(2).filter(|pair| pair[0].x < 0.0 && pair[1].x >= 0.0).count()
    };
    assert_eq!([pitch_at("A4 A5", 0.0), pitch_at("A4 A3", 1.2)], [440, 220]);
}
