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
    bearing, facing, figure, length, polygon, polyline, resampled, stretches,
};
use crate::base::{Field, Result, Rng, Stream};
use crate::draw::{DrawContext, StyleEntry};
use crate::modes::voyage::route::{self, RoutePoint, upright};
use crate::modes::voyage::track::{Rules, Track};
use crate::palette::builtin;
use crate::scene::{Role, Scene};
use decorations::{BORDER, CARTOUCHE, Decorator};
use graticule::Graticule;
use survey::Survey;
use terrain::{Terrain, place_names};

/// Samples across the fields from which coasts are traced.
const DETAIL: usize = 380;
/// The radius of the ring round the port of arrival, which holds the ship.
const ARRIVAL: f64 = 27.0;

pub const STYLE: StyleEntry<DrawVoyage> = StyleEntry {
    name: "chart",
    palette: builtin::ADMIRALTY,
    draw: |track, context, aspect| {
        let chart = Chart::new(track, &context, aspect)?;
        Ok(Box::new(move |t| chart.draw(t)))
    },
};

struct Chart {
    pens: Decorator,
    track: Arc<Track>,
    stops: Vec<RoutePoint>,
    scale: f64,
    /// Everything that does not move.
    base: Scene,
    /// The ports' names, which stand over the track where it leaves them no room.
    port_labels: Scene,
    /// The real page, and where on it the chart goes.
    page: (Scene, TranslateScale),
}

impl Chart {
    pub fn new(track: Arc<Track>, context: &DrawContext, aspect: f64) -> Result<Self> {
        let (fixed, on_page) = context.at_fixed_size(aspect);
        let (pens, page) = (Decorator::new(fixed)?, (context.blank_scene(), on_page));
        let (context, unit) = (&pens.context, pens.unit);
        let mut rng = Rng::new(context.seed, Stream::Scenery);
        let water = context.area.inset(-BORDER * unit);
        let (placed, cartouche) = arrange(&track, water, unit);
        let stops = route::stops(&track, placed, water, unit);

        let wake: Vec<Point> = route::lines(&stops)
            .flat_map(|line| resampled(&line, 2.5 * unit))
            .collect();
        let to_track = Field::new(water, DETAIL).nearest(&wake).0;
        let ports = [stops[0].at, stops[stops.len() - 1].at];
        let rose = place_rose(&to_track, cartouche, ports, unit);
        let terrain = Terrain::grow(&to_track, ports, rose, unit, &mut rng);

        let [mut base, mut labels, mut port_labels] = [(); 3].map(|()| context.overlay());
        let graticule = Graticule::over(water, placed);
        let lines: Vec<Line> = graticule.rules.iter().map(|rule| rule.line).collect();
        let mut survey = Survey::new(&pens, &terrain, &to_track, cartouche, rose);
        // Labels are placed first and drawn last, so that the lines can keep clear of them.
        let names = place_names(&mut rng);
        survey.name_ports(&mut port_labels, ports, &names[1..3]);
        survey.name_lands(&mut labels, &names[3..]);
        survey.soundings(&mut labels, &mut rng);
        survey.sea(&mut base, &lines);
        survey.land(&mut base, &lines);
        base.items.extend(labels.items);
        pens.compass_rose(&mut base, rose);
        pens.cartouche(
            &mut base,
            cartouche,
            &format!("The {} Sea", names[0]),
            &track,
            placed.scale,
        );
        pens.border(&mut base, water, &graticule);
        Ok(Self {
            pens,
            track,
            stops,
            scale: placed.scale,
            base,
            port_labels,
            page,
        })
    }

    pub fn draw(&self, t: f64) -> Scene {
        let (pens, unit, mut scene) = (&self.pens, self.pens.unit, self.base.clone());
        let sailed = self.sailed(t);
        let whole = route::lines(&self.stops)
            .map(|line| length(&line))
            .sum::<f64>()
            / unit;
        let width = (340.0 / whole.max(1.0).sqrt()).clamp(0.9, 3.2);
        let (ship, mut walk_settings) = (sailed[sailed.len() - 1], BezPath::new());
        for line in route::lines(&sailed).filter(|line| line.len() > 1) {
            if !scene.medium.takes(Role::Wash) {
                // A pen cannot paint the ship over its wake, so the wake stops short of it.
                let nears = |leg: &[Point]| {
                    Line::new(leg[0], leg[1])
                        .nearest(ship.at, 0.1)
                        .distance_sq
                        .sqrt()
                        < ARRIVAL * unit
                };
                let points: Vec<Point> = line
                    .windows(2)
                    .flat_map(|leg| {
                        if nears(leg) {
                            resampled(leg, unit)
                        } else {
                            leg.to_vec()
                        }
                    })
                    .collect();
                stretches(&points, |point| (point - ship.at).length() > ARRIVAL * unit)
                    .for_each(|run| walk_settings.extend(polyline(run.iter().copied())));
            } else {
                walk_settings.extend(polyline(line));
            }
        }
        if let Some(pen) = scene
            .medium
            .line_width(scene.page)
            .filter(|_| self.stops.len() < 2000)
        {
            // A pen makes the course bold by going over it again, just beside itself.
            for aside in [[1.0, 0.3], [-0.3, 1.0], [-1.0, -0.3], [0.3, -1.0]] {
                let shifted = kurbo::Affine::translate(Vec2::new(aside[0], aside[1]) * 0.8 * pen);
                pens.line(
                    &mut scene,
                    shifted * &walk_settings,
                    width,
                    pens.walk_settings,
                    1.0,
                );
            }
        }
        pens.line(&mut scene, walk_settings, width, pens.walk_settings, 1.0);
        if self.stops.len() < 400 {
            self.fixes_and_arrows(&mut scene, &sailed);
        }

        scene.items.extend(self.port_labels.items.iter().cloned());
        let (departure, arrival) = (self.stops[0].at, self.stops[self.stops.len() - 1].at);
        pens.outlined(
            &mut scene,
            Circle::new(departure, 9.0 * unit),
            pens.context.background,
            pens.ink,
            1.5,
        );
        pens.outlined(
            &mut scene,
            Circle::new(departure, 4.5 * unit),
            pens.ink,
            pens.ink,
            1.0,
        );
        scene.wash(
            Circle::new(arrival, ARRIVAL * unit),
            pens.context.background.faded(0.6 * t),
        );
        pens.line(
            &mut scene,
            Circle::new(arrival, ARRIVAL * unit),
            1.5,
            pens.walk_settings,
            1.0,
        );

        let ahead = upright(
            self.track.ahead[if t < 1.0 {
                ship.order
            } else {
                self.track.ahead.len() - 1
            }],
        );
        if t < 1.0 && self.track.rules == Rules::Waypoint && ahead.length() > 0.0 {
            // Drawn on its true bearing, but never so near that the ship hides it nor off the chart.
            let waypoint = ship.at
                + ahead.normalize() * (ahead.length() * self.scale).clamp(52.0 * unit, 72.0 * unit);
            pens.line(&mut scene, Line::new(ship.at, waypoint), 0.9, pens.ink, 0.8);
            let diamond =
                (0..4).map(|corner| waypoint + bearing(f64::from(corner) * TAU / 4.0) * 7.5 * unit);
            pens.outlined(
                &mut scene,
                polygon(diamond),
                pens.walk_settings,
                pens.ink,
                1.0,
            );
        }
        pens.ship(&mut scene, ship.at, ahead);

        let (mut page, on_page) = self.page.clone();
        page.add(scene, on_page);
        page
    }

    /// The stops that the ship has passed, and then where it is, at an even speed.
    fn sailed(&self, t: f64) -> Vec<RoutePoint> {
        let leg = |pair: &[RoutePoint]| (pair[1].at - pair[0].at).length();
        let mut left = if t < 1.0 {
            t * self.stops.windows(2).map(leg).sum::<f64>()
        } else {
            f64::INFINITY
        };
        let mut sailed = vec![self.stops[0]];
        for pair in self.stops.windows(2) {
            if left < leg(pair) {
                sailed.push(RoutePoint {
                    at: pair[0].at.lerp(pair[1].at, left / leg(pair)),
                    ..pair[1]
                });
                break;
            }
            left -= leg(pair);
            sailed.push(pair[1]);
        }
        sailed
    }

    /// A dot where each move ends, and an arrow on each long leg.
    fn fixes_and_arrows(&self, scene: &mut Scene, sailed: &[RoutePoint]) {
        let (pens, unit) = (&self.pens, self.pens.unit);
        for (pair, whole) in sailed
            .windows(2)
            .zip(self.stops.windows(2))
            .filter(|(pair, whole)| pair[1].at == whole[1].at)
        {
            let (leg, middle) = (whole[1].at - whole[0].at, whole[0].at.midpoint(whole[1].at));
            if leg.length() > 70.0 * unit {
                let arrow = kurbo::Affine::translate(middle.to_vec2())
                    * facing(leg)
                    * kurbo::Affine::scale(unit)
                    * figure("M-3-6L3.5 0L-3 6");
                pens.line(scene, arrow, 2.4, pens.walk_settings, 1.0);
            }
            if leg.length() > 14.0 * unit
                && pair[1].at != sailed[sailed.len() - 1].at
                && self.stops.len() < 150
            {
                pens.outlined(
                    scene,
                    Circle::new(pair[1].at, 3.2 * unit),
                    pens.context.background,
                    pens.walk_settings,
                    1.6,
                );
            }
        }
    }
}

/// The track as large as it can be with one corner left clear, and the cartouche in that corner.
fn arrange(track: &Track, water: Rect, unit: f64) -> (TranslateScale, Rect) {
    let (room, inner) = (water.inset(-78.0 * unit), water.inset(-16.0 * unit));
    let size = Vec2::from(CARTOUCHE) * unit;
    let outline = route::stops(track, route::framing(track, room), water, 8.0 * unit);
    let wake: Vec<Point> = route::lines(&outline)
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
            let away = Vec2::new(
                room.x1 - room.width() * right,
                room.y1 - room.height() * down,
            );
            let shrunk = TranslateScale::new(away * (1.0 - shrink), shrink);
            let clearance = wake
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
    (best.1 * route::framing(track, room), best.2)
}

fn distance_to(rect: Rect, point: Point) -> f64 {
    Vec2::new(
        (rect.x0 - point.x).max(point.x - rect.x1).max(0.0),
        (rect.y0 - point.y).max(point.y - rect.y1).max(0.0),
    )
    .length()
}

/// In the widest water that is left, and of equals the furthest from the cartouche.
fn place_rose(to_track: &Field, cartouche: Rect, ports: [Point; 2], unit: f64) -> Circle {
    let water = to_track.area;
    let room = |&(point, away): &(Point, f64)| {
        let to_edge = (point.x - water.x0)
            .min(water.x1 - point.x)
            .min(point.y - water.y0)
            .min(water.y1 - point.y);
        // A port needs room beside it for its name.
        let to_port = ports
            .map(|port| (port - point).length() - 90.0 * unit)
            .into_iter()
            .fold(f64::MAX, f64::min);
        away.min(to_edge)
            .min(to_port)
            .min(distance_to(cartouche, point))
            .min(135.0 * unit)
    };
    let merit = |place: &(Point, f64)| room(place) + 0.02 * distance_to(cartouche, place.0);
    let best = to_track
        .points()
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .unwrap_or_default();
    Circle::new(best.0, (0.76 * room(&best)).max(48.0 * unit))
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
            let mut wake = route::lines(&chart.stops).flat_map(|line| resampled(&line, 1.0));
            assert!(
                !wake.any(|point| boxes.iter().any(|label| label.contains(point))),
                "seed {seed}"
            );
        }
    }
}
