//! The painter with which styles draw a typeset into a `Scene`. It caches stamps, and animates each part as its cell appears.

mod links;

use std::collections::HashMap;

use kurbo::{Affine, BezPath, Circle, Point, Shape};

use super::metrics::CellMetrics;
use super::options::Marks;
use super::typeset::{End, EndMark, Letter, Typeset, Word, WordArrow};

use super::word_colors::WordColors;
use crate::base::curves::{facing, unit_vector};
use crate::draw::figures;
use crate::draw::{DrawContext, ease};
use crate::palette::MIN_CONTRAST;
use crate::scene::{Color, Ink, InkId, Mark, Role, Scene, StampId};

/// The stroke width of the ring round the last letter, in pitches.
pub const RING_WIDTH: f64 = 0.04;
/// The distance between the concentric rings with which a pen fills a disc, in pen widths.
const RING_SPACING: f64 = 0.85;
/// The width of the stroke that makes a highlighted letter bolder, in ems.
const HIGHLIGHT_STROKE: f64 = 0.028;
/// A warped letter is drawn as a sheared stamp if that strays by less than this many pixels.
const MAX_SHEAR_ERROR: f64 = 0.22;
/// A stamp is flattened for its own size, and so is enlarged by at most this much.
const MAX_STAMP_SCALE: f64 = 1.8;

/// A colour that is registered with the scene, so that stamps can be placed in it.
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
    /// The number of cells that are visible. The fraction is the progress of the cell that is appearing.
    cells_shown: f64,
    colors: Vec<Color>,
    coloring: &'a WordColors,
    /// Whether the current word is highlighted.
    is_highlighted: bool,
    /// The stamp of each glyph. Like the other stamps, it is made on first use.
    letters: Vec<Option<StampId>>,
    /// The stamp of the arrow in each direction.
    arrows: [Option<StampId>; 4],
    /// The stamp of each link shape, indexed by `Link::shape_id`.
    links: Vec<Option<StampId>>,
    /// The stamp of the arrow between words, for each step of size.
    word_arrows: HashMap<i32, StampId>,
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
            is_highlighted: false,
            letters,
            arrows: [None; 4],
            links: Vec::new(),
            word_arrows: HashMap::new(),
        }
    }

    /// One ink for each word colour, made by `transform`. The inks keep the opacity of the word colours.
    pub fn stamp_inks(&mut self, transform: impl Fn(Color) -> Color) -> Vec<StampInk> {
        let colors = self.colors.iter().map(|&word| Color {
            alpha: word.alpha,
            ..transform(Color::opaque(word.rgb))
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

    /// Calls `visit` for each word that is at least partly visible, with the word's index and the index of its colour.
    pub fn each_word(&mut self, mut visit: impl FnMut(&mut Self, &Word, usize, usize)) {
        for index in 0..self
            .typeset
            .starts
            .partition_point(|&start| (start as f64) < self.cells_shown)
        {
            let color = self.coloring.word_colors[index];
            self.is_highlighted = self.coloring.highlight_index == Some(color);
            let mut word = (self.word)(index);
            if !self.coloring.options.has_arrows {
                word.letters
                    .iter_mut()
                    .for_each(|letter| letter.arrow = None);
                word.arrow = word.arrow.map(|arrow| WordArrow {
                    is_drawn: false,
                    ..arrow
                });
            }
            if self.coloring.options.marks == Marks::None {
                word.end_marks.clear();
                word.stars.clear();
            }
            visit(self, &word, index, color.into());
        }
    }

    /// The word colours other than the highlight colour.
    fn ordinary_colors(&self) -> &[Color] {
        let count = self
            .coloring
            .highlight_index
            .map_or(self.colors.len(), usize::from);
        &self.colors[..count]
    }

    /// The word colour that differs most from `color`, excluding the highlight colour.
    pub fn contrasting_color(&self, color: Color) -> Option<Color> {
        let colors = self.ordinary_colors().iter().copied();
        colors.max_by(|a, b| a.distance(color).total_cmp(&b.distance(color)))
    }

    pub fn metrics(&self) -> CellMetrics {
        self.typeset.metrics
    }

    /// The time since a cell began to appear, in cells. The cell is fully visible from 1.
    pub fn cells_since(&self, cell_index: usize) -> f64 {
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

    /// Draws a mark at a letter's position and angle. The mark grows and fades in as the letter appears.
    pub fn draw_at_letter(&mut self, letter: &Letter, mark: Mark, color: Color) {
        let progress = ease(self.cells_since(letter.cell_index));
        self.draw(
            mark.transformed(
                letter.warp.map_or_else(
                    || facing(unit_vector(letter.angle.to_radians())),
                    |_| Affine::IDENTITY,
                ) * Affine::scale(0.6 + 0.4 * progress),
            ),
            color.faded(progress),
            letter.at,
        );
    }

    /// A letter's outline about its position, which is bent into its row but not rotated.
    fn outline(&self, letter: &Letter) -> Mark {
        let outline = &self.typeset.sized_glyphs[letter.glyph_index as usize].outline;
        Mark::fill(
            letter
                .warp
                .map_or_else(|| outline.clone(), |warp| warp.apply(outline)),
        )
        .role(Role::Letter)
    }

    /// Whether a letter can be drawn with its glyph's stamp. A pen's strokes must keep their width, and so are not scaled.
    fn can_stamp(&self, letter: &Letter) -> bool {
        letter.warp.map_or(!self.is_highlighted, |warp| {
            !self.context.medium.is_pen()
                && warp.affine_error() * self.typeset.pitch < MAX_SHEAR_ERROR
                && warp.scale_x.max(warp.scale_y()) < MAX_STAMP_SCALE
        })
    }

    /// Draws a letter. The text's first letter gets a disc, and its last letter a ring.
    pub fn letter(&mut self, letter: &Letter, paint: StampInk) {
        let paint = self.tinted(paint, letter.tints.map(|[tint, _]| tint));
        let (mut color, marker) = (paint.color, self.metrics().marker);
        match letter.end {
            None if self.cells_since(letter.cell_index) >= 1.0 && self.can_stamp(letter) => {
                let stamp = self.letters[letter.glyph_index as usize].unwrap_or_else(|| {
                    self.stamp(self.outline(&Letter {
                        warp: None,
                        ..*letter
                    }))
                });
                self.letters[letter.glyph_index as usize] = Some(stamp);
                return match letter.warp {
                    Some(warp) => self.scene.place_sheared(
                        stamp,
                        paint.id,
                        letter.at,
                        letter.angle,
                        [warp.scale_x, warp.scale_y()],
                    ),
                    None => self
                        .scene
                        .place_rotated(stamp, paint.id, letter.at, letter.angle),
                };
            }
            None => {}
            Some(End::Last) => self.draw_at_letter(
                letter,
                Mark::stroke(circle(marker - RING_WIDTH / 2.0), RING_WIDTH),
                color,
            ),
            Some(End::First) => {
                self.draw_at_letter(letter, Mark::fill(circle(marker)).role(Role::Wash), color);
                self.hatch_disc(letter, color);
                color = self
                    .context
                    .medium
                    .mixed(color, reversed_out(color, self.context.background));
            }
        }
        self.draw_glyph(letter, color);
    }

    /// Draws a letter's glyph without a marker. A highlighted glyph is also stroked to make it bolder, except in a
    /// plot, where the pen would only draw it twice, and in rows, where it is larger instead.
    pub fn draw_glyph(&mut self, letter: &Letter, color: Color) {
        self.draw_at_letter(letter, self.outline(letter), color);
        if self.is_highlighted && letter.warp.is_none() {
            let glyph = &self.typeset.sized_glyphs[letter.glyph_index as usize];
            self.draw_at_letter(
                letter,
                Mark::stroke(&glyph.outline, HIGHLIGHT_STROKE * glyph.em).role(Role::Wash),
                color,
            );
        }
    }

    /// Draws a dot before the text's first word, a ring after its last word, and the stars that go with any word.
    pub fn end_marks(&mut self, word: &Word, color: Color) {
        self.stars(word, color);
        let radius = self.metrics().marker;
        for mark @ &EndMark { end, at, .. } in &word.end_marks {
            let letter = Letter {
                at,
                ..word.letters[if end == End::First {
                    0
                } else {
                    word.letters.len() - 1
                }]
            };
            if end == End::First {
                self.border();
            }
            self.flourish(mark, letter.cell_index, color);
            if !mark.has_marker {
                continue;
            }
            self.draw_at_letter(
                &letter,
                Mark::stroke(circle(radius - RING_WIDTH / 2.0), RING_WIDTH),
                color,
            );
            if end == End::First {
                self.draw_at_letter(
                    &letter,
                    Mark::fill(circle(radius - RING_WIDTH / 2.0)).role(Role::Wash),
                    color,
                );
                self.hatch_disc(&letter, color);
            }
        }
    }

    /// Draws the plotter's version of the start disc: three adjacent rings that stay clear of the letter.
    pub fn hatch_disc(&mut self, letter: &Letter, color: Color) {
        let (metrics, pen) = (
            self.metrics(),
            self.context
                .medium
                .line_width(self.context.page)
                .unwrap_or(0.0)
                / self.typeset.pitch,
        );
        let (spacing, free_width) = (
            RING_SPACING * pen,
            metrics.marker - metrics.in_marker().radius - 2.0 * pen,
        );
        let innermost = free_width.clamp(0.0, 2.0 * spacing);
        for inset in [2.0, 1.0, 0.0].map(|rings| innermost - rings * spacing) {
            self.draw_at_letter(
                letter,
                Mark::stroke(circle(self.metrics().marker - inset), RING_WIDTH)
                    .role(Role::Hatching),
                color,
            );
        }
    }

    /// Draws the arrow that leads to a letter.
    pub fn arrow(&mut self, letter: &Letter, paint: StampInk, width: f64) {
        let (Some((from, direction)), progress) =
            (letter.arrow, self.cells_since(letter.cell_index))
        else {
            return;
        };
        let (paint, width) = (
            self.tinted(paint, letter.tints.map(|[_, arrow]| arrow)),
            width * self.coloring.options.line_width,
        );
        let mark = || Mark::stroke(figures::chevron(direction), width).role(Role::Arrow);
        if progress < 1.0 {
            return self.draw(mark(), paint.color.faded(ease(2.0 * progress)), from);
        }
        let stamp = self.arrows[direction as usize].unwrap_or_else(|| self.stamp(mark()));
        self.arrows[direction as usize] = Some(stamp);
        self.place(stamp, paint, from);
    }
}

pub fn circle(radius: f64) -> BezPath {
    Circle::new(Point::ZERO, radius).into_path(1e-4)
}

/// The colour for a letter on a patch of the colour `patch`: the background, or white or black if the background has
/// too little contrast.
pub fn reversed_out(patch: Color, background: Color) -> Color {
    match patch.contrast(background) >= MIN_CONTRAST - 0.5 {
        true => background,
        false if patch.is_dark() => Color::WHITE,
        false => Color::BLACK,
    }
}
