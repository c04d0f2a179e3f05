//! Maps that scroll, their decoration, and the shapes of their tiles.

use image::{Rgba, RgbaImage};
use mortar_engine::{Vec2, defs::Shape};
use mortar_player::{Scene, Show, Viewport};

use super::{
    Imported, import, import_for_walking,
    tiled::{imported, map},
};
use crate::support::Sandbox;

/// Tiles of 16 px: plain; solid; a slope; a thin ledge; and two boxes.
const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/>
<tile id="1"><objectgroup><object x="0.2" width="15.7" height="16"/></objectgroup></tile>
<tile id="2"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
<tile id="3"><objectgroup><object width="16" height="4"/></objectgroup></tile>
<tile id="4"><objectgroup><object width="4" height="4"/><object x="12" y="12" width="4" height="4"/></objectgroup></tile></tileset>"#;

/// With a map of 100 × 14 tiles.
fn studio(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    RgbaImage::from_fn(80, 16, |x, _| Rgba([x as u8, 0, 0, 255])).save(sandbox.path("t.png")).unwrap();
    sandbox.write(
        "m.tmx",
        format!(r#"<map width="100" height="14" tilewidth="16" tileheight="16">{TILESET}{body}</map>"#),
    );
    sandbox
}

fn row(attributes: &str, gids: &str) -> String {
    let width = gids.split(',').count();
    format!(r#"<layer {attributes} width="{width}" height="1"><data encoding="csv">{gids}</data></layer>"#)
}

/// Where the first frame has the sprites with this file, in px of the view.
fn shown(imported: &Imported, file: &str) -> Vec<Vec2> {
    let mut scene = Scene::new(Vec2::new(800.0, 448.0));
    Show::default().draw_field(&mut scene, &imported.world(), Viewport { origin: Vec2::ZERO, scale: 1.0 }, 1.0);
    scene.sprites().filter(|(own, _)| own.path.ends_with(file)).map(|(_, at)| at).collect()
}

#[test]
fn tiles_with_collision_shapes_are_solid_and_all_are_decoration() {
    let sandbox = studio(&row(r#"name="Ground""#, &format!("1,2,3,{},4,5", 3u32 | 1 << 31)));
    let imported = import_for_walking(&sandbox, "m.tmx", &[]).unwrap();
    let (world, level) = (imported.world(), imported.levels()[0]);
    let mut solids = Vec::from_iter(world.tagged("solid").map(|it| (it.position(), imported.content[it.kind()].shape)));
    solids.sort_by_key(|(at, _)| at.x as i32);
    let shapes = solids.iter().map(|(at, shape)| match *shape {
        Shape::Slope(left, right) => format!("{at} from {} to {}", left.0, right.0),
        Shape::Box(width, height) => format!("{at} {} by {}", width.0, height.0),
        _ => at.to_string(),
    });
    let expected = ["[48, 16]", "[80, 16] from 0 to 1", "[112, 16] from 1 to 0", "[144, 4] 32 by 8", "[176, 16]"];
    assert_eq!(Vec::from_iter(shapes), expected);
    assert_eq!((level.layers[0].decoration, level.layers[0].grid[0].matches('.').count()), (true, 94));
    assert_eq!((world.field(), world.count("hero")), (Vec2::new(3200.0, 448.0), 1));
    assert_eq!(
        imported.warnings(),
        ["1: `m` has no player", "5: the exact shape of tile 4 of `t` does not carry over"]
    );
}

#[test]
fn a_layer_can_be_matched_to_a_kind() {
    let sandbox = studio(&row(r#"name="Ground""#, "1,1"));
    let solids = |matches| import_for_walking(&sandbox, "m.tmx", matches).map(|it| it.world().count("solid"));
    assert_eq!((solids(&[]), solids(&[("ground", "block")])), (Ok(0), Ok(2)));
    assert!(solids(&[("Ground", "blokc")]).unwrap_err().contains("there is no kind `blokc`"));
}

#[test]
fn parallax_rotation_and_opacity_carry_over() {
    let body = r#"<group opacity="0.5" parallaxx="0.5"><objectgroup name="Clouds" opacity="0.5" parallaxy="0.5">
        <object gid="1" x="100" y="40" width="40" height="20" rotation="90"/></objectgroup></group>
        <objectgroup name="Cast"><object type="Player" x="800" y="100"/></objectgroup>"#;
    let imported = import_for_walking(&studio(body), "m.tmx", &[]).unwrap();
    let cloud = imported.levels()[0].layers[0].ornaments[0];
    let kind = &imported.content[cloud.kind];
    assert_eq!((cloud.at.0, cloud.rotation.0), (Vec2::new(220.0, 120.0), 90.0));
    assert_eq!((kind.size(Vec2::ZERO), kind.look.opacity.unwrap().0), (Vec2::new(80.0, 40.0), 0.25));
    // Tiled moves it by half of the way from the parallax origin to the middle of the view.
    let view = imported.world().view(1.0);
    let expected = cloud.at.0 + view.center() / 2.0 - view.corner;
    assert!(view.corner.x > 1000.0 && expected.x < 0.0);
    assert_eq!(shown(&imported, "t_0.png"), []);
    let near = import_for_walking(&studio(&body.replace("x=\"800\"", "x=\"300\"")), "m.tmx", &[]).unwrap();
    let view = near.world().view(1.0);
    assert!(shown(&near, "t_0.png")[0].distance(cloud.at.0 + view.center() / 2.0 - view.corner) < 1.5);
}

#[test]
fn a_large_map_of_bricks_keeps_its_size_with_the_paddle_beneath_it() {
    let imported = imported(&map(r#"width="40" height="60""#, &row("", "1,2"))).unwrap();
    let world = imported.world();
    assert_eq!((world.lattice().cell.0, world.field()), (Vec2::new(48.0, 24.0), Vec2::new(1952.0, 1608.0)));
    assert_eq!(world.tagged("paddle").next().unwrap().position(), Vec2::new(976.0, 1570.0));
}

#[test]
fn a_brick_keeps_its_picture_where_it_was_when_its_shape_is_smaller() {
    let imported = import(&studio(&row("", "4")), "m.tmx").unwrap();
    let (world, picture) = (imported.world(), imported.picture("t_3"));
    let brick = world.tagged("brick").next().unwrap();
    assert_eq!(
        (brick.size(), brick.position() - world.lattice().origin.0),
        (Vec2::new(16.0, 4.0), Vec2::new(8.0, 2.0))
    );
    assert_eq!((picture.dimensions(), picture[(0, 11)].0, picture[(0, 12)].0), ((16, 28), [0; 4], [48, 0, 0, 255]));
}
