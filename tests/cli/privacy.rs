//! A file gives away nothing that its picture does not show.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgba, RgbaImage};
use serde_json::Value;

use crate::sandbox::{PROJECT, Sandbox};

fn embedded(saved: &Value) -> RgbaImage {
    image::load_from_memory(&BASE64_STANDARD.decode(saved.as_str().unwrap()).unwrap())
        .unwrap()
        .into_rgba8()
}

fn opaque_pixels(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[3] > 0).count()
}

#[test]
fn nothing_outside_the_drawn_area_reaches_the_file() {
    let sandbox = Sandbox::new();
    let mut photo = sandbox.picture("inputs/plain.png");
    let (width, height) = photo.dimensions();
    photo.save(sandbox.path("clean.png")).unwrap();
    for (x, y, pixel) in photo.enumerate_pixels_mut() {
        let from_centre = libm::hypot(
            f64::from(x) - f64::from(width) / 2.0,
            f64::from(y) - f64::from(height) / 2.0,
        );
        if from_centre > f64::from(height) / 2.0 + 4.0 && (x / 3 + y / 5) % 2 == 0 {
            *pixel = Rgba([0, 255, 0, 255]);
        }
    }
    photo.save(sandbox.path("written-on.png")).unwrap();
    for kind in ["text --color-by picture", "walk", "walk --tone density"] {
        let [clean, written_on] = ["clean", "written-on"].map(|name| {
            let mut data = sandbox.data(&format!(
                "{kind} --photo {name}.png --shape circle --detail 900 --seed 1"
            ));
            data["recipe"]["settings"]["photo"]["sha256"].take();
            data
        });
        assert!(clean == written_on, "{kind}");
    }
}

#[test]
fn a_picture_is_kept_no_finer_than_its_marks_and_in_colour_only_if_that_is_drawn() {
    let sandbox = Sandbox::new();
    let data = sandbox.data("text Hi --photo inputs/plain.png --shape circle --detail 900");
    let photo = &data["recipe"]["settings"]["photo"];
    let tones = embedded(&photo["tones"]);
    assert!(
        photo["colors"].is_null()
            && tones[(0, 0)].0 == [0; 4]
            && (700..=950).contains(&opaque_pixels(&tones))
    );

    let data = sandbox.data("text Fish --shape inputs/fish.svg --color-by picture --repeat 100");
    let colors = embedded(&data["recipe"]["settings"]["shape"]["colors"]);
    assert!(colors[(0, 0)].0 == [0; 4] && (300..=450).contains(&opaque_pixels(&colors)));
    let plain = sandbox.data("redo data.json --color-by word");
    assert!(
        plain["recipe"]["settings"]["shape"]["colors"].is_null() && plain["path"] == data["path"]
    );
    assert_eq!(
        sandbox.data("redo data.json --color-by picture")["words"],
        data["words"]
    );
}

#[test]
fn more_of_the_photo_is_looked_for_where_it_was_and_otherwise_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("her.png", sandbox.read("inputs/plain.png"));
    let first =
        sandbox.data("text --photo her.png --shape circle --detail 900 --size 600 -o art.png");
    let needs_more = [
        "--shape none",
        "--detail 4k",
        "--focus 0,0",
        "--color-by picture",
    ];
    for flags in needs_more {
        sandbox.ok(&format!("redo art.png {flags} -o again.png"));
    }
    assert_eq!(
        sandbox.data("redo art.png --color-by picture")["line"],
        first["line"]
    );
    std::fs::rename(sandbox.path("her.png"), sandbox.path("moved.png")).unwrap();
    sandbox.write("her.png", sandbox.read("inputs/grey-16.png"));
    for flags in needs_more {
        sandbox.refused(&format!("redo art.png {flags} -o again.png"), "--photo");
        sandbox.ok(&format!(
            "redo art.png {flags} --photo moved.png -o again.png"
        ));
        std::fs::remove_dir_all(sandbox.path("inputs/state")).unwrap();
    }
    for flags in [
        "--size A4",
        "--size 2000x900",
        "--palette ember",
        "--background black",
        "--detail 400",
        "--seed 9",
        "--plotter",
    ] {
        let again = sandbox.data(&format!("redo art.png {flags}"));
        let is_solved_again = flags.contains("--detail") || flags.contains("--seed");
        assert_eq!(
            again["recipe"]["solved"] == first["recipe"]["solved"],
            !is_solved_again,
            "{flags}"
        );
    }
}

#[test]
fn an_older_portrait_is_saved_again_without_what_it_hid() {
    let sandbox = Sandbox::new();
    std::fs::copy(
        format!("{PROJECT}/tests/saved/v2-portrait-plot.png"),
        sandbox.path("old.png"),
    )
    .unwrap();
    let photo = sandbox.data("redo old.png")["recipe"]["settings"]["photo"].take();
    assert!(photo["colors"].is_null() && opaque_pixels(&embedded(&photo["tones"])) < 700);
    sandbox.ok("redo old.png --shape none -o whole.png");
    sandbox.refused("redo data.json --shape none", "--photo");
}

#[test]
fn text_that_is_not_drawn_is_not_kept() {
    let sandbox = Sandbox::new();
    sandbox.ok("text Eleanor --no-recipe -o a.svg -o a.pdf");
    sandbox.ok("text Eleanor --no-recipe --plotter -o plot.svg");
    let in_utf16: String = "Eleanor".chars().flat_map(|c| [c, '\0']).collect();
    let pdf = sandbox.text("a.pdf").replace("\\000", "\0").to_lowercase();
    assert!(!pdf.contains(in_utf16[..13].to_lowercase().as_str()) && !pdf.contains("0045006c0065"));
    assert!(
        !sandbox.text("a.svg").contains("Eleanor") && !sandbox.text("plot.svg").contains("Eleanor")
    );

    let link = "\u{1b}]8;;https://secret.example\u{1b}\\home\u{1b}]8;;\u{1b}\\\u{e0041}\u{200b}";
    let data = sandbox.data(&format!(
        "text 'go {link}' --caption '{link}' --highlight '{link}' \
         --shape 'text:{link}' --repeat 60 -o a.svg"
    ));
    let settings = &data["recipe"]["settings"];
    let kept = [
        &settings["text"],
        &settings["caption"],
        &settings["highlight"],
        &settings["shape"]["name"],
    ];
    assert_eq!(kept, ["go home", "home", "home", "text:home"]);
    assert!(!sandbox.text("a.svg").contains("secret"));
}
