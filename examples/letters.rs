//! A text spelt along a self-avoiding walk, drawn in plain nannou: letters, stemless arrows and bezier links.
//!
//!     cargo sketch letters -- --seed 7 --palette ember
//!
//! Space takes a new seed, P the next palette, and S saves a PNG. `--frames 120` saves a film's frames.

use nannou::lyon::tessellation::FillRule;
use nannou::prelude::*;
use wayword::kurbo::{self, ParamCurve};
use wayword::window::{Player, ToNannou};
use wayword::{Flags, Recipe, Typeset};

struct Model {
    player: Player,
    set: Typeset,
}

fn main() {
    // Parsing the flags first answers `--help` or a wrong flag before a window opens.
    Flags::from_env();
    nannou::app(model).update(update).run();
}

/// Any flag of `wayword text` works here, by the same name.
fn recipe() -> wayword::Result<Recipe> {
    Recipe::text("A line goes out for a walk, and comes home with a story.")
        .with("layout", "words")?
        .with("marks", "none")
}

fn model(app: &App) -> Model {
    let player = Player::open(app, &Flags::from_env(), recipe(), view);
    let set = player.artwork().typeset().expect("the recipe is a text");
    Model { player, set }
}

fn update(app: &App, model: &mut Model) {
    if model.player.update(app) {
        model.set = model
            .player
            .artwork()
            .typeset()
            .expect("the recipe is a text");
    }
}

fn view(app: &App, Model { player, set }: &Model) {
    let (draw, pitch) = (player.canvas(app), set.pitch());
    // `reached` is the distance drawn so far, in pixels. `arrived` rises from 0 to 1 over the pitch after a given distance.
    let reached = player.progress() * (set.trail().length() + pitch);
    let arrived = |distance: f64| ((reached - distance) / pitch).clamp(0.0, 1.0);
    let line = || {
        draw.polyline()
            .weight(0.05 * pitch as f32)
            .caps_round()
            .join_round()
    };
    let arrow = |tip: kurbo::Point, way: kurbo::Vec2, color: wayword::Color| {
        let way = way.normalize() * 0.1 * pitch;
        let corners = [tip - way + way.turn_90(), tip, tip - way - way.turn_90()];
        line()
            .points(corners.map(|corner| corner.to_nannou()))
            .color(color.to_nannou());
    };

    for (index, word) in set.words().iter().enumerate() {
        for letter in word.letters() {
            let color = letter.color().faded(arrived(letter.distance()));
            draw.path()
                .fill()
                .rule(FillRule::NonZero)
                .events(&letter.outline().to_nannou())
                .color(color.to_nannou());
        }
        for pair in word.letters().windows(2) {
            let (from, to) = (pair[0].center(), pair[1].center());
            arrow(
                from.lerp(to, 0.55),
                to - from,
                word.color()
                    .faded(arrived(pair[0].distance() + pitch / 2.0)),
            );
        }

        // The link grows from this word's last letter to the next word's first, and takes on its colour.
        let (Some(link), Some(next)) = (word.link(), set.words().get(index + 1)) else {
            continue;
        };
        let (from, to) = (
            word.letters()[word.letters().len() - 1].distance(),
            next.letters()[0].distance(),
        );
        let samples = link
            .segments()
            .flat_map(|curve| (1..=8).map(move |step| curve.eval(step as f64 / 8.0)));
        let points: Vec<kurbo::Point> = samples.collect();
        let color = |sample: usize| {
            word.color()
                .mix(next.color(), sample as f64 / points.len() as f64)
        };
        let grown = ((reached - from) / (to - from)).clamp(0.0, 1.0) * points.len() as f64;
        if let shown @ [.., before, tip] = &points[..grown as usize] {
            line().points_colored(
                (0..)
                    .zip(shown)
                    .map(|(sample, point)| (point.to_nannou(), color(sample).to_nannou())),
            );
            arrow(*tip, *tip - *before, color(shown.len()));
        }
    }
}
