//! The voyage as a nautical chart.

mod decorations;
mod graticule;
mod survey;
mod terrain;

use std::f64::consts::TAU;
use std::sync::Arc;

use kurbo::{BezPath, Circle, Line, ParamCurveNearest, Point, Rect, TranslateScale, Vec2};

use super::DrawVoyage;
use crate::base::curves::{
    facing, figure, length, polygon, polyline, resampled, stretches, unit_vector,
};
use crate::base::{Field, Result, Rng, Stream};
use crate::draw::{DrawContext, StyleEntry};
use crate::modes::voyage::route::{self, RoutePoint, to_y_down};
use crate::modes::voyage::track::{Rules, Track};
use crate::palette::builtin;
use crate::scene::{Role, Scene};
use decorations::{BORDER_WIDTH, CARTOUCHE_SIZE, Decorator};
use graticule::Graticule;
use survey::MapPainter;
use terrain::{Terrain, place_names};

/// The resolution of the fields from which coasts are traced, in samples along the side of a square chart.
const FIELD_RESOLUTION: usize = 380;
/// The radius of the ring that surrounds the ship at the port of arrival, in thousandths of the chart's shorter side.
const ARRIVAL_RADIUS: f64 = 27.0;

pub const STYLE: StyleEntry<DrawVoyage> = StyleEntry {
    name: "chart",
    palette: builtin::ADMIRALTY,
    draw: |track, context, aspect| {
        let chart = Chart::new(track, &context, aspect)?;
        Ok(Box::new(move |t| chart.draw(t)))
    },
};

struct Chart {
    decorator: Decorator,
    track: Arc<Track>,
    stops: Vec<RoutePoint>,
    /// The chart's scale, in pixels per voyage unit.
    scale: f64,
    /// The static part of the chart, drawn under the track.
    base: Scene,
    /// The ports' labels. They are drawn over the track, in case there is no clear place for them.
    port_labels: Scene,
    /// The blank output page, and the transform from the fixed-size chart to that page.
    page: (Scene, TranslateScale),
}

impl Chart {
    pub fn new(track: Arc<Track>, context: &DrawContext, aspect: f64) -> Result<Self> {
        let (fixed, on_page) = context.at_fixed_size(aspect);
        let (decorator, page) = (Decorator::new(fixed)?, (context.blank_scene(), on_page));
        let (context, unit) = (&decorator.context, decorator.unit);
        let mut rng = Rng::new(context.seed, Stream::Scenery);
        let water = context.area.inset(-BORDER_WIDTH * unit);
        let (to_page, cartouche) = place_track_and_cartouche(&track, water, unit);
        let stops = route::simplify(&track, to_page, water, unit);

        let track_samples: Vec<Point> = route::lines(&stops)
            .flat_map(|line| resampled(&line, 2.5 * unit))
            .collect();
        let to_track = Field::new(water, FIELD_RESOLUTION)
            .nearest(&track_samples)
            .0;
        let ports = [stops[0].at, stops[stops.len() - 1].at];
        let rose = place_rose(&to_track, cartouche, ports, unit);
        let terrain = Terrain::generate(&to_track, ports, rose, unit, &mut rng);

        let [mut base, mut labels, mut port_labels] = [(); 3].map(|()| context.overlay());
        let graticule = Graticule::over(water, to_page);
        let lines: Vec<Line> = graticule
            .lines
            .iter()
            .map(|grid_line| grid_line.line)
            .collect();
        let mut map = MapPainter::new(&decorator, &terrain, &to_track, cartouche, rose);
        // Labels are placed first and drawn last, so that the lines can keep clear of them.
        let names = place_names(&mut rng);
        map.name_ports(&mut port_labels, ports, &names[1..3]);
        map.name_lands(&mut labels, &names[3..]);
        map.soundings(&mut labels, &mut rng);
        map.sea(&mut base, &lines);
        map.land(&mut base, &lines);
        base.items.extend(labels.items);
        decorator.compass_rose(&mut base, rose);
        decorator.cartouche(
            &mut base,
            cartouche,
            &format!("The {} Sea", names[0]),
            &track,
            to_page.scale,
        );
        decorator.border(&mut base, water, &graticule);
        Ok(Self {
            decorator,
            track,
            stops,
            scale: to_page.scale,
            base,
            port_labels,
            page,
        })
    }

    pub fn draw(&self, t: f64) -> Scene {
        let (decorator, unit, mut scene) =
            (&self.decorator, self.decorator.unit, self.base.clone());
        let sailed = self.sailed(t);
        let total_length = route::lines(&self.stops)
            .map(|line| length(&line))
            .sum::<f64>()
            / unit;
        let width = (340.0 / total_length.max(1.0).sqrt()).clamp(0.9, 3.2);
        let (ship, mut track_path) = (sailed[sailed.len() - 1], BezPath::new());
        for line in route::lines(&sailed).filter(|line| line.len() > 1) {
            if !scene.medium.takes(Role::Wash) {
                // A pen cannot paint the ship over the track, so the track stops short of the ship.
                let is_near_ship = |leg: &[Point]| {
                    Line::new(leg[0], leg[1])
                        .nearest(ship.at, 0.1)
                        .distance_sq
                        .sqrt()
                        < ARRIVAL_RADIUS * unit
                };
                let points: Vec<Point> = line
                    .windows(2)
                    .flat_map(|leg| {
                        if is_near_ship(leg) {
                            resampled(leg, unit)
                        } else {
                            leg.to_vec()
                        }
                    })
                    .collect();
                stretches(&points, |point| {
                    (point - ship.at).length() > ARRIVAL_RADIUS * unit
                })
                .for_each(|run| track_path.extend(polyline(run.iter().copied())));
            } else {
                track_path.extend(polyline(line));
            }
        }
        if let Some(pen_width) = scene
            .medium
            .line_width(scene.page)
            .filter(|_| self.stops.len() < 2000)
        {
            // A pen makes the track bold by drawing it again at small offsets.
            for offset in [[1.0, 0.3], [-0.3, 1.0], [-1.0, -0.3], [0.3, -1.0]] {
                let shifted =
                    kurbo::Affine::translate(Vec2::new(offset[0], offset[1]) * 0.8 * pen_width);
                decorator.line(
                    &mut scene,
                    shifted * &track_path,
                    width,
                    decorator.track_color,
                    1.0,
                );
            }
        }
        decorator.line(&mut scene, track_path, width, decorator.track_color, 1.0);
        if self.stops.len() < 400 {
            self.dots_and_arrows(&mut scene, &sailed);
        }

        scene.items.extend(self.port_labels.items.iter().cloned());
        let (departure, arrival) = (self.stops[0].at, self.stops[self.stops.len() - 1].at);
        decorator.outlined(
            &mut scene,
            Circle::new(departure, 9.0 * unit),
            decorator.context.background,
            decorator.ink,
            1.5,
        );
        decorator.outlined(
            &mut scene,
            Circle::new(departure, 4.5 * unit),
            decorator.ink,
            decorator.ink,
            1.0,
        );
        scene.wash(
            Circle::new(arrival, ARRIVAL_RADIUS * unit),
            decorator.context.background.faded(0.6 * t),
        );
        decorator.line(
            &mut scene,
            Circle::new(arrival, ARRIVAL_RADIUS * unit),
            1.5,
            decorator.track_color,
            1.0,
        );

        let ahead = to_y_down(
            self.track.ahead[if t < 1.0 {
                ship.order
            } else {
                self.track.ahead.len() - 1
            }],
        );
        if t < 1.0 && self.track.rules == Rules::Waypoint && ahead.length() > 0.0 {
            // The waypoint is drawn in its true direction, but its distance is clamped so that it is neither under the
            // ship nor off the chart.
            let waypoint = ship.at
                + ahead.normalize() * (ahead.length() * self.scale).clamp(52.0 * unit, 72.0 * unit);
            decorator.line(
                &mut scene,
                Line::new(ship.at, waypoint),
                0.9,
                decorator.ink,
                0.8,
            );
            let diamond = (0..4)
                .map(|corner| waypoint + unit_vector(f64::from(corner) * TAU / 4.0) * 7.5 * unit);
            decorator.outlined(
                &mut scene,
                polygon(diamond),
                decorator.track_color,
                decorator.ink,
                1.0,
            );
        }
        decorator.ship(&mut scene, ship.at, ahead);

        let (mut page, on_page) = self.page.clone();
        page.add(scene, on_page);
        page
    }

    /// The route points that the ship has passed at time `t`, from 0 to 1, followed by its current position. The ship
    /// moves at constant speed.
    fn sailed(&self, t: f64) -> Vec<RoutePoint> {
        let leg = |pair: &[RoutePoint]| (pair[1].at - pair[0].at).length();
        let mut remaining = if t < 1.0 {
            t * self.stops.windows(2).map(leg).sum::<f64>()
        } else {
            f64::INFINITY
        };
        let mut sailed = vec![self.stops[0]];
        for pair in self.stops.windows(2) {
            if remaining < leg(pair) {
                sailed.push(RoutePoint {
                    at: pair[0].at.lerp(pair[1].at, remaining / leg(pair)),
                    ..pair[1]
                });
                break;
            }
            remaining -= leg(pair);
            sailed.push(pair[1]);
        }
        sailed
    }

    /// Draws a dot where each leg ends, and an arrow on each long leg.
    fn dots_and_arrows(&self, scene: &mut Scene, sailed: &[RoutePoint]) {
        let (decorator, unit) = (&self.decorator, self.decorator.unit);
        for (pair, full_leg) in sailed
            .windows(2)
            .zip(self.stops.windows(2))
            .filter(|(pair, full_leg)| pair[1].at == full_leg[1].at)
        {
            let (leg, middle) = (
                full_leg[1].at - full_leg[0].at,
                full_leg[0].at.midpoint(full_leg[1].at),
            );
            if leg.length() > 70.0 * unit {
                let arrow = kurbo::Affine::translate(middle.to_vec2())
                    * facing(leg)
                    * kurbo::Affine::scale(unit)
                    * figure("M-3-6L3.5 0L-3 6");
                decorator.line(scene, arrow, 2.4, decorator.track_color, 1.0);
            }
            if leg.length() > 14.0 * unit
                && pair[1].at != sailed[sailed.len() - 1].at
                && self.stops.len() < 150
            {
                decorator.outlined(
                    scene,
                    Circle::new(pair[1].at, 3.2 * unit),
                    decorator.context.background,
                    decorator.track_color,
                    1.6,
                );
            }
        }
    }
}

/// Scales the track as large as possible while leaving one corner clear. Returns the track's transform, and the
/// cartouche's frame in that corner.
fn place_track_and_cartouche(track: &Track, water: Rect, unit: f64) -> (TranslateScale, Rect) {
    let (track_area, inner) = (water.inset(-78.0 * unit), water.inset(-16.0 * unit));
    let size = Vec2::from(CARTOUCHE_SIZE) * unit;
    let outline = route::simplify(
        track,
        route::fit_transform(track, track_area),
        water,
        8.0 * unit,
    );
    let track_samples: Vec<Point> = route::lines(&outline)
        .flat_map(|line| resampled(&line, 12.0 * unit))
        .collect();
    let mut best = (0, TranslateScale::default(), inner);
    for shrink in (0..12).map(|step| 1.0 - 0.04 * f64::from(step)) {
        for [right, down] in [[1.0, 1.0], [0.0, 1.0], [1.0, 0.0], [0.0, 0.0]] {
            let corner = inner.origin()
                + Vec2::new(
                    (inner.width() - size.x) * right,
                    (inner.height() - size.y) * down,
                );
            let cartouche = Rect::from_origin_size(corner, size.to_size());
            let opposite_corner = Vec2::new(
                track_area.x1 - track_area.width() * right,
                track_area.y1 - track_area.height() * down,
            );
            let shrunk = TranslateScale::new(opposite_corner * (1.0 - shrink), shrink);
            let clearance = track_samples
                .iter()
                .map(|&point| distance_to(cartouche, shrunk * point))
                .fold(f64::MAX, f64::min);
            let clearance = 1 + (clearance / unit).min(150.0) as u32;
            if clearance > best.0 {
                best = (clearance, shrunk, cartouche);
            }
        }
        if best.0 > 36 {
            break;
        }
    }
    (best.1 * route::fit_transform(track, track_area), best.2)
}

fn distance_to(rect: Rect, point: Point) -> f64 {
    Vec2::new(
        (rect.x0 - point.x).max(point.x - rect.x1).max(0.0),
        (rect.y0 - point.y).max(point.y - rect.y1).max(0.0),
    )
    .length()
}

/// Places the compass rose in the widest open water. Of similar places, the one furthest from the cartouche wins.
fn place_rose(to_track: &Field, cartouche: Rect, ports: [Point; 2], unit: f64) -> Circle {
    let water = to_track.area;
    let clearance = |&(point, track_distance): &(Point, f64)| {
        let to_edge = (point.x - water.x0)
            .min(water.x1 - point.x)
            .min(point.y - water.y0)
            .min(water.y1 - point.y);
        // The rose keeps further from ports, to leave room for their labels.
        let to_port = ports
            .map(|port| (port - point).length() - 90.0 * unit)
            .into_iter()
            .fold(f64::MAX, f64::min);
        track_distance
            .min(to_edge)
            .min(to_port)
            .min(distance_to(cartouche, point))
            .min(135.0 * unit)
    };
    let score = |place: &(Point, f64)| clearance(place) + 0.02 * distance_to(cartouche, place.0);
    let best = to_track
        .points()
        .max_by(|a, b| score(a).total_cmp(&score(b)))
        .unwrap_or_default();
    Circle::new(best.0, (0.76 * clearance(&best)).max(48.0 * unit))
}

#[cfg(test)]
mod tests {
    use kurbo::Shape;

    use super::*;
    use crate::modes::{spec::downcast, voyage::settings::Voyage};
    use crate::scene::Item;
    use crate::{Artwork, Mode, Recipe};

    #[test]
    fn both_ports_are_named_clear_of_the_track() {
        for (seed, size) in [
            (4, "A4"),
            (11, "1200"),
            (15, "1200"),
            (2, "1200x500"),
            (7, "1200"),
            (9, "A4"),
        ] {
            let artwork = Artwork::new(
                &Recipe::new(Mode::Voyage)
                    .seed(seed)
                    .with("size", size)
                    .unwrap(),
            )
            .unwrap();
            let track = &downcast::<Voyage>(artwork.solved[0].0.clone())
                .unwrap()
                .track;
            let chart = Chart::new(
                track.clone(),
                &artwork.context,
                artwork.settings.page.aspect(),
            )
            .unwrap();
            let filled = |item: &Item| match item {
                Item::Mark(mark, _) if mark.stroke.is_none() => Some(mark.path.bounding_box()),
                _ => None,
            };
            let boxes: Vec<Rect> = chart.port_labels.items.iter().filter_map(filled).collect();
            assert_eq!(
                boxes.len(),
                2 * ["plate", "name", "role"].len(),
                "seed {seed}"
            );
            let mut track_samples =
                route::lines(&chart.stops).flat_map(|line| resampled(&line, 1.0));
            assert!(
                !track_samples.any(|point| boxes.iter().any(|label| label.contains(point))),
                "seed {seed}"
            );
        }
    }
}
