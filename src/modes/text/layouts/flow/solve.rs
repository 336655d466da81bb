//! Finding a line that the text just fills. The length lost to hairpins is known only once a line has grown, so a short
//! text tries several lines, and corrects each one's area by how well the text fitted the previous one.

use super::baseline::Baseline;
use super::breaker::LineBreaker;
use super::spacing::Spacing;
use crate::base::{Progress, Result, parallel};
use crate::modes::text::layouts::shaped_text::ShapedText;
use crate::modes::text::settings::TextSettings;
use crate::solve::flow::{FlowLine, FlowStart, MAX_AREA};
use crate::solve::{Method, Place};

/// The expected share of a line, from 0 to 1, that words and their minimum gaps take.
const USABLE_SHARE: f64 = 0.62;
/// The expected share for a spiral.
const SPIRAL_USABLE_SHARE: f64 = 0.9;
/// The expected shares of a spiral and of another line without links. They err on the high side, since a line that is
/// too short only makes the letters smaller, whereas one that is too long widens the spaces.
const CONTINUOUS_USABLE_SHARES: [f64; 2] = [1.0, 0.9];
/// The expected share for a line that follows a photo's edges.
const EDGES_USABLE_SHARE: f64 = 0.74;
/// The factor on the expected share when words must be upright.
const UPRIGHT_FACTOR: f64 = 0.45;
/// The budget for trial lines: their total area, in square pitches.
const AREA_BUDGET: f64 = 1100.0;
/// The maximum number of rounds that the budget is spent on. Each round tries two lines.
const MAX_ROUNDS: u32 = 10;
/// The search may stop within its budget once the text covers this share of the area that it is expected to cover.
const TARGET_FILL: f64 = 0.79;
/// The factor by which the number of rounds grows while the text covers less than `TARGET_FILL`.
const UNDERFILLED_ROUNDS_FACTOR: u32 = 4;
/// The smallest acceptable text size, relative to the maximum. Below it, another line is tried regardless of the budget.
const MIN_SIZE: f64 = 0.72;
/// The maximum number of extra rounds for text that is smaller than `MIN_SIZE`.
const MAX_EXTRA_ROUNDS: u32 = 4;
/// The maximum factor by which the area grows or shrinks from one round to the next.
const MAX_AREA_CHANGE: f64 = 3.0;
/// The maximum length at the start of a line that is kept horizontal, in pitches.
const MAX_OPENING: f64 = 6.0;

/// A line is patchy if its used part covers less than this share of the shape. A short line can shut itself out of a
/// corner, or have no words near its ends.
const MIN_COVERAGE: f64 = 0.94;
/// The factor on the score of a patchy line.
const PATCHY_PENALTY: f64 = 0.75;
/// The factor on the score of a line whose first word leans.
const LEANING_PENALTY: f64 = 0.3;

struct LineTrial {
    flow_line: FlowLine,
    /// The largest text size that fits on the line, relative to the maximum allowed.
    size: f64,
    is_patchy: bool,
    /// Whether the first word fits only where it leans.
    opens_leaning: bool,
}

/// The length of line that a text needs, in pitches.
pub fn required_length(settings: &TextSettings, shaped_text: &ShapedText) -> f64 {
    let spacing = Spacing::unbanded(settings);
    spacing.scale(shaped_text)
        * (shaped_text.width()
            + shaped_text.extra_gaps.iter().sum::<f64>()
            + spacing.gap * (shaped_text.len() + 1) as f64)
}

pub fn flow_line(
    settings: &TextSettings,
    shaped_text: &ShapedText,
    progress: &Progress,
) -> Result<Option<FlowLine>> {
    let spacing = Spacing::unbanded(settings);
    let (walk_settings, max_scale) = (&settings.walk_settings, spacing.scale(shaped_text));
    let (stencil, plan) = (
        walk_settings.stencil(),
        walk_settings.plan(None, Place::reading(shaped_text.right_to_left)),
    );
    let usable_share = match walk_settings.method {
        Method::Spiral if spacing.is_continuous => CONTINUOUS_USABLE_SHARES[0],
        _ if spacing.is_continuous => CONTINUOUS_USABLE_SHARES[1],
        Method::Spiral => SPIRAL_USABLE_SHARE,
        Method::Edges => EDGES_USABLE_SHARE,
        _ => USABLE_SHARE,
    } * if settings.upright {
        UPRIGHT_FACTOR
    } else {
        1.0
    };
    let opening = (max_scale * shaped_text.word(0).width + 1.5).min(MAX_OPENING)
        * if shaped_text.right_to_left { -1.0 } else { 1.0 };
    let mut area = (required_length(settings, shaped_text) / usable_share).clamp(3.0, MAX_AREA);
    let rounds = ((AREA_BUDGET / area / 2.0) as u32).min(MAX_ROUNDS);

    let trial = |area: f64, attempt: u32, progress: &Progress| -> Result<Option<LineTrial>> {
        let start = FlowStart {
            area,
            aspect: walk_settings.aspect(),
            opening,
            attempt,
        };
        Ok(
            FlowLine::grow(&plan, stencil.as_ref(), start, progress, |_| {})?.map(|flow_line| {
                let baseline = Baseline::new(&flow_line, shaped_text.right_to_left);
                let breaker = spacing.breaker(
                    &baseline,
                    shaped_text,
                    settings.upright,
                    MAX_AREA_CHANGE * max_scale,
                );
                let size = breaker.map_or(0.0, |breaker| breaker.scale / max_scale);
                let is_patchy = rounds > 0
                    && breaker
                        .and_then(|breaker| {
                            LineBreaker {
                                scale: breaker.scale.min(max_scale),
                                ..breaker
                            }
                            .used()
                        })
                        .is_none_or(|used| flow_line.cover(stencil.as_ref(), used) < MIN_COVERAGE);
                LineTrial {
                    flow_line,
                    size,
                    is_patchy,
                    opens_leaning: breaker.is_some_and(|breaker| !breaker.starts_horizontal),
                }
            }),
        )
    };
    // The score is the text's size on the page: its size in pitches times the pitch, which shrinks as the line's area grows.
    let score = |trial: &LineTrial| {
        trial.size.min(1.0) / trial.flow_line.start.area.sqrt()
            * if trial.is_patchy { PATCHY_PENALTY } else { 1.0 }
            * if trial.opens_leaning {
                LEANING_PENALTY
            } else {
                1.0
            }
    };
    let mut best: Option<LineTrial> = None;
    let (max_rounds, target_score) = (
        (UNDERFILLED_ROUNDS_FACTOR * rounds).clamp(1, MAX_ROUNDS),
        (TARGET_FILL / area).sqrt(),
    );
    for round in 0..max_rounds + MAX_EXTRA_ROUNDS {
        let attempts = 2 * round..2 * round + if rounds > 0 { 2 } else { 1 };
        let progress = if rounds > 0 {
            progress.silenced()
        } else {
            progress.clone()
        };
        let tried = parallel::try_map(attempts.len(), |index| {
            trial(area, attempts.start + index as u32, &progress)
        })?;
        let size = tried
            .iter()
            .flatten()
            .map(|trial| trial.size)
            .fold(0.0, f64::max);
        best = best
            .into_iter()
            .chain(tried.into_iter().flatten())
            .max_by(|a, b| score(a).total_cmp(&score(b)));
        let is_good_enough = |best: &LineTrial| {
            best.size >= MIN_SIZE
                && round + 1
                    >= if score(best) >= target_score {
                        rounds
                    } else {
                        max_rounds
                    }
        };
        // Long lines of one area are all alike, so if a larger one held the text no better, the next would not either.
        let has_stalled = |best: &LineTrial| {
            rounds == 0 && best.size > 0.0 && best.flow_line.start.attempt < attempts.start
        };
        if area == MAX_AREA
            || best.as_ref().is_some_and(has_stalled)
            || best.as_ref().is_some_and(is_good_enough)
        {
            break;
        }
        // Lines of the same area vary a lot by chance, so a near miss is only half corrected.
        let correction = if size >= MIN_SIZE { size.sqrt() } else { size };
        area =
            (area / correction.clamp(1.0 / MAX_AREA_CHANGE, MAX_AREA_CHANGE)).clamp(3.0, MAX_AREA);
    }
    Ok(best
        .filter(|best| best.size > 0.0)
        .map(|best| best.flow_line))
}
