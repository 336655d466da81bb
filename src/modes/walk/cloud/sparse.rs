//! A random walk as vectors: for walks short enough to follow, and for the plotter.

use std::collections::{HashMap, HashSet};

use kurbo::{Circle, Line, ParamCurve, Point, Vec2};

use super::CloudArt;
use super::visits::Visits;
use crate::base::curves::{spline_segment, unit_vector};
use crate::modes::walk::random_walk::Site;
use crate::scene::{Ink, Mark, Scene};

/// Draws each walker as one smooth curve, coloured by age.
pub fn draw_curves(art: &CloudArt, scene: &mut Scene, steps: f64) {
    let (context, walk, pitch) = (&art.context, &art.walk, art.to_page.scale);
    let width = (0.13 * pitch).clamp(1.1 * context.unit(), 7.0 * context.unit());
    let color = |step: usize| context.flow(step as f64 / (walk.steps + 1) as f64);
    // A run of steps shares one path, as long as its colour hardly changes.
    let run = (walk.steps as usize / 300).max(1);
    for walker in 0..walk.walkers {
        // The curve's offset from the lattice rotates slowly, so that the curve does not hide its own earlier passes.
        let offset_point = |(step, site): (usize, Site)| {
            art.on_page(site)
                + unit_vector(step as f64 * 0.83 + f64::from(walker) * 2.4) * 0.24 * pitch
        };
        let points: Vec<Point> = walk
            .trail(walker, walk.steps)
            .into_iter()
            .enumerate()
            .map(offset_point)
            .collect();

        let shown = steps * points.len() as f64 / walk.steps as f64;
        let curve_at =
            |i: usize| spline_segment(&points, i).subsegment(0.0..(shown - i as f64).min(1.0));
        let end = (shown.ceil() as usize).min(points.len());
        for first in (0..end).step_by(run) {
            let path = kurbo::BezPath::from_path_segments(
                (first..end.min(first + run)).map(|i| curve_at(i).into()),
            );
            let ink = if run == 1 && walk.steps < 150 {
                Ink::blend(color(first), color(first + 1))
            } else {
                color(first).into()
            };
            scene.draw(
                Mark::stroke(path, width)
                    .along(curve_at(first).p0, curve_at(first).p2 + Vec2::splat(1e-3)),
                ink,
            );
        }
        if end > 0 {
            for (at, step) in [(points[0], 0), (curve_at(end - 1).p2, end)] {
                scene.wash(Circle::new(at, 1.7 * width), color(step));
            }
        }
    }
}

/// Draws a disc on each visited site, over faint lines where the walkers went.
pub fn draw_discs(art: &CloudArt, scene: &mut Scene, until: u64) {
    let pitch = art.to_page.scale;
    if pitch > 9.0 * art.context.unit() {
        let ink = scene.ink(art.context.strongest_color().faded(0.3));
        draw_edges(art, scene, until, 0.035 * pitch, |_, _| ink);
    }
    let visits = Visits::count(&art.walk, until, art.walk.extent, 0);
    let mut stamps = HashMap::new();
    for (site, bin) in visits.visited() {
        let density = visits.density(bin);
        let tone = (art.shading.tone(density) * 32.0).round();
        let radius = pitch
            * if art.shading.style.dotted {
                0.2 + 0.007 * tone
            } else {
                0.1 + 0.0135 * tone
            };
        let stamp = *stamps
            .entry(tone as u8)
            .or_insert_with(|| scene.stamp(Mark::fill(Circle::new(Point::ZERO, radius))));
        let ink = scene.ink(crate::scene::Color::opaque(
            art.shading.color(density, 0.0, bin.direction).rgb,
        ));
        scene.place(stamp, ink, art.on_page(site));
    }
}

/// Draws each visited edge of the lattice once for a plotter, in the colour of the edge's first visit.
pub fn draw_plotted_edges(art: &CloudArt, scene: &mut Scene, until: u64) {
    draw_edges(art, scene, until, 0.0, |scene, age| {
        scene.ink(art.context.flow(age))
    });
}

fn draw_edges(
    art: &CloudArt,
    scene: &mut Scene,
    until: u64,
    width: f64,
    ink: impl Fn(&mut Scene, f64) -> crate::scene::InkId,
) {
    let stamps = [(art.to_page.scale, 0.0), (0.0, art.to_page.scale)]
        .map(|end| scene.stamp(Mark::stroke(Line::new(Point::ZERO, end), width)));
    let mut drawn = HashSet::new();
    for segment in &art.walk.segments {
        let ink = ink(scene, segment.age as f64 / art.walk.steps as f64);
        let mut from = segment.from;
        art.walk.replay(segment, until, |to, direction| {
            let edge = (
                std::mem::replace(&mut from, to).min(to),
                direction as usize % 2,
            );
            if drawn.insert(edge) {
                scene.place(stamps[edge.1], ink, art.on_page(edge.0));
            }
        });
    }
}
