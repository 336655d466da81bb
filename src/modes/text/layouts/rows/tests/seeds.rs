use std::collections::HashSet;

use kurbo::Point;

use super::{VOW, artwork, letter_size, typeset};
use crate::Artwork;
use crate::modes::text::layouts::tests::{JsonPage, prose};

const RIVER: &str = "We walked out past the last house, where the river bends and the hills roll on like waves, \
    and we did not turn back until the stars came out.";

/// The words of the title, and the centres of the stars that go with them.
fn title_of(artwork: &Artwork) -> (Vec<usize>, Vec<Point>) {
    let typeset = typeset(artwork);
    let words = typeset
        .placement
        .large_words()
        .map_or_else(Vec::new, |words| words.title_words);
    let stars = words
        .iter()
        .flat_map(|&word| typeset.placement.word(typeset, word).stars);
    let stars = stars.map(|star| star.center).collect();
    (words, stars)
}

#[test]
fn no_title_comes_at_more_than_half_of_the_seeds() {
    for shape in ["circle", "none"] {
        let titles: Vec<_> = (0..18)
            .map(|seed| title_of(&artwork(RIVER, &format!("shape={shape} seed={seed}"))).0)
            .collect();
        let count = |title: &Vec<usize>| titles.iter().filter(|&other| other == title).count();
        assert!(
            titles.iter().all(|title| count(title) <= 9),
            "{shape}: {titles:?}"
        );
    }
}

#[test]
fn the_stars_beside_a_title_are_equally_far_from_the_sides_of_the_page() {
    let mut checked = 0;
    for seed in 0..21 {
        let artwork = artwork(RIVER, &format!("seed={seed}"));
        if let [left, right] = title_of(&artwork).1[..] {
            let area = artwork.context.area;
            let offset = (left.midpoint(right).x - area.center().x) / area.width();
            assert!(offset.abs() < 0.012, "seed {seed}: {offset:.3}");
            checked += 1;
        }
    }
    assert!(checked >= 6, "{checked}");
}

#[test]
fn a_title_is_the_largest_row() {
    let mut checked = 0;
    for seed in 0..18 {
        let settings = format!(
            "shape={} seed={seed}",
            ["heart", "circle", "none"][seed % 3]
        );
        let (title, _) = title_of(&artwork(RIVER, &settings));
        let page = JsonPage::of(RIVER, &format!("layout=rows size=2000 {settings}"));
        if let Some(size) = title
            .iter()
            .map(|&word| letter_size([&page.words[word]]))
            .reduce(f64::max)
        {
            let mut rows = page
                .words
                .chunk_by(|word, next| word.letters.last().unwrap().x < next.letters[0].x);
            assert!(rows.all(|row| letter_size(row) <= size), "{settings}");
            checked += 1;
        }
    }
    assert!(checked >= 9, "{checked}");
}

/// The number of colours that the words of a picture have, at each of five seeds in a row.
fn color_counts(settings: &str) -> Vec<usize> {
    let count = |seed: usize| {
        let page = JsonPage::of(
            VOW,
            &format!("layout=rows highlight=promise seed={seed} {settings}"),
        );
        page.words
            .iter()
            .map(|word| &word.color)
            .collect::<HashSet<_>>()
            .len()
    };
    (0..5).map(count).collect()
}

#[test]
fn seeds_take_turns_at_a_gradient_one_colour_and_stripes() {
    let counts = color_counts("");
    assert!(
        counts.contains(&2) && counts.contains(&3) && counts.iter().any(|&count| count > 8),
        "{counts:?}"
    );
}

#[test]
fn every_seed_runs_through_a_palette_of_several_hues() {
    for palette in ["riso", "red,gold,teal,white"] {
        let counts = color_counts(&format!("palette={palette}"));
        assert!(
            counts.iter().all(|&count| count > 8),
            "{palette}: {counts:?}"
        );
    }
}

#[test]
fn navy_is_never_the_only_colour_beside_a_navy_highlight() {
    for seed in 0..5 {
        let page = JsonPage::of(
            VOW,
            &format!("layout=rows highlight=promise palette=rain seed={seed}"),
        );
        // The palette's teals have more green than this, and its dark blues have less.
        assert!(
            page.words.iter().any(|word| word.color[3..5] > *"70"),
            "seed {seed}"
        );
    }
}

#[test]
fn no_form_and_wave_together_tilt_a_letter_past_45_degrees_on_a_tall_page() {
    let text = prose(900, 1);
    for seed in 0..28 {
        let page = JsonPage::of(
            &text,
            &format!("layout=rows size=600x2400 wave=1 seed={seed}"),
        );
        assert!(
            page.letters().all(|letter| letter.angle.abs() <= 45.0),
            "seed {seed}"
        );
    }
}
