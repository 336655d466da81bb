//! Letters alone: in the colours of their words, or all in one colour like a word search.

use super::TextStyle;
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::painter::TextPainter;

const FIT: CellMetrics = CellMetrics {
    cap_height: 0.54,
    reach: 0.42,
    radius: 0.6,
    marker: 0.47,
    band: 0.0,
    line: 0.0,
    narrowest: 1.0,
};

pub struct BareStyle {
    name: &'static str,
    is_multicolored: bool,
}

pub const COLORS: BareStyle = BareStyle {
    name: "colors",
    is_multicolored: true,
};
pub const LETTERS: BareStyle = BareStyle {
    name: "letters",
    is_multicolored: false,
};

impl TextStyle for BareStyle {
    fn name(&self) -> &'static str {
        self.name
    }

    fn is_multicolored(&self) -> bool {
        self.is_multicolored
    }

    fn metrics(&self) -> CellMetrics {
        FIT
    }

    fn paint(&self, painter: &mut TextPainter) {
        let paints = painter.paints(|word| word);
        painter.each_word(|painter, word, _, color| {
            word.letters
                .iter()
                .for_each(|letter| painter.letter(letter, paints[color]));
            painter.end_marks(word, paints[color].color);
        });
    }
}
