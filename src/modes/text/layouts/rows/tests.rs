mod border;
mod defaults;
mod emphasis;
mod flourishes;
mod highlights;
mod holes;
mod letters;
mod seeds;

use std::any::Any;

use kurbo::{Affine, Line, Point, Shape};

use crate::Artwork;
use crate::base::{SpatialGrid, curves};
use crate::modes::text::TextArt;
use crate::modes::text::layouts::tests::{JsonPage, JsonWord, points, prose, recipe};
use crate::modes::text::typeset::Typeset;

const VOW: &str = "I take you as you are, and as you will become. I promise to listen, to laugh with you, to keep the porch \
    light on, and to take the long way home with you for all of my days.";

const PEN: &str = "plotter=true";

fn artwork(text: &str, settings: &str) -> Artwork {
    Artwork::new(&recipe(text, &format!("layout=rows size=2000 {settings}")))
        .unwrap_or_else(|error| panic!("{settings}: {error}"))
}

fn typeset(artwork: &Artwork) -> &Typeset {
    &(&*artwork.builtin_art as &dyn Any)
        .downcast_ref::<TextArt>()
        .unwrap()
        .typeset
}

/// The width of the shape on the page.
fn shape_size(artwork: &Artwork) -> f64 {
    let width = &artwork.document().solved[0]["rows"]["size"][0];
    width.as_str().unwrap().parse::<f64>().unwrap() * typeset(artwork).pitch
}

/// Texts and settings that cover every built-in shape, holes, pieces, highlights and the range of the wave.
fn cases() -> Vec<(String, String)> {
    let files = [
        "tests/inputs/shapes/three-pieces.png",
        "tests/inputs/shapes/fish.svg",
        "text:B",
        "star invert=true",
        "none",
    ];
    let mut cases = Vec::new();
    for (number, shape) in crate::picture::names().chain(files).enumerate() {
        for (seed, (length, wave)) in (8 * number as u64..).zip([
            (300, "0.6"),
            (700, "1"),
            (1500, "0"),
            (500, "0.3"),
            (110, "0.6"),
            (150, "0"),
            (130, "1"),
            (170, "0.6"),
        ]) {
            let text = prose(length, seed) + " Éloïse, jumps; Quietly.";
            let more = ["", "", "case=keep", "highlight=Éloïse"][seed as usize % 4];
            // Every other highlight is in calm rows, where it is set inline.
            let wave = if seed % 16 == 11 || seed % 16 == 7 {
                "0.1"
            } else {
                wave
            };
            cases.push((
                text,
                format!("shape={shape} seed={seed} wave={wave} {more}"),
            ));
        }
    }
    // Here the letters of one row reach out of the shape, across the contour that the next row's link follows.
    cases.push((
        "Each day will touch the day before. let them come close and find the first letter; through the small hours and the bad weeks \
            And if one evening someone stands far off, and Anna.".to_owned(),
        "shape=text:S&M seed=127 highlight=Anna".to_owned(),
    ));
    // Here a link begins at the point of an arm, far along a bent row from its word.
    cases.push((
        "or leave a corner of it empty and that wherever the page runs out or leave a corner of it empty; through the Anna.".to_owned(),
        "shape=star seed=2092 wave=1 highlight=Anna".to_owned(),
    ));
    cases
}

/// Each of those cases twice, because a pen draws the outline with the links where a screen has a border.
fn cases_for_screen_and_pen() -> impl Iterator<Item = (String, String)> {
    cases().into_iter().flat_map(|(text, settings)| {
        [
            (text.clone(), format!("{settings} {PEN}")),
            (text, settings),
        ]
    })
}

#[test]
fn the_words_are_in_order_on_one_line_that_never_crosses_itself() {
    for (text, settings) in cases() {
        let page = JsonPage::of(&text, &format!("layout=rows size=2000 {settings}"));
        let spelt: String = page.letters().map(|letter| letter.text.as_str()).collect();
        assert_eq!(
            spelt.to_uppercase(),
            text.to_uppercase().replace(' ', ""),
            "{settings}"
        );
        assert!(
            page.words
                .iter()
                .all(|word| word.letters.windows(2).all(|pair| pair[0].x < pair[1].x)),
            "{settings}"
        );
        assert_eq!(page.links.len() + 1, page.words.len());

        assert_never_cross(&[points(&page.line)], page.pitch, &settings);
    }
}

/// Checks that no line crosses itself or another.
fn assert_never_cross(lines: &[Vec<Point>], pitch: f64, settings: &str) {
    let mut grid = SpatialGrid::new(curves::bounds(&lines.concat()), pitch / 4.0);
    for (number, line) in lines.iter().enumerate() {
        for (index, pair) in curves::resampled(line, pitch / 8.0).windows(2).enumerate() {
            let step = Line::new(pair[0], pair[1]);
            let crosses = |&(other_number, other, earlier): &(usize, usize, Line)| {
                (other_number < number || other + 1 < index)
                    && !kurbo::PathSeg::Line(step)
                        .intersect_line(earlier)
                        .is_empty()
            };
            assert!(
                !grid.near(step.p0, pitch / 4.0).any(crosses),
                "{settings}: at {}",
                step.p0
            );
            grid.insert(step.p0, (number, index, step));
        }
    }
}

#[test]
fn letters_stand_upright_and_clear_of_the_links() {
    let mut faults = Vec::new();
    for (text, settings) in cases_for_screen_and_pen() {
        let artwork = artwork(&text, &settings);
        let typeset = typeset(&artwork);
        let words: Vec<_> = (0..typeset.starts.len())
            .map(|word| typeset.word(word))
            .collect();
        let mut links = SpatialGrid::new(artwork.context.page.rect(), typeset.pitch / 4.0);
        for link in words.iter().filter_map(|word| word.link.as_ref()) {
            let on_page = flourishes::on_page(&link.curve, link.at, typeset.pitch).into_iter();
            on_page.for_each(|point| links.insert(point, point));
        }
        for mark in words.iter().flat_map(|word| &word.end_marks) {
            flourishes::points_of(mark, typeset.pitch)
                .into_iter()
                .for_each(|point| links.insert(point, point));
        }
        for point in border::border_on_page(typeset).concat() {
            links.insert(point, point);
        }
        let clearance = typeset.metrics.line.max(0.03) * typeset.pitch / 2.0;
        for letter in words.iter().flat_map(|word| &word.letters) {
            let (warp, glyph) = (
                letter.warp.unwrap(),
                &typeset.sized_glyphs[letter.glyph_index as usize],
            );
            let stretch = warp.scale_x / warp.scale_y();
            let outline = Affine::translate(letter.at.to_vec2())
                * Affine::scale(typeset.pitch)
                * warp.apply(&glyph.outline);
            let mut touches = !artwork
                .context
                .page
                .rect()
                .contains_rect(outline.bounding_box());
            kurbo::flatten(&outline, 0.05, |element| {
                let is_touched = |point: Point| {
                    links
                        .near(point, clearance)
                        .any(|link| link.distance(point) < clearance)
                };
                touches |= element.end_point().is_some_and(is_touched);
            });
            let stem = warp
                .apply(&curves::polyline([
                    Point::new(0.0, -0.1),
                    Point::new(0.0, 0.1),
                ]))
                .bounding_box();
            if touches
                || stem.width() > stem.height()
                || letter.angle.abs() > 45.0
                || !(1.0 / 1.4..=1.4).contains(&stretch)
            {
                faults.push(format!(
                    "{settings}: {} at {:.0}, touches {touches}, {:.0}°, stretch {stretch:.2}",
                    glyph.text, letter.at, letter.angle
                ));
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults: {:#?}",
        faults.len(),
        &faults[..faults.len().min(25)]
    );
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median size of the letters of some words.
fn letter_size<'a>(words: impl IntoIterator<Item = &'a JsonWord>) -> f64 {
    median(
        words
            .into_iter()
            .flat_map(|word| &word.letters)
            .map(|letter| letter.size)
            .collect(),
    )
}

#[test]
fn a_headline_is_one_whole_copy_in_the_middle_on_rows_of_its_own() {
    let mottos = [
        "Be kind",
        "Ride far, ride together",
        "Fresh bread every morning since 1987",
    ];
    for seed in 0..12 {
        let motto = mottos[seed % 3];
        let (shape, wave) = (
            ["circle", "heart", "star", "none"][seed % 4],
            [0.0, 0.15][seed / 6],
        );
        let settings =
            format!("headline=true repeat=auto case=keep shape={shape} wave={wave} seed={seed}");
        let page = JsonPage::of(motto, &settings);
        let middle = (page.words.len() - motto.split(' ').count()) / 2;
        let headline = &page.words[middle..page.words.len() - middle];
        let words: Vec<&str> = headline.iter().map(|word| word.text.as_str()).collect();
        assert_eq!(words.join(" "), motto, "{settings}");
        let usual = median(page.letters().map(|letter| letter.size).collect());
        for word in headline {
            let size = word.letters[0].size / usual;
            assert!(
                size > 1.6,
                "{settings}: {} is {size:.2} times the usual size",
                word.text
            );
        }
        let [before, after] = [middle - 1, middle + headline.len()]
            .map(|word| page.words[word].letters[0].size / usual);
        assert!(
            before < 1.6 && after < 1.6,
            "{settings}: the words beside it are {before:.2} and {after:.2} times the usual size"
        );
    }
}

#[test]
fn a_small_wave_leaves_the_rows_level_in_a_shape_with_holes() {
    let usual_lean = |wave: f64| {
        let page = JsonPage::of(
            &prose(900, 1),
            &format!("layout=rows shape=text:B wave={wave} seed=1"),
        );
        median(page.letters().map(|letter| letter.angle.abs()).collect())
    };
    assert!(usual_lean(0.3) < 0.1 && usual_lean(0.6) > 2.0);
}

#[test]
fn without_a_wave_rows_are_level_and_of_one_size() {
    let page = JsonPage::of(&prose(3000, 1), "layout=rows wave=0 seed=1");
    let size = page.words[0].letters[0].size;
    assert!(
        page.letters()
            .all(|letter| letter.angle.abs() < 0.1 && (letter.size / size - 1.0).abs() < 0.01)
    );
}

#[test]
fn ink_covers_a_third_of_the_shape_and_reaches_its_tips() {
    for (seed, name) in (0..3).flat_map(|_| crate::picture::names()).enumerate() {
        let artwork = artwork(
            VOW,
            &format!("shape={name} size=500 seed={seed} palette=black background=transparent"),
        );
        let pixels = artwork.pixels(1.0);
        let ink: f64 = pixels
            .chunks(4)
            .map(|pixel| f64::from(pixel[3]) / 255.0)
            .sum();
        let shape = crate::picture::trimmed(
            &artwork
                .recipe
                .values
                .get(&crate::modes::SHAPE)
                .unwrap()
                .pixels,
        );
        let pixel = shape_size(&artwork) / f64::from(shape.grid.cols);
        assert!(
            ink >= 0.35 * shape.count() as f64 * pixel * pixel,
            "{name}, seed {seed}"
        );
        let (_, inked) = crate::base::bounds(
            (0..500 * 500)
                .filter(|at| pixels[4 * *at as usize + 3] > 127)
                .map(|at| [at % 500, at / 500]),
        );
        assert!(
            f64::from(inked.rows) > 0.93 * pixel * f64::from(shape.grid.rows),
            "{name}, seed {seed}"
        );
    }
}

#[test]
fn any_text_from_one_letter_on_is_set_whole() {
    for text in [
        "A",
        "?",
        "Go on",
        "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch",
        "a b c d e f g",
        "🧭 — ok",
    ] {
        for settings in [
            "",
            "shape=star",
            "shape=moon wave=0",
            "size=2000x150",
            "size=150x2000 wave=1",
        ] {
            let page = JsonPage::of(text, &format!("layout=rows seed=1 {settings}"));
            assert_eq!(
                page.letters()
                    .map(|letter| letter.text.as_str())
                    .collect::<String>(),
                text.to_uppercase().replace(' ', "")
            );
            assert!(
                page.letters()
                    .all(|letter| (0.0..page.page[0]).contains(&letter.x)
                        && (0.0..page.page[1]).contains(&letter.y)),
                "{text} {settings}"
            );
        }
    }
}

#[test]
fn every_other_row_of_a_repeated_text_does_not_begin_with_the_same_word() {
    // Some of these pages have rows of about half a copy, whose letters would line up in streaks.
    for (copies, seed) in (12..40).step_by(2).zip(0..) {
        let page = JsonPage::of(
            &prose(200, 1),
            &format!("layout=rows wave=0.1 repeat={copies} seed={seed}"),
        );
        let starts: Vec<usize> = (1..page.words.len())
            .filter(|&word| page.words[word].letters[0].x < page.words[word - 1].letters[0].x)
            .collect();
        let copy = (page.words.len() + 1) / copies;
        let repeats = starts
            .windows(3)
            .filter(|rows| (rows[2] - rows[0]) % copy == 0)
            .count();
        assert!(
            repeats <= starts.len() / 10,
            "{copies} copies: {repeats} of {} rows",
            starts.len()
        );
    }
}

#[test]
fn by_default_the_palette_runs_across_the_page_in_a_direction_that_the_seed_chooses() {
    let is_light_on_top = |seed: u64| {
        let artwork = artwork(
            &prose(1500, 1),
            &format!("palette=#444444,#ffffff background=black size=200 seed={seed}"),
        );
        let pixels = artwork.pixels(1.0);
        let [top, bottom] = [&pixels[..pixels.len() / 2], &pixels[pixels.len() / 2..]]
            .map(|half| half.chunks(4).map(|pixel| f64::from(pixel[0])).sum::<f64>());
        assert!(
            top.max(bottom) > 1.2 * top.min(bottom),
            "seed {seed}: {top} and {bottom}"
        );
        top > bottom
    };
    assert!((1..8).contains(&(0..8).filter(|&seed| is_light_on_top(seed)).count()));
}
