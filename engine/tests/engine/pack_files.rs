//! Folders and zips, a stranger's among them, and the limits.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use mortar_engine::{
    Library, Loaded, Pack, ShipError,
    defs::{Kind, Sound},
    install, limits, uninstall,
};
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

fn shelf_loaded(shelf: &Path) -> Loaded {
    let mut library = Library::default();
    library.add_shelf(shelf);
    library.load()
}

/// A link stands in for a file system that ignores case.
#[cfg(target_os = "linux")]
#[test]
fn installing_keeps_the_pack_where_two_names_are_one_file() {
    for (file, link) in [("Sweets.zip", "sweets.zip"), ("sweets.zip", "Sweets.zip")] {
        let shelf = tempdir().unwrap();
        write(shelf.path(), file, pack("sweets", "", &[]).to_zip().unwrap());
        std::os::unix::fs::symlink(file, shelf.path().join(link)).unwrap();
        let path = install(&pack("sweets", r#"name: "New""#, &[]), shelf.path()).unwrap();
        assert_eq!(Pack::open(path).manifest().unwrap().name, "New");
    }
}

#[test]
fn installing_writes_over_its_older_copy_as_that_is_spelt_and_never_over_another_pack() {
    let shelf = tempdir().unwrap();
    write(shelf.path(), "Sweets.zip", pack("sweets", "", &[]).to_zip().unwrap());
    write(shelf.path(), "toffee.zip", pack("fudge", "", &[]).to_zip().unwrap());
    for (id, file) in
        [("sweets", "Sweets.zip"), ("toffee", "toffee-2.zip"), ("toffee", "toffee-2.zip"), ("con", "con-2.zip")]
    {
        assert_eq!(install(&pack(id, "", &[]), shelf.path()).unwrap(), shelf.path().join(file));
    }
    assert_eq!(active(&shelf_loaded(shelf.path())), ["con", "fudge", "sweets", "toffee"]);
}

#[test]
fn of_two_copies_on_a_shelf_the_newer_is_used_and_a_warning_names_both() {
    for (version, used) in [("1.10.0", "t"), ("1.0.0", "t"), ("0.9.0", "t.zip")] {
        let shelf = tempdir().unwrap();
        write(shelf.path(), "t.zip", pack("t", "", &[]).to_zip().unwrap());
        write(shelf.path(), "t/pack.ron", manifest("t", "").replace("1.0.0", version));
        let loaded = shelf_loaded(shelf.path());
        assert_eq!(loaded.content.packs()[0].location().unwrap(), shelf.path().join(used));
        let [warning] = &problems(&loaded)[..] else { panic!("{:?}", problems(&loaded)) };
        assert!(warning.contains("t.zip (version 1.0.0)") && warning.contains(&format!("t (version {version})")));
    }
}

#[test]
fn what_lies_outside_the_packs_folder_in_a_zip_is_not_held_against_it() {
    let folder = tempdir().unwrap();
    let path = zipped(folder.path(), |zip| {
        zip.add_symlink("project/latest", "t", SimpleFileOptions::default()).unwrap();
        add(zip, "project/trailer.mp4", vec![0; limits::FILE_BYTES as usize + 1]);
        add(zip, "project/t/pack.ron", manifest("t", ""));
    });
    let loaded = load([Pack::open(path)]);
    assert_eq!((problems(&loaded), active(&loaded)), (vec![], vec!["t"]));
}

#[test]
fn a_zip_of_two_packs_gives_the_first_and_names_both() {
    let folder = tempdir().unwrap();
    let path = zipped(folder.path(), |zip| {
        ["a", "b", "a/old"].iter().for_each(|id| add(zip, &format!("{id}/pack.ron"), manifest(&id[..1], "")))
    });
    let loaded = load([Pack::open(path)]);
    assert_eq!(active(&loaded), ["a"]);
    assert!(problems(&loaded).iter().any(|it| it.contains("more than one pack: a/pack.ron, b/pack.ron (")));
}

#[test]
fn a_zip_past_its_own_limit_is_refused_unread() {
    let folder = tempdir().unwrap();
    File::create(folder.path().join("a.zip")).unwrap().set_len(limits::ZIP_BYTES + 1).unwrap();
    assert_refused(Pack::open(folder.path().join("a.zip")), "larger than the limit of 1024 MiB");
}

#[test]
fn a_name_that_windows_cannot_hold_gets_a_warning() {
    let warned = |id: &str, paths: &[&str]| {
        let files: Vec<_> = paths.iter().map(|&path| (path, "Kind()")).collect();
        let loaded = load([pack(id, "", &files)]);
        assert_eq!(active(&loaded), [id]);
        problems(&loaded).iter().filter(|problem| problem.contains("Windows cannot hold")).count()
    };
    for path in ["aux.ron", "what?.ron", "COM1.old.ron", "nul/a.ron", "set./a.ron", "set /a.ron", "a|b.ron"] {
        assert_eq!(warned("t", &[&format!("bricks/{path}")]), 1, "{path}");
    }
    assert_eq!(warned("t", &["README.md", "readme.md"]), 1);
    assert_eq!(warned("con", &[]), 1);
    assert_eq!(warned("console", &["bricks/auxiliary.ron", "bricks/com10.ron", "bricks/é.ron", "unshipped?.psd"]), 0);
}

#[test]
fn an_mp3_or_flac_is_a_recording_unless_it_lies_beside_its_conversion() {
    let mut pack = pack("t", "", &["sounds/a.MP3", "sounds/a.flac", "sounds/a.ogg"].map(|path| (path, "")));
    for plays in ["sounds/a.ogg", "sounds/a.flac", "sounds/a.MP3"] {
        let loaded = load([pack.clone()]);
        assert_eq!(problems(&loaded), [""; 0]);
        assert!(loaded.content.find::<Sound>("t:a").is_some());
        assert!(!pack.left_out().contains(&plays) && pack.left_out().len() == pack.files().count() - 2);
        pack = pack.without_file(plays);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_whose_name_is_not_utf_8_is_named() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "pack.ron", manifest("t", ""));
    std::fs::write(folder.path().join(OsStr::from_bytes(b"caf\xe9.ron")), "Kind()").unwrap();
    let loaded = load([Pack::open(folder.path())]);
    assert!(active(&loaded) == ["t"] && problems(&loaded)[0].contains("is not UTF-8"), "{:?}", problems(&loaded));
}
