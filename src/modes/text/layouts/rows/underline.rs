//! The line that closes the text under its last row, where there is no silhouette to draw. Lengths are in pitches.

use kurbo::Point;

use super::links::{RunEnd, steps};
use super::turn::RowTurn;
use crate::solve::rows::Rows;

/// How far under the last row an underline runs, so that its ring clears the letters.
const UNDERLINE_OFFSET: f64 = 0.08;
/// How far past the end of its run an underline's ring lies, for an ordinary row.
const MARKER_REACH: f64 = 0.22;

/// The line from the last word, which ends at `place`, back under its run. `side` is 1 if it leaves the word to the right,
/// and otherwise -1.
pub fn underline(rows: &Rows, place: RunEnd, side: f64) -> Vec<Point> {
    let run = &rows.runs[rows.runs.len() - 1];
    let under_row = |x: f64| place.in_gutter(rows, x, 1.0) + (0.0, UNDERLINE_OFFSET);
    let turn = RowTurn::round(rows, place, side, 1.0);
    // A run's words are centred in it, so its other end mirrors this one.
    let (turn_x, last_x) = (
        turn.corner().x,
        run.left + run.right - place.at.x - side * place.scaled(MARKER_REACH),
    );
    let first_x = turn_x - side * turn.width.min((turn_x - last_x).abs() / 2.0);
    let mut line = turn.points;
    line.pop();
    line.push(under_row(turn_x));
    line.extend(steps(rows, first_x, last_x).map(|(x, _)| under_row(x)));
    line
}
