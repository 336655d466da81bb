//! Letters in the palette's strongest colour, like a word search.

use super::{Draw, colors};
use crate::art::Style;

pub const STYLE: Style<Draw> = Style {
    name: "letters",
    draw: Draw {
        colors: |look| vec![look.strongest()],
        ..colors::STYLE.draw
    },
    ..colors::STYLE
};
