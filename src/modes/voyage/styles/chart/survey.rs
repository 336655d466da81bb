//! A chart's land and water, with its names and soundings.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle, Line, Point, Rect, Shape, Size, Vec2};

use super::decorations::Decorator;
use super::terrain::Terrain;
use crate::base::curves::{bearing, polyline, resampled, smooth, stretches};
use crate::base::{Field, Rng};
use crate::scene::{Mark, Role, Scene};

/// A contour of fewer points than this would be a blot rather than an islet.
const SMALLEST_LOOP: usize = 10;

pub struct Survey<'a> {
    pens: &'a Decorator,
    terrain: &'a Terrain,
    to_track: &'a Field,
    cartouche: Rect,
    rose: Circle,
    /// Where no label may go.
    taken: Vec<Rect>,
    labels: Vec<Rect>,
}

impl<'a> Survey<'a> {
    pub fn new(
        pens: &'a Decorator,
        terrain: &'a Terrain,
        to_track: &'a Field,
        cartouche: Rect,
        rose: Circle,
    ) -> Self {
        let taken = vec![cartouche, rose.bounding_box().inset(0.15 * rose.radius)];
        Self {
            pens,
            terrain,
            to_track,
            cartouche,
            rose,
            taken,
            labels: Vec::new(),
        }
    }

    /// Whether lines are drawn here. A pen cannot paint over them afterwards, so for it they stop short of more.
    fn shows(&self, point: Point) -> bool {
        let is_covered = || {
            (point - self.rose.center).length() < 0.76 * self.rose.radius
                || self.labels.iter().any(|label| label.contains(point))
        };
        self.to_track.is_within(point)
            && !self.cartouche.contains(point)
            && (self.pens.context.medium.takes(Role::Wash) || !is_covered())
    }

    fn contour_lines(&self, field: &Field, level: f64) -> BezPath {
        let loops = field.contours(level);
        let long_enough = loops.iter().filter(|points| points.len() > SMALLEST_LOOP);
        long_enough
            .flat_map(|points| stretches(points, |point| self.shows(point)))
            .flat_map(smooth)
            .collect()
    }

    fn region(field: &Field, level: f64) -> BezPath {
        field
            .contours(level)
            .iter()
            .filter(|points| points.len() > SMALLEST_LOOP)
            .flat_map(|points| smooth(points))
            .collect()
    }

    /// Straight lines, where they show and pass a test.
    fn ruled(&self, lines: &[Line], passes: impl Fn(Point) -> bool) -> BezPath {
        let mut path = BezPath::new();
        for points in lines
            .iter()
            .map(|line| resampled(&[line.p0, line.p1], self.pens.unit))
        {
            stretches(&points, |point| self.shows(point) && passes(point))
                .for_each(|run| path.extend(polyline([run[0], run[run.len() - 1]])));
        }
        path
    }

    pub fn sea(&self, scene: &mut Scene, graticule: &[Line]) {
        let (pens, depth, rose) = (self.pens, &self.terrain.depth, self.rose);
        let shallows = depth.map(|_, depth| -depth);
        scene.wash(depth.area, pens.context.tint(pens.sea, 0.07));
        for (level, strength) in [(58.0, 0.125), (32.0, 0.19), (15.0, 0.27), (5.5, 0.37)] {
            scene.wash(
                Self::region(&shallows, -level),
                pens.context.tint(pens.sea, strength),
            );
        }
        for (level, strength) in [
            (5.5, 0.6),
            (15.0, 0.55),
            (32.0, 0.5),
            (58.0, 0.42),
            (95.0, 0.3),
            (145.0, 0.22),
        ] {
            pens.line(
                scene,
                self.contour_lines(&shallows, -level),
                0.7,
                pens.sea,
                strength,
            );
        }
        let at_sea = |point| self.terrain.height.at(point) < 0.0;
        let clear =
            |point: Point| at_sea(point) && (point - rose.center).length() > 0.74 * rose.radius;
        let rhumb = |i: u32| {
            Line::new(
                rose.center,
                rose.center
                    + bearing(f64::from(i) * TAU / 16.0) * 1.5 * depth.area.size().max_side(),
            )
        };
        let rhumbs: Vec<Line> = (0..16).filter(|i| i % 4 != 0).map(rhumb).collect();
        pens.line(scene, self.ruled(&rhumbs, clear), 0.55, pens.land, 0.45);
        let rules = self.ruled(graticule, clear);
        scene.draw(Mark::stroke(&rules, 0.0).role(Role::Hatching), pens.sea);
        pens.line(scene, rules, 0.6, pens.ink, 0.3);
    }

    pub fn land(&self, scene: &mut Scene, graticule: &[Line]) {
        let (pens, height) = (self.pens, &self.terrain.height);
        scene.wash(
            Self::region(height, 0.0),
            pens.context.tint(pens.land, 0.25),
        );
        let hills = height.clone().blurred(1);
        for (step, level) in (1..).zip([0.12, 0.24, 0.36, 0.48, 0.6]) {
            scene.wash(
                Self::region(&hills, level),
                pens.context.tint(pens.land, 0.25 + 0.055 * f64::from(step)),
            );
            pens.line(
                scene,
                self.contour_lines(&hills, level),
                0.55,
                pens.land,
                0.55,
            );
        }
        pens.line(
            scene,
            self.ruled(graticule, |point| height.at(point) >= 0.0),
            0.6,
            pens.ink,
            0.16,
        );
        pens.line(scene, self.contour_lines(height, 0.0), 1.25, pens.ink, 0.92);
    }

    fn label_box(&self, text: &str, at: Point, height: f64) -> Rect {
        Rect::from_center_size(
            at,
            Size::new(self.pens.labeller.width(text, height) + 8.0, height + 8.0) * self.pens.unit,
        )
    }

    fn is_free(&self, label: Rect) -> bool {
        self.to_track.area.contains_rect(label)
            && !self.taken.iter().any(|taken| taken.overlaps(label))
    }

    /// The least that a field is anywhere under a label.
    fn least_under(&self, field: &Field, label: Rect) -> f64 {
        let [cols, rows] =
            [label.width(), label.height()].map(|side| (side / (5.0 * self.pens.unit)).ceil());
        let sample = |x: u32, y: u32| {
            field.at(label.origin()
                + Vec2::new(
                    label.width() * f64::from(x) / cols,
                    label.height() * f64::from(y) / rows,
                ))
        };
        (0..=cols as u32)
            .flat_map(|x| (0..=rows as u32).map(move |y| sample(x, y)))
            .fold(f64::MAX, f64::min)
    }

    pub fn name_ports(&mut self, scene: &mut Scene, ports: [Point; 2], names: &[String]) {
        let (pens, unit) = (self.pens, self.pens.unit);
        let radii = [11.0 * unit, 28.0 * unit];
        let marks = [0, 1].map(|i| Circle::new(ports[i], radii[i]));
        self.taken.extend(marks.map(|mark| mark.bounding_box()));
        self.labels.extend(marks.map(|mark| mark.bounding_box()));
        for ((mark, role), name) in marks.into_iter().zip(["departure", "arrival"]).zip(names) {
            let name = format!("Port {name}");
            let size = self
                .label_box(&name, mark.center, 10.0)
                .inflate(4.0 * unit, 9.0 * unit)
                .size();
            let Some(label) = self.berth(mark, size) else {
                continue;
            };
            let nearest = Point::new(
                mark.center.x.clamp(label.x0, label.x1),
                mark.center.y.clamp(label.y0, label.y1),
            );
            if (nearest - mark.center).length() > mark.radius + 16.0 * unit {
                let from = mark.center + (nearest - mark.center).normalize() * mark.radius;
                pens.line(scene, Line::new(from, nearest), 0.8, pens.ink, 0.8);
            }
            scene.wash(
                label.to_rounded_rect(3.0 * unit),
                pens.context.background.faded(0.88),
            );
            pens.write(
                scene,
                &name,
                label.center() - (0.0, 5.5 * unit),
                10.0,
                pens.ink,
            );
            pens.write(
                scene,
                role,
                label.center() + (0.0, 8.5 * unit),
                6.0,
                pens.walk_settings,
            );
            self.taken.push(label);
            self.labels.push(label);
        }
    }

    /// The place for a port's label: clear of the track if it can be, and then as near as can be.
    fn berth(&self, mark: Circle, size: Size) -> Option<Rect> {
        const WAYS: u32 = 24;
        let unit = self.pens.unit;
        let place = |i: u32| {
            let (way, gap) = (
                bearing(f64::from(i) * TAU / f64::from(WAYS)),
                5.0 + 12.0 * f64::from(i / WAYS),
            );
            let reach = Vec2::new(size.width / 2.0, size.height / 2.0)
                + Vec2::splat(mark.radius + gap * unit);
            (
                Rect::from_center_size(
                    mark.center + Vec2::new(way.x * reach.x, way.y * reach.y),
                    size,
                ),
                gap,
            )
        };
        let merit = |(label, gap): (Rect, f64)| {
            let clearance = self.least_under(self.to_track, label) / unit;
            (
                if clearance > 5.0 {
                    100.0 + clearance.min(9.0)
                } else {
                    0.0
                } - 0.08 * gap,
                label,
            )
        };
        let free = (0..20 * WAYS)
            .map(place)
            .filter(|&(label, _)| self.is_free(label));
        free.map(merit)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, label)| label)
    }

    pub fn name_lands(&mut self, scene: &mut Scene, names: &[String]) {
        let (pens, unit) = (self.pens, self.pens.unit);
        let inland = self.terrain.depth.map(|_, depth| -depth);
        let mut places: Vec<(Point, f64)> = inland
            .points()
            .step_by(7)
            .filter(|&(_, far)| far > 14.0)
            .collect();
        places.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut named: Vec<Point> = Vec::new();
        for (at, far) in places {
            let Some(name) = names.get(named.len()) else {
                break;
            };
            let height = (6.0 + far / 9.0).min(12.0);
            let label = self.label_box(name, at, height);
            let is_apart = named
                .iter()
                .all(|other| (*other - at).length() > 230.0 * unit);
            if is_apart
                && self.is_free(label.inset(10.0 * unit))
                && self.least_under(&inland, label) > 2.0
            {
                pens.write(scene, name, at, height, pens.context.tint(pens.ink, 0.8));
                named.push(at);
                self.labels.push(label);
            }
        }
    }

    /// Depths in figures, scattered over open water.
    pub fn soundings(&mut self, scene: &mut Scene, rng: &mut Rng) {
        let (pens, water) = (self.pens, self.to_track.area);
        let mut sounded: Vec<Point> = Vec::new();
        for _ in 0..900 {
            let at = Point::new(
                rng.between(water.x0, water.x1),
                rng.between(water.y0, water.y1),
            );
            let depth = self.terrain.depth.at(at);
            let is_apart = sounded
                .iter()
                .all(|other| (*other - at).length() > 58.0 * pens.unit);
            if depth > 11.0
                && is_apart
                && self.to_track.at(at) > 16.0 * pens.unit
                && self.is_free(self.label_box("000", at, 8.0))
            {
                pens.write(
                    scene,
                    &((depth * 0.6) as u32).to_string(),
                    at,
                    5.8,
                    pens.context.tint(pens.sea, 0.9),
                );
                sounded.push(at);
                self.labels.push(self.label_box("00", at, 5.8));
            }
        }
    }
}
