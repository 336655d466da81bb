//! A random walk as a silk scarf: the same steps, smoothed a little more for each thread.
//!
//!     cargo sketch drift -- --seed 7 --palette aurora
//!
//! Space takes a new seed, P the next palette, and S saves a PNG. `--frames 120` saves a film's frames.

use nannou::prelude::*;
use wayword::kurbo::{Point, Rect, TranslateScale};
use wayword::window::{Player, ToNannou};
use wayword::{Artwork, Flags, Mode, Recipe};

const THREADS: usize = 44;
/// The least and the greatest number of smoothing passes that a thread gets.
const SMOOTHINGS: [f64; 2] = [8.0, 900.0];

struct Model {
    player: Player,
    threads: Vec<Vec<Point>>,
}

fn main() {
    // Parsing the flags first answers `--help` or a wrong flag before a window opens.
    Flags::from_env();
    nannou::app(model).update(update).run();
}

fn recipe() -> wayword::Result<Recipe> {
    Recipe::new(Mode::Walk).with("steps", "520")
}

fn model(app: &App) -> Model {
    let player = Player::open(app, &Flags::from_env(), recipe(), view);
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
    let mut line = artwork.trails().expect("the walk is short")[0]
        .points()
        .to_vec();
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
