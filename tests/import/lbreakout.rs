use super::{Imported, import};
use crate::support::Sandbox;

/// The 41 lines of a level whose grids begin with these rows.
pub fn record(title: &str, bricks: &[&str], extras: &[&str]) -> String {
    let grid =
        |rows: &[&str]| (0..18).map(|row| format!("{:.<14}\n", rows.get(row).unwrap_or(&""))).collect::<String>();
    format!("Level:\nAnn\n{title}\nBricks:\n{}Bonus:\n{}", grid(bricks), grid(extras))
}

pub fn two_levels() -> String {
    record("One", &["dddddddddddddd", "ee"], &["+"]) + &record("Two", &["f"], &[])
}

fn set(bytes: impl AsRef<[u8]>) -> Imported {
    let sandbox = Sandbox::new();
    sandbox.write("Set", bytes);
    import(&sandbox, "Set").unwrap()
}

fn files(imported: &Imported) -> Vec<(&str, &[u8])> {
    let files = imported.import.pack.files().filter(|file| file.path != "import-notes.txt");
    files.map(|file| (file.path.as_str(), &*file.bytes)).collect()
}

#[test]
fn every_brick_and_extra_becomes_its_own_kind() {
    let imported =
        set(record("All", &["E#@abcvxyzdefg", "hijk*!", "FGHIJK"], &["012345g+-lbswp", "m*W<>fdc~}{j&!", "?"]));
    let (level, content) = (imported.levels()[0], &imported.content);
    let kinds = |grid| level.cells(grid).map(|(_, kind)| content.about(kind).id.as_str()).collect::<Vec<_>>();
    let (bricks, extras) = (kinds(&level.grid), kinds(&level.drops));
    let distinct: std::collections::BTreeSet<_> = bricks.iter().chain(&extras).collect();
    assert!(distinct.len() == 49 && distinct.iter().all(|id| id.starts_with("lbreakout:")));
    assert_eq!(bricks[20..], bricks[12..18]);
    assert_eq!(
        (bricks[4], extras[10], extras[28]),
        ("lbreakout:stone_2", "lbreakout:extra_ball", "lbreakout:surprise")
    );
    assert_eq!(
        (imported.world().count("brick"), imported.world().count("target"), imported.warnings()),
        (26, 23, vec![])
    );
}

#[test]
fn levels_keep_their_order_title_and_author() {
    let titles = [
        "Zed",
        "Zed",
        "",
        "say \"hi\" \\ {score}",
        "Level: 2",
        "Bricks:",
        "\u{1b}[31m\0\t",
        "../../x",
        &"long ".repeat(300),
    ];
    let imported = set(titles.map(|title| record(title, &["d"], &[])).concat());
    assert_eq!(
        imported.levels().iter().map(|level| (&*level.name, &*level.author)).collect::<Vec<_>>(),
        titles.map(|title| (title.trim_end(), "Ann"))
    );
    assert!(imported.import.pack.file("levels/08_x.ron").is_some() && imported.warnings().is_empty());

    let latin: Vec<u8> =
        record("Café", &["d"], &[]).chars().map(|c| c as u8).chain(record("Müll", &["d"], &[]).bytes()).collect();
    assert_eq!(set(latin).levels().iter().map(|level| &*level.name).collect::<Vec<_>>(), ["Café", "Müll"]);
}

#[test]
fn the_version_is_the_packs() {
    for (line, version) in [("", "1.0.0"), ("Version: 1.04\n", "1.4.0"), ("Version: 2.5\n", "2.50.0")] {
        assert_eq!(set(line.to_owned() + &two_levels()).import.pack.manifest().unwrap().version.0.to_string(), version);
    }
}

#[test]
fn what_is_unambiguous_reads_as_the_clean_file_does() {
    let (text, clean) = (two_levels(), set(two_levels()));
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let oddities = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.trim_end().to_owned(),
        text.replace("Level:", "\n# a comment\n\nLevel: 2") + "\n\n\u{1a}",
        text.replace("Bricks:\n", "Bricks:\n\n").replace("Ann\n", "Ann\n\n"),
        text.replace("ee............", "ee            "),
        text.replace("ee............", "ee...............  "),
    ];
    for (number, bytes) in oddities.map(String::into_bytes).into_iter().chain([wide]).enumerate() {
        let odd = set(bytes);
        assert_eq!((files(&odd), odd.warnings()), (files(&clean), vec![]), "oddity {number}");
    }
}

#[test]
fn a_fault_is_named_at_its_line_and_costs_no_level() {
    let (text, empty) = (two_levels(), "..............\n");
    let cases = [
        (text.replace("ee............", "ee"), "6: this row has 2 cells, not 14", 16),
        (text.replace("ee............", "ee............dd"), "6: this row has more than 14 cells", 16),
        (text.replacen(empty, "", 1), "4: this grid has 17 rows, not 18", 16),
        (text.replacen("Bonus:", "d.............\nBonus:", 1), "23: this grid has more than 18 rows", 16),
        (text.replace("ee.", "eQQ"), "6: 'Q' is no brick", 15),
        (text.replace("+.", "+Q"), "24: 'Q' is no extra", 16),
        (text.replacen("Ann\n", "", 1), "2: this is either the author or the title, and the other is missing", 16),
        (text.replace("Level:\nAnn\nTwo\n", ""), "42: there is no `Level:` before this", 16),
        (text.clone() + "the end\nreally", "83: this line and 1 after it are in no level", 16),
        (text[..text.rfind("Bonus:").unwrap()].to_owned(), "42: this level has no `Bonus:`", 16),
        (text.replace("f.", "E."), "42: this level has nothing to break", 16),
        (format!("Version: new\n{text}"), "1: this is not a version like `1.04`", 16),
    ];
    for (text, warning, bricks) in cases {
        let imported = set(text);
        assert_eq!(
            (imported.warnings(), imported.levels().len(), imported.world().count("brick")),
            (vec![warning.to_owned()], 2, bricks)
        );
        assert!(imported.text("import-notes.txt").starts_with(&format!("Set:{warning}")));
    }
}

#[test]
fn an_extra_on_an_empty_cell_is_kept() {
    let imported = set(record("Dormant", &["!"], &[".l"]));
    assert_eq!(imported.levels()[0].drops[0], ".l............");
}

#[test]
fn what_is_no_set_is_refused() {
    let sandbox = Sandbox::new();
    let many = record("", &["d"], &[]).repeat(10_001);
    for (text, cause) in [
        ("", "is empty"),
        ("\u{feff}\n", "is empty"),
        ("Level: up", "this is no Tiled map"),
        (&many, "limit of 10000 levels"),
    ] {
        sandbox.write("Set", text);
        assert!(import(&sandbox, "Set").err().unwrap().contains(cause), "{cause}");
    }
    assert!(import(&sandbox, "").err().unwrap().contains("not an ordinary file"));
}
