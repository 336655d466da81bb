//! The resolved settings that a layout works from.

use std::sync::Arc;

use super::options::{Links, Marks};
use super::repeat::{Repeat, copies_with_headline};
use crate::base::Result;
use crate::modes::walk_settings::WalkSettings;
use crate::text::{BETWEEN_COPIES, Case, Casing, Cells, Face, Font, FontStack, Punctuation};

/// The input of a layout: the text, its font and the settings of the walk.
#[derive(Clone)]
pub struct TextSettings {
    pub text: Arc<str>,
    pub case: Case,
    pub casing: Casing,
    pub font: Option<Font>,
    /// The layout's own font, if the user chose none.
    pub layout_face: Option<Face>,
    pub weight: Option<f32>,
    /// The letter size relative to the style's default.
    pub letter_size: f64,
    pub punctuation: Punctuation,
    pub marks: Marks,
    /// Whether punctuation shares a cell with its letter.
    pub merges_punctuation: bool,
    pub repeat: Repeat,
    /// How many characters the layout needs across each part of a shape.
    pub cells_across: f64,
    pub upright: bool,
    /// How much rows swell and differ, from 0 to 1.
    pub wave: f64,
    /// Whether words are linked, or `None` to leave that to the layout.
    pub links: Option<Links>,
    pub has_arrows: bool,
    /// The width of links relative to the style's default.
    pub line_width: f64,
    pub has_stanza_gaps: bool,
    pub highlight: Option<Arc<str>>,
    /// Whether the middle copy of the text is set large.
    pub has_headline: bool,
    pub walk_settings: WalkSettings,
}

impl TextSettings {
    /// Splits the text, or a part of it, into cells, with the case and punctuation settings applied.
    pub fn cells_of(&self, text: &str) -> Result<Cells> {
        let split = if self.punctuation == Punctuation::Drop {
            Cells::unpunctuated
        } else {
            Cells::new
        };
        split(&self.casing.apply(text), Case::Keep).map(|cells| {
            if self.merges_punctuation {
                cells.attached()
            } else {
                cells
            }
        })
    }

    /// The cells of the whole text, with its repeats.
    pub fn cells(&self) -> Result<Cells> {
        let cells = self.cells_of(&self.text)?;
        let mut copies = match &self.walk_settings.portrait {
            Some(portrait) if self.repeat == Repeat::Auto => (portrait.detail as f64
                / (cells.len() + BETWEEN_COPIES) as f64)
                .round()
                .max(1.0) as usize,
            _ => self.repeat.copies(
                cells.len(),
                self.walk_settings.outline().as_deref(),
                self.cells_across,
            ),
        };
        if self.has_headline && self.repeat == Repeat::Auto {
            copies = copies_with_headline(copies, cells.len());
        }
        cells.repeated(copies)
    }

    /// For each word, given by its first cell in `starts`, whether the word is highlighted.
    pub fn highlighted_words(&self, cells: &Cells, starts: &[usize]) -> Result<Vec<bool>> {
        let cased = |phrase: &str| self.casing.apply(phrase).to_string();
        super::highlight::highlighted_words(self.highlight.as_deref(), &cased, cells, starts)
    }

    pub fn font_stack(&self) -> Result<FontStack> {
        let page = &self.walk_settings.page;
        let face = self
            .font
            .as_ref()
            .map(|font| font.face(page.world))
            .transpose()?;
        Ok(FontStack {
            face,
            layout_face: self.layout_face.clone(),
            weight: self.weight,
            single_stroke: page.medium.is_pen(),
            has_ornament: self.repeat != Repeat::ONCE,
            language: page.language.clone(),
            world: page.world,
        })
    }
}
