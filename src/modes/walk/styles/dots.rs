//! Points in the palette's first four colours, by the way that the walker last came.

use super::DrawWalk;
use crate::draw::StyleEntry;
use crate::modes::walk::cloud::Tones;
use crate::palette::builtin;

pub const STYLE: StyleEntry<DrawWalk> = StyleEntry {
    name: "dots",
    palette: builtin::DRUNKARD,
    draw: DrawWalk::Cloud(Tones {
        color: |shading, _, _, way| shading.compass[way as usize],
        threads: false,
        dotted: true,
    }),
};
