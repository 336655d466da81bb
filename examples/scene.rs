//! A built-in style drawn by nannou, to turn, repeat or draw over. Here it swings into place.
//!
//!     cargo sketch scene -- --seed 7 --palette ember
//!
//! Space takes a new seed, S saves a PNG, and H lists the other keys. `--help` lists the flags.

use nannou::prelude::*;
use wayword::Recipe;
use wayword::window::{Picture, Player, Sketch, ToNannou};

fn main() -> std::process::ExitCode {
    let recipe =
        Recipe::text("Any picture of ours can be one layer of yours.").with("layout", "words");
    Sketch::new(recipe)
        .with_built_in_style()
        .run(model, update, view)
}

fn model(app: &App, player: Player) -> (Player, Picture) {
    let picture = Picture::new(app, &player.artwork().scene(1.0));
    (player, picture)
}

fn update(app: &App, (player, picture): &mut (Player, Picture)) {
    if player.update(app) {
        *picture = Picture::new(app, &player.artwork().scene(1.0));
    }
}

fn view(app: &App, (player, picture): &(Player, Picture)) {
    let (away, center) = (
        (1.0 - player.progress() as f32).powi(3),
        player.artwork().area().center().to_nannou(),
    );
    picture.draw(
        &player
            .canvas(app)
            .xy(center)
            .rotate(0.6 * away)
            .scale(1.0 - away)
            .xy(-center),
    );
}
