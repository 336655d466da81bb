//! Draws a chart's land and water, with place names and depth figures.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle, Line, Point, Rect, Shape, Size, Vec2};

use super::decorations::Decorator;
use super::terrain::Terrain;
use crate::base::curves::{polyline, resampled, smooth, stretches, unit_vector};
use crate::base::{Field, Rng};
use crate::scene::{Mark, Role, Scene};

/// A contour is drawn only if it has more points than this. A smaller one would look like a blot rather than an islet.
const MAX_BLOT_POINTS: usize = 10;

pub struct MapPainter<'a> {
    decorator: &'a Decorator,
    terrain: &'a Terrain,
    /// The distance to the track, in pixels.
    to_track: &'a Field,
    cartouche: Rect,
    rose: Circle,
    /// The areas that a new label must not overlap.
    occupied: Vec<Rect>,
    /// The boxes of the labels and port marks, which a pen's lines avoid.
    labels: Vec<Rect>,
}

impl<'a> MapPainter<'a> {
    pub fn new(
        decorator: &'a Decorator,
        terrain: &'a Terrain,
        to_track: &'a Field,
        cartouche: Rect,
        rose: Circle,
    ) -> Self {
        let occupied = vec![cartouche, rose.bounding_box().inset(0.15 * rose.radius)];
        Self {
            decorator,
            terrain,
            to_track,
            cartouche,
            rose,
            occupied,
            labels: Vec::new(),
        }
    }

    /// Whether lines are drawn at `point`. A pen cannot paint over lines, so its lines also avoid the compass rose and
    /// the labels.
    fn is_visible(&self, point: Point) -> bool {
        let is_covered = || {
            (point - self.rose.center).length() < 0.76 * self.rose.radius
                || self.labels.iter().any(|label| label.contains(point))
        };
        self.to_track.is_within(point)
            && !self.cartouche.contains(point)
            && (self.decorator.context.medium.takes(Role::Wash) || !is_covered())
    }

    fn contour_lines(&self, field: &Field, level: f64) -> BezPath {
        let loops = field.contours(level);
        let long_enough = loops.iter().filter(|points| points.len() > MAX_BLOT_POINTS);
        long_enough
            .flat_map(|points| stretches(points, |point| self.is_visible(point)))
            .flat_map(smooth)
            .collect()
    }

    fn region(field: &Field, level: f64) -> BezPath {
        field
            .contours(level)
            .iter()
            .filter(|points| points.len() > MAX_BLOT_POINTS)
            .flat_map(|points| smooth(points))
            .collect()
    }

    /// The parts of `lines` that are visible and whose points satisfy `keep`.
    fn clip_lines(&self, lines: &[Line], keep: impl Fn(Point) -> bool) -> BezPath {
        let mut path = BezPath::new();
        for points in lines
            .iter()
            .map(|line| resampled(&[line.p0, line.p1], self.decorator.unit))
        {
            stretches(&points, |point| self.is_visible(point) && keep(point))
                .for_each(|run| path.extend(polyline([run[0], run[run.len() - 1]])));
        }
        path
    }

    pub fn sea(&self, scene: &mut Scene, graticule: &[Line]) {
        let (decorator, depth, rose) = (self.decorator, &self.terrain.depth, self.rose);
        let shallows = depth.map(|_, depth| -depth);
        scene.wash(depth.area, decorator.context.tint(decorator.sea, 0.07));
        for (level, strength) in [(58.0, 0.125), (32.0, 0.19), (15.0, 0.27), (5.5, 0.37)] {
            scene.wash(
                Self::region(&shallows, -level),
                decorator.context.tint(decorator.sea, strength),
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
            decorator.line(
                scene,
                self.contour_lines(&shallows, -level),
                0.7,
                decorator.sea,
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
                    + unit_vector(f64::from(i) * TAU / 16.0) * 1.5 * depth.area.size().max_side(),
            )
        };
        let rhumbs: Vec<Line> = (0..16).filter(|i| i % 4 != 0).map(rhumb).collect();
        decorator.line(
            scene,
            self.clip_lines(&rhumbs, clear),
            0.55,
            decorator.land,
            0.45,
        );
        let grid_lines = self.clip_lines(graticule, clear);
        scene.draw(
            Mark::stroke(&grid_lines, 0.0).role(Role::Hatching),
            decorator.sea,
        );
        decorator.line(scene, grid_lines, 0.6, decorator.ink, 0.3);
    }

    pub fn land(&self, scene: &mut Scene, graticule: &[Line]) {
        let (decorator, height) = (self.decorator, &self.terrain.height);
        scene.wash(
            Self::region(height, 0.0),
            decorator.context.tint(decorator.land, 0.25),
        );
        let hills = height.clone().blurred(1);
        for (step, level) in (1..).zip([0.12, 0.24, 0.36, 0.48, 0.6]) {
            scene.wash(
                Self::region(&hills, level),
                decorator
                    .context
                    .tint(decorator.land, 0.25 + 0.055 * f64::from(step)),
            );
            decorator.line(
                scene,
                self.contour_lines(&hills, level),
                0.55,
                decorator.land,
                0.55,
            );
        }
        decorator.line(
            scene,
            self.clip_lines(graticule, |point| height.at(point) >= 0.0),
            0.6,
            decorator.ink,
            0.16,
        );
        decorator.line(
            scene,
            self.contour_lines(height, 0.0),
            1.25,
            decorator.ink,
            0.92,
        );
    }

    fn label_box(&self, text: &str, at: Point, height: f64) -> Rect {
        Rect::from_center_size(
            at,
            Size::new(
                self.decorator.labeller.width(text, height) + 8.0,
                height + 8.0,
            ) * self.decorator.unit,
        )
    }

    fn is_free(&self, label: Rect) -> bool {
        self.to_track.area.contains_rect(label)
            && !self
                .occupied
                .iter()
                .any(|occupied| occupied.overlaps(label))
    }

    /// The minimum of `field` over a grid of samples in a label's box.
    fn min_under(&self, field: &Field, label: Rect) -> f64 {
        let [cols, rows] =
            [label.width(), label.height()].map(|side| (side / (5.0 * self.decorator.unit)).ceil());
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
        let (decorator, unit) = (self.decorator, self.decorator.unit);
        let radii = [11.0 * unit, 28.0 * unit];
        let marks = [0, 1].map(|i| Circle::new(ports[i], radii[i]));
        self.occupied.extend(marks.map(|mark| mark.bounding_box()));
        self.labels.extend(marks.map(|mark| mark.bounding_box()));
        for ((mark, role), name) in marks.into_iter().zip(["departure", "arrival"]).zip(names) {
            let name = format!("Port {name}");
            let size = self
                .label_box(&name, mark.center, 10.0)
                .inflate(4.0 * unit, 9.0 * unit)
                .size();
            let Some(label) = self.place_port_label(mark, size) else {
                continue;
            };
            let nearest = Point::new(
                mark.center.x.clamp(label.x0, label.x1),
                mark.center.y.clamp(label.y0, label.y1),
            );
            if (nearest - mark.center).length() > mark.radius + 16.0 * unit {
                let from = mark.center + (nearest - mark.center).normalize() * mark.radius;
                decorator.line(scene, Line::new(from, nearest), 0.8, decorator.ink, 0.8);
            }
            scene.wash(
                label.to_rounded_rect(3.0 * unit),
                decorator.context.background.faded(0.88),
            );
            decorator.write(
                scene,
                &name,
                label.center() - (0.0, 5.5 * unit),
                10.0,
                decorator.ink,
            );
            decorator.write(
                scene,
                role,
                label.center() + (0.0, 8.5 * unit),
                6.0,
                decorator.track_color,
            );
            self.occupied.push(label);
            self.labels.push(label);
        }
    }

    /// Finds the box for a port's label. Being clear of the track matters most, and then being near the port.
    fn place_port_label(&self, mark: Circle, size: Size) -> Option<Rect> {
        const DIRECTIONS: u32 = 24;
        let unit = self.decorator.unit;
        let place = |i: u32| {
            let (direction, gap) = (
                unit_vector(f64::from(i) * TAU / f64::from(DIRECTIONS)),
                5.0 + 12.0 * f64::from(i / DIRECTIONS),
            );
            let reach = Vec2::new(size.width / 2.0, size.height / 2.0)
                + Vec2::splat(mark.radius + gap * unit);
            (
                Rect::from_center_size(
                    mark.center + Vec2::new(direction.x * reach.x, direction.y * reach.y),
                    size,
                ),
                gap,
            )
        };
        let score = |(label, gap): (Rect, f64)| {
            let clearance = self.min_under(self.to_track, label) / unit;
            (
                if clearance > 5.0 {
                    100.0 + clearance.min(9.0)
                } else {
                    0.0
                } - 0.08 * gap,
                label,
            )
        };
        let free = (0..20 * DIRECTIONS)
            .map(place)
            .filter(|&(label, _)| self.is_free(label));
        free.map(score)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, label)| label)
    }

    pub fn name_lands(&mut self, scene: &mut Scene, names: &[String]) {
        let (decorator, unit) = (self.decorator, self.decorator.unit);
        let inland = self.terrain.depth.map(|_, depth| -depth);
        let mut places: Vec<(Point, f64)> = inland
            .points()
            .step_by(7)
            .filter(|&(_, to_coast)| to_coast > 14.0)
            .collect();
        places.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut named: Vec<Point> = Vec::new();
        for (at, to_coast) in places {
            let Some(name) = names.get(named.len()) else {
                break;
            };
            let height = (6.0 + to_coast / 9.0).min(12.0);
            let label = self.label_box(name, at, height);
            let is_apart = named
                .iter()
                .all(|other| (*other - at).length() > 230.0 * unit);
            if is_apart
                && self.is_free(label.inset(10.0 * unit))
                && self.min_under(&inland, label) > 2.0
            {
                decorator.write(
                    scene,
                    name,
                    at,
                    height,
                    decorator.context.tint(decorator.ink, 0.8),
                );
                named.push(at);
                self.labels.push(label);
            }
        }
    }

    /// Scatters depth figures over the open water.
    pub fn soundings(&mut self, scene: &mut Scene, rng: &mut Rng) {
        let (decorator, water) = (self.decorator, self.to_track.area);
        let mut positions: Vec<Point> = Vec::new();
        for _ in 0..900 {
            let at = Point::new(
                rng.between(water.x0, water.x1),
                rng.between(water.y0, water.y1),
            );
            let depth = self.terrain.depth.at(at);
            let is_apart = positions
                .iter()
                .all(|other| (*other - at).length() > 58.0 * decorator.unit);
            if depth > 11.0
                && is_apart
                && self.to_track.at(at) > 16.0 * decorator.unit
                && self.is_free(self.label_box("000", at, 8.0))
            {
                decorator.write(
                    scene,
                    &((depth * 0.6) as u32).to_string(),
                    at,
                    5.8,
                    decorator.context.tint(decorator.sea, 0.9),
                );
                positions.push(at);
                self.labels.push(self.label_box("00", at, 5.8));
            }
        }
    }
}
