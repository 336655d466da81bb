use std::collections::HashSet;

use super::{VOW, letter_size};
use crate::modes::text::layouts::rows::english::{is_evocative, is_function_word};
use crate::modes::text::layouts::tests::{JsonPage, JsonWord};

const SHAPES: [&str; 3] = ["heart", "circle", "none"];

/// The words of each row that is clearly larger than the usual one.
fn large_rows_in(text: &str, shape: &str, seed: usize) -> Vec<Vec<String>> {
    let page = JsonPage::of(text, &format!("layout=rows shape={shape} seed={seed}"));
    let rows = page
        .words
        .chunk_by(|word, next| word.letters.last().unwrap().x < next.letters[0].x);
    let rows = rows.filter(|row| letter_size(*row) > 1.35 * letter_size(&page.words));
    rows.map(|row| row.iter().map(|word| word.text.clone()).collect())
        .collect()
}

/// The same for many seeds and shapes.
fn large_rows(text: &str) -> Vec<Vec<String>> {
    let large: Vec<_> = (0..18)
        .flat_map(|seed| large_rows_in(text, SHAPES[seed % 3], seed))
        .collect();
    assert!(!large.is_empty());
    large
}

#[test]
fn seeds_set_different_phrases_large() {
    for shape in SHAPES {
        let choices: HashSet<_> = (0..12)
            .map(|seed| large_rows_in(VOW, shape, seed))
            .collect();
        assert!(choices.len() >= 5, "{shape}: {choices:?}");
    }
}

#[test]
fn a_word_counts_as_evocative_in_its_ordinary_forms() {
    assert!(
        [
            "LOVE",
            "“Loved,",
            "loving",
            "wishes.",
            "KINDNESS",
            "dearest"
        ]
        .into_iter()
        .all(is_evocative)
    );
    assert!(
        !["saucer", "lov", "season", "start", "ing", "…"]
            .into_iter()
            .any(is_evocative)
    );
}

#[test]
fn only_an_evocative_word_is_set_as_large_as_a_headline() {
    let text = "I would miss the same bus, stand in the same doorway, trust your kindness, drop the saucer, \
        and ask you the time all over again.";
    let mut headlines = 0;
    for seed in 0..18 {
        let page = JsonPage::of(
            text,
            &format!("layout=rows shape={} seed={seed}", SHAPES[seed % 2]),
        );
        for word in page
            .words
            .iter()
            .filter(|&word| letter_size([word]) > 1.8 * letter_size(&page.words))
        {
            assert!(
                ["TRUST", "YOUR", "KINDNESS,"].contains(&&*word.text),
                "seed {seed}: {}",
                word.text
            );
            headlines += 1;
        }
    }
    assert!(headlines > 0);
}

#[test]
fn both_lobes_of_a_heart_have_words_even_if_those_differ_in_length() {
    let dedication = "You arrived on a snowy morning, Oliver, with tiny fists and an enormous voice, \
        and our hearts have been growing ever since to keep up.";
    let note = "Of all the roads I might have taken, I am glad I chose the one that led to your door. Walk with me always.";
    let cases = [(dedication, "highlight=Oliver"), (note, "links=none")];
    for (seed, (text, settings)) in (0..16).flat_map(|seed| cases.map(|case| (seed, case))) {
        let page = JsonPage::of(
            text,
            &format!("layout=rows size=2000 shape=heart {settings} seed={seed}"),
        );
        let [left, right] = [true, false].map(|is_left| {
            let half = page
                .letters()
                .filter(|letter| (letter.x < 1000.0) == is_left);
            half.map(|letter| letter.y).fold(f64::MAX, f64::min)
        });
        assert!(
            (left - right).abs() < 0.3 * page.pitch,
            "{settings}, seed {seed}"
        );
    }
}

#[test]
fn a_minor_last_word_shares_its_row() {
    let text = "I love the way you hum while the kettle boils, and how every morning feels like a small holiday because you are in it.";
    for seed in 0..8 {
        let page = JsonPage::of(text, &format!("layout=rows shape=heart seed={seed}"));
        let [before, last] = page.words.last_chunk().unwrap();
        assert!(
            before.letters.last().unwrap().x < last.letters[0].x,
            "seed {seed}"
        );
    }
}

#[test]
fn no_large_row_goes_to_words_that_only_hold_the_sentence_together() {
    for row in large_rows(
        "Of all the roads I might have taken, whether or not they were mine, I am glad of the wrong turn to your garden.",
    ) {
        assert!(
            !row.iter()
                .all(|word| word.len() < 3 || is_function_word(word)),
            "{row:?}"
        );
    }
}

#[test]
fn no_large_row_joins_the_end_of_one_phrase_to_the_start_of_the_next() {
    for row in large_rows(
        "Some treasures are buried on islands. Mine reads in the bath, burns the toast, hums in the garden, and falls asleep.",
    ) {
        assert!(
            !row[..row.len() - 1]
                .iter()
                .any(|word| word.ends_with([',', '.'])),
            "{row:?}"
        );
    }
}

fn largest_word(page: &JsonPage) -> &JsonWord {
    let by_size = |a: &&JsonWord, b: &&JsonWord| letter_size([*a]).total_cmp(&letter_size([*b]));
    page.words.iter().max_by(by_size).unwrap()
}

#[test]
fn no_wave_makes_a_function_word_stand_out() {
    let text = "Take the longer path sometimes. Learn the names of your neighbours, mend what can be mended, \
        and never save the good plates for another day.";
    for seed in 0..24 {
        let page = JsonPage::of(text, &format!("layout=rows size=1100x1500 seed={seed}"));
        for word in page
            .words
            .iter()
            .filter(|word| is_function_word(&word.text))
        {
            let size = letter_size([word]) / letter_size(&page.words);
            assert!(size < 1.45, "seed {seed}: {} is {size:.2}", word.text);
        }
    }
}

#[test]
fn the_largest_word_is_gold_or_cream_wherever_it_lies() {
    let text = "Begin before you feel ready, go down to the sea when your thoughts grow heavy, and trust the distant ocean.";
    let mut checked = 0;
    for seed in 0..18 {
        let page = JsonPage::of(
            text,
            &format!(
                "layout=rows palette=gilt shape={} seed={seed}",
                SHAPES[seed % 3]
            ),
        );
        let largest = largest_word(&page);
        if letter_size([largest]) > 1.6 * letter_size(&page.words) {
            // The blue end of the palette has less red than this, and so has its brown end.
            assert!(
                largest.color[1..3] >= *"e8",
                "seed {seed}: {} is {}",
                largest.text,
                largest.color
            );
            checked += 1;
        }
    }
    assert!(checked >= 6, "{checked}");
}

#[test]
fn most_seeds_give_a_page_a_title_in_a_colour_of_its_own() {
    let text = "May your kitchen be loud, your table be long, and your door be open to every friend who comes in from the cold.";
    let has_title = |palette: &str, seed: usize| {
        let page = JsonPage::of(text, &format!("layout=rows palette={palette} seed={seed}"));
        let largest = largest_word(&page);
        let title = page.words.iter().filter(|word| word.color == largest.color);
        largest.text == "FRIEND"
            && title.count() <= 2
            && letter_size([largest]) > 1.5 * letter_size(&page.words)
    };
    for palette in ["amber", "paper"] {
        let count = (0..12).filter(|&seed| has_title(palette, seed)).count();
        assert!(count >= 9, "{palette}: {count} of 12");
    }
}

#[test]
fn a_title_has_the_same_colour_wherever_it_lies() {
    let text = "Listen to the rain. It has come a long way, from the sea to the mountain, \
        to fill the rivers and to wake the seeds in your garden.";
    let pages =
        (0..16).map(|seed| JsonPage::of(text, &format!("layout=rows palette=paper seed={seed}")));
    let mut titles = HashSet::new();
    for page in
        pages.filter(|page| letter_size([largest_word(page)]) > 1.8 * letter_size(&page.words))
    {
        let largest = largest_word(&page);
        assert_eq!(largest.color, "#2e2c57", "{}", largest.text);
        titles.insert(largest.text.clone());
    }
    assert!(titles.len() >= 2, "{titles:?}");
}

#[test]
fn the_short_last_word_of_a_phrase_seldom_begins_a_row() {
    let text = "The tide goes out, the tide comes in, and all night long the moon keeps watch above the harbour, \
        silver on the sleeping boats.";
    let is_parted = |seed: &usize| {
        let page = JsonPage::of(
            text,
            &format!("layout=rows shape={} seed={seed}", SHAPES[1 + seed % 2]),
        );
        page.words.windows(2).any(|pair| {
            ["OUT,", "IN,"].contains(&&*pair[1].text) && pair[1].letters[0].x < pair[0].letters[0].x
        })
    };
    let count = (0..16).filter(is_parted).count();
    assert!(count <= 2, "{count} of 16");
}

#[test]
fn a_large_phrase_does_not_leave_its_article_on_the_row_above() {
    let text = "Work with care, rest without guilt, and tell the truth even when it costs you. \
        A good life is built one honest afternoon at a time.";
    let rows = (0..20).flat_map(|seed| large_rows_in(text, "heart", seed));
    let rows: Vec<_> = rows
        .filter(|row| row.contains(&"GOOD".to_owned()))
        .collect();
    assert!(
        !rows.is_empty() && rows.iter().all(|row| row != &["GOOD", "LIFE"]),
        "{rows:?}"
    );
}

#[test]
fn on_a_page_a_sentence_ends_its_row_for_most_seeds() {
    let text = "Look up when the night is clear. The same old moon is shining on everyone you miss, \
        and suddenly the world seems small enough to hold.";
    let ends_row = |seed: &usize| {
        let page = JsonPage::of(text, &format!("layout=rows seed={seed}"));
        let last = page
            .words
            .iter()
            .position(|word| word.text == "CLEAR.")
            .unwrap();
        page.words[last + 1].letters[0].x < page.words[last].letters[5].x
    };
    let count = (0..20).filter(ends_row).count();
    assert!(count >= 16, "{count} of 20");
}

#[test]
fn few_rows_of_a_short_text_end_with_an_article() {
    let text = "Sleep now, little one. The boats are in, the birds are still, \
        and the moon will keep watch over you until the morning comes.";
    let stranded_articles = |seed: usize| {
        let page = JsonPage::of(
            text,
            &format!(
                "layout=rows shape={} seed={seed}",
                ["none", "circle"][seed % 2]
            ),
        );
        let row_ends = page
            .words
            .windows(2)
            .filter(|pair| pair[1].letters[0].x < pair[0].letters[0].x);
        row_ends.filter(|pair| pair[0].text == "THE").count()
    };
    let count: usize = (0..16).map(stranded_articles).sum();
    assert!(count <= 12, "{count} in 16 pictures");
}

#[test]
fn the_seed_chooses_whether_the_middle_rows_of_a_disc_arch_or_sag() {
    let bend = |seed: u64| {
        let page = JsonPage::of(VOW, &format!("layout=rows shape=circle seed={seed}"));
        let centre =
            page.letters().map(|letter| letter.x).sum::<f64>() / page.letters().count() as f64;
        let slopes = page
            .letters()
            .map(|letter| letter.angle * (letter.x - centre).signum());
        slopes.sum::<f64>() / page.letters().count() as f64
    };
    let bends: Vec<f64> = (0..12).map(bend).collect();
    assert!(
        bends.iter().any(|&degrees| degrees > 4.0) && bends.iter().any(|&degrees| degrees < -4.0),
        "{bends:?}"
    );
}
