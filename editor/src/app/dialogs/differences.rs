//! Two versions of a file, line by line.

use std::sync::Arc;

use egui::{Frame, Id, Label, RichText, ScrollArea, TextStyle, Ui, style::ScrollStyle};

use crate::{project::Difference, ui::style};

const HEIGHT: f32 = 280.0;

/// A line of a picture in SVG can be megabytes long.
const LONGEST_LINE: usize = 2000;

/// `compare` is called only when the file or the project's revision is another than in the last frame.
pub(super) fn show(
    ui: &mut Ui,
    [mine, theirs]: [&str; 2],
    file_and_revision: (&str, u64),
    compare: impl FnOnce() -> Vec<Difference>,
) {
    let (slot, key, frame) = (Id::new("differences"), Id::new(file_and_revision), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(Id, u64, Arc<[Difference]>)>(slot));
    let kept = kept.filter(|(old_key, shown, _)| *old_key == key && shown + 1 == frame);
    let lines = kept.map_or_else(|| compare().into(), |(.., lines)| lines);
    ui.data_mut(|data| data.insert_temp(slot, (key, frame, lines.clone())));
    if lines.is_empty() {
        ui.weak("No line differs, but for its ending.");
        return;
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.label(text(&Difference::Mine(mine.to_owned())));
        ui.label(text(&Difference::Theirs(theirs.to_owned())));
    });
    Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(6.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().scroll = ScrollStyle::solid();
        // Without a least height it grows over several frames, and the buttons move under the pointer.
        let area = ScrollArea::both().min_scrolled_height(HEIGHT).max_height(HEIGHT).auto_shrink([false, true]);
        area.show_rows(ui, ui.text_style_height(&TextStyle::Monospace), lines.len(), |ui, rows| {
            lines[rows].iter().for_each(|line| drop(ui.add(Label::new(text(line)).extend())));
        });
    });
}

fn text(line: &Difference) -> RichText {
    let (sign, text, colour) = match line {
        Difference::Mine(text) => ('-', text.as_str(), style::ACCENT),
        Difference::Theirs(text) => ('+', text.as_str(), style::SPAWNER),
        Difference::Shared(text) => (' ', text.as_str(), style::COMMENT),
        Difference::Gap => (' ', "…", style::COMMENT),
    };
    RichText::new(format!("{sign} {text:.LONGEST_LINE$}")).monospace().color(colour)
}
