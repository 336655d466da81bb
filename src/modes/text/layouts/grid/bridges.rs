//! The long links between the pieces of a shape, which keep clear of the letters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use kurbo::{ParamCurve, Point, Rect, Vec2};

use crate::art::vector;
use crate::base::{Cell, Direction, Mask};
use crate::modes::text::figures::Curve;
use crate::walk::Walk;

/// A bridge is in the clear if it passes no nearer than this to the centre of a cell in use.
const CLEAR: f64 = 0.6;
/// How far it keeps off them where it has room.
const BERTH: f64 = 1.3;
/// The places that the searches for one picture's bridges may look at, between them.
const PATIENCE: usize = 400_000;

/// Passes of smoothing over a route, after which it hardly moves.
const EASINGS: usize = 40;
/// More than any heading can make up for, so that a free side always wins.
const BLOCKED: f64 = 1.5;

/// What it costs to go on by a cell, to pass beside one in use, and to pass over one.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
const BESIDE: u32 = 6;
const OVER: u32 = 1000;

/// A cell, which may be off the grid.
type Place = [i32; 2];

/// The bridge from each cell after which the walk jumps, about that cell's centre.
/// `page` is in cell widths about cell 0,0.
pub fn build(walk: &Walk, page: Rect) -> BTreeMap<usize, Curve> {
    let jumps = |&cell: &usize| Direction::between(walk.path[cell], walk.path[cell + 1]).is_none();
    let mut piers = (1..walk.path.len().saturating_sub(1))
        .filter(jumps)
        .peekable();
    if walk.shape.is_none() || piers.peek().is_none() {
        return BTreeMap::new();
    }
    let mut ground = Ground {
        taken: Mask::of_cells(walk.grid, walk.path.iter().copied()),
        page,
        patience: PATIENCE,
    };
    piers
        .filter_map(|cell| Some((cell, ground.bridge(&Span::after(walk, cell)?))))
        .collect()
}

/// What a bridge has to join.
struct Span {
    from: Place,
    to: Place,
    /// The way into the link's cell, and the way on from the letter where the bridge lands.
    enter: Direction,
    onward: Option<Direction>,
}

impl Span {
    fn after(walk: &Walk, cell: usize) -> Option<Self> {
        let way_from = |cell: usize| Direction::between(walk.path[cell], *walk.path.get(cell + 1)?);
        let [from, to] = [cell, cell + 1].map(|cell| walk.path[cell].map(u32::cast_signed));
        Some(Self {
            from,
            to,
            enter: way_from(cell - 1)?,
            onward: way_from(cell + 1),
        })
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

struct Ground {
    taken: Mask,
    page: Rect,
    patience: usize,
}

impl Ground {
    fn bridge(&mut self, span: &Span) -> Curve {
        let direct = self.direct(span);
        if self.is_clear(&direct, span) {
            direct
        } else {
            self.roundabout(span).unwrap_or(direct)
        }
    }

    /// One curve, leaving and landing by the free sides that face each other best.
    fn direct(&self, span: &Span) -> Curve {
        let across = centre(span.to) - centre(span.from);
        let best = |ways: &mut dyn Iterator<Item = Direction>,
                    passes: &dyn Fn(Direction) -> Place| {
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
    fn roundabout(&mut self, span: &Span) -> Option<Curve> {
        let route = self.route(span)?;
        let cell = |place: Place| -> Cell { place.map(i32::cast_unsigned) };
        let leave = Direction::between(cell(span.from), cell(route[0]))?;
        let arrive = Direction::between(cell(route[route.len() - 1]), cell(span.to))?;
        let mut points: Vec<Point> = route.into_iter().map(centre).collect();
        for _ in 0..EASINGS {
            for i in 1..points.len() - 1 {
                let eased = points[i].midpoint(points[i - 1].midpoint(points[i + 1]));
                if self.clearance(eased, span) >= self.clearance(points[i], span) {
                    points[i] = eased;
                }
            }
        }
        let via: Vec<Vec2> = points
            .into_iter()
            .map(|point| point - centre(span.from))
            .collect();
        Some(Curve::winding(
            span.enter,
            leave,
            &via,
            centre(span.to) - centre(span.from),
            arrive,
        ))
    }

    /// The cheapest places to pass, from beside the link to beside the landing (A*).
    fn route(&mut self, span: &Span) -> Option<Vec<Place>> {
        let mut came_from: BTreeMap<Place, Option<Place>> = BTreeMap::new();
        let entry = |ground: &Self, place: Place, spent: u32, before: Option<Place>| {
            let spent = spent + ground.toll(place, span)?;
            Some((
                Reverse(spent + distance(place, span.to)),
                spent,
                place,
                before,
            ))
        };
        let mut frontier: BinaryHeap<_> = span
            .ways_out()
            .filter_map(|way| entry(self, moved(span.from, way.offset()), 0, None))
            .collect();
        while let Some((_, spent, place, before)) = frontier.pop() {
            if came_from.contains_key(&place) {
                continue;
            }
            self.patience = self.patience.checked_sub(1)?;
            came_from.insert(place, before);
            if span
                .ways_in()
                .any(|way| moved(place, way.offset()) == span.to)
            {
                let mut route: Vec<Place> =
                    std::iter::successors(Some(place), |place| came_from[place]).collect();
                route.reverse();
                return Some(route);
            }
            for next in around(place).filter(|next| !came_from.contains_key(next)) {
                let is_diagonal = next[0] != place[0] && next[1] != place[1];
                if !is_diagonal
                    || !(self.is_taken([next[0], place[1]]) || self.is_taken([place[0], next[1]]))
                {
                    frontier.extend(entry(
                        self,
                        next,
                        spent + distance(place, next),
                        Some(place),
                    ));
                }
            }
        }
        None
    }

    /// What it costs to pass a place, if a bridge may.
    fn toll(&self, place: Place, span: &Span) -> Option<u32> {
        let is_open = self.page.contains(centre(place)) && place != span.from && place != span.to;
        is_open.then(|| match self.is_taken(place) {
            true => OVER,
            false if around(place).any(|beside| self.is_taken(beside)) => BESIDE,
            false => 0,
        })
    }

    fn is_taken(&self, place: Place) -> bool {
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

fn centre([x, y]: Place) -> Point {
    Point::new(x.into(), y.into())
}

fn moved([x, y]: Place, [dx, dy]: [i32; 2]) -> Place {
    [x + dx, y + dy]
}

/// A place and the eight round it.
fn around(place: Place) -> impl Iterator<Item = Place> {
    (0..9).map(move |i| moved(place, [i % 3 - 1, i / 3 - 1]))
}

/// The cost of going from one place to another over open ground.
fn distance(from: Place, to: Place) -> u32 {
    let [across, down] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
    STRAIGHT * across.abs_diff(down) + DIAGONAL * across.min(down)
}

#[cfg(test)]
mod tests {
    use kurbo::ParamCurveNearest;

    use super::*;
    use crate::artwork::Recipe;

    #[test]
    fn a_bridge_goes_round_the_letters_in_its_way() {
        let text = "all the way there and all the way back again ".repeat(30);
        let (mut direct, mut roundabout) = (0, 0);
        for (shape, start) in [
            ("text:IOI", "center"),
            ("text:ÄÖÜ", "top-left"),
            ("text:jiji", "random"),
            ("text:%÷%", "center"),
        ] {
            for seed in 0..8 {
                let recipe = Recipe::text(&text)
                    .seed(seed)
                    .with("shape", shape)
                    .unwrap()
                    .with("start", start)
                    .unwrap();
                let walk = Walk::new(&recipe).unwrap();
                let centre =
                    |cell: usize| Point::new(walk.path[cell][0].into(), walk.path[cell][1].into());
                let page = kurbo::Rect::new(0.0, 0.0, walk.grid.cols.into(), walk.grid.rows.into())
                    .inset(2.0);
                let bridges = build(&walk, page);
                assert_eq!(
                    bridges.len() + 1,
                    walk.shape.as_ref().unwrap().pieces().len(),
                    "{shape} {seed}"
                );
                for (from, link) in bridges {
                    *if link.curves().len() > 2 {
                        &mut roundabout
                    } else {
                        &mut direct
                    } += 1;
                    let line = link.points(1e-3);
                    assert!(
                        line.iter()
                            .all(|&point| page.contains(point + centre(from).to_vec2()))
                    );
                    assert!(
                        (link.ends().1 + centre(from).to_vec2() - centre(from + 1)).length() < 0.5
                    );
                    for cell in
                        (0..walk.path.len()).filter(|cell| !(from - 1..=from + 1).contains(cell))
                    {
                        let near = |curve: &kurbo::CubicBez| {
                            curve
                                .nearest((centre(cell) - centre(from)).to_point(), 1e-2)
                                .distance_sq
                                < 0.25
                        };
                        assert!(
                            !link.curves().iter().any(near),
                            "{shape} {seed}: the bridge from {from} crosses {cell}"
                        );
                    }
                }
            }
        }
        assert!(
            roundabout >= 8 && direct > 3 * roundabout,
            "{roundabout} bridges go round, and {direct} do not"
        );
    }
}
