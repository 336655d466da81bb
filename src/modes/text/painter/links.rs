//! Drawing what leads from one word to the next: a link, an arrow, and the bars that mark the end of a line.

use kurbo::{Affine, BezPath, Circle, Point};

use super::TextPainter;
use crate::base::curves::{facing, polyline};
use crate::draw::ease;
use crate::draw::figures::{self, Curve};
use crate::modes::text::typeset::{EndMark, Link, Word, WordArrow};
use crate::modes::text::verse::Pause;
use crate::scene::{Color, Ink, Mark, Role};

/// The length of the bar that marks a line's end, in cap heights.
const BAR_LENGTH: f64 = 0.85;
/// Half the length and half the height of an arrow between words, and the width of its stroke, in cap heights.
const WORD_ARROW: [f64; 3] = [0.085, 0.155, 0.058];
/// The same for a tapered arrow, whose last number is its thickness.
const TAPERED_ARROW: [f64; 3] = [0.15, 0.21, 0.215];
/// A tapered arrow's area grows with the width of lines until it is this many times as long, and all but fills its space.
const MAX_TAPERED_ARROW_SCALE: f64 = 1.45;
/// The opacities of a plain and of a tapered arrow, other than with a pen. In full they are read as punctuation.
const WORD_ARROW_OPACITIES: [f64; 2] = [0.45, 0.52];
/// Arrows between words come in sizes that differ by this factor, so that they can share stamps.
const WORD_ARROW_STEP: f64 = 1.08;
/// The least width of the stroke round a star, in pitches. A pen needs it in a style that has no lines.
const MIN_STAR_STROKE: f64 = 0.02;

impl TextPainter<'_> {
    /// Draws whatever leads from a word to the next.
    pub fn link(&mut self, word: &Word, index: usize) {
        if !self.coloring.options.has_links
            || self.metrics().line == 0.0
            || (word.link.is_none() && word.arrow.is_none())
        {
            return;
        }
        let cell_index = word
            .link
            .as_ref()
            .map_or(self.typeset.span(index).end - 1, |link| link.cell_index);
        let progress = self.cells_since(cell_index).min(1.0);
        if progress <= 0.0 {
            return;
        }
        let colors = [index, index + 1]
            .map(|word| self.colors[usize::from(self.coloring.word_colors[word])]);
        let bars = self.coloring.pauses.get(index).map_or(0, |&pause| {
            if pause > Pause::Space {
                pause as usize
            } else {
                0
            }
        });
        if let Some(arrow) = word.arrow {
            let tint = word.letters[word.letters.len() - 1]
                .tints
                .map(|[_, arrow]| arrow.faded(colors[0].opacity()));
            let is_quiet = bars == 0 && !self.context.medium.is_pen();
            let color = tint.unwrap_or(colors[0].faded(if is_quiet {
                WORD_ARROW_OPACITIES[usize::from(arrow.is_tapered)]
            } else {
                1.0
            }));
            self.word_arrow(arrow, bars, color.faded(ease(progress)));
        }
        if let Some(link) = &word.link {
            let colors = self
                .typeset
                .placement
                .border()
                .map_or(colors, |_| [self.border_color(); 2]);
            let colors = link.tints.map_or(colors, |tints| {
                tints.map(|tint| tint.faded(colors[0].opacity()))
            });
            if bars > 0 && word.arrow.is_none() {
                let bars = figures::bars_across(
                    &link.curve,
                    bars,
                    BAR_LENGTH * self.typeset.cap_height / self.typeset.pitch,
                );
                self.draw(
                    Mark::stroke(bars, self.line_width()).role(Role::Link),
                    colors[0].faded(ease(progress)),
                    link.at,
                );
            }
            self.link_curve(link, colors, progress);
        }
    }

    /// Draws a word's stars, as its last letter appears.
    pub(super) fn stars(&mut self, word: &Word, color: Color) {
        let last = &word.letters[word.letters.len() - 1];
        let color = color.faded(ease(self.cells_since(last.cell_index)));
        for circle in word.stars.iter().filter(|_| color.alpha > 0) {
            // A pen leaves out the fill, and draws the outline.
            let star = figures::star(Circle::new(Point::ZERO, circle.radius / self.typeset.pitch));
            self.draw(
                Mark::fill(star.clone()).role(Role::Wash),
                color,
                circle.center,
            );
            self.draw(
                Mark::stroke(star, self.line_width().max(MIN_STAR_STROKE)).role(Role::Link),
                color,
                circle.center,
            );
        }
    }

    /// Draws the line that joins an end marker to its word, as the cell at that end appears.
    pub(super) fn flourish(&mut self, mark: &EndMark, cell_index: usize, color: Color) {
        let color = color.faded(ease(self.cells_since(cell_index)));
        if color.alpha == 0 {
            return;
        }
        if let Some(curve) = &mark.flourish {
            self.draw(
                Mark::stroke(curve.bare(1.0), self.line_width()).role(Role::Link),
                color,
                mark.at,
            );
        }
    }

    /// Draws the border, if there is one, as the first cell appears.
    pub(super) fn border(&mut self) {
        let Some(border) = self
            .typeset
            .placement
            .border()
            .filter(|border| !border.is_hidden)
        else {
            return;
        };
        let color = self.border_color().faded(ease(self.cells_since(0)));
        for line in border.lines {
            self.draw(
                Mark::stroke(
                    Curve::towards(line).bare(1.0),
                    self.line_width() * border.weight,
                )
                .role(Role::Link),
                color,
                border.at,
            );
        }
    }

    /// The one colour of a border and its links. With the words' colours it would change abruptly beside a large word.
    fn border_color(&self) -> Color {
        let colors = self.ordinary_colors();
        colors[(colors.len() - 1) / 2]
    }

    /// The width of links, in pitches.
    fn line_width(&self) -> f64 {
        self.metrics().line * self.coloring.options.line_width
    }

    /// Draws the arrow between two words, or in its place a number of slanting bars.
    fn word_arrow(&mut self, arrow: WordArrow, bars: usize, color: Color) {
        let [half_length, half_height, width] = WORD_ARROW;
        let half_length = if self.typeset.cells.right_to_left {
            -half_length
        } else {
            half_length
        };
        let width = width * self.coloring.options.line_width;
        if bars > 0 {
            let bar = |bar: usize| {
                let x = 0.17 * (bar as f64 - (bars - 1) as f64 / 2.0);
                polyline([Point::new(x + 0.07, -0.36), Point::new(x - 0.07, 0.36)])
            };
            let placed = arrow.across.map_or(Affine::IDENTITY, facing) * Affine::scale(arrow.size);
            return self.draw(
                Mark::stroke((0..bars).flat_map(bar).collect::<BezPath>(), width)
                    .role(Role::Link)
                    .transformed(placed),
                color,
                arrow.at,
            );
        }
        if !arrow.is_drawn {
            return;
        }
        let step = (libm::log(arrow.size) / libm::log(WORD_ARROW_STEP)).round() as i32;
        let stamp = self.word_arrows.get(&step).copied().unwrap_or_else(|| {
            let chevron = polyline(
                [
                    (-half_length, -half_height),
                    (half_length, 0.0),
                    (-half_length, half_height),
                ]
                .map(Point::from),
            );
            let size = Affine::scale(libm::pow(WORD_ARROW_STEP, step.into()));
            let mark = if arrow.is_tapered && !self.context.medium.is_pen() {
                let scale = self
                    .coloring
                    .options
                    .line_width
                    .sqrt()
                    .min(MAX_TAPERED_ARROW_SCALE);
                let [length, height, thickness] = TAPERED_ARROW.map(|length| length * scale);
                Mark::fill(figures::tapered_arrow(
                    length.copysign(half_length),
                    height,
                    thickness,
                ))
            } else {
                Mark::stroke(chevron, width)
            };
            let stamp = self.stamp(mark.role(Role::Arrow).transformed(size));
            *self.word_arrows.entry(step).or_insert(stamp)
        });
        let ink = self.scene.ink(color);
        self.scene
            .place_sheared(stamp, ink, arrow.at, arrow.angle, [1.0; 2]);
    }

    /// Draws the share `progress` of a link, blending from one colour to the other.
    fn link_curve(&mut self, link: &Link, [from, to]: [Color; 2], progress: f64) {
        let (ink, ends) = (
            Ink::blend(from, self.context.medium.mixed(from, to)),
            link.curve.ends(),
        );
        let appearing = ink.faded(ease(4.0 * progress));

        let (has_arrows, width) = (
            self.coloring.options.has_arrows,
            self.line_width() * link.weight,
        );
        let mark = |curve: &Curve, progress: f64| {
            Mark::stroke(
                if has_arrows {
                    curve.path(progress)
                } else {
                    curve.bare(progress)
                },
                width,
            )
            .along(ends.0, ends.1)
            .role(link.role)
        };
        // A pen cannot draw faintly, and keeps the line whole.
        if !link.opacities.is_empty() && !self.context.medium.is_pen() {
            let (count, mut start) = (link.opacities.len() as f64, 0);
            for section in link.opacities.chunk_by(|one, next| one == next) {
                let shown = ((progress * count - start as f64) / section.len() as f64).min(1.0);
                if shown > 0.0 && section[0] > 0.0 {
                    let curve = link.curve.section(start..start + section.len());
                    self.draw(mark(&curve, shown), appearing.faded(section[0]), link.at);
                }
                start += section.len();
            }
            return;
        }
        let Some(shape_id) = link.shape_id.filter(|_| progress == 1.0) else {
            return self.draw(mark(&link.curve, progress), appearing, link.at);
        };
        self.links.resize(self.links.len().max(shape_id + 1), None);
        let stamp = self.links[shape_id].unwrap_or_else(|| self.stamp(mark(&link.curve, progress)));
        self.links[shape_id] = Some(stamp);
        let ink = self.scene.ink(ink);
        self.scene.place(stamp, ink, link.at);
    }
}
