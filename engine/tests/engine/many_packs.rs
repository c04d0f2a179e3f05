//! A game beside hundreds of packs that have nothing to do with it.

use mortar_engine::{Content, Input, Pack, Recorder, Replay, Setup, limits};
use tempfile::tempdir;

use crate::support::*;

fn tags(prefix: &str, count: usize) -> String {
    (0..count).map(|n| format!("\"{prefix}_{n}\",")).collect()
}

/// Its tags are used in every way that the simulation compares them. `@` stands for its id.
fn game(id: &str) -> Pack {
    let files = [
        (
            "modes/m.ron",
            r#"Mode(counters: {"@_hits": (), "@_passes": ()}, rules: [(on: Started, then: [DrawOffer("@")])])"#,
        ),
        ("upgrades/u.ron", r#"Upgrade(groups: ["@"])"#),
        ("bricks/wall.ron", &format!(r#"Kind(tags: ["@_wall", {}], shape: Box(20, 200))"#, tags("@", 7))),
        (
            "bricks/gate.ron",
            r#"Kind(tags: ["@_gate"], shape: Box(20, 200), rules: [(on: Touched("@_dot"), then: [Add("@_passes", 1)])])"#,
        ),
        (
            "actors/dot.ron",
            r#"Kind(tags: ["@_dot"], shape: Circle(4), speed: 400, heading: 90, bounce: (off: ["@_wall"]),
                rules: [(on: Touched("@_wall"), then: [Add("@_hits", 1), Grant("ghost")])])"#,
        ),
        ("statuses/ghost.ron", r#"Status(affects: ["@_gate"], untag: ["@_gate"], tags: ["@_open"])"#),
        (
            "levels/l.ron",
            r#"Level(mode: "m", things: [(kind: "dot", at: (200, 300)), (kind: "gate", at: (250, 300)), (kind: "wall", at: (300, 300))])"#,
        ),
        ("patches/p.ron", r#"Kind(patch: "wall", name: "Wall")"#),
        ("pack.ron", &manifest(id, "")),
    ];
    Pack::from_files(id, files.map(|(path, text)| (path, text.replace('@', id))))
}

fn played(content: &std::sync::Arc<Content>, id: &str) -> Recorder {
    let mut recorder = Recorder::new(content.clone(), Setup::find(content, id).unwrap().remove(0));
    (0..60).for_each(|_| _ = recorder.step(Input::default()));
    recorder
}

#[test]
fn hundreds_of_packs_with_words_of_their_own_all_play_as_they_do_alone() {
    let ids: Vec<_> = (0..300).map(|n| format!("p{n:03}")).collect();
    let loaded = load(ids.iter().map(|id| game(id)));
    assert_eq!(problems(&loaded), [""; 0]);
    for id in &ids {
        let recorder = played(&loaded.content, id);
        let (world, word) = (recorder.run().world(), |name| format!("{id}_{name}"));
        assert_eq!(["hits", "passes"].map(|name| world.counter(&*word(name))), [1.0, 2.0], "{id}");
        assert_eq!(["gate", "open", "wall"].map(|name| world.count(&*word(name))), [0, 1, 1], "{id}");
        assert_eq!(the(world, &word("wall")).tags().count(), 8);
        assert_eq!(recorder.run().hash(), played(&load([game(id)]).content, id).run().hash());
    }
}

#[test]
fn a_replay_holds_the_packs_that_reach_into_its_game_and_no_others() {
    let needing = r#"requires: {"mine": "1"}"#;
    let loaded = load([
        game("mine"),
        game("other"),
        pack("patcher", needing, &[("patches/p.ron", r#"Kind(patch: "mine:dot", speed: 500)"#)]),
        pack("stockist", "", &[("upgrades/u.ron", r#"Upgrade(groups: ["mine"])"#)]),
    ]);
    let folder = tempdir().unwrap();
    played(&loaded.content, "mine").replay().save(&folder.path().join("r")).unwrap();
    let playback = Replay::open(&folder.path().join("r"), &load([]).content).unwrap().play().finished();
    let mut packs: Vec<_> = playback.run().world().content().packs().iter().map(|pack| pack.id()).collect();
    packs.sort_unstable();
    assert_eq!((packs, playback.out_of_sync()), (vec!["mine", "patcher", "stockist"], None));
}

#[test]
fn only_the_pack_that_takes_its_game_past_the_limit_of_tags_is_dropped() {
    let with = |id, more, count| pack(id, more, &[("bricks/k.ron", &format!("Kind(tags: [\n{}])", tags(id, count)))]);
    let needing = r#"requires: {"z": "1"}"#;
    let loaded =
        load([with("a", needing, 13), with("b", needing, 12), with("c", "", limits::TAGS), with("z", "", 500)]);
    let mut left = active(&loaded);
    left.sort_unstable();
    assert_eq!(left, ["b", "c", "z"]);
    assert_eq!(
        problems(&loaded),
        [
            "a/bricks/k.ron:2:75: pack `a` uses more than the limit of 512 tags (reuse tags; those of the packs it requires count too)"
        ]
    );
}
