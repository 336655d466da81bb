//! Letters without arrows or links: coloured by word, or all in one colour like a word search.

use super::TextStyle;
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::painter::TextPainter;

const METRICS: CellMetrics = CellMetrics {
    cap_height: 0.54,
    half_extent: 0.42,
    radius: 0.6,
    marker: 0.47,
    band: 0.0,
    line: 0.0,
    min_width_scale: 1.0,
};

pub struct LettersOnlyStyle {
    name: &'static str,
    is_multicolored: bool,
}

pub const COLORS: LettersOnlyStyle = LettersOnlyStyle {
    name: "colors",
    is_multicolored: true,
};
pub const LETTERS: LettersOnlyStyle = LettersOnlyStyle {
    name: "letters",
    is_multicolored: false,
};

impl TextStyle for LettersOnlyStyle {
    fn name(&self) -> &'static str {
        self.name
    }

    fn is_multicolored(&self) -> bool {
        self.is_multicolored
    }

    fn metrics(&self) -> CellMetrics {
        METRICS
    }

    fn paint(&self, painter: &mut TextPainter) {
        let stamp_inks = painter.stamp_inks(|word| word);
        painter.each_word(|painter, word, _, color| {
            word.letters
                .iter()
                .for_each(|letter| painter.letter(letter, stamp_inks[color]));
            painter.end_marks(word, stamp_inks[color].color);
        });
    }
}
