//! How a text's punctuation is treated.

use std::collections::HashMap;

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::cells::LINK;
use super::{Case, Cells};
use crate::base::{Result, choices, refuse};

/// The most punctuation marks that attach to one side of a letter. More would be too small to see, so the rest get their own cells.
pub const MAX_ATTACHED_MARKS: usize = 3;

choices! {
    pub enum Punctuation {
        Cell = "cell",
        Attach = "attach",
        Drop = "drop",
    }
}

/// Whether a character is a punctuation mark. Signs that are read aloud as words, such as `&`, do not count.
fn is_mark(c: char) -> bool {
    c.general_category_group() == GeneralCategoryGroup::Punctuation && !"&@#%§".contains(c)
}

pub fn is_punctuation(cluster: &str) -> bool {
    cluster
        .chars()
        .all(|c| is_mark(c) || c.general_category_group() == GeneralCategoryGroup::Mark)
        && cluster.starts_with(is_mark)
}

impl Cells {
    /// The cells of a text without its punctuation. An apostrophe is removed, and any other mark becomes a space. A mark between
    /// digits stays, or 2.5 would be misread.
    pub fn unpunctuated(text: &str, case: Case) -> Result<Self> {
        let kept = |(at, c): (usize, char)| {
            let is_in_number = text[..at].ends_with(char::is_numeric)
                && text[at + c.len_utf8()..].starts_with(char::is_numeric);
            match c {
                _ if !is_mark(c) || is_in_number => Some(c),
                '\'' | '’' => None,
                _ => Some(' '),
            }
        };
        let bare: String = text.char_indices().filter_map(kept).collect();
        if bare.trim().is_empty() && !text.trim().is_empty() {
            refuse!(
                "the text is only punctuation, and that is to be dropped; give at least one letter"
            );
        }
        Self::new(&bare, case)
    }

    /// Merges each letter into one cell with the marks after it. A word's first letter also takes the marks before it.
    pub fn attached(&self) -> Self {
        let marks: Vec<bool> = self
            .clusters
            .iter()
            .map(|cluster| is_punctuation(cluster))
            .collect();
        let leading_marks = |cells: &[u32]| {
            cells
                .iter()
                .take_while(|&&cluster| marks[cluster as usize])
                .count()
        };
        let (mut clusters, mut order, mut known) =
            (vec![" ".to_owned()], Vec::new(), HashMap::new());
        for mut word in self.order.split(|&cluster| cluster == LINK) {
            order.extend((!order.is_empty()).then_some(LINK));
            while !word.is_empty() {
                let letter = Some(leading_marks(word))
                    .filter(|&before| before <= MAX_ATTACHED_MARKS && before < word.len());
                let length = letter.map_or(1, |letter| {
                    letter + 1 + leading_marks(&word[letter + 1..]).min(MAX_ATTACHED_MARKS)
                });
                let tile;
                (tile, word) = word.split_at(length);
                order.push(*known.entry(tile).or_insert_with(|| {
                    clusters.push(
                        tile.iter()
                            .map(|&cluster| self.clusters[cluster as usize].as_str())
                            .collect(),
                    );
                    clusters.len() as u32 - 1
                }));
            }
        }
        Self {
            clusters,
            order,
            right_to_left: self.right_to_left,
        }
    }
}
