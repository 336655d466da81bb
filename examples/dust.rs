//! A sketch with state: dust that blows about, leaves trails, and gathers into the walk.
//!
//!     cargo sketch dust -- "Gather round" --layout rows --seed 7

use nannou::prelude::*;
use rand::RngExt;
use wayword::kurbo::{Point, Shape, Vec2};
use wayword::window::{Player, Sketch, ToNannou};
use wayword::{Color, Recipe, points_along};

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
    color: Color,
}

fn main() -> std::process::ExitCode {
    let recipe = Recipe::text("Dust goes out for a walk, and settles into words.");
    Sketch::new(recipe.with("layout", "words"))
        .number("wind", 1.0, 0.0..=4.0, "How hard the wind blows")
        .switch("trails", true, "Let the grains leave trails")
        .run(|_, player| (player, Vec::new()), update, view)
}

fn scatter(player: &Player) -> Vec<Grain> {
    let set = player.artwork().typeset().expect("the recipe is a text");
    let (area, mut rng) = (player.artwork().area(), player.artwork().rng());
    let letters = set.words().iter().flat_map(|word| word.letters());
    let ink: f64 = letters.map(|letter| letter.outline().area().abs()).sum();
    let (spacing, mut grains) = ((ink / GRAINS).sqrt(), Vec::new());
    for word in set.words() {
        let mut link = word.link().map(|link| points_along(link, 1.5 * spacing));
        for letter in word.letters().iter().rev() {
            let along = letter.distance() / set.trail().length().max(1.0);
            let homes = letter.points_inside(spacing).into_iter();
            grains.extend(homes.chain(link.take().into_iter().flatten()).map(|home| {
                let [x, y] = [area.x0..area.x1, area.y0..area.y1].map(|to| rng.random_range(to));
                Grain {
                    at: Point::new(x, y),
                    home,
                    radius: 0.6 * spacing as f32,
                    turn: 0.5 * along + rng.random_range(0.05..0.15),
                    color: letter.color(),
                }
            }));
        }
    }
    grains
}

fn update(app: &App, (player, grains): &mut (Player, Vec<Grain>)) {
    if player.update(app) && player.restarted() {
        *grains = scatter(player);
    }
    let (side, time) = (player.artwork().area().size().min_side(), player.seconds());
    let wind = 0.12 * side * player.number("wind") * player.delta();
    for grain in grains {
        let phase = grain.at.to_vec2() * 7.0 / side;
        let gust = Vec2::new(libm::sin(phase.y + time), libm::cos(phase.x - 0.7 * time));
        // The pull grows without limit towards the end, so that every grain arrives in time.
        let homing = ((player.progress() - grain.turn) / (0.95 - grain.turn)).clamp(0.0, 1.0);
        let share = (PULL * player.delta() * homing / (1.0 - homing).max(1e-9)).min(1.0);
        grain.at = (grain.at + gust * wind * (1.0 - homing)).lerp(grain.home, share);
    }
}

fn view(app: &App, (player, grains): &(Player, Vec<Grain>)) {
    let (draw, artwork) = (player.canvas_uncleared(app), player.artwork());
    let [width, height] = artwork.size().map(|side| side as f32);
    let fading = match player.switch("trails") && player.progress() < 1.0 {
        true => (FADING * player.delta()).min(1.0),
        false => 1.0,
    };
    let veil = artwork.palette().background().faded(fading).to_nannou();
    let page = draw.rect().x_y(width / 2.0, -height / 2.0);
    page.w_h(width, height).color(veil);
    let corners = [Vec3::X, Vec3::Y, -Vec3::X, -Vec3::X, -Vec3::Y, Vec3::X];
    let triangles = grains.iter().flat_map(|grain| {
        let (at, color) = (grain.at.to_nannou().extend(0.0), grain.color.to_nannou());
        corners.map(|corner| (at + grain.radius * corner, color))
    });
    draw.mesh().points_colored(triangles);
}
