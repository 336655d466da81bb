//! Evening out the ink of a line of varying density. Where a strand turns back, its neighbours crowd behind the turn
//! and leave a void ahead of it, which would show as a pockmark in a shadow. Lengths are in pitches.

use kurbo::{Line, Point, Rect, Vec2};

use super::stitch::segments_cross;
use super::stripes::StripeField;
use crate::base::{Field, SpatialGrid, parallel, smoothstep};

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
const FADING_DEPTHS: [f64; 2] = [1.5, 6.0];
/// Round a place where the evening made strands cross, it is turned off within the first distance, and fades in up to the second.
const FADING_DISTANCES: [f64; 2] = [1.0, 5.0];
/// The side of the squares in which crossings are looked for.
const SEARCH_SIDE: f64 = 2.0;

fn ramp(value: f64, [from, to]: [f64; 2]) -> f64 {
    smoothstep(((value - from) / (to - from)).clamp(0.0, 1.0))
}

/// Returns the line with its ink evened out, and with no more crossings than it had.
pub fn even_out_ink(line: &[Point], field: &StripeField) -> Vec<Point> {
    let mut freedoms = vec![1.0; line.len()];
    // Each pass pins at least one more point, so the loop ends. Nearly always the first pass is the last.
    loop {
        let evened = diffused(line, &freedoms, field);
        let mut crossing = crossing_points(&evened, field.size.to_rect());
        crossing.retain(|&index| freedoms[index] > 0.0);
        if crossing.is_empty() {
            return evened;
        }
        let mut pinned = SpatialGrid::new(field.size.to_rect(), FADING_DISTANCES[1]);
        crossing
            .into_iter()
            .for_each(|index| pinned.insert(line[index], line[index]));
        for (freedom, &at) in freedoms.iter_mut().zip(line) {
            let limits = pinned
                .near(at, FADING_DISTANCES[1])
                .map(|pin| ramp((at - *pin).length(), FADING_DISTANCES));
            *freedom = limits.fold(*freedom, f64::min);
        }
    }
}

/// The indices of the ends of all segments that cross another.
fn crossing_points(line: &[Point], area: Rect) -> Vec<usize> {
    let (mut grid, mut found) = (SpatialGrid::new(area, SEARCH_SIDE), Vec::new());
    let segment = |index: usize| Line::new(line[index], line[index + 1]);
    for index in 0..line.len().saturating_sub(1) {
        let bounds = Rect::from_points(line[index], line[index + 1]);
        for &earlier in grid.within(bounds) {
            if earlier + 1 < index && segments_cross(segment(earlier), segment(index)) {
                found.extend([earlier, earlier + 1, index, index + 1]);
            }
        }
        grid.insert_over(bounds, index);
    }
    found
}

/// Moves the line down the gradient of its excess ink. Each point takes its share, from 0 to 1, of the move from `freedoms`.
fn diffused(line: &[Point], freedoms: &[f64], field: &StripeField) -> Vec<Point> {
    let mut line = line.to_vec();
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
        line = parallel::map(line.len(), |index| {
            let slope = |by: Vec2| {
                (excess.at(line[index] + by) - excess.at(line[index] - by)) / (2.0 * SAMPLE_STEP)
            };
            let shift = -DIFFUSION
                * variance
                * Vec2::new(
                    slope(Vec2::new(SAMPLE_STEP, 0.0)),
                    slope(Vec2::new(0.0, SAMPLE_STEP)),
                );
            // The fading goes by where the point is now, or strands would be driven into those that stay.
            let fading = (1.0 - ramp((field.spacing)(line[index]), FADING_SPACINGS))
                * ramp((field.depth)(line[index]), FADING_DEPTHS);
            line[index]
                + shift * (fading * freedoms[index] * MAX_MOVE / shift.length().max(MAX_MOVE))
        });
    }
    line
}
