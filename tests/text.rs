//! Text, once it is quads.

use std::{collections::HashSet, sync::Arc};

use mortar_engine::{Content, Library, Pack, Run, Setup, Vec2};
use mortar_player::{PageChange, Painter, Quad, Scene, Show, SystemFonts, Viewport};

/// It has Hebrew letters, and no Latin ones.
const HEBREW: &str = "/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf";

fn content(text: &str, mode_font: &str, fonts: &[(&str, &[u8])]) -> Arc<Content> {
    let mode = format!(r#"Mode(font: {mode_font}, hud: [(at: (20, 20), show: Text("{text}", 40))])"#);
    let manifest = r#"Pack(format: 1, id: "p", version: "1.0.0")"#;
    let texts = [("pack.ron", manifest), ("modes/m.ron", &mode), ("levels/a.ron", r#"Level(mode: "m")"#)];
    let files = texts.map(|(path, text)| (path, text.as_bytes())).into_iter().chain(fonts.iter().copied());
    Library::from_iter([Pack::from_files("p", files)]).load().content
}

fn scene(content: Arc<Content>) -> Scene {
    let (setup, mut scene) =
        (Setup::level(&content, content.find("p:a").unwrap()), Scene::new(Vec2::new(800.0, 600.0)));
    Show::default().draw(&mut scene, &Run::new(content, setup), Viewport { origin: Vec2::ZERO, scale: 1.0 }, 0.0);
    scene
}

/// The size of each glyph, from left to right.
fn glyphs(content: Arc<Content>, system: Option<SystemFonts>) -> Vec<[u32; 2]> {
    let mut painter = Painter::new(|work| work(), system);
    let is_ink = |quad: &&Quad| quad.colour.min_element() > 0.9;
    let mut quads: Vec<_> = painter.paint(&scene(content)).quads.iter().filter(is_ink).copied().collect();
    quads.sort_by(|a, b| a.rect.min.x.total_cmp(&b.rect.min.x));
    quads.iter().map(|quad| quad.rect.size().as_uvec2().to_array()).collect()
}

fn heights(glyphs: &[[u32; 2]]) -> HashSet<u32> {
    glyphs.iter().map(|[_, height]| *height).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn a_letter_that_the_games_typeface_lacks_comes_from_another_of_its_own_or_from_the_systems() {
    let (word, hebrew) = ("לים", std::fs::read(HEBREW).expect("`./run test` installs it"));
    assert_eq!(heights(&glyphs(content(word, "None", &[]), None)).len(), 1, "with neither, each is the same box");
    let from_system = glyphs(content(word, "None", &[]), Some(mortar_game::desktop::SYSTEM_FONTS));
    for letters in [from_system, glyphs(content(word, "None", &[("fonts/spare.ttf", &hebrew)]), None)] {
        // From the right: the tall first letter, the small second, and the square third.
        assert!(
            matches!(letters[..], [[_, third], [_, second], [_, first]] if second < third && third < first),
            "{letters:?}"
        );
    }
    let own = glyphs(content("Tg.←", r#""own""#, &[("fonts/own.ttf", &hebrew)]), None);
    assert_eq!((own.len(), heights(&own).len()), (4, 4), "{own:?}");
}

#[test]
fn a_typeface_that_is_reloaded_again_and_again_leaves_nothing_behind() {
    let mut painter = Painter::new(|work| work(), None);
    let mut reload = || {
        painter.begin_frame();
        let scene = scene(content("Score", r#""own""#, &[("fonts/own.otf", ttf_inter::REGULAR)]));
        let writes = painter.paint(&scene).changes.iter().filter(|change| matches!(change, PageChange::Write { .. }));
        assert!(writes.count() >= 5, "its glyphs are made anew");
    };
    (0..10).for_each(|_| reload());
    let kept = allocation_counter::measure(|| (0..30).for_each(|_| reload())).bytes_current;
    assert!(kept < ttf_inter::REGULAR.len() as i64, "{kept} bytes");
}
