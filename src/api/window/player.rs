//! The window of a sketch: its artwork, its clock, its keys and its saving.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::window::PresentMode;
use kurbo::Point;
use nannou::prelude::{App, Draw, Entity, Vec2};

use super::canvas::{Canvas, CanvasFrame};
use super::clock::Clock;
use super::overlay::{self, KEYS, KeyAction};
use super::recorder::Recorder;
use super::session::{MAX_SIDE, Session};
use super::setting::SketchValue;
use super::{Picture, ToNannou};
use crate::api::{Color, Flags, Scene};
use crate::artwork::{Artwork, Recipe};
use crate::base::{Error, Result, quoted};
use crate::cli::exit_code;
use crate::host::{Console, WORLD, signals};
use crate::palette::builtin;
use crate::scene::View;
use crate::settings::{PALETTE, SEED};

/// The most that the window's longer side is at first, in logical pixels.
const MAX_WINDOW_SIDE: u32 = 900;

/// Runs a sketch's window, clock, keys and saving, and leaves the drawing to your `view`.
///
/// H lists the keys. With `--frames` or `--output` it steps through the whole duration, saves, and quits. On an error
/// that it cannot recover from, it prints the message and ends the process.
pub struct Player {
    session: Session,
    clock: Clock,
    canvas: Canvas,
    recorder: Recorder,
    window: Entity,
    title: String,
    /// The page's captions, tint and crop marks, if the player draws them.
    page_marks: Option<Picture>,
    /// What the latest update changed, and whether it set the clock back.
    changed: BTreeSet<&'static str>,
    has_restarted: bool,
    must_restart: bool,
    /// Whether the sketch draws over its earlier frames, so that a change of its look has to begin the picture anew.
    keeps_frames: AtomicBool,
    mouse: Point,
    is_paused: bool,
    is_quitting: bool,
    shows_controls: bool,
    shows_keys: bool,
}

fn or_exit<T>(outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|error| {
        Console::error(&error);
        std::process::exit(exit_code(&error).into())
    })
}

fn page_marks(app: &App, artwork: &Artwork) -> Picture {
    Picture::new(app, &Scene::new(artwork.page_marks(), artwork))
}

impl Player {
    /// For a `main` and flags of your own: applies `flags` to `recipe`, solves it, and opens a window that calls `view`.
    /// Call this from your `model`. A [`super::Sketch`] makes its player itself, and takes far more flags.
    pub fn open<M: Send + Sync + 'static>(
        app: &App,
        flags: &Flags,
        recipe: Result<Recipe>,
        view: fn(&App, &M),
    ) -> Self {
        let session = recipe.and_then(|recipe| Session::new(flags.job(recipe), Vec::new(), false));
        Self::in_window(app, or_exit(session), false, view)
    }

    pub(super) fn in_window<M: Send + Sync + 'static>(
        app: &App,
        session: Session,
        draws_page_marks: bool,
        view: fn(&App, &M),
    ) -> Self {
        signals::watch();
        let (title, job, shown) = (
            session.title(),
            &session.job,
            View::of(session.artwork.context.page, MAX_WINDOW_SIDE),
        );
        let (clock, mut recorder) = (
            Clock::new(session.artwork.settings.page.duration, &job.saving),
            Recorder::new(),
        );
        let mut window = app
            .new_window::<M>()
            .primary()
            .title(&title)
            .size(shown.width as u32, shown.height as u32)
            .view(view);
        if job.saves_at_once() {
            let fresh = [session.fresh_target()];
            let targets = if job.outputs.is_empty() {
                &fresh[..]
            } else {
                &job.outputs
            };
            or_exit(recorder.begin(targets, job.saving.frames.is_some(), &session, &clock));
            window = window.present_mode(PresentMode::AutoNoVsync);
        } else {
            job.console.note("press H in the window for its keys");
        }
        Self {
            page_marks: draws_page_marks.then(|| page_marks(app, &session.artwork)),
            mouse: session.artwork.area().center(),
            session,
            clock,
            canvas: Canvas::default(),
            recorder,
            window: window.build(),
            title,
            changed: BTreeSet::new(),
            has_restarted: false,
            must_restart: true,
            keeps_frames: AtomicBool::new(false),
            is_paused: false,
            is_quitting: false,
            shows_controls: false,
            shows_keys: false,
        }
    }

    /// Handles the keys and takes one step of the clock. Call this at the start of your `update`. Returns whether
    /// anything has [changed](Self::changed) or the clock has [restarted](Self::restarted).
    pub fn update(&mut self, app: &App) -> bool {
        let outcome = self.step(app);
        // The recorder is stopped first, so that it removes its temporary files.
        or_exit(outcome.inspect_err(|_| _ = self.recorder.stop()));
        self.has_restarted || !self.changed.is_empty()
    }

    fn step(&mut self, app: &App) -> Result<()> {
        (self.changed, self.has_restarted) = (BTreeSet::new(), false);
        self.recorder.write_captured(self.artwork().context.page)?;
        let is_done =
            self.is_quitting || (self.session.job.saves_at_once() && !self.recorder.is_recording());
        if !app.window_ids().contains(&self.window)
            || (is_done && !self.recorder.has_pending_stills())
        {
            app.quit();
            return self.recorder.stop();
        }
        let (context, mut saves_still) = (app.egui_for_window(self.window), false);
        let keys = app.keys();
        for (.., action) in KEYS
            .into_iter()
            .filter(|(key, ..)| keys.just_pressed(*key) && !context.text_edit_focused())
        {
            saves_still |= action == KeyAction::Save;
            // A picture that cannot be made is reported, and the last one stays.
            self.act(action)
                .unwrap_or_else(|error| Console::error(&error));
        }
        if self.shows_controls && !self.recorder.is_recording() {
            let edited = overlay::show_controls(&context, &self.session.settings);
            self.must_restart |= edited != self.session.settings && *self.keeps_frames.get_mut();
            edited
                .iter()
                .try_for_each(|setting| self.session.set(setting.name, &setting.shown()))?;
        }
        if self.shows_keys {
            overlay::show_keys(&context);
        }
        self.report_changes(app, context.egui_is_using_pointer());

        let is_warm = self.recorder.is_warm();
        if is_warm && std::mem::take(&mut self.must_restart) {
            (self.clock.step, self.has_restarted) = (0, true);
        }
        self.clock
            .tick(self.has_restarted || (is_warm && !self.is_paused));
        let (page, background) = (
            self.artwork().context.page,
            self.artwork().context.background,
        );
        let frame = match (is_warm && !self.has_restarted, self.clock.has_advanced) {
            (false, _) => CanvasFrame::Fresh(Color(background).to_nannou()),
            (true, true) => CanvasFrame::Added,
            (true, false) => CanvasFrame::Skipped,
        };
        let (pixels, scale) = (View::of(page, MAX_SIDE), self.scale(app));
        let shown = Vec2::new(page.width as f32, page.height as f32) * scale;
        self.canvas.begin_frame(
            app,
            [pixels.width as u32, pixels.height as u32],
            shown,
            frame,
        );
        overlay::show_canvas(
            &context,
            self.canvas.texture().filter(|_| is_warm),
            shown.to_array().into(),
            background,
        );
        if let Some(pointer) = context
            .pointer_hover_pos()
            .filter(|_| !self.session.job.saves_at_once())
        {
            let offset = (pointer - context.viewport_rect().center()) / scale;
            self.mouse = page.rect().center() + (offset.x.into(), offset.y.into());
        }
        if !is_warm {
            self.recorder.warm_up(app, &self.canvas);
            return Ok(());
        }
        if saves_still {
            self.recorder.save_still(app, &self.canvas, &self.session);
        }
        if self.recorder.is_recording() {
            self.recorder.record(app, &self.canvas);
        } else {
            self.clock.keep_pace();
        }
        Ok(())
    }

    fn act(&mut self, action: KeyAction) -> Result<()> {
        match action {
            KeyAction::Quit => self.is_quitting = true,
            KeyAction::ToggleKeys => self.shows_keys = !self.shows_keys,
            KeyAction::Save => {}
            // Any other key would change what is being recorded.
            _ if self.recorder.is_recording() => {}
            KeyAction::ToggleControls => self.shows_controls = !self.shows_controls,
            KeyAction::Pause => self.is_paused = !self.is_paused,
            KeyAction::Replay => self.replay(),
            KeyAction::NewSeed => {
                self.session
                    .set(SEED.name, &WORLD.fresh_seed().to_string())?;
                self.replay();
            }
            KeyAction::NextPalette => {
                let next =
                    builtin::after(&self.artwork().recipe.get(PALETTE.name).unwrap_or_default());
                self.session.set(PALETTE.name, next)?;
                self.must_restart |= *self.keeps_frames.get_mut();
            }
            KeyAction::Revisit(step) => {
                if self.session.revisit(step)? {
                    self.replay();
                }
            }
            KeyAction::Record => {
                self.recorder.begin(
                    &[self.session.fresh_target()],
                    true,
                    &self.session,
                    &self.clock,
                )?;
                self.replay();
            }
        }
        if !matches!(
            action,
            KeyAction::Quit | KeyAction::ToggleKeys | KeyAction::Save
        ) {
            self.session.announce();
        }
        Ok(())
    }

    /// Takes over the session's changes. A value that goes on changing, as under a dragged slider, is announced once it rests.
    fn report_changes(&mut self, app: &App, is_dragging: bool) {
        self.changed = std::mem::take(&mut self.session.changed);
        if self.changed.is_empty() {
            if !is_dragging && !self.recorder.is_recording() {
                self.session.announce();
            }
            return;
        }
        if !self.recorder.is_recording() {
            self.clock.steps = Clock::new(
                self.artwork().settings.page.duration,
                &self.session.job.saving,
            )
            .steps;
        }
        self.page_marks = self
            .page_marks
            .take()
            .map(|_| page_marks(app, self.artwork()));
        if self.title != self.session.title() {
            self.title = self.session.title();
            app.window(self.window).set_title(&self.title);
        }
    }

    /// Changes the recipe or one of the sketch's own settings, by the name and value of its flag. The artwork changes at
    /// once, and the next [`Self::update`] reports it. After an error, the picture is as it was.
    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> Result<()> {
        self.session.set(name, &value.to_string())
    }

    /// Sets the clock back to the start at the next update, and clears the canvas.
    pub fn replay(&mut self) {
        (self.must_restart, self.is_paused) = (true, false);
    }

    /// Whether the latest update changed the parameter or the setting with this name.
    pub fn changed(&self, name: &str) -> bool {
        self.changed.contains(name)
    }

    /// Whether the latest update was the first step from the start. A sketch with state resets that state now.
    pub fn restarted(&self) -> bool {
        self.has_restarted
    }

    /// The current artwork.
    pub fn artwork(&self) -> &Artwork {
        &self.session.artwork
    }

    fn setting<T>(&self, kind: &str, name: &str, read: fn(&SketchValue) -> Option<T>) -> T {
        let value = self
            .session
            .settings
            .iter()
            .find(|setting| setting.name == name)
            .and_then(|setting| read(&setting.value));
        or_exit(value.ok_or_else(|| {
            Error::failure(format!(
                "the sketch has no {kind} {}; declare it with `Sketch::{kind}`",
                quoted(name)
            ))
        }))
    }

    /// A number that the sketch declared.
    pub fn number(&self, name: &str) -> f64 {
        self.setting("number", name, |value| {
            if let SketchValue::Number(number, _) = value {
                Some(*number)
            } else {
                None
            }
        })
    }

    /// A colour that the sketch declared.
    pub fn color(&self, name: &str) -> Color {
        self.setting("color", name, |value| {
            if let SketchValue::Color(color) = value {
                Some(Color(*color))
            } else {
                None
            }
        })
    }

    /// A switch that the sketch declared.
    pub fn switch(&self, name: &str) -> bool {
        self.setting("switch", name, |value| {
            if let SketchValue::Switch(is_on) = value {
                Some(*is_on)
            } else {
                None
            }
        })
    }

    /// How much of the artwork to show: from 0 to 1 over `--duration`, or over `--frames`.
    pub fn progress(&self) -> f64 {
        (self.clock.step as f64 / self.clock.steps as f64).min(1.0)
    }

    /// The seconds since the start, counted in steps of `--fps`. They go on after the duration has passed.
    pub fn seconds(&self) -> f64 {
        self.clock.step as f64 / f64::from(self.clock.fps)
    }

    /// The seconds by which the latest update advanced: always one step of `--fps`, or 0 while the clock stands still.
    pub fn delta(&self) -> f64 {
        f64::from(self.clock.has_advanced) / f64::from(self.clock.fps)
    }

    /// Where the mouse last was, in the page's pixels. While `--output` or `--frames` is saved, it is the middle of the page.
    pub fn mouse(&self) -> Point {
        self.mouse
    }

    /// The window's points for each of the page's pixels.
    fn scale(&self, app: &App) -> f32 {
        let (window, page) = (app.window_rect(), self.artwork().context.page);
        (window.w() / page.width as f32)
            .min(window.h() / page.height as f32)
            .max(1e-3)
    }

    fn page_draw(&self, app: &App, clears: bool) -> Draw {
        let draw = app.draw().scale(self.scale(app)).xy(-self
            .artwork()
            .context
            .page
            .rect()
            .center()
            .to_nannou());
        if clears {
            draw.background()
                .color(self.artwork().palette().background().to_nannou());
            self.page_marks.iter().for_each(|marks| marks.draw(&draw));
        }
        draw
    }

    /// Clears the canvas to the palette's background, and returns a `Draw` whose units are the page's pixels.
    pub fn canvas(&self, app: &App) -> Draw {
        self.page_draw(app, true)
    }

    /// Like [`Self::canvas`], but it keeps the earlier frames until the clock restarts, so that what moves leaves a trail.
    pub fn canvas_uncleared(&self, app: &App) -> Draw {
        self.keeps_frames.store(true, Ordering::Relaxed);
        self.page_draw(app, self.has_restarted)
    }
}

/// nannou ends with success after Ctrl-C, so a recording that is cut short is reported when the model is dropped.
impl Drop for Player {
    fn drop(&mut self) {
        let outcome = self.recorder.stop();
        if !std::thread::panicking() {
            or_exit(outcome);
        }
    }
}
