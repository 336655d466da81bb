//! Colours in sRGB, and mixing them in Oklab. The maths goes through `libm`, so that it gives the
//! same bytes on every platform.

use std::fmt;
use std::sync::LazyLock;

/// An sRGB colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

pub type Oklab = [f64; 3];

/// The linear light, from 0 to 1, of each 8-bit sRGB level.
static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| {
        let v = level as f64 / 255.0;
        if v <= 0.04045 {
            v / 12.92
        } else {
            libm::pow((v + 0.055) / 1.055, 2.4)
        }
    })
});

fn multiply(matrix: [[f64; 3]; 3], v: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * v[0] + row[1] * v[1] + row[2] * v[2])
}

impl Color {
    pub const BLACK: Self = Self::hex(0);
    pub const WHITE: Self = Self::hex(0xff_ffff);

    pub const fn hex(rgb: u32) -> Self {
        Self::opaque([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    pub const fn opaque(rgb: [u8; 3]) -> Self {
        Self { rgb, alpha: 255 }
    }

    /// An opaque colour from sRGB channels that run from 0 to 1.
    pub fn from_unit_rgb(rgb: [f64; 3]) -> Self {
        Self::opaque(rgb.map(|v| (v * 255.0).round() as u8))
    }

    #[inline]
    pub fn faded(self, opacity: f64) -> Self {
        Self {
            alpha: (f64::from(self.alpha) * opacity.clamp(0.0, 1.0) + 0.5) as u8,
            ..self
        }
    }

    /// The colour's brightness in a greyscale copy (Rec. 601 luma), from 0 to 1.
    pub fn luma(self) -> f64 {
        let [red, green, blue] = self.rgb.map(f64::from);
        (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0
    }

    pub fn opacity(self) -> f64 {
        f64::from(self.alpha) / 255.0
    }

    #[inline]
    pub fn premultiplied(self) -> [u8; 4] {
        let channel =
            |i: usize| ((u32::from(self.rgb[i]) * u32::from(self.alpha) + 127) / 255) as u8;
        [channel(0), channel(1), channel(2), self.alpha]
    }

    fn linear(self) -> [f64; 3] {
        self.rgb.map(|level| LINEAR[level as usize])
    }

    pub fn oklab(self) -> Oklab {
        let rgb_to_lms = [
            [0.4122214708, 0.5363325363, 0.0514459929],
            [0.2119034982, 0.6806995451, 0.1073969566],
            [0.0883024619, 0.2817188376, 0.6299787005],
        ];
        let lms_to_lab = [
            [0.2104542553, 0.7936177850, -0.0040720468],
            [1.9779984951, -2.4285922050, 0.4505937099],
            [0.0259040371, 0.7827717662, -0.8086757660],
        ];
        multiply(
            lms_to_lab,
            multiply(rgb_to_lms, self.linear()).map(libm::cbrt),
        )
    }

    pub fn from_oklab(lab: Oklab) -> Self {
        let lab_to_lms = [
            [1.0, 0.3963377774, 0.2158037573],
            [1.0, -0.1055613458, -0.0638541728],
            [1.0, -0.0894841775, -1.2914855480],
        ];
        let lms_to_rgb = [
            [4.0767416621, -3.3077115913, 0.2309699292],
            [-1.2684380046, 2.6097574011, -0.3413193965],
            [-0.0041960863, -0.7034186147, 1.7076147010],
        ];
        let linear = multiply(lms_to_rgb, multiply(lab_to_lms, lab).map(|v| v * v * v));
        Self::from_unit_rgb(linear.map(|v| {
            if v <= 0.0031308 {
                12.92 * v
            } else {
                1.055 * libm::pow(v, 1.0 / 2.4) - 0.055
            }
        }))
    }

    /// Interpolates in Oklab, from this colour at a `share` of 0 to `other` at 1.
    pub fn mix(self, other: Self, share: f64) -> Self {
        self.mixes(other, [share])[0]
    }

    /// [`Self::mix`] for several shares, which converts the two colours to Oklab only once.
    pub fn mixes<const N: usize>(self, other: Self, shares: [f64; N]) -> [Self; N] {
        if self == other {
            return [self; N];
        }
        let (from, to) = (self.oklab(), other.oklab());
        shares.map(|share| {
            let alpha =
                f64::from(self.alpha) + (f64::from(other.alpha) - f64::from(self.alpha)) * share;
            Self {
                alpha: alpha.round() as u8,
                ..Self::from_oklab([0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * share))
            }
        })
    }

    /// The perceptual distance between two colours, in Oklab. Black and white are 1 apart.
    pub fn distance(self, other: Self) -> f64 {
        let (a, b) = (self.oklab(), other.oklab());
        (0..3)
            .map(|i| (a[i] - b[i]) * (a[i] - b[i]))
            .sum::<f64>()
            .sqrt()
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        let [a, b] = [self, other].map(|color| {
            let [r, g, b] = color.linear();
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        });
        a.max(b) / a.min(b)
    }

    pub fn is_dark(self) -> bool {
        self.contrast(Self::WHITE) > self.contrast(Self::BLACK)
    }
}

/// Writes `#rrggbb`, without the alpha.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.rgb;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}
