//! Each word's colour and emphasis, and the marks on the links between them.

use std::collections::HashSet;

use super::coloring::color_words;
use super::layouts::Brief;
use super::typeset::Typeset;
use super::verse::{Pause, ends_sentence, pauses};
use crate::art::Look;
use crate::base::term::HIGHLIGHT_COLOR;
use crate::base::{Result, choices, refuse};
use crate::palette::Backdrop;
use crate::scene::Color;

/// A colour that is nearer than this to the highlight's, in Oklab, could be taken for it.
const ALIKE: f64 = 0.08;
const GRADIENT_SHADES: usize = 96;
/// For the highlights of a portrait, whose palette has one ink.
const VERMILION: Color = Color::hex(0xe0_3a24);

choices! {
    pub enum ColorBy {
        Word = "word",
        Line = "line",
        Sentence = "sentence",
        Stanza = "stanza",
        Gradient = "gradient",
        Picture = "picture",
    }
}

choices! {
    pub enum Breaks {
        None = "none",
        Mark = "mark",
    }
}

choices! {
    pub enum Shown {
        All = "all",
        None = "none",
    }
}

choices! {
    pub enum Marks {
        All = "all",
        None = "none",
        Plain = "plain",
    }
}

choices! {
    pub enum PensBy {
        Color = "color",
        Role = "role",
    }
}

/// What the user asks of the inking.
#[derive(Clone, Copy)]
pub struct Scheme {
    pub by: ColorBy,
    pub breaks: Breaks,
    pub highlight: Option<Color>,
    pub has_arrows: bool,
    pub marks: Marks,
    pub pens_by: PensBy,
}

pub struct Inking {
    pub scheme: Scheme,
    pub colors: Vec<Color>,
    /// For each word, an index into `colors`.
    pub word_colors: Vec<u16>,
    /// The colour of the highlighted words, which no others have.
    pub strong: Option<u16>,
    /// After each word, or none at all if they are not to be marked.
    pub pauses: Vec<Pause>,
}

impl Inking {
    /// `colors` are the style's.
    pub fn new(
        brief: &Brief,
        scheme: Scheme,
        set: &Typeset,
        mut colors: Vec<Color>,
        look: &Look,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        colors.retain(|&color| seen.insert(color));
        // Unless one is given, the first that can be spared.
        let spare = look
            .colors
            .iter()
            .copied()
            .find(|&color| colors != [color])
            .unwrap_or(brief.course.portrait.as_ref().map_or(colors[0], |_| {
                Backdrop::Color(look.ground).readable(VERMILION)
            }));
        let highlight = brief
            .highlight
            .as_ref()
            .map(|_| scheme.highlight.unwrap_or(spare));
        colors.retain(|color| highlight.is_none_or(|highlight| color.distance(highlight) > ALIKE));
        if colors.is_empty() {
            refuse!(
                "the highlighted words would look like the rest; give a {HIGHLIGHT_COLOR} that is not in the palette"
            );
        }

        if scheme.pens_by == PensBy::Role && colors.len() < 2 {
            refuse!(
                "letters and lines cannot have a pen each with only one colour; use a palette of two, in a style that has colours"
            );
        }

        let words = set.starts.len();
        let needs_pauses =
            scheme.breaks == Breaks::Mark || matches!(scheme.by, ColorBy::Line | ColorBy::Stanza);
        let mut pauses = if needs_pauses {
            pauses(brief, set)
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
        let mut word_colors: Vec<u16> = match scheme.by {
            ColorBy::Picture => vec![0; words],
            ColorBy::Word => color_words(set, colors.len(), look.seed),
            ColorBy::Line => in_turn(&|word| pauses[word] >= Pause::Line),
            ColorBy::Stanza => in_turn(&|word| pauses[word] == Pause::Stanza),
            ColorBy::Sentence => in_turn(&|word| ends_sentence(&set.cells.text(set.span(word)))),
            ColorBy::Gradient => {
                let last = GRADIENT_SHADES - 1;
                colors = (0..=last)
                    .map(|shade| look.medium.gradient(&colors, shade as f64 / last as f64))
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
            .zip(brief.marked(&set.cells, &set.starts)?)
        {
            *color = strong.filter(|_| is_marked).unwrap_or(*color);
        }
        pauses.retain(|_| scheme.breaks == Breaks::Mark);
        Ok(Self {
            scheme,
            colors,
            word_colors,
            strong,
            pauses,
        })
    }
}
