//! Adjusting a photo's levels, exposure and local contrast.

use crate::base::Field;

/// The share of the pixels that may be clipped at each end of the lightness range.
const CLIPPED_SHARE: f64 = 0.006;
/// A photo whose range of lightness (from 0 to 1) is narrower than this is not stretched.
const MIN_RANGE: f64 = 0.04;
/// The share of the way by which the median lightness near the centre is moved to [`TARGET_MEDIAN`].
const EXPOSURE_STRENGTH: f64 = 0.65;
/// The radius about the centre in which the median lightness is measured, as a share of the picture's side.
const METERING_RADIUS: f64 = 0.33;
/// The median lightness to aim for near the centre, from 0 to 1.
const TARGET_MEDIAN: f64 = 0.56;
/// The radius about the centre in which a face is expected, as a share of the picture's side.
const FACE_RADIUS: f64 = 0.24;
/// The lightness, from 0 to 1, to which the face's upper quartile is lifted. This rescues a backlit face.
const FACE_HIGHLIGHTS: f64 = 0.7;
/// The unsharp masks for broad and then fine local contrast: each one's radius as a share of the picture's side, and its strength.
const UNSHARP_MASKS: [(f64, f64); 2] = [(0.05, 0.3), (0.009, 0.55)];

/// Adjusts `light`, a lightness from 0 to 1 over the unit square. The levels are set by `drawn`, its values inside the outline.
pub fn levelled(light: &Field, mut drawn: Vec<f64>) -> Field {
    drawn.sort_unstable_by(f64::total_cmp);
    let [low, high] = [CLIPPED_SHARE, 1.0 - CLIPPED_SHARE].map(|share| {
        drawn
            .get((share * drawn.len() as f64) as usize)
            .copied()
            .unwrap_or(share)
    });
    let (low, high) = if high - low < MIN_RANGE {
        (0.0, 1.0)
    } else {
        (low, high)
    };
    sharpened(exposed(
        &light.map(|_, light| ((light - low) / (high - low)).clamp(0.0, 1.0)),
    ))
}

/// The quantile `share` of the lightness within `radius` of the centre.
fn central_quantile(light: &Field, radius: f64, share: f64) -> f64 {
    let mut near: Vec<f64> = light
        .points()
        .filter(|(at, _)| at.distance(light.area.center()) < radius)
        .map(|(_, light)| light)
        .collect();
    let rank = (share * near.len() as f64) as usize;
    near.select_nth_unstable_by(rank, f64::total_cmp)
        .1
        .clamp(0.08, 0.8)
}

fn exposed(light: &Field) -> Field {
    let knee = central_quantile(light, FACE_RADIUS, 0.75).min(FACE_HIGHLIGHTS);
    let light = light.map(|_, light| {
        let above = (light - knee).max(0.0) / (1.0 - knee);
        FACE_HIGHLIGHTS * (light / knee).min(1.0) + (1.0 - FACE_HIGHLIGHTS) * above
    });
    let median = central_quantile(&light, METERING_RADIUS, 0.5);
    let gamma =
        libm::log(median + EXPOSURE_STRENGTH * (TARGET_MEDIAN - median)) / libm::log(median);
    light.map(|_, light| libm::pow(light, gamma))
}

fn sharpened(light: Field) -> Field {
    let side = ((light.cols * light.rows) as f64).sqrt();
    let blurs = UNSHARP_MASKS.map(|(radius, strength)| {
        (
            light.clone().blurred((radius * side).ceil() as usize),
            strength,
        )
    });
    light.map(|at, light| {
        (light
            + blurs
                .iter()
                .map(|(blur, strength)| strength * (light - blur.at(at)))
                .sum::<f64>())
        .clamp(0.0, 1.0)
    })
}
