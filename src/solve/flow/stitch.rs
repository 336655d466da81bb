//! Joining loops into one line. Where two lie side by side, both are cut and each cut end turns back into the other.
//! A stitch that would cross anything is not made.

use kurbo::{CubicBez, Line, ParamCurve, Point, Rect, Vec2};

use super::SPACING;
use super::stripes::StripeField;
use crate::base::{SpatialGrid, parallel, scramble};

/// A loop of fewer beads is a speck.
const SPECK: usize = 9;
/// Ever less choosy passes: the beads from a stitch's middle to its cuts, and the widest gap that it spans, in spacings.
const PASSES: [(usize, f64); 3] = [(3, 1.35), (2, 1.8), (1, 2.6)];
/// How far a turn's handles reach, as a share of the way from the cut to the stitch's middle.
const HANDLES: f64 = 0.68;
/// What speaks against a place, beside an uneven gap: an edge of the picture, and chance, which scatters the stitches.
const EDGE_COST: f64 = 3.0;
const CHANCE: f64 = 0.25;
/// How often loops are smoothed, which opens the places where two all but touch.
const SMOOTHINGS: usize = 3;
/// Strands within so many spacings even each other out, so many times and by such a share of their unevenness.
const EVENING_REACH: f64 = 1.7;
const EVENINGS: usize = 14;
const EVENING: f64 = 0.1;
/// The side of the squares that beads are sorted into, and the longest that a step between beads is.
const SQUARE: f64 = 1.5;
const LONGEST_STEP: f64 = 4.0;
/// Bridges between a shape's pieces are looked for among about so many beads of their rims.
const RIM_SAMPLES: usize = 1500;
const NONE: usize = usize::MAX;

#[derive(Clone, Copy)]
struct LoopNode {
    at: Point,
    /// The one before it and the one after, or [`NONE`] once it is cut out.
    links: [usize; 2],
    ring: usize,
    /// A stitch has it.
    is_taken: bool,
}

struct LoopJoiner<'a> {
    field: &'a StripeField<'a>,
    nodes: Vec<LoopNode>,
    grid: SpatialGrid<usize>,
    /// For each loop, one that it has been joined to, or itself.
    joined: Vec<usize>,
}

/// One closed line through all the loops that can be joined, clockwise round the outside. Its end is not repeated.
pub fn stitched(field: &StripeField, loops: &[Vec<Point>], seed: u64) -> Vec<Point> {
    let grid = SpatialGrid::new(field.size.to_rect(), SQUARE);
    let mut joiner = LoopJoiner {
        field,
        nodes: Vec::new(),
        grid,

        joined: Vec::new(),
    };
    let mut rings = parallel::map(loops.len(), |ring| beaded(&loops[ring], field));
    rings.retain(|ring| ring.len() >= SPECK);
    for (ring, particles) in rings.iter().enumerate() {
        let (first, count) = (joiner.nodes.len(), particles.len());
        for (index, &at) in particles.iter().enumerate() {
            joiner.add(
                at,
                [count - 1, 1].map(|on| first + (index + on) % count),
                ring,
                false,
            );
        }
        joiner.joined.push(ring);
    }
    for (reach, widest) in PASSES {
        let places = joiner.side_by_side(widest, seed);
        joiner.join(places, reach);
    }
    while joiner.join(joiner.facing_pieces(), PASSES[1].0) > 0 {}
    joiner.even_out();
    joiner.longest()
}

/// A loop's beads, spaced as its strands are.
fn beaded(ring: &[Point], field: &StripeField) -> Vec<Point> {
    let steps: Vec<f64> = ring
        .windows(2)
        .map(|pair| pair[0].distance(pair[1]) / (SPACING * (field.spacing)(pair[0])))
        .collect();
    let whole: f64 = steps.iter().sum();
    let (count, mut particles, mut done) = (whole.round() as usize, Vec::new(), 0.0);
    for (pair, step) in ring.windows(2).zip(steps) {
        while particles.len() < count
            && particles.len() as f64 * whole / (count as f64) < done + step
        {
            particles.push(pair[0].lerp(
                pair[1],
                (particles.len() as f64 * whole / count as f64 - done) / step,
            ));
        }
        done += step;
    }
    let count = particles.len();
    (0..SMOOTHINGS).fold(particles, |particles, _| {
        (0..count)
            .map(|index| {
                particles[index].lerp(
                    particles[(index + count - 1) % count].midpoint(particles[(index + 1) % count]),
                    0.4,
                )
            })
            .collect()
    })
}

pub fn cross(one: Line, other: Line) -> bool {
    let parts = |line: Line, other: Line| {
        let side = |point: Point| (line.p1 - line.p0).cross(point - line.p0);
        side(other.p0) * side(other.p1) < 0.0
    };
    parts(one, other) && parts(other, one)
}

impl LoopJoiner<'_> {
    fn add(&mut self, at: Point, links: [usize; 2], ring: usize, is_taken: bool) {
        self.grid.insert(at, self.nodes.len());
        self.nodes.push(LoopNode {
            at,
            links,
            ring,
            is_taken,
        });
    }

    /// The nodes in and just outside an area that are still on a line.
    fn near(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.grid
            .within(area)
            .copied()
            .filter(|&node| self.nodes[node].links[0] != NONE)
    }

    fn heading(&self, node: usize) -> Vec2 {
        let [before, after] = self.nodes[node].links.map(|node| self.nodes[node].at);
        (after - before) / (after - before).length().max(1e-9)
    }

    fn root(&mut self, mut ring: usize) -> usize {
        while self.joined[ring] != ring {
            self.joined[ring] = self.joined[self.joined[ring]];
            ring = self.joined[ring];
        }
        ring
    }

    /// Pairs of beads on different loops that a stitch could join, each with its cost.
    fn side_by_side(&self, widest: f64, seed: u64) -> Vec<(f64, usize, usize)> {
        let sizes = self.sizes();
        let largest = (0..sizes.len()).max_by_key(|&ring| sizes[ring]);
        let partner = |one: usize| {
            let LoopNode {
                at, ring, is_taken, ..
            } = self.nodes[one];
            // The largest is found by the others, which spares nearly all the work of the later passes.
            (!is_taken && Some(ring) != largest).then_some(())?;
            let spacing = (self.field.spacing)(at);
            let others = self
                .near(Rect::from_points(at, at).inset(widest * spacing))
                .filter(|&other| self.nodes[other].ring != ring);
            let (gap, other) = others
                .map(|other| (self.nodes[other].at.distance_squared(at), other))
                .min_by(|a, b| a.0.total_cmp(&b.0))?;
            let (gap, against) = (
                gap.sqrt() / spacing,
                -self.heading(one).dot(self.heading(other)),
            );
            let chance = (scramble(seed ^ one as u64) % 1024) as f64 / 1024.0;
            let cost = (gap - 1.0).abs()
                + (1.0 - against)
                + EDGE_COST * self.field.grain.firmness(at)
                + CHANCE * chance;
            (gap <= widest && against > 0.0).then_some((cost, one, other))
        };
        parallel::map(self.nodes.len().div_ceil(2), |half| partner(2 * half))
            .into_iter()
            .flatten()
            .collect()
    }

    fn facing_pieces(&self) -> Vec<(f64, usize, usize)> {
        let is_on_rim = |&node: &usize| {
            let LoopNode { at, is_taken, .. } = self.nodes[node];
            !is_taken && (self.field.depth)(at) < (self.field.spacing)(at)
        };
        let rim: Vec<usize> = (0..self.nodes.len()).filter(is_on_rim).collect();
        let rim: Vec<usize> = rim
            .iter()
            .copied()
            .step_by(1 + rim.len() / RIM_SAMPLES)
            .collect();
        let nearest = |&one: &usize| {
            let others = rim
                .iter()
                .filter(|&&other| self.nodes[other].ring != self.nodes[one].ring);
            others
                .map(|&other| {
                    (
                        self.nodes[one].at.distance(self.nodes[other].at),
                        one,
                        other,
                    )
                })
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        rim.iter().filter_map(nearest).collect()
    }

    /// Makes the cheapest stitches that join what is still apart, and counts them.
    fn join(&mut self, mut places: Vec<(f64, usize, usize)>, reach: usize) -> usize {
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut made = 0;
        for (_, one, other) in places {
            let [own, others] = [one, other].map(|node| self.root(self.nodes[node].ring));
            if own != others && self.stitch(one, other, reach).is_some() {
                self.joined[own] = others;
                made += 1;
            }
        }
        for node in 0..self.nodes.len() {
            self.nodes[node].ring = self.root(self.nodes[node].ring);
        }
        made
    }

    /// The beads within `reach` of one, in order, if no stitch has any.
    fn stretch(&self, middle: usize, reach: usize) -> Option<Vec<usize>> {
        let step = |node: usize, way: usize| {
            Some(self.nodes[node])
                .filter(|node| !node.is_taken)
                .map(|node| node.links[way])
        };
        let first = (0..reach).try_fold(middle, |node, _| step(node, 0))?;
        let stretch: Vec<usize> = std::iter::successors(Some(first), |&node| step(node, 1))
            .take(2 * reach + 2)
            .collect();
        (stretch.len() == 2 * reach + 2).then(|| stretch[..=2 * reach].to_vec())
    }

    fn stitch(&mut self, one: usize, other: usize, reach: usize) -> Option<()> {
        let cuts = [self.stretch(one, reach)?, self.stretch(other, reach)?];
        let ends = [
            (cuts[0][0], cuts[1][2 * reach]),
            (cuts[1][0], cuts[0][2 * reach]),
        ];
        let step = SPACING * (self.field.spacing)(self.nodes[one].at);
        let turns = ends.map(|(from, to)| {
            let (start, end, handle) = (
                self.nodes[from].at,
                self.nodes[to].at,
                HANDLES * reach as f64 * step,
            );
            let turn = CubicBez::new(
                start,
                start + self.heading(from) * handle,
                end - self.heading(to) * handle,
                end,
            );
            let parts = ((start.distance(end) + handle) / step).ceil() as u32 + 1;
            (0..=parts)
                .map(|part| turn.eval(f64::from(part) / f64::from(parts)))
                .collect::<Vec<Point>>()
        });
        let lines = |turn: &[Point]| {
            turn.windows(2)
                .map(|pair| Line::new(pair[0], pair[1]))
                .collect::<Vec<_>>()
        };
        let new = [lines(&turns[0]), lines(&turns[1])].concat();
        // The steps into a cut and out of it share their ends with the turns.
        let is_own = |node: usize| {
            cuts.iter()
                .any(|cut| cut.contains(&node) || cut[0] == self.nodes[node].links[1])
        };
        let old = self
            .near(crate::base::curves::bounds(&turns.concat()).inset(LONGEST_STEP.min(3.0 * step)))
            .filter(|&node| !is_own(node));
        let mut old = old.map(|node| {
            Line::new(
                self.nodes[node].at,
                self.nodes[self.nodes[node].links[1]].at,
            )
        });
        let meets_itself = (0..new.len()).any(|line| {
            new[line + 1..]
                .iter()
                .skip(1)
                .any(|&other| cross(new[line], other))
        });
        if meets_itself || old.any(|old| new.iter().any(|&new| cross(old, new))) {
            return None;
        }
        drop(old);
        for cut in &cuts {
            cut.iter()
                .for_each(|&node| self.nodes[node].is_taken = true);
            cut[1..2 * reach]
                .iter()
                .for_each(|&node| self.nodes[node].links = [NONE; 2]);
        }
        for ((mut last, to), turn) in ends.into_iter().zip(turns) {
            for &at in &turn[1..turn.len() - 1] {
                self.nodes[last].links[1] = self.nodes.len();
                self.add(at, [last, to], self.nodes[one].ring, true);
                last = self.nodes.len() - 1;
            }
            (self.nodes[last].links[1], self.nodes[to].links[0]) = (to, last);
        }
        Some(())
    }

    /// Where a stripe forks or is stitched, strands lie too close on one side and too far on the other. This moves each
    /// bead towards the middle between its neighbours, and never by enough to reach one.
    fn even_out(&mut self) {
        let beside = |node: usize| {
            let LoopNode { at, links, .. } = self.nodes[node];
            let mut nearest = [(f64::MAX, NONE); 2];
            if links[0] != NONE {
                let way = self.heading(node);
                for other in self
                    .near(Rect::from_points(at, at).inset(EVENING_REACH * (self.field.spacing)(at)))
                {
                    let to = self.nodes[other].at - at;
                    let side = &mut nearest[usize::from(way.cross(to) > 0.0)];
                    if way.cross(to).abs() > way.dot(to).abs() && to.hypot2() < side.0 {
                        *side = (to.hypot2(), other);
                    }
                }
            }
            nearest.map(|(_, other)| other)
        };
        let neighbours: Vec<[usize; 2]> = parallel::map(self.nodes.len(), beside);
        let evened = |nodes: &[LoopNode], (node, sides): (&LoopNode, &[usize; 2])| {
            if sides.contains(&NONE) {
                return node.at;
            }
            let [before, after] = node.links.map(|node| nodes[node].at);
            let across = (after - before).turn_90() / before.distance(after).max(1e-9);
            let [one, other] = sides.map(|side| across.dot(nodes[side].at - node.at));
            let (bend, most) = (
                before.midpoint(after) - node.at,
                one.abs().min(other.abs()) / 4.0,
            );
            node.at + across * (EVENING * (one + other) + 0.5 * across.dot(bend)).clamp(-most, most)
        };
        for _ in 0..EVENINGS {
            let places: Vec<Point> = parallel::map(neighbours.len(), |node| {
                evened(&self.nodes, (&self.nodes[node], &neighbours[node]))
            });
            self.nodes
                .iter_mut()
                .zip(places)
                .for_each(|(node, at)| node.at = at);
        }
    }

    /// The beads of each loop.
    fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.joined.len()];
        self.nodes.iter().for_each(|node| sizes[node.ring] += 1);
        sizes
    }

    fn longest(&self) -> Vec<Point> {
        let sizes = self.sizes();
        let first = (0..self.nodes.len())
            .filter(|&node| self.nodes[node].links[0] != NONE)
            .max_by_key(|&node| sizes[self.nodes[node].ring]);
        // Contours run anticlockwise.
        let on =
            |&node: &usize| Some(self.nodes[node].links[0]).filter(|&next| Some(next) != first);
        std::iter::successors(first, on)
            .map(|node| self.nodes[node].at)
            .collect()
    }
}
