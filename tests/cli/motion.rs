//! Loops, and how long a film lasts.

use crate::sandbox::{PICTURES, Sandbox};

#[test]
fn a_loop_starts_on_the_still_and_lights_a_part_that_moves() {
    let sandbox = Sandbox::new();
    for picture in PICTURES {
        sandbox.ok(&format!("{picture} --seed 3 --size 200 -o still.png"));
        sandbox.ok("redo still.png --animate loop --frames 4 -o loop.png");
        let still = sandbox.picture("still.png");
        let frames = [1, 2, 3, 4].map(|frame| sandbox.picture(&format!("loop-000{frame}.png")));
        assert!(
            frames[0] == still && frames[1] != frames[2] && frames[2] != frames[3],
            "{picture}"
        );
        let lit = frames[2]
            .pixels()
            .zip(still.pixels())
            .filter(|(now, was)| now[2].abs_diff(was[2]) > 16);
        assert!(lit.count() < 200 * 200 / 5, "{picture}");
    }
}

#[test]
fn a_film_lasts_its_duration_and_holds_within_that() {
    let sandbox = Sandbox::new();
    for (flags, whole, last) in [
        ("--duration 2s --hold 500ms", 200, 40),
        ("--duration 2", 200, 30),
        ("--duration 1.5s --animate loop", 150, 10),
        ("--frames 5 --hold 0s", 50, 10),
    ] {
        sandbox.ok(&format!(
            "text Go --size 60 --seed 1 --fps 10 {flags} -o art.gif"
        ));
        let file = sandbox.read("art.gif");
        let mut decoder = gif::Decoder::new(&file[..]).unwrap();
        let delays: Vec<u16> =
            std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
        assert_eq!(
            (delays.iter().sum::<u16>(), delays[delays.len() - 1]),
            (whole, last),
            "{flags}"
        );
    }
    sandbox.refused("text --duration 2s", "film");
    sandbox.refused("text --duration 2s --frames 9 -o new.gif", "leave one out");
    sandbox.refused("text --duration 2s --hold 2s -o new.gif", "longer");
    sandbox.refused("text --duration soon -o new.gif", "6s");
}

#[test]
fn a_film_opens_and_ends_on_the_finished_picture_and_moves_in_small_steps() {
    use image::AnimationDecoder;

    let sandbox = Sandbox::new();
    sandbox.ok("text --size 120 --seed 1 --frames 60 -o art.gif");
    let decoder =
        image::codecs::gif::GifDecoder::new(std::io::Cursor::new(sandbox.read("art.gif"))).unwrap();
    let frames: Vec<_> = decoder
        .into_frames()
        .map(|frame| frame.unwrap().into_buffer())
        .collect();
    let inks: Vec<usize> = frames
        .iter()
        .map(|frame| {
            frame
                .pixels()
                .filter(|&&pixel| pixel != frame[(0, 0)])
                .count()
        })
        .collect();
    assert!(
        frames.len() == 60 && frames[0] == frames[59] && inks.iter().any(|&ink| 20 * ink < inks[0])
    );
    assert!(
        inks.windows(2)
            .all(|pair| 4 * pair[0].abs_diff(pair[1]) < inks[0]),
        "{inks:?}"
    );
}
