//! Following files as editors and version control write them.

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use mortar_engine::{Library, Live, Pack, Reload, defs::Kind};
use tempfile::{TempDir, tempdir};

use crate::support::*;

struct Watched {
    _folder: TempDir,
    root: PathBuf,
    live: Live,
    woken: Receiver<()>,
    reloads: Vec<Reload>,
}

impl Watched {
    fn new(ice: &str) -> Self {
        let folder = tempdir().unwrap();
        let root = folder.path().join("p");
        write(&root, "pack.ron", manifest("p", ""));
        write(&root, "bricks/ice.ron", ice);
        write(&root, "bricks/other.ron", "Kind()");
        let mut library = Library::from_iter([Pack::open(&root)]);
        library.add_shelf(folder.path().join("shelf"));
        let (mut live, (wake, woken)) = (Live::new(library), mpsc::channel());
        live.watch(move || wake.send(()).unwrap_or(())).unwrap();
        Self { _folder: folder, root, live, woken, reloads: Vec::new() }
    }

    fn health(&self, id: &str) -> Option<f32> {
        Some(self.live.content()[self.live.content().find::<Kind>(id)?].stats.health)
    }

    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            self.woken.recv_timeout(Duration::from_secs(30)).expect("a change should have been seen");
            self.reloads.extend(self.live.poll());
        }
    }

    #[track_caller]
    fn wait_for(&mut self, id: &str, health: Option<f32>) {
        self.wait_until(|watched| watched.health(id) == health);
    }
}

#[test]
fn a_save_by_rename_is_seen_every_time() {
    let mut watched = Watched::new("Kind(health: 1)");
    for health in [2.0, 3.0] {
        write(&watched.root, "bricks/ice.ron.tmp", format!("Kind(health: {health})"));
        fs::rename(watched.root.join("bricks/ice.ron.tmp"), watched.root.join("bricks/ice.ron")).unwrap();
        watched.wait_for("p:ice", Some(health));
    }
}

#[test]
fn a_file_that_is_emptied_and_then_written_ends_up_loaded() {
    let mut watched = Watched::new("Kind(health: 1)");
    let mut file = File::create(watched.root.join("bricks/ice.ron")).unwrap();
    watched.wait_until(|watched| watched.reloads == [Reload::Rejected]);
    assert_eq!(watched.health("p:ice"), Some(1.0), "the last good content stays");
    assert_eq!(watched.live.latest().errors().count(), 1);
    file.write_all(b"Kind(health: 2)").unwrap();
    watched.wait_for("p:ice", Some(2.0));
    assert_eq!(watched.live.latest().errors().count(), 0);
}

#[test]
fn litter_reads_and_saves_that_change_nothing_cause_no_reload() {
    let mut watched = Watched::new("Kind(health: 1)");
    for litter in [".ice.ron.swp", "ice.ron~", "#ice.ron#", ".#ice.ron", "4913", "ice.ron.bak", "notes.txt"] {
        write(&watched.root, &format!("bricks/{litter}"), "junk");
    }
    write(&watched.root, ".git/index.ron", "junk");
    fs::read(watched.root.join("bricks/ice.ron")).unwrap();
    mortar_engine::write_atomically(&watched.root.join("bricks/ice.ron"), b"Kind(health: 1)").unwrap();
    watched.woken.recv_timeout(Duration::from_secs(30)).unwrap();
    assert_eq!(watched.live.poll(), None);

    mortar_engine::write_atomically(&watched.root.join("bricks/ice.ron"), b"Kind(health: 2)").unwrap();
    watched.wait_for("p:ice", Some(2.0));
    assert_eq!(watched.reloads, [Reload::Accepted]);
    assert_eq!(problems(watched.live.latest()), [""; 0]);
}

#[test]
fn a_file_that_is_broken_at_the_start_loads_once_it_is_mended() {
    let mut watched = Watched::new("Kind(health: ");
    assert_eq!(watched.health("p:ice"), None);
    write(&watched.root, "bricks/ice.ron", "Kind(health: 5)");
    watched.wait_for("p:ice", Some(5.0));
}

#[test]
fn files_and_folders_can_be_added_moved_and_removed() {
    let mut watched = Watched::new("Kind(health: 1)");
    write(&watched.root, "enemies/new/deep/bat.ron", "Kind(health: 2)");
    watched.wait_for("p:bat", Some(2.0));
    fs::rename(watched.root.join("enemies"), watched.root.join("actors")).unwrap();
    write(&watched.root, "actors/new/deep/bat.ron", "Kind(health: 3)");
    watched.wait_for("p:bat", Some(3.0));
    fs::remove_dir_all(watched.root.join("actors")).unwrap();
    watched.wait_for("p:bat", None);
    assert_eq!(watched.health("p:ice"), Some(1.0));
}

#[test]
fn a_file_that_is_saved_by_rename_and_removed_at_once_is_gone() {
    let mut watched = Watched::new("Kind(health: 1)");
    write(&watched.root, "bricks/ice.ron.tmp", "Kind(health: 2)");
    fs::rename(watched.root.join("bricks/ice.ron.tmp"), watched.root.join("bricks/ice.ron")).unwrap();
    fs::remove_file(watched.root.join("bricks/ice.ron")).unwrap();
    watched.wait_for("p:ice", None);
}

#[test]
fn a_manifest_can_change_and_the_whole_folder_can_be_replaced() {
    let mut watched = Watched::new("Kind(health: 1)");
    write(&watched.root, "pack.ron", manifest("q", ""));
    watched.wait_for("q:ice", Some(1.0));

    let fresh = watched.root.with_file_name("fresh");
    write(&fresh, "pack.ron", manifest("q", ""));
    write(&fresh, "bricks/ice.ron", "Kind(health: 7)");
    fs::rename(&watched.root, watched.root.with_file_name("old")).unwrap();
    fs::rename(&fresh, &watched.root).unwrap();
    watched.wait_for("q:ice", Some(7.0));
    write(&watched.root, "bricks/ice.ron", "Kind(health: 8)");
    watched.wait_for("q:ice", Some(8.0));
}

#[test]
fn a_zip_that_arrives_on_the_shelf_is_loaded() {
    let mut watched = Watched::new("Kind()");
    let shelf = watched.root.with_file_name("shelf");
    for health in [2.0, 3.0] {
        mortar_engine::install(&pack("z", "", &[("bricks/k.ron", &format!("Kind(health: {health})"))]), &shelf)
            .unwrap();
        watched.wait_for("z:k", Some(health));
    }
}

#[test]
fn only_what_changed_is_read_and_built_again() {
    let mut watched = Watched::new("Kind(health: 1)");
    let other = |watched: &Watched| {
        watched.live.content().about(watched.live.content().find::<Kind>("p:other").unwrap()).clone()
    };
    let before = other(&watched);
    mortar_engine::write_atomically(&watched.root.join("bricks/ice.ron"), b"Kind(health: 2)").unwrap();
    watched.wait_for("p:ice", Some(2.0));
    assert!(Arc::ptr_eq(&before, &other(&watched)));
}
