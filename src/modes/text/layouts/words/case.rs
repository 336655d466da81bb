//! The type for tiles, with each different one cast once.

use std::collections::HashMap;

use super::tiles::Tiles;
use crate::base::{Direction, Result};
use crate::modes::text::fit::Fit;
use crate::modes::text::layouts::foundry::{Form, Foundry};
use crate::modes::text::layouts::{Brief, Ends};
use crate::modes::text::typeset::Sort;
use crate::text::Cells;

pub struct TypeCase {
    /// For each tile. One that is parted from the next has a second sort after this, for when that is below it.
    sorts: Vec<u32>,
    /// For each sort.
    parted: Vec<bool>,
}

impl TypeCase {
    pub fn cast(
        brief: &Brief,
        cells: &Cells,
        tiles: &Tiles,
        ends: Ends,
        fit: Fit,
        notes: &mut Vec<String>,
    ) -> Result<(Self, Vec<Sort>)> {
        let foundry = Foundry::new(brief, cells, fit, notes)?;
        let (mut case, mut sorts, mut known) = (
            Self {
                sorts: Vec::new(),
                parted: Vec::new(),
            },
            Vec::new(),
            HashMap::new(),
        );
        for (index, run) in tiles.runs.iter().enumerate() {
            for tile in tiles.of_run(index) {
                let span = tiles.span(tile);
                let span = span.start..span.end - usize::from(cells.is_link(span.end - 1));
                let form = Form {
                    letter: tiles.letter(tile) - span.start,
                    leftwards: run.backwards != cells.right_to_left,
                    is_marked: ends.at(tile).is_some(),
                    // Beside the start's disc or the end's ring, a mark between two letters would be hidden.
                    is_parted: span.end > tiles.letter(tile) + 1
                        && tile + 1 < tiles.of_run(index).end
                        && ends.at(tile).is_none()
                        && ends.at(tile + 1).is_none(),
                    clusters: &cells.order[span],
                };
                let sort = *known.entry(form).or_insert_with(|| {
                    let first = sorts.len() as u32;
                    sorts.extend(
                        [false, true]
                            .into_iter()
                            .take(1 + usize::from(form.is_parted))
                            .map(|down| foundry.cast(form, down)),
                    );
                    case.parted.resize(sorts.len(), form.is_parted);
                    first
                });
                case.sorts.push(sort);
            }
        }
        Ok((case, sorts))
    }

    /// `onward` is the way to the word's next letter.
    pub fn sort(&self, tile: usize, onward: Option<Direction>) -> u32 {
        self.sorts[tile] + u32::from(self.is_parted(tile) && onward == Some(Direction::South))
    }

    pub fn is_parted(&self, tile: usize) -> bool {
        self.parted[self.sorts[tile] as usize]
    }
}
