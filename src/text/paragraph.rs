//! Ordinary text, wrapped into lines of about equal length. Lengths are in cap heights.

use kurbo::{Affine, BezPath};

use super::cells::LINK;
use super::{Cells, FontStack, ShapedWord, ShapedWords};
use crate::base::Result;

/// Lines are balanced by multiplying their width by this factor for as long as that adds no line.
const NARROWING_FACTOR: f64 = 0.97;

pub struct Paragraph<'a> {
    cells: Cells,
    font_stack: &'a FontStack,
    /// The runs that a line break may not split: each run's first cell, and its width including any space after it.
    units: Vec<(usize, f64)>,
}

impl<'a> Paragraph<'a> {
    pub fn new(
        cells: Cells,
        font_stack: &'a FontStack,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let may_start_line = |&cell: &usize| {
            cell == 0
                || cells.is_link(cell - 1)
                || (cells.is_unspaced(cell - 1) && cells.is_unspaced(cell))
        };
        let starts: Vec<usize> = (0..cells.len()).filter(may_start_line).collect();
        let shaped = ShapedWords::new(
            font_stack,
            &cells,
            &split_at_starts(&cells, &starts).collect::<Vec<_>>(),
            warnings,
        )?;
        let units = starts
            .into_iter()
            .zip(shaped.words.iter().map(|unit| unit.width))
            .collect();
        Ok(Self {
            cells,
            font_stack,
            units,
        })
    }

    /// The first cell of each line.
    fn starts(&self, width: f64) -> Vec<usize> {
        let (mut starts, mut used) = (Vec::new(), f64::INFINITY);
        for &(start, unit) in &self.units {
            used += unit;
            if used > width {
                starts.push(start);
                used = unit;
            }
        }
        starts
    }

    pub fn lines_within(&self, width: f64) -> usize {
        self.starts(width).len()
    }

    /// Lays out the paragraph. Returns each line's outline, with its origin at the left end of the baseline, and the line's width.
    pub fn set(&self, mut width: f64) -> Result<Vec<(BezPath, f64)>> {
        let count = self.lines_within(width);
        while width > 1.0 && self.lines_within(NARROWING_FACTOR * width) == count {
            width *= NARROWING_FACTOR;
        }
        let starts = self.starts(width);
        let lines: Vec<&[u32]> = split_at_starts(&self.cells, &starts)
            .map(|line| line.strip_suffix(&[LINK]).unwrap_or(line))
            .collect();
        let ShapedWords { glyphs, words } =
            ShapedWords::new(self.font_stack, &self.cells, &lines, &mut Vec::new())?;
        let outline = |line: &ShapedWord| {
            let pieces = line.pieces.iter().flat_map(|piece| {
                Affine::translate((piece.x, 0.0)) * &glyphs[piece.glyph as usize].1.path
            });
            (pieces.collect(), line.width)
        };
        Ok(words.iter().map(outline).collect())
    }
}

fn split_at_starts<'a>(cells: &'a Cells, starts: &[usize]) -> impl Iterator<Item = &'a [u32]> {
    let ends = starts[1..].iter().copied().chain([cells.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|(&start, end)| &cells.order[start..end])
}
