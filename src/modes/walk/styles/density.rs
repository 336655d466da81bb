//! A glow where the walker lingered. A short walk is beads sized by their visits.

use super::DrawWalk;
use crate::draw::StyleEntry;
use crate::modes::walk::cloud::Tones;
use crate::palette::builtin;

pub const STYLE: StyleEntry<DrawWalk> = StyleEntry {
    name: "density",
    palette: builtin::EMBER,
    draw: DrawWalk::Cloud(Tones {
        color: |shading, tone, _, _| shading.shades(1.15 * tone * tone)[0].faded(0.05 + 2.0 * tone),
        threads: false,
        dotted: false,
    }),
};
