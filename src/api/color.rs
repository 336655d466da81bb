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

    /// This colour, `share` of the way to `other` in Oklab, from 0 to 1.
    #[must_use]
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self(self.0.mix(other.0, share.clamp(0.0, 1.0)))
    }

    /// With its opacity multiplied by a share from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f64) -> Self {
        Self(self.0.faded(opacity))
    }
}

/// `#rrggbb`, whatever its opacity.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One or more colours, and a background on which they read.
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
    /// From a name, a list of colours, a coolors.co address, or the path of a palette file or a photo.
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

    /// The names of those that are built in.
    pub fn names() -> impl Iterator<Item = &'static str> {
        builtin::names()
    }

    /// Its colours, in order.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = Color> {
        self.0.colors.iter().copied().map(Color)
    }

    /// One of its colours. Past the last they begin again.
    pub fn color(&self, index: usize) -> Color {
        Color(self.0.colors[index % self.0.colors.len()])
    }

    /// Its colours as one gradient, from the first at 0 to the last at 1.
    pub fn blend(&self, along: f64) -> Color {
        Color(Medium::Screen.gradient(&self.0.colors, along))
    }

    /// What its colours stand on.
    pub fn background(&self) -> Color {
        Color(self.0.background)
    }
}
