//! The picture, and zooming and panning it.

use kurbo::{Point, Rect, Size, Vec2};
use nannou::prelude::egui::{self, Color32, ColorImage, Sense, TextureFilter, TextureHandle, TextureOptions};

use super::theme;
use crate::studio::Studio;

/// Round the canvas, in points.
const PADDING: f32 = 14.0;

#[derive(Default)]
pub struct Canvas {
    /// The last picture, and the part of the page that it shows.
    picture: Option<(TextureHandle, Rect)>,
}

impl Canvas {
    /// Fills what is left of the window. Returns whether the picture changed.
    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio, seconds: f64) -> bool {
        let (whole, density) = (ui.available_rect_before_wrap(), ui.ctx().pixels_per_point());
        ui.painter().rect_filled(whole, 0.0, theme::DESK);
        let response = ui.allocate_rect(whole, Sense::click_and_drag());
        // In the screen's own pixels, so that each of ours lands on exactly one of them.
        let pixels = |point: egui::Pos2| Point::new((point.x * density).into(), (point.y * density).into()).round();
        let area = Rect::from_points(pixels(whole.shrink(PADDING).min), pixels(whole.shrink(PADDING).max));
        studio.viewer.canvas = if whole.shrink(PADDING).is_positive() { area.size() } else { Size::ZERO };

        let page = studio.artwork().look.page;
        if let Some(pointer) = response.hover_pos().map(|pointer| pixels(pointer) - area.origin().to_vec2()) {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
            if factor != 1.0 {
                studio.viewer.zoom_by(page, factor.into(), pointer);
            }
            if response.clicked() {
                studio.click(pointer);
            }
        }
        if response.dragged() {
            let by = response.drag_delta() * density;
            studio.viewer.drag(page, Vec2::new(by.x.into(), by.y.into()));
        }

        let fresh = studio.tick(seconds);
        let changed = fresh.is_some();
        if let Some(picture) = fresh {
            let image = ColorImage::from_rgba_premultiplied(picture.size, picture.pixels.as_flattened());
            let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
            self.picture = Some((ui.ctx().load_texture("picture", image, options), picture.shows));
        }
        if let Some((texture, shows)) = &self.picture {
            // Until a sharp picture comes, the last one is moved and stretched to follow the pointer.
            let on_screen =
                (studio.viewer.to_canvas(studio.artwork().look.page) * *shows).round() + area.origin().to_vec2();
            let points = |rect: Rect| {
                egui::Rect::from_x_y_ranges(rect.x0 as f32..=rect.x1 as f32, rect.y0 as f32..=rect.y1 as f32) / density
            };
            let all_of_it = egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
            ui.painter_at(points(area)).image(texture.id(), points(on_screen), all_of_it, Color32::WHITE);
        }
        changed
    }
}
