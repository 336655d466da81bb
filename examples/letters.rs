//! A text spelt along a self-avoiding walk, drawn in plain nannou: letters, stemless arrows and bezier links.
//!
//!     cargo sketch letters -- --seed 7 --palette ember
//!
//! Space takes a new seed, S saves a PNG, and H lists the other keys. `--help` lists the flags.

use nannou::lyon::tessellation::FillRule;
use nannou::prelude::*;
use wayword::kurbo::{self, ParamCurve};
use wayword::window::{Player, Sketch, ToNannou};
use wayword::{Recipe, Typeset};

struct Model {
    player: Player,
    set: Typeset,
}

fn main() -> std::process::ExitCode {
    // Any flag of `wayword text` can be set here by its name, and the command line overrides it.
    let recipe = Recipe::text("A line goes out for a walk, and comes home with a story.")
        .with("layout", "words");
    Sketch::new(recipe)
        .number(
            "thickness",
            1.0,
            0.2..=4.0,
            "The width of the arrows and links",
        )
        .run(model, update, view)
}

fn typeset(player: &Player) -> Typeset {
    player.artwork().typeset().expect("the recipe is a text")
}

fn model(_: &App, player: Player) -> Model {
    Model {
        set: typeset(&player),
        player,
    }
}

fn update(app: &App, model: &mut Model) {
    if model.player.update(app) {
        model.set = typeset(&model.player);
    }
}

fn view(app: &App, Model { player, set }: &Model) {
    let (draw, pitch, width) = (
        player.canvas(app),
        set.pitch(),
        set.link_width() * player.number("thickness"),
    );
    // `reached` is the distance drawn so far, in pixels. `arrived` rises from 0 to 1 over the pitch after a given distance.
    let reached = player.progress() * (set.trail().length() + pitch);
    let arrived = |distance: f64| ((reached - distance) / pitch).clamp(0.0, 1.0);
    let line = || {
        draw.polyline()
            .weight(width as f32)
            .caps_round()
            .join_round()
    };
    let arrow = |center: kurbo::Point, way: kurbo::Vec2, color: wayword::Color| {
        let corners = [
            center - way / 2.0 + way.turn_90(),
            center + way / 2.0,
            center - way / 2.0 - way.turn_90(),
        ];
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
                .tolerance(0.05)
                .events(&letter.outline().to_nannou())
                .color(color.to_nannou());
        }
        // A layout whose links are left out, such as a portrait's fine rows, gives them no width.
        if width == 0.0 {
            continue;
        }
        for each in word.arrows() {
            arrow(
                each.center(),
                each.direction() * each.size(),
                word.color().faded(arrived(each.distance())),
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
            let way = (*tip - *before).normalize() * 2.0 * set.link_width();
            arrow(*tip - way / 2.0, way, color(shown.len()));
        }
    }
}
