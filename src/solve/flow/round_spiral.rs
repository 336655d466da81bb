//! An exact spiral for a disc or a ring, which needs no joints between its laps and no relaxing. Lengths are in pitches.

use std::f64::consts::{PI, TAU};

use kurbo::Point;

use super::PARTICLE_SPACING;
use super::region::Region;
use crate::base::curves::unit_vector;

/// A region is round if its depth nowhere differs from a ring's by more than this share of its radius, or the second
/// number in pitches.
const TOLERANCE: (f64, f64) = (0.02, 0.45);
/// The distance that the line keeps from the outline, and from the centre of a disc.
const CLEARANCE: f64 = 0.45;
const MIN_RADIUS: f64 = 0.9;
/// How far before the top the line begins, in radians, so that its first words stand upright.
const OPENING_ANGLE: f64 = 0.75;

/// The points of a spiral that winds inwards, clockwise unless `opening` is negative, or `None` if the region is not
/// round. One pitch is `spacing` of the region's units.
pub fn round_spiral(region: &Region, spacing: f64, opening: f64) -> Option<Vec<Point>> {
    let (centre, outer) = (region.size.to_rect().center(), region.size.max_side() / 2.0);
    let hole = Some(-region.depth.at(centre)).filter(|&radius| radius > 0.0);
    let is_round = region
        .depth
        .points()
        .filter(|(at, _)| at.distance(centre) < outer + 1.0)
        .all(|(at, depth)| {
            let distance = at.distance(centre);
            (depth - (outer - distance).min(hole.map_or(f64::MAX, |hole| distance - hole))).abs()
                < (TOLERANCE.0 * outer).max(TOLERANCE.1)
        });
    let (first, last) = (
        outer / spacing - CLEARANCE,
        hole.map_or(MIN_RADIUS, |hole| hole / spacing + CLEARANCE),
    );
    (is_round && first - last > 1.0).then(|| {
        let angles = std::iter::successors(Some(0.0), |angle| {
            Some(angle + PARTICLE_SPACING / (first - angle / TAU))
        });
        let point = |angle: f64| {
            Point::ZERO.lerp(centre, spacing.recip())
                + unit_vector(opening.signum() * (angle - OPENING_ANGLE) - PI / 2.0)
                    * (first - angle / TAU)
        };
        angles
            .take_while(|angle| first - angle / TAU >= last)
            .map(point)
            .collect()
    })
}
