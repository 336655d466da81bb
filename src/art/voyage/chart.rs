//! The voyage as a nautical chart.

use std::f64::consts::TAU;
use std::sync::Arc;

use kurbo::{BezPath, Circle, Line, Point, Rect, Shape, TranslateScale, Vec2};

use super::furniture::{BORDER, CARTOUCHE, Draughtsman};
use super::route::{self, Stop, upright};
use super::terrain::{Terrain, place_name};
use crate::art::Look;
use crate::art::curves::{bearing, facing, figure, length, polygon, polyline, resampled, smooth, stretches};
use crate::art::field::Field;
use crate::error::Result;
use crate::random::{Rng, Stream};
use crate::scene::Scene;
use crate::voyage::{Rules, Track};

/// Samples across the fields from which coasts are traced.
const DETAIL: usize = 380;

pub struct Chart {
    pens: Draughtsman,
    track: Arc<Track>,
    stops: Vec<Stop>,
    scale: f64,
    /// Everything that does not move.
    base: Scene,
}

impl Chart {
    pub fn new(track: Arc<Track>, look: Look) -> Result<Self> {
        let pens = Draughtsman::new(look)?;
        let (look, unit) = (&pens.look, pens.unit);
        let mut rng = Rng::new(look.seed, Stream::Scenery);
        let water = look.area.inset(-BORDER * unit);
        let (placed, cartouche) = arrange(&track, water, unit);
        let stops = route::stops(&track, placed, water, unit);

        let wake: Vec<Point> = route::lines(&stops).flat_map(|line| resampled(&line, 2.5 * unit)).collect();
        let to_track = Field::new(water, DETAIL).nearest(&wake).0;
        let rose = place_rose(&to_track, cartouche, unit);
        let ports = [stops[0].at, stops[stops.len() - 1].at];
        let terrain = Terrain::grow(&to_track, ports, rose, unit, &mut rng);

        let mut base = look.blank_scene();
        let graticule = pens.border(&mut Scene::new(look.page, None), water, placed);
        let mut survey = Survey {
            pens: &pens,
            terrain: &terrain,
            to_track: &to_track,
            taken: vec![cartouche, rose.bounding_box().inset(0.15 * rose.radius)],
        };
        survey.sea(&mut base, &graticule, rose);
        survey.land(&mut base, &graticule);
        survey.names(&mut base, ports, &mut rng);
        survey.soundings(&mut base, &mut rng);
        pens.compass_rose(&mut base, rose);
        pens.cartouche(&mut base, cartouche, &format!("The {} Sea", place_name(&mut rng)), &track, placed.scale);
        pens.border(&mut base, water, placed);
        Ok(Self { pens, track, stops, scale: placed.scale, base })
    }

    pub fn draw(&self, t: f64) -> Scene {
        let (pens, unit, mut scene) = (&self.pens, self.pens.unit, self.base.clone());
        let sailed = self.sailed(t);
        let whole = route::lines(&self.stops).map(|line| length(&line)).sum::<f64>() / unit;
        let width = (340.0 / whole.max(1.0).sqrt()).clamp(0.9, 3.2);
        let mut course = BezPath::new();
        route::lines(&sailed).filter(|line| line.len() > 1).for_each(|line| course.extend(polyline(line)));
        pens.line(&mut scene, course, width, pens.course, 1.0);
        if self.stops.len() < 400 {
            self.fixes_and_arrows(&mut scene, &sailed);
        }

        let (departure, arrival) = (self.stops[0].at, self.stops[self.stops.len() - 1].at);
        pens.outlined(&mut scene, Circle::new(departure, 9.0 * unit), pens.look.ground, pens.ink, 1.5);
        pens.outlined(&mut scene, Circle::new(departure, 4.5 * unit), pens.ink, pens.ink, 1.0);
        pens.wash(&mut scene, Circle::new(arrival, 27.0 * unit), pens.look.ground.faded(0.6 * t));
        pens.line(&mut scene, Circle::new(arrival, 27.0 * unit), 1.5, pens.course, 1.0);

        let ship = sailed[sailed.len() - 1];
        let ahead = upright(self.track.ahead[if t < 1.0 { ship.order } else { self.track.ahead.len() - 1 }]);
        if t < 1.0 && self.track.rules == Rules::Waypoint && ahead.length() > 0.0 {
            // Drawn on its true bearing, but never so near that the ship hides it nor off the chart.
            let waypoint = ship.at + ahead.normalize() * (ahead.length() * self.scale).clamp(52.0 * unit, 72.0 * unit);
            pens.line(&mut scene, Line::new(ship.at, waypoint), 0.9, pens.ink, 0.8);
            let diamond = (0..4).map(|corner| waypoint + bearing(f64::from(corner) * TAU / 4.0) * 7.5 * unit);
            pens.outlined(&mut scene, polygon(diamond), pens.course, pens.ink, 1.0);
        }
        pens.ship(&mut scene, ship.at, ahead);
        scene
    }

    /// The stops that the ship has passed, and then where it is, at an even speed.
    fn sailed(&self, t: f64) -> Vec<Stop> {
        let leg = |pair: &[Stop]| (pair[1].at - pair[0].at).length();
        let mut left = if t < 1.0 { t * self.stops.windows(2).map(leg).sum::<f64>() } else { f64::INFINITY };
        let mut sailed = vec![self.stops[0]];
        for pair in self.stops.windows(2) {
            if left < leg(pair) {
                sailed.push(Stop { at: pair[0].at.lerp(pair[1].at, left / leg(pair)), ..pair[1] });
                break;
            }
            left -= leg(pair);
            sailed.push(pair[1]);
        }
        sailed
    }

    /// A dot where each move ends, and an arrow on each long leg.
    fn fixes_and_arrows(&self, scene: &mut Scene, sailed: &[Stop]) {
        let (pens, unit) = (&self.pens, self.pens.unit);
        for (pair, whole) in
            sailed.windows(2).zip(self.stops.windows(2)).filter(|(pair, whole)| pair[1].at == whole[1].at)
        {
            let (leg, middle) = (whole[1].at - whole[0].at, whole[0].at.midpoint(whole[1].at));
            if leg.length() > 70.0 * unit {
                let arrow = kurbo::Affine::translate(middle.to_vec2())
                    * facing(leg)
                    * kurbo::Affine::scale(unit)
                    * figure("M-3-6L3.5 0L-3 6");
                pens.line(scene, arrow, 2.4, pens.course, 1.0);
            }
            if leg.length() > 14.0 * unit && self.stops.len() < 150 {
                pens.outlined(scene, Circle::new(pair[1].at, 3.2 * unit), pens.look.ground, pens.course, 1.6);
            }
        }
    }
}

/// The track as large as it can be with one corner left clear, and the cartouche in that corner.
fn arrange(track: &Track, water: Rect, unit: f64) -> (TranslateScale, Rect) {
    let (room, inner) = (water.inset(-78.0 * unit), water.inset(-16.0 * unit));
    let size = Vec2::from(CARTOUCHE) * unit;
    let outline = route::stops(track, route::framing(track, room), water, 8.0 * unit);
    let wake: Vec<Point> = route::lines(&outline).flat_map(|line| resampled(&line, 12.0 * unit)).collect();
    let mut best = (0, TranslateScale::default(), inner);
    for shrink in (0..12).map(|step| 1.0 - 0.04 * f64::from(step)) {
        for [right, down] in [[1.0, 1.0], [0.0, 1.0], [1.0, 0.0], [0.0, 0.0]] {
            let corner = inner.origin() + Vec2::new((inner.width() - size.x) * right, (inner.height() - size.y) * down);
            let cartouche = Rect::from_origin_size(corner, size.to_size());
            let away = Vec2::new(room.x1 - room.width() * right, room.y1 - room.height() * down);
            let shrunk = TranslateScale::new(away * (1.0 - shrink), shrink);
            let clearance = wake.iter().map(|&point| distance_to(cartouche, shrunk * point)).fold(f64::MAX, f64::min);
            let clearance = 1 + (clearance / unit).min(150.0) as u32;
            if clearance > best.0 {
                best = (clearance, shrunk, cartouche);
            }
        }
        if best.0 > 36 {
            break;
        }
    }
    (best.1 * route::framing(track, room), best.2)
}

fn distance_to(rect: Rect, point: Point) -> f64 {
    Vec2::new((rect.x0 - point.x).max(point.x - rect.x1).max(0.0), (rect.y0 - point.y).max(point.y - rect.y1).max(0.0))
        .length()
}

/// In the widest water that is left, and of equals the furthest from the cartouche.
fn place_rose(to_track: &Field, cartouche: Rect, unit: f64) -> Circle {
    let water = to_track.area;
    let room = |&(point, away): &(Point, f64)| {
        let to_edge = (point.x - water.x0).min(water.x1 - point.x).min(point.y - water.y0).min(water.y1 - point.y);
        away.min(to_edge).min(distance_to(cartouche, point)).min(135.0 * unit)
    };
    let merit = |place: &(Point, f64)| room(place) + 0.02 * distance_to(cartouche, place.0);
    let best = to_track.points().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or_default();
    Circle::new(best.0, (0.76 * room(&best)).max(48.0 * unit))
}

/// Draws the land and the water, keeping its labels clear of each other.
struct Survey<'a> {
    pens: &'a Draughtsman,
    terrain: &'a Terrain,
    to_track: &'a Field,
    /// The cartouche comes first.
    taken: Vec<Rect>,
}

impl Survey<'_> {
    fn shows(&self, point: Point) -> bool {
        self.to_track.is_within(point) && !self.taken[0].contains(point)
    }

    fn contour_lines(&self, field: &Field, level: f64) -> BezPath {
        let loops = field.contours(level);
        let long_enough = loops.iter().filter(|points| points.len() > 6);
        long_enough.flat_map(|points| stretches(points, |point| self.shows(point))).flat_map(smooth).collect()
    }

    fn region(field: &Field, level: f64) -> BezPath {
        field.contours(level).iter().filter(|points| points.len() > 6).flat_map(|points| smooth(points)).collect()
    }

    /// Straight lines, where they show and pass a test.
    fn ruled(&self, lines: &[Line], passes: impl Fn(Point) -> bool) -> BezPath {
        let mut path = BezPath::new();
        for points in lines.iter().map(|line| resampled(&[line.p0, line.p1], self.pens.unit)) {
            stretches(&points, |point| self.shows(point) && passes(point))
                .for_each(|run| path.extend(polyline([run[0], run[run.len() - 1]])));
        }
        path
    }

    fn sea(&self, scene: &mut Scene, graticule: &[Line], rose: Circle) {
        let (pens, depth) = (self.pens, &self.terrain.depth);
        let shallows = depth.map(|_, depth| -depth);
        pens.wash(scene, depth.area, pens.look.tint(pens.sea, 0.07));
        for (level, strength) in [(58.0, 0.125), (32.0, 0.19), (15.0, 0.27), (5.5, 0.37)] {
            pens.wash(scene, Self::region(&shallows, -level), pens.look.tint(pens.sea, strength));
        }
        for (level, strength) in [(5.5, 0.6), (15.0, 0.55), (32.0, 0.5), (58.0, 0.42), (95.0, 0.3), (145.0, 0.22)] {
            pens.line(scene, self.contour_lines(&shallows, -level), 0.7, pens.sea, strength);
        }
        let at_sea = |point| self.terrain.height.at(point) < 0.0;
        let clear = |point: Point| at_sea(point) && (point - rose.center).length() > 0.74 * rose.radius;
        let rhumb = |i: u32| {
            Line::new(
                rose.center,
                rose.center + bearing(f64::from(i) * TAU / 16.0) * 1.5 * depth.area.size().max_side(),
            )
        };
        let rhumbs: Vec<Line> = (0..16).filter(|i| i % 4 != 0).map(rhumb).collect();
        pens.line(scene, self.ruled(&rhumbs, clear), 0.55, pens.land, 0.5);
        pens.line(scene, self.ruled(graticule, clear), 0.6, pens.ink, 0.3);
    }

    fn land(&self, scene: &mut Scene, graticule: &[Line]) {
        let (pens, height) = (self.pens, &self.terrain.height);
        pens.wash(scene, Self::region(height, 0.0), pens.look.tint(pens.land, 0.25));
        let hills = height.clone().blurred(1);
        for (step, level) in (1..).zip([0.12, 0.24, 0.36, 0.48, 0.6]) {
            pens.wash(scene, Self::region(&hills, level), pens.look.tint(pens.land, 0.25 + 0.055 * f64::from(step)));
            pens.line(scene, self.contour_lines(&hills, level), 0.55, pens.land, 0.55);
        }
        if !pens.look.plotted {
            pens.line(scene, self.ruled(graticule, |point| height.at(point) >= 0.0), 0.6, pens.ink, 0.16);
        }
        pens.line(scene, self.contour_lines(height, 0.0), 1.25, pens.ink, 0.92);
    }

    fn label_box(&self, text: &str, at: Point, height: f64) -> Rect {
        Rect::from_center_size(
            at,
            kurbo::Size::new(self.pens.labeller.width(text, height) + 8.0, height + 8.0) * self.pens.unit,
        )
    }

    fn is_free(&self, label: Rect) -> bool {
        self.to_track.area.contains_rect(label) && !self.taken.iter().any(|taken| taken.overlaps(label))
    }

    /// The least that a field is along a label.
    fn least_under(field: &Field, label: Rect) -> f64 {
        let along = |i: u32| {
            Point::new(
                label.x0 + label.width() * f64::from(i / 2) / 11.0,
                if i.is_multiple_of(2) { label.y0 } else { label.y1 },
            )
        };
        (0..24).map(|i| field.at(along(i))).fold(f64::MAX, f64::min)
    }

    fn names(&mut self, scene: &mut Scene, ports: [Point; 2], rng: &mut Rng) {
        let (pens, unit) = (self.pens, self.pens.unit);
        self.taken.extend(
            ports
                .into_iter()
                .zip([22.0, 56.0])
                .map(|(port, side)| Rect::from_center_size(port, (side * unit, side * unit))),
        );
        for (port, role) in ports.into_iter().zip(["departure", "arrival"]) {
            let name = format!("Port {}", place_name(rng));
            let size = self.label_box(&name, port, 10.0).inflate(4.0 * unit, 9.0 * unit).size();
            let around = (0..96).map(|i| {
                let (way, gap) = (bearing(f64::from(i) * TAU / 16.0), (16.0 + 14.0 * f64::from(i / 16)) * unit);
                (
                    Rect::from_center_size(
                        port + Vec2::new(way.x * (size.width / 2.0 + gap), way.y * (size.height / 2.0 + gap)),
                        size,
                    ),
                    gap,
                )
            });
            let merit =
                |&(label, gap): &(Rect, f64)| Self::least_under(self.to_track, label).min(9.0 * unit) - 0.08 * gap;
            let Some((label, _)) =
                around.filter(|&(label, _)| self.is_free(label)).max_by(|a, b| merit(a).total_cmp(&merit(b)))
            else {
                continue;
            };
            pens.wash(scene, label.to_rounded_rect(3.0 * unit), pens.look.ground.faded(0.88));
            pens.write(scene, &name, label.center() - (0.0, 5.5 * unit), 10.0, pens.ink);
            pens.write(scene, role, label.center() + (0.0, 8.5 * unit), 6.0, pens.course);
            self.taken.push(label);
        }

        let inland = self.terrain.depth.map(|_, depth| -depth);
        let mut places: Vec<(Point, f64)> = inland.points().step_by(7).filter(|&(_, far)| far > 14.0).collect();
        places.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut named: Vec<Point> = Vec::new();
        let mut name = place_name(rng);
        for (at, far) in places {
            let height = (6.0 + far / 9.0).min(12.0);
            let label = self.label_box(&name, at, height);
            let is_apart = named.iter().all(|other| (*other - at).length() > 230.0 * unit);
            if is_apart && self.is_free(label.inset(10.0 * unit)) && Self::least_under(&inland, label) > 2.0 {
                pens.write(
                    scene,
                    &std::mem::replace(&mut name, place_name(rng)),
                    at,
                    height,
                    pens.look.tint(pens.ink, 0.8),
                );
                named.push(at);
            }
        }
    }

    /// Depths in figures, scattered over open water.
    fn soundings(&mut self, scene: &mut Scene, rng: &mut Rng) {
        let (pens, water) = (self.pens, self.to_track.area);
        let mut sounded: Vec<Point> = Vec::new();
        for _ in 0..900 {
            let at = Point::new(rng.between(water.x0, water.x1), rng.between(water.y0, water.y1));
            let depth = self.terrain.depth.at(at);
            let is_apart = sounded.iter().all(|other| (*other - at).length() > 58.0 * pens.unit);
            if depth > 11.0
                && is_apart
                && self.to_track.at(at) > 16.0 * pens.unit
                && self.is_free(self.label_box("000", at, 8.0))
            {
                pens.write(scene, &((depth * 0.6) as u32).to_string(), at, 5.8, pens.look.tint(pens.sea, 0.9));
                sounded.push(at);
            }
        }
    }
}
