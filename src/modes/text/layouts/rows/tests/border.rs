use kurbo::Point;

use super::flourishes::{on_page, outline_on_page};
use super::{PEN, VOW, artwork, cases, typeset};
use crate::draw::figures::Curve;
use crate::modes::text::layouts::tests::prose;
use crate::modes::text::typeset::Typeset;

/// Close points on the page along each line of the border.
pub fn border_on_page(typeset: &Typeset) -> Vec<Vec<Point>> {
    let Some(border) = typeset.placement.border() else {
        return Vec::new();
    };
    let lines = border.lines.iter();
    lines
        .map(|line| on_page(&Curve::towards(line), border.at, typeset.pitch))
        .collect()
}

fn distance(point: Point, line: &[Point]) -> f64 {
    line.iter()
        .map(|other| other.distance(point))
        .fold(f64::MAX, f64::min)
}

#[test]
fn every_shape_has_a_closed_border_on_the_page() {
    let one_word =
        crate::picture::names().map(|shape| ("Love".to_owned(), format!("shape={shape} seed=1")));
    for (text, settings) in cases()
        .into_iter()
        .chain(one_word)
        .filter(|(_, settings)| !settings.contains("shape=none"))
    {
        let artwork = artwork(&text, &format!("{settings} links=all"));
        let lines = border_on_page(typeset(&artwork));
        assert!(!lines.is_empty(), "{settings}");
        for line in lines {
            assert!(
                line[0].distance(line[line.len() - 1]) < 0.02 * typeset(&artwork).pitch,
                "{settings}"
            );
            assert!(
                line.iter()
                    .all(|&point| artwork.context.page.rect().contains(point)),
                "{settings}"
            );
        }
    }
}

#[test]
fn each_piece_and_each_hole_has_one_line_but_not_for_a_pen() {
    for (shape, count) in [
        ("heart", 1),
        ("ring", 2),
        ("text:B", 3),
        ("text:LO", 3),
        ("star invert=true", 2),
    ] {
        for seed in 0..3 {
            let settings = format!("shape={shape} repeat=4 seed={seed}");
            let lines = |more: &str| {
                border_on_page(typeset(&artwork(VOW, &format!("{settings} {more}")))).len()
            };
            assert_eq!([lines(""), lines(PEN)], [count, 0], "{settings}");
        }
    }
}

#[test]
fn the_border_follows_every_notch_and_tip_clear_of_the_arrows_and_the_links_end_on_it() {
    for shape in ["heart", "star", "drop", "moon"] {
        for (seed, wave) in [0.0, 0.3, 0.6, 1.0].into_iter().enumerate() {
            let settings = format!("shape={shape} seed={seed} wave={wave}");
            let artwork = artwork(VOW, &settings);
            let typeset = typeset(&artwork);
            let line = border_on_page(typeset).concat();
            // The border lies a quarter of a row outside the shape, which puts it higher than that above the point of a notch.
            for point in outline_on_page(&artwork, shape) {
                assert!(
                    distance(point, &line) < 0.9 * typeset.pitch,
                    "{settings}: at {point}"
                );
            }
            let mut joints = 0;
            let arrows = (0..typeset.starts.len()).filter_map(|word| typeset.word(word).arrow);
            for arrow in arrows.filter(|arrow| arrow.is_drawn) {
                assert!(
                    distance(arrow.at, &line) > 0.12 * typeset.pitch,
                    "{settings}: at {}",
                    arrow.at
                );
            }
            for link in (0..typeset.starts.len()).filter_map(|word| typeset.word(word).link) {
                // A link is left out where the border draws it, so the rest has to begin and end on the border.
                let parts = link.curve.curves();
                for (part, pair) in parts[1..].iter().zip(link.opacities.windows(2)) {
                    if (pair[0] == 0.0) != (pair[1] == 0.0) {
                        let gap = distance(link.at + part.p0.to_vec2() * typeset.pitch, &line);
                        assert!(gap < 0.02 * typeset.pitch, "{settings}: at {}", link.at);
                        joints += 1;
                    }
                }
            }
            assert!(joints >= 12, "{settings}: {joints}");
        }
    }
}

#[test]
fn seven_seeds_in_a_row_give_a_page_at_least_six_outlines() {
    /// The heights of the border's top and bottom at five places across the page, as shares of the page's height.
    fn heights(text: &str, seed: u64) -> Vec<f64> {
        let artwork = artwork(text, &format!("seed={seed}"));
        let (border, area) = (
            border_on_page(typeset(&artwork)).concat(),
            artwork.context.area,
        );
        let column = |share: f64| {
            let x = area.center().x + share * area.width();
            let near = border
                .iter()
                .filter(move |point| (point.x - x).abs() < 0.01 * area.width());
            let heights = near.map(|point| point.y / area.height());
            [
                heights.clone().fold(f64::MAX, f64::min),
                heights.fold(f64::MIN, f64::max),
            ]
        };
        [-0.4, -0.2, 0.0, 0.2, 0.4]
            .into_iter()
            .flat_map(column)
            .collect()
    }
    for (text, first_seed) in [(VOW.to_owned(), 0), (prose(900, 1), 1000)] {
        let mut outlines: Vec<Vec<f64>> = Vec::new();
        for outline in (first_seed..first_seed + 7).map(|seed| heights(&text, seed)) {
            let differs = |other: &Vec<f64>| {
                other
                    .iter()
                    .zip(&outline)
                    .any(|(a, b)| (a - b).abs() > 0.04)
            };
            if outlines.iter().all(differs) {
                outlines.push(outline);
            }
        }
        assert!(outlines.len() >= 6, "{outlines:.2?}");
    }
}

#[test]
fn a_tint_takes_the_place_of_the_border() {
    let inked_share = |settings: &str| {
        let artwork = artwork(
            VOW,
            &format!("shape=circle palette=black background=white seed=3 {settings}"),
        );
        let pixels = artwork.pixels(1.0);
        let border = border_on_page(typeset(&artwork)).concat();
        let is_dark =
            |point: &&Point| pixels[4 * (point.y as usize * 2000 + point.x as usize)] < 128;
        border.iter().filter(is_dark).count() as f64 / border.len() as f64
    };
    assert!(inked_share("") > 0.9);
    assert!(inked_share("shape-tint=gold") < 0.1);
}
