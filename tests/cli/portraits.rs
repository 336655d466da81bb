//! Portraits. `inputs/plain.png` is a shaded red ball, left of the middle, on a pale background.

use image::{DynamicImage, RgbaImage};
use serde_json::Value;

use crate::likeness::likeness;
use crate::sandbox::Sandbox;

const BALL: &str = "--photo inputs/plain.png --seed 1";

fn points(data: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(data["line"].clone()).unwrap()
}

/// The mean colour of a patch a tenth of the page wide and tall, centred on `x` and `y`, which are shares from 0 to 1.
fn mean(picture: &RgbaImage, x: f64, y: f64) -> [u8; 4] {
    let (width, height) = picture.dimensions();
    let corner = |share: f64, side: u32| ((share - 0.05) * f64::from(side)) as u32;
    let part = DynamicImage::from(picture.clone()).crop_imm(
        corner(x, width),
        corner(y, height),
        width / 10,
        height / 10,
    );
    part.thumbnail_exact(1, 1).into_rgba8()[(0, 0)].0
}

#[test]
fn every_kind_is_a_positive_likeness_on_light_and_dark() {
    let sandbox = Sandbox::new();
    let photo = sandbox.picture("inputs/plain.png");
    for (flags, least) in [
        ("text --detail 6k", 0.95),
        ("text --detail 6k --background black", 0.85),
        ("text --detail 6k --font Vollkorn", 0.9),
        ("text --detail 6k --layout grid", 0.9),
        ("text --detail 6k --layout words", 0.7),
        ("walk --detail 6k", 0.95),
        ("walk --detail 6k --palette chalk", 0.95),
        ("walk --detail 9k --tone density", 0.9),
    ] {
        sandbox.ok(&format!("{flags} {BALL} -o art.png"));
        let portrait = sandbox.picture("art.png");
        assert_eq!(portrait.width() * 2, portrait.height() * 3, "{flags}");
        let likeness = likeness(&photo, &portrait);
        assert!(likeness >= least, "{flags}: {likeness}");
    }
}

#[test]
fn the_line_never_crosses_itself() {
    let sandbox = Sandbox::new();
    let frames = ["", "--shape heart", "--shape ring", "--size 300x900"];
    for (seed, frame) in frames.iter().enumerate() {
        for kind in [
            "walk --detail 700",
            "walk --tone density --detail 900",
            "text --detail 600",
        ] {
            let line = points(&sandbox.data(&format!(
                "{kind} {frame} --photo inputs/plain.png --seed {seed}"
            )));
            let parts = |one: &[[f64; 2]], other: &[[f64; 2]]| {
                let side = |[x, y]: [f64; 2]| {
                    (one[1][0] - one[0][0]) * (y - one[0][1])
                        - (one[1][1] - one[0][1]) * (x - one[0][0])
                };
                side(other[0]) * side(other[1]) < 0.0
            };
            assert!(line.len() > 500);
            for (index, one) in line.windows(2).enumerate() {
                let crosses = |other| parts(one, other) && parts(other, one);
                assert!(!line[index + 2..].windows(2).any(crosses), "{kind} {frame}");
            }
        }
    }
}

#[test]
fn a_line_is_one_outline_and_a_plot_one_stroke() {
    let sandbox = Sandbox::new();
    for flags in ["--detail 2k", "--plotter --size A6 --pen-width 0.8mm"] {
        sandbox.ok(&format!("walk {BALL} {flags} -o art.svg"));
        let svg = sandbox.text("art.svg");
        let (_, path) = svg.split_once(" d=\"").unwrap();
        assert_eq!(
            (svg.matches("<path").count(), path.matches('M').count()),
            (1, 1),
            "{flags}"
        );
    }
    let length = |pen| points(&sandbox.data(&format!("redo art.svg --pen-width {pen}"))).len();
    assert!(length("0.4mm") > 3 * length("0.8mm"));
}

#[test]
fn photos_as_people_have_them_give_the_same_portrait() {
    let sandbox = Sandbox::new();
    let photo = sandbox.picture("inputs/plain.png");
    for file in ["turned.jpg", "cmyk.jpg", "grey-16.png", "lossy.webp"] {
        sandbox.ok(&format!(
            "walk --photo inputs/{file} --detail 4k --seed 1 -o art.png"
        ));
        assert!(
            likeness(&photo, &sandbox.picture("art.png")) > 0.95,
            "{file}"
        );
    }
    DynamicImage::from(photo)
        .thumbnail(60, 60)
        .save(sandbox.path("small.png"))
        .unwrap();
    assert!(
        sandbox
            .ok("walk --photo small.png --detail 200")
            .err
            .contains("60x40")
    );
    assert!(
        sandbox
            .ok("text --shape inputs/plain.png")
            .err
            .contains("--photo")
    );
    sandbox.write("phone.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    sandbox.refused("walk --photo phone.heic", "damaged");
    sandbox.refused("walk --focus 0,0", "--photo");
}

#[test]
fn a_portrait_reopens_without_its_photo_and_keeps_none_of_its_metadata() {
    let sandbox = Sandbox::new();
    assert!(sandbox.text("inputs/turned.jpg").contains("Secret Lane"));
    sandbox.ok("text --photo inputs/turned.jpg --detail 500 --color-by picture --caption Ball --highlight walk -o art.png -o art.json");
    std::fs::remove_dir_all(sandbox.path("inputs")).unwrap();
    sandbox.ok("redo art.json -o again.png");
    assert!(sandbox.read("art.png") == sandbox.read("again.png"));
    let data: Value = serde_json::from_slice(&sandbox.read("art.json")).unwrap();
    let kept: Vec<_> = data["recipe"]["settings"]["photo"]
        .as_object()
        .unwrap()
        .keys()
        .collect();
    assert_eq!(kept, ["colors", "frame", "sha256", "tones"]);
    assert!(
        !sandbox.text("art.json").contains("Secret")
            && !sandbox.text("art.json").contains("turned")
    );
    sandbox.ok("redo art.png --seeds 1..2 --sheet -o sheet.png");
    sandbox.ok("redo art.png --layout flow --size 200 --animate search --frames 4 -o search.gif");
}

#[test]
fn the_crop_follows_its_focus_and_colours_follow_the_picture() {
    let sandbox = Sandbox::new();
    let middle = |flags: &str| {
        sandbox.ok(&format!(
            "walk {BALL} --detail 2k --size 300x600 {flags} -o art.png"
        ));
        mean(&sandbox.picture("art.png"), 0.5, 0.5)
    };
    let [ball, brighter] =
        ["", "--brightness 2"].map(|more| middle(&format!("--focus 0.38,0.5 {more}")));
    assert!(
        ball[1] + 20 < brighter[1] && ball != middle("--focus 1,0.5"),
        "{ball:?} {brighter:?}"
    );
    let [red, green, ..] = middle("--focus 0.38,0.5 --color-by picture");
    assert!(red > green + 20 && ball[0].abs_diff(ball[1]) < 8);
}

#[test]
fn transparent_parts_stay_empty() {
    let sandbox = Sandbox::new();
    let mut photo = sandbox.picture("inputs/plain.png");
    for (x, y, pixel) in photo.enumerate_pixels_mut() {
        pixel[3] = if x > 180 && y < 100 { 0 } else { 255 };
    }
    photo.save(sandbox.path("cut.png")).unwrap();
    for kind in ["text", "text --layout grid", "walk", "walk --tone density"] {
        sandbox.ok(&format!(
            "{kind} --photo cut.png --detail 1500 --seed 1 --background transparent -o art.png"
        ));
        let picture = sandbox.picture("art.png");
        assert!(
            mean(&picture, 0.8, 0.25)[3] == 0 && mean(&picture, 0.4, 0.6)[3] > 20,
            "{kind}"
        );
    }
}
