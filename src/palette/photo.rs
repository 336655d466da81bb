//! The main colours of a picture.

use color_quant::NeuQuant;
use image::RgbaImage;

use super::Origin;
use crate::scene::Color;

const SAMPLES: usize = 60_000;
const MAIN_COLORS: usize = 6;
/// Colours nearer than this, in Oklab, count as one.
const ALIKE: f64 = 0.085;
/// A picture with no more colours than this is a strip of swatches, and gives them all.
const SWATCHES: usize = 32;

/// Swatches are the user's own choice, whereas a photo's colours are picked for them.
pub fn main_colors(picture: &RgbaImage) -> (Vec<Color>, Origin) {
    let pixels = picture.as_raw().len() / 4;
    // Scattered rather than evenly spaced, which could fall in step with the rows.
    let place = |i: usize| {
        if pixels <= SAMPLES {
            i
        } else {
            let (i, pixels, samples) = (i as u64, pixels as u64, SAMPLES as u64);
            (i * pixels / samples + crate::base::scramble(i) % (pixels / samples)) as usize
        }
    };
    let samples: Vec<Color> = (0..pixels.min(SAMPLES))
        .map(|i| &picture.as_raw()[4 * place(i)..][..4])
        .filter(|pixel| pixel[3] >= 128)
        .map(|pixel| Color::opaque([pixel[0], pixel[1], pixel[2]]))
        .collect();

    let mut swatches = Vec::new();
    for &color in &samples {
        if swatches.len() <= SWATCHES && !swatches.contains(&color) {
            swatches.push(color);
        }
    }
    if swatches.len() <= SWATCHES {
        (swatches, Origin::User)
    } else {
        (most_telling(clusters(&samples)), Origin::Photo)
    }
}

/// The mean colour of each cluster of like samples, and its share of them.
fn clusters(samples: &[Color]) -> Vec<(Color, f64)> {
    let rgba: Vec<u8> = samples
        .iter()
        .flat_map(|color| color.premultiplied())
        .collect();
    let quantizer = NeuQuant::new(1, 64, &rgba);
    let mut sums = [([0.0; 3], 0.0); 64];
    for pixel in rgba.chunks(4) {
        let (sum, count) = &mut sums[quantizer.index_of(pixel)];
        (0..3).for_each(|i| sum[i] += f64::from(pixel[i]) / 255.0);
        *count += 1.0;
    }
    let used = sums.into_iter().filter(|&(_, count)| count > 0.0);
    used.map(|(sum, count)| {
        (
            Color::from_shares(sum.map(|v| v / count)),
            count / samples.len() as f64,
        )
    })
    .collect()
}

/// Takes the fullest neighbourhood of colour again and again, favouring vivid ones, and sorts them by hue.
fn most_telling(mut clusters: Vec<(Color, f64)>) -> Vec<Color> {
    let mut chosen: Vec<Color> = Vec::new();
    while chosen.len() < MAIN_COLORS {
        let near = |color: Color| {
            clusters
                .iter()
                .filter(|(other, _)| other.distance(color) < ALIKE)
                .map(|(_, share)| share)
                .sum::<f64>()
        };
        let merit = |&(color, share): &(Color, f64)| {
            let [_, a, b] = color.oklab();
            let novelty = chosen
                .iter()
                .map(|other| other.distance(color))
                .fold(0.3, f64::min);
            (near(color) + share).sqrt() * (0.08 + (a * a + b * b).sqrt()) * novelty
        };
        let worthy = clusters.iter().filter(|(color, _)| near(*color) >= 0.01);
        let Some(&(best, _)) = worthy.max_by(|a, b| merit(a).total_cmp(&merit(b))) else {
            break;
        };
        clusters.retain(|(color, _)| color.distance(best) >= ALIKE);
        chosen.push(best);
    }
    let hue = |color: &Color| libm::atan2(color.oklab()[2], color.oklab()[1]);
    chosen.sort_by(|a, b| hue(a).total_cmp(&hue(b)));
    chosen
}
