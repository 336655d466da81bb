//! Cutting a text into cells: one for each grapheme cluster, and one for each run of white space.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::font_stack::join_height;
use crate::base::{MAX_CELLS, Result, choices, refuse, with_commas};

choices! {
    pub enum Case {
        Upper = "upper",
        Lower = "lower",
        Keep = "keep",
    }
}

/// The cluster index of a link, which is a cell that stands for white space.
pub const LINK: u32 = 0;
/// The character that stands between the copies of a repeated text.
pub const ORNAMENT: &str = "✦";
/// The number of cells between two copies of a repeated text: the ornament, and a link on either side.
pub const BETWEEN_COPIES: usize = 3;

/// The number of copies in a repeated text of `cell_count` cells, of which `copy_length` are one copy.
pub fn copy_count(cell_count: usize, copy_length: usize) -> usize {
    (cell_count + BETWEEN_COPIES) / (copy_length + BETWEEN_COPIES)
}

/// The most code points in one cluster. No script stacks this many, and shaping thousands would take minutes.
const MAX_CLUSTER_CHARS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    /// Each distinct cluster once. The first is the link's `" "`.
    pub clusters: Vec<String>,
    /// For each cell, an index into `clusters`. The list is never empty, and has no link at either end or after another link.
    pub order: Vec<u32>,
    pub right_to_left: bool,
}

impl Cells {
    pub fn new(text: &str, case: Case) -> Result<Self> {
        let mut cells = Self {
            clusters: vec![" ".to_owned()],
            order: Vec::new(),
            right_to_left: false,
        };
        let (mut ascii, mut others) = ([LINK; 128], HashMap::new());
        let text = normalized(text, case);
        for word in text.split_whitespace() {
            let before = cells.order.len();
            if before > 0 {
                cells.order.push(LINK);
            }
            let link_end = cells.order.len();
            // ASCII needs no segmenting, which halves the time for a novel.
            let (plain, rest) = if word.is_ascii() {
                (word, "")
            } else {
                ("", word)
            };
            let clusters = (0..plain.len())
                .map(|i| &plain[i..=i])
                .chain(graphemes(rest).filter_map(visible));
            for cluster in clusters {
                let index = match *cluster.as_bytes() {
                    [byte] => &mut ascii[byte as usize],
                    _ => others.entry(cluster).or_insert(LINK),
                };
                if *index == LINK {
                    if cluster.chars().nth(MAX_CLUSTER_CHARS).is_some() {
                        refuse!(
                            "character {} of the text has over {MAX_CLUSTER_CHARS} marks piled on it; remove some",
                            cells.len() + 1
                        );
                    }
                    *index = cells.clusters.len() as u32;
                    cells.clusters.push(cluster.to_owned());
                }
                cells.order.push(*index);
                if cells.len() > MAX_CELLS {
                    refuse!(
                        "the text is longer than the limit of {} characters; use a part of it",
                        with_commas(MAX_CELLS)
                    );
                }
            }
            if cells.order.len() == link_end {
                cells.order.truncate(before);
            }
        }
        if cells.order.is_empty() {
            refuse!(
                "the text has nothing to draw: it is empty, or only white space and invisible characters; give at least one letter"
            );
        }
        cells.right_to_left =
            unicode_bidi::get_base_direction_full(&*text) == unicode_bidi::Direction::Rtl;
        Ok(cells)
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_link(&self, cell: usize) -> bool {
        self.order[cell] == LINK
    }

    pub fn cluster(&self, cell: usize) -> &str {
        &self.clusters[self.order[cell] as usize]
    }

    /// Whether the cell holds a letter of a script that is written without spaces.
    pub fn is_unspaced(&self, cell: usize) -> bool {
        !self.cluster(cell).is_ascii()
            && ClusterKind::of(self.cluster(cell)) == ClusterKind::Unspaced
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.order
            .iter()
            .map(|&index| self.clusters[index as usize].as_str())
    }

    /// The text of a range of cells, without any trailing link.
    pub fn text(&self, cells: Range<usize>) -> String {
        cells
            .map(|cell| self.cluster(cell))
            .collect::<String>()
            .trim_end()
            .to_owned()
    }

    /// The text repeated `copies` times, with an ornament between copies.
    pub fn repeated(mut self, copies: usize) -> Result<Self> {
        if copies > 1 {
            if (self.len() + BETWEEN_COPIES).saturating_mul(copies) - BETWEEN_COPIES > MAX_CELLS {
                refuse!(
                    "{} copies of the text are over the limit of {} characters; use fewer",
                    with_commas(copies),
                    with_commas(MAX_CELLS)
                );
            }
            self.order.extend([LINK, self.clusters.len() as u32, LINK]);
            self.clusters.push(ORNAMENT.to_owned());
            self.order = self.order.repeat(copies);
            self.order.truncate(self.order.len() - BETWEEN_COPIES);
        }
        Ok(self)
    }

    /// For each cell, whether Unicode's bidirectional algorithm puts it in a run that is embedded in the text's own direction.
    pub fn reversed_cells(&self) -> Vec<bool> {
        let (text, base) = (
            self.iter().collect::<String>(),
            if self.right_to_left {
                Level::rtl()
            } else {
                Level::ltr()
            },
        );
        let (levels, mut offset) = (ParagraphBidiInfo::new(&text, Some(base)).levels, 0);
        let is_reversed = |cluster: &str| {
            offset += cluster.len();
            levels[offset - cluster.len()] != base
        };
        self.iter().map(is_reversed).collect()
    }

    /// The cells that follow a link.
    pub fn after_links(&self) -> Vec<usize> {
        (1..self.len())
            .filter(|&cell| self.is_link(cell - 1))
            .collect()
    }

    /// The first cell of each word. In scripts written without spaces, a word ends at punctuation.
    pub fn word_starts(&self) -> Vec<usize> {
        let kinds: Vec<ClusterKind> = self
            .clusters
            .iter()
            .map(|cluster| ClusterKind::of(cluster))
            .collect();
        let mut starts = Vec::new();
        let (mut previous, mut unspaced) = (ClusterKind::Link, false);
        for (cell, kind) in self
            .order
            .iter()
            .map(|&index| kinds[index as usize])
            .enumerate()
        {
            let starts_word = match (previous, kind) {
                (_, ClusterKind::Link) => false,
                (ClusterKind::Link, _) => true,
                (ClusterKind::Closing, ClusterKind::Unspaced)
                | (ClusterKind::Unspaced, ClusterKind::Opening) => true,
                (ClusterKind::Closing, ClusterKind::Opening | ClusterKind::Other) => unspaced,
                _ => false,
            };
            if starts_word {
                starts.push(cell);
            }
            unspaced = kind == ClusterKind::Unspaced || (unspaced && kind == ClusterKind::Closing);
            previous = kind;
        }
        starts
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ClusterKind {
    Link,
    Opening,
    Closing,
    /// A letter of a script that is written without spaces.
    Unspaced,
    Other,
}

impl ClusterKind {
    fn of(cluster: &str) -> Self {
        use Script::{Han, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai, Tibetan, Yi};
        let first = cluster.chars().next().unwrap_or(' ');
        match first.general_category() {
            _ if first == ' ' => Self::Link,
            GeneralCategory::OpenPunctuation | GeneralCategory::InitialPunctuation => Self::Opening,
            _ if first.general_category_group() == GeneralCategoryGroup::Punctuation => {
                Self::Closing
            }
            // The Japanese long-vowel mark is shared by Hiragana and Katakana, so Unicode assigns it to neither script.
            _ if first == 'ー'
                || matches!(
                    first.script(),
                    Han | Hiragana | Katakana | Khmer | Lao | Myanmar | Thai | Tibetan | Yi
                ) =>
            {
                Self::Unspaced
            }
            _ => Self::Other,
        }
    }
}

/// Removes what is never drawn: terminal escape codes and the addresses in terminal links, characters that take no cell, and tags
/// and variation selectors that change no character but could hide a message.
pub fn without_hidden(text: &str) -> Cow<'_, str> {
    const BLACK_FLAG: char = '🏴';
    let mut text = Cow::from(text);
    if text.contains('\u{1b}') {
        text = anstream::adapter::strip_str(&text).to_string().into();
    }
    if text.contains(is_dropped) {
        text = text.replace(is_dropped, "").into();
    }
    if !text.is_ascii() && text.contains(|c| is_tag(c) || is_selector(c)) {
        let mut last = ' ';
        text.to_mut().retain(|c| {
            let is_redundant = (is_tag(c) && !is_tag(last) && last != BLACK_FLAG)
                || (is_selector(c) && is_selector(last));
            last = if is_redundant { last } else { c };
            !is_redundant
        });
    }
    text
}

/// Whether a character is a Unicode tag. Tags spell the region of a flag such as Scotland's.
fn is_tag(c: char) -> bool {
    matches!(c, '\u{e0020}'..='\u{e007f}')
}

fn is_selector(c: char) -> bool {
    matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{180b}'..='\u{180d}' | '\u{e0100}'..='\u{e01ef}')
}

/// The text converted to `case` and to NFC, without the characters that are never drawn.
pub(super) fn normalized(text: &str, case: Case) -> Cow<'_, str> {
    let mut text = without_hidden(text);
    text = match case {
        Case::Upper => text.to_uppercase().into(),
        Case::Lower => text.to_lowercase().into(),
        Case::Keep => text,
    };
    if text.is_ascii() || unicode_normalization::is_nfc(&text) {
        text
    } else {
        text.nfc().collect()
    }
}

/// Whether a character has a meaning only inside a cluster, as joiners, variation selectors and flag tags do.
fn is_cluster_modifier(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}') || is_selector(c) || is_tag(c)
}

fn is_dropped(c: char) -> bool {
    if c.is_ascii() || c.is_whitespace() {
        return c.is_control() && !c.is_whitespace();
    }
    let is_filler = matches!(
        c,
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' | '\u{fffc}'
    );
    // Arabic number signs are in Unicode's Format category, but are drawn.
    let is_drawn = matches!(c, '\u{600}'..='\u{605}' | '\u{6dd}' | '\u{70f}' | '\u{8e2}');
    is_filler
        || c.is_control()
        || (c.general_category() == GeneralCategory::Format && !is_cluster_modifier(c) && !is_drawn)
}

/// Splits a word into Unicode grapheme clusters, except that a mark always stays with its letter. Unicode splits off a few marks,
/// such as Burmese tone marks, which alone would be drawn on a dotted circle.
pub fn graphemes(word: &str) -> impl Iterator<Item = &str> {
    let is_mark = |c: char| c.general_category_group() == GeneralCategoryGroup::Mark;
    let starts = word
        .grapheme_indices(true)
        .skip(1)
        .filter(move |(_, cluster)| !cluster.starts_with(is_mark));
    let ends = starts.map(|(at, _)| at).chain([word.len()]);
    ends.scan(0, |from, to| Some(&word[std::mem::replace(from, to)..to]))
}

/// The cluster without any joiner that joins nothing, or `None` if the cluster has no visible character.
fn visible(cluster: &str) -> Option<&str> {
    const VIRAMA: u8 = 9;
    let cluster = cluster.trim_start_matches(is_cluster_modifier);
    let bare = cluster.trim_end_matches(['\u{200c}', '\u{200d}']);
    // After a virama, and in a script whose letters join, a joiner chooses the letter's form.
    bare.chars().next_back().map(|last| {
        if canonical_combining_class(last) == VIRAMA
            || bare
                .chars()
                .any(|c| !c.is_ascii() && join_height(c).is_some())
        {
            cluster
        } else {
            bare
        }
    })
}
