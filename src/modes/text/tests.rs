use std::collections::{BTreeSet, HashMap};
use std::io;

use kurbo::{BezPath, ParamCurveNearest, PathEl, Point, Shape, TranslateScale, Vec2};
use serde_json::json;

use super::styles::TextStyle;
use crate::Artwork;
use crate::artwork::{Recipe, Reuse, Saved};
use crate::base::{Choice, Direction, Grid, Progress};
use crate::draw::figures;
use crate::draw::vector;
use crate::host::WORLD;
use crate::modes::tests::matches_reference;
use crate::saved::values::save_walk;
use crate::solve::Walk;
use crate::text::{Case, FontStack};

/// Each word's colour, and the pairs of words that touch, the earlier first.
fn words(artwork: &Artwork) -> (Vec<[u8; 3]>, BTreeSet<(usize, usize)>) {
    let (cells, colors, path) = (
        artwork.cells(),
        artwork.colors(),
        artwork.walk().unwrap().path(),
    );
    let (mut word_colors, mut owners) = (vec![colors[0]], HashMap::new());
    for (i, &cell) in path.iter().enumerate() {
        if cells[i] == " " {
            word_colors.push(colors[i + 1]);
        } else {
            owners.insert(cell, word_colors.len() - 1);
        }
    }
    let mut touching = BTreeSet::new();
    for (&[x, y], &word) in &owners {
        let others = [[x + 1, y], [x, y + 1]]
            .into_iter()
            .filter_map(|next| owners.get(&next).copied());
        touching.extend(
            others
                .filter(|&other| other != word)
                .map(|other| (word.min(other), word.max(other))),
        );
    }
    (word_colors, touching)
}

/// The number of pairs of touching words that share a colour. Asserts that consecutive words never do.
fn clashes(artwork: &Artwork) -> usize {
    let (colors, touching) = words(artwork);
    assert!(colors.windows(2).all(|pair| pair[0] != pair[1]));
    touching
        .iter()
        .filter(|&&(a, b)| colors[a] == colors[b])
        .count()
}

#[test]
fn three_colours_leave_a_short_text_no_more_clashes_than_they_must() {
    let text = "wandering serpentine handwriting eventually surrounds everything ".repeat(3);
    let mut forced = 0;
    for seed in 0..40 {
        let recipe = Recipe::text(&text)
            .seed(seed)
            .with("palette", "red,gold,teal")
            .unwrap();
        let artwork = Artwork::new(
            &recipe
                .with("fill", "1")
                .unwrap()
                .with("straightness", "0.8")
                .unwrap(),
        )
        .unwrap();
        let (colors, touching) = words(&artwork);
        // The bits of `ways` enumerate every colouring in which consecutive words differ: each word is one or two
        // colours after the previous word.
        let clashes_of = |ways: u32| {
            let color = |word: usize| (word as u32 + (ways & ((1 << word) - 1)).count_ones()) % 3;
            touching
                .iter()
                .filter(|&&(a, b)| color(a) == color(b))
                .count()
        };
        let fewest = (0..1 << (colors.len() - 2))
            .map(|ways| clashes_of(ways << 1))
            .min()
            .unwrap();
        assert_eq!(clashes(&artwork), fewest, "seed {seed}");
        forced += fewest;
    }
    assert!(forced > 10, "these walks are too easy to show anything");
}

#[test]
fn touching_words_differ_wherever_the_palette_allows() {
    let long =
        "the quick brown fox jumps over a lazy but extraordinarily contented dog ".repeat(40);
    for seed in 0..25 {
        let artwork = |text: &Recipe, palette| {
            Artwork::new(
                &text
                    .clone()
                    .seed(seed)
                    .with("palette", palette)
                    .unwrap()
                    .with("fill", "1")
                    .unwrap(),
            )
            .unwrap()
        };
        assert_eq!(clashes(&artwork(&Recipe::text(&long), "ember")), 0);
        assert_eq!(
            clashes(&artwork(
                &Recipe::new(crate::Mode::Text),
                "red,gold,teal,pink"
            )),
            0
        );
        let [two, three] = ["red,gold,red", "red,gold,teal"]
            .map(|palette| clashes(&artwork(&Recipe::text(&long), palette)));
        assert!(
            2 * three < two,
            "{three} clashes with three colours, {two} with two"
        );
    }
}

fn points(path: &BezPath) -> Vec<Point> {
    let mut points = Vec::new();
    kurbo::flatten(path, 1e-3, |element| points.extend(element.end_point()));
    points
}

#[test]
fn letters_are_centred_and_never_touch_an_arrow() {
    const WIDEST_ARROW: f64 = 0.05;
    let clusters = [
        "W", "M", "@", "Q", "Ǻ", "j", "_", "|", "—", "Щ", "…", "🚀", "%", "Œ",
    ];
    let glyphs = FontStack::bundled()
        .glyphs(&clusters, &mut Vec::new())
        .unwrap();
    for (style, case) in ["arrows", "ribbon"]
        .into_iter()
        .flat_map(|style| [Case::Upper, Case::Lower].map(|case| (style, case)))
    {
        let metrics = <&dyn TextStyle>::named(style).unwrap().metrics();
        // Both the arrows that leave the cell and those that enter it must stay clear of the letter.
        let arrows = Direction::ALL.into_iter().flat_map(|way| {
            [0.0, -1.0]
                .map(|back| kurbo::Affine::translate(vector(way) * back) * figures::chevron(way))
        });
        let arrows: Vec<_> = arrows
            .flat_map(|arrow| arrow.segments().collect::<Vec<_>>())
            .collect();
        let gap = |point: Point| {
            arrows
                .iter()
                .map(|arrow| arrow.nearest(point, 1e-4).distance_sq.sqrt())
                .fold(1.0, f64::min)
                - WIDEST_ARROW / 2.0
        };
        assert!(gap(Point::new(metrics.marker, 0.0)) > 0.05);
        for (cluster, glyph) in clusters.iter().zip(&glyphs) {
            let letter = metrics.place(cluster, glyph, case).outline;
            assert!(letter.bounding_box().center().x.abs() < 1e-9, "{cluster}");
            assert!(
                points(&letter).into_iter().all(|point| gap(point) > 0.08),
                "{cluster} in {style}"
            );
        }
    }
}

#[test]
fn an_arrow_is_the_same_symmetrical_shape_in_all_four_directions() {
    let east = points(&figures::chevron(Direction::East));
    assert_eq!(
        (east[0].x, east[0].y, east[1].y),
        (east[2].x, -east[2].y, 0.0)
    );
    for way in Direction::ALL {
        let turned = east.iter().map(|&point| {
            (0..way as usize).fold(point, |point, _| point.to_vec2().turn_90().to_point())
        });
        assert_eq!(points(&figures::chevron(way)), turned.collect::<Vec<_>>());
    }
}

#[test]
fn a_link_grows_along_its_curve() {
    let link = figures::Curve::through(Direction::East, Direction::South);
    let whole = link.path(1.0);
    for grown in [0.1, 0.5, 0.9] {
        let Some(PathEl::CurveTo(_, _, tip)) = link
            .path(grown)
            .iter()
            .find(|element| matches!(element, PathEl::CurveTo(..)))
        else {
            panic!("no curve")
        };
        assert!(
            whole
                .segments()
                .any(|segment| segment.nearest(tip, 1e-6).distance_sq < 1e-9)
                && tip != link.ends().1
        );
    }
}

#[test]
fn all_twelve_ways_through_a_link_match_their_reference() {
    for style in ["arrows", "ribbon"] {
        let recipe = Recipe::text("A B")
            .seed(1)
            .with("style", style)
            .unwrap()
            .with("size", "90")
            .unwrap()
            .with("grid", "3x3")
            .unwrap();
        let mut sheet = Artwork::new(&recipe.clone().with("size", "360x270").unwrap())
            .unwrap()
            .drawn(0.0);
        for (column, enter) in Direction::ALL.into_iter().enumerate() {
            for (row, leave) in [3, 0, 1]
                .map(|quarters| enter.turned(quarters))
                .into_iter()
                .enumerate()
            {
                let walk = Walk {
                    grid: Grid { cols: 3, rows: 3 },
                    path: vec![enter.turned(2).step([1, 1]), [1, 1], leave.step([1, 1])],
                    shape: None,
                };
                let mut document = Artwork::new(&recipe).unwrap().document();
                document.solved[0]["walk"] = save_walk(&walk);
                let saved = Saved::find(
                    io::Cursor::new(json!({ "recipe": document }).to_string()),
                    WORLD,
                )
                .unwrap()
                .unwrap();
                let tile = Artwork::make(
                    &saved.recipe,
                    Some(Reuse::Saved(&saved)),
                    &Progress::default(),
                )
                .unwrap()
                .drawn(1.0);
                sheet.add(
                    tile,
                    TranslateScale::translate(Vec2::new(column as f64, row as f64) * 90.0),
                );
            }
        }
        matches_reference(&format!("links-{style}"), &sheet);
    }
}
