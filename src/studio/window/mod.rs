//! The studio's window. It shows the [`Studio`]'s state and passes events to it. The picture is our own renderer's
//! pixels, shown as a texture.

mod controls;
mod duel;
pub mod launch;
mod panel;
mod pointer;
mod theme;
mod viewport;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use egui_file::FileDialog;
use nannou::prelude::{App, Entity, UpdateMode, egui};

use crate::artwork::SaveOptions;
use crate::base::Result;
use crate::host::{Console, Request};
use crate::settings::Param;
use crate::studio::{KEYS, Studio};
use viewport::Viewport;

/// How many frames to run after the last change, so that it reaches the screen before the window sleeps.
const FRAMES_BEFORE_SLEEP: u32 = 4;

/// Passes the studio to nannou's `model`, which is a plain function and cannot capture it.
static PENDING_STUDIO: Mutex<Option<Studio>> = Mutex::new(None);

struct Model {
    studio: Studio,
    viewport: Viewport,
    window: Entity,
    title: String,
    frames_left: u32,
    is_themed: bool,
    /// The parameter that a file is being chosen for, and the dialog.
    browser: Option<(&'static Param, FileDialog)>,
}

pub fn open(mut request: Request, saving: SaveOptions, console: Console) -> Result<()> {
    launch::check_display()?;
    launch::keep_standard_input(&mut request, console)?;
    let studio = Studio::new(request, saving, &console.progress())?;
    studio
        .shown
        .artwork
        .warnings()
        .iter()
        .for_each(|warning| Console::warn(warning));
    console.note(&studio.shown.request.command_line());
    *PENDING_STUDIO
        .lock()
        .unwrap_or_else(PoisonError::into_inner) = Some(studio);
    launch::guarded(|| {
        nannou::app(model)
            .add_plugin(pointer::listen)
            .update(update)
            .exit(|_, model| drop(model))
            .run()
    })
}

fn model(app: &App) -> Model {
    let studio = PENDING_STUDIO
        .lock()
        .ok()
        .and_then(|mut pending| pending.take())
        .expect("`open` leaves a studio here");
    let title = studio.title();
    let builder = app
        .new_window::<Model>()
        .primary()
        .title(&title)
        .size(1240, 900)
        .min_size(640.0, 480.0);
    let window = builder
        .dropped_file(|_, model, path| model.studio.drop_file(path))
        .build();
    Model {
        studio,
        viewport: Viewport::default(),
        window,
        title,
        frames_left: FRAMES_BEFORE_SLEEP,
        is_themed: false,
        browser: None,
    }
}

fn update(app: &App, model: &mut Model) {
    if !app.window_ids().contains(&model.window) {
        return;
    }
    let (context, studio) = (app.egui_for_window(model.window), &mut model.studio);
    if !std::mem::replace(&mut model.is_themed, true) {
        theme::apply(&context);
        context.add_plugin(pointer::OneClickAFrame::default());
    }
    if !context.text_edit_focused() && model.browser.is_none() {
        for event in context.input(|input| input.events.clone()) {
            if let egui::Event::Key {
                key,
                pressed: true,
                repeat: false,
                modifiers,
                ..
            } = event
                && !modifiers.command
                && let Some(&(.., action)) = KEYS.iter().find(|(name, ..)| *name == key.name())
            {
                studio.act(action);
            }
        }
    }

    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "studio".into(), whole);
    if !studio.panel_hidden {
        panel::side(&mut ui, studio);
    }
    panel::transport(&mut ui, studio);
    browse(&context, studio, &mut model.browser);
    // The time for which the window slept must not advance the animation.
    let just_woken = model.frames_left == 0;
    let seconds = if just_woken {
        0.0
    } else {
        app.time_delta().into()
    };
    let changed = model.viewport.show(&mut ui, studio, seconds);

    if studio.title() != model.title {
        model.title = studio.title();
        app.window(model.window).set_title(&model.title);
    }
    if studio.may_close() {
        app.quit();
    }
    let had_input = context.input(|input| !input.events.is_empty());
    model.frames_left = if changed || just_woken || had_input || studio.is_busy() {
        FRAMES_BEFORE_SLEEP
    } else {
        model.frames_left.saturating_sub(1)
    };
    app.set_update_mode(match model.frames_left {
        0 => UpdateMode::reactive_low_power(Duration::from_secs(60)),
        _ => UpdateMode::reactive_low_power(Duration::from_millis(
            if studio.saves.in_progress() > 0 && !studio.viewer.playing {
                250
            } else {
                16
            },
        )),
    });
}

/// Shows the file dialog that a Browse button has asked for, and sets its parameter to the chosen file.
fn browse(
    context: &egui::Context,
    studio: &mut Studio,
    browser: &mut Option<(&'static Param, FileDialog)>,
) {
    if let Some(param) = studio.file_wanted.take() {
        let mut dialog = FileDialog::open_file()
            .title(&format!("Choose a file for {param}"))
            .show_new_folder(false)
            .show_rename(false);
        dialog.open();
        *browser = Some((param, dialog));
    }
    let Some((param, dialog)) = browser else {
        return;
    };
    if dialog.show(context).selected() {
        match dialog.path().and_then(|path| path.to_str()) {
            Some(path) => studio.set(param, Some(path.to_owned())),
            None => {
                studio.error = Some("the file's name is not valid Unicode; rename it".to_owned())
            }
        }
    }
    browser.take_if(|(_, dialog)| !dialog.visible());
}
