//! Evening out the ink of a line of varying density. Where a strand turns back, its neighbours crowd behind the turn
//! and leave a void ahead of it, which would show as a pockmark in a shadow. Lengths are in pitches.

use kurbo::{Point, Vec2};

use super::stripes::StripeField;
use crate::base::{Field, parallel, smoothstep};

/// The distance between the samples of the ink's density.
const SAMPLE_STEP: f64 = 0.5;
/// The radius by which the ink is blurred in each iteration, in samples. A turn adds two strands, which have to be spread
/// over many others before they are not seen.
const BLUR_RADII: [usize; 10] = [12, 8, 8, 5, 5, 3, 3, 2, 1, 1];
/// The distance that a point moves for each unit of the density's gradient, relative to the variance of the blur.
const DIFFUSION: f64 = 2.2;
/// The most that a point moves in one iteration.
const MAX_MOVE: f64 = 0.3;
/// The evening fades out between these strand spacings, since single strands are seen in the paler parts.
const FADING_SPACINGS: [f64; 2] = [1.5, 2.4];
/// It fades in between these depths inside the outline, so that the outline stays in place.
const FADING_DEPTHS: [f64; 2] = [1.5, 4.0];

/// Moves the line down the gradient of its excess ink. All points follow one smooth field, so no strands come to cross.
pub fn even_out_ink(line: &mut [Point], field: &StripeField) {
    let [cols, rows] =
        [field.size.width, field.size.height].map(|side| (side / SAMPLE_STEP) as usize + 2);
    let blank = Field {
        area: field.size.to_rect(),
        cols,
        rows,
        values: vec![0.0; cols * rows],
    };
    let (step, shortfall) = (
        blank.step(),
        blank.map(|at, _| -f64::from((field.depth)(at) > 0.0) / (field.spacing)(at)),
    );
    let ramp = |value: f64, [from, to]: [f64; 2]| {
        smoothstep(((value - from) / (to - from)).clamp(0.0, 1.0))
    };
    let freedom = |at: Point| {
        (1.0 - ramp((field.spacing)(at), FADING_SPACINGS)) * ramp((field.depth)(at), FADING_DEPTHS)
    };
    let freedoms = parallel::map(line.len(), |index| freedom(line[index]));
    for radius in BLUR_RADII {
        let mut excess = shortfall.clone();
        for pair in line.windows(2) {
            excess.add(
                pair[0].midpoint(pair[1]),
                (pair[1] - pair[0]).length() / (step.x * step.y),
            );
        }
        let (excess, variance) = (
            excess.blurred(radius),
            (radius * (radius + 1)) as f64 * SAMPLE_STEP * SAMPLE_STEP,
        );
        let moved = parallel::map(line.len(), |index| {
            let slope = |by: Vec2| {
                (excess.at(line[index] + by) - excess.at(line[index] - by)) / (2.0 * SAMPLE_STEP)
            };
            let shift = -DIFFUSION
                * variance
                * Vec2::new(
                    slope(Vec2::new(SAMPLE_STEP, 0.0)),
                    slope(Vec2::new(0.0, SAMPLE_STEP)),
                );
            line[index] + shift * (freedoms[index] * MAX_MOVE / shift.length().max(MAX_MOVE))
        });
        line.copy_from_slice(&moved);
    }
}
