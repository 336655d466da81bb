//! The flags that most sketches want.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::artwork::{Artwork, Recipe, SaveOptions};
use crate::base::{Progress, Result};
use crate::cli::MAX_FRAMES;
use crate::export::Format;
use crate::host::{Target, saving};
use crate::modes::text::TEXT;
use crate::settings::{PALETTE, Param, SEED, SIZE};

static SETTINGS: [&Param; 4] = [&SEED, &PALETTE, &TEXT, &SIZE];

/// `--seed`, `--palette`, `--text`, `--size`, `--frames` and `--output`, alone or flattened into arguments of your own.
///
/// ```
/// use clap::Parser;
/// use wayword::{Artwork, Flags, Recipe};
///
/// #[derive(Parser)]
/// struct Arguments {
///     #[arg(long, default_value = "words")]
///     layout: String,
///     #[command(flatten)]
///     flags: Flags,
/// }
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("art.png");
/// let Arguments { layout, flags } = Arguments::parse_from(["mine", "--size", "300", "-o", path.to_str().unwrap()]);
/// let artwork = Artwork::new(&flags.apply(Recipe::text("Go on").with("layout", &layout)?)?)?;
/// assert_eq!((artwork.size(), flags.save(&artwork)?), ([300, 300], vec![path]));
/// # Ok::<(), wayword::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Flags {
    /// The value that was typed for each of [`SETTINGS`].
    typed: [Option<String>; 4],
    frames: Option<usize>,
    output: Option<PathBuf>,
}

impl Flags {
    /// Parses this process's arguments. For `--help` or a wrong flag, this prints a message and ends the process.
    pub fn from_env() -> Self {
        let matches = Self::augment_args(Command::new("sketch")).get_matches();
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    /// Overrides the recipe's seed, palette, text and size with any that the flags give.
    pub fn apply(&self, mut recipe: Recipe) -> Result<Recipe> {
        for (param, typed) in SETTINGS.iter().zip(&self.typed) {
            recipe = typed
                .iter()
                .try_fold(recipe, |recipe, typed| recipe.with(param.name, typed))?;
        }
        Ok(recipe)
    }

    /// The job of applying these flags to a sketch's recipe, and saving as they ask.
    #[cfg(feature = "window")]
    pub(super) fn job(&self, recipe: Recipe) -> crate::cli::Job {
        let mut request = crate::host::Request::with_defaults(recipe);
        request.typed.extend(
            SETTINGS
                .iter()
                .zip(&self.typed)
                .filter_map(|(param, typed)| Some((param.name, typed.clone()?))),
        );
        let mut job = crate::cli::Job::of(request);
        (job.outputs, job.saving.frames) = (
            self.output.iter().map(Target::exactly).collect(),
            self.frames,
        );
        job
    }

    /// The value of `--frames`, if it was given.
    pub fn frames(&self) -> Option<usize> {
        self.frames
    }

    /// The value of `--output`, if it was given.
    pub fn output(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// Saves an artwork or its frames as the flags ask, or else as a new PNG in `output/`. Returns the files' paths.
    pub fn save(&self, artwork: &Artwork) -> Result<Vec<PathBuf>> {
        let target = self.output().map_or_else(
            || Target::fresh(&artwork.file_name(Format::Png)),
            Target::exactly,
        );
        let options = SaveOptions {
            frames: self.frames,
            ..SaveOptions::default()
        };
        let format = saving::check(&artwork.settings, &target, &options)?;
        options.check_frames(&[format])?;
        saving::save(artwork, &target, &options, &Progress::default())
    }
}

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        let flag = |name: &'static str, placeholder: &'static str, help: &'static str| {
            Arg::new(name).long(name).value_name(placeholder).help(help)
        };
        command
            .args(SETTINGS.map(|param| flag(param.name, param.placeholder, param.help)))
            .arg(
                flag("frames", "N", "Save this many numbered PNGs")
                    .value_parser(value_parser!(u64).range(1..=MAX_FRAMES)),
            )
            .arg(
                flag("output", "PATH", "Where to save [default: in output/]")
                    .short('o')
                    .value_parser(value_parser!(PathBuf)),
            )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        for (param, typed) in SETTINGS.iter().zip(&mut self.typed) {
            *typed = matches.get_one(param.name).cloned().or(typed.take());
        }
        self.frames = matches
            .get_one("frames")
            .map(|&frames: &u64| frames as usize)
            .or(self.frames);
        self.output = matches.get_one("output").cloned().or(self.output.take());
        Ok(())
    }
}
