//! Finding and cutting out a portrait's sitter. `inputs/sitter.jpg` is a drawing of one person in a room.

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use crate::sandbox::Sandbox;

/// The crop that the command reports, as X, Y, W and H, and the rest of its line.
fn reported(sandbox: &Sandbox, flags: &str) -> ([f64; 4], String) {
    let said = sandbox
        .ok(&format!(
            "text {flags} --detail 1500 --seed 1 --background transparent -o art.png"
        ))
        .err;
    let (crop, rest) = said
        .strip_prefix("cropped to ")
        .expect(&said)
        .split_once(' ')
        .unwrap();
    let shares: Vec<f64> = crop
        .split(',')
        .map(|share| share.parse().unwrap())
        .collect();
    (shares.try_into().unwrap(), rest.trim().to_owned())
}

/// Saves a wide grey picture with a copy of the sitter at each x.
fn group(sandbox: &Sandbox, places: &[i64]) {
    let sitter = imageops::resize(
        &sandbox.picture("inputs/sitter.jpg"),
        400,
        400,
        FilterType::Triangle,
    );
    let mut photo = RgbaImage::from_pixel(1600, 900, Rgba([170, 176, 170, 255]));
    places
        .iter()
        .for_each(|&x| imageops::overlay(&mut photo, &sitter, x, 500));
    photo.save(sandbox.path("group.png")).unwrap();
}

fn has_ink_in_a_top_corner(sandbox: &Sandbox) -> bool {
    let picture = sandbox.picture("art.png");
    let side = picture.width() / 7;
    imageops::crop_imm(&picture, 0, 0, side, side)
        .to_image()
        .pixels()
        .any(|pixel| pixel[3] > 0)
}

#[test]
fn the_crop_finds_a_small_sitter_off_centre_and_keeps_a_couple_together() {
    let sandbox = Sandbox::new();
    group(&sandbox, &[1150]);
    let ([x, y, width, _], rest) = reported(&sandbox, "--photo group.png");
    assert!(
        x > 0.7 && y > 0.45 && width < 0.25 && rest.starts_with("round 1 face,"),
        "{x} {y} {width} {rest}"
    );
    group(&sandbox, &[300, 700]);
    let ([x, _, width, _], rest) = reported(&sandbox, "--photo group.png");
    assert!(
        x < 0.27 && x + width > 0.6 && width < 0.55 && rest.starts_with("round 2 faces,"),
        "{x} {width} {rest}"
    );
}

#[test]
fn the_background_is_cut_out_unless_that_is_turned_off() {
    let sandbox = Sandbox::new();
    assert!(
        reported(&sandbox, "--photo inputs/sitter.jpg")
            .1
            .ends_with("cut out the background")
    );
    assert!(!has_ink_in_a_top_corner(&sandbox));
    assert!(
        reported(&sandbox, "--photo inputs/sitter.jpg --cutout none")
            .1
            .ends_with("with the background")
    );
    assert!(has_ink_in_a_top_corner(&sandbox));
}

#[test]
fn a_backdrop_hides_the_room_also_when_the_portrait_is_redone_in_more_detail() {
    let sandbox = Sandbox::new();
    // The room is coloured and the backdrop is grey, so the colour of the top rows tells them apart.
    let shows_the_room = |command: &str| {
        sandbox.ok(command);
        let picture = sandbox.picture("art.png");
        let top =
            imageops::crop_imm(&picture, 0, 0, picture.width(), picture.height() / 8).to_image();
        top.pixels().any(|pixel| pixel[0].abs_diff(pixel[2]) > 12)
    };
    let command = "text --photo inputs/sitter.jpg --crop none --color-by picture --marks none --background black --detail 1500 -o art.png";
    assert!(shows_the_room(&format!("{command} --cutout none")));
    assert!(!shows_the_room(&format!("{command} --cutout backdrop")));
    assert!(!shows_the_room("redo art.png --detail 9000 -o art.png"));
}

#[test]
fn a_close_up_gets_a_backdrop_unless_the_cut_out_is_asked_for() {
    let sandbox = Sandbox::new();
    for (cutout, is_whole) in [("auto", true), ("on", false)] {
        let data = sandbox.data(&format!("text --photo inputs/sitter.jpg --crop 0.33,0.25,0.34,0.5 --cutout {cutout} --detail 1500"));
        let frame = &data["recipe"]["settings"]["photo"]["frame"];
        assert_eq!(
            [frame["outline"].is_null(), !frame["sitter"].is_null()],
            [is_whole; 2],
            "{cutout}"
        );
    }
}

#[test]
fn a_given_crop_is_kept_and_a_picture_without_a_face_stays_whole() {
    let sandbox = Sandbox::new();
    for (flags, aspect) in [
        ("plain.png", 1.5),
        ("sitter.jpg --crop none --cutout none", 1.0),
        ("sitter.jpg --crop 0,0,1,0.5", 2.0),
    ] {
        let said = sandbox
            .ok(&format!(
                "walk --photo inputs/{flags} --detail 500 -o art.png"
            ))
            .err;
        let (width, height) = sandbox.picture("art.png").dimensions();
        assert!(
            said.is_empty() && (f64::from(width) / f64::from(height) - aspect).abs() < 0.01,
            "{flags}: {said}"
        );
    }
    sandbox.refused(
        "walk --photo inputs/sitter.jpg --crop 0.8,0,0.5,1",
        "X,Y,W,H",
    );
    sandbox.refused(
        "walk --photo inputs/sitter.jpg --crop 0,0,1,1 --focus 0,0",
        "leave one out",
    );
}

#[test]
fn the_crop_and_the_cut_out_are_saved() {
    let sandbox = Sandbox::new();
    reported(&sandbox, "--photo inputs/sitter.jpg");
    std::fs::remove_dir_all(sandbox.path("inputs")).unwrap();
    assert_eq!(sandbox.ok("redo art.png -o again.png").err, "");
    assert!(sandbox.read("art.png") == sandbox.read("again.png"));
}
