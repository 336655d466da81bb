//! The part of a photo that a portrait draws.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};

use super::WholePhoto;
use super::masked::{pixel_at, shares_of, trimmed};
use crate::base::{Grid, Mask, bounds};

/// The longer side of the mask of what is not transparent, in pixels.
const MASK_SIDE: f64 = 720.0;
pub const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

#[derive(Clone)]
pub struct Frame {
    /// The frame's width over its height.
    pub aspect: f64,
    /// The part of the frame that is to be filled, unless that is all of it.
    pub outline: Option<Arc<Mask>>,
    /// The box round the outline, in shares of the photo.
    pub crop: Rect,
    /// The size of that box in the photo's pixels, which is the finest that it can be sampled.
    pub finest: (u32, u32),
}

/// The place in a box that some shares of its sides give.
pub fn within(area: Rect, shares: Point) -> Point {
    Point::new(
        area.x0 + shares.x * area.width(),
        area.y0 + shares.y * area.height(),
    )
}

pub fn part_of(area: Rect, shares: Rect) -> Rect {
    Rect::from_points(
        within(area, shares.origin()),
        within(area, Point::new(shares.x1, shares.y1)),
    )
}

impl Frame {
    /// The frame is the box of `shape`, or else has the proportions `aspect`. It holds as much of the photo as it can, about `focus`.
    pub fn new(photo: &WholePhoto, aspect: f64, shape: Option<&Mask>, focus: Point) -> Self {
        let shape = shape.filter(|shape| shape.count() > 0).map(trimmed);
        let aspect = shape.as_ref().map_or(aspect, |shape| {
            f64::from(shape.grid.cols) / f64::from(shape.grid.rows)
        });
        let size = Size::new(
            (aspect / photo.aspect()).min(1.0),
            (photo.aspect() / aspect).min(1.0),
        );
        let corner = |focus: f64, side: f64| (focus - side / 2.0).clamp(0.0, 1.0 - side);
        let window = Rect::from_origin_size(
            (corner(focus.x, size.width), corner(focus.y, size.height)),
            size,
        );

        let is_cut_out = photo.tones.pixels().any(|pixel| pixel[1] < 128);
        let [cols, rows] =
            [aspect, aspect.recip()].map(|side| (MASK_SIDE * side.min(1.0)).ceil() as u32);
        let grid = shape
            .as_ref()
            .map_or(Grid { cols, rows }, |shape| shape.grid);
        let outline = (is_cut_out || shape.is_some()).then(|| {
            Mask::from_fn(grid, |cell| {
                let at = within(window, shares_of((grid.cols, grid.rows), cell));
                photo.tones[pixel_at(photo.tones.dimensions(), at)][1] >= 128
                    && shape.as_ref().is_none_or(|shape| shape.has(cell))
            })
        });
        let crop = part_of(window, filled(outline.as_ref()));
        let pixels = |share: f64, side: u32| ((share * f64::from(side)).round() as u32).max(1);
        let finest = (
            pixels(crop.width(), photo.tones.width()),
            pixels(crop.height(), photo.tones.height()),
        );
        Self {
            aspect,
            outline: outline.map(Arc::new),
            crop,
            finest,
        }
    }

    /// The box of the page that is drawn in, when the frame is fitted to the middle of `area`.
    pub fn placed_in(&self, area: Rect) -> Rect {
        part_of(fitted(self.aspect, area), filled(self.outline.as_deref()))
    }

    /// The share of the frame that is inside the outline.
    pub fn cover(&self) -> f64 {
        self.outline.as_ref().map_or(1.0, |outline| {
            outline.count() as f64 / outline.grid.area() as f64
        })
    }
}

/// The largest box of some proportions in the middle of an area.
pub fn fitted(aspect: f64, area: Rect) -> Rect {
    let height = area.height().min(area.width() / aspect);
    Rect::from_center_size(area.center(), Size::new(height * aspect, height))
}

/// The box round an outline, in shares of its frame.
fn filled(outline: Option<&Mask>) -> Rect {
    outline
        .filter(|outline| outline.count() > 0)
        .map_or(UNIT_SQUARE, |outline| {
            let ([x, y], size) = bounds(outline.cells());
            let shares = |x: u32, y: u32| {
                Point::new(
                    f64::from(x) / f64::from(outline.grid.cols),
                    f64::from(y) / f64::from(outline.grid.rows),
                )
            };
            Rect::from_points(shares(x, y), shares(x + size.cols, y + size.rows))
        })
}
