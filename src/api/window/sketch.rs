//! The start of a nannou sketch: its recipe, its own settings and its flags.

use std::any::Any;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use clap::ArgMatches;
use nannou::prelude::App;

use super::Player;
use super::clock::DEFAULT_SECONDS;
use super::session::{FPS_KEY, Session, program};
use super::setting::{SketchSetting, SketchValue};
use crate::artwork::Recipe;
use crate::base::{Result, quoted, refuse};
use crate::cli::{self, Job};
use crate::host::{Console, Request};
use crate::modes::Mode;
use crate::modes::text::{BUILT_IN_STYLE_PARAMS, disable_end_markers};
use crate::scene::Color;
use crate::settings::{DURATION, Group, Param};
use crate::studio::window::launch;

/// Passes the session and the sketch's functions to nannou's `model`, which is a plain function and cannot capture them.
static PENDING: Mutex<Option<Box<dyn Any + Send>>> = Mutex::new(None);

/// The session, whether the player draws the page's captions, and the sketch's `model` and `view`.
type Pending<M> = (Session, bool, fn(&App, Player) -> M, fn(&App, &M));

/// A program that draws with nannou, and takes the flags of its recipe's mode and flags of its own.
///
/// ```no_run
/// use wayword::Recipe;
/// use wayword::window::nannou::prelude::*;
/// use wayword::window::{Player, Sketch, ToNannou};
///
/// fn main() -> std::process::ExitCode {
///     Sketch::new(Recipe::text("Go on").with("layout", "rows"))
///         .number("radius", 20.0, 1.0..=99.0, "The size of the dot")
///         .run(|_, player| player, |app, player| _ = player.update(app), view)
/// }
///
/// fn view(app: &App, player: &Player) {
///     player.canvas(app).ellipse().xy(player.mouse().to_nannou()).radius(player.number("radius") as f32);
/// }
/// ```
#[must_use = "a sketch does nothing until it is run"]
pub struct Sketch {
    recipe: Result<Recipe>,
    settings: Vec<Result<SketchSetting>>,
    has_built_in_style: bool,
}

impl Sketch {
    /// A sketch whose defaults are those of `recipe`. An error in the recipe is reported when the sketch is run.
    pub fn new(recipe: Result<Recipe>) -> Self {
        Self {
            recipe,
            settings: Vec::new(),
            has_built_in_style: false,
        }
    }

    /// Declares a setting. Its default is read as a typed value is, and so is checked in the same way.
    fn declare(
        mut self,
        name: &'static str,
        help: &'static str,
        kind: SketchValue,
        default: &str,
    ) -> Self {
        let mut setting = SketchSetting {
            name,
            help,
            value: kind,
        };
        self.settings.push(setting.set(default).map(|()| setting));
        self
    }

    /// Declares a number, which becomes a flag, a slider and a part of the saved recipe. [`Player::number`] reads it.
    pub fn number(
        self,
        name: &'static str,
        default: f64,
        range: RangeInclusive<f64>,
        help: &'static str,
    ) -> Self {
        self.declare(
            name,
            help,
            SketchValue::Number(default, range),
            &default.to_string(),
        )
    }

    /// Declares a colour, such as `"gold"` or `"#ff6250"`. [`Player::color`] reads it.
    pub fn color(self, name: &'static str, default: &str, help: &'static str) -> Self {
        self.declare(name, help, SketchValue::Color(Color::BLACK), default)
    }

    /// Declares a switch. [`Player::switch`] reads it.
    pub fn switch(self, name: &'static str, default: bool, help: &'static str) -> Self {
        self.declare(
            name,
            help,
            SketchValue::Switch(default),
            &default.to_string(),
        )
    }

    /// Says that the sketch draws the artwork's own scene, and so takes the flags of the built-in styles too.
    pub fn with_built_in_style(self) -> Self {
        Self {
            has_built_in_style: true,
            ..self
        }
    }

    /// Reads the flags, solves the artwork, and runs nannou with these three functions. `model` is given the
    /// [`Player`] to keep, and `update` has to call [`Player::update`]. Bad flags are refused before a window opens.
    pub fn run<M: Send + Sync + 'static>(
        self,
        model: fn(&App, Player) -> M,
        update: fn(&App, &mut M),
        view: fn(&App, &M),
    ) -> ExitCode {
        let has_built_in_style = self.has_built_in_style;
        let (command, recipe, settings) = match self.declared() {
            Ok(declared) => declared,
            Err(error) => {
                Console::error(&error);
                return cli::exit_code(&error).into();
            }
        };
        cli::run_with(command, |matches| {
            let session = session(matches, recipe, settings)?;
            launch::check_display()?;
            *PENDING.lock().unwrap_or_else(PoisonError::into_inner) =
                Some(Box::new(
                    (session, !has_built_in_style, model, view) as Pending<M>
                ));
            launch::guarded(|| nannou::app(start::<M>).update(update).run())
        })
    }

    /// The sketch's command line, its default recipe and its own settings.
    fn declared(self) -> Result<(clap::Command, Recipe, Vec<SketchSetting>)> {
        let (mut recipe, settings) = (
            self.recipe?,
            self.settings.into_iter().collect::<Result<Vec<_>>>()?,
        );
        if !self.has_built_in_style && recipe.mode == Mode::Text {
            disable_end_markers(&mut recipe.values);
        }
        let applies = |param: &Param| match param.group {
            Group::Output | Group::Files => *param == DURATION,
            _ => self.has_built_in_style || !BUILT_IN_STYLE_PARAMS.contains(&param),
        };
        let mut shown_defaults = recipe.clone();
        shown_defaults
            .values
            .record_or_else(&DURATION, || DEFAULT_SECONDS);
        let mut command = cli::for_window_sketch(&program(), &shown_defaults, &applies);
        for setting in &settings {
            if setting.name == "help"
                || command
                    .get_arguments()
                    .any(|flag| flag.get_id() == setting.name)
                || recipe.mode.param(setting.name).is_ok()
            {
                refuse!(
                    "the sketch declares {}, which is a flag already; give the setting another name",
                    quoted(setting.name)
                );
            }
            command = command.arg(setting.flag());
        }
        Ok((command, recipe, settings))
    }
}

fn session(
    matches: &ArgMatches,
    recipe: Recipe,
    mut settings: Vec<SketchSetting>,
) -> Result<Session> {
    let request = match cli::saved_for_sketch(matches, recipe.mode)? {
        Some((path, mut saved)) => {
            saved.recipe.own_style = None;
            Request::redo(path, saved)
        }
        None => Request::with_defaults(recipe),
    };
    let mut job = Job::new(request, matches)?;
    let saved = job
        .request
        .redoing
        .as_ref()
        .map(|(_, saved)| saved.sketch_settings.clone())
        .unwrap_or_default();
    for setting in &mut settings {
        if let Some(value) = matches
            .get_one::<String>(setting.name)
            .or(saved.get(setting.name))
        {
            setting.set(value)?;
        }
    }
    for name in saved
        .keys()
        .filter(|&name| name != FPS_KEY && settings.iter().all(|setting| setting.name != name))
    {
        Console::warn(&format!(
            "the file's setting {} is not one of this sketch's, and was left out",
            quoted(name)
        ));
    }
    job.saving.fps = job.saving.fps.or(saved
        .get(FPS_KEY)
        .and_then(|fps| fps.parse().ok())
        .filter(|&fps| fps > 0));
    job.start_threads(false);
    launch::keep_standard_input(&mut job.request, job.console)?;
    Session::new(job, settings, true)
}

fn start<M: Send + Sync + 'static>(app: &App) -> M {
    let pending = PENDING
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .take();
    let (session, draws_captions, model, view) = *pending
        .and_then(|pending| pending.downcast::<Pending<M>>().ok())
        .expect("`run` leaves a session here");
    model(app, Player::in_window(app, session, draws_captions, view))
}
