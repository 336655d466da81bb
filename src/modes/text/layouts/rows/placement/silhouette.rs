//! Drawing a shape's silhouette. Each turn follows the contour to its gutter. Then a border draws the whole contour, or else
//! the flourishes and the turns' free ends grow along the rest of it, each until it comes near a line that is already there.

use std::ops::Range;

use kurbo::Point;

use super::RowsPlacement;
use crate::base::{SpatialGrid, curves};
use crate::modes::text::layouts::rows::border::border_lines;
use crate::modes::text::layouts::rows::contour::{Contour, EnclosedRun, without_inlets};
use crate::modes::text::layouts::rows::turn::RowTurn;
use crate::modes::text::typeset::End;
use crate::solve::rows::RowOutline;

/// The gap that is left between a free end and another line, in pitches.
const GAP: f64 = 0.085;
/// The same on a poster, whose lines are finer beside its rows. Wider gaps make the outline look chipped.
const POSTER_GAP: f64 = 0.056;
/// The last step of a free end is cut into this many parts, so that all gaps are alike.
const LAST_STEP_PARTS: u32 = 12;
/// The gap where two lines are to look like one, which their round ends cover.
const JOINT: f64 = 0.004;
/// The gap that is left between a free end and the letters of another row, in pitches.
const LETTER_GAP: f64 = 0.1;
/// The widest opening at the bottom of a notch that is closed, in pitches.
const MAX_NOTCH_OPENING: f64 = 1.4;
/// The distance between the points by which a line is recorded, in pitches.
const SPACING: f64 = 0.04;

/// The points of the lines that have been laid. Those of a turn carry its word and end, so that it may grow from them.
struct LaidLines {
    points: SpatialGrid<(Point, Option<(usize, End)>)>,
    /// How much wider than usual the lines are, which every gap grows by.
    extra_width: f64,
    /// The gap that a free end leaves, with that extra width.
    gap: f64,
}

impl LaidLines {
    fn lay(&mut self, line: &[Point]) {
        if line.len() > 1 {
            curves::resampled(line, SPACING)
                .into_iter()
                .for_each(|point| self.points.insert(point, (point, None)));
        }
    }

    fn is_clear(&self, point: Point, own_turn: (usize, End)) -> bool {
        let mut near = self.points.near(point, self.gap);
        near.all(|&(other, turn)| turn == Some(own_turn) || other.distance(point) > self.gap)
    }
}

/// The line through `points` up to the first that is not free. It goes on towards that one as far as there is room.
fn line_until_blocked(
    points: impl Iterator<Item = Point>,
    is_free: impl Fn(Point) -> bool,
) -> Vec<Point> {
    let mut blocked = None;
    let mut line = without_inlets(points.take_while(|&point| {
        blocked = (!is_free(point)).then_some(point);
        blocked.is_none()
    }));
    if let Some((&last, blocked)) = line.last().zip(blocked) {
        let parts = (1..LAST_STEP_PARTS)
            .map(|part| last.lerp(blocked, f64::from(part) / f64::from(LAST_STEP_PARTS)));
        line.extend(parts.take_while(|&point| is_free(point)).last());
    }
    line
}

/// Joins the last points of two lines that stop on either side of a notch, because the first gutter cuts off its point.
/// Lines that end far apart are left as they are.
fn close_notch(lines: [&mut Vec<Point>; 2]) {
    let [Some(&one), Some(&other)] = [lines[0].last(), lines[1].last()] else {
        return;
    };
    let opening = one.distance(other);
    let kept = [(&lines[0], one), (&lines[1], other)].map(|(line, end)| {
        line.iter()
            .rposition(|point| point.distance(end) > 2.0 * opening)
    });
    let ([Some(first), Some(second)], true) = (kept, opening < MAX_NOTCH_OPENING) else {
        return;
    };
    let middle = one.midpoint(other);
    for ((line, last), end) in lines.into_iter().zip([first, second]).zip([one, other]) {
        let tip = middle + (end - middle).normalize() * JOINT;
        let count = (line.len() - 1 - last) as f64;
        // Each point moves further than the one before it, so the line bends into the new point without a corner.
        for (index, point) in line[last..].iter_mut().enumerate() {
            *point += (tip - end) * (index as f64 / count).powi(2);
        }
    }
}

impl RowsPlacement {
    fn runs_in_row(&self, row: usize) -> Range<usize> {
        let runs = &self.solution.rows.runs;
        runs.partition_point(|run| run.row < row)..runs.partition_point(|run| run.row <= row)
    }

    /// The runs of the row that a word is in.
    fn runs_beside(&self, word: usize) -> Range<usize> {
        self.runs_in_row(self.solution.rows.runs[self.positions[word].0 as usize].row)
    }

    /// The first word of a run with its start, and the last with its end.
    pub(super) fn run_ends(&self, run: usize) -> [(usize, End); 2] {
        let words = self.solution.rows.words_of(run, self.text.words.len());
        [(words.start, End::First), (words.end - 1, End::Last)]
    }

    fn enclosed_run(&self, run: usize) -> EnclosedRun<'_> {
        let [one, other] = self
            .run_ends(run)
            .map(|(word, end)| self.end_of(word, end).at.x);
        EnclosedRun {
            row: self.solution.rows.runs[run].row,
            profile: &self.runs[run].profile,
            ends: [one.min(other), one.max(other)],
        }
    }

    /// The contour round the row that a word is in.
    pub(super) fn contour<'a>(&'a self, word: usize, outline: &'a RowOutline) -> Contour<'a> {
        let rows = &self.solution.rows;
        let runs = self.runs_beside(word);
        let before_gaps = rows.runs[runs.clone()][1..]
            .iter()
            .map(|run| run.first_word - 1);
        let gaps = before_gaps.filter(|&word| !self.is_before_notch(word));
        Contour {
            rows,
            outline,
            runs: runs.map(|run| self.enclosed_run(run)).collect(),
            gaps: gaps
                .map(|word| {
                    [
                        self.end_of(word, End::Last),
                        self.end_of(word + 1, End::First),
                    ]
                })
                .collect(),
        }
    }

    /// Whether a point is clear of the letters of the row that it lies in, unless that is the row of `word`. A contour goes
    /// round the letters of its own row only, and those of another may reach out of the shape.
    fn is_clear_of_other_rows(&self, point: Point, word: usize) -> bool {
        let rows = &self.solution.rows;
        let row = rows.edges_above(point).wrapping_sub(1);
        let mut runs = self.runs_in_row(row);
        runs == self.runs_beside(word)
            || runs.all(|run| {
                let ends = [rows.runs[run].left, rows.runs[run].right];
                self.runs[run].profile.distance(point, ends) > LETTER_GAP
            })
    }

    /// The ends of words at which the line leaves a row or enters one.
    fn row_ends(&self) -> Vec<(usize, End)> {
        let pairs = self.solution.rows.runs.windows(2);
        let first_words = pairs
            .filter(|pair| pair[0].row != pair[1].row)
            .map(|pair| pair[1].first_word);
        first_words
            .flat_map(|word| [(word - 1, End::Last), (word, End::First)])
            .collect()
    }

    pub(super) fn text_ends(&self) -> [(usize, End); 2] {
        [(0, End::First), (self.text.words.len() - 1, End::Last)]
    }

    /// Sets the turns that follow the contour.
    pub(super) fn trace_turns(&mut self, outline: &RowOutline) {
        for (word, end) in self.row_ends() {
            let [side, downwards] = self.way_out(end);
            let turn = RowTurn::along(
                &self.contour(word, outline),
                self.end_of(word, end),
                side,
                downwards,
            );
            self.traced_turns
                .extend(turn.map(|turn| ((word, end), turn)));
        }
    }

    /// Sets the closed lines round the shape and the letters, and merges the turns into them.
    pub(super) fn trace_border(&mut self, outline: &RowOutline) {
        let runs = 0..self.runs.len();
        let contour = Contour {
            rows: &self.solution.rows,
            outline,
            runs: runs.clone().map(|run| self.enclosed_run(run)).collect(),
            gaps: Vec::new(),
        };
        let ends = runs.flat_map(|run| self.run_ends(run));
        self.border = border_lines(
            &contour,
            ends.map(|(word, end)| (self.end_of(word, end), self.way_out(end)[0])),
        );
        for turn in self.traced_turns.values_mut() {
            turn.merge_into(&self.border);
        }
    }

    /// Lengthens the turns, and sets the flourishes if the text `has_marks`, so that they draw the outline without a border.
    /// The lines are `extra_width` wider than usual, in pitches.
    pub(super) fn trace_open_outline(
        &mut self,
        outline: &RowOutline,
        has_marks: bool,
        extra_width: f64,
    ) {
        let (solution, count) = (self.solution.clone(), self.text.words.len());
        let rows = &solution.rows;
        let mut laid = LaidLines {
            points: SpatialGrid::new(
                rows.size.to_rect(),
                (rows.size.max_side() / 100.0).max(4.0 * GAP),
            ),
            extra_width,
            gap: extra_width + if self.is_poster() { POSTER_GAP } else { GAP },
        };
        for word in rows.runs[1..]
            .iter()
            .map(|run| run.first_word - 1)
            .filter(|&word| !self.is_before_notch(word))
        {
            let ends = [(word, End::Last), (word + 1, End::First)];
            let starts = ends.map(|end| self.traced_turns.get(&end).map(|turn| turn.points[0]));
            let line = self
                .link(word, Point::ZERO, |turn| turn)
                .0
                .points(SPACING / 4.0);
            for point in curves::resampled(&line, SPACING) {
                let is_start = |&end: &usize| {
                    starts[end].is_some_and(|start| start.distance(point) < GAP + extra_width)
                };
                laid.points
                    .insert(point, (point, (0..2).find(is_start).map(|end| ends[end])));
            }
        }
        let text_ends = self.text_ends();
        if has_marks {
            // In a text of one row, nothing else would stop the opening line at the place where the closing one begins.
            let closing_start = self
                .contour(count - 1, outline)
                .beside(self.end_of(count - 1, End::Last), self.direction());
            if let Some(start) = closing_start {
                laid.points.insert(start, (start, Some(text_ends[1])));
            }
            self.flourishes = text_ends.map(|(word, end)| {
                let line = self.closing_line(&self.contour(word, outline), word, end, &laid);
                laid.lay(line.as_deref().unwrap_or_default());
                line
            });
        }
        let mut opening = self.flourishes[End::First as usize].take();
        for own in self.row_ends() {
            let Some(mut turn) = self.traced_turns.remove(&own) else {
                continue;
            };
            let (contour, [side, downwards]) = (self.contour(own.0, outline), self.way_out(own.1));
            let mut free_end = line_until_blocked(
                contour.follow(turn.points[0], side, -downwards, f64::MAX),
                |point| {
                    laid.is_clear(point, own)
                        && self.is_clear_of_other_rows(point, own.0)
                        && !contour.is_bridging(point)
                },
            );
            laid.lay(&free_end);
            if let Some(opening) = opening
                .as_mut()
                .filter(|_| self.runs_beside(own.0).start == 0)
            {
                close_notch([opening, &mut free_end]);
            }
            turn.extend(&contour, &free_end);
            self.traced_turns.insert(own, turn);
        }
        self.flourishes[End::First as usize] = opening;
    }

    /// The points of all lines along the contour.
    pub(super) fn outline_points(&self) -> impl Iterator<Item = Point> {
        let turns = self.traced_turns.values().map(|turn| &turn.points);
        let lines = self
            .flourishes
            .iter()
            .flatten()
            .chain(turns)
            .chain(&self.border);
        lines.flatten().copied()
    }

    /// The line from one end of the text round the shape's top or bottom. It draws the tips that are too sharp for a word.
    fn closing_line(
        &self,
        contour: &Contour,
        word: usize,
        end: End,
        laid: &LaidLines,
    ) -> Option<Vec<Point>> {
        let [side, downwards] = self.way_out(end);
        let (start, may_bridge) = (
            contour.beside(self.end_of(word, end), side)?,
            !contour.has_deep_gap(),
        );
        let follow = |towards: f64| contour.follow(start, side, towards, f64::MAX);
        let is_free = |point: Point| {
            laid.is_clear(point, (word, end))
                && self.is_clear_of_other_rows(point, word)
                && (may_bridge || !contour.is_bridging(point))
        };
        let onwards = line_until_blocked(follow(downwards), is_free);
        let last = *onwards.last()?;
        // In a text of one row, the opening line leaves the lower half of the contour to the closing one.
        let has_room_behind = end == End::Last
            || contour.rows.runs[0].row != contour.rows.runs[contour.rows.runs.len() - 1].row;
        let mut line = line_until_blocked(follow(-downwards), |point| {
            has_room_behind && is_free(point) && point.distance(last) > 2.0 * GAP
        });
        line.reverse();
        line.push(start);
        line.extend(onwards);
        // A gap halfway down the row would look like a nick, so the line runs on into the link that it meets there.
        let mut link_ends = self.traced_turns.values().map(|turn| turn.points[0]);
        if let Some(link_end) =
            link_ends.find(|other| other.distance(last) < 2.0 * GAP + laid.extra_width)
        {
            line.push(link_end + (last - link_end).normalize() * JOINT);
        }
        contour.smooth(&mut line);
        (line.len() > 2).then_some(line)
    }
}
