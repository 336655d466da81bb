//! A line that follows a shape's outline inwards. It goes round the contours of depth one after another,
//! and takes in those that lie apart, such as a heart's second lobe, by a turn in and out again.

use std::f64::consts::PI;
use std::ops::Range;

use kurbo::{Line, Point, Vec2};

use super::region::Region;
use super::stitch::cross;
use super::{Particle, SPACING};
use crate::base::curves::{length, resampled};
use crate::base::setting_name::METHOD;
use crate::base::{Result, SpatialGrid, refuse};

/// The beads that are left out of a lap where the line steps on to the next, and where it turns into one.
const STEP_GAP: usize = 5;
const TURN_GAP: usize = 3;
/// Laps that are no further apart than this are neighbours.
const NEIGHBOURING: f64 = 1.7;
/// A shorter contour is only a ripple on the shape's spine.
const SHORTEST_LAP: f64 = 2.5;

/// Every lap's beads, each with the one that follows it on the line.
struct Laps {
    places: Vec<Point>,
    next: Vec<usize>,
    lap_of: Vec<usize>,
    laps: Vec<Range<usize>>,
    grid: SpatialGrid<usize>,
    /// Whether each bead is on the line, and whether it is too near a joint to take another.
    used: Vec<bool>,
    near_joint: Vec<bool>,
}

/// It sets out along the top, the way of `opening`.
pub fn spiral(region: &Region, opening: f64) -> Result<Vec<Particle>> {
    // One wave over the depth is zero on every lap, so a single tracing finds them all.
    let waves = region.depth.map(|_, depth| -libm::cos(PI * depth.max(0.0)));
    let mut contours: Vec<Vec<Point>> = waves
        .contours(0.0)
        .into_iter()
        .filter(|lap| length(lap) > SHORTEST_LAP)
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
    let way = if opening < 0.0 { -1.0 } else { 1.0 };
    let height = |&particle: &usize| laps.places[particle].y + 0.02 * way * laps.places[particle].x;
    let Some(top) = (0..laps.places.len()).min_by(|a, b| height(a).total_cmp(&height(b))) else {
        return Ok(Vec::new());
    };
    let is_level = |&particle: &usize| {
        (laps.places[laps.next[particle]] - laps.places[particle]).x * way > 0.8 * SPACING
    };
    let first = (0..=(opening.abs() / SPACING) as usize)
        .map(|back| laps.before(top, back))
        .take_while(is_level)
        .last()
        .unwrap_or(top);
    laps.wind_from(first);
    while laps.take_in_neighbours(first) {}
    Ok(laps
        .line(first)
        .map(|particle| Particle {
            at: laps.places[particle],
            speed: Vec2::ZERO,
            is_bridge: false,
        })
        .collect())
}

/// Positive if it runs clockwise.
fn area(lap: &[Point]) -> f64 {
    lap.windows(2)
        .map(|pair| pair[0].to_vec2().cross(pair[1].to_vec2()))
        .sum::<f64>()
        / 2.0
}

impl Laps {
    fn new(contours: &[Vec<Point>], area: kurbo::Rect) -> Self {
        let (mut places, mut next, mut lap_of, mut laps) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for contour in contours {
            let (first, count) = (places.len(), (length(contour) / SPACING).round() as usize);
            places.extend(
                resampled(contour, length(contour) / count as f64)
                    .into_iter()
                    .take(count),
            );
            next.extend((first + 1..places.len()).chain([first]));
            lap_of.resize(places.len(), laps.len());
            laps.push(first..places.len());
        }
        let mut grid = SpatialGrid::new(area, NEIGHBOURING);
        places
            .iter()
            .enumerate()
            .for_each(|(particle, &at)| grid.insert(at, particle));
        Self {
            used: vec![false; places.len()],
            near_joint: vec![false; places.len()],
            places,
            next,
            lap_of,
            laps,
            grid,
        }
    }

    /// So many beads back along its lap.
    fn before(&self, particle: usize, places: usize) -> usize {
        let lap = &self.laps[self.lap_of[particle]];
        lap.start + (particle - lap.start + lap.len() - places % lap.len()) % lap.len()
    }

    /// The nearest bead of another lap, if that lap is not on the line yet.
    fn free_neighbour(&self, particle: usize) -> Option<usize> {
        let at = self.places[particle];
        let around = self.grid.near(at, NEIGHBOURING).copied();
        let apart = |&other: &usize| self.places[other].distance_squared(at);
        around
            .filter(|&other| !self.used[other] && apart(&other) < NEIGHBOURING * NEIGHBOURING)
            .min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    /// Whether a straight joint between two beads would cross no lap and no earlier joint.
    fn is_clear(&self, from: usize, to: usize) -> bool {
        /// A joint is under twice [`NEIGHBOURING`] long, so two joints that cross begin within this distance of each other.
        const REACH: f64 = 4.0 * NEIGHBOURING;
        let joint = Line::new(self.places[from], self.places[to]);
        !self.grid.near(joint.p0, REACH).any(|&particle| {
            self.places
                .get(self.next[particle])
                .is_some_and(|&next| cross(joint, Line::new(self.places[particle], next)))
        })
    }

    /// The direction of a bead's lap.
    fn heading(&self, particle: usize) -> Vec2 {
        self.places[particle] - self.places[self.before(particle, 1)]
    }

    fn mark_joint(&mut self, particle: usize) {
        let after = self.before(
            particle,
            self.laps[self.lap_of[particle]].len() * STEP_GAP - STEP_GAP,
        );
        for back in 0..3 * STEP_GAP {
            let near = self.before(after, back);
            self.near_joint[near] = true;
        }
    }

    fn wind_from(&mut self, first: usize) {
        let mut start = Some(first);
        while let Some(particle) = start {
            self.used[self.laps[self.lap_of[particle]].clone()].fill(true);
            self.mark_joint(particle);
            // Where the next lap has drawn away, as it does from a lobe, this one steps over to it sooner.
            let lap = self.laps[self.lap_of[particle]].len();
            let step = (0..lap / 3).find_map(|sooner| {
                let (beside, last) = (
                    self.before(particle, sooner + 1),
                    self.before(particle, STEP_GAP + sooner),
                );
                // The laps of two holes run against each other, and are joined by a turn instead.
                let leads_on = |&onward: &usize| {
                    self.heading(onward).dot(self.heading(beside)) > 0.0
                        && self.is_clear(last, onward)
                };
                Some((sooner, self.free_neighbour(beside).filter(leads_on)?))
            });
            let last = self.before(particle, STEP_GAP + step.map_or(0, |(sooner, _)| sooner));
            (0..step.map_or(0, |(sooner, _)| sooner))
                .for_each(|back| self.mark_joint(self.before(particle, back)));
            start = step.map(|(_, onward)| onward);
            self.next[last] = start.unwrap_or(usize::MAX);
        }
    }

    /// Turns into each lap that lies beside the line, round it backwards, and out again. False if none does.
    fn take_in_neighbours(&mut self, first: usize) -> bool {
        let mut joined = false;
        for particle in self.line(first).collect::<Vec<_>>() {
            let onward: Vec<usize> = self.line(particle).take(TURN_GAP + 1).collect();
            let rejoin = onward[onward.len() - 1];
            if onward.len() <= TURN_GAP || onward.iter().any(|&particle| self.near_joint[particle])
            {
                continue;
            }
            let (Some(entry), Some(exit)) =
                (self.free_neighbour(particle), self.free_neighbour(rejoin))
            else {
                continue;
            };
            let lap = self.laps[self.lap_of[entry]].clone();
            let is_backwards = self.before(exit, TURN_GAP) == entry;
            let is_beside = is_backwards || self.before(entry, TURN_GAP) == exit;
            let joints = [(particle, entry), (exit, rejoin)];
            let [way_in, way_out] =
                joints.map(|(from, to)| Line::new(self.places[from], self.places[to]));
            if !is_beside
                || cross(way_in, way_out)
                || !joints.iter().all(|&(from, to)| self.is_clear(from, to))
            {
                continue;
            }
            if is_backwards {
                lap.clone()
                    .for_each(|each| self.next[each] = self.before(each, 1));
            }
            (self.next[particle], self.next[exit], joined) = (entry, rejoin, true);
            self.used[lap].fill(true);
            [particle, rejoin, entry, exit]
                .into_iter()
                .for_each(|end| self.mark_joint(end));
        }
        joined
    }

    fn line(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&particle| {
            Some(self.next[particle]).filter(|&next| next != usize::MAX)
        })
    }
}
