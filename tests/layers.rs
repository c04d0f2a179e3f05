//! Imports point one way, between folders as between crates.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// For each folder, its modules from the bottom up. One may use those in earlier rows, and none in its own.
const LAYERS: &[(&str, &[&str])] = &[
    (
        "engine/src",
        &[
            "limits",
            "defs",
            "text",
            "expression",
            "schema",
            "atomic sheet",
            "packs",
            "content",
            "load",
            "sim",
            "lints",
            "setup",
            "run",
            "replay",
            "bot",
            "assist solver testing",
            "import",
        ],
    ),
    ("engine/src/sim", &["math", "space", "state", "physics", "rules", "world"]),
    (
        "game/player/src",
        &["clock dice input spawn", "art audio store", "options text", "bundle draw packs", "controls show", "screens"],
    ),
    ("editor/src", &["project", "level", "picture tune", "tools", "session", "ui", "views", "app", "shell"]),
    ("editor/src/views", &["canvas lab pages panes playtest preview"]),
];

/// What a folder, with all that is under it, may not name.
const BANNED: &[(&str, &[&str])] = &[
    ("game/player/src", &["ggez", "std::fs", "std::thread", "std::env", "std::time::Instant", "std::time::SystemTime"]),
    ("editor/src/project", &["egui"]),
];

type ItemPath = Vec<String>;

#[test]
fn each_folder_uses_only_those_below_it() {
    let breaches: Vec<_> = LAYERS.iter().flat_map(|(folder, rows)| breaches(&root().join(folder), rows)).collect();
    assert!(breaches.is_empty(), "{}", breaches.join("\n"));
}

#[test]
fn the_player_names_no_platform_and_the_editors_project_no_interface() {
    for (folder, banned) in BANNED {
        for file in sources(&root().join(folder)) {
            for path in paths_in(&file) {
                let is_banned = |name: &&str| (path.join("::") + "::").starts_with(&format!("{name}::"));
                assert!(!banned.iter().any(is_banned), "{} names {}", file.display(), path.join("::"));
            }
        }
    }
}

#[test]
fn only_the_worlds_own_folder_implements_it() {
    let implements = |file: &PathBuf| fs::read_to_string(file).unwrap().contains("impl World");
    let files: Vec<_> = sources(&root().join("engine/src")).into_iter().filter(implements).collect();
    assert!(
        !files.is_empty() && files.iter().all(|file| file.starts_with(root().join("engine/src/sim/world"))),
        "{files:?}"
    );
}

#[test]
fn a_breach_is_found_however_it_is_written() {
    let cases = [
        "use crate::high::Thing;",
        "use crate::{low::Own, high::{self, Thing}};",
        "fn f() { super::super::high::Thing::new(); }",
        "use crate::Thing;",
        "use crate::beside::Other;",
    ];
    for (text, expected) in
        cases.map(|text| (text, 1)).into_iter().chain([("use super::Own; // crate::high::Thing", 0)])
    {
        let sandbox = crate::support::Sandbox::new();
        sandbox.write("src/lib.rs", "pub use self::high::Thing;");
        sandbox.write("src/high.rs", "use crate::low::Own;");
        sandbox.write("src/beside.rs", "");
        sandbox.write("src/low/inner.rs", text);
        assert_eq!(breaches(&sandbox.path("src"), &["low beside", "high"]).len(), expected, "{text}");
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn breaches(folder: &Path, rows: &[&str]) -> BTreeSet<String> {
    let row_of = |module: &str| rows.iter().position(|row| row.split(' ').any(|listed| listed == module));
    let (source, within) = (source_folder(folder), module_of(&folder.join("mod.rs")));
    let mut found = BTreeSet::new();
    for file in sources(folder) {
        let Some(own) = module_of(&file).get(within.len()).cloned() else { continue };
        let row = row_of(&own).unwrap_or_else(|| panic!("`{own}` in {} is in no layer", folder.display()));
        for path in
            paths_in(&file).into_iter().filter_map(|path| defined_at(source, path.strip_prefix(&["crate".into()])?))
        {
            let other = path.strip_prefix(&*within).and_then(<[_]>::first).filter(|other| **other != own);
            if let Some(other) = other.filter(|other| row_of(other).is_some_and(|theirs| theirs >= row)) {
                found.insert(format!("{} uses {other}", file.display()));
            }
        }
    }
    found
}

/// Follows the `use` lines of the modules on the way to an item, so that a re-export hides nothing.
fn defined_at(source: &Path, path: &[String]) -> Option<ItemPath> {
    let mut folder = source.to_owned();
    for (depth, name) in path.iter().enumerate() {
        if folder.join(name).is_dir() {
            folder.push(name);
            continue;
        }
        let list = ["lib.rs", "mod.rs"].map(|file| folder.join(file)).into_iter().find(|file| file.exists());
        let is_local = |used: &&ItemPath| used.first().is_some_and(|first| first == "crate");
        let used = list
            .filter(|_| !folder.join(format!("{name}.rs")).exists())
            .map(|list| paths_in(&list))
            .unwrap_or_default();
        let origin = used.iter().filter(is_local).find(|used| used.last() == Some(name) && used[1..] != path[..=depth]);
        return origin.map_or(Some(path.to_vec()), |origin| defined_at(source, &origin[1..]));
    }
    Some(path.to_vec())
}

/// Every path in a file outside its tests. Those within the crate start at `crate`.
fn paths_in(file: &Path) -> Vec<ItemPath> {
    let tokens: TokenStream = fs::read_to_string(file).unwrap().parse().unwrap();
    let (mut paths, module) = (Vec::new(), module_of(file));
    collect(tokens, &[], &mut paths);
    let is_child =
        |name: &str| [name.to_owned(), format!("{name}.rs")].iter().any(|name| file.with_file_name(name).exists());
    let absolute = |path: ItemPath| {
        let ups = path.iter().take_while(|name| *name == "super").count();
        let rest = match &*path[0] {
            "self" => &path[1..],
            "super" => &path[ups..],
            name if path.len() > 1 && file.ends_with("mod.rs") | file.ends_with("lib.rs") && is_child(name) => &path,
            _ => return path,
        };
        [&["crate".to_owned()], &module[..module.len() - ups], rest].concat()
    };
    paths.into_iter().map(absolute).collect()
}

fn collect(tokens: TokenStream, prefix: &[String], paths: &mut Vec<ItemPath>) {
    let (mut path, mut colons) = (ItemPath::new(), 0);
    for token in tokens {
        let goes_on = std::mem::take(&mut colons);
        match token {
            TokenTree::Punct(sign) if sign.as_char() == ':' => colons = goes_on + 1,
            TokenTree::Ident(name) if goes_on == 2 => path.push(name.to_string()),
            TokenTree::Group(group) if goes_on == 2 && group.delimiter() == Delimiter::Brace => {
                collect(group.stream(), &std::mem::take(&mut path), paths)
            }
            TokenTree::Group(_) if path == ["tests"] => path.clear(),
            other => {
                paths.extend(Some(std::mem::take(&mut path)).filter(|path| !path.is_empty()));
                match other {
                    TokenTree::Ident(name) => path = [prefix, &[name.to_string()]].concat(),
                    TokenTree::Group(group) => collect(group.stream(), &[], paths),
                    _ => {}
                }
            }
        }
    }
    paths.extend(Some(path).filter(|path| !path.is_empty()));
}

fn source_folder(path: &Path) -> &Path {
    path.ancestors().find(|folder| folder.ends_with("src")).unwrap()
}

fn module_of(file: &Path) -> ItemPath {
    let within = file.strip_prefix(source_folder(file)).unwrap().with_extension("");
    let names = within.iter().map(|name| name.to_str().unwrap().to_owned());
    names.filter(|name| !["mod", "lib", "main"].contains(&&**name)).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}
