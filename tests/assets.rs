//! Pictures, recordings and typefaces: the shipped ones, and a stranger's.

use mortar_engine::{Pack, limits};
use mortar_player::Picture;

use crate::support::*;

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(width, height, image::Rgba([200, 100, 50, 255]))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn pixels(path: &str, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let pack = Pack::from_files("p", [(path, bytes)]);
    Picture::decode(pack.file(path).unwrap()).unwrap().rasterise([2, 2].into()).bytes
}

#[test]
fn every_shipped_and_example_pack_checks_clean_with_its_assets_decoded() {
    let folders = pack_folders().into_iter().chain([content_folder().join("templates/bricks")]);
    let sandbox = Sandbox::new();
    let output = sandbox.command("mortar", "check --json").args(folders).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), r#"{"diagnostics":[]}"#);
}

#[test]
fn the_shipped_definitions_are_ron_to_the_ron_crate_too() {
    let packs: Vec<_> = mortar_game::shipped_packs().collect();
    let texts: Vec<_> = packs.iter().flat_map(|pack| pack.files()).filter(|file| file.path.ends_with(".ron")).collect();
    assert!(texts.len() > 100);
    for file in texts {
        assert_eq!(ron::de::from_bytes::<ron::Value>(&file.bytes).err(), None, "{}", file.name);
    }
}

#[test]
fn svg_and_png_give_the_colours_that_they_say() {
    let square = format!(r##"{SVG} viewBox="0 0 1 1"><rect width="1" height="1" fill="#c86432"/></svg>"##);
    assert_eq!(pixels("sprites/a.svg", square), [200, 100, 50, 255].repeat(4));
    assert_eq!(pixels("sprites/a.png", png(3, 3)), [200, 100, 50, 255].repeat(4));
}

#[test]
fn colours_as_design_tools_export_them_are_drawn_with_no_warning() {
    let cases = [
        (r##"fill="#f00" style="fill:#f00;fill:color(display-p3 1.0000 0.0000 0.0000);fill-opacity:1;""##, ""),
        (r##"fill="var(--fill-0, #FF0000)""##, ""),
        (r#"style="--own: red; fill: var(--own, blue)""#, ""),
        (r#"fill="var(--a)""#, "<style>:root { --a: var(--b); --b: rgb(255, 0, 0) }</style>"),
        (r#"class="a""#, "<style><![CDATA[ /* a: b; */ svg > .a { fill: oklch(0.62796 0.25768 29.234) } ]]></style>"),
        (r##"fill="#00f" style="fill: light-dark(rgb(255, 0, 0), var(--dark, #121212));""##, ""),
        (r##"fill="#ff0000 icc-color(Coated, 0, 1, 1, 0)""##, ""),
        (r#"fill="hwb(0 0% 0%)""#, ""),
        (r#"fill="hsl(0deg 100% 50% / 100%)""#, ""),
        (r#"color="red" fill="currentcolor""#, ""),
        (r#"fill="url(#g)""#, r#"<linearGradient id="g"><stop stop-color="color(srgb 1 0 0)"/></linearGradient>"#),
    ];
    let sandbox = Sandbox::new();
    sandbox.pack("p", &[]);
    for (index, (attributes, before)) in cases.into_iter().enumerate() {
        let svg = format!(r#"{SVG} viewBox="0 0 1 1">{before}<rect width="1" height="1" {attributes}/></svg>"#);
        assert_eq!(pixels("sprites/a.svg", &svg), [255, 0, 0, 255].repeat(4), "{svg}");
        sandbox.write(&format!("p/sprites/{index}.svg"), svg);
    }
    assert_eq!(sandbox.json("check p", 0)["diagnostics"], serde_json::json!([]));
}

#[test]
fn what_an_svg_cannot_draw_gets_a_warning_at_its_line_and_the_rest_is_drawn() {
    let cases = [
        (r#"<meshgradient id="m"/>"#, "mesh gradients are not drawn"),
        (r#"<foreignObject width="1" height="1"/>"#, "HTML inside an SVG"),
        (r#"<animate attributeName="x"/>"#, "animation inside an SVG is not played"),
        (r#"<rect width="1" height="1" style="fill: rde"/>"#, "`rde` is not understood as a `fill`"),
        (r#"<rect width="1" height="1" fill="var(--unset)"/>"#, "`var(--unset)` is not understood"),
        (r#"<rect width="1" height="1" fill="url(#gone)"/>"#, "`url(#gone)` is not understood"),
        (r#"<rect width="1" height="1" style="--a: var(--a) var(--a); fill: var(--a)"/>"#, "is not understood"),
    ];
    for (element, cause) in cases {
        let svg = format!("{SVG} viewBox='0 0 1 1' fill='red'>\n<rect width='1' height='1'/>\n{element}</svg>");
        assert_eq!(pixels("sprites/a.svg", &svg), [255, 0, 0, 255].repeat(4), "{svg}");
        let sandbox = Sandbox::new();
        sandbox.pack("p", &[("sprites/a.svg", &svg)]);
        let problem = &sandbox.json("check p", 0)["diagnostics"][0];
        assert!(problem["line"] == 3 && problem["message"].as_str().unwrap().contains(cause), "{problem}");
    }
}

#[test]
fn a_pattern_whose_tile_is_larger_than_the_picture_is_drawn_at_any_size() {
    let svg = format!(
        r#"{SVG} viewBox="0 0 20 20"><pattern id="p" patternUnits="userSpaceOnUse" width="300" height="300">
        <rect width="300" height="300" fill="lime"/><rect width="10" height="300" fill="blue"/></pattern>
        <rect width="20" height="20" fill="url(#p)"/></svg>"#
    );
    let pack = Pack::from_files("p", [("sprites/a.svg", svg)]);
    let picture = Picture::decode(pack.file("sprites/a.svg").unwrap()).unwrap();
    for side in [20, 800] {
        let mut bytes = Vec::new();
        let used = allocation_counter::measure(|| bytes = picture.rasterise([side, side].into()).bytes);
        let middle_row = &bytes.as_chunks::<4>().0[(side * side / 2) as usize..][..side as usize];
        assert_eq!(
            [middle_row[side as usize / 4], middle_row[side as usize * 3 / 4]],
            [[0, 0, 255, 255], [0, 255, 0, 255]]
        );
        assert!(used.bytes_max < 160 << 20, "{used:?}");
    }
}

#[test]
fn a_pack_with_too_many_pixels_is_refused_undecoded_but_plays_if_it_is_already_installed() {
    // Only the header of each is there, so decoding any would be an error of its own.
    let mut header = png(1, 1)[..33].to_vec();
    header[16..24].copy_from_slice(&[4096u32.to_be_bytes(); 2].concat());
    let sandbox = Sandbox::new();
    sandbox.pack("p", &[("levels/a.ron", r#"Level(mode: "breaker", legend: {'s': "stone"}, grid: ["s"])"#)]);
    (0..40).for_each(|index| sandbox.write(&format!("p/sprites/{index}.png"), &header));
    let problems = &sandbox.json("check p", 1)["diagnostics"];
    assert_eq!(problems.as_array().unwrap().len(), 1, "{problems}");
    assert!(problems[0]["message"].as_str().unwrap().contains("671 million pixels, more than the limit of 536"));
    assert!(sandbox.mortar("install p", 1).1.contains("671 million pixels"));

    std::fs::create_dir_all(sandbox.path("home/packs")).unwrap();
    std::fs::rename(sandbox.path("p"), sandbox.path("home/packs/p")).unwrap();
    assert_eq!(sandbox.json("autoplay p:a", 0)["levels"][0]["id"], "p:a");
}

#[test]
fn an_svg_cannot_reach_another_file() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.svg", format!(r#"{SVG} viewBox="0 0 1 1"><rect width="1" height="1"/></svg>"#));
    let path = sandbox.path("secret.svg").display().to_string();
    let nosy = format!(r#"{SVG} viewBox="0 0 1 1"><image width="1" height="1" xlink:href="{path}"/></svg>"#);
    assert_eq!(pixels("sprites/a.svg", &nosy), [0; 16]);
    sandbox.pack("p", &[("sprites/a.svg", &nosy)]);
    assert_eq!(sandbox.json("check p", 0)["diagnostics"][0]["message"], "pictures inside an SVG are not drawn");
    sandbox.write("p/sprites/a.svg", format!(r#"{SVG} viewBox="0 0 9 9"><text y="8">A</text></svg>"#));
    assert_eq!(sandbox.json("check p", 0)["diagnostics"][0]["message"], "text inside an SVG is not drawn");
}

#[test]
fn an_asset_that_is_too_large_or_damaged_is_an_error_that_names_it() {
    let deep = format!(r#"{SVG} viewBox="0 0 1 1">{}"#, "<g>".repeat(100_000));
    let tiled = format!(
        r#"{SVG} viewBox="0 0 40 40"><pattern id="p" width="20000" height="20000" patternUnits="userSpaceOnUse">
            <rect width="9" height="9"/></pattern><rect width="40" height="40" fill="url(#p)"/></svg>"#
    );
    let blurred = format!(
        r#"{SVG} viewBox="0 0 9 9"><filter id="f">{}</filter><rect width="9" height="9" filter="url(#f)"/></svg>"#,
        r#"<feGaussianBlur stdDeviation="2"/>"#.repeat(2000)
    );
    let pattern = |level: usize| {
        let shapes = format!(r#"<rect width="1" height="1" fill="url(#p{}) red"/>"#, level + 1).repeat(10);
        format!(r#"<pattern id="p{level}" width="1" height="1" patternUnits="userSpaceOnUse">{shapes}</pattern>"#)
    };
    let patterns: String = (0..12).map(pattern).collect();
    let nested = format!(r#"{SVG} viewBox="0 0 9 9">{patterns}<rect width="9" height="9" fill="url(#p0)"/></svg>"#);
    let cases = [
        ("sprites/a.png", png(limits::IMAGE_SIDE + 1, 1), "4097 × 1 px, more than the limit of 4096"),
        ("sprites/a.png", png(9, 9)[..40].to_vec(), "not a usable PNG"),
        ("sprites/a.svg", format!(r#"{SVG} width="1e6" height="9"/>"#).into_bytes(), "more than the limit of 4096"),
        ("sprites/a.svg", deep.into_bytes(), "nest more than the limit of 64"),
        ("sprites/a.svg", tiled.into_bytes(), "the pattern tiles of this SVG take more than the limit"),
        ("sprites/a.svg", blurred.into_bytes(), "the filters of this SVG take more than the limit"),
        ("sprites/a.svg", nested.into_bytes(), "the references of this SVG take more than the limit"),
        ("sprites/a.png", png(99, 99)[..80].to_vec(), "not a usable PNG"),
        ("sounds/a.ogg", b"OggS junk".to_vec(), "not a usable WAV or OGG"),
        ("fonts/a.ttf", b"junk".to_vec(), "not a usable TTF"),
    ];
    for (path, bytes, cause) in cases {
        let sandbox = Sandbox::new();
        sandbox.pack("p", &[]);
        sandbox.write(&format!("p/{path}"), bytes);
        let problem = &sandbox.json("check p", 1)["diagnostics"][0];
        assert!(
            problem["file"] == format!("p/{path}") && problem["message"].as_str().unwrap().contains(cause),
            "{problem}"
        );
    }
}
