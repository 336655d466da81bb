//! The parameters of the `text` mode, except those that choose its layout and its style.

use super::options::{Arrows, Breaks, ColorBy, Links, Marks, PensBy};
use super::repeat::Repeat;
use crate::base::{Choice, Result, setting_name};
use crate::input::{MEGABYTE, Reader, markup, name_of};
use crate::scene::Color;
use crate::settings::kinds::{AnyText, Count, Factor, Lines, OneOf, Share, Switch};
use crate::settings::{Affects, Control, Group, Kind, Param, Source, params};
use crate::solve::Method;
use crate::text::{Case, Font, Language, Punctuation};

/// The size limit of a text file, in bytes. It allows the longest walk in a script of several bytes per character.
const MAX_BYTES: u64 = 64 * MEGABYTE;

params! {
    /// The text to spell
    TEXT: AnyText = "text", "TEXT", Fit, Operand;
    /// How the walk is found [default: backtrack, and edges for a photo in flow]
    METHOD: SelfAvoiding = setting_name::METHOD.0, "METHOD", Solving, Artwork;
    /// The case of the letters [default: upper; keep for a script font in rows, and in flow without a photo]
    CASE: OneOf<Case> = "case", "CASE", Fit, Artwork;
    /// The text's language, such as tr, el, ja or zh-TW, which decides its capitals and the forms of its letters
    /// [default: detected from the letters]
    LANGUAGE: Language = "language", "CODE", Fit, Artwork;
    /// The number of copies of the text, with an ornament between them; auto makes enough to show the shape's detail
    /// [default: 1, and auto for a photo]
    REPEAT: Repeat = setting_name::REPEAT.0, "N|auto", Fit, Artwork;
    /// In rows, set the middle copy of a repeated text large and in the highlight colour, on rows of its own
    HEADLINE: Switch = "headline", "", Solving, Artwork;
    /// Words or phrases to highlight, separated by commas
    HIGHLIGHT: Lines = setting_name::HIGHLIGHT.0, "WORDS", Solving, Artwork;
    /// The colour of highlighted words, which no other word then has [default: the palette's first; by position, its boldest]
    HIGHLIGHT_COLOR: Color = setting_name::HIGHLIGHT_COLOR.0, "COLOR", Drawing, Artwork;
    /// The unit of text that gets its own colour; gradient runs through the palette from the first word to the last,
    /// position does so across the page, and picture takes colours from the photo or the shape
    /// [default: word, and position in rows unless they are a portrait, a cut file or a plot with pens by role]
    COLOR_BY: OneOf<ColorBy> = "color-by", "UNIT", Drawing, Artwork;
    /// How line breaks are shown; mark draws one bar across the link at the end of a line, and two at the end of a stanza,
    /// and gap leaves a wide space after each stanza in rows and flow
    BREAKS: OneOf<Breaks> = "breaks", "HOW", Fit, Artwork or Breaks::None;
    /// Whether to draw the arrows between letters and on links
    ARROWS: OneOf<Arrows> = "arrows", "WHICH", Drawing, Artwork or Arrows::All;
    /// Whether to draw the lines and arrows between words; with none, rows and flow have ordinary word spaces
    /// [default: all, unless rows are too fine for them to be seen]
    LINKS: OneOf<Links> = "links", "WHICH", Solving, Artwork;
    /// The width of links and arrows relative to the default, from 0.3 to 3
    LINE_WIDTH: Factor<30, 300> = "line-width", "FACTOR", Drawing, Artwork or 1.0;
    /// How much rows swell and differ in size, from 0 for level rows of one size to 1 [default: 0.6, and 0.25 for a photo]
    WAVE: Share<0> = "wave", "SHARE", Solving, Artwork;
    /// Whether to draw the disc at the start and the ring at the end
    MARKS: OneOf<Marks> = "marks", "WHICH", Drawing, Artwork or Marks::All;
    /// The weight of the letters, from 100 for hairlines to 900 for black
    /// [default: the font's own; for Lexend Deca 500; in rows 830, or 900 for Fraunces]
    WEIGHT: Count<100, 900> = setting_name::WEIGHT.0, "N", Fit, Artwork;
    /// The letter size relative to the default, from 0.5 to 1.6; the distance between letter centres does not change
    LETTER_SIZE: Factor<50, 160> = setting_name::LETTER_SIZE.0, "FACTOR", Fit, Artwork or 1.0;
    /// Whether punctuation takes a cell, is attached to its letter or is left out [default: cell on a grid, and otherwise attach]
    PUNCTUATION: OneOf<Punctuation> = "punctuation", "HOW", Fit, Artwork;
    /// How a plot is split between pens; with role, letters take the palette's first pen and all lines the second
    PENS_BY: OneOf<PensBy> = "pens-by", "WHAT", Drawing, Output or PensBy::Color;
    /// In flow, put words only where they are not upside down
    UPRIGHT: Switch = "upright", "", Solving, Artwork;
    /// A TTF, OTF, TTC, WOFF or WOFF2 file, or an installed family [default: Lexend Deca, and Fraunces for a text in rows]
    FONT: Font = setting_name::FONT.0, "FILE|FAMILY", Fit, Artwork;
}

pub static VERBATIM: Param<Source> = Param {
    name: "verbatim",
    placeholder: "",
    help: "Keep all of a text file, with any subtitle times, Markdown, ebook notices and labels such as [Chorus]",
    affects: Affects::Fit,
    group: Group::Artwork,
    kind: Source {
        fills: &[],
        control: || Control::Switch,
        read: |typed, _, reader| {
            Switch::read(typed, reader).map(|is_on| reader.is_verbatim = is_on)
        },
    },
};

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
            let mut text = reader.text(path, MAX_BYTES)?;
            if let Some((words, left_out)) = (!reader.is_verbatim)
                .then(|| markup::words_of(&text, path))
                .flatten()
            {
                reader.notes.push(format!(
                    "{}: left out {left_out}; {VERBATIM} keeps everything",
                    name_of(path)
                ));
                text = words;
            }
            values.put(&TEXT, text.into());
            Ok(())
        },
    },
};

/// The parameter kind of a [`Method`] whose control offers only the self-avoiding methods.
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
        Control::Line(vec!["tr", "az", "el", "lt", "ja", "zh", "zh-TW", "ko"])
    }
}
