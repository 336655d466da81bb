//! How much of the line's width and length the text may take.

use super::baseline::Baseline;
use super::breaker::LineBreaker;
use crate::modes::text::layouts::shaped_text::ShapedText;
use crate::modes::text::options::Links;
use crate::modes::text::settings::TextSettings;

/// The size limits of text on a line, and the gaps round its words.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// The maximum cap height, in pitches.
    max_cap_height: f64,
    /// The maximum height of all the text's ink, in pitches.
    max_ink_height: f64,
    /// Half the width of a band, relative to the height of the ink.
    pub band: f64,
    /// How far a band extends past each end of its word, in cap heights.
    pub overhang: f64,
    /// The minimum distance from one word to the next, in cap heights.
    pub gap: f64,
    /// The parts of the gap that stay empty before and after the link, in cap heights.
    pub link_clearances: [f64; 2],
    /// The space for an end marker between the text and each end of the line, in cap heights.
    pub margin: f64,
    /// Whether words follow each other round every bend, since there are no links to take the hairpins.
    pub is_continuous: bool,
}

impl Spacing {
    /// The spacing without bands. An em of about 0.75 pitches reads well, and from 0.9 the strands are hard to tell apart.
    const UNBANDED: Self = Self {
        max_cap_height: 0.535,
        max_ink_height: 0.79,
        band: 0.0,
        overhang: 0.0,
        gap: 1.02,
        link_clearances: [0.2, 0.22],
        margin: 0.85,
        is_continuous: false,
    };

    /// The spacing without links, whose gaps are ordinary word spaces.
    const UNLINKED: Self = Self {
        gap: 0.44,
        link_clearances: [0.1, 0.1],
        is_continuous: true,
        ..Self::UNBANDED
    };
    /// The spacing of a portrait, whose darkest text must cover as much of the page as possible.
    const PORTRAIT: Self = Self {
        max_cap_height: 0.76,
        max_ink_height: 1.06,
        gap: 0.72,
        link_clearances: [0.14, 0.16],
        ..Self::UNBANDED
    };
    const BANDED: Self = Self {
        max_cap_height: 0.45,
        max_ink_height: 0.63,
        band: 0.66,
        overhang: 0.42,
        gap: 1.5,
        link_clearances: [0.4, 0.56],
        margin: 1.2,
        is_continuous: false,
    };

    pub fn banded(settings: &TextSettings) -> Self {
        match settings.links {
            Some(Links::None) => Self {
                gap: 1.1,
                is_continuous: true,
                ..Self::BANDED
            },
            _ => Self::BANDED,
        }
    }

    pub fn unbanded(settings: &TextSettings) -> Self {
        let spacing = if settings.walk_settings.portrait.is_some() {
            Self::PORTRAIT
        } else {
            Self::UNBANDED
        };
        match settings.links {
            Some(Links::None) => Self {
                max_cap_height: spacing.max_cap_height,
                max_ink_height: spacing.max_ink_height,
                ..Self::UNLINKED
            },
            _ => spacing,
        }
    }

    /// The maximum letter size relative to the default. Larger letters would touch the next strand's.
    pub const MAX_LETTER_SIZE: f64 = 1.15;

    /// The maximum cap height for a text, in pitches.
    pub fn scale(&self, shaped_text: &ShapedText) -> f64 {
        self.max_cap_height
            .min(self.max_ink_height / shaped_text.height)
            * shaped_text.size.min(Self::MAX_LETTER_SIZE)
    }

    /// A line breaker with a cap height of `scale` pitches, whether or not the text fits.
    pub fn breaker_at_scale<'a>(
        &self,
        baseline: &'a Baseline,
        shaped_text: &'a ShapedText,
        upright: bool,
        scale: f64,
    ) -> LineBreaker<'a> {
        LineBreaker {
            baseline,
            shaped_text,
            scale,
            gap: self.gap,
            margin: self.margin,
            upright,
            starts_horizontal: true,
            is_continuous: self.is_continuous,
        }
    }

    /// A line breaker with the largest cap height that fits, up to `scale`. The first word is allowed to tilt only if
    /// the text does not fit otherwise.
    pub fn breaker<'a>(
        &self,
        baseline: &'a Baseline,
        shaped_text: &'a ShapedText,
        upright: bool,
        scale: f64,
    ) -> Option<LineBreaker<'a>> {
        let breaker = self.breaker_at_scale(baseline, shaped_text, upright, scale);
        breaker.largest().or_else(|| {
            LineBreaker {
                starts_horizontal: false,
                ..breaker
            }
            .largest()
        })
    }
}
