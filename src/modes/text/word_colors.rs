//! Each word's colour and emphasis, and the marks on the links between them.

use std::collections::HashSet;

use super::coloring::color_words;
use super::gradient::{GradientFocus, gradient_positions};
use super::options::{Breaks, ColorBy, DrawOptions, PensBy};
use super::settings::TextSettings;
use super::stripes::striped_positions;
use super::typeset::Typeset;
use super::verse::{Pause, ends_sentence, pauses};
use crate::base::setting_name::HIGHLIGHT_COLOR;
use crate::base::{Result, refuse};
use crate::draw::DrawContext;
use crate::palette::{Backdrop, builtin};
use crate::scene::Color;

/// The Oklab distance within which a colour could be mistaken for the highlight colour.
const MIN_HIGHLIGHT_DISTANCE: f64 = 0.08;
/// The same for a title's colour, and for stripes. It is more, because those differ from their neighbours in lightness rather than in hue.
const MIN_TITLE_DISTANCE: f64 = 0.12;
/// A title takes a colour only if this many are left for the gradient.
const MIN_COLORS_BESIDE_TITLE: usize = 3;
/// The most of a palette's colours that may differ more from the background in lightness than a highlight does.
const MAX_STRONGER_SHARE: f64 = 0.65;
const GRADIENT_SHADES: usize = 96;
/// Across the page, a gradient through at least the first number of colours stops short of its outer ones by the second share
/// of a step. Those are its dimmest, and they would fall on the first and the last words.
const DIM_ENDS: (usize, f64) = (4, 0.35);
/// The default highlight colour of a portrait whose palette has only one colour.
const VERMILION: Color = Color::hex(0xe0_3a24);

pub struct WordColors {
    pub options: DrawOptions,
    pub colors: Vec<Color>,
    /// For each word, an index into `colors`.
    pub word_colors: Vec<u16>,
    /// The index in `colors` of the highlight colour, which only highlighted words have.
    pub highlight_index: Option<u16>,
    /// The pause after each word. It is empty unless line breaks are to be marked.
    pub pauses: Vec<Pause>,
}

fn lightness_contrast(color: Color, background: Color) -> f64 {
    (color.oklab()[0] - background.oklab()[0]).abs()
}

/// How much a colour stands out from a background: its chroma, times the difference in lightness.
fn vividness(color: Color, background: Color) -> f64 {
    let [_, a, b] = color.oklab();
    (a * a + b * b).sqrt() * lightness_contrast(color, background)
}

/// Puts the most vivid colour first. If that is dimmer than most of the others, as a blue is beside white on a dark page,
/// the one that differs most from the background comes first instead.
fn sort_by_prominence(colors: &mut [Color], background: Color) {
    let contrast = |&color: &Color| lightness_contrast(color, background);
    colors.sort_by(|&a, &b| vividness(b, background).total_cmp(&vividness(a, background)));
    let stronger = colors
        .iter()
        .filter(|color| contrast(color) > contrast(&colors[0]));
    if stronger.count() as f64 > MAX_STRONGER_SHARE * colors.len() as f64 {
        colors.sort_by(|a, b| contrast(b).total_cmp(&contrast(a)));
    }
}

/// The places from 0 to 1 of the most vivid of some `shades`, and of the one that differs most from the background in lightness.
fn strongest_shades(shades: &[Color], background: Color) -> [f64; 2] {
    [vividness, lightness_contrast].map(|strength| {
        let strength = |&shade: &usize| strength(shades[shade], background);
        let strongest = (0..shades.len()).max_by(|a, b| strength(a).total_cmp(&strength(b)));
        strongest.unwrap_or(0) as f64 / (shades.len() - 1) as f64
    })
}

/// Removes the colour that differs most from the background and any like it, and returns their blend, unless too few would be left.
fn take_title_color(colors: &mut Vec<Color>, context: &DrawContext) -> Option<Color> {
    let contrast = |color: Color| lightness_contrast(color, context.background);
    let strongest = *colors
        .iter()
        .max_by(|&&a, &&b| contrast(a).total_cmp(&contrast(b)))?;
    let (left, taken): (Vec<Color>, Vec<Color>) = colors
        .iter()
        .partition(|color| color.distance(strongest) > MIN_TITLE_DISTANCE);
    (left.len() >= MIN_COLORS_BESIDE_TITLE).then(|| {
        *colors = left;
        context.medium.gradient(&taken, 0.5)
    })
}

/// For each word, the index of one of the `shades`, by its place on the page. `accent` is the colour of a highlight or a title.
fn shades_by_position(
    settings: &TextSettings,
    typeset: &Typeset,
    shades: &[Color],
    largest: Option<usize>,
    accent: Option<Color>,
    context: &DrawContext,
) -> Vec<u16> {
    let strongest = strongest_shades(shades, context.background);
    let to_shades = |positions: Vec<f64>| -> Vec<u16> {
        let shade = |position: f64| (position * (shades.len() - 1) as f64).round() as u16;
        positions.into_iter().map(shade).collect()
    };
    let is_unlike_accent = |&shade: &u16| {
        accent.is_none_or(|accent| accent.distance(shades[usize::from(shade)]) > MIN_TITLE_DISTANCE)
    };
    // Stripes leave out some colours, and a user who brings a palette of several hues expects to see all of them.
    let stripes = striped_positions(
        typeset,
        context.seed,
        largest,
        accent.is_some(),
        strongest[1],
    )
    .filter(|_| builtin::is_one_family(&settings.walk_settings.page.palette))
    .map(to_shades)
    .filter(|stripes| stripes.iter().all(is_unlike_accent));
    stripes.unwrap_or_else(|| {
        // A title has a colour of its own, so only a word that is large without one needs the strongest.
        let focus = largest
            .filter(|_| accent.is_none())
            .map(|word| GradientFocus { word, strongest });
        to_shades(gradient_positions(typeset, context.seed, focus))
    })
}

impl WordColors {
    /// Assigns the style's `colors` to the words.
    pub fn new(
        settings: &TextSettings,
        options: DrawOptions,
        typeset: &Typeset,
        mut colors: Vec<Color>,
        context: &DrawContext,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        colors.retain(|&color| seen.insert(color));
        // The default highlight is the first palette colour that leaves the other words a colour. The ends of a gradient
        // across the page are its dimmest, so there the colours are taken by how much they stand out.
        let mut candidates = context.colors.to_vec();
        if options.by == ColorBy::Position {
            sort_by_prominence(&mut candidates, context.background);
        }
        let default_highlight = candidates
            .into_iter()
            .find(|&color| colors != [color])
            .unwrap_or(
                settings
                    .walk_settings
                    .portrait
                    .as_ref()
                    .map_or(colors[0], |_| {
                        Backdrop::Color(context.background).readable(VERMILION)
                    }),
            );
        let highlight = (settings.highlight.is_some() || settings.has_headline)
            .then(|| options.highlight.unwrap_or(default_highlight));
        let is_distinct = |color: &Color| {
            highlight.is_none_or(|highlight| color.distance(highlight) > MIN_HIGHLIGHT_DISTANCE)
        };
        // A layout that chooses its highlights also enlarges them, so they stand out in a single ink too.
        let enlarged_words = typeset.placement.highlighted_words();
        if colors.iter().any(is_distinct) {
            colors.retain(is_distinct);
        } else if enlarged_words.is_none() {
            refuse!(
                "the highlighted words would look like the rest; give a {HIGHLIGHT_COLOR} that is not in the palette"
            );
        }

        if options.pens_by == PensBy::Role && colors.len() < 2 {
            refuse!(
                "letters and lines cannot have a pen each with only one colour; use a palette of two, in a style that has colours"
            );
        }

        // A highlight is the focus of its picture, so other large words get no special colour beside one.
        let large_words = (options.by == ColorBy::Position && highlight.is_none())
            .then(|| typeset.placement.large_words())
            .flatten();
        // The colours are counted before a title takes some, because the dim end of the palette stays in the gradient.
        let has_dim_ends = options.by == ColorBy::Position && colors.len() >= DIM_ENDS.0;
        let title = large_words
            .as_ref()
            .map(|words| &words.title_words)
            .filter(|words| !words.is_empty())
            .and_then(|words| Some((words, take_title_color(&mut colors, context)?)));

        let words = typeset.starts.len();
        let needs_pauses =
            options.breaks == Breaks::Mark || matches!(options.by, ColorBy::Line | ColorBy::Stanza);
        let mut pauses = if needs_pauses {
            pauses(settings, &typeset.starts, typeset.cells.len())
        } else {
            Vec::new()
        };
        let cycle_colors = |ends: &dyn Fn(usize) -> bool| {
            let color = |ended: &mut usize, word| {
                let color = *ended % colors.len();
                *ended += usize::from(ends(word));
                Some(color as u16)
            };
            (0..words).scan(0, color).collect()
        };
        let mut word_colors: Vec<u16> = match options.by {
            ColorBy::Picture => vec![0; words],
            ColorBy::Word => color_words(typeset, colors.len(), context.seed),
            ColorBy::Line => cycle_colors(&|word| pauses[word] >= Pause::Line),
            ColorBy::Stanza => cycle_colors(&|word| pauses[word] == Pause::Stanza),
            ColorBy::Sentence => {
                cycle_colors(&|word| ends_sentence(&typeset.cells.text(typeset.span(word))))
            }
            ColorBy::Gradient | ColorBy::Position => {
                let last = GRADIENT_SHADES - 1;
                let inset = if has_dim_ends {
                    DIM_ENDS.1 / (colors.len() - 1) as f64
                } else {
                    0.0
                };
                colors = (0..=last)
                    .map(|shade| {
                        context.medium.gradient(
                            &colors,
                            inset + (1.0 - 2.0 * inset) * shade as f64 / last as f64,
                        )
                    })
                    .collect();
                if options.by == ColorBy::Position {
                    let accent = highlight.or(title.map(|(_, color)| color));
                    let largest = large_words.as_ref().map(|words| words.largest);
                    shades_by_position(settings, typeset, &colors, largest, accent, context)
                } else {
                    (0..words)
                        .map(|word| (word * last / (words - 1).max(1)) as u16)
                        .collect()
                }
            }
        };
        if let Some((words, color)) = title {
            for &word in words {
                word_colors[word] = colors.len() as u16;
            }
            colors.push(color);
        }
        let highlight_index = highlight.map(|_| colors.len() as u16);
        colors.extend(highlight);
        for (color, is_highlighted) in word_colors.iter_mut().zip(enlarged_words.map_or_else(
            || settings.highlighted_words(&typeset.cells, &typeset.starts),
            Ok,
        )?) {
            *color = highlight_index.filter(|_| is_highlighted).unwrap_or(*color);
        }
        pauses.retain(|_| options.breaks == Breaks::Mark);
        Ok(Self {
            options,
            colors,
            word_colors,
            highlight_index,
            pauses,
        })
    }
}
