//! A built-in style drawn by nannou, to turn, repeat or draw over. Here it swings into place.
//!
//!     cargo sketch scene -- --seed 7 --palette ember
//!
//! Space takes a new seed, P the next palette, and S saves a PNG. `--frames 120` saves a film's frames.

use nannou::prelude::*;
use wayword::window::{Picture, Player};
use wayword::{Flags, Recipe};

fn main() {
    // Parsing the flags first answers `--help` or a wrong flag before a window opens.
    Flags::from_env();
    nannou::app(model).update(update).run();
}

fn model(app: &App) -> (Player, Picture) {
    let recipe =
        Recipe::text("Any picture of ours can be one layer of yours.").with("layout", "words");
    let player = Player::open(app, &Flags::from_env(), recipe, view);
    let picture = Picture::new(app, &player.artwork().scene(1.0));
    (player, picture)
}

fn update(app: &App, (player, picture): &mut (Player, Picture)) {
    if player.update(app) {
        *picture = Picture::new(app, &player.artwork().scene(1.0));
    }
}

fn view(app: &App, (player, picture): &(Player, Picture)) {
    let (draw, away) = (player.canvas(app), (1.0 - player.progress() as f32).powi(3));
    picture.draw(&draw.rotate(0.6 * away).scale(1.0 - away));
}
