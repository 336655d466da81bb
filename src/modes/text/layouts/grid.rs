//! Each character takes one cell of a self-avoiding walk, and each run of white space one for its link.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Value as Json, json};

use super::foundry::{Form, Foundry};
use super::{Brief, Ends, Layout};
use crate::art::figures::Curve;
use crate::art::{Framed, Look, Placing, Replay, bridges, usual_side};
use crate::base::{Cell, Direction, Error, Fields, Progress, Result};
use crate::modes::course::kept_walk;
use crate::modes::spec::{Kept, Solved, own};
use crate::modes::text::fit::Fit;
use crate::modes::text::typeset::{Attempt, Letter, Link, Places, Sort, Spine, Typeset, Word};
use crate::saved::damaged;
use crate::saved::values::save_walk;
use crate::scene::Role;
use crate::settings::PageSettings;
use crate::text::{Case, Cells, LINK, Punctuation, is_punctuation};
use crate::walk::{Method, Place, Plan, Walk};

const PIXELS_A_CELL: f64 = 36.0;

pub const LAYOUT: Layout = Layout {
    name: "grid",
    has_walk: true,
    flows: false,
    case: Case::Upper,
    punctuation: Punctuation::Cell,
    cut: |cells, punctuation| {
        if punctuation == Punctuation::Attach {
            cells.attached()
        } else {
            cells
        }
    },
    methods: Method::ON_GRID,
    solve,
    set,
};

struct Spelt {
    cells: Arc<Cells>,
    framed: Framed,
}

impl Solved for Spelt {
    fn keep(&self) -> Json {
        json!({ "walk": save_walk(&self.framed.walk) })
    }

    fn usual_side(&self, page: &PageSettings) -> u32 {
        usual_side(page, self.framed.frame, PIXELS_A_CELL)
    }

    fn walk(&self) -> Option<&Walk> {
        Some(&self.framed.walk)
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.cells)
    }
}

fn solve(
    brief: &Brief,
    kept: Option<Kept>,
    notes: &mut Vec<String>,
    _: &Progress,
) -> Result<Arc<dyn Solved>> {
    let (cells, course) = (brief.cells()?, &brief.course);
    let walk = match kept_walk(kept)? {
        Some(walk) if carries(&walk, &cells) => walk,
        Some(_) if kept.is_some_and(|kept| kept.must_fit) => {
            return Err(damaged(Error::input("the walk does not fit the text")));
        }
        _ => {
            let outline = course.outline();
            let breaks = outline.as_ref().map(|_| cells.after_links());
            let plan = course.plan(outline.as_deref(), Place::reading(cells.right_to_left));
            let mut solve = |breaks: Option<&[usize]>| {
                Plan {
                    cells: cells.len(),
                    breaks,
                    ..plan
                }
                .solve(notes)
            };
            // Only if its spaces are too few is a text parted between the characters of a script that has none.
            solve(breaks.as_deref()).or_else(|error| {
                let anywhere: Vec<usize> = (1..cells.len())
                    .filter(|&cell| may_jump_to(&cells, cell))
                    .collect();
                match breaks {
                    Some(breaks) if anywhere.len() > breaks.len() => solve(Some(&anywhere)),
                    _ => Err(error),
                }
            })?
        }
    };
    Ok(Arc::new(Spelt {
        cells: Arc::new(cells),
        framed: course.framed(walk),
    }))
}

fn may_jump_to(cells: &Cells, cell: usize) -> bool {
    cells.is_link(cell - 1) || cells.is_unspaced(cell)
}

/// Whether the walk has a cell for each of the text's, and jumps only where it may.
fn carries(walk: &Walk, cells: &Cells) -> bool {
    let steps_or_bridges = |(i, pair): (usize, &[Cell])| {
        Direction::between(pair[0], pair[1]).is_some() || may_jump_to(cells, i + 1)
    };
    walk.path.len() == cells.len() && walk.path.windows(2).enumerate().all(steps_or_bridges)
}

fn set(
    brief: &Brief,
    solved: Arc<dyn Solved>,
    fit: Fit,
    look: &Look,
    notes: &mut Vec<String>,
) -> Result<Typeset> {
    let spelt = own::<Spelt>(solved)?;
    let (cells, walk) = (spelt.cells.clone(), &spelt.framed.walk);
    let fit = fit.lettered(brief.letter_size, Fit::TOUCHING, notes);
    let ends = brief.ends(cells.len(), |cell| cells.cluster(cell));
    let sorts = cast(brief, &cells, ends, fit, notes)?;

    let placing = Placing::new(&spelt.framed, look);
    let jumps = (1..cells.len())
        .filter(|&cell| Direction::between(walk.path[cell - 1], walk.path[cell]).is_none());
    let mut starts = cells.word_starts();
    starts.extend(jumps);
    starts.sort();
    starts.dedup();
    let grid = OnGrid {
        bridges: bridges::on_page(walk, placing, look),
        bends: std::array::from_fn(|kind| {
            Curve::through(Direction::ALL[kind / 4], Direction::ALL[kind % 4])
        }),
        replay: brief.course.replay(walk),
        placing,
        ends,
        spelt,
    };
    let pitch = placing.pitch;
    Ok(Typeset {
        pitch,
        fit,
        cap_height: fit.cap_height(brief.case) * pitch,
        cells,
        starts,
        sorts,
        places: Box::new(grid),
    })
}

/// A sort for each cluster, and then one for each of the `ends` in its mark.
fn cast(
    brief: &Brief,
    cells: &Cells,
    ends: Ends,
    fit: Fit,
    notes: &mut Vec<String>,
) -> Result<Vec<Sort>> {
    // A cell that holds punctuation too is taken apart again, as one word of these.
    let is_attached = brief.punctuation == Punctuation::Attach;
    let parts = is_attached
        .then(|| Cells::new(&cells.clusters.join(" "), Case::Keep))
        .transpose()?;
    let alone: Vec<u32> = (0..cells.clusters.len() as u32).collect();
    let tiles: Vec<&[u32]> = match &parts {
        Some(parts) => [&[LINK][..]]
            .into_iter()
            .chain(parts.order.split(|&part| part == LINK))
            .collect(),
        None => alone.chunks(1).collect(),
    };
    let parts = parts.as_ref().unwrap_or(cells);
    let foundry = Foundry::new(brief, parts, fit, notes)?;
    let sort = |(clusters, is_marked): (&[u32], bool)| {
        let letter = clusters
            .iter()
            .position(|&part| !is_punctuation(&parts.clusters[part as usize]))
            .unwrap_or(0);
        foundry.cast(
            Form {
                clusters,
                letter,
                leftwards: cells.right_to_left,
                is_marked,
                is_parted: false,
            },
            false,
        )
    };
    let ends = ends
        .0
        .into_iter()
        .flatten()
        .map(|cell| (tiles[cells.order[cell] as usize], true));
    Ok(tiles
        .iter()
        .map(|&tile| (tile, false))
        .chain(ends)
        .map(sort)
        .collect())
}

struct OnGrid {
    spelt: Arc<Spelt>,
    placing: Placing,
    ends: Ends,
    /// The links through a cell, by the way in and then the way out.
    bends: [Curve; 16],
    /// By the cell that each leaves from.
    bridges: BTreeMap<usize, Curve>,
    replay: Option<Replay>,
}

impl OnGrid {
    /// The bridge from a letter that no link follows.
    fn leap(&self, beat: usize) -> Option<Link<'_>> {
        let is_on_letter = |point: Point| point.x.abs().max(point.y.abs()) < 0.5;
        Some(Link {
            curve: Cow::Owned(
                self.bridges
                    .get(&beat)?
                    .clone()
                    .trimmed(is_on_letter, |_| false),
            ),
            at: self.placing.centre(self.spelt.framed.walk.path[beat]),
            beat,
            kind: None,
            role: Role::Figure,
            weight: 1.0,
            swell: None,
            tints: None,
        })
    }
}

impl Places for OnGrid {
    fn word(&self, set: &Typeset, index: usize) -> Word<'_> {
        let (cells, span, path) = (&set.cells, set.span(index), &self.spelt.framed.walk.path);
        let way_from = |cell: usize| Direction::between(path[cell], *path.get(cell + 1)?);
        let letters = span.start..span.end - usize::from(cells.is_link(span.end - 1));
        let letter = |beat: usize| {
            let end = self.ends.at(beat);
            let before = beat.checked_sub(1).filter(|&before| !cells.is_link(before));
            Letter {
                sort: end.map_or(cells.order[beat], |end| {
                    cells.clusters.len() as u32 + end as u32
                }),
                at: self.placing.centre(path[beat]),
                angle: 0.0,
                tints: None,
                beat,

                arrow: before.and_then(|before| {
                    Some((self.placing.centre(path[before]), way_from(before)?))
                }),
                end,
            }
        };
        let link = |beat: usize| {
            let (enter, leave) = (way_from(beat - 1)?, way_from(beat));
            let kind = 4 * enter as usize + leave.unwrap_or(enter) as usize;
            let curve = Cow::Borrowed(self.bridges.get(&beat).unwrap_or(&self.bends[kind]));
            Some(Link {
                curve,
                at: self.placing.centre(path[beat]),
                beat,
                kind: leave.map(|_| kind),
                role: Role::Figure,
                weight: 1.0,
                swell: None,
                tints: None,
            })
        };
        Word {
            spine: Spine::Steps(
                (letters.start..letters.end - 1)
                    .filter_map(way_from)
                    .collect(),
            ),
            beads: Vec::new(),
            link: if letters.end < span.end {
                link(letters.end)
            } else {
                self.leap(span.end - 1)
            },
            letters: letters.map(letter).collect(),
        }
    }

    fn recast(&self, set: &Typeset, brief: &Brief) -> Result<Vec<Sort>> {
        cast(brief, &set.cells, self.ends, set.fit, &mut Vec::new())
    }

    fn sites(&self, set: &Typeset, index: usize, sites: &mut Vec<Cell>) {
        sites.extend(
            set.span(index)
                .filter(|&cell| !set.cells.is_link(cell))
                .map(|cell| self.spelt.framed.walk.path[cell]),
        );
    }

    fn search<'a>(&'a self, set: &'a Typeset, t: f64) -> (Option<Attempt<'a>>, f64) {
        let (pencil, t) = Replay::at(self.replay.as_ref(), t, self.placing);
        let attempt = pencil.map(|pencil| Attempt {
            word: Box::new(|index| set.word(index)),
            beats: 0.0,
            opacity: 1.0,
            dead_ends: Vec::new(),
            trace: None,
            pencil: Some(pencil),
        });
        (attempt, t)
    }

    fn data(
        &self,
        set: &Typeset,
        colors: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        self.spelt.framed.data(fields)?;
        fields.list("cells", set.cells.iter())?;
        fields.list("colors", colors)
    }
}
