//! A glow where the walker lingered. A short walk is beads sized by their visits.

use super::Draw;
use crate::art::Style;
use crate::modes::walk::cloud::Tones;
use crate::palette::builtin;

pub const STYLE: Style<Draw> = Style {
    name: "density",
    palette: builtin::EMBER,
    draw: Draw::Cloud(Tones {
        color: |shading, tone, _, _| shading.shades(1.15 * tone * tone)[0].faded(0.05 + 2.0 * tone),
        threads: false,
        dotted: false,
    }),
};
