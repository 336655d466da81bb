//! Which words ask to be large, where the seed varies the rows' heights.

use crate::base::{Rng, Stream};
use crate::modes::text::settings::TextSettings;
use crate::solve::rows::RowWord;

/// The spread of the logarithms of the words' sizes at the most wave, without highlights and with them.
const SIZE_SPREAD: [f64; 2] = [0.45, 0.1];
/// A text of more rows than this has less spread, or its shape would look striped.
const MAX_VARIED_ROWS: f64 = 16.0;
/// A word of the first width in cap heights asks for no emphasis, and one that is wider by the second for all of it.
const SHORT_AND_LONG: [f64; 2] = [2.2, 3.0];
/// The emphasis that is added for a word which ends a phrase, because that is where a speaker puts the stress.
const PHRASE_END_EMPHASIS: f64 = 0.4;
/// A whole word of under this many cap heights, which is about three letters, is a minor one in any language.
pub const MAX_MINOR_WIDTH: f64 = 3.15;

/// Gives each stretch of about a row's length a seeded size. Large and small tend to take turns, and in a large stretch
/// it is the long words that ask to be large.
pub fn vary_sizes(words: &mut [RowWord], settings: &TextSettings) {
    let (wave, seed) = (settings.wave, settings.walk_settings.page.seed);
    let row_length = (1.3 * words.iter().map(|word| word.width + word.gap).sum::<f64>()).sqrt();
    let has_highlights = settings.has_headline || words.iter().any(|word| word.is_highlighted);
    let spread = wave
        * SIZE_SPREAD[usize::from(has_highlights)]
        * (1.3 * MAX_VARIED_ROWS / row_length).min(1.0);
    let mut rng = Rng::numbered(seed, Stream::Rows, 1);
    let (mut log_size, mut left) = (if rng.chance(0.5) { 1.0 } else { -1.0 }, 0.0);
    for word in words.iter_mut().filter(|word| !word.is_highlighted) {
        if left <= 0.0 {
            let is_large = rng.chance(if log_size > 0.0 { 0.2 } else { 0.8 });
            log_size = spread * rng.between(0.35, 1.0) * if is_large { 1.0 } else { -0.7 };
            left = row_length * libm::exp(-log_size) * rng.between(0.8, 1.3);
        }
        left -= word.width + word.gap;
        let length = ((word.width - SHORT_AND_LONG[0]) / SHORT_AND_LONG[1]).clamp(0.0, 1.0);
        let emphasis = match word.break_cost < 0.0 {
            true => length + PHRASE_END_EMPHASIS,
            false if word.is_minor => 0.0,
            false => length,
        };
        word.size =
            libm::exp(log_size.min(0.0) + (log_size.max(0.0) + 0.3 * spread) * 1.3 * emphasis);
    }
}
