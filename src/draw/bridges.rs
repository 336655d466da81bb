//! Bridges: the long links between the separate pieces of a shape, routed around the letters.

use std::collections::BTreeMap;

use kurbo::{ParamCurve, Point, Rect, Vec2};

use super::figures::Curve;
use super::{DrawContext, PageMapping, vector};
use crate::base::{Cell, Direction, Mask, a_star};

use crate::solve::{Links, Walk};

/// The least distance from a bridge to the centre of an occupied cell, in pitches.
const MIN_CLEARANCE: f64 = 0.6;
/// The distance that a bridge keeps from occupied cells where there is room, in pitches.
const PREFERRED_CLEARANCE: f64 = 1.3;
/// The number of nodes that each kind of search may visit, over all the bridges of one picture.
const SEARCH_BUDGET: usize = 400_000;
/// How near a bridge may come to the page's edge, in pitches.
const MARGIN: f64 = 0.2;

/// The smoothing passes over a route. After this many the route hardly moves.
const SMOOTHING_PASSES: usize = 40;
/// The score penalty for a blocked side. The penalty outweighs a better heading, so that a free side always wins.
const BLOCKED_PENALTY: f64 = 1.5;

/// The cost of a straight step.
const STRAIGHT_COST: u32 = 10;
/// The cost of a diagonal step.
const DIAGONAL_COST: u32 = 14;
/// The extra cost of passing next to an occupied cell.
const ADJACENT_COST: u32 = 6;
/// The extra cost of passing over an occupied cell.
const OVERLAP_COST: u32 = 1000;
/// The extra cost of passing through a corner of an occupied cell.
const CORNER_COST: u32 = 20;

/// A cell, which may be off the grid.
type SignedCell = [i32; 2];

/// Calls [`build`] for a walk as it is placed on a page.
pub fn on_page(walk: &Walk, mapping: PageMapping, context: &DrawContext) -> BTreeMap<usize, Curve> {
    let page = mapping
        .at([0, 0])
        .inverse()
        .transform_rect_bbox(context.page.rect());
    build(walk, page.inset(-MARGIN))
}

/// The bridges, by the index of the cell after which the walk jumps. Each curve is relative to that cell's centre.
/// `page` is in pitches, relative to the centre of cell 0,0.
pub fn build(walk: &Walk, page: Rect) -> BTreeMap<usize, Curve> {
    let is_jump =
        |&cell: &usize| Direction::between(walk.path[cell], walk.path[cell + 1]).is_none();
    let mut jump_starts = (0..walk.path.len().saturating_sub(1))
        .filter(is_jump)
        .peekable();
    if walk.shape.is_none() || jump_starts.peek().is_none() {
        return BTreeMap::new();
    }
    let obstacles = Obstacles {
        occupied: Mask::of_cells(walk.grid, walk.path.iter().copied()),
        links: Links::of(walk.grid, [&walk.path[..]]),
        page,
    };
    let mut budget = [SEARCH_BUDGET; 2];
    jump_starts
        .map(|cell| {
            (
                cell,
                obstacles.bridge(&Span::after(walk, cell), &mut budget),
            )
        })
        .collect()
}

/// The two cells that a bridge has to join.
struct Span {
    from: SignedCell,
    to: SignedCell,
    /// The direction in which the walk enters the link's cell.
    enter: Direction,
    /// The direction in which the walk leaves the cell where the bridge lands.
    onward: Option<Direction>,
}

impl Span {
    fn after(walk: &Walk, cell: usize) -> Self {
        let direction_from =
            |cell: usize| Direction::between(walk.path[cell], *walk.path.get(cell + 1)?);
        let [from, to] = [cell, cell + 1].map(|cell| walk.path[cell].map(u32::cast_signed));
        Self {
            from,
            to,
            enter: cell
                .checked_sub(1)
                .and_then(direction_from)
                .unwrap_or(Direction::East),
            onward: direction_from(cell + 1),
        }
    }

    fn exit_directions(&self) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(|&direction| direction != self.enter.turned(2))
    }

    fn entry_directions(&self) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(|&direction| Some(direction.turned(2)) != self.onward)
    }
}

struct Obstacles {
    occupied: Mask,
    links: Links,
    page: Rect,
}

impl Obstacles {
    fn bridge(&self, span: &Span, [cell_budget, corner_budget]: &mut [usize; 2]) -> Curve {
        let direct = self.direct(span);
        if self.is_clear(&direct, span) {
            return direct;
        }
        match self.route(span, cell_budget) {
            Some(route) if !route.iter().any(|&place| self.is_occupied(place)) => {
                self.detour(span, route)
            }
            overlapping_route => self
                .between_cells(span, corner_budget)
                .or_else(|| self.detour(span, overlapping_route?)),
        }
        .unwrap_or(direct)
    }

    /// A single curve that leaves and lands by the free sides that face each other best.
    fn direct(&self, span: &Span) -> Curve {
        let across = centre(span.to) - centre(span.from);
        let best = |directions: &mut dyn Iterator<Item = Direction>,
                    passes: &dyn Fn(Direction) -> SignedCell| {
            let score = |&direction: &Direction| {
                vector(direction).dot(across.normalize())
                    - if self.is_occupied(passes(direction)) {
                        BLOCKED_PENALTY
                    } else {
                        0.0
                    }
            };
            directions
                .max_by(|a, b| score(a).total_cmp(&score(b)))
                .unwrap_or(span.enter)
        };
        let leave = best(&mut span.exit_directions(), &|direction| {
            translated(span.from, direction.offset())
        });
        let arrive = best(&mut span.entry_directions(), &|direction| {
            translated(span.to, direction.turned(2).offset())
        });
        Curve::bridge(span.enter, leave, across, arrive)
    }

    /// Whether a bridge stays on the page and clear of occupied cells. The first cubic stays inside the link's own
    /// cell, so only the others are tested.
    fn is_clear(&self, link: &Curve, span: &Span) -> bool {
        let (origin, samples) = (
            centre(span.from).to_vec2(),
            8 * distance(span.from, span.to) / STRAIGHT_COST,
        );
        let points = link.curves()[1..].iter().flat_map(|curve| {
            (0..=samples).map(move |i| curve.eval(f64::from(i) / f64::from(samples)) + origin)
        });
        points
            .into_iter()
            .all(|point| self.page.contains(point) && self.clearance(point, span) >= MIN_CLEARANCE)
    }

    /// Smooths a route around the obstacles into a curve.
    fn detour(&self, span: &Span, route: Vec<SignedCell>) -> Option<Curve> {
        let cell = |place: SignedCell| -> Cell { place.map(i32::cast_unsigned) };
        let leave = Direction::between(cell(span.from), cell(route[0]))?;
        let arrive = Direction::between(cell(route[route.len() - 1]), cell(span.to))?;
        let via = self.smoothed(route.into_iter().map(centre).collect(), span);
        Some(Curve::bridge_via(
            span.enter,
            leave,
            &via,
            centre(span.to) - centre(span.from),
            arrive,
        ))
    }

    /// A route between the letters, for a bridge whose start or end they surround. The route goes from corner to
    /// corner of the cells and crosses no step of the walk. A corner has the coordinates of the cell to its
    /// south-east.
    fn between_cells(&self, span: &Span, budget: &mut usize) -> Option<Curve> {
        let corners = |place: SignedCell| {
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|delta| translated(place, delta))
        };
        let point = |corner: SignedCell| centre(corner) - Vec2::splat(0.5);
        let is_open = |from: SignedCell, to: SignedCell| {
            let least = [0, 1].map(|axis| from[axis].min(to[axis]));
            let steps = |direction| self.links.has(least.map(i32::cast_unsigned), direction);
            self.page.contains(point(to))
                && match [0, 1].map(|axis| from[axis] == to[axis]) {
                    [true, _] => !steps(Direction::West),
                    [_, true] => !steps(Direction::North),
                    _ => !self.is_occupied(least),
                }
        };
        let extra_cost = |from: Option<SignedCell>, to: SignedCell| {
            let is_adjacent = corners(translated(to, [-1, -1]))
                .into_iter()
                .any(|cell| self.is_occupied(cell));
            from.is_none_or(|from| is_open(from, to))
                .then_some(if is_adjacent { CORNER_COST } else { 0 })
        };
        let route = cheapest_route(
            corners(span.from),
            span.to,
            |corner| corners(span.to).contains(&corner),
            extra_cost,
            budget,
        )?;
        let via = self.smoothed(route.into_iter().map(point).collect(), span);
        Some(Curve::bridge_between_cells(
            span.enter,
            &via,
            centre(span.to) - centre(span.from),
        ))
    }

    /// Smooths a route wherever that takes it no nearer to a letter. The result is relative to the centre of the
    /// link's cell.
    fn smoothed(&self, mut points: Vec<Point>, span: &Span) -> Vec<Vec2> {
        for _ in 0..SMOOTHING_PASSES {
            for i in 1..points.len() - 1 {
                let smoothed = points[i].midpoint(points[i - 1].midpoint(points[i + 1]));
                if self.clearance(smoothed, span) >= self.clearance(points[i], span) {
                    points[i] = smoothed;
                }
            }
        }
        points
            .into_iter()
            .map(|point| point - centre(span.from))
            .collect()
    }

    /// The cells of the cheapest route, from a neighbour of the bridge's start to a neighbour of its end.
    fn route(&self, span: &Span, budget: &mut usize) -> Option<Vec<SignedCell>> {
        let cuts_corner = |from: SignedCell, to: SignedCell| {
            from[0] != to[0]
                && from[1] != to[1]
                && (self.is_occupied([to[0], from[1]]) || self.is_occupied([from[0], to[1]]))
        };
        cheapest_route(
            span.exit_directions()
                .map(|direction| translated(span.from, direction.offset())),
            span.to,
            |place| {
                span.entry_directions()
                    .any(|direction| translated(place, direction.offset()) == span.to)
            },
            |from, to| {
                self.extra_cost(to, span)
                    .filter(|_| !from.is_some_and(|from| cuts_corner(from, to)))
            },
            budget,
        )
    }

    /// The extra cost of passing through a cell, or `None` if a bridge may not pass there.
    fn extra_cost(&self, place: SignedCell, span: &Span) -> Option<u32> {
        let is_open = self.page.contains(centre(place)) && place != span.from && place != span.to;
        is_open.then(|| match self.is_occupied(place) {
            true => OVERLAP_COST,
            false if neighbourhood(place).any(|neighbour| self.is_occupied(neighbour)) => {
                ADJACENT_COST
            }
            false => 0,
        })
    }

    fn is_occupied(&self, place: SignedCell) -> bool {
        self.occupied.has(place.map(i32::cast_unsigned))
    }

    /// The distance in pitches from a point to the nearest occupied cell other than the bridge's own two, up to
    /// [`PREFERRED_CLEARANCE`].
    fn clearance(&self, point: Point, span: &Span) -> f64 {
        neighbourhood([point.x.round() as i32, point.y.round() as i32])
            .filter(|&place| self.is_occupied(place) && place != span.from && place != span.to)
            .map(|place| (centre(place) - point).length())
            .fold(PREFERRED_CLEARANCE, f64::min)
    }
}

/// The cheapest route, by straight and diagonal steps, from any of `starts` to a cell near `goal` for which
/// `is_goal` holds. `extra_cost` gives the extra cost of a step, or `None` if the step is blocked.
fn cheapest_route(
    starts: impl IntoIterator<Item = SignedCell>,
    goal: SignedCell,
    is_goal: impl Fn(SignedCell) -> bool,
    extra_cost: impl Fn(Option<SignedCell>, SignedCell) -> Option<u32>,
    budget: &mut usize,
) -> Option<Vec<SignedCell>> {
    let extra_cost = &extra_cost;
    let starts = starts
        .into_iter()
        .filter_map(|start| Some((start, extra_cost(None, start)?)));
    let steps = |place: SignedCell| {
        neighbourhood(place)
            .filter(move |&next| next != place)
            .filter_map(move |next| {
                Some((next, distance(place, next) + extra_cost(Some(place), next)?))
            })
    };
    a_star(
        starts,
        steps,
        |place| distance(place, goal),
        is_goal,
        budget,
    )
}

fn centre([x, y]: SignedCell) -> Point {
    Point::new(x.into(), y.into())
}

fn translated([x, y]: SignedCell, [dx, dy]: [i32; 2]) -> SignedCell {
    [x + dx, y + dy]
}

/// A cell and its eight neighbours.
fn neighbourhood(place: SignedCell) -> impl Iterator<Item = SignedCell> {
    (0..9).map(move |i| translated(place, [i % 3 - 1, i / 3 - 1]))
}

/// The cost of going from one cell to another when nothing is in the way.
fn distance(from: SignedCell, to: SignedCell) -> u32 {
    let [across, down] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
    STRAIGHT_COST * across.abs_diff(down) + DIAGONAL_COST * across.min(down)
}
