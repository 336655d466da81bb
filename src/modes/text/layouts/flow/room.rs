//! How much of the line's width and length type may take.

use super::breaker::LineBreaker;
use super::shaped_text::ShapedText;
use super::track::Baseline;
use crate::modes::text::settings::TextSettings;

/// Lengths along the line are in capital heights.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// The most that capitals, and all of the ink, may be tall, in pitches.
    capitals: f64,
    ink: f64,
    /// Half a band's width, as a share of the ink's height, and how far it reaches past its word.
    pub band: f64,
    pub overhang: f64,
    /// From one word to the next at least, and of that what is clear before the link and after it.
    pub gap: f64,
    pub berths: [f64; 2],
    /// Between the text and the line's ends, for their marks.
    pub margin: f64,
}

impl Spacing {
    /// An em of about 0.75 pitches reads well, and from 0.9 strands are a jumble.
    const BARE: Self = Self {
        capitals: 0.535,
        ink: 0.79,
        band: 0.0,
        overhang: 0.0,
        gap: 1.02,
        berths: [0.2, 0.22],
        margin: 0.85,
    };
    /// A portrait's darkest type has to ink as much of the page as it can.
    const CLOSE: Self = Self {
        capitals: 0.76,
        ink: 1.06,
        gap: 0.72,
        berths: [0.14, 0.16],
        ..Self::BARE
    };
    pub const BANDED: Self = Self {
        capitals: 0.45,
        ink: 0.63,
        band: 0.66,
        overhang: 0.42,
        gap: 1.5,
        berths: [0.4, 0.56],
        margin: 1.2,
    };

    pub fn bare(settings: &TextSettings) -> Self {
        if settings.walk_settings.portrait.is_some() {
            Self::CLOSE
        } else {
            Self::BARE
        }
    }

    /// Type any larger than this beside the usual would touch the next strand's.
    pub const LARGEST: f64 = 1.15;

    /// The tallest that a text's capitals may be.
    pub fn scale(&self, shaped_text: &ShapedText) -> f64 {
        self.capitals.min(self.ink / shaped_text.height) * shaped_text.size.min(Self::LARGEST)
    }

    pub fn unfitted<'a>(
        &self,
        track: &'a Baseline,
        shaped_text: &'a ShapedText,
        upright: bool,
        scale: f64,
    ) -> LineBreaker<'a> {
        LineBreaker {
            track,
            shaped_text,
            scale,
            gap: self.gap,
            margin: self.margin,
            upright,
            opens_level: true,
        }
    }

    /// With the largest type that fits, up to `scale`. The first word leans only on a line that is nowhere level.
    pub fn breaker<'a>(
        &self,
        track: &'a Baseline,
        shaped_text: &'a ShapedText,
        upright: bool,
        scale: f64,
    ) -> Option<LineBreaker<'a>> {
        let breaker = self.unfitted(track, shaped_text, upright, scale);
        breaker.largest().or_else(|| {
            LineBreaker {
                opens_level: false,
                ..breaker
            }
            .largest()
        })
    }
}
