//! The window of a sketch: its artwork, its clock, its keys and its saving.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use image::{ImageFormat, RgbImage};
use nannou::prelude::{App, BLACK, Draw, KeyCode, WHITE};

use super::{ToNannou, capture};
use crate::artwork::{Artwork, DEFAULT_FPS, Recipe};
use crate::base::{Error, Result, refuse};
use crate::cli::exit_code;
use crate::host::{Console, Target, WORLD, saving};

use crate::api::Flags;
use crate::palette::builtin;
use crate::settings::PALETTE;

/// How long an artwork takes to draw itself on the screen.
const SECONDS: f64 = 8.0;
/// The window's longer side when no size is given, and the most that it may be.
const DEFAULT_SIDE: u32 = 900;
const MAX_SIDE: u32 = 8192;
/// The first frames are blank while Bevy loads its shaders. After so many, it is the sketch that draws nothing.
const MOST_BLANK: usize = 200;
/// A frame that has not arrived after so many more is lost.
const PATIENCE: usize = 600;

/// A frame that has been read back, with where it goes unless it is only a trial.
type Arrival = (Option<Target>, Result<RgbImage>);

/// Does what every sketch needs, and leaves the drawing to your `view`.
///
/// Space takes a new seed, P the next palette, and S saves a PNG of the window to `output/`. With `--frames` or
/// `--output` it saves on a fixed timestep and then quits. On any error it prints the message and ends the process.
pub struct Player {
    artwork: Artwork,
    seconds: f64,
    /// Where each frame goes, the last first.
    to_record: Vec<Target>,
    frames: usize,
    blanks: usize,
    /// Frames that have been asked for and not yet written, and the updates since one was.
    awaited: usize,
    waited: usize,
    sender: Sender<Arrival>,
    arrivals: Mutex<Receiver<Arrival>>,
}

fn or_exit<T>(outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|error| {
        Console::error(&error);
        std::process::exit(exit_code(&error).into())
    })
}

fn fresh_target(artwork: &Artwork) -> Target {
    let program = std::env::current_exe().unwrap_or_default();
    let name = program
        .file_stem()
        .map_or("sketch".into(), |name| name.to_string_lossy());
    Target::fresh(&format!("{name}-{}.png", artwork.seed_label()))
}

impl Player {
    /// Solves `recipe`, as the flags change it, and opens a window that calls `view`. Call it from your `model`.
    pub fn open<M: Send + Sync + 'static>(
        app: &App,
        flags: &Flags,
        recipe: Result<Recipe>,
        view: fn(&App, &M),
    ) -> Self {
        let player = or_exit(recipe.and_then(|recipe| Self::new(flags, recipe)));
        let [width, height] = player.artwork.size();
        let window = app
            .new_window::<M>()
            .primary()
            .title(player.title())
            .view(view);
        if player.artwork.settings.page.size.is_some() {
            window.size_pixels(width, height).build();
        } else {
            let [width, height] =
                [width, height].map(|side| side * DEFAULT_SIDE / width.max(height));
            window.size(width, height).build();
        }
        player
    }

    fn new(flags: &Flags, recipe: Recipe) -> Result<Self> {
        let artwork = Artwork::new(&flags.apply(recipe)?)?;
        artwork
            .warnings()
            .iter()
            .for_each(|warning| Console::warn(warning));
        if artwork.settings.page.size.is_some()
            && artwork.size().iter().any(|&side| side > MAX_SIDE)
        {
            refuse!("a window is limited to {MAX_SIDE} pixels a side; use a smaller --size");
        }
        let target = flags
            .output()
            .map_or_else(|| fresh_target(&artwork), Target::exactly);
        if ImageFormat::from_path(&target.path).ok() != Some(ImageFormat::Png) {
            refuse!("what nannou draws is saved as PNG; end --output in .png");
        }
        target.check()?;
        let to_record: Vec<Target> = match flags.frames() {
            Some(count) => {
                let run = saving::run_of_frames(&target)?;
                (0..count)
                    .rev()
                    .map(|frame| saving::frame_target(&run, frame, count))
                    .collect()
            }
            None => flags.output().map(|_| target).into_iter().collect(),
        };
        to_record.iter().try_for_each(Target::check_owner)?;
        let (sender, arrivals) = channel();
        Ok(Self {
            artwork,
            seconds: 0.0,
            frames: to_record.len(),
            to_record,
            blanks: 0,
            awaited: 0,
            waited: 0,
            sender,
            arrivals: Mutex::new(arrivals),
        })
    }

    fn title(&self) -> String {
        format!("Wayword sketch - seed {}", self.artwork.seed_label())
    }

    /// Call it from your `update`. Returns whether a key has changed the artwork, so that you can read it again.
    pub fn update(&mut self, app: &App) -> bool {
        or_exit(self.write_arrivals());
        if self.frames > 0 {
            self.record(app);
            return false;
        }
        self.seconds += f64::from(app.time_delta());
        let (keys, mut recipe) = (app.keys(), self.artwork.recipe().clone());
        if keys.just_pressed(KeyCode::Space) {
            (self.seconds, recipe) = (0.0, recipe.seed(WORLD.fresh_seed()));
        }
        if keys.just_pressed(KeyCode::KeyP) {
            let next = builtin::after(&recipe.get(PALETTE.name).unwrap_or_default());
            recipe = or_exit(recipe.with(PALETTE.name, next));
        }
        let is_changed = keys.any_just_pressed([KeyCode::Space, KeyCode::KeyP]);
        if is_changed {
            self.artwork = or_exit(Artwork::new(&recipe));
            app.main_window().set_title(self.title());
        }
        if keys.just_pressed(KeyCode::KeyS) {
            self.capture(app, fresh_target(&self.artwork));
        }
        is_changed
    }

    fn capture(&mut self, app: &App, target: Target) {
        self.awaited += 1;
        capture::request(app, Some(target), self.sender.clone());
    }

    fn record(&mut self, app: &App) {
        if self.blanks < MOST_BLANK {
            // These show that drawing works, even if the sketch has nothing to draw yet.
            app.draw().rect().x(-10.0).w_h(20.0, 20.0).color(WHITE);
            app.draw().rect().x(10.0).w_h(20.0, 20.0).color(BLACK);
            self.blanks += 1;
            capture::request(app, None, self.sender.clone());
        } else if let Some(target) = self.to_record.pop() {
            self.seconds = (self.frames - self.to_record.len()) as f64 / f64::from(DEFAULT_FPS);
            self.capture(app, target);
        } else if self.awaited == 0 {
            app.quit();
        }
    }

    fn write_arrivals(&mut self) -> Result<()> {
        self.waited = if self.awaited > 0 { self.waited + 1 } else { 0 };
        if self.waited > PATIENCE {
            return Err(Error::failure(
                "the window gave back no frame; keep it on the screen while it saves",
            ));
        }
        for (target, frame) in self
            .arrivals
            .get_mut()
            .into_iter()
            .flat_map(|arrivals| arrivals.try_iter())
        {
            match (target, frame?) {
                (Some(target), frame) => {
                    let path =
                        target.write(|file| crate::export::png::write_pixels(&frame, file))?;
                    Console::print(&path.display().to_string())?;
                    (self.awaited, self.waited) = (self.awaited - 1, 0);
                }
                (None, trial) if trial.pixels().any(|pixel| *pixel != trial[(0, 0)]) => {
                    self.blanks = MOST_BLANK
                }
                (None, _) => {}
            }
        }
        Ok(())
    }

    /// What there is to draw.
    pub fn artwork(&self) -> &Artwork {
        &self.artwork
    }

    /// How much of the artwork to show: from 0 to 1 over eight seconds, or over the frames that are saved.
    pub fn progress(&self) -> f64 {
        match self.frames {
            0 => (self.seconds / SECONDS).min(1.0),
            frames => (frames - self.to_record.len()) as f64 / frames as f64,
        }
    }

    /// Since the seed was taken. A saved frame lasts a thirtieth of one.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Clears the window to the palette's background, and gives a `Draw` in which the page just fits it.
    pub fn canvas(&self, app: &App) -> Draw {
        let (draw, window, page) = (
            app.draw(),
            app.window_rect(),
            self.artwork.context.page.rect(),
        );
        draw.background()
            .color(self.artwork.palette().background().to_nannou());
        let scale = (window.w() / page.width() as f32).min(window.h() / page.height() as f32);
        draw.scale(scale).xy(-page.center().to_nannou())
    }
}
