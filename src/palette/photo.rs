//! The main colours of a picture.

use color_quant::NeuQuant;
use image::RgbaImage;

use super::Origin;
use crate::scene::Color;

const SAMPLES: usize = 60_000;
const MAIN_COLORS: usize = 6;
/// Colours that are closer than this Oklab distance count as one.
const MERGE_DISTANCE: f64 = 0.085;
/// A picture with at most this many colours is a strip of swatches, and all of its colours are used.
const MAX_SWATCHES: usize = 32;

/// A picture's main colours, and who chose them: swatches are the user's own choice, whereas Wayword picks a photo's colours.
pub fn main_colors(picture: &RgbaImage) -> (Vec<Color>, Origin) {
    let pixels = picture.as_raw().len() / 4;
    // The samples are jittered, because evenly spaced ones could line up with the picture's rows.
    let pixel_index = |i: usize| {
        if pixels <= SAMPLES {
            i
        } else {
            let (i, pixels, samples) = (i as u64, pixels as u64, SAMPLES as u64);
            (i * pixels / samples + crate::base::hash64(i) % (pixels / samples)) as usize
        }
    };
    let samples: Vec<Color> = (0..pixels.min(SAMPLES))
        .map(|i| &picture.as_raw()[4 * pixel_index(i)..][..4])
        .filter(|pixel| pixel[3] >= 128)
        .map(|pixel| Color::opaque([pixel[0], pixel[1], pixel[2]]))
        .collect();

    let mut swatches = Vec::new();
    for &color in &samples {
        if swatches.len() <= MAX_SWATCHES && !swatches.contains(&color) {
            swatches.push(color);
        }
    }
    if swatches.len() <= MAX_SWATCHES {
        (swatches, Origin::User)
    } else {
        (pick_dominant(clusters(&samples)), Origin::Photo)
    }
}

/// The mean colour of each cluster of similar samples, and the cluster's share of all samples.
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
            Color::from_unit_rgb(sum.map(|v| v / count)),
            count / samples.len() as f64,
        )
    })
    .collect()
}

/// Greedily picks the colours whose neighbourhoods hold the most samples, favouring vivid ones, and sorts them by hue.
fn pick_dominant(mut clusters: Vec<(Color, f64)>) -> Vec<Color> {
    let mut chosen: Vec<Color> = Vec::new();
    while chosen.len() < MAIN_COLORS {
        let share_near = |color: Color| {
            clusters
                .iter()
                .filter(|(other, _)| other.distance(color) < MERGE_DISTANCE)
                .map(|(_, share)| share)
                .sum::<f64>()
        };
        let score = |&(color, share): &(Color, f64)| {
            let [_, a, b] = color.oklab();
            let novelty = chosen
                .iter()
                .map(|other| other.distance(color))
                .fold(0.3, f64::min);
            (share_near(color) + share).sqrt() * (0.08 + (a * a + b * b).sqrt()) * novelty
        };
        let candidates = clusters
            .iter()
            .filter(|(color, _)| share_near(*color) >= 0.01);
        let Some(&(best, _)) = candidates.max_by(|a, b| score(a).total_cmp(&score(b))) else {
            break;
        };
        clusters.retain(|(color, _)| color.distance(best) >= MERGE_DISTANCE);
        chosen.push(best);
    }
    let hue = |color: &Color| libm::atan2(color.oklab()[2], color.oklab()[1]);
    chosen.sort_by(|a, b| hue(a).total_cmp(&hue(b)));
    chosen
}
