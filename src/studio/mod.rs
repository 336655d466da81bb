//! The studio's state, and how it reacts to the user. It needs no window: `window` only shows this
//! state and passes events in.

mod dropped;
mod duel;
mod saves;
mod seeds;
mod settings;
#[cfg(test)]
mod tests;
mod viewer;
#[cfg(feature = "window")]
pub mod window;
mod worker;

pub use saves::Save;
pub use viewer::ScreenImage;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::artwork::{Artwork, Reuse, SaveOptions};
use crate::base::{Progress, Result, refuse};
use crate::export::Format;
use crate::host::Request;

use crate::modes::Mode;
use crate::modes::duel::Game;
use crate::modes::text::METHOD;
use crate::palette::builtin;
use crate::settings::{PALETTE, Param, SEED};
use crate::solve::Method;
use dropped::Dropped;
use saves::Saves;
use viewer::Viewer;
use worker::Worker;

#[derive(Clone, Copy, PartialEq)]
pub enum UserAction {
    NewSeed,
    EarlierSeed,
    LaterSeed,
    NextPalette,
    ToggleGrid,
    TogglePanel,
    PlayOrPause,
    Fit,
    Save(Save),
    Quit,
}

/// The keyboard shortcuts: each key's name in egui, its label on the screen, and its action.
pub const KEYS: [(&str, &str, UserAction); 11] = [
    ("Space", "new seed", UserAction::NewSeed),
    ("Left", "back", UserAction::EarlierSeed),
    ("Right", "forward", UserAction::LaterSeed),
    ("P", "palette", UserAction::NextPalette),
    ("G", "grid of seeds", UserAction::ToggleGrid),
    ("K", "play or pause", UserAction::PlayOrPause),
    ("F", "fit", UserAction::Fit),
    ("S", "save PNG", UserAction::Save(Save::File(Format::Png))),
    ("R", "record frames", UserAction::Save(Save::Frames)),
    ("H", "panel", UserAction::TogglePanel),
    ("Q", "quit", UserAction::Quit),
];

/// The last good picture, and the request that made it.
#[derive(Clone)]
pub struct Shown {
    pub request: Request,
    pub artwork: Arc<Artwork>,
}

pub struct Studio {
    /// The request as the controls have it, which may be newer than `shown`, or invalid.
    pub request: Request,
    pub shown: Shown,
    pub viewer: Viewer,
    pub saves: Saves,
    pub error: Option<String>,
    /// The outcome of the last save.
    pub status: String,
    /// The parameter whose Browse button has just been pressed.
    pub file_wanted: Option<&'static Param>,
    pub panel_hidden: bool,
    pub quitting: bool,
    pub game: Option<Game>,
    pub advice: String,
    /// The last request of each other mode, which is restored on returning to that mode.
    other_modes: HashMap<Mode, Request>,
    seed_history: Vec<u64>,
    history_index: usize,
    /// While the grid of seeds is open: its first seed, and its sheet once that is made.
    grid: Option<(u64, Option<Arc<Artwork>>)>,
    restart_when_solved: bool,
    solver: Worker<Result<Shown>>,
    grid_maker: Worker<Result<Artwork>>,
    opener: Worker<Result<Dropped>>,
    adviser: Worker<String>,
}

impl Studio {
    /// Solves the first artwork before returning, so that bad flags are refused just as they are without a window.
    pub fn new(mut request: Request, saving: SaveOptions, progress: &Progress) -> Result<Self> {
        request.pin_seed();
        let shown = solve(request.clone(), None, progress)?;
        Ok(Self {
            seed_history: shown.artwork.recipe.values.get(&SEED).into_iter().collect(),
            request,
            shown,
            viewer: Viewer::new(),
            saves: Saves::new(saving),
            error: None,
            status: String::new(),
            file_wanted: None,
            panel_hidden: false,
            quitting: false,
            game: None,
            advice: String::new(),
            other_modes: HashMap::new(),
            history_index: 0,
            grid: None,
            restart_when_solved: false,
            solver: Worker::default(),
            grid_maker: Worker::default(),
            opener: Worker::default(),
            adviser: Worker::default(),
        })
    }

    pub fn title(&self) -> String {
        format!(
            "Wayword - {} - seed {}",
            self.shown.request.mode,
            self.shown.artwork.seed_label()
        )
    }

    /// The artwork on the canvas: the grid of seeds if that is open and ready, or else the shown artwork.
    pub fn artwork(&self) -> &Arc<Artwork> {
        self.grid
            .as_ref()
            .and_then(|(_, sheet)| sheet.as_ref())
            .unwrap_or(&self.shown.artwork)
    }

    pub fn is_solving(&self) -> bool {
        self.solver.is_busy() || self.grid_maker.is_busy() || self.opener.is_busy()
    }

    /// Whether anything will change without further input.
    pub fn is_busy(&self) -> bool {
        self.is_solving()
            || self.adviser.is_busy()
            || self.viewer.playing
            || self.viewer.is_busy()
            || self.saves.in_progress() > 0
    }

    pub fn may_close(&self) -> bool {
        self.quitting && self.saves.in_progress() == 0
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.request.mode {
            let mut request = self
                .other_modes
                .remove(&mode)
                .unwrap_or_else(|| Request::new(mode));
            request.pin_seed();
            self.open(request);
        }
    }

    fn open(&mut self, request: Request) {
        self.end_game();
        let left = std::mem::replace(&mut self.request, request);
        self.other_modes.insert(left.mode, left);
        self.restart_when_solved = true;
        self.viewer.fit();
        self.solve();
    }

    fn solve(&mut self) {
        self.status.clear();
        let (request, shown) = (self.request.clone(), self.shown.clone());
        self.solver
            .replace(move |progress| solve(request, Some(&shown), progress));
        if let Some((first, _)) = self.grid {
            self.show_grid(first);
        }
    }

    pub fn act(&mut self, action: UserAction) {
        match action {
            UserAction::NewSeed => self.new_seed(),
            UserAction::EarlierSeed => self.revisit_seed(-1),
            UserAction::LaterSeed => self.revisit_seed(1),
            UserAction::NextPalette => {
                let next = builtin::after(&self.value(&PALETTE).unwrap_or_default());
                self.set(&PALETTE, Some(next.to_owned()));
            }
            UserAction::ToggleGrid => self.toggle_grid(),
            UserAction::TogglePanel => self.panel_hidden = !self.panel_hidden,
            UserAction::PlayOrPause => self.viewer.play_or_pause(),
            UserAction::Fit => self.viewer.fit(),
            // A save straight after a change saves the changed picture, even though that is not on screen yet.
            UserAction::Save(save) if self.solver.is_busy() => {
                self.saves.begin(save, self.request.clone(), None)
            }
            UserAction::Save(save) => self.saves.begin(
                save,
                self.shown.request.clone(),
                Some(self.shown.artwork.clone()),
            ),
            UserAction::Quit => self.quitting = true,
        }
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.opener.replace(move |_| dropped::identify(&path));
    }

    fn load_dropped(&mut self, dropped: Dropped) {
        match dropped {
            Dropped::Artwork(request) => self.open(request),
            Dropped::Input(param, path, mode) => {
                if self.request.mode.params().all(|own| own != param) {
                    self.set_mode(mode);
                }
                if self
                    .request
                    .controls()
                    .iter()
                    .all(|&(offered, _)| offered != param)
                {
                    self.set(&METHOD, Some(Method::Backtrack.to_string()));
                }
                self.restart_when_solved |= *param != PALETTE;
                self.set(param, Some(path));
            }
        }
    }

    /// Advances the clock by `seconds` and collects finished work. Returns a new picture for the canvas, if there is one.
    pub fn tick(&mut self, seconds: f64) -> Option<ScreenImage> {
        self.viewer.advance(seconds);
        let mut outcomes = Vec::new();
        outcomes.extend(
            self.opener
                .poll()
                .map(|opened| opened.map(|dropped| self.load_dropped(dropped))),
        );
        outcomes.extend(
            self.solver
                .poll()
                .map(|solved| solved.map(|shown| self.show(shown))),
        );
        if let (Some(made), Some((_, sheet))) = (self.grid_maker.poll(), &mut self.grid) {
            outcomes.push(made.map(|made| *sheet = Some(Arc::new(made))));
        }
        outcomes.extend(
            self.saves
                .take_finished()
                .into_iter()
                .map(|saved| saved.map(|message| self.status = message)),
        );
        if let Some(error) = outcomes.into_iter().find_map(Result::err) {
            self.error = Some(error.to_string());
        }
        if let Some(advice) = self.adviser.poll() {
            self.advice = advice;
        }
        let artwork = self.artwork().clone();
        self.viewer.refresh(
            &artwork,
            if artwork.settings.page.sheet {
                1.0
            } else {
                self.viewer.t
            },
        )
    }

    fn show(&mut self, shown: Shown) {
        shown
            .artwork
            .recipe
            .values
            .get(&SEED)
            .into_iter()
            .for_each(|seed| self.add_to_history(seed));
        (self.shown, self.error) = (shown, None);
        if std::mem::take(&mut self.restart_when_solved) {
            self.viewer.restart();
        }
    }
}

/// Makes the request's artwork, and reuses the previous solution if only drawing settings have changed.
fn solve(request: Request, before: Option<&Shown>, progress: &Progress) -> Result<Shown> {
    if request.piped().next().is_some() {
        refuse!("the studio cannot read standard input; name a file, or drop it on the window");
    }
    let made = before
        .filter(|before| before.request.redoing.is_none())
        .map(|before| Reuse::Made(&before.artwork));
    let artwork = Artwork::make(&request.recipe()?, request.reuse().or(made), progress)?;
    Ok(Shown {
        request,
        artwork: Arc::new(artwork),
    })
}
