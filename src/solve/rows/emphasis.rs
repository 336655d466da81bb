//! Swelling each highlighted word's row round that word, while the rows above and below give way.

use super::{MAX_POSTER_ROWS, RowEdge, RowOutline, RowWord, Rows, RowsProblem, RunFit, RunProfile};
use crate::base::smoothstep;

/// Swelling a row moves its words along it, so the swellings are placed again this many times.
const ITERATIONS: usize = 4;
/// The length over which a row swells, in ordinary row heights, and the part of that which lies inside the word.
const RAMP: (f64, f64) = (4.8, 1.1);
/// How far a swelling reaches past a highlight that ends its run, in cap heights.
const END_OVERHANG: f64 = 0.9;
/// Swellings within this many rows of each other are stacked.
const STACKED_ROWS: usize = 3;
/// The ramps of stacked swellings are this many times as long, because their slopes add up in the rows near them.
const STACKED_RAMP_FACTOR: f64 = 1.8;
/// The rows on each side of a swelling that give way to it.
const YIELDING_ROWS: usize = 7;
/// The least share of its height that a row keeps when it gives way.
const MIN_YIELDED_SHARE: f64 = 0.6;
/// On a poster no row gives way to less than this share of the usual height, so the tall ones give most.
const MIN_POSTER_SHARE: f64 = 0.78;
/// The height of a highlighted word in a portrait, whose rows are so fine that it needs more, relative to an ordinary one.
const PORTRAIT_HIGHLIGHT_SIZE: f64 = 2.8;
/// The steepest that an edge may become.
const MAX_SLOPE: f64 = 0.93;

/// The number of knots that an edge needs to swell round a word, in a frame of this width.
pub fn knot_count(width: f64) -> usize {
    ((2.5 * width) as usize).clamp(65, 2400)
}

/// A stretch of a row that holds highlighted words.
struct Swelling {
    row: usize,
    left: f64,
    right: f64,
}

pub fn enlarge_highlights(rows: &mut Rows, problem: &RowsProblem, outline: Option<&RowOutline>) {
    let plain = rows.clone();
    let mut usual_height = usual_height(rows, problem.words);
    for iteration in 0..ITERATIONS {
        let swellings = swellings(
            rows,
            problem,
            outline,
            (iteration == 0).then_some(usual_height),
        );
        *rows = Rows {
            edges: swollen_edges(
                &plain,
                &swellings,
                usual_height,
                if problem.is_portrait {
                    PORTRAIT_HIGHLIGHT_SIZE
                } else {
                    problem.metrics.highlight_size
                },
            ),
            ..plain.clone()
        };
        if let Some(outline) = outline {
            rows.fit_runs_to(outline, problem);
        }
        usual_height = self::usual_height(rows, problem.words);
    }
}

/// The median height of the rows at the words that are not highlighted.
fn usual_height(rows: &Rows, words: &[RowWord]) -> f64 {
    let mut heights = Vec::new();
    for (index, run) in rows.runs.iter().enumerate() {
        let words = &words[rows.words_of(index, words.len())];
        for (position, word) in words
            .iter()
            .enumerate()
            .filter(|(_, word)| !word.is_highlighted)
        {
            let [top, bottom] = rows.span_at(
                run.row,
                run.left + (run.right - run.left) * (position as f64 + 0.5) / words.len() as f64,
            );
            heights.push((bottom - top, word.width));
        }
    }
    heights.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = heights.iter().map(|(_, width)| width).sum::<f64>() / 2.0;
    heights
        .into_iter()
        .find(|(_, width)| {
            left -= width;
            left <= 0.0
        })
        .map_or(1.0, |(height, _)| height)
}

/// Where the highlighted words are. Before any row has swollen, `unswollen_height` is the usual height of a row, and
/// the words are placed as wide as they are going to be.
fn swellings(
    rows: &Rows,
    problem: &RowsProblem,
    outline: Option<&RowOutline>,
    unswollen_height: Option<f64>,
) -> Vec<Swelling> {
    let mut swellings: Vec<Swelling> = Vec::new();
    for (index, run) in rows.runs.iter().enumerate() {
        let mut words = problem.words[rows.words_of(index, problem.words.len())].to_vec();
        if !words.iter().any(|word| word.is_highlighted) {
            continue;
        }
        // A highlight that is centred in its run has stars beside it, and no small words for the row to lead down to.
        if problem.metrics.has_leaning && rows.is_poster() && RowWord::are_all_highlighted(&words) {
            let overhang = END_OVERHANG * rows.middle_height(run);
            swellings.push(Swelling {
                row: run.row,
                left: run.left - overhang,
                right: run.right + overhang,
            });
            continue;
        }
        if let Some(usual_height) = unswollen_height {
            let [top, bottom] = rows.span_at(run.row, run.left.midpoint(run.right));
            for word in &mut words {
                word.width *= usual_height / (bottom - top)
                    * if word.is_highlighted {
                        problem.metrics.highlight_size
                    } else {
                        1.0
                    };
            }
        }
        let profile = RunProfile::new(rows, index, outline, &problem.metrics);
        let fit = RunFit::new(&words, profile.capacity(), &problem.metrics, true);
        for (position, (word, offset)) in words
            .iter()
            .zip(fit.offsets(&words))
            .enumerate()
            .filter(|(_, (word, _))| word.is_highlighted)
        {
            let mut ends = [offset, offset + word.width * fit.advance_scale];
            // At the end of a run there are no small words to lead down to, and a ramp would only bend the other rows.
            if position == 0 {
                ends[0] -= END_OVERHANG;
            }
            if position + 1 == words.len() {
                ends[1] += END_OVERHANG;
            }
            let [start, end] = ends.map(|advance| {
                profile.x_at(if problem.right_to_left {
                    profile.capacity() - advance
                } else {
                    advance
                })
            });
            let (left, right) = (start.min(end), start.max(end));
            // The words of a phrase share one swelling, or the rows round them would have a crease at each space.
            match swellings
                .last_mut()
                .filter(|_| position > 0 && words[position - 1].is_highlighted)
            {
                Some(last) => {
                    (last.left, last.right) = (last.left.min(left), last.right.max(right))
                }
                None => swellings.push(Swelling {
                    row: run.row,
                    left,
                    right,
                }),
            }
        }
    }
    swellings
}

/// Whether a swelling lies closely above or below another. `swellings` are in order of their rows.
fn is_stacked(swellings: &[Swelling], index: usize) -> bool {
    let own = &swellings[index];
    let first = swellings.partition_point(|other| other.row + STACKED_ROWS < own.row);
    swellings[first..]
        .iter()
        .take_while(|other| other.row <= own.row + STACKED_ROWS)
        .any(|other| other.row != own.row && other.left < own.right && own.left < other.right)
}

fn swollen_edges(
    plain: &Rows,
    swellings: &[Swelling],
    usual_height: f64,
    size: f64,
) -> Vec<RowEdge> {
    let (mut edges, row_count) = (plain.edges.clone(), plain.edges.len() - 1);
    let mut swollen_rows: Vec<usize> = swellings.iter().map(|swelling| swelling.row).collect();
    swollen_rows.dedup();
    let ramp_factors: Vec<f64> = (0..swellings.len())
        .map(|index| {
            if is_stacked(swellings, index) {
                STACKED_RAMP_FACTOR
            } else {
                1.0
            }
        })
        .collect();
    // A highlight narrows where all rows do, such as at a hexagon's sides, or it would crush its neighbours there.
    let total_height = |x: f64| plain.edges[row_count].at(x) - plain.edges[0].at(x);
    let mean_heights: Vec<f64> = swellings
        .iter()
        .map(|&Swelling { left, right, .. }| {
            total_height(left + (right - left) / 4.0)
                .midpoint(total_height(right - (right - left) / 4.0))
        })
        .collect();
    let floor = if row_count as f64 <= MAX_POSTER_ROWS {
        MIN_POSTER_SHARE * usual_height
    } else {
        0.0
    };
    let least_height = |plain_height: f64| (MIN_YIELDED_SHARE * plain_height).max(floor);
    for knot in 0..edges[0].knots.len() {
        let x = knot as f64 * edges[0].spacing;
        // For each row, how far it has swollen here, from 0 to 1, and the size that it swells to.
        let (mut swollen, mut sizes) = (vec![0.0; row_count], vec![size; row_count]);
        for ((&Swelling { row, left, right }, factor), mean_height) in
            swellings.iter().zip(&ramp_factors).zip(&mean_heights)
        {
            let outside = (left - x).max(x - right) / (usual_height * factor);
            let share = smoothstep(1.0 - (outside + RAMP.1) / RAMP.0);
            if share > swollen[row] {
                (swollen[row], sizes[row]) = (share, size * total_height(x) / mean_height);
            }
        }
        let plain_heights: Vec<f64> = plain
            .edges
            .windows(2)
            .map(|pair| pair[1].knots[knot] - pair[0].knots[knot])
            .collect();
        let mut heights = plain_heights.clone();
        for &row in &swollen_rows {
            let [low, high] = [
                plain_heights[row].min(usual_height),
                plain_heights[row].max(sizes[row] * usual_height),
            ];
            let growth = low + (high - low) * swollen[row] - plain_heights[row];
            let near = row.saturating_sub(YIELDING_ROWS)..(row + YIELDING_ROWS + 1).min(row_count);
            let spare = |other: usize, heights: &[f64]| {
                let nearness = if other == row {
                    0.0
                } else {
                    1.0 - ((other.abs_diff(row) - 1) as f64 / YIELDING_ROWS as f64).powi(2)
                };
                nearness
                    * (1.0 - swollen[other])
                    * (heights[other] - least_height(plain_heights[other])).max(0.0)
            };
            let total: f64 = near.clone().map(|other| spare(other, &heights)).sum();
            if total > 0.0 {
                let share = (growth / total).min(1.0);
                near.for_each(|other| heights[other] -= share * spare(other, &heights));
                heights[row] += share * total;
            }
        }
        for row in 0..row_count {
            edges[row + 1].knots[knot] = edges[row].knots[knot] + heights[row];
        }
    }
    edges
        .iter_mut()
        .for_each(|edge| edge.limit_slope(MAX_SLOPE));
    edges
}
