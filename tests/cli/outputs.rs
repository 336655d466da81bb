use std::io::Cursor;

use image::RgbaImage;
use resvg::usvg;

use crate::sandbox::{PICTURES, Sandbox, finish, worst_block};

fn parse(svg: &str) -> usvg::Tree {
    usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap()
}

#[test]
fn a_png_carries_its_dpi_and_srgb() {
    let sandbox = Sandbox::new();
    sandbox.ok("text --size a6 --landscape --dpi 150 -o art.png");
    let reader = png::Decoder::new(Cursor::new(sandbox.read("art.png")))
        .read_info()
        .unwrap();
    let info = reader.info();
    assert_eq!(
        (
            info.width,
            info.height,
            info.pixel_dims.unwrap().xppu,
            info.srgb.is_some()
        ),
        (874, 620, 5906, true)
    );
}

#[test]
fn svg_is_true_vectors_that_look_like_the_png() {
    let sandbox = Sandbox::new();
    for picture in PICTURES
        .into_iter()
        .filter(|picture| !picture.starts_with("walk --steps"))
    {
        sandbox.ok(&format!(
            "{picture} --seed 3 --size 800 -o art.png -o art.svg -o art.pdf"
        ));
        let svg = sandbox.text("art.svg");
        assert!(
            !svg.contains("<image")
                && !svg.contains("<text")
                && !sandbox.text("art.pdf").contains("/Image"),
            "{picture}"
        );
        let mut drawn = RgbaImage::new(800, 800);
        resvg::render(
            &parse(&svg),
            tiny_skia::Transform::identity(),
            &mut tiny_skia::PixmapMut::from_bytes(&mut drawn, 800, 800).unwrap(),
        );
        let worst = worst_block(&sandbox.picture("art.png"), &drawn);
        assert!(worst <= 14, "{picture}: {worst}");
    }
}

#[test]
fn svg_has_its_physical_size_shares_its_letters_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    let hostile = "</title><wayword:recipe>x</wayword:recipe> & ]]> \"a\" aaaaaaaaaa\u{1}";
    sandbox.write("hostile.txt", hostile);
    sandbox.ok("text --file hostile.txt --size A3 -o art.svg -o art.pdf");
    let svg = sandbox.text("art.svg");
    assert!(svg.contains(r#"width="297mm" height="420mm""#) && svg.contains("<linearGradient"));
    assert!(svg.matches("<use").count() > 2 * svg.matches("<path").count());
    let document = usvg::roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(
        document
            .descendants()
            .find(|node| node.has_tag_name("title"))
            .unwrap()
            .text(),
        hostile.strip_suffix('\u{1}')
    );
    for file in ["art.svg", "art.pdf"] {
        assert!(
            sandbox
                .ok(&format!("redo {file} --show"))
                .out
                .contains("</title>")
        );
    }
}

#[test]
fn a_plot_is_strokes_only_with_a_layer_for_each_pen() {
    let sandbox = Sandbox::new();
    for picture in PICTURES
        .into_iter()
        .filter(|picture| !picture.contains("density"))
    {
        sandbox.ok(&format!(
            "{picture} --seed 3 --plotter --size A4 --palette red,green,navy -o plot.svg"
        ));
        let svg = sandbox.text("plot.svg");
        assert!(
            ["<use", "<rect", "Gradient", "<image", "fill=\"#", "opacity"]
                .iter()
                .all(|banned| !svg.contains(banned)),
            "{picture}"
        );
        assert!(
            svg.contains(r#"viewBox="0 0 210 297""#)
                && svg.matches("groupmode=\"layer\"").count() == 3,
            "{picture}"
        );
    }
}

#[test]
fn frames_are_numbered_and_end_on_the_still() {
    let sandbox = Sandbox::new();
    for picture in PICTURES {
        sandbox.ok(&format!("{picture} --seed 3 --size 150 -o still.png"));
        sandbox.ok(&format!(
            "{picture} --seed 3 --size 150 --frames 3 -o film/walk.png"
        ));
        assert_eq!(
            sandbox.list("film"),
            ["walk-0001.png", "walk-0002.png", "walk-0003.png"]
        );
        assert!(
            sandbox.picture("film/walk-0003.png") == sandbox.picture("still.png")
                && sandbox.picture("film/walk-0001.png") != sandbox.picture("still.png"),
            "{picture}"
        );
    }
    sandbox.ok("text --seed 3 --size 50 --frames 2");
    sandbox.ok("text --seed 3 --size 50 --frames 1");
    assert_eq!(
        sandbox.list("output"),
        ["text-3-frames", "text-3-frames-v2"]
    );
}

#[test]
fn a_gif_loops_on_one_palette_and_holds_the_finished_picture() {
    let sandbox = Sandbox::new();
    sandbox.ok("text --seed 3 --size 320 -o still.png");
    sandbox.ok("text --seed 3 --size 320 --frames 12 --fps 20 --animate search -o art.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options
        .read_info(Cursor::new(sandbox.read("art.gif")))
        .unwrap();
    let (mut screen, mut delays) = (RgbaImage::new(320, 320), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.palette.is_none());
        delays.push(frame.delay);
        let patch = RgbaImage::from_raw(
            frame.width.into(),
            frame.height.into(),
            frame.buffer.to_vec(),
        )
        .unwrap();
        image::imageops::overlay(&mut screen, &patch, frame.left.into(), frame.top.into());
    }
    assert_eq!(
        (decoder.repeat(), &delays[..11], delays[11]),
        (gif::Repeat::Infinite, &[5; 11][..], 300)
    );
    assert!(worst_block(&screen, &sandbox.picture("still.png")) <= 4);
}

#[test]
fn mp4_says_how_to_install_ffmpeg() {
    let sandbox = Sandbox::new();
    let ran = finish(
        sandbox
            .command("text -o art.png -o art.mp4")
            .env("PATH", ""),
        "",
    );
    assert!(
        ran.code == Some(1) && ran.err.contains("install") && sandbox.list("").is_empty(),
        "{}",
        ran.err
    );
}

#[test]
fn seeds_are_rendered_each_or_on_one_sheet() {
    let sandbox = Sandbox::new();
    sandbox.ok("text --size 200 --seeds 9..11 -o many/art.png");
    sandbox.ok("text --size 200 --seed 10 -o one.png");
    assert_eq!(
        sandbox.list("many"),
        ["art-10.png", "art-11.png", "art-9.png"]
    );
    assert_eq!(sandbox.read("many/art-10.png"), sandbox.read("one.png"));
    sandbox.ok("text --size 200 --seeds 9..11 --sheet");
    sandbox.ok("redo output/text-sheet-9-11.png --seed 10 -o chosen.png");
    assert_eq!(sandbox.read("chosen.png"), sandbox.read("one.png"));
}

#[test]
fn every_output_is_checked_before_any_is_written() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("folder.png")).unwrap();
    for (bad, says) in [
        ("art.bmp", ".png"),
        ("folder.png", "folder"),
        ("inputs/utf8.txt/art.png", "not a folder"),
        ("art.txt", "voyage"),
    ] {
        sandbox.refused(&format!("text -o new/good.png -o {bad}"), says);
    }
}

#[test]
fn a_closed_pipe_loses_nothing() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = sandbox
        .command("duel --size 100 -o art.png")
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status()
        .unwrap();
    assert!(status.success() && sandbox.picture("art.png").width() == 100);
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_signal_leaves_the_earlier_file_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("art.png", "earlier");
    let limited = format!(
        "-c 'ulimit -f 20; exec \"$0\" text --force -o art.png' '{}'",
        env!("CARGO_BIN_EXE_wayword")
    );
    let ran = finish(&mut sandbox.program("sh", &limited), "");
    assert!(
        ran.code == Some(1) && ran.err.contains("cannot write 'art.png'"),
        "{}",
        ran.err
    );

    let mut child = sandbox
        .command("walk --steps 1e9 --size 30000 --force -o art.png")
        .spawn()
        .unwrap();
    while sandbox.list("").len() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    // Ctrl-C is handled by the same code, but SIGINT is ignored when the tests run in the background.
    finish(
        &mut sandbox.program("sh", &format!("-c 'kill -TERM {}'", child.id())),
        "",
    );
    assert_eq!(
        std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()),
        Some(libc::SIGTERM)
    );
    assert_eq!(
        (sandbox.list(""), sandbox.text("art.png")),
        (vec!["art.png".to_owned()], "earlier".to_owned())
    );
}
