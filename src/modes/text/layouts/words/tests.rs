use std::collections::HashSet;

use kurbo::{Point, Rect, Size, Vec2};

use crate::artwork::Artwork;
use crate::base::curves::{length, resampled};
use crate::base::{Choice, Grid};
use crate::modes::text::layouts::tests::{JsonPage, near_pairs, points, prose, recipe};
use crate::scene::{Item, Role};
use crate::solve::Place;
use crate::text::{Case, Cells};

/// Each word's steps, in cells.
fn steps(page: &JsonPage) -> Vec<Vec<[i64; 2]>> {
    let step = |from: Point, to: Point| {
        [to.x - from.x, to.y - from.y].map(|by| (by / page.pitch).round() as i64)
    };
    page.words
        .iter()
        .map(|word| {
            word.letters
                .windows(2)
                .map(|pair| step(pair[0].at(), pair[1].at()))
                .collect()
        })
        .collect()
}

/// Lays out a text, and checks the invariants that hold for every text.
#[track_caller]
fn checked_layout(text: &str, settings: &str) -> JsonPage {
    let (page, about) = (
        JsonPage::of(text, &format!("layout=words case=keep {settings}")),
        format!("{settings} {text:.30}"),
    );
    let text_on_page: String = page
        .letters()
        .map(|letter| letter.text.replace(' ', ""))
        .collect();
    assert_eq!(
        text_on_page,
        text.split_whitespace().collect::<String>(),
        "{about}"
    );
    assert_eq!(page.links.len() + 1, page.words.len());

    let mut beyond = Vec::new();
    for (word, steps) in page.words.iter().zip(steps(&page)) {
        let forwards = if word.text.contains(|c| ('א'..='ת').contains(&c)) {
            [-1, 0]
        } else {
            [1, 0]
        };
        assert!(
            steps.iter().all(|step| [forwards, [0, 1]].contains(step)),
            "{about}: {}",
            word.text
        );
        assert!(
            steps.chunk_by(|a, b| a == b).count() <= 2,
            "{about}: {}",
            word.text
        );
        let [first, last] = [steps.first(), steps.last()]
            .map(|step| step.unwrap_or(&forwards).map(|by| by as f64 * page.pitch));
        beyond.push(word.letters[0].at() - (first[0], first[1]));
        beyond.push(word.letters[word.letters.len() - 1].at() + (last[0], last[1]));
    }
    let mut cells: Vec<_> = page.letters().map(|letter| (letter.at(), true)).collect();
    cells.extend(beyond.into_iter().map(|point| (point, false)));
    near_pairs(&cells, 0.9 * page.pitch, |is_letter, _, _| {
        assert!(!is_letter, "{about}: words run together")
    });

    // Words are sampled along the lines through their letters. Link samples also record their position along the link.
    let mut ink: Vec<(Point, (Option<usize>, usize))> = Vec::new();
    for word in &page.words {
        let spine: Vec<Point> = word.letters.iter().map(|letter| letter.at()).collect();
        ink.extend(
            resampled(&spine, 0.1 * page.pitch)
                .into_iter()
                .map(|point| (point, (None, 0))),
        );
    }
    for (index, link) in page.links.iter().enumerate() {
        let line = resampled(&points(link), 0.05 * page.pitch);
        let [from, to] = [
            page.words[index].letters.last().unwrap().at(),
            page.words[index + 1].letters[0].at(),
        ];
        assert!(
            line[0]
                .distance(from)
                .max(line[line.len() - 1].distance(to))
                < 0.62 * page.pitch,
            "{about}"
        );
        assert!(
            line.iter()
                .all(|&point| Rect::new(0.0, 0.0, page.page[0], page.page[1]).contains(point)),
            "{about}"
        );
        let is_own =
            |point: &Point| point.distance(from).min(point.distance(to)) < 0.62 * page.pitch;
        ink.extend(
            line.iter()
                .enumerate()
                .filter(|(_, point)| !is_own(point))
                .map(|(along, &point)| (point, (Some(index), along))),
        );
    }
    near_pairs(&ink, 0.35 * page.pitch, |a, b, apart| match (a.0, b.0) {
        (None, None) => {}
        (None, Some(link)) | (Some(link), None) => panic!("{about}: link {link} touches a word"),
        (Some(one), Some(other)) => assert!(
            apart > 0.12 * page.pitch || (one == other && a.1.abs_diff(b.1) < 5),
            "{about}: links {one} and {other} touch"
        ),
    });
    page
}

fn share(page: &JsonPage, counts: impl Fn(&[[i64; 2]]) -> bool) -> f64 {
    steps(page).iter().filter(|steps| counts(steps)).count() as f64 / page.words.len() as f64
}

fn available_cells(page: &JsonPage) -> usize {
    page.shape
        .as_ref()
        .map_or(page.grid.unwrap().iter().product(), |rows| {
            rows.concat().matches('#').count()
        })
}

#[test]
fn prose_reads_forwards_with_short_links_on_an_evenly_full_page() {
    for seed in 0..48 {
        let (characters, size) = (
            [40, 60, 120, 320, 350, 900][seed as usize % 6],
            ["900", "A4", "1600x900", "700x1400"][seed as usize / 6 % 4],
        );
        let (page, about) = (
            checked_layout(
                &prose(characters, seed),
                &format!("seed={seed} size={size}"),
            ),
            format!("seed {seed}"),
        );
        assert!(
            share(&page, |steps| steps
                .windows(2)
                .all(|pair| pair[0] == pair[1]))
                >= 0.85,
            "{about}"
        );
        assert!(
            share(&page, |steps| !steps.contains(&[0, 1])) >= 0.6,
            "{about}"
        );
        let linked: f64 = page.links.iter().map(|link| length(&points(link))).sum();
        assert!(
            linked / page.pitch < 5.5 * page.links.len() as f64,
            "{about}"
        );
        assert!(
            2 * page.letters().count() >= available_cells(&page),
            "{about}"
        );

        let onwards = page.words.windows(2).filter(|pair| {
            let (from, to) = (pair[0].letters.last().unwrap(), &pair[1].letters[0]);
            to.x > from.x || to.y > from.y
        });
        assert!(
            onwards.count() as f64 >= 0.85 * page.links.len() as f64,
            "{about}"
        );
        let used = page
            .letters()
            .fold(
                Rect::from_center_size(page.words[0].letters[0].at(), Size::ZERO),
                |used, letter| used.union_pt(letter.at()),
            )
            .inset(page.pitch / 2.0);
        assert!(used.area() > 0.45 * page.page[0] * page.page[1], "{about}");
        let mut ninths = [0; 9];
        page.letters().for_each(|letter| {
            ninths[(3.0 * (letter.y - used.y0) / used.height()) as usize * 3
                + (3.0 * (letter.x - used.x0) / used.width()) as usize] += 1
        });
        assert!(
            characters < 300
                || ninths
                    .iter()
                    .all(|&ninth| 18 * ninth >= page.letters().count()),
            "{about}: {ninths:?}"
        );
    }
}

#[test]
fn every_style_shape_and_start_gives_a_sound_line() {
    let shapes = crate::picture::names().map(|name| format!("shape={name}"));
    let styles = <&dyn crate::modes::text::styles::TextStyle>::names()
        .into_iter()
        .map(|name| format!("style={name} margin=0"));
    let starts = Place::names()
        .into_iter()
        .chain(["3,4"])
        .map(|place| format!("start={place}"));
    let others = [
        "shape=text:GO",
        "shape=star invert=true",
        "shape=heart start=center",
        "fill=0.2",
        "fill=0.5 shape=circle",
        "grid=40x14",
        "straightness=0",
        "straightness=1",
        "size=3000x100",
        "plotter=true",
    ];
    for (seed, settings) in (0..).zip(
        shapes
            .chain(styles)
            .chain(starts)
            .chain(others.map(String::from)),
    ) {
        checked_layout(&prose(300, seed), &format!("seed={seed} {settings}"));
    }
}

#[test]
fn any_text_finishes() {
    let (long, url, marks) = (
        "abcdefghij".repeat(20),
        "https://example.org/a/b?c=d&e=f#".repeat(3),
        "!".repeat(40),
    );
    for text in [
        "a",
        "…",
        "a b",
        "— “Oh…?!” — she said — ",
        &long,
        &url,
        &marks,
        &format!("so{marks} it {long} goes"),
        &"i ".repeat(300),
        &prose(9000, 1),
    ] {
        for settings in ["seed=1", "seed=2 size=300x1500", "seed=3 shape=ring"] {
            checked_layout(text, settings);
        }
    }
    assert_eq!(checked_layout("Congratulations", "seed=1").words.len(), 1);
}

#[test]
fn each_word_runs_the_way_of_its_own_script() {
    for seed in 0..6 {
        checked_layout(
            "the word דרך means a way, and שלום עולם greets the world",
            &format!("seed={seed}"),
        );
        let page = checked_layout(
            "הדרך אל Wayword היא 2026 צעדים ועוד אחד",
            &format!("seed={seed}"),
        );
        assert!(page.words[0].letters[0].x > page.page[0] / 2.0);
    }
}

#[test]
fn scripts_without_spaces_break_at_punctuation_or_between_characters() {
    let cells = Cells::new("古池や、蛙飛び込む水の音がする静かな夜。ね", Case::Keep).unwrap();
    let runs = super::Tiles::new(&cells, true, Some(Grid { cols: 6, rows: 6 }), 1.0, false).runs;
    assert_eq!(
        runs.iter().map(|run| run.letters).collect::<Vec<_>>(),
        [3, 5, 5, 5, 1]
    );
}

#[test]
fn punctuation_takes_no_cell() {
    let page = checked_layout("“I’m here,” — you & me!", "seed=1");
    let tiles: Vec<&str> = page.letters().map(|letter| &*letter.text).collect();
    assert_eq!(
        tiles,
        [
            "“I’",
            "m",
            "h",
            "e",
            "r",
            "e,” —",
            "y",
            "o",
            "u",
            "&",
            "m",
            "e!"
        ]
    );
}

#[test]
fn flags_have_their_effect_or_are_refused_by_name() {
    let text = prose(300, 5);
    let across = |straightness| {
        share(
            &checked_layout(&text, &format!("seed=1 straightness={straightness}")),
            |steps| !steps.contains(&[0, 1]),
        )
    };
    let (most, least) = (across(1), across(0));
    assert!(most > least + 0.15, "{least} to {most}");
    let sparse = checked_layout(&text, "seed=1 fill=0.4");
    assert!(
        ((sparse.letters().count() + sparse.links.len()) as f64 / available_cells(&sparse) as f64
            - 0.4)
            .abs()
            < 0.02
    );
    let placed = checked_layout(&text, "seed=1 grid=24x24 start=5,7 size=240 margin=0");
    let first = (placed.words[0].letters[0].at() - (120.0, 120.0)).to_vec2() / placed.pitch;
    assert!((first + Vec2::splat(11.5) - Vec2::new(5.0, 7.0)).length() < 0.01);
    for (settings, says) in [
        ("fill=1", "--fill 0."),
        ("grid=12x12", "use --grid"),
        ("grid=24x24 start=23,23", "--start"),
        ("start=900,1", "--start"),
        ("method=maze", "--method"),
    ] {
        let error =
            Artwork::new(&recipe(&text, &format!("layout=words seed=1 {settings}"))).unwrap_err();
        assert!(
            error.is_bad_input() && error.to_string().contains(says),
            "{settings}: {error}"
        );
    }
}

#[test]
fn seeds_give_different_compositions() {
    let places = |seed| {
        JsonPage::of(&prose(60, 1), &format!("layout=words seed={seed}"))
            .letters()
            .map(|letter| [letter.x, letter.y].map(f64::to_bits))
            .collect::<Vec<_>>()
    };
    assert!((0..16).map(places).collect::<HashSet<_>>().len() >= 14);
}

#[test]
fn the_search_takes_words_back_and_ends_on_the_artwork() {
    let [searched, drawn] = ["animate=search", ""].map(|settings| {
        Artwork::new(&recipe(
            &prose(120, 2),
            &format!("layout=words seed=1 size=200 {settings}"),
        ))
        .unwrap()
    });
    let placed = |t: f64| {
        searched
            .drawn(t)
            .items
            .iter()
            .filter(|item| matches!(item, Item::Mark(mark, _) if mark.role == Role::Link))
            .count()
    };
    let links: Vec<usize> = (0..=200)
        .map(|frame| placed(f64::from(frame) / 200.0))
        .collect();
    assert!(
        links.windows(2).any(|pair| pair[1] < pair[0])
            && links.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 3)
    );
    assert_eq!(searched.pixels(1.0), drawn.pixels(1.0));
}
