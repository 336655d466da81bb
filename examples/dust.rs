//! A sketch with state: dust that blows about, leaves trails, and gathers into the walk.
//!
//!     cargo sketch dust -- "Gather round" --layout rows --seed 7
//!
//! Space takes a new seed, S saves a PNG, and H lists the other keys. `--help` lists the flags.

use nannou::prelude::*;
use rand::RngExt;
use wayword::Recipe;
use wayword::kurbo::{Point, Shape, Vec2};
use wayword::window::{Player, Sketch, ToNannou};

/// The letters are made of about this many grains.
const GRAINS: f64 = 7000.0;
/// How quickly a grain closes in on its place, and how quickly trails fade, each per second.
const PULL: f64 = 3.2;
const FADING: f64 = 4.0;

struct Grain {
    at: Point,
    home: Point,
    radius: f32,
    /// The share of the duration after which the grain turns towards home.
    turn: f64,
    color: wayword::Color,
}

fn main() -> std::process::ExitCode {
    Sketch::new(
        Recipe::text("Dust goes out for a walk, and settles into words.").with("layout", "words"),
    )
    .number("wind", 1.0, 0.0..=4.0, "How hard the wind blows")
    .switch("trails", true, "Let the grains leave trails")
    .run(|_, player| (player, Vec::new()), update, view)
}

fn scatter(player: &Player) -> Vec<Grain> {
    let artwork = player.artwork();
    let (set, area, mut rng) = (
        artwork.typeset().expect("the recipe is a text"),
        artwork.area(),
        artwork.rng(),
    );
    let inks = set
        .words()
        .iter()
        .flat_map(|word| word.letters())
        .map(|letter| letter.outline().area().abs());
    let (spacing, mut grains) = ((inks.sum::<f64>() / GRAINS).sqrt(), Vec::new());
    for word in set.words() {
        let link = word
            .link()
            .map(|link| wayword::points_along(link, 1.5 * spacing))
            .unwrap_or_default();
        let letters = word
            .letters()
            .iter()
            .map(|letter| (letter.points_inside(spacing), letter));
        for (homes, letter) in letters.chain([(link, &word.letters()[word.letters().len() - 1])]) {
            grains.extend(homes.into_iter().map(|home| Grain {
                at: Point::new(
                    rng.random_range(area.x0..area.x1),
                    rng.random_range(area.y0..area.y1),
                ),
                home,
                radius: 0.6 * spacing as f32,
                turn: 0.05
                    + 0.5 * letter.distance() / set.trail().length().max(1.0)
                    + rng.random_range(0.0..0.1),
                color: letter.color(),
            }));
        }
    }
    grains
}

fn update(app: &App, (player, grains): &mut (Player, Vec<Grain>)) {
    if player.update(app) && player.restarted() {
        *grains = scatter(player);
    }
    let (side, seconds, progress) = (
        player.artwork().area().size().min_side(),
        player.seconds(),
        player.progress(),
    );
    let (wind, delta) = (0.12 * side * player.number("wind"), player.delta());
    for grain in grains {
        let gust = Vec2::new(
            libm::sin(7.0 * grain.at.y / side + seconds),
            libm::cos(6.0 * grain.at.x / side - 0.7 * seconds),
        );
        // The pull grows without limit towards the end, so that every grain arrives however short the duration is.
        let homing = ((progress - grain.turn) / (0.95 - grain.turn)).clamp(0.0, 1.0);
        let share = (PULL * delta * homing / (1.0 - homing).max(1e-9)).min(1.0);
        grain.at = (grain.at + gust * wind * delta * (1.0 - homing)).lerp(grain.home, share);
    }
}

fn view(app: &App, (player, grains): &(Player, Vec<Grain>)) {
    let (draw, [width, height]) = (
        player.canvas_uncleared(app),
        player.artwork().size().map(|side| side as f32),
    );
    let fading = if player.switch("trails") && player.progress() < 1.0 {
        FADING * player.delta()
    } else {
        1.0
    };
    let veil = player
        .artwork()
        .palette()
        .background()
        .faded(fading.min(1.0));
    draw.rect()
        .x_y(width / 2.0, -height / 2.0)
        .w_h(width, height)
        .color(veil.to_nannou());
    let triangles = grains.iter().flat_map(|grain| {
        let corners = [
            vec2(1.0, 0.0),
            vec2(0.0, 1.0),
            vec2(-1.0, 0.0),
            vec2(-1.0, 0.0),
            vec2(0.0, -1.0),
            vec2(1.0, 0.0),
        ];
        corners.map(|corner| {
            (
                (grain.at.to_nannou() + grain.radius * corner).extend(0.0),
                grain.color.to_nannou(),
            )
        })
    });
    draw.mesh().points_colored(triangles);
}
