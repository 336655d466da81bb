//! The flow layout: shaped text along one smooth line that fills its shape. Lengths are in pitches unless stated otherwise.

mod baseline;
mod breaker;
mod placement;
mod solve;
mod spacing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::Layout;
use super::shaped_text::{ShapedText, flow_starts};
use crate::base::{Error, Progress, Result, curves, refuse, with_commas};
use crate::draw::{DrawContext, PageMapping, default_side, frame_of};
use crate::modes::portrait::PHOTO;
use crate::modes::spec::{SavedSolution, Solved, downcast};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::params::{PUNCTUATION, UPRIGHT};
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::Typeset;
use crate::modes::walk_settings::WalkSettings;
use crate::saved::values::{load_flow_line, save_flow_line};
use crate::saved::{damaged, from_json};
use crate::settings::{Conflicts, PageSettings, Param, Values};
use crate::solve::flow::FlowLine;
use crate::solve::{Method, Place};
use crate::text::{Case, Cells, FontStack, Punctuation};
use baseline::Baseline;
use placement::FlowPlacement;
use spacing::Spacing;

const MAX_CHARACTERS: usize = 600_000;
const PIXELS_PER_STRAND: f64 = 42.0;
/// A saved line is reused if the text's required length is within this share of the length that the line was grown for.
const REUSE_TOLERANCE: f64 = 0.03;
/// The width of links, in cap heights.
const LINK_WIDTH: f64 = 0.085;
/// The radius of the end markers, in cap heights.
const MARKER_RADIUS: f64 = 0.24;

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

    fn has_word_spaces(&self) -> bool {
        true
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
        let used = if settings.walk_settings.portrait.is_some() || context.fits_shape {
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
