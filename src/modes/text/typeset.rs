//! A text placed on a page. Places are in pixels, and shapes are in pitches about their place.
//! Time is in beats: one for each of the text's [`Cells`].

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use kurbo::{BezPath, Point};

use super::fit::Fit;
use super::layouts::Brief;
use crate::art::figures::Curve;
use crate::art::{Pencil, Trace};
use crate::base::{Cell, Direction, Fields, Result};
use crate::scene::{Color, Role};
use crate::text::Cells;

pub struct Typeset {
    /// Pixels from one cell, or one strand, to the next.
    pub pitch: f64,
    /// The style's, as the layout has adjusted it.
    pub fit: Fit,
    /// In pixels.
    pub cap_height: f64,
    pub cells: Arc<Cells>,
    /// The first cell of each word.
    pub starts: Vec<usize>,
    pub sorts: Vec<Sort>,
    pub places: Box<dyn Places>,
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
pub trait Places: Send + Sync {
    fn word(&self, set: &Typeset, index: usize) -> Word<'_>;

    /// The same sorts as the typeset's, for a brief that differs only in its weight.
    fn recast(&self, set: &Typeset, brief: &Brief) -> Result<Vec<Sort>>;

    /// Adds the squares that a word lies on, of a grid of one pitch, which tell what other words it touches.
    fn sites(&self, set: &Typeset, index: usize, sites: &mut Vec<Cell>);

    /// The search at the share `t` of a film, while it shows, and how far the finished text has come by then.
    fn search<'a>(&'a self, set: &'a Typeset, t: f64) -> (Option<Attempt<'a>>, f64);

    /// The layout's own JSON keys. `colors` has one for each cell.
    fn data(
        &self,
        set: &Typeset,
        colors: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()>;
}

pub type Words<'a> = Box<dyn Fn(usize) -> Word<'a> + 'a>;

/// The text as a search has it at one moment.
pub struct Attempt<'a> {
    pub word: Words<'a>,
    pub beats: f64,
    pub opacity: f64,
    pub dead_ends: Vec<Point>,
    /// The bare line, if that is what is being searched for.
    pub trace: Option<Trace<'a>>,
    /// The walk on a grid, where it has no letters yet.
    pub pencil: Option<Pencil>,
}

/// One piece of type, which may be placed many times.
#[derive(Clone)]
pub struct Sort {
    pub text: String,
    pub outline: BezPath,
    pub em: f64,
    pub weight: f32,
}

pub struct Word<'a> {
    /// Never empty.
    pub letters: Vec<Letter>,
    pub spine: Spine,
    /// Marks for the text's ends that stand beside its letters, where there is no room round them.
    pub beads: Vec<(End, Point)>,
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
    pub sort: u32,
    pub at: Point,
    /// In degrees, clockwise.
    pub angle: f64,
    pub beat: usize,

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
    pub beat: usize,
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
