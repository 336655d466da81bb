//! Colour by the walk's age. A short walk is drawn as one smooth curve.

use super::DrawWalk;
use crate::draw::StyleEntry;
use crate::modes::walk::cloud::CloudStyle;
use crate::palette::builtin;
use crate::scene::Color;

pub const STYLE: StyleEntry<DrawWalk> = StyleEntry {
    name: "time",
    palette: builtin::AURORA,
    draw: DrawWalk::Cloud(CloudStyle {
        color: |shading, tone, age, _| {
            // Only the most visited sites blend towards the highlight colour.
            let (highlight_share, [base, highlight]) =
                (((tone - 0.55) / 0.45).max(0.0), shading.shades(age));
            let channel = |i: usize| {
                (f64::from(base.rgb[i]) * (1.0 - highlight_share)
                    + f64::from(highlight.rgb[i]) * highlight_share) as u8
            };
            Color::opaque([channel(0), channel(1), channel(2)]).faded(0.06 + 1.55 * tone)
        },
        colors_by_age: true,
        dotted: false,
    }),
};
