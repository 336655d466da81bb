//! A read-only view of a text placed on the page.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::points::{FLATTENING, points_along, points_inside};
use super::{Color, Trail};
use crate::base::curves::{facing, unit_vector};
use crate::draw::figures::Curve;
use crate::draw::vector;
use crate::modes::text::TextArt;
use crate::scene::merged;

/// How far a trail may stray from a link's curve, in pitches.
const TOLERANCE: f64 = 0.005;
/// The size of an arrow between letters, in pitches, and of one between words, in cap heights.
const ARROW_SIZES: [f64; 2] = [0.09, 0.19];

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
    border: BezPath,
    pitch: f64,
    link_width: f64,
}

/// One word of a [`Typeset`].
#[derive(Clone, Debug)]
pub struct Word {
    text: String,
    color: Color,
    letters: Vec<Letter>,
    arrows: Vec<Arrow>,
    link: Option<BezPath>,
    line: usize,
}

/// The place of a stemless arrow, between two letters or after a word.
#[derive(Clone, Copy, Debug)]
pub struct Arrow {
    center: Point,
    direction: Vec2,
    size: f64,
    distance: f64,
}

impl Arrow {
    /// The arrow's centre on the page, in pixels.
    pub fn center(&self) -> Point {
        self.center
    }

    /// The unit vector in which the arrow points.
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// The arrow's length, which is also half its breadth, in pixels.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// The distance along [`Typeset::trail`] to the arrow, in pixels.
    pub fn distance(&self) -> f64 {
        self.distance
    }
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
            let letters: Vec<Letter> = letters.collect();
            let before_letters =
                word.letters
                    .iter()
                    .zip(&letters)
                    .filter_map(|(placed, letter)| {
                        let (from, direction) = placed
                            .arrow
                            .map(|(from, direction)| (from, vector(direction)))?;
                        let center = from + direction * set.pitch / 2.0;
                        Some(Arrow {
                            center,
                            direction,
                            size: ARROW_SIZES[0] * set.pitch,
                            distance: letter.distance - set.pitch / 2.0,
                        })
                    });
            let after_word = word
                .arrow
                .filter(|arrow| arrow.is_drawn && art.has_links())
                .map(|arrow| Arrow {
                    center: arrow.at,
                    direction: unit_vector(arrow.angle.to_radians())
                        * if set.cells.right_to_left { -1.0 } else { 1.0 },
                    size: ARROW_SIZES[1] * arrow.size * set.pitch,
                    distance: trail.length() + arrow.at.distance(letters[letters.len() - 1].center),
                });
            let arrows = before_letters.chain(after_word).collect();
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
                arrows,
                link: link.filter(|_| art.has_links()),
                line,
            });
            line += usize::from(ends_line);
        }
        let border = set.placement.border().map(|border| {
            let lines = border
                .lines
                .iter()
                .flat_map(|line| Curve::towards(line).bare(1.0));
            Affine::translate(border.at.to_vec2()) * scale * lines.collect::<BezPath>()
        });
        Self {
            words,
            trail,
            border: border.unwrap_or_default(),
            pitch: set.pitch,
            link_width: set.metrics.line * set.pitch,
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

    /// The line round rows and round each of their holes, which the links turn on. It is empty where none is drawn.
    ///
    /// ```
    /// use wayword::kurbo::Shape;
    /// use wayword::{Artwork, Recipe};
    ///
    /// let recipe = Recipe::text("Take the long way round").seed(1).with("layout", "rows")?;
    /// let set = Artwork::new(&recipe.with("shape", "heart")?)?.typeset().unwrap();
    /// assert!(set.words().iter().all(|word| set.border().contains(word.letters()[0].center())));
    /// # Ok::<(), wayword::Error>(())
    /// ```
    pub fn border(&self) -> &BezPath {
        &self.border
    }

    /// The distance in pixels from one cell, or one strand, to the next. Size your marks relative to it.
    pub fn pitch(&self) -> f64 {
        self.pitch
    }

    /// The width in pixels at which the layout would draw links and arrows, or 0 if it would leave them out.
    pub fn link_width(&self) -> f64 {
        self.link_width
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

    /// The arrows that the layout has room for: between the word's letters on a grid, and after the word in rows.
    pub fn arrows(&self) -> &[Arrow] {
        &self.arrows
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

    /// Points about `spacing` pixels apart along each contour of the letter's outline.
    pub fn points_on(&self, spacing: f64) -> Vec<Point> {
        points_along(&merged(&self.outline(), FLATTENING), spacing)
    }

    /// The points inside the letter of a hexagonal grid whose neighbours are `spacing` pixels apart. All letters share that grid.
    ///
    /// ```
    /// use wayword::kurbo::Shape;
    /// use wayword::{Artwork, Recipe};
    ///
    /// let set = Artwork::new(&Recipe::text("Oh").seed(1))?.typeset().unwrap();
    /// let letter = &set.words()[0].letters()[0];
    /// let (inside, outline) = (letter.points_inside(3.0), letter.outline());
    /// assert!(inside.iter().all(|&point| outline.contains(point)));
    /// assert!((inside.len() as f64 * 3.0 * 2.6 / outline.area().abs() - 1.0).abs() < 0.1);
    /// assert!((letter.points_on(3.0).len() as f64 * 3.0 / outline.perimeter(0.1) - 1.0).abs() < 0.1);
    /// # Ok::<(), wayword::Error>(())
    /// ```
    pub fn points_inside(&self, spacing: f64) -> Vec<Point> {
        points_inside(&self.outline(), spacing)
    }
}
