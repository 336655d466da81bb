//! The figures that go with the words of a row: a ribbon's band, the arrow or link to the next word, and the end markers.

use std::borrow::Cow;

use kurbo::{BezPath, Point};

use super::{FittedRun, MARKER_DISTANCE, RowsPlacement};
use crate::base::curves::{polyline, smooth};
use crate::modes::text::layouts::rows::flourish::{Flourish, MARKER_RADIUS};
use crate::modes::text::layouts::rows::links::{RunEnd, curve_about, gap_link, return_link};
use crate::modes::text::typeset::{End, EndMark, Link, WordArrow};
use crate::scene::Role;

/// A gap in a row that is narrower than this many row heights has an arrow and no line.
const MAX_ARROW_GAP: f64 = 1.3;
/// In a gap an arrow stays within this many row heights of its word, or it would seem to float.
const MAX_ARROW_DISTANCE: f64 = 0.22;
/// The widest gap with an arrow in the first row, in pitches. A lone faint line across a heart's notch would look like a stray mark.
const MAX_NOTCH_GAP: f64 = 2.6;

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
                .map(move |x| Point::new(x, run.profile.band_at(x)[side]))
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

    /// The place where the text begins or ends, and the direction along x that leads away from it.
    pub(super) fn text_end(&self, end: End) -> (RunEnd, f64) {
        match end {
            End::First => (self.end_of(0, end), -self.direction()),
            End::Last => (
                self.end_of(self.text.words.len() - 1, end),
                self.direction(),
            ),
        }
    }

    /// The marker at one end of the text, which is at the end of its flourish or else beside the word.
    pub(super) fn end_mark(&self, end: End) -> EndMark {
        let Some(Flourish { line, tip }) = &self.flourishes[end as usize] else {
            let (place, side) = self.text_end(end);
            let beside = place.moved(&self.solution.rows, place.at.x + side * MARKER_DISTANCE);
            return EndMark {
                end,
                at: self.to_page * beside,
                flourish: None,
                tip: None,
            };
        };
        let centre = line[line.len() - 1];
        let is_in_ring = |point: Point| tip.is_empty() && point.to_vec2().length() < MARKER_RADIUS;
        let solid = || {
            let mut outline = polyline(tip.iter().map(|&corner| (corner - centre).to_point()));
            outline.close_path();
            outline
        };
        EndMark {
            end,
            at: self.to_page * centre,
            tip: (!tip.is_empty()).then(solid),
            flourish: Some(curve_about(line, centre).trimmed(|_| false, is_in_ring)),
        }
    }

    /// The arrow at `x` in a row, sized for the letters of the word before it.
    fn arrow(&self, after: usize, end: RunEnd, x: f64) -> WordArrow {
        const SLOPE_STEP: f64 = 0.1;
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
        let slope = (end.moved(rows, x + SLOPE_STEP).y - end.moved(rows, x - SLOPE_STEP).y)
            / (2.0 * SLOPE_STEP);
        WordArrow {
            at: self.to_page * Point::new(x, top.midpoint(bottom) + drop * (bottom - top)),
            size: (bottom - top) * scale * run.fit.height_share * run.fit.gap_scale.clamp(0.7, 1.0)
                / self.text.metrics.band_height,
            angle: libm::atan(slope).to_degrees(),
            is_drawn: true,
        }
    }

    /// What leads from one of the text's words to the next: an arrow, a line across a gap, or the way to the next row.
    pub(super) fn connection(
        &self,
        word: usize,
        origin: Point,
        cell_index: usize,
    ) -> (Option<WordArrow>, Option<Link<'_>>) {
        let (rows, from, to) = (
            &self.solution.rows,
            self.end_of(word, End::Last),
            self.end_of(word + 1, End::First),
        );
        let is_same_run = self.positions[word].0 == self.positions[word + 1].0;
        let max_gap = if from.row == rows.runs[0].row {
            MAX_NOTCH_GAP
        } else {
            MAX_ARROW_GAP * from.height
        };
        if is_same_run || (from.row == to.row && (to.at.x - from.at.x).abs() < max_gap) {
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
                    ..arrow
                }
            };
            return (has_space.then(arrow), None);
        }
        let (curve, faint_parts) = match from.row == to.row {
            true => gap_link(rows, from, to, origin),
            false => return_link(
                rows,
                self.positions[word].0 as usize,
                [from, to],
                self.direction(),
                origin,
            ),
        };
        let link = Link {
            curve: Cow::Owned(curve),
            at: self.to_page * origin,
            cell_index,
            shape_id: None,
            role: Role::Link,
            weight: 1.0,
            tints: None,
            faint_parts,
        };
        let arrow = self.arrow(
            word,
            from,
            from.at.x + self.direction() * 0.2 * from.height.sqrt(),
        );
        (
            Some(WordArrow {
                is_drawn: false,
                ..arrow
            }),
            Some(link),
        )
    }
}
