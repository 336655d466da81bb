//! With no option given, nothing is lost and the picture is right.

use serde_json::{Value, json};

use crate::sandbox::{PROJECT, Sandbox};

#[test]
fn only_empty_files_and_our_own_are_replaced() {
    let sandbox = Sandbox::new();
    for format in ["png", "svg", "pdf", "json", "gif", "txt"] {
        let name = format!("art.{format}");
        let command = format!(
            "voyage inputs/short.txt --no-recipe -o {name} {}",
            if format == "txt" { "" } else { "--size 60" }
        );
        for theirs in [
            sandbox.read("inputs/plain.png"),
            sandbox.read("inputs/fish.svg"),
            b"{\"mode\": \"text\"}\n".to_vec(),
        ] {
            sandbox.write(&name, &theirs);
            sandbox.refused(&command, "--force");
            assert!(sandbox.read(&name) == theirs);
        }
        sandbox.ok(&format!("{command} --force"));
        sandbox.ok(&command);
        sandbox.write(&name, "");
        sandbox.ok(&command);
    }
    std::fs::copy(
        format!("{PROJECT}/tests/saved/v1-text.png"),
        sandbox.path("old.png"),
    )
    .unwrap();
    sandbox.ok("redo old.png -o old.png");
    sandbox
        .picture("old.png")
        .save(sandbox.path("old.png"))
        .unwrap();
    sandbox.refused("text -o old.png", "--force");
}

#[test]
fn a_numbered_file_of_someone_elses_stops_the_whole_run() {
    let sandbox = Sandbox::new();
    sandbox.write("img.png", "not written by a run of seeds or of frames");
    for (theirs, numbering) in [
        ("img-2.png", "--seeds 1..3"),
        ("img-0003.png", "--frames 3"),
        ("img-5-0001.png", "--seeds 4..5 --frames 2"),
    ] {
        sandbox.write(theirs, "theirs");
        sandbox.refused(&format!("text --size 60 {numbering} -o img.png"), theirs);
    }
    sandbox.ok("text --size 60 --seeds 6..7 -o img.png");
}

#[test]
fn a_mark_after_the_first_letter_shows() {
    let sandbox = Sandbox::new();
    for (marked, bare) in [("I'll go", "Ill go"), ("5:30", "530"), ("10:3", "103")] {
        for style in ["arrows", "ribbon", "colors"] {
            let [marked, bare] = [marked, bare].map(|text| {
                sandbox.ok(&format!("text \"{text}\" --layout words --style {style} --arrows none --seed 1 --size 400 -o a.png"));
                sandbox.picture("a.png")
            });
            assert!(
                marked
                    .pixels()
                    .zip(bare.pixels())
                    .filter(|(one, other)| one != other)
                    .count()
                    > 100,
                "{style}"
            );
        }
    }
}

fn luminance(color: &Value) -> f64 {
    let channel = |at: usize| {
        f64::from(u8::from_str_radix(&color.as_str().unwrap()[at..at + 2], 16).unwrap()) / 255.0
    };
    let linear = |level: f64| {
        if level <= 0.04045 {
            level / 12.92
        } else {
            libm::pow((level + 0.055) / 1.055, 2.4)
        }
    };
    0.2126 * linear(channel(1)) + 0.7152 * linear(channel(3)) + 0.0722 * linear(channel(5))
}

fn least_contrast(data: &Value) -> f64 {
    let backdrops = if data["background"] == "transparent" {
        vec![0.0, 1.0]
    } else {
        vec![luminance(&data["background"])]
    };
    let inks = data["palette"].as_array().unwrap().iter().map(luminance);
    let contrasts = inks.flat_map(|ink| {
        backdrops
            .iter()
            .map(move |&behind| (ink.max(behind) + 0.05) / (ink.min(behind) + 0.05))
    });
    contrasts.fold(f64::MAX, f64::min)
}

#[test]
fn colours_that_wayword_chooses_can_be_read_on_any_background() {
    let sandbox = Sandbox::new();
    for command in [
        "text",
        "text --plotter",
        "text --palette inputs/plain.png",
        "walk --steps 99",
        "duel --boss-hp 9",
        "voyage",
    ] {
        sandbox.ok(&format!("{command} -o first.json"));
        for background in ["white", "black", "transparent", "#777", "crimson", "gold"] {
            for start in [command, "redo first.json"] {
                let said = sandbox
                    .ok(&format!("{start} --background '{background}' -o a.json"))
                    .err;
                let data = serde_json::from_slice(&sandbox.read("a.json")).unwrap();
                assert!(
                    said.is_empty() && least_contrast(&data) >= 3.0,
                    "{command}, {start} on {background}: {said}"
                );
            }
        }
    }
    assert!(least_contrast(&sandbox.data("text --palette inputs/plain.png")) >= 3.0);
    assert_eq!(
        sandbox.data("text --palette '#ffffcc' --background white")["palette"],
        json!(["#ffffcc"])
    );
    assert_eq!(
        sandbox.data("redo data.json --background ivory")["palette"],
        json!(["#ffffcc"])
    );
}

#[test]
fn a_caption_can_be_read_after_a_change_of_background() {
    let sandbox = Sandbox::new();
    for flags in [
        "--photo inputs/plain.png --detail 300 --color-by picture",
        "--palette navy",
    ] {
        sandbox.ok(&format!(
            "text {flags} --caption HHHH --size 600 -o art.png"
        ));
        sandbox.ok("redo art.png --background black -o dark.png");
        let picture = sandbox.picture("dark.png");
        assert!(
            picture
                .enumerate_pixels()
                .filter(|&(_, y, pixel)| y > 515 && pixel[1] > 100)
                .count()
                > 200,
            "{flags}"
        );
    }
}

#[test]
fn default_detail_suits_the_page_and_the_pen() {
    let sandbox = Sandbox::new();
    let photo = "--photo inputs/plain.png";
    for command in [
        format!("text Hi {photo} --plotter --size A4"),
        format!(
            "text Hi {photo} --plotter --size A5 --pen-width 0.8mm --caption Ball --layout grid"
        ),
        format!("text Hi {photo} --size 800"),
        format!("text Mammoth {photo} --size 400 --shape star --layout words"),
        format!("text Mammoth {photo} --size A6 -o a.pdf"),
        "walk --plotter".to_owned(),
        "walk --plotter --size A6 --pen-width 1mm --walkers 30".to_owned(),
    ] {
        let said = sandbox.ok(&command).err;
        assert!(!said.contains("warning"), "{command}: {said}");
    }
    sandbox.ok(&format!("text Hi {photo} --size 600 -o screen.png"));
    assert!(
        !sandbox
            .ok("redo screen.png --plotter --size A6")
            .err
            .contains("warning")
    );
}

#[test]
fn a_colour_has_the_same_layer_with_every_seed_and_crop_marks_take_no_other_pen() {
    let sandbox = Sandbox::new();
    for seed in 1..6 {
        sandbox.ok(&format!("text 'Go on' --plotter --palette red,green,navy --crop-marks --size A6 --seed {seed} -o a.svg"));
        let svg = sandbox.text("a.svg");
        let labels: Vec<&str> = svg
            .split("inkscape:label=\"")
            .skip(1)
            .map(|rest| &rest[..9])
            .collect();
        let known = ["1 #ff0000", "2 #008000", "3 #000080"];
        assert!(
            labels.len() >= 2
                && labels.is_sorted()
                && labels.iter().all(|label| known.contains(label)),
            "{labels:?}"
        );
    }
}

#[test]
fn no_flag_is_passed_over_in_silence() {
    let sandbox = Sandbox::new();
    for kind in ["text", "walk"] {
        let portrait = format!("{kind} --photo inputs/plain.png --detail 900");
        sandbox.ok(&format!("{portrait} --plotter --color-by picture -o a.svg"));
        assert!(
            sandbox.text("a.svg").matches("inkscape:label").count() > 1,
            "{kind}"
        );
        sandbox.refused(
            &format!("{portrait} --plotter --color-by picture --palette black"),
            "--palette",
        );
        assert!(
            sandbox.data(&format!("{portrait} --color-by gradient"))["palette"]
                .as_array()
                .unwrap()
                .len()
                > 1
        );
    }
    for flag in [
        "--caption Hi",
        "--bleed 3mm",
        "--crop-marks",
        "--palette riso",
        "--size A4",
    ] {
        sandbox.refused(&format!("voyage {flag} -o x.txt"), "no effect on a .txt");
    }
}
