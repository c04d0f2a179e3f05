//! Runs the benchmarks that are named, or all but the soaks. Each ends with a line `NAME: FIGURE`.

#[cfg(feature = "window")]
mod draw;
mod lab;
mod loading;
mod measure;
mod rally;
mod scale;
mod scene;
#[cfg(feature = "window")]
mod session;
mod soak;
mod storm;

use std::process::{Command, ExitCode};

type Benchmark = fn() -> f64;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("rally", rally::against_rapier),
    ("storm", storm::against_a_bare_loop),
    ("scale", scale::worst_ratio),
    ("load", loading::load),
    ("reload", loading::reload),
    #[cfg(feature = "window")]
    ("draw", draw::against_an_instance_array),
    #[cfg(feature = "window")]
    ("start", session::start),
    #[cfg(feature = "window")]
    ("edit", session::edit),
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
