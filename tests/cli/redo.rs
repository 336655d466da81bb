use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::{PICTURES, PROJECT, Sandbox};

#[test]
fn every_mode_round_trips_through_every_format() {
    let sandbox = Sandbox::new();
    for picture in PICTURES.into_iter().chain([
        "duel --cast poison,drain",
        "duel --boss-hp 200",
        "text --plotter",
        "text --seeds 1..3 --sheet",
    ]) {
        sandbox.ok(&format!(
            "{picture} --size 160 -o art.png -o art.svg -o art.pdf {}",
            if picture.contains("sheet") {
                ""
            } else {
                "-o art.json"
            }
        ));
        for format in ["png", "svg", "pdf", "json"]
            .into_iter()
            .take(if picture.contains("sheet") { 3 } else { 4 })
        {
            sandbox.ok(&format!("redo art.{format} -o again.png"));
            assert!(
                sandbox.read("again.png") == sandbox.read("art.png"),
                "{picture} through {format}"
            );
        }
    }
}

#[test]
fn an_artwork_outlives_its_inputs_and_holds_none_of_their_paths() {
    let sandbox = Sandbox::new();
    sandbox.ok("text --file inputs/utf16.txt --shape inputs/fish.svg --palette inputs/padded.gpl --size 200 -o text.png -o text.json");
    sandbox.ok("voyage inputs/long.txt --size 200 -o voyage.png -o voyage.json");
    std::fs::remove_dir_all(sandbox.path("inputs")).unwrap();
    for mode in ["text", "voyage"] {
        assert!(
            ["inputs", ".txt", "fish", "padded"]
                .iter()
                .all(|path| !sandbox.text(&format!("{mode}.json")).contains(path))
        );
        sandbox.ok(&format!("redo {mode}.png -o again.png"));
        assert!(sandbox.read("again.png") == sandbox.read(&format!("{mode}.png")));
    }
    sandbox.ok("redo text.png --seed 99 -o reseeded.png");
}

#[test]
fn only_what_is_named_changes() {
    let sandbox = Sandbox::new();
    let first = sandbox.data("text --seed 4 --fill 0.9 --style ribbon -o art.png");
    let poster = sandbox.data("redo art.png --size A1 --palette riso --case lower");
    assert!(
        poster["path"] == first["path"]
            && poster["palette"] != first["palette"]
            && poster["cells"][0] == "a"
    );
    assert_eq!(poster["recipe"]["settings"]["style"], "ribbon");
    assert_ne!(sandbox.data("redo art.png --seed 5")["path"], first["path"]);
    assert_eq!(
        sandbox.data("redo art.png --text Anew")["cells"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
    assert!(
        sandbox
            .ok("redo art.png --method hilbert -o a.json")
            .err
            .contains("--fill")
    );
    sandbox.refused("redo art.png --rules waypoint", "voyage");
    sandbox.ok("text --size A6 --dpi 50 --landscape -o wide.png");
    for (size, pixels) in [("A5", (413, 291)), ("200x300", (200, 300))] {
        sandbox.ok(&format!("redo wide.png --size {size} -o sized.png"));
        assert_eq!(sandbox.picture("sized.png").dimensions(), pixels);
    }
    let shown = sandbox.ok("redo art.png --show").out;
    assert!(
        shown.contains("seed         4")
            && shown.contains("#ff6250")
            && shown.contains("A line goes out")
    );
}

#[test]
fn the_saved_walk_is_used_rather_than_solved_again() {
    let sandbox = Sandbox::new();
    let (mut one, other) = (sandbox.data("text --seed 1"), sandbox.data("text --seed 2"));
    one["recipe"]["solved"] = other["recipe"]["solved"].clone();
    sandbox.write("swapped.json", one.to_string());
    assert_eq!(sandbox.data("redo swapped.json")["path"], other["path"]);
}

#[test]
fn a_font_is_looked_for_where_it_was_and_asked_for_if_it_is_gone() {
    let sandbox = Sandbox::new();
    // Bytes past a font's end change its hash, so that it is no longer the bundled one.
    sandbox.write(
        "mine.ttf",
        [
            &include_bytes!("../../fonts/Manrope-SemiBold.ttf")[..],
            b"mine",
        ]
        .concat(),
    );
    sandbox.ok("text --font mine.ttf --size 200 -o art.png");
    sandbox.ok("redo art.png -o found.png -o found.json");
    assert!(sandbox.read("found.png") == sandbox.read("art.png"));
    assert!(!sandbox.text("found.json").contains("mine.ttf"));
    std::fs::rename(sandbox.path("mine.ttf"), sandbox.path("moved.ttf")).unwrap();
    sandbox.write(
        "mine.ttf",
        include_bytes!("../../fonts/Manrope-SemiBold.ttf"),
    );
    sandbox.refused("redo art.png", "--font");
    sandbox.ok("redo art.png --font moved.ttf -o again.png");
    assert!(sandbox.read("again.png") == sandbox.read("art.png"));
}

#[test]
fn a_missing_damaged_or_newer_recipe_says_which() {
    let sandbox = Sandbox::new();
    sandbox.ok("text --size 100 --no-recipe -o bare.png -o bare.svg -o bare.pdf -o bare.json");
    for format in ["png", "svg", "pdf", "json"] {
        sandbox.refused(&format!("redo bare.{format}"), "no recipe");
    }
    let mut data = sandbox.data("text --size 100 -o art.png");
    let mut png = sandbox.read("art.png");
    sandbox.write("short.png", &png[..200]);
    png[200] ^= 1;
    sandbox.write("flipped.png", png);
    data["recipe"]["version"] = 99.into();
    sandbox.write("newer.json", data.to_string());
    for (file, says) in [
        ("short.png", "damaged"),
        ("flipped.png", "damaged"),
        ("newer.json", "upgrade"),
    ] {
        sandbox.refused(&format!("redo {file}"), says);
    }
}

#[test]
fn other_rules_sail_the_same_invented_orders() {
    let sandbox = Sandbox::new();
    let first = sandbox.data("voyage --seed 4 --size 200 -o art.png");
    let again = sandbox.data("redo art.png --rules waypoint");
    assert_eq!(first["recipe"]["solved"], again["recipe"]["solved"]);
    assert_ne!(first["path"], again["path"]);
}

/// Samples of what an artwork's JSON says of its text, its walk, its colours and its letters' places.
fn summary(data: &Value) -> Value {
    let every = |list: &Value, samples: usize| -> Vec<Value> {
        let list = list.as_array().unwrap();
        list.iter()
            .step_by((list.len() / samples).max(1))
            .cloned()
            .collect()
    };
    let mut summary = json!({});
    for key in ["palette", "background", "spells", "distance"]
        .into_iter()
        .filter(|key| data.get(key).is_some())
    {
        summary[key] = data[key].clone();
    }
    for (key, samples) in [("line", 40), ("path", 200)]
        .into_iter()
        .filter(|(key, _)| data.get(key).is_some())
    {
        summary[key] = every(&data[key], samples).into();
    }
    if let Some(words) = data["words"].as_array() {
        let some = every(&data["words"], 40);
        let letters = some
            .iter()
            .flat_map(|word| word["letters"].as_array().unwrap());
        summary["text"] = words
            .iter()
            .map(|word| word["text"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
            .into();
        summary["colors"] = some.iter().map(|word| word["color"].clone()).collect();
        summary["letters"] = letters
            .map(|letter| json!([letter["x"], letter["y"]]))
            .collect();
    }
    summary
}

/// Whether two summaries agree, to within a quarter of a pixel.
fn agree(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => {
            (one.as_f64().unwrap() - other.as_f64().unwrap()).abs() <= 0.25
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| agree(one, other))
        }
        _ => one == other,
    }
}

/// Each of these files, and its summary in `expected/`, comes from a release, and must never be made again.
#[test]
fn artworks_that_earlier_releases_saved_open_with_the_same_words_walk_and_colours() {
    let (sandbox, folder) = (Sandbox::new(), Path::new(PROJECT).join("tests/saved"));
    let files: Vec<_> = std::fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    let mut changed = Vec::new();
    for file in &files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let expected: Value = serde_json::from_slice(
            &std::fs::read(folder.join(format!("expected/{name}.json"))).unwrap(),
        )
        .unwrap();
        std::fs::copy(file, sandbox.path("saved")).unwrap();
        sandbox.ok("redo saved -o again.png");
        for copy in ["saved", "again.png"] {
            let found = summary(&sandbox.data(&format!(
                "redo {copy} {}",
                if name.contains("sheet") {
                    "--seed 2"
                } else {
                    ""
                }
            )));
            let differing = expected
                .as_object()
                .unwrap()
                .iter()
                .filter(|(key, expected)| !agree(expected, &found[key]));
            changed.extend(differing.map(|(key, _)| format!("{name} from {copy}: {key}")));
        }
    }
    assert!(files.len() >= 28 && changed.is_empty(), "{changed:#?}");
}
