//! A voyage seen only by its wake: a sea of level lines, which the ship's passing lifts into swells.
//!
//!     cargo sketch wake -- --seed 7 --palette lagoon
//!
//! Space takes a new seed, S saves a PNG, and H lists the other keys. `--help` lists the flags.

use nannou::prelude::*;
use wayword::kurbo::Point;
use wayword::window::{Player, Sketch, ToNannou};
use wayword::{Artwork, Mode, Recipe, Trail};

const ROWS: usize = 84;
const COLUMNS: usize = 260;
/// The number of samples along the track that each point of the sea is measured against.
const SOUNDINGS: usize = 500;
/// The distance from one crest to the next, in thousandths of the drawing area's shorter side.
const WAVELENGTH: f64 = 46.0;
/// The distance from the track at which the wake has half its height, in the same unit as `WAVELENGTH`.
const REACH: f64 = 58.0;
/// The wake's greatest height, in the same unit as `WAVELENGTH`.
const HEIGHT: f64 = 30.0;
/// How far the wake spreads from the track in the time of the whole voyage, in the same unit as `WAVELENGTH`.
const SPREADING: f64 = 2500.0;

/// A point of the sea, how far it is from the track, and at what share of the voyage the ship comes nearest.
struct Water {
    at: Point,
    apart: f64,
    when: f64,
}

struct Model {
    player: Player,
    track: Trail,
    sea: Vec<Water>,
}

fn main() -> std::process::ExitCode {
    let recipe = Recipe::new(Mode::Voyage)
        .with("palette", "lagoon")
        .and_then(|recipe| recipe.with("margin", "13%"));
    Sketch::new(recipe)
        .color("ship", "#ff8a70", "The colour of the ship")
        .run(model, update, view)
}

fn model(_: &App, player: Player) -> Model {
    let (track, sea) = survey(player.artwork());
    Model { player, track, sea }
}

fn update(app: &App, model: &mut Model) {
    if model.player.update(app) {
        (model.track, model.sea) = survey(model.player.artwork());
    }
}

fn survey(artwork: &Artwork) -> (Trail, Vec<Water>) {
    let track = artwork.trails().expect("a voyage has a track").remove(0);
    let area = artwork
        .area()
        .inset(0.09 * artwork.area().size().min_side());
    let soundings: Vec<Point> = (0..SOUNDINGS)
        .map(|step| track.at(track.length() * step as f64 / SOUNDINGS as f64).0)
        .collect();
    let water = |index: usize| {
        let (across, down) = (
            (index % COLUMNS) as f64 / COLUMNS as f64,
            (index / COLUMNS) as f64 / (ROWS - 1) as f64,
        );
        let at = area.origin() + (across * area.width(), down * area.height());
        let squares = soundings
            .iter()
            .map(|place| place.distance_squared(at))
            .enumerate();
        let (nearest, square) = squares
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default();
        Water {
            at,
            apart: square.sqrt(),
            when: nearest as f64 / SOUNDINGS as f64,
        }
    };
    let sea = (0..ROWS * COLUMNS).map(water).collect();
    (track, sea)
}

fn view(app: &App, Model { player, track, sea }: &Model) {
    let (draw, palette) = (player.canvas(app), player.artwork().palette());
    let (unit, sailed) = (
        player.artwork().area().size().min_side() / 1000.0,
        player.progress(),
    );
    let calm = palette.background().mix(palette.blend(1.0), 0.22);
    let lifted = |water: &Water| {
        let apart = water.apart / unit;
        // The swell is whole at the ship's bow, and spreads outwards behind it.
        let age = sailed - water.when;
        let risen = if age < 0.0 {
            0.0
        } else {
            (1.5 + (SPREADING * age - apart) / REACH).clamp(0.0, 1.0)
        };
        let strength = risen / (1.0 + (apart / REACH).powi(2));
        let crest = (TAU * (apart / WAVELENGTH - 0.4 * player.seconds()) as f32).cos();
        let at = water.at - (0.0, unit * HEIGHT * strength * (0.65 + 0.35 * crest as f64));
        (
            at.to_nannou(),
            calm.mix(palette.blend(water.when), 1.3 * strength)
                .to_nannou(),
        )
    };
    for row in sea.chunks(COLUMNS) {
        draw.polyline()
            .weight(4.2 * unit as f32)
            .join_round()
            .points_colored(row.iter().map(lifted));
    }
    let (ship, _) = track.at(sailed * track.length());
    draw.ellipse()
        .xy((ship - (0.0, 0.65 * unit * HEIGHT)).to_nannou())
        .radius(9.0 * unit as f32)
        .color(player.color("ship").to_nannou());
}
