//! The comma or full stop after a highlighted word or a title. At the word's own size it would draw the eye and push a name off centre.

use crate::modes::text::layouts::shaped_text::ShapedText;
use crate::solve::rows::RowMetrics;

/// The size of such a mark relative to its word.
pub const SMALL_MARK_SHARE: f64 = 0.6;

/// The index among a word's pieces and the advance of its last one, if that is set small. Calm rows look like set type, and keep
/// one size in a word. In right-to-left text the mark comes first, so a smaller one would move all the letters.
pub fn small_mark(
    shaped: &ShapedText,
    word: usize,
    metrics: &RowMetrics,
    is_right_to_left: bool,
    is_title: bool,
) -> Option<(usize, f64)> {
    if !(shaped.highlighted[word] || is_title) || !metrics.has_leaning || is_right_to_left {
        return None;
    }
    let pieces = &shaped.word(word).pieces;
    let (text, glyph) = &shaped.shaper.glyphs[pieces.last()?.glyph as usize];
    matches!(text.as_str(), "," | ".").then(|| (pieces.len() - 1, glyph.advance))
}
