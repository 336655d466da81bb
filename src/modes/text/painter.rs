//! What styles put a typeset into a Scene with. It keeps their stamps, and lets each part arrive on its beat.

use kurbo::{Affine, BezPath, Circle, Point, Shape};

use super::metrics::CellMetrics;
use super::options::Marks;
use super::typeset::{End, Letter, Typeset, Word};
use super::verse::Pause;
use super::word_colors::WordColors;
use crate::base::curves::{bearing, facing, swelling};
use crate::draw::figures;
use crate::draw::{DrawContext, ease};
use crate::palette::READABLE;
use crate::scene::{Color, Ink, InkId, Mark, Role, Scene, StampId};

/// The line of the ring round the last letter, in pitches.
pub const RING: f64 = 0.04;
/// From one of a pen's rings to the next, in pen widths.
const RINGS_APART: f64 = 0.85;
/// What a highlighted letter's strokes gain, in ems.
const BOLDER: f64 = 0.028;
/// The length of the bar that marks a line's end, in capital heights.
const BAR: f64 = 0.85;

/// A colour that is ready to place stamps with.
#[derive(Clone, Copy)]
pub struct StampInk {
    pub color: Color,
    id: InkId,
}

pub struct TextPainter<'a> {
    scene: &'a mut Scene,
    pub context: &'a DrawContext,
    typeset: &'a Typeset,
    word: &'a dyn Fn(usize) -> Word<'a>,
    /// How much of the text shows.
    cells_shown: f64,
    colors: Vec<Color>,
    coloring: &'a WordColors,
    /// Whether the word in hand is highlighted.
    is_strong: bool,
    /// Stamps are made when they are first needed.
    letters: Vec<Option<StampId>>,
    arrows: [Option<StampId>; 4],
    links: Vec<Option<StampId>>,
}

impl<'a> TextPainter<'a> {
    pub fn new(
        scene: &'a mut Scene,
        context: &'a DrawContext,
        typeset: &'a Typeset,
        word: &'a dyn Fn(usize) -> Word<'a>,
        cells_shown: f64,
        colors: Vec<Color>,
        coloring: &'a WordColors,
    ) -> Self {
        let letters = vec![None; typeset.sized_glyphs.len()];
        Self {
            scene,
            context,
            typeset,
            word,
            cells_shown,
            colors,
            coloring,
            is_strong: false,
            letters,
            arrows: [None; 4],
            links: Vec::new(),
        }
    }

    /// For each of the words' colours, one that is made from it.
    pub fn paints(&mut self, made: impl Fn(Color) -> Color) -> Vec<StampInk> {
        let colors = self.colors.iter().map(|&word| Color {
            alpha: word.alpha,
            ..made(Color::opaque(word.rgb))
        });
        colors
            .map(|color| StampInk {
                color,
                id: self.scene.ink(color),
            })
            .collect()
    }

    fn tinted(&mut self, paint: StampInk, tint: Option<Color>) -> StampInk {
        let color = tint
            .map(|tint| tint.faded(paint.color.opacity()))
            .filter(|&color| color != paint.color);
        color.map_or(paint, |color| StampInk {
            color,
            id: self.scene.ink(color),
        })
    }

    /// Visits each word that has begun, with its number and the index of its colour.
    pub fn each_word(&mut self, mut visit: impl FnMut(&mut Self, &Word, usize, usize)) {
        for index in 0..self
            .typeset
            .starts
            .partition_point(|&start| (start as f64) < self.cells_shown)
        {
            let color = self.coloring.word_colors[index];
            self.is_strong = self.coloring.strong == Some(color);
            let mut word = (self.word)(index);
            if !self.coloring.options.has_arrows {
                word.letters
                    .iter_mut()
                    .for_each(|letter| letter.arrow = None);
            }
            if self.coloring.options.marks == Marks::None {
                word.end_marks.clear();
            }
            visit(self, &word, index, color.into());
        }
    }

    /// The words' colour that stands out most beside one of them.
    pub fn contrasting_color(&self, color: Color) -> Option<Color> {
        let default = self.coloring.strong.map_or(self.colors.len(), usize::from);
        let colors = self.colors[..default].iter().copied();
        colors.max_by(|a, b| a.distance(color).total_cmp(&b.distance(color)))
    }

    pub fn metrics(&self) -> CellMetrics {
        self.typeset.metrics
    }

    /// How many beats ago something began to arrive.
    pub fn since(&self, cell_index: usize) -> f64 {
        self.cells_shown - cell_index as f64
    }

    pub fn stamp(&mut self, mark: Mark) -> StampId {
        self.scene
            .stamp(mark.transformed(Affine::scale(self.typeset.pitch)))
    }

    pub fn place(&mut self, stamp: StampId, paint: StampInk, at: Point) {
        self.scene.place(stamp, paint.id, at);
    }

    pub fn draw(&mut self, mark: Mark, ink: impl Into<Ink>, at: Point) {
        self.scene.draw(
            mark.transformed(Affine::translate(at.to_vec2()) * Affine::scale(self.typeset.pitch)),
            ink,
        );
    }

    /// Draws something that swells and darkens as a letter arrives.
    pub fn draw_with(&mut self, letter: &Letter, mark: Mark, color: Color) {
        let arrived = ease(self.since(letter.cell_index));
        self.draw(
            mark.transformed(
                facing(bearing(letter.angle.to_radians())) * Affine::scale(0.6 + 0.4 * arrived),
            ),
            color.faded(arrived),
            letter.at,
        );
    }

    pub fn outline(&self, letter: &Letter) -> Mark {
        Mark::fill(&self.typeset.sized_glyphs[letter.glyph_index as usize].outline)
            .role(Role::Letter)
    }

    /// The first letter stands in a disc, and the last in a ring.
    pub fn letter(&mut self, letter: &Letter, paint: StampInk) {
        let paint = self.tinted(paint, letter.tints.map(|[downcast, _]| downcast));
        let (mut color, marker) = (paint.color, self.metrics().marker);
        match letter.end {
            None if self.since(letter.cell_index) >= 1.0 && !self.is_strong => {
                let stamp = self.letters[letter.glyph_index as usize]
                    .unwrap_or_else(|| self.stamp(self.outline(letter)));
                self.letters[letter.glyph_index as usize] = Some(stamp);
                return self
                    .scene
                    .place_turned(stamp, paint.id, letter.at, letter.angle);
            }
            None => {}
            Some(End::Last) => self.draw_with(
                letter,
                Mark::stroke(circle(marker - RING / 2.0), RING),
                color,
            ),
            Some(End::First) => {
                self.draw_with(letter, Mark::fill(circle(marker)).role(Role::Wash), color);
                self.hatch_disc(letter, color);
                color = self
                    .context
                    .medium
                    .mixed(color, reversed_out(color, self.context.background));
            }
        }
        self.face(letter, color);
    }

    /// The letter alone. A highlighted one is made bolder by a line round it, which a pen would only draw twice.
    pub fn face(&mut self, letter: &Letter, color: Color) {
        self.draw_with(letter, self.outline(letter), color);
        if self.is_strong {
            let glyph_index = &self.typeset.sized_glyphs[letter.glyph_index as usize];
            self.draw_with(
                letter,
                Mark::stroke(&glyph_index.outline, BOLDER * glyph_index.em).role(Role::Wash),
                color,
            );
        }
    }

    /// A dot before the text's first word, and a ring after its last.
    pub fn end_marks(&mut self, word: &Word, color: Color) {
        let radius = self.metrics().marker;
        for &(end, at) in &word.end_marks {
            let letter = Letter {
                at,
                ..word.letters[if end == End::First {
                    0
                } else {
                    word.letters.len() - 1
                }]
            };
            self.draw_with(
                &letter,
                Mark::stroke(circle(radius - RING / 2.0), RING),
                color,
            );
            if end == End::First {
                self.draw_with(
                    &letter,
                    Mark::fill(circle(radius - RING / 2.0)).role(Role::Wash),
                    color,
                );
                self.hatch_disc(&letter, color);
            }
        }
    }

    /// A pen draws a disc as three rings, side by side and clear of its letter.
    pub fn hatch_disc(&mut self, letter: &Letter, color: Color) {
        let (metrics, pen) = (
            self.metrics(),
            self.context
                .medium
                .line_width(self.context.page)
                .unwrap_or(0.0)
                / self.typeset.pitch,
        );
        let (apart, room) = (
            RINGS_APART * pen,
            metrics.marker - metrics.in_marker().radius - 2.0 * pen,
        );
        let innermost = room.clamp(0.0, 2.0 * apart);
        for inset in [2.0, 1.0, 0.0].map(|rings| innermost - rings * apart) {
            self.draw_with(
                letter,
                Mark::stroke(circle(self.metrics().marker - inset), RING).role(Role::Hatching),
                color,
            );
        }
    }

    /// The arrow that leads to a letter.
    pub fn arrow(&mut self, letter: &Letter, paint: StampInk, width: f64) {
        let (Some((from, way)), grown) = (letter.arrow, self.since(letter.cell_index)) else {
            return;
        };
        let paint = self.tinted(paint, letter.tints.map(|[_, arrow]| arrow));
        let mark = || Mark::stroke(figures::chevron(way), width).role(Role::Arrow);
        if grown < 1.0 {
            return self.draw(mark(), paint.color.faded(ease(2.0 * grown)), from);
        }
        let stamp = self.arrows[way as usize].unwrap_or_else(|| self.stamp(mark()));
        self.arrows[way as usize] = Some(stamp);
        self.place(stamp, paint, from);
    }

    /// The link after a word, which blends from its colour to the next word's.
    pub fn link(&mut self, word: &Word, index: usize) {
        let Some(link) = word
            .link
            .as_ref()
            .filter(|link| self.since(link.cell_index) > 0.0)
        else {
            return;
        };
        let width = self.metrics().line * link.weight;
        let [from, to] = [index, index + 1]
            .map(|word| self.colors[usize::from(self.coloring.word_colors[word])]);
        let [from, to] = link.tints.map_or([from, to], |tints| {
            tints.map(|tint| tint.faded(from.opacity()))
        });
        let (ink, grown, ends) = (
            Ink::blend(from, self.context.medium.mixed(from, to)),
            self.since(link.cell_index).min(1.0),
            link.curve.ends(),
        );
        if let Some(&pause) = self
            .coloring
            .pauses
            .get(index)
            .filter(|&&pause| pause > Pause::Space)
        {
            let bars = figures::bars_across(
                &link.curve,
                pause as usize,
                BAR * self.typeset.cap_height / self.typeset.pitch,
            );
            self.draw(
                Mark::stroke(bars, self.metrics().line).role(Role::Link),
                from.faded(ease(grown)),
                link.at,
            );
        }
        if let Some((points, radii)) = &link.swell {
            let reached = (grown * points.len() as f64).ceil() as usize;
            self.draw(
                Mark::fill(swelling(points, radii, 0..reached))
                    .along(ends.0, ends.1)
                    .role(Role::Swell),
                ink.faded(ease(4.0 * grown)),
                link.at,
            );
        }
        let has_arrows = self.coloring.options.has_arrows;
        let mark = || {
            Mark::stroke(
                if has_arrows {
                    link.curve.path(grown)
                } else {
                    link.curve.bare(grown)
                },
                width,
            )
            .along(ends.0, ends.1)
            .role(link.role)
        };
        let Some(kind) = link.kind.filter(|_| grown == 1.0) else {
            return self.draw(mark(), ink.faded(ease(4.0 * grown)), link.at);
        };
        self.links.resize(self.links.len().max(kind + 1), None);
        let stamp = self.links[kind].unwrap_or_else(|| self.stamp(mark()));
        self.links[kind] = Some(stamp);
        let ink = self.scene.ink(ink);
        self.scene.place(stamp, ink, link.at);
    }
}

pub fn circle(radius: f64) -> BezPath {
    Circle::new(Point::ZERO, radius).into_path(1e-4)
}

/// The colour for a letter on a patch of `patch`: the page's own, unless that would not read.
pub fn reversed_out(patch: Color, background: Color) -> Color {
    match patch.contrast(background) >= READABLE - 0.5 {
        true => background,
        false if patch.is_dark() => Color::WHITE,
        false => Color::BLACK,
    }
}
