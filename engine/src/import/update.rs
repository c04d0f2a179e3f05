//! Importing again: what the other tool has changed is taken over, field by field, and what the author has is kept.

use std::{collections::BTreeSet, fs, io, path::Path, sync::Arc};

use super::{
    draft::Files,
    ledger::{Fingerprints, LEDGER, WHOLE_FILE, fields, fingerprint, fingerprints, tree},
    notes::Notes,
};
use crate::{
    Content, Pack, PackFile,
    defs::DefType,
    text::{Edit, Source, newline_of},
    write_atomically,
};

/// These make sense only together.
const GRIDS: [&str; 5] = ["lattice", "legend", "grid", "drops", "layers"];

type Before<'b> = &'b std::collections::BTreeMap<String, Fingerprints>;

/// All the files of a pack, with those that an import has `made` merged in. `before` is what it made the last time.
pub(super) fn merged(pack: &Pack, before: Before, made: Files, notes: &mut Notes) -> Files {
    let mut files: Files = pack.files().map(|file| (file.path.clone(), file.bytes.to_vec())).collect();
    for (path, theirs) in made {
        let bytes = match pack.file(&path) {
            Some(ours) => {
                merged_file(ours, before.get(&path).unwrap_or(&Fingerprints::new()), theirs, &mut files, notes)
            }
            None => theirs,
        };
        files.insert(path, bytes);
    }
    files
}

fn merged_file(
    ours: &PackFile,
    before: &Fingerprints,
    theirs: Vec<u8>,
    files: &mut Files,
    notes: &mut Notes,
) -> Vec<u8> {
    let (path, place) = (&ours.path, ours.span(""));
    let [our_fingerprints, their_fingerprints] = [&*ours.bytes, &theirs].map(|bytes| fingerprints(path, bytes));
    let differ = |a: &Fingerprints, b: &Fingerprints, field: &str| a.get(field) != b.get(field);
    let grids_changed = GRIDS.iter().any(|field| differ(&their_fingerprints, before, field));
    let is_changed = |field: &&str| {
        (differ(&their_fingerprints, before, field) || grids_changed && GRIDS.contains(field))
            && differ(&their_fingerprints, &our_fingerprints, field)
    };
    let all = [&our_fingerprints, &their_fingerprints, before]
        .into_iter()
        .flat_map(|fingerprints| fingerprints.keys().map(String::as_str));
    let mut changed_fields: BTreeSet<_> = all.filter(is_changed).collect();
    let clashes =
        Vec::from_iter(changed_fields.iter().copied().filter(|field| differ(&our_fingerprints, before, field)));
    if !clashes.is_empty() {
        let what = if clashes == [WHOLE_FILE] { "this file".to_owned() } else { format!("`{}`", clashes.join("`, `")) };
        let message = format!("both you and the import have changed {what}");
        if matches!(PackFile::defined_at(path), Some((DefType::Level | DefType::Campaign, _))) {
            let copy = format!("replaced/{}-{}.txt", path.replace('/', "-"), &fingerprint(&ours.bytes)[..6]);
            notes.warn(&place, message, &format!("the import's is used, and your file is kept as {copy}"));
            files.insert(copy, ours.bytes.to_vec());
        } else {
            notes.warn(&place, message, "yours is kept; delete the file to get the import's");
            changed_fields.retain(|field| !clashes.contains(field));
        }
    }
    match tree(path, &ours.bytes).zip(tree(path, &theirs)) {
        _ if changed_fields.is_empty() => ours.bytes.to_vec(),
        Some((_, their_tree)) => {
            let source = Source::decode("", "", &ours.bytes);
            let value_of = |field| their_tree.field(field).map(|value| value.span.text());
            source.encoding.encode(
                &changed_fields
                    .iter()
                    .fold(source.text.clone(), |text, field| with_field(&text, field, value_of(field))),
            )
        }
        None => theirs,
    }
}

/// With `None`, without it.
fn with_field(text: &str, field: &str, value: Option<&str>) -> String {
    let Some(tree) = tree(".ron", text.as_bytes()) else { return text.to_owned() };
    let edit = match (fields(&tree).enumerate().find(|(_, (name, _))| *name == field), value) {
        (Some((_, (_, old))), Some(value)) => Edit::replace(old, value.replace('\n', newline_of(text))),
        (Some((index, _)), None) => Edit::remove(&tree, index),
        (None, Some(value)) => Edit::append(&tree, &[format!("{field}: {}", value.replace("\n    ", "\n"))]),
        (None, None) => return text.to_owned(),
    };
    Edit::apply_all(vec![edit], text)
}

/// Of the `stale` files, which the import no longer makes, those that the author has neither changed nor built on.
pub(super) fn unused_files(stale: Before, pack: &Pack, content: &Content) -> Vec<String> {
    let is_untouched =
        |file: &PackFile| stale.get(&file.path).is_some_and(|before| *before == fingerprints(&file.path, &file.bytes));
    let own = || content.definitions().filter(|definition| definition.pack() == pack.id());
    let authors = own().filter(|definition| !definition.files().all(|file| is_untouched(file)));
    let needed = content.reach(authors, |it| content.named_by(it).chain(content.parent(it)).collect());
    let needed = BTreeSet::from_iter(needed.into_iter().flat_map(|it| it.files()).map(|file| &file.name));
    pack.files()
        .filter(|file| is_untouched(file) && !needed.contains(&file.name))
        .map(|file| file.path.clone())
        .collect()
}

/// Writes only what differs. The ledger goes last, so that an update that was killed can be run again.
pub(super) fn write(old: &Pack, new: &Pack, folder: &Path) -> io::Result<()> {
    let is_changed = |file: &&Arc<PackFile>| old.file(&file.path).is_none_or(|before| before.bytes != file.bytes);
    let (ledger, mut changed): (Vec<_>, Vec<_>) = new.files().filter(is_changed).partition(|file| file.path == LEDGER);
    // What is kept of the author's comes before what replaces it.
    changed.sort_by_key(|file| !file.path.starts_with("replaced/"));
    let write = |file: &Arc<PackFile>| {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        write_atomically(&path, &file.bytes)
    };
    changed.into_iter().try_for_each(write)?;
    let mut dropped = old.files().filter(|file| new.file(&file.path).is_none());
    dropped.try_for_each(|file| fs::remove_file(folder.join(&file.path)))?;
    ledger.into_iter().try_for_each(write)
}
