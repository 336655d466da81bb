//! Each word as a rounded band, with its letters reversed out.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;

use kurbo::{Line, Point, Shape, Vec2};

use super::Draw;
use crate::art::figures;
use crate::art::{Look, Style, ease, vector};
use crate::base::Direction;
use crate::modes::text::fit::Fit;
use crate::modes::text::speller::{Paint, RING, Speller, circle, reversed_out};
use crate::modes::text::typeset::{End, Spine, Word};
use crate::palette::builtin;
use crate::scene::{Color, Mark, Role, StampId};

const FIT: Fit = Fit {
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

pub const STYLE: Style<Draw> = Style {
    name: "ribbon",
    palette: builtin::EMBER,
    draw: Draw {
        fit: FIT,
        colors: |look| look.colors.clone(),
        spell,
    },
};

fn spell(speller: &mut Speller) {
    let &Look { ground, medium, .. } = speller.look;
    let bands = speller.paints(|word| word);
    let letters = speller.paints(|word| medium.mixed(word, reversed_out(word, ground)));
    let arrows = speller
        .paints(|word| medium.mixed(word, word.mix(reversed_out(word, ground), ARROW_STRENGTH)));
    let mut stamps = HashMap::new();
    speller.each_word(|speller, word, _, color| band(speller, word, bands[color], &mut stamps));
    speller.each_word(|speller, word, index, color| {
        for (along, letter) in word.letters.iter().enumerate() {
            speller.arrow(letter, arrows[color], ARROW);
            if letter.end == Some(End::First) {
                start(speller, word, along, bands[color].color)
            } else {
                speller.letter(letter, letters[color])
            }
        }
        speller.beads(word, bands[color].color);
        speller.link(word, index);
    });
}

fn band(
    speller: &mut Speller,
    word: &Word,
    paint: Paint,
    stamps: &mut HashMap<Vec<Direction>, StampId>,
) {
    let (first, mark) = (word.letters[0], |steps, radius| {
        Mark::fill(figures::band(steps, radius)).role(Role::Band)
    });
    let radius = speller.fit().band;
    let begun = word
        .letters
        .iter()
        .take_while(|letter| speller.since(letter.beat) > 0.0)
        .count();
    let Some(last) = begun.checked_sub(1) else {
        return;
    };
    let reached = last as f64 + speller.since(word.letters[last].beat).min(1.0);
    let spine = match &word.spine {
        Spine::Steps(steps) => steps,
        Spine::Curve(points) => {
            let shown = (reached / word.letters.len() as f64 * points.len() as f64).ceil() as usize;
            let band = figures::band_along(
                &points[..shown.clamp(2, points.len())],
                radius * ease(reached),
            );
            return speller.draw(Mark::fill(band).role(Role::Band), paint.color, first.at);
        }
    };
    let Some(whole) = (reached as usize).checked_sub(1) else {
        return speller.draw(mark(&[], radius * ease(reached)), paint.color, first.at);
    };
    let steps = &spine[..whole];
    if let Some(&way) = spine.get(whole).filter(|_| reached.fract() > 0.0) {
        let from = steps
            .iter()
            .map(|&way| vector(way))
            .sum::<Vec2>()
            .to_point();
        let reaching = Line::new(from, from + vector(way) * reached.fract());
        speller.draw(
            Mark::stroke(reaching, 2.0 * radius).role(Role::Band),
            paint.color,
            first.at,
        );
    }
    if steps.len() >= LONGEST_SHARED_BAND {
        return speller.draw(mark(steps, radius), paint.color, first.at);
    }
    let stamp = stamps.get(steps).copied().unwrap_or_else(|| {
        *stamps
            .entry(steps.to_vec())
            .or_insert(speller.stamp(mark(steps, radius)))
    });
    speller.place(stamp, paint, first.at);
}

/// A disc in the word's own colour would be lost in its band, so this one has another, with a gap round it.
fn start(speller: &mut Speller, word: &Word, along: usize, color: Color) {
    let (letter, &Look { ground, medium, .. }) = (&word.letters[along], speller.look);
    let radius = speller.fit().band;
    let plain = ground.mix(
        if ground.is_dark() {
            Color::WHITE
        } else {
            Color::hex(0x14_1414)
        },
        0.96,
    );
    let (disc, ink) = speller
        .foil(color)
        .map_or((plain, ground), |foil| (foil, reversed_out(foil, ground)));
    let [disc, ground, ink] = [disc, ground, ink].map(|plain| Color {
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
        speller.draw_with(
            letter,
            Mark::stroke(gap.into_path(1e-4), RING).role(Role::Wash),
            ground,
        );
    }
    speller.draw_with(
        letter,
        Mark::fill(circle(radius + 0.003)).role(Role::Wash),
        disc,
    );
    speller.hatch_disc(letter, color);
    speller.face(letter, medium.mixed(color, ink));
}
