//! The type for tiles, with each different one cast once.

use std::collections::HashMap;

use super::tiles::Tiles;
use crate::base::{Direction, Result};
use crate::modes::text::layouts::ends::Ends;
use crate::modes::text::layouts::glyph_builder::{CellContent, CellGlyphBuilder};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::settings::TextSettings;
use crate::text::Cells;

pub struct CellGlyphs {
    /// For each tile. One that is parted from the next has a second sort after this, for when that is below it.
    sized_glyphs: Vec<u32>,
    /// For each sort.
    parted: Vec<bool>,
}

impl CellGlyphs {
    pub fn build_glyphs(
        settings: &TextSettings,
        cells: &Cells,
        tiles: &Tiles,
        ends: Ends,
        metrics: CellMetrics,
        warnings: &mut Vec<String>,
    ) -> Result<(Self, Vec<SizedGlyph>)> {
        let glyph_builder = CellGlyphBuilder::new(settings, cells, metrics, warnings)?;
        let (mut case, mut sized_glyphs, mut known) = (
            Self {
                sized_glyphs: Vec::new(),
                parted: Vec::new(),
            },
            Vec::new(),
            HashMap::new(),
        );
        for (index, run) in tiles.runs.iter().enumerate() {
            for tile in tiles.of_run(index) {
                let span = tiles.span(tile);
                let span = span.start..span.end - usize::from(cells.is_link(span.end - 1));
                let form = CellContent {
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
                let glyph_index = *known.entry(form).or_insert_with(|| {
                    let first = sized_glyphs.len() as u32;
                    sized_glyphs.extend(
                        [false, true]
                            .into_iter()
                            .take(1 + usize::from(form.is_parted))
                            .map(|down| glyph_builder.build_glyphs(form, down)),
                    );
                    case.parted.resize(sized_glyphs.len(), form.is_parted);
                    first
                });
                case.sized_glyphs.push(glyph_index);
            }
        }
        Ok((case, sized_glyphs))
    }

    /// `onward` is the way to the word's next letter.
    pub fn glyph_index(&self, tile: usize, onward: Option<Direction>) -> u32 {
        self.sized_glyphs[tile]
            + u32::from(self.is_parted(tile) && onward == Some(Direction::South))
    }

    pub fn is_parted(&self, tile: usize) -> bool {
        self.parted[self.sized_glyphs[tile] as usize]
    }
}
