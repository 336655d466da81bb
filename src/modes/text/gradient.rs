//! The place of each word along a gradient that runs across the page.

use std::f64::consts::FRAC_PI_2;

use kurbo::Vec2;

use super::typeset::Typeset;
use crate::base::curves::unit_vector;
use crate::base::{Rng, Stream, bounds};

/// The most that a gradient leans from the vertical, in radians. A level one would change colour too fast along a row.
const MAX_LEAN: f64 = 0.9;
/// A text of fewer words than this has less lean, because the colour would jump from each of its wide words to the next.
const FULL_LEAN_WORDS: f64 = 250.0;
/// The most that the middle of the gradient moves from the middle of the picture, so that one end's colours take more of it.
const MAX_SHIFT: f64 = 0.24;

/// For each word, its place from 0 to 1 in a seeded direction.
pub fn gradient_positions(typeset: &Typeset, seed: u64) -> Vec<f64> {
    let mut cells = Vec::new();
    let centre = |word: usize| {
        cells.clear();
        typeset.placement.covered_cells(typeset, word, &mut cells);
        let ([x, y], grid) = bounds(cells.iter().copied());
        [x + grid.cols / 2, y + grid.rows / 2]
    };
    let centres: Vec<_> = (0..typeset.starts.len()).map(centre).collect();
    let (_, grid) = bounds(centres.iter().copied());
    let mut rng = Rng::new(seed, Stream::Colors);
    let max_lean = MAX_LEAN * (centres.len() as f64 / FULL_LEAN_WORDS).sqrt().min(1.0);
    let direction = unit_vector(FRAC_PI_2 + rng.between(-max_lean, max_lean))
        * if rng.chance(0.5) { 1.0 } else { -1.0 };
    let along = |&[x, y]: &[u32; 2]| {
        Vec2::new(
            f64::from(x) / f64::from(grid.cols),
            f64::from(y) / f64::from(grid.rows),
        )
        .dot(direction)
    };
    let distances: Vec<f64> = centres.iter().map(along).collect();
    let (first, last) = distances
        .iter()
        .fold((f64::MAX, f64::MIN), |(first, last), &distance| {
            (first.min(distance), last.max(distance))
        });
    let middle = 0.5 + rng.between(-MAX_SHIFT, MAX_SHIFT);
    let shifted =
        |share: f64| share * (1.0 - middle) / (share * (1.0 - middle) + (1.0 - share) * middle);
    distances
        .into_iter()
        .map(|distance| shifted((distance - first) / (last - first).max(1e-9)))
        .collect()
}
