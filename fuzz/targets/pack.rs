//! Any files load or say why not, and a level that loads can be played.
#![no_main]

use std::collections::BTreeMap;

use mortar_engine::{Library, Pack, Run, Setup, defs::Level, lint_level};
use mortar_fuzz::{File, Scratch, input_at, is_small, is_zip, split, zip};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let loaded = Library::from_iter(if is_zip(input) { vec![open(input)] } else { packs(input) }).load();
    loaded.diagnostics.iter().take(5).for_each(|problem| drop(problem.to_string()));
    let content = loaded.content;
    for level in content.all::<Level>().filter(|&level| is_small(&content[content[level].mode])).take(2) {
        lint_level(&content, level);
        let mut run = Run::new(content.clone(), Setup::level(&content, level));
        for tick in 0..20 {
            run.step(input_at(tick));
        }
    }
});

/// The first folder of a path is the pack, which is zipped if its name says so.
fn packs(input: &[u8]) -> Vec<Pack> {
    let mut packs = BTreeMap::<String, Vec<File>>::new();
    for (path, bytes) in split(input) {
        let (pack, path) = path.split_once('/').unwrap_or(("", &path));
        packs.entry(pack.to_owned()).or_default().push((path.to_owned(), bytes));
    }
    let read = |(name, files): (String, Vec<File>)| {
        if name.ends_with(".zip") { open(&zip(&files)) } else { Pack::from_files(&name, files) }
    };
    packs.into_iter().map(read).collect()
}

fn open(zip: &[u8]) -> Pack {
    Pack::open(Scratch::holding(zip).path())
}
