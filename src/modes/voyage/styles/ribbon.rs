//! The voyage as one broad, smooth band, with offset contours that spread from it to fill the page.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use kurbo::{Affine, BezPath, Circle, Line, Point, Rect};

use super::DrawVoyage;
use crate::base::curves::{length, resampled, smooth, stretches, unit_vector};
use crate::base::{Field, Rng, Stream};
use crate::draw::{DrawContext, StyleEntry};
use crate::modes::voyage::route;
use crate::modes::voyage::track::Track;
use crate::palette::builtin;
use crate::scene::{Color, Mark, Role, Scene};

/// The length to which smoothing shortens the band on a square page, in thousandths of the drawing's shorter side.
/// Longer pages allow proportionally more.
const MAX_LENGTH: f64 = 5600.0;
/// The radius of the band's tightest turn, in thousandths of the drawing's shorter side.
const TURNING_RADIUS: f64 = 40.0;
/// The largest factor by which a narrow voyage is widened to fill the page. The picture is abstract, so distortion does
/// no harm.
const MAX_STRETCH: f64 = 2.2;
/// The number of samples along the band's centre line.
const SPINE_SAMPLES: usize = 900;
/// The number of colour steps along a contour, from the voyage's start to its end.
const COLOR_STEPS: f64 = 56.0;

/// The parts of one offset contour that share a colour.
struct ContourPart {
    mark: Mark,
    color: Color,
    /// The animation time, from 0 to 1, at which this part starts to appear.
    appears_at: f64,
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
    /// The band's centre line, as evenly spaced points.
    spine: Vec<Point>,
    /// The band's width in pixels.
    width: f64,
    contour_parts: Vec<ContourPart>,
}

impl Ribbon {
    pub fn new(track: &Track, context: DrawContext) -> Self {
        let (unit, mut rng) = (context.unit(), Rng::new(context.seed, Stream::Scenery));
        let spine = smooth_spine(track, context.area.inset(-115.0 * unit), unit);
        let width = (2300.0 / (length(&spine) / unit).max(1.0).sqrt()).clamp(28.0, 56.0)
            * unit
            * rng.between(0.9, 1.1);
        let mut ribbon = Self {
            context,
            spine,
            width,
            contour_parts: Vec::new(),
        };
        ribbon.contour_parts = ribbon.offset_contours(&mut rng);
        ribbon
    }

    fn offset_contours(&self, rng: &mut Rng) -> Vec<ContourPart> {
        let (context, unit) = (&self.context, self.context.unit());
        // The field is larger than the drawing, so that blurring does not bend the contours at the margin.
        let (distance, time) =
            Field::new(context.area.inset(60.0 * unit), 330).nearest(&resampled(&self.spine, unit));
        let (blurred, time) = (distance.clone().blurred(5), time.blurred(5));
        // Contours follow the band exactly when near it, and blend into the blurred field further out to soften their
        // creases.
        let distance = distance.map(|point, to_spine| {
            to_spine
                + (blurred.at(point) - to_spine)
                    * crate::draw::ease((to_spine - self.width / 2.0) / (70.0 * unit))
        });
        let furthest = distance.quantile(1.0);

        let (gap, gap_growth) = (
            rng.between(8.5, 11.0) * unit * context.medium.hatch_scale().max(1.0),
            rng.between(1.02, 1.04),
        );
        // A pen cannot fill the band, so closely spaced contours are drawn inside the band instead.
        let lines = (6.0 / context.medium.hatch_scale()).ceil();
        let inside = (0..lines as u32)
            .filter(|_| context.medium.takes(Role::Hatching))
            .map(|line| self.width / 2.0 * (f64::from(line) + 1.0) / lines);
        let outside =
            std::iter::successors(Some((self.width / 2.0 + gap, gap)), |&(level, gap)| {
                Some((level + gap, gap * gap_growth))
            });
        let mut contour_parts = Vec::new();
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
            // A ship that never moves has no progress to colour by, so the colour follows the distance from the band
            // instead.
            let shade = |point| {
                if self.spine.len() > 1 {
                    time.at(point) * COLOR_STEPS
                } else {
                    outward.min(0.5) * 2.0 * COLOR_STEPS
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
                    let (mut from, midpoint_after) = (0, |i: usize| {
                        run[i].midpoint(run[(i + 1).min(run.len() - 1)])
                    });
                    for same in run.chunk_by(|&a, &b| shade(a) == shade(b)) {
                        let piece = [
                            &[midpoint_after(from.max(1) - 1)],
                            same,
                            &[midpoint_after(from + same.len() - 1)],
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
            contour_parts.extend(by_shade.into_iter().map(|(shade, path)| {
                let along = f64::from(shade) / COLOR_STEPS;
                let mark = Mark::stroke(path, (0.9 + 3.6 * nearness * nearness) * unit);
                ContourPart {
                    mark,
                    color: context.dimmed(context.flow(along), 0.4 + 0.55 * nearness),
                    appears_at: 0.68 * along.min(1.0) + 0.27 * outward,
                }
            }));
        }
        contour_parts
    }

    pub fn draw(&self, t: f64) -> Scene {
        let (context, spine, mut scene) = (&self.context, &self.spine, self.context.blank_scene());
        self.contour_parts.iter().for_each(|part| {
            scene.draw(
                part.mark.clone(),
                part.color.faded((t - part.appears_at) / 0.04),
            )
        });
        if !context.medium.takes(Role::Wash) {
            return scene;
        }
        let legs = ((spine.len() - 1) as f64 * (t / 0.7).min(1.0)).round() as usize;
        let leg = |i: usize| Line::new(spine[i], spine[i + 1]);
        // An outline in the background colour is drawn just ahead of the fill, so that the band passes over itself at
        // crossings.
        let outline_width = self.width + 9.0 * context.unit();
        let lead = (1.25 * outline_width / (length(spine) / spine.len() as f64).max(1e-9))
            .min(spine.len() as f64) as usize
            + 1;
        for i in 0..legs + lead {
            if i < legs && !context.transparent {
                scene.draw(Mark::stroke(leg(i), outline_width), context.background);
            }
            if let Some(i) = i.checked_sub(lead) {
                scene.draw(
                    Mark::stroke(leg(i), self.width),
                    context.flow(i as f64 / spine.len() as f64),
                );
                // As in the text mode, a disc marks the start and a ring marks the end. Later crossings may cover the
                // disc.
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

/// The band's centre line: the track with its corners and small zigzags smoothed away, scaled to fill `area`.
fn smooth_spine(track: &Track, area: Rect, unit: f64) -> Vec<Point> {
    let corners: Vec<Point> = route::simplify(track, route::fit_transform(track, area), area, unit)
        .iter()
        .map(|stop| stop.at)
        .collect();
    if corners.len() < 2 {
        return vec![area.center()];
    }
    let resample_to = |points: &[Point], count: usize| {
        resampled(points, (length(points) / count as f64).max(1e-9))
    };
    let mut spine = resample_to(&corners, 3 * SPINE_SAMPLES);
    let first_half_window = (34.0 * unit / (length(&spine) / spine.len() as f64)).clamp(2.0, 300.0);
    for iteration in 0..40 {
        let smoothed = (0..3).fold(spine, |points, _| {
            moving_average(
                &points,
                if iteration == 0 {
                    first_half_window as usize
                } else {
                    10 + iteration
                },
            )
        });
        spine = fit_to_area(
            &resample_to(&smoothed, 3 * SPINE_SAMPLES),
            area,
            if iteration == 0 { MAX_STRETCH } else { 1.0 },
        );
        if length(&spine) < MAX_LENGTH * unit * area.size().max_side() / area.size().min_side() {
            break;
        }
    }
    let steered = resample_to(
        &limit_curvature(&spine, TURNING_RADIUS * unit),
        3 * SPINE_SAMPLES,
    );
    resample_to(
        &fit_to_area(
            &moving_average(&moving_average(&steered, 12), 12),
            area,
            1.15,
        ),
        SPINE_SAMPLES,
    )
}

/// The path of a boat that follows the points but turns no tighter than `radius` pixels. Where the points double back
/// the path makes a loop, so the band has no cusps.
fn limit_curvature(points: &[Point], radius: f64) -> Vec<Point> {
    const STEPS_PER_RADIUS: f64 = 16.0;
    let (mut at, mut heading, mut target) = (points[0], None, 0);
    let mut path = vec![at];
    for _ in 0..20_000 {
        // The target stays beyond the turning circle's diameter, because the boat could circle a nearer point for ever.
        while target + 1 < points.len() && (points[target] - at).length() < 2.1 * radius {
            target += 1;
        }
        let ahead = points[target] - at;
        let wanted = libm::atan2(ahead.y, ahead.x);
        let heading: &mut f64 = heading.get_or_insert(wanted);
        let turn = (wanted - *heading + PI).rem_euclid(TAU) - PI;
        if target + 1 == points.len()
            && ahead.length() < radius * if turn.abs() > 1.0 { 2.1 } else { 0.1 }
        {
            break;
        }
        *heading += turn.clamp(-1.0 / STEPS_PER_RADIUS, 1.0 / STEPS_PER_RADIUS);
        at += unit_vector(*heading) * radius / STEPS_PER_RADIUS;
        path.push(at);
    }
    if path.len() > 2 {
        path
    } else {
        points.to_vec()
    }
}

/// Replaces each point by the mean of the points up to `half_window` indices away. The two ends do not move.
fn moving_average(points: &[Point], half_window: usize) -> Vec<Point> {
    let mean = |i: usize| {
        let half_window = half_window.min(i).min(points.len() - 1 - i);
        (points[i - half_window..=i + half_window]
            .iter()
            .map(|point| point.to_vec2())
            .sum::<kurbo::Vec2>()
            / (2 * half_window + 1) as f64)
            .to_point()
    };
    (0..points.len()).map(mean).collect()
}

/// Scales and centres the points to fit `area`. One axis is scaled at most `stretch` times as much as the other.
fn fit_to_area(points: &[Point], area: Rect, stretch: f64) -> Vec<Point> {
    let bounds = crate::base::curves::bounds(points);
    let [across, down] = [
        area.width() / bounds.width().max(1e-6),
        area.height() / bounds.height().max(1e-6),
    ];
    let scale = Affine::scale_non_uniform(across.min(down * stretch), down.min(across * stretch));
    let placed = Affine::translate(area.center().to_vec2())
        * scale
        * Affine::translate(-bounds.center().to_vec2());
    points.iter().map(|&point| placed * point).collect()
}
