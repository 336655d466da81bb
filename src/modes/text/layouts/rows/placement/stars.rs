//! Placing the stars: in the tips of the shape, and on both sides of a highlight or a title that is centred in its run.

use std::ops::Range;

use kurbo::{Circle, Point};

use super::RowsPlacement;
use crate::modes::text::layouts::rows::ornaments::tip_stars;
use crate::solve::rows::{RowOutline, RowWord};

/// The radius of a star beside a highlight, as a share of the room there, and the least and the most that it may be in pitches.
const SIDE_STAR_SHARE: f64 = 0.3;
const SIDE_STAR_RADII: [f64; 2] = [0.2, 0.52];
/// Such a star's centre is this many of its radii from the word.
const SIDE_STAR_DISTANCE: f64 = 2.0;
/// It is at least this many of its radii from any line.
const MIN_LINE_DISTANCE: f64 = 1.3;

impl RowsPlacement {
    /// All stars, each with the word that it goes with.
    pub(super) fn find_stars(&self, outline: &RowOutline) -> Vec<(usize, Circle)> {
        let lines: Vec<Point> = self.outline_points().collect();
        let in_tips = self.text_ends().into_iter().flat_map(|(word, end)| {
            let stars = tip_stars(
                &self.contour(word, outline),
                self.end_of(word, end).row,
                self.way_out(end)[1],
                &lines,
            );
            stars.into_iter().map(move |star| (word, star))
        });
        let beside_highlights = (0..self.runs.len()).filter_map(|run| self.side_stars(run, &lines));
        in_tips.chain(beside_highlights.flatten()).collect()
    }

    /// Two stars of one size for a run that holds only a highlight or a title, if both of its ends have room clear of the `lines`.
    fn side_stars(&self, run: usize, lines: &[Point]) -> Option<[(usize, Circle); 2]> {
        let (rows, profile) = (&self.solution.rows, &self.runs[run].profile);
        let words = &self.text.words[rows.words_of(run, self.text.words.len())];
        if !(self.is_poster() && RowWord::may_all_be_centred(words)) {
            return None;
        }
        let sides = self.run_ends(run).map(|(word, end)| {
            let (place, outwards) = (self.end_of(word, end), self.way_out(end)[0]);
            let run_end = profile.x_at(profile.capacity() * outwards.max(0.0));
            (word, place, outwards, (run_end - place.at.x).abs())
        });
        let room = sides[0].3.min(sides[1].3);
        let radius = (SIDE_STAR_SHARE * room).min(SIDE_STAR_RADII[1]);
        let distance = SIDE_STAR_DISTANCE * radius;
        let stars = sides.map(|(word, place, outwards, _)| {
            let centre = place.moved(rows, place.at.x + outwards * distance);
            (word, Circle::new(centre, radius))
        });
        let is_clear = |(_, star): &(usize, Circle)| {
            lines
                .iter()
                .all(|point| point.distance(star.center) > MIN_LINE_DISTANCE * radius)
        };
        (radius >= SIDE_STAR_RADII[0] && stars.iter().all(is_clear)).then_some(stars)
    }

    /// The circles on the page round the stars that go with some of the text's `words`.
    pub(super) fn stars_of(&self, words: Range<usize>) -> Vec<Circle> {
        let own = self.stars.iter().filter(|(word, _)| words.contains(word));
        own.map(|&(_, star)| self.to_page * star).collect()
    }
}
