//! A whole photo, before it is cropped.

use image::{Rgba, RgbaImage};
use kurbo::{Rect, Size};

use super::network::Tensor;
use crate::base::parallel;

/// The most pixels on the longer side of a photo as it is held for cropping.
pub const WHOLE_SIDE: u32 = 4096;
/// The most pixels on the longer side of a portrait's tones.
pub const TONES_SIDE: u32 = 720;
/// The most pixels on the longer side of a shape's colours, and of a photo's in format version 2.
pub const COLORS_SIDE: u32 = 240;
/// One sampled pixel is the mean of at most this many of the photo's along each axis.
const MAX_SUBSAMPLES: f64 = 5.0;

pub struct WholePhoto {
    pub pixels: RgbaImage,
    /// The colours, if `pixels` has only greys. Format version 2 kept the two apart.
    pub separate_colors: Option<RgbaImage>,
}

impl WholePhoto {
    pub fn size(&self) -> Size {
        Size::new(self.pixels.width().into(), self.pixels.height().into())
    }

    pub fn has_transparency(&self) -> bool {
        self.pixels.chunks(4 * 1024).any(|pixels| {
            pixels
                .as_chunks::<4>()
                .0
                .iter()
                .fold(u8::MAX, |least, pixel| least.min(pixel[3]))
                < 128
        })
    }

    /// A region, in the photo's pixels, as a network's input from 0 to 1. It is brightened until the lightest parts of
    /// its middle are near white, since the networks miss much in a dim or backlit photo.
    pub fn network_input(&self, region: Rect, side: u32) -> Tensor {
        const TARGET_LEVEL: f32 = 0.8;
        const MAX_GAIN: f32 = 4.0;
        let picture = sampled(&self.pixels, region, self.size(), (side, side));
        let is_central = |at: u32| (3 * side / 8..5 * side / 8).contains(&at);
        let central = picture
            .enumerate_pixels()
            .filter(|&(x, y, _)| is_central(x) && is_central(y));
        let mut levels: Vec<u8> = central
            .map(|(.., pixel)| pixel[0].max(pixel[1]).max(pixel[2]))
            .collect();
        let rank = levels.len() * 9 / 10;
        let gain = (TARGET_LEVEL * 255.0 / f32::from(*levels.select_nth_unstable(rank).1).max(1.0))
            .clamp(1.0, MAX_GAIN)
            / 255.0;
        let values = picture
            .pixels()
            .flat_map(|pixel| [0, 1, 2].map(|channel| (f32::from(pixel[channel]) * gain).min(1.0)));
        Tensor {
            side: side as usize,
            channels: 3,
            values: values.collect(),
        }
    }
}

/// A region of a picture at a given size. The region is in units of which the whole picture measures `whole`. What is
/// outside the picture is transparent black, and the colours under transparent pixels are left out.
pub fn sampled(
    picture: &RgbaImage,
    region: Rect,
    whole: Size,
    (width, height): (u32, u32),
) -> RgbaImage {
    // For each sampled pixel along an axis, the picture's pixels that it is made from, with their weights.
    let taps =
        |from: f64, length: f64, whole: f64, pixels: u32, count: u32| -> Vec<Vec<(u32, f32)>> {
            let (from, step) = (
                from * f64::from(pixels) / whole,
                length * f64::from(pixels) / whole / f64::from(count),
            );
            let taps = |index: u32| {
                let centre = from + (f64::from(index) + 0.5) * step;
                let subsamples = step.ceil().min(MAX_SUBSAMPLES);
                let taps: Vec<(f64, f64)> = if step < 1.5 {
                    let (before, share) = (
                        (centre - 0.5).floor(),
                        centre - 0.5 - (centre - 0.5).floor(),
                    );
                    vec![(before, 1.0 - share), (before + 1.0, share)]
                } else {
                    (0..subsamples as u32)
                        .map(|tap| {
                            (
                                centre + step * ((f64::from(tap) + 0.5) / subsamples - 0.5),
                                1.0 / subsamples,
                            )
                        })
                        .collect()
                };
                let is_inside = (0.0..f64::from(pixels)).contains(&centre);
                taps.into_iter()
                    .filter(|_| is_inside)
                    .map(|(at, weight)| ((at as u32).min(pixels - 1), weight as f32))
                    .collect()
            };
            (0..count).map(taps).collect()
        };
    let across = taps(
        region.x0,
        region.width(),
        whole.width,
        picture.width(),
        width,
    );
    let down = taps(
        region.y0,
        region.height(),
        whole.height,
        picture.height(),
        height,
    );
    let mut sampled = RgbaImage::new(width, height);
    parallel::chunks(&mut sampled, 4 * width as usize, |y, row| {
        for (pixel, across) in row.as_chunks_mut::<4>().0.iter_mut().zip(&across) {
            let mut sum = [0.0f32; 4];
            for (&(x, x_weight), &(y, y_weight)) in down[y]
                .iter()
                .flat_map(|y| across.iter().map(move |x| (x, y)))
            {
                let Rgba([red, green, blue, alpha]) = picture[(x, y)];
                let weight = if alpha < 128 {
                    0.0
                } else {
                    x_weight * y_weight
                };
                sum = [
                    sum[0] + weight * f32::from(red),
                    sum[1] + weight * f32::from(green),
                    sum[2] + weight * f32::from(blue),
                    sum[3] + weight,
                ];
            }
            if sum[3] > 0.0 {
                *pixel = [
                    sum[0] / sum[3],
                    sum[1] / sum[3],
                    sum[2] / sum[3],
                    255.0 * sum[3],
                ]
                .map(|level| (level + 0.5) as u8);
            }
        }
    });
    sampled
}
