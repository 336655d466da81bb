//! A text placed on a page. Places are in pixels, and shapes are in pitches about their place.
//! Time is in beats: one for each of the text's [`Cells`].

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use kurbo::Point;

use super::metrics::{CellMetrics, SizedGlyph};
use super::settings::TextSettings;
use crate::base::{Cell, Direction, Fields, Result};
use crate::draw::figures::Curve;
use crate::draw::{SearchLine, Trace};
use crate::scene::{Color, Role};
use crate::text::Cells;

pub struct Typeset {
    /// Pixels from one cell, or one strand, to the next.
    pub pitch: f64,
    /// The style's, as the layout has adjusted it.
    pub metrics: CellMetrics,
    /// In pixels.
    pub cap_height: f64,
    pub cells: Arc<Cells>,
    /// The first cell of each word.
    pub starts: Vec<usize>,
    pub sized_glyphs: Vec<SizedGlyph>,
    pub places: Box<dyn WordPlacement>,
}

impl Typeset {
    /// A word's cells, with the white space that follows it.
    pub fn span(&self, word: usize) -> Range<usize> {
        self.starts[word]
            ..self
                .starts
                .get(word + 1)
                .copied()
                .unwrap_or(self.cells.len())
    }

    pub fn word(&self, index: usize) -> Word<'_> {
        self.places.word(self, index)
    }
}

/// Where a layout has put the words. They are worked out when asked for, so a book is never held whole.
pub trait WordPlacement: Send + Sync {
    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_>;

    /// The same sorts as the typeset's, for a brief that differs only in its weight.
    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>>;

    /// Adds the squares that a word lies on, of a grid of one pitch, which tell what other words it touches.
    fn sites(&self, typeset: &Typeset, index: usize, sites: &mut Vec<Cell>);

    /// The search at the share `t` of a film, while it shows, and how far the finished text has come by then.
    fn search<'a>(&'a self, typeset: &'a Typeset, t: f64) -> (Option<SearchFrame<'a>>, f64);

    /// The layout's own JSON keys. `colors` has one for each cell.
    fn data(
        &self,
        typeset: &Typeset,
        colors: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()>;
}

pub type WordAt<'a> = Box<dyn Fn(usize) -> Word<'a> + 'a>;

/// The text as a search has it at one moment.
pub struct SearchFrame<'a> {
    pub word: WordAt<'a>,
    pub cells_shown: f64,
    pub opacity: f64,
    pub dead_ends: Vec<Point>,
    /// The bare line, if that is what is being searched for.
    pub trace: Option<Trace<'a>>,
    /// The walk on a grid, where it has no letters yet.
    pub pencil: Option<SearchLine>,
}

pub struct Word<'a> {
    /// Never empty.
    pub letters: Vec<Letter>,
    pub spine: Spine,
    /// Marks for the text's ends that stand beside its letters, where there is no room round them.
    pub end_marks: Vec<(End, Point)>,
    /// To the next word, if there is more than an arrow between them.
    pub link: Option<Link<'a>>,
}

pub enum Spine {
    /// From its first letter to its last.
    Steps(Vec<Direction>),
    /// Evenly spaced points about its first letter.
    Curve(Vec<Point>),
}

#[derive(Clone, Copy)]
pub struct Letter {
    pub glyph_index: u32,
    pub at: Point,
    /// In degrees, clockwise.
    pub angle: f64,
    pub cell_index: usize,

    /// Where the arrow that leads to it sets out, and which way.
    pub arrow: Option<(Point, Direction)>,
    pub end: Option<End>,
    /// Its own colour and its arrow's, in place of its word's.
    pub tints: Option<[Color; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    First,
    Last,
}

pub struct Link<'a> {
    pub curve: Cow<'a, Curve>,
    pub at: Point,
    pub cell_index: usize,
    /// Links of the same small number have the same curve.
    pub kind: Option<usize>,
    pub role: Role,
    /// Its width beside the usual.
    pub weight: f64,
    /// The colours of its ends, in place of its words'.
    pub tints: Option<[Color; 2]>,
    /// Points along it with a radius at each, where it swells to carry a tone.
    pub swell: Option<(Vec<Point>, &'a [f64])>,
}
