//! The middle copy of a repeated text, which is set large so that a motto can be read at a glance.

use crate::solve::rows::{RowWord, Rows};
use crate::text::{BETWEEN_COPIES, copy_count};

/// The headline's area relative to that of all the other copies.
const AREA_RATIO: f64 = 0.5;
/// The least and the most height of a headline relative to the other words'.
const SIZES: [f64; 2] = [2.4, 6.0];
/// The share of its row's height that a headline's letters take. The rest sets them off from the other copies.
pub const HEADLINE_SHARE: f64 = 0.76;
/// A headline keeps its phrases together this many times more strictly than other rows of its area would.
const PHRASE_STRICTNESS: f64 = 8.0;

/// Makes a headline of the middle copy. The words begin at `starts`, among `cell_count` cells of which `copy_length` are one copy.
pub fn mark_headline(
    words: &mut [RowWord],
    starts: &[usize],
    cell_count: usize,
    copy_length: usize,
) {
    let copies = copy_count(cell_count, copy_length);
    let first_cell = copies / 2 * (copy_length + BETWEEN_COPIES);
    let [first, end] = [first_cell, first_cell + copy_length]
        .map(|cell| starts.partition_point(|&start| start < cell));
    let size = (AREA_RATIO * (copies - 1) as f64)
        .sqrt()
        .clamp(SIZES[0], SIZES[1]);
    for word in &mut words[first..end] {
        word.is_headline = true;
        word.size = size;
        word.width *= HEADLINE_SHARE;
        word.gap *= HEADLINE_SHARE;
        // The other costs of a row grow with its area, so the reward for breaking at the end of a phrase has to as well.
        word.break_cost *= PHRASE_STRICTNESS * size * size;
    }
}

/// How far a headline's letters move down in `row`, as a share of its height. The lines from the `first` row to the `last`
/// move together, so that the spare room is shared between the top and the bottom of the whole headline.
pub fn headline_drop(rows: &Rows, row: usize, [first, last]: [usize; 2]) -> f64 {
    let [[start, _], [top, bottom], [_, end]] =
        [first, row, last].map(|row| rows.span_at(row, rows.size.width / 2.0));
    let to_middle = (start.midpoint(end) - top.midpoint(bottom)) / (bottom - top);
    // Letters stay inside their own row, or they would cross a link.
    (1.0 - HEADLINE_SHARE) * to_middle.clamp(-0.5, 0.5)
}
