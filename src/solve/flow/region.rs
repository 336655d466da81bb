//! The region that a line has to fill, as a signed distance field. Lengths are in pitches.

use kurbo::{Point, Rect, Size, Vec2};

use crate::base::curves::resampled;
use crate::base::{Field, Grid};
use crate::solve::stencil::Stencil;

/// The resolution of the distance field.
const SAMPLES_PER_PITCH: f64 = 3.0;
/// The empty margin around the shape, in pitches, where bridges between its pieces may run.
const MARGIN: f64 = 3.0;

pub struct Region {
    /// The size of the shape's bounding box, whose top left corner is the origin.
    pub size: Size,
    /// The signed distance to the outline: positive inside the shape and negative outside.
    pub depth: Field,
}

impl Region {
    /// Scales the shape to `area` square pitches. Without a shape, the region is a rectangle whose width divided by its
    /// height is `aspect`.
    pub fn new(shape: Option<&Stencil>, aspect: f64, area: f64) -> Self {
        let size = Self::size(shape, aspect, area);
        let [cols, rows] = [size.width, size.height]
            .map(|side| ((side + 2.0 * MARGIN) * SAMPLES_PER_PITCH) as usize);
        let field = Rect::from_center_size(
            size.to_rect().center(),
            Size::new((cols - 1) as f64, (rows - 1) as f64) / SAMPLES_PER_PITCH,
        );
        let blank = Field {
            area: field,
            cols,
            rows,
            values: vec![0.0; cols.saturating_mul(rows)],
        };
        let Some(stencil) = shape else {
            let depth = blank.map(|at, _| {
                at.x.min(size.width - at.x)
                    .min(at.y)
                    .min(size.height - at.y)
            });
            return Self { size, depth };
        };
        let cover = stencil.cover(
            Grid {
                cols: cols as u32,
                rows: rows as u32,
            },
            SAMPLES_PER_PITCH * size.width / stencil.size()[0],
        );
        let cover = Field {
            values: cover.collect(),
            ..blank
        };
        let outline: Vec<Point> = cover
            .contours(0.5)
            .iter()
            .flat_map(|edge| resampled(edge, 0.5 / SAMPLES_PER_PITCH))
            .collect();
        let (mut depth, _) = cover.nearest(&outline);
        depth
            .values
            .iter_mut()
            .zip(&cover.values)
            .for_each(|(depth, cover)| *depth = depth.copysign(cover - 0.5));
        Self { size, depth }
    }

    pub fn size(shape: Option<&Stencil>, aspect: f64, area: f64) -> Size {
        match shape {
            Some(stencil) => {
                Size::from(<(f64, f64)>::from(stencil.size())) * (area / stencil.area()).sqrt()
            }
            None => Size::new(
                (area * aspect).sqrt().max(1.0),
                (area / aspect).sqrt().max(1.0),
            ),
        }
    }

    /// The gradient of the depth, which points into the shape and has a length of at most about 1.
    pub fn inwards(&self, at: Point) -> Vec2 {
        let slope =
            |by: Vec2| (self.depth.at(at + by) - self.depth.at(at - by)) * SAMPLES_PER_PITCH;
        Vec2::new(
            slope(Vec2::new(0.5 / SAMPLES_PER_PITCH, 0.0)),
            slope(Vec2::new(0.0, 0.5 / SAMPLES_PER_PITCH)),
        )
    }
}
