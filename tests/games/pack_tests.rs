//! The tests in each pack's own folder.

use mortar_engine::{Library, Pack, defs::Test, lint_pack, run_test};

use crate::support::pack_folders;

#[test]
fn every_pack_passes_its_own_tests_and_has_no_idle_rule() {
    let packs: Vec<_> = pack_folders().into_iter().map(Pack::open).collect();
    let (mut problems, mut count) = (Vec::new(), 0);
    for pack in &packs {
        let needed =
            packs.iter().filter(|other| pack.manifest().unwrap().requires.iter().any(|(id, _)| id == other.id()));
        let loaded = Library::from_iter(needed.cloned().chain([pack.clone().with_tests()])).load();
        let tests: Vec<_> = loaded.content.all::<Test>().collect();
        problems.extend(tests.iter().filter_map(|&test| run_test(&loaded.content, test).failure));
        problems.extend(lint_pack(&loaded.content, pack.id()).into_iter().chain(loaded.diagnostics));
        count += tests.len();
    }
    assert!(problems.is_empty(), "{}", problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
    assert!(count > 200);
}
