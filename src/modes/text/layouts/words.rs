//! The words layout. Every word runs forwards on a grid of cells, and links are routed between the words.

mod cell_glyphs;
mod film;
mod links;
#[cfg(test)]
mod tests;
mod tiles;

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use kurbo::{Rect, Size};
use serde_json::{Value as Json, json};

use super::Layout;
use super::ends::Ends;
use crate::base::{Cell, Direction, Error, Grid, JsonObjectWriter, Mask, Progress, Result, bounds};
use crate::draw::{DrawContext, PageMapping, default_side};
use crate::modes::spec::{SavedSolution, Solved, downcast};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::{Letter, Link, SearchFrame, Spine, Typeset, Word, WordPlacement};
use crate::saved::damaged;
use crate::saved::values::{load_words, save_words};
use crate::scene::Role;
use crate::settings::PageSettings;
use crate::solve::words::{BORDER, WordLattice, WordRun, WordsProblem};
use crate::solve::{Method, Place};
use crate::text::{Cells, Punctuation};
use cell_glyphs::CellGlyphs;
use film::SearchFilm;
use links::LinkSmoother;
use tiles::Tiles;

const PIXELS_PER_CELL: f64 = 40.0;
/// The width of links, in pitches. They are wider than in the grid layout, because only they show the order of the words.
const LINK_WIDTH: f64 = 0.062;
/// The cap height relative to the grid layout, in a style with links and no bands.
const UNBANDED_LETTER_SCALE: f64 = 1.14;
/// The size of bands relative to the grid layout. They are smaller to leave space for links between them.
const BAND_SCALE: f64 = 0.85;
/// The cap height relative to the grid layout, in a style with bands.
const BANDED_LETTER_SCALE: f64 = 0.94;
/// The maximum distance of a letter's ink from its cell's centre, in pitches, in a style with links.
const HALF_EXTENT: f64 = 0.345;
/// The limit of the half extent when the user enlarges the letters, in pitches. It leaves a link only its own width.
const MAX_HALF_EXTENT: f64 = 0.4;
/// How far a link's curve and arrows may extend beyond its nodes, in pitches.
const LINK_OVERHANG: f64 = 0.3;

pub struct WordsLayout;

impl Layout for WordsLayout {
    fn name(&self) -> &'static str {
        "words"
    }

    fn methods(&self) -> &'static [Method] {
        &[Method::Backtrack]
    }

    fn solve(
        &self,
        settings: &TextSettings,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let (cells, walk_settings) = (settings.cells()?, &settings.walk_settings);
        let attaches_marks = settings.punctuation != Punctuation::Cell;
        let saved = saved_solution
            .map(|saved_solution| load_words(&saved_solution.solved["words"]).map_err(damaged))
            .transpose()?;
        let with_highlights_level = |mut tiles: Tiles| -> Result<Tiles> {
            let highlighted = settings.highlighted_words(&cells, &tiles.starts())?;
            tiles
                .runs
                .iter_mut()
                .zip(highlighted)
                .for_each(|(run, is_highlighted)| run.is_level = is_highlighted);
            Ok(tiles)
        };
        let (tiles, layout) = match saved
            .and_then(|layout| Some((Tiles::from_saved(&cells, attaches_marks, &layout)?, layout)))
        {
            Some((tiles, layout)) => (with_highlights_level(tiles)?, layout),
            None if saved_solution.is_some_and(|saved_solution| saved_solution.must_fit) => {
                return Err(damaged(Error::input("the words do not fit the text")));
            }
            None => {
                let (tiles, outline) = (
                    with_highlights_level(Tiles::new(
                        &cells,
                        attaches_marks,
                        walk_settings.grid,
                        walk_settings.aspect(),
                        walk_settings.outline().is_some(),
                    ))?,
                    walk_settings.outline(),
                );
                let layout = problem(settings, outline.as_deref(), &cells, &tiles.runs)
                    .solve(warnings, progress)?;
                (tiles, layout)
            }
        };
        let frame = walk_settings
            .grid
            .map_or_else(|| bounds(layout.letters()), |_| ([0, 0], layout.grid));
        Ok(Arc::new(WordsSolution {
            cells: Arc::new(cells),
            tiles,
            layout,
            frame,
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
        let solution = downcast::<WordsSolution>(solved)?;
        let WordsSolution {
            cells,
            tiles,
            layout,
            frame,
        } = &*solution;
        let metrics = match metrics {
            CellMetrics { line: 0.0, .. } => metrics,
            CellMetrics { band: 0.0, .. } => CellMetrics {
                line: LINK_WIDTH,
                cap_height: UNBANDED_LETTER_SCALE * metrics.cap_height,
                half_extent: HALF_EXTENT,
                marker: HALF_EXTENT + 0.02,
                ..metrics
            },
            _ => CellMetrics {
                line: LINK_WIDTH,
                cap_height: BANDED_LETTER_SCALE * metrics.cap_height,
                ..metrics.scaled(BAND_SCALE)
            },
        };
        let metrics = metrics.with_letter_size(
            settings.letter_size,
            if metrics.line > 0.0 {
                MAX_HALF_EXTENT
            } else {
                CellMetrics::TOUCHING_HALF_EXTENT
            },
            warnings,
        );
        let outline = settings.walk_settings.outline();
        let moves = settings
            .walk_settings
            .page
            .shows_search
            .then(|| problem(settings, outline.as_deref(), cells, &tiles.runs).replay(layout));
        let film = moves.transpose()?.map(SearchFilm::new);
        let ends = Ends::new(settings.marks, tiles.len(), |tile| {
            cells.cluster(tiles.letter(tile))
        });
        let (cell_glyphs, sized_glyphs) =
            CellGlyphs::build(settings, cells, tiles, ends, metrics, warnings)?;

        let in_cells = |(corner, size): (Cell, Grid), per_cell: f64, first: f64| {
            let [x, y] = corner.map(|at| (f64::from(at) - first) / per_cell);
            Rect::from_origin_size(
                (x, y),
                Size::new((size.cols - 1).into(), (size.rows - 1).into()) / per_cell,
            )
        };
        let (letters, all) = (
            in_cells(*frame, 1.0, 0.0).inset(0.5),
            in_cells(bounds(layout.path.iter().copied()), 2.0, BORDER.into()),
        );
        let mapping = PageMapping::around(letters, all.inset(LINK_OVERHANG), context);
        let placement = WordsPlacement {
            smoother: LinkSmoother::new(layout, metrics),
            mapping,
            cell_glyphs,
            ends,
            film,
            solution: solution.clone(),
        };
        Ok(Typeset {
            pitch: mapping.pitch,
            metrics,
            cap_height: metrics.cap_height(settings.case) * mapping.pitch,
            cells: cells.clone(),
            starts: tiles.starts(),
            sized_glyphs,
            placement: Box::new(placement),
        })
    }
}

struct WordsSolution {
    cells: Arc<Cells>,
    tiles: Tiles,
    layout: WordLattice,
    /// The corner and size of the cells that must fit the page: the grid that the user chose, or else the bounds of the letters.
    frame: (Cell, Grid),
}

impl Solved for WordsSolution {
    fn to_saved(&self) -> Json {
        json!({ "words": save_words(&self.layout) })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        default_side(page, self.frame.1, PIXELS_PER_CELL)
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.cells)
    }
}

fn problem<'a>(
    settings: &'a TextSettings,
    outline: Option<&'a Mask>,
    cells: &Cells,
    runs: &'a [WordRun],
) -> WordsProblem<'a> {
    WordsProblem {
        plan: settings
            .walk_settings
            .plan(outline, Place::reading(cells.right_to_left)),
        runs,
        mirrored: cells.right_to_left,
    }
}

struct WordsPlacement {
    solution: Arc<WordsSolution>,
    mapping: PageMapping,
    cell_glyphs: CellGlyphs,
    ends: Ends,
    smoother: LinkSmoother,
    film: Option<SearchFilm>,
}

impl WordsPlacement {
    fn word_of(
        &self,
        layout: &WordLattice,
        smoother: &LinkSmoother,
        typeset: &Typeset,
        index: usize,
    ) -> Word<'static> {
        let (tiles, cells): (_, Vec<Cell>) =
            (&self.solution.tiles, layout.cells_of(index).collect());
        let steps: Vec<Direction> = cells
            .windows(2)
            .filter_map(|pair| Direction::between(pair[0], pair[1]))
            .collect();
        let letter = |(along, tile): (usize, usize)| {
            let before = along
                .checked_sub(1)
                .filter(|_| !self.cell_glyphs.marks_replace_arrow(tile - 1));
            Letter {
                warp: None,
                glyph_index: self
                    .cell_glyphs
                    .glyph_index(tile, steps.get(along).copied()),
                at: self.mapping.centre(cells[along]),
                angle: 0.0,
                tints: None,
                cell_index: tiles.letter(tile),
                arrow: before.map(|before| (self.mapping.centre(cells[before]), steps[before])),
                end: self.ends.at(tile),
            }
        };
        let letters: Vec<Letter> = tiles.of_run(index).enumerate().map(letter).collect();
        let link = layout.link_after(index).map(|_| {
            let next = tiles.of_run(index + 1).start;
            let ends = [
                letters[letters.len() - 1].glyph_index,
                self.cell_glyphs.glyph_index(next, None),
            ]
            .map(|glyph_index| {
                typeset.sized_glyphs[glyph_index as usize]
                    .outline
                    .control_box()
            });
            let in_marker = [next - 1, next].map(|tile| self.ends.at(tile).is_some());
            let curve = Cow::Owned(smoother.curve(layout, index, ends, in_marker));
            Link {
                opacities: Vec::new(),
                curve,
                at: letters[letters.len() - 1].at,
                cell_index: typeset.span(index).end - 1,
                shape_id: None,
                role: Role::Link,
                weight: 1.0,
                tints: None,
            }
        });
        Word {
            arrow: None,
            letters,
            spine: Spine::Steps(steps),
            end_marks: Vec::new(),
            stars: Vec::new(),
            link,
        }
    }
}

impl WordPlacement for WordsPlacement {
    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_> {
        self.word_of(&self.solution.layout, &self.smoother, typeset, index)
    }

    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>> {
        CellGlyphs::build(
            settings,
            &typeset.cells,
            &self.solution.tiles,
            self.ends,
            typeset.metrics,
            &mut Vec::new(),
        )
        .map(|(_, sized_glyphs)| sized_glyphs)
    }

    fn covered_cells(&self, _: &Typeset, index: usize, covered_cells: &mut Vec<Cell>) {
        covered_cells.extend(self.solution.layout.cells_of(index));
    }

    fn search<'a>(&'a self, typeset: &'a Typeset, t: f64) -> (Option<SearchFrame<'a>>, f64) {
        let Some(state) = self
            .film
            .as_ref()
            .and_then(|film| film.at(t, &self.solution.layout))
        else {
            return (None, t);
        };
        // A word's animation starts one cell early, with the link that leads to it.
        let first_cell = |words: usize| {
            typeset
                .starts
                .get(words)
                .map_or(typeset.cells.len(), |&start| start.saturating_sub(1)) as f64
        };
        let (whole, smoother) = (
            state.words as usize,
            LinkSmoother::new(&state.layout, typeset.metrics),
        );
        let search_frame = SearchFrame {
            cells_shown: first_cell(whole)
                + (first_cell(whole + 1) - first_cell(whole)) * state.words.fract(),
            opacity: 1.0,
            trace: None,
            search_line: None,
            dead_ends: state
                .dead_ends
                .iter()
                .map(|node| self.mapping.centre(node.map(|at| (at - BORDER) / 2)))
                .collect(),
            word: Box::new(move |index| self.word_of(&state.layout, &smoother, typeset, index)),
        };
        (Some(search_frame), 0.0)
    }

    fn data(
        &self,
        _: &Typeset,
        _: &mut dyn Iterator<Item = &str>,
        fields: &mut JsonObjectWriter,
    ) -> io::Result<()> {
        let WordLattice { grid, shape, .. } = &self.solution.layout;
        fields.put("grid", &[grid.cols, grid.rows])?;
        shape
            .as_ref()
            .map_or(Ok(()), |shape| fields.list("shape", shape.rows()))
    }
}
