//! A sketch with a `main` and arguments of its own, which opens its `Player` itself.
//!
//!     cargo sketch own_flags -- --tilt 0.2 --seed 7

use clap::Parser;
use nannou::prelude::*;
use wayword::window::{Picture, Player, ToNannou};
use wayword::{Flags, Recipe};

#[derive(Parser)]
struct Arguments {
    /// The angle of the picture, in radians
    #[arg(long, default_value_t = 0.0)]
    tilt: f32,
    #[command(flatten)]
    flags: Flags,
}

type Model = (Player, Picture, f32);

fn main() {
    // Parsing first answers `--help` or a wrong flag before a window opens.
    Arguments::parse();
    nannou::app(model).update(update).run();
}

fn model(app: &App) -> Model {
    let Arguments { tilt, flags } = Arguments::parse();
    let player = Player::open(
        app,
        &flags,
        Recipe::text("Go on").with("layout", "words"),
        view,
    );
    let picture = Picture::new(app, &player.artwork().scene(1.0));
    (player, picture, tilt)
}

fn update(app: &App, (player, picture, _): &mut Model) {
    if player.update(app) {
        *picture = Picture::new(app, &player.artwork().scene(1.0));
    }
}

fn view(app: &App, (player, picture, tilt): &Model) {
    let center = player.artwork().area().center().to_nannou();
    picture.draw(&player.canvas(app).xy(center).rotate(*tilt).xy(-center));
}
