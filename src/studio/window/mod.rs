//! The studio's window. It shows the [`Studio`]'s state and passes events to it. The picture is our own renderer's
//! pixels, shown as a texture.

mod controls;
mod duel;
mod panel;
mod pointer;
mod theme;
mod viewport;

use std::io::Write;
use std::panic;
use std::sync::Mutex;
use std::time::Duration;

use bevy::log::tracing::subscriber::{NoSubscriber, set_global_default};
use nannou::prelude::{App, Entity, UpdateMode, egui};

use crate::artwork::SaveOptions;
use crate::base::{Error, Result};
use crate::host::{Console, Request, Target, WORLD};

use crate::picture;
use crate::settings::Param;
use crate::studio::{KEYS, Studio};
use viewport::Viewport;

/// How many frames to run after the last change, so that it reaches the screen before the window sleeps.
const FRAMES_BEFORE_SLEEP: u32 = 4;

/// Passes the studio to nannou's `model`, which is a plain function and cannot capture it.
static PENDING_STUDIO: Mutex<Option<Studio>> = Mutex::new(None);
static FIRST_PANIC: Mutex<String> = Mutex::new(String::new());

struct Model {
    studio: Studio,
    viewport: Viewport,
    window: Entity,
    title: String,
    frames_left: u32,
    is_themed: bool,
}

pub fn open(mut request: Request, saving: SaveOptions, console: Console) -> Result<()> {
    let no_window = |cause: &str| {
        Error::failure(format!(
            "cannot open a window: {cause}; use a desktop session, or save the picture with -o art.png"
        ))
    };
    if cfg!(all(unix, not(target_os = "macos")))
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        return Err(no_window("there is no display (DISPLAY is not set)"));
    }
    keep_standard_input(&mut request, console)?;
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
        .map_err(|_| no_window("one is open already"))? = Some(studio);

    // Bevy logs to whichever subscriber comes first, and panics when it finds no display or graphics driver.
    let _ = set_global_default(NoSubscriber::new());
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        if let Some(mut first) = FIRST_PANIC.lock().ok().filter(|first| first.is_empty()) {
            *first = panic
                .payload_as_str()
                .and_then(|message| message.lines().next())
                .unwrap_or("an unknown fault")
                .to_owned();
        }
    }));
    let ran = panic::catch_unwind(|| {
        nannou::app(model)
            .add_plugin(pointer::listen)
            .update(update)
            .exit(|_, model| drop(model))
            .run()
    });
    panic::set_hook(default_hook);
    let cause = FIRST_PANIC
        .lock()
        .map(|cause| cause.clone())
        .unwrap_or_default();
    // When its render thread panics, Bevy ends the app as if it had been closed.
    if ran.is_ok() && cause.is_empty() {
        Ok(())
    } else {
        Err(no_window(explain_panic(&cause)))
    }
}

/// Explains a common panic from opening the window in the user's terms. Any other panic message is returned unchanged.
fn explain_panic(panic: &str) -> &str {
    const NO_DRIVER: &str =
        "there is no graphics driver that can draw in it (on Debian, install mesa-vulkan-drivers)";
    const CAUSES: [(&str, &str); 6] = [
        (
            "XOpenDisplayFailed",
            "the display does not answer (check DISPLAY)",
        ),
        (
            "LibraryOpenError",
            "an X11 library is missing (on Debian, install libxcursor1 and libxi6)",
        ),
        (
            "libxkbcommon",
            "the keyboard library is missing (on Debian, install libxkbcommon-x11-0)",
        ),
        ("Unable to find a GPU", NO_DRIVER),
        ("present mode", NO_DRIVER),
        ("surface", NO_DRIVER),
    ];
    CAUSES
        .iter()
        .find(|(sign, _)| panic.contains(sign))
        .map_or(panic, |&(_, cause)| cause)
}

/// Saves piped input to a file, because the studio reads its inputs again at every change.
fn keep_standard_input(request: &mut Request, console: Console) -> Result<()> {
    let piped = request.piped().next();
    if let Some(&Param { name, .. }) = piped {
        let bytes = WORLD.read("-", picture::MAX_BYTES)?;
        let kept = Target::fresh(&format!("piped-{name}.txt"))
            .write(|file| file.write_all(&bytes))?
            .display()
            .to_string();
        console.note(&format!("standard input was kept as {kept}"));
        request.typed.insert(name, kept);
    }
    Ok(())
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
    if !context.text_edit_focused() {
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
