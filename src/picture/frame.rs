//! The part of a photo that a portrait draws.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};

use super::WholePhoto;
use super::masked::{pixel_at, shares_of, trimmed};
use crate::base::{Grid, Mask, bounds};

/// The longer side of the mask of a photo's opaque pixels, in pixels.
const MASK_SIDE: f64 = 720.0;
pub const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

#[derive(Clone)]
pub struct Frame {
    /// The frame's width over its height.
    pub aspect: f64,
    /// The part of the frame to fill, or `None` to fill all of it.
    pub outline: Option<Arc<Mask>>,
    /// The outline's bounding box, in shares of the photo's width and height.
    pub crop: Rect,
    /// The size of `crop` in the photo's pixels, which is the highest resolution at which it can be sampled.
    pub finest: (u32, u32),
}

/// The point of `area` at the given shares of its width and height.
pub fn point_at(area: Rect, shares: Point) -> Point {
    Point::new(
        area.x0 + shares.x * area.width(),
        area.y0 + shares.y * area.height(),
    )
}

/// The part of `area` that a rectangle in shares of its width and height covers.
pub fn part_of(area: Rect, shares: Rect) -> Rect {
    Rect::from_points(
        point_at(area, shares.origin()),
        point_at(area, Point::new(shares.x1, shares.y1)),
    )
}

impl Frame {
    /// Frames a photo. The frame has the aspect ratio of `shape`'s bounding box, or else `aspect`. It holds as much of the photo as
    /// it can, centred as near to `focus` as possible.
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
                let at = point_at(window, shares_of((grid.cols, grid.rows), cell));
                photo.tones[pixel_at(photo.tones.dimensions(), at)][1] >= 128
                    && shape.as_ref().is_none_or(|shape| shape.has(cell))
            })
        });
        let crop = part_of(window, outline_bounds(outline.as_ref()));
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

    /// The outline's bounding box on the page, when the frame is fitted to `area` and centred in it.
    pub fn placed_in(&self, area: Rect) -> Rect {
        part_of(
            fitted(self.aspect, area),
            outline_bounds(self.outline.as_deref()),
        )
    }

    /// The share of the frame that is inside the outline, from 0 to 1.
    pub fn cover(&self) -> f64 {
        self.outline.as_ref().map_or(1.0, |outline| {
            outline.count() as f64 / outline.grid.area() as f64
        })
    }
}

/// The largest rectangle with the ratio `aspect` (width over height) that fits centred in `area`.
pub fn fitted(aspect: f64, area: Rect) -> Rect {
    let height = area.height().min(area.width() / aspect);
    Rect::from_center_size(area.center(), Size::new(height * aspect, height))
}

/// An outline's bounding box, in shares of its frame.
fn outline_bounds(outline: Option<&Mask>) -> Rect {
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
