//! A text placed on a page. Positions are in pixels, and shapes are in pitches relative to their position. Animation
//! time is in cells: each of the text's [`Cells`] takes one unit to appear.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use kurbo::{BezPath, Circle, Point, Vec2};

use super::metrics::{CellMetrics, SizedGlyph};
use super::settings::TextSettings;
use super::warp::Warp;
use crate::base::{Cell, Direction, JsonObjectWriter, Result};
use crate::draw::figures::Curve;
use crate::draw::{PartialLine, SearchLine};
use crate::scene::{Color, Role};
use crate::text::Cells;

pub struct Typeset {
    /// The distance from one cell, or one strand, to the next, in pixels.
    pub pitch: f64,
    /// The style's metrics, as adjusted by the layout.
    pub metrics: CellMetrics,
    /// The height of capitals, in pixels.
    pub cap_height: f64,
    pub cells: Arc<Cells>,
    /// The first cell of each word.
    pub starts: Vec<usize>,
    pub sized_glyphs: Vec<SizedGlyph>,
    pub placement: Box<dyn WordPlacement>,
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
        self.placement.word(self, index)
    }
}

pub struct LargeWords {
    pub largest: usize,
    /// The words of the phrases that the layout set as titles.
    pub title_words: Vec<usize>,
}

/// The outline of a shape or a frame. It has a closed line for each piece and each hole.
pub struct Border<'a> {
    pub at: Point,
    /// The points that each line bends towards, relative to `at`.
    pub lines: &'a [Vec<Point>],
    /// The border's width relative to that of the links.
    pub weight: f64,
    /// Whether the border is left undrawn, because the shape's tint or outline runs just outside it and would make a double rim.
    pub is_hidden: bool,
}

/// The positions that a layout gives the words. Words are computed on demand, so a whole book is never held in memory.
pub trait WordPlacement: Send + Sync {
    /// For each word, whether it is highlighted, if the layout has chosen among the occurrences of the phrases.
    fn highlighted_words(&self) -> Option<Vec<bool>> {
        None
    }

    /// The words that are clearly larger than the others, if the layout has any.
    fn large_words(&self) -> Option<LargeWords> {
        None
    }

    /// The row of each word, if the layout has rows that bend, and few enough to tell apart. Empty rows are not counted.
    fn bent_rows(&self) -> Option<Vec<usize>> {
        None
    }

    /// The line round the text that the links begin and end on, if the layout has one.
    fn border(&self) -> Option<Border<'_>> {
        None
    }

    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_>;

    /// Rebuilds the typeset's glyphs, in the same order, for `settings` that differ only in font weight.
    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>>;

    /// Appends the squares that a word covers on a grid with a spacing of one pitch. They determine which words touch.
    fn covered_cells(&self, typeset: &Typeset, index: usize, covered_cells: &mut Vec<Cell>);

    /// The search's frame at time `t`, from 0 to 1, if the search is still visible, and the progress of the finished text.
    fn search<'a>(&'a self, _: &'a Typeset, t: f64) -> (Option<SearchFrame<'a>>, f64) {
        (None, t)
    }

    /// Writes the layout's own JSON keys. `colors` yields one colour for each cell.
    fn data(
        &self,
        typeset: &Typeset,
        colors: &mut dyn Iterator<Item = &str>,
        fields: &mut JsonObjectWriter,
    ) -> io::Result<()>;
}

/// A function from a word's index to the word.
pub type WordAt<'a> = Box<dyn Fn(usize) -> Word<'a> + 'a>;

/// One frame of a search animation.
pub struct SearchFrame<'a> {
    pub word: WordAt<'a>,
    pub cells_shown: f64,
    pub opacity: f64,
    pub dead_ends: Vec<Point>,
    /// The line without its letters, in a layout that searches for a flowing line.
    pub trace: Option<PartialLine<'a>>,
    /// The walk without its letters, in a layout that searches for a walk on a grid.
    pub search_line: Option<SearchLine>,
}

pub struct Word<'a> {
    /// The word's letters. There is at least one.
    pub letters: Vec<Letter>,
    pub spine: Spine,
    /// Markers for the text's ends that are drawn next to the letters, in a layout with no space for a marker round a letter.
    pub end_marks: Vec<EndMark>,
    /// The circles on the page round the stars that fill empty room near the word.
    pub stars: Vec<Circle>,
    /// The link to the next word, unless only an arrow joins the two.
    pub link: Option<Link<'a>>,
    /// The arrow in the space after the word, in a layout that has one there.
    pub arrow: Option<WordArrow>,
}

/// The dot before the text's first word, or the ring after its last.
pub struct EndMark {
    pub end: End,
    pub at: Point,
    /// Whether the dot or the ring is drawn.
    pub has_marker: bool,
    /// The line that leads from the word to the marker's rim, or that closes a silhouette, relative to `at`.
    pub flourish: Option<Curve>,
}

/// A stemless arrow between two words.
#[derive(Clone, Copy)]
pub struct WordArrow {
    pub at: Point,
    /// The height of the capitals that it stands between, in pitches.
    pub size: f64,
    /// The angle of its row in degrees, clockwise.
    pub angle: f64,
    /// Whether it is large enough to be an ornament, with hollow sides and sharp barbs.
    pub is_tapered: bool,
    /// False at the start of a link, where it only gives the place for the bars that mark the end of a line.
    pub is_drawn: bool,
    /// The direction of the line that the bars of a line break cross here, if that is not level.
    pub across: Option<Vec2>,
}

/// The centre line of a word.
pub enum Spine {
    /// The grid steps from the word's first letter to its last.
    Steps(Vec<Direction>),
    /// Evenly spaced points relative to the word's first letter, in pitches.
    Curve(Vec<Point>),
    /// The outline of the word's band relative to its first letter, in pitches. It is empty in a style without bands.
    Band(BezPath),
}

#[derive(Clone, Copy)]
pub struct Letter {
    pub glyph_index: u32,
    pub at: Point,
    /// The angle of the letter's baseline in degrees, clockwise.
    pub angle: f64,
    /// How the glyph is bent into its row. Without a warp, it is rotated by `angle`.
    pub warp: Option<Warp>,
    pub cell_index: usize,
    /// The start and the direction of the arrow that leads to this letter.
    pub arrow: Option<(Point, Direction)>,
    pub end: Option<End>,
    /// The colours of the letter and of its arrow, which override the word's colour.
    pub tints: Option<[Color; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    First,
    Last,
}

pub struct Link<'a> {
    pub curve: Cow<'a, Curve>,
    pub at: Point,
    pub cell_index: usize,
    /// A small index shared by links that have the same curve, so that they can share a stamp.
    pub shape_id: Option<usize>,
    pub role: Role,
    /// The link's width relative to the default.
    pub weight: f64,
    /// The colours of the link's two ends, which override the words' colours.
    pub tints: Option<[Color; 2]>,

    /// The opacity of each part of the curve. It is empty if all are opaque.
    pub opacities: Vec<f64>,
}
