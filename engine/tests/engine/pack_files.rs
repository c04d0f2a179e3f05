//! Folders and zips, a stranger's among them, and the limits.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use mortar_engine::{Pack, ShipError, defs::Kind, install, limits, uninstall};
use tempfile::tempdir;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::*;

fn zipped(folder: &Path, fill: impl FnOnce(&mut ZipWriter<File>)) -> PathBuf {
    let path = folder.join("pack.zip");
    let mut writer = ZipWriter::new(File::create(&path).unwrap());
    fill(&mut writer);
    writer.finish().unwrap();
    path
}

fn add(zip: &mut ZipWriter<File>, path: &str, bytes: impl AsRef<[u8]>) {
    zip.start_file(path, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    zip.write_all(bytes.as_ref()).unwrap();
}

#[track_caller]
fn assert_refused(pack: Pack, cause: &str) {
    let loaded = load([pack]);
    assert!(problems(&loaded).iter().any(|problem| problem.contains(cause)), "{:#?}", problems(&loaded));
    assert_eq!(active(&loaded), [""; 0]);
}

#[test]
fn a_zip_loads_with_a_wrapping_folder_macos_litter_or_backslashes() {
    for (wrapper, separator) in [("", "/"), ("My Pack/", "/"), ("./a/b/", "/"), ("wrap\\", "\\")] {
        let folder = tempdir().unwrap();
        let path = zipped(folder.path(), |zip| {
            add(zip, "__MACOSX/My Pack/._pack.ron", [0, 5, 22]);
            add(zip, &format!("{wrapper}bricks{separator}._ice.ron"), [0, 5, 22]);
            add(zip, &format!("{wrapper}pack.ron"), manifest("t", ""));
            add(zip, &format!("{wrapper}bricks{separator}Ice.ron"), "Kind(health: 2)");
        });
        let loaded = load([Pack::open(path)]);
        assert_eq!(problems(&loaded), [""; 0]);
        assert!(loaded.content.find::<Kind>("t:ice").is_some());
    }
}

#[test]
fn a_zip_cannot_point_outside_itself() {
    let folder = tempdir().unwrap();
    for name in ["../evil.ron", "bricks/../../evil.ron", "/evil.ron", "..\\evil.ron", "C:\\evil.ron"] {
        assert_refused(Pack::open(zipped(folder.path(), |zip| add(zip, name, "Kind()"))), "points outside the pack");
    }
    let link = zipped(folder.path(), |zip| {
        zip.add_symlink("bricks/x.ron", "../../secret", SimpleFileOptions::default()).unwrap()
    });
    assert_refused(Pack::open(link), "is a link");
}

#[cfg(unix)]
#[test]
fn links_in_a_folder_are_not_followed() {
    for (link, target) in [("p/bricks/x.ron", "outside/x.ron"), ("p/enemies", "outside")] {
        let folder = tempdir().unwrap();
        write(folder.path(), "outside/x.ron", "Kind(secret)");
        write(folder.path(), "p/pack.ron", manifest("p", ""));
        write(folder.path(), "p/bricks/ok.ron", "Kind()");
        std::os::unix::fs::symlink(folder.path().join(target), folder.path().join(link)).unwrap();
        let pack = Pack::open(folder.path().join("p"));
        assert_eq!(pack.files().map(|file| &file.path).collect::<Vec<_>>(), ["bricks/ok.ron", "pack.ron"]);
        assert_refused(pack, "is a link");
    }
}

#[test]
fn what_is_no_pack_says_so() {
    let folder = tempdir().unwrap();
    write(folder.path(), "notes.zip", "not a zip");
    assert_refused(Pack::open(folder.path().join("notes.zip")), "cannot be read as a zip");
    assert_refused(Pack::open(folder.path().join("absent")), "cannot be read");
    assert_refused(Pack::open(folder.path()), "there is no pack.ron here");
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    for (name, limit) in [("huge.ron", limits::TEXT_BYTES), ("huge.png", limits::FILE_BYTES)] {
        let folder = tempdir().unwrap();
        write(folder.path(), "pack.ron", manifest("t", ""));
        File::create(folder.path().join(name)).unwrap().set_len(limit + 1).unwrap();
        let pack = Pack::open(folder.path());
        assert_eq!(pack.files().count(), 1);
        assert_refused(pack, &format!("larger than the limit of {} MiB", limit >> 20));
    }
}

#[test]
fn a_zip_that_unpacks_past_the_limit_is_refused() {
    let folder = tempdir().unwrap();
    let path = zipped(folder.path(), |zip| add(zip, "a.wav", vec![0; 16 << 20]));
    let mut original = zip::ZipArchive::new(std::io::Cursor::new(fs::read(path).unwrap())).unwrap();
    let bomb = zipped(folder.path(), |zip| {
        (0..17).for_each(|n| zip.raw_copy_file_rename(original.by_index_raw(0).unwrap(), format!("{n}.wav")).unwrap());
    });
    assert_refused(Pack::open(bomb), "unpacks to more than the limit of 256 MiB");
}

#[test]
fn a_zip_that_lies_about_a_size_is_refused() {
    let folder = tempdir().unwrap();
    let size = 1_234_567u32;
    let path = zipped(folder.path(), |zip| add(zip, "a.wav", vec![0; size as usize]));
    let mut bytes = fs::read(&path).unwrap();
    while let Some(at) = bytes.windows(4).position(|window| window == size.to_le_bytes()) {
        bytes[at..at + 4].copy_from_slice(&10u32.to_le_bytes());
    }
    fs::write(&path, bytes).unwrap();
    assert_refused(Pack::open(path), "cannot be read");
}

#[test]
fn too_many_files_or_folders_too_deep_are_refused() {
    let folder = tempdir().unwrap();
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let crowd = zipped(folder.path(), |zip| {
        (0..=limits::PACK_FILES).for_each(|n| zip.start_file(n.to_string(), stored).unwrap())
    });
    assert_refused(Pack::open(crowd), "more than the limit of 20000 files");
    write(folder.path(), &format!("deep/{}x.ron", "d/".repeat(limits::FOLDER_DEPTH + 1)), "");
    assert_refused(Pack::open(folder.path().join("deep")), "more than 16 folders deep");
}

#[test]
fn grids_tags_and_actions_past_their_limits_are_refused() {
    let level = |grid: String| {
        pack("t", "", &[("modes/m.ron", "Mode()"), ("levels/l.ron", &format!(r#"Level(mode: "m", grid: [{grid}])"#))])
    };
    assert_refused(level(format!("\"{}\"", ".".repeat(limits::GRID_SIDE + 1))), "longer than the limit of 1024 cells");
    assert_refused(level("\".\",".repeat(limits::GRID_SIDE + 1)), "more than the limit of 1024");
    let tags: String = (0..=limits::TAGS).map(|n| format!("\"t{n}\",")).collect();
    assert_refused(
        pack("t", "", &[("bricks/k.ron", &format!("Kind(tags: [{tags}])"))]),
        "more than the limit of 512 tags",
    );
    let actions: String = (0..=limits::ACTIONS).map(|n| format!("\"a{n}\": (),")).collect();
    assert_refused(
        pack("t", "", &[("modes/m.ron", &format!("Mode(actions: {{{actions}}})"))]),
        "more than the limit of 32",
    );
}

#[test]
fn a_pack_that_uses_up_the_tags_does_not_take_others_down() {
    let tags: String = (0..=limits::TAGS).map(|n| format!("\"t{n}\",")).collect();
    let greedy = pack("a", "", &[("bricks/k.ron", &format!("Kind(tags: [{tags}])"))]);
    assert_eq!(active(&load([greedy, pack("z", "", &[("bricks/k.ron", r#"Kind(tags: ["mine"])"#)])])), ["z"]);
}

#[test]
fn the_same_files_zip_to_the_same_bytes() {
    let zip_of = |order: [&str; 3]| {
        let folder = tempdir().unwrap();
        order.iter().for_each(|path| write(folder.path(), path, manifest("t", "")));
        write(folder.path(), ".git/HEAD", folder.path().display().to_string());
        Pack::open(folder.path()).to_zip().unwrap()
    };
    assert_eq!(zip_of(["pack.ron", "a/b.txt", "z.txt"]), zip_of(["z.txt", "a/b.txt", "pack.ron"]));
}

#[test]
fn installing_replaces_the_older_version_whatever_its_file_was_called() {
    let shelf = tempdir().unwrap();
    write(shelf.path(), "downloaded.zip", pack("t", "", &[]).to_zip().unwrap());
    let path = install(&pack("t", r#"name: "New""#, &[]), shelf.path()).unwrap();
    assert_eq!(fs::read_dir(shelf.path()).unwrap().count(), 1);
    assert_eq!(Pack::open(path).manifest().unwrap().name, "New");
    uninstall("T", shelf.path()).unwrap();
    assert_eq!(fs::read_dir(shelf.path()).unwrap().count(), 0);
    assert!(matches!(uninstall("../t", shelf.path()), Err(ShipError::NotInstalled(_))));
}

#[test]
fn a_folder_on_the_shelf_is_never_deleted() {
    let shelf = tempdir().unwrap();
    write(shelf.path(), "work/pack.ron", manifest("t", ""));
    assert!(matches!(uninstall("t", shelf.path()), Err(ShipError::IsFolder(_))));
    assert!(matches!(install(&pack("t", "", &[]), shelf.path()), Err(ShipError::IsFolder(_))));
    assert!(shelf.path().join("work/pack.ron").exists());
}
