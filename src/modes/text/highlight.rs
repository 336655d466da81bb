//! Finding the words and phrases to highlight.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::base::setting_name::HIGHLIGHT;
use crate::base::{Result, nearest, quoted, refuse};
use crate::text::{Case, Cells, is_punctuation};

/// The form in which words are compared: lower case, without punctuation. Converting to upper case first makes ß match SS.
fn key(word: &str) -> String {
    let letters: String = word
        .chars()
        .filter(|&c| {
            !matches!(c, ' ' | '\u{200c}' | '\u{200d}')
                && !is_punctuation(c.encode_utf8(&mut [0; 4]))
        })
        .collect();
    // Lower-casing İ gives an i with a combining dot, which is removed so that İ matches i.
    letters
        .to_uppercase()
        .to_lowercase()
        .replace("i\u{307}", "i")
}

/// The key and the cell range of each word that is not only punctuation.
fn keys_and_spans(cells: &Cells) -> (Vec<String>, Vec<Range<usize>>) {
    let starts = cells.word_starts();
    let spans = starts
        .iter()
        .zip(starts[1..].iter().copied().chain([cells.len()]))
        .map(|(&start, end)| start..end);
    spans
        .map(|span| (key(&cells.text(span.clone())), span))
        .filter(|(key, _)| !key.is_empty())
        .unzip()
}

/// For each word, given by its first cell in `starts`, whether it is part of one of the comma-separated `phrases`.
/// `cased` gives a phrase the case that the cells have.
pub fn highlighted_words(
    phrases: Option<&str>,
    cased: &dyn Fn(&str) -> String,
    cells: &Cells,
    starts: &[usize],
) -> Result<Vec<bool>> {
    let mut highlighted = vec![false; starts.len()];
    let Some(phrases) = phrases else {
        return Ok(highlighted);
    };
    let (keys, spans) = keys_and_spans(cells);
    for phrase in phrases
        .split([',', '，', '،', '\n'])
        .map(str::trim)
        .filter(|phrase| !phrase.is_empty())
    {
        let (wanted, _) = keys_and_spans(
            &Cells::new(&cased(phrase), Case::Keep).map_err(|error| error.within(HIGHLIGHT))?,
        );
        if wanted.is_empty() {
            refuse!(
                "{HIGHLIGHT} {} is only punctuation; name a word",
                quoted(phrase)
            );
        }
        let found: Vec<usize> = (0..keys.len())
            .filter(|&first| keys[first..].starts_with(&wanted))
            .collect();
        if found.is_empty() {
            let known: BTreeSet<String> = keys
                .windows(wanted.len().min(keys.len()).max(1))
                .map(|words| words.join(" "))
                .collect();
            refuse!(
                "{HIGHLIGHT} {} is not in the text; the nearest is {}",
                quoted(phrase),
                quoted(nearest(&wanted.join(" "), known.iter().map(String::as_str)))
            );
        }
        for first in found {
            let (start, end) = (spans[first].start, spans[first + wanted.len() - 1].end);
            let from = starts
                .partition_point(|&word| word <= start)
                .saturating_sub(1);
            highlighted[from..starts.partition_point(|&word| word < end)].fill(true);
        }
    }
    Ok(highlighted)
}
