//! The widgets for numbers.

use egui::{DragValue, Key, Response, Slider, SliderClamping, Ui};
use mortar_engine::{
    schema::{Form, Number},
    text::Node,
};

use super::{Forms, Slot, leaves::labelled, wording::suffix};

/// How long the history was when a field took the keyboard.
#[derive(Clone, Copy, Default)]
struct StepsBefore(usize);

impl Forms<'_, '_> {
    pub(super) fn number(&mut self, ui: &mut Ui, slot: &Slot, node: &Node, number: &Number) {
        if let Some(value) = self.drag(ui, slot, node.number().unwrap_or(0.0), number) {
            self.set(slot, |_| value.to_string());
        }
    }

    pub(super) fn range(&mut self, ui: &mut Ui, slot: &Slot, node: &Node, number: &Number) {
        let [least, most] = [0, 1].map(|end| node.items().get(end).unwrap_or(node).number().unwrap_or(0.0));
        // Two ends that are together stay so when the first is moved.
        let moved =
            self.drag(ui, slot, least, number).map(|new| (new, if most == least { new } else { most.max(new) }));
        ui.label("to");
        if let Some((least, most)) = self.drag(ui, slot, most, number).map(|most| (least.min(most), most)).or(moved) {
            self.set(slot, |_| if least == most { least.to_string() } else { format!("({least}, {most})") });
        }
    }

    /// An inherited value, and what the file multiplies it by.
    pub(super) fn factor(&mut self, ui: &mut Ui, slot: &Slot, mut factor: f64) {
        ui.weak(slot.summary());
        let widget = DragValue::new(&mut factor).range(0.0..=1000.0).speed(0.01).max_decimals(3).prefix("× ");
        if self.is_changed(labelled(ui.add(widget), slot)) {
            self.edit("Scale", slot, |project| slot.scale(project, rounded(factor, 3)));
        }
    }

    fn drag(&mut self, ui: &mut Ui, slot: &Slot, mut value: f64, number: &Number) -> Option<f64> {
        let response = labelled(ui.add(field(&mut value, number)), slot);
        // egui keeps what is being typed. As in a spreadsheet, `=` begins an expression, and so does a name or a bracket.
        let typed = ui
            .data(|data| data.get_temp::<String>(response.id))
            .filter(|_| response.has_focus() && slot.can_be_computed());
        if let Some(typed) =
            typed.filter(|typed| typed.contains(|symbol: char| symbol.is_alphabetic() || "=(*/".contains(symbol)))
        {
            ui.data_mut(|data| data.remove::<String>(response.id));
            self.begin_expression(ui, slot, typed.trim_start_matches('='));
            return None;
        }
        self.is_changed(response).then(|| rounded(value, if number.whole { 0 } else { 4 }))
    }

    /// What is typed counts at once, so Escape has to undo it.
    fn is_changed(&mut self, field: Response) -> bool {
        let (project, ctx) = (&mut *self.cx.project, &field.ctx);
        if field.gained_focus() {
            project.end_step();
            ctx.data_mut(|data| data.insert_temp(field.id, StepsBefore(project.history().done())));
        } else if field.lost_focus()
            && let Some(StepsBefore(steps)) = ctx.data_mut(|data| data.remove_temp(field.id))
            && ctx.input(|input| input.key_pressed(Key::Escape))
        {
            // egui keeps the typed text, and would apply it in the next frame.
            ctx.data_mut(|data| data.remove::<String>(field.id));
            project.travel_to(steps.min(project.history().done()));
            return false;
        }
        field.changed()
    }

    /// A slider over the usual values of a field, if it is a number and there is room.
    pub(super) fn slider(&mut self, ui: &mut Ui, slot: &Slot) {
        let value =
            slot.value().and_then(|node| node.number()).filter(|_| slot.factor().is_none() && slot.field().is_some());
        let (Form::Number(number), Some(mut value), 170.0..) = (slot.form.present(), value, ui.available_width())
        else {
            return;
        };
        // The scale must not change under the pointer.
        let (memory, is_held) = (ui.id().with("reach"), ui.input(|input| input.pointer.any_down()));
        let known = ui.data(|data| data.get_temp(memory)).filter(|reach: &f64| is_held || value.abs() <= *reach);
        let reach = known.unwrap_or_else(|| reach(number, value));
        ui.data_mut(|data| data.insert_temp(memory, reach));
        let is_signed = value < 0.0 || number.unit.starts_with('°') || number.unit == "px" || number.whole;
        let range = number.min.max(if is_signed { -reach } else { 0.0 })..=number.max.min(reach);
        ui.spacing_mut().slider_width = (ui.available_width() - 96.0).min(150.0);
        let slider =
            Slider::new(&mut value, range).show_value(false).clamping(SliderClamping::Edits).trailing_fill(true);
        let slider = slider.logarithmic(["s", "Hz"].contains(&&*number.unit)).smallest_positive(0.01);
        if labelled(ui.add(slider), slot).changed() {
            self.set(slot, |_| rounded(value, if number.unit == "hp" { 0 } else { decimals(number) }).to_string());
        }
    }
}

/// How far a slider goes: as far as is usual for the unit, or further to take in the value.
fn reach(number: &Number, value: f64) -> f64 {
    let usual = match &*number.unit {
        "°" => 360.0,
        "×" => 4.0,
        "hp" | "" => 20.0,
        "s" => 60.0,
        "px" => 200.0,
        "Hz" => 8000.0,
        _ => 1000.0,
    };
    std::iter::successors(Some(usual), |reach| Some(reach * 5.0))
        .take(20)
        .find(|reach| value.abs() <= *reach)
        .unwrap_or(usual)
}

fn decimals(number: &Number) -> i32 {
    match &*number.unit {
        _ if number.whole => 0,
        _ if number.max <= 1.0 => 3,
        "s" | "×" => 3,
        _ => 2,
    }
}

fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals) + 0.0
}

fn field<'v>(value: &'v mut f64, number: &Number) -> DragValue<'v> {
    let speed = match decimals(number) {
        3 => 0.01,
        _ if number.unit.is_empty() || number.unit == "hp" => 0.1,
        _ => 1.0,
    };
    let widget = DragValue::new(value).range(number.min..=number.max).clamp_existing_to_range(false).speed(speed);
    widget.custom_formatter(|value, _| rounded(value, 4).to_string()).suffix(suffix(number))
}
