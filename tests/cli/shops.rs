//! Files for cutters and printers.

use std::collections::HashSet;

use crate::sandbox::{Sandbox, finish};

const SIGN: &str = "text 'Home is where the kettle is' --seed 1 --size 300x200mm --cut";

/// The polygons of a cut file, in millimetres.
fn polygons(svg: &str) -> Vec<Vec<[f64; 2]>> {
    let paths = svg
        .split(" d=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap());
    let contours = paths
        .inspect(|path| assert!(path.ends_with('Z')))
        .flat_map(|path| path.split_terminator('Z'));
    let point = |pair: &str| {
        <[&str; 2]>::from(pair.split_once(' ').unwrap()).map(|number| number.parse().unwrap())
    };
    contours
        .map(|contour| {
            contour
                .strip_prefix('M')
                .unwrap()
                .split('L')
                .map(point)
                .collect()
        })
        .collect()
}

#[test]
fn a_cut_file_has_the_colours_of_a_plot_because_neither_has_a_background() {
    let sandbox = Sandbox::new();
    let palette = |command: &str| sandbox.data(command)["palette"].take();
    assert_eq!(palette(SIGN), palette(&SIGN.replace("--cut", "--plotter")));
    assert_ne!(palette(SIGN), palette(&SIGN.replace("--cut", "")));
}

#[test]
fn a_cut_file_is_closed_polygons_in_one_group_for_each_colour() {
    let sandbox = Sandbox::new();
    for flags in [
        "",
        "--layout rows --palette black",
        "--layout flow --font 'Dancing Script'",
        "--style ribbon",
        "--preset vows --size 50x60cm",
    ] {
        sandbox.ok(&format!("{SIGN} {flags} --no-recipe -o cut.svg"));
        let svg = sandbox.text("cut.svg");
        assert!(
            ["<use", "stroke", "radient", "clip", "transform", "<rect"]
                .iter()
                .all(|word| !svg.contains(word)),
            "{flags}"
        );
        let colors: Vec<&str> = svg
            .split(" fill=\"")
            .skip(1)
            .map(|rest| &rest[..7])
            .collect();
        assert!(
            svg.contains("mm\" viewBox")
                && colors.len() == HashSet::<&&str>::from_iter(&colors).len()
                && polygons(&svg).len() > 5,
            "{flags}"
        );
    }
}

#[test]
fn joined_letters_are_welded_and_hairlines_are_thickened() {
    let sandbox = Sandbox::new();
    sandbox.ok("text mum --layout rows --font 'Dancing Script' --marks none --palette black --size 200x100mm --seed 1 --cut -o cut.svg");
    assert_eq!(polygons(&sandbox.text("cut.svg")).len(), 1);

    sandbox.ok(
        "text 'LL LL LL' --layout words --weight 100 --line-width 0.3 --marks none \
         --palette black --size 90x90mm --seed 1 --cut -o cut.svg",
    );
    for polygon in polygons(&sandbox.text("cut.svg")) {
        let sides = || polygon.iter().zip(polygon.iter().cycle().skip(1));
        let area = sides()
            .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
            .sum::<f64>()
            .abs()
            / 2.0;
        let perimeter = sides()
            .map(|(a, b)| ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt())
            .sum::<f64>();
        // The round ends of a short line take this estimate of its width below the true 0.8 mm.
        assert!(2.0 * area / perimeter > 0.6, "{area} {perimeter}");
    }
}

#[test]
fn small_letters_are_refused_with_a_size_that_does() {
    let sandbox = Sandbox::new();
    for layout in ["grid", "words", "rows", "flow"] {
        let command = format!("text --layout {layout} --seed 2 --cut -o cut.svg --size");
        let ran = sandbox.piped(&format!("{command} 60x40mm"), "");
        assert_eq!(ran.code, Some(2));
        sandbox.ok(&format!(
            "{command} {}",
            ran.err
                .split("--size ")
                .nth(1)
                .unwrap()
                .split(',')
                .next()
                .unwrap()
        ));
    }
    sandbox.refused("walk --cut", "--plotter");
    sandbox.refused("text --cut --plotter", "leave one out");
}

#[test]
fn a_pdf_is_tagged_as_srgb_and_a_profile_must_be_cmyk() {
    let sandbox = Sandbox::new();
    sandbox.ok("text -o art.pdf");
    assert!(
        sandbox.text("art.pdf").contains("/ICCBased")
            && !sandbox.text("art.pdf").contains("DeviceRGB")
    );
    sandbox.write(
        "screen.icc",
        moxcms::ColorProfile::new_srgb().encode().unwrap(),
    );
    sandbox.refused("text --cmyk screen.icc -o new.pdf", "not a CMYK profile");
    sandbox.refused(
        "text --cmyk inputs/fish.svg -o new.pdf",
        "not an ICC profile",
    );
}

#[test]
#[ignore = "needs Ghostscript"]
fn black_goes_on_the_black_plate_alone() {
    const PROFILE: &str = "--cmyk /usr/share/color/icc/ghostscript/default_cmyk.icc";
    let sandbox = Sandbox::new();
    let plates = |flags: &str| {
        sandbox.ok(&format!(
            "{flags} --size A6 --seed 1 --background white {PROFILE} -o art.pdf"
        ));
        assert!(sandbox.text("art.pdf").contains("/DestOutputProfile"));
        let ran = finish(
            &mut sandbox.program(
                "gs",
                "-q -o plate.tif -sDEVICE=tiffsep -sCompression=none -r100 art.pdf",
            ),
            "",
        );
        assert_eq!((ran.code, ran.err + &ran.out), (Some(0), String::new()));
        ["Cyan", "Magenta", "Yellow", "Black"].map(|ink| {
            sandbox
                .picture(&format!("plate({ink}).tif"))
                .pixels()
                .map(|pixel| 255 - pixel[0])
                .max()
                .unwrap()
        })
    };
    assert_eq!(plates("text --palette black"), [0, 0, 0, 255]);
    assert_eq!(plates("text --palette ink --layout rows"), [0, 0, 0, 255]);
    assert!(matches!(plates("text --palette gray"), [0, 0, 0, 100..200]));
    assert!(matches!(
        plates("text --palette red"),
        [0..20, 220..=255, 220..=255, 0..20]
    ));
    assert!(
        plates("text --palette black,teal")[0] > 150
            && plates("walk --steps 50k --palette red")[1] > 150
    );
    sandbox.refused(&format!("text {PROFILE} -o art.png"), "art.pdf");
}
