//! The letters that are drawn inside the start disc and the end ring.

use crate::modes::text::options::Marks;
use crate::modes::text::typeset::End;
use crate::text::is_punctuation;

/// The positions of the first and the last letter, or `None` if the ends are not marked.
#[derive(Clone, Copy)]
pub struct Ends(pub Option<[usize; 2]>);

impl Ends {
    /// Finds the ends among `count` positions, skipping spaces and punctuation. `cluster` gives the text at a position.
    pub fn new<'a>(marks: Marks, count: usize, cluster: impl Fn(usize) -> &'a str) -> Self {
        let is_letter =
            |&position: &usize| !(cluster(position) == " " || is_punctuation(cluster(position)));
        let ends = [
            (0..count).find(is_letter).unwrap_or(0),
            (0..count).rfind(is_letter).unwrap_or(count - 1),
        ];
        Self((marks != Marks::None).then_some(ends))
    }

    pub fn at(self, position: usize) -> Option<End> {
        let end = self.0?.iter().position(|&end| end == position)?;
        Some([End::First, End::Last][end])
    }
}
