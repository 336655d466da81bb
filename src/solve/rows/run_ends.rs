//! Fitting the ends of runs to the outline, which the breaking knows only at its sampled columns.

use super::{
    MAX_TRIMMED_SHARE, MIN_INSIDE_AT_HEADLINE, MIN_INSIDE_AT_HIGHLIGHT, MIN_RUN_GAP, RowOutline,
    RowRun, Rows, RowsProblem,
};

impl Rows {
    /// Moves the ends of each run to where the outline crosses its row.
    pub(super) fn fit_runs_to(&mut self, outline: &RowOutline, problem: &RowsProblem) {
        const STEP: f64 = 0.03;
        const MAX_OUTWARD_STEPS: usize = 50;
        for index in 0..self.runs.len() {
            let run = self.runs[index];
            let words = &problem.words[self.words_of(index, problem.words.len())];
            let [left, right] = [(run.left, -STEP), (run.right, STEP)].map(|(end, outwards)| {
                let word = if (outwards < 0.0) == problem.right_to_left {
                    words.last()
                } else {
                    words.first()
                };
                let min_inside = match word {
                    Some(word) if word.is_headline => MIN_INSIDE_AT_HEADLINE,
                    Some(word) if word.is_highlighted => MIN_INSIDE_AT_HIGHLIGHT,
                    _ => problem.min_inside(self.count()),
                };
                let is_inside = |x: f64| {
                    let [top, bottom] = self.span_at(run.row, x);
                    outline.inside_length(x, top, bottom) >= min_inside * (bottom - top)
                };
                let gap = MIN_RUN_GAP * self.height_at(run.row, end);
                let is_free = |x: f64| {
                    self.neighbours(index)
                        .all(|other| x < other.left - gap || x > other.right + gap)
                };
                let along = |step: f64| (1..).map(move |count| end + step * f64::from(count));
                if is_inside(end) {
                    along(outwards)
                        .take(MAX_OUTWARD_STEPS)
                        .take_while(|&x| is_inside(x) && is_free(x))
                        .last()
                } else {
                    along(-outwards)
                        .take_while(|x| {
                            (x - end).abs() < MAX_TRIMMED_SHARE * (run.right - run.left)
                        })
                        .find(|&x| is_inside(x))
                }
                .unwrap_or(end)
            });
            self.runs[index] = RowRun { left, right, ..run };
        }
    }
}
