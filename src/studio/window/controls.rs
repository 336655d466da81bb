//! A control for each parameter, made from its declaration.

use nannou::prelude::egui::{self, ComboBox, Sense, Slider, TextEdit, Ui};

use super::theme;
use crate::palette::{Palette, builtin};
use crate::settings::{Control, Group, Param, number};
use crate::studio::Studio;

const LABEL_WIDTH: f32 = 96.0;
/// The room that a field leaves for its menu of suggestions, and for its Browse button.
const MENU_WIDTH: f32 = 36.0;
const BROWSE_WIDTH: f32 = 68.0;
/// The height of a text editor, which scrolls so that the controls under it stay in place.
const EDITOR_HEIGHT: f32 = 76.0;
/// The longest text that the panel edits, in bytes. egui lays the text out at every frame, so a longer one is
/// edited in its file.
const MAX_EDITED_BYTES: usize = 20_000;

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    for (heading, controls) in studio.request.sections() {
        if heading.is_empty() {
            rows(ui, studio, controls);
            continue;
        }
        // The title names the parameters that are set, so that a collapsed section does not hide them.
        let given: Vec<&str> = controls
            .iter()
            .filter(|(param, _)| studio.request.has(param))
            .map(|(param, _)| param.name)
            .collect();
        let title = if given.is_empty() {
            heading.to_owned()
        } else {
            format!("{heading}: {}", given.join(", "))
        };
        egui::CollapsingHeader::new(title)
            .id_salt(heading)
            .show_unindented(ui, |ui| rows(ui, studio, controls));
    }
}

fn rows(ui: &mut Ui, studio: &mut Studio, controls: Vec<(&'static Param, Control)>) {
    for (param, control) in controls {
        let changed = ui.push_id(param.name, |ui| match control {
            Control::Paragraph if param.group == Group::Operand => paragraph(ui, studio, param),
            Control::Paragraph => labelled(ui, param, |ui| paragraph(ui, studio, param)),
            Control::Swatches => {
                labelled(ui, param, |ui| line(ui, studio, param, &[])).or(swatches(ui, studio))
            }
            Control::Line(suggestions) | Control::File(suggestions) => {
                labelled(ui, param, |ui| line(ui, studio, param, &suggestions))
            }
            Control::Switch => labelled(ui, param, |ui| {
                let mut on = studio.value(param).as_deref() == Some("true");
                ui.checkbox(&mut on, "")
                    .changed()
                    .then(|| on.then(|| "true".to_owned()))
            }),
            Control::Choice(names) => labelled(ui, param, |ui| {
                let current = studio
                    .value(param)
                    .filter(|value| names.contains(&value.as_str()))
                    .unwrap_or_else(|| names[0].to_owned());
                let menu = ComboBox::from_id_salt("choice")
                    .selected_text(&current)
                    .width(ui.available_width());
                menu.show_ui(ui, |ui| pick(ui, &names, &current))
                    .inner
                    .flatten()
                    .map(|name| {
                        Some(name).filter(|name| Some(name) != param.kind.default().as_ref())
                    })
            }),
            Control::Slider(range) => labelled(ui, param, |ui| {
                let share = |value: String| number::share(&value, range.clone()).ok();
                let set = studio.value(param).and_then(share);
                let mut value = set
                    .or(param.kind.default().and_then(share))
                    .unwrap_or(*range.end());
                ui.spacing_mut().slider_width = ui.available_width() - 106.0;
                // An unset value shows as "auto", because its default depends on the layout and the text.
                let shown =
                    |value: f64, _| set.map_or("auto".to_owned(), |_| format!("{value:.2}"));
                let moved = ui
                    .add(
                        Slider::new(&mut value, range.clone())
                            .fixed_decimals(2)
                            .custom_formatter(shown),
                    )
                    .changed()
                    .then(|| Some(format!("{value:.2}")));
                moved.or(ui
                    .add_enabled(set.is_some(), egui::Button::new("reset").small())
                    .clicked()
                    .then_some(None))
            }),
        });
        if let Some(value) = changed.inner {
            studio.set(param, value);
        }
    }
}

/// What a control did: `None` for no change, `Some(None)` to restore the default, or else a new value.
type ControlChange = Option<Option<String>>;

fn labelled(
    ui: &mut Ui,
    param: &Param,
    control: impl FnOnce(&mut Ui) -> ControlChange,
) -> ControlChange {
    let row = ui.horizontal(|ui| {
        let label = ui.label(param.name).on_hover_text(param.help);
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        control(ui)
    });
    row.inner
}

fn pick(ui: &mut Ui, names: &[&str], current: &str) -> Option<String> {
    names
        .iter()
        .filter(|&&name| ui.selectable_label(name == current, name).clicked())
        .collect::<Vec<_>>()
        .first()
        .map(|name| name.to_string())
}

/// A one-line text field that holds the typed value. When the field is empty, the effective value shows as a hint.
fn line(
    ui: &mut Ui,
    studio: &mut Studio,
    param: &'static Param,
    suggestions: &[&str],
) -> ControlChange {
    let reset = param.kind.reset().unwrap_or("auto");
    let mut typed = studio
        .request
        .get(param)
        .filter(|&typed| typed != reset)
        .unwrap_or_default()
        .to_owned();
    let default = studio
        .value(param)
        .unwrap_or_else(|| param.kind.default().unwrap_or_else(|| reset.to_owned()));
    let buttons = [
        (!suggestions.is_empty(), MENU_WIDTH),
        (param.opens_files(), BROWSE_WIDTH),
    ];
    let width = ui.available_width()
        - buttons
            .iter()
            .filter(|(is_shown, _)| *is_shown)
            .map(|(_, width)| width)
            .sum::<f32>();
    let edited = ui
        .add_sized(
            [width, 22.0],
            TextEdit::singleline(&mut typed)
                .hint_text(default)
                .vertical_align(egui::Align::Center),
        )
        .changed();
    let picked = (!suggestions.is_empty()).then(|| {
        ui.menu_button("…", |ui| {
            pick(ui, &[&[reset], suggestions].concat(), &typed)
        })
        .inner
        .flatten()
    });
    if param.opens_files() && ui.button("Browse").clicked() {
        studio.file_wanted = Some(param);
    }
    picked
        .flatten()
        .or(edited.then_some(typed))
        .map(|value| Some(value).filter(|value| !value.is_empty() && value != reset))
}

fn paragraph(ui: &mut Ui, studio: &Studio, param: &Param) -> ControlChange {
    let shown = studio
        .shown
        .artwork
        .settings
        .mode
        .text()
        .unwrap_or_default();
    if !studio.request.has(param) && shown.len() > MAX_EDITED_BYTES {
        ui.label(format!(
            "{} (too long to edit here)",
            crate::export::excerpt(shown, 120)
        ));
        return ui
            .button("Write a new text")
            .clicked()
            .then(|| Some("Begin".to_owned()));
    }
    let mut text = studio.value(param).unwrap_or_default();
    let editor = TextEdit::multiline(&mut text)
        .desired_rows(4)
        .desired_width(f32::INFINITY);
    let edited = egui::ScrollArea::vertical()
        .max_height(EDITOR_HEIGHT)
        .min_scrolled_height(EDITOR_HEIGHT)
        .auto_shrink(false)
        .show(ui, |ui| ui.add(editor).changed())
        .inner;
    edited.then_some(Some(text))
}

/// Shows the current palette as a strip, and under it each built-in palette as a chip to click.
fn swatches(ui: &mut Ui, studio: &Studio) -> ControlChange {
    const CHIPS_PER_ROW: f32 = 6.0;

    let current = &studio.shown.artwork.settings.page.palette;
    chip(ui, current, ui.available_width(), current.name.is_none());
    let width = ((ui.available_width() - (CHIPS_PER_ROW - 1.0) * ui.spacing().item_spacing.x)
        / CHIPS_PER_ROW)
        .floor();
    let chips = ui.horizontal_wrapped(|ui| {
        let is_clicked = |palette: &Palette| {
            chip(ui, palette, width, palette == current)
                .on_hover_text(palette.name.as_deref().unwrap_or_default())
                .clicked()
        };
        builtin::all().filter(is_clicked).last()
    });
    chips.inner.map(|palette| palette.name)
}

fn chip(ui: &mut Ui, palette: &Palette, width: f32, chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(width, 22.0), Sense::click());
    let edge = egui::Stroke::new(
        if chosen { 2.0 } else { 1.0 },
        egui::Color32::from_gray(if chosen || response.hovered() {
            235
        } else {
            70
        }),
    );
    ui.painter().rect(
        rect,
        3.0,
        theme::color(palette.background),
        edge,
        egui::StrokeKind::Outside,
    );
    let strip = rect.shrink(5.0);
    let swatch_size = egui::vec2(strip.width() / palette.colors.len() as f32, strip.height());
    for (i, &color) in palette.colors.iter().enumerate() {
        ui.painter().rect_filled(
            egui::Rect::from_min_size(
                strip.min + egui::vec2(i as f32 * swatch_size.x, 0.0),
                swatch_size,
            ),
            0.0,
            theme::color(color),
        );
    }
    response
}
