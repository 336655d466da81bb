//! The studio's colours and type: quiet greys, so that the artwork is the only colourful thing.

use std::sync::Arc;

use nannou::prelude::egui::{self, Color32, FontData, FontDefinitions, FontFamily};

use crate::scene::Color;
use crate::text::Face;

pub const BACKDROP: Color32 = Color32::from_gray(52);
pub const ERROR: Color32 = Color32::from_rgb(255, 130, 115);
pub const WARNING: Color32 = Color32::from_rgb(240, 195, 110);

pub fn color(Color { rgb: [r, g, b], .. }: Color) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn apply(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    for (place, face) in Face::bundled().take(2).enumerate() {
        fonts.font_data.insert(
            face.family(),
            Arc::new(FontData::from_owned(face.bytes().to_vec())),
        );
        fonts
            .families
            .entry(FontFamily::Proportional)
            .or_default()
            .insert(place, face.family());
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.spacing.item_spacing = egui::vec2(6.0, 6.0);
        style.spacing.button_padding = egui::vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        style.visuals.panel_fill = Color32::from_gray(30);
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
        style.visuals.selection.bg_fill = Color32::from_gray(96);
        style.visuals.selection.stroke.color = Color32::WHITE;
        style.visuals.slider_trailing_fill = true;
        // Blinking would keep an idle window awake.
        style.visuals.text_cursor.blink = false;
    });
}
