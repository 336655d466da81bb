//! Each word as a rounded band, with its letters reversed out.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;

use kurbo::{Line, Point, Shape, Vec2};

use super::TextStyle;
use crate::base::Direction;
use crate::draw::figures;
use crate::draw::{DrawContext, ease, vector};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::painter::{RING, StampInk, TextPainter, circle, reversed_out};
use crate::modes::text::typeset::{End, Spine, Word};
use crate::scene::{Color, Mark, Role, StampId};

const FIT: CellMetrics = CellMetrics {
    cap_height: 0.36,
    reach: 0.29,
    radius: 0.335,
    marker: 0.33,
    band: 0.39,
    line: 0.05,
    narrowest: 1.0,
};

/// On a band an arrow is thinner and paler, since the band already leads the eye.
const ARROW: f64 = 0.72 * FIT.line;
const ARROW_STRENGTH: f64 = 0.62;
/// The bands of longer words seldom come in the same shape twice, so they are not made stamps.
const LONGEST_SHARED_BAND: usize = 12;

pub struct RibbonStyle;

impl TextStyle for RibbonStyle {
    fn name(&self) -> &'static str {
        "ribbon"
    }

    fn metrics(&self) -> CellMetrics {
        FIT
    }

    fn paint(&self, painter: &mut TextPainter) {
        let &DrawContext {
            background, medium, ..
        } = painter.context;
        let bands = painter.paints(|word| word);
        let letters = painter.paints(|word| medium.mixed(word, reversed_out(word, background)));
        let arrows = painter.paints(|word| {
            medium.mixed(
                word,
                word.mix(reversed_out(word, background), ARROW_STRENGTH),
            )
        });
        let mut stamps = HashMap::new();
        painter.each_word(|painter, word, _, color| band(painter, word, bands[color], &mut stamps));
        painter.each_word(|painter, word, index, color| {
            for (along, letter) in word.letters.iter().enumerate() {
                painter.arrow(letter, arrows[color], ARROW);
                if letter.end == Some(End::First) {
                    start(painter, word, along, bands[color].color)
                } else {
                    painter.letter(letter, letters[color])
                }
            }
            painter.end_marks(word, bands[color].color);
            painter.link(word, index);
        });
    }
}

fn band(
    painter: &mut TextPainter,
    word: &Word,
    paint: StampInk,
    stamps: &mut HashMap<Vec<Direction>, StampId>,
) {
    let (first, mark) = (word.letters[0], |steps, radius| {
        Mark::fill(figures::band(steps, radius)).role(Role::Band)
    });
    let radius = painter.metrics().band;
    let begun = word
        .letters
        .iter()
        .take_while(|letter| painter.since(letter.cell_index) > 0.0)
        .count();
    let Some(last) = begun.checked_sub(1) else {
        return;
    };
    let reached = last as f64 + painter.since(word.letters[last].cell_index).min(1.0);
    let spine = match &word.spine {
        Spine::Steps(steps) => steps,
        Spine::Curve(points) => {
            let shown = (reached / word.letters.len() as f64 * points.len() as f64).ceil() as usize;
            let band = figures::band_along(
                &points[..shown.clamp(2, points.len())],
                radius * ease(reached),
            );
            return painter.draw(Mark::fill(band).role(Role::Band), paint.color, first.at);
        }
    };
    let Some(whole) = (reached as usize).checked_sub(1) else {
        return painter.draw(mark(&[], radius * ease(reached)), paint.color, first.at);
    };
    let steps = &spine[..whole];
    if let Some(&way) = spine.get(whole).filter(|_| reached.fract() > 0.0) {
        let from = steps
            .iter()
            .map(|&way| vector(way))
            .sum::<Vec2>()
            .to_point();
        let reaching = Line::new(from, from + vector(way) * reached.fract());
        painter.draw(
            Mark::stroke(reaching, 2.0 * radius).role(Role::Band),
            paint.color,
            first.at,
        );
    }
    if steps.len() >= LONGEST_SHARED_BAND {
        return painter.draw(mark(steps, radius), paint.color, first.at);
    }
    let stamp = stamps.get(steps).copied().unwrap_or_else(|| {
        *stamps
            .entry(steps.to_vec())
            .or_insert(painter.stamp(mark(steps, radius)))
    });
    painter.place(stamp, paint, first.at);
}

/// A disc in the word's own colour would be lost in its band, so this one has another, with a gap round it.
fn start(painter: &mut TextPainter, word: &Word, along: usize, color: Color) {
    let (
        letter,
        &DrawContext {
            background, medium, ..
        },
    ) = (&word.letters[along], painter.context);
    let radius = painter.metrics().band;
    let disc = painter.contrasting_color(color).unwrap_or(color);
    let ink = reversed_out(disc, background);
    let [disc, background, ink] = [disc, background, ink].map(|plain| Color {
        alpha: color.alpha,
        ..plain
    });
    if let Spine::Steps(steps) = &word.spine
        && let Some(&way) = steps.get(along)
    {
        let gap = kurbo::Arc::new(
            Point::ZERO,
            Vec2::splat(radius + 0.008),
            way as usize as f64 * FRAC_PI_2 - 1.5,
            3.0,
            0.0,
        );
        painter.draw_with(
            letter,
            Mark::stroke(gap.into_path(1e-4), RING).role(Role::Wash),
            background,
        );
    }
    painter.draw_with(
        letter,
        Mark::fill(circle(radius + 0.003)).role(Role::Wash),
        disc,
    );
    painter.hatch_disc(letter, color);
    painter.face(letter, medium.mixed(color, ink));
}
