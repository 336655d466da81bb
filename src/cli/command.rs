//! The commands and their flags, built from the recipe's parameters.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use crate::base::{Choice, Result};
use crate::host::Console;
use crate::modes::Mode;
use crate::modes::text::BUILT_IN_STYLE_PARAMS;
use crate::settings::{Control, Group, Param};

const PAGE: &str = "Page";
const OUTPUT: &str = "Output";

/// Builds only the part of [`wayword`] that a command line with this first word needs. Building every subcommand
/// takes a tenth of a small picture's run time.
pub fn for_first_word(word: Option<OsString>) -> Command {
    match Mode::ALL
        .iter()
        .find(|mode| word.as_deref() == Some(mode.name().as_ref()))
    {
        Some(&mode) => Command::new("wayword").subcommand(for_mode(mode)),
        None => wayword(),
    }
}

pub fn wayword() -> Command {
    let artwork = Arg::new("artwork")
        .value_name("ARTWORK")
        .required(true)
        .value_parser(value_parser!(PathBuf));
    // Several modes may have a parameter of the same name, so `redo` suggests the choices of all of them.
    let mut overrides: Vec<(&Param, Control)> = Vec::new();
    for param in Mode::ALL.iter().flat_map(|mode| mode.params()) {
        match (
            overrides.iter_mut().find(|(listed, _)| *listed == param),
            param.kind.control(),
        ) {
            (None, control) => overrides.push((param, control)),
            (Some((_, Control::Choice(all))), Control::Choice(names)) => all.extend(
                names
                    .into_iter()
                    .filter(|name| !all.contains(name))
                    .collect::<Vec<_>>(),
            ),
            (Some(_), _) => {}
        }
    }
    let changes = overrides.iter().map(|(param, _)| param.name).chain([
        "output",
        "frames",
        "fps",
        "no-recipe",
        "force",
        "window",
        "play",
    ]);
    let redo = Command::new("redo")
        .about("Make a saved artwork again, changing only what is named")
        .arg(artwork.help("A PNG, SVG, PDF or JSON file that Wayword saved"))
        .arg(switch("show", "Print the recipe and stop").conflicts_with_all(changes))
        .args(
            overrides
                .into_iter()
                .map(|(param, control)| argument(param, control, false)),
        )
        .arg(play())
        .args(run_flags())
        .args_override_self(true)
        .after_help(example(
            "redo art.png --size A1 --palette paper -o poster.pdf\n  \
             Give a flag the value auto to restore its default.",
        ));
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .required(true)
        .value_parser(value_parser!(Shell));
    Command::new("wayword")
        .version(env!("CARGO_PKG_VERSION"))
        .about(
            "Spells a text along a self-avoiding walk, \
             and turns walks, voyages and duels into artwork",
        )
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(Mode::ALL.iter().copied().map(for_mode))
        .subcommand(redo)
        .subcommand(
            Command::new("palettes")
                .about("List the built-in palettes")
                .after_help(example("palettes")),
        )
        .subcommand(
            Command::new("completions")
                .about("Print a shell's completion script")
                .arg(shell)
                .after_help(example("completions bash > wayword.bash")),
        )
        .after_help(example(
            "text \"A line goes out for a walk\" --seed 7 --palette ember",
        ))
}

pub fn for_mode(mode: Mode) -> Command {
    // The help lists the parameters that describe the artwork before those that name input files.
    let (fields, sources): (Vec<_>, Vec<_>) = mode
        .params()
        .partition(|param| param.kind.fills().is_none());
    let mode_argument = |param: &'static Param| {
        let default = param
            .kind
            .default()
            .map_or(String::new(), |default| format!(" [default: {default}]"));
        argument(param, param.kind.control(), param.group == Group::Operand)
            .help(param.help.to_owned() + &default)
    };
    Command::new(mode.name())
        .about(mode.spec().about)
        .args(fields.into_iter().chain(sources).map(mode_argument))
        .args((mode == Mode::Duel).then(play))
        .args(run_flags())
        .args_override_self(true)
        .after_help(example(mode.spec().example))
}

pub fn for_style(sketch: &str, mode: Mode) -> Command {
    let redo = Arg::new("redo")
        .long("redo")
        .value_name("ARTWORK")
        .value_parser(value_parser!(PathBuf));
    let is_ignored_by_style = |arg: &Arg| {
        BUILT_IN_STYLE_PARAMS
            .iter()
            .any(|param| arg.get_id() == param.name)
    };
    for_mode(mode)
        .name(sketch.to_owned())
        .after_help(None)
        .mut_args(|arg| {
            if is_ignored_by_style(&arg) {
                arg.hide(true)
            } else {
                arg
            }
        })
        .arg(
            redo.help("Draw a saved artwork again in this style, changing only what is named")
                .help_heading(OUTPUT),
        )
}

fn example(arguments: &str) -> String {
    format!("Example:\n  wayword {arguments}")
}

fn argument(param: &'static Param, control: Control, positional: bool) -> Arg {
    let arg = Arg::new(param.name).help(param.help);
    let arg = match param.group {
        Group::Operand if positional => arg,
        Group::Operand | Group::Artwork => arg.long(param.name),
        Group::Page => arg.long(param.name).help_heading(PAGE),
        Group::Output | Group::Files => arg.long(param.name).help_heading(OUTPUT),
    };
    let arg = arg.value_name(param.placeholder);
    match control {
        Control::Switch => arg
            .value_name("false")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        Control::Choice(names) => arg.value_parser(SuggestingParser(names)),
        Control::Swatches => arg
            .value_parser(SuggestingParser(crate::palette::builtin::names().collect()))
            .hide_possible_values(true),
        Control::File(_) => arg.value_hint(ValueHint::FilePath),
        Control::Line(names) if !names.is_empty() => arg
            .value_parser(SuggestingParser(names))
            .hide_possible_values(true),
        Control::Paragraph if param.group != Group::Operand => arg.action(ArgAction::Append),
        Control::Line(_) | Control::Slider(_) | Control::Paragraph => arg,
    }
}

/// A parser that accepts any value, which the recipe validates later, and lists the common values in help and completions.
#[derive(Clone)]
struct SuggestingParser(Vec<&'static str>);

impl TypedValueParser for SuggestingParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> std::result::Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().copied().map(PossibleValue::new)))
    }
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .help(help)
        .action(ArgAction::SetTrue)
}

fn play() -> Arg {
    switch("play", "Play the duel in the terminal")
}

/// The flags that say what to do with an artwork, and are no part of its recipe.
fn run_flags() -> impl Iterator<Item = Arg> {
    let number = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name("N").help(help)
    };
    let output = Arg::new("output")
        .short('o')
        .long("output")
        .value_name("PATH")
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf));
    [
        output.help(
            "Where to save, as .png, .svg, .pdf, .json, .gif, .mp4 or (a voyage) .txt; \
             may be repeated [default: output/MODE-SEED.png]",
        ),
        number(
            "frames",
            "Write this many numbered PNGs of the artwork drawing itself, \
             or give a film this many [default for a film: 120]",
        ),
        number("fps", "A film's frames a second [default: 30]"),
        switch(
            "no-recipe",
            "Leave the recipe out of the files, so that `redo` cannot reopen them",
        ),
        switch("force", "Replace a file that Wayword did not make"),
        switch("window", "Open the studio on this artwork"),
        number(
            "threads",
            "How many threads to use; the picture is the same [default: one a core]",
        ),
        switch("quiet", "Show no progress and no notes").short('q'),
    ]
    .into_iter()
    .map(|arg| arg.help_heading(OUTPUT))
}

pub fn completions(matches: &ArgMatches) -> Result<()> {
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("shell") {
        clap_complete::generate(shell, &mut wayword(), "wayword", &mut script);
    }
    Console::print(String::from_utf8_lossy(&script).trim_end())
}
