//! What panes, forms and dialogs are made of. Nothing here knows of the open pack.

mod buttons;
mod labels;
mod pictures;
mod rows;
pub mod style;

pub use self::{
    buttons::{accent_button, announce, search_field, sign_button, tick_menu, toggle},
    labels::{in_a_line, kind_label, title},
    pictures::{Pictures, sign},
    rows::{THUMBNAIL, checks, picture_choice, picture_row, picture_tile, tile_face},
};
