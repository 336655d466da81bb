//! The comma or full stop after a highlighted word or a title. At the word's own size it would draw the eye and push a name off centre.

use crate::modes::text::layouts::shaped_text::ShapedText;
use crate::solve::rows::RowMetrics;

/// The size of such a mark relative to its word.
pub const SMALL_MARK_SHARE: f64 = 0.6;

pub struct SmallMark {
    /// The mark's index among its word's pieces.
    pub piece: usize,
    /// How much narrower the word is than with a mark of its own size.
    pub saved_width: f64,
}

/// A word's last piece, if that is set small. Calm rows look like set type, and keep
/// one size in a word. In right-to-left text the mark comes first, so a smaller one would move all the letters.
pub fn small_mark(
    shaped: &ShapedText,
    word: usize,
    metrics: &RowMetrics,
    is_right_to_left: bool,
    is_title: bool,
) -> Option<SmallMark> {
    if !(shaped.highlighted[word] || is_title) || !metrics.has_leaning || is_right_to_left {
        return None;
    }
    let pieces = &shaped.word(word).pieces;
    let (text, glyph) = &shaped.shaper.glyphs[pieces.last()?.glyph as usize];
    matches!(text.as_str(), "," | ".").then(|| SmallMark {
        piece: pieces.len() - 1,
        saved_width: (1.0 - SMALL_MARK_SHARE) * glyph.advance,
    })
}
