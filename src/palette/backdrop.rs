//! Keeping the colours that Wayword chooses readable on whatever is behind them.

use super::{Origin, Palette, READABLE, builtin};
use crate::scene::Color;

/// A colour that has to be changed is given this contrast, which is WCAG's least for small text.
const COMFORTABLE: f64 = 4.5;
/// Colours that come out nearer than this to each other, in Oklab, count as one.
const ALIKE: f64 = 0.04;
/// A colour's lightness is tried in steps of this size, in Oklab.
const LIGHTNESS_STEP: f64 = 0.01;

/// What is behind the ink.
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

    pub fn shows(self, palette: &Palette) -> bool {
        palette
            .colors
            .iter()
            .all(|&color| self.contrast(color) >= READABLE)
    }

    /// The colour itself if it can be read, and otherwise the nearest lighter or darker one of its hue that reads well.
    pub fn readable(self, color: Color) -> Color {
        if self.contrast(color) >= READABLE {
            return color;
        }
        let [lightness, a, b] = color.oklab();
        // Near black and white there is no room for a strong hue.
        let at = |lightness: f64| {
            let room = (5.0 * lightness.min(1.0 - lightness)).min(1.0);
            Color::from_oklab([lightness, a * room, b * room])
        };
        let wanted = if self == Self::Unknown {
            READABLE + 0.5
        } else {
            COMFORTABLE
        };
        let steps = (1..=100).flat_map(|step| {
            [1.0, -1.0].map(|way| lightness + way * LIGHTNESS_STEP * f64::from(step))
        });
        let mut shades = steps
            .filter(|lightness| (0.0..=1.0).contains(lightness))
            .map(at);
        let plain = if self.contrast(Color::WHITE) > self.contrast(Color::BLACK) {
            Color::WHITE
        } else {
            Color::BLACK
        };
        shades
            .find(|&shade| self.contrast(shade) >= wanted)
            .unwrap_or(plain)
    }

    /// The palette with each colour made readable. One that has changed loses its name.
    pub fn adjusted(self, palette: Palette) -> Palette {
        if self.shows(&palette) {
            return palette;
        }
        let mut colors: Vec<Color> = Vec::new();
        for color in palette.colors.iter().map(|&color| self.readable(color)) {
            if colors.iter().all(|other| other.distance(color) > ALIKE) {
                colors.push(color);
            }
        }
        Palette {
            name: None,
            colors,
            ..palette
        }
    }

    /// A style's own palette if that reads here, and otherwise a built-in one that was made for such a backdrop.
    /// A portrait's single ink stays dark on a transparent page, since no ink gives a positive on both white and black.
    pub fn default_palette(self, own: builtin::Named) -> Palette {
        let own = own.palette();
        let chosen = match self {
            Self::Unknown if own.colors.len() == 1 => own,
            Self::Color(background) if background == own.background => own,
            _ if own.colors.len() == 1 || self.shows(&own) => self.adjusted(own),
            Self::Unknown => builtin::RISO.palette(),
            Self::Color(background) if background.is_dark() => {
                self.adjusted(builtin::EMBER.palette())
            }
            Self::Color(_) => self.adjusted(builtin::PAPER.palette()),
        };
        Palette {
            origin: Origin::Default,
            ..chosen
        }
    }
}
