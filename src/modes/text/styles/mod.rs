//! The ways to draw a typeset. Sizes are in pitches.

mod arrows;
mod colors;
mod ribbon;

use super::metrics::CellMetrics;
use super::painter::TextPainter;
use crate::base::Choice;
use crate::draw::DrawContext;
use crate::scene::Color;

/// One way to draw a text that any layout has placed.
pub trait TextStyle: Sync {
    fn name(&self) -> &'static str;

    /// The sizes of the style's letters, bands and links.
    fn metrics(&self) -> CellMetrics;

    fn paint(&self, painter: &mut TextPainter);

    /// Whether words get different colours. Otherwise they all get the palette's strongest colour.
    fn is_multicolored(&self) -> bool {
        true
    }

    fn has_links(&self) -> bool {
        self.metrics().line > 0.0
    }

    fn has_bands(&self) -> bool {
        self.metrics().band > 0.0
    }

    /// The colours that may be assigned to words.
    fn colors(&self, context: &DrawContext) -> Vec<Color> {
        if self.is_multicolored() {
            context.colors.clone()
        } else {
            vec![context.strongest_color()]
        }
    }
}

impl Choice for &'static dyn TextStyle {
    const ALL: &'static [Self] = &[
        &arrows::ArrowsStyle,
        &ribbon::RibbonStyle,
        &colors::COLORS,
        &colors::LETTERS,
    ];

    fn name(self) -> &'static str {
        TextStyle::name(self)
    }
}
