//! The commands and their flags, built from the recipe's parameters.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use super::help::{examples, mode_examples, shortened, shortened_redo};
use crate::base::{Choice, Result};
use crate::export::excerpt;
use crate::host::Console;
use crate::modes::Mode;
use crate::modes::text::BUILT_IN_STYLE_PARAMS;
use crate::settings::{Control, Group, Param};

const OUTPUT: &str = "Output";

/// Builds only the part of [`wayword`] that a command line with this first word needs. Building every subcommand
/// takes a tenth of a small picture's run time.
pub fn for_first_word(word: Option<OsString>) -> Command {
    match Mode::ALL
        .iter()
        .find(|mode| word.as_deref() == Some(mode.name().as_ref()))
    {
        Some(&mode) => Command::new("wayword").subcommand(subcommand(mode)),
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
        .args(overrides.into_iter().map(|(param, control)| {
            argument(param, control, false).help(without_default(param.help).to_owned())
        }))
        .arg(play())
        .args(run_flags())
        .args_override_self(true);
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
        .subcommands(Mode::ALL.iter().copied().map(subcommand))
        .subcommand(shortened_redo(redo))
        .subcommand(
            Command::new("presets")
                .about("List the finished designs, and what each sets")
                .after_help(examples(&["presets"])),
        )
        .subcommand(
            Command::new("palettes")
                .about("List the built-in palettes")
                .after_help(examples(&["palettes"])),
        )
        .subcommand(
            Command::new("completions")
                .about("Print a shell's completion script")
                .arg(shell)
                .after_help(examples(&["completions bash > wayword.bash"])),
        )
        .after_help(mode_examples(Mode::Text))
}

fn subcommand(mode: Mode) -> Command {
    shortened(for_mode(mode), mode)
}

pub fn for_mode(mode: Mode) -> Command {
    with_params(mode, &|_| true)
        .args((mode == Mode::Duel).then(play))
        .args(run_flags())
}

/// A mode's command with only those of its parameters that `applies` accepts.
fn with_params(mode: Mode, applies: &dyn Fn(&Param) -> bool) -> Command {
    // The help lists the parameters that describe the artwork before those that name input files.
    let (fields, sources): (Vec<_>, Vec<_>) = mode
        .params()
        .filter(|param| applies(param))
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
        .args_override_self(true)
}

fn without_default(help: &str) -> &str {
    help.split(" [default:").next().unwrap_or(help)
}

/// Makes the help give a sketch's own defaults, which are values by parameter name.
pub fn with_defaults(
    command: Command,
    defaults: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) -> Command {
    const MAX_SHOWN_CHARS: usize = 70;
    let defaults: Vec<_> = defaults.collect();
    command.mut_args(|arg| {
        let Some((_, default)) = defaults
            .iter()
            .find(|(name, _)| arg.get_id() == name.as_ref())
        else {
            return arg;
        };
        let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
        let meaning = without_default(&help);
        arg.help(format!(
            "{meaning} [default: {}]",
            excerpt(default.as_ref(), MAX_SHOWN_CHARS)
        ))
    })
}

/// The id of the flag that a sketch takes in place of a positional argument.
pub fn operand_flag_id(param: &Param) -> String {
    format!("{} as a flag", param.name)
}

/// The command of a sketch that draws with nannou and starts from the recipe `defaults`.
#[cfg(feature = "window")]
pub fn for_window_sketch(
    sketch: &str,
    defaults: &crate::artwork::Recipe,
    applies: &dyn Fn(&Param) -> bool,
) -> Command {
    let mode = defaults.mode;
    let operand_flag = |param: &'static Param| {
        let flag = Arg::new(operand_flag_id(param))
            .long(param.name)
            .value_name(param.placeholder);
        flag.conflicts_with(param.name).help(format!(
            "The same as giving {} without a flag",
            param.placeholder
        ))
    };
    let own_help = [
        (
            "output",
            "Save as .png, .gif or .mp4 after the whole duration, and quit; may be repeated",
        ),
        (
            "frames",
            "Draw in this many steps, save each as a numbered PNG or in the film, and quit",
        ),
        ("fps", "The steps of the clock in a second [default: 30]"),
        (
            "duration",
            "How long the picture takes to draw itself, on the screen and in files",
        ),
    ];
    let command = with_params(mode, applies)
        .name(sketch.to_owned())
        .about(format!(
            "A nannou sketch of a {mode} artwork. H in its window lists the keys"
        ))
        .args(
            mode.params()
                .filter(|param| param.group == Group::Operand)
                .map(operand_flag),
        )
        .args(run_flags().filter(|flag| flag.get_id() != "window"))
        .arg(redo_flag())
        .mut_args(
            |arg| match own_help.iter().find(|(name, _)| arg.get_id() == name) {
                Some((_, help)) => arg.help(help),
                None => arg,
            },
        );
    with_defaults(
        command,
        mode.params()
            .filter_map(|param| Some((param.name, defaults.get(param.name)?))),
    )
}

fn redo_flag() -> Arg {
    let redo = Arg::new("redo")
        .long("redo")
        .value_name("ARTWORK")
        .value_parser(value_parser!(PathBuf));
    redo.help("Draw a saved artwork again in this style, changing only what is named")
        .help_heading(OUTPUT)
}

/// Makes a flag that is true when it is given alone, and that `=false` turns off.
pub fn as_switch(flag: Arg) -> Arg {
    flag.value_name("false")
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("true")
}

pub fn for_style(sketch: &str, mode: Mode) -> Command {
    let is_ignored_by_style = |arg: &Arg| {
        BUILT_IN_STYLE_PARAMS
            .iter()
            .any(|param| arg.get_id() == param.name)
    };
    for_mode(mode)
        .name(sketch.to_owned())
        .mut_args(|arg| {
            if is_ignored_by_style(&arg) {
                arg.hide(true)
            } else {
                arg
            }
        })
        .arg(redo_flag())
}

fn argument(param: &'static Param, control: Control, positional: bool) -> Arg {
    let arg = Arg::new(param.name).help(param.help);
    let sections = Mode::ALL.iter().flat_map(|mode| mode.sections());
    let section = sections
        .filter(|(_, params)| params.contains(&param))
        .map(|(heading, _)| *heading)
        .next();
    let heading = if param.group == Group::Files {
        Some(OUTPUT)
    } else {
        section.filter(|heading| !heading.is_empty())
    };
    let arg = if positional {
        arg
    } else {
        arg.long(param.name).help_heading(heading)
    };
    let arg = arg.value_name(param.placeholder);
    match control {
        Control::Switch => as_switch(arg),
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
