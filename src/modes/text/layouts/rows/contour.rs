//! The curve that runs just outside the shape and the letters of one row, or of all. Links follow it, and so draw the silhouette.
//! Lengths are in pitches.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use super::links::RunEnd;
use crate::base::curves::unit_vector;
use crate::base::smoothstep;
use crate::solve::rows::{RowOutline, Rows, RunProfile};

/// The distance between the points of a contour.
pub const STEP: f64 = 0.08;
/// How far the contour lies outside the shape, and at least how far outside letters that reach out of it.
pub const SHAPE_OFFSET: f64 = 0.23;
const LETTER_OFFSET: f64 = 0.155;
/// How far the contour stays from the link or the arrow in a gap between two runs.
const GAP_OFFSET: f64 = 0.19;
/// The furthest from the shape that a line may cross a gap in its row, such as a fish's waist.
const MAX_BRIDGE_HEIGHT: f64 = 1.1;
/// The furthest along its row that the contour is looked for from a word's end.
const MAX_DISTANCE: f64 = 8.0;
/// The longest that a contour is followed, relative to the longer side of the shape.
const MAX_LENGTH: f64 = 8.0;
/// The narrowest inlet that a line enters.
const MIN_INLET_WIDTH: f64 = 0.1;
/// The directions in which the next point is looked for, and the times that the angle between two of them is then halved.
const DIRECTIONS: u32 = 16;
const HALVINGS: u32 = 6;
/// The passes of smoothing that remove the steps of the shape's pixels.
pub const SMOOTHING_PASSES: u32 = 24;
/// Smoothing moves a point by at most the first number of the shape's pixels, and the second of pitches.
const MAX_SHIFT: (f64, f64) = (2.5, 0.055);

pub struct EnclosedRun<'a> {
    pub row: usize,
    pub profile: &'a RunProfile,
    /// The x of the left and the right end of the run's words.
    pub ends: [f64; 2],
}

pub struct Contour<'a> {
    pub rows: &'a Rows,
    pub outline: &'a RowOutline,
    /// The runs that the contour goes round, from the top row down.
    pub runs: Vec<EnclosedRun<'a>>,
    /// The ends of each link or arrow between two runs.
    pub gaps: Vec<[RunEnd; 2]>,
}

impl Contour<'_> {
    /// Whether a gap between two runs is so far from the shape that a line across it would spoil the silhouette.
    pub fn has_deep_gap(&self) -> bool {
        self.gaps.iter().any(|&[from, to]| {
            let middle = from.moved(self.rows, from.at.x.midpoint(to.at.x));
            !self.outline.is_near(middle, MAX_BRIDGE_HEIGHT)
        })
    }

    pub fn distance_to_letters(&self, point: Point) -> f64 {
        let distances = self
            .runs
            .iter()
            .map(|run| run.profile.distance(point, run.ends));
        distances.fold(f64::MAX, f64::min)
    }

    /// Whether a point of the contour has left the shape to pass over the link between two runs.
    pub fn is_bridging(&self, point: Point) -> bool {
        self.is_near_gap_link(point, GAP_OFFSET + STEP / 4.0)
    }

    fn is_near_gap_link(&self, point: Point, distance: f64) -> bool {
        self.gaps.iter().any(|&[from, to]| {
            let share = (point.x - from.at.x) / (to.at.x - from.at.x);
            let [from_y, to_y] = [from, to].map(|end| end.moved(self.rows, point.x).y);
            (0.0..1.0).contains(&share)
                && (from_y + (to_y - from_y) * smoothstep(share) - point.y).abs() < distance
        })
    }

    /// Only the row that a point is in and its two neighbours are measured, which keeps a contour round many rows quick.
    fn is_near_letters(&self, point: Point) -> bool {
        let next_row = self.rows.edges_above(point);
        let first = self.runs.partition_point(|run| run.row + 2 < next_row);
        let mut near = self.runs[first..]
            .iter()
            .take_while(|run| run.row <= next_row);
        near.any(|run| run.profile.distance(point, run.ends) < LETTER_OFFSET)
    }

    fn encloses(&self, point: Point) -> bool {
        self.outline.is_near(point, SHAPE_OFFSET)
            || self.is_near_letters(point)
            || self.is_near_gap_link(point, GAP_OFFSET)
    }

    /// The point at which a `way` first passes from inside the contour to outside. Its parameter runs from 0 to `count`.
    fn exit(&self, way: impl Fn(f64) -> Point, count: u32) -> Option<Point> {
        let mut steps = (0..=count).map(f64::from);
        steps.find(|&step| self.encloses(way(step)))?;
        let outside = steps.find(|&step| !self.encloses(way(step)))?;
        let halve = |outside: f64, halving: u32| {
            let nearer = outside - 1.0 / f64::from(1 << halving);
            if self.encloses(way(nearer)) {
                outside
            } else {
                nearer
            }
        };
        Some(way((1..=HALVINGS).fold(outside, halve)))
    }

    /// The point of the contour that is level with the end of a word, on its right if `side` is 1 and on its left if it is -1.
    pub fn beside(&self, place: RunEnd, side: f64) -> Option<Point> {
        let way = |step: f64| place.moved(self.rows, place.at.x + side * STEP * step);
        self.exit(way, (MAX_DISTANCE / STEP) as u32)
    }

    /// The points after `start`, which is beside a word on that `side`. They begin downwards if `downwards` is 1, and upwards
    /// if it is -1, and they go round the loop without end.
    pub fn points_after(
        &self,
        start: Point,
        side: f64,
        downwards: f64,
    ) -> impl Iterator<Item = Point> {
        let clockwise = side * downwards;
        let next = move |&(here, inwards): &(Point, Vec2)| {
            let around = |step: f64| {
                let rotation = unit_vector(-clockwise * TAU * step / f64::from(DIRECTIONS));
                here + inwards * rotation.x + inwards.turn_90() * rotation.y
            };
            let next = self.exit(around, DIRECTIONS)?;
            Some((next, clockwise * (next - here).turn_90()))
        };
        std::iter::successors(Some((start, Vec2::new(-side * STEP, 0.0))), next)
            .map(|(point, _)| point)
            .skip(1)
    }

    /// The points of [`Self::points_after`] over a `length`. They stop short of closing a loop.
    pub fn follow(
        &self,
        start: Point,
        side: f64,
        downwards: f64,
        length: f64,
    ) -> impl Iterator<Item = Point> {
        self.points_after(start, side, downwards)
            .enumerate()
            .take_while(move |&(index, point)| index < 3 || point.distance(start) > 2.0 * STEP)
            .map(|(_, point)| point)
            .take((length.min(MAX_LENGTH * self.rows.size.max_side()) / STEP) as usize)
    }

    /// Smooths points of the contour, and keeps their ends and corners.
    pub fn smooth(&self, points: &mut [Point]) {
        let (rough, max_shift) = (
            points.to_vec(),
            (MAX_SHIFT.0 * self.outline.pixel).min(MAX_SHIFT.1),
        );
        for _ in 0..SMOOTHING_PASSES {
            for index in 1..points.len().saturating_sub(1) {
                let shift = points[index - 1]
                    .midpoint(points[index + 1])
                    .midpoint(points[index])
                    - rough[index];
                points[index] =
                    rough[index] + shift * (max_shift / shift.length().max(1e-12)).min(1.0);
            }
        }
    }
}

/// Collects points of a contour so that the line never touches itself. It cuts off each narrow inlet, and ends before
/// it would close a larger loop.
pub fn without_inlets(points: impl Iterator<Item = Point>) -> Vec<Point> {
    /// The most points that an inlet has.
    const MAX_INLET_POINTS: usize = 200;
    let mut line: Vec<Point> = Vec::new();
    for point in points {
        let is_touched =
            |earlier: &Point| earlier.distance_squared(point) < MIN_INLET_WIDTH * MIN_INLET_WIDTH;
        match line[..line.len().saturating_sub(2)]
            .iter()
            .position(is_touched)
        {
            Some(other_side) if line.len() - other_side > MAX_INLET_POINTS => break,
            Some(other_side) => line.truncate(other_side + 1),
            None => {}
        }
        line.push(point);
    }
    line
}
