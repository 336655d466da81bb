//! The links between runs. Each keeps to its own row and to the gutter under it, so no two cross. Lengths are in pitches.

use kurbo::Point;

use super::contour::SHAPE_OFFSET;
use super::turn::RowTurn;
use crate::base::smoothstep;
use crate::draw::figures::Curve;
use crate::solve::rows::{RowOutline, RowRun, Rows};

/// How far from the letters a link begins, for an ordinary row.
pub const CLEARANCE: f64 = 0.11;
/// The least distance between the points that a link is drawn through.
const MIN_STEP: f64 = 0.25;
/// The opacity of a link where it crosses a gap in the shape.
const FAINT_OPACITY: f64 = 0.16;
/// A link is faint where it is further than this from the runs above and below it.
const FAINT_DISTANCE: f64 = 0.6;
/// In a silhouette, the step in which a link turns faint is cut into this many parts, so that its full part ends on a hole's outline.
const EDGE_PARTS: u32 = 8;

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
        Self {
            row,
            at,
            height: rows.height_at(row, at.x),
            depth: rows.depth_of(row, at),
        }
    }

    /// The point at the same depth in the row, at another x.
    pub fn moved(&self, rows: &Rows, x: f64) -> Point {
        rows.point_at(self.row, x, self.depth)
    }

    /// The point at `x` in the gutter under the row if `downwards` is 1, or in the one over it if that is -1.
    pub fn in_gutter(&self, rows: &Rows, x: f64, downwards: f64) -> Point {
        rows.point_at(self.row, x, downwards.max(0.0))
    }

    /// How far a point is from that gutter. It is negative beyond the gutter.
    pub fn distance_to_gutter(&self, rows: &Rows, point: Point, downwards: f64) -> f64 {
        downwards * (self.in_gutter(rows, point.x, downwards).y - point.y)
    }

    /// A length for an ordinary row, scaled for this one.
    pub fn scaled(&self, length: f64) -> f64 {
        length * self.height.min(self.height.sqrt())
    }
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

/// The link across a gap in a row, about `origin`, and the opacity of each of its parts.
/// It begins `arrow_room` further from its first word than it ends from the next.
pub fn gap_link(
    rows: &Rows,
    from: RunEnd,
    to: RunEnd,
    arrow_room: f64,
    origin: Point,
) -> (Curve, Vec<f64>) {
    let direction = (to.at.x - from.at.x).signum();
    let clearance = from.scaled(1.5 * CLEARANCE) * direction;
    let along = |(x, share): (f64, f64)| {
        rows.point_at(
            from.row,
            x,
            from.depth + (to.depth - from.depth) * smoothstep(share),
        )
    };
    let points: Vec<Point> = steps(
        rows,
        from.at.x + clearance + arrow_room * direction,
        to.at.x - clearance,
    )
    .map(along)
    .collect();
    let curve = curve_about(&points, origin);
    let opacities = vec![FAINT_OPACITY; curve.curves().len()];
    (curve, opacities)
}

/// The link from the end of the last `run` of a row to the start of the next row, about `origin`, and the opacity of each
/// of its parts unless all are opaque. Between its turns it has the `gutter_opacity`, and it is faint across a hole in the shape.
pub fn return_link(
    rows: &Rows,
    run: usize,
    [from, to]: [RunEnd; 2],
    [leaving, arriving]: [RowTurn; 2],
    silhouette: Option<&RowOutline>,
    (gutter_opacity, is_border_hidden): (f64, bool),
    origin: Point,
) -> (Curve, Vec<f64>) {
    let (turn_out, turn_in) = (leaving.corner().x, arriving.corner().x);
    // Where rows are empty, the link crosses from the gutter under one row to the gutter over the other.
    let in_gutter = |x: f64, share: f64| {
        let (above, below) = (rows.edges[from.row + 1].at(x), rows.edges[to.row].at(x));
        Point::new(x, above + (below - above) * smoothstep(share))
    };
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
    let is_in_gap = |point @ Point { x, y }: Point| {
        let is_near = |other: &&RowRun| {
            let edge = rows.edges[if other.row == from.row {
                from.row + 1
            } else {
                to.row
            }]
            .at(x);
            (other.left - x).max(x - other.right).max((edge - y).abs()) < FAINT_DISTANCE
        };
        let is_in_hole = |outline: &RowOutline| {
            let is_between_runs =
                beside.iter().any(|run| run.right < x) && beside.iter().any(|run| x < run.left);
            is_between_runs && !outline.is_near(point, SHAPE_OFFSET)
        };
        !beside.iter().any(is_near) || silhouette.is_some_and(is_in_hole)
    };
    let mut points = leaving.points.to_vec();
    let (first, last) = (leaving.width, arriving.width);
    if (turn_in - turn_out).abs() > first + last + MIN_STEP / 2.0 {
        let back = (turn_in - turn_out).signum();
        let gutter = steps(rows, turn_out + back * first, turn_in - back * last)
            .map(|(x, share)| in_gutter(x, share));
        for (index, point) in gutter.enumerate() {
            let before = points[points.len() - 1];
            if silhouette.is_some() && index > 0 && is_in_gap(before) != is_in_gap(point) {
                points.extend(
                    (1..EDGE_PARTS)
                        .map(|part| before.lerp(point, f64::from(part) / f64::from(EDGE_PARTS))),
                );
            }
            points.push(point);
        }
    }
    points.extend(arriving.points.iter().rev());

    let corners = [
        leaving.points.len() - 1,
        points.len() - arriving.points.len(),
    ];
    let opacity = |index: usize| {
        let turn = if index <= corners[0] {
            &leaving
        } else {
            &arriving
        };
        if index < corners[0] || index > corners[1] {
            if turn.is_on_border { 0.0 } else { 1.0 }
        } else if corners.contains(&index) && !turn.is_on_border {
            // A corner has the opacity between those of its neighbours, or it would look like a bright hook.
            gutter_opacity.midpoint(1.0)
        } else if corners.contains(&index) {
            // Without the border that it leads into, a corner would look like a stray hook.
            if is_border_hidden {
                0.0
            } else {
                gutter_opacity
            }
        } else if is_in_gap(points[index]) {
            FAINT_OPACITY
        } else {
            gutter_opacity
        }
    };
    // Each part of the curve bends round the point after the one with its index.
    let mut opacities: Vec<f64> = (1..points.len() - 1).map(opacity).collect();
    if opacities.iter().all(|&opacity| opacity == 1.0) {
        opacities.clear();
    }
    (curve_about(&points, origin), opacities)
}
