//! The picture, and zooming and panning it.

use kurbo::{Point, Rect, Size, Vec2};
use nannou::prelude::egui::{
    self, Color32, ColorImage, Sense, TextureFilter, TextureHandle, TextureOptions,
};

use super::theme;
use crate::studio::{ScreenImage, Studio};

/// Round the canvas, in points.
const PADDING: f32 = 14.0;

#[derive(Default)]
pub struct Viewport {
    /// The last picture in tiles, each with the part of the page that it shows.
    tiles: Vec<(TextureHandle, Rect)>,
}

impl Viewport {
    /// Fills what is left of the window. Returns whether the picture changed.
    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio, seconds: f64) -> bool {
        let (whole, density) = (ui.available_rect_before_wrap(), ui.ctx().pixels_per_point());
        ui.painter().rect_filled(whole, 0.0, theme::DESK);
        let response = ui.allocate_rect(whole, Sense::click_and_drag());
        // In the screen's own pixels, so that each of ours lands on exactly one of them.
        let pixels = |point: egui::Pos2| {
            Point::new((point.x * density).into(), (point.y * density).into()).round()
        };
        let area = Rect::from_points(
            pixels(whole.shrink(PADDING).min),
            pixels(whole.shrink(PADDING).max),
        );
        studio.viewer.viewport = if whole.shrink(PADDING).is_positive() {
            area.size()
        } else {
            Size::ZERO
        };

        let page = studio.artwork().context.page;
        if let Some(pointer) = response
            .hover_pos()
            .map(|pointer| pixels(pointer) - area.origin().to_vec2())
        {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
            if factor != 1.0 {
                studio.viewer.zoom_by(page, factor.into(), pointer);
            }
            if response.clicked() {
                studio.click(pointer);
            }
        }
        if response.dragged() {
            let by = response.drag_delta() * density;
            studio
                .viewer
                .drag(page, Vec2::new(by.x.into(), by.y.into()));
        }

        let fresh = studio.tick(seconds);
        let changed = fresh.is_some();
        if let Some(picture) = fresh {
            self.tiles = tiles(ui.ctx(), &picture);
        }
        for (texture, shows) in &self.tiles {
            // Until a sharp picture comes, the last one is moved and stretched to follow the pointer.
            let on_screen = (studio.viewer.to_canvas(studio.artwork().context.page) * *shows)
                .round()
                + area.origin().to_vec2();
            let points = |rect: Rect| {
                egui::Rect::from_x_y_ranges(
                    rect.x0 as f32..=rect.x1 as f32,
                    rect.y0 as f32..=rect.y1 as f32,
                ) / density
            };
            let all_of_it = egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
            ui.painter_at(points(area)).image(
                texture.id(),
                points(on_screen),
                all_of_it,
                Color32::WHITE,
            );
        }
        changed
    }
}

/// A large or dense screen has more pixels a side than one texture may.
fn tiles(context: &egui::Context, picture: &ScreenImage) -> Vec<(TextureHandle, Rect)> {
    let (side, [width, height]) = (context.input(|input| input.max_texture_side), picture.size);
    let whole = ColorImage::from_rgba_premultiplied(picture.size, picture.pixels.as_flattened());
    let on_page = |x: usize, y: usize| {
        picture.shows.origin()
            + Vec2::new(
                picture.shows.width() * x as f64 / width as f64,
                picture.shows.height() * y as f64 / height as f64,
            )
    };
    let tile = |(x, y): (usize, usize)| {
        let size = [side.min(width - x), side.min(height - y)];
        let options = TextureOptions {
            magnification: TextureFilter::Nearest,
            ..TextureOptions::LINEAR
        };
        let texture =
            context.load_texture("picture", whole.region_by_pixels([x, y], size), options);
        (
            texture,
            Rect::from_points(on_page(x, y), on_page(x + size[0], y + size[1])),
        )
    };
    (0..height)
        .step_by(side)
        .flat_map(|y| (0..width).step_by(side).map(move |x| (x, y)))
        .map(tile)
        .collect()
}
