//! Imports every file in a folder and has the bot play each level, watching for what would be the engine's fault.

use std::{fs, path::Path, process::ExitCode, sync::Arc};

use mortar_engine::{
    Content, Event, Import, Library, Outcome, Pack, Replay, Setup, Skill, TICKS_PER_SECOND, Trial, World,
    defs::{Id, Level},
    lint_level,
};
use rayon::prelude::*;

/// A level that the first run does not clear gets this many in all.
const RUNS: u32 = 5;

struct Verdict {
    level: String,
    /// Which run cleared it, from 0.
    cleared_in: Option<usize>,
    is_sealed: bool,
    /// How many targets no run harmed.
    never_hit: usize,
    has_escape: bool,
    /// The most ticks that something to intercept went without meeting the player or a target.
    longest_rut: u64,
}

fn main() -> ExitCode {
    let folder = std::env::args_os().nth(1).and_then(|folder| fs::read_dir(folder).ok());
    let Some(folder) = folder else {
        eprintln!("usage: ./run survey FOLDER");
        return ExitCode::from(2);
    };
    let mut files: Vec<_> = folder.flatten().map(|entry| entry.path()).collect();
    files.sort();
    let mut library: Library = mortar_content::packs().map(|(id, files)| Pack::from_files(id, files)).collect();
    let shipped = library.load().content;
    let verdicts: Vec<_> = files.iter().flat_map(|file| survey(file, &shipped, &mut library)).collect();
    let count = |wanted: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| wanted(verdict)).count();
    let share = |count: usize| format!("{count} ({:.1}%)", 100.0 * count as f64 / verdicts.len().max(1) as f64);
    println!("levels: {}", verdicts.len());
    println!("cleared in the first run: {}", share(count(|it| it.cleared_in == Some(0))));
    println!("cleared within {RUNS} runs: {}", share(count(|it| it.cleared_in.is_some())));
    println!(
        "not cleared, with targets behind unbreakable solids: {}",
        count(|it| it.cleared_in.is_none() && it.is_sealed)
    );
    println!("not cleared otherwise: {}", count(|it| it.cleared_in.is_none() && !it.is_sealed));
    println!("levels in which something escaped: {}", count(|it| it.has_escape));
    if let Some(worst) = verdicts.iter().max_by_key(|verdict| verdict.longest_rut) {
        println!("longest rut: {} s, in {}", worst.longest_rut / u64::from(TICKS_PER_SECOND), worst.level);
    }
    if count(|it| it.has_escape) == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn survey(file: &Path, shipped: &Content, library: &mut Library) -> Vec<Verdict> {
    let Ok(import) = Import::read(file, "set", shipped).map_err(|problem| eprintln!("{problem}")) else {
        return Vec::new();
    };
    library.add(import.pack);
    let (content, name) = (library.load().content, file.file_name().unwrap_or_default().to_string_lossy());
    let levels: Vec<_> = content.all::<Level>().filter(|&level| content.about(level).pack() == "set").collect();
    let verdicts: Vec<_> = levels.into_par_iter().filter_map(|level| judge(&content, level, &name)).collect();
    for verdict in verdicts.iter().filter(|verdict| verdict.cleared_in.is_none() || verdict.has_escape) {
        let what = if verdict.has_escape { "something escaped" } else { "not cleared" };
        println!(
            "{}: {what}; {} never hit{}",
            verdict.level,
            verdict.never_hit,
            if verdict.is_sealed { ", sealed" } else { "" }
        );
    }
    verdicts
}

fn judge(content: &Arc<Content>, level: Id<Level>, set: &str) -> Option<Verdict> {
    let play = |runs| Trial::new(runs).play(content, &Setup::level(content, level), Skill::Expert, || ());
    let report = play(1).filter(|first| first.wins() > 0).or_else(|| play(RUNS))?;
    let watched: Vec<_> = report.attempts.iter().map(|attempt| watch(report.replay(attempt))).collect();
    Some(Verdict {
        level: format!("{set}/{}", content.about(level).name()),
        cleared_in: report.attempts.iter().position(|attempt| attempt.outcome == Some(Outcome::Won)),
        is_sealed: lint_level(content, level).iter().any(|finding| finding.diagnostic.message.contains("sealed")),
        never_hit: report.targets().iter().filter(|target| target.hit_in == 0).count(),
        has_escape: watched.iter().any(|(has_escape, _)| *has_escape),
        longest_rut: watched.iter().map(|(_, rut)| *rut).max()?,
    })
}

/// Whether anything to intercept got out at the top or a side, and the longest that one went in a rut.
fn watch(replay: Replay) -> (bool, u64) {
    let (mut playback, mut since) = (replay.play(), std::collections::BTreeMap::new());
    let (mut has_escape, mut longest_rut) = (false, 0);
    while playback.step().is_some() {
        let world = playback.run().world();
        for event in world.events() {
            if let Event::Rebounded { entity, from: Some(from), .. } = *event
                && is_progress(world, from)
            {
                since.remove(&entity);
            }
        }
        for flier in world.mode().autoplay.intercept.iter().flat_map(|&tag| world.tagged(tag)) {
            let at = flier.position();
            has_escape |= !((0.0..=world.mode().field.0.x).contains(&at.x) && at.y >= 0.0);
            let start = since.entry(flier.id()).or_insert(world.tick());
            *start = if flier.parent().is_some() { world.tick() } else { *start };
            longest_rut = longest_rut.max(world.tick() - *start);
        }
    }
    (has_escape, longest_rut)
}

/// Whether what was rebounded from is the player or a target, which may be gone by now.
fn is_progress(world: &World, from: mortar_engine::EntityId) -> bool {
    let is_target =
        world.entity(from).is_none_or(|solid| world.mode().autoplay.targets.iter().any(|&tag| solid.has(tag)));
    is_target || world.controlled_entities().any(|player| player.id() == from)
}
