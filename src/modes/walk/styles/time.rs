//! Colour by the walk's age. A short walk is one curling thread.

use super::DrawWalk;
use crate::draw::StyleEntry;
use crate::modes::walk::cloud::Tones;
use crate::palette::builtin;
use crate::scene::Color;

pub const STYLE: StyleEntry<DrawWalk> = StyleEntry {
    name: "time",
    palette: builtin::AURORA,
    draw: DrawWalk::Cloud(Tones {
        color: |shading, tone, age, _| {
            // Only where the walker lingered longest does the colour turn towards the light.
            let (heat, [cool, lit]) = (((tone - 0.55) / 0.45).max(0.0), shading.shades(age));
            let channel = |i: usize| {
                (f64::from(cool.rgb[i]) * (1.0 - heat) + f64::from(lit.rgb[i]) * heat) as u8
            };
            Color::opaque([channel(0), channel(1), channel(2)]).faded(0.06 + 1.55 * tone)
        },
        threads: true,
        dotted: false,
    }),
};
