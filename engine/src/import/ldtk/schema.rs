//! As much of LDtk's JSON as is needed. Identifiers stay raw, so that notes can point to them.

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header<'s> {
    #[serde(borrow)]
    pub json_version: Option<&'s RawValue>,
}

#[derive(Deserialize)]
pub(super) struct Root<'s> {
    pub defs: Definitions,
    #[serde(borrow, default)]
    pub levels: Vec<Level<'s>>,
    #[serde(borrow, default)]
    pub worlds: Vec<World<'s>>,
}

#[derive(Deserialize)]
pub(super) struct World<'s> {
    #[serde(borrow)]
    pub levels: Vec<Level<'s>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
    pub enums: Vec<Enum>,
    pub external_enums: Vec<Enum>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<GridValue>,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
}

#[derive(Deserialize)]
pub(super) struct GridValue {
    pub value: u32,
    pub identifier: Option<String>,
    pub color: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u16,
    pub custom_data: Vec<serde::de::IgnoredAny>,
    pub enum_tags: Vec<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct Enum {
    pub identifier: String,
    pub values: Vec<EnumValue>,
}

#[derive(Deserialize)]
pub(super) struct EnumValue {
    pub id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level<'s> {
    #[serde(borrow)]
    pub identifier: &'s RawValue,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_pos: Option<Backdrop>,
    pub external_rel_path: Option<String>,
    #[serde(rename = "__neighbours", default)]
    pub neighbours: Vec<serde::de::IgnoredAny>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the top down. `None` if they are in a file of their own.
    #[serde(borrow)]
    pub layer_instances: Option<Vec<Layer<'s>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Backdrop {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer<'s> {
    #[serde(borrow, rename = "__identifier")]
    pub identifier: &'s RawValue,
    #[serde(rename = "__type")]
    pub sort: LayerSort,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU16,
    #[serde(rename = "__opacity")]
    pub opacity: f32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i16,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i16,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(borrow, default)]
    pub entity_instances: Vec<Entity<'s>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) enum LayerSort {
    IntGrid,
    Tiles,
    AutoLayer,
    Entities,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [i32; 2],
    pub src: [u32; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "t", default)]
    pub id: u32,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity<'s> {
    #[serde(borrow, rename = "__identifier")]
    pub identifier: &'s RawValue,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "__pivot")]
    pub pivot: [f32; 2],
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(rename = "__smartColor")]
    pub color: Option<String>,
    pub px: [i32; 2],
    pub width: u16,
    pub height: u16,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileRect {
    pub tileset_uid: i64,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub of_type: String,
    #[serde(rename = "__value")]
    pub value: Value,
}

pub(super) fn text(identifier: &RawValue) -> String {
    String::deserialize(identifier).unwrap_or_default()
}
