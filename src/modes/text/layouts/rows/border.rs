//! The closed lines round a shape and its holes, on which the links begin and end. Lengths are in pitches.

use kurbo::{Point, Vec2};

use super::contour::{Contour, SMOOTHING_PASSES, STEP};
use super::links::RunEnd;
use crate::base::{Mask, SpatialGrid};

/// A hole whose line would be shorter than this has none, because it would look like a stray letter.
const MIN_LENGTH: f64 = 3.5;
/// A line has come back to an earlier point if it passes this near. That is over half a step, so it cannot pass between two.
const MEETING_DISTANCE: f64 = 0.75 * STEP;

/// Whether no row of a shape's pixels is split by a notch or a hole.
pub fn is_one_piece_across(shape: &Mask) -> bool {
    let pieces = |row: &[bool]| row.chunk_by(|a, b| a == b).filter(|piece| piece[0]).count();
    shape
        .inside
        .chunks(shape.grid.cols as usize)
        .all(|row| pieces(row) <= 1)
}

/// A point of the contour that has been passed, with the step that led to it.
struct PassedPoint {
    at: Point,
    step: Vec2,
    /// The number of the run's end that its line began at, and its index in that line.
    origin: usize,
    index: usize,
}

/// Follows the contour through `points` until it meets a passed point, and returns the loop if that point is its own.
/// The loop may leave out the first points, because a line that begins in a narrow inlet steps over it the next time round.
fn new_loop(
    points: impl Iterator<Item = Point>,
    origin: usize,
    passed: &mut SpatialGrid<PassedPoint>,
) -> Option<Vec<Point>> {
    let mut line: Vec<Point> = Vec::new();
    for (index, at) in points.enumerate() {
        let step = line.last().map_or(Vec2::ZERO, |&last| at - last);
        // The far side of an inlet is also near, but it runs in the other direction.
        let is_met = |other: &&PassedPoint| {
            other.at.distance(at) < MEETING_DISTANCE && other.step.dot(step) > 0.0
        };
        if let Some(met) = passed.near(at, MEETING_DISTANCE).find(is_met) {
            return (met.origin == origin).then(|| line.split_off(met.index));
        }
        passed.insert(
            at,
            PassedPoint {
                at,
                step,
                origin,
                index,
            },
        );
        line.push(at);
    }
    None
}

/// A smooth copy of a loop, whose last point is its first.
fn smooth_loop(contour: &Contour, line: &[Point]) -> Vec<Point> {
    // Smoothing keeps a line's ends, so the loop is continued past its start on both sides.
    let overlap = SMOOTHING_PASSES as usize;
    let mut longer: Vec<Point> = line
        .iter()
        .copied()
        .cycle()
        .take(line.len() + 2 * overlap + 1)
        .collect();
    contour.smooth(&mut longer);
    longer[overlap..=overlap + line.len()].to_vec()
}

/// The loops of a `contour` round all rows that pass the ends of the runs. Each end comes with 1 if it is on its run's right,
/// and with -1 if it is on the left. A piece of the shape that has no words gets no line.
pub fn border_lines(
    contour: &Contour,
    run_ends: impl Iterator<Item = (RunEnd, f64)>,
) -> Vec<Vec<Point>> {
    let size = contour.rows.size;
    let mut passed = SpatialGrid::new(size.to_rect(), (size.max_side() / 100.0).max(4.0 * STEP));
    let line_from = |(origin, (place, side)): (usize, (RunEnd, f64))| {
        // Going down on the right and up on the left keeps the shape on the same side of every line.
        let points = contour.points_after(contour.beside(place, side)?, side, side);
        let line = new_loop(points, origin, &mut passed)?;
        (line.len() as f64 * STEP >= MIN_LENGTH).then(|| smooth_loop(contour, &line))
    };
    run_ends.enumerate().filter_map(line_from).collect()
}
