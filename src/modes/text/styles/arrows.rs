//! An arrow from each letter to the next, and a link that blends from word to word.

use super::TextStyle;
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::painter::TextPainter;

const METRICS: CellMetrics = CellMetrics {
    cap_height: 0.42,
    half_extent: 0.335,
    radius: 0.5,
    marker: 0.36,
    band: 0.0,
    line: LINE_WIDTH,
    min_width_scale: 1.0,
};
const LINE_WIDTH: f64 = 0.044;

pub struct ArrowsStyle;

impl TextStyle for ArrowsStyle {
    fn name(&self) -> &'static str {
        "arrows"
    }

    fn metrics(&self) -> CellMetrics {
        METRICS
    }

    fn paint(&self, painter: &mut TextPainter) {
        let stamp_inks = painter.stamp_inks(|word| word);
        painter.each_word(|painter, word, index, color| {
            for letter in &word.letters {
                painter.arrow(letter, stamp_inks[color], LINE_WIDTH);
                painter.letter(letter, stamp_inks[color]);
            }
            painter.end_marks(word, stamp_inks[color].color);
            painter.link(word, index);
        });
    }
}
