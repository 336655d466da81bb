//! Where a text's sentences, lines and stanzas end.

use super::settings::TextSettings;

use crate::text::BETWEEN_COPIES;

/// The kind of break that follows a word.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Pause {
    Space,
    Line,
    /// A blank line, or the end of a copy.
    Stanza,
}

/// The pause after each of the words that begin at `starts`, in `cell_count` cells that hold one or more copies of the text.
pub fn pauses(settings: &TextSettings, starts: &[usize], cell_count: usize) -> Vec<Pause> {
    // Each line's end is recorded as the index of the link cell that follows the line.
    let mut ends: Vec<(usize, Pause)> = Vec::new();
    let text = settings
        .text
        .replace("\r\n", "\n")
        .replace('\u{2029}', "\n\n");
    for line in text.split(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}']) {
        let start = ends.last().map_or(0, |(end, _)| end + 1);
        match (settings.cells_of(line), ends.last_mut()) {
            (Ok(cells), _) => ends.push((start + cells.len(), Pause::Line)),
            (Err(_), Some((_, pause))) => *pause = Pause::Stanza,
            (Err(_), None) => {}
        }
    }
    let period = ends.last_mut().map_or(1, |(end, pause)| {
        *pause = Pause::Stanza;
        *end + BETWEEN_COPIES
    });
    let after = |word: usize| {
        let span = starts[word]..starts.get(word + 1).copied().unwrap_or(cell_count);
        let (start, from) = (
            span.start % period,
            ends.partition_point(|&(end, _)| end < span.start % period),
        );
        let within = ends[from..]
            .iter()
            .take_while(|&&(end, _)| end < start + span.len());
        within.fold(
            Pause::Space,
            |longest, &(_, pause)| if pause > longest { pause } else { longest },
        )
    };
    (0..starts.len()).map(after).collect()
}

/// The extra space after each of the words that begin at `starts`, in cap heights.
pub fn stanza_gaps(settings: &TextSettings, starts: &[usize], cell_count: usize) -> Vec<f64> {
    const STANZA_GAP: f64 = 2.4;
    let mut gaps = vec![0.0; starts.len()];
    if settings.has_stanza_gaps {
        let ends = gaps
            .iter_mut()
            .zip(pauses(settings, starts, cell_count))
            .take(starts.len() - 1);
        ends.filter(|(_, pause)| *pause == Pause::Stanza)
            .for_each(|(gap, _)| *gap = STANZA_GAP);
    }
    gaps
}

pub fn ends_sentence(word: &str) -> bool {
    word.trim_end_matches(|c| " \"'”’»)]」』".contains(c))
        .ends_with(|c| ".!?…。！？؟।".contains(c))
}
