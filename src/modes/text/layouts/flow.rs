//! The text as real type along one smooth line that fills its shape. Lengths are in pitches.

mod breaker;
mod room;
mod shaped_text;
mod solve;
#[cfg(test)]
mod tests;
mod track;

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Value as Json, json};

use super::Layout;
use crate::base::{Cell, Error, Fields, Progress, Result, curves, grouped, refuse};
use crate::draw::figures::Curve;
use crate::draw::{DrawContext, Growth, PageMapping, default_side, ease, frame_of};
use crate::modes::portrait::PHOTO;
use crate::modes::spec::{SavedSolution, Solved, downcast};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::params::PUNCTUATION;
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::{
    End, Letter, Link, SearchFrame, Spine, Typeset, Word, WordPlacement,
};
use crate::modes::walk_settings::WalkSettings;
use crate::saved::values::{load_flow_line, save_flow_line};
use crate::saved::{damaged, from_json};
use crate::scene::Role;
use crate::settings::{Conflicts, PageSettings, Values};
use crate::solve::flow::FlowLine;
use crate::solve::{Method, Place};
use crate::text::{Case, Cells, FontStack, Piece, Punctuation};
use breaker::LineBreaker;
use room::Spacing;
use shaped_text::ShapedText;
use track::Baseline;

const MAX_CHARACTERS: usize = 600_000;
const PIXELS_A_STRAND: f64 = 42.0;
/// A saved line is kept for a text that needs within this share of what it was grown for.
const ALIKE: f64 = 0.03;
/// In capital heights: the width of links, the radius of the marks at the ends, and the size of arrows.
const LINK: f64 = 0.085;
const BEAD: f64 = 0.24;
const ARROW: f64 = 1.9;
const ARROWS_APART: f64 = 3.0;
/// Where words keep upright, a link of more than this is the way back, and has this share of the usual width.
const WAY_BACK: f64 = 4.0;
const FINE: f64 = 0.55;
/// The share of a film's writing in which the bare line fades.
const FADING: f64 = 0.25;

pub struct FlowLayout;

impl Layout for FlowLayout {
    fn name(&self) -> &'static str {
        "flow"
    }

    fn methods(&self) -> &'static [Method] {
        Method::FLOWING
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

    fn has_swelling_links(&self) -> bool {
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
                grouped(cells.len()),
                grouped(MAX_CHARACTERS)
            );
        }
        // A plot has the line that the screen has.
        let mut shaped_text = ShapedText::new(
            &cells,
            &FontStack {
                single_stroke: false,
                ..settings.font_stack()?
            },
            &mut Vec::new(),
        )?;
        shaped_text.follow(settings, &cells)?;
        let written = (100.0 * solve::written(settings, &shaped_text)) as u64;
        if let Some(saved_solution) = saved_solution {
            let (flow_line, then): (_, u64) = (
                load_flow_line(&saved_solution.solved["thread"]).map_err(damaged)?,
                from_json(&saved_solution.solved["written"]).map_err(damaged)?,
            );
            let suits = written.abs_diff(then) as f64 <= ALIKE * then as f64
                && (flow_line.start.opening < 0.0) == cells.right_to_left;
            if saved_solution.must_fit || suits {
                return Ok(Arc::new(FlowSolution {
                    cells,
                    flow_line,
                    written: then,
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
            written,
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
        let mut shaped_text = ShapedText::new(cells, &settings.font_stack()?, warnings)?;
        shaped_text.follow(settings, cells)?;
        warnings.extend(CellMetrics::held_back(
            settings.letter_size,
            Spacing::LARGEST,
        ));
        let (track, room) = (
            Baseline::new(flow_line, cells.right_to_left),
            if metrics.band > 0.0 {
                Spacing::BANDED
            } else {
                Spacing::bare(settings)
            },
        );
        let breaker = room
            .breaker(
                &track,
                &shaped_text,
                settings.upright,
                room.scale(&shaped_text),
            )
            .ok_or_else(too_thin)?;
        let (spans, scale) = (breaker.spans().ok_or_else(too_thin)?, breaker.scale);
        let bead = breaker.places(room.margin - BEAD);
        let ends = [spans[0][0] - bead, spans[spans.len() - 1][1] + bead];

        let used = curves::bounds(&track.between(ends[0], ends[1]).collect::<Vec<_>>()).inset(0.5);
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
            marker: BEAD * scale,
            band: room.band * scale * shaped_text.height,
            line: if metrics.line > 0.0 {
                LINK * scale
            } else {
                0.0
            },
            ..metrics
        };
        let (starts, sized_glyphs) = (shaped_text.starts.clone(), shaped_text.sized_glyphs(scale));
        let places = Box::new(OnLine {
            track,
            shaped_text,
            room,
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
            places,
        })
    }
}

struct FlowSolution {
    cells: Arc<Cells>,
    flow_line: FlowLine,
    /// The length that the text needed when the line was grown, in whole hundredths.
    written: u64,
}

impl Solved for FlowSolution {
    fn to_saved(&self) -> Json {
        json!({ "thread": save_flow_line(&self.flow_line), "written": self.written })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        default_side(page, frame_of(self.flow_line.bounds()), PIXELS_A_STRAND)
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

struct OnLine {
    track: Baseline,
    shaped_text: ShapedText,
    room: Spacing,
    scale: f64,
    upright: bool,
    /// The places where each word begins and ends, and those of the marks at the text's ends.
    spans: Vec<[f64; 2]>,
    ends: [f64; 2],
    mapping: PageMapping,
    growth: Option<Growth>,
}

impl OnLine {
    fn breaker(&self) -> LineBreaker<'_> {
        self.room
            .unfitted(&self.track, &self.shaped_text, self.upright, self.scale)
    }

    /// Each letter stands on the chord between its two ends, so that joined ones still meet on a bend.
    fn letters(&self, index: usize) -> Vec<Letter> {
        let (word, breaker, facing) = (
            self.shaped_text.word(index),
            self.breaker(),
            self.track.facing,
        );
        let joint = breaker.joint(index);
        let letter = |piece: &Piece| {
            let advance = self.shaped_text.shaper.glyphs[piece.glyph as usize]
                .1
                .advance
                .max(1e-3);
            let [left, right] = [piece.x, piece.x + advance].map(|x| {
                let along = if facing > 0.0 { x } else { word.width - x }.max(0.0) * self.scale;
                let place = self.track.go(self.spans[index][0], along, |point| {
                    Some(breaker.rate(joint, point))
                });
                let (at, way) = self.track.at(place.unwrap_or(self.track.end()));
                at + way.turn_90() * joint.unwrap_or(0.0)
            });
            let way = (right - left).normalize();
            Letter {
                glyph_index: piece.glyph,
                at: self
                    .mapping
                    .point(left.midpoint(right) - way.turn_90() * facing * joint.unwrap_or(0.0)),
                angle: libm::atan2(way.y, way.x).to_degrees(),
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

    /// The line between two places, about a point of the page.
    fn stretch(&self, from: f64, to: f64, about: Point) -> Vec<Point> {
        self.track
            .between(from, to)
            .map(|point| ((self.mapping.point(point) - about) / self.mapping.pitch).to_point())
            .collect()
    }
}

impl WordPlacement for OnLine {
    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_> {
        let (letters, breaker, [start, end]) =
            (self.letters(index), self.breaker(), self.spans[index]);
        let at = letters[0].at;
        let link = self.spans.get(index + 1).map(|&[next, _]| {
            let [from, to] = [
                end + breaker.places(self.room.berths[0]),
                next - breaker.places(self.room.berths[1]),
            ];
            let weight = if self.upright && (to - from) * self.track.step > WAY_BACK {
                FINE
            } else {
                1.0
            };
            let curve = Curve::towards(&self.stretch(from, to, at))
                .with_arrows(ARROW * self.scale, ARROWS_APART / weight);
            Link {
                curve: Cow::Owned(curve),
                at,
                cell_index: typeset.span(index).end - 1,
                kind: None,
                role: Role::Link,
                swell: None,
                tints: None,
                weight,
            }
        });
        // A band's round ends reach past its spine.
        let inset = (typeset.metrics.band / self.track.step - breaker.places(self.room.overhang))
            .min((end - start) / 2.0 - 1e-3);
        let ends = [
            (End::First, 0, self.ends[0]),
            (End::Last, self.spans.len() - 1, self.ends[1]),
        ];
        let end_marks = ends
            .into_iter()
            .filter(|&(_, word, _)| word == index)
            .map(|(end, _, place)| (end, self.mapping.point(self.track.at(place).0)));
        Word {
            letters,
            spine: Spine::Curve(self.stretch(start + inset, end - inset, at)),
            end_marks: end_marks.collect(),
            link,
        }
    }

    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>> {
        let mut shaped_text =
            ShapedText::new(&typeset.cells, &settings.font_stack()?, &mut Vec::new())?;
        shaped_text.middle = self.shaped_text.middle;
        Ok(shaped_text.sized_glyphs(self.scale))
    }

    fn sites(&self, _: &Typeset, index: usize, sites: &mut Vec<Cell>) {
        let [start, end] = self.spans[index];
        sites.extend(
            self.track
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
        let attempt = SearchFrame {
            word,
            cells_shown: 0.0,
            opacity: 1.0 - ease(t / FADING),
            dead_ends: Vec::new(),
            trace: Some(trace),
            pencil: None,
        };
        ((t < FADING).then_some(attempt), t)
    }

    fn data(
        &self,
        _: &Typeset,
        _: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        fields.points(
            "line",
            self.track
                .between(self.ends[0], self.ends[1])
                .map(|point| self.mapping.point(point)),
        )
    }
}
