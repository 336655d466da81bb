//! One path through a mask that may be in several disconnected pieces, with whole words in each piece.

use std::cell::RefCell;

use kurbo::Point;

use super::Plan;
use super::backtrack::{PathSearch, Stages, shifted};
use crate::base::tour::short_tour;
use crate::base::{Cell, Mask, bounds, nearest_cell, squared_distance};
use crate::base::{Result, counted, refuse};

/// The most pieces that a shape may have. Ordering the pieces takes quadratic time.
const MAX_PIECES: usize = 2000;
/// A piece with less than this share of the largest piece's cells is a speck, which is left out if no word fits it.
const SPECK_SHARE: f64 = 0.1;

/// The result of trying to fit a path of the required length into a mask.
pub enum FillResult {
    Complete(Vec<Cell>),
    /// The path did not fit. The value estimates the factor by which the area of the mask must grow.
    TooShort(f64),
}

/// A piece, and the number of the path's cells that are allocated to it.
struct Allocation<'a> {
    piece: &'a [Cell],
    cells: usize,
}

/// The part of the path to be found within one piece.
pub struct PiecePath<'a> {
    pub piece: &'a [Cell],
    pub entry: Cell,
    pub exit: Option<Cell>,
    /// The piece's position in the order of the path, from 0.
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
        search.map_to_own_grid(search.solve(cells), |path| shifted(path, corner))
    }
}

/// Finds a path of `plan.cells` cells that visits the pieces of `mask` in turn, beginning at or near `start`.
pub fn fill_mask(plan: &Plan, mask: &Mask, start: Cell) -> Result<FillResult> {
    let pieces = order_pieces(mask.pieces(), start)?;
    let Some(allocations) = allocate_words(plan, &pieces)? else {
        return Ok(FillResult::TooShort(1.0));
    };
    let mut path = Vec::with_capacity(plan.cells);
    let mut entry = nearest_cell(allocations[0].piece.iter().copied(), start).unwrap_or(start);
    for (i, allocation) in allocations.iter().enumerate() {
        let crossing = allocations
            .get(i + 1)
            .map(|next| crossing(allocation.piece, entry, next.piece));
        let piece_path = PiecePath {
            piece: allocation.piece,
            entry,
            exit: crossing.map(|(exit, _)| exit),
            index: i,
        };
        let run = piece_path.solve(allocation.cells, plan.straightness, plan.seed, None);
        if run.len() < allocation.cells {
            return Ok(FillResult::TooShort(
                allocation.cells as f64 / run.len() as f64,
            ));
        }
        path.extend(run);
        entry = crossing.map_or(entry, |(_, next_entry)| next_entry);
    }
    Ok(FillResult::Complete(path))
}

/// The centre of a piece's bounding box.
fn centre(piece: &[Cell]) -> Cell {
    let (corner, grid) = bounds(piece.iter().copied());
    [corner[0] + grid.cols / 2, corner[1] + grid.rows / 2]
}

/// Orders the pieces: first the piece that contains `start`, then the rest along a short tour, so that bridges seldom
/// pass over pieces.
pub fn order_pieces(pieces: Vec<Vec<Cell>>, start: Cell) -> Result<Vec<Vec<Cell>>> {
    if pieces.len() > MAX_PIECES {
        refuse!(
            "the shape falls into {}, and the limit is {MAX_PIECES}; use a simpler silhouette",
            counted(pieces.len(), "piece")
        );
    }
    let mut remaining: Vec<(Cell, Vec<Cell>)> = pieces
        .into_iter()
        .map(|piece| (centre(&piece), piece))
        .collect();
    let mut next = remaining
        .iter()
        .position(|(_, piece)| piece.contains(&start));
    let mut ordered = Vec::new();
    while let Some(index) = next {
        let (here, piece) = remaining.remove(index);
        ordered.push((here, piece));
        next = (0..remaining.len()).min_by_key(|&i| squared_distance(remaining[i].0, here));
    }
    let ordered = short_tour(
        ordered,
        |(centre, _)| Point::new(centre[0].into(), centre[1].into()),
        1,
    );
    Ok(ordered.into_iter().map(|(_, piece)| piece).collect())
}

/// The cells at which a bridge leaves `piece` and reaches `next`: approximately the closest pair, avoiding `entry`.
pub fn crossing(piece: &[Cell], entry: Cell, next: &[Cell]) -> (Cell, Cell) {
    let exits = || piece.iter().copied().filter(|&cell| cell != entry);
    let (mut exit, mut next_entry) = (entry, centre(next));
    for _ in 0..2 {
        exit = nearest_cell(exits(), next_entry).unwrap_or(entry);
        next_entry = nearest_cell(next.iter().copied(), exit).unwrap_or(next_entry);
    }
    (exit, next_entry)
}

/// Allocates a run of whole words to each piece, in proportion to its size. Returns `None` if the words do not fit.
fn allocate_words<'a>(plan: &Plan, pieces: &'a [Vec<Cell>]) -> Result<Option<Vec<Allocation<'a>>>> {
    let largest = pieces.iter().map(Vec::len).max().unwrap_or(0);
    let is_speck = |piece: &[Cell]| (piece.len() as f64) < SPECK_SHARE * largest as f64;
    let mut pieces: Vec<&[Cell]> = pieces.iter().map(Vec::as_slice).collect();
    let words = plan.breaks.map_or(plan.cells, |breaks| breaks.len() + 1);
    if words < pieces.len() {
        pieces.retain(|piece| !is_speck(piece));
    }
    let mut pieces_to_fill = pieces.iter().filter(|piece| !is_speck(piece)).count();
    if words < pieces_to_fill {
        refuse!(
            "the shape is in {}, and each takes whole words, but there is only {}; \
             put spaces or line breaks between more words, or use a shape in one piece",
            counted(pieces_to_fill, "piece"),
            counted(words, "word")
        );
    }
    // This gives the length of the path, in cells, after `taken` words.
    let length = |taken: usize| match plan.breaks {
        Some(breaks) if taken > 0 => breaks.get(taken - 1).copied().unwrap_or(plan.cells),
        _ => taken,
    };

    let mut remaining_area: usize = pieces.iter().map(|piece| piece.len()).sum();
    let (mut allocations, mut taken) = (Vec::new(), 0);
    for piece in pieces {
        pieces_to_fill -= usize::from(!is_speck(piece));
        let length_so_far = length(taken);
        let target_length = length_so_far
            + ((plan.cells - length_so_far) as f64 * piece.len() as f64 / remaining_area as f64)
                .round() as usize;
        remaining_area -= piece.len();
        let fitting = (taken + 1..=words - pieces_to_fill)
            .take_while(|&end| length(end) - length_so_far <= piece.len());
        match fitting.min_by_key(|&end| length(end).abs_diff(target_length)) {
            Some(end) => {
                allocations.push(Allocation {
                    piece,
                    cells: length(end) - length_so_far,
                });
                taken = end;
            }
            None if is_speck(piece) => {}
            None => return Ok(None),
        }
    }
    Ok((taken == words).then_some(allocations))
}
