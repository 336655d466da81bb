//! Points in the palette's first four colours, by the way that the walker last came.

use super::Draw;
use crate::art::Style;
use crate::modes::walk::cloud::Tones;
use crate::palette::builtin;

pub const STYLE: Style<Draw> = Style {
    name: "dots",
    palette: builtin::DRUNKARD,
    draw: Draw::Cloud(Tones {
        color: |shading, _, _, way| shading.compass[way as usize],
        threads: false,
        dotted: true,
    }),
};
