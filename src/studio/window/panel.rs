//! The side panel, and the bar under the picture.

use nannou::prelude::egui::{self, Button, Frame, Panel, RichText, ScrollArea, Slider, Ui};

use super::{controls, duel, theme};
use crate::base::{Choice, counted};
use crate::export::Format;
use crate::modes::Mode;
use crate::studio::{KEYS, Save, Studio, UserAction};

const WIDTH: f32 = 360.0;
/// The height of the messages and of the command, and of the part of the panel that holds them and the Save row.
const TEXT_AREA_HEIGHT: f32 = 54.0;
const RESULTS_HEIGHT: f32 = 162.0;
/// The command is shown up to this many characters, and copied whole.
const MAX_COMMAND_CHARS: usize = 600;

pub fn side(ui: &mut Ui, studio: &mut Studio) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(12);
    Panel::left("side")
        .exact_size(WIDTH)
        .resizable(false)
        .frame(frame)
        .show_inside(ui, |ui| {
            ui.columns(Mode::ALL.len(), |columns| {
                for (ui, &mode) in columns.iter_mut().zip(Mode::ALL) {
                    if ui
                        .add_sized(
                            [ui.available_width(), 26.0],
                            Button::selectable(studio.request.mode == mode, mode.name()),
                        )
                        .clicked()
                    {
                        studio.set_mode(mode);
                    }
                }
            });
            ui.separator();
            let top_only = egui::Margin {
                top: 8,
                ..egui::Margin::ZERO
            };
            Panel::bottom("results")
                .exact_size(RESULTS_HEIGHT)
                .resizable(false)
                .frame(Frame::new().inner_margin(top_only))
                .show_inside(ui, |ui| results(ui, studio));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if studio.request.mode == Mode::Duel {
                    duel::show(ui, studio);
                    ui.separator();
                }
                controls::show(ui, studio);
            });
        });
}

/// An area of a few lines that scrolls, so that nothing round it moves when its text grows.
fn fixed_area(id: &str) -> ScrollArea {
    ScrollArea::vertical()
        .id_salt(id)
        .max_height(TEXT_AREA_HEIGHT)
        .min_scrolled_height(TEXT_AREA_HEIGHT)
        .auto_shrink(false)
}

/// Messages, the command line, and the buttons that save.
fn results(ui: &mut Ui, studio: &mut Studio) {
    fixed_area("messages").show(ui, |ui| {
        if let Some(error) = &studio.error {
            ui.colored_label(theme::ERROR, error);
        }
        for warning in studio.shown.artwork.warnings() {
            ui.label(RichText::new(warning).small().color(theme::WARNING));
        }
    });
    let command = studio.shown.request.command_line();
    Frame::new()
        .fill(ui.visuals().extreme_bg_color)
        .inner_margin(6)
        .corner_radius(3)
        .show(ui, |ui| {
            fixed_area("command").show(ui, |ui| {
                ui.add(
                    egui::Label::new(
                        RichText::new(crate::export::excerpt(&command, MAX_COMMAND_CHARS))
                            .monospace()
                            .size(11.0),
                    )
                    .selectable(true),
                );
            });
        });
    ui.horizontal(|ui| {
        if ui
            .button("Copy")
            .on_hover_text("Copy the command that makes this picture")
            .clicked()
        {
            ui.ctx().copy_text(command);
            studio.status = "Copied the command".to_owned();
        }
        ui.separator();
        ui.label("Save");
        for format in [Format::Png, Format::Svg, Format::Pdf, Format::Gif] {
            if ui.button(format.name().to_uppercase()).clicked() {
                studio.act(UserAction::Save(Save::File(format)));
            }
        }
    });
}

/// The bar under the picture: the play button, the scrubber, the status line and the list of keys.
pub fn transport(ui: &mut Ui, studio: &mut Studio) {
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(10);
    Panel::bottom("transport")
        .frame(frame)
        .show_inside(ui, |ui| {
            ui.horizontal(|ui| {
                if ui
                    .add_sized(
                        [62.0, 22.0],
                        Button::new(if studio.viewer.playing {
                            "Pause"
                        } else {
                            "Play"
                        }),
                    )
                    .clicked()
                {
                    studio.act(UserAction::PlayOrPause);
                }
                let mut t = studio.viewer.t;
                ui.spacing_mut().slider_width = ui.available_width();
                if ui
                    .add(
                        Slider::new(&mut t, 0.0..=1.0)
                            .show_value(false)
                            .smart_aim(false),
                    )
                    .changed()
                {
                    studio.viewer.scrub(t);
                }
            });
            let status = match (studio.saves.in_progress(), &studio.error) {
                (0, Some(error)) if studio.panel_hidden => RichText::new(error).color(theme::ERROR),
                (0, _) if studio.is_solving() => RichText::new("Working…"),
                (0, _) if studio.status.is_empty() => {
                    RichText::new("Scroll to zoom, drag to pan, and drop a file to load it")
                }
                (0, _) => RichText::new(&studio.status),
                (saves, _) if studio.quitting => RichText::new(format!(
                    "Waiting for {} before quitting…",
                    counted(saves, "save")
                )),
                _ => RichText::new("Saving…"),
            };
            ui.add(egui::Label::new(status.size(12.0)).truncate());

            let mut keys = egui::text::LayoutJob::default();
            for (key, description, _) in KEYS {
                let format =
                    |color| egui::TextFormat::simple(egui::FontId::proportional(11.5), color);
                keys.append(key, 0.0, format(ui.visuals().strong_text_color()));
                keys.append(
                    &format!(" {description}").replace(' ', "\u{a0}"),
                    0.0,
                    format(egui::Color32::from_gray(150)),
                );
                keys.append("    ", 0.0, format(egui::Color32::TRANSPARENT));
            }
            ui.label(keys);
        });
}
