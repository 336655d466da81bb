//! Ordinary type, wrapped into lines of about one length. Lengths are in capital heights.

use kurbo::{Affine, BezPath};

use super::cells::LINK;
use super::{Cells, FontStack, ShapedWord, ShapedWords};
use crate::base::Result;

/// Lines are evened out by narrowing them in such steps, for as long as that makes no more of them.
const NARROWING: f64 = 0.97;

pub struct Paragraph<'a> {
    cells: Cells,
    font_stack: &'a FontStack,
    /// What no line break may part: its first cell, and its width with any space after it.
    units: Vec<(usize, f64)>,
}

impl<'a> Paragraph<'a> {
    pub fn new(
        cells: Cells,
        font_stack: &'a FontStack,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let may_begin = |&cell: &usize| {
            cell == 0
                || cells.is_link(cell - 1)
                || (cells.is_unspaced(cell - 1) && cells.is_unspaced(cell))
        };
        let starts: Vec<usize> = (0..cells.len()).filter(may_begin).collect();
        let shaper = ShapedWords::new(
            font_stack,
            &cells,
            &cut(&cells, &starts).collect::<Vec<_>>(),
            warnings,
        )?;
        let units = starts
            .into_iter()
            .zip(shaper.words.iter().map(|unit| unit.width))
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

    /// Each line's outline from the left of its baseline, and its width.
    pub fn set(&self, mut width: f64) -> Result<Vec<(BezPath, f64)>> {
        let count = self.lines_within(width);
        while width > 1.0 && self.lines_within(NARROWING * width) == count {
            width *= NARROWING;
        }
        let starts = self.starts(width);
        let lines: Vec<&[u32]> = cut(&self.cells, &starts)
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

fn cut<'a>(cells: &'a Cells, starts: &[usize]) -> impl Iterator<Item = &'a [u32]> {
    let ends = starts[1..].iter().copied().chain([cells.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|(&start, end)| &cells.order[start..end])
}
