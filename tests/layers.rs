//! The shape of the source: imports point down, and the core keeps to itself.

use std::path::{Path, PathBuf};

/// Those that may touch the machine, and speak of flags.
const EDGE: [&str; 4] = ["kit", "cli", "studio", "host"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// From the top down, as `lib.rs` lists them.
fn layers() -> Vec<String> {
    let lib = std::fs::read_to_string(root().join("lib.rs")).unwrap();
    lib.lines()
        .filter_map(|line| Some(line.strip_prefix("mod ")?.strip_suffix(';')?.to_owned()))
        .collect()
}

/// Each line of code under a path, less comments and tests, with where it is.
fn code(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return std::fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| code(&entry.unwrap().path()))
            .collect();
    }
    let source = std::fs::read_to_string(path).unwrap();
    let lines = source
        .lines()
        .take_while(|line| *line != "mod tests {" && !path.ends_with("tests.rs"));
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
            assert!(
                !spells_flag || line.trim().starts_with("example:"),
                "{file}: {line}"
            );
        }
    }
}
