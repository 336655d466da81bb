//! Smoothing a link's lattice nodes into a curve. Each node may move only within a box that does not overlap the
//! boxes of other links, so links can be smoothed independently and still never touch.

use kurbo::{Line, ParamCurveNearest, Point, Rect, Vec2};

use crate::base::{Cell, Direction, Grid};
use crate::draw::figures::Curve;
use crate::modes::text::metrics::CellMetrics;
use crate::solve::words::{BORDER, WordLattice};

/// How far a node may move towards free space, in pitches.
const MAX_SHIFT: f64 = 0.37;
/// How far a node may move towards another link, in pitches.
const MAX_SHIFT_NEAR_LINK: f64 = 0.12;
/// How far a node may move outwards at the edge of the grid, in pitches.
const MAX_SHIFT_OFF_GRID: f64 = 0.15;
/// The clearance between a link's centre line and a word, in pitches. It leaves space for half an arrowhead.
const WORD_CLEARANCE: f64 = 0.165;
/// A link's own nodes are not obstacles to a node that is within this many nodes of them along the link.
const IGNORED_OWN_NODES: usize = 3;
/// The weight of shortening a link, relative to the weight of straightening it.
const TENSION: f64 = 0.22;
/// The number of smoothing iterations.
const SMOOTHING_ITERATIONS: usize = 24;
/// The gaps from a letter to the start of an outgoing link and to the tip of an incoming link, in pitches.
const LETTER_GAPS: [f64; 2] = [0.085, 0.125];
/// The size of a link's arrows relative to the arrows between letters.
const ARROW_SCALE: f64 = 1.15;
/// The approximate distance between the arrows of a long link, in pitches.
const ARROW_SPACING: f64 = 2.3;

#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Free,
    Link,
    Word,
}

pub struct LinkSmoother {
    lattice: Grid,
    occupants: Vec<Occupant>,
    metrics: CellMetrics,
}

impl LinkSmoother {
    pub fn new(layout: &WordLattice, metrics: CellMetrics) -> Self {
        let lattice = layout.lattice();
        let mut occupants = vec![Occupant::Free; lattice.area()];
        layout
            .path
            .iter()
            .for_each(|&node| occupants[lattice.index(node)] = Occupant::Link);
        (0..layout.words.len())
            .flat_map(|word| layout.nodes_of(word))
            .for_each(|&node| occupants[lattice.index(node)] = Occupant::Word);
        Self {
            lattice,
            occupants,
            metrics,
        }
    }

    /// The link after a word, in pitches relative to the word's last letter. `inks` are the bounding boxes of the two
    /// letters that the link joins, and `in_markers` says which of them are inside an end marker.
    pub fn curve(
        &self,
        layout: &WordLattice,
        word: usize,
        inks: [Rect; 2],
        in_markers: [bool; 2],
    ) -> Curve {
        let nodes = layout.link_after(word).unwrap_or_default();
        let point = |node: &Cell| {
            Point::new(
                f64::from(node[0]) - f64::from(nodes[0][0]),
                f64::from(node[1]) - f64::from(nodes[0][1]),
            )
            .lerp(Point::ZERO, 0.5)
        };
        // The link leaves in the direction of its word and arrives in the direction of the next word, as handwriting would.
        let before = layout
            .nodes_of(word)
            .iter()
            .rev()
            .nth(1)
            .map_or(Point::ZERO.lerp(point(&nodes[1]), -1.0), point);
        let last = point(&nodes[nodes.len() - 1]);
        let after = layout
            .nodes_of(word + 1)
            .get(1)
            .map_or(last.lerp(point(&nodes[nodes.len() - 2]), -1.0), point);
        let mut points: Vec<Point> = [before]
            .into_iter()
            .chain(nodes.iter().map(point))
            .chain([after])
            .collect();
        let boxes: Vec<Rect> = (1..nodes.len() - 1)
            .map(|at| self.allowed_box(nodes, at) + point(&nodes[at]).to_vec2())
            .collect();
        for _ in 0..SMOOTHING_ITERATIONS {
            for (i, allowed) in (2..).zip(&boxes) {
                let [near, far] =
                    [1, 2].map(|away| points[i - away].to_vec2() + points[i + away].to_vec2());
                let smoothed = (near * (4.0 + TENSION) - far) / (6.0 + 2.0 * TENSION);
                points[i] = Point::new(
                    smoothed.x.clamp(allowed.x0, allowed.x1),
                    smoothed.y.clamp(allowed.y0, allowed.y1),
                );
            }
        }
        let is_hidden_by = |end: usize, centre: Point, along: Point| {
            move |point: Point| {
                self.is_on_letter(
                    point - centre,
                    along - centre,
                    inks[end],
                    in_markers[end],
                    LETTER_GAPS[end],
                )
            }
        };
        let curve = Curve::towards(&points[1..points.len() - 1]).trimmed(
            is_hidden_by(0, Point::ZERO, before),
            is_hidden_by(1, last, after),
        );
        curve.with_arrows(ARROW_SCALE, ARROW_SPACING)
    }

    /// Whether a point is within `gap` of the letter at a word's end. `point` is relative to the letter, and `inward`
    /// points along the word.
    fn is_on_letter(
        &self,
        point: Vec2,
        inward: Vec2,
        ink: Rect,
        in_marker: bool,
        gap: f64,
    ) -> bool {
        let CellMetrics { band, marker, .. } = self.metrics;
        if band > 0.0 {
            let spine = Line::new(Point::ZERO, (inward * 0.5).to_point());
            return spine.nearest(point.to_point(), 1e-3).distance_sq.sqrt()
                < band + gap / 2.0 - 0.015;
        }
        if in_marker {
            return point.length() < marker + gap - 0.03;
        }
        // A letter is approximated by a superellipse. A thin letter gets a minimum size, or the link would seem to miss its cell.
        let normalized = |along: f64, low: f64, high: f64| {
            along / (if along < 0.0 { -low } else { high }.max(0.15) + gap)
        };
        let [x, y] = [
            normalized(point.x, ink.x0, ink.x1),
            normalized(point.y, ink.y0, ink.y1),
        ]
        .map(|share| share * share);
        x * x + y * y < 1.0
    }

    /// The box in which a link's node may move, in pitches relative to the node.
    fn allowed_box(&self, nodes: &[Cell], at: usize) -> Rect {
        let own_nodes = &nodes
            [at.saturating_sub(IGNORED_OWN_NODES)..nodes.len().min(at + IGNORED_OWN_NODES + 1)];
        let CellMetrics {
            cap_height,
            half_extent,
            band,
            ..
        } = self.metrics;
        let [east, south, west, north] = Direction::ALL.map(|direction| {
            let (ahead, is_horizontal) = (direction.step(nodes[at]), direction.offset()[1] == 0);
            let word_extent = band.max(if is_horizontal {
                half_extent - 0.04
            } else {
                cap_height / 2.0 + 0.02
            });
            let is_off_grid = |[x, y]: Cell| {
                x.min(y) < BORDER - 1
                    || x + BORDER > self.lattice.cols
                    || y + BORDER > self.lattice.rows
            };
            let max_shift = |node: Cell| match self.occupants[self.lattice.index(node)] {
                Occupant::Word => (0.5 - word_extent - WORD_CLEARANCE).max(0.0),
                Occupant::Link if !own_nodes.contains(&node) => MAX_SHIFT_NEAR_LINK,
                Occupant::Link | Occupant::Free if is_off_grid(ahead) => MAX_SHIFT_OFF_GRID,
                Occupant::Link | Occupant::Free => MAX_SHIFT,
            };
            [
                ahead,
                direction.turned(1).step(ahead),
                direction.turned(3).step(ahead),
            ]
            .map(max_shift)
            .into_iter()
            .fold(MAX_SHIFT, f64::min)
        });
        Rect::new(-west, -north, east, south)
    }
}
