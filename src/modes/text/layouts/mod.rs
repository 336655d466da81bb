//! The ways to place a text on a page.

mod ends;
mod flow;
mod glyph_builder;
mod grid;
mod rows;
mod shaped_text;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use super::metrics::CellMetrics;
use super::options::ColorBy;
use super::settings::TextSettings;
use super::typeset::Typeset;
use crate::base::{Choice, Progress, Result};
use crate::draw::DrawContext;
use crate::modes::spec::{SavedSolution, Solved};
use crate::palette::builtin::{self, Named};
use crate::settings::{Conflicts, Param, Values};
use crate::solve::Method;
use crate::text::{Case, Face, Font, Punctuation};

/// One way to place a text. It is solved once, without pixels or colours, and then typeset for any page and style.
pub trait Layout: Sync {
    fn name(&self) -> &'static str;

    /// The methods by which the layout can find its line, if it has a choice of them.
    fn methods(&self) -> &'static [Method];

    /// The parameters that no other layout takes.
    fn own_params(&self) -> &'static [&'static Param] {
        &[]
    }

    /// Reports the shared parameters that the layout cannot honour.
    fn conflicts(&self, _: &Values, _: &mut Conflicts) {}

    /// The font for a text that is no portrait, if the layout wants another than the bundled ones.
    fn default_face(&self, _text: &str) -> Option<Face> {
        None
    }

    /// The weight of a variable font, if the layout wants another than the font's own.
    fn default_weight(&self, _users_font: Option<&Font>, _has_default_face: bool) -> Option<f32> {
        None
    }

    /// Whether this layout is the default for these values.
    fn is_default_for(&self, _: &Values) -> bool {
        false
    }

    fn default_method(&self, _: &Values) -> Method {
        Method::Backtrack
    }

    fn default_case(&self, _: &Values) -> Case {
        Case::Upper
    }

    fn default_palette(&self, _: &Values) -> Named {
        builtin::EMBER
    }

    fn default_color_by(&self, _: &Values) -> ColorBy {
        ColorBy::Word
    }

    fn default_punctuation(&self) -> Punctuation {
        Punctuation::Attach
    }

    /// Whether the layout's solution is a [`crate::Walk`] with one cell for each cell of the text.
    fn has_walk(&self) -> bool {
        false
    }

    /// Whether the layout sets words as type, with spaces of any width, and so follows its shape more closely than cells do.
    fn has_word_spaces(&self) -> bool {
        false
    }

    /// How many characters the layout needs across each part of a shape for that part to be recognised.
    fn cells_across(&self) -> f64 {
        6.0
    }

    /// Whether the layout can animate its search by this method.
    fn can_show_search(&self, method: Method) -> bool {
        method == Method::Backtrack
    }

    /// Whether its letters tile the page, so that a portrait's tones need no change of their size and none of the links.
    fn is_dense(&self) -> bool {
        false
    }

    fn solve(
        &self,
        settings: &TextSettings,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>>;

    fn typeset(
        &self,
        settings: &TextSettings,
        solved: Arc<dyn Solved>,
        metrics: CellMetrics,
        context: &DrawContext,
        warnings: &mut Vec<String>,
    ) -> Result<Typeset>;
}

impl Choice for &'static dyn Layout {
    const ALL: &'static [Self] = &[
        &grid::GridLayout,
        &words::WordsLayout,
        &rows::RowsLayout,
        &flow::FlowLayout,
    ];

    fn name(self) -> &'static str {
        Layout::name(self)
    }
}
