//! The box round everything that rows draw, which is what gets fitted to the page.

use kurbo::{Circle, Rect, Shape, Size};

use super::{MARKER_DISTANCE, MARKER_RADIUS, RowsPlacement};
use crate::modes::text::layouts::rows::turn::TURN_REACH;

/// The steps in which a run is followed to find its highest and lowest point.
const SAMPLES: u32 = 16;

impl RowsPlacement {
    /// The box round all runs, lines and stars, with room at the runs' ends for round turns and markers.
    pub(super) fn drawn_box(&self) -> Rect {
        let rows = &self.solution.rows;
        let column = |(row, x): (usize, f64)| {
            let [top, bottom] = rows.span_at(row, x);
            let reach = (TURN_REACH * (bottom - top).sqrt()).max(MARKER_RADIUS + MARKER_DISTANCE);
            Rect::from_center_size(
                (x, top.midpoint(bottom)),
                Size::new(2.0 * reach, bottom - top),
            )
        };
        let samples = rows.runs.iter().flat_map(|run| {
            (0..=SAMPLES).map(|at| {
                (
                    run.row,
                    run.left + (run.right - run.left) * f64::from(at) / f64::from(SAMPLES),
                )
            })
        });
        let runs = samples
            .map(column)
            .reduce(|all, next| all.union(next))
            .unwrap_or_default();
        let runs = runs.intersect(rows.size.to_rect().inflate(rows.size.max_side(), 0.0));
        let circles = self
            .outline_points()
            .map(|point| Circle::new(point, MARKER_RADIUS))
            .chain(self.stars.iter().map(|&(_, star)| star));
        circles.fold(runs, |all, circle| all.union(circle.bounding_box()))
    }
}
