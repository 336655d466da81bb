//! The glyphs of the tiles. Each distinct glyph is built once.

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
    /// The glyph index of each tile. A tile whose marks replace the arrow has a second glyph at the next index, for
    /// when the next letter is below it.
    glyph_indices: Vec<u32>,
    /// For each glyph, whether its punctuation marks replace the arrow to the next letter.
    replaces_arrow: Vec<bool>,
}

impl CellGlyphs {
    pub fn build(
        settings: &TextSettings,
        cells: &Cells,
        tiles: &Tiles,
        ends: Ends,
        metrics: CellMetrics,
        warnings: &mut Vec<String>,
    ) -> Result<(Self, Vec<SizedGlyph>)> {
        let glyph_builder = CellGlyphBuilder::new(settings, cells, metrics, warnings)?;
        let (mut cell_glyphs, mut sized_glyphs, mut cache) = (
            Self {
                glyph_indices: Vec::new(),
                replaces_arrow: Vec::new(),
            },
            Vec::new(),
            HashMap::new(),
        );
        for (index, run) in tiles.runs.iter().enumerate() {
            for tile in tiles.of_run(index) {
                let span = tiles.span(tile);
                let span = span.start..span.end - usize::from(cells.is_link(span.end - 1));
                let content = CellContent {
                    letter: tiles.letter(tile) - span.start,
                    leftwards: run.backwards != cells.right_to_left,
                    in_marker: ends.at(tile).is_some(),
                    // Marks are not drawn between two letters next to the start disc or the end ring, which would hide them.
                    marks_replace_arrow: span.end > tiles.letter(tile) + 1
                        && tile + 1 < tiles.of_run(index).end
                        && ends.at(tile).is_none()
                        && ends.at(tile + 1).is_none(),
                    clusters: &cells.order[span],
                };
                let glyph_index = *cache.entry(content).or_insert_with(|| {
                    let first = sized_glyphs.len() as u32;
                    sized_glyphs.extend(
                        [false, true]
                            .into_iter()
                            .take(1 + usize::from(content.marks_replace_arrow))
                            .map(|next_is_below| glyph_builder.build(content, next_is_below)),
                    );
                    cell_glyphs
                        .replaces_arrow
                        .resize(sized_glyphs.len(), content.marks_replace_arrow);
                    first
                });
                cell_glyphs.glyph_indices.push(glyph_index);
            }
        }
        Ok((cell_glyphs, sized_glyphs))
    }

    /// The glyph index of a tile. `onward` is the direction of the word's next letter.
    pub fn glyph_index(&self, tile: usize, onward: Option<Direction>) -> u32 {
        self.glyph_indices[tile]
            + u32::from(self.marks_replace_arrow(tile) && onward == Some(Direction::South))
    }

    pub fn marks_replace_arrow(&self, tile: usize) -> bool {
        self.replaces_arrow[self.glyph_indices[tile] as usize]
    }
}
