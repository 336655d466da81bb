//! This build against an earlier release, whose binary `EARLIER` names.

use crate::measure::{Bench, median, time};
use crate::{heading, inputs, portraits};

/// Each job is run with this many seeds, and the two binaries take turns.
const SEEDS: usize = 7;

pub fn against_earlier(bench: &Bench) {
    let Ok(earlier) = std::env::var("EARLIER") else {
        return println!("Not run: set EARLIER to the full path of an earlier release's binary.");
    };
    portraits::copy_photo(bench);
    bench.write("sonnet.txt", include_str!("../../docs/gallery/sonnet.txt"));
    bench.write("poem.txt", include_str!("../../docs/gallery/poem.txt"));
    bench.write("20k.txt", inputs::prose(20_000));
    bench.write("50k.txt", inputs::prose(50_000));
    heading(&["work", "earlier", "now", "times as fast", "peak memory now"]);
    for (work, flags) in [
        (
            "`words`, 50,000 characters at 4000²",
            "50k.txt --layout words --size 4000",
        ),
        (
            "`flow`, a sonnet in a heart",
            "sonnet.txt --layout flow --shape heart",
        ),
        (
            "`flow`, 20,000 characters at 4000²",
            "20k.txt --layout flow --size 4000",
        ),
        ("a poem in `rows`, against `flow`", "poem.txt --layout rows"),
        (
            "a text portrait at 2000²",
            "poem.txt --photo photo.jpg --size 2000",
        ),
        (
            "a text portrait of 12 megapixels",
            "poem.txt --photo large.jpg",
        ),
        (
            "the grid, 10,000 characters at 6000²",
            "10000.txt --size 6000",
        ),
    ] {
        let turn = |seed| {
            let command = format!("text --file {flags} --seed {seed} -o ours.png");
            // The layout `rows` is newer than the release that it is compared with.
            [
                bench.run(&earlier, 1, &command.replace("rows", "flow")),
                bench.wayword(1, &command),
            ]
        };
        let turns: Vec<_> = (1..=SEEDS).map(turn).collect();
        let [then, now] = [0, 1].map(|side| median(SEEDS, |turn| turns[turn][side].seconds));
        println!(
            "| {work} | {} | {} | {:.1} | {} |",
            time(then),
            time(now),
            then / now,
            turns[0][1].memory()
        );
    }
}
