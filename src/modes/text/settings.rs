//! The text's parameters, and what they come to.

use std::sync::Arc;

use super::art::TextArt;
use super::inking::{Breaks, ColorBy, Inking, Marks, PensBy, Scheme, Shown};
use super::layouts::{Brief, Layout};
use super::repeat::Repeat;
use super::shading::shaded;
use super::styles::Draw;
use crate::art::{Art, LEGIBLE_CAPITALS, Look, Style};
use crate::base::{Choice, Mask, Progress, Result, term};
use crate::input::{MEGABYTE, Reader};
use crate::modes::course::{self, Course, SHAPE};
use crate::modes::portrait::{self, DETAIL, PHOTO, Portrait, Sampling};
use crate::modes::spec::{Kept, ModeSettings, Solved, Spec};
use crate::scene::Color;
use crate::settings::kinds::{Count, Factor, Lines, OneOf, Switch, Words};
use crate::settings::{
    Affects, Control, Group, Kind, PEN_WIDTH, PLOTTER, Param, Source, Values, params,
};
use crate::text::{Case, Casing, Font, Language, Punctuation, without_hidden};
use crate::walk::Method;

const SAMPLE: &str = "A line goes out for a walk and never meets itself but turns at every wall and \
    carries one word after another and leaves the whole way behind for you to follow home";
/// The number of characters in a portrait.
const DEFAULT_DETAIL: u64 = 20_000;
/// A portrait's capitals are at least this share as tall as the side of the square that each character has, in any layout.
const CAPITALS_PER_SIDE: f64 = 0.55;
/// The weight of a portrait's darkest letters.
const HEAVIEST: f32 = 900.0;
/// Enough for the longest walk in a script of several bytes a character.
const MAX_BYTES: u64 = 64 * MEGABYTE;

params! {
    /// The text to spell
    TEXT: Words = "text", "TEXT", Fit, Operand;
    /// How the text is placed: grid takes any turn, in words every word runs forwards, and flow is type along a smooth line [default: grid, and flow for a photo]
    LAYOUT: OneOf<Layout> = "layout", "LAYOUT", Solving, Artwork;
    /// How it is drawn
    STYLE: OneOf<Style<Draw>> = "style", "STYLE", Drawing, Artwork or Style::<Draw>::ALL[0];
    /// How the walk is found [default: backtrack, and edges for a photo in flow]
    METHOD: SelfAvoiding = term::METHOD.0, "METHOD", Solving, Artwork;
    /// The case of the letters [default: upper, and keep in flow without a photo]
    CASE: OneOf<Case> = "case", "CASE", Fit, Artwork;
    /// The language whose rules make capitals and small letters, such as tr, az, el or lt [default: what the letters show]
    LANGUAGE: Language = "language", "CODE", Fit, Artwork;
    /// Copies of the text, with an ornament between them; auto makes enough for the shape's detail [default: 1, and auto for a photo]
    REPEAT: Repeat = term::REPEAT.0, "N|auto", Fit, Artwork;
    /// Words or phrases that stand out, with commas between them
    HIGHLIGHT: Lines = term::HIGHLIGHT.0, "WORDS", Solving, Artwork;
    /// Their colour, which no other word then has [default: the palette's first]
    HIGHLIGHT_COLOR: Color = term::HIGHLIGHT_COLOR.0, "COLOR", Drawing, Artwork;
    /// What has a colour of its own; gradient runs through the palette from the first word to the last, and picture takes the photo's or the shape's
    COLOR_BY: OneOf<ColorBy> = "color-by", "UNIT", Drawing, Artwork or ColorBy::Word;
    /// With mark, one bar crosses the link at a line's end, and two at a stanza's
    BREAKS: OneOf<Breaks> = "breaks", "HOW", Drawing, Artwork or Breaks::None;
    /// The arrows between letters and on links
    ARROWS: OneOf<Shown> = "arrows", "WHICH", Drawing, Artwork or Shown::All;
    /// The disc at the start and the ring at the end; plain ones may stand on punctuation, and take no colour on a ribbon
    MARKS: OneOf<Marks> = "marks", "WHICH", Drawing, Artwork or Marks::All;
    /// The weight of the letters, from 100 for hairlines to 900 for black [default: the font's own]
    WEIGHT: Count<100, 900> = term::WEIGHT.0, "N", Fit, Artwork;
    /// The size of the letters beside the usual, from 0.5 to 1.6, with the same room between their centres
    LETTER_SIZE: Factor<50, 160> = term::LETTER_SIZE.0, "FACTOR", Fit, Artwork or 1.0;
    /// Whether punctuation takes a cell, hangs on its letter or is left out [default: cell on a grid, and otherwise attach]
    PUNCTUATION: OneOf<Punctuation> = "punctuation", "HOW", Fit, Artwork;
    /// With role, a plot's letters take the palette's first pen and all its lines the second
    PENS_BY: OneOf<PensBy> = "pens-by", "WHAT", Drawing, Output or PensBy::Color;
    /// In flow, put words only where they are not upside down
    UPRIGHT: Switch = "upright", "", Solving, Artwork;
    /// A TTF, OTF or TTC file, or an installed family [default: Lexend Deca]
    FONT: Font = term::FONT.0, "FILE|FAMILY", Fit, Artwork;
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

/// What only the built-in styles heed. Every mode's style has the same name.
pub static BUILT_IN_LOOK: &[&Param] = &[&STYLE, &ARROWS, &MARKS, &BREAKS, &PENS_BY];

/// Makes no room for marks, since a sketch's own style draws its own.
pub fn unmark(values: &mut Values) {
    values.put(&MARKS, Marks::None);
}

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

fn case(values: &Values) -> Case {
    values.get(&CASE).unwrap_or(if values.has(&PHOTO) {
        Case::Upper
    } else {
        layout(values).case
    })
}

fn layout(values: &Values) -> Layout {
    let suits = |layout: &&Layout| layout.flows == values.has(&PHOTO);
    values
        .get(&LAYOUT)
        .unwrap_or(*Layout::ALL.iter().find(suits).unwrap_or(&Layout::ALL[0]))
}

fn method(values: &Values) -> Method {
    let follows = values.has(&PHOTO) && layout(values).flows;
    values.get(&METHOD).unwrap_or(if follows {
        Method::Edges
    } else {
        Method::Backtrack
    })
}

pub static SPEC: Spec = Spec {
    about: "Spell a text along a self-avoiding walk",
    example: "text \"A line goes out for a walk\" --seed 7 --palette ember",
    sketch: "text_walk",
    params: &[
        ("", &[&FILE, &TEXT, &LAYOUT, &STYLE]),
        ("Walk", &[&METHOD]),
        ("Walk", course::PARAMS),
        ("Portrait", portrait::PARAMS),
        ("Walk", &[&REPEAT, &UPRIGHT]),
        (
            "Type",
            &[&CASE, &LANGUAGE, &PUNCTUATION, &FONT, &WEIGHT, &LETTER_SIZE],
        ),
        (
            "Emphasis",
            &[
                &HIGHLIGHT,
                &HIGHLIGHT_COLOR,
                &COLOR_BY,
                &BREAKS,
                &ARROWS,
                &MARKS,
            ],
        ),
        ("Plotter", &[&PENS_BY]),
    ],
    conflicts: |values, found| {
        let method = method(values);
        found.forbid(
            method == Method::Random,
            &[&METHOD],
            format_args!(
                "{METHOD} random crosses itself and cannot spell a text; use backtrack, hilbert, maze or dimer"
            ),
        );
        let Layout {
            name,
            methods,
            flows,
            ..
        } = layout(values);
        found.forbid(
            !methods.contains(&method),
            &[&METHOD],
            format_args!("{LAYOUT} {name} cannot honour {METHOD} {method}; change one of them"),
        );
        found.forbid(!flows, &[&UPRIGHT], format_args!("letters are upright anyway with {LAYOUT} {name}; leave out {UPRIGHT}, or use {LAYOUT} flow"));
        let style = values.or_usual(&STYLE);
        found.forbid(
            !values.has(&HIGHLIGHT),
            &[&HIGHLIGHT_COLOR],
            format_args!("{HIGHLIGHT_COLOR} has no words to colour; name them with {HIGHLIGHT}"),
        );
        found.forbid(
            style.draw.fit.line == 0.0 && values.or_usual(&BREAKS) == Breaks::Mark,
            &[&BREAKS, &STYLE],
            format_args!(
                "{STYLE} {} draws no links for {BREAKS} to mark; use arrows or ribbon",
                style.name
            ),
        );
        found.forbid(
            style.name == "letters" && values.or_usual(&COLOR_BY) != ColorBy::Word,
            &[&COLOR_BY, &STYLE],
            format_args!("{STYLE} letters has one colour; use {STYLE} colors with {COLOR_BY}"),
        );
        let is_by_role = values.or_usual(&PENS_BY) == PensBy::Role;
        found.forbid(
            is_by_role && !values.is_on(&PLOTTER),
            &[&PENS_BY],
            format_args!("{PENS_BY} is for a plot; add {PLOTTER}, or leave it out"),
        );
        for other in [&HIGHLIGHT as &Param, &COLOR_BY] {
            found.forbid(is_by_role, &[&PENS_BY, other], format_args!("{PENS_BY} role gives all letters one pen, so {other} would not show; leave one out"));
        }
        found.forbid(case(values) == Case::Keep, &[&LANGUAGE], format_args!("{LANGUAGE} is for changing case, and this text keeps its own; leave it out, or add {CASE} upper"));
        let punctuation = values.get(&PUNCTUATION);
        found.forbid(
            flows && punctuation == Some(Punctuation::Cell),
            &[&PUNCTUATION],
            format_args!("{LAYOUT} {name} has no cells; use {PUNCTUATION} attach or drop"),
        );
        found.forbid(punctuation == Some(Punctuation::Drop) && values.or_usual(&COLOR_BY) == ColorBy::Sentence, &[&COLOR_BY, &PUNCTUATION], format_args!("{COLOR_BY} sentence goes by the punctuation that {PUNCTUATION} drop takes out; change one of them"));
        found.forbid(values.is_on(&PLOTTER) && !values.has(&FONT), &[&WEIGHT], format_args!("a pen draws letters as single strokes, which have no {WEIGHT}; leave it out, and choose a pen with {PEN_WIDTH}"));
        found.forbid(values.or_usual(&COLOR_BY) == ColorBy::Picture && !Course::has_colors(values), &[&COLOR_BY], format_args!("{COLOR_BY} picture has no picture to take colours from; add {PHOTO}, or give a picture file as {SHAPE}"));
        found.forbid(
            style.draw.fit.band > 0.0
                && (values.has(&PHOTO) || values.or_usual(&COLOR_BY) == ColorBy::Picture),
            &[&STYLE],
            format_args!(
                "the bands of {STYLE} {} would hide the picture; use arrows or colors",
                style.name
            ),
        );
        found.forbid(
            values.get(&REPEAT) != Some(Repeat::Auto),
            &[&REPEAT, &DETAIL],
            format_args!("{REPEAT} and {DETAIL} both set the number of copies; leave one out"),
        );
        found.forbid(values.has(&PHOTO), &[&LETTER_SIZE], format_args!("a {PHOTO} decides the size of each letter; leave out {LETTER_SIZE}, and use less {DETAIL} for larger ones"));
        found.forbid(
            method == Method::Edges && !values.has(&PHOTO),
            &[&METHOD],
            format_args!(
                "{METHOD} edges follows a picture; add {PHOTO}, or use {METHOD} backtrack"
            ),
        );
        if flows {
            Course::flow_conflicts(values, &LAYOUT, found);
        }
        Course::conflicts(values, method, &[], found);
    },
    backtracks: |values| layout(values).flows || method(values) == Method::Backtrack,
    palette: |values| {
        let by = values.get(&COLOR_BY);
        Portrait::palette(
            values,
            by == Some(ColorBy::Picture),
            by.is_some_and(|by| by != ColorBy::Picture),
        )
        .unwrap_or(values.or_usual(&STYLE).palette)
    },
    upgrade: |values, version| {
        values.settle_on(&MARKS, || Marks::Plain);
        // Before version 3 a text had the rules that most languages share, whatever its letters showed.
        if let Some(text) = values
            .get(&TEXT)
            .filter(|_| version < 3 && !values.has(&LANGUAGE))
        {
            let [now, then] = [None, Some(Language::ENGLISH)]
                .map(|language| Casing::new(&text, case(values), language).apply(&text));
            if now != then {
                values.put(&LANGUAGE, Language::ENGLISH);
            }
        }
    },
    resolve: |values, page| {
        let (method, layout, is_portrait) = (method(values), layout(values), values.has(&PHOTO));
        values.put(&METHOD, method);
        values.put(&LAYOUT, layout);
        let (font, by) = (values.get(&FONT), values.or_usual(&COLOR_BY));
        let varies = font
            .as_ref()
            .is_none_or(|font| font.weight.is_some() || font.family == "Lexend Deca");
        let weight = values.get(&WEIGHT).map(|weight| weight as f32);
        let (marks, case) = (values.settle(&MARKS), case(values));
        values.put(&CASE, case);
        let text: Arc<str> = values
            .get(&TEXT)
            .map_or(SAMPLE.into(), |text| without_hidden(&text).into());
        values.put(&TEXT, text.clone());
        let repeat = values.get(&REPEAT).unwrap_or(if is_portrait {
            Repeat::Auto
        } else {
            Repeat::ONCE
        });
        let characters = |detail: Option<u64>, outline: Option<&Mask>| {
            let length = text.chars().count();
            match detail.filter(|_| repeat == Repeat::Auto) {
                Some(detail) => detail.max(length as u64),
                None => (length as u64).saturating_mul(repeat.copies(length, outline) as u64),
            }
        };
        let sampling = Sampling {
            has_colors: by == ColorBy::Picture,
            default_detail: DEFAULT_DETAIL,
            least_side: LEGIBLE_CAPITALS.map(|height| height / CAPITALS_PER_SIDE),
            marks: &characters,
        };
        let mut brief = Brief {
            text: text.clone(),
            case,
            casing: Casing::new(&text, case, values.get(&LANGUAGE)),
            repeat,
            upright: values.is_on(&UPRIGHT),
            highlight: values.get(&HIGHLIGHT),
            font,
            weight: weight.or((is_portrait && varies).then_some(HEAVIEST)),
            letter_size: values.or_usual(&LETTER_SIZE),
            punctuation: values.get(&PUNCTUATION).unwrap_or(layout.punctuation),
            marks,
            layout,
            course: Course::resolve(values, method, &sampling, page)?,
        };
        // An empty cell would be a hole in the picture.
        if is_portrait
            && layout.has_walk
            && brief.course.outline().is_none()
            && brief.course.grid.is_none()
        {
            brief.course.fill.get_or_insert(1.0);
        }
        Ok(Box::new(Settings {
            has_weight: weight.is_some(),
            brief,
            style: values.settle(&STYLE).draw,
            scheme: Scheme {
                by,
                breaks: values.or_usual(&BREAKS),
                highlight: values.get(&HIGHLIGHT_COLOR),
                has_arrows: values.or_usual(&ARROWS) == Shown::All,
                marks,
                pens_by: values.or_usual(&PENS_BY),
            },
        }))
    },
};

struct Settings {
    brief: Brief,
    style: Draw,
    scheme: Scheme,
    /// The user has asked for one.
    has_weight: bool,
}

impl ModeSettings for Settings {
    fn solve(
        &self,
        kept: Option<Kept>,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        (self.brief.layout.solve)(&self.brief, kept, notes, progress)
    }

    fn art(
        &self,
        solved: Arc<dyn Solved>,
        mut look: Look,
        notes: &mut Vec<String>,
    ) -> Result<Arc<dyn Art>> {
        let canvas = self.brief.course.canvas(&mut look);
        let fit = if self.brief.course.portrait.is_some() {
            self.style.fit.close()
        } else {
            self.style.fit
        };
        let mut set = (self.brief.layout.set)(&self.brief, solved, fit, &look, notes)?;
        let clusters: Vec<&str> = set.cells.clusters.iter().map(String::as_str).collect();

        if self.has_weight {
            notes.extend(self.brief.lettering()?.off_weight(&clusters)?);
        }
        if look.medium.is_pen() && self.brief.font.is_some() {
            notes.push(format!("a pen goes round the outlines of a {FONT}, which clog unless they are large; leave it out for single strokes"));
        }
        let inking = Inking::new(
            &self.brief,
            self.scheme,
            &set,
            (self.style.colors)(&look),
            &look,
        )?;
        if let Some(canvas) = canvas {
            set = shaded(set, &self.brief, canvas, &inking, &look)?;
        }
        Ok(Arc::new(TextArt::new(
            set,
            self.brief.clone(),
            self.style,
            look,
            inking,
        )))
    }

    fn has_walk(&self) -> bool {
        self.brief.layout.has_walk
    }

    fn text(&self) -> Option<&str> {
        Some(&self.brief.text)
    }
}
