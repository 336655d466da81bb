//! Keeping the colours that Wayword chooses readable against the background.

use super::{MIN_CONTRAST, Origin, Palette, builtin};
use crate::scene::Color;

/// The contrast ratio given to a colour that has to be changed. It is WCAG's minimum for small text.
const TARGET_CONTRAST: f64 = 4.5;
/// Adjusted colours that are closer to each other than this Oklab distance are merged.
const MERGE_DISTANCE: f64 = 0.04;
/// The step in Oklab lightness by which a readable shade is searched for.
const LIGHTNESS_STEP: f64 = 0.01;

/// The background that the ink is seen against.
#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    Color(Color),
    /// A transparent page may end up on white or on black.
    Unknown,
}

impl From<Option<Color>> for Backdrop {
    fn from(background: Option<Color>) -> Self {
        background.map_or(Self::Unknown, Self::Color)
    }
}

impl Backdrop {
    fn contrast(self, color: Color) -> f64 {
        match self {
            Self::Color(background) => color.contrast(background),
            Self::Unknown => color
                .contrast(Color::WHITE)
                .min(color.contrast(Color::BLACK)),
        }
    }

    /// Whether every colour of the palette is readable on this backdrop.
    pub fn shows(self, palette: &Palette) -> bool {
        palette
            .colors
            .iter()
            .all(|&color| self.contrast(color) >= MIN_CONTRAST)
    }

    /// The colour itself if it is readable, and otherwise the nearest lighter or darker shade of its hue that has enough contrast.
    pub fn readable(self, color: Color) -> Color {
        if self.contrast(color) >= MIN_CONTRAST {
            return color;
        }
        let [lightness, a, b] = color.oklab();
        // The chroma is reduced near black and white, where the gamut has no strong colours.
        let at = |lightness: f64| {
            let chroma_scale = (5.0 * lightness.min(1.0 - lightness)).min(1.0);
            Color::from_oklab([lightness, a * chroma_scale, b * chroma_scale])
        };
        let wanted = if self == Self::Unknown {
            MIN_CONTRAST + 0.5
        } else {
            TARGET_CONTRAST
        };
        let steps = (1..=100).flat_map(|step| {
            [1.0, -1.0].map(|sign| lightness + sign * LIGHTNESS_STEP * f64::from(step))
        });
        let mut shades = steps
            .filter(|lightness| (0.0..=1.0).contains(lightness))
            .map(at);
        let fallback = if self.contrast(Color::WHITE) > self.contrast(Color::BLACK) {
            Color::WHITE
        } else {
            Color::BLACK
        };
        shades
            .find(|&shade| self.contrast(shade) >= wanted)
            .unwrap_or(fallback)
    }

    /// The palette with each colour made readable. A palette that changes loses its name.
    pub fn adjusted(self, palette: Palette) -> Palette {
        if self.shows(&palette) {
            return palette;
        }
        let mut colors: Vec<Color> = Vec::new();
        for color in palette.colors.iter().map(|&color| self.readable(color)) {
            if colors
                .iter()
                .all(|other| other.distance(color) > MERGE_DISTANCE)
            {
                colors.push(color);
            }
        }
        Palette {
            name: None,
            colors,
            ..palette
        }
    }

    /// The style's `own` palette if it is readable on this backdrop, and otherwise a built-in palette made for such a backdrop.
    /// A portrait's single ink stays dark on a transparent page, because no ink gives a positive image on both white and black.
    pub fn default_palette(self, own: builtin::Named) -> Palette {
        let (own, on_light) = (own.palette(), own.on_light());
        let chosen = match self {
            Self::Unknown if own.colors.len() == 1 => own,
            Self::Color(background) if background == own.background => own,
            _ if own.colors.len() == 1 || self.shows(&own) => self.adjusted(own),
            Self::Unknown => builtin::RISO.palette(),
            Self::Color(background) if background.is_dark() => {
                self.adjusted(builtin::EMBER.palette())
            }
            Self::Color(_) => self.adjusted(on_light.palette()),
        };
        Palette {
            origin: Origin::Default,
            ..chosen
        }
    }
}
