use kurbo::{Affine, ParamCurve, Point, Rect, Size};

use crate::artwork::Artwork;
use crate::modes::text::layouts::shaped_text::ShapedText;
use crate::modes::text::layouts::tests::{JsonPage, near_pairs, points, prose, recipe};
use crate::text::{Case, Cells, FontStack};

const POEM: &str = include_str!("../../../../../docs/gallery/poem.txt");

fn flow_layout(text: &str, settings: &str) -> JsonPage {
    JsonPage::of(text, &format!("layout=flow {settings}"))
}

fn turn(from: f64, to: f64) -> f64 {
    ((to - from + 540.0) % 360.0 - 180.0).abs()
}

/// Points sampled on each letter's outline, with the index of the word and the index of the letter in the word.
fn outlines(page: &JsonPage, text: &str) -> Vec<(Point, [usize; 2])> {
    let cells = Cells::new(text, Case::Keep).unwrap();
    let sized_glyphs = ShapedText::new(
        &cells,
        cells.word_starts(),
        &FontStack::bundled(),
        &mut Vec::new(),
    )
    .unwrap()
    .sized_glyphs(1.0);
    let mut found = Vec::new();
    for (word, letters) in page.words.iter().map(|word| &word.letters).enumerate() {
        for (index, letter) in letters.iter().enumerate() {
            let glyph = sized_glyphs
                .iter()
                .rfind(|glyph| glyph.text == letter.text)
                .unwrap();
            let placed = Affine::translate(letter.at().to_vec2())
                * Affine::rotate(letter.angle.to_radians())
                * Affine::scale(letter.size / glyph.em)
                * &glyph.outline;
            found.extend(placed.segments().flat_map(|side| {
                (0..12).map(move |part| (side.eval(f64::from(part) / 12.0), [word, index]))
            }));
        }
    }
    found
}

/// Lays out a text in a bundled font, and checks the invariants that hold for every flowing text.
fn checked_layout(text: &str, settings: &str) -> JsonPage {
    let page = flow_layout(text, settings);
    let (line, mut along) = (points(&page.line), 0.0);
    let travelled = line.windows(2).map(|pair| {
        along += pair[0].distance(pair[1]) / page.pitch;
        (pair[1], along)
    });
    near_pairs(
        &travelled.collect::<Vec<_>>(),
        0.7 * page.pitch,
        |from, to, _| assert!(to - from < 1.6, "{settings}: strands meet"),
    );
    for pair in page.words.iter().flat_map(|word| word.letters.windows(2)) {
        assert!(
            turn(pair[0].angle, pair[1].angle) <= 30.0,
            "{settings}: {} and {}",
            pair[0].text,
            pair[1].text
        );
    }
    let links = page
        .links
        .iter()
        .flat_map(|link| points(link))
        .map(|point| (point, [usize::MAX; 2]));
    let ink: Vec<_> = outlines(&page, text).into_iter().chain(links).collect();
    near_pairs(&ink, 0.03 * page.pitch, |one, other, _| {
        assert!(
            one[0] == other[0] && one[1].abs_diff(other[1]) < 2,
            "{settings}: {one:?} touches {other:?}"
        )
    });
    let text_on_page: String = page.letters().map(|letter| &*letter.text).collect();
    assert_eq!(
        text_on_page,
        text.split_whitespace().collect::<String>(),
        "{settings}"
    );
    let ends = [
        (line[0], page.letters().next()),
        (line[line.len() - 1], page.letters().last()),
    ];
    assert!(
        ends.iter()
            .all(|(end, letter)| end.distance(letter.unwrap().at()) < 1.1 * page.pitch),
        "{settings}: the text stops short"
    );
    assert!(
        turn(0.0, page.words[0].letters[0].angle) <= 45.0,
        "{settings}: the first word leans"
    );
    page
}

#[test]
fn prose_flows_clear_of_itself_on_any_page() {
    for seed in 0..16 {
        let (characters, size) = (
            [30, 120, 350, 1500][seed as usize % 4],
            ["900", "A4", "1600x900", "700x1400"][seed as usize / 4],
        );
        checked_layout(
            &prose(characters, seed),
            &format!("seed={seed} size={size}"),
        );
    }
}

#[test]
fn every_shape_method_and_style_gives_a_sound_line() {
    let shapes = crate::picture::names().map(|name| format!("shape={name}"));
    let others = [
        "shape=text:GO",
        "shape=star invert=true",
        "method=spiral",
        "method=spiral shape=heart",
        "method=maze",
        "straightness=0",
        "straightness=1",
        "style=ribbon",
        "start=center",
    ];
    for (seed, settings) in shapes.chain(others.map(String::from)).enumerate() {
        checked_layout(&prose(900, seed as u64), &format!("seed={seed} {settings}"));
    }
}

#[test]
fn any_text_finishes() {
    for text in [
        "I",
        "Hello",
        "a b",
        &"w".repeat(200),
        "https://example.org/a/long/path?with=a&query=string",
        "... !",
    ] {
        checked_layout(text, "seed=1");
    }
}

#[test]
fn a_short_text_leaves_no_corner_bare() {
    const ACROSS: u32 = 24;
    for seed in 1..=8 {
        let page = flow_layout(
            "A line goes out for a walk, and never meets itself; it turns at every wall.",
            &format!("seed={seed}"),
        );
        let line = points(&page.line);
        let all = crate::base::curves::bounds(&line).inset(page.pitch / 2.0);
        let is_covered = |&sample: &u32| {
            let [x, y] = [sample % ACROSS, sample / ACROSS]
                .map(|at| (f64::from(at) + 0.5) / f64::from(ACROSS));
            let at = Point::new(all.x0 + x * all.width(), all.y0 + y * all.height());
            line.iter().any(|point| point.distance(at) <= page.pitch)
        };
        assert!(
            10 * (0..ACROSS * ACROSS).filter(is_covered).count() as u32 >= 9 * ACROSS * ACROSS,
            "seed {seed}"
        );
    }
}

#[test]
fn a_heart_has_its_point_and_its_notch() {
    for seed in 0..3 {
        let page = checked_layout(POEM, &format!("seed={seed} shape=heart"));
        let line = points(&page.line);
        let all = line.iter().fold(
            Rect::from_center_size(line[0], Size::ZERO),
            |all, &point| all.union_pt(point),
        );
        let lowest = line.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        assert!(
            (lowest.x - all.center().x).abs() < page.pitch,
            "seed {seed}"
        );
        let middle = line
            .iter()
            .filter(|point| (point.x - all.center().x).abs() < 0.2 * page.pitch);
        assert!(
            middle.map(|point| point.y).fold(f64::MAX, f64::min) > all.y0 + page.pitch,
            "seed {seed}"
        );
    }
}

#[test]
fn upright_words_lean_a_right_angle_at_most() {
    for seed in 0..3 {
        let page = checked_layout(&prose(300, seed), &format!("seed={seed} upright=true"));
        assert!(page.letters().all(|letter| turn(0.0, letter.angle) <= 90.0));
    }
}

#[test]
fn a_straighter_line_turns_less() {
    let turning = |straightness| {
        let line = points(
            &flow_layout(
                &prose(3000, 1),
                &format!("seed=1 straightness={straightness}"),
            )
            .line,
        );
        let turns = line.windows(3).map(|three| {
            turn(
                (three[1] - three[0]).angle().to_degrees(),
                (three[2] - three[1]).angle().to_degrees(),
            )
        });
        turns.sum::<f64>() / line.len() as f64
    };
    assert!(turning(1) < 0.75 * turning(0));
}

#[test]
fn copies_have_an_ornament_between_them_in_every_layout() {
    for layout in ["grid", "words", "flow"] {
        let page = JsonPage::of(
            "so be it",
            &format!("seed=1 layout={layout} repeat=3 case=keep"),
        );
        let text_on_page: String = page.letters().map(|letter| &*letter.text).collect();
        assert_eq!(text_on_page, "sobeit✦sobeit✦sobeit", "{layout}");
        let copies = |shape| {
            JsonPage::of(
                "so be it",
                &format!("seed=1 layout={layout} repeat=auto shape={shape}"),
            )
            .words
            .len()
        };
        assert!(copies("text:GO") > copies("circle"), "{layout}");
    }
}

#[test]
fn the_line_is_the_same_on_any_number_of_threads() {
    let line = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        [200, 6000].map(|characters| {
            pool.install(|| flow_layout(&prose(characters, 2), "seed=2 shape=heart").line)
        })
    };
    assert_eq!(line(1), line(3));
}

#[test]
fn what_a_line_cannot_honour_is_refused_by_name() {
    let refusal = |text: &str, settings: &str| {
        Artwork::new(&recipe(text, settings))
            .err()
            .unwrap()
            .to_string()
    };
    for (name, value) in [
        ("grid", "9x9"),
        ("fill", "0.5"),
        ("start", "1,1"),
        ("method", "dimer"),
    ] {
        assert!(
            refusal("so be it", &format!("layout=flow {name}={value}")).contains(name),
            "{name}"
        );
    }
    assert!(refusal("so be it", "layout=grid upright=true").contains("upright"));
    assert!(refusal("so be it", "layout=grid method=spiral").contains("spiral"));
    assert!(refusal(&"word ".repeat(120_001), "layout=flow").contains("600,000"));
}
