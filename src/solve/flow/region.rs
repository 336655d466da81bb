//! What a line has to fill, as the depth inside it of every point. Lengths are in pitches.

use kurbo::{Point, Rect, Size, Vec2};

use crate::base::curves::resampled;
use crate::base::{Field, Grid};
use crate::solve::stencil::Stencil;

/// Samples to a pitch.
const FINENESS: f64 = 3.0;
/// The open ground round the shape, where bridges between its pieces may run.
const SURROUND: f64 = 3.0;

pub struct Region {
    /// The shape's box, from the origin.
    pub size: Size,
    /// Negative outside.
    pub depth: Field,
}

impl Region {
    /// The shape, or else a rectangle of the proportions `aspect`, at the scale at which it has this area.
    pub fn new(shape: Option<&Stencil>, aspect: f64, area: f64) -> Self {
        let size = Self::size(shape, aspect, area);
        let [cols, rows] =
            [size.width, size.height].map(|side| ((side + 2.0 * SURROUND) * FINENESS) as usize);
        let field = Rect::from_center_size(
            size.to_rect().center(),
            Size::new((cols - 1) as f64, (rows - 1) as f64) / FINENESS,
        );
        let blank = Field {
            area: field,
            cols,
            rows,
            values: vec![0.0; cols * rows],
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
            FINENESS * size.width / stencil.size()[0],
        );
        let cover = Field {
            values: cover.collect(),
            ..blank
        };
        let outline: Vec<Point> = cover
            .contours(0.5)
            .iter()
            .flat_map(|edge| resampled(edge, 0.5 / FINENESS))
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

    /// The way in which the depth grows, at most one long.
    pub fn inwards(&self, at: Point) -> Vec2 {
        let slope = |by: Vec2| (self.depth.at(at + by) - self.depth.at(at - by)) * FINENESS;
        Vec2::new(
            slope(Vec2::new(0.5 / FINENESS, 0.0)),
            slope(Vec2::new(0.0, 0.5 / FINENESS)),
        )
    }
}
