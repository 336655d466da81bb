//! Choosing the few places at which a portrait picks out a name that its text repeats many times.

use kurbo::{Point, Rect, Vec2};

use crate::picture::PreparedPhoto;
use crate::solve::rows::{RowWord, Rows};

/// The most places that are picked out for each different highlighted phrase, and in all unless there are more phrases.
const MAX_PLACES: usize = 4;
/// A place keeps this far from every face, relative to the face's size.
const FACE_CLEARANCE: f64 = 0.22;
/// A place's run is at least this many times as wide as the phrase, which has to grow in it.
const MIN_RUN_WIDTHS: f64 = 7.0;
/// The distance round a place over which its tones are compared, as a share of the picture.
const CALM_RADIUS: f64 = 0.04;
/// The cost of lying on top of a place that has been chosen, which falls to nothing at the second number, in shares of the picture.
const CROWDING: (f64, f64) = (1.5, 0.45);
/// The cost of a place that is on a face or too near the end of its run, and of each earlier choice of the same phrase.
const UNSUITED_COST: f64 = 10.0;
const REPEAT_COST: f64 = 100.0;

/// The indices of the words that stay highlighted. `are_highlighted` marks every occurrence.
pub fn calm_highlights(
    rows: &Rows,
    words: &[RowWord],
    are_highlighted: &[bool],
    photo: &PreparedPhoto,
    right_to_left: bool,
) -> Vec<usize> {
    let mut places = Vec::new();
    for (index, run) in rows.runs.iter().enumerate() {
        let range = rows.words_of(index, words.len());
        let advance =
            |words: &[RowWord]| words.iter().map(|word| word.width + word.gap).sum::<f64>();
        let (total, mut first) = (advance(&words[range.clone()]), range.start);
        for group in are_highlighted[range.clone()].chunk_by(|one, next| one == next) {
            let phrase = first..first + group.len();
            first = phrase.end;
            if !group[0] {
                continue;
            }
            let width = advance(&words[phrase.clone()]);
            let along = (advance(&words[range.start..phrase.start]) + width / 2.0) / total;
            let x =
                run.left + (run.right - run.left) * if right_to_left { 1.0 - along } else { along };
            let at = Point::new(
                x / rows.size.width,
                rows.edges[run.row].at(x) / rows.size.height,
            );
            let is_near = |face: &Rect| {
                face.inflate(
                    FACE_CLEARANCE * face.width(),
                    FACE_CLEARANCE * face.height(),
                )
                .contains(at)
            };
            let is_cramped = total < MIN_RUN_WIDTHS * width
                || along.min(1.0 - along) * total < 1.5 * width
                || !(0.05..0.95).contains(&at.y);
            let tones = (0..15).map(|sample| {
                photo.levelled().at(at
                    + Vec2::new(f64::from(sample % 5 - 2), f64::from(sample / 5 - 1)) * CALM_RADIUS
                        / 2.0)
            });
            let unevenness = tones.clone().fold(0.0, f64::max) - tones.fold(1.0, f64::min);
            let cost = unevenness
                + if is_cramped || photo.frame.faces.iter().any(is_near) {
                    UNSUITED_COST
                } else {
                    0.0
                };
            // Phrases of the same width are taken to be the same phrase.
            places.push((
                words[phrase.clone()]
                    .iter()
                    .map(|word| word.width)
                    .sum::<f64>()
                    .to_bits(),
                phrase,
                at,
                cost,
            ));
        }
    }
    let mut kinds: Vec<u64> = places.iter().map(|place| place.0).collect();
    kinds.sort();
    kinds.dedup();
    let mut chosen = Vec::new();
    for round in 0..MAX_PLACES.max(kinds.len()) {
        let Some(best) = (0..places.len()).min_by(|&a, &b| places[a].3.total_cmp(&places[b].3))
        else {
            break;
        };
        let (kind, phrase, at, cost) = places.swap_remove(best);
        if round >= kinds.len() && cost % REPEAT_COST >= UNSUITED_COST {
            break;
        }
        chosen.extend(phrase);
        for (other_kind, _, other, cost) in &mut places {
            *cost += CROWDING.0 * (1.0 - other.distance(at) / CROWDING.1).max(0.0)
                + if *other_kind == kind {
                    REPEAT_COST
                } else {
                    0.0
                };
        }
    }
    chosen.sort();
    chosen
}
