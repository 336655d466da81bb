//! The colourings that the seeds of bending rows take in turn with a gradient across the page: stripes, and a single colour.

use super::typeset::Typeset;

/// Stripes that run to and fro along the gradient. Their places are shares of the way from its strongest colour to its farthest end.
#[derive(Clone, Copy)]
struct Stripes {
    /// The place of the row in focus, and the place at which the stripes turn back.
    extent: [f64; 2],
    /// The number of rows from one of those places to the other.
    rows: usize,
}

const fn stripes(extent: [f64; 2], rows: usize) -> Option<Stripes> {
    Some(Stripes { extent, rows })
}

/// The stripes of each seed in turn, for a picture without a title or a highlight and for one with either. `None` stands for the gradient.
/// Rows that alternate do not use all of the gradient, or the eye would read every second row together. A title leaves
/// the other rows so few colours that only plain ones look unlike each other.
const STRIPES: [[Option<Stripes>; 5]; 2] = [
    [
        None,
        stripes([0.0, 1.0], 4),
        stripes([0.0, 0.7], 1),
        None,
        stripes([0.0, 1.0], 2),
    ],
    [
        None,
        stripes([0.0, 0.0], 1),
        stripes([1.0, 0.0], 1),
        None,
        stripes([0.85, 0.85], 1),
    ],
];

/// For each word, its place from 0 to 1 along the gradient, unless the seed gives no stripes. The row in focus is that of the
/// `largest` word, or else the middle one. `strongest` is the place of the colour that stands out most.
pub fn striped_positions(
    typeset: &Typeset,
    seed: u64,
    largest: Option<usize>,
    has_accent: bool,
    strongest: f64,
) -> Option<Vec<f64>> {
    let choices = STRIPES[usize::from(has_accent)];
    let Stripes {
        extent: [from, to],
        rows: period,
    } = choices[(seed % choices.len() as u64) as usize]?;
    let rows = typeset.placement.bent_rows()?;
    let focus = rows[largest.unwrap_or(rows.len() / 2)];
    let farthest = if strongest > 0.5 { 0.0 } else { 1.0 };
    let place = |row: usize| {
        let steps = row.abs_diff(focus) % (2 * period);
        let away = steps.min(2 * period - steps) as f64 / period as f64;
        strongest + (farthest - strongest) * (from + (to - from) * away)
    };
    Some(rows.into_iter().map(place).collect())
}
