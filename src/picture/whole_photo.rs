//! A whole photo, before it is cropped.

use image::{DynamicImage, GrayAlphaImage, LumaA, RgbImage, RgbaImage};

use crate::scene::Color;

/// The most pixels on the longer side of a photo's tones.
pub const TONES_SIDE: u32 = 720;

/// The most pixels on the longer side of a photo's or a shape's colours.
pub const COLORS_SIDE: u32 = 240;

pub struct WholePhoto {
    pub tones: GrayAlphaImage,
    pub colors: RgbImage,
}

impl WholePhoto {
    pub fn of(mut picture: RgbaImage) -> Self {
        // The colour stored under a transparent pixel is not part of the picture, and must not be saved with it.
        picture
            .pixels_mut()
            .filter(|pixel| pixel[3] < 128)
            .for_each(|pixel| pixel.0 = [128, 128, 128, 0]);
        let (width, height) = picture.dimensions();
        let tones = GrayAlphaImage::from_fn(width, height, |x, y| {
            let [red, green, blue, alpha] = picture[(x, y)].0;
            LumaA([
                (255.0 * Color::opaque([red, green, blue]).luma()).round() as u8,
                alpha,
            ])
        });
        let side = COLORS_SIDE.min(width.max(height));
        Self {
            tones,
            colors: DynamicImage::from(picture)
                .thumbnail(side, side)
                .into_rgb8(),
        }
    }

    pub fn aspect(&self) -> f64 {
        f64::from(self.tones.width()) / f64::from(self.tones.height())
    }
}
