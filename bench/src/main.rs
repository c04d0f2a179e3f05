//! Runs the benchmarks that are named, or all but the soaks. Each ends with a line `NAME: FIGURE`.

mod breakout;
#[cfg(feature = "window")]
mod completion;
#[cfg(feature = "window")]
mod draw;
mod horde;
mod lab;
mod loading;
mod measure;
mod rally;
#[cfg(feature = "rapier")]
mod rapier;
mod saving;
mod scale;
mod scene;
mod script;
#[cfg(feature = "window")]
mod session;
#[cfg(feature = "window")]
mod shelf;
mod soak;
mod storm;
#[cfg(feature = "window")]
mod world;

use std::process::{Command, ExitCode};

type Benchmark = fn() -> f64;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("horde", horde::against_a_bare_loop),
    ("breakout", breakout::against_a_bare_loop),
    #[cfg(feature = "rapier")]
    ("rally", rapier::against_rally),
    ("storm", storm::against_a_bare_loop),
    ("script", script::against_lua),
    #[cfg(feature = "window")]
    ("world", world::against_one_screen),
    ("scale", scale::worst_ratio),
    ("load", loading::load),
    ("reload", loading::reload),
    #[cfg(feature = "window")]
    ("completion", completion::against_a_reload),
    #[cfg(feature = "window")]
    ("draw", draw::against_an_instance_array),
    #[cfg(feature = "window")]
    ("start", session::start),
    #[cfg(feature = "window")]
    ("edit", session::edit),
    #[cfg(feature = "window")]
    ("shelf", shelf::against_the_shipped_games),
    ("save", saving::pause),
    ("bot", lab::bot),
    ("timeline", lab::timeline),
    ("soak-ticks", soak::ticks),
    #[cfg(feature = "window")]
    ("soak-reloads", session::reloads),
];

fn main() -> ExitCode {
    let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    let mut wanted: Vec<_> = std::env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no benchmark `{unknown}`; there are {}", names.join(", "));
        return ExitCode::from(2);
    }
    if wanted.is_empty() {
        wanted.extend(names.iter().filter(|name| !name.starts_with("soak")).map(|name| name.to_string()));
    }
    if let [name] = &wanted[..] {
        BENCHMARKS.iter().filter(|(own, _)| own == name).for_each(|(_, run)| println!("{name}: {:.3}", run()));
        return ExitCode::SUCCESS;
    }
    // A process can open only one window, and each benchmark is to have a fresh heap.
    let runs = |name: &str| std::env::current_exe().and_then(|own| Command::new(own).arg(name).status());
    let failures = wanted.iter().filter(|name| !runs(name).is_ok_and(|status| status.success())).count();
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Tuning must change no result. The benchmarks pin their own hashes, and these are of the same scenes made small.
#[test]
fn the_scenes_play_to_their_pinned_hashes() {
    let scenes = [horde::scene(0.1), breakout::scene(0.1), rally::scene(20), storm::scene(0.02)];
    let hashes = scenes.map(|mut scene| {
        scene.run(600);
        assert!(scene.events > 1000);
        scene.world.hash().to_string()
    });
    assert_eq!(hashes, ["6459d391ed740792", "23ab170085a63048", "35f3676f6a02c06b", "a69efac39eddf8aa"]);
}
