//! The command line.

mod command;
mod dashes;
mod help;
mod inputs;
mod palettes;
mod play;
mod presets;
mod render;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ArgMatches;

#[cfg(feature = "window")]
pub use command::{as_switch, for_window_sketch};

use crate::artwork::{OwnStyle, SaveOptions, Saved};
use crate::base::{Choice, Error, Result, refuse};
use crate::host::{Console, IfExists, Request, Target, is_piped, read_saved, signals, threads};
use crate::modes::Mode;
use crate::modes::duel::{CAST, setup};
use crate::modes::text::TEXT;
use crate::modes::voyage::ORDERS;
use crate::settings::{Param, SEEDS, SHEET, number};

pub const MAX_FRAMES: u64 = 100_000;

/// Runs the `wayword` command with this process's arguments.
pub fn run() -> ExitCode {
    run_with(
        command::for_first_word(std::env::args_os().nth(1)),
        |matches| match matches.subcommand() {
            Some(("palettes", _)) => palettes::list(),
            Some(("presets", _)) => presets::list(),
            Some(("completions", matches)) => command::completions(matches),
            Some(("redo", matches)) => {
                let path = matches
                    .get_one::<PathBuf>("artwork")
                    .map_or(Path::new(""), |path| path);
                let saved = read_saved(path)?;
                if matches.get_flag("show") {
                    Console::print(&saved.describe())
                } else {
                    Job::new(Request::redo(path, saved), matches)?.run()
                }
            }
            Some((mode, matches)) => Job::new(Request::new(Mode::named(mode)?), matches)?.run(),
            None => Ok(()),
        },
    )
}

/// Runs a sketch: a program that takes the flags of one mode and opens the studio on it.
///
/// `defaults` are parameters by name, which the flags override. Built without the `window` feature,
/// or given `-o`, a sketch saves its picture instead.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     wayword::sketch(wayword::Mode::Text, &[("text", "Hello, wall"), ("style", "ribbon")])
/// }
/// ```
pub fn sketch(mode: Mode, defaults: &[(&str, &str)]) -> ExitCode {
    run_with(
        command::with_defaults(command::for_mode(mode), defaults.iter().copied()),
        |matches| {
            let mut job = Job::new(Request::new(mode), matches)?;
            job.request.fill_in(defaults)?;
            let wants_files = job.saves_at_once() || job.play || job.request.has(&SEEDS);
            job.window |= cfg!(feature = "window") && !wants_files;
            let console = job.console;
            job.run()?;
            if !cfg!(feature = "window") {
                let example = mode.spec().sketch;
                console.note(&format!(
                    "this build has no window, so the picture was saved; \
                 `cargo sketch {example}` turns on the feature `window`"
                ));
            }
            Ok(())
        },
    )
}

/// Runs a sketch that has a style of its own. With `--redo`, the sketch redraws any saved artwork of its mode.
pub fn run_styled(own_style: OwnStyle, mode: Mode, defaults: &[(&str, &str)]) -> ExitCode {
    run_with(
        command::with_defaults(
            command::for_style(&own_style.sketch, mode),
            defaults.iter().copied(),
        ),
        |matches| {
            let mut request = saved_for_sketch(matches, mode)?.map_or_else(
                || Request::new(mode),
                |(path, saved)| Request::redo(path, saved),
            );
            request.own_style = Some(own_style);
            let mut job = Job::new(request, matches)?;
            if job.request.redoing.is_none() {
                job.request.fill_in(defaults)?;
            }
            job.run()
        },
    )
}

/// The artwork that a sketch's `--redo` names, and its path.
pub fn saved_for_sketch(matches: &ArgMatches, mode: Mode) -> Result<Option<(&Path, Saved)>> {
    let Some(path) = matches.get_one::<PathBuf>("redo") else {
        return Ok(None);
    };
    let saved = read_saved(path)?;
    if saved.recipe.mode != mode {
        refuse!(
            "the file is of a {}, and this sketch draws a {mode}; give it another",
            saved.recipe.mode
        );
    }
    Ok(Some((path, saved)))
}

pub fn exit_code(error: &Error) -> u8 {
    if error.is_bad_input() { 2 } else { 1 }
}

pub fn run_with(command: clap::Command, act: impl FnOnce(&ArgMatches) -> Result<()>) -> ExitCode {
    let words = dashes::marked_as_values(&command, std::env::args_os());
    let outcome = match command.try_get_matches_from(words) {
        Ok(matches) => act(&matches),
        Err(usage) => {
            let _ = usage.print();
            let invalid_argument = usage
                .get(clap::error::ContextKind::InvalidArg)
                .map(ToString::to_string);
            if usage.kind() == clap::error::ErrorKind::UnknownArgument
                && invalid_argument.is_some_and(|word| !word.starts_with('-'))
            {
                Console::default().note(
                    "A text or a name with spaces in it needs quotes round it: \"like this\".",
                );
            }
            return ExitCode::from(usage.exit_code() as u8);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            Console::error(&error);
            ExitCode::from(exit_code(&error))
        }
    }
}

/// Parses a mode's command line into its request.
#[cfg(test)]
pub fn request_from(words: &[String]) -> Request {
    let matches = command::wayword().get_matches_from(words);
    let (mode, matches) = matches.subcommand().unwrap();
    Job::new(Request::new(Mode::named(mode).unwrap()), matches)
        .unwrap()
        .request
}

/// One run of a mode: the artwork that is asked for, and what is to be done with it.
pub struct Job {
    pub request: Request,
    /// The parameters that the user typed, without a sketch's defaults.
    pub flags: Vec<&'static Param>,
    pub outputs: Vec<Target>,
    pub saving: SaveOptions,
    pub console: Console,
    threads: Option<usize>,
    window: bool,
    play: bool,
}

impl Job {
    /// A job with no flags but the request's own.
    pub fn of(request: Request) -> Self {
        Self {
            flags: request.given().map(|(param, _)| param).collect(),
            request,
            outputs: Vec::new(),
            saving: SaveOptions::default(),
            console: Console::default(),
            threads: None,
            window: false,
            play: false,
        }
    }

    pub fn new(mut request: Request, matches: &ArgMatches) -> Result<Self> {
        // Only a multi-line flag keeps more than its last value, and its values are joined as lines.
        let given = |name: &str| {
            Some(
                matches
                    .try_get_many::<String>(name)
                    .ok()??
                    .cloned()
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        };
        let is_set = |name: &str| matches.try_get_one::<bool>(name).ok().flatten() == Some(&true);
        let count = |name: &str, max: u64| {
            given(name)
                .map(|typed| {
                    number::count(&typed, 1..=max)
                        .map_err(|error| error.within(format!("--{name}")))
                })
                .transpose()
        };
        request.typed.extend(
            Mode::ALL
                .iter()
                .flat_map(|mode| mode.params())
                .filter_map(|param| {
                    Some((
                        param.name,
                        given(param.name).or_else(|| given(&command::operand_flag_id(param)))?,
                    ))
                }),
        );
        let if_exists = if is_set("force") {
            IfExists::Replace
        } else {
            IfExists::ReplaceOwn {
                remedy: "add --force to replace it",
            }
        };
        let paths = matches.get_many::<PathBuf>("output").into_iter().flatten();
        let outputs: Vec<Target> = paths
            .map(|path| Target {
                path: path.clone(),
                if_exists,
            })
            .collect();
        if is_set("force") && outputs.is_empty() {
            refuse!("--force replaces the file that -o names; add -o, or leave it out");
        }
        Ok(Self {
            outputs,
            saving: SaveOptions {
                frames: count("frames", MAX_FRAMES)?.map(|frames| frames as usize),
                fps: count("fps", 240)?.map(|fps| fps as u32),
                without_recipe: is_set("no-recipe"),
                film_side: None,
            },
            console: Console {
                quiet: is_set("quiet"),
            },
            threads: count("threads", 256)?.map(|threads| threads as usize),
            window: is_set("window"),
            play: is_set("play"),
            ..Self::of(request)
        })
    }

    /// Whether files are asked for, so that a sketch saves them and ends.
    pub fn saves_at_once(&self) -> bool {
        !self.outputs.is_empty() || self.saving.frames.is_some()
    }

    pub fn start_threads(&self, uses_main_thread: bool) {
        threads::start(self.threads, uses_main_thread);
    }

    fn run(self) -> Result<()> {
        signals::watch();
        self.start_threads(!self.window);
        if self.window {
            return self.open_window();
        }
        let mut recipe = self.request.recipe()?;
        let (_, settings) = recipe.resolve()?;
        let formats = render::check(&self, &settings)?;
        recipe
            .notes(&settings)
            .iter()
            .for_each(|note| self.console.note(note));
        let has_input = recipe.values.has(&TEXT)
            || recipe.values.has(&ORDERS)
            || self.request.piped().next().is_some();
        match recipe.mode {
            Mode::Text if !has_input && is_piped() => self
                .console
                .note("spelling the sample text; to spell what is piped in, add --file -"),
            Mode::Voyage if !has_input && self.request.redoing.is_none() && is_piped() => {
                self.console.note(
                    "inventing a voyage; to sail the orders that are piped in, give - as the PATH",
                );
            }
            _ => {}
        }
        if self.play {
            if recipe.mode != Mode::Duel || self.request.has(&CAST) {
                refuse!(
                    "--play is for a duel whose spells are not given yet; leave out --play or --cast"
                );
            }
            if self.request.piped().next().is_some() {
                refuse!(
                    "--play reads its moves from standard input, so no file can come from there; name the file"
                );
            }
            let spells = play::play(setup(&mut recipe.values), std::io::stdin().lock())?;
            if self.outputs.is_empty() && spells.is_empty() {
                return Ok(());
            }
            recipe.values.put(&CAST, spells);
        }
        render::render(&self, &recipe, &formats)
    }

    fn open_window(self) -> Result<()> {
        if !self.outputs.is_empty()
            || self.play
            || (self.request.has(&SEEDS) && !self.request.has(&SHEET))
        {
            refuse!(
                "the window saves, plays and shows seeds with its own keys; leave out -o, --play and --seeds, or --window"
            );
        }
        #[cfg(feature = "window")]
        return crate::studio::window::open(self.request, self.saving, self.console);
        #[cfg(not(feature = "window"))]
        refuse!(
            "--window needs a build with the feature `window`; \
             run `cargo sketch text_walk` in Wayword's folder, \
             or install it with `cargo install --path . --features window`"
        )
    }
}
