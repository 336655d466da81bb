//! Colours and palettes.

use std::fmt;

use crate::base::Result;
use crate::host::WORLD;
use crate::input::Reader;
use crate::palette::{self, builtin};
use crate::scene::{self, Medium};

/// An sRGB colour with an opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub(super) scene::Color);

impl Color {
    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(scene::Color::opaque([red, green, blue]))
    }

    /// Red, green, blue and alpha, not premultiplied.
    pub fn to_rgba(self) -> [u8; 4] {
        let [red, green, blue] = self.0.rgb;
        [red, green, blue, self.0.alpha]
    }

    /// Mixes this colour with `other` in Oklab. `share` runs from 0, for this colour, to 1, for `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self(self.0.mix(other.0, share.clamp(0.0, 1.0)))
    }

    /// This colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f64) -> Self {
        Self(self.0.faded(opacity))
    }
}

/// Formats the colour as `#rrggbb`, without its opacity.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One or more colours, and a background on which they are legible.
///
/// ```
/// use wayword::{Color, Palette};
///
/// let palette = Palette::new("#ff0000,gold,teal")?;
/// assert_eq!(palette.blend(0.0), Color::rgb(255, 0, 0));
/// assert_eq!(palette.blend(0.25), palette.color(0).mix(palette.color(1), 0.5));
/// assert_eq!(palette.color(4).to_string(), "#ffd700");
/// assert!(Palette::names().all(|name| Palette::new(name).is_ok()));
/// # Ok::<(), wayword::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Palette(pub(super) palette::Palette);

impl Palette {
    /// Reads a palette from a name, a list of colours, a coolors.co address, or the path of a palette file or a photo.
    pub fn new(given: &str) -> Result<Self> {
        palette::Palette::read(
            given,
            &mut Reader {
                world: WORLD,
                ..Reader::default()
            },
        )
        .map(Self)
    }

    /// The names of the built-in palettes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        builtin::names()
    }

    /// The palette's colours, in order.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = Color> {
        self.0.colors.iter().copied().map(Color)
    }

    /// The colour at `index`, which wraps round after the last colour.
    pub fn color(&self, index: usize) -> Color {
        Color(self.0.colors[index % self.0.colors.len()])
    }

    /// Samples the palette as one gradient, from the first colour at 0 to the last at 1.
    pub fn blend(&self, along: f64) -> Color {
        Color(Medium::Screen.gradient(&self.0.colors, along))
    }

    /// The palette's background colour.
    pub fn background(&self) -> Color {
        Color(self.0.background)
    }
}
