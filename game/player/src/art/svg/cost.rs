//! What an SVG's filters, masks and patterns cost to draw. A step is about one simple operation on one pixel.

use glam::Vec2;
use mortar_engine::limits;
use resvg::usvg::{self, Node, Paint, filtra_types::Primitive};

use crate::art::PictureError;

/// Patterns and masks can use each other many times over, so even visiting a shape has to cost something.
pub(super) const SHAPE: f32 = 100.0;
/// For each pixel of a buffer that is made. It bounds the memory too.
const BUFFER: f32 = 8.0;
/// A filter works on at most so many times the pixels of the picture.
const FILTER_REACH: f32 = 25.0;

/// The steps that it takes at a size in pixels, unless that is past the limit.
pub(super) fn steps(tree: &usvg::Tree, size: Vec2) -> Result<f32, PictureError> {
    let mut meter = Meter { steps: 0.0, picture: size.element_product() };
    meter.group(tree.root(), size / Vec2::new(tree.size().width(), tree.size().height()))?;
    Ok(meter.steps)
}

struct Meter {
    steps: f32,
    /// The pixels of the whole picture.
    picture: f32,
}

impl Meter {
    fn group(&mut self, group: &usvg::Group, outer: Vec2) -> Result<(), PictureError> {
        let scale = outer * Vec2::from(group.transform().get_scale());
        let layer = group.layer_bounding_box().map_or(0.0, |rect| pixels(rect, scale));
        for node in group.filters().iter().flat_map(|filter| filter.nodes()) {
            self.spend("filters", layer.min(FILTER_REACH * self.picture) * (BUFFER + per_pixel(&node.primitive)))?;
        }
        if group.mask().is_some() || group.clip_path().is_some() {
            self.spend("masks", layer.min(self.picture))?;
        }
        for node in group.children() {
            self.spend("shapes", SHAPE)?;
            match node {
                Node::Group(inner) => {
                    let mut result = self.group(inner, scale);
                    let scale = scale * Vec2::from(inner.transform().get_scale());
                    node.subroots(|root| {
                        if result.is_ok() {
                            result = self.group(root, scale);
                        }
                    });
                    result?;
                }
                Node::Path(path) => {
                    path.fill().map_or(Ok(()), |fill| self.paint(fill.paint(), scale))?;
                    path.stroke().map_or(Ok(()), |stroke| self.paint(stroke.paint(), scale))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A pattern's tile is rasterised whole for each shape, however little of it shows.
    fn paint(&mut self, paint: &Paint, outer: Vec2) -> Result<(), PictureError> {
        let Paint::Pattern(pattern) = paint else { return Ok(()) };
        let scale = outer * Vec2::from(pattern.transform().get_scale());
        self.spend("pattern tiles", BUFFER * pixels(pattern.rect(), scale))?;
        self.group(pattern.root(), scale)
    }

    fn spend(&mut self, on: &'static str, steps: f32) -> Result<(), PictureError> {
        self.steps += steps;
        if self.steps <= limits::SVG_STEPS as f32 { Ok(()) } else { Err(PictureError::TooCostly(on)) }
    }
}

fn pixels(rect: usvg::NonZeroRect, scale: Vec2) -> f32 {
    (Vec2::new(rect.width(), rect.height()) * scale).ceil().element_product()
}

fn per_pixel(primitive: &Primitive<usvg::Group>) -> f32 {
    match primitive {
        Primitive::ConvolveMatrix(matrix) => matrix.kernel.len() as f32,
        Primitive::Turbulence(noise) => 8.0 * noise.num_octaves.clamp(1, 24) as f32,
        Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 16.0,
        Primitive::GaussianBlur(_) | Primitive::DropShadow(_) | Primitive::Morphology(_) => 8.0,
        _ => 0.0,
    }
}
