//! What sprites look like once they are quads.

use std::{collections::HashSet, io::Cursor, sync::Arc};

use image::{Rgba, RgbaImage};
use mortar_engine::{Content, Library, Pack, Run, Setup, Vec2};
use mortar_player::{PageChange, Painter, Picture, Quad, Scene, Show, Viewport};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn png(width: u32, height: u32, colour: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(width, height, |x, y| Rgba(colour(x, y))).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn picture(bytes: Vec<u8>) -> Picture {
    Picture::decode(Pack::from_files("p", [("a.png", bytes)]).file("a.png").unwrap()).unwrap()
}

fn content(texts: &[(&str, &str)], pictures: impl IntoIterator<Item = (String, Vec<u8>)>) -> Arc<Content> {
    let manifest = [("pack.ron", r#"Pack(format: 2, id: "p", version: "1.0.0")"#)];
    let texts = texts.iter().chain(&manifest).map(|(path, text)| (path.to_string(), text.as_bytes().to_vec()));
    let files: Vec<_> = texts.chain(pictures).collect();
    let loaded = Library::from_iter([Pack::from_files("p", files.iter().map(|(path, bytes)| (&**path, bytes)))]).load();
    assert_eq!(loaded.errors().next().map(|error| error.render(false)), None);
    loaded.content
}

fn scene(content: Arc<Content>, scale: f32) -> Scene {
    let setup = Setup::level(&content, content.find("p:a").unwrap());
    let mut scene = Scene::new(Vec2::new(1280.0, 720.0));
    Show::default().draw(&mut scene, &Run::new(content, setup), Viewport { origin: Vec2::ZERO, scale }, 0.0);
    scene
}

/// The quads of sprites. Those of slabs are tinted.
fn sprites(painter: &mut Painter, scene: &Scene) -> Vec<Quad> {
    painter.paint(scene).quads.iter().filter(|quad| quad.colour.to_array() == [1.0; 4]).copied().collect()
}

#[test]
fn the_frames_of_a_sheet_do_not_bleed_into_each_other() {
    let sheet = picture(png(64, 32, |x, y| if x < 32 { [255, 8 * x as u8, 8 * y as u8, 255] } else { [0; 4] }));
    for side in [11, 32, 41, 90] {
        let bitmap = sheet.rasterise_sheet([2, 1].into(), [side, side].into());
        for (index, pixel) in bitmap.bytes.as_chunks::<4>().0.iter().enumerate() {
            assert_eq!(pixel[3], if (index as u32 / side).is_multiple_of(2) { 255 } else { 0 }, "at {side} px");
        }
    }
}

#[test]
fn pixel_art_keeps_its_own_colours_at_any_enlargement_and_other_art_is_smoothed() {
    let colours = |picture: &Picture, side| {
        picture.rasterise([side, side].into()).bytes.as_chunks::<4>().0.iter().copied().collect::<HashSet<_>>()
    };
    let checks = picture(png(16, 16, |x, y| if (x + y) % 2 == 0 { RED } else { BLUE }));
    [16, 19, 29, 39].into_iter().for_each(|side| assert_eq!(colours(&checks, side), HashSet::from([RED, BLUE])));
    let gradient = picture(png(16, 16, |x, y| [16 * x as u8, 16 * y as u8, 0, 255]));
    assert!(colours(&gradient, 24).len() > 16 * 16);
}

#[test]
fn tiles_cover_each_pixel_once_and_are_not_stretched_at_any_scale() {
    let rows = format!("{:?},", "t".repeat(45)).repeat(31);
    let level = format!(r#"Level(mode: "m", legend: {{'t': "tile"}}, grid: [{rows}])"#);
    let texts = [
        ("modes/m.ron", "Mode(field: (720, 496), lattice: (origin: (0, 0), cell: (16, 16)))"),
        ("actors/tile.ron", r#"Kind(look: (sprite: "t"))"#),
        ("levels/a.ron", &level),
    ];
    let content = content(&texts, [("sprites/t.png".into(), png(16, 16, |_, _| RED))]);
    for scale in [0.7, 1.0, 1.09375, 1.2, 720.0 / 496.0] {
        let mut covered = vec![0; 1280 * 720];
        for Quad { rect, source, .. } in sprites(&mut Painter::new(|work| work(), None), &scene(content.clone(), scale))
        {
            assert_eq!(rect.size(), source.size());
            for y in rect.min.y as usize..rect.max.y as usize {
                covered[y * 1280..][rect.min.x as usize..rect.max.x as usize].iter_mut().for_each(|count| *count += 1);
            }
        }
        let end = (Vec2::new(720.0, 496.0) * scale).floor().as_usizevec2();
        assert!((0..end.y).all(|y| covered[y * 1280..][..end.x].iter().all(|&count| count == 1)), "at {scale}");
    }
}

#[test]
fn a_picture_on_the_hud_has_the_size_that_it_is_given() {
    let mode = r#"Mode(hud: [(at: (400, 0), show: Picture("px", (2, 600)))])"#;
    let texts = [("modes/m.ron", mode), ("levels/a.ron", r#"Level(mode: "m")"#)];
    let content = content(&texts, [("sprites/px.png".into(), png(1, 1, |_, _| RED))]);
    let drawn = sprites(&mut Painter::new(|work| work(), None), &scene(content, 1.0));
    assert_eq!(drawn.iter().map(|quad| quad.rect.size()).collect::<Vec<_>>(), [Vec2::new(2.0, 600.0)]);
}

#[test]
fn memory_follows_the_size_drawn_and_not_the_size_of_the_file() {
    const DECODED: u64 = 4 * 700 * 700;
    let large = png(700, 700, |_, _| BLUE);
    let things: String = (0..8).map(|index| format!(r#"(kind: "k{index}", at: ({index}0, 50)),"#)).collect();
    let level = format!(r#"Level(mode: "m", things: [{things}])"#);
    let files = (0..8).flat_map(|index| {
        let kind = format!(r#"Kind(shape: Box(40, 20), look: (sprite: "s{index}"))"#);
        [(format!("sprites/s{index}.png"), large.clone()), (format!("actors/k{index}.ron"), kind.into_bytes())]
    });
    let scene = scene(content(&[("modes/m.ron", "Mode()"), ("levels/a.ron", &level)], files), 1.0);
    let mut painter = Painter::new(|work| work(), None);
    let used = allocation_counter::measure(|| {
        let changes = &painter.paint(&scene).changes;
        assert_eq!(changes.iter().filter(|change| matches!(change, PageChange::Create { .. })).count(), 1);
        assert_eq!(sprites(&mut painter, &scene).len(), 8);
    });
    assert!(used.bytes_max < 2 * DECODED && used.bytes_current < 100_000, "{used:?}");
}

#[test]
fn expressions_choose_a_frame_mirror_it_and_fill_the_hud() {
    let mode =
        r#"Mode(hud: [(at: (0, 0), show: Text("{=6 * 7} left", 20)), (at: (0, 90), show: Bar("1 / 4", (400, 10)))])"#;
    let kind = r#"Kind(look: (sprite: "sheet", frame: "x / 100", flip: "y > 100"))"#;
    let level = r#"Level(mode: "m", things: [(kind: "k", at: (0, 50)), (kind: "k", at: (100, 50)), (kind: "k", at: (200, 150))])"#;
    let texts = [
        ("modes/m.ron", mode),
        ("levels/a.ron", level),
        ("actors/k.ron", kind),
        ("sprites/sheet.ron", "Sprite(columns: 2)"),
    ];
    let scene = scene(content(&texts, [("sprites/sheet.png".into(), png(8, 4, |_, _| RED))]), 1.0);
    let mut painter = Painter::new(|work| work(), None);
    let [first, second, mirrored] = sprites(&mut painter, &scene)[..] else { panic!("each has a quad") };
    assert_ne!(first.source, second.source);
    assert_eq!((mirrored.source.min.x, mirrored.source.max.x), (first.source.max.x, first.source.min.x));
    assert!(scene.texts().any(|(text, _)| text == "42 left"));
}
