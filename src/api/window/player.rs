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
const DRAW_SECONDS: f64 = 8.0;
/// The window's longer side when no size is given, in logical pixels.
const DEFAULT_SIDE: u32 = 900;
/// The limit on the window's longer side, in pixels.
const MAX_SIDE: u32 = 8192;
/// The first frames are blank while Bevy loads its shaders. Recording starts after at most this many warm-up frames.
const MAX_WARM_UP_FRAMES: usize = 200;
/// A captured frame that has not arrived after this many updates counts as lost.
const CAPTURE_TIMEOUT_UPDATES: usize = 600;

/// A frame that has been read back, and the file to save it to. A warm-up frame has no file.
type CapturedFrame = (Option<Target>, Result<RgbImage>);

/// Runs a sketch's window, clock, keys and saving, and leaves the drawing to your `view`.
///
/// Space takes a new seed, P the next palette, and S saves a PNG of the window to `output/`. With `--frames` or
/// `--output` it saves on a fixed timestep and then quits. On any error it prints the message and ends the process.
pub struct Player {
    artwork: Artwork,
    seconds: f64,
    /// The file for each frame that is still to be recorded, in reverse order.
    to_record: Vec<Target>,
    frames: usize,
    warm_up_frames: usize,
    /// The number of frames that have been requested and not yet written.
    pending_frames: usize,
    /// The number of updates since a pending frame was last written.
    updates_waited: usize,
    sender: Sender<CapturedFrame>,
    receiver: Mutex<Receiver<CapturedFrame>>,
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
    /// Applies the flags to `recipe`, solves it, and opens a window that calls `view`. Call this from your `model`.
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
                let run = saving::frame_sequence_base(&target)?;
                (0..count)
                    .rev()
                    .map(|frame| saving::frame_target(&run, frame, count))
                    .collect()
            }
            None => flags.output().map(|_| target).into_iter().collect(),
        };
        to_record.iter().try_for_each(Target::check_owner)?;
        let (sender, receiver) = channel();
        Ok(Self {
            artwork,
            seconds: 0.0,
            frames: to_record.len(),
            to_record,
            warm_up_frames: 0,
            pending_frames: 0,
            updates_waited: 0,
            sender,
            receiver: Mutex::new(receiver),
        })
    }

    fn title(&self) -> String {
        format!("Wayword sketch - seed {}", self.artwork.seed_label())
    }

    /// Advances the clock and handles the keys. Call this from your `update`. Returns whether a key has changed the
    /// artwork, so that you can read it again.
    pub fn update(&mut self, app: &App) -> bool {
        or_exit(self.write_captured_frames());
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
        self.pending_frames += 1;
        capture::request(app, Some(target), self.sender.clone());
    }

    fn record(&mut self, app: &App) {
        if self.warm_up_frames < MAX_WARM_UP_FRAMES {
            // These two squares show when rendering has started to work, even if the sketch has nothing to draw yet.
            app.draw().rect().x(-10.0).w_h(20.0, 20.0).color(WHITE);
            app.draw().rect().x(10.0).w_h(20.0, 20.0).color(BLACK);
            self.warm_up_frames += 1;
            capture::request(app, None, self.sender.clone());
        } else if let Some(target) = self.to_record.pop() {
            self.seconds = (self.frames - self.to_record.len()) as f64 / f64::from(DEFAULT_FPS);
            self.capture(app, target);
        } else if self.pending_frames == 0 {
            app.quit();
        }
    }

    fn write_captured_frames(&mut self) -> Result<()> {
        self.updates_waited = if self.pending_frames > 0 {
            self.updates_waited + 1
        } else {
            0
        };
        if self.updates_waited > CAPTURE_TIMEOUT_UPDATES {
            return Err(Error::failure(
                "the window gave back no frame; keep it on the screen while it saves",
            ));
        }
        for (target, frame) in self
            .receiver
            .get_mut()
            .into_iter()
            .flat_map(|receiver| receiver.try_iter())
        {
            match (target, frame?) {
                (Some(target), frame) => {
                    let path =
                        target.write(|file| crate::export::png::write_pixels(&frame, file))?;
                    Console::print(&path.display().to_string())?;
                    (self.pending_frames, self.updates_waited) = (self.pending_frames - 1, 0);
                }
                (None, warm_up) if warm_up.pixels().any(|pixel| *pixel != warm_up[(0, 0)]) => {
                    self.warm_up_frames = MAX_WARM_UP_FRAMES
                }
                (None, _) => {}
            }
        }
        Ok(())
    }

    /// The current artwork.
    pub fn artwork(&self) -> &Artwork {
        &self.artwork
    }

    /// How much of the artwork to show: from 0 to 1 over eight seconds, or over the frames that are saved.
    pub fn progress(&self) -> f64 {
        match self.frames {
            0 => (self.seconds / DRAW_SECONDS).min(1.0),
            frames => (frames - self.to_record.len()) as f64 / frames as f64,
        }
    }

    /// The seconds since the current seed was chosen. Each saved frame counts as a thirtieth of a second.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Clears the window to the palette's background, and returns a `Draw` that is scaled so that the page just
    /// fits the window.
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
