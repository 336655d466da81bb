//! Which letters stand inside the start's disc and the end's ring.

use crate::modes::text::options::Marks;
use crate::modes::text::typeset::End;
use crate::text::is_punctuation;

/// The positions of the first and the last letter, or `None` if the ends are not marked.
#[derive(Clone, Copy)]
pub struct Ends(pub Option<[usize; 2]>);

impl Ends {
    /// Finds the ends among `count` positions, passing over punctuation. `cluster` gives what each position holds.
    pub fn new<'a>(marks: Marks, count: usize, cluster: impl Fn(usize) -> &'a str) -> Self {
        let is_letter = |&place: &usize| !(cluster(place) == " " || is_punctuation(cluster(place)));
        let ends = [
            (0..count).find(is_letter).unwrap_or(0),
            (0..count).rfind(is_letter).unwrap_or(count - 1),
        ];
        Self((marks != Marks::None).then_some(ends))
    }

    pub fn at(self, place: usize) -> Option<End> {
        let end = self.0?.iter().position(|&end| end == place)?;
        Some([End::First, End::Last][end])
    }
}
