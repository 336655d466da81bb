//! The palettes that come with Wayword.

use super::{Origin, Palette};
use crate::scene::Color;

/// A built-in palette: its name, background and colours. The colours are in an order that also works as a gradient. Palettes for
/// text have five or more, which is enough for touching words always to differ.
#[derive(Clone, Copy)]
pub struct Named(&'static str, u32, &'static [u32]);

pub const EMBER: Named = Named(
    "ember",
    0x16121a,
    &[0xff6250, 0xffab40, 0xffeccb, 0x62d2c0, 0xa99cff],
);
pub const AURORA: Named = Named(
    "aurora",
    0x07141e,
    &[0xf2f7c0, 0x5cf2b0, 0x3cc3f0, 0x8f94ff, 0xec8cf5],
);
pub const GILT: Named = Named(
    "gilt",
    0x0f152a,
    &[0xd18a3a, 0xf5cf6e, 0xfff8e8, 0xa3c8ea, 0x6a86e0],
);
pub const TIDE: Named = Named(
    "tide",
    0x08182c,
    &[0x5f9be6, 0x84caf5, 0xf4fbff, 0xa6e6da, 0x58c2ac],
);
pub const AMBER: Named = Named(
    "amber",
    0x0f152a,
    &[0xc88f48, 0xe5b04e, 0xf8d56c, 0xf7ddbc, 0xfffdf6],
);
pub const GARNET: Named = Named(
    "garnet",
    0x2a0f1c,
    &[0xdb647a, 0xf0917c, 0xf7c070, 0xfce6c0, 0xffffff],
);
const DAWN: Named = Named(
    "dawn",
    0xfbf4e4,
    &[0xc07a12, 0xcc5424, 0xa62e38, 0x7c2747, 0x3f1f3c],
);
const ROSE: Named = Named(
    "rose",
    0xfbf2ec,
    &[0xc86c50, 0xbd4158, 0xa11f48, 0x6f2247, 0x38182f],
);
const RAIN: Named = Named(
    "rain",
    0xf8f4ea,
    &[0x4a988f, 0x267c96, 0x255d99, 0x1f3f75, 0x111f3f],
);
const INDIGO: Named = Named(
    "indigo",
    0xf7f2e6,
    &[0xc4452b, 0x141f3d, 0x223c6b, 0x335f8c, 0x55879f],
);
/// The colours for east, west, south and north, in the order that the style `dots` uses.
pub const DRUNKARD: Named = Named(
    "drunkard",
    0x2a3a67,
    &[0xffc482, 0x496a81, 0x66999b, 0xb3af8f],
);
pub const PAPER: Named = Named(
    "paper",
    0xf6f0e1,
    &[0xc63d2f, 0xb5750f, 0x55823f, 0x14687a, 0x2e2c57],
);
/// A palette whose colours are readable on both white and black.
pub const RISO: Named = Named(
    "riso",
    0xfcf7ef,
    &[0xdd6400, 0xe32f76, 0x7343ac, 0x1468cc, 0x078a6c],
);
pub const ADMIRALTY: Named = Named(
    "admiralty",
    0xf4ecd8,
    &[0xb8332a, 0xab7420, 0x5b7d47, 0x23809a, 0x1b2d48],
);

/// One dark ink for portraits, whose tones a single colour keeps best. It is not among the listed palettes.
pub const INK: Named = Named("ink", 0xf8f4ea, &[0x14141c]);
/// One light ink for portraits on a dark background. It is not among the listed palettes.
pub const CHALK: Named = Named("chalk", 0x101014, &[0xfaf6ec]);

#[rustfmt::skip]
const PALETTES: &[Named] = &[
    EMBER,
    AURORA,
    Named("lagoon", 0x06282e, &[0xff8a70, 0xffd070, 0xf1f7e6, 0x74dfa8, 0x49b4ea]),
    Named("neon", 0x0c0818, &[0xff4f9a, 0xff9e3d, 0xf4f45c, 0x3df5c8, 0x4fa8ff, 0xc08bff]),
    Named("orchid", 0x22102b, &[0xfff0d6, 0xffb07c, 0xff6f9f, 0xc59bff, 0x6fc6f5]),
    Named("moss", 0x141d16, &[0xe8845c, 0xe9c05a, 0xf4efdc, 0x97c95f, 0x52b8b0]),
    GILT,
    AMBER,
    GARNET,
    TIDE,
    Named("blueprint", 0x10356b, &[0xffa294, 0xffdf85, 0xffffff, 0x93ecdc, 0x72b4ff]),
    DRUNKARD,
    PAPER,
    DAWN,
    ROSE,
    RAIN,
    INDIGO,
    RISO,
    Named("delft", 0xf6f7f4, &[0x0f2050, 0x1f4fc0, 0x3a8fbf, 0xb57d14, 0xa03a28]),
    Named("sakura", 0xfdf0ee, &[0xd4653a, 0xcc2a5f, 0x6e2656, 0x4a5aa8, 0x4f8355]),
    Named("terra", 0xf2e6d3, &[0x4a2b3d, 0xac3a20, 0xb36f16, 0x69752a, 0x22696b]),
    Named("bauhaus", 0xf3efe6, &[0xd7261e, 0xbd7c00, 0x17805a, 0x1450b0, 0x1b1b1f]),
    Named("sumi", 0xf4f1ea, &[0x15151a, 0x27497a, 0x6f808c, 0x8f6f3e, 0xbb2f1e]),
    ADMIRALTY,
];

/// Dark palettes that keep to a family of hues, each with a light one that does too.
const LIGHT_COUNTERPARTS: [[Named; 2]; 4] =
    [[AMBER, DAWN], [GARNET, ROSE], [TIDE, RAIN], [GILT, INDIGO]];

impl Named {
    /// The palette that replaces this one on a light background.
    pub fn on_light(self) -> Self {
        let pair = LIGHT_COUNTERPARTS.iter().find(|[dark, _]| dark.0 == self.0);
        pair.map_or(PAPER, |&[_, light]| light)
    }

    pub fn palette(self) -> Palette {
        let colors = self.2.iter().copied().map(Color::hex).collect();
        Palette {
            origin: Origin::User,
            name: Some(self.0.to_owned()),
            colors,
            background: Color::hex(self.1),
        }
    }
}

/// Whether a palette is one of those that keep to a family of hues, so that any part of it can stand for the whole.
pub fn is_one_family(palette: &Palette) -> bool {
    let mut names = LIGHT_COUNTERPARTS.iter().flatten().map(|named| named.0);
    names.any(|name| palette.name.as_deref() == Some(name))
}

pub fn all() -> impl Iterator<Item = Palette> {
    PALETTES.iter().map(|named| named.palette())
}

pub fn names() -> impl Iterator<Item = &'static str> {
    PALETTES.iter().map(|palette| palette.0)
}

pub fn named(name: &str) -> Option<Palette> {
    let mut known = PALETTES.iter().chain([&INK, &CHALK]);
    known
        .find(|known| known.0.eq_ignore_ascii_case(name))
        .map(|known| known.palette())
}

/// The name of the palette after `current` in the list, wrapping round to the first.
#[cfg(any(feature = "window", test))]
pub fn after(current: &str) -> &'static str {
    names()
        .skip_while(|name| !name.eq_ignore_ascii_case(current))
        .nth(1)
        .unwrap_or(PALETTES[0].0)
}
