use kurbo::Point;

use super::{VOW, artwork, assert_never_crosses, cases, typeset};
use crate::base::curves;
use crate::modes::text::layouts::tests::{JsonPage, points};
use crate::modes::text::typeset::{EndMark, Typeset};

/// Close points on the page along a marker's flourish, from its word on.
pub fn points_of(mark: &EndMark, pitch: f64) -> Vec<Point> {
    let points = mark
        .flourish
        .iter()
        .flat_map(|curve| curves::resampled(&curve.points(0.002), 0.01));
    points
        .map(|point| mark.at + point.to_vec2() * pitch)
        .collect()
}

fn end_marks(typeset: &Typeset) -> [EndMark; 2] {
    [0, typeset.starts.len() - 1].map(|word| typeset.word(word).end_marks.remove(0))
}

#[test]
fn the_flourishes_continue_the_line_on_the_page_and_cross_nothing() {
    for (text, settings) in cases() {
        let artwork = artwork(&text, &settings);
        let pitch = typeset(&artwork).pitch;
        let [mut line, closing] = end_marks(typeset(&artwork)).map(|mark| points_of(&mark, pitch));
        line.reverse();
        line.extend(points(
            &JsonPage::of(&text, &format!("layout=rows size=2000 {settings}")).line,
        ));
        line.extend(closing);
        assert!(
            line.iter()
                .all(|&point| artwork.context.page.rect().contains(point)),
            "{settings}"
        );
        assert_never_crosses(&line, pitch, &settings);
    }
}

#[test]
fn the_line_ends_in_both_tips_of_a_diamond_that_its_words_are_too_wide_for() {
    for seed in 0..6 {
        let artwork = artwork(
            &format!("Everything {VOW} Everywhere."),
            &format!("shape=diamond seed={seed}"),
        );
        let (typeset, area) = (typeset(&artwork), artwork.context.area);
        let [opening, closing] = end_marks(typeset).map(|mark| {
            let corners = mark
                .tip
                .iter()
                .flatten()
                .filter_map(|element| element.end_point());
            corners
                .map(|corner| mark.at + corner.to_vec2() * typeset.pitch)
                .collect::<Vec<_>>()
        });
        for (corners, y) in [(opening, area.y0), (closing, area.y1)] {
            let tip = Point::new(area.center().x, y);
            assert!(
                corners
                    .iter()
                    .any(|point| point.distance(tip) < typeset.pitch / 3.0),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn without_links_there_is_no_flourish() {
    for settings in ["links=none", "style=letters", "repeat=400"] {
        let artwork = artwork(VOW, &format!("shape=drop seed=1 {settings}"));
        assert!(
            end_marks(typeset(&artwork))
                .iter()
                .all(|mark| mark.flourish.is_none()),
            "{settings}"
        );
    }
}

#[test]
fn a_word_of_one_letter_does_not_stand_alone_in_a_tip() {
    for seed in 0..6 {
        let artwork = artwork(VOW, &format!("shape=drop seed={seed}"));
        let first = typeset(&artwork).word(0);
        assert!(
            first.link.is_none() && first.end_marks[0].tip.is_some(),
            "seed {seed}"
        );
    }
}
