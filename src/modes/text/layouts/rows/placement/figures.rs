//! The figures that go with the words of a row: a ribbon's band, the arrow or link to the next word, and the end markers.

use std::borrow::Cow;

use kurbo::{BezPath, Point};

use super::{FittedRun, MARKER_DISTANCE, MARKER_RADIUS, RowsPlacement};
use crate::base::curves::smooth;
use crate::draw::figures::Curve;
use crate::modes::text::layouts::rows::contour::{SHAPE_OFFSET, STEP};
use crate::modes::text::layouts::rows::links::{RunEnd, curve_about, gap_link, return_link, steps};
use crate::modes::text::layouts::rows::turn::RowTurn;
use crate::modes::text::typeset::{End, EndMark, Link, WordArrow};
use crate::scene::Role;

/// A gap in a row that is narrower than this many row heights has an arrow and no line.
const MAX_ARROW_GAP: f64 = 1.3;
/// In a gap an arrow stays within this many row heights of its word, or it would seem to float.
const MAX_ARROW_DISTANCE: f64 = 0.22;
/// The opacity of a link between two rows of a poster or inside a border. A line as strong as the letters makes both rows look crowded.
const PALE_GUTTER_OPACITY: f64 = 0.58;
/// The room that an arrow takes before the link across a gap, for an ordinary row.
const GAP_ARROW_ROOM: f64 = 0.2;
/// How far inside a hole's outline that arrow stands, in pitches.
const ARROW_BORDER_DISTANCE: f64 = 0.22;
/// An arrow in a gap is left out if it is nearer than this to the border, where it would look like a thorn.
const MIN_ARROW_BORDER_DISTANCE: f64 = 0.14;
/// An arrow grows with its letters up to this many times the ordinary size. A larger one would be read as a greater-than sign.
const MAX_ARROW_SIZE: f64 = 1.15;
/// The widest gap without a link in the first row, in pitches. A lone faint line across a heart's notch would look like a stray mark.
const MAX_NOTCH_GAP: f64 = 3.6;
/// The size of the bars of a line break where they cross the outline, which is close to the letters.
const OUTLINE_BAR_SIZE: f64 = 0.5;

impl RowsPlacement {
    /// The outline of a ribbon's band between two advances of a run, about `origin`.
    pub(super) fn band(&self, run: &FittedRun, [from, to]: [f64; 2], origin: Point) -> BezPath {
        const OVERHANG: f64 = 0.05;
        let [left, right] =
            [from - OVERHANG, to + OVERHANG].map(|advance| run.profile.x_at(advance));
        let [top, bottom] = run.profile.band_at(left.midpoint(right));
        // The spline rounds each corner over half a step.
        let steps = ((right - left) / (0.5 * (bottom - top))).ceil().max(2.0) as u32;
        let side = |side: usize| {
            (0..=steps)
                .map(move |step| left + (right - left) * f64::from(step) / f64::from(steps))
                .map(move |x| run.profile.stem_end(x, side))
        };
        let middle = |x: f64| {
            Point::new(
                x,
                run.profile.band_at(x)[0].midpoint(run.profile.band_at(x)[1]),
            )
        };
        let points = [middle(left)]
            .into_iter()
            .chain(side(0))
            .chain([middle(right)])
            .chain(side(1).rev())
            .chain([middle(left)]);
        let mut outline = smooth(
            &points
                .map(|point| (point - origin).to_point())
                .collect::<Vec<_>>(),
        );
        outline.close_path();
        outline
    }

    /// The directions along x and y in which the line leaves a row at one end of a word.
    pub(super) fn way_out(&self, end: End) -> [f64; 2] {
        let downwards = if end == End::Last { 1.0 } else { -1.0 };
        [downwards * self.direction(), downwards]
    }

    fn turn(&self, word: usize, end: End) -> RowTurn {
        let [side, downwards] = self.way_out(end);
        let round = || RowTurn::round(&self.solution.rows, self.end_of(word, end), side, downwards);
        self.traced_turns
            .get(&(word, end))
            .cloned()
            .unwrap_or_else(round)
    }

    /// What marks one end of the text. A silhouette has its closing lines and stars, since a dot and a ring on it would
    /// look like stray marks. Otherwise the marker is at the end of the underline, or beside the `word` there.
    pub(super) fn end_mark(&self, word: usize, end: End) -> EndMark {
        let (place, line) = (
            self.end_of(word, end),
            self.flourishes[end as usize].as_ref(),
        );
        let beside = || {
            place.moved(
                &self.solution.rows,
                place.at.x + self.way_out(end)[0] * MARKER_DISTANCE,
            )
        };
        let (centre, has_marker) = (
            line.map_or_else(beside, |line| line[line.len() - 1]),
            self.silhouette.is_none(),
        );
        let is_in_ring = |point: Point| has_marker && point.to_vec2().length() < MARKER_RADIUS;
        EndMark {
            end,
            at: self.to_page * centre,
            has_marker,
            flourish: line.map(|line| curve_about(line, centre).trimmed(|_| false, is_in_ring)),
        }
    }

    /// The arrow at `x` in a row, sized for the letters of the word before it.
    fn arrow(&self, after: usize, end: RunEnd, x: f64) -> WordArrow {
        let (run, rows) = (self.run_of(after), &self.solution.rows);
        let [top, bottom] = run.profile.band_at(x);
        // Beside an inline highlight the arrow goes with the small word.
        let [(scale, drop), next] = [after, after + 1].map(|word| self.scale_and_drop(word));
        let (scale, drop) =
            if next.0 < scale && self.positions[after].0 == self.positions[after + 1].0 {
                next
            } else {
                (scale, drop)
            };
        let cap_height =
            (bottom - top) * scale * run.fit.height_share / self.text.metrics.band_height;
        WordArrow {
            at: self.to_page * Point::new(x, top.midpoint(bottom) + drop * (bottom - top)),
            size: cap_height.min(MAX_ARROW_SIZE * self.text.metrics.cap_height(1.0))
                * run.fit.gap_scale.clamp(0.7, 1.0),
            angle: libm::atan(rows.slope_at(end.row, x)).to_degrees(),
            is_tapered: self.is_poster(),
            is_drawn: true,
            across: None,
        }
    }

    /// The line from a word that ends its run to the next word, about `origin`, and the opacities of its parts.
    pub(super) fn link(
        &self,
        word: usize,
        origin: Point,
        adjusted: fn(RowTurn) -> RowTurn,
    ) -> (Curve, Vec<f64>) {
        let (rows, from, to) = (
            &self.solution.rows,
            self.end_of(word, End::Last),
            self.end_of(word + 1, End::First),
        );
        if from.row == to.row {
            return gap_link(
                rows,
                from,
                to,
                if self.is_poster() {
                    from.scaled(GAP_ARROW_ROOM)
                } else {
                    0.0
                },
                origin,
            );
        }
        let turns = [self.turn(word, End::Last), self.turn(word + 1, End::First)];
        let gutter_opacity = if self.is_poster() || !self.border.is_empty() {
            PALE_GUTTER_OPACITY
        } else {
            1.0
        };
        return_link(
            rows,
            self.positions[word].0 as usize,
            [from, to],
            turns.map(adjusted),
            self.silhouette.as_ref(),
            (gutter_opacity, self.has_shape_marks),
            origin,
        )
    }

    /// The points on the page that lead along a row from one end of a word towards a link that begins far from it, as in
    /// the arm of a star. A straight way there could cut across the gutter.
    pub(super) fn way_along_row(&self, word: usize, end: End, link_end: Point) -> Vec<Point> {
        const MAX_STRAIGHT_WAY: f64 = 1.0;
        let (rows, place) = (&self.solution.rows, self.end_of(word, end));
        let x = (self.to_page.inverse() * link_end).x;
        if (x - place.at.x).abs() <= MAX_STRAIGHT_WAY {
            return Vec::new();
        }
        let way = steps(rows, place.at.x, x).filter(|&(_, share)| share < 1.0);
        way.map(|(x, _)| self.to_page * place.moved(rows, x))
            .collect()
    }

    /// Whether a word is followed by a short gap in the first row, such as a heart's notch.
    pub(super) fn is_before_notch(&self, word: usize) -> bool {
        let (runs, [run, next]) = (
            &self.solution.rows.runs,
            [word, word + 1].map(|word| self.positions[word].0 as usize),
        );
        let width =
            || (self.end_of(word + 1, End::First).at.x - self.end_of(word, End::Last).at.x).abs();
        run != next && runs[next].row == runs[0].row && width() < MAX_NOTCH_GAP
    }

    fn is_clear_of_border(&self, arrow: WordArrow) -> bool {
        let at = self.to_page.inverse() * arrow.at;
        self.border
            .iter()
            .flatten()
            .all(|point| point.distance(at) > MIN_ARROW_BORDER_DISTANCE)
    }

    /// The first x in a gap between two runs at which an arrow is clear of the border, if there is a border and such a place.
    fn past_border(&self, from: RunEnd, to: RunEnd) -> Option<f64> {
        let outline = self
            .silhouette
            .as_ref()
            .filter(|_| from.row == to.row && !self.border.is_empty())?;
        let count = ((to.at.x - from.at.x).abs() / STEP) as u32;
        let mut xs = (1..count).map(|step| from.at.x + self.direction() * STEP * f64::from(step));
        xs.find(|&x| {
            !outline.is_near(
                from.moved(&self.solution.rows, x),
                SHAPE_OFFSET + ARROW_BORDER_DISTANCE,
            )
        })
    }

    /// What leads from one of the text's words to the next: an arrow, a line across a gap, or the way to the next row.
    pub(super) fn connection(
        &self,
        word: usize,
        origin: Point,
        cell_index: usize,
    ) -> (Option<WordArrow>, Option<Link<'_>>) {
        let (from, to) = (
            self.end_of(word, End::Last),
            self.end_of(word + 1, End::First),
        );
        let is_same_run = self.positions[word].0 == self.positions[word + 1].0;
        let is_narrow_gap =
            from.row == to.row && (to.at.x - from.at.x).abs() < MAX_ARROW_GAP * from.height;
        if is_same_run || is_narrow_gap || self.is_before_notch(word) {
            let has_space = !is_same_run || self.text.words[word].gap > 0.0;
            // Beside a highlight the arrow goes with the smaller word, or it would look like a letter.
            let arrow = || {
                let half_gap = (to.at.x - from.at.x) / 2.0;
                let distance = if is_same_run {
                    half_gap.abs()
                } else {
                    half_gap.abs().min(MAX_ARROW_DISTANCE * from.height)
                };
                let arrow = self.arrow(word, from, from.at.x + distance.copysign(half_gap));
                WordArrow {
                    size: arrow.size * (to.height / from.height).min(1.0),
                    // The line that draws a notch also leads across it, and an arrow there would seem to dangle.
                    is_drawn: !(self.silhouette.is_some() && self.is_before_notch(word))
                        && (is_same_run || self.is_clear_of_border(arrow)),
                    ..arrow
                }
            };
            return (has_space.then(arrow), None);
        }
        let (curve, opacities) = self.link(word, origin, |turn| turn);
        let link = Link {
            curve: Cow::Owned(curve),
            at: self.to_page * origin,
            cell_index,
            shape_id: None,
            role: Role::Link,
            weight: 1.0,
            tints: None,
            opacities,
        };
        let beside_word = from.at.x + self.direction() * 0.2 * from.height.sqrt();
        let mut arrow = self.arrow(
            word,
            from,
            self.past_border(from, to).unwrap_or(beside_word),
        );
        if let Some(RowTurn {
            points,
            free_points,
            ..
        }) = self.traced_turns.get(&(word, End::Last))
        {
            let [beside, next] = [0, 1].map(|step| points[free_points + step]);
            (arrow.at, arrow.size, arrow.across) = (
                self.to_page * beside,
                OUTLINE_BAR_SIZE,
                Some((next - beside).normalize()),
            );
        }
        (
            Some(WordArrow {
                // On a poster the words on either side of a gap would be read as two columns without an arrow.
                is_drawn: from.row == to.row && self.is_poster() && self.is_clear_of_border(arrow),
                ..arrow
            }),
            Some(link),
        )
    }
}
