//! The way between the end of a row and a gutter. Lengths are in pitches.

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point};

use super::contour::Contour;
use super::links::{CLEARANCE, RunEnd};
use crate::solve::rows::Rows;

/// How far past a run's end a round turn reaches, for an ordinary row.
pub const TURN_REACH: f64 = 0.4;
/// The longest way along the contour from the middle of a row to its gutter.
const MAX_CONTOUR_LENGTH: f64 = 9.0;
/// A link leaves the contour at most this long before its gutter, which decides how round its corner is.
const CORNER_SIZE: f64 = 0.12;
/// It also leaves the contour once it is this near the gutter.
const MIN_WEDGE_WIDTH: f64 = 0.06;
/// The least distance from a turn to the other gutter of its row, for an ordinary row.
const GUTTER_DISTANCE: f64 = 0.14;
/// The furthest that a corner is moved to lie on a border.
const MAX_BORDER_DISTANCE: f64 = 0.1;

#[derive(Clone)]
pub struct RowTurn {
    /// The points that the line bends towards, from its free end to the corner in the gutter.
    pub points: Vec<Point>,
    /// The number of those that come before the one beside the word. They only add to the outline.
    pub free_points: usize,
    /// The length of the step along the gutter next to the corner.
    pub width: f64,
    /// Whether a border draws all of the turn but its corner.
    pub is_on_border: bool,
}

impl RowTurn {
    /// A half circle from `place` to the gutter under its row if `downwards` is 1, or to the one over it if that is -1.
    /// `side` is 1 on the word's right, and -1 on its left.
    pub fn round(rows: &Rows, place: RunEnd, side: f64, downwards: f64) -> Self {
        let [near, far] = [CLEARANCE, TURN_REACH]
            .map(|length| place.moved(rows, place.at.x + side * place.scaled(length)));
        Self {
            points: vec![near, far, place.in_gutter(rows, far.x, downwards)],
            free_points: 0,
            is_on_border: false,
            width: place.scaled(2.0 * (TURN_REACH - CLEARANCE)),
        }
    }

    /// A turn that follows the contour from beside the word, unless the contour does not lead to the gutter.
    pub fn along(contour: &Contour, place: RunEnd, side: f64, downwards: f64) -> Option<Self> {
        let (rows, corner_size) = (contour.rows, place.scaled(CORNER_SIZE).min(CORNER_SIZE));
        let to_gutter = |point: Point| place.distance_to_gutter(rows, point, downwards);
        let mut points = vec![contour.beside(place, side)?];
        let mut onwards = contour
            .follow(points[0], side, downwards, MAX_CONTOUR_LENGTH)
            .take_while(|&point| {
                place.distance_to_gutter(rows, point, -downwards) > place.scaled(GUTTER_DISTANCE)
            });
        let x = loop {
            let (before, last) = (points[points.len() - 1], onwards.next()?);
            points.push(last);
            // The line keeps its direction from the contour to the gutter, so a shallow contour makes a point and no hairpin.
            let (left, approach) = (
                to_gutter(last),
                (to_gutter(before) - to_gutter(last)).max(1e-9),
            );
            if left < MIN_WEDGE_WIDTH || left / approach * before.distance(last) < corner_size {
                break last.x
                    + (left / approach * (last.x - before.x)).clamp(-corner_size, corner_size);
            }
        };
        points.push(place.in_gutter(rows, x, downwards));
        Some(Self {
            points,
            free_points: 0,
            is_on_border: false,
            width: 1.5 * corner_size,
        })
    }

    /// Lengthens a turn that follows the contour by the points of a `free_end`, which lead away from it, and smooths it.
    pub fn extend(&mut self, contour: &Contour, free_end: &[Point]) {
        self.free_points = free_end.len();
        self.points.splice(..0, free_end.iter().rev().copied());
        let corner = self.points.len() - 1;
        contour.smooth(&mut self.points[..corner]);
    }

    /// The part that a reader follows, which begins beside the word.
    pub fn without_free_end(mut self) -> Self {
        self.points.drain(..std::mem::take(&mut self.free_points));
        self
    }

    /// Leaves a turn that follows the contour to be drawn by the `border`, if that passes its corner. The corner moves onto the
    /// border, because smoothing has taken that off the contour by a little.
    pub fn merge_into(&mut self, border: &[Vec<Point>]) {
        let corner = self.points.len() - 1;
        let leaving = self.points[corner - 1].midpoint(self.points[corner]);
        let segments = border.iter().flat_map(|line| line.windows(2));
        let shifts = segments.map(|pair| {
            let segment = Line::new(pair[0], pair[1]);
            segment.eval(segment.nearest(leaving, 0.0).t) - leaving
        });
        let shift = shifts.min_by(|a, b| a.hypot2().total_cmp(&b.hypot2()));
        if let Some(shift) = shift.filter(|shift| shift.length() < MAX_BORDER_DISTANCE) {
            self.points[corner - 1..]
                .iter_mut()
                .for_each(|point| *point += shift);
            self.is_on_border = true;
        }
    }

    pub fn corner(&self) -> Point {
        self.points[self.points.len() - 1]
    }
}
