//! The radial layout of the play tree. Angles are in revolutions. Each ring keeps the order of its parents, so that no
//! two lines cross.

use crate::base::Rng;
use crate::modes::duel::play_tree::PlayTree;

/// The share of a crowded ring, from 0 to 1, that the minimum gaps between its choices add up to.
const MAX_RING_FILL: f64 = 0.88;
/// The gap kept between choices in an uncrowded ring, as a share of the outermost ring's circumference.
const PREFERRED_GAP: f64 = 0.03;

/// Returns the angle of each choice in each ring, in revolutions.
pub fn fan_out(lines: &PlayTree, rng: &mut Rng) -> Vec<Vec<f64>> {
    let rings = &lines.0;
    let mut angles: Vec<Vec<f64>> = Vec::new();
    for ring in rings {
        let even = |i: usize| i as f64 / ring.len() as f64;
        let parent = |i: usize| {
            angles
                .last()
                .map_or(even(i), |before| before[ring[i].parent])
        };
        let shift = (0..ring.len()).map(|i| parent(i) - even(i)).sum::<f64>() / ring.len() as f64;
        let pull = (ring.len() as f64 / 60.0).min(1.0);
        angles.push(
            (0..ring.len())
                .map(|i| parent(i) + pull * (even(i) + shift - parent(i)))
                .collect(),
        );
    }

    // Each iteration pulls a choice towards its parent and children to straighten the lines, then pushes neighbours
    // apart.
    for _ in 0..150 {
        for turn in 1..rings.len() {
            let children = mean_child_angles(lines, &angles, turn);
            for (i, choice) in rings[turn].iter().enumerate() {
                let parent = angles[turn - 1][choice.parent];
                angles[turn][i] += 0.3
                    * (children[i].map_or(parent, |children| (parent + children) / 2.0)
                        - angles[turn][i]);
            }
            let preferred_gap = PREFERRED_GAP * rings.len() as f64 / (turn + 1) as f64;
            spread(
                &mut angles[turn],
                preferred_gap.min(MAX_RING_FILL / rings[turn].len() as f64),
            );
        }
    }

    let (first, swirl) = (rng.unit(), rng.between(0.05, 0.13) * rng.pick(&[-1.0, 1.0]));
    for (turn, ring) in angles.iter_mut().enumerate() {
        ring.iter_mut()
            .for_each(|angle| *angle += first + swirl * turn as f64 / rings.len() as f64);
    }
    angles
}

/// Sorts a ring's angles and moves them at least `gap` revolutions apart, including the last from the first.
fn spread(ring: &mut [f64], gap: f64) {
    ring.sort_by(f64::total_cmp);
    // One copy is pushed only forwards and another only backwards, so that their mean favours neither direction.
    let (mut forwards, mut backwards, last) = (ring.to_vec(), ring.to_vec(), ring.len() - 1);
    for _ in 0..2 {
        forwards[0] = forwards[0].max(forwards[last] - 1.0 + gap);
        backwards[last] = backwards[last].min(backwards[0] + 1.0 - gap);
        for i in 1..=last {
            forwards[i] = forwards[i].max(forwards[i - 1] + gap);
            backwards[last - i] = backwards[last - i].min(backwards[last - i + 1] - gap);
        }
    }
    (0..=last).for_each(|i| ring[i] = (forwards[i] + backwards[i]) / 2.0);
}

/// The mean angle of each choice's children, or `None` for a choice that has no children.
fn mean_child_angles(lines: &PlayTree, angles: &[Vec<f64>], turn: usize) -> Vec<Option<f64>> {
    let mut sums = vec![(0.0, 0.0); angles[turn].len()];
    for (child, angle) in lines
        .0
        .get(turn + 1)
        .into_iter()
        .flatten()
        .zip(angles.get(turn + 1).into_iter().flatten())
    {
        sums[child.parent] = (sums[child.parent].0 + angle, sums[child.parent].1 + 1.0);
    }
    sums.into_iter()
        .map(|(sum, count)| (count > 0.0).then(|| sum / count))
        .collect()
}

/// The rate of change of the angle at each choice, in revolutions per ring.
pub fn slopes(lines: &PlayTree, angles: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let ring = |turn: usize| {
        let slope = |(i, children): (usize, Option<f64>)| {
            let before = turn.checked_sub(1).map_or(angles[turn][i], |before| {
                angles[before][lines.0[turn][i].parent]
            });
            (children.unwrap_or(angles[turn][i]) - before) / 2.0
        };
        mean_child_angles(lines, angles, turn)
            .into_iter()
            .enumerate()
            .map(slope)
            .collect()
    };
    (0..angles.len()).map(ring).collect()
}
