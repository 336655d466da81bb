//! The part of a photo that a portrait draws.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};

use crate::base::{Mask, bounds};

pub const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

#[derive(Clone, PartialEq)]
pub struct Frame {
    /// The frame's width over its height.
    pub aspect: f64,
    /// The part of the frame to fill, or `None` to fill all of it.
    pub outline: Option<Arc<Mask>>,
    /// The part of `crop` that is the sitter, if a plain backdrop is to replace the rest.
    pub sitter: Option<Arc<Mask>>,
    /// The outline's bounding box, in shares of the photo's width and height.
    pub crop: Rect,
    /// The size of `crop` in the photo's pixels, which is the highest resolution at which it can be sampled.
    pub finest: (u32, u32),
    /// The box of each main face, in shares of `crop`, the largest first.
    pub faces: Vec<Rect>,
}

/// A part of `area` in shares of that area's width and height.
pub fn shares_in(area: Rect, part: Rect) -> Rect {
    let (across, down) = (
        |x: f64| (x - area.x0) / area.width(),
        |y: f64| (y - area.y0) / area.height(),
    );
    Rect::new(
        across(part.x0),
        down(part.y0),
        across(part.x1),
        down(part.y1),
    )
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
pub fn outline_bounds(outline: Option<&Mask>) -> Rect {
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
