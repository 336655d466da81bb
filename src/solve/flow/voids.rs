//! Closing the small voids ahead of a line's hairpins, which show as pale spots in the shadows of a portrait.
//! Lengths are in local strand spacings unless stated otherwise.

use kurbo::{Point, Rect, Vec2};

use super::stripes::StripeField;
use crate::base::{SpatialGrid, parallel};

/// Voids are closed only where strands are less than this many pitches apart. Elsewhere the picture is pale anyway.
const MAX_SPACING: f64 = 2.2;
/// A place is void if it is further than this from the line. Midway between two strands, the distance is a half.
const VOID_DISTANCE: f64 = 0.53;
/// Places are sampled this far apart, up to this many steps from a hairpin.
const SAMPLE_STEP: f64 = 0.2;
const SAMPLE_REACH: i32 = 8;
const ITERATIONS: usize = 14;
/// The most that a point moves in one iteration, and the nearest that it comes to another strand by doing so.
const MAX_MOVE: f64 = 0.09;
const CLEARANCE: f64 = 0.62;
/// The shares of a point's move that it and its neighbours along the line make, which keeps the line smooth.
const SPREAD: [f64; 5] = [0.35, 0.75, 1.0, 0.75, 0.35];

pub fn close_voids(line: &mut [Point], field: &StripeField) {
    let area: Rect = field.size.to_rect();
    let mut grid = SpatialGrid::new(area, 1.5);
    line.iter()
        .enumerate()
        .for_each(|(index, &at)| grid.insert(at, index));
    // A void pulls the nearest point of the line, by as much as that is too far away.
    let pull = |line: &[Point], at: Point| {
        let spacing = (field.spacing)(at);
        let distance = |index: &usize| line[*index].distance_squared(at);
        let nearest = *grid
            .near(at, 1.3 * spacing)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let way = at - line[nearest];
        let excess = way.length() - VOID_DISTANCE * spacing;
        (excess > 0.0).then(|| (nearest, way.normalize() * excess.min(MAX_MOVE * spacing)))
    };

    let is_hairpin = |&index: &usize| {
        (line[index - 1] - line[index - 2]).dot(line[index + 2] - line[index + 1]) < 0.0
    };
    let mut hairpins: Vec<usize> = (2..line.len().saturating_sub(2))
        .filter(is_hairpin)
        .collect();
    hairpins.dedup_by(|next, first| *next - *first < SPREAD.len());
    let voids_round = |hairpin: usize| -> Vec<Point> {
        let (tip, steps) = (line[hairpins[hairpin]], || -SAMPLE_REACH..=SAMPLE_REACH);
        let spacing = (field.spacing)(tip);
        if spacing > MAX_SPACING {
            return Vec::new();
        }
        let samples = steps().flat_map(|y| {
            steps().map(move |x| tip + Vec2::new(x.into(), y.into()) * SAMPLE_STEP * spacing)
        });
        samples
            .filter(|&at| (field.depth)(at) > spacing && pull(line, at).is_some())
            .collect()
    };
    let mut voids = parallel::map(hairpins.len(), voids_round).concat();

    for _ in 0..ITERATIONS {
        let pulls = parallel::map(voids.len(), |void| pull(line, voids[void]));
        // Each point's moves are averaged, with the strongest pulls counting most.
        let mut moves = std::collections::BTreeMap::<usize, (Vec2, f64)>::new();
        for &(nearest, pull) in pulls.iter().flatten() {
            for (index, share) in (nearest.saturating_sub(SPREAD.len() / 2)..line.len()).zip(SPREAD)
            {
                let (sum, weight) = moves.entry(index).or_default();
                (*sum, *weight) = (*sum + pull * share * pull.length(), *weight + pull.length());
            }
        }
        for (index, (sum, weight)) in moves {
            let (from, spacing) = (line[index], (field.spacing)(line[index]));
            let to = from + sum / weight;
            let is_approached = |&other: &usize| {
                other.abs_diff(index) > 2
                    && line[other].distance(to)
                        < (CLEARANCE * spacing).min(line[other].distance(from))
            };
            if !grid.near(to, 2.0 * spacing).any(is_approached) {
                line[index] = to;
            }
        }
        voids = voids
            .into_iter()
            .zip(pulls)
            .filter_map(|(void, pull)| pull.map(|_| void))
            .collect();
    }
}
