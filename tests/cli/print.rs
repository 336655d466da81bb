//! Captions, emphasis, verse, margins and bleed.

use serde_json::Value;

use crate::sandbox::Sandbox;

const VOWS: &str =
    "'Dear Eleanor, here is my hand. Thomas: here is mine, and the long way home, dear ELEANOR!'";
const LAYOUTS: [&str; 3] = ["grid", "words", "flow"];

fn words(data: &Value) -> &[Value] {
    data["words"].as_array().unwrap()
}

fn of_letters(word: &Value, key: &str) -> Vec<f64> {
    word["letters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|letter| letter[key].as_f64().unwrap())
        .collect()
}

/// The first and last column and row that have a pixel of another colour than the corner's.
fn inked(picture: &image::RgbaImage) -> [u32; 4] {
    let ink = picture
        .enumerate_pixels()
        .filter(|(_, _, pixel)| *pixel != picture.get_pixel(0, 0));
    ink.fold(
        [u32::MAX, u32::MAX, 0, 0],
        |[left, top, right, bottom], (x, y, _)| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        },
    )
}

#[test]
fn highlighted_words_alone_have_their_colour_and_read_level() {
    let sandbox = Sandbox::new();
    for (layout, seed) in LAYOUTS
        .into_iter()
        .flat_map(|layout| [1, 2, 3].map(|seed| (layout, seed)))
    {
        let data = sandbox.data(&format!(
            "text {VOWS} --layout {layout} --seed {seed} --palette gold,teal,pink \
             --highlight 'eleanor, Long way' --highlight-color gold"
        ));
        let marked: Vec<&Value> = words(&data)
            .iter()
            .filter(|word| word["color"] == "#ffd700")
            .collect();
        let spelt: Vec<String> = marked
            .iter()
            .map(|word| word["text"].as_str().unwrap().trim().to_lowercase())
            .collect();
        assert_eq!(spelt, ["eleanor,", "long", "way", "eleanor!"], "{layout}");
        for word in marked {
            assert!(
                layout != "words"
                    || of_letters(word, "y")
                        .windows(2)
                        .all(|pair| pair[0] == pair[1])
            );
            assert!(
                of_letters(word, "angle")
                    .iter()
                    .all(|angle| angle.abs() <= 61.0)
            );
        }
    }
    sandbox.refused(
        &format!("text {VOWS} --highlight Elinor"),
        "nearest is 'eleanor'",
    );
    sandbox.refused("text --highlight-color gold", "--highlight");
    sandbox.refused("text --highlight line --palette black", "--highlight-color");
}

#[test]
fn colours_follow_lines_sentences_and_stanzas_however_lines_end() {
    let sandbox = Sandbox::new();
    for (layout, end) in LAYOUTS.into_iter().zip(["\n", "\r\n", "\r"]) {
        sandbox.write(
            "verse.txt",
            "\nGo on\nand on. Stop\n \nRest now\n".replace('\n', end),
        );
        for (unit, changes) in [
            ("line", &[2, 5][..]),
            ("sentence", &[4]),
            ("stanza", &[5]),
            ("gradient", &[1, 2, 3, 4, 5, 6]),
        ] {
            let data = sandbox.data(&format!(
                "text --file verse.txt --layout {layout} --color-by {unit} --seed 1"
            ));
            let words = words(&data);
            let found: Vec<usize> = (1..words.len())
                .filter(|&word| words[word]["color"] != words[word - 1]["color"])
                .collect();
            assert_eq!(found, changes, "{layout} {unit}");
        }
    }
    sandbox.refused("text --style letters --color-by line", "one colour");
}

#[test]
fn marked_breaks_tell_a_space_a_line_and_a_stanza_apart() {
    let sandbox = Sandbox::new();
    for layout in LAYOUTS {
        let ink = [" ", "\n", "\n\n"].map(|between| {
            sandbox.write("verse.txt", format!("Go on{between}and on"));
            sandbox.ok(&format!("text --file verse.txt --layout {layout} --breaks mark --seed 1 --size 400 -o art.png"));
            let picture = sandbox.picture("art.png");
            picture.pixels().filter(|pixel| *pixel != picture.get_pixel(0, 0)).count()
        });
        assert!(ink[0] < ink[1] && ink[1] < ink[2], "{layout}: {ink:?}");
    }
    sandbox.refused("text --style colors --breaks mark", "no links");
}

#[test]
fn a_caption_stands_under_the_artwork_and_inside_the_margins() {
    let (sandbox, long) = (Sandbox::new(), "on and on ".repeat(60) + &"W".repeat(120));
    for mode in [
        "text",
        "text --layout flow",
        "walk --steps 2000",
        "voyage --style ribbon",
        "duel",
    ] {
        let command = format!(
            "{mode} --caption 'Ünï & Co' --caption '{long}' --size 600x800 --margin 40 --seed 1"
        );
        sandbox.ok(&format!("{command} -o art.png"));
        let [left, _, right, bottom] = inked(&sandbox.picture("art.png"));
        assert!(
            left >= 30 && right < 570 && (745..760).contains(&bottom),
            "{mode}: {left} {right} {bottom}"
        );
        sandbox.ok("redo art.png -o again.png");
        assert_eq!(sandbox.read("art.png"), sandbox.read("again.png"), "{mode}");
    }
    let lowest = |flags: &str| {
        let data = sandbox.data(&format!("text --size 600 --seed 1 {flags}"));
        words(&data)
            .iter()
            .flat_map(|word| of_letters(word, "y"))
            .fold(0.0, f64::max)
    };
    assert!(lowest("--caption One --caption Two") < 470.0 && lowest("") > 500.0);
    sandbox.refused("text --caption-font Vollkorn", "--caption");
    sandbox.refused(&format!("text --caption {}", "a".repeat(1001)), "1,000");
}

#[test]
fn margins_go_clockwise_from_the_top() {
    let sandbox = Sandbox::new();
    for (margins, [left, top, right, bottom]) in [
        ("'20 200'", [200, 20, 400, 580]),
        ("'10px 50px 250px 150px'", [150, 10, 550, 350]),
        ("5%,25%", [150, 30, 450, 570]),
    ] {
        sandbox.ok(&format!(
            "walk --layout flow --steps 900 --size 600 --seed 1 --margin {margins} -o art.png"
        ));
        let found = inked(&sandbox.picture("art.png"));
        let gaps = [
            found[0].checked_sub(left),
            found[1].checked_sub(top),
            u32::checked_sub(right, found[2]),
            u32::checked_sub(bottom, found[3]),
        ];
        assert!(
            gaps.iter().all(|gap| gap.is_some_and(|gap| gap < 25)),
            "{margins}: {found:?}"
        );
    }
    sandbox.refused("text --margin '1% 2% 3% 4% 5%'", "one to four");
}

#[test]
fn bleed_and_crop_marks_surround_the_same_picture() {
    let sandbox = Sandbox::new();
    // At this resolution a millimetre is five pixels.
    let page = "text --size 100x120mm --dpi 127 --seed 1";
    sandbox.ok(&format!("{page} -o plain.png"));
    sandbox.ok(&format!(
        "{page} --bleed 3mm --crop-marks -o cut.png -o cut.pdf"
    ));
    let (plain, cut) = (sandbox.picture("plain.png"), sandbox.picture("cut.png"));
    assert_eq!(cut.dimensions(), (610, 710));
    // Bands split the curves at different rows in the two pictures, which changes the anti-aliasing a little.
    let differs = |(x, y, pixel): (u32, u32, &image::Rgba<u8>)| {
        pixel[0].abs_diff(cut.get_pixel(x + 55, y + 55)[0]) > 24
    };
    assert!(!plain.enumerate_pixels().any(differs));
    assert_eq!(cut.get_pixel(40, 300), plain.get_pixel(0, 0));
    assert_eq!(cut.get_pixel(39, 300).0, [255; 4]);
    assert!(cut.get_pixel(10, 55)[0] < 160);

    let pdf = String::from_utf8_lossy(&sandbox.read("cut.pdf")).into_owned();
    let millimetres = |name: &str| -> Vec<f64> {
        let numbers = pdf
            .split_once(&format!("/{name} ["))
            .unwrap()
            .1
            .split(']')
            .next()
            .unwrap();
        numbers
            .split(' ')
            .map(|points| (points.parse::<f64>().unwrap() * 254.0 / 72.0).round() / 10.0)
            .collect()
    };
    assert_eq!(millimetres("TrimBox"), [11.0, 11.0, 111.0, 131.0]);
    assert_eq!(millimetres("BleedBox"), [8.0, 8.0, 114.0, 134.0]);
    sandbox.refused("text --bleed 3", "3mm");
}
