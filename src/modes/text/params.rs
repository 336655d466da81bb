//! The parameters of the `text` mode, except those that choose its layout and its style.

use super::options::{Arrows, Breaks, ColorBy, Marks, PensBy};
use super::repeat::Repeat;
use crate::base::{Choice, Result, setting_name};
use crate::input::{MEGABYTE, Reader};
use crate::scene::Color;
use crate::settings::kinds::{AnyText, Count, Factor, Lines, OneOf, Switch};
use crate::settings::{Affects, Control, Group, Kind, Param, Source, params};
use crate::solve::Method;
use crate::text::{Case, Font, Language, Punctuation};

/// Enough for the longest walk in a script of several bytes a character.
const MAX_BYTES: u64 = 64 * MEGABYTE;

params! {
    /// The text to spell
    TEXT: AnyText = "text", "TEXT", Fit, Operand;
    /// How the walk is found [default: backtrack, and edges for a photo in flow]
    METHOD: SelfAvoiding = setting_name::METHOD.0, "METHOD", Solving, Artwork;
    /// The case of the letters [default: upper, and keep in flow without a photo]
    CASE: OneOf<Case> = "case", "CASE", Fit, Artwork;
    /// The language whose rules make capitals and small letters, such as tr, az, el or lt [default: what the letters show]
    LANGUAGE: Language = "language", "CODE", Fit, Artwork;
    /// Copies of the text, with an ornament between them; auto makes enough for the shape's detail [default: 1, and auto for a photo]
    REPEAT: Repeat = setting_name::REPEAT.0, "N|auto", Fit, Artwork;
    /// Words or phrases that stand out, with commas between them
    HIGHLIGHT: Lines = setting_name::HIGHLIGHT.0, "WORDS", Solving, Artwork;
    /// Their colour, which no other word then has [default: the palette's first]
    HIGHLIGHT_COLOR: Color = setting_name::HIGHLIGHT_COLOR.0, "COLOR", Drawing, Artwork;
    /// What has a colour of its own; gradient runs through the palette from the first word to the last, and picture takes the photo's or the shape's
    COLOR_BY: OneOf<ColorBy> = "color-by", "UNIT", Drawing, Artwork or ColorBy::Word;
    /// With mark, one bar crosses the link at a line's end, and two at a stanza's
    BREAKS: OneOf<Breaks> = "breaks", "HOW", Drawing, Artwork or Breaks::None;
    /// The arrows between letters and on links
    ARROWS: OneOf<Arrows> = "arrows", "WHICH", Drawing, Artwork or Arrows::All;
    /// The disc at the start and the ring at the end
    MARKS: OneOf<Marks> = "marks", "WHICH", Drawing, Artwork or Marks::All;
    /// The weight of the letters, from 100 for hairlines to 900 for black [default: the font's own]
    WEIGHT: Count<100, 900> = setting_name::WEIGHT.0, "N", Fit, Artwork;
    /// The size of the letters beside the usual, from 0.5 to 1.6, with the same room between their centres
    LETTER_SIZE: Factor<50, 160> = setting_name::LETTER_SIZE.0, "FACTOR", Fit, Artwork or 1.0;
    /// Whether punctuation takes a cell, hangs on its letter or is left out [default: cell on a grid, and otherwise attach]
    PUNCTUATION: OneOf<Punctuation> = "punctuation", "HOW", Fit, Artwork;
    /// With role, a plot's letters take the palette's first pen and all its lines the second
    PENS_BY: OneOf<PensBy> = "pens-by", "WHAT", Drawing, Output or PensBy::Color;
    /// In flow, put words only where they are not upside down
    UPRIGHT: Switch = "upright", "", Solving, Artwork;
    /// A TTF, OTF or TTC file, or an installed family [default: Lexend Deca]
    FONT: Font = setting_name::FONT.0, "FILE|FAMILY", Fit, Artwork;
}

pub static FILE: Param<Source> = Param {
    name: "file",
    placeholder: "PATH",
    help: "Read the text from a file, or from standard input with -",
    affects: Affects::Fit,
    group: Group::Artwork,
    kind: Source {
        fills: &[&TEXT],
        control: || Control::File(Vec::new()),
        read: |path, values, reader| {
            reader
                .text(path, MAX_BYTES)
                .map(|text| values.put(&TEXT, text.into()))
        },
    },
};

pub struct SelfAvoiding;

impl Kind for SelfAvoiding {
    type Value = Method;

    fn read(typed: &str, _: &mut Reader) -> Result<Method> {
        Method::named(typed)
    }

    fn show(value: &Method) -> String {
        value.to_string()
    }

    fn control() -> Control {
        Control::Choice(
            Method::names()
                .into_iter()
                .filter(|&name| name != Method::Random.name())
                .collect(),
        )
    }
}

impl Kind for Language {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        Self::read(typed)
    }

    fn show(value: &Self) -> String {
        value.to_string()
    }

    fn control() -> Control {
        Control::Line(vec!["tr", "az", "el", "lt"])
    }
}
