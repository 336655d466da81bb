//! A flowing line drawn bare, and the film of its growing.

use std::ops::Range;

use kurbo::{BezPath, ParamCurve, Point, Rect};

use super::context::DrawContext;
use super::during;
use super::mapping::PageMapping;
use crate::base::Grid;
use crate::base::curves::spline_segment;
use crate::scene::{Mark, Scene};

/// The palette flows along it in this many steps.
const SHADES: usize = 600;
/// The shares of the film by which its walk has been drawn, and by which that has relaxed.
const SOWN: f64 = 0.18;
const RELAXED: f64 = 0.6;
/// A bridge's width, as a share of the line's.
const BRIDGE: f64 = 0.4;

/// The whole pitches that a line takes up.
pub fn frame_of(bounds: Rect) -> Grid {
    Grid {
        cols: bounds.width() as u32 + 2,
        rows: bounds.height() as u32 + 2,
    }
}

/// A line, in pitches, of which the share `drawn` shows.
#[derive(Clone, Copy)]
pub struct Trace<'a> {
    pub points: &'a [Point],
    pub bridges: &'a [Range<usize>],
    pub mapping: PageMapping,
    pub drawn: f64,
}

impl Trace<'_> {
    /// `width` is in pitches.
    pub fn draw(&self, scene: &mut Scene, context: &DrawContext, width: f64, opacity: f64) {
        let (count, shown) = (self.points.len(), self.drawn * self.points.len() as f64);
        let to_page = self.mapping.at([0, 0]);
        let bend = |index: usize| {
            (to_page * spline_segment(self.points, index))
                .subsegment(0.0..(shown - index as f64).min(1.0))
        };
        let is_bridge = |index: usize| {
            self.bridges
                .get(self.bridges.partition_point(|bridge| bridge.end <= index))
                .is_some_and(|bridge| bridge.contains(&index))
        };
        let kind = |index: usize| (index * SHADES / count, is_bridge(index));
        for run in (0..count.min(shown.ceil() as usize))
            .collect::<Vec<_>>()
            .chunk_by(|&a, &b| kind(a) == kind(b))
        {
            let (shade, is_bridge) = kind(run[0]);
            let path = BezPath::from_path_segments(run.iter().map(|&index| bend(index).into()));
            let mark = Mark::stroke(
                path,
                width * self.mapping.pitch * if is_bridge { BRIDGE } else { 1.0 },
            );
            // It fades by its colour, since the ends of its parts overlap.
            scene.draw(
                mark,
                context.dimmed(context.flow(shade as f64 / SHADES as f64), opacity),
            );
        }
    }
}

/// A line as it was after each round of relaxing.
pub struct Growth(pub Vec<Vec<Point>>);

impl Growth {
    /// The line at the share `t` of a film, and how far the film has come since the line came to rest.
    pub fn at(&self, t: f64, mapping: PageMapping) -> (Trace<'_>, f64) {
        // Most of the change is in the first rounds, so those are given more time.
        let round = (during(t, SOWN, RELAXED).powi(2) * (self.0.len() - 1) as f64) as usize;
        (
            Trace {
                points: &self.0[round],
                bridges: &[],
                mapping,
                drawn: during(t, 0.0, SOWN),
            },
            during(t, RELAXED, 1.0),
        )
    }
}
