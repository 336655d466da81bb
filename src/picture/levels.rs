//! Adjusting a photo's levels, exposure and local contrast.

use kurbo::{Point, Rect};

use super::cutout::is_on_face;
use super::frame::point_at;
use crate::base::{Field, smoothstep};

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

/// The shares of a face that count as its darkest part, its middle and its lightest, and the lightnesses that they get.
const FACE_QUANTILES: [f64; 3] = [0.025, 0.5, 0.975];
const FACE_LEVELS: [f64; 3] = [0.04, 0.68, 0.98];
/// The share of the way by which a face's median is moved to its level. The rest keeps the difference between skins.
const FACE_EXPOSURE_STRENGTH: f64 = 0.6;
/// A face's lightest part goes with its share of the picture's white to this power.
const DARK_SKIN_EXPONENT: f64 = 0.16;
/// The level that is added to a face's darkest part, for each face's range of lightness that lies below it.
const SHADOW_SEPARATION: f64 = 0.11;
/// The gain of the fill light, for each face's width from the middle and each logarithm of the ratio between the two sides.
const FILL_STRENGTH: f64 = 2.6;
const MAX_IMBALANCE: f64 = 0.5;
/// The fill light fades between these distances from the middle of a face, relative to its size.
const FILL_RADII: [f64; 2] = [0.5, 0.9];
/// The usual places of the eyes in a face's box, and the half axes of the ellipse round each, in shares of the box.
const EYES: [Point; 2] = [Point::new(0.3, 0.4), Point::new(0.7, 0.4)];
const EYE_RADII: [f64; 2] = [0.25, 0.13];
/// The factor by which the edge of that ellipse is steepened, so that its whole middle gets the eye's levels.
const EYE_EDGE_STEEPNESS: f64 = 1.5;
/// The shares of that ellipse that count as its black and as its skin, and the exponent of the levels between them.
const EYE_QUANTILES: [f64; 2] = [0.01, 0.7];
const EYE_GAMMA: f64 = 0.8;
/// The unsharp masks of a portrait with faces, whose radii are shares of the largest face's side.
const FACE_UNSHARP_MASKS: [(f64, f64); 2] = [(0.12, 0.17), (0.022, 0.25)];

/// Adjusts `light`, a lightness from 0 to 1 over the unit square. The levels are set by the `faces` in it, or if there
/// are none by `drawn`, its values inside the outline.
pub fn levelled(light: &Field, mut drawn: Vec<f64>, faces: &[Rect]) -> Field {
    drawn.sort_unstable_by(f64::total_cmp);
    let [low, high] = [CLIPPED_SHARE, 1.0 - CLIPPED_SHARE].map(|share| quantile(&drawn, share));
    let light = &faces.iter().fold(light.clone(), with_fill_light);
    let on_faces = light
        .points()
        .filter(|&(at, _)| faces.iter().any(|&face| is_on_face(face, at)));
    let mut skin: Vec<f64> = on_faces.map(|(_, light)| light).collect();
    if !skin.is_empty() {
        skin.sort_unstable_by(f64::total_cmp);
        let face_side = (faces[0].area() * light.values.len() as f64).sqrt();
        let exposed = exposed_for_faces(light, &skin, [low, high]);
        return sharpened(
            faces.iter().fold(exposed, |exposed, &face| {
                with_eye_levels(exposed, light, face)
            }),
            face_side,
            FACE_UNSHARP_MASKS,
        );
    }
    let (low, high) = if high - low < MIN_RANGE {
        (0.0, 1.0)
    } else {
        (low, high)
    };
    let stretched = light.map(|_, light| ((light - low) / (high - low)).clamp(0.0, 1.0));
    sharpened(
        exposed(&stretched),
        (light.values.len() as f64).sqrt(),
        UNSHARP_MASKS,
    )
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    sorted
        .get((share * sorted.len() as f64) as usize)
        .copied()
        .unwrap_or(share)
}

/// Lightens the shaded side of a face that is lit from one side, as a photographer's reflector would.
fn with_fill_light(light: Field, &face: &Rect) -> Field {
    let mut sums = [0.0; 2];
    for (at, light) in light.points().filter(|&(at, _)| is_on_face(face, at)) {
        sums[usize::from(at.x > face.center().x)] += light;
    }
    let imbalance =
        libm::log(sums[0].max(1e-3) / sums[1].max(1e-3)).clamp(-MAX_IMBALANCE, MAX_IMBALANCE);
    light.map(|at, light| {
        let offset = at - face.center();
        let (across, down) = (offset.x / face.width(), offset.y / face.height());
        let nearness = 1.0
            - smoothstep(
                (libm::hypot(across, down) - FILL_RADII[0]) / (FILL_RADII[1] - FILL_RADII[0]),
            );
        light * (1.0 + FILL_STRENGTH * nearness * (imbalance * across).max(0.0))
    })
}

/// Gives each eye levels of its own, from the unlevelled `light`. An eye is among a face's darkest parts, so the face's levels
/// would make its white, its iris and its lashes all black.
fn with_eye_levels(exposed: Field, light: &Field, face: Rect) -> Field {
    EYES.into_iter().fold(exposed, |exposed, shares| {
        let centre = point_at(face, shares);
        let nearness = |at: Point| {
            let offset = at - centre;
            let squared = (offset.x / (EYE_RADII[0] * face.width())).powi(2)
                + (offset.y / (EYE_RADII[1] * face.height())).powi(2);
            smoothstep(EYE_EDGE_STEEPNESS * (1.0 - squared))
        };
        let mut near: Vec<(f64, Point)> = light
            .points()
            .filter(|&(at, _)| nearness(at) > 0.5)
            .map(|(at, light)| (light, at))
            .collect();
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        // The skin round the eye keeps the level that the face gave it.
        let [Some(&(black, _)), Some(&(skin, at))] =
            EYE_QUANTILES.map(|share| near.get((share * near.len() as f64) as usize))
        else {
            return exposed;
        };
        let skin_level = exposed.at(at);
        exposed.map(|at, level| match nearness(at) {
            0.0 => level,
            nearness => {
                let share =
                    ((light.at(at) - black) / (skin - black).max(MIN_RANGE)).clamp(0.0, 1.0);
                level + nearness * (skin_level * libm::pow(share, EYE_GAMMA) - level).max(0.0)
            }
        })
    })
}

/// Spreads the sorted lightnesses of `skin` over most of the range. `black` and `white` are the darkest and lightest that are drawn.
fn exposed_for_faces(light: &Field, skin: &[f64], [black, white]: [f64; 2]) -> Field {
    let [dark, middle, bright] = FACE_QUANTILES.map(|share| quantile(skin, share));
    let bright = bright.max(dark + MIN_RANGE);
    // A face that is far darker than its clothes or its teeth has dark skin, and is not made as light as they are.
    let top = FACE_LEVELS[2] * libm::pow((bright / white).clamp(0.4, 1.0), DARK_SKIN_EXPONENT);
    // Hair that is darker than the face's shadows keeps a part of the range, so that the jaw stands out from it.
    let below = (dark - black).max(1e-3);
    let bottom = FACE_LEVELS[0] + SHADOW_SEPARATION * (below / (bright - dark)).min(0.5);
    let median = ((middle - dark) / (bright - dark)).clamp(0.1, 0.9);
    let gamma =
        libm::log(median + FACE_EXPOSURE_STRENGTH * (FACE_LEVELS[1] - median)) / libm::log(median);
    light.map(|_, light| match (light - dark) / (bright - dark) {
        share @ ..0.0 => bottom * (1.0 + share * (bright - dark) / below).max(0.0),
        share @ ..1.0 => bottom + (top - bottom) * libm::pow(share, gamma),
        _ => top + (1.0 - top) * ((light - bright) / (white - bright).max(1e-3)).min(1.0),
    })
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

/// Applies unsharp masks, whose radii are shares of `side` samples.
fn sharpened(light: Field, side: f64, masks: [(f64, f64); 2]) -> Field {
    let blurs = masks.map(|(radius, strength)| {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_white_of_a_shaded_eye_stays_lighter_than_its_iris() {
        let face = Rect::new(0.25, 0.25, 0.75, 0.75);
        let iris = point_at(face, EYES[1]);
        let white = iris + (0.035, 0.0);
        let light = Field::new(Rect::new(0.0, 0.0, 1.0, 1.0), 200).map(|at, _| match at - iris {
            offset if offset.length() < 0.015 => 0.1,
            offset if offset.x.abs() < 0.05 && offset.y.abs() < 0.015 => 0.3,
            _ => 0.75 - 0.3 * at.y,
        });
        let levelled = levelled(&light, light.values.clone(), &[face]);
        assert!(
            levelled.at(iris) < 0.1 && levelled.at(white) > 0.25,
            "{}",
            levelled.at(white)
        );
    }

    #[test]
    fn a_face_that_is_lit_from_one_side_gets_a_lighter_shaded_cheek_and_keeps_black_eyes() {
        let face = Rect::new(0.25, 0.25, 0.75, 0.75);
        let [lit, shaded] = [(0.35, 0.52), (0.65, 0.52)].map(Point::from);
        let eyes = [(0.42, 0.42), (0.58, 0.42)].map(Point::from);
        let light = Field::new(Rect::new(0.0, 0.0, 1.0, 1.0), 200).map(|at, _| match at {
            _ if eyes.iter().any(|eye| eye.distance(at) < 0.035) || !face.contains(at) => 0.08,
            _ => 0.6 - 1.5 * (at.x - 0.5),
        });
        let levelled = levelled(&light, light.values.clone(), &[face]);
        let shares = [&light, &levelled].map(|light| light.at(shaded) / light.at(lit));
        assert!(shares[1] > shares[0] + 0.05, "{shares:?}");
        assert!(eyes.iter().all(|&eye| levelled.at(eye) < 0.08));
    }
}
