//! Runs the benchmarks that are named, or all. Each ends with a line `NAME: FIGURE`.

mod lab;
mod measure;

use std::process::ExitCode;

type Benchmark = fn() -> f64;

const BENCHMARKS: &[(&str, Benchmark)] = &[("bot", lab::bot), ("timeline", lab::timeline)];

fn main() -> ExitCode {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no benchmark `{unknown}`; there are {}", names.join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in BENCHMARKS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        println!("{name}: {:.3}", run());
    }
    ExitCode::SUCCESS
}
