//! Aseprite's files and exported sheets, as sprites.

use std::{io::Write, sync::Arc};

use image::{Rgba, RgbaImage};
use mortar_engine::{Content, Library, Loaded, Pack, defs::Sprite};
use mortar_player::Picture;
use serde_json::json;

use crate::support::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn block(parts: &[Vec<u8>]) -> Vec<u8> {
    [(parts.concat().len() as u32 + 4).to_le_bytes().to_vec(), parts.concat()].concat()
}

fn layer(is_visible: bool, is_group: bool, depth: u16) -> Vec<u8> {
    block(&[words(&[0x2004, is_visible.into(), is_group.into(), depth, 0, 0, 0, 255, 0, 0])])
}

fn cel_head(layer: u16, x: u16, sort: u16) -> Vec<u8> {
    [words(&[0x2005, layer, x, 0]), vec![255], words(&[sort, 0]), vec![0; 5]].concat()
}

/// Of one pixel.
fn cel(layer: u16, x: u16, colour: [u8; 4]) -> Vec<u8> {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&colour).unwrap();
    block(&[cel_head(layer, x, 2), words(&[1, 1]), packed.finish().unwrap()])
}

/// Frames of 2 × 1 px, each with its milliseconds and its chunks.
fn file(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, 2, 1, 32, 1]);
    header.resize(124, 0);
    let frame = |(time, chunks): &(u16, Vec<Vec<u8>>)| {
        block(&[words(&[0xf1fa, chunks.len() as u16, *time, 0, 0, 0]), chunks.concat()])
    };
    block(&[header, frames.iter().flat_map(frame).collect()])
}

/// Red at the left, then blue at the right, then the first again. A hidden group covers them.
fn hero(first: [u8; 4]) -> Vec<u8> {
    let tag = [words(&[0x2018, 1, 0, 0, 0, 0, 0, 2]), vec![2; 1], vec![0; 12], words(&[4]), b"Walk".to_vec()];
    let layers = [layer(true, false, 0), layer(false, true, 0), layer(true, false, 1), block(&tag)];
    let linked = block(&[cel_head(0, 0, 1), words(&[0])]);
    file(&[
        (100, [&layers[..], &[cel(0, 0, first), cel(2, 1, first)]].concat()),
        (300, vec![cel(0, 1, BLUE)]),
        (100, vec![linked]),
    ])
}

fn load(format: u32, files: &[(&str, &[u8])]) -> Loaded {
    let manifest = format!(r#"Pack(format: {format}, id: "p", version: "1.0.0")"#);
    Library::from_iter([Pack::from_files("p", files.iter().copied().chain([("pack.ron", manifest.as_bytes())]))]).load()
}

fn pixels(content: &Content) -> Vec<[u8; 4]> {
    let picture =
        Picture::decode(content.about(content.find::<Sprite>("p:hero").unwrap()).asset.as_ref().unwrap()).unwrap();
    picture.rasterise(picture.size().as_uvec2()).bytes.as_chunks().0.to_vec()
}

/// The frames of `walk` at each tenth of a second.
fn walk(content: &Arc<Content>) -> Vec<u32> {
    let sprite = &content[content.find::<Sprite>("p:hero").unwrap()];
    let walk = *sprite.animations.get(content.word("walk").unwrap()).unwrap();
    (0..9).map(|tenth| sprite.frame_after(walk, tenth as f32 / 10.0 + 0.01)).collect()
}

#[test]
fn frames_durations_and_tags_come_from_the_file_or_from_a_sheets_json() {
    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(1, 3, |_, y| Rgba([BLUE, CLEAR, RED][y as usize]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let trimmed = |y, x, duration| json!({"frame": {"x": 0, "y": y, "w": 1, "h": 1}, "spriteSourceSize": {"x": x}, "sourceSize": {"w": 2, "h": 1}, "duration": duration});
    let [a, b, c] = [trimmed(2, 0, 100), trimmed(0, 1, 300), trimmed(2, 0, 100)];
    let meta = json!({"frameTags": [{"name": "Walk", "from": 0, "to": 2, "direction": "pingpong"}]});
    let texts = [json!({"z": a, "y": b, "x": c}), json!([a, b, c])]
        .map(|frames| json!({"frames": frames, "meta": meta}).to_string());
    let kind = ("actors/k.ron", &br#"Kind(look: (sprite: "hero", animation: "'walk'"))"#[..]);
    let sheets = texts
        .iter()
        .map(|text| load(2, &[kind, ("sprites/hero.png", png.get_ref()), ("sprites/hero.json", text.as_bytes())]));
    for loaded in sheets.chain([load(2, &[kind, ("sprites/hero.aseprite", &hero(RED))])]) {
        assert!(loaded.diagnostics.is_empty(), "{:?}", loaded.diagnostics);
        assert_eq!(pixels(&loaded.content), [RED, CLEAR, CLEAR, BLUE, RED, CLEAR]);
        assert_eq!(walk(&loaded.content), [0, 1, 1, 1, 2, 1, 1, 1, 0]);
    }
    let own = br#"Sprite(animations: {"walk": (order: Backward, frame_time: 0.1)})"#;
    let changed = load(2, &[("sprites/hero.ase", &hero(RED)), ("sprites/hero.ron", own)]);
    assert_eq!(walk(&changed.content), [2, 1, 0, 2, 1, 0, 2, 1, 0]);
}

#[test]
fn a_saved_file_is_reloaded() {
    let sandbox = Sandbox::new();
    sandbox.write("p/pack.ron", r#"Pack(format: 2, id: "p", version: "1.0.0")"#);
    sandbox.write("p/sprites/hero.aseprite", hero(RED));
    let mut library = Library::from_iter([Pack::open(sandbox.path("p"))]);
    assert_eq!(pixels(&library.load().content)[0], RED);
    sandbox.write("p/sprites/hero.aseprite", hero(BLUE));
    library.refresh(&[sandbox.path("p/sprites/hero.aseprite")]);
    assert_eq!(pixels(&library.load().content)[0], BLUE);
}

#[test]
fn no_damage_is_a_panic_and_a_file_that_is_cut_short_is_an_error() {
    let whole = hero(RED);
    let fault = |bytes: &[u8]| mortar_player::asset_fault(mortar_engine::defs::DefType::Sprite, "sprites/a.ase", bytes);
    assert_eq!(fault(&whole), None);
    for at in 0..whole.len() {
        assert!(fault(&whole[..at]).is_some_and(|it| it.contains("not a usable Aseprite file")), "{at}");
        for byte in [0, 3, 255] {
            fault(&[&whole[..at], &[byte], &whole[at + 1..]].concat());
        }
    }
    let huge = block(&[cel_head(0, 0, 2), words(&[60_000, 60_000])]);
    assert!(fault(&file(&[(1, vec![layer(true, false, 0), huge])])).unwrap().contains("limit of 67 million pixels"));
}

#[test]
fn each_file_among_the_assets_that_is_not_used_gets_a_word() {
    let said = |format, paths: &[&str]| {
        let loaded = load(format, &Vec::from_iter(paths.iter().map(|path| (*path, &b"{}"[..]))));
        assert_eq!(loaded.errors().count(), 0);
        Vec::from_iter(loaded.diagnostics.iter().map(|it| format!("{}; {}", it.message, it.help.as_ref().unwrap())))
            .join("\n")
    };
    for path in ["sprites/a.psd", "sprites/a.tga", "sprites/deep/a", "music/a.mid", "sounds/a.aiff", "fonts/a.bdf"] {
        assert!(said(2, &[path]).contains("must end in"), "{path}");
    }
    assert!(said(1, &["sprites/a.aseprite"]).contains("raise `format` to 2"));
    assert!(said(2, &["sprites/a.aseprite", "sprites/a.png"]).contains("sprites/a.png is used in its place"));
    assert!(said(2, &["sprites/a.json"]).contains("needs its PNG"));
    assert!(said(2, &["sprites/a.json", "sprites/a.png"]).contains("missing field `frames`"));
    assert_eq!(said(2, &["sprites/LICENSE.txt", "art/a.psd"]), "");
}
