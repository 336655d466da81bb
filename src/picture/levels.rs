//! Bringing out a photo's tones: its levels, exposure and local contrast.

use crate::base::Field;

/// The share of the picture that may burn out at either end of its levels, and the least range that is stretched.
const CLIPPED: f64 = 0.006;
const LEAST_RANGE: f64 = 0.04;
/// The median within a radius of the centre is brought a share of the way to this lightness.
const EXPOSURE_PULL: f64 = 0.65;
const CENTRE: f64 = 0.33;
const EXPOSURE: f64 = 0.56;
/// The lightest quarter of what is within a radius of the centre is lifted to begin at this, which rescues a backlit face.
const FACE: f64 = 0.24;
const FACE_LIGHTS: f64 = 0.7;
/// Local contrast, broad and then fine: its reach as a share of the picture, and its strength.
const UNSHARPS: [(f64, f64); 2] = [(0.05, 0.3), (0.009, 0.55)];

/// `light` runs from 0 to 1 over a unit square. The levels are set by `drawn`, its values inside the outline.
pub fn levelled(light: &Field, mut drawn: Vec<f64>) -> Field {
    drawn.sort_unstable_by(f64::total_cmp);
    let [low, high] = [CLIPPED, 1.0 - CLIPPED].map(|share| {
        drawn
            .get((share * drawn.len() as f64) as usize)
            .copied()
            .unwrap_or(share)
    });
    let (low, high) = if high - low < LEAST_RANGE {
        (0.0, 1.0)
    } else {
        (low, high)
    };
    sharpened(exposed(
        &light.map(|_, light| ((light - low) / (high - low)).clamp(0.0, 1.0)),
    ))
}

/// The lightness under which a share of what is within `radius` of the centre lies.
fn central(light: &Field, radius: f64, share: f64) -> f64 {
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
    let knee = central(light, FACE, 0.75).min(FACE_LIGHTS);
    let light = light.map(|_, light| {
        let above = (light - knee).max(0.0) / (1.0 - knee);
        FACE_LIGHTS * (light / knee).min(1.0) + (1.0 - FACE_LIGHTS) * above
    });
    let middle = central(&light, CENTRE, 0.5);
    let gamma = libm::log(middle + EXPOSURE_PULL * (EXPOSURE - middle)) / libm::log(middle);
    light.map(|_, light| libm::pow(light, gamma))
}

fn sharpened(light: Field) -> Field {
    let side = ((light.cols * light.rows) as f64).sqrt();
    let blurs = UNSHARPS.map(|(reach, strength)| {
        (
            light.clone().blurred((reach * side).ceil() as usize),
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
