//! Finding the words and phrases to highlight.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::base::setting_name::{HIGHLIGHT, LAYOUT};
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

/// The key and the cell range of each word, given by its first cell in `starts`, that is not only punctuation.
fn keys_and_spans(cells: &Cells, starts: &[usize]) -> (Vec<String>, Vec<Range<usize>>) {
    let spans = starts
        .iter()
        .zip(starts[1..].iter().copied().chain([cells.len()]))
        .map(|(&start, end)| start..end);
    spans
        .map(|span| (key(&cells.text(span.clone())), span))
        .filter(|(key, _)| !key.is_empty())
        .unzip()
}

/// The cell ranges of the stretches of a layout's words that together have the key `wanted`. A script without spaces
/// does not show where its words end, so a phrase may begin and end wherever the layout may break the text.
fn unspaced_matches(wanted: &str, cells: &Cells, starts: &[usize]) -> Vec<Range<usize>> {
    let (keys, spans) = keys_and_spans(cells, starts);
    let match_from = |first: usize| {
        let mut rest = wanted;
        for (key, span) in keys[first..].iter().zip(&spans[first..]) {
            rest = rest.strip_prefix(key.as_str())?;
            if rest.is_empty() {
                return Some(spans[first].start..span.end);
            }
        }
        None
    };
    (0..keys.len()).filter_map(match_from).collect()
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
    let (keys, spans) = keys_and_spans(cells, &cells.word_starts());
    for phrase in phrases
        .split([',', '，', '،', '\n'])
        .map(str::trim)
        .filter(|phrase| !phrase.is_empty())
    {
        let phrase_cells =
            Cells::new(&cased(phrase), Case::Keep).map_err(|error| error.within(HIGHLIGHT))?;
        let (wanted, _) = keys_and_spans(&phrase_cells, &phrase_cells.word_starts());
        if wanted.is_empty() {
            refuse!(
                "{HIGHLIGHT} {} is only punctuation; name a word",
                quoted(phrase)
            );
        }
        let mut found: Vec<Range<usize>> = (0..keys.len())
            .filter(|&first| keys[first..].starts_with(&wanted))
            .map(|first| spans[first].start..spans[first + wanted.len() - 1].end)
            .collect();
        // Parts of words are tried only if no whole word matches, so that a saved artwork keeps the highlights that it had.
        if found.is_empty() && (0..phrase_cells.len()).any(|cell| phrase_cells.is_unspaced(cell)) {
            let wanted = wanted.concat();
            found = unspaced_matches(&wanted, cells, starts);
            if found.is_empty()
                && let Some(whole) = keys.iter().find(|key| key.contains(&wanted))
            {
                refuse!(
                    "{HIGHLIGHT} {} is only a part of {}, which cannot be split there; name all of it, \
                    or use {LAYOUT} rows, which splits between most characters",
                    quoted(phrase),
                    quoted(whole)
                );
            }
        }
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
        for Range { start, end } in found {
            let from = starts
                .partition_point(|&word| word <= start)
                .saturating_sub(1);
            highlighted[from..starts.partition_point(|&word| word < end)].fill(true);
        }
    }
    Ok(highlighted)
}
