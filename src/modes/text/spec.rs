//! The `text` mode: which of its parameters conflict, and how they are resolved into settings.

use std::sync::Arc;

use super::art::TextArt;
use super::layouts::Layout;
use super::options::{Arrows, Breaks, ColorBy, DrawOptions, Links, Marks, PensBy};
use super::params::*;
use super::repeat::Repeat;
use super::settings::TextSettings;
use super::shading::shaded;
use super::styles::TextStyle;
use super::word_colors::WordColors;
use crate::base::{Choice, Mask, Progress, Result, setting_name};
use crate::draw::{Art, DrawContext, LEGIBLE_CAPITALS};
use crate::modes::portrait::{self, DETAIL, PHOTO, Portrait, Sampling};
use crate::modes::spec::{ModeSettings, SavedSolution, Solved, Spec};
use crate::modes::walk_settings::{self, SHAPE, WalkSettings};
use crate::palette::builtin;
use crate::settings::kinds::OneOf;
use crate::settings::{Conflicts, PEN_WIDTH, PLOTTER, Param, Values, params};
use crate::solve::Method;
use crate::text::{Case, Casing, Language, Punctuation, without_hidden};

params! {
    /// How the text is placed: grid turns in any direction, words makes every word run forwards, rows fills a shape with
    /// upright words, and flow sets the text along a smooth line [default: grid; rows for a photo or a joining script]
    LAYOUT: OneOf<&'static dyn Layout> = setting_name::LAYOUT.0, "LAYOUT", Solving, Artwork;
    /// How the text is drawn
    STYLE: OneOf<&'static dyn TextStyle> = "style", "STYLE", Drawing, Artwork or <&dyn TextStyle>::ALL[0];
}

const DEFAULT_TEXT: &str = "A line goes out for a walk and never meets itself but turns at every wall and \
    carries one word after another and leaves the whole way behind for you to follow home";
/// The default number of characters in a portrait.
const DEFAULT_DETAIL: u64 = 20_000;
/// A lower bound, over all layouts, on a portrait's cap height relative to the side of the square that one character covers.
const CAP_HEIGHT_PER_SIDE: f64 = 0.55;
/// The default of [`WAVE`] for a text, and for a portrait.
const DEFAULT_WAVES: [f64; 2] = [0.6, 0.25];
/// The font weight of a portrait's darkest letters.
const PORTRAIT_MAX_WEIGHT: f32 = 900.0;

/// The parameters that only the built-in styles use. The style parameter has the same name in every mode.
pub static BUILT_IN_STYLE_PARAMS: &[&Param] =
    &[&STYLE, &ARROWS, &LINE_WIDTH, &MARKS, &BREAKS, &PENS_BY];

/// Turns off the end markers, so that no space is reserved for them. A sketch's custom style draws its own.
pub fn disable_end_markers(values: &mut Values) {
    values.put(&MARKS, Marks::None);
}

fn case(values: &Values) -> Case {
    values
        .get(&CASE)
        .unwrap_or_else(|| layout(values).default_case(values))
}

/// The layout that is named, or else the first that can honour all the values, beginning with those that they suit.
fn layout(values: &Values) -> &'static dyn Layout {
    let default = || {
        let all = <&dyn Layout>::ALL.iter().copied();
        let mut candidates = all
            .clone()
            .filter(|layout| layout.is_default_for(values))
            .chain(all);
        let is_possible = |&layout: &&dyn Layout| {
            let mut found = Conflicts::default();
            layout_conflicts(layout, values, &mut found);
            found.first_in(values).is_none()
        };
        candidates
            .clone()
            .find(is_possible)
            .or(candidates.next())
            .unwrap_or(<&dyn Layout>::ALL[0])
    };
    values.get(&LAYOUT).unwrap_or_else(default)
}

fn layout_conflicts(layout: &dyn Layout, values: &Values, found: &mut Conflicts) {
    let name = layout.name();
    layout.conflicts(values, found);
    for &other in <&dyn Layout>::ALL
        .iter()
        .filter(|other| other.name() != name)
    {
        for &param in other.own_params() {
            found.forbid(
                true,
                &[param],
                format_args!(
                    "{param} is for {LAYOUT} {}, and this is {name}; change one of them",
                    other.name()
                ),
            );
        }
    }
    let method = values
        .get(&METHOD)
        .unwrap_or_else(|| layout.default_method(values));
    found.forbid(
        !layout.methods().is_empty() && !layout.methods().contains(&method),
        &[&METHOD],
        format_args!("{LAYOUT} {name} cannot honour {METHOD} {method}; change one of them"),
    );
}

/// The names of the styles that pass `test`, joined with "or" for an error message.
fn styles_where(test: impl Fn(&dyn TextStyle) -> bool) -> String {
    let styles = <&dyn TextStyle>::ALL.iter().filter(|&&style| test(style));
    styles
        .map(|style| style.name())
        .collect::<Vec<_>>()
        .join(" or ")
}

fn method(values: &Values) -> Method {
    values
        .get(&METHOD)
        .unwrap_or_else(|| layout(values).default_method(values))
}

pub static SPEC: Spec = Spec {
    about: "Spell a text along a self-avoiding walk",
    example: "text \"A line goes out for a walk\" --seed 7 --palette ember",
    sketch: "text_walk",
    params: &[
        ("", &[&FILE, &TEXT, &LAYOUT, &STYLE]),
        ("Walk", &[&METHOD]),
        ("Walk", walk_settings::PARAMS),
        ("Portrait", portrait::PARAMS),
        ("Walk", &[&REPEAT, &WAVE, &UPRIGHT]),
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
                &LINKS,
                &ARROWS,
                &LINE_WIDTH,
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
        layout_conflicts(layout(values), values, found);
        let style = values.or_default(&STYLE);
        let links = values.get(&LINKS);
        found.forbid(
            !style.has_links() && links == Some(Links::All),
            &[&LINKS],
            format_args!(
                "{STYLE} {} draws no links; for {LINKS} all, use {}",
                style.name(),
                styles_where(|style| style.has_links())
            ),
        );
        found.forbid(
            !style.has_links(),
            &[&LINE_WIDTH],
            format_args!(
                "{STYLE} {} draws no lines for {LINE_WIDTH} to change; leave it out",
                style.name()
            ),
        );
        found.forbid(
            values.is_on(&PLOTTER),
            &[&LINE_WIDTH],
            format_args!("a pen has one width; leave out {LINE_WIDTH}, and give {PEN_WIDTH}"),
        );
        found.forbid(
            links == Some(Links::None) && values.or_default(&BREAKS) == Breaks::Mark,
            &[&BREAKS],
            format_args!("{LINKS} none draws no links for {BREAKS} to mark; leave one out"),
        );
        found.forbid(
            !values.has(&HIGHLIGHT),
            &[&HIGHLIGHT_COLOR],
            format_args!("{HIGHLIGHT_COLOR} has no words to colour; name them with {HIGHLIGHT}"),
        );
        found.forbid(
            !style.has_links() && values.or_default(&BREAKS) == Breaks::Mark,
            &[&BREAKS, &STYLE],
            format_args!(
                "{STYLE} {} draws no links for {BREAKS} to mark; use {}",
                style.name(),
                styles_where(|style| style.has_links())
            ),
        );
        found.forbid(
            !style.is_multicolored() && values.or_default(&COLOR_BY) != ColorBy::Word,
            &[&COLOR_BY, &STYLE],
            format_args!(
                "{STYLE} {} has one colour; for {COLOR_BY}, use {}",
                style.name(),
                styles_where(|style| style.is_multicolored())
            ),
        );
        let is_by_role = values.or_default(&PENS_BY) == PensBy::Role;
        found.forbid(
            is_by_role && !values.is_on(&PLOTTER),
            &[&PENS_BY],
            format_args!("{PENS_BY} is for a plot; add {PLOTTER}, or leave it out"),
        );
        for other in [&HIGHLIGHT as &Param, &COLOR_BY] {
            found.forbid(
                is_by_role,
                &[&PENS_BY, other],
                format_args!(
                    "{PENS_BY} role gives all letters one pen, so {other} would not show; \
                     leave one out"
                ),
            );
        }
        found.forbid(
            case(values) == Case::Keep,
            &[&LANGUAGE],
            format_args!(
                "{LANGUAGE} is for changing case, and this text keeps its own; leave it out, or \
                 add {CASE} upper"
            ),
        );
        let punctuation = values.get(&PUNCTUATION);

        found.forbid(
            punctuation == Some(Punctuation::Drop)
                && values.or_default(&COLOR_BY) == ColorBy::Sentence,
            &[&COLOR_BY, &PUNCTUATION],
            format_args!(
                "{COLOR_BY} sentence goes by the punctuation that {PUNCTUATION} drop takes out; \
                 change one of them"
            ),
        );
        found.forbid(
            values.is_on(&PLOTTER) && !values.has(&FONT),
            &[&WEIGHT],
            format_args!(
                "a pen draws letters as single strokes, which have no {WEIGHT}; leave it out, \
                 and choose a pen with {PEN_WIDTH}"
            ),
        );
        found.forbid(
            values.or_default(&COLOR_BY) == ColorBy::Picture && !WalkSettings::has_colors(values),
            &[&COLOR_BY],
            format_args!(
                "{COLOR_BY} picture has no picture to take colours from; add {PHOTO}, or give a \
                 picture file as {SHAPE}"
            ),
        );
        found.forbid(
            style.has_bands()
                && (values.has(&PHOTO) || values.or_default(&COLOR_BY) == ColorBy::Picture),
            &[&STYLE],
            format_args!(
                "the bands of {STYLE} {} would hide the picture; use {}",
                style.name(),
                styles_where(|style| !style.has_bands())
            ),
        );
        found.forbid(
            values.get(&REPEAT) != Some(Repeat::Auto),
            &[&REPEAT, &DETAIL],
            format_args!("{REPEAT} and {DETAIL} both set the number of copies; leave one out"),
        );
        found.forbid(
            values.has(&PHOTO),
            &[&LETTER_SIZE],
            format_args!(
                "a {PHOTO} decides the size of each letter; leave out {LETTER_SIZE}, and use \
                 less {DETAIL} for larger ones"
            ),
        );
        found.forbid(
            method == Method::Edges && !values.has(&PHOTO),
            &[&METHOD],
            format_args!(
                "{METHOD} edges follows a picture; add {PHOTO}, or use {METHOD} backtrack"
            ),
        );

        WalkSettings::conflicts(values, method, &[], found);
    },
    backtracks: |values| layout(values).can_show_search(method(values)),
    palette: |values| {
        let by = values.get(&COLOR_BY);
        Portrait::palette(
            values,
            by == Some(ColorBy::Picture),
            by.is_some_and(|by| by != ColorBy::Picture),
        )
        .unwrap_or(builtin::EMBER)
    },
    upgrade: |values, version| {
        Portrait::upgrade(values, version);
        // Format version 1 had only the first layout.
        values.record_or_else(&LAYOUT, || <&dyn Layout>::ALL[0]);
        // Files older than version 3 used the default case rules, whatever language the letters suggested.
        if let Some(text) = values
            .get(&TEXT)
            .filter(|_| version < 3 && !values.has(&LANGUAGE))
        {
            let [detected, english] = [None, Some(Language::ENGLISH)]
                .map(|language| Casing::new(&text, case(values), language).apply(&text));
            if detected != english {
                values.put(&LANGUAGE, Language::ENGLISH);
            }
        }
    },
    resolve: |values, page| {
        let (method, layout, is_portrait) = (method(values), layout(values), values.has(&PHOTO));
        if !layout.methods().is_empty() {
            values.put(&METHOD, method);
        }
        values.put(&LAYOUT, layout);
        let (font, by) = (values.get(&FONT), values.or_default(&COLOR_BY));
        let is_variable_font = font.as_ref().is_none_or(|font| font.weight.is_some());
        let weight = values.get(&WEIGHT).map(|weight| weight as f32);
        let (marks, case) = (values.record_default(&MARKS), case(values));
        values.put(&CASE, case);
        let text: Arc<str> = values
            .get(&TEXT)
            .map_or(DEFAULT_TEXT.into(), |text| without_hidden(&text).into());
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
            min_side: LEGIBLE_CAPITALS.map(|height| height / CAP_HEIGHT_PER_SIDE),
            marks: &characters,
        };
        let punctuation = values
            .get(&PUNCTUATION)
            .unwrap_or(layout.default_punctuation());
        let mut settings = TextSettings {
            text: text.clone(),
            case,
            casing: Casing::new(&text, case, values.get(&LANGUAGE)),
            repeat,
            upright: values.is_on(&UPRIGHT),
            highlight: values.get(&HIGHLIGHT),
            font,
            weight: weight.or(is_portrait
                .then_some(PORTRAIT_MAX_WEIGHT)
                .or(layout.default_weight())
                .filter(|_| is_variable_font)),
            wave: values
                .get(&WAVE)
                .unwrap_or(DEFAULT_WAVES[usize::from(is_portrait)]),
            links: values.get(&LINKS),
            letter_size: values.or_default(&LETTER_SIZE),
            punctuation,
            merges_punctuation: layout.has_walk() && punctuation == Punctuation::Attach,
            marks,
            walk_settings: WalkSettings::resolve(values, method, &sampling, page)?,
        };
        // A portrait fills the whole grid by default, because an empty cell would be a hole in the picture.
        if is_portrait
            && layout.has_walk()
            && settings.walk_settings.outline().is_none()
            && settings.walk_settings.grid.is_none()
        {
            settings.walk_settings.fill.get_or_insert(1.0);
        }
        Ok(Box::new(TextMode {
            has_weight: weight.is_some(),
            settings,
            layout,
            style: values.record_default(&STYLE),
            options: DrawOptions {
                by,
                breaks: values.or_default(&BREAKS),
                highlight: values.get(&HIGHLIGHT_COLOR),
                has_arrows: values.or_default(&ARROWS) == Arrows::All,
                has_links: values.get(&LINKS) != Some(Links::None),
                line_width: values.or_default(&LINE_WIDTH),
                marks,
                pens_by: values.or_default(&PENS_BY),
            },
        }))
    },
};

struct TextMode {
    settings: TextSettings,
    layout: &'static dyn Layout,
    style: &'static dyn TextStyle,
    options: DrawOptions,
    /// Whether the user gave a font weight.
    has_weight: bool,
}

impl ModeSettings for TextMode {
    fn solve(
        &self,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        self.layout
            .solve(&self.settings, saved_solution, warnings, progress)
    }

    fn art(
        &self,
        solved: Arc<dyn Solved>,
        mut context: DrawContext,
        warnings: &mut Vec<String>,
    ) -> Result<Arc<dyn Art>> {
        let tone_target = self.settings.walk_settings.tone_target(&mut context);
        let metrics = if self.settings.walk_settings.portrait.is_some() {
            self.style.metrics().for_portrait()
        } else {
            self.style.metrics()
        };
        let mut typeset =
            self.layout
                .typeset(&self.settings, solved, metrics, &context, warnings)?;
        let clusters: Vec<&str> = typeset.cells.clusters.iter().map(String::as_str).collect();

        if self.has_weight {
            warnings.extend(self.settings.font_stack()?.weight_warning(&clusters)?);
        }
        if context.medium.is_pen() && self.settings.font.is_some() {
            warnings.push(format!(
                "a pen goes round the outlines of a {FONT}, which clog unless they are large; \
                 leave it out for single strokes"
            ));
        }
        let coloring = WordColors::new(
            &self.settings,
            self.options,
            &typeset,
            self.style.colors(&context),
            &context,
        )?;
        if let Some(tone_target) = tone_target {
            typeset = shaded(
                typeset,
                &self.settings,
                tone_target,
                self.layout.is_dense(),
                &coloring,
                &context,
            )?;
        }
        Ok(Arc::new(TextArt::new(
            typeset,
            self.settings.clone(),
            self.style,
            context,
            coloring,
        )))
    }

    fn portrait(&self) -> Option<&Portrait> {
        self.settings.walk_settings.portrait.as_ref()
    }

    fn has_walk(&self) -> bool {
        self.layout.has_walk()
    }

    fn text(&self) -> Option<&str> {
        Some(&self.settings.text)
    }
}
