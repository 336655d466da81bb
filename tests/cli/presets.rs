//! Presets, and the captions, tints and outlines that they are made with.

use image::RgbaImage;

use crate::sandbox::{PROJECT, Sandbox};

const POEM: &str = "--file poem.txt --seed 1";

fn with_poem() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "poem.txt",
        std::fs::read(format!("{PROJECT}/docs/gallery/poem.txt")).unwrap(),
    );
    sandbox
}

/// The mean place of the pixels that have a colour, in shares of the picture, and their number.
fn place_of(picture: &RgbaImage, color: [u8; 3]) -> ([f64; 2], usize) {
    let found: Vec<_> = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0[..3] == color)
        .collect();
    let (x, y) = found
        .iter()
        .fold((0, 0), |(sum_x, sum_y), (x, y, _)| (sum_x + x, sum_y + y));
    (
        [(x, picture.width()), (y, picture.height())]
            .map(|(sum, side)| f64::from(sum) / f64::from(side) / found.len() as f64),
        found.len(),
    )
}

#[test]
fn each_preset_needs_one_command_gives_no_warning_and_saves_plain_settings() {
    let sandbox = with_poem();
    let listed = sandbox.ok("presets").out;
    for preset in [
        "vows",
        "portrait --photo inputs/plain.png --detail 900",
        "record",
        "book",
        "card",
        "logo",
    ] {
        assert!(
            listed
                .lines()
                .any(|line| line.starts_with(preset.split(' ').next().unwrap()))
        );
        for more in [
            "",
            "--caption Ann --caption 2027 --highlight kitchen",
            "--palette ember",
            "--background black",
        ] {
            let said = sandbox
                .ok(&format!("text {POEM} --preset {preset} {more} -o art.json"))
                .err;
            assert_eq!(said, "", "{preset} {more}");
        }
        let saved = sandbox.text("art.json");
        sandbox.ok("redo art.json -o again.json");
        assert!(
            !saved.contains("preset") && saved == sandbox.text("again.json"),
            "{preset}"
        );
    }
    sandbox.refused("text --preset portrait", "--photo");
    sandbox.refused("text --preset vow", "'vows'");
}

#[test]
fn a_preset_applies_every_setting_that_it_lists() {
    let sandbox = with_poem();
    let presets: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../src/modes/text/presets.json")).unwrap();
    for preset in presets {
        let name = preset["name"].as_str().unwrap();
        let photo = if preset["needs"] == "photo" {
            "--photo inputs/plain.png --detail 900"
        } else {
            ""
        };
        // A highlight would take the place of a headline.
        let highlight = if preset["settings"]["headline"].is_null() {
            "--highlight kitchen"
        } else {
            ""
        };
        let data = sandbox.data(&format!(
            "text {POEM} --preset {name} {photo} --caption Ann {highlight}"
        ));
        for setting in preset["settings"].as_object().unwrap().keys() {
            assert!(
                !data["recipe"]["settings"][setting].is_null(),
                "{name} lost {setting}"
            );
        }
    }
}

#[test]
fn any_flag_overrides_a_preset() {
    let sandbox = with_poem();
    let settings =
        |flags: &str| sandbox.data(&format!("text {POEM} {flags}"))["recipe"]["settings"].take();
    let changed = settings("--preset vows --shape star --layout words --size A5");
    assert_eq!(
        [
            &changed["shape"]["name"],
            &changed["layout"],
            &changed["size"],
            &changed["shape-tint"]
        ],
        ["star", "words", "A5", "7%"]
    );
    assert_eq!(settings("--preset card --method spiral")["layout"], "flow");
    assert_eq!(
        sandbox.data("walk --method spiral --steps 200")["recipe"]["settings"]["layout"],
        "flow"
    );
    assert!(settings("--preset vows --palette ember")["background"].is_null());
    assert!(
        settings("--preset book --invert=false")["shape-tint"].is_null()
            && settings("--preset record --plotter")["shape-tint"].is_null()
    );
    for flags in [
        "record --plotter",
        "record --invert",
        "logo --shape-tint white",
        "logo --shape-tint none",
        "book --invert=false",
    ] {
        let said = sandbox
            .ok(&format!("text {POEM} --preset {flags} --seed 1 -o art.svg"))
            .err;
        assert!(!said.contains("warning"), "{flags}: {said}");
    }
    settings("--layout words --caption Ann");
    let redone = sandbox.data("redo data.json --preset vows")["recipe"]["settings"].take();
    assert_eq!(redone, settings("--preset vows --caption Ann"));
}

#[test]
fn captions_go_above_below_or_in_a_clear_centre_in_every_layout() {
    let sandbox = with_poem();
    for layout in ["grid", "words", "rows", "flow"] {
        let picture = |flags: &str| {
            let data = sandbox.data(&format!(
                "text {POEM} --layout {layout} --size 700 \
                 --caption HIM --caption-color lime {flags} -o art.png"
            ));
            (place_of(&sandbox.picture("art.png"), [0, 255, 0]), data)
        };
        let ((below, small), (above, large)) = (
            picture("").0,
            picture("--caption-place above --caption-size 2").0,
        );
        assert!(
            below[1] > 0.8 && above[1] < 0.25 && large > 3 * small,
            "{layout}"
        );
        for shape in ["none", "heart"] {
            let ((centre, _), data) = picture(&format!(
                "--caption-place center --caption-background blue --shape {shape}"
            ));
            let (label, area) = place_of(&sandbox.picture("art.png"), [0, 0, 255]);
            let distance = |x: f64, y: f64| {
                ((x / 700.0 - label[0]).powi(2) + (y / 700.0 - label[1]).powi(2)).sqrt()
            };
            let radius = (area as f64 / std::f64::consts::PI).sqrt() / 700.0;
            let mut letters = data["words"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(|word| word["letters"].as_array().unwrap());
            assert!(
                radius > 0.1 && distance(700.0 * centre[0], 700.0 * centre[1]) < 0.03,
                "{layout} {shape}"
            );
            assert!(
                letters.all(|letter| distance(
                    letter["x"].as_f64().unwrap(),
                    letter["y"].as_f64().unwrap()
                ) > radius),
                "{layout} {shape}"
            );
        }
    }
    sandbox.refused(
        "voyage --caption A --caption-place center",
        "above or below",
    );
    sandbox.refused("text --caption-size 2", "--caption");
}

#[test]
fn a_tint_lies_under_every_letter_and_an_outline_round_them() {
    let sandbox = with_poem();
    for layout in ["grid", "words", "rows", "flow"] {
        let flags = "--shape heart --shape-tint navy --shape-outline lime --palette white --background black --size 700";
        let data = sandbox.data(&format!("text {POEM} --layout {layout} {flags} -o art.png"));
        let picture = sandbox.picture("art.png");
        let mut letters = data["words"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|word| word["letters"].as_array().unwrap());
        assert!(
            letters.all(|letter| picture[["x", "y"]
                .map(|axis| letter[axis].as_f64().unwrap() as u32)
                .into()][2]
                >= 128),
            "{layout}"
        );
        assert!(
            picture[(3, 3)].0 == [0, 0, 0, 255] && place_of(&picture, [0, 255, 0]).1 > 2000,
            "{layout}"
        );
    }
    sandbox.refused("text --shape-tint 10%", "--shape");
}

#[test]
fn a_stanza_ends_in_a_gap() {
    let sandbox = with_poem();
    for layout in ["rows --wave 0", "flow --method spiral --shape circle"] {
        let data = sandbox.data(&format!(
            "text 'aa bb cc dd\n\nee ff gg hh' --repeat 12 --layout {layout} \
             --links none --breaks gap --seed 1"
        ));
        let place = |word: usize, letter: usize| {
            ["x", "y"].map(|axis| {
                data["words"][word]["letters"][letter][axis]
                    .as_f64()
                    .unwrap()
            })
        };
        let gap = |word: usize| {
            (0..2)
                .map(|axis| (place(word, 1)[axis] - place(word + 1, 0)[axis]).powi(2))
                .sum::<f64>()
                .sqrt()
        };
        assert!(gap(3) > 2.0 * gap(1), "{layout}");
    }
}

#[test]
fn a_headline_needs_copies_and_rows_and_gives_way_to_a_highlight() {
    let sandbox = Sandbox::new();
    sandbox.refused("text Go --headline", "--repeat auto");
    sandbox.refused("text Go --headline --repeat 2", "--repeat auto");
    sandbox.refused(
        "text Go --headline --repeat 9 --layout flow",
        "--layout rows",
    );
    sandbox.refused(
        "text Go --headline --repeat 9 --highlight Go",
        "leave one out",
    );
    let data = sandbox.data("text 'Go far' --preset logo --highlight far");
    assert!(data["recipe"]["settings"]["headline"].is_null());
}
