use std::collections::HashSet;
use std::io::Write;

use serde_json::Value;

use crate::sandbox::Sandbox;

fn expected(kind: &str) -> serde_json::Map<String, Value> {
    serde_json::from_str::<Value>(include_str!("../inputs/expected.json")).unwrap()[kind]
        .as_object()
        .unwrap()
        .clone()
}

/// A UTF-8 file as other programs and systems would save it.
fn resaved(original: &[u8]) -> Vec<Vec<u8>> {
    let Ok(text) = std::str::from_utf8(original) else {
        return vec![original.to_vec()];
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let windows = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
    vec![
        original.to_vec(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn every_text_gives_its_cells_however_it_is_saved() {
    let sandbox = Sandbox::new();
    for (name, cells) in expected("text") {
        for bytes in resaved(&sandbox.read(&format!("inputs/{name}"))) {
            sandbox.write("resaved", bytes);
            assert_eq!(
                sandbox.data("text --file resaved --case keep --layout grid")["cells"],
                cells,
                "{name}"
            );
        }
    }
}

#[test]
fn every_palette_gives_its_colours_however_it_is_saved() {
    let sandbox = Sandbox::new();
    for (name, palette) in expected("palettes") {
        for bytes in resaved(&sandbox.read(&format!("inputs/{name}"))) {
            sandbox.write("resaved", bytes);
            assert_eq!(
                sandbox.data("text a --palette resaved")["palette"],
                palette,
                "{name}"
            );
        }
    }
}

#[test]
fn every_voyage_gives_its_distances_however_it_is_saved() {
    let sandbox = Sandbox::new();
    for (name, distances) in expected("voyages") {
        for (bytes, rules) in resaved(&sandbox.read(&format!("inputs/{name}")))
            .into_iter()
            .zip(["heading", "waypoint"].iter().cycle())
        {
            sandbox.write("resaved", bytes);
            assert_eq!(
                sandbox.data(&format!("voyage resaved --rules {rules}"))["distance"],
                distances[rules],
                "{name}"
            );
        }
    }
}

#[test]
fn the_fish_is_the_same_in_every_format_and_keeps_its_eye() {
    let sandbox = Sandbox::new();
    for name in [
        "fish-on-white.png",
        "fish-on-transparent.png",
        "fish-on-off-white.jpg",
        "fish.svg",
    ] {
        let data = sandbox.data(&format!(
            "walk --method backtrack --steps 1500 --seed 1 --shape inputs/{name}"
        ));
        let rows: Vec<&[u8]> = data["shape"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap().as_bytes())
            .collect();
        let inside = |x: f64, y: f64| {
            rows[(y * rows.len() as f64) as usize][(x * rows[0].len() as f64) as usize] == b'#'
        };
        assert_eq!(
            [
                inside(0.4, 0.5),
                inside(0.97, 0.8),
                inside(0.185, 0.4),
                inside(0.75, 0.15)
            ],
            [true, true, false, false],
            "{name}"
        );
        assert!(
            1501.0 >= 0.95 * rows.concat().iter().filter(|&&cell| cell == b'#').count() as f64,
            "{name}"
        );
    }
}

#[test]
fn a_shape_in_pieces_jumps_only_from_links() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "vows.txt",
        "to have and to hold from this day forward ".repeat(20),
    );
    let data = sandbox.data("text --file vows.txt --shape inputs/three-pieces.png --seed 1");
    let path: Vec<[i64; 2]> = serde_json::from_value(data["path"].clone()).unwrap();
    let jumps = (1..path.len()).filter(|&i| {
        (path[i][0] - path[i - 1][0]).abs() + (path[i][1] - path[i - 1][1]).abs() != 1
    });
    assert_eq!(
        jumps.map(|i| &data["cells"][i - 1]).collect::<Vec<_>>(),
        [" ", " "]
    );
    assert_eq!(path.iter().collect::<HashSet<_>>().len(), path.len());
}

#[test]
fn right_to_left_text_starts_top_right() {
    let data = Sandbox::new().data("text --file inputs/hebrew.txt --grid 4x4");
    assert_eq!(data["path"][0], serde_json::json!([3, 0]));
}

#[test]
fn what_cannot_be_read_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("blank.txt", " \n\u{200b}");
    sandbox.write("letter.docx", b"PK\x03\x04");
    sandbox.write("private.txt", "a\u{10fffd}");
    for (arguments, says) in [
        ("text --file inputs", "folder"),
        ("text --file missing.txt", "no file"),
        ("text --file blank.txt", "nothing to draw"),
        ("text --file letter.docx", "Word"),
        ("text --file private.txt", "U+10FFFD"),
        ("voyage inputs/fish-on-white.png", "PNG"),
        (
            "text --shape inputs/utf8.txt",
            "not a PNG, JPEG, WebP or SVG",
        ),
        ("text --font inputs/utf8.txt", "not a font"),
        (
            "text --file inputs/windows-1252.txt --encoding utf-8",
            "not valid UTF-8",
        ),
    ] {
        sandbox.refused(arguments, says);
    }
}

#[test]
fn guesses_and_likely_slips_get_a_note() {
    let sandbox = Sandbox::new();
    sandbox.refused("text hello world", "quotes");
    assert_eq!(
        sandbox
            .piped("text -o a.json", "hello")
            .err
            .contains("--file -"),
        cfg!(unix)
    );
    assert!(
        sandbox
            .ok("walk --plotter --steps 1M -o a.json")
            .err
            .contains("solid ink")
    );
    sandbox.refused("voyage --palette riso -o a.txt", "no effect");
    assert_eq!(
        sandbox.ok("text a --size 99 --frames 3 -q -o a.png").err,
        ""
    );
    assert!(
        sandbox
            .ok("text a --size 99 --frames 2 -o a.png")
            .err
            .contains("a-0003.png")
    );
    assert_eq!(
        sandbox
            .ok("text --file inputs/windows-1252.txt -o a.json")
            .err,
        ""
    );
    assert!(
        sandbox
            .ok("text inputs/utf8.txt -o a.json")
            .err
            .contains("--file inputs/utf8.txt")
    );
    assert!(
        sandbox
            .ok("text --palette black,gold --background black -o a.json")
            .err
            .contains("#000000 will be hard to read")
    );
}

#[test]
fn an_endless_input_is_refused_at_the_limit() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("text --file -").spawn().unwrap();
    let (mut pipe, megabyte) = (child.stdin.take().unwrap(), "on and on ".repeat(100_000));
    let taken = (0..200)
        .take_while(|_| pipe.write_all(megabyte.as_bytes()).is_ok())
        .count();
    drop(pipe);
    let output = child.wait_with_output().unwrap();
    assert!(
        taken <= 65
            && output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("limit")
    );
}

#[test]
fn a_file_gives_its_words_without_its_markup_and_says_so() {
    let sandbox = Sandbox::new();
    for (name, words, left_out) in [
        (
            "subtitles.srt",
            "The ferry leaves at dawn. Bring the blue umbrella.",
            "-->",
        ),
        (
            "ebook.txt",
            "She was not late. The boat was early.",
            "licence",
        ),
        (
            "notes.md",
            "Our vows I will always bring the good bread, and the map.",
            "example.org",
        ),
        (
            "lyrics.txt",
            "Low tide on the harbour wall Gulls above the rain Row me home (row me home)",
            "[Chorus]",
        ),
    ] {
        let said = sandbox
            .ok(&format!(
                "text --file inputs/{name} --case keep -o data.json"
            ))
            .err;
        assert!(
            said.lines().count() == 1
                && said.contains("--verbatim")
                && !sandbox.text("data.json").contains(left_out),
            "{said}"
        );
        let spelt = |command: &str| {
            sandbox.data(command)["cells"]
                .as_array()
                .unwrap()
                .iter()
                .map(|cell| cell.as_str().unwrap())
                .collect::<String>()
        };
        assert_eq!(spelt("redo data.json"), words);
        assert!(
            spelt(&format!("text --file inputs/{name} --case keep --verbatim")).contains(left_out)
        );
    }
    sandbox.refused("text Hello --verbatim", "--file");
}

#[test]
#[ignore = "needs installed fonts for Hebrew, Persian and CJK"]
fn scripts_keep_their_joins_their_phrases_and_their_regional_forms() {
    let sandbox = Sandbox::new();
    let picture = |flags: &str| {
        sandbox.ok(&format!("text {flags} --seed 1 --size 300 -o art.png"));
        sandbox.picture("art.png")
    };
    for place in ["", "--layout flow", "Go --caption", "--shape"] {
        let prefix = if place == "--shape" { "text:" } else { "" };
        assert!(
            picture(&format!("{place} {prefix}می\u{200c}برم"))
                != picture(&format!("{place} {prefix}میبرم")),
            "{place}"
        );
    }
    assert!(
        picture("直角 --language ja") != picture("直角 --language zh")
            && picture("直角です") == picture("直角です --language ja")
    );
    assert!(picture("直角 --weight 400") != picture("直角 --weight 700"));
    for layout in ["rows", "flow"] {
        let data = sandbox.data(&format!(
            "text 'נפגשנו ב-New York בקיץ' --case keep --layout {layout}"
        ));
        assert_eq!(data["words"][1]["text"], "ב-New York");
    }
}
