//! The picture, and zooming and panning it.

use kurbo::{Point, Rect, Size, Vec2};
use nannou::prelude::egui::{
    self, Color32, ColorImage, Sense, TextureFilter, TextureHandle, TextureOptions,
};

use super::theme;
use crate::studio::{ScreenImage, Studio};

/// The padding round the canvas, in egui points.
const PADDING: f32 = 14.0;

#[derive(Default)]
pub struct Viewport {
    /// The last picture in tiles, each with the part of the page that it shows.
    tiles: Vec<(TextureHandle, Rect)>,
}

impl Viewport {
    /// Draws the picture in the space that the panels leave. Returns whether the picture changed.
    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio, seconds: f64) -> bool {
        let (whole, pixels_per_point) =
            (ui.available_rect_before_wrap(), ui.ctx().pixels_per_point());
        ui.painter().rect_filled(whole, 0.0, theme::BACKDROP);
        let response = ui.allocate_rect(whole, Sense::click_and_drag());
        // Positions are in physical pixels, so that each rendered pixel lands on exactly one pixel of the screen.
        let pixels = |point: egui::Pos2| {
            Point::new(
                (point.x * pixels_per_point).into(),
                (point.y * pixels_per_point).into(),
            )
            .round()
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
            let by = response.drag_delta() * pixels_per_point;
            studio
                .viewer
                .drag(page, Vec2::new(by.x.into(), by.y.into()));
        }

        let fresh = studio.tick(seconds);
        let changed = fresh.is_some();
        if let Some(picture) = fresh {
            self.tiles = tiles(ui.ctx(), &picture);
        }
        for (texture, page_rect) in &self.tiles {
            // Until a sharp picture comes, the last one is moved and stretched to follow the pointer.
            let on_screen = (studio.viewer.to_canvas(studio.artwork().context.page) * *page_rect)
                .round()
                + area.origin().to_vec2();
            let points = |rect: Rect| {
                egui::Rect::from_x_y_ranges(
                    rect.x0 as f32..=rect.x1 as f32,
                    rect.y0 as f32..=rect.y1 as f32,
                ) / pixels_per_point
            };
            let full_uv = egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
            ui.painter_at(points(area)).image(
                texture.id(),
                points(on_screen),
                full_uv,
                Color32::WHITE,
            );
        }
        changed
    }
}

/// Splits an image into textures, because a large or dense screen can exceed the maximum texture size.
fn tiles(context: &egui::Context, picture: &ScreenImage) -> Vec<(TextureHandle, Rect)> {
    let (side, [width, height]) = (context.input(|input| input.max_texture_side), picture.size);
    let whole = ColorImage::from_rgba_premultiplied(picture.size, picture.pixels.as_flattened());
    let on_page = |x: usize, y: usize| {
        picture.page_rect.origin()
            + Vec2::new(
                picture.page_rect.width() * x as f64 / width as f64,
                picture.page_rect.height() * y as f64 / height as f64,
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
