//! Joins loops into one line. A stitch cuts two loops where they run side by side, and connects the cut ends with two
//! U-turns. A stitch that would cross any part of a loop is not made.

use kurbo::{CubicBez, Line, ParamCurve, Point, Rect, Vec2};

use super::PARTICLE_SPACING;
use super::stripes::StripeField;
use crate::base::{SpatialGrid, hash64, parallel};

/// A loop with fewer nodes than this is discarded.
const MIN_LOOP_NODES: usize = 9;
/// The stitching passes, from the strictest to the loosest. Each gives the number of nodes from a stitch's middle to
/// its cuts, and the widest gap that a stitch may span, in strand spacings.
const PASSES: [(usize, f64); 3] = [(3, 1.35), (2, 1.8), (1, 2.6)];
/// The length of a U-turn's Bézier handles, as a share of the distance from the cut to the stitch's middle.
const HANDLE_LENGTH: f64 = 0.68;
/// The cost of a stitch on an edge of the picture, at full edge strength.
const EDGE_COST: f64 = 3.0;
/// The greatest random cost of a stitch. The randomness scatters the stitches.
const JITTER_COST: f64 = 0.25;
/// The number of times that loops are smoothed, which separates loops that almost touch.
const SMOOTHING_ITERATIONS: usize = 3;
/// The distance within which neighbouring strands equalize their gaps, in strand spacings.
const EQUALIZE_RADIUS: f64 = 1.7;
/// The number of iterations that equalize the gaps between strands.
const EQUALIZE_ITERATIONS: usize = 14;
/// The distance that a node moves in one iteration, as a share of the difference between the gaps on its two sides.
const EQUALIZE_RATE: f64 = 0.1;
/// The side of a cell of the spatial grid, in pitches.
const GRID_CELL_SIZE: f64 = 1.5;
/// The greatest distance between consecutive nodes, in pitches.
const MAX_SEGMENT_LENGTH: f64 = 4.0;
/// The approximate number of nodes near the outline that are searched for bridges between a shape's pieces.
const RIM_SAMPLES: usize = 1500;
const NONE: usize = usize::MAX;

#[derive(Clone, Copy)]
struct LoopNode {
    at: Point,
    /// The indices of the previous and the next node, or [`NONE`] once this node is cut out.
    links: [usize; 2],
    /// The index of the loop that the node belongs to.
    ring: usize,
    /// Whether the node is already part of a stitch.
    is_taken: bool,
}

struct LoopJoiner<'a> {
    field: &'a StripeField<'a>,
    nodes: Vec<LoopNode>,
    grid: SpatialGrid<usize>,
    /// A union-find forest: for each loop, a loop that it has been joined to, or its own index.
    parents: Vec<usize>,
}

/// Returns one closed line through all the loops that can be joined. The line runs clockwise round the outside, and
/// does not repeat its first point.
pub fn stitched(field: &StripeField, loops: &[Vec<Point>], seed: u64) -> Vec<Point> {
    let grid = SpatialGrid::new(field.size.to_rect(), GRID_CELL_SIZE);
    let mut joiner = LoopJoiner {
        field,
        nodes: Vec::new(),
        grid,
        parents: Vec::new(),
    };
    let mut rings = parallel::map(loops.len(), |ring| resample_loop(&loops[ring], field));
    rings.retain(|ring| ring.len() >= MIN_LOOP_NODES);
    for (ring, points) in rings.iter().enumerate() {
        let (first, count) = (joiner.nodes.len(), points.len());
        for (index, &at) in points.iter().enumerate() {
            joiner.add(
                at,
                [count - 1, 1].map(|offset| first + (index + offset) % count),
                ring,
                false,
            );
        }
        joiner.parents.push(ring);
    }
    for (reach, max_gap) in PASSES {
        let candidates = joiner.stitch_candidates(max_gap, seed);
        joiner.join(candidates, reach);
    }
    while joiner.join(joiner.bridge_candidates(), PASSES[1].0) > 0 {}
    joiner.equalize_gaps();
    joiner.longest_loop()
}

/// Resamples and smooths a loop. The distance between points is proportional to the local strand spacing.
fn resample_loop(ring: &[Point], field: &StripeField) -> Vec<Point> {
    let steps: Vec<f64> = ring
        .windows(2)
        .map(|pair| pair[0].distance(pair[1]) / (PARTICLE_SPACING * (field.spacing)(pair[0])))
        .collect();
    let total_steps: f64 = steps.iter().sum();
    let (count, mut points, mut travelled) = (total_steps.round() as usize, Vec::new(), 0.0);
    for (pair, step) in ring.windows(2).zip(steps) {
        while points.len() < count
            && points.len() as f64 * total_steps / (count as f64) < travelled + step
        {
            points.push(pair[0].lerp(
                pair[1],
                (points.len() as f64 * total_steps / count as f64 - travelled) / step,
            ));
        }
        travelled += step;
    }
    let count = points.len();
    (0..SMOOTHING_ITERATIONS).fold(points, |points, _| {
        (0..count)
            .map(|index| {
                points[index].lerp(
                    points[(index + count - 1) % count].midpoint(points[(index + 1) % count]),
                    0.4,
                )
            })
            .collect()
    })
}

/// Whether two line segments cross. Segments that only touch do not count.
pub fn segments_cross(one: Line, other: Line) -> bool {
    let separates = |line: Line, other: Line| {
        let side = |point: Point| (line.p1 - line.p0).cross(point - line.p0);
        side(other.p0) * side(other.p1) < 0.0
    };
    separates(one, other) && separates(other, one)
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

    /// The nodes in and just outside `area` that have not been cut out.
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
        while self.parents[ring] != ring {
            self.parents[ring] = self.parents[self.parents[ring]];
            ring = self.parents[ring];
        }
        ring
    }

    /// Finds pairs of nearby nodes on different loops that a stitch could join, as `(cost, node, node)`.
    fn stitch_candidates(&self, max_gap: f64, seed: u64) -> Vec<(f64, usize, usize)> {
        let loop_sizes = self.loop_sizes();
        let largest = (0..loop_sizes.len()).max_by_key(|&ring| loop_sizes[ring]);
        let partner = |one: usize| {
            let LoopNode {
                at, ring, is_taken, ..
            } = self.nodes[one];
            // The other loops find the largest loop, so skipping its nodes saves nearly all the work of the later
            // passes.
            (!is_taken && Some(ring) != largest).then_some(())?;
            let spacing = (self.field.spacing)(at);
            let others = self
                .near(Rect::from_points(at, at).inset(max_gap * spacing))
                .filter(|&other| self.nodes[other].ring != ring);
            let (gap, other) = others
                .map(|other| (self.nodes[other].at.distance_squared(at), other))
                .min_by(|a, b| a.0.total_cmp(&b.0))?;
            let (gap, opposition) = (
                gap.sqrt() / spacing,
                -self.heading(one).dot(self.heading(other)),
            );
            let jitter = (hash64(seed ^ one as u64) % 1024) as f64 / 1024.0;
            let cost = (gap - 1.0).abs()
                + (1.0 - opposition)
                + EDGE_COST * self.field.directions.edge_strength(at)
                + JITTER_COST * jitter;
            (gap <= max_gap && opposition > 0.0).then_some((cost, one, other))
        };
        parallel::map(self.nodes.len().div_ceil(2), |half| partner(2 * half))
            .into_iter()
            .flatten()
            .collect()
    }

    /// Finds pairs of nodes near the outline that a bridge between two loops could join, as `(distance, node, node)`.
    fn bridge_candidates(&self) -> Vec<(f64, usize, usize)> {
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

    /// Makes the cheapest stitches between loops that are still separate, and returns the number made.
    fn join(&mut self, mut candidates: Vec<(f64, usize, usize)>, reach: usize) -> usize {
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut made = 0;
        for (_, one, other) in candidates {
            let [own, others] = [one, other].map(|node| self.root(self.nodes[node].ring));
            if own != others && self.stitch(one, other, reach).is_some() {
                self.parents[own] = others;
                made += 1;
            }
        }
        for node in 0..self.nodes.len() {
            self.nodes[node].ring = self.root(self.nodes[node].ring);
        }
        made
    }

    /// The nodes within `reach` steps of `middle`, in order, or `None` if any of them is part of a stitch.
    fn nodes_around(&self, middle: usize, reach: usize) -> Option<Vec<usize>> {
        let step = |node: usize, link: usize| {
            Some(self.nodes[node])
                .filter(|node| !node.is_taken)
                .map(|node| node.links[link])
        };
        let first = (0..reach).try_fold(middle, |node, _| step(node, 0))?;
        let nodes_around: Vec<usize> = std::iter::successors(Some(first), |&node| step(node, 1))
            .take(2 * reach + 2)
            .collect();
        (nodes_around.len() == 2 * reach + 2).then(|| nodes_around[..=2 * reach].to_vec())
    }

    fn stitch(&mut self, one: usize, other: usize, reach: usize) -> Option<()> {
        let cuts = [
            self.nodes_around(one, reach)?,
            self.nodes_around(other, reach)?,
        ];
        let ends = [
            (cuts[0][0], cuts[1][2 * reach]),
            (cuts[1][0], cuts[0][2 * reach]),
        ];
        let step = PARTICLE_SPACING * (self.field.spacing)(self.nodes[one].at);
        let turns = ends.map(|(from, to)| {
            let (start, end, handle) = (
                self.nodes[from].at,
                self.nodes[to].at,
                HANDLE_LENGTH * reach as f64 * step,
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
        // The segments into and out of a cut share their endpoints with the U-turns, so they are not tested for
        // crossings.
        let is_own = |node: usize| {
            cuts.iter()
                .any(|cut| cut.contains(&node) || cut[0] == self.nodes[node].links[1])
        };
        let old = self
            .near(
                crate::base::curves::bounds(&turns.concat())
                    .inset(MAX_SEGMENT_LENGTH.min(3.0 * step)),
            )
            .filter(|&node| !is_own(node));
        let mut old = old.map(|node| {
            Line::new(
                self.nodes[node].at,
                self.nodes[self.nodes[node].links[1]].at,
            )
        });
        let crosses_itself = (0..new.len()).any(|line| {
            new[line + 1..]
                .iter()
                .skip(1)
                .any(|&other| segments_cross(new[line], other))
        });
        if crosses_itself || old.any(|old| new.iter().any(|&new| segments_cross(old, new))) {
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

    /// Moves each node towards the middle between the strands on its two sides, but never far enough to reach one.
    /// Where a stripe forks or is stitched, the gap is otherwise too narrow on one side and too wide on the other.
    fn equalize_gaps(&mut self) {
        let side_neighbours = |node: usize| {
            let LoopNode { at, links, .. } = self.nodes[node];
            let mut nearest = [(f64::MAX, NONE); 2];
            if links[0] != NONE {
                let heading = self.heading(node);
                for other in self.near(
                    Rect::from_points(at, at).inset(EQUALIZE_RADIUS * (self.field.spacing)(at)),
                ) {
                    let to = self.nodes[other].at - at;
                    let side = &mut nearest[usize::from(heading.cross(to) > 0.0)];
                    if heading.cross(to).abs() > heading.dot(to).abs() && to.hypot2() < side.0 {
                        *side = (to.hypot2(), other);
                    }
                }
            }
            nearest.map(|(_, other)| other)
        };
        let neighbours: Vec<[usize; 2]> = parallel::map(self.nodes.len(), side_neighbours);
        let equalized = |nodes: &[LoopNode], (node, sides): (&LoopNode, &[usize; 2])| {
            if sides.contains(&NONE) {
                return node.at;
            }
            let [before, after] = node.links.map(|node| nodes[node].at);
            let across = (after - before).turn_90() / before.distance(after).max(1e-9);
            let [one, other] = sides.map(|side| across.dot(nodes[side].at - node.at));
            let (bend, max_shift) = (
                before.midpoint(after) - node.at,
                one.abs().min(other.abs()) / 4.0,
            );
            node.at
                + across
                    * (EQUALIZE_RATE * (one + other) + 0.5 * across.dot(bend))
                        .clamp(-max_shift, max_shift)
        };
        for _ in 0..EQUALIZE_ITERATIONS {
            let positions: Vec<Point> = parallel::map(neighbours.len(), |node| {
                equalized(&self.nodes, (&self.nodes[node], &neighbours[node]))
            });
            self.nodes
                .iter_mut()
                .zip(positions)
                .for_each(|(node, at)| node.at = at);
        }
    }

    /// The number of nodes in each loop.
    fn loop_sizes(&self) -> Vec<usize> {
        let mut loop_sizes = vec![0; self.parents.len()];
        self.nodes
            .iter()
            .for_each(|node| loop_sizes[node.ring] += 1);
        loop_sizes
    }

    /// The points of the loop that has the most nodes.
    fn longest_loop(&self) -> Vec<Point> {
        let loop_sizes = self.loop_sizes();
        let first = (0..self.nodes.len())
            .filter(|&node| self.nodes[node].links[0] != NONE)
            .max_by_key(|&node| loop_sizes[self.nodes[node].ring]);
        // Contours run anticlockwise, so the links are followed backwards to give a clockwise line.
        let previous =
            |&node: &usize| Some(self.nodes[node].links[0]).filter(|&next| Some(next) != first);
        std::iter::successors(first, previous)
            .map(|node| self.nodes[node].at)
            .collect()
    }
}
