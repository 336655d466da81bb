//! The structure of the source: imports point down the layers, and the core does not touch the machine.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The layers that may touch the machine and name command-line flags.
const EDGE: [&str; 5] = ["api", "cli", "studio", "web", "host"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The layers from the top down, as `lib.rs` lists them.
fn layers() -> Vec<String> {
    let lib = std::fs::read_to_string(root().join("lib.rs")).unwrap();
    lib.lines()
        .filter_map(|line| Some(line.strip_prefix("mod ")?.strip_suffix(';')?.to_owned()))
        .collect()
}

/// Each line of code under a path, with its location. Comments and tests are left out.
fn code(path: &Path) -> Vec<(String, String)> {
    if path.ends_with("tests") || path.to_string_lossy().ends_with("tests.rs") {
        return Vec::new();
    }
    if path.is_dir() {
        return std::fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| code(&entry.unwrap().path()))
            .collect();
    }
    let source = std::fs::read_to_string(path).unwrap();
    let lines = source.lines().take_while(|line| *line != "mod tests {");
    lines
        .filter(|line| !line.trim().starts_with("//"))
        .map(|line| (path.display().to_string(), line.to_owned()))
        .collect()
}

#[test]
fn imports_point_down() {
    let layers = layers();
    assert_eq!(
        std::fs::read_dir(root()).unwrap().count(),
        layers.len() + ["lib.rs", "main.rs"].len()
    );
    for (depth, layer) in layers.iter().enumerate() {
        for (file, line) in code(&root().join(layer)) {
            for path in line.split("crate::").skip(1) {
                let is_below = |below: &String| {
                    path.split(|c: char| !c.is_alphanumeric()).next() == Some(below)
                };
                assert!(layers[depth..].iter().any(is_below), "{file}: {line}");
            }
        }
    }
}

#[test]
fn the_core_touches_no_file_clock_or_terminal_and_spells_no_flag() {
    let outside = [
        "std::fs",
        "std::process",
        "std::time",
        "std::env",
        "stdin",
        "stdout",
        "stderr",
        "println!",
    ];
    for layer in layers()
        .iter()
        .filter(|layer| !EDGE.contains(&layer.as_str()))
    {
        for (file, line) in code(&root().join(layer)) {
            let spells_flag = line
                .split("--")
                .skip(1)
                .any(|rest| rest.starts_with(char::is_lowercase));
            assert!(
                !outside.iter().any(|word| line.contains(word)),
                "{file}: {line}"
            );
            assert!(!spells_flag, "{file}: {line}");
        }
    }
}

/// Every Rust file under a path.
fn rust_files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| rust_files(&entry.unwrap().path()))
            .collect(),
        Err(_) => Vec::from_iter(
            path.extension()
                .is_some_and(|end| end == "rs")
                .then(|| path.to_owned()),
        ),
    }
}

#[test]
fn no_line_is_longer_than_rustfmt_can_leave_it() {
    const LONGEST_LINE: usize = 140;
    let mut too_long = Vec::new();
    for file in ["src", "tests", "examples", "benches"]
        .iter()
        .flat_map(|folder| rust_files(&root().with_file_name(folder)))
    {
        let source = std::fs::read_to_string(&file).unwrap();
        let long = source
            .lines()
            .zip(1..)
            .filter(|(line, _)| line.chars().count() > LONGEST_LINE);
        too_long.extend(long.map(|(_, number)| format!("{}:{number}", file.display())));
    }
    assert!(too_long.is_empty(), "{too_long:#?}");
}

#[test]
fn no_two_types_share_a_name_except_for_public_views() {
    let mut files_by_name: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (file, line) in layers()
        .iter()
        .filter(|layer| *layer != "api")
        .flat_map(|layer| code(&root().join(layer)))
    {
        let words: Vec<&str> = line
            .split(|c: char| !c.is_alphanumeric() && c != '$')
            .filter(|word| !word.is_empty())
            .collect();
        let is_associated = line.starts_with(' ') && words.first() == Some(&"type");
        if let [
            "pub",
            "crate" | "super",
            "struct" | "enum" | "trait" | "type",
            name,
            ..,
        ]
        | ["pub", "struct" | "enum" | "trait" | "type", name, ..]
        | ["struct" | "enum" | "trait" | "type", name, ..] = words[..]
            && !is_associated
        {
            files_by_name.entry(name.to_owned()).or_default().push(file);
        }
    }
    assert!(files_by_name.contains_key("Recipe"));
    files_by_name.retain(|_, files| files.len() > 1);
    assert!(files_by_name.is_empty(), "{files_by_name:#?}");
}
