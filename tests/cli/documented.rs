//! The commands in the README, the manual and `--help` run as they are written.

use crate::sandbox::{PROJECT, Sandbox};

/// The arguments of each command in a page's `sh` blocks.
fn commands(page: &str) -> Vec<&str> {
    let lines = page
        .split("```sh\n")
        .skip(1)
        .flat_map(|block| block.split("```").next().unwrap().lines());
    lines
        .filter_map(|line| {
            line.strip_prefix("wayword ").or(line
                .strip_prefix("cargo run --release -- ")
                .filter(|_| page.starts_with("# Wayword")))
        })
        .collect()
}

fn run_all<'a>(commands: impl IntoIterator<Item = &'a str>) -> usize {
    let sandbox = Sandbox::new();
    for text in ["poem.txt", "sonnet.txt", "vows.txt"] {
        sandbox.write(
            text,
            std::fs::read(format!("{PROJECT}/docs/gallery/{text}")).unwrap(),
        );
    }
    sandbox.write("boss.txt", "Hit Points: 55\nDamage: 8\n");
    for (sample, name) in [
        ("long.txt", "orders.txt"),
        ("fish.svg", "fish.svg"),
        ("turned.jpg", "her.jpg"),
        ("turned.jpg", "astronaut.jpg"),
        ("turned.jpg", "cat.jpg"),
        ("turned.jpg", "smile.jpg"),
        ("turned.jpg", "beagle.jpg"),
        ("turned.jpg", "espinasse.jpg"),
        ("padded.gpl", "harbour.gpl"),
    ] {
        sandbox.write(name, sandbox.read(&format!("inputs/{sample}")));
    }
    sandbox.ok("text -o art.png");
    // Commands that open a window or write MP4 need more than Rust, and have tests of their own.
    let runnable = commands
        .into_iter()
        .filter(|command| !command.contains("--window") && !command.contains(".mp4"));
    runnable
        .inspect(|command| drop(sandbox.ok(command.split(" > ").next().unwrap())))
        .count()
}

#[test]
fn the_readme_and_the_manual_run() {
    let manual = std::fs::read_dir(format!("{PROJECT}/docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("md".as_ref()));
    let pages = manual
        .chain([format!("{PROJECT}/README.md").into()])
        .map(|path| std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"));
    assert!(pages.map(|page| run_all(commands(&page))).sum::<usize>() > 30);
}

#[test]
fn each_commands_help_has_an_example_that_runs() {
    let helps = [
        "",
        "text",
        "walk",
        "voyage",
        "duel",
        "redo",
        "presets",
        "palettes",
        "completions",
    ]
    .map(|command| Sandbox::new().ok(&format!("{command} --help")).out);
    let examples = helps.iter().flat_map(|help| {
        help.split_once("\nExample")
            .unwrap()
            .1
            .lines()
            .filter_map(|line| line.strip_prefix("  wayword "))
    });
    assert_eq!(run_all(examples), 6 * 3 + 3);
}

#[test]
fn the_short_help_is_short_and_the_long_help_has_headings() {
    let sandbox = Sandbox::new();
    for command in ["", "text", "walk", "voyage", "duel", "redo"] {
        let short = sandbox.ok(&format!("{command} -h")).out;
        assert!(
            short.lines().count() < 40 && short.matches("\n  wayword ").count() == 3,
            "{short}"
        );
    }
    let [short, long] = ["-h", "--help"].map(|flag| sandbox.ok(&format!("text {flag}")).out);
    assert!(short.contains("--preset") && !short.contains("--straightness"));
    assert!(long.contains("--straightness") && long.contains("\nPortrait:\n"));
}

#[test]
fn completions_know_the_flags_and_their_values() {
    let script = Sandbox::new().ok("completions bash").out;
    assert!(script.contains("--straightness") && script.contains("ember aurora"));
}
