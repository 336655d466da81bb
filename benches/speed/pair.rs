//! Wayword against the best pairing of peers: Skia's drawing and libvips's encoding.

use rayon::prelude::*;
use zlib_rs::{Deflate, DeflateFlush};

use crate::measure::{Bench, median, seconds, time};
use crate::{PICTURES, heading, inputs, portraits};

const TURNS: usize = 5;
const MISSING: &str =
    "Not run: `pip install skia-python \"pyvips[binary]\"`, for the Python that PYTHON names.";

/// Returns Wayword's time in seconds, the time that Skia and libvips take for `art.json`, and the bytes of Skia's
/// own PNG. The two sides take turns, so that other load on the machine affects both.
fn race(bench: &Bench, side: usize, ours: impl Fn() -> f64) -> Option<[f64; 3]> {
    let font = concat!(env!("CARGO_MANIFEST_DIR"), "/fonts/LexendDeca-Variable.ttf");
    let side = side.to_string();
    let turn = |_| {
        Some((
            ours(),
            bench.python("skia_text.py", &["art.json", font, &side, &side])?,
        ))
    };
    let turns: Vec<_> = (0..TURNS).map(turn).collect::<Option<_>>()?;
    Some([
        median(TURNS, |turn| turns[turn].0),
        median(TURNS, |turn| {
            turns[turn].1["draw_s"] + turns[turn].1["vips_s"]
        }),
        turns[0].1["bytes"],
    ])
}

/// The seconds that all cores take to compress the pixels of `ours.png` with zlib-rs at level 2, in bands.
fn floor(bench: &Bench, runs: usize) -> f64 {
    let mut reader = image::ImageReader::open(bench.path("ours.png")).expect("our picture");
    reader.no_limits();
    let pixels = reader.decode().expect("a PNG").into_rgb8();
    let band = 64 * 3 * pixels.width() as usize;
    let compress = |blocks: &mut Vec<u8>, rows: &[u8]| {
        Deflate::new(2, false, 15)
            .compress(rows, blocks, DeflateFlush::SyncFlush)
            .expect("room for the blocks");
    };
    median(runs, |_| {
        seconds(|| {
            pixels
                .par_chunks(band)
                .for_each_init(|| vec![0; zlib_rs::compress_bound(band)], compress)
        })
    })
}

pub fn on_a_grid(bench: &Bench) {
    heading(&[
        "characters",
        "pixels",
        "Wayword, whole process",
        "floor",
        "the pair",
        "times as fast",
        "PNG size against Skia's",
        "peak memory",
    ]);
    for (characters, side, runs) in PICTURES {
        let picture = format!("text --file {characters}.txt --size {side} --seed 1");
        bench.wayword(1, &format!("{picture} -o art.json"));
        let run = |runs| bench.wayword(runs, &format!("{picture} -o ours.png"));
        let Some([ours, theirs, bytes]) = race(bench, side, || run(runs).seconds) else {
            return println!("{MISSING}");
        };
        println!(
            "| {characters} | {side}² | {} | {} | {} | {:.1} | {:.2} | {} |",
            time(ours),
            time(floor(bench, runs)),
            time(theirs),
            theirs / ours,
            bench.size_of("ours.png") / bytes,
            run(1).memory()
        );
    }
    let bare = bench.wayword(41, "text --file 194.txt --size 1200 --seed 1 -o ours.json");
    println!(
        "\nThe first row's run takes {} if it saves JSON and draws nothing.",
        time(bare.seconds)
    );
}

pub fn other_layouts(bench: &Bench) {
    portraits::copy_photo(bench);
    heading(&[
        "text",
        "pixels",
        "Wayword, whole process",
        "the pair",
        "times as fast",
        "peak memory",
    ]);
    for (name, characters, side, flags) in [
        ("`rows`, 10,000 characters", 10_000, 4000, "--layout rows"),
        ("`rows`, 100,000 characters", 100_000, 4000, "--layout rows"),
        ("`words`, 10,000 characters", 10_000, 4000, "--layout words"),
        ("`flow`, 10,000 characters", 10_000, 4000, "--layout flow"),
        ("a default portrait", 350, 4000, "--photo photo.jpg"),
    ] {
        bench.write("prose.txt", inputs::prose(characters));
        let picture = format!("text --file prose.txt {flags} --size {side} --seed 1");
        bench.wayword(1, &format!("{picture} -o art.json"));
        let run = |runs| bench.wayword(runs, &format!("{picture} -o ours.png"));
        let Some([ours, theirs, _]) = race(bench, side, || run(1).seconds) else {
            return println!("{MISSING}");
        };
        println!(
            "| {name} | {side}² | {} | {} | {:.1} | {} |",
            time(ours),
            time(theirs),
            theirs / ours,
            run(1).memory()
        );
    }
}
