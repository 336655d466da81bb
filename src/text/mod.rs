//! Text as cells, and the outlines that draw them.

mod cells;
mod face;
mod fallback;
mod language;
mod lettering;
mod paragraph;
mod punctuation;
mod shaping;
mod single_stroke;
#[cfg(test)]
mod tests;

pub use cells::{BETWEEN_COPIES, Case, Cells, LINK, without_hidden};
pub use face::Face;
pub use fallback::Font;
pub use language::{Casing, Language};
pub use lettering::{Glyph, Lettering};
pub use paragraph::Paragraph;
pub use punctuation::{MOST_HANGING, Punctuation, is_punctuation};
pub use shaping::{Piece, Shaped, Shaper, is_leftwards};
