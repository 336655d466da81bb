//! The number of copies of a text.

use std::f64::consts::PI;

use crate::base::{Error, MAX_CELLS, Mask, Result};
use crate::input::Reader;
use crate::settings::{Control, Kind, number};

/// The minimum and maximum number of characters that `Repeat::Auto` aims for.
const AUTO_CHARACTERS: [f64; 2] = [400.0, 40_000.0];
/// A headline needs a copy before it and one after it.
pub const MIN_HEADLINE_COPIES: u64 = 3;
/// With a headline, `Repeat::Auto` gives at least this many characters, so that the other copies are a fine pattern behind it.
const MIN_HEADLINE_CHARACTERS: usize = 600;

/// The automatic number of copies of a text with a headline. It is odd, so that one copy is in the very middle.
pub fn copies_with_headline(copies: usize, characters: usize) -> usize {
    copies
        .max(MIN_HEADLINE_CHARACTERS / characters)
        .max(MIN_HEADLINE_COPIES as usize)
        | 1
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Times(u64),
    /// Enough copies to show the shape's detail.
    Auto,
}

impl Repeat {
    pub const ONCE: Self = Self::Times(1);

    /// `cells_across` is the number of characters that each part of a shape needs across it to be recognised.
    pub fn copies(self, characters: usize, outline: Option<&Mask>, cells_across: f64) -> usize {
        let Self::Times(times) = self else {
            let wanted = outline.map_or(0.0, |outline| {
                // The width of a long strip is twice its area divided by its perimeter. Counting cell edges
                // overestimates a slanting perimeter, which the factor of π / 4 corrects.
                let perimeter = outline
                    .cells()
                    .map(|cell| 4 - outline.neighbours(cell).count())
                    .sum::<usize>() as f64
                    * PI
                    / 4.0;
                let area = outline.count() as f64;
                area * (cells_across * perimeter / (2.0 * area)).powi(2)
            });
            return (wanted.clamp(AUTO_CHARACTERS[0], AUTO_CHARACTERS[1]) / characters as f64)
                .round()
                .max(1.0) as usize;
        };
        times as usize
    }
}

impl Kind for Repeat {
    type Value = Self;
    const RESETS: &[&str] = &[""];

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        if typed.trim().eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        number::count(typed, 1..=MAX_CELLS as u64)
            .map(Self::Times)
            .map_err(|error| Error::input(format!("{error}, or auto")))
    }

    fn show(value: &Self) -> String {
        match value {
            Self::Times(times) => times.to_string(),
            Self::Auto => "auto".to_owned(),
        }
    }

    fn control() -> Control {
        Control::Line(vec!["auto"])
    }
}
