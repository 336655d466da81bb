//! Dots in the palette's first four colours, chosen by the direction of the last step into each.

use super::DrawWalk;
use crate::draw::StyleEntry;
use crate::modes::walk::cloud::CloudStyle;
use crate::palette::builtin;

pub const STYLE: StyleEntry<DrawWalk> = StyleEntry {
    name: "dots",
    palette: builtin::DRUNKARD,
    draw: DrawWalk::Cloud(CloudStyle {
        color: |shading, _, _, direction| shading.direction_colors[direction as usize],
        colors_by_age: false,
        dotted: true,
    }),
};
