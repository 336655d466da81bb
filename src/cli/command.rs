//! The commands and their flags, built from the recipe's parameters.

use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use crate::base::Choice;
use crate::base::Result;
use crate::console::Console;
use crate::recipe::{Control, Mode, Param};

const LOOK: &str = "Page";
const OUTPUT: &str = "Output";

pub fn wayword() -> Command {
    let artwork = Arg::new("artwork").value_name("ARTWORK").required(true).value_parser(value_parser!(PathBuf));
    let overrides = Param::all().map(|param| argument(param, (param.control)(), false));
    let changes =
        Param::all().map(|param| param.name).chain(["output", "frames", "fps", "no-recipe", "window", "play"]);
    let redo = Command::new("redo")
        .about("Make a saved artwork again, changing only what is named")
        .arg(artwork.help("A PNG, SVG, PDF or JSON file that Wayword saved"))
        .arg(switch("show", "Print the recipe and stop").conflicts_with_all(changes))
        .args(overrides)
        .arg(play())
        .args(run_flags())
        .args_override_self(true)
        .after_help(example("redo art.png --size A1 --palette paper -o poster.pdf\n  Give a flag the value auto to restore its default."));
    let shell = Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell));
    Command::new("wayword")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Spells a text along a self-avoiding walk, and turns walks, voyages and duels into artwork")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(Mode::ALL.iter().copied().map(for_mode))
        .subcommand(redo)
        .subcommand(Command::new("palettes").about("List the built-in palettes").after_help(example("palettes")))
        .subcommand(
            Command::new("completions")
                .about("Print a shell's completion script")
                .arg(shell)
                .after_help(example("completions bash > wayword.bash")),
        )
        .after_help(example("text \"A line goes out for a walk\" --seed 7 --palette ember"))
}

pub fn for_mode(mode: Mode) -> Command {
    let (about, sample) = match mode {
        Mode::Text => {
            ("Spell a text along a self-avoiding walk", "text \"A line goes out for a walk\" --seed 7 --palette ember")
        }
        Mode::Walk => (
            "Draw a random walk as a cloud, or a self-avoiding one as a line",
            "walk --method backtrack --steps 20000 --shape heart",
        ),
        Mode::Voyage => ("Chart a ship's voyage from its orders", "voyage --rules waypoint --seed 3 -o chart.png"),
        Mode::Duel => {
            ("Solve, replay or play a wizard's duel, and draw it", "duel --boss-hp 55 --boss-damage 8 --hard")
        }
    };
    // Those that say what the artwork is come before those that say where its inputs are.
    let (fields, sources): (Vec<_>, Vec<_>) = Param::of(mode).partition(|param| param.field.is_some());
    Command::new(mode.name())
        .about(about)
        .args(
            fields
                .into_iter()
                .chain(sources)
                .map(|param| argument(param, param.control_in(mode), param.is_positional())),
        )
        .args((mode == Mode::Duel).then(play))
        .args(run_flags())
        .args_override_self(true)
        .after_help(example(sample))
}

fn example(arguments: &str) -> String {
    format!("Example:\n  wayword {arguments}")
}

fn argument(param: &'static Param, control: Control, positional: bool) -> Arg {
    let arg = Arg::new(param.name).help(param.help);
    let arg = match param.name {
        _ if positional => arg,
        "background" | "size" | "landscape" | "dpi" | "margin" => arg.long(param.name).help_heading(LOOK),
        "plotter" | "animate" | "columns" | "seeds" | "sheet" => arg.long(param.name).help_heading(OUTPUT),
        _ => arg.long(param.name),
    };
    let arg = arg.value_name(param.placeholder);
    match control {
        Control::Switch => arg.value_name("false").num_args(0..=1).require_equals(true).default_missing_value("true"),
        Control::Choice(names) => arg.value_parser(Suggesting(names)),
        Control::Swatches => {
            arg.value_parser(Suggesting(crate::palette::builtin::names().collect())).hide_possible_values(true)
        }
        _ if param.placeholder.contains("PATH") || param.placeholder.contains("FILE") => {
            arg.value_hint(ValueHint::FilePath)
        }
        Control::Line(names) if !names.is_empty() => arg.value_parser(Suggesting(names)).hide_possible_values(true),
        _ => arg,
    }
}

/// Takes any value, which the recipe then judges, while telling help and completions the usual ones.
#[derive(Clone)]
struct Suggesting(Vec<&'static str>);

impl TypedValueParser for Suggesting {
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
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn play() -> Arg {
    switch("play", "Play the duel in the terminal")
}

/// The flags that say what to do with an artwork, and are no part of its recipe.
fn run_flags() -> impl Iterator<Item = Arg> {
    let number = |name: &'static str, help: &'static str| Arg::new(name).long(name).value_name("N").help(help);
    let output = Arg::new("output")
        .short('o')
        .long("output")
        .value_name("PATH")
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf));
    [
        output.help("Where to save, as .png, .svg, .pdf, .json, .gif, .mp4 or (a voyage) .txt; may be repeated [default: output/MODE-SEED.png]"),
        number("frames", "Write this many numbered PNGs of the artwork drawing itself, or give a film this many [default for a film: 120]"),
        number("fps", "A film's frames a second [default: 30]"),
        switch("no-recipe", "Leave the recipe out of the files, so that `redo` cannot reopen them"),
        switch("window", "Open the studio on this artwork"),
        number("threads", "How many threads to use; the picture is the same [default: one a core]"),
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
