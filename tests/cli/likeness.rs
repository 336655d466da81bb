//! How like its photo a portrait is. The benchmarks use this too.

use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbaImage};

/// The correlation of the photo's and the portrait's tones, at 256 pixels a side and blurred by 2 pixels. The
/// portrait must have the default margins.
pub fn likeness(photo: &RgbaImage, portrait: &RgbaImage) -> f64 {
    let (page, aspect) = (
        [portrait.width(), portrait.height()].map(f64::from),
        f64::from(photo.width()) / f64::from(photo.height()),
    );
    let margins = 0.14 * page[0].min(page[1]);
    let width = (page[0] - margins).min((page[1] - margins) * aspect);
    let [x, y, width, height] = [
        (page[0] - width) / 2.0,
        (page[1] - width / aspect) / 2.0,
        width,
        width / aspect,
    ]
    .map(|length| length.round() as u32);
    let framed = DynamicImage::from(imageops::crop_imm(portrait, x, y, width, height).to_image());
    let [one, other] = [photo.clone().into(), framed].map(|picture| {
        let tones = picture
            .resize_exact(256, 256, FilterType::Triangle)
            .blur(2.0)
            .into_luma8();
        let mean = tones.iter().map(|&tone| f64::from(tone)).sum::<f64>() / tones.len() as f64;
        tones
            .iter()
            .map(|&tone| f64::from(tone) - mean)
            .collect::<Vec<_>>()
    });
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}
