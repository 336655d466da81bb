//! One path through a mask that may be in several pieces, with whole words in each.

use std::cell::RefCell;

use kurbo::Point;

use super::Plan;
use super::backtrack::{PathSearch, Stages, shifted};
use crate::base::tour::short_tour;
use crate::base::{Cell, Mask, bounds, nearest_cell, squared_distance};
use crate::base::{Result, counted, refuse};

/// Ordering pieces takes time in the square of their number.
const MAX_PIECES: usize = 2000;
/// A piece with less than this share of the largest one's cells is left out when no word fits it.
const SPECK_SHARE: f64 = 0.1;

pub enum Poured {
    Whole(Vec<Cell>),
    /// The mask would have to be about this many times as large.
    Short(f64),
}

/// A piece, and how many cells of the path it takes.
struct PieceShare<'a> {
    piece: &'a [Cell],
    cells: usize,
}

/// The way through one piece.
pub struct PiecePath<'a> {
    pub piece: &'a [Cell],
    pub entry: Cell,
    pub exit: Option<Cell>,
    /// How many come before it.
    pub index: usize,
}

impl PiecePath<'_> {
    pub fn solve(
        &self,
        cells: usize,
        straightness: f64,
        seed: u64,
        stages: Option<&RefCell<Stages>>,
    ) -> Vec<Cell> {
        let (corner, grid) = bounds(self.piece.iter().copied());
        let local = |[x, y]: Cell| [x - corner[0], y - corner[1]];
        let search = PathSearch {
            mask: &Mask::of_cells(grid, self.piece.iter().copied().map(local)),
            start: local(self.entry),
            goal: self.exit.map(local),
            straightness,
            seed: seed.wrapping_add((self.index as u64) << 32),
            stages,
        };
        search.brought_back(search.solve(cells), |path| shifted(path, corner))
    }
}

pub fn pour(plan: &Plan, mask: &Mask, start: Cell) -> Result<Poured> {
    let pieces = in_reading_order(mask.pieces(), start)?;
    let Some(shares) = share_out(plan, &pieces)? else {
        return Ok(Poured::Short(1.0));
    };
    let mut path = Vec::with_capacity(plan.cells);
    let mut entry = nearest_cell(shares[0].piece.iter().copied(), start).unwrap_or(start);
    for (i, share) in shares.iter().enumerate() {
        let crossing = shares
            .get(i + 1)
            .map(|next| crossing(share.piece, entry, next.piece));
        let leg = PiecePath {
            piece: share.piece,
            entry,
            exit: crossing.map(|(exit, _)| exit),
            index: i,
        };
        let run = leg.solve(share.cells, plan.straightness, plan.seed, None);
        if run.len() < share.cells {
            return Ok(Poured::Short(share.cells as f64 / run.len() as f64));
        }
        path.extend(run);
        entry = crossing.map_or(entry, |(_, next_entry)| next_entry);
    }
    Ok(Poured::Whole(path))
}

fn middle(piece: &[Cell]) -> Cell {
    let (corner, grid) = bounds(piece.iter().copied());
    [corner[0] + grid.cols / 2, corner[1] + grid.rows / 2]
}

/// The piece that holds the start, and then the rest by a short tour, so that bridges seldom pass over pieces.
pub fn in_reading_order(pieces: Vec<Vec<Cell>>, start: Cell) -> Result<Vec<Vec<Cell>>> {
    if pieces.len() > MAX_PIECES {
        refuse!(
            "the shape falls into {}, and the limit is {MAX_PIECES}; use a simpler silhouette",
            counted(pieces.len(), "piece")
        );
    }
    let mut left: Vec<(Cell, Vec<Cell>)> = pieces
        .into_iter()
        .map(|piece| (middle(&piece), piece))
        .collect();
    let mut next = left.iter().position(|(_, piece)| piece.contains(&start));
    let mut ordered = Vec::new();
    while let Some(index) = next {
        let (here, piece) = left.remove(index);
        ordered.push((here, piece));
        next = (0..left.len()).min_by_key(|&i| squared_distance(left[i].0, here));
    }
    let ordered = short_tour(
        ordered,
        |(middle, _)| Point::new(middle[0].into(), middle[1].into()),
        1,
    );
    Ok(ordered.into_iter().map(|(_, piece)| piece).collect())
}

/// The cells at which the bridge leaves one piece and reaches the next: about the shortest way over.
pub fn crossing(piece: &[Cell], entry: Cell, next: &[Cell]) -> (Cell, Cell) {
    let exits = || piece.iter().copied().filter(|&cell| cell != entry);
    let (mut exit, mut landing) = (entry, middle(next));
    for _ in 0..2 {
        exit = nearest_cell(exits(), landing).unwrap_or(entry);
        landing = nearest_cell(next.iter().copied(), exit).unwrap_or(landing);
    }
    (exit, landing)
}

/// Gives each piece a run of whole words in proportion to its size. `None` if they do not fit.
fn share_out<'a>(plan: &Plan, pieces: &'a [Vec<Cell>]) -> Result<Option<Vec<PieceShare<'a>>>> {
    let largest = pieces.iter().map(Vec::len).max().unwrap_or(0);
    let is_speck = |piece: &[Cell]| (piece.len() as f64) < SPECK_SHARE * largest as f64;
    let mut pieces: Vec<&[Cell]> = pieces.iter().map(Vec::as_slice).collect();
    let words = plan.breaks.map_or(plan.cells, |breaks| breaks.len() + 1);
    if words < pieces.len() {
        pieces.retain(|piece| !is_speck(piece));
    }
    let mut due = pieces.iter().filter(|piece| !is_speck(piece)).count();
    if words < due {
        refuse!(
            "the shape is in {}, and each takes whole words, but there is only {}; put spaces or line breaks between more words, or use a shape in one piece",
            counted(due, "piece"),
            counted(words, "word")
        );
    }
    // The length of the path after so many words.
    let length = |taken: usize| match plan.breaks {
        Some(breaks) if taken > 0 => breaks.get(taken - 1).copied().unwrap_or(plan.cells),
        _ => taken,
    };

    let mut room: usize = pieces.iter().map(|piece| piece.len()).sum();
    let (mut shares, mut taken) = (Vec::new(), 0);
    for piece in pieces {
        due -= usize::from(!is_speck(piece));
        let done = length(taken);
        let fair =
            done + ((plan.cells - done) as f64 * piece.len() as f64 / room as f64).round() as usize;
        room -= piece.len();
        let fitting =
            (taken + 1..=words - due).take_while(|&end| length(end) - done <= piece.len());
        match fitting.min_by_key(|&end| length(end).abs_diff(fair)) {
            Some(end) => {
                shares.push(PieceShare {
                    piece,
                    cells: length(end) - done,
                });
                taken = end;
            }
            None if is_speck(piece) => {}
            None => return Ok(None),
        }
    }
    Ok((taken == words).then_some(shares))
}
