//! Filling a path, with each pixel's coverage as the exact area that is inside.
//!
//! The edges are cut into pieces of at most one pixel. Each piece then lies within two columns and two rows, so all
//! pieces take the same arithmetic, with no branch to mispredict. The pieces add up how much the coverage changes from
//! row to row, and a running sum down each column gives the coverage.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8};

use super::{Brush, Edge, LANE_INDICES};
use crate::scene::pixel_rows::LANES;

/// The coverage of a whole pixel, in the fixed-point numbers that the deltas are summed in.
const FULL_COVERAGE: f32 = (255 << FRACTION_BITS) as f32;
const FRACTION_BITS: u32 = 12;
/// Keeps a piece with no width or no height from dividing by zero.
const EPSILON: f32 = 1e-12;

#[derive(Default)]
pub struct Fill {
    /// The pieces' `x`, `y`, `dx` and `dy`, as one list each.
    pieces: [Vec<f32>; 4],
    /// For each pixel of the fill's bounding box, its coverage minus that of the pixel above. Pieces that are above or
    /// below the band go to spare rows.
    deltas: Vec<i32>,
}

impl Fill {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, edges: &[Edge], brush: &mut Brush) {
        let (mut low, mut high) = (f32x4::splat(simd, f32::MAX), f32x4::splat(simd, f32::MIN));
        for edge in edges {
            let edge = f32x4::load_array_ref(simd, edge);
            (low, high) = (low.min(edge), high.max(edge));
        }
        let (top, bottom) = (
            low[1] as usize,
            ((high[1] + 1.0) as usize).min(brush.pixel_rows.height),
        );
        let (first, last) = (
            low[0] as usize,
            ((high[0] + 1.0) as usize).min(brush.pixel_rows.width),
        );
        if top >= bottom || first >= last {
            return;
        }
        let left = low[0] as i32 - 2;
        let (columns, rows) = ((high[0] as i32 - left) as usize + 2 + LANES, bottom - top);
        self.deltas.clear();
        self.deltas.resize(columns * (rows + 5), 0);
        let count = self.split_edges(simd, edges, [left as f32, top as f32 - 1.0], bottom as f32);
        self.accumulate(simd, count, columns, (rows + 2) as f32);

        for x in (first as i32..last as i32).step_by(LANES) {
            let mut at = (x - left) as usize;
            let mut signed_coverage = i32x8::from_slice(simd, &self.deltas[at..][..LANES]);
            for y in top as i32..bottom as i32 {
                at += columns;
                signed_coverage += i32x8::from_slice(simd, &self.deltas[at..][..LANES]);
                let coverage = (signed_coverage.max(-signed_coverage) + (1 << (FRACTION_BITS - 1)))
                    >> FRACTION_BITS;
                brush.composite([x, y], coverage.min(255).bitcast());
            }
        }
    }

    /// Cuts the edges that reach above `bottom` into pieces, relative to `corner`. Returns the number of pieces.
    #[inline(always)]
    fn split_edges<S: Simd>(
        &mut self,
        simd: S,
        edges: &[Edge],
        corner: [f32; 2],
        bottom: f32,
    ) -> usize {
        let mut count = 0;
        for &[x0, y0, x1, y1] in edges {
            if y0 >= bottom && y1 >= bottom {
                continue;
            }
            let (dx, dy) = (x1 - x0, y1 - y0);
            let parts = usize::from(dx.abs().max(dy.abs()) as u16) + 1;
            if self.pieces[0].len() < count + parts + LANES {
                self.grow_pieces(count + parts + LANES);
            }
            let (dx, dy) = (
                f32x8::splat(simd, dx / parts as f32),
                f32x8::splat(simd, dy / parts as f32),
            );
            let (mut number, mut at) = (f32x8::load_array(simd, LANE_INDICES), count);
            count += parts;
            while at < count {
                let piece = [
                    dx * number + (x0 - corner[0]),
                    dy * number + (y0 - corner[1]),
                    dx,
                    dy,
                ];
                for (list, values) in self.pieces.iter_mut().zip(piece) {
                    values.store_slice(&mut list[at..at + LANES]);
                }
                (number, at) = (number + LANES as f32, at + LANES);
            }
        }
        count
    }

    #[cold]
    fn grow_pieces(&mut self, count: usize) {
        self.pieces
            .iter_mut()
            .for_each(|list| list.resize(2 * count, 0.0));
    }

    /// Adds the first `count` pieces to the deltas. Their y is clamped between 0 and `max_y`.
    #[inline(always)]
    fn accumulate<S: Simd>(&mut self, simd: S, count: usize, columns: usize, max_y: f32) {
        let deltas = &mut self.deltas[..];
        for at in (0..count).step_by(LANES) {
            let [x, y, dx, dy] = &self.pieces;
            let [x, y, dx, dy] = [
                f32x8::from_slice(simd, &x[at..at + LANES]),
                f32x8::from_slice(simd, &y[at..at + LANES]),
                f32x8::from_slice(simd, &dx[at..at + LANES]),
                f32x8::from_slice(simd, &dy[at..at + LANES]),
            ];
            // Each piece is turned to run from left to right.
            let (is_backwards, next_y) = (dx.simd_lt(0.0), (y + dy).max(0.0).min(max_y));
            let (x, y) = (x.min(x + dx), y.max(0.0).min(max_y));
            let (from, to) = (
                is_backwards.select(next_y, y),
                is_backwards.select(y, next_y),
            );
            let (column, row): (i32x8<S>, i32x8<S>) = (x.to_int(), from.min(to).to_int());
            let (from, to) = (
                from - row.to_float::<f32x8<S>>(),
                to - row.to_float::<f32x8<S>>(),
            );
            let share = ((column.to_float::<f32x8<S>>() + 1.0 - x) / (dx.abs() + EPSILON)).min(1.0);
            let (middle, width) = (from + (to - from) * share, dx * FULL_COVERAGE);
            let sides = [
                column_deltas(from, middle, width * share),
                column_deltas(middle, to, width - width * share),
            ];
            let cells = row * columns as i32 + column;
            for lane in 0..LANES.min(count - at) {
                let cells = &mut deltas[cells[lane] as u32 as usize..];
                for row in 0..3 {
                    let pair = &mut cells[row * columns..][..2];
                    pair[0] += sides[0][row][lane];
                    pair[1] += sides[1][row][lane];
                }
            }
        }
    }
}

/// The coverage deltas of three rows, for a line that crosses `width` of one column from y = `a` to y = `b`. Both are
/// less than 2.
#[inline(always)]
fn column_deltas<S: Simd>(a: f32x8<S>, b: f32x8<S>, width: f32x8<S>) -> [i32x8<S>; 3] {
    let (high, low) = (a.min(b), a.max(b));
    let (most, least) = (-high.min(1.0) + 1.0, -low.min(1.0) + 1.0);
    // `first` is the mean height of the part of the first row that lies below the line.
    let first = (most + least) * 0.5 * ((most - least + EPSILON) / (low - high + EPSILON)).min(1.0);
    let second = (a + b) * -0.5 + 2.0 - first;
    let [first, second, third]: [i32x8<S>; 3] = [
        (first * width).to_int(),
        (second * width).to_int(),
        width.to_int(),
    ];
    [first, second - first, third - second]
}
