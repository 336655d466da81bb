//! A photo, reduced to what a portrait needs.

use std::sync::Arc;

use image::{DynamicImage, GrayAlphaImage, LumaA, RgbImage, RgbaImage};

use super::decode::{MAX_BYTES, is_picture, reduced, refuse_heic};
use crate::base::{Result, refuse};
use crate::input::{Reader, name_of};
use crate::scene::Color;

/// The longer side of its tones and of its colours, in pixels.
pub const TONES_SIDE: u32 = 720;
pub const COLORS_SIDE: u32 = 240;
/// Under this many pixels on its longer side, a photo has less detail than a portrait could show.
const SMALL: u32 = 256;

#[derive(Clone)]
pub struct Photo {
    pub tones: Arc<GrayAlphaImage>,
    pub colors: Arc<RgbImage>,
}

impl Photo {
    pub fn read(path: &str, reader: &mut Reader) -> Result<Self> {
        let (bytes, name) = (reader.world.read(path, MAX_BYTES)?, name_of(path));
        refuse_heic(&bytes).map_err(|error| error.within(&name))?;
        if !is_picture(&bytes) {
            refuse!("{name} is not a JPEG, PNG or WebP picture; save it as one of those");
        }
        let picture = reduced(&bytes, TONES_SIDE).map_err(|error| error.within(&name))?;
        let (width, height) = picture.dimensions();
        if picture.pixels().all(|pixel| pixel[3] < 128) {
            refuse!("{name} is transparent all over; use a picture with something in it");
        }
        if width.max(height) < SMALL {
            reader.notes.push(format!("{name} is only {width}x{height} pixels, so the portrait will be soft; use a larger copy if there is one"));
        }
        Ok(Self::of(picture))
    }

    pub fn of(mut picture: RgbaImage) -> Self {
        // What lies under clear pixels is not part of the picture, and must not be saved with it.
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
            tones: Arc::new(tones),
            colors: Arc::new(
                DynamicImage::from(picture)
                    .thumbnail(side, side)
                    .into_rgb8(),
            ),
        }
    }

    pub fn aspect(&self) -> f64 {
        f64::from(self.tones.width()) / f64::from(self.tones.height())
    }
}

/// A silhouette or a logo is nearly all of a few colours; a photograph is not.
pub fn is_photograph(picture: &RgbaImage) -> bool {
    const FEW: usize = 8;
    const SAMPLES: usize = 100_000;
    let mut counts = vec![0usize; 1 << 18];
    let samples = picture
        .pixels()
        .step_by((picture.pixels().len() / SAMPLES) | 1);
    for pixel in samples.filter(|pixel| pixel[3] >= 128) {
        counts[(0..3).fold(0, |bin, channel| {
            bin << 6 | usize::from(pixel[channel] >> 2)
        })] += 1;
    }
    counts.retain(|&count| count > 0);
    counts.sort_unstable();
    10 * counts.iter().rev().take(FEW).sum::<usize>() < 6 * counts.iter().sum::<usize>()
}
