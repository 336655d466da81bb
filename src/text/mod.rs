//! Text as cells, and the outlines that draw them.

mod cells;
mod face;
mod face_shaper;
mod fallback;
mod font_stack;
#[cfg(test)]
mod font_tests;
mod language;
mod paragraph;
mod punctuation;
mod shaping;
mod single_stroke;
#[cfg(test)]
mod tests;

pub use cells::{BETWEEN_COPIES, Case, Cells, LINK, copy_count, without_hidden};
pub use face::{Face, Glyph};
pub use fallback::Font;
pub use font_stack::{FontStack, is_mostly_joined, mirrored};
pub use language::{Casing, Language};
pub use paragraph::Paragraph;
pub use punctuation::{MAX_ATTACHED_MARKS, Punctuation, is_punctuation};
pub use shaping::{Piece, ShapedWord, ShapedWords, is_leftwards};
