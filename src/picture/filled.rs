//! The region that an artwork fills: a silhouette or what is round it, less any clearing for the captions.

use std::sync::Arc;

use kurbo::{Circle, Point, Rect, Shape, Vec2};

use super::{RESOLUTION, Silhouette};
use crate::base::{Cell, Grid, Mask, bounds};

/// The name of the shape that stands for the whole page, which needs a shape only to have a clearing.
pub const PAGE_SHAPE: &str = "page";
/// The frame round an inverted shape has at most this ratio between its sides.
const MAX_FRAME_ASPECT: f64 = 3.0;

/// Positions are in the pixels of `mask`.
pub struct FilledShape {
    pub mask: Arc<Mask>,
    pub silhouette: Arc<Mask>,
    /// The position of the silhouette's picture.
    pub offset: Vec2,
    pub is_inverted: bool,
    pub clearing: Option<Circle>,
}

/// The box round a mask's inside pixels.
pub fn pixel_bounds(mask: &Mask) -> Rect {
    let ([x, y], size) = bounds(mask.cells());
    Rect::from_origin_size(
        (f64::from(x), f64::from(y)),
        (f64::from(size.cols), f64::from(size.rows)),
    )
}

pub fn pixel_centre([x, y]: Cell) -> Point {
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

/// The mean of some points, and the root of their mean squared distance from it.
pub fn centre_and_spread(points: impl Iterator<Item = Point>) -> (Point, f64) {
    let (sum, squares, count) = points.fold(
        (Vec2::ZERO, 0.0, 0.0),
        |(sum, squares, count): (Vec2, f64, f64), point| {
            (
                sum + point.to_vec2(),
                squares + point.to_vec2().hypot2(),
                count + 1.0,
            )
        },
    );
    let mean = sum / count.max(1.0);
    (
        mean.to_point(),
        (squares / count.max(1.0) - mean.hypot2()).max(0.0).sqrt(),
    )
}

impl Silhouette {
    /// A rectangle whose width over its height is `aspect`.
    pub fn page(aspect: f64) -> Self {
        let [cols, rows] = [aspect, aspect.recip()]
            .map(|side| (f64::from(RESOLUTION) * side.min(1.0)).ceil() as u32);
        let pixels = Arc::new(Mask::full(Grid { cols, rows }));
        Self {
            name: PAGE_SHAPE.to_owned(),
            pixels,
            colors: None,
            sha256: None,
            frame_aspect: None,
            clearing: None,
        }
    }

    pub fn filled(&self, is_inverted: bool) -> FilledShape {
        let (mut mask, mut offset) = (self.pixels.clone(), [0; 2]);
        if is_inverted {
            let grid;
            (grid, offset) = self.frame();
            mask = Arc::new(Mask::from_fn(grid, |[x, y]| {
                !self
                    .pixels
                    .has([x.wrapping_sub(offset[0]), y.wrapping_sub(offset[1])])
            }));
        }
        let clearing = self.clearing.map(|radius| {
            let (centre, _) = centre_and_spread(mask.cells().map(pixel_centre));
            Circle::new(centre, radius * pixel_bounds(&mask).size().min_side())
        });
        if let Some(clearing) = clearing {
            mask = Arc::new(Mask::from_fn(mask.grid, |cell| {
                mask.has(cell) && !clearing.contains(pixel_centre(cell))
            }));
        }
        FilledShape {
            mask,
            silhouette: self.pixels.clone(),
            offset: Vec2::new(offset[0].into(), offset[1].into()),
            is_inverted,
            clearing,
        }
    }

    /// The picture's frame grown to `frame_aspect`, and the picture's position in it. The frame does not grow on a side
    /// that the shape touches, so that a skyline stays on the ground.
    fn frame(&self) -> (Grid, Cell) {
        let own = [self.pixels.grid.cols, self.pixels.grid.rows];
        let Some(aspect) = self
            .frame_aspect
            .filter(|&aspect| aspect > 0)
            .map(|aspect| {
                (f64::from(aspect) / 1000.0).clamp(MAX_FRAME_ASPECT.recip(), MAX_FRAME_ASPECT)
            })
        else {
            return (self.pixels.grid, [0; 2]);
        };
        let (wanted, (corner, size)) = (
            [f64::from(own[1]) * aspect, f64::from(own[0]) / aspect],
            bounds(self.pixels.cells()),
        );
        let [(cols, x), (rows, y)] = [(0, size.cols), (1, size.rows)].map(|(axis, length)| {
            let extra = (wanted[axis] as u32).saturating_sub(own[axis]);
            match (corner[axis] == 0, corner[axis] + length == own[axis]) {
                (true, true) => (own[axis], 0),
                (true, false) => (own[axis] + extra, 0),
                (false, true) => (own[axis] + extra, extra),
                (false, false) => (own[axis] + extra, extra / 2),
            }
        });
        (Grid { cols, rows }, [x, y])
    }
}
