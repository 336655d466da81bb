//! The `text` mode: which of its parameters conflict, and how they are resolved into settings.

use std::sync::Arc;

use super::art::TextArt;
use super::layouts::Layout;
use super::options::{Arrows, Breaks, ColorBy, DrawOptions, Links, Marks};
use super::params::*;
use super::presets::PRESET;
use super::repeat::Repeat;
use super::settings::TextSettings;
use super::shading::shaded;
use super::styles::TextStyle;
use super::word_colors::WordColors;
use crate::base::{Choice, Mask, Progress, Result, setting_name};
use crate::draw::{Art, DrawContext, LEGIBLE_CAPITALS};
use crate::modes::portrait::{self, PHOTO, Portrait, Sampling};
use crate::modes::spec::{ModeSettings, SavedSolution, Solved, Spec};
use crate::modes::walk_settings::{self, WalkSettings};
use crate::settings::kinds::OneOf;
use crate::settings::{Conflicts, Param, Values, params};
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
const DEFAULT_DETAIL: u64 = 24_000;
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

pub(super) fn case(values: &Values) -> Case {
    values
        .get(&CASE)
        .unwrap_or_else(|| layout(values).default_case(values))
}

/// The layout that is named, or else the first that can honour all the values, beginning with those that they suit.
pub(super) fn layout(values: &Values) -> &'static dyn Layout {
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

pub(super) fn layout_conflicts(layout: &dyn Layout, values: &Values, found: &mut Conflicts) {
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

pub(super) fn method(values: &Values) -> Method {
    values
        .get(&METHOD)
        .unwrap_or_else(|| layout(values).default_method(values))
}

pub static SPEC: Spec = Spec {
    about: "Spell a text along a self-avoiding walk",
    sketch: "text_walk",
    params: &[
        ("Files", &[&VERBATIM]),
        ("", &[&FILE, &TEXT, &PRESET, &LAYOUT, &STYLE]),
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
                &HEADLINE,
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
    conflicts: super::conflicts::conflicts,
    backtracks: |values| layout(values).can_show_search(method(values)),
    palette: |values| {
        let by = values.get(&COLOR_BY);
        Portrait::palette(
            values,
            by == Some(ColorBy::Picture),
            by.is_some_and(|by| by != ColorBy::Picture),
        )
        .unwrap_or(layout(values).default_palette(values))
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
        let (font, by) = (
            values.get(&FONT),
            values
                .get(&COLOR_BY)
                .unwrap_or(layout.default_color_by(values)),
        );
        let is_variable_font = font.as_ref().is_none_or(|font| font.weight.is_some());
        let weight = values.get(&WEIGHT).map(|weight| weight as f32);
        let (marks, case) = (values.record_default(&MARKS), case(values));
        values.put(&CASE, case);
        let text: Arc<str> = values
            .get(&TEXT)
            .map_or(DEFAULT_TEXT.into(), |text| without_hidden(&text).into());
        values.put(&TEXT, text.clone());
        page.language = values.get(&LANGUAGE).or_else(|| Language::shown_by(&text));
        let repeat = values.get(&REPEAT).unwrap_or(if is_portrait {
            Repeat::Auto
        } else {
            Repeat::ONCE
        });
        let characters = |detail: Option<u64>, outline: Option<&Mask>| {
            let length = text.chars().count();
            match detail.filter(|_| repeat == Repeat::Auto) {
                Some(detail) => detail.max(length as u64),
                None => (length as u64).saturating_mul(repeat.copies(
                    length,
                    outline,
                    layout.cells_across(),
                ) as u64),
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
        let layout_face = (font.is_none() && !is_portrait)
            .then(|| layout.default_face(&text))
            .flatten();
        let default_weight = layout.default_weight(font.as_ref(), layout_face.is_some());
        let mut settings = TextSettings {
            text: text.clone(),
            case,
            casing: Casing::new(&text, case, values.get(&LANGUAGE)),
            repeat,
            cells_across: layout.cells_across(),
            upright: values.is_on(&UPRIGHT),
            highlight: values.get(&HIGHLIGHT),
            has_headline: values.is_on(&HEADLINE),
            font,
            layout_face,
            weight: weight.or(is_portrait
                .then_some(PORTRAIT_MAX_WEIGHT)
                .or(default_weight)
                .filter(|_| is_variable_font)),
            wave: values
                .get(&WAVE)
                .unwrap_or(DEFAULT_WAVES[usize::from(is_portrait)]),
            links: values.get(&LINKS),
            has_arrows: values.or_default(&ARROWS) == Arrows::All,
            line_width: values.or_default(&LINE_WIDTH),
            has_stanza_gaps: values.or_default(&BREAKS) == Breaks::Gap,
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
            layout,
            style: values.record_default(&STYLE),
            options: DrawOptions {
                by,
                breaks: values.or_default(&BREAKS),
                highlight: values.get(&HIGHLIGHT_COLOR),
                has_arrows: settings.has_arrows,
                has_links: settings.links != Some(Links::None),
                line_width: settings.line_width,
                marks,
                pens_by: values.or_default(&PENS_BY),
            },
            settings,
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
            !self.layout.has_word_spaces(),
        )))
    }

    fn walk_settings(&self) -> Option<&WalkSettings> {
        Some(&self.settings.walk_settings)
    }

    fn has_walk(&self) -> bool {
        self.layout.has_walk()
    }

    fn text(&self) -> Option<&str> {
        Some(&self.settings.text)
    }
}
