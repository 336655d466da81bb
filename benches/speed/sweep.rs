//! Every layout and method with every kind of shape, to find a mix of flags that is far slower than its plain page.

use crate::measure::{Bench, seconds, time};
use crate::{heading, portraits};

const LAYOUTS: [&str; 10] = [
    "--layout grid",
    "--layout grid --method maze",
    "--layout rows",
    "--layout rows --wave 0",
    "--layout rows --highlight work",
    "--layout words",
    "--layout words --straightness 1",
    "--layout flow",
    "--layout flow --method maze",
    "--layout flow --method spiral",
];
/// The shapes have a notch, points, a hole, several pieces, and thin limbs with an island.
const SHAPES: [&str; 5] = ["heart", "star", "ring", "text:GO", "fish.svg"];

/// The seconds that a command takes, whether it makes a picture or is refused, and whether it made one.
fn timed(bench: &Bench, flags: &str) -> (f64, bool) {
    let (command, mut is_made) = (
        format!("text {flags} --size 2000 --seed 1 -o ours.png"),
        false,
    );
    let arguments: Vec<&str> = command.split(' ').collect();
    (
        seconds(|| {
            is_made = bench
                .output(env!("CARGO_BIN_EXE_wayword"), &arguments)
                .is_some()
        }),
        is_made,
    )
}

pub fn sweep(bench: &Bench) {
    portraits::copy_photo(bench);
    bench.write(
        "fish.svg",
        include_str!("../../tests/inputs/shapes/fish.svg"),
    );
    let shapes = SHAPES
        .iter()
        .flat_map(|shape| ["", " --invert"].map(|invert| format!("--shape {shape}{invert}")));
    let mixes: Vec<String> = shapes
        .chain(["--photo photo.jpg --repeat 1".to_owned()])
        .collect();
    for characters in [1000, 30_000] {
        heading(&[
            &format!("{characters} characters"),
            "plain page",
            "slowest mix",
            "its time",
            "refused",
        ]);
        for layout in LAYOUTS {
            let flags = format!("--file {characters}.txt {layout}");
            let plain = bench.wayword(3, &format!("text {flags} --size 2000 --seed 1 -o ours.png"));
            let runs: Vec<_> = mixes
                .iter()
                .map(|mix| (timed(bench, &format!("{flags} {mix}")), mix))
                .collect();
            let ((slowest, _), mix) = runs
                .iter()
                .max_by(|a, b| a.0.0.total_cmp(&b.0.0))
                .expect("some mixes");
            let refused = runs.iter().filter(|((_, is_made), _)| !is_made).count();
            println!(
                "| `{layout}` | {} | `{mix}` | {} | {refused} of {} |",
                time(plain.seconds),
                time(*slowest),
                runs.len()
            );
        }
        println!();
    }
}
