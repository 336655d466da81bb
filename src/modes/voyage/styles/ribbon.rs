//! The voyage as one broad, flowing band, with echoes that spread from it to fill the page.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use kurbo::{Affine, BezPath, Circle, Line, Point, Rect};

use super::DrawVoyage;
use crate::base::curves::{bearing, length, resampled, smooth, stretches};
use crate::base::{Field, Rng, Stream};
use crate::draw::{DrawContext, StyleEntry};
use crate::modes::voyage::route;
use crate::modes::voyage::track::Track;
use crate::palette::builtin;
use crate::scene::{Color, Mark, Role, Scene};

/// The band is smoothed until it is no longer than this, in thousandths of the page.
const LONGEST: f64 = 5600.0;
/// The band's tightest turn.
const TURNING_RADIUS: f64 = 40.0;
/// The picture is abstract, so a narrow voyage may be widened this much to fill the page.
const MOST_STRETCH: f64 = 2.2;
const BEADS: usize = 900;
/// An echo changes colour in this many steps from the voyage's start to its end.
const SHADES: f64 = 56.0;

/// The stretches of one echo that share a colour.
struct Echo {
    mark: Mark,
    color: Color,
    /// The moment at which it appears.
    from: f64,
}

pub const STYLE: StyleEntry<DrawVoyage> = StyleEntry {
    name: "ribbon",
    palette: builtin::EMBER,
    draw: |track, context, _| {
        let ribbon = Ribbon::new(&track, context);
        Ok(Box::new(move |t| ribbon.draw(t)))
    },
};

struct Ribbon {
    context: DrawContext,
    /// Evenly spaced along the band.
    spine: Vec<Point>,
    width: f64,
    echoes: Vec<Echo>,
}

impl Ribbon {
    pub fn new(track: &Track, context: DrawContext) -> Self {
        let (unit, mut rng) = (context.unit(), Rng::new(context.seed, Stream::Scenery));
        let spine = flowing(track, context.area.inset(-115.0 * unit), unit);
        let width = (2300.0 / (length(&spine) / unit).max(1.0).sqrt()).clamp(28.0, 56.0)
            * unit
            * rng.between(0.9, 1.1);
        let mut ribbon = Self {
            context,
            spine,
            width,
            echoes: Vec::new(),
        };
        ribbon.echoes = ribbon.echoes(&mut rng);
        ribbon
    }

    fn echoes(&self, rng: &mut Rng) -> Vec<Echo> {
        let (context, unit) = (&self.context, self.context.unit());
        // Wider than what is drawn, so that the blurring does not bend the echoes at the margin.
        let (distance, time) =
            Field::new(context.area.inset(60.0 * unit), 330).nearest(&resampled(&self.spine, unit));
        let (soft, time) = (distance.clone().blurred(5), time.blurred(5));
        // Near the band its echoes follow it exactly; further out their creases melt.
        let distance = distance.map(|point, away| {
            away + (soft.at(point) - away)
                * crate::draw::ease((away - self.width / 2.0) / (70.0 * unit))
        });
        let furthest = distance.quantile(1.0);

        let (gap, spread) = (
            rng.between(8.5, 11.0) * unit * context.medium.coarseness().max(1.0),
            rng.between(1.02, 1.04),
        );
        // A pen cannot fill the band, so it gets close lines inside it instead.
        let lines = (6.0 / context.medium.coarseness()).ceil();
        let inside = (0..lines as u32)
            .filter(|_| context.medium.takes(Role::Hatching))
            .map(|line| self.width / 2.0 * (f64::from(line) + 1.0) / lines);
        let outside =
            std::iter::successors(Some((self.width / 2.0 + gap, gap)), |&(level, gap)| {
                Some((level + gap, gap * spread))
            });
        let mut echoes = Vec::new();
        for level in inside.chain(
            outside
                .map(|(level, _)| level)
                .take_while(|&level| level < furthest)
                .take(200),
        ) {
            let nearness = 1.0
                / (1.0
                    + (level - self.width / 2.0).max(0.0)
                        / (if self.spine.len() > 1 { 150.0 } else { 500.0 } * unit));
            let outward = level / furthest;
            // A ship that never moves has no time to show, so its colours run outwards instead.
            let shade = |point| {
                if self.spine.len() > 1 {
                    time.at(point) * SHADES
                } else {
                    outward.min(0.5) * 2.0 * SHADES
                }
                .round() as u32
            };
            let mut by_shade: BTreeMap<u32, BezPath> = BTreeMap::new();
            for points in distance
                .contours(level)
                .iter()
                .filter(|points| points.len() > 12)
            {
                for run in stretches(points, |point| context.area.contains(point)) {
                    let (mut from, middles) = (0, |i: usize| {
                        run[i].midpoint(run[(i + 1).min(run.len() - 1)])
                    });
                    for same in run.chunk_by(|&a, &b| shade(a) == shade(b)) {
                        let piece = [
                            &[middles(from.max(1) - 1)],
                            same,
                            &[middles(from + same.len() - 1)],
                        ]
                        .concat();
                        by_shade
                            .entry(shade(same[0]))
                            .or_default()
                            .extend(smooth(&piece));
                        from += same.len();
                    }
                }
            }
            echoes.extend(by_shade.into_iter().map(|(shade, path)| {
                let along = f64::from(shade) / SHADES;
                let mark = Mark::stroke(path, (0.9 + 3.6 * nearness * nearness) * unit);
                Echo {
                    mark,
                    color: context.dimmed(context.flow(along), 0.4 + 0.55 * nearness),
                    from: 0.68 * along.min(1.0) + 0.27 * outward,
                }
            }));
        }
        echoes
    }

    pub fn draw(&self, t: f64) -> Scene {
        let (context, spine, mut scene) = (&self.context, &self.spine, self.context.blank_scene());
        self.echoes.iter().for_each(|echo| {
            scene.draw(echo.mark.clone(), echo.color.faded((t - echo.from) / 0.04))
        });
        if !context.medium.takes(Role::Wash) {
            return scene;
        }
        let legs = ((spine.len() - 1) as f64 * (t / 0.7).min(1.0)).round() as usize;
        let leg = |i: usize| Line::new(spine[i], spine[i + 1]);
        // A dark edge runs just ahead of the colour, so that the band passes over itself where it crosses.
        let edge = self.width + 9.0 * context.unit();
        let lead = (1.25 * edge / (length(spine) / spine.len() as f64).max(1e-9))
            .min(spine.len() as f64) as usize
            + 1;
        for i in 0..legs + lead {
            if i < legs && !context.transparent {
                scene.draw(Mark::stroke(leg(i), edge), context.background);
            }
            if let Some(i) = i.checked_sub(lead) {
                scene.draw(
                    Mark::stroke(leg(i), self.width),
                    context.flow(i as f64 / spine.len() as f64),
                );
                // As in a text, a disc marks the start and a ring the end. Later crossings may cover the disc.
                if i == lead.min(legs - 1) {
                    scene.draw(
                        Mark::fill(Circle::new(spine[0], 0.2 * self.width)),
                        context.background,
                    );
                }
            }
        }
        if legs == 0 {
            scene.draw(
                Mark::fill(Circle::new(spine[0], self.width / 2.0)),
                context.flow(0.0),
            );
        }
        scene.draw(
            Mark::stroke(
                Circle::new(spine[legs], 0.3 * self.width),
                0.08 * self.width,
            ),
            context.background,
        );
        scene
    }
}

/// The track with its corners and its dithering smoothed away, filling `room`.
fn flowing(track: &Track, room: Rect, unit: f64) -> Vec<Point> {
    let corners: Vec<Point> = route::stops(track, route::framing(track, room), room, unit)
        .iter()
        .map(|stop| stop.at)
        .collect();
    if corners.len() < 2 {
        return vec![room.center()];
    }
    let even = |points: &[Point], count: usize| {
        resampled(points, (length(points) / count as f64).max(1e-9))
    };
    let mut spine = even(&corners, 3 * BEADS);
    let least_reach = (34.0 * unit / (length(&spine) / spine.len() as f64)).clamp(2.0, 300.0);
    for round in 0..40 {
        let smoothed = (0..3).fold(spine, |points, _| {
            averaged(
                &points,
                if round == 0 {
                    least_reach as usize
                } else {
                    10 + round
                },
            )
        });
        spine = fitted(
            &even(&smoothed, 3 * BEADS),
            room,
            if round == 0 { MOST_STRETCH } else { 1.0 },
        );
        if length(&spine) < LONGEST * unit * room.size().max_side() / room.size().min_side() {
            break;
        }
    }
    let steered = even(&steered(&spine, TURNING_RADIUS * unit), 3 * BEADS);
    even(
        &fitted(&averaged(&averaged(&steered, 12), 12), room, 1.15),
        BEADS,
    )
}

/// The way that a boat would take in following the points, if it could turn no tighter than `radius`.
/// Where they double back it swings round in a loop, so the band has no cusps.
fn steered(points: &[Point], radius: f64) -> Vec<Point> {
    const STEPS_A_RADIUS: f64 = 16.0;
    let (mut at, mut heading, mut aim) = (points[0], None, 0);
    let mut way = vec![at];
    for _ in 0..20_000 {
        // Anything nearer than the turning circle's width could be circled for ever.
        while aim + 1 < points.len() && (points[aim] - at).length() < 2.1 * radius {
            aim += 1;
        }
        let ahead = points[aim] - at;
        let wanted = libm::atan2(ahead.y, ahead.x);
        let heading: &mut f64 = heading.get_or_insert(wanted);
        let turn = (wanted - *heading + PI).rem_euclid(TAU) - PI;
        if aim + 1 == points.len()
            && ahead.length() < radius * if turn.abs() > 1.0 { 2.1 } else { 0.1 }
        {
            break;
        }
        *heading += turn.clamp(-1.0 / STEPS_A_RADIUS, 1.0 / STEPS_A_RADIUS);
        at += bearing(*heading) * radius / STEPS_A_RADIUS;
        way.push(at);
    }
    if way.len() > 2 { way } else { points.to_vec() }
}

/// Each point as the mean of those within `reach` of it. The ends stay where they are.
fn averaged(points: &[Point], reach: usize) -> Vec<Point> {
    let mean = |i: usize| {
        let reach = reach.min(i).min(points.len() - 1 - i);
        (points[i - reach..=i + reach]
            .iter()
            .map(|point| point.to_vec2())
            .sum::<kurbo::Vec2>()
            / (2 * reach + 1) as f64)
            .to_point()
    };
    (0..points.len()).map(mean).collect()
}

fn fitted(points: &[Point], room: Rect, stretch: f64) -> Vec<Point> {
    let bounds = crate::base::curves::bounds(points);
    let [across, down] = [
        room.width() / bounds.width().max(1e-6),
        room.height() / bounds.height().max(1e-6),
    ];
    let scale = Affine::scale_non_uniform(across.min(down * stretch), down.min(across * stretch));
    let placed = Affine::translate(room.center().to_vec2())
        * scale
        * Affine::translate(-bounds.center().to_vec2());
    points.iter().map(|&point| placed * point).collect()
}
