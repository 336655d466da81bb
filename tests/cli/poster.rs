//! Weight, letter size, punctuation, marks and the choosing of seeds.

use serde_json::Value;

use crate::sandbox::Sandbox;

const SIGN: &str = "'“Warm bread, 2.50!” Don’t wait.'";

fn letters(data: &Value) -> Vec<&Value> {
    let words = data["words"].as_array().unwrap();
    words
        .iter()
        .flat_map(|word| word["letters"].as_array().unwrap())
        .collect()
}

fn spelt(data: &Value) -> String {
    letters(data)
        .iter()
        .map(|letter| letter["text"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join("|")
}

fn ink(sandbox: &Sandbox, arguments: &str) -> u64 {
    sandbox.ok(&format!(
        "{arguments} --size 500 --background transparent -o ink.png"
    ));
    sandbox
        .picture("ink.png")
        .pixels()
        .map(|pixel| u64::from(pixel[3]))
        .sum()
}

#[test]
fn weight_is_real_in_every_layout() {
    let sandbox = Sandbox::new();
    for layout in ["grid", "words", "flow"] {
        let text = format!("text {SIGN} --layout {layout} --seed 1 --style colors --marks none");
        let [thin, black] =
            [100, 900].map(|weight| ink(&sandbox, &format!("{text} --weight {weight}")));
        assert!(black > 3 * thin, "{layout}");
        let data = sandbox.data(&format!("{text} --weight 850"));
        assert!(letters(&data).iter().all(|letter| letter["weight"] == 850));
        assert_eq!(sandbox.data("redo data.json")["words"], data["words"]);
    }
    sandbox.refused("text --weight 950", "100 to 900");
    sandbox.refused("text --weight 800 --plotter", "single strokes");
    let ran = sandbox.ok("text --font 'Dancing Script' --weight 100 --size 300");
    assert!(ran.err.contains("no nearer"), "{}", ran.err);
}

#[test]
fn a_font_is_found_by_any_of_its_names_and_a_variable_one_is_regular() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "variable.ttf",
        include_bytes!("../../fonts/LexendDeca-Variable.ttf"),
    );
    for (font, weight) in [
        ("variable.ttf", 400),
        ("'Lexend Deca'", 500),
        ("'lexend deca extrabold'", 800),
        ("LexendDeca-Thin", 100),
        ("'Vollkorn Medium'", 500),
    ] {
        let data = sandbox.data(&format!("text Go --font {font}"));
        assert_eq!(letters(&data)[0]["weight"], weight, "{font}");
        assert_eq!(
            sandbox.data("redo data.json")["words"],
            data["words"],
            "{font}"
        );
    }
}

#[test]
fn letters_grow_until_they_would_touch() {
    let sandbox = Sandbox::new();
    for layout in ["grid", "words", "flow"] {
        let size = |factor: &str| {
            let data = sandbox.data(&format!(
                "text 'Tell it to the hills' --layout {layout} --seed 1 --letter-size {factor}"
            ));
            letters(&data)[1]["size"].as_f64().unwrap() / data["pitch"].as_f64().unwrap()
        };
        assert!(
            size("0.6") < 0.8 * size("1") && size("115%") > size("1"),
            "{layout}"
        );
    }
    let ran = sandbox.ok("text --style ribbon --letter-size 1.6 --size 300");
    assert!(ran.err.contains("held at 1.17"), "{}", ran.err);
}

#[test]
fn punctuation_takes_a_cell_or_hangs_or_goes() {
    let sandbox = Sandbox::new();
    for layout in ["grid", "words"] {
        for (how, expected) in [
            (
                "cell",
                "“|W|A|R|M|B|R|E|A|D|,|2|.|5|0|!|”|D|O|N|’|T|W|A|I|T|.",
            ),
            ("attach", "“W|A|R|M|B|R|E|A|D,|2.|5|0!”|D|O|N’|T|W|A|I|T."),
        ] {
            let data = sandbox.data(&format!(
                "text {SIGN} --layout {layout} --punctuation {how}"
            ));
            assert_eq!(spelt(&data), expected, "{layout}");
            assert_eq!(spelt(&sandbox.data("redo data.json")), expected);
        }
    }
    for layout in ["grid", "words", "flow"] {
        let data = sandbox.data(&format!(
            "text {SIGN} --layout {layout} --case upper --punctuation drop"
        ));
        assert_eq!(spelt(&data).replace('|', ""), "WARMBREAD2.50DONTWAIT");
    }
    sandbox.refused("text '?!' --punctuation drop", "only punctuation");
    sandbox.refused("text --layout flow --punctuation cell", "no cells");
}

#[test]
fn marks_stand_on_letters_in_the_palettes_colours() {
    let sandbox = Sandbox::new();
    let text = "text '“Go.”' --grid 5x1 --size 1000x200 --margin 0 --style ribbon --palette red,blue --background white --seed 1";
    let is_band_red = sandbox.data(&format!("{text} -o marks.png"))["colors"][0] == "#ff0000";
    let [red, green, blue, _] = sandbox.picture("marks.png").get_pixel(300, 30).0;
    assert_eq!(
        [red, green, blue],
        if is_band_red {
            [0, 0, 255]
        } else {
            [255, 0, 0]
        }
    );
}

#[test]
fn seeds_may_be_listed() {
    let sandbox = Sandbox::new();
    sandbox.ok("text --size 100 --seeds 3,18,26..27,3 -o art.png");
    assert_eq!(
        sandbox.list(""),
        ["art-18.png", "art-26.png", "art-27.png", "art-3.png"]
    );
    sandbox.ok("text --size 300 --seeds 1,5,200..201 --sheet -o sheet.png");
    sandbox.ok("redo sheet.png -o again.png");
    assert!(sandbox.read("sheet.png") == sandbox.read("again.png"));
    sandbox.refused("text --seeds 3,,4", "3,18,26");
    sandbox.refused("text --seeds 1..4 --best 5", "--seeds 1..500");
    sandbox.refused("text --best 5", "--seeds 1..500");
}

#[test]
fn the_best_random_walks_cover_more_of_the_page_than_the_rest() {
    let sandbox = Sandbox::new();
    let walk = "walk --steps 50k --size 160 --background transparent --seeds 1..24";
    sandbox.ok(&format!("{walk} -o all/a.png"));
    sandbox.ok(&format!("{walk} --best 4 -o best/a.png"));
    let covered = |name: &String| {
        sandbox
            .picture(&format!("all/{name}"))
            .pixels()
            .filter(|pixel| pixel[3] > 64)
            .count()
    };
    let mut all: Vec<usize> = sandbox.list("all").iter().map(covered).collect();
    all.sort();
    let best = sandbox.list("best");
    assert_eq!(best.len(), 4);
    assert!(best.iter().all(|name| covered(name) > all[all.len() / 2]));
}
