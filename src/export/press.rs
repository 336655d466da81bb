//! A printer's CMYK profile, and the separation of colours with it.

use std::sync::Arc;

use moxcms::{
    ColorProfile, DataColorSpace, Layout, ProfileText, Transform8BitExecutor, TransformOptions,
};

use crate::base::{Error, Result, refuse};
use crate::scene::Color;

/// A colour whose Oklab chroma is under the first number is a grey. If its lightness is under the second number, it is
/// black up to a chroma of the third, since the palettes' blacks lean a little towards a hue.
const NEUTRAL: [f64; 3] = [0.004, 0.25, 0.022];

#[derive(Clone)]
pub struct PressProfile {
    /// The ICC file, which a PDF carries as its output intent.
    pub bytes: Arc<[u8]>,
    description: String,
    to_inks: Arc<Transform8BitExecutor>,
    /// The Oklab lightness of each amount of black ink alone.
    black_lightnesses: Arc<[f64]>,
}

impl PressProfile {
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let unusable = |_| {
            Error::input(
                "it is not an ICC profile that colours can be converted with; ask the printer for their CMYK profile",
            )
        };
        let (profile, srgb) = (
            ColorProfile::new_from_slice(&bytes).map_err(unusable)?,
            ColorProfile::new_srgb(),
        );
        if profile.color_space != DataColorSpace::Cmyk {
            refuse!(
                "it is not a CMYK profile; ask the printer for theirs, or leave it out for a PDF in sRGB"
            );
        }
        let to_inks = srgb
            .create_transform_8bit(
                Layout::Rgb,
                &profile,
                Layout::Rgba,
                TransformOptions::default(),
            )
            .map_err(unusable)?;
        let to_screen = profile
            .create_transform_8bit(
                Layout::Rgba,
                &srgb,
                Layout::Rgb,
                TransformOptions::default(),
            )
            .map_err(unusable)?;
        let (blacks, mut greys) = (
            (0..=u8::MAX)
                .flat_map(|black| [0, 0, 0, black])
                .collect::<Vec<_>>(),
            [[0; 3]; 256],
        );
        to_screen
            .transform(&blacks, greys.as_flattened_mut())
            .map_err(unusable)?;
        let description = match profile.description {
            Some(ProfileText::PlainString(text)) => Some(text),
            Some(ProfileText::Localizable(texts)) => {
                texts.into_iter().next().map(|text| text.value)
            }
            Some(ProfileText::Description(text)) => Some(text.ascii_string),
            None => None,
        };
        let description = description
            .unwrap_or_else(|| "CMYK".to_owned())
            .replace(char::is_control, "");
        Ok(Self {
            bytes: bytes.into(),
            description,
            to_inks,
            black_lightnesses: greys.map(|grey| Color::opaque(grey).oklab()[0]).into(),
        })
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    /// The amounts of cyan, magenta, yellow and black that the profile gives for some colours.
    pub fn inks(&self, colors: &[[u8; 3]]) -> Vec<[u8; 4]> {
        let mut inks = vec![[0; 4]; colors.len()];
        self.to_inks
            .transform(colors.as_flattened(), inks.as_flattened_mut())
            .expect("there are four inks for each colour");
        inks
    }

    /// The inks of a flat colour. Black and grey take black ink alone, so that fine letters need no registration.
    pub fn flat_inks(&self, rgb: [u8; 3]) -> [u8; 4] {
        let [lightness, a, b] = Color::opaque(rgb).oklab();
        match (a * a + b * b).sqrt() {
            _ if rgb == Color::WHITE.rgb => [0; 4],
            chroma if lightness < NEUTRAL[1] && chroma < NEUTRAL[2] => [0, 0, 0, u8::MAX],
            chroma if chroma < NEUTRAL[0] => [
                0,
                0,
                0,
                self.black_lightnesses
                    .partition_point(|&own| own > lightness)
                    .min(255) as u8,
            ],
            _ => self.inks(&[rgb])[0],
        }
    }
}
