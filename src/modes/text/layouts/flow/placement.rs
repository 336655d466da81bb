//! Placing each letter and link along the line. Lengths are in pitches unless stated otherwise.

use std::borrow::Cow;
use std::io;

use kurbo::Point;

use super::baseline::Baseline;
use super::breaker::LineBreaker;
use super::spacing::Spacing;
use crate::base::{Cell, JsonObjectWriter, Result};
use crate::draw::figures::Curve;
use crate::draw::{Growth, PageMapping, ease};
use crate::modes::text::layouts::shaped_text::{ShapedText, flow_starts};
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::{
    End, EndMark, Letter, Link, SearchFrame, Spine, Typeset, Word, WordPlacement,
};
use crate::scene::Role;
use crate::text::Piece;

/// The size of a link's arrows, in cap heights.
const ARROW_SCALE: f64 = 1.9;
/// The approximate distance between the arrows of a long link, in pitches.
const ARROW_SPACING: f64 = 3.0;
/// With upright words, a link longer than this, in pitches, is a return stroke and is drawn thinner.
const RETURN_STROKE_LENGTH: f64 = 4.0;
/// The width of a return stroke relative to other links.
const RETURN_STROKE_WIDTH: f64 = 0.55;
/// The share of the text's animation, from 0 to 1, during which the search's line fades out.
const TRACE_FADE: f64 = 0.25;

pub struct FlowPlacement {
    pub baseline: Baseline,
    pub shaped_text: ShapedText,
    pub spacing: Spacing,
    /// The cap height, in pitches.
    pub scale: f64,
    pub upright: bool,
    /// The baseline positions at which each word begins and ends.
    pub spans: Vec<[f64; 2]>,
    /// The baseline positions of the two end markers.
    pub ends: [f64; 2],
    pub mapping: PageMapping,
    pub growth: Option<Growth>,
}

impl FlowPlacement {
    fn breaker(&self) -> LineBreaker<'_> {
        self.spacing
            .breaker_at_scale(&self.baseline, &self.shaped_text, self.upright, self.scale)
    }

    /// The letters of a word. Each is placed on the chord between its two ends, so that joined letters still meet on a bend.
    fn letters(&self, index: usize) -> Vec<Letter> {
        let (word, breaker, facing) = (
            self.shaped_text.word(index),
            self.breaker(),
            self.baseline.facing,
        );
        let joint = breaker.joint(index);
        let letter = |piece: &Piece| {
            let advance = self.shaped_text.shaper.glyphs[piece.glyph as usize]
                .1
                .advance
                .max(1e-3);
            let [left, right] = [piece.x, piece.x + advance].map(|x| {
                let along = if facing > 0.0 { x } else { word.width - x }.max(0.0) * self.scale;
                let position = self.baseline.advance(self.spans[index][0], along, |point| {
                    Some(breaker.text_per_length(joint, point))
                });
                let (at, tangent) = self.baseline.at(position.unwrap_or(self.baseline.end()));
                at + tangent.turn_90() * joint.unwrap_or(0.0)
            });
            let tangent = (right - left).normalize();
            Letter {
                warp: None,
                glyph_index: piece.glyph,
                at: self.mapping.point(
                    left.midpoint(right) - tangent.turn_90() * facing * joint.unwrap_or(0.0),
                ),
                angle: libm::atan2(tangent.y, tangent.x).to_degrees(),
                tints: None,
                cell_index: self.shaped_text.starts[index] + piece.cell as usize,
                arrow: None,
                end: None,
            }
        };
        let mut letters: Vec<Letter> = word.pieces.iter().map(letter).collect();
        letters.sort_by_key(|letter| letter.cell_index);
        letters
    }

    /// The baseline between two positions, in pitches relative to the page point `origin`.
    fn baseline_points(&self, from: f64, to: f64, origin: Point) -> Vec<Point> {
        self.baseline
            .between(from, to)
            .map(|point| ((self.mapping.point(point) - origin) / self.mapping.pitch).to_point())
            .collect()
    }
}

impl WordPlacement for FlowPlacement {
    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_> {
        let (letters, breaker, [start, end]) =
            (self.letters(index), self.breaker(), self.spans[index]);
        let at = letters[0].at;
        let link = self.spans.get(index + 1).map(|&[next, _]| {
            let [from, to] = [
                end + breaker.points_in(self.spacing.link_clearances[0]),
                next - breaker.points_in(self.spacing.link_clearances[1]),
            ];
            let weight = if self.upright && (to - from) * self.baseline.step > RETURN_STROKE_LENGTH
            {
                RETURN_STROKE_WIDTH
            } else {
                1.0
            };
            let curve = Curve::towards(&self.baseline_points(from, to, at))
                .with_arrows(ARROW_SCALE * self.scale, ARROW_SPACING / weight);
            Link {
                opacities: Vec::new(),
                curve: Cow::Owned(curve),
                at,
                cell_index: typeset.span(index).end - 1,
                shape_id: None,
                role: Role::Link,
                tints: None,
                weight,
            }
        });
        // The spine is shortened, because a band's round caps extend past its ends.
        let inset = (typeset.metrics.band / self.baseline.step
            - breaker.points_in(self.spacing.overhang))
        .min((end - start) / 2.0 - 1e-3);
        let ends = [
            (End::First, 0, self.ends[0]),
            (End::Last, self.spans.len() - 1, self.ends[1]),
        ];
        let end_marks =
            ends.into_iter()
                .filter(|&(_, word, _)| word == index)
                .map(|(end, _, position)| EndMark {
                    end,
                    at: self.mapping.point(self.baseline.at(position).0),
                    has_marker: true,
                    flourish: None,
                });
        Word {
            arrow: None,
            letters,
            spine: Spine::Curve(self.baseline_points(start + inset, end - inset, at)),
            end_marks: end_marks.collect(),
            stars: Vec::new(),
            link,
        }
    }

    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>> {
        let mut shaped_text = ShapedText::new(
            &typeset.cells,
            flow_starts(&typeset.cells),
            &settings.font_stack()?,
            &mut Vec::new(),
        )?;
        shaped_text.middle = self.shaped_text.middle;
        Ok(shaped_text.sized_glyphs(self.scale))
    }

    fn covered_cells(&self, _: &Typeset, index: usize, covered_cells: &mut Vec<Cell>) {
        let [start, end] = self.spans[index];
        covered_cells.extend(
            self.baseline
                .between(start, end)
                .map(|point| [point.x, point.y].map(|at| at as u32)),
        );
    }

    fn search<'a>(&'a self, typeset: &'a Typeset, t: f64) -> (Option<SearchFrame<'a>>, f64) {
        let Some((trace, t)) = self
            .growth
            .as_ref()
            .map(|growth| growth.at(t, self.mapping))
        else {
            return (None, t);
        };
        let word = Box::new(|index| typeset.word(index));
        let frame = SearchFrame {
            word,
            cells_shown: 0.0,
            opacity: 1.0 - ease(t / TRACE_FADE),
            dead_ends: Vec::new(),
            trace: Some(trace),
            search_line: None,
        };
        ((t < TRACE_FADE).then_some(frame), t)
    }

    fn data(
        &self,
        _: &Typeset,
        _: &mut dyn Iterator<Item = &str>,
        fields: &mut JsonObjectWriter,
    ) -> io::Result<()> {
        fields.points(
            "line",
            self.baseline
                .between(self.ends[0], self.ends[1])
                .map(|point| self.mapping.point(point)),
        )
    }
}
