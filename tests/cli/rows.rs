//! The rows layout, as the command offers it.

use serde_json::Value;

use crate::sandbox::Sandbox;

const SENTENCE: &str = "'Take the long way round, Anna, and bring the whole story home.' --seed 1";

fn layout(data: &Value) -> &str {
    data["recipe"]["settings"]["layout"].as_str().unwrap()
}

fn inked_pixels(sandbox: &Sandbox, flags: &str) -> usize {
    sandbox.ok(&format!(
        "text {SENTENCE} {flags} --size 600 --background transparent -o art.png"
    ));
    sandbox
        .picture("art.png")
        .pixels()
        .filter(|pixel| pixel[3] > 127)
        .count()
}

#[test]
fn the_text_and_the_flags_choose_the_layout() {
    let sandbox = Sandbox::new();
    for (flags, expected) in [
        ("'Go on'", "grid"),
        ("'Go on' --wave 0.3", "rows"),
        ("'Go on' --method spiral", "flow"),
        ("'Go on' --upright", "flow"),
        ("'Go on' --photo inputs/plain.png --detail 200", "rows"),
        (
            "'Go on' --photo inputs/plain.png --detail 200 --animate search --frames 1 -o a.png",
            "flow",
        ),
    ] {
        assert_eq!(
            layout(&sandbox.data(&format!("text {flags}"))),
            expected,
            "{flags}"
        );
    }
    sandbox.refused("text --layout rows --fill 0.5", "--fill");
    sandbox.refused("text --layout grid --wave 0.5", "--layout rows");
}

#[test]
#[ignore = "needs installed fonts for Arabic and Japanese"]
fn joining_scripts_take_rows_and_japanese_breaks_between_characters() {
    let sandbox = Sandbox::new();
    let arabic = sandbox.data("text 'الطريق إلى البيت طويل والليل جميل' --seed 1");
    let x = |word: usize, letter: usize| {
        arabic["words"][word]["letters"][letter]["x"]
            .as_f64()
            .unwrap()
    };
    assert!(layout(&arabic) == "rows" && x(0, 0) > x(0, 2));
    assert_eq!(
        layout(&sandbox.data("text 'الطريق إلى البيت' --fill 0.8")),
        "grid"
    );

    let japanese = "ふるいけやかわずとびこむみずのおとしずかさやいわにしみいるせみのこえ";
    let data = sandbox.data(&format!("text {japanese} --layout rows --seed 1"));
    let runs: Vec<&str> = data["words"]
        .as_array()
        .unwrap()
        .iter()
        .map(|word| word["text"].as_str().unwrap())
        .collect();
    assert!(runs.len() >= 4 && runs.concat() == japanese);
}

#[test]
#[ignore = "needs an installed font for Chinese"]
fn rows_highlight_a_word_inside_a_chinese_sentence_and_the_grid_says_why_it_cannot() {
    let sandbox = Sandbox::new();
    let command = "text 床前明月光，疑是地上霜。举头望明月，低头思故乡。 --highlight 明月 --highlight-color red --seed 1";
    let data = sandbox.data(&format!("{command} --layout rows"));
    let words = data["words"].as_array().unwrap().iter();
    let highlighted: String = words
        .filter(|word| word["color"] == "#ff0000")
        .map(|word| word["text"].as_str().unwrap())
        .collect();
    assert_eq!(highlighted, "明月明月，");
    sandbox.refused(command, "is only a part of '床前明月光'");
}

#[test]
fn links_can_be_left_out_and_widened_in_every_layout() {
    let sandbox = Sandbox::new();
    for layout in ["grid", "words", "rows", "flow"] {
        let [thin, wide] = [0.5, 2.0].map(|width| {
            // The letters are thin, because in rows they shrink to make room for a bold line.
            inked_pixels(
                &sandbox,
                &format!("--layout {layout} --weight 100 --line-width {width}"),
            )
        });
        assert!(thin + 500 < wide, "{layout}");
    }
    for layout in ["rows", "flow"] {
        sandbox.ok(&format!(
            "text {SENTENCE} --layout {layout} --links none --marks none -o art.svg"
        ));
        assert!(
            !sandbox.text("art.svg").contains("stroke-width"),
            "{layout}"
        );
    }
}

#[test]
fn rows_are_saved_and_have_the_keys_of_flow() {
    let sandbox = Sandbox::new();
    let keys = |data: &Value| {
        data.as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    let flow = sandbox.data(&format!("text {SENTENCE} --layout flow"));
    let rows = sandbox.data(&format!(
        "text {SENTENCE} --layout rows --shape heart --highlight Anna --palette teal -o art.png"
    ));
    assert_eq!(keys(&rows), keys(&flow));
    for flags in [
        "--size A4",
        "--plotter",
        "--style ribbon --palette paper",
        "--weight 800",
    ] {
        assert_eq!(
            sandbox.data(&format!("redo art.png {flags}"))["recipe"]["solved"],
            rows["recipe"]["solved"],
            "{flags}"
        );
    }
    // The width of Lexend Deca changes less with its weight than that of Fraunces, so its rows survive a larger step.
    let sans = sandbox.data(&format!("text {SENTENCE} --layout rows --shape heart --highlight Anna --font 'Lexend Deca' -o sans.png"));
    assert_eq!(
        sandbox.data("redo sans.png --weight 700")["recipe"]["solved"],
        sans["recipe"]["solved"]
    );
}

#[test]
fn a_title_is_saved_with_its_rows() {
    let sandbox = Sandbox::new();
    let text = "'We walked out past the last house, where the river bends and the hills roll on like waves, until the stars came out.'";
    let first = sandbox.data(&format!(
        "text {text} --layout rows --shape circle --seed 1 -o art.png"
    ));
    assert!(first["recipe"]["solved"][0]["rows"]["titles"][0].is_u64());
    assert_eq!(sandbox.data("redo art.png")["words"], first["words"]);
}

#[test]
fn a_cut_file_and_pens_by_role_have_just_the_palettes_colours() {
    let sandbox = Sandbox::new();
    for (flags, attribute) in [("--cut", "fill"), ("--plotter --pens-by role", "stroke")] {
        sandbox.ok(&format!(
            "text {SENTENCE} --layout rows --size A3 --palette red,navy {flags} -o art.svg"
        ));
        let svg = sandbox.text("art.svg");
        let mut colors: Vec<&str> = svg
            .split(&format!(" {attribute}=\"#"))
            .skip(1)
            .map(|rest| &rest[..6])
            .collect();
        colors.sort();
        colors.dedup();
        assert_eq!(colors, ["000080", "ff0000"], "{flags}");
    }
}
