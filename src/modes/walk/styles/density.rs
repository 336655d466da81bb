//! A glow that is strongest where the walker came most often. A short walk is drawn as discs sized by their visits.

use super::DrawWalk;
use crate::draw::StyleEntry;
use crate::modes::walk::cloud::CloudStyle;
use crate::palette::builtin;

pub const STYLE: StyleEntry<DrawWalk> = StyleEntry {
    name: "density",
    palette: builtin::EMBER,
    draw: DrawWalk::Cloud(CloudStyle {
        color: |shading, tone, _, _| shading.shades(1.15 * tone * tone)[0].faded(0.05 + 2.0 * tone),
        colors_by_age: false,
        dotted: false,
    }),
};
