//! A line that follows a shape's outline inwards. It goes round the contours of the depth field, called laps, one after
//! another. A lap that the spiral misses, such as one in a heart's second lobe, is added as a detour.

use std::f64::consts::PI;
use std::ops::Range;

use kurbo::{Line, Point, Vec2};

use super::region::Region;
use super::stitch::segments_cross;
use super::{PARTICLE_SPACING, Particle};
use crate::base::curves::{length, resampled};
use crate::base::setting_name::METHOD;
use crate::base::{Result, SpatialGrid, refuse};

/// The number of nodes that are left out of a lap where the line steps on to the next lap.
const STEP_GAP: usize = 5;
/// The number of steps along a lap between the two joints of a detour.
const DETOUR_GAP: usize = 3;
/// The distance within which two laps are neighbours, in pitches.
const NEIGHBOUR_DISTANCE: f64 = 1.7;
/// The length of the shortest lap, in pitches. A shorter contour is only noise on the shape's medial axis.
const MIN_LAP_LENGTH: f64 = 2.5;

/// The nodes of all laps, linked into a line. A joint is a link from one lap to another.
struct Laps {
    positions: Vec<Point>,
    /// The index of each node's successor, or `usize::MAX` at the end of the line.
    next: Vec<usize>,
    lap_of: Vec<usize>,
    laps: Vec<Range<usize>>,
    grid: SpatialGrid<usize>,
    /// Whether each node's lap is already part of the line.
    used: Vec<bool>,
    /// Whether each node is too near a joint to take another joint.
    near_joint: Vec<bool>,
}

/// Finds a spiral that starts along the top of the region, running left if `opening` is negative and otherwise right.
pub fn spiral(region: &Region, opening: f64) -> Result<Vec<Particle>> {
    // A cosine of the depth is zero on every lap, so one contour tracing finds all the laps.
    let waves = region.depth.map(|_, depth| -libm::cos(PI * depth.max(0.0)));
    let mut contours: Vec<Vec<Point>> = waves
        .contours(0.0)
        .into_iter()
        .filter(|lap| length(lap) > MIN_LAP_LENGTH)
        .collect();
    let outermost = |lap: &&Vec<Point>| region.depth.at(lap[0]) < 1.0 && area(lap) < 0.0;
    let areas: Vec<f64> = contours
        .iter()
        .filter(outermost)
        .map(|lap| -area(lap))
        .collect();
    if areas
        .iter()
        .filter(|&&area| 10.0 * area > areas.iter().copied().fold(0.0, f64::max))
        .count()
        > 1
    {
        refuse!(
            "{METHOD} spiral ends in the middle and cannot bridge a shape in several pieces; use {METHOD} backtrack"
        );
    }
    contours
        .iter_mut()
        .filter(|lap| (area(lap) < 0.0) == (opening >= 0.0))
        .for_each(|lap| lap.reverse());
    let mut laps = Laps::new(&contours, region.depth.area);
    let direction_sign = if opening < 0.0 { -1.0 } else { 1.0 };
    let height =
        |&node: &usize| laps.positions[node].y + 0.02 * direction_sign * laps.positions[node].x;
    let Some(top) = (0..laps.positions.len()).min_by(|a, b| height(a).total_cmp(&height(b))) else {
        return Ok(Vec::new());
    };
    let is_horizontal = |&node: &usize| {
        (laps.positions[laps.next[node]] - laps.positions[node]).x * direction_sign
            > 0.8 * PARTICLE_SPACING
    };
    let first = (0..=(opening.abs() / PARTICLE_SPACING) as usize)
        .map(|back| laps.before(top, back))
        .take_while(is_horizontal)
        .last()
        .unwrap_or(top);
    laps.wind_from(first);
    while laps.add_detours(first) {}
    Ok(laps
        .line(first)
        .map(|node| Particle {
            at: laps.positions[node],
            velocity: Vec2::ZERO,
            is_bridge: false,
        })
        .collect())
}

/// The signed area of a lap, which is positive if the lap runs clockwise.
fn area(lap: &[Point]) -> f64 {
    lap.windows(2)
        .map(|pair| pair[0].to_vec2().cross(pair[1].to_vec2()))
        .sum::<f64>()
        / 2.0
}

impl Laps {
    fn new(contours: &[Vec<Point>], area: kurbo::Rect) -> Self {
        let (mut positions, mut next, mut lap_of, mut laps) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for contour in contours {
            let (first, count) = (
                positions.len(),
                (length(contour) / PARTICLE_SPACING).round() as usize,
            );
            positions.extend(
                resampled(contour, length(contour) / count as f64)
                    .into_iter()
                    .take(count),
            );
            next.extend((first + 1..positions.len()).chain([first]));
            lap_of.resize(positions.len(), laps.len());
            laps.push(first..positions.len());
        }
        let mut grid = SpatialGrid::new(area, NEIGHBOUR_DISTANCE);
        positions
            .iter()
            .enumerate()
            .for_each(|(node, &at)| grid.insert(at, node));
        Self {
            used: vec![false; positions.len()],
            near_joint: vec![false; positions.len()],
            positions,
            next,
            lap_of,
            laps,
            grid,
        }
    }

    /// The node that is `steps` nodes before `node` on its lap.
    fn before(&self, node: usize, steps: usize) -> usize {
        let lap = &self.laps[self.lap_of[node]];
        lap.start + (node - lap.start + lap.len() - steps % lap.len()) % lap.len()
    }

    /// The nearest node within [`NEIGHBOUR_DISTANCE`] whose lap is not yet part of the line.
    fn free_neighbour(&self, node: usize) -> Option<usize> {
        let at = self.positions[node];
        let around = self.grid.near(at, NEIGHBOUR_DISTANCE).copied();
        let distance_squared = |&other: &usize| self.positions[other].distance_squared(at);
        around
            .filter(|&other| {
                !self.used[other]
                    && distance_squared(&other) < NEIGHBOUR_DISTANCE * NEIGHBOUR_DISTANCE
            })
            .min_by(|a, b| distance_squared(a).total_cmp(&distance_squared(b)))
    }

    /// Whether a straight joint between two nodes would cross no lap and no earlier joint.
    fn is_clear(&self, from: usize, to: usize) -> bool {
        /// A joint is shorter than twice [`NEIGHBOUR_DISTANCE`], so two joints that cross begin within this distance of
        /// each other.
        const SEARCH_RADIUS: f64 = 4.0 * NEIGHBOUR_DISTANCE;
        let joint = Line::new(self.positions[from], self.positions[to]);
        !self.grid.near(joint.p0, SEARCH_RADIUS).any(|&node| {
            self.positions
                .get(self.next[node])
                .is_some_and(|&next| segments_cross(joint, Line::new(self.positions[node], next)))
        })
    }

    /// The direction of the lap at a node.
    fn heading(&self, node: usize) -> Vec2 {
        self.positions[node] - self.positions[self.before(node, 1)]
    }

    fn mark_joint(&mut self, node: usize) {
        let after = self.before(
            node,
            self.laps[self.lap_of[node]].len() * STEP_GAP - STEP_GAP,
        );
        for back in 0..3 * STEP_GAP {
            let near = self.before(after, back);
            self.near_joint[near] = true;
        }
    }

    /// Links laps into a spiral that starts at the node `first`.
    fn wind_from(&mut self, first: usize) {
        let mut start = Some(first);
        while let Some(node) = start {
            self.used[self.laps[self.lap_of[node]].clone()].fill(true);
            self.mark_joint(node);
            // The next lap may be out of reach here, as it is in a lobe, so the line may step over to it sooner.
            let lap = self.laps[self.lap_of[node]].len();
            let step = (0..lap / 3).find_map(|sooner| {
                let (beside, last) = (
                    self.before(node, sooner + 1),
                    self.before(node, STEP_GAP + sooner),
                );
                // The laps around two holes run in opposite directions, so a detour joins them instead.
                let can_continue = |&onward: &usize| {
                    self.heading(onward).dot(self.heading(beside)) > 0.0
                        && self.is_clear(last, onward)
                };
                Some((sooner, self.free_neighbour(beside).filter(can_continue)?))
            });
            let last = self.before(node, STEP_GAP + step.map_or(0, |(sooner, _)| sooner));
            (0..step.map_or(0, |(sooner, _)| sooner))
                .for_each(|back| self.mark_joint(self.before(node, back)));
            start = step.map(|(_, onward)| onward);
            self.next[last] = start.unwrap_or(usize::MAX);
        }
    }

    /// Adds a detour into each unused lap beside the line, round that lap backwards, and out again. Returns whether any
    /// detour was added.
    fn add_detours(&mut self, first: usize) -> bool {
        let mut joined = false;
        for node in self.line(first).collect::<Vec<_>>() {
            let onward: Vec<usize> = self.line(node).take(DETOUR_GAP + 1).collect();
            let rejoin = onward[onward.len() - 1];
            if onward.len() <= DETOUR_GAP || onward.iter().any(|&node| self.near_joint[node]) {
                continue;
            }
            let (Some(entry), Some(exit)) =
                (self.free_neighbour(node), self.free_neighbour(rejoin))
            else {
                continue;
            };
            let lap = self.laps[self.lap_of[entry]].clone();
            let is_backwards = self.before(exit, DETOUR_GAP) == entry;
            let is_beside = is_backwards || self.before(entry, DETOUR_GAP) == exit;
            let joints = [(node, entry), (exit, rejoin)];
            let [way_in, way_out] =
                joints.map(|(from, to)| Line::new(self.positions[from], self.positions[to]));
            if !is_beside
                || segments_cross(way_in, way_out)
                || !joints.iter().all(|&(from, to)| self.is_clear(from, to))
            {
                continue;
            }
            if is_backwards {
                lap.clone()
                    .for_each(|each| self.next[each] = self.before(each, 1));
            }
            (self.next[node], self.next[exit], joined) = (entry, rejoin, true);
            self.used[lap].fill(true);
            [node, rejoin, entry, exit]
                .into_iter()
                .for_each(|end| self.mark_joint(end));
        }
        joined
    }

    /// The nodes of the line, from `from` to the end.
    fn line(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&node| {
            Some(self.next[node]).filter(|&next| next != usize::MAX)
        })
    }
}
