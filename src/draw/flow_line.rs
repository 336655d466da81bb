//! Draws a flow line without letters, and animates its growth.

use std::ops::Range;

use kurbo::{BezPath, ParamCurve, Point, Rect};

use super::context::DrawContext;
use super::mapping::PageMapping;
use super::{during, gradient_step};
use crate::base::Grid;
use crate::base::curves::spline_segment;
use crate::scene::{Mark, Scene};

/// The number of colours in the gradient along a line.
const GRADIENT_STEPS: usize = 600;
/// The share of the animation by which the starting walk has been drawn.
const DRAWING_END: f64 = 0.18;
/// The share of the animation by which the line has relaxed.
const RELAXING_END: f64 = 0.6;
/// A bridge's width, as a share of the line's.
const BRIDGE_WIDTH: f64 = 0.4;

/// The size of a line's bounds, in whole pitches.
pub fn frame_of(bounds: Rect) -> Grid {
    Grid {
        cols: bounds.width() as u32 + 2,
        rows: bounds.height() as u32 + 2,
    }
}

/// A flow line to draw, with its points in pitches. Only the first share `drawn` of the line is shown.
#[derive(Clone, Copy)]
pub struct PartialLine<'a> {
    pub points: &'a [Point],
    pub bridges: &'a [Range<usize>],
    pub mapping: PageMapping,
    pub drawn: f64,
}

impl PartialLine<'_> {
    /// Draws the line, `width` pitches wide.
    pub fn draw(&self, scene: &mut Scene, context: &DrawContext, width: f64, opacity: f64) {
        let (count, shown) = (self.points.len(), self.drawn * self.points.len() as f64);
        let to_page = self.mapping.at([0, 0]);
        let curve_at = |index: usize| {
            (to_page * spline_segment(self.points, index))
                .subsegment(0.0..(shown - index as f64).min(1.0))
        };
        let is_bridge = |index: usize| {
            self.bridges
                .get(self.bridges.partition_point(|bridge| bridge.end <= index))
                .is_some_and(|bridge| bridge.contains(&index))
        };
        let kind = |index: usize| {
            (
                gradient_step(index, count, GRADIENT_STEPS),
                is_bridge(index),
            )
        };
        for run in (0..count.min(shown.ceil() as usize))
            .collect::<Vec<_>>()
            .chunk_by(|&a, &b| kind(a) == kind(b))
        {
            let (shade, is_bridge) = kind(run[0]);
            let path = BezPath::from_path_segments(run.iter().map(|&index| curve_at(index).into()));
            let mark = Mark::stroke(
                path,
                width * self.mapping.pitch * if is_bridge { BRIDGE_WIDTH } else { 1.0 },
            );
            // The line fades by its colour rather than by its alpha, because the ends of its runs overlap.
            scene.draw(
                mark,
                context.dimmed(context.flow(shade as f64 / GRADIENT_STEPS as f64), opacity),
            );
        }
    }
}

/// A flow line's points after each recorded iteration of relaxing.
pub struct Growth(pub Vec<Vec<Point>>);

impl Growth {
    /// The line at the share `t` of an animation, and the progress from 0 to 1 through the time after the line has relaxed.
    pub fn at(&self, t: f64, mapping: PageMapping) -> (PartialLine<'_>, f64) {
        // Most of the change is in the first iterations, so those are given more time.
        let iteration =
            (during(t, DRAWING_END, RELAXING_END).powi(2) * (self.0.len() - 1) as f64) as usize;
        (
            PartialLine {
                points: &self.0[iteration],
                bridges: &[],
                mapping,
                drawn: during(t, 0.0, DRAWING_END),
            },
            during(t, RELAXING_END, 1.0),
        )
    }
}
