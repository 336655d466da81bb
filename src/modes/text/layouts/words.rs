//! Every word runs forwards on a grid of cells, and links find their way between them.

mod case;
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
use crate::base::{Cell, Direction, Error, Fields, Grid, Mask, Progress, Result, bounds};
use crate::draw::{DrawContext, PageMapping, default_side};
use crate::modes::spec::{SavedSolution, Solved, downcast};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::params::UPRIGHT;
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::{Letter, Link, SearchFrame, Spine, Typeset, Word, WordPlacement};
use crate::saved::damaged;
use crate::saved::values::{load_words, save_words};
use crate::scene::Role;
use crate::settings::{Conflicts, PageSettings, Values};
use crate::solve::words::{BORDER, WordLattice, WordRun, WordsProblem};
use crate::solve::{Method, Place};
use crate::text::{Cells, Punctuation};
use case::CellGlyphs;
use film::SearchFilm;
use links::Lanes;
use tiles::Tiles;

const PIXELS_A_CELL: f64 = 40.0;
/// Links are the only guide to the order here, so they are bolder than on a grid.
const LINK: f64 = 0.062;
/// Letters are this much larger than on a grid, or with a band this much smaller, to leave links a lane.
const BARE_SCALE: f64 = 1.14;
const BANDED_SCALE: f64 = 0.85;
const BANDED_LETTERS: f64 = 0.94;
/// Nothing of a word comes further than this from its cell's centre, where there are links.
const REACH: f64 = 0.345;
/// Larger letters than that leave a link no more than its own width.
const MOST_REACH: f64 = 0.4;
/// How far a link's curve and its arrows may be outside its nodes.
const LINK_OVERHANG: f64 = 0.3;

pub struct WordsLayout;

impl Layout for WordsLayout {
    fn name(&self) -> &'static str {
        "words"
    }

    fn methods(&self) -> &'static [Method] {
        &[Method::Backtrack]
    }

    fn conflicts(&self, _: &Values, found: &mut Conflicts) {
        found.forbid(
            true,
            &[&UPRIGHT],
            format_args!(
                "letters on a grid are upright anyway; leave out {UPRIGHT}, or use {} flow",
                crate::base::setting_name::LAYOUT
            ),
        );
    }

    fn solve(
        &self,
        settings: &TextSettings,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let (cells, walk_settings) = (settings.cells()?, &settings.walk_settings);
        let hangs = settings.punctuation != Punctuation::Cell;
        let saved = saved_solution
            .map(|saved_solution| load_words(&saved_solution.solved["words"]).map_err(damaged))
            .transpose()?;
        let levelled = |mut tiles: Tiles| -> Result<Tiles> {
            let marked = settings.marked(&cells, &tiles.starts())?;
            tiles
                .runs
                .iter_mut()
                .zip(marked)
                .for_each(|(run, is_marked)| run.is_level = is_marked);
            Ok(tiles)
        };
        let (tiles, laid) =
            match saved.and_then(|laid| Some((Tiles::as_laid(&cells, hangs, &laid)?, laid))) {
                Some((tiles, laid)) => (levelled(tiles)?, laid),
                None if saved_solution.is_some_and(|saved_solution| saved_solution.must_fit) => {
                    return Err(damaged(Error::input("the words do not fit the text")));
                }
                None => {
                    let (tiles, outline) = (
                        levelled(Tiles::new(
                            &cells,
                            hangs,
                            walk_settings.grid,
                            walk_settings.aspect(),
                            walk_settings.outline().is_some(),
                        ))?,
                        walk_settings.outline(),
                    );
                    let laid = job(settings, outline.as_deref(), &cells, &tiles.runs)
                        .solve(warnings, progress)?;
                    (tiles, laid)
                }
            };
        let frame = walk_settings
            .grid
            .map_or_else(|| bounds(laid.letters()), |_| ([0, 0], laid.grid));
        Ok(Arc::new(WordsSolution {
            cells: Arc::new(cells),
            tiles,
            laid,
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
            laid,
            frame,
        } = &*solution;
        let metrics = match metrics {
            CellMetrics { line: 0.0, .. } => metrics,
            CellMetrics { band: 0.0, .. } => CellMetrics {
                line: LINK,
                cap_height: BARE_SCALE * metrics.cap_height,
                reach: REACH,
                marker: REACH + 0.02,
                ..metrics
            },
            _ => CellMetrics {
                line: LINK,
                cap_height: BANDED_LETTERS * metrics.cap_height,
                ..metrics.scaled(BANDED_SCALE)
            },
        };
        let metrics = metrics.lettered(
            settings.letter_size,
            if metrics.line > 0.0 {
                MOST_REACH
            } else {
                CellMetrics::TOUCHING
            },
            warnings,
        );
        let outline = settings.walk_settings.outline();
        let stages = settings
            .walk_settings
            .page
            .shows_search
            .then(|| job(settings, outline.as_deref(), cells, &tiles.runs).replay(laid));
        let film = stages.transpose()?.map(SearchFilm::new);
        let ends = Ends::new(settings.marks, tiles.len(), |tile| {
            cells.cluster(tiles.letter(tile))
        });
        let (case, sized_glyphs) =
            CellGlyphs::build_glyphs(settings, cells, tiles, ends, metrics, warnings)?;

        let in_cells = |(corner, size): (Cell, Grid), per_cell: f64, first: f64| {
            let [x, y] = corner.map(|at| (f64::from(at) - first) / per_cell);
            Rect::from_origin_size(
                (x, y),
                Size::new((size.cols - 1).into(), (size.rows - 1).into()) / per_cell,
            )
        };
        let (letters, all) = (
            in_cells(*frame, 1.0, 0.0).inset(0.5),
            in_cells(bounds(laid.path.iter().copied()), 2.0, BORDER.into()),
        );
        let mapping = PageMapping::around(letters, all.inset(LINK_OVERHANG), context);
        let page = WordPage {
            lanes: Lanes::new(laid, metrics),
            mapping,
            case,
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
            places: Box::new(page),
        })
    }
}

struct WordsSolution {
    cells: Arc<Cells>,
    tiles: Tiles,
    laid: WordLattice,
    /// The cells that have to fit the page: a grid that the user chose, or else just those in use.
    frame: (Cell, Grid),
}

impl Solved for WordsSolution {
    fn to_saved(&self) -> Json {
        json!({ "words": save_words(&self.laid) })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        default_side(page, self.frame.1, PIXELS_A_CELL)
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.cells)
    }
}

fn job<'a>(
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

struct WordPage {
    solution: Arc<WordsSolution>,
    mapping: PageMapping,
    case: CellGlyphs,
    ends: Ends,
    lanes: Lanes,
    film: Option<SearchFilm>,
}

impl WordPage {
    fn word_of(
        &self,
        laid: &WordLattice,
        lanes: &Lanes,
        typeset: &Typeset,
        index: usize,
    ) -> Word<'static> {
        let (tiles, cells): (_, Vec<Cell>) = (&self.solution.tiles, laid.cells_of(index).collect());
        let steps: Vec<Direction> = cells
            .windows(2)
            .filter_map(|pair| Direction::between(pair[0], pair[1]))
            .collect();
        let letter = |(along, tile): (usize, usize)| {
            let before = along
                .checked_sub(1)
                .filter(|_| !self.case.is_parted(tile - 1));
            Letter {
                glyph_index: self.case.glyph_index(tile, steps.get(along).copied()),
                at: self.mapping.centre(cells[along]),
                angle: 0.0,
                tints: None,
                cell_index: tiles.letter(tile),

                arrow: before.map(|before| (self.mapping.centre(cells[before]), steps[before])),
                end: self.ends.at(tile),
            }
        };
        let letters: Vec<Letter> = tiles.of_run(index).enumerate().map(letter).collect();
        let link = laid.link_after(index).map(|_| {
            let next = tiles.of_run(index + 1).start;
            let ends = [
                letters[letters.len() - 1].glyph_index,
                self.case.glyph_index(next, None),
            ]
            .map(|glyph_index| {
                typeset.sized_glyphs[glyph_index as usize]
                    .outline
                    .control_box()
            });
            let marked = [next - 1, next].map(|tile| self.ends.at(tile).is_some());
            let curve = Cow::Owned(lanes.curve(laid, index, ends, marked));
            Link {
                curve,
                at: letters[letters.len() - 1].at,
                cell_index: typeset.span(index).end - 1,
                kind: None,
                role: Role::Link,
                weight: 1.0,
                swell: None,
                tints: None,
            }
        });
        Word {
            letters,
            spine: Spine::Steps(steps),
            end_marks: Vec::new(),
            link,
        }
    }
}

impl WordPlacement for WordPage {
    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_> {
        self.word_of(&self.solution.laid, &self.lanes, typeset, index)
    }

    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>> {
        CellGlyphs::build_glyphs(
            settings,
            &typeset.cells,
            &self.solution.tiles,
            self.ends,
            typeset.metrics,
            &mut Vec::new(),
        )
        .map(|(_, sized_glyphs)| sized_glyphs)
    }

    fn sites(&self, _: &Typeset, index: usize, sites: &mut Vec<Cell>) {
        sites.extend(self.solution.laid.cells_of(index));
    }

    fn search<'a>(&'a self, typeset: &'a Typeset, t: f64) -> (Option<SearchFrame<'a>>, f64) {
        let Some(moment) = self
            .film
            .as_ref()
            .and_then(|film| film.at(t, &self.solution.laid))
        else {
            return (None, t);
        };
        // Each word's beats begin with the link that leads to it.
        let edge = |words: usize| {
            typeset
                .starts
                .get(words)
                .map_or(typeset.cells.len(), |&start| start.saturating_sub(1)) as f64
        };
        let (whole, lanes) = (
            moment.words as usize,
            Lanes::new(&moment.laid, typeset.metrics),
        );
        let attempt = SearchFrame {
            cells_shown: edge(whole) + (edge(whole + 1) - edge(whole)) * moment.words.fract(),
            opacity: 1.0,
            trace: None,
            pencil: None,
            dead_ends: moment
                .given_up
                .iter()
                .map(|node| self.mapping.centre(node.map(|at| (at - BORDER) / 2)))
                .collect(),
            word: Box::new(move |index| self.word_of(&moment.laid, &lanes, typeset, index)),
        };
        (Some(attempt), 0.0)
    }

    fn data(
        &self,
        _: &Typeset,
        _: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        let WordLattice { grid, shape, .. } = &self.solution.laid;
        fields.put("grid", &[grid.cols, grid.rows])?;
        shape
            .as_ref()
            .map_or(Ok(()), |shape| fields.list("shape", shape.rows()))
    }
}
