//! Each word as a rounded band, with its letters in the background colour.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;

use kurbo::{Line, Point, Shape, Vec2};

use super::TextStyle;
use crate::base::Direction;
use crate::draw::figures;
use crate::draw::{DrawContext, ease, vector};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::painter::{RING_WIDTH, StampInk, TextPainter, circle, reversed_out};
use crate::modes::text::typeset::{End, Spine, Word};
use crate::scene::{Color, Mark, Role, StampId};

const METRICS: CellMetrics = CellMetrics {
    cap_height: 0.36,
    half_extent: 0.29,
    radius: 0.335,
    marker: 0.33,
    band: 0.39,
    line: 0.05,
    min_width_scale: 1.0,
};

/// The stroke width of arrows, in pitches. They are thinner than links, because the band already shows the direction.
const ARROW_WIDTH: f64 = 0.72 * METRICS.line;
/// How far an arrow's colour is mixed from the band's colour towards the letters', from 0 to 1.
const ARROW_STRENGTH: f64 = 0.62;
/// The most letters in a band that is cached as a stamp. Longer bands seldom have the same shape twice.
const MAX_STAMPED_LETTERS: usize = 12;

pub struct RibbonStyle;

impl TextStyle for RibbonStyle {
    fn name(&self) -> &'static str {
        "ribbon"
    }

    fn metrics(&self) -> CellMetrics {
        METRICS
    }

    fn paint(&self, painter: &mut TextPainter) {
        let &DrawContext {
            background, medium, ..
        } = painter.context;
        let bands = painter.stamp_inks(|word| word);
        let letters = painter.stamp_inks(|word| medium.mixed(word, reversed_out(word, background)));
        let arrows = painter.stamp_inks(|word| {
            medium.mixed(
                word,
                word.mix(reversed_out(word, background), ARROW_STRENGTH),
            )
        });
        let mut stamps = HashMap::new();
        painter.each_word(|painter, word, _, color| {
            draw_band(painter, word, bands[color], &mut stamps)
        });
        painter.each_word(|painter, word, index, color| {
            for (position, letter) in word.letters.iter().enumerate() {
                painter.arrow(letter, arrows[color], ARROW_WIDTH);
                if letter.end == Some(End::First) {
                    draw_first_letter(painter, word, position, bands[color].color)
                } else {
                    painter.letter(letter, letters[color])
                }
            }
            painter.end_marks(word, bands[color].color);
            painter.link(word, index);
        });
    }
}

fn draw_band(
    painter: &mut TextPainter,
    word: &Word,
    paint: StampInk,
    stamps: &mut HashMap<Vec<Direction>, StampId>,
) {
    let (first, mark) = (word.letters[0], |steps, radius| {
        Mark::fill(figures::band(steps, radius)).role(Role::Band)
    });
    let radius = painter.metrics().band;
    let visible_letters = word
        .letters
        .iter()
        .take_while(|letter| painter.cells_since(letter.cell_index) > 0.0)
        .count();
    let Some(last) = visible_letters.checked_sub(1) else {
        return;
    };
    let reached = last as f64 + painter.cells_since(word.letters[last].cell_index).min(1.0);
    let spine = match &word.spine {
        Spine::Steps(steps) => steps,
        Spine::Band(outline) => {
            return painter.draw(
                Mark::fill(outline).role(Role::Band),
                paint.color.faded(ease(reached)),
                first.at,
            );
        }
        Spine::Curve(points) => {
            let shown = (reached / word.letters.len() as f64 * points.len() as f64).ceil() as usize;
            let band = figures::band_along(
                &points[..shown.clamp(2, points.len())],
                radius * ease(reached),
            );
            return painter.draw(Mark::fill(band).role(Role::Band), paint.color, first.at);
        }
    };
    let Some(whole_steps) = (reached as usize).checked_sub(1) else {
        return painter.draw(mark(&[], radius * ease(reached)), paint.color, first.at);
    };
    let steps = &spine[..whole_steps];
    if let Some(&direction) = spine.get(whole_steps).filter(|_| reached.fract() > 0.0) {
        let from = steps
            .iter()
            .map(|&direction| vector(direction))
            .sum::<Vec2>()
            .to_point();
        let partial_step = Line::new(from, from + vector(direction) * reached.fract());
        painter.draw(
            Mark::stroke(partial_step, 2.0 * radius).role(Role::Band),
            paint.color,
            first.at,
        );
    }
    if steps.len() >= MAX_STAMPED_LETTERS {
        return painter.draw(mark(steps, radius), paint.color, first.at);
    }
    let stamp = stamps.get(steps).copied().unwrap_or_else(|| {
        *stamps
            .entry(steps.to_vec())
            .or_insert(painter.stamp(mark(steps, radius)))
    });
    painter.place(stamp, paint, first.at);
}

/// Draws the text's first letter in its disc. A disc in the word's `color` would be invisible on the band, so the disc
/// gets a contrasting colour and a gap round it.
fn draw_first_letter(painter: &mut TextPainter, word: &Word, position: usize, color: Color) {
    let (
        letter,
        &DrawContext {
            background, medium, ..
        },
    ) = (&word.letters[position], painter.context);
    let radius = painter.metrics().band;
    let disc = painter.contrasting_color(color).unwrap_or(color);
    let ink = reversed_out(disc, background);
    let [disc, background, ink] = [disc, background, ink].map(|plain| Color {
        alpha: color.alpha,
        ..plain
    });
    if let Spine::Steps(steps) = &word.spine
        && let Some(&direction) = steps.get(position)
    {
        let gap = kurbo::Arc::new(
            Point::ZERO,
            Vec2::splat(radius + 0.008),
            direction as usize as f64 * FRAC_PI_2 - 1.5,
            3.0,
            0.0,
        );
        painter.draw_at_letter(
            letter,
            Mark::stroke(gap.into_path(1e-4), RING_WIDTH).role(Role::Wash),
            background,
        );
    }
    painter.draw_at_letter(
        letter,
        Mark::fill(circle(radius + 0.003)).role(Role::Wash),
        disc,
    );
    painter.hatch_disc(letter, color);
    painter.draw_glyph(letter, medium.mixed(color, ink));
}
