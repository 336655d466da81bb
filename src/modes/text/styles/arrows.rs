//! An arrow from each letter to the next, and a link that blends from word to word.

use super::TextStyle;
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::painter::TextPainter;

const FIT: CellMetrics = CellMetrics {
    cap_height: 0.42,
    reach: 0.335,
    radius: 0.5,
    marker: 0.36,
    band: 0.0,
    line: LINE,
    narrowest: 1.0,
};
const LINE: f64 = 0.044;

pub struct ArrowsStyle;

impl TextStyle for ArrowsStyle {
    fn name(&self) -> &'static str {
        "arrows"
    }

    fn metrics(&self) -> CellMetrics {
        FIT
    }

    fn paint(&self, painter: &mut TextPainter) {
        let paints = painter.paints(|word| word);
        painter.each_word(|painter, word, index, color| {
            for letter in &word.letters {
                painter.arrow(letter, paints[color], LINE);
                painter.letter(letter, paints[color]);
            }
            painter.end_marks(word, paints[color].color);
            painter.link(word, index);
        });
    }
}
