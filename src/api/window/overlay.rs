//! What a sketch's window shows: the canvas, and over it the list of keys and the controls, which are never saved.

use nannou::prelude::KeyCode;
use nannou::prelude::egui::{self, Align2, Color32, Context, Rect, TextureId};

use super::setting::{SketchSetting, SketchValue};
use crate::scene::Color;

#[derive(Clone, Copy, PartialEq)]
pub enum KeyAction {
    NewSeed,
    Revisit(isize),
    NextPalette,
    Pause,
    Replay,
    Save,
    Record,
    ToggleControls,
    ToggleKeys,
    Quit,
}

/// Each key's code, its name, what it does, and its action.
pub const KEYS: [(KeyCode, &str, &str, KeyAction); 11] = [
    (
        KeyCode::Space,
        "Space",
        "take a new seed",
        KeyAction::NewSeed,
    ),
    (
        KeyCode::KeyP,
        "P",
        "take the next palette",
        KeyAction::NextPalette,
    ),
    (
        KeyCode::ArrowLeft,
        "Left",
        "go back through what you have seen",
        KeyAction::Revisit(-1),
    ),
    (
        KeyCode::ArrowRight,
        "Right",
        "go forward again",
        KeyAction::Revisit(1),
    ),
    (KeyCode::KeyK, "K", "pause or play", KeyAction::Pause),
    (
        KeyCode::Enter,
        "Enter",
        "replay from the start",
        KeyAction::Replay,
    ),
    (KeyCode::KeyS, "S", "save a PNG to output/", KeyAction::Save),
    (
        KeyCode::KeyR,
        "R",
        "record PNG frames to output/",
        KeyAction::Record,
    ),
    (
        KeyCode::KeyC,
        "C",
        "show or hide the sketch's controls",
        KeyAction::ToggleControls,
    ),
    (KeyCode::KeyH, "H", "list these keys", KeyAction::ToggleKeys),
    (KeyCode::KeyQ, "Q", "quit", KeyAction::Quit),
];

/// Fills the window with `background`, and shows the canvas in its middle at `size` points.
pub fn show_canvas(
    context: &Context,
    canvas: Option<TextureId>,
    size: egui::Vec2,
    background: Color,
) {
    let (painter, window, [red, green, blue]) = (
        context.layer_painter(egui::LayerId::background()),
        context.viewport_rect(),
        background.rgb,
    );
    painter.rect_filled(window, 0.0, Color32::from_rgb(red, green, blue));
    if let Some(canvas) = canvas {
        let whole = Rect::from_min_max(egui::pos2(0.0, 0.0), egui::pos2(1.0, 1.0));
        painter.image(
            canvas,
            Rect::from_center_size(window.center(), size),
            whole,
            Color32::WHITE,
        );
    }
}

fn panel(title: &str, corner: Align2) -> egui::Window<'_> {
    const INSET: f32 = 10.0;
    egui::Window::new(title)
        .anchor(corner, -INSET * corner.to_sign())
        .title_bar(false)
        .resizable(false)
}

pub fn show_keys(context: &Context) {
    panel("keys", Align2::LEFT_BOTTOM).show(context, |ui| {
        egui::Grid::new("keys").show(ui, |ui| {
            for (_, name, effect, _) in KEYS {
                ui.strong(name);
                ui.label(effect);
                ui.end_row();
            }
        })
    });
}

/// Shows a control for each setting, and returns the settings as the controls have left them.
pub fn show_controls(context: &Context, settings: &[SketchSetting]) -> Vec<SketchSetting> {
    let mut settings = settings.to_vec();
    panel("controls", Align2::LEFT_TOP).show(context, |ui| {
        if settings.is_empty() {
            ui.label("This sketch declares no settings of its own.");
        }
        egui::Grid::new("controls").show(ui, |ui| {
            for setting in &mut settings {
                ui.label(setting.name).on_hover_text(setting.help);
                match &mut setting.value {
                    SketchValue::Number(number, range) => {
                        ui.add(egui::Slider::new(number, range.clone()))
                    }
                    SketchValue::Color(color) => ui.color_edit_button_srgb(&mut color.rgb),
                    SketchValue::Switch(is_on) => ui.checkbox(is_on, ""),
                };
                ui.end_row();
            }
        })
    });
    settings
}
