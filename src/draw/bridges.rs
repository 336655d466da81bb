//! The long links between the pieces of a shape, which keep clear of the letters.

use std::collections::BTreeMap;

use kurbo::{ParamCurve, Point, Rect, Vec2};

use super::figures::Curve;
use super::{DrawContext, PageMapping, vector};
use crate::base::{Cell, Direction, Mask, a_star};

use crate::solve::{Links, Walk};

/// A bridge is in the clear if it passes no nearer than this to the centre of a cell in use.
const CLEAR: f64 = 0.6;
/// How far it keeps off them where it has room.
const BERTH: f64 = 1.3;
/// The places that the searches for one picture's bridges may look at, between them.
const SEARCH_BUDGET: usize = 400_000;
/// How near a bridge may come to the page's edge, in cells.
const MARGIN: f64 = 0.2;

/// Passes of smoothing over a route, after which it hardly moves.
const EASINGS: usize = 40;
/// More than any heading can make up for, so that a free side always wins.
const BLOCKED: f64 = 1.5;

/// What it costs to go on by a cell, to pass beside one in use, and to pass over one.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
const BESIDE: u32 = 6;
const OVER: u32 = 1000;
/// What it costs to squeeze past a corner of one.
const BETWEEN: u32 = 20;

/// A cell, which may be off the grid.
type SignedCell = [i32; 2];

/// [`build`] for a walk as it is placed on a page.
pub fn on_page(walk: &Walk, mapping: PageMapping, context: &DrawContext) -> BTreeMap<usize, Curve> {
    let page = mapping
        .at([0, 0])
        .inverse()
        .transform_rect_bbox(context.page.rect());
    build(walk, page.inset(-MARGIN))
}

/// The bridge from each cell after which the walk jumps, about that cell's centre.
/// `page` is in cell widths about cell 0,0.
pub fn build(walk: &Walk, page: Rect) -> BTreeMap<usize, Curve> {
    let jumps = |&cell: &usize| Direction::between(walk.path[cell], walk.path[cell + 1]).is_none();
    let mut piers = (0..walk.path.len().saturating_sub(1))
        .filter(jumps)
        .peekable();
    if walk.shape.is_none() || piers.peek().is_none() {
        return BTreeMap::new();
    }
    let obstacles = Obstacles {
        taken: Mask::of_cells(walk.grid, walk.path.iter().copied()),
        links: Links::of(walk.grid, [&walk.path[..]]),
        page,
    };
    let mut budget = [SEARCH_BUDGET; 2];
    piers
        .map(|cell| {
            (
                cell,
                obstacles.bridge(&Span::after(walk, cell), &mut budget),
            )
        })
        .collect()
}

/// What a bridge has to join.
struct Span {
    from: SignedCell,
    to: SignedCell,
    /// The way into the link's cell, and the way on from the letter where the bridge lands.
    enter: Direction,
    onward: Option<Direction>,
}

impl Span {
    fn after(walk: &Walk, cell: usize) -> Self {
        let way_from = |cell: usize| Direction::between(walk.path[cell], *walk.path.get(cell + 1)?);
        let [from, to] = [cell, cell + 1].map(|cell| walk.path[cell].map(u32::cast_signed));
        Self {
            from,
            to,
            enter: cell
                .checked_sub(1)
                .and_then(way_from)
                .unwrap_or(Direction::East),
            onward: way_from(cell + 1),
        }
    }

    fn ways_out(&self) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(|&way| way != self.enter.turned(2))
    }

    fn ways_in(&self) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(|&way| Some(way.turned(2)) != self.onward)
    }
}

struct Obstacles {
    taken: Mask,
    links: Links,
    page: Rect,
}

impl Obstacles {
    fn bridge(&self, span: &Span, [for_routes, for_gaps]: &mut [usize; 2]) -> Curve {
        let direct = self.direct(span);
        if self.is_clear(&direct, span) {
            return direct;
        }
        match self.route(span, for_routes) {
            Some(route) if !route.iter().any(|&place| self.is_taken(place)) => {
                self.roundabout(span, route)
            }
            over => self
                .squeezed(span, for_gaps)
                .or_else(|| self.roundabout(span, over?)),
        }
        .unwrap_or(direct)
    }

    /// One curve, leaving and landing by the free sides that face each other best.
    fn direct(&self, span: &Span) -> Curve {
        let across = centre(span.to) - centre(span.from);
        let best = |ways: &mut dyn Iterator<Item = Direction>,
                    passes: &dyn Fn(Direction) -> SignedCell| {
            let merit = |&way: &Direction| {
                vector(way).dot(across.normalize())
                    - if self.is_taken(passes(way)) {
                        BLOCKED
                    } else {
                        0.0
                    }
            };
            ways.max_by(|a, b| merit(a).total_cmp(&merit(b)))
                .unwrap_or(span.enter)
        };
        let leave = best(&mut span.ways_out(), &|way| moved(span.from, way.offset()));
        let arrive = best(&mut span.ways_in(), &|way| {
            moved(span.to, way.turned(2).offset())
        });
        Curve::bridge(span.enter, leave, across, arrive)
    }

    /// The first curve stays inside the link's own cell, so only the others can be in the way.
    fn is_clear(&self, link: &Curve, span: &Span) -> bool {
        let (origin, samples) = (
            centre(span.from).to_vec2(),
            8 * distance(span.from, span.to) / STRAIGHT,
        );
        let points = link.curves()[1..].iter().flat_map(|curve| {
            (0..=samples).map(move |i| curve.eval(f64::from(i) / f64::from(samples)) + origin)
        });
        points
            .into_iter()
            .all(|point| self.page.contains(point) && self.clearance(point, span) >= CLEAR)
    }

    /// The way round whatever is between, eased into a curve.
    fn roundabout(&self, span: &Span, route: Vec<SignedCell>) -> Option<Curve> {
        let cell = |place: SignedCell| -> Cell { place.map(i32::cast_unsigned) };
        let leave = Direction::between(cell(span.from), cell(route[0]))?;
        let arrive = Direction::between(cell(route[route.len() - 1]), cell(span.to))?;
        let via = self.eased(route.into_iter().map(centre).collect(), span);
        Some(Curve::winding(
            span.enter,
            leave,
            &via,
            centre(span.to) - centre(span.from),
            arrive,
        ))
    }

    /// The way out between the letters, for a link or a landing that they hem in. It goes from corner to
    /// corner of the cells, each named by the cell to its south-east, and crosses no step of the walk.
    fn squeezed(&self, span: &Span, budget: &mut usize) -> Option<Curve> {
        let corners =
            |place: SignedCell| [[0, 0], [1, 0], [0, 1], [1, 1]].map(|by| moved(place, by));
        let point = |corner: SignedCell| centre(corner) - Vec2::splat(0.5);
        let is_open = |from: SignedCell, to: SignedCell| {
            let least = [0, 1].map(|axis| from[axis].min(to[axis]));
            let steps = |way| self.links.has(least.map(i32::cast_unsigned), way);
            self.page.contains(point(to))
                && match [0, 1].map(|axis| from[axis] == to[axis]) {
                    [true, _] => !steps(Direction::West),
                    [_, true] => !steps(Direction::North),
                    _ => !self.is_taken(least),
                }
        };
        let extra_cost = |from: Option<SignedCell>, to: SignedCell| {
            let is_beside = corners(moved(to, [-1, -1]))
                .into_iter()
                .any(|cell| self.is_taken(cell));
            from.is_none_or(|from| is_open(from, to))
                .then_some(if is_beside { BETWEEN } else { 0 })
        };
        let route = cheapest(
            corners(span.from),
            span.to,
            |corner| corners(span.to).contains(&corner),
            extra_cost,
            budget,
        )?;
        let via = self.eased(route.into_iter().map(point).collect(), span);
        Some(Curve::threaded(
            span.enter,
            &via,
            centre(span.to) - centre(span.from),
        ))
    }

    /// A route smoothed wherever that takes it no nearer to a letter, about the link's centre.
    fn eased(&self, mut points: Vec<Point>, span: &Span) -> Vec<Vec2> {
        for _ in 0..EASINGS {
            for i in 1..points.len() - 1 {
                let eased = points[i].midpoint(points[i - 1].midpoint(points[i + 1]));
                if self.clearance(eased, span) >= self.clearance(points[i], span) {
                    points[i] = eased;
                }
            }
        }
        points
            .into_iter()
            .map(|point| point - centre(span.from))
            .collect()
    }

    /// The cells to pass, from beside the link to beside the landing.
    fn route(&self, span: &Span, budget: &mut usize) -> Option<Vec<SignedCell>> {
        let cuts_corner = |from: SignedCell, to: SignedCell| {
            from[0] != to[0]
                && from[1] != to[1]
                && (self.is_taken([to[0], from[1]]) || self.is_taken([from[0], to[1]]))
        };
        cheapest(
            span.ways_out().map(|way| moved(span.from, way.offset())),
            span.to,
            |place| {
                span.ways_in()
                    .any(|way| moved(place, way.offset()) == span.to)
            },
            |from, to| {
                self.extra_cost(to, span)
                    .filter(|_| !from.is_some_and(|from| cuts_corner(from, to)))
            },
            budget,
        )
    }

    /// What it costs to pass a place, if a bridge may.
    fn extra_cost(&self, place: SignedCell, span: &Span) -> Option<u32> {
        let is_open = self.page.contains(centre(place)) && place != span.from && place != span.to;
        is_open.then(|| match self.is_taken(place) {
            true => OVER,
            false if around(place).any(|beside| self.is_taken(beside)) => BESIDE,
            false => 0,
        })
    }

    fn is_taken(&self, place: SignedCell) -> bool {
        self.taken.has(place.map(i32::cast_unsigned))
    }

    /// How far a point is from the cells in use, other than the bridge's own two, up to [`BERTH`].
    fn clearance(&self, point: Point, span: &Span) -> f64 {
        around([point.x.round() as i32, point.y.round() as i32])
            .filter(|&place| self.is_taken(place) && place != span.from && place != span.to)
            .map(|place| (centre(place) - point).length())
            .fold(BERTH, f64::min)
    }
}

/// The cheapest way from any of `starts` to a place near `goal` that `is_there`, by straight and diagonal steps.
/// `extra_cost` gives the extra cost of a step, or `None` if the step is barred.
fn cheapest(
    starts: impl IntoIterator<Item = SignedCell>,
    goal: SignedCell,
    is_there: impl Fn(SignedCell) -> bool,
    extra_cost: impl Fn(Option<SignedCell>, SignedCell) -> Option<u32>,
    budget: &mut usize,
) -> Option<Vec<SignedCell>> {
    let extra_cost = &extra_cost;
    let starts = starts
        .into_iter()
        .filter_map(|start| Some((start, extra_cost(None, start)?)));
    let steps = |place: SignedCell| {
        around(place)
            .filter(move |&next| next != place)
            .filter_map(move |next| {
                Some((next, distance(place, next) + extra_cost(Some(place), next)?))
            })
    };
    a_star(
        starts,
        steps,
        |place| distance(place, goal),
        is_there,
        budget,
    )
}

fn centre([x, y]: SignedCell) -> Point {
    Point::new(x.into(), y.into())
}

fn moved([x, y]: SignedCell, [dx, dy]: [i32; 2]) -> SignedCell {
    [x + dx, y + dy]
}

/// A place and the eight round it.
fn around(place: SignedCell) -> impl Iterator<Item = SignedCell> {
    (0..9).map(move |i| moved(place, [i % 3 - 1, i / 3 - 1]))
}

/// The cost of going from one place to another over open ground.
fn distance(from: SignedCell, to: SignedCell) -> u32 {
    let [across, down] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
    STRAIGHT * across.abs_diff(down) + DIAGONAL * across.min(down)
}
