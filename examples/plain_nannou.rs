//! Plain nannou, with Wayword only finding the walk.
//!
//!     cargo sketch plain_nannou
//!
//! This one draws the walk as a string of beads, with a swell that travels along it.
//! Space takes a new seed. Copy the file, and change `view`.

use nannou::prelude::*;
use wayword::{Mode, Recipe, Walk};

struct Model {
    seed: u64,
    walk: Walk,
    /// Seconds since the walk was made.
    age: f32,
}

fn main() {
    nannou::app(model).update(update).run();
}

/// Any flag of `wayword walk` works here, by the same name.
fn find_walk(seed: u64) -> wayword::Result<Walk> {
    let recipe = Recipe::new(Mode::Walk)
        .seed(seed)
        .with("method", "backtrack")?;
    Walk::new(&recipe.with("steps", "600")?.with("shape", "circle")?)
}

fn model(app: &App) -> Model {
    app.new_window()
        .primary()
        .title("Beads")
        .size(800, 800)
        .view(view)
        .build();
    Model {
        seed: 1,
        walk: find_walk(1).expect("the recipe is valid"),
        age: 0.0,
    }
}

fn update(app: &App, model: &mut Model) {
    model.age += app.time_delta();
    if app.keys().just_pressed(KeyCode::Space) {
        model.seed += 1;
        model.walk = find_walk(model.seed).expect("the recipe is valid");
        model.age = 0.0;
    }
}

fn view(app: &App, model: &Model) {
    let draw = app.draw();
    draw.background().color(Color::srgb(0.07, 0.06, 0.1));

    // The walk counts rows downwards from a corner, and nannou upwards from the middle.
    let [cols, rows] = model.walk.grid().map(|cells| cells as f32);
    let window = app.window_rect();
    let pitch = 0.86 * (window.w() / cols).min(window.h() / rows);
    let place = |&[x, y]: &[u32; 2]| {
        vec2(x as f32 - (cols - 1.0) / 2.0, (rows - 1.0) / 2.0 - y as f32) * pitch
    };
    let points: Vec<Vec2> = model.walk.path().iter().map(place).collect();

    draw.polyline()
        .weight(0.07 * pitch)
        .points(points.iter().copied())
        .color(Color::srgb(0.35, 0.32, 0.42));
    for (step, &point) in points.iter().enumerate() {
        let along = step as f32 / points.len() as f32;
        let swell = 0.5 + 0.5 * (step as f32 * 0.22 - model.age * 2.5).sin();
        let color = Color::oklch(0.68 + 0.2 * swell, 0.14, 20.0 + 260.0 * along);
        draw.ellipse()
            .xy(point)
            .radius(pitch * (0.12 + 0.33 * swell))
            .color(color);
    }
}
