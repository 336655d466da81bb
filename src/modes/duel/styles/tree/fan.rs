//! Laying out the lines of play round a circle. Angles are in whole turns, and each ring keeps the
//! order of its parents, so that no two lines cross.

use crate::base::Rng;
use crate::modes::duel::lines::PlayTree;

/// The share of a ring that its choices take up between them, when there are many.
const CROWDING: f64 = 0.88;
/// The most room that one choice asks for, in turns of the outermost ring.
const ELBOW_ROOM: f64 = 0.03;

/// The angle of each choice in each ring.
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

    // Each choice is drawn towards its parent and its children, and pushed off its neighbours.
    for _ in 0..150 {
        for turn in 1..rings.len() {
            let children = mean_children(lines, &angles, turn);
            for (i, choice) in rings[turn].iter().enumerate() {
                let parent = angles[turn - 1][choice.parent];
                angles[turn][i] += 0.3
                    * (children[i].map_or(parent, |children| (parent + children) / 2.0)
                        - angles[turn][i]);
            }
            let elbow_room = ELBOW_ROOM * rings.len() as f64 / (turn + 1) as f64;
            spread(
                &mut angles[turn],
                elbow_room.min(CROWDING / rings[turn].len() as f64),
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

/// Puts a ring in order, at least `gap` apart all the way round.
fn spread(ring: &mut [f64], gap: f64) {
    ring.sort_by(f64::total_cmp);
    // Pushed forwards only, pushed backwards only, and then halfway between, which favours neither side.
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

fn mean_children(lines: &PlayTree, angles: &[Vec<f64>], turn: usize) -> Vec<Option<f64>> {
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

/// How much the angle changes in one ring, at each choice.
pub fn slopes(lines: &PlayTree, angles: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let ring = |turn: usize| {
        let slope = |(i, children): (usize, Option<f64>)| {
            let before = turn.checked_sub(1).map_or(angles[turn][i], |before| {
                angles[before][lines.0[turn][i].parent]
            });
            (children.unwrap_or(angles[turn][i]) - before) / 2.0
        };
        mean_children(lines, angles, turn)
            .into_iter()
            .enumerate()
            .map(slope)
            .collect()
    };
    (0..angles.len()).map(ring).collect()
}
