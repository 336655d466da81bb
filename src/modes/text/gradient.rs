//! The place of each word along a gradient that runs across the page.

use std::f64::consts::FRAC_PI_2;

use kurbo::Vec2;

use super::typeset::Typeset;
use crate::base::curves::unit_vector;
use crate::base::{Rng, Stream, bounds};

/// The most that a gradient leans from the vertical, in radians. A level one would change colour too fast along a row.
const MAX_LEAN: f64 = 0.9;
/// A text of fewer words than this has less lean and less shift, because the colour would jump from each of its wide words to the next.
const FULL_LEAN_WORDS: f64 = 250.0;
/// The most that the middle of the gradient moves from the middle of the picture, so that one end's colours take more of it.
const MAX_SHIFT: f64 = 0.24;
/// The most that it moves for the sake of a focus. That is often at an edge, and the far end's colours would take most of the picture.
const MAX_FOCUS_SHIFT: f64 = 0.1;
/// A gradient is reversed only if that brings its focus nearer to the strongest colours by more than this share of its length.
const FOCUS_TOLERANCE: f64 = 0.03;
/// The most of a gradient that is cut off for the sake of its focus.
const MAX_TRIM: f64 = 0.25;

/// A word that the eye goes to first, and the places along the gradient between which its colours are strongest.
pub struct GradientFocus {
    pub word: usize,
    pub strongest: [f64; 2],
}

/// Moves a `share` of the way across the picture along the gradient, so that the gradient's middle falls at `middle`.
fn shifted(share: f64, middle: f64) -> f64 {
    share * (1.0 - middle) / (share * (1.0 - middle) + (1.0 - share) * middle)
}

/// How a gradient lies across the picture.
struct Balance {
    is_reversed: bool,
    /// The share of the way across the picture at which the gradient is half way through its `extent`.
    middle: f64,
    /// The places along the gradient at which the picture begins and ends.
    extent: [f64; 2],
}

impl Balance {
    fn with_middle(middle: f64, is_reversed: bool) -> Self {
        Self {
            is_reversed,
            middle,
            extent: [0.0, 1.0],
        }
    }

    /// The balance that brings a word at this `share` of the way across the picture nearest to the place `wanted`.
    fn aimed(share: f64, wanted: f64) -> Self {
        let [forwards, backwards] =
            [(share, false), (1.0 - share, true)].map(|(share, is_reversed)| {
                // The middle and the place can change roles in a shift, so this middle takes the share to the wanted place.
                let middle = shifted(share, wanted.clamp(1e-3, 0.999));
                Self::with_middle(
                    middle.clamp(0.5 - MAX_FOCUS_SHIFT, 0.5 + MAX_FOCUS_SHIFT),
                    is_reversed,
                )
            });
        let miss = |balance: &Self| (balance.place(share) - wanted).abs();
        if miss(&forwards) > miss(&backwards) + FOCUS_TOLERANCE {
            backwards
        } else {
            forwards
        }
    }

    /// Cuts off one end of the gradient, if a word at this `share` would otherwise lie beyond the `strongest` colours.
    /// No shift can move a word that is at the very edge of the picture.
    fn trimmed(self, share: f64, [one, other]: [f64; 2]) -> Self {
        let place = self.place(share);
        let target = place.clamp(one.min(other), one.max(other));
        let extent = if target > place {
            [((target - place) / (1.0 - place)).min(MAX_TRIM), 1.0]
        } else if target < place {
            [0.0, (target / place).max(1.0 - MAX_TRIM)]
        } else {
            self.extent
        };
        Self { extent, ..self }
    }

    fn place(&self, share: f64) -> f64 {
        let share = if self.is_reversed { 1.0 - share } else { share };
        self.extent[0] + (self.extent[1] - self.extent[0]) * shifted(share, self.middle)
    }
}

/// For each word, its place from 0 to 1 in a seeded direction. The word in `focus` gets one of the strongest colours.
pub fn gradient_positions(typeset: &Typeset, seed: u64, focus: Option<GradientFocus>) -> Vec<f64> {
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
    let freedom = (centres.len() as f64 / FULL_LEAN_WORDS).sqrt().min(1.0);
    let (max_lean, max_shift) = (MAX_LEAN * freedom, MAX_SHIFT * freedom);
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
    let share = |distance: f64| (distance - first) / (last - first).max(1e-9);
    let balance = match focus {
        Some(GradientFocus { word, strongest }) => {
            let (share, wanted) = (
                share(distances[word]),
                strongest[0] + (strongest[1] - strongest[0]) * rng.unit(),
            );
            Balance::aimed(share, wanted).trimmed(share, strongest)
        }
        None => Balance::with_middle(0.5 + rng.between(-max_shift, max_shift), false),
    };
    distances
        .into_iter()
        .map(|distance| balance.place(share(distance)))
        .collect()
}
