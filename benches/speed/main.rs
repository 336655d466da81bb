//! Wayword beside its peers, in one run. `docs/performance.md` has the method and the results.
//!
//! Name sections to run only those: `cargo bench -- solving scaling`.

mod backtracking;
mod earlier;
mod inputs;
mod measure;
mod pair;
mod portraits;
mod sweep;

use measure::{Bench, median, seconds, time};
use wayword::{Mode, Recipe, Walk};

type Section = fn(&Bench);

fn main() {
    let sections: [(&str, Section); 13] = [
        ("pair", pair::on_a_grid),
        ("layouts", pair::other_layouts),
        ("earlier", earlier::against_earlier),
        ("sweep", sweep::sweep),
        ("films", films),
        ("rsvg", rsvg),
        ("backtracking", plain_backtracking),
        ("solving", solving),
        ("lengths", lengths),
        ("portraits", portraits::portraits),
        ("tsp", portraits::tsp),
        ("scaling", scaling),
        ("large", large),
    ];
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let bench = Bench {
        folder: tempfile::tempdir().expect("a temporary folder"),
    };
    for characters in [
        194, 1000, 10_000, 30_000, 100_000, 150_000, 1_000_000, 3_000_000,
    ] {
        bench.write(&format!("{characters}.txt"), inputs::text(characters));
    }
    for orders in [100_000, 1_000_000] {
        bench.write(&format!("{orders}.orders"), inputs::orders(orders));
    }
    for (name, section) in sections
        .into_iter()
        .filter(|(name, _)| named.is_empty() || named.iter().any(|named| named == name))
    {
        println!("\n## {name}\n");
        section(&bench);
    }
}

fn heading(columns: &[&str]) {
    println!(
        "| {} |\n|{}",
        columns.join(" | "),
        " --- |".repeat(columns.len())
    );
}

/// For each picture: its characters, its pixels a side, and how many runs to take the median of.
const PICTURES: [(usize, usize, usize); 3] =
    [(194, 1200, 41), (10_000, 6000, 5), (150_000, 12_000, 3)];

fn rsvg(bench: &Bench) {
    if bench.output("rsvg-convert", &["--version"]).is_none() {
        return println!("Not run: install rsvg-convert (on Debian, librsvg2-bin).");
    }
    heading(&[
        "characters",
        "pixels",
        "Wayword",
        "rsvg-convert on our SVG",
        "times as fast",
    ]);
    for (characters, side, runs) in PICTURES {
        let picture = format!("text --file {characters}.txt --size {side} --seed 1");
        bench.wayword(1, &format!("{picture} -o ours.svg"));
        let ours = bench
            .wayword(runs, &format!("{picture} -o ours.png"))
            .seconds;
        let theirs = median(runs / 4 + 1, |_| {
            seconds(|| {
                drop(
                    bench
                        .output("rsvg-convert", &["ours.svg", "-o", "rsvg.png"])
                        .expect("rsvg draws"),
                )
            })
        });
        println!(
            "| {characters} | {side}² | {} | {} | {:.0} |",
            time(ours),
            time(theirs),
            theirs / ours
        );
    }
}

/// The time to find a walk through the library, with no drawing.
fn solve(settings: &str, seed: u64) -> f64 {
    let words: Vec<&str> = settings.split(' ').collect();
    let backtracking = Recipe::new(Mode::Walk)
        .seed(seed)
        .with("method", "backtrack");
    let recipe = words
        .chunks(2)
        .fold(backtracking, |recipe, pair| recipe?.with(pair[0], pair[1]))
        .expect("a valid recipe");
    seconds(|| drop(Walk::new(&recipe).expect("a walk")))
}

fn plain_backtracking(_: &Bench) {
    const SEEDS: u64 = 20;
    heading(&[
        "walk",
        "Wayword, mean of 20 seeds",
        "plain backtracking finishes in 10M moves",
        "its mean time",
        "times as fast",
    ]);
    for (cells, side) in [(194, 15), (194, 18), (1000, 41)] {
        let ours: f64 = (0..SEEDS)
            .map(|seed| solve(&format!("steps {} grid {side}x{side}", cells - 1), seed))
            .sum();
        let mut finished = 0;
        let theirs = seconds(|| {
            finished = (0..SEEDS)
                .filter(|&seed| backtracking::finishes(side, cells, 10_000_000, seed))
                .count()
        });
        let [ours, theirs] = [ours, theirs].map(|total| total / SEEDS as f64);
        println!(
            "| {cells} cells on {side}×{side} | {} | {finished} of {SEEDS} | {} | {:.0} |",
            time(ours),
            time(theirs),
            theirs / ours
        );
    }
}

fn solving(_: &Bench) {
    heading(&["walk", "median time"]);
    for (settings, runs) in [
        ("grid 100x100 fill 1", 21),
        ("steps 999999 fill 0.2", 3),
        ("steps 999999 fill 0.7", 3),
        ("steps 999999 fill 0.9", 3),
        ("steps 999999 fill 1", 3),
        ("steps 999999 shape heart", 3),
        ("steps 4999999 fill 1", 1),
        ("steps 2000 method dimer", 9),
    ] {
        println!(
            "| {settings} | {} |",
            time(median(runs, |seed| solve(settings, seed as u64)))
        );
    }
}

fn lengths(bench: &Bench) {
    const LAYOUTS: [&str; 4] = ["grid", "rows", "words", "flow"];
    heading(&[&["characters", "pixels"], &LAYOUTS[..]].concat());
    for (characters, side, runs) in [
        (350, 1200, 9),
        (10_000, 6000, 3),
        (100_000, 6000, 3),
        (500_000, 6000, 1),
    ] {
        bench.write("prose.txt", inputs::prose(characters));
        let cells = LAYOUTS.map(|layout| {
            let run = bench.wayword(
                runs,
                &format!(
                    "text --file prose.txt --layout {layout} --size {side} --seed 1 -o ours.png"
                ),
            );
            format!("{}, {}", time(run.seconds), run.memory())
        });
        println!("| {characters} | {side}² | {} |", cells.join(" | "));
    }
}

fn films(bench: &Bench) {
    heading(&["GIF of 120 frames at 800²", "whole run", "peak memory"]);
    for mode in ["text", "walk", "voyage", "duel"] {
        let run = bench.wayword(5, &format!("{mode} --size 800 --seed 1 -o ours.gif"));
        println!("| `{mode}` | {} | {} |", time(run.seconds), run.memory());
    }
}

fn scaling(bench: &Bench) {
    heading(&["work", "once", "ten times as much", "ratio"]);
    for (work, small, large) in [
        (
            "100,000 characters, with pixels to match",
            "text --file 100000.txt --size 7000",
            "text --file 1000000.txt --size 22136",
        ),
        (
            "100,000 characters on one page",
            "text --file 100000.txt --size 6000",
            "text --file 1000000.txt --size 6000",
        ),
        (
            "100,000 characters in `rows`, on one page",
            "text --file 100000.txt --layout rows --size 6000",
            "text --file 1000000.txt --layout rows --size 6000",
        ),
        (
            "100 million random steps",
            "walk --steps 100M",
            "walk --steps 1000M",
        ),
        (
            "100,000 orders",
            "voyage 100000.orders",
            "voyage 1000000.orders",
        ),
        (
            "24 frames",
            "text --file 194.txt --frames 24",
            "text --file 194.txt --frames 240",
        ),
    ] {
        let [small, large] = [small, large].map(|command| {
            bench
                .wayword(3, &format!("{command} --seed 1 -o ours.png"))
                .seconds
        });
        println!(
            "| {work} | {} | {} | {:.1} |",
            time(small),
            time(large),
            large / small
        );
    }
}

fn large(bench: &Bench) {
    heading(&["command", "time", "peak memory"]);
    for command in [
        "text --file 3000000.txt --size 40000 -o ours.png",
        "text --file 10000.txt --size A0 -o ours.png",
        "walk --steps 1e9 -o ours.png",
        "walk --steps 1e9 --size A0 -o ours.png",
        "voyage --size A0 -o ours.png",
        "voyage 1000000.orders -o ours.png",
        "duel --size A0 -o ours.png",
        "duel --boss-hp 300 --boss-damage 8 --player-hp 300 -o ours.json",
        "text --frames 60 -o ours.gif",
        "text --frames 600 -o ours.gif",
    ] {
        let run = bench.wayword(1, &command.replace(" -o", " --seed 1 -o"));
        println!(
            "| `{}` | {} | {} |",
            command.replace("ours", "art"),
            time(run.seconds),
            run.memory()
        );
    }
}
