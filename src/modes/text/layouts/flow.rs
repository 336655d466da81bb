//! The flow layout: shaped text along one smooth line that fills its shape. Lengths are in pitches unless stated otherwise.

mod baseline;
mod breaker;
mod solve;
mod spacing;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Value as Json, json};

use super::Layout;
use super::shaped_text::{ShapedText, flow_starts};
use crate::base::{Cell, Error, JsonObjectWriter, Progress, Result, curves, refuse, with_commas};
use crate::draw::figures::Curve;
use crate::draw::{DrawContext, Growth, PageMapping, default_side, ease, frame_of};
use crate::modes::portrait::PHOTO;
use crate::modes::spec::{SavedSolution, Solved, downcast};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::params::{PUNCTUATION, UPRIGHT};
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::{
    End, Letter, Link, SearchFrame, Spine, Typeset, Word, WordPlacement,
};
use crate::modes::walk_settings::WalkSettings;
use crate::saved::values::{load_flow_line, save_flow_line};
use crate::saved::{damaged, from_json};
use crate::scene::Role;
use crate::settings::{Conflicts, PageSettings, Param, Values};
use crate::solve::flow::FlowLine;
use crate::solve::{Method, Place};
use crate::text::{Case, Cells, FontStack, Piece, Punctuation};
use baseline::Baseline;
use breaker::LineBreaker;
use spacing::Spacing;

const MAX_CHARACTERS: usize = 600_000;
const PIXELS_PER_STRAND: f64 = 42.0;
/// A saved line is reused if the text's required length is within this share of the length that the line was grown for.
const REUSE_TOLERANCE: f64 = 0.03;
/// The width of links, in cap heights.
const LINK_WIDTH: f64 = 0.085;
/// The radius of the end markers, in cap heights.
const MARKER_RADIUS: f64 = 0.24;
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

pub struct FlowLayout;

impl Layout for FlowLayout {
    fn name(&self) -> &'static str {
        "flow"
    }

    fn methods(&self) -> &'static [Method] {
        Method::FOR_FLOW
    }

    fn own_params(&self) -> &'static [&'static Param] {
        static OWN: [&Param; 1] = [&UPRIGHT];
        &OWN
    }

    fn conflicts(&self, values: &Values, found: &mut Conflicts) {
        found.forbid(
            values.get(&PUNCTUATION) == Some(Punctuation::Cell),
            &[&PUNCTUATION],
            format_args!("a flowing line has no cells; use {PUNCTUATION} attach or drop"),
        );
        WalkSettings::flow_conflicts(values, found);
    }

    fn is_default_for(&self, values: &Values) -> bool {
        values.has(&PHOTO)
    }

    fn default_method(&self, values: &Values) -> Method {
        if values.has(&PHOTO) {
            Method::Edges
        } else {
            Method::Backtrack
        }
    }

    fn default_case(&self, values: &Values) -> Case {
        if values.has(&PHOTO) {
            Case::Upper
        } else {
            Case::Keep
        }
    }

    fn can_show_search(&self, _: Method) -> bool {
        true
    }

    fn solve(
        &self,
        settings: &TextSettings,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let cells = Arc::new(settings.cells()?);
        if cells.len() > MAX_CHARACTERS {
            refuse!(
                "the text has {} characters, over the limit of {} for a flowing line; use a part of it, or another layout",
                with_commas(cells.len()),
                with_commas(MAX_CHARACTERS)
            );
        }
        // The line is solved with the outline font even for a plot, so that the plot has the same line as the screen.
        let mut shaped_text = ShapedText::new(
            &cells,
            flow_starts(&cells),
            &FontStack {
                single_stroke: false,
                ..settings.font_stack()?
            },
            &mut Vec::new(),
        )?;
        shaped_text.apply_settings(settings, &cells)?;
        let required_length = (100.0 * solve::required_length(settings, &shaped_text)) as u64;
        if let Some(saved_solution) = saved_solution {
            let (flow_line, saved_length): (_, u64) = (
                load_flow_line(&saved_solution.solved["thread"]).map_err(damaged)?,
                from_json(&saved_solution.solved["written"]).map_err(damaged)?,
            );
            let is_reusable = required_length.abs_diff(saved_length) as f64
                <= REUSE_TOLERANCE * saved_length as f64
                && (flow_line.start.opening < 0.0) == cells.right_to_left;
            if saved_solution.must_fit || is_reusable {
                return Ok(Arc::new(FlowSolution {
                    cells,
                    flow_line,
                    required_length: saved_length,
                }));
            }
        }
        let flow_line = solve::flow_line(settings, &shaped_text, progress)?.ok_or_else(too_thin)?;
        warnings.extend(
            settings
                .walk_settings
                .outline()
                .and(flow_line.narrow_shape_warning(format_args!(
                    "a longer text or {} auto",
                    crate::base::setting_name::REPEAT
                ))),
        );
        Ok(Arc::new(FlowSolution {
            cells,
            flow_line,
            required_length,
        }))
    }

    fn typeset(
        &self,
        settings: &TextSettings,
        solved: Arc<dyn Solved>,
        metrics: CellMetrics,
        context: &DrawContext,
        warnings: &mut Vec<String>,
    ) -> Result<Typeset> {
        let FlowSolution {
            cells, flow_line, ..
        } = &*downcast::<FlowSolution>(solved)?;
        let mut shaped_text =
            ShapedText::new(cells, flow_starts(cells), &settings.font_stack()?, warnings)?;
        shaped_text.apply_settings(settings, cells)?;
        warnings.extend(CellMetrics::size_limit_warning(
            settings.letter_size,
            Spacing::MAX_LETTER_SIZE,
        ));
        let (baseline, spacing) = (
            Baseline::new(flow_line, cells.right_to_left),
            if metrics.band > 0.0 {
                Spacing::banded(settings)
            } else {
                Spacing::unbanded(settings)
            },
        );
        let breaker = spacing
            .breaker(
                &baseline,
                &shaped_text,
                settings.upright,
                spacing.scale(&shaped_text),
            )
            .ok_or_else(too_thin)?;
        let (spans, scale) = (breaker.spans().ok_or_else(too_thin)?, breaker.scale);
        let marker_offset = breaker.points_in(spacing.margin - MARKER_RADIUS);
        let ends = [
            spans[0][0] - marker_offset,
            spans[spans.len() - 1][1] + marker_offset,
        ];

        let used =
            curves::bounds(&baseline.between(ends[0], ends[1]).collect::<Vec<_>>()).inset(0.5);
        let used = if settings.walk_settings.portrait.is_some() {
            flow_line.frame(settings.walk_settings.stencil().as_ref())
        } else {
            used
        };
        let mapping = PageMapping::around(used, used, context);
        let growth = settings
            .walk_settings
            .growth(flow_line, Place::reading(cells.right_to_left))?;
        let metrics = CellMetrics {
            marker: MARKER_RADIUS * scale,
            band: spacing.band * scale * shaped_text.height,
            line: if metrics.line > 0.0 {
                LINK_WIDTH * scale
            } else {
                0.0
            },
            ..metrics
        };
        let (starts, sized_glyphs) = (shaped_text.starts.clone(), shaped_text.sized_glyphs(scale));
        let placement = Box::new(FlowPlacement {
            baseline,
            shaped_text,
            spacing,
            scale,
            upright: settings.upright,
            spans,
            ends,
            mapping,
            growth,
        });
        Ok(Typeset {
            pitch: mapping.pitch,
            metrics,
            cap_height: scale * mapping.pitch,
            cells: cells.clone(),
            starts,
            sized_glyphs,
            placement,
        })
    }
}

struct FlowSolution {
    cells: Arc<Cells>,
    flow_line: FlowLine,
    /// The length that the text required when the line was grown, in hundredths of a pitch.
    required_length: u64,
}

impl Solved for FlowSolution {
    fn to_saved(&self) -> Json {
        json!({ "thread": save_flow_line(&self.flow_line), "written": self.required_length })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        default_side(page, frame_of(self.flow_line.bounds()), PIXELS_PER_STRAND)
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.cells)
    }
}

fn too_thin() -> Error {
    Error::input(
        "the shape is too thin or too broken up to hold these words on one line; use a bolder silhouette",
    )
}

struct FlowPlacement {
    baseline: Baseline,
    shaped_text: ShapedText,
    spacing: Spacing,
    /// The cap height, in pitches.
    scale: f64,
    upright: bool,
    /// The baseline positions at which each word begins and ends.
    spans: Vec<[f64; 2]>,
    /// The baseline positions of the two end markers.
    ends: [f64; 2],
    mapping: PageMapping,
    growth: Option<Growth>,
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
                faint_parts: Vec::new(),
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
        let end_marks = ends
            .into_iter()
            .filter(|&(_, word, _)| word == index)
            .map(|(end, _, position)| (end, self.mapping.point(self.baseline.at(position).0)));
        Word {
            arrow: None,
            letters,
            spine: Spine::Curve(self.baseline_points(start + inset, end - inset, at)),
            end_marks: end_marks.collect(),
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
