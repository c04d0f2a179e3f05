//! Hands a frame to `site/canvas.js`.

use mortar_player::{DrawList, PageChange, Quad, Rect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The renderer.
    pub type Canvas;
    #[wasm_bindgen(method, js_name = createPage)]
    fn create_page(this: &Canvas, page: usize, width: u32, height: u32);
    #[wasm_bindgen(method, js_name = writePage)]
    fn write_page(this: &Canvas, page: usize, x: u32, y: u32, width: u32, height: u32, pixels: &[u8]);
    #[wasm_bindgen(method, js_name = dropPage)]
    fn drop_page(this: &Canvas, page: usize);
    #[wasm_bindgen(method)]
    fn begin(this: &Canvas, background: &[f32], quads: &[f32]);
    #[wasm_bindgen(method)]
    fn draw(this: &Canvas, page: usize, clip: &[f32], first: usize, count: usize);
}

impl Canvas {
    pub(crate) fn show(&self, list: &DrawList) {
        for change in &list.changes {
            match *change {
                PageChange::Create { page, size } => self.create_page(page, size.x, size.y),
                PageChange::Write { page, corner, ref bitmap } => {
                    self.write_page(page, corner.x, corner.y, bitmap.size.x, bitmap.size.y, &bitmap.bytes)
                }
                PageChange::Drop(page) => self.drop_page(page),
            }
        }
        let attributes =
            |quad: &Quad| [corners(quad.rect), corners(quad.source), quad.colour.to_array(), [quad.turn; 4]];
        let quads: Vec<_> = list.quads.iter().map(attributes).collect();
        self.begin(&DrawList::BACKGROUND.to_array(), quads.as_flattened().as_flattened());
        for batch in &list.batches {
            self.draw(batch.page, &corners(batch.clip), batch.quads.start, batch.quads.len());
        }
    }
}

fn corners(Rect { min, max }: Rect) -> [f32; 4] {
    [min.x, min.y, max.x, max.y]
}
