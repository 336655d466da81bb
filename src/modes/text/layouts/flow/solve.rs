//! Finding the line that a text just fills. How much of a line is lost to hairpins is known only once it
//! has grown, so a short text tries a few, each sized by what the last held.

use super::breaker::LineBreaker;
use super::room::Spacing;
use super::shaped_text::ShapedText;
use super::track::Baseline;
use crate::base::{Progress, Result, parallel};
use crate::modes::text::settings::TextSettings;
use crate::solve::flow::{FlowLine, FlowStart, MAX_AREA};
use crate::solve::{Method, Place};

/// The share of a line that words and their least links are expected to take: as a rule, on a spiral, along edges,
/// and of that, when words keep upright.
const YIELD: f64 = 0.62;
const SPIRAL_YIELD: f64 = 0.9;
const EDGES_YIELD: f64 = 0.74;
const UPRIGHT_YIELD: f64 = 0.45;
/// The area of all the lines that are tried for a text, and the most rounds of two that it is spent on.
const EFFORT: f64 = 1100.0;
const MOST_ROUNDS: u32 = 10;
/// Until the type covers this share of the area that it is expected to, up to so many times as many are tried.
const FULL_ENOUGH: f64 = 0.79;
const PATIENCE: u32 = 4;
/// Type under this share of the largest is worth another line whatever that costs, up to so many.
const TOO_SMALL: f64 = 0.72;
const RESCUES: u32 = 4;
/// The next line's area is at most this many times the last's, or a share of it.
const MOST_CHANGE: f64 = 3.0;
/// The most of a line's start that is kept level, in pitches.
const LONGEST_OPENING: f64 = 6.0;

/// A short line can shut itself out of a corner, or leave its ends unwritten.
/// One that covers less than this has only such a share of its merit.
const LEAST_COVER: f64 = 0.94;
const PATCHY: f64 = 0.75;

struct LineTrial {
    flow_line: FlowLine,
    /// How large the type on it could be, beside the largest that is allowed.
    size: f64,
    is_patchy: bool,
}

/// The length of line that a text needs, in pitches.
pub fn written(settings: &TextSettings, shaped_text: &ShapedText) -> f64 {
    let room = Spacing::bare(settings);
    room.scale(shaped_text) * (shaped_text.width() + room.gap * (shaped_text.len() + 1) as f64)
}

pub fn flow_line(
    settings: &TextSettings,
    shaped_text: &ShapedText,
    progress: &Progress,
) -> Result<Option<FlowLine>> {
    let room = Spacing::bare(settings);
    let (walk_settings, full) = (&settings.walk_settings, room.scale(shaped_text));
    let (stencil, plan) = (
        walk_settings.stencil(),
        walk_settings.plan(None, Place::reading(shaped_text.right_to_left)),
    );
    let expected = match walk_settings.method {
        Method::Spiral => SPIRAL_YIELD,
        Method::Edges => EDGES_YIELD,
        _ => YIELD,
    } * if settings.upright { UPRIGHT_YIELD } else { 1.0 };
    let opening = (full * shaped_text.word(0).width + 1.5).min(LONGEST_OPENING)
        * if shaped_text.right_to_left { -1.0 } else { 1.0 };
    let mut area = (written(settings, shaped_text) / expected).clamp(3.0, MAX_AREA);
    let rounds = ((EFFORT / area / 2.0) as u32).min(MOST_ROUNDS);

    let trial = |area: f64, attempt: u32, progress: &Progress| -> Result<Option<LineTrial>> {
        let start = FlowStart {
            area,
            aspect: walk_settings.aspect(),
            opening,
            attempt,
        };
        Ok(
            FlowLine::grow(&plan, stencil.as_ref(), start, progress, |_| {})?.map(|flow_line| {
                let track = Baseline::new(&flow_line, shaped_text.right_to_left);
                let breaker =
                    room.breaker(&track, shaped_text, settings.upright, MOST_CHANGE * full);
                let size = breaker.map_or(0.0, |breaker| breaker.scale / full);
                let is_patchy = rounds > 0
                    && breaker
                        .and_then(|breaker| {
                            LineBreaker {
                                scale: breaker.scale.min(full),
                                ..breaker
                            }
                            .used()
                        })
                        .is_none_or(|used| flow_line.cover(stencil.as_ref(), used) < LEAST_COVER);
                LineTrial {
                    flow_line,
                    size,
                    is_patchy,
                }
            }),
        )
    };
    // On the page, type is as large as its share of the pitch, and the pitch goes by the line's box.
    let merit = |trial: &LineTrial| {
        trial.size.min(1.0) / trial.flow_line.start.area.sqrt()
            * if trial.is_patchy { PATCHY } else { 1.0 }
    };
    let mut best: Option<LineTrial> = None;
    let (most_rounds, aim) = (
        (PATIENCE * rounds).clamp(1, MOST_ROUNDS),
        (FULL_ENOUGH / area).sqrt(),
    );
    for round in 0..most_rounds + RESCUES {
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
            .max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let will_do = |best: &LineTrial| {
            best.size >= TOO_SMALL
                && round + 1
                    >= if merit(best) >= aim {
                        rounds
                    } else {
                        most_rounds
                    }
        };
        if area == MAX_AREA || best.as_ref().is_some_and(will_do) {
            break;
        }
        // Lines of one area differ much by luck, so a near miss is only half corrected.
        let miss = if size >= TOO_SMALL { size.sqrt() } else { size };
        area = (area / miss.clamp(1.0 / MOST_CHANGE, MOST_CHANGE)).clamp(3.0, MAX_AREA);
    }
    Ok(best
        .filter(|best| best.size > 0.0)
        .map(|best| best.flow_line))
}
