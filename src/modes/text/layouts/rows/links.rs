//! The links between runs. Each keeps to its own row and to the gutter under it, so no two cross. Lengths are in pitches.

use std::ops::Range;

use kurbo::Point;

use crate::base::smoothstep;
use crate::draw::figures::Curve;
use crate::solve::rows::Rows;

/// How far past a run's end its link turns, and how far from the letters the link begins, for an ordinary row.
pub const TURN_REACH: f64 = 0.4;
const CLEARANCE: f64 = 0.11;
/// The least distance between the points that a link is drawn through.
const MIN_STEP: f64 = 0.25;
/// A link is faint where it is further than this from the runs above and below it.
const FAINT_DISTANCE: f64 = 0.6;

/// A place at the end of a word, where a link begins or ends.
#[derive(Clone, Copy)]
pub struct RunEnd {
    pub row: usize,
    pub at: Point,
    /// The height of the row there, and the share of it that is above the place.
    pub height: f64,
    depth: f64,
}

impl RunEnd {
    pub fn new(rows: &Rows, row: usize, at: Point) -> Self {
        let [top, bottom] = rows.span_at(row, at.x);
        Self {
            row,
            at,
            height: bottom - top,
            depth: (at.y - top) / (bottom - top),
        }
    }

    /// The point at the same depth in the row, at another x.
    pub fn moved(&self, rows: &Rows, x: f64) -> Point {
        point_in_row(rows, self.row, x, self.depth)
    }

    /// A length for an ordinary row, scaled for this one.
    pub fn scaled(&self, length: f64) -> f64 {
        length * self.height.min(self.height.sqrt())
    }

    /// The point at which a link clears the letters, and the one at which it turns. `side` is 1 on the word's right,
    /// and -1 on its left.
    pub fn way_out(&self, rows: &Rows, side: f64) -> [Point; 2] {
        [CLEARANCE, TURN_REACH]
            .map(|length| self.moved(rows, self.at.x + side * self.scaled(length)))
    }

    /// The length of the step along the gutter next to a turn. It is as long as the turn is wide, which makes the turn round.
    pub fn turn_width(&self) -> f64 {
        self.scaled(2.0 * (TURN_REACH - CLEARANCE))
    }
}

fn point_in_row(rows: &Rows, row: usize, x: f64, depth: f64) -> Point {
    let [top, bottom] = rows.span_at(row, x);
    Point::new(x, top + (bottom - top) * depth)
}

/// Evenly spaced values of x from one to another, both included, each with its share of the way.
pub fn steps(rows: &Rows, from: f64, to: f64) -> impl Iterator<Item = (f64, f64)> {
    let count = ((to - from).abs() / MIN_STEP.max(rows.edges[0].spacing / 2.0))
        .ceil()
        .max(1.0) as u32;
    (0..=count)
        .map(move |step| f64::from(step) / f64::from(count))
        .map(move |share| (from + (to - from) * share, share))
}

pub fn curve_about(points: &[Point], origin: Point) -> Curve {
    Curve::towards(
        &points
            .iter()
            .map(|&point| (point - origin).to_point())
            .collect::<Vec<_>>(),
    )
    .with_arrow_size(0.0)
}

/// The link across a gap in a row, about `origin`, and its parts that are faint, which is all of them.
pub fn gap_link(
    rows: &Rows,
    from: RunEnd,
    to: RunEnd,
    origin: Point,
) -> (Curve, Vec<Range<usize>>) {
    let clearance = from.scaled(1.5 * CLEARANCE) * (to.at.x - from.at.x).signum();
    let along = |(x, share): (f64, f64)| {
        point_in_row(
            rows,
            from.row,
            x,
            from.depth + (to.depth - from.depth) * smoothstep(share),
        )
    };
    let points: Vec<Point> = steps(rows, from.at.x + clearance, to.at.x - clearance)
        .map(along)
        .collect();
    let curve = curve_about(&points, origin);
    let all = 0..curve.curves().len();
    (curve, vec![all])
}

/// The link from the end of the last `run` of a row to the start of the next row, about `origin`, and its parts that are
/// faint because they cross a hole in the shape. `direction` is 1 for a text that runs to the right, and otherwise -1.
pub fn return_link(
    rows: &Rows,
    run: usize,
    [from, to]: [RunEnd; 2],
    direction: f64,
    origin: Point,
) -> (Curve, Vec<Range<usize>>) {
    let (leaving, arriving) = (from.way_out(rows, direction), to.way_out(rows, -direction));
    let (turn_out, turn_in) = (leaving[1].x, arriving[1].x);
    // Where rows are empty, the link crosses from the gutter under one row to the gutter over the other.
    let in_gutter = |x: f64, share: f64| {
        let (above, below) = (rows.edges[from.row + 1].at(x), rows.edges[to.row].at(x));
        Point::new(x, above + (below - above) * smoothstep(share))
    };
    let mut points = vec![leaving[0], leaving[1], in_gutter(turn_out, 0.0)];
    let (first, last) = (from.turn_width(), to.turn_width());
    if (turn_in - turn_out).abs() > first + last + MIN_STEP / 2.0 {
        let back = (turn_in - turn_out).signum();
        points.extend(
            steps(rows, turn_out + back * first, turn_in - back * last)
                .map(|(x, share)| in_gutter(x, share)),
        );
    }
    points.extend([in_gutter(turn_in, 1.0), arriving[1], arriving[0]]);

    let above = rows.runs[..=run]
        .iter()
        .rev()
        .take_while(|other| other.row == from.row);
    let beside: Vec<_> = above
        .chain(
            rows.runs[run + 1..]
                .iter()
                .take_while(|other| other.row == to.row),
        )
        .collect();
    let is_faint = |index: usize| {
        let (Point { x, y }, is_turn) = (points[index], index < 3 || index + 3 >= points.len());
        let is_near = |other: &&crate::solve::rows::RowRun| {
            let edge = rows.edges[if other.row == from.row {
                from.row + 1
            } else {
                to.row
            }]
            .at(x);
            (other.left - x).max(x - other.right).max((edge - y).abs()) < FAINT_DISTANCE
        };
        !is_turn && !beside.iter().any(is_near)
    };
    // Each part of the curve bends round the point after the one with its index.
    let mut faint_parts: Vec<Range<usize>> = Vec::new();
    for part in (0..points.len() - 2).filter(|&part| is_faint(part + 1)) {
        match faint_parts.last_mut() {
            Some(last) if last.end == part => last.end += 1,
            _ => faint_parts.push(part..part + 1),
        }
    }
    (curve_about(&points, origin), faint_parts)
}
