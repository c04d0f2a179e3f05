use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use image::{Rgba, RgbaImage};
use mortar_engine::{Vec2, defs::PathEnd};

use super::{Imported, import};
use crate::support::Sandbox;

/// Four tiles of 48 × 24. The first has a class, and the second a white corner.
const TILESET: &str = r#"name="Gems" tilewidth="48" tileheight="24" tilecount="4" columns="2">
<image source="art/gems.png" width="96" height="48"/>
<tile id="0" type="stone"/>
<tile id="2" class="blue"><properties><property name="health" type="int" value="5"/></properties></tile>
<tile id="3"><animation><frame tileid="1" duration="200"/><frame tileid="3" duration="200"/></animation></tile>
</tileset>"#;
const GIDS: [u32; 6] = [1, 0, 2, 3, 4, 2 | 1 << 31];

pub fn studio() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("art/gems.tsx", format!("<tileset {}", TILESET.replace("art/", "")));
    let pixel = |x, y| {
        if (x, y) == (48, 0) { Rgba([255; 4]) } else { Rgba([(x / 48 * 200) as u8, (y / 24 * 200) as u8, 0, 255]) }
    };
    RgbaImage::from_fn(96, 48, pixel).save(sandbox.path("art/gems.png")).unwrap();
    sandbox
}

/// A map of 16 × 18 tiles unless `size` says otherwise. Its body starts at line 8.
pub fn map(size: &str, body: &str) -> String {
    let size = if size.is_empty() { r#"width="16" height="18""# } else { size };
    format!(
        "<map version=\"1.8\" orientation=\"orthogonal\" {size} tilewidth=\"48\" tileheight=\"24\">\n<tileset firstgid=\"1\" {TILESET}\n{body}</map>"
    )
}

pub fn imported(text: &str) -> Result<Imported, String> {
    let sandbox = studio();
    sandbox.write("My Map.tmx", text);
    import(&sandbox, "My Map.tmx")
}

pub fn layer(data: &str) -> String {
    format!(r#"<layer id="1" name="Main" width="3" height="2">{data}</layer>"#)
}

/// The attributes of `data`, and what it or a chunk holds, in each way that Tiled can write them.
fn encodings() -> Vec<(String, String)> {
    let bytes: Vec<_> = GIDS.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(Vec::new(), Compression::fast()), GzEncoder::new(Vec::new(), Compression::fast()));
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];
    let base64 = packed.map(|(way, bytes)| {
        (format!(r#"encoding="base64" compression="{way}""#), format!("\n {}\n", BASE64_STANDARD.encode(bytes)))
    });
    let csv = (r#"encoding="csv""#.to_owned(), GIDS.map(|gid| gid.to_string()).join(",\n"));
    let xml = (
        String::new(),
        GIDS.map(|gid| if gid == 0 { "<tile/>".to_owned() } else { format!(r#"<tile gid="{gid}"/>"#) }).concat(),
    );
    base64.into_iter().chain([csv, xml]).collect()
}

#[test]
fn every_encoding_of_finite_and_infinite_layers_gives_the_same_level() {
    let mut maps = Vec::new();
    for (attributes, tiles) in encodings() {
        maps.push(map(r#"width="3" height="2""#, &layer(&format!("<data {attributes}>{tiles}</data>"))));
        let chunk = format!(r#"<data {attributes}><chunk x="-17" y="15" width="3" height="2">{tiles}</chunk></data>"#);
        maps.push(map(r#"width="30" height="20" infinite="1""#, &layer(&chunk)));
    }
    let embedded = format!("<tileset firstgid=\"1\" {TILESET}");
    maps.push(maps[0].replace(&embedded, r#"<tileset firstgid="1" source="art/gems.tsx"/>"#));
    // Older versions of Tiled leave out what the picture can tell.
    maps.push(maps[0].replace(r#" tilecount="4" columns="2""#, "").replace(r#" width="96" height="48""#, ""));
    maps.push(
        format!("\u{feff}<?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n{}", maps[0])
            .replace('\n', "\r\n"),
    );
    let expected = r#"Level(
    name: "My Map",
    mode: "base:breaker",
    lattice: (origin: (292, 24), cell: (72, 36), columns: 3, rows: 2),
    legend: {
        's': "stone",
        'g': "gems_1",
        'b': "blue_2",
        'a': "gems_3",
        'c': "gems_1_turned",
    },
    grid: [
        "s.g",
        "bac",
    ],
)
"#;
    for text in maps {
        let imported = imported(&text).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"));
        assert_eq!((imported.text("levels/my_map.ron"), imported.warnings()), (expected, vec![]));
    }
}

#[test]
fn a_tile_is_the_kind_that_it_names_or_a_brick_with_its_picture() {
    let (attributes, tiles) = encodings().remove(0);
    let imported =
        imported(&map(r#"width="3" height="2""#, &layer(&format!("<data {attributes}>{tiles}</data>")))).unwrap();
    assert_eq!(imported.text("bricks/blue_2.ron"), "Kind(\n    like: \"base:blue\",\n    health: 5,\n)\n");
    assert_eq!(imported.text("sprites/gems_3.ron"), "Sprite(\n    columns: 2,\n    frame_time: 0.2,\n)\n");
    let [plain, turned, animated] = ["gems_1", "gems_1_turned", "gems_3"].map(|name| imported.picture(name));
    assert_eq!((plain.dimensions(), plain[(0, 0)].0, plain[(47, 0)].0), ((48, 24), [255; 4], [200, 0, 0, 255]));
    assert_eq!(
        (turned[(47, 0)].0, animated.dimensions(), animated[(60, 5)].0),
        ([255; 4], (96, 24), [200, 200, 0, 255])
    );
    assert_eq!((imported.world().count("brick"), imported.world().count("target")), (5, 5));
}

#[test]
fn objects_become_placements_spawners_and_paths_and_properties_set_fields() {
    let body = r##"<properties><property name="mode" value="shooter"/><property name="author" value="Bo &quot;B&quot;"/>
        <property name="win" value="[Elapsed(30)]"/></properties>
    <group id="5" offsetx="10"><objectgroup id="2" offsety="6">
        <object id="1" name="Sweep Left" x="100" y="50"><properties><property name="smooth" type="bool" value="true"/></properties><polyline points="0,0 200,40"/></object>
        <object id="2" type="drone" x="0" y="0"><polygon points="0,0 50,0 50,50"/></object>
        <object id="3" type="scout" x="20" y="30"><point/><properties><property name="path" type="object" value="1"/>
            <property name="look.tint" type="color" value="#80ff0000"/><property name="tags" value="fast, red"/></properties></object>
        <object id="4" type="red" x="100" y="200" width="96" height="12"><properties><property name="drop" value="wide"/></properties></object>
        <object id="6" gid="1" x="48" y="48" width="48" height="24"/>
        <object id="7" type="raider" x="300" y="0"><point/><properties><property name="every" type="float" value="0.5"/><property name="times" type="int" value="4"/></properties></object>
    </objectgroup></group>"##;
    let imported = imported(&map("", body)).unwrap();
    let (level, content) = (imported.levels()[0], &imported.content);
    assert_eq!(
        (imported.warnings(), &*level.author, &*content.about(level.mode).id, level.script.win.len()),
        (vec![], "Bo \"B\"", "base:shooter", 1)
    );
    let [(sweep, open), (_, closed)] = &level.paths[..] else { panic!("{:?}", level.paths) };
    assert_eq!(
        (content.spelling(*sweep), open.smooth, open.points[1].0, closed.end),
        ("sweep_left", true, Vec2::new(326.0, 120.0), PathEnd::Loop)
    );
    let [follower, scout, slab, stone] = &level.script.things[..] else { panic!("{:?}", level.script.things) };
    assert_eq!((follower.path, scout.path), (Some(level.paths[1].0), Some(*sweep)));
    assert_eq!((content[scout.kind].look.tint.unwrap().0, content[scout.kind].tags.len()), ([255, 0, 0, 128], 5));
    assert_eq!(
        (slab.at.0, content[slab.kind].size(Vec2::ZERO), slab.drop),
        (Vec2::new(174.0, 236.0), Vec2::new(96.0, 12.0), content.find("base:wide"))
    );
    assert_eq!((stone.at.0, Some(stone.kind)), (Vec2::new(98.0, 66.0), content.find("base:stone")));
    assert_eq!((level.spawners[0].every.get(), level.spawners[0].times.unwrap().0), (0.5, 4));
}

#[test]
fn what_cannot_carry_over_is_reported_item_by_item() {
    let body = r#"<layer id="1" name="Ghost" width="1" height="1" visible="0"><data encoding="csv">1</data></layer>
        <layer id="2" name="Drops" width="1" height="1" opacity="0.5"><data encoding="csv">9</data></layer>
        <objectgroup id="3">
        <object id="1" name="Sign" width="9" height="9"><text>Hi</text></object>
        <object id="2" type="scuot"><point/></object>
        <object id="3" type="scout"><point/><properties><property name="helth" value="3"/><property name="speed" value="fast"/></properties></object>
        </objectgroup>
        <imagelayer id="4" name="Sky"><image source="gone.png" width="9" height="9"/></imagelayer>"#;
    let imported = imported(&map("", body)).unwrap();
    let expected = [
        "8: the layer `Ghost`",
        "9: the picture of tile 8 of `Gems`",
        "11: the object `Sign`",
        "13: the property `speed`",
        "13: the property `helth` of object 3",
        "15: the picture of the layer `Sky`",
    ];
    let mut expected = expected.map(|item| format!("{item} does not carry over")).to_vec();
    expected.insert(3, "12: the class `scuot` matches no kind".to_owned());
    assert_eq!(imported.warnings(), expected);
    assert!(
        ["did you mean `scout`?", "did you mean `health`?", "gone.png cannot be read"]
            .iter()
            .all(|help| imported.text("import-notes.txt").contains(help))
    );
    assert_eq!((imported.levels()[0].drops.len(), imported.world().count("scout")), (18, 1));
}

#[test]
fn a_map_that_is_damaged_or_too_large_is_refused_at_its_line() {
    let mut bomb = ZlibEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&vec![0; 1 << 24]).unwrap();
    let bomb = format!(
        r#"<data encoding="base64" compression="zlib">{}</data>"#,
        BASE64_STANDARD.encode(bomb.finish().unwrap())
    );
    let cases = [
        (map("", &layer(r#"<data encoding="csv">1,2</data>"#)), "8: this should hold 3 × 2 tiles, and holds fewer"),
        (map("", &layer(&bomb)), "8: this should hold 3 × 2 tiles, and holds more"),
        (map("", &layer(r#"<data encoding="csv">1,x</data>"#)), "8: `x` is no tile"),
        (map("", &layer(r#"<data encoding="base64">!</data>"#)), "8: the tiles cannot be unpacked"),
        (map("", &layer("")), "8: this layer has no `data`"),
        (map("", "<layer>"), "8: this is not well-formed XML"),
        (map("", r#"<objectgroup><object x="NaN"/></objectgroup>"#), "8: `x` is `NaN`"),
        (map("", &"<group>".repeat(10_000)), "8: elements lie more than 64 deep"),
        (
            map("", "").replace(r#"tilecount="4""#, r#"tilecount="4000000000""#),
            "2: the tileset has more than the limit",
        ),
        (map(r#"width="5000" height="1""#, ""), "1: 5000 × 1 tiles do not fit"),
        (map("", r#"<tileset firstgid="9" source="gone.tsx"/>"#), "1: cannot be read"),
        (
            map("", r#"<objectgroup><object template="My Map.tmx"/></objectgroup>"#),
            "1: this is a map, where a template belongs",
        ),
        (map("", r#"<properties><property name="mode" value="golf"/></properties>"#), "1: there is no mode `golf`"),
    ];
    for (text, refusal) in cases {
        let found = imported(&text).err().unwrap_or_default();
        assert!(found.starts_with(refusal), "{refusal}, but {found}");
    }
}

#[test]
fn objects_without_ids_stay_apart() {
    let body = r#"<objectgroup><object name="left" x="64"><polyline points="0,0 0,200"/></object>
        <object name="right" x="700"><polyline points="0,0 0,200"/></object><object type="stone" x="384" y="90"/></objectgroup>"#;
    let imported = imported(&map("", body)).unwrap();
    let level = imported.levels()[0];
    assert_eq!((level.paths.len(), level.script.things[0].path, imported.warnings()), (2, None, vec![]));
}

#[test]
fn what_mortar_does_not_use_refuses_no_map() {
    let body = r#"<properties><property name="note" type="color" value=""/></properties><editorsettings x="?"/>
        <tileset firstgid="9" name="Old"><wangsets><wangset tile="-1"><wangtile wangid="0x10101010"/></wangset></wangsets></tileset>"#;
    assert_eq!(imported(&map("", body)).unwrap().warnings(), [""; 0]);
}

#[test]
fn an_object_has_the_size_and_the_properties_of_its_tile_and_its_template() {
    let sandbox = studio();
    let template = r#"<template><tileset firstgid="7" source="gems.tsx"/><object type="brick" gid="8">
        <properties><property name="tags" type="list"><item value="gem"/><item value="rare"/></property></properties></object></template>"#;
    sandbox.write("art/gem.tx", template);
    let objects = r#"<objectgroup><object gid="3" type="stone" x="0" y="24"/><object template="art/gem.tx" x="96" y="48"/></objectgroup>"#;
    sandbox.write("m.tmx", map("", objects));
    let imported = import(&sandbox, "m.tmx").unwrap();
    let (content, [stone, gem]) = (&imported.content, &imported.levels()[0].script.things[..]) else { panic!() };
    assert_eq!((stone.at.0, content[stone.kind].stats.health), (Vec2::new(40.0, 36.0), 5.0));
    // `brick` is only there to inherit from, so the tile keeps its picture.
    assert_eq!(content[gem.kind].look.sprite, content.find("new:gems_1"));
    assert_eq!((imported.world().count("rare"), imported.warnings()), (1, vec![]));
}
