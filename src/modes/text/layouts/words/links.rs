//! A link's nodes, eased into a curve. Each node may move only within a box that keeps clear of its
//! neighbours' boxes, so links are smoothed one by one and still never touch.

use kurbo::{Line, ParamCurveNearest, Point, Rect, Vec2};

use crate::base::{Cell, Direction, Grid};
use crate::draw::figures::Curve;
use crate::modes::text::metrics::CellMetrics;
use crate::solve::words::{BORDER, WordLattice};

/// How far a node may move, in cells: towards open ground, towards another link, and off the grid.
const OPEN: f64 = 0.37;
const BESIDE_LINK: f64 = 0.12;
const OFF_GRID: f64 = 0.15;
/// What is kept between a link's middle and a word. It has room for the wing of an arrow.
const BERTH: f64 = 0.165;
/// A link's own nodes up to this far along it do not hem it in.
const OWN: usize = 3;
/// How hard a link pulls itself short, against its stiffness of 1, and how often that is applied.
const TENSION: f64 = 0.22;
const EASINGS: usize = 24;
/// The gaps between a letter and the link that leaves it, and the tip of the one that arrives.
const GAPS: [f64; 2] = [0.085, 0.125];
/// Arrows are this much larger than those between letters. A long link has one about every `ARROWS_APART` cells.
const ARROW: f64 = 1.15;
const ARROWS_APART: f64 = 2.3;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Free,
    Link,
    Word,
}

pub struct Lanes {
    lattice: Grid,
    uses: Vec<Use>,
    metrics: CellMetrics,
}

impl Lanes {
    pub fn new(laid: &WordLattice, metrics: CellMetrics) -> Self {
        let lattice = laid.lattice();
        let mut uses = vec![Use::Free; lattice.area()];
        laid.path
            .iter()
            .for_each(|&node| uses[lattice.index(node)] = Use::Link);
        (0..laid.words.len())
            .flat_map(|word| laid.nodes_of(word))
            .for_each(|&node| uses[lattice.index(node)] = Use::Word);
        Self {
            lattice,
            uses,
            metrics,
        }
    }

    /// The link after a word, about its last letter. `inks` are the boxes of the two letters that it
    /// joins, and `marked` says which of them stand in a marker.
    pub fn curve(
        &self,
        laid: &WordLattice,
        word: usize,
        inks: [Rect; 2],
        marked: [bool; 2],
    ) -> Curve {
        let nodes = laid.link_after(word).unwrap_or_default();
        let point = |node: &Cell| {
            Point::new(
                f64::from(node[0]) - f64::from(nodes[0][0]),
                f64::from(node[1]) - f64::from(nodes[0][1]),
            )
            .lerp(Point::ZERO, 0.5)
        };
        // It sets out the way that its word was going and arrives the way that the next goes, as a pen would.
        let before = laid
            .nodes_of(word)
            .iter()
            .rev()
            .nth(1)
            .map_or(Point::ZERO.lerp(point(&nodes[1]), -1.0), point);
        let last = point(&nodes[nodes.len() - 1]);
        let after = laid
            .nodes_of(word + 1)
            .get(1)
            .map_or(last.lerp(point(&nodes[nodes.len() - 2]), -1.0), point);
        let mut points: Vec<Point> = [before]
            .into_iter()
            .chain(nodes.iter().map(point))
            .chain([after])
            .collect();
        let boxes: Vec<Rect> = (1..nodes.len() - 1)
            .map(|at| self.play(nodes, at) + point(&nodes[at]).to_vec2())
            .collect();
        for _ in 0..EASINGS {
            for (i, play) in (2..).zip(&boxes) {
                let [near, far] =
                    [1, 2].map(|away| points[i - away].to_vec2() + points[i + away].to_vec2());
                let eased = (near * (4.0 + TENSION) - far) / (6.0 + 2.0 * TENSION);
                points[i] = Point::new(
                    eased.x.clamp(play.x0, play.x1),
                    eased.y.clamp(play.y0, play.y1),
                );
            }
        }
        let hides = |end: usize, centre: Point, along: Point| {
            move |point: Point| {
                self.is_on_letter(
                    point - centre,
                    along - centre,
                    inks[end],
                    marked[end],
                    GAPS[end],
                )
            }
        };
        let curve = Curve::towards(&points[1..points.len() - 1])
            .trimmed(hides(0, Point::ZERO, before), hides(1, last, after));
        curve.with_arrows(ARROW, ARROWS_APART)
    }

    /// Whether a point is within `gap` of a word's end letter. `inward` leads along the word.
    fn is_on_letter(
        &self,
        point: Vec2,
        inward: Vec2,
        ink: Rect,
        is_marked: bool,
        gap: f64,
    ) -> bool {
        let CellMetrics { band, marker, .. } = self.metrics;
        if band > 0.0 {
            let spine = Line::new(Point::ZERO, (inward * 0.5).to_point());
            return spine.nearest(point.to_point(), 1e-3).distance_sq.sqrt()
                < band + gap / 2.0 - 0.015;
        }
        if is_marked {
            return point.length() < marker + gap - 0.03;
        }
        // Between an oval and a box, as letters are. A thin one still gets room, or the link would seem to miss its cell.
        let reach = |along: f64, low: f64, high: f64| {
            along / (if along < 0.0 { -low } else { high }.max(0.15) + gap)
        };
        let [x, y] = [
            reach(point.x, ink.x0, ink.x1),
            reach(point.y, ink.y0, ink.y1),
        ]
        .map(|share| share * share);
        x * x + y * y < 1.0
    }

    /// The box that a link's node may move in, about its own place.
    fn play(&self, nodes: &[Cell], at: usize) -> Rect {
        let downcast = &nodes[at.saturating_sub(OWN)..nodes.len().min(at + OWN + 1)];
        let CellMetrics {
            cap_height,
            reach,
            band,
            ..
        } = self.metrics;
        let [east, south, west, north] = Direction::ALL.map(|way| {
            let (ahead, is_across) = (way.step(nodes[at]), way.offset()[1] == 0);
            let body = band.max(if is_across {
                reach - 0.04
            } else {
                cap_height / 2.0 + 0.02
            });
            let is_off_grid = |[x, y]: Cell| {
                x.min(y) < BORDER - 1
                    || x + BORDER > self.lattice.cols
                    || y + BORDER > self.lattice.rows
            };
            let room = |node: Cell| match self.uses[self.lattice.index(node)] {
                Use::Word => (0.5 - body - BERTH).max(0.0),
                Use::Link if !downcast.contains(&node) => BESIDE_LINK,
                Use::Link | Use::Free if is_off_grid(ahead) => OFF_GRID,
                Use::Link | Use::Free => OPEN,
            };
            [ahead, way.turned(1).step(ahead), way.turned(3).step(ahead)]
                .map(room)
                .into_iter()
                .fold(OPEN, f64::min)
        });
        Rect::new(-west, -north, east, south)
    }
}
