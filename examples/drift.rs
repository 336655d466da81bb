//! A random walk as a silk scarf: the same steps, smoothed a little more for each thread.
//!
//!     cargo sketch drift -- --seed 7 --palette aurora
//!
//! Space takes a new seed, S saves a PNG, and H lists the other keys. `--help` lists the flags.

use nannou::prelude::*;
use wayword::kurbo::{Point, Rect, TranslateScale};
use wayword::window::{Player, Sketch, ToNannou};
use wayword::{Artwork, Mode, Recipe};

const THREADS: usize = 44;
/// A longer walk is thinned to this many points.
const MAX_POINTS: usize = 4000;
/// The least and the greatest number of smoothing passes that a thread gets.
const SMOOTHINGS: [f64; 2] = [8.0, 900.0];

struct Model {
    player: Player,
    threads: Vec<Vec<Point>>,
}

fn main() -> std::process::ExitCode {
    Sketch::new(Recipe::new(Mode::Walk).with("steps", "520")).run(model, update, view)
}

fn model(_: &App, player: Player) -> Model {
    Model {
        threads: spin(player.artwork()),
        player,
    }
}

fn update(app: &App, model: &mut Model) {
    if model.player.update(app) {
        model.threads = spin(model.player.artwork());
    }
}

/// Copies of the walk, each smoother than the last. A pass moves each point towards its neighbours, and keeps the ends fixed.
fn spin(artwork: &Artwork) -> Vec<Vec<Point>> {
    let trails = artwork.trails().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(2)
    });
    let points = trails[0].points();
    let mut line: Vec<Point> = points
        .iter()
        .copied()
        .step_by(points.len().div_ceil(MAX_POINTS))
        .collect();
    let (mut threads, mut done) = (Vec::new(), 0.0);
    for thread in 0..THREADS {
        let [least, most] = SMOOTHINGS.map(f64::sqrt);
        while done < (least + (most - least) * thread as f64 / THREADS as f64).powi(2) {
            let inner = line
                .windows(3)
                .map(|near| near[1].midpoint(near[0].midpoint(near[2])));
            line = [line[0]]
                .into_iter()
                .chain(inner)
                .chain(line.last().copied())
                .collect();
            done += 1.0;
        }
        threads.push(line.clone());
    }
    // Smoothing shrinks the walk, so the threads are fitted to the page again.
    let bounds = threads[0]
        .iter()
        .fold(Rect::from_points(line[0], line[0]), |bounds, &point| {
            bounds.union_pt(point)
        });
    let area = artwork.area();
    let scale = (area.width() / bounds.width()).min(area.height() / bounds.height());
    let fitted = TranslateScale::new(
        area.center().to_vec2() - bounds.center().to_vec2() * scale,
        scale,
    );
    threads
        .iter_mut()
        .flatten()
        .for_each(|point| *point = fitted * *point);
    threads
}

fn view(app: &App, Model { player, threads }: &Model) {
    let (draw, palette) = (player.canvas(app), player.artwork().palette());
    let unit = player.artwork().area().size().min_side() / 1000.0;
    for (index, thread) in threads.iter().enumerate().rev() {
        let depth = index as f64 / THREADS as f64;
        // The smoother threads trail behind the walker.
        let shown = (player.progress() * 1.2 - 0.2 * depth).clamp(0.0, 1.0) * thread.len() as f64;
        // nannou cannot stroke a line of no points.
        if shown < 2.0 {
            continue;
        }
        draw.polyline()
            .weight((unit * (2.6 - 1.4 * depth.sqrt())) as f32)
            .join_round()
            .points(thread[..shown as usize].iter().map(Point::to_nannou))
            .color(
                palette
                    .blend(depth)
                    .faded(0.95 - 0.6 * depth.sqrt())
                    .to_nannou(),
            );
    }
}
