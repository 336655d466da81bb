//! Files and flags that could lose work, or be silently misread.

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn no_numbered_output_replaces_an_input_or_the_only_recipe() {
    let sandbox = Sandbox::new();
    for (input, numbering) in [
        ("fish-1.png", "--seeds 1..2"),
        ("fish-0002.png", "--frames 3"),
        ("fish-2-0001.png", "--seeds 1..2 --frames 2"),
    ] {
        sandbox.write(input, sandbox.read("inputs/fish-on-white.png"));
        sandbox.refused(
            &format!("text --shape {input} {numbering} -o fish.png"),
            input,
        );
        assert!(sandbox.read(input) == sandbox.read("inputs/fish-on-white.png"));
    }
    sandbox.ok("text --size 200 -o r.png");
    sandbox.refused("redo r.png --no-recipe -o ./r.png", "would be lost");
    sandbox.ok("redo r.png --palette ember -o r.png");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_if_it_leads_to_nothing_yet() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("real.png", sandbox.path("link.png")).unwrap();
    sandbox.ok("text --size 200 -o link.png");
    assert!(sandbox.path("link.png").is_symlink() && sandbox.picture("real.png").width() == 200);
    std::os::unix::fs::symlink("round.png", sandbox.path("round.png")).unwrap();
    sandbox.refused("text -o round.png", "circle");
}

#[cfg(unix)]
#[test]
fn nohup_protects_a_render() {
    let sandbox = Sandbox::new();
    let command = format!(
        "'{}' walk --steps 3M --size 3000 -o art.png",
        env!("CARGO_BIN_EXE_wayword")
    );
    let mut child = sandbox.program("nohup", &command).spawn().unwrap();
    while sandbox.list("").is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    crate::sandbox::finish(
        &mut sandbox.program("sh", &format!("-c 'kill -HUP {}'", child.id())),
        "",
    );
    assert!(child.wait().unwrap().success());
    assert_eq!(sandbox.list(""), ["art.png"]);
}

#[cfg(unix)]
#[test]
fn a_film_goes_by_the_exit_status_of_ffmpeg() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    for (status, code) in [(1, 1), (0, 0)] {
        sandbox.write(
            "inputs/ffmpeg",
            format!("#!/bin/sh\n/bin/cat >/dev/null; echo a remark >&2; exit {status}"),
        );
        std::fs::set_permissions(
            sandbox.path("inputs/ffmpeg"),
            PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        let mut command = sandbox.command("text --size 200 --frames 2 -o art.mp4");
        let ran = crate::sandbox::finish(command.env("PATH", sandbox.path("inputs")), "");
        assert_eq!(
            (ran.code, sandbox.path("art.mp4").exists()),
            (Some(code), code == 0),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_new_size_keeps_the_composition() {
    let sandbox = Sandbox::new();
    let share = |data: &Value| data["pitch"].as_f64().unwrap() / data["page"][0].as_f64().unwrap();
    for (saved, anew) in [
        ("--size A3 --dpi 300 --margin 25mm", "--size 800x1131"),
        ("--size 2000 --margin 400px", "--size 1000"),
        ("--margin '200px 300px'", "--size 3000"),
        ("--size A4 --margin 500px", "--dpi 150"),
    ] {
        let before = sandbox.data(&format!("text --seed 1 {saved}"));
        let after = sandbox.data(&format!("redo data.json {anew}"));
        assert!(
            (share(&after) / share(&before) - 1.0).abs() < 0.04,
            "{saved}, then {anew}"
        );
        assert_eq!(after["path"], before["path"]);
    }
}

#[test]
fn a_plot_of_a_saved_artwork_has_inks_for_paper_unless_others_were_chosen() {
    let sandbox = Sandbox::new();
    sandbox.ok("text -o usual.json");
    assert_eq!(
        sandbox.data("redo usual.json --plotter")["palette"],
        sandbox.data("text --plotter")["palette"]
    );
    sandbox.ok("text --palette aurora -o chosen.json");
    assert!(
        sandbox
            .ok("redo chosen.json --plotter -o a.svg")
            .err
            .contains("dark paper")
    );
    sandbox.ok("redo chosen.json --plotter --palette auto --background auto -o a.svg");
}

/// The share of its box that a shape fills, and whether it is wider at the bottom.
fn build_of(sandbox: &Sandbox, shape: &str) -> (f64, bool) {
    let data = sandbox.data(&format!(
        "walk --method backtrack --steps 2000 --shape {shape}"
    ));
    let path: Vec<[usize; 2]> = serde_json::from_value(data["path"].clone()).unwrap();
    let [cols, rows] = [0, 1].map(|axis| 1 + path.iter().map(|cell| cell[axis]).max().unwrap());
    (
        path.len() as f64 / (cols * rows) as f64,
        path.iter().filter(|cell| cell[1] > rows / 2).count() > 1300,
    )
}

#[test]
fn a_figure_is_found_on_a_card_in_a_frame_or_in_outline() {
    let sandbox = Sandbox::new();
    let (svg, triangle) = (
        "http://www.w3.org/2000/svg",
        r#"points="50,10 90,90 10,90""#,
    );
    sandbox.write(
        "card.svg",
        format!(
            "<svg xmlns=\"{svg}\" width=\"160\" height=\"100\" viewBox=\"0 0 100 100\">\
             <rect width=\"100\" height=\"100\" fill=\"white\"/><polygon {triangle}/></svg>"
        ),
    );
    sandbox.write(
        "line.svg",
        format!(
            "<svg xmlns=\"{svg}\" viewBox=\"0 0 100 100\">\
             <polygon {triangle} fill=\"none\" stroke=\"black\" stroke-width=\"0.2\"/></svg>"
        ),
    );
    sandbox.write(
        "prefixed.svg",
        format!(r#"<s:svg xmlns:s="{svg}" viewBox="0 0 100 100"><s:polygon {triangle}/></s:svg>"#),
    );
    for (name, rim) in [("framed.png", [0, 0, 0, 255]), ("clear-rim.png", [0; 4])] {
        let pixel = |x: u32, y: u32| {
            Rgba(match (x, y) {
                (0 | 499, _) | (_, 0 | 499) => rim,
                (_, 50..450) if 2 * x.abs_diff(250) < y - 50 => [0, 0, 0, 255],
                _ => [255; 4],
            })
        };
        RgbaImage::from_fn(500, 500, pixel)
            .save(sandbox.path(name))
            .unwrap();
    }
    for shape in [
        "card.svg",
        "line.svg",
        "prefixed.svg",
        "framed.png",
        "clear-rim.png",
    ] {
        let (share, stands) = build_of(&sandbox, shape);
        assert!((0.45..0.58).contains(&share) && stands, "{shape}: {share}");
    }
}

#[test]
fn a_palette_file_gives_its_colours_and_no_others() {
    let sandbox = Sandbox::new();
    let two = json!(["#102030", "#aa5500"]);
    for file in [
        "102030, Navy teal\naa5500, Dark orange red",
        &format!("FF102030\nFFAA5500\n{}", "FFFFFFFF\n".repeat(94)),
        "80102030\n80AA5500\n",
        "; paint.net Palette File\n00FFFFFF\nFF102030\nC0AA5500\n",
        "GIMP Palette\nChannels: RGBA\n9 9 9 0 Clear\n16 32 48 255\n170 85 0 255 Rust",
        "JASC-PAL\n0100\n7\n16 32 48\n170 85 0\n9 9 9 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0",
    ] {
        sandbox.write("inks.txt", file);
        assert_eq!(
            sandbox.data("text --palette inks.txt")["palette"],
            two,
            "{file}"
        );
    }
    sandbox.write("inks.hex", "102030BB\naa5500BB");
    sandbox.refused("text --palette inks.hex", "alpha first or last");
    sandbox.write(
        "inks.pal",
        b"RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\x03\x02\0\x10\x20\x30\0\xaa\x55\0\0",
    );
    sandbox.refused("text --palette inks.pal", "GIMP (.gpl)");
}

#[test]
fn capitals_follow_the_language_that_is_given_or_that_the_letters_show() {
    let sandbox = Sandbox::new();
    for (text, flags, spelt) in [
        ("ılık iki", "--language tr", "ILIK İKİ"),
        (
            "ILIK İKİ",
            "--language tr_TR --case lower --highlight ılık",
            "ılık iki",
        ),
        ("ılık iki", "--language en", "ILIK IKI"),
        ("οδός", "--language el", "ΟΔΟΣ"),
        ("İyi ki doğdun", "--highlight ki", "İYİ Kİ DOĞDUN"),
        ("καλημέρα", "", "ΚΑΛΗΜΕΡΑ"),
        ("5 µm", "", "5 µm"),
    ] {
        let cells: Vec<String> =
            serde_json::from_value(sandbox.data(&format!("text '{text}' {flags}"))["cells"].take())
                .unwrap();
        assert_eq!(cells.concat(), spelt);
    }

    sandbox.refused("text --language turkish", "two-letter");
}

#[test]
fn a_glyph_without_ink_is_drawn_by_another_font() {
    let sandbox = Sandbox::new();
    for flags in ["", "--layout words", "--layout flow"] {
        let command = format!("text AAA {flags} --seed 1 --size 200 --style letters --marks none");
        assert!(
            sandbox
                .ok(&format!("{command} --font inputs/colr.ttf -o a.png"))
                .err
                .contains("lacks")
        );
        let picture = sandbox.picture("a.png");
        assert!(
            picture
                .pixels()
                .filter(|&&pixel| pixel != picture[(0, 0)])
                .count()
                > 300,
            "{flags}"
        );
    }
}

#[test]
fn advice_fits_the_case() {
    let sandbox = Sandbox::new();
    let said = |command: &str| sandbox.ok(command).err;
    assert!(said("text --size 11x14 -o a.png").contains("11x14in"));
    assert!(!said("walk --size 11x14px -o a.png").contains("11x14in"));
    sandbox.ok("text --size 600x100cm --bleed 3mm -o a.svg -o a.pdf");
    assert!(
        sandbox
            .text("a.svg")
            .contains(r#"width="6006mm" height="1006mm""#)
    );
    sandbox.refused("text --size 600x100cm -o a.png", "SVG");
    let narrow = said("text 'too short a text for this' --shape text:W -o a.json");
    assert!(
        narrow.contains("a longer text") && !narrow.contains("--steps"),
        "{narrow}"
    );
    sandbox.refused("text '\u{10f0b7} one'", "private area");
    std::fs::create_dir(sandbox.path("Manrope")).unwrap();
    sandbox.ok("text --font Manrope -o a.json");
    assert!(said("text --seeds 1..16 --sheet --size 300 -o a.png").contains("fewer --seeds"));
}
