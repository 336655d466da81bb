use super::letter_size;
use crate::modes::text::layouts::rows::sizes::is_function_word;
use crate::modes::text::layouts::tests::JsonPage;

/// The words of each row that is clearly larger than the usual one, for many seeds and shapes.
fn large_rows(text: &str) -> Vec<Vec<String>> {
    let mut large = Vec::new();
    for seed in 0..18 {
        let page = JsonPage::of(
            text,
            &format!(
                "layout=rows shape={} seed={seed}",
                ["heart", "circle", "none"][seed % 3]
            ),
        );
        let rows = page
            .words
            .chunk_by(|word, next| word.letters[0].x < next.letters[0].x);
        let rows = rows.filter(|row| letter_size(*row) > 1.35 * letter_size(&page.words));
        large.extend(rows.map(|row| row.iter().map(|word| word.text.clone()).collect()));
    }
    assert!(!large.is_empty());
    large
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
