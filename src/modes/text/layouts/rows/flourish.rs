//! The line before the first word and after the last. Words are too wide for a sharp tip, such as a drop's or a heart's,
//! so the line ends in a solid one. Lengths are in pitches.

use kurbo::Point;

use super::links::{RunEnd, steps};
use crate::modes::text::typeset::End;
use crate::solve::rows::{RowOutline, Rows};

/// The radius of the dot and the ring at the ends of the line.
pub const MARKER_RADIUS: f64 = 0.105;
/// How far outside the first or the last row the line runs, so that its ring clears the letters.
const LINE_OFFSET: f64 = 0.08;
/// How far past the end of its run a marker lies, for an ordinary row.
const MARKER_REACH: f64 = 0.22;
/// A tip is sharp if the shape is narrower than the second number at the first distance from its point.
const SHARP_TIP: (f64, f64) = (0.15, 0.8);
/// The least distance from a row to a tip that is drawn. A nearer one is shown by the row itself.
const MIN_TIP_DEPTH: f64 = 0.24;
/// The steps in which a tip's side is followed towards its row.
const SIDE_STEPS: u32 = 200;
/// A tip that is deeper than this share of the shape's height is a part that the text did not reach, and is not drawn.
const MAX_TIP_SHARE: f64 = 0.36;
/// The distance between the places at which a tip is looked for.
const SAMPLE_STEP: f64 = 0.02;

/// The shape's highest point if `outwards` is -1, or its lowest if it is 1, unless it is blunt or there are two such points. Drawing one
/// leg of a star would make the other look cut off.
fn sharp_tip(rows: &Rows, outline: &RowOutline, outwards: f64) -> Option<Point> {
    let (y, (depth, max_width)) = (rows.size.height * outwards.max(0.0), SHARP_TIP);
    let xs =
        (0..(rows.size.width / SAMPLE_STEP) as u32).map(|sample| f64::from(sample) * SAMPLE_STEP);
    let mut inside = xs.filter(|&x| outline.inside_length(x, y - depth, y + depth) > 0.0);
    let (left, right) = (inside.next()?, inside.next_back()?);
    (right - left < max_width).then(|| Point::new(left.midpoint(right), y))
}

pub struct Flourish {
    /// The points that the line bends towards, from the word to the marker.
    pub line: Vec<Point>,
    /// The corners of the solid tip that is the marker, or none if the marker is a ring.
    pub tip: Vec<Point>,
}

/// The flourish at the text's `end`, which is at `place`. `side` is 1 if the line leaves the word to the right, and
/// otherwise -1. The start has one only under a tip, because a reader looks for it at the first word.
pub fn flourish(
    rows: &Rows,
    outline: Option<&RowOutline>,
    end: End,
    place: RunEnd,
    side: f64,
) -> Option<Flourish> {
    let (run, edge, outwards) = match end {
        End::First => (rows.runs.first()?, &rows.edges[place.row], -1.0),
        End::Last => (rows.runs.last()?, &rows.edges[place.row + 1], 1.0),
    };
    let beside_row = |x: f64| Point::new(x, edge.at(x) + outwards * LINE_OFFSET);
    let depth_of = |point: Point| outwards * (point.y - beside_row(point.x).y);
    // A run's words are centred in it, so its other end mirrors this one.
    let row_ends = [
        place.at,
        place.moved(rows, run.left + run.right - place.at.x),
    ];
    let point = outline
        .and_then(|outline| sharp_tip(rows, outline, outwards))
        .filter(|&point| {
            (point.x - row_ends[0].x) * (point.x - row_ends[1].x) < 0.0
                && (MIN_TIP_DEPTH..MAX_TIP_SHARE * rows.size.height).contains(&depth_of(point))
        });
    let mut tip = Vec::new();
    if let Some(point) = point {
        // The tip's sides run straight from its point towards the ends of the row, and stop short of the row.
        let [near, far] = row_ends.map(|row_end| {
            let along = (0..SIDE_STEPS)
                .map(|step| point.lerp(row_end, f64::from(step) / f64::from(SIDE_STEPS)));
            along
                .take_while(|&point| depth_of(point) > 0.0)
                .last()
                .unwrap_or(point)
                .x
        });
        tip.extend(
            steps(rows, near, far)
                .map(|(x, _)| beside_row(x))
                .chain([point]),
        );
    }
    let way_out = place.way_out(rows, side);
    let turn = beside_row(way_out[1].x);
    let last_x = tip.first().map_or(
        row_ends[1].x - side * place.scaled(MARKER_REACH),
        |corner| corner.x,
    );
    let first_x = turn.x - side * place.turn_width().min((turn.x - last_x).abs() / 2.0);
    let mut line = vec![way_out[0], way_out[1], turn];
    line.extend(steps(rows, first_x, last_x).map(|(x, _)| beside_row(x)));
    (end == End::Last || point.is_some()).then_some(Flourish { line, tip })
}
