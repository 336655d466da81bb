//! Guides at evenly spaced depths, which are the places where a row may begin and end, and how much of the shape lies
//! between any two of them.

use super::guides::{Guides, KNOTS};
use super::profile::WIDTH_EXPONENT;
use super::{
    MIN_INSIDE_AT_HEADLINE, MIN_INSIDE_AT_HIGHLIGHT, MIN_RUN_GAP, RowMetrics, RowOutline,
    RowsProblem,
};
use crate::base::parallel;

/// The levels in an ordinary row: for each number of rows up to the first, the second. Few rows need more choice.
const LEVELS_PER_ROW: [(f64, f64); 3] = [(18.0, 10.0), (60.0, 7.0), (f64::MAX, 5.0)];
/// The columns that are sampled in each pitch of a shape's width, and the least and the most in all.
const COLUMNS_PER_PITCH: f64 = 7.0;
const COLUMNS: [usize; 2] = [112, 900];
/// The columns that are sampled where there is no shape, and so only the guides change.
const PLAIN_COLUMNS: usize = 48;
/// A run that is shorter than this, in row heights, has no room for a letter.
const MIN_RUN_LENGTH: f64 = 0.45;
/// With equal rows, a text of fewer rows than this is also tried with a few rows more and less.
const MAX_ROWS_TO_VARY: f64 = 60.0;

/// A stretch of a possible row that is inside the shape.
#[derive(Clone, Copy)]
pub struct OpenRun {
    /// The levels at the row's top and bottom.
    levels: [usize; 2],
    pub left: f64,
    pub right: f64,
    /// The width of text that fits, in cap heights.
    pub capacity: f64,
    /// The part of the capacity in which the outline cuts too much off the row for a highlighted word.
    pub tapered_capacity: f64,
    /// The run's part of [`Levels::areas_below`].
    pub area: f64,
}

/// One sampled column at one level.
#[derive(Clone, Copy)]
struct LevelSample {
    y: f32,
    /// The length of the column above the level that is inside the shape.
    inside_above: f32,
}

pub struct Levels {
    pub count: usize,
    /// For each level, the shape's area below it, where a square that is one level high counts as 1. Guides that lie
    /// closer make smaller letters, so this measures room for text.
    pub areas_below: Vec<f64>,
    /// Whether the rows bend along the top and the bottom of a solid shape.
    pub follows_outline: bool,
    column_width: f64,
    samples: Vec<Vec<LevelSample>>,
    metrics: RowMetrics,
    min_inside: f64,
    right_to_left: bool,
}

impl Levels {
    /// The numbers of levels to try for guides that are `height` apart. Equal rows have one level each.
    pub fn counts_to_try(problem: &RowsProblem, height: f64) -> Vec<usize> {
        if problem.has_equal_rows() {
            let (rows, spread) = (
                height.round() as usize,
                if height < MAX_ROWS_TO_VARY { 2 } else { 0 },
            );
            return (rows.saturating_sub(spread).max(1)..=(rows + spread).max(1)).collect();
        }
        let per_row = LEVELS_PER_ROW
            .into_iter()
            .find(|&(rows, _)| height <= rows)
            .map_or(1.0, |(_, levels)| levels);
        vec![(height.max(1.0) * per_row).round() as usize]
    }

    pub fn new(
        problem: &RowsProblem,
        guides: &Guides,
        outline: Option<&RowOutline>,
        count: usize,
    ) -> Self {
        let width = guides.size.width;
        let columns = outline.map_or(PLAIN_COLUMNS, |_| {
            ((COLUMNS_PER_PITCH * width) as usize).clamp(COLUMNS[0], COLUMNS[1])
        });
        let column_width = width / columns as f64;
        let samples: Vec<Vec<LevelSample>> = parallel::map(count + 1, |level| {
            let edge = guides.edge(level as f64 / count as f64, KNOTS);
            let sample = |column: usize| {
                let x = (column as f64 + 0.5) * column_width;
                let y = edge.at(x);
                LevelSample {
                    y: y as f32,
                    inside_above: outline.map_or(y, |outline| outline.inside_length(x, 0.0, y))
                        as f32,
                }
            };
            (0..columns).map(sample).collect()
        });
        let mut areas_below = vec![0.0; count + 1];
        for level in (0..count).rev() {
            let columns = samples[level].iter().zip(&samples[level + 1]);
            let area: f64 = columns
                .map(|(top, bottom)| {
                    f64::from((bottom.inside_above - top.inside_above) / (bottom.y - top.y).powi(2))
                })
                .sum();
            areas_below[level] = areas_below[level + 1] + area * column_width;
        }
        Self {
            count,
            areas_below,
            follows_outline: guides.follows_outline,
            column_width,
            samples,
            metrics: problem.metrics,
            min_inside: problem.min_inside(guides.mean_height()),
            right_to_left: problem.right_to_left,
        }
    }

    /// The height of the part of a run that is inside the shape, at a `share` of the way along it in reading order.
    pub fn height_along(&self, run: &OpenRun, share: f64) -> f64 {
        let from_left = if self.right_to_left {
            1.0 - share
        } else {
            share
        };
        let column = ((run.left + from_left * (run.right - run.left)) / self.column_width) as usize;
        let [top, bottom] = run
            .levels
            .map(|level| &self.samples[level])
            .map(|samples| samples[column.min(samples.len() - 1)]);
        f64::from(bottom.inside_above - top.inside_above)
    }

    /// Replaces `runs` with those of the row between two levels, in reading order.
    pub fn open_runs(&self, levels: [usize; 2], is_headline: bool, runs: &mut Vec<OpenRun>) {
        let [top, bottom] = levels;
        let min_inside = if is_headline {
            MIN_INSIDE_AT_HEADLINE
        } else {
            self.min_inside
        };
        runs.clear();
        let area_scale = ((bottom - top) as f64).powi(2) * self.column_width;
        let mut is_open = false;
        let close = |runs: &mut Vec<OpenRun>, height: f64| {
            runs.pop_if(|run| run.right - run.left < MIN_RUN_LENGTH * height)
        };
        let mut last_height = 0.0;
        for (column, (top, bottom)) in self.samples[top]
            .iter()
            .zip(&self.samples[bottom])
            .enumerate()
        {
            let height = f64::from(bottom.y - top.y);
            let inside = f64::from(bottom.inside_above - top.inside_above) / height;
            let left = column as f64 * self.column_width;
            let is_too_near = !is_open
                && runs
                    .last()
                    .is_some_and(|run| left - run.right < MIN_RUN_GAP * height);
            if inside < min_inside || is_too_near {
                if std::mem::take(&mut is_open) {
                    close(runs, height);
                }
                continue;
            }
            if !std::mem::replace(&mut is_open, true) {
                runs.push(OpenRun {
                    levels,
                    left,
                    right: left,
                    capacity: 0.0,
                    tapered_capacity: 0.0,
                    area: 0.0,
                });
            }
            if let Some(run) = runs.last_mut() {
                // Letters taper with the outline, and so become narrower too.
                let taper = if self.metrics.has_tapering {
                    1.0 - WIDTH_EXPONENT * (1.0 - inside)
                } else {
                    1.0
                };
                run.right = left + self.column_width;
                let capacity = self.column_width / (self.metrics.cap_height(height) * taper);
                run.capacity += capacity;
                if inside < MIN_INSIDE_AT_HIGHLIGHT {
                    run.tapered_capacity += capacity;
                }
                run.area += area_scale * inside / height;
            }
            last_height = height;
        }
        if is_open {
            close(runs, last_height);
        }
        if self.right_to_left {
            runs.reverse();
        }
    }
}
