//! The order in which the page is to be filled. It is cut into panels as a comic's page is, which a
//! reader takes from the left and from the top without being told, and each panel is filled downwards.

use std::ops::Range;

use crate::base::{Cell, Mask, Rng, bounds};

/// A panel is at most this many times as wide as is wanted, and this many times as tall, so that the
/// link back up stays short.
const WIDEST: f64 = 1.45;
const TALLEST: f64 = 2.5;
/// How far a cut may stray from an even one, as a share of a part.
const STRAY: f64 = 0.2;
/// The chance that a part that is about as tall as wide is cut into rows before columns.
const ROWS_FIRST: f64 = 0.3;
/// A piece of fewer cells holds no word worth a link to it.
const SPECK: usize = 3;

pub struct Guide {
    pub order: Vec<Cell>,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    /// Its stretch of the order.
    pub ranks: Range<usize>,
    /// Its cells a row, on average.
    pub width: f64,
}

impl Guide {
    /// `width` is what is wanted of a panel, in cells. The order begins with the row of `start` in its
    /// panel, and what comes before that is left to the end.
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
        let mut guide = Self {
            order: Vec::new(),
            panels: Vec::new(),
        };
        for cells in panels {
            let width = cells.len() as f64 / f64::from(bounds(cells.iter().copied()).1.rows);
            let first = guide.order.len();
            guide.order.extend(cells);
            guide.panels.push(Panel {
                ranks: first..guide.order.len(),
                width,
            });
        }
        guide
    }
}

/// `cells` are row by row, and stay so.
fn divide(cells: Vec<Cell>, width: f64, rng: &mut Rng, panels: &mut Vec<Vec<Cell>>) {
    for piece in pieces(cells) {
        let (corner, size) = bounds(piece.iter().copied());
        let sides = [size.cols, size.rows].map(|side| f64::from(side) / width);
        let (is_wide, is_tall) = (sides[0] > WIDEST, sides[1] > TALLEST);
        if !is_wide && !is_tall {
            panels.push(piece);
            continue;
        }
        let may_be_rows = sides[1] > 1.0 && 2.0 * sides[1] > sides[0];
        let axis = usize::from(is_tall || (may_be_rows && rng.chance(ROWS_FIRST)));
        let parts = if axis == 0 {
            sides[0].round().max(2.0)
        } else {
            (sides[1] / TALLEST).ceil().max(2.0)
        };
        let share = ((parts / 2.0 + rng.unit() * 0.9).floor() + rng.between(-STRAY, STRAY)) / parts;
        let cut = corner[axis] + (share * sides[axis] * width).round() as u32;
        let (before, after) = piece.into_iter().partition(|cell| cell[axis] < cut);
        divide(before, width, rng, panels);
        divide(after, width, rng, panels);
    }
}

/// The connected parts: from the left where they stand side by side, and otherwise from the top.
fn pieces(cells: Vec<Cell>) -> Vec<Vec<Cell>> {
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
    pieces.retain(|piece| piece.len() >= SPECK.min(cells.len()));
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
