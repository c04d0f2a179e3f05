//! Draws what is only there to be seen: the backdrop and the layers of decoration.

use glam::{BVec2, IVec2, Vec2};
use mortar_engine::{
    TICKS_PER_SECOND, World,
    defs::{Backdrop, Factor, Layer},
};

use super::{Scroll, Show, backdrop};
use crate::draw::{Fit, Moment, Rect, Scene, Tint, Viewport};

pub(super) fn draw_backdrop(show: &Show, scene: &mut Scene, world: &World, screen: Viewport, share: f32) {
    // In whole pixels, so that the copies of a layer that moves meet exactly.
    let whole_pixels = |length: Vec2| (length * screen.scale).round() / screen.scale;
    let size = whole_pixels(world.mode().field.0).max(Vec2::splat(1.0 / screen.scale));
    for (index, layer) in backdrop(world).iter().enumerate() {
        let Scroll { offset, step } = show.scroll.get(index).copied().unwrap_or_default();
        let moved = Vec2::Y * (offset - step * (1.0 - share))
            - (world.view(share).center() - world.mode().field.0 / 2.0) * factors(layer.parallax);
        let corner = whole_pixels(moved.rem_euclid(size));
        let copies = [[false, false], [false, true], [true, false], [true, true]]
            .map(|back| corner - Vec2::select(BVec2::from(back), size, Vec2::ZERO));
        copies
            .into_iter()
            .filter(|corner| corner.cmpgt(-size).all())
            .for_each(|corner| draw_layer(scene, world, layer, corner, size));
    }
}

/// Side by side over the whole field.
pub(super) fn draw_backdrop_all_over(scene: &mut Scene, world: &World) {
    const MOST_A_SIDE: f32 = 48.0;
    let size = world.mode().field.0.max(world.field() / MOST_A_SIDE);
    let copies = (world.field() / size).ceil().as_ivec2();
    for layer in backdrop(world) {
        cells(IVec2::ZERO, copies - 1).for_each(|copy| draw_layer(scene, world, layer, copy.as_vec2() * size, size));
    }
}

fn draw_layer(scene: &mut Scene, world: &World, layer: &Backdrop, corner: Vec2, size: Vec2) {
    let (age, tint) = (Moment::Age(world.tick() as f32 / TICKS_PER_SECOND as f32), Tint::or(layer.tint, Tint::WHITE));
    scene.sprite(world.content(), layer.sprite, age, corner + size / 2.0, Fit::Stretch(size), tint.into());
}

/// The cells and ornaments whose kinds are in a layer above 0, or all the others.
pub(super) fn draw_decoration(scene: &mut Scene, world: &World, screen: Viewport, share: f32, is_in_front: bool) {
    /// How many cells beyond the view are drawn, for pictures that are larger than theirs.
    const BORDER: i32 = 4;
    let (content, lattice) = (world.content(), world.lattice());
    let level = &content[world.level()];
    for Layer { grid, parallax, offset, ornaments, .. } in level.layers.iter().filter(|layer| layer.decoration) {
        let view = screen.through(world, share, factors(*parallax));
        let view = Viewport { origin: view.origin + (offset.0 * view.scale).round(), ..view };
        let cell_at =
            |point| ((view.to_point(screen.to_pixel(point)) - lattice.origin.0) / lattice.cell.0).floor().as_ivec2();
        let first = cell_at(Vec2::ZERO).saturating_sub(IVec2::splat(BORDER)).max(IVec2::ZERO);
        let count = cell_at(world.mode().field.0)
            .saturating_add(IVec2::splat(BORDER + 1))
            .saturating_sub(first)
            .max(IVec2::ZERO);
        let kinds = |row: &String| {
            Vec::from_iter(
                row.chars()
                    .skip(first.x as usize)
                    .take(count.x as usize)
                    .map(|symbol| level.legend.get(symbol).copied()),
            )
        };
        let rows: Vec<_> = grid.iter().skip(first.y as usize).take(count.y as usize).map(kinds).collect();
        let kind_at = |at: IVec2| *rows.get(usize::try_from(at.y).ok()?)?.get(usize::try_from(at.x).ok()?)?;
        for at in
            cells(IVec2::ZERO, IVec2::new(rows.iter().map(Vec::len).max().unwrap_or(0) as i32, rows.len() as i32) - 1)
        {
            if let Some(kind) = kind_at(at).filter(|&kind| (content[kind].look.layer > Some(0)) == is_in_front) {
                let beside = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].map(|way| kind_at(at + way));
                scene.scenery(
                    world,
                    view,
                    kind,
                    lattice.origin.0 + ((first + at).as_vec2() + 0.5) * lattice.cell.0,
                    beside,
                );
            }
        }
        let [min, max] = [Vec2::ZERO, world.mode().field.0].map(|point| view.to_point(screen.to_pixel(point)));
        for ornament in ornaments.iter().filter(|it| (content[it.kind].look.layer > Some(0)) == is_in_front) {
            let kind = &content[ornament.kind];
            let reach = kind.look.scale.map_or(kind.size(lattice.cell.0).length() / 2.0, |_| f32::INFINITY);
            if (Rect { min, max }).grown(reach).contains(ornament.at.0) {
                scene.ornament(world, view, ornament);
            }
        }
    }
}

fn factors((x, y): (Factor, Factor)) -> Vec2 {
    Vec2::new(x.0, y.0)
}

fn cells(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}
