//! The speed of portraits.

use image::imageops::FilterType;

use crate::measure::{Bench, time};
use crate::{heading, inputs};

/// Writes the photo that `PHOTO` names, or else the tests' drawn sitter, as `photo.jpg`, and enlarged to 12 megapixels
/// as `large.jpg`.
pub fn copy_photo(bench: &Bench) {
    let sitter = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/inputs/photos/sitter.jpg"
    );
    let photo = image::open(std::env::var("PHOTO").as_deref().unwrap_or(sitter))
        .expect("a photo")
        .into_rgb8();
    let large =
        image::DynamicImage::from(photo.clone()).resize_to_fill(3000, 4000, FilterType::CatmullRom);
    photo
        .save(bench.path("photo.jpg"))
        .expect("room for the inputs");
    large
        .save(bench.path("large.jpg"))
        .expect("room for the inputs");
    bench.write("prose.txt", inputs::prose(350));
}

pub fn portraits(bench: &Bench) {
    copy_photo(bench);
    heading(&["portrait", "whole run", "peak memory"]);
    for (flags, runs) in [
        ("text --file prose.txt", 5),
        ("text --file prose.txt --size 4000 --detail 200k", 1),
        ("text --file prose.txt --layout flow", 3),
        (
            "text --file prose.txt --detail 400 --method maze --size 600x200",
            3,
        ),
        ("walk", 3),
        ("walk --tone density --detail 10k", 3),
        ("walk --tone density --detail 100k", 1),
    ] {
        let run = bench.wayword(
            runs,
            &format!("{flags} --photo photo.jpg --seed 1 -o ours.png"),
        );
        let shown = flags.replace(" --file prose.txt", "");
        println!("| `{shown}` | {} | {} |", time(run.seconds), run.memory());
    }
}

pub fn tsp(bench: &Bench) {
    copy_photo(bench);
    let Some(theirs) = bench.python("tsp_art.py", &["photo.jpg", "5000", "tsp.png"]) else {
        return println!(
            "Not run: `pip install tspart fast-tsp`, for the Python that PYTHON names."
        );
    };
    let ours = bench.wayword(
        9,
        "walk --photo photo.jpg --tone density --detail 5000 --seed 1 -o ours.png",
    );
    heading(&["5,000 points", "time"]);
    println!("| Wayword, whole process | {} |", time(ours.seconds));
    println!("| tspart's stippling | {} |", time(theirs["stipple_s"]));
    println!("| fast-tsp's joining | {} |", time(theirs["join_s"]));
}
