//! The order in which the page is filled. The page is cut into panels like a comic's, which a reader takes from the
//! left and from the top without being told. Each panel is filled from top to bottom.

use std::ops::Range;

use crate::base::{Cell, Mask, Rng, bounds};

/// The greatest width of a panel, relative to the target width.
const MAX_PANEL_WIDTH: f64 = 1.45;
/// The greatest height of a panel, relative to the target width. The limit keeps the link up to the next panel short.
const MAX_PANEL_HEIGHT: f64 = 2.5;
/// The greatest random offset of a cut from an even division, as a share of one part.
const CUT_JITTER: f64 = 0.2;
/// The probability that a roughly square area is cut into rows before it is cut into columns.
const ROWS_FIRST_CHANCE: f64 = 0.3;
/// A piece with fewer cells than this holds no word that is worth a link to it.
const MIN_PIECE_CELLS: usize = 3;

pub struct FillOrder {
    /// The cells in the order in which they are filled. A cell's index in this list is called its rank.
    pub cells: Vec<Cell>,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    /// The panel's range in [`FillOrder::cells`].
    pub ranks: Range<usize>,
    /// The panel's mean number of cells per row.
    pub width: f64,
}

impl FillOrder {
    /// `width` is the target width of a panel, in cells. The order begins with the row of `start` in its panel, and the
    /// cells that would come before that row are moved to the end.
    pub fn new(mask: &Mask, width: f64, start: Option<Cell>, rng: &mut Rng) -> Self {
        let mut panels = Vec::new();
        divide(mask.cells().collect(), width, rng, &mut panels);
        if let Some(start) = start
            && let Some(first) = panels.iter().position(|panel| panel.contains(&start))
        {
            panels.rotate_left(first);
            let above: Vec<Cell> = panels[0]
                .extract_if(.., |cell| cell[1] < start[1])
                .collect();
            panels.extend(Some(above).filter(|above| !above.is_empty()));
        }
        let mut fill_order = Self {
            cells: Vec::new(),
            panels: Vec::new(),
        };
        for cells in panels {
            let width = cells.len() as f64 / f64::from(bounds(cells.iter().copied()).1.rows);
            let first = fill_order.cells.len();
            fill_order.cells.extend(cells);
            fill_order.panels.push(Panel {
                ranks: first..fill_order.cells.len(),
                width,
            });
        }
        fill_order
    }
}

/// Cuts `cells` into panels recursively. `cells` must be in row-major order, and each panel keeps that order.
fn divide(cells: Vec<Cell>, width: f64, rng: &mut Rng, panels: &mut Vec<Vec<Cell>>) {
    for piece in pieces(cells, width) {
        let (corner, size) = bounds(piece.iter().copied());
        let sides = [size.cols, size.rows].map(|side| f64::from(side) / width);
        let (is_wide, is_tall) = (sides[0] > MAX_PANEL_WIDTH, sides[1] > MAX_PANEL_HEIGHT);
        if !is_wide && !is_tall {
            panels.push(piece);
            continue;
        }
        let may_be_rows = sides[1] > 1.0 && 2.0 * sides[1] > sides[0];
        let axis = usize::from(is_tall || (may_be_rows && rng.chance(ROWS_FIRST_CHANCE)));
        let parts = if axis == 0 {
            sides[0].round().max(2.0)
        } else {
            (sides[1] / MAX_PANEL_HEIGHT).ceil().max(2.0)
        };
        let share = ((parts / 2.0 + rng.unit() * 0.9).floor()
            + rng.between(-CUT_JITTER, CUT_JITTER))
            / parts;
        let cut = corner[axis] + (share * sides[axis] * width).round() as u32;
        let (before, after) = piece.into_iter().partition(|cell| cell[axis] < cut);
        divide(before, width, rng, panels);
        divide(after, width, rng, panels);
    }
}

/// The connected components of `cells`, ordered from the left where they are side by side, and otherwise from the top.
/// `width` is the target width of a panel.
fn pieces(cells: Vec<Cell>, width: f64) -> Vec<Vec<Cell>> {
    let (corner, size) = bounds(cells.iter().copied());
    if size.area() == cells.len() {
        return vec![cells];
    }
    let mut pieces = Mask::of_cells(
        size,
        cells
            .iter()
            .map(|cell| [cell[0] - corner[0], cell[1] - corner[1]]),
    )
    .pieces();
    pieces.retain(|piece| piece.len() >= MIN_PIECE_CELLS.min(cells.len()));
    // An island stays with the large piece round it, so that the text takes it in passing and need not come back for it.
    if let Some(largest) = (0..pieces.len()).max_by_key(|&index| pieces[index].len()) {
        let (corner, size) = bounds(pieces[largest].iter().copied());
        let is_large = f64::from(size.cols) > MAX_PANEL_WIDTH * width
            || f64::from(size.rows) > MAX_PANEL_HEIGHT * width;
        let is_in_box =
            |cell: &Cell| size.contains([0, 1].map(|axis| cell[axis].wrapping_sub(corner[axis])));
        let mut host = std::mem::take(&mut pieces[largest]);
        let islands: Vec<_> = pieces
            .iter_mut()
            .filter(|piece| is_large && piece.iter().all(is_in_box))
            .collect();
        islands.into_iter().for_each(|island| host.append(island));
        pieces[largest] = host;
        pieces.retain(|piece| !piece.is_empty());
    }
    let (mut line, mut bottom) = (0, 0);
    let mut placed: Vec<_> = pieces
        .into_iter()
        .map(|mut piece| {
            let ([left, top], size) = bounds(piece.iter().copied());
            line += u32::from(top >= bottom);
            bottom = bottom.max(top + size.rows);
            piece.sort_unstable_by_key(|&[x, y]| [y, x]);
            (
                [line, left],
                piece
                    .into_iter()
                    .map(|[x, y]| [x + corner[0], y + corner[1]])
                    .collect(),
            )
        })
        .collect();
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, piece)| piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Grid, Stream, squared_distance};

    #[test]
    fn an_island_is_filled_before_the_rows_below_it() {
        let is_in_ring = |cell| (25 * 25..45 * 45).contains(&squared_distance(cell, [50, 50]));
        let mask = Mask::from_fn(
            Grid {
                cols: 101,
                rows: 101,
            },
            |cell| !is_in_ring(cell),
        );
        for seed in 0..8 {
            let order = FillOrder::new(&mask, 10.0, None, &mut Rng::new(seed, Stream::Words));
            let rank = |cell| order.cells.iter().position(|&other| other == cell).unwrap();
            assert!(
                rank([50, 0]) < rank([50, 50]) && rank([50, 50]) < rank([50, 100]),
                "{seed}"
            );
        }
    }
}
