//! Rows that fill a shape, and the words that go in each.
//!
//! Lengths are in pitches, where one pitch is about the height of an ordinary row with its gutter. The widths of words
//! are in cap heights. A row lies between two edges, and the shape cuts it into one or more runs.

mod band;
mod breaking;
mod edge;
mod emphasis;
mod forms;
mod guides;
mod inline;
mod key_phrases;
mod lean;
mod levels;
mod outer_guides;
mod outline;
mod phrase_odds;
mod profile;
mod run_ends;

use kurbo::{Point, Rect, Size};

pub use edge::{EDGE_PRECISION, RowEdge};
pub use outline::RowOutline;
pub use profile::{RunFit, RunProfile};

use crate::base::{Mask, Progress, Result};
use breaking::RowBreaker;
use guides::Guides;
use levels::Levels;

/// The size of a highlighted word that a frame is made wide enough for. The word is squeezed from there, and the others are
/// stretched, because a wider frame would leave most of the page empty.
const MIN_HIGHLIGHT_SIZE: f64 = 1.4;
/// A text of up to this many rows is read like a poster, one row at a time.
const MAX_POSTER_ROWS: f64 = 20.0;
/// A text of fewer rows than this has no key phrase and no limit on its rows' heights, because each has the size that fills it.
const MIN_VARIED_ROWS: f64 = 5.0;
/// Up to this many rows, their ends would show as steps in the silhouette. With more, the shape's own pixels would show in a line
/// that followed it, and upright letters are faster to draw.
const MAX_FEW_ROWS: f64 = 72.0;
/// A row has letters where at least this share of its height is inside the shape.
const MIN_INSIDE: f64 = 0.55;
/// The same share where a line runs round the shape, in which letters' corners would make bumps: for letters that taper,
/// and for those that do not.
const MIN_INSIDE_OUTLINED: [f64; 2] = [0.63, 0.88];
/// The same share where a highlighted word ends a run. The capital of a name would look like a small letter if it tapered.
const MIN_INSIDE_AT_HIGHLIGHT: f64 = 0.86;
/// The same share all along a headline, whose large letters would reach out of a tinted shape or across a hole.
const MIN_INSIDE_AT_HEADLINE: f64 = 0.97;
/// The most of a run's length that each of its ends gives up to stay inside the shape.
const MAX_TRIMMED_SHARE: f64 = 0.2;
/// The share of the shape that the text is sized to cover, in the order in which they are tried. The later ones are
/// for shapes that are mostly too narrow for their words.
const COVERED_SHARES: [f64; 4] = [0.98, 0.5, 0.2, 0.05];
/// The least distance between two runs of one row, in row heights.
const MIN_RUN_GAP: f64 = 0.5;

/// A word, or a part of one after which a row may break.
#[derive(Clone, Copy)]
pub struct RowWord {
    pub width: f64,
    /// The width of the space after the word, which is 0 inside a word.
    pub gap: f64,
    /// The height that the word would like, relative to an ordinary row's.
    pub size: f64,
    pub is_highlighted: bool,
    /// Whether this is a word such as "the", which looks like a mistake if it is large.
    pub is_minor: bool,
    /// Whether this is a minor word that goes with the next, such as "the" or "my", so that a large row may begin with it.
    pub goes_with_next: bool,
    /// Whether this is a word such as "promise", which the text may well be about.
    pub is_evocative: bool,
    /// Whether the word belongs to the one phrase that has rows of its own.
    pub is_headline: bool,
    /// Whether the word belongs to a phrase that the seed chose for a large row.
    pub is_key: bool,
    /// Whether that phrase is a title, which has a run to itself and a colour of its own.
    pub is_title: bool,
    /// Whether the word ends a sentence of a short text.
    pub ends_sentence: bool,
    /// The cost of ending a run after this word. It is negative at the end of a phrase.
    pub break_cost: f64,
}

impl RowWord {
    pub fn is_prominent(&self) -> bool {
        self.is_highlighted || self.is_headline
    }

    /// Whether the word may be centred between two stars, in a run that has only such words.
    pub fn may_be_centred(&self) -> bool {
        self.is_highlighted || self.is_title
    }

    pub fn may_all_be_centred(words: &[Self]) -> bool {
        words.iter().all(Self::may_be_centred)
    }

    pub fn are_all_highlighted(words: &[Self]) -> bool {
        words.iter().all(|word| word.is_highlighted)
    }
}

/// How letters sit in a row.
#[derive(Clone, Copy)]
pub struct RowMetrics {
    /// The gutter between two ordinary rows, in pitches.
    pub gutter: f64,
    /// The height of the band that letters fill, in cap heights.
    pub band_height: f64,
    /// From 0 for level rows of one size, to 1 for the most varied.
    pub wave: f64,
    /// The height of a highlight's row relative to an ordinary one.
    pub highlight_size: f64,
    /// Whether a highlight's whole row is tall, and the words beside it keep the usual size. Otherwise the row swells round it.
    pub has_inline_highlights: bool,
    /// Whether letters shrink where the outline cuts into their row.
    pub has_tapering: bool,
    /// Whether stems lean with the outline towards the ends of a run.
    pub has_leaning: bool,
}

impl RowMetrics {
    /// The space between a row's edge and its letters. A tall row needs little more than an ordinary one.
    #[inline]
    pub fn half_gutter(&self, row_height: f64) -> f64 {
        self.gutter / 2.0 * row_height.min(row_height.sqrt())
    }

    #[inline]
    pub fn cap_height(&self, row_height: f64) -> f64 {
        (row_height - 2.0 * self.half_gutter(row_height)) / self.band_height
    }
}

/// Everything that decides where the rows and their words go.
pub struct RowsProblem<'a> {
    pub words: &'a [RowWord],
    pub metrics: RowMetrics,
    /// The shape, cropped to its bounding box.
    pub shape: Option<&'a Mask>,
    /// The width over the height of the frame, if there is no shape.
    pub aspect: f64,
    /// The room that links need beside the rows, on both sides together, or `None` if no links are planned for.
    pub link_room: Option<f64>,
    pub right_to_left: bool,
    pub is_portrait: bool,
    /// The box round a portrait's faces, in shares of the frame. Rows are finer across it.
    pub faces: Option<Rect>,
    /// The number of copies of the text that `words` holds.
    pub copies: usize,
    pub seed: u64,
}

/// A stretch of a row that holds one or more words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RowRun {
    pub row: usize,
    pub left: f64,
    pub right: f64,
    pub first_word: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    /// The size of the frame, which is the shape's bounding box.
    pub size: Size,
    /// The top of each row, and then the bottom of the last. A row may be empty.
    pub edges: Vec<RowEdge>,
    /// The runs in reading order.
    pub runs: Vec<RowRun>,
    /// The indices of the runs that hold a title.
    pub titles: Vec<usize>,
}

impl Rows {
    /// The top and the bottom of a row at `x`.
    #[inline]
    pub fn span_at(&self, row: usize, x: f64) -> [f64; 2] {
        [row, row + 1].map(|edge| self.edges[edge].at(x))
    }

    fn count(&self) -> f64 {
        (self.edges.len() - 1) as f64
    }

    pub fn is_poster(&self) -> bool {
        self.count() <= MAX_POSTER_ROWS
    }

    /// Whether the rows are so few that letters and lines follow the silhouette.
    pub fn are_few(&self) -> bool {
        self.count() <= MAX_FEW_ROWS
    }

    pub fn height_at(&self, row: usize, x: f64) -> f64 {
        let [top, bottom] = self.span_at(row, x);
        bottom - top
    }

    fn middle_height(&self, run: &RowRun) -> f64 {
        self.height_at(run.row, run.left.midpoint(run.right))
    }

    /// The point at `x` that has the share `depth` of a row's height above it.
    pub fn point_at(&self, row: usize, x: f64, depth: f64) -> Point {
        let [top, bottom] = self.span_at(row, x);
        Point::new(x, top + (bottom - top) * depth)
    }

    /// The share of a row's height that is above a point.
    pub fn depth_of(&self, row: usize, point: Point) -> f64 {
        let [top, bottom] = self.span_at(row, point.x);
        (point.y - top) / (bottom - top)
    }

    /// The number of edges above a point, which is one more than the index of the row that it lies in.
    pub fn edges_above(&self, point: Point) -> usize {
        self.edges
            .partition_point(|edge| edge.at(point.x) <= point.y)
    }

    /// The slope of a row's middle at `x`.
    pub fn slope_at(&self, row: usize, x: f64) -> f64 {
        const STEP: f64 = 0.1;
        (self.point_at(row, x + STEP, 0.5).y - self.point_at(row, x - STEP, 0.5).y) / (2.0 * STEP)
    }

    /// The runs before and after one in its row.
    fn neighbours(&self, run: usize) -> impl Iterator<Item = &RowRun> {
        [run.wrapping_sub(1), run + 1]
            .into_iter()
            .filter_map(|other| self.runs.get(other))
            .filter(move |other| other.row == self.runs[run].row)
    }

    /// The words of a run, out of `count` in all.
    pub fn words_of(&self, run: usize, count: usize) -> std::ops::Range<usize> {
        self.runs[run].first_word..self.runs.get(run + 1).map_or(count, |next| next.first_word)
    }

    /// The area of all runs together, in square pitches.
    pub fn covered_area(&self) -> f64 {
        let area = |run: &RowRun| self.middle_height(run) * (run.right - run.left);
        self.runs.iter().map(area).sum()
    }

    /// Rounds every position to what a file holds, so that saved rows open exactly as they were.
    fn round(&mut self) {
        self.edges.iter_mut().for_each(RowEdge::round);
        for run in &mut self.runs {
            [run.left, run.right] = [run.left, run.right].map(edge::rounded);
        }
    }

    /// Changes the unit so that the tallest row is at least a pitch high. A few words cannot fill their frame, and links
    /// and markers, which go by the pitch, would be too large for them.
    fn enlarge_low_rows(&mut self) {
        let scale = self
            .runs
            .iter()
            .map(|run| self.middle_height(run))
            .fold(0.0, f64::max)
            .min(1.0)
            .recip();
        self.size *= scale;
        for edge in &mut self.edges {
            *edge = RowEdge::new(
                self.size.width,
                edge.knots.iter().map(|knot| knot * scale).collect(),
            );
        }
        self.runs
            .iter_mut()
            .for_each(|run| (run.left, run.right) = (run.left * scale, run.right * scale));
    }
}

impl RowsProblem<'_> {
    /// Enlarges the highlighted words in rows that were solved without them.
    pub fn enlarge_highlights(&self, rows: &mut Rows) {
        let knots = emphasis::knot_count(rows.size.width);
        for edge in &mut rows.edges {
            *edge = RowEdge::new(
                rows.size.width,
                (0..knots)
                    .map(|knot| edge.at(rows.size.width * knot as f64 / (knots - 1) as f64))
                    .collect(),
            );
        }
        emphasis::enlarge_highlights(
            rows,
            self,
            self.shape
                .map(|shape| RowOutline::new(shape, rows.size))
                .as_ref(),
        );
        rows.round();
    }

    /// The rows, or `None` if the shape has no room for these words at any size.
    pub fn solve(&self, progress: &Progress) -> Result<Option<Rows>> {
        let Some((cost, rows)) = self.solve_as_sized(progress)? else {
            return Ok(None);
        };
        Ok(self
            .solve_with_key_phrases(cost, &rows, progress)?
            .or(Some(rows)))
    }

    /// The cost and the rows, with each word as near to its own size as it can be.
    fn solve_as_sized(&self, progress: &Progress) -> Result<Option<(f64, Rows)>> {
        for covered_share in COVERED_SHARES {
            let mut solutions = Vec::new();
            for filled_share in self.filled_shares() {
                solutions.extend(self.solve_covering(covered_share * filled_share, progress)?);
            }
            if let Some(best) = solutions.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    /// The share of the frame that is inside the shape.
    pub fn inside_share(&self) -> f64 {
        self.shape.map_or(1.0, |shape| {
            shape.count().max(1) as f64 / shape.grid.area() as f64
        })
    }

    /// Whether links may draw the outline of this many `rows`, so that a tip needs no word.
    fn has_drawn_outline(&self, rows: f64) -> bool {
        self.shape.is_some() && self.link_room.is_some() && rows <= MAX_FEW_ROWS
    }

    /// The share of a row's height that must be inside the shape for it to have ordinary words.
    fn min_inside(&self, rows: f64) -> f64 {
        match (self.has_drawn_outline(rows), self.metrics.has_tapering) {
            (false, _) => MIN_INSIDE,
            (true, has_tapering) => MIN_INSIDE_OUTLINED[usize::from(!has_tapering)],
        }
    }

    fn has_highlights(&self) -> bool {
        self.words.iter().any(|word| word.is_highlighted)
    }

    fn has_swellings(&self) -> bool {
        self.has_highlights() && !self.metrics.has_inline_highlights
    }

    /// Whether every row is to have the same height.
    fn has_equal_rows(&self) -> bool {
        self.metrics.wave == 0.0 && !self.words.iter().any(RowWord::is_prominent)
    }

    /// The area that the words take at the sizes that they would like, in square pitches.
    fn text_area(&self) -> f64 {
        let advances: f64 = self
            .words
            .iter()
            .map(|word| (word.width + word.gap) * word.size * word.size)
            .sum();
        advances.max(0.1) * self.metrics.cap_height(1.0)
    }

    /// The width that a frame without a shape needs, so that a row can swell round its longest highlight.
    fn min_width(&self) -> f64 {
        if self.shape.is_some() || !self.has_swellings() {
            return 0.0;
        }
        let highlights = self.words.iter().filter(|word| word.is_highlighted);
        highlights
            .map(|word| word.width * self.metrics.cap_height(MIN_HIGHLIGHT_SIZE))
            .fold(0.0, f64::max)
    }

    /// The size of the frame in which the text covers a share of the shape.
    fn frame(&self, covered_share: f64) -> Size {
        let aspect = self.shape.map_or(self.aspect, |shape| {
            f64::from(shape.grid.cols) / f64::from(shape.grid.rows)
        });
        let area = self.text_area() / (covered_share * self.inside_share());
        // Without a shape, the rows and the links beside them together have the frame's proportions.
        let side_room = self
            .link_room
            .filter(|_| self.shape.is_none())
            .unwrap_or(0.0);
        let height =
            (side_room + (side_room.powi(2) + 4.0 * aspect * area).sqrt()) / (2.0 * aspect);
        let height = height.min(area / self.min_width());
        Size::new(area / height, height)
    }

    /// The cost and the rows of a text that is sized to cover a share of the shape.
    fn solve_covering(
        &self,
        covered_share: f64,
        progress: &Progress,
    ) -> Result<Option<(f64, Rows)>> {
        let size = self.frame(covered_share);
        let outline = self.shape.map(|shape| RowOutline::new(shape, size));
        let guides = Guides::new(self, size, outline.as_ref());

        let mut best: Option<(f64, Rows)> = None;
        for level_count in Levels::counts_to_try(self, guides.mean_height()) {
            let levels = Levels::new(self, &guides, outline.as_ref(), level_count);
            let Some((cost, bounds, runs)) =
                RowBreaker::new(self, &levels, covered_share).solve(progress)?
            else {
                continue;
            };
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                let knots = if self.has_swellings() {
                    emphasis::knot_count(size.width)
                } else {
                    guides::KNOTS
                };
                let edges = bounds
                    .iter()
                    .map(|&level| guides.edge(level as f64 / level_count as f64, knots))
                    .collect();
                best = Some((
                    cost,
                    Rows {
                        size,
                        edges,
                        runs,
                        titles: Vec::new(),
                    },
                ));
            }
        }
        Ok(best.map(|(cost, mut rows)| {
            if let Some(outline) = &outline {
                rows.fit_runs_to(outline, self);
            }
            if self.has_swellings() {
                emphasis::enlarge_highlights(&mut rows, self, outline.as_ref());
            }
            rows.enlarge_low_rows();
            rows.round();
            (cost, rows)
        }))
    }
}
