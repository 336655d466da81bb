//! Portraits: their speed, and their likeness.

use crate::likeness::likeness;
use crate::measure::{Bench, time};
use crate::{heading, inputs};

/// Copies the photo that `PHOTO` names, or else the tests' ball, to the bench as `photo.png`.
pub fn sit(bench: &Bench) -> image::RgbaImage {
    let ball = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/photos/plain.png");
    let photo = image::open(std::env::var("PHOTO").as_deref().unwrap_or(ball)).expect("a photo");
    photo
        .save(bench.path("photo.png"))
        .expect("room for the inputs");
    std::fs::write(bench.path("prose.txt"), inputs::prose(350)).expect("room for the inputs");
    photo.into_rgba8()
}

fn like(bench: &Bench, photo: &image::RgbaImage, name: &str) -> f64 {
    likeness(
        photo,
        &image::open(bench.path(name))
            .expect("a portrait")
            .into_rgba8(),
    )
}

pub fn portraits(bench: &Bench) {
    let photo = sit(bench);
    heading(&["portrait", "whole run", "peak memory", "likeness"]);
    for (flags, runs) in [
        ("text --file prose.txt --size 4000", 3),
        ("text --file prose.txt --size 4000 --detail 200k", 1),
        ("walk", 3),
        ("walk --tone density --detail 10k", 3),
        ("walk --tone density --detail 100k", 3),
    ] {
        let run = bench.wayword(
            runs,
            &format!("{flags} --photo photo.png --seed 1 -o ours.png"),
        );
        let shown = flags.replace(" --file prose.txt", "");
        println!(
            "| `{shown}` | {} | {} | {:.3} |",
            time(run.seconds),
            run.memory(),
            like(bench, &photo, "ours.png")
        );
    }
}

pub fn tsp(bench: &Bench) {
    let photo = sit(bench);
    let Some(theirs) = bench.python("tsp_art.py", &["photo.png", "5000", "tsp.png"]) else {
        return println!(
            "Not run: `pip install tspart fast-tsp`, for the Python that PYTHON names."
        );
    };
    let ours = bench.wayword(
        9,
        "walk --photo photo.png --tone density --detail 5000 --seed 1 -o ours.png",
    );
    heading(&["5,000 points", "time", "likeness"]);
    println!(
        "| Wayword, whole process | {} | {:.3} |",
        time(ours.seconds),
        like(bench, &photo, "ours.png")
    );
    println!("| tspart's stippling | {} | |", time(theirs["stipple_s"]));
    println!(
        "| fast-tsp's joining | {} | {:.3} |",
        time(theirs["join_s"]),
        like(bench, &photo, "tsp.png")
    );
}
