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

use super::{Brief, Ends, Layout};
use crate::art::{Look, Placing, usual_side};
use crate::base::{Cell, Direction, Error, Fields, Grid, Mask, Progress, Result, bounds};
use crate::modes::spec::{Kept, Solved, own};
use crate::modes::text::fit::Fit;
use crate::modes::text::typeset::{Attempt, Letter, Link, Places, Sort, Spine, Typeset, Word};
use crate::saved::damaged;
use crate::saved::values::{load_words, save_words};
use crate::scene::Role;
use crate::settings::PageSettings;
use crate::text::{Case, Cells, Punctuation};
use crate::walk::words::{BORDER, Job, Laid, Run};
use crate::walk::{Method, Place};
use case::TypeCase;
use film::Film;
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

pub const LAYOUT: Layout = Layout {
    name: "words",
    has_walk: false,
    flows: false,
    case: Case::Upper,
    punctuation: Punctuation::Attach,
    cut: |cells, _| cells,
    methods: &[Method::Backtrack],
    solve,
    set,
};

struct Worded {
    cells: Arc<Cells>,
    tiles: Tiles,
    laid: Laid,
    /// The cells that have to fit the page: a grid that the user chose, or else just those in use.
    frame: (Cell, Grid),
}

impl Solved for Worded {
    fn keep(&self) -> Json {
        json!({ "words": save_words(&self.laid) })
    }

    fn usual_side(&self, page: &PageSettings) -> u32 {
        usual_side(page, self.frame.1, PIXELS_A_CELL)
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.cells)
    }
}

fn job<'a>(brief: &'a Brief, outline: Option<&'a Mask>, cells: &Cells, runs: &'a [Run]) -> Job<'a> {
    Job {
        plan: brief
            .course
            .plan(outline, Place::reading(cells.right_to_left)),
        runs,
        mirrored: cells.right_to_left,
    }
}

fn solve(
    brief: &Brief,
    kept: Option<Kept>,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Result<Arc<dyn Solved>> {
    let (cells, course) = (brief.cells()?, &brief.course);
    let hangs = brief.punctuation != Punctuation::Cell;
    let saved = kept
        .map(|kept| load_words(&kept.solved["words"]).map_err(damaged))
        .transpose()?;
    let levelled = |mut tiles: Tiles| -> Result<Tiles> {
        let marked = brief.marked(&cells, &tiles.starts())?;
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
            None if kept.is_some_and(|kept| kept.must_fit) => {
                return Err(damaged(Error::input("the words do not fit the text")));
            }
            None => {
                let (tiles, outline) = (
                    levelled(Tiles::new(
                        &cells,
                        hangs,
                        course.grid,
                        course.aspect(),
                        course.outline().is_some(),
                    ))?,
                    course.outline(),
                );
                let laid =
                    job(brief, outline.as_deref(), &cells, &tiles.runs).solve(notes, progress)?;
                (tiles, laid)
            }
        };
    let frame = course
        .grid
        .map_or_else(|| bounds(laid.letters()), |_| ([0, 0], laid.grid));
    Ok(Arc::new(Worded {
        cells: Arc::new(cells),
        tiles,
        laid,
        frame,
    }))
}

fn set(
    brief: &Brief,
    solved: Arc<dyn Solved>,
    fit: Fit,
    look: &Look,
    notes: &mut Vec<String>,
) -> Result<Typeset> {
    let worded = own::<Worded>(solved)?;
    let Worded {
        cells,
        tiles,
        laid,
        frame,
    } = &*worded;
    let fit = match fit {
        Fit { line: 0.0, .. } => fit,
        Fit { band: 0.0, .. } => Fit {
            line: LINK,
            cap_height: BARE_SCALE * fit.cap_height,
            reach: REACH,
            marker: REACH + 0.02,
            ..fit
        },
        _ => Fit {
            line: LINK,
            cap_height: BANDED_LETTERS * fit.cap_height,
            ..fit.scaled(BANDED_SCALE)
        },
    };
    let fit = fit.lettered(
        brief.letter_size,
        if fit.line > 0.0 {
            MOST_REACH
        } else {
            Fit::TOUCHING
        },
        notes,
    );
    let outline = brief.course.outline();
    let stages = brief
        .course
        .page
        .shows_search
        .then(|| job(brief, outline.as_deref(), cells, &tiles.runs).replay(laid));
    let film = stages.transpose()?.map(Film::new);
    let ends = brief.ends(tiles.len(), |tile| cells.cluster(tiles.letter(tile)));
    let (case, sorts) = TypeCase::cast(brief, cells, tiles, ends, fit, notes)?;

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
    let placing = Placing::around(letters, all.inset(LINK_OVERHANG), look);
    let page = WordPage {
        lanes: Lanes::new(laid, fit),
        placing,
        case,
        ends,
        film,
        worded: worded.clone(),
    };
    Ok(Typeset {
        pitch: placing.pitch,
        fit,
        cap_height: fit.cap_height(brief.case) * placing.pitch,
        cells: cells.clone(),
        starts: tiles.starts(),
        sorts,
        places: Box::new(page),
    })
}

struct WordPage {
    worded: Arc<Worded>,
    placing: Placing,
    case: TypeCase,
    ends: Ends,
    lanes: Lanes,
    film: Option<Film>,
}

impl WordPage {
    fn word_of(&self, laid: &Laid, lanes: &Lanes, set: &Typeset, index: usize) -> Word<'static> {
        let (tiles, cells): (_, Vec<Cell>) = (&self.worded.tiles, laid.cells_of(index).collect());
        let steps: Vec<Direction> = cells
            .windows(2)
            .filter_map(|pair| Direction::between(pair[0], pair[1]))
            .collect();
        let letter = |(along, tile): (usize, usize)| {
            let before = along
                .checked_sub(1)
                .filter(|_| !self.case.is_parted(tile - 1));
            Letter {
                sort: self.case.sort(tile, steps.get(along).copied()),
                at: self.placing.centre(cells[along]),
                angle: 0.0,
                tints: None,
                beat: tiles.letter(tile),

                arrow: before.map(|before| (self.placing.centre(cells[before]), steps[before])),
                end: self.ends.at(tile),
            }
        };
        let letters: Vec<Letter> = tiles.of_run(index).enumerate().map(letter).collect();
        let link = laid.link_after(index).map(|_| {
            let next = tiles.of_run(index + 1).start;
            let ends = [letters[letters.len() - 1].sort, self.case.sort(next, None)]
                .map(|sort| set.sorts[sort as usize].outline.control_box());
            let marked = [next - 1, next].map(|tile| self.ends.at(tile).is_some());
            let curve = Cow::Owned(lanes.curve(laid, index, ends, marked));
            Link {
                curve,
                at: letters[letters.len() - 1].at,
                beat: set.span(index).end - 1,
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
            beads: Vec::new(),
            link,
        }
    }
}

impl Places for WordPage {
    fn word(&self, set: &Typeset, index: usize) -> Word<'_> {
        self.word_of(&self.worded.laid, &self.lanes, set, index)
    }

    fn recast(&self, set: &Typeset, brief: &Brief) -> Result<Vec<Sort>> {
        TypeCase::cast(
            brief,
            &set.cells,
            &self.worded.tiles,
            self.ends,
            set.fit,
            &mut Vec::new(),
        )
        .map(|(_, sorts)| sorts)
    }

    fn sites(&self, _: &Typeset, index: usize, sites: &mut Vec<Cell>) {
        sites.extend(self.worded.laid.cells_of(index));
    }

    fn search<'a>(&'a self, set: &'a Typeset, t: f64) -> (Option<Attempt<'a>>, f64) {
        let Some(moment) = self
            .film
            .as_ref()
            .and_then(|film| film.at(t, &self.worded.laid))
        else {
            return (None, t);
        };
        // Each word's beats begin with the link that leads to it.
        let edge = |words: usize| {
            set.starts
                .get(words)
                .map_or(set.cells.len(), |&start| start.saturating_sub(1)) as f64
        };
        let (whole, lanes) = (moment.words as usize, Lanes::new(&moment.laid, set.fit));
        let attempt = Attempt {
            beats: edge(whole) + (edge(whole + 1) - edge(whole)) * moment.words.fract(),
            opacity: 1.0,
            trace: None,
            pencil: None,
            dead_ends: moment
                .given_up
                .iter()
                .map(|node| self.placing.centre(node.map(|at| (at - BORDER) / 2)))
                .collect(),
            word: Box::new(move |index| self.word_of(&moment.laid, &lanes, set, index)),
        };
        (Some(attempt), 0.0)
    }

    fn data(
        &self,
        _: &Typeset,
        _: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        let Laid { grid, shape, .. } = &self.worded.laid;
        fields.put("grid", &[grid.cols, grid.rows])?;
        shape
            .as_ref()
            .map_or(Ok(()), |shape| fields.list("shape", shape.rows()))
    }
}
