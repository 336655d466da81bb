//! Placing each letter in its run. Lengths are in pitches unless stated otherwise.

mod figures;
mod fitting;
mod focus;
mod frame;
mod letters;
mod silhouette;
mod stars;

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use kurbo::{BezPath, Circle, Point, TranslateScale};

use super::RowsSolution;
use super::border::is_one_piece_across;
use super::headline::{HEADLINE_SHARE, headline_drop};
use super::links::RunEnd;
use super::turn::RowTurn;
use super::underline::underline;
use super::words::RowText;
use crate::base::{Cell, JsonObjectWriter, Result};
use crate::draw::DrawContext;
use crate::modes::text::layouts::shaped_text::ShapedText;
use crate::modes::text::metrics::{CellMetrics, SizedGlyph};
use crate::modes::text::options::{Links, Marks};
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::{Border, End, LargeWords, Spine, Typeset, Word, WordPlacement};
use crate::solve::rows::RowOutline;
use fitting::{FittedRun, WordScale, fit_runs};

/// The width of links, and of those in a portrait.
const LINK_WIDTH: [f64; 2] = [0.036, 0.022];
/// The share of that width which links keep among a few rows that bend, where they would compete with the letters.
const POSTER_LINK_SHARE: f64 = 0.74;
/// The share of that width which a border has. One as fine as the links looks frail round heavy letters.
const BORDER_SHARE: f64 = 1.2;
/// How much further from the words the line round a page is than one round a shape: at most the first number, and the second
/// of the frame's shorter side. Close to them, it makes the picture look like a sign.
const FRAME_MARGIN: (f64, f64) = (0.16, 0.02);
/// How much further from the words a poster's border is than the line round other rows. Heavy letters look cramped close to it.
const POSTER_MARGIN: f64 = 0.09;
/// The radius of the dot and the ring at the ends of the line.
const MARKER_RADIUS: f64 = 0.105;
/// The distance from a word to the centre of an end marker that no line leads to.
const MARKER_DISTANCE: f64 = 0.27;
/// Links are left out by default where capitals are under this many pixels high, or this many millimetres on paper.
const MIN_LINKED_CAPITALS: [f64; 2] = [9.0, 1.4];

struct RowsPlacement {
    solution: Arc<RowsSolution>,
    text: RowText,
    /// The turns that follow the shape's outline, by their word and its end. All others are half circles.
    traced_turns: BTreeMap<(usize, End), RowTurn>,
    runs: Vec<FittedRun>,
    /// For each of the text's words, its run and its advance from the start of that run, in cap heights.
    positions: Vec<(u32, f32)>,
    /// For each word of the typeset, the first of the text's words in it, and then the number of those. They differ in
    /// a script without spaces, where a row may break between any two characters.
    groups: Vec<usize>,
    /// The scale of each of the text's words. It is empty unless there are highlights.
    scales: Vec<WordScale>,
    /// The first and the last row of the headline, if there is one.
    headline_rows: Option<[usize; 2]>,
    /// The line before the first word and the line after the last.
    flourishes: [Option<Vec<Point>>; 2],
    /// The stars in the shape's tips and beside highlights, each with the word that it goes with.
    stars: Vec<(usize, Circle)>,
    to_page: TranslateScale,
    has_bands: bool,
    /// The shape or the frame, if it is shown by lines along it or by stars in its tips.
    silhouette: Option<RowOutline>,
    /// The closed lines round the silhouette. If there are any, there are no flourishes and no free ends.
    border: Vec<Vec<Point>>,
    /// Whether the shape that the words are in has a tint or an outline.
    has_shape_marks: bool,
}

pub fn typeset(
    settings: &TextSettings,
    solution: Arc<RowsSolution>,
    mut text: RowText,
    metrics: CellMetrics,
    context: &DrawContext,
) -> Typeset {
    let (rows, cells, count) = (&solution.rows, solution.cells.clone(), text.words.len());
    let outline = solution
        .shape
        .as_ref()
        .map(|shape| RowOutline::new(shape, rows.size));
    let is_portrait = settings.walk_settings.portrait.is_some();
    let (runs, scales) = fit_runs(rows, outline.as_ref(), &mut text, is_portrait);
    let mut positions = Vec::with_capacity(count);
    for (index, run) in runs.iter().enumerate() {
        positions.extend(
            run.fit
                .offsets(&text.words[rows.words_of(index, count)])
                .map(|offset| (index as u32, offset as f32)),
        );
    }
    let mut headline_runs = rows
        .runs
        .iter()
        .filter(|run| text.words[run.first_word].is_headline);
    let headline_rows = headline_runs
        .next()
        .map(|first| [first.row, headline_runs.next_back().unwrap_or(first).row]);
    let word_starts = cells.word_starts();
    let begins_word = |&word: &usize| {
        word == 0
            || text.words[word - 1].gap > 0.0
            || positions[word].0 != positions[word - 1].0
            || text.words[word].is_highlighted != text.words[word - 1].is_highlighted
            || word_starts.binary_search(&text.shaped.starts[word]).is_ok()
    };
    let groups: Vec<usize> = (0..count).filter(begins_word).chain([count]).collect();

    let starts = groups[..groups.len() - 1]
        .iter()
        .map(|&word| text.shaped.starts[word])
        .collect();
    let sized_glyphs = text.sized_glyphs(&text.shaped.shaper.glyphs);
    let wants_links = metrics.line > 0.0 && settings.links != Some(Links::None);
    // Rows that bend are framed like a shape. Beside calm rows, a frame would look like a table.
    let frame_outline = || {
        RowOutline::of_rows(
            rows,
            text.metrics.half_gutter(1.0),
            (FRAME_MARGIN.1 * rows.size.min_side()).min(FRAME_MARGIN.0),
        )
    };
    // Rows that bend need the stars in a shape's tips even without lines, or a heart would have no point.
    let needs_stars = outline.is_some() && text.metrics.has_leaning;
    let page = &settings.walk_settings.page;
    let has_shape_marks = page.shape_tint.or(page.shape_outline).is_some()
        && settings
            .walk_settings
            .filled
            .as_ref()
            .is_some_and(|shape| !shape.is_inverted);
    // A margin would make a notch shallow and a hole small.
    let has_margin = text.metrics.has_leaning
        && rows.is_poster()
        && !has_shape_marks
        && !context.medium.is_pen()
        && solution.shape.as_ref().is_some_and(is_one_piece_across);
    let silhouette = outline
        .map(|outline| outline.with_margin(if has_margin { POSTER_MARGIN } else { 0.0 }))
        .or_else(|| text.metrics.has_leaning.then(frame_outline))
        .filter(|_| (wants_links || needs_stars) && rows.are_few() && !is_portrait);
    let mut placement = RowsPlacement {
        silhouette: silhouette.clone(),
        border: Vec::new(),
        has_shape_marks,
        solution: solution.clone(),
        text,
        traced_turns: BTreeMap::new(),
        runs,
        positions,
        groups,
        scales,
        headline_rows,
        flourishes: [None, None],
        stars: Vec::new(),
        to_page: TranslateScale::default(),
        has_bands: metrics.band > 0.0,
    };
    let has_marks = settings.marks != Marks::None;
    if let Some(outline) = &silhouette {
        placement.trace_turns(outline);
        // The gaps between links look like chips in an outline. A pen keeps them, because it would go over a border twice.
        if has_marks && !context.medium.is_pen() {
            placement.trace_border(outline);
        }
        if placement.border.is_empty() {
            placement.trace_open_outline(
                outline,
                has_marks,
                LINK_WIDTH[0] * (settings.line_width - 1.0).max(0.0),
            );
        }
        if has_marks {
            placement.stars = placement.find_stars(outline);
        }
        if !wants_links {
            (
                placement.traced_turns,
                placement.flourishes,
                placement.border,
            ) = Default::default();
        }
    } else if wants_links && has_marks && !is_portrait {
        placement.flourishes[End::Last as usize] = Some(underline(
            rows,
            placement.end_of(count - 1, End::Last),
            placement.direction(),
        ));
    }
    let frame = if is_portrait || context.fits_shape {
        rows.size.to_rect()
    } else {
        placement.drawn_box()
    };
    let pitch = (context.area.width() / frame.width()).min(context.area.height() / frame.height());
    placement.to_page = TranslateScale::new(
        context.area.center() - Point::ZERO.lerp(frame.center(), pitch),
        pitch,
    );
    let cap_height = placement.text.metrics.cap_height(1.0) * pitch;
    let millimetres = context
        .page
        .paper
        .map(|paper| cap_height * paper.width / context.page.size().width);
    let is_too_fine = millimetres.map_or(cap_height < MIN_LINKED_CAPITALS[0], |height| {
        height < MIN_LINKED_CAPITALS[1]
    });
    let has_links = metrics.line > 0.0
        && settings
            .links
            // A pen's links are as strong as its letters, and would flatten a portrait's tones.
            .map_or(
                !(is_too_fine || is_portrait && context.medium.is_pen()),
                |links| links == Links::All,
            );
    if !has_links {
        (placement.flourishes, placement.border) = Default::default();
    }

    Typeset {
        pitch,
        metrics: CellMetrics {
            marker: MARKER_RADIUS,
            line: if has_links {
                LINK_WIDTH[usize::from(is_portrait)] * placement.link_share()
            } else {
                0.0
            },
            ..metrics
        },
        cap_height,
        cells,
        starts,
        sized_glyphs,
        placement: Box::new(placement),
    }
}

impl RowsPlacement {
    /// 1 if the text runs to the right, and -1 if it runs to the left.
    fn direction(&self) -> f64 {
        if self.solution.cells.right_to_left {
            -1.0
        } else {
            1.0
        }
    }

    /// Whether the rows are few and bend.
    fn is_poster(&self) -> bool {
        self.text.metrics.has_leaning && self.solution.rows.is_poster()
    }

    fn link_share(&self) -> f64 {
        if self.is_poster() {
            POSTER_LINK_SHARE
        } else {
            1.0
        }
    }

    fn run_of(&self, word: usize) -> &FittedRun {
        &self.runs[self.positions[word].0 as usize]
    }

    /// The advances from the left end of its run to a word's left and right ends, in cap heights.
    fn advances(&self, word: usize) -> [f64; 2] {
        let (run, offset) = (self.run_of(word), f64::from(self.positions[word].1));
        let width = self.text.words[word].width * run.fit.advance_scale;
        let left = if self.solution.cells.right_to_left {
            run.profile.capacity() - offset - width
        } else {
            offset
        };
        [left, left + width]
    }

    /// The place where a word begins or ends, in reading order.
    fn end_of(&self, word: usize, end: End) -> RunEnd {
        let run = self.run_of(word);
        let x = run.profile.x_at(
            self.advances(word)
                [usize::from((end == End::Last) != self.solution.cells.right_to_left)],
        );
        let ([top, bottom], (_, drop)) = (run.profile.band_at(x), self.scale_and_drop(word));
        RunEnd::new(
            &self.solution.rows,
            self.solution.rows.runs[self.positions[word].0 as usize].row,
            Point::new(x, top.midpoint(bottom) + drop * (bottom - top)),
        )
    }

    /// The share of its row's height that a word takes, and the share by which its middle lies below the row's.
    fn scale_and_drop(&self, word: usize) -> (f64, f64) {
        let row = self.solution.rows.runs[self.positions[word].0 as usize].row;
        let (scale, drop) = match self
            .headline_rows
            .filter(|_| self.text.words[word].is_headline)
        {
            Some(extent) => (
                HEADLINE_SHARE,
                headline_drop(&self.solution.rows, row, extent),
            ),
            None => self
                .scales
                .get(word)
                .map_or((1.0, 0.0), |scale| (scale.height, scale.drop)),
        };
        (scale, if self.has_bands { 0.0 } else { drop })
    }
}

impl WordPlacement for RowsPlacement {
    fn highlighted_words(&self) -> Option<Vec<bool>> {
        Some(
            self.groups[..self.groups.len() - 1]
                .iter()
                .map(|&word| self.text.words[word].is_prominent())
                .collect(),
        )
    }

    fn large_words(&self) -> Option<LargeWords> {
        self.find_large_words()
    }

    fn bent_rows(&self) -> Option<Vec<usize>> {
        (self.text.metrics.has_leaning && self.solution.rows.are_few())
            .then(|| self.rows_of_words())
    }

    fn border(&self) -> Option<Border<'_>> {
        (!self.border.is_empty()).then(|| Border {
            at: self.to_page * Point::ZERO,
            lines: &self.border,
            weight: BORDER_SHARE / self.link_share(),
            is_hidden: self.has_shape_marks,
        })
    }

    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_> {
        let (first, last) = (self.groups[index], self.groups[index + 1] - 1);
        let [one, other] = [first, last].map(|word| self.advances(word));
        let extent = [one[0].min(other[0]), one[1].max(other[1])];
        let mut letters = Vec::with_capacity(typeset.span(index).len());
        (first..=last).for_each(|word| self.add_letters(word, extent, &mut letters));
        letters.sort_by_key(|letter| letter.cell_index);
        let origin = self.to_page.inverse() * letters[0].at;

        let is_last = last + 1 == self.text.words.len();
        let (arrow, link) = if is_last {
            (None, None)
        } else {
            self.connection(last, origin, typeset.span(index).end - 1)
        };
        let ends = [(index == 0, first, End::First), (is_last, last, End::Last)];
        let end_marks = ends
            .into_iter()
            .filter(|&(is_here, ..)| is_here)
            .map(|(_, word, end)| self.end_mark(word, end));
        let band = if self.has_bands {
            self.band(self.run_of(first), extent, origin)
        } else {
            BezPath::new()
        };
        Word {
            letters,
            spine: Spine::Band(band),
            end_marks: end_marks.collect(),
            stars: self.stars_of(first..last + 1),
            arrow,
            link,
        }
    }

    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>> {
        let shaped = ShapedText::new(
            &typeset.cells,
            self.text.shaped.starts.clone(),
            &settings.font_stack()?,
            &mut Vec::new(),
        )?;
        Ok(self.text.sized_glyphs(&shaped.shaper.glyphs))
    }

    fn covered_cells(&self, _: &Typeset, index: usize, covered_cells: &mut Vec<Cell>) {
        /// Cells are this wide, so that the words on either side of a space touch.
        const CELL_WIDTH: f64 = 0.7;
        let ends = [
            self.end_of(self.groups[index], End::First),
            self.end_of(self.groups[index + 1] - 1, End::Last),
        ];
        let [from, to] = ends.map(|end| (end.at.x / CELL_WIDTH) as u32);
        covered_cells
            .extend((from.min(to)..=from.max(to)).map(|column| [column, ends[0].row as u32]));
    }

    fn data(
        &self,
        typeset: &Typeset,
        _: &mut dyn Iterator<Item = &str>,
        fields: &mut JsonObjectWriter,
    ) -> io::Result<()> {
        /// The most that the line strays from a link's curve.
        const TOLERANCE: f64 = 0.01;
        let points = |index: usize| {
            let Word { letters, link, .. } = self.word(typeset, index);
            let link = link.into_iter().flat_map(move |link| {
                let (curve, _) = self.link(
                    self.groups[index + 1] - 1,
                    self.to_page.inverse() * link.at,
                    RowTurn::without_free_end,
                );
                let points = curve.points(TOLERANCE).into_iter();
                let points: Vec<Point> = points
                    .map(|point| link.at + point.to_vec2() * typeset.pitch)
                    .collect();
                let last = self.groups[index + 1] - 1;
                let leaving = self.way_along_row(last, End::Last, points[0]);
                let arriving = self.way_along_row(last + 1, End::First, points[points.len() - 1]);
                leaving
                    .into_iter()
                    .chain(points)
                    .chain(arriving.into_iter().rev())
            });
            letters.into_iter().map(|letter| letter.at).chain(link)
        };
        fields.points("line", (0..typeset.starts.len()).flat_map(points))
    }
}
