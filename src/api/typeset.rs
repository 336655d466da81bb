//! A read-only view of a text placed on the page.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point};

use super::{Color, Trail};
use crate::base::curves::{facing, unit_vector};
use crate::modes::text::TextArt;

/// How far a trail may stray from a link's curve, in pitches.
const TOLERANCE: f64 = 0.005;

/// A text placed on the page, in any layout. Lengths are in the page's pixels, with y downwards.
///
/// ```
/// use wayword::{Artwork, Recipe};
///
/// for layout in ["grid", "words", "flow"] {
///     let recipe = Recipe::text("ONE LINE\nAND MORE").seed(1).with("layout", layout)?;
///     let set = Artwork::new(&recipe)?.typeset().unwrap();
///     let second: Vec<&str> = set.lines().nth(1).unwrap().iter().map(|word| word.text()).collect();
///     assert_eq!(second, ["AND", "MORE"]);
///     assert!(set.words()[0].link().is_some() && set.words()[3].link().is_none());
///
///     let letter = &set.words()[2].letters()[1];
///     assert_eq!(letter.text(), "N");
///     assert!(set.trail().at(letter.distance()).0.distance(letter.center()) < 1e-6);
/// }
/// # Ok::<(), wayword::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Typeset {
    words: Vec<Word>,
    trail: Trail,
    pitch: f64,
}

/// One word of a [`Typeset`].
#[derive(Clone, Debug)]
pub struct Word {
    text: String,
    color: Color,
    letters: Vec<Letter>,
    link: Option<BezPath>,
    line: usize,
}

/// One letter of a [`Word`], with any punctuation that is attached to it. A ligature is one letter.
#[derive(Clone, Debug)]
pub struct Letter {
    /// The glyph's text and its outline about the origin, shared by all letters with the same glyph.
    glyph: Arc<(String, BezPath)>,
    /// Whether the outline is this letter's own, and already follows its row.
    is_warped: bool,
    center: Point,
    angle: f64,
    color: Color,
    distance: f64,
}

impl Typeset {
    pub(super) fn of(art: &TextArt) -> Self {
        let (set, scale) = (&art.typeset, Affine::scale(art.typeset.pitch));
        let sized_glyphs: Vec<_> = set
            .sized_glyphs
            .iter()
            .map(|glyph| Arc::new((glyph.text.clone(), scale * &glyph.outline)))
            .collect();
        let (mut words, mut trail, mut line) = (Vec::new(), Trail::new(Vec::new()), 0);
        for (index, ends_line) in art.line_ends().enumerate() {
            let (word, color) = (set.word(index), art.word_color(index));
            let letters = word.letters.iter().map(|letter| {
                trail.push(letter.at);
                let glyph = &set.sized_glyphs[letter.glyph_index as usize];
                let warped = letter
                    .warp
                    .map(|warp| Arc::new((glyph.text.clone(), scale * warp.apply(&glyph.outline))));
                Letter {
                    is_warped: warped.is_some(),
                    glyph: warped
                        .unwrap_or_else(|| sized_glyphs[letter.glyph_index as usize].clone()),
                    center: letter.at,
                    angle: letter.angle.to_radians(),
                    color: Color(letter.tints.map_or(color, |[own, _]| own)),
                    distance: trail.length(),
                }
            });
            let letters = letters.collect();
            let link = word.link.map(|link| {
                let placed = Affine::translate(link.at.to_vec2()) * scale;
                link.curve
                    .points(TOLERANCE)
                    .into_iter()
                    .for_each(|point| trail.push(placed * point));
                placed * link.curve.bare(1.0)
            });
            words.push(Word {
                text: set.cells.text(set.span(index)),
                color: Color(color),
                letters,
                link,
                line,
            });
            line += usize::from(ends_line);
        }
        Self {
            words,
            trail,
            pitch: set.pitch,
        }
    }

    /// The words, in reading order.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The words of each line of the text as it was written.
    pub fn lines(&self) -> impl Iterator<Item = &[Word]> {
        self.words.chunk_by(|word, next| word.line == next.line)
    }

    /// The text's whole path: through the centre of each letter, and along each link.
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The distance in pixels from one cell, or one strand, to the next. Size your marks relative to it.
    pub fn pitch(&self) -> f64 {
        self.pitch
    }
}

impl Word {
    /// The word's text, in the case in which it is drawn.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The word's colour, as the settings `color-by` and `highlight` decide it.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The word's letters, in their order along the trail. There is at least one.
    pub fn letters(&self) -> &[Letter] {
        &self.letters
    }

    /// The bezier curves that lead to the next word. There are none after the last word, or where the next word
    /// follows directly.
    pub fn link(&self) -> Option<&BezPath> {
        self.link.as_ref()
    }
}

impl Letter {
    /// The characters that the letter shows.
    pub fn text(&self) -> &str {
        &self.glyph.0
    }

    /// The letter's centre on the page, in pixels.
    pub fn center(&self) -> Point {
        self.center
    }

    /// The letter's rotation, in radians clockwise.
    pub fn angle(&self) -> f64 {
        self.angle
    }

    /// The letter's colour. This is the word's colour, except in a portrait, where each letter has its own.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The distance along [`Typeset::trail`] to the letter's centre, in pixels.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The letter's outline on the page, to fill by the non-zero rule. For a plot, this is the strokes of a single-stroke font.
    pub fn outline(&self) -> BezPath {
        Affine::translate(self.center.to_vec2())
            * facing(unit_vector(if self.is_warped { 0.0 } else { self.angle }))
            * &self.glyph.1
    }
}
