//! Pictures, recordings and typefaces: the shipped ones, and a stranger's.

use mortar_engine::{Pack, limits};
use mortar_game::internal::Picture;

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
    let folders = [
        "base",
        "classic",
        "skywar",
        "lbreakout",
        "voyage",
        "starter",
        "examples/rocks",
        "examples/gentle",
        "examples/pixel",
    ];
    let sandbox = Sandbox::new();
    let output = sandbox
        .command("mortar", "check --json")
        .args(folders.map(|name| content_folder().join(name)))
        .output()
        .unwrap();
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
    let cases = [
        ("sprites/a.png", png(limits::IMAGE_SIDE + 1, 1), "4097 × 1 px, more than the limit of 4096"),
        ("sprites/a.png", png(9, 9)[..40].to_vec(), "not a usable PNG"),
        ("sprites/a.svg", format!(r#"{SVG} width="1e6" height="9"/>"#).into_bytes(), "more than the limit of 4096"),
        ("sprites/a.svg", deep.into_bytes(), "nest more than the limit of 64"),
        ("sprites/a.svg", tiled.into_bytes(), "a pattern's tile is more than twice the size"),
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
