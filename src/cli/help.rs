//! The short help, which shows only the flags that most people need.

use clap::Command;

use crate::modes::Mode;

/// The flags of every mode's short help, each with its help in one line.
const COMMON: &[(&str, &str)] = &[
    (
        "palette",
        "A name from `wayword palettes`, or colours such as \"navy,gold\"",
    ),
    (
        "caption",
        "A title; repeat the flag for smaller lines under it",
    ),
    (
        "size",
        "Pixels (1200x1200), a paper (A3) or lengths (16x20in)",
    ),
    ("seed", "Which variation to draw [default: a new one]"),
    (
        "output",
        "Where to save, as .png, .svg, .pdf, .gif or .mp4 [default: in output/]",
    ),
];

fn own_flags(mode: Mode) -> &'static [(&'static str, &'static str)] {
    const SHAPE: (&str, &str) = (
        "shape",
        "heart, circle, star and more, text:ABC, or a picture's silhouette",
    );
    const PHOTO: (&str, &str) = ("photo", "Make a portrait of this photo");
    const PLOTTER: (&str, &str) = ("plotter", "Draw with strokes only, for a pen plotter");
    match mode {
        Mode::Text => &[
            ("text", "The text to spell"),
            ("file", "Read the text from a file"),
            (
                "preset",
                "A finished design: vows, portrait, record, book, card or logo",
            ),
            ("layout", "grid, words, rows or flow"),
            ("highlight", "Words to make stand out, separated by commas"),
            ("font", "Fraunces, Vollkorn, Dancing Script, or your own"),
            SHAPE,
            PHOTO,
        ],
        Mode::Walk => &[
            ("steps", "How long the walk is, such as 5000 or 2M"),
            (
                "method",
                "random for a cloud; backtrack, maze or hilbert for a line",
            ),
            ("layout", "grid, or flow for a smooth line"),
            ("style", "time, density or dots for a cloud"),
            SHAPE,
            PHOTO,
            PLOTTER,
        ],
        Mode::Voyage => &[
            ("orders", "A file of orders [default: an invented voyage]"),
            ("rules", "How the ship follows its orders"),
            ("style", "chart or ribbon"),
            PLOTTER,
        ],
        Mode::Duel => &[
            ("boss-hp", "The boss's hit points"),
            ("boss-damage", "The boss's damage"),
            ("hard", "Lose a hit point at each turn"),
            ("play", "Play the duel in the terminal"),
            ("style", "tree or timeline"),
        ],
    }
}

pub fn mode_examples(mode: Mode) -> String {
    examples(&match mode {
        Mode::Text => [
            "text \"Take the long way home\" --layout rows --palette paper",
            "text --file vows.txt --preset vows --highlight Eleanor,Thomas -o vows.pdf",
            "text --file poem.txt --preset portrait --photo her.jpg --caption Ada",
        ],
        Mode::Walk => [
            "walk --steps 2M --seed 7",
            "walk --method backtrack --steps 20000 --shape heart",
            "walk --photo her.jpg -o her.svg",
        ],
        Mode::Voyage => [
            "voyage --rules waypoint --seed 3 -o chart.png",
            "voyage orders.txt --style ribbon",
            "voyage --plotter --size A3",
        ],
        Mode::Duel => [
            "duel --boss-hp 55 --boss-damage 8 --hard",
            "duel --style timeline --palette paper",
            "duel --seed 1 --size A3 -o duel.pdf",
        ],
    })
}

pub fn examples(arguments: &[&str]) -> String {
    let heading = if arguments.len() > 1 {
        "Examples:"
    } else {
        "Example:"
    };
    arguments
        .iter()
        .fold(heading.to_owned(), |lines, arguments| {
            format!("{lines}\n  wayword {arguments}")
        })
}

/// Leaves all but the most needed flags to `--help`.
pub fn shortened(command: Command, mode: Mode) -> Command {
    with_short_help(command, mode_examples(mode), own_flags(mode))
}

pub fn shortened_redo(command: Command) -> Command {
    let examples = examples(&[
        "redo art.png --size A1 -o poster.pdf",
        "redo art.png --palette paper --seed 8",
        "redo art.png --show",
    ]);
    with_short_help(
        command,
        examples
            + "\n\nA flag that is left out keeps its saved value, and the value auto restores its default.",
        &[
            ("artwork", "A PNG, SVG, PDF or JSON file that Wayword saved"),
            ("show", "Print the recipe and stop"),
            ("seed", "Which variation to draw"),
            ("background", "The background colour, or transparent"),
        ],
    )
}

/// Gives a command a short help that has only `own_flags` and the common ones.
fn with_short_help(
    command: Command,
    examples: String,
    own_flags: &'static [(&'static str, &'static str)],
) -> Command {
    let name = command.get_name().to_owned();
    let command = command
        .after_help(format!(
            "{examples}\n\n`wayword {name} --help` lists every flag."
        ))
        .after_long_help(examples);
    command.mut_args(|arg| {
        match own_flags
            .iter()
            .chain(COMMON)
            .find(|(name, _)| arg.get_id() == name)
        {
            Some((_, short)) => {
                let long = arg.get_help().map(ToString::to_string).unwrap_or_default();
                let choices: Vec<String> = arg
                    .get_possible_values()
                    .iter()
                    .map(|value| value.get_name().to_owned())
                    .collect();
                let listed = if choices.is_empty() || arg.is_hide_possible_values_set() {
                    String::new()
                } else {
                    format!(" [possible values: {}]", choices.join(", "))
                };
                arg.long_help(long + &listed)
                    .help(short)
                    .hide_possible_values(!choices.is_empty())
                    .help_heading(None)
            }
            None => arg.hide_short_help(true),
        }
    })
}
