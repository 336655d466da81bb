//! Our files in other people's programs. These need what `.ci/run` installs, and run with `--ignored`.

use crate::sandbox::{PICTURES, Sandbox, finish, worst_block};

#[track_caller]
fn tool(sandbox: &Sandbox, program: &str, arguments: &str) -> String {
    let ran = finish(&mut sandbox.program(program, arguments), "");
    assert_eq!(ran.code, Some(0), "{program} {arguments}: {}", ran.err);
    ran.out
}

/// Each picture, saved and then rasterised by a tool as `drawn.png`, looks like our own PNG.
fn looks_alike(tolerance: u32, rasterise: impl Fn(&Sandbox)) {
    let sandbox = Sandbox::new();
    for picture in PICTURES {
        sandbox.ok(&format!(
            "{picture} --seed 3 -o art.png -o art.svg -o art.pdf"
        ));
        rasterise(&sandbox);
        let worst = worst_block(&sandbox.picture("art.png"), &sandbox.picture("drawn.png"));
        assert!(worst <= tolerance, "{picture}: {worst}");
    }
}

#[test]
#[ignore = "needs rsvg-convert"]
fn svg_in_rsvg() {
    looks_alike(14, |sandbox| {
        drop(tool(sandbox, "rsvg-convert", "art.svg -o drawn.png"))
    });
    let sandbox = Sandbox::new();
    sandbox.ok("walk --steps 20M --walkers 4 --seed 1 --size A1 -o poster.svg");
    tool(
        &sandbox,
        "rsvg-convert",
        "--width 300 poster.svg -o poster.png",
    );
}

#[test]
#[ignore = "needs chromium"]
fn svg_in_chromium() {
    looks_alike(16, |sandbox| {
        // Chromium will not start as root with its sandbox on.
        let as_root = if tool(sandbox, "id", "-u").trim() == "0" {
            "--no-sandbox"
        } else {
            ""
        };
        let quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        let (profile, page) = (sandbox.path("profile"), sandbox.path("art.svg"));
        let shot = format!(
            "--user-data-dir='{}' --hide-scrollbars --window-size=1200,1400 --screenshot=drawn.png 'file://{}'",
            profile.display(),
            page.display()
        );
        tool(
            sandbox,
            "chromium",
            &format!("--headless {as_root} {quiet} {shot}"),
        );
    });
}

#[test]
#[ignore = "needs poppler-utils"]
fn pdf_in_poppler() {
    // Poppler snaps thin straight lines to whole pixels, so it draws finely and is then scaled down.
    looks_alike(16, |sandbox| {
        tool(sandbox, "pdftoppm", "-r 288 -singlefile art.pdf fine");
        let ppm = sandbox.read("fine.ppm");
        let fine = &ppm[ppm.len() - 3600 * 3600 * 3..];
        let mean = |x: u32, y: u32, channel| {
            (0..9)
                .map(|i| {
                    u32::from(
                        fine[(((3 * y + i / 3) * 3600 + 3 * x + i % 3) * 3 + channel) as usize],
                    )
                })
                .sum::<u32>()
                / 9
        };
        image::RgbImage::from_fn(1200, 1200, |x, y| {
            image::Rgb([0, 1, 2].map(|channel| mean(x, y, channel) as u8))
        })
        .save(sandbox.path("drawn.png"))
        .unwrap();
    });
    let sandbox = Sandbox::new();
    sandbox.ok(r"text 'Zoë (a\b) <c>' --size A2 -o art.pdf");
    let about = tool(&sandbox, "pdfinfo", "-enc UTF-8 art.pdf");
    assert!(
        about.contains(r"Zoë (a\b) <c>") && about.contains("(A2)"),
        "{about}"
    );
}

#[test]
#[ignore = "needs vpype"]
fn plots_in_vpype() {
    let sandbox = Sandbox::new();
    for picture in PICTURES
        .into_iter()
        .filter(|picture| !picture.contains("density"))
    {
        sandbox.ok(&format!(
            "{picture} --seed 3 --plotter --size A4 -o plot.svg"
        ));
        let report = tool(&sandbox, "vpype", "read plot.svg stat linesort stat");
        let totals = |label: &str| -> Vec<f64> {
            report
                .split("Totals")
                .skip(1)
                .map(|part| {
                    part.split_once(label)
                        .unwrap()
                        .1
                        .lines()
                        .next()
                        .unwrap()
                        .trim()
                        .parse()
                        .unwrap()
                })
                .collect()
        };
        let layers = sandbox.text("plot.svg").matches("groupmode").count() as f64;
        assert!(
            report.contains("vp_page_size: (793.70") && totals("Layer count:")[0] == layers,
            "{report}"
        );
        let travel = totals("Pen-up length:");
        assert!(travel[1] >= 0.85 * travel[0], "{picture}: {travel:?}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn films_in_ffmpeg() {
    let sandbox = Sandbox::new();
    sandbox.ok("text --seed 3 --size 401x300 --style ribbon -o art.png");
    sandbox.ok("redo art.png --frames 20 --fps 10 -o ./-odd:name.mp4 -o art.gif");
    for film in ["./-odd:name.mp4", "art.gif"] {
        let frames = tool(
            &sandbox,
            "ffprobe",
            &format!(
                "-v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 file:{film}"
            ),
        );
        assert_eq!(frames.trim(), "20");
        tool(
            &sandbox,
            "ffmpeg",
            &format!("-v error -y -i file:{film} -update 1 last.png"),
        );
        let worst = worst_block(&sandbox.picture("art.png"), &sandbox.picture("last.png"));
        assert!(worst <= 16, "{film}: {worst}");
    }
    sandbox.ok("redo art.png --duration 2s --hold 500ms --fps 10 -o timed.mp4 -o timed.gif");
    for film in ["timed.mp4", "timed.gif"] {
        let seconds = tool(
            &sandbox,
            "ffprobe",
            &format!("-v error -show_entries format=duration -of csv=p=0 {film}"),
        );
        assert_eq!(seconds.trim().parse(), Ok(2.0), "{film}");
    }
    sandbox.ok("text --size 200 --frames 2 -o tagged.mp4");
    let tags = tool(
        &sandbox,
        "ffprobe",
        "-v error -show_entries stream=color_space,color_primaries,color_transfer -of csv=p=0 tagged.mp4",
    );
    assert_eq!(tags.trim(), "bt709,iec61966-2-1,bt709");
}

#[test]
#[ignore = "needs fonts-noto-core and fonts-noto-cjk"]
fn scripts_in_installed_fonts() {
    let sandbox = Sandbox::new();
    for text in ["道", "み", "길", "ที่", "कि", "ط", "ד"] {
        sandbox.ok(&format!(
            "text a{text}a --grid 3x1 --style letters --size 300 -o art.png"
        ));
        let picture = sandbox.picture("art.png");
        let inked = |columns: std::ops::Range<u32>| {
            picture
                .enumerate_pixels()
                .filter(|(x, _, pixel)| columns.contains(x) && pixel[0] > 128)
                .count()
        };
        assert!(
            inked(112..188) > 150 && inked(107..112) + inked(188..193) == 0,
            "{text} is missing, or spills out of its cell"
        );
    }
    sandbox.ok("text --font 'noto serif' --size 200 -o serif.png");
    sandbox.ok("redo serif.png -o again.png");
    assert!(sandbox.read("serif.png") == sandbox.read("again.png"));
}

#[test]
#[ignore = "needs xmllint and Pillow"]
fn very_large_files_in_xmllint_and_pillow() {
    let sandbox = Sandbox::new();
    let jumble = |i: u64| (i * i).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    let book: String = (0..1_200_000)
        .map(|i| char::from(b"abcdefghijklmnopqrstuvw   "[(jumble(i) % 26) as usize]))
        .collect();
    sandbox.write("book.txt", book);
    sandbox.ok("text --file book.txt --size 500 -o book.png");
    tool(
        &sandbox,
        "python3",
        "-c 'from PIL import Image; Image.open(\"book.png\").load()'",
    );
    for command in [
        "walk --method hilbert --steps 1.5M --plotter --palette black --size A0",
        "walk --photo inputs/plain.png --detail 300k --size A0",
    ] {
        sandbox.ok(&format!("{command} -o large.svg"));
        tool(&sandbox, "xmllint", "--noout large.svg");
    }
}

#[test]
#[ignore = "needs fonts-noto-cjk"]
fn chinese_fills_a_shape_in_pieces_and_a_face_in_a_collection_comes_back() {
    let sandbox = Sandbox::new();
    sandbox.write("unspaced.txt", "一条线出门散步从不与自己相遇".repeat(30));
    for layout in ["grid", "words", "flow"] {
        sandbox.ok(&format!("text --file unspaced.txt --shape text:GO --layout {layout} --font 'Noto Sans CJK TC' -o art.png"));
        sandbox.ok("redo art.png -o again.png");
        assert!(
            sandbox.read("again.png") == sandbox.read("art.png"),
            "{layout}"
        );
    }
}
