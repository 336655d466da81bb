use serde_json::json;

use crate::sandbox::{PICTURES, Sandbox, finish};

#[test]
fn the_main_job_makes_one_png_and_never_overwrites_it() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok("text 'A line goes out for a walk' --seed 7 --palette ember");
    assert_eq!(
        (ran.out.replace('\\', "/").as_str(), ran.err.as_str()),
        ("output/text-7.png\n", "")
    );
    let picture = sandbox.picture("output/text-7.png");
    assert_eq!(
        (picture.dimensions(), picture.get_pixel(0, 0).0),
        ((1200, 1200), [0x16, 0x12, 0x1a, 255])
    );
    sandbox.ok("text Another --seed 7");
    assert_eq!(sandbox.list("output"), ["text-7-v2.png", "text-7.png"]);
    assert_eq!(sandbox.picture("output/text-7.png"), picture);
}

#[test]
fn a_seed_that_is_picked_is_printed_and_gives_the_same_picture() {
    let sandbox = Sandbox::new();
    let ran = sandbox.piped("text --size 200 -o picked.png", "");
    let seed = ran
        .out
        .lines()
        .next()
        .unwrap()
        .strip_prefix("seed: ")
        .unwrap();
    sandbox.ok(&format!("text --size 200 --seed {seed} -o given.png"));
    assert_eq!(sandbox.read("picked.png"), sandbox.read("given.png"));
}

#[test]
fn json_has_the_designs_keys() {
    let data = Sandbox::new()
        .data("text ' go   on ' --seed 3 --grid 5x1 --palette 'red,gold' --background navy");
    assert_eq!(
        data["path"],
        json!([[0, 0], [1, 0], [2, 0], [3, 0], [4, 0]])
    );
    assert_eq!(
        (&data["seed"], &data["grid"], &data["cells"]),
        (&json!(3), &json!([5, 1]), &json!(["G", "O", " ", "O", "N"]))
    );
    assert_eq!(
        (&data["palette"], &data["background"]),
        (&json!(["#ff0000", "#ffd700"]), &json!("#000080"))
    );
    assert!(data["colors"][0] == data["colors"][1] && data["colors"][1] != data["colors"][3]);
}

#[test]
fn json_places_words_letters_and_links_on_the_page() {
    let data = Sandbox::new()
        .data("text 'go on' --seed 3 --grid 5x1 --size 500x300 --margin 0 --palette red,gold");
    assert_eq!(
        (&data["page"], &data["pitch"]),
        (&json!([500, 300]), &json!(100.0))
    );
    let (word, link) = (&data["words"][1], data["links"][0].as_array().unwrap());
    assert_eq!(
        (&word["text"], &word["color"]),
        (&json!("ON"), &data["colors"][3])
    );
    // Lexend's capitals are 0.7 em tall, and are drawn 0.42 of a cell tall.
    assert_eq!(
        word["letters"][0],
        json!({ "text": "O", "x": 350.0, "y": 150.0, "size": 60.0, "angle": 0.0, "weight": 500 })
    );
    assert_eq!(
        [&link[0], &link[link.len() - 1]],
        [&json!([204.4, 150.0]), &json!([304.4, 150.0])]
    );
    assert_eq!(data["links"].as_array().unwrap().len(), 1);
}

#[test]
fn threads_do_not_change_a_byte() {
    let sandbox = Sandbox::new();
    for picture in PICTURES {
        for threads in [1, 2, 5] {
            sandbox.ok(&format!("{picture} --seed 2 --size 500 --threads {threads} -o {threads}.png -o {threads}.pdf"));
        }
        for format in ["png", "pdf"] {
            assert!(
                [2, 5]
                    .iter()
                    .all(|threads| sandbox.read(&format!("{threads}.{format}"))
                        == sandbox.read(&format!("1.{format}"))),
                "{picture}"
            );
        }
    }
}

#[test]
fn the_look_never_moves_a_letter_but_the_seed_does() {
    let sandbox = Sandbox::new();
    let path = |flags: &str| sandbox.data(&format!("text {flags}"))["path"].take();
    for flags in [
        "--palette riso",
        "--style ribbon",
        "--size 3000x3000",
        "--size 20x20cm --margin 1cm",
        "--font Manrope --plotter",
    ] {
        assert_eq!(
            path(&format!("--seed 5 {flags}")),
            path("--seed 5"),
            "{flags}"
        );
    }
    assert_ne!(path("--seed 6"), path("--seed 5"));
}

#[test]
fn the_page_grows_with_the_text_and_warns_when_it_cannot_be_read() {
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", "follow the line ".repeat(400));
    assert_eq!(
        sandbox.ok("text --file long.txt --seed 1 -o long.png").err,
        ""
    );
    assert!((3000..4000).contains(&sandbox.picture("long.png").width()));
    assert_eq!(
        sandbox
            .ok("text --file long.txt --seed 1 --margin 30% -o wide.png")
            .err,
        ""
    );
    assert!((6500..8500).contains(&image::image_dimensions(sandbox.path("wide.png")).unwrap().0));
    assert!(
        sandbox
            .ok("text --palette drunkard -o faint.json")
            .err
            .contains("#496a81 will be hard to read")
    );
    assert!(
        sandbox
            .ok("text --file long.txt --size 600 -o small.png")
            .err
            .contains("too small to read")
    );
}

#[test]
fn bad_flags_are_refused_with_a_remedy() {
    let sandbox = Sandbox::new();
    for (flags, says) in [
        ("--grid 3x3", "--grid 13x13"),
        ("--palette embr", "'ember'"),
        ("--style ribon", "'ribbon'"),
        ("--fill -1", "from 0.2 to 1"),
        ("--grid -3x4", "from 1x1"),
        ("--start -1,0", "is not"),
        ("--size -5x5", "from 1 to"),
        ("--sed 1", "--seed"),
        ("--threads 0", "from 1 to"),
        ("--size A0 --dpi 2400", "limit"),
        ("--size 100 --margin 60px", "no room"),
        ("--font 'No Such Family'", "TTF"),
        ("--method hilbert --start center", "corner"),
        ("--fps 12", "film"),
        ("--frames 3 -o a.svg", ".png"),
        ("--animate search", "--frames"),
        ("--encoding utf-8", "text files"),
        ("words --file inputs/utf8.txt", "only one"),
    ] {
        sandbox.refused(&format!("text {flags}"), says);
    }
}

#[test]
fn a_text_may_begin_with_a_dash() {
    let sandbox = Sandbox::new();
    for (words, cells) in [
        ("'-5 degrees' --seed 1", 10),
        ("--seed 1 '- a list'", 8),
        ("--quiet '--- ---'", 7),
    ] {
        assert_eq!(
            sandbox.data(&format!("text {words}"))["cells"]
                .as_array()
                .unwrap()
                .len(),
            cells,
            "{words}"
        );
    }
    sandbox.ok("text -o -1.png -- -word");
    assert!(sandbox.path("-1.png").exists());
}

#[test]
fn a_window_that_cannot_open_says_why() {
    let ran = Sandbox::new().piped("text --window", "");
    let (code, says) = if cfg!(feature = "window") {
        (1, "no display")
    } else {
        (2, "cargo sketch")
    };
    assert!(
        ran.code == Some(code) && ran.err.contains(says),
        "{}",
        ran.err
    );
}

#[test]
fn palettes_are_listed_with_swatches_on_a_terminal() {
    let sandbox = Sandbox::new();
    let plain = sandbox.ok("palettes").out;
    assert!(plain.lines().count() >= 12 && plain.starts_with("ember") && !plain.contains('\x1b'));
    assert!(
        finish(sandbox.command("palettes").env("CLICOLOR_FORCE", "1"), "")
            .out
            .contains("\x1b[38;2;255;98;80m██")
    );
}
