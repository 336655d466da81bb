//! Each word's colour and emphasis, and the marks on the links between them.

use std::collections::HashSet;

use super::coloring::color_words;
use super::options::{Breaks, ColorBy, DrawOptions, PensBy};
use super::settings::TextSettings;
use super::typeset::Typeset;
use super::verse::{Pause, ends_sentence, pauses};
use crate::base::setting_name::HIGHLIGHT_COLOR;
use crate::base::{Result, refuse};
use crate::draw::DrawContext;
use crate::palette::Backdrop;
use crate::scene::Color;

/// A colour that is nearer than this to the highlight's, in Oklab, could be taken for it.
const ALIKE: f64 = 0.08;
const GRADIENT_SHADES: usize = 96;
/// For the highlights of a portrait, whose palette has one ink.
const VERMILION: Color = Color::hex(0xe0_3a24);

pub struct WordColors {
    pub options: DrawOptions,
    pub colors: Vec<Color>,
    /// For each word, an index into `colors`.
    pub word_colors: Vec<u16>,
    /// The colour of the highlighted words, which no others have.
    pub strong: Option<u16>,
    /// After each word, or none at all if they are not to be marked.
    pub pauses: Vec<Pause>,
}

impl WordColors {
    /// `colors` are the style's.
    pub fn new(
        settings: &TextSettings,
        options: DrawOptions,
        typeset: &Typeset,
        mut colors: Vec<Color>,
        context: &DrawContext,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        colors.retain(|&color| seen.insert(color));
        // Unless one is given, the first that can be spared.
        let spare = context
            .colors
            .iter()
            .copied()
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
        let highlight = settings
            .highlight
            .as_ref()
            .map(|_| options.highlight.unwrap_or(spare));
        colors.retain(|color| highlight.is_none_or(|highlight| color.distance(highlight) > ALIKE));
        if colors.is_empty() {
            refuse!(
                "the highlighted words would look like the rest; give a {HIGHLIGHT_COLOR} that is not in the palette"
            );
        }

        if options.pens_by == PensBy::Role && colors.len() < 2 {
            refuse!(
                "letters and lines cannot have a pen each with only one colour; use a palette of two, in a style that has colours"
            );
        }

        let words = typeset.starts.len();
        let needs_pauses =
            options.breaks == Breaks::Mark || matches!(options.by, ColorBy::Line | ColorBy::Stanza);
        let mut pauses = if needs_pauses {
            pauses(settings, typeset)
        } else {
            Vec::new()
        };
        let in_turn = |ends: &dyn Fn(usize) -> bool| {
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
            ColorBy::Line => in_turn(&|word| pauses[word] >= Pause::Line),
            ColorBy::Stanza => in_turn(&|word| pauses[word] == Pause::Stanza),
            ColorBy::Sentence => {
                in_turn(&|word| ends_sentence(&typeset.cells.text(typeset.span(word))))
            }
            ColorBy::Gradient => {
                let last = GRADIENT_SHADES - 1;
                colors = (0..=last)
                    .map(|shade| context.medium.gradient(&colors, shade as f64 / last as f64))
                    .collect();
                (0..words)
                    .map(|word| (word * last / (words - 1).max(1)) as u16)
                    .collect()
            }
        };
        let strong = highlight.map(|_| colors.len() as u16);
        colors.extend(highlight);
        for (color, is_marked) in word_colors
            .iter_mut()
            .zip(settings.marked(&typeset.cells, &typeset.starts)?)
        {
            *color = strong.filter(|_| is_marked).unwrap_or(*color);
        }
        pauses.retain(|_| options.breaks == Breaks::Mark);
        Ok(Self {
            options,
            colors,
            word_colors,
            strong,
            pauses,
        })
    }
}
