//! The grid layout. Each character takes one cell of a self-avoiding walk, and each run of white space one cell for its link.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Value as Json, json};

use super::Layout;
use super::ends::Ends;
use super::glyph_builder::{CellContent, CellGlyphBuilder};
use crate::base::{Cell, Direction, Error, JsonObjectWriter, Progress, Result};
use crate::draw::figures::Curve;
use crate::draw::{DrawContext, FramedWalk, PageMapping, Replay, bridges, default_side};
use crate::modes::spec::{SavedSolution, Solved, downcast};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::{Letter, Link, SearchFrame, Spine, Typeset, Word, WordPlacement};
use crate::modes::walk_settings::saved_walk;
use crate::saved::damaged;
use crate::saved::values::save_walk;
use crate::scene::Role;
use crate::settings::PageSettings;
use crate::solve::{Method, Place, Plan, Walk};
use crate::text::{Case, Cells, LINK, Punctuation, is_punctuation};

const PIXELS_PER_CELL: f64 = 36.0;

pub struct GridLayout;

impl Layout for GridLayout {
    fn name(&self) -> &'static str {
        "grid"
    }

    fn methods(&self) -> &'static [Method] {
        Method::ON_GRID
    }

    fn default_punctuation(&self) -> Punctuation {
        Punctuation::Cell
    }

    fn has_walk(&self) -> bool {
        true
    }

    fn solve(
        &self,
        settings: &TextSettings,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        _: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let (cells, walk_settings) = (settings.cells()?, &settings.walk_settings);
        let walk = match saved_walk(saved_solution)? {
            Some(walk) if walk_fits_text(&walk, &cells) => walk,
            Some(_) if saved_solution.is_some_and(|saved_solution| saved_solution.must_fit) => {
                return Err(damaged(Error::input("the walk does not fit the text")));
            }
            _ => {
                let outline = walk_settings.outline();
                let breaks = outline.as_ref().map(|_| cells.after_links());
                let plan =
                    walk_settings.plan(outline.as_deref(), Place::reading(cells.right_to_left));
                let mut solve = |breaks: Option<&[usize]>| {
                    Plan {
                        cells: cells.len(),
                        breaks,
                        ..plan
                    }
                    .solve(warnings)
                };
                // The walk may jump between the characters of a script without spaces only if jumping at spaces alone fails.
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
        Ok(Arc::new(GridSolution {
            cells: Arc::new(cells),
            framed: walk_settings.framed(walk),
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
        let solution = downcast::<GridSolution>(solved)?;
        let (cells, walk) = (solution.cells.clone(), &solution.framed.walk);
        let metrics = metrics.with_letter_size(
            settings.letter_size,
            CellMetrics::TOUCHING_HALF_EXTENT,
            warnings,
        );
        let ends = Ends::new(settings.marks, cells.len(), |cell| cells.cluster(cell));
        let sized_glyphs = build_glyphs(settings, &cells, ends, metrics, warnings)?;

        let mapping = PageMapping::new(&solution.framed, context);
        let jumps = (1..cells.len())
            .filter(|&cell| Direction::between(walk.path[cell - 1], walk.path[cell]).is_none());
        let mut starts = cells.word_starts();
        starts.extend(jumps);
        starts.sort();
        starts.dedup();
        let placement = GridPlacement {
            bridges: bridges::on_page(walk, mapping, context),
            link_curves: std::array::from_fn(|shape_id| {
                Curve::through(Direction::ALL[shape_id / 4], Direction::ALL[shape_id % 4])
            }),
            replay: settings.walk_settings.replay(walk),
            mapping,
            ends,
            solution,
        };
        let pitch = mapping.pitch;
        Ok(Typeset {
            pitch,
            metrics,
            cap_height: metrics.cap_height(settings.case) * pitch,
            cells,
            starts,
            sized_glyphs,
            placement: Box::new(placement),
        })
    }
}

struct GridSolution {
    cells: Arc<Cells>,
    framed: FramedWalk,
}

impl Solved for GridSolution {
    fn to_saved(&self) -> Json {
        json!({ "walk": save_walk(&self.framed.walk) })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        default_side(page, self.framed.frame, PIXELS_PER_CELL)
    }

    fn walk(&self) -> Option<&Walk> {
        Some(&self.framed.walk)
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.cells)
    }
}

fn may_jump_to(cells: &Cells, cell: usize) -> bool {
    cells.is_link(cell - 1) || cells.is_unspaced(cell)
}

/// Whether the walk has one cell for each cell of the text, and jumps only where the text allows it.
fn walk_fits_text(walk: &Walk, cells: &Cells) -> bool {
    let steps_or_bridges = |(i, pair): (usize, &[Cell])| {
        Direction::between(pair[0], pair[1]).is_some() || may_jump_to(cells, i + 1)
    };
    walk.path.len() == cells.len() && walk.path.windows(2).enumerate().all(steps_or_bridges)
}

/// Builds a glyph for each cluster, followed by one for each of the `ends`, sized to fit inside its marker.
fn build_glyphs(
    settings: &TextSettings,
    cells: &Cells,
    ends: Ends,
    metrics: CellMetrics,
    warnings: &mut Vec<String>,
) -> Result<Vec<SizedGlyph>> {
    // A cell with attached punctuation is split into its clusters again. Each cell becomes one word of `parts`.
    let is_attached = settings.punctuation == Punctuation::Attach;
    let parts = is_attached
        .then(|| Cells::new(&cells.clusters.join(" "), Case::Keep))
        .transpose()?;
    let cluster_indices: Vec<u32> = (0..cells.clusters.len() as u32).collect();
    let tiles: Vec<&[u32]> = match &parts {
        Some(parts) => [&[LINK][..]]
            .into_iter()
            .chain(parts.order.split(|&part| part == LINK))
            .collect(),
        None => cluster_indices.chunks(1).collect(),
    };
    let parts = parts.as_ref().unwrap_or(cells);
    let glyph_builder = CellGlyphBuilder::new(settings, parts, metrics, warnings)?;
    let build_glyph = |(clusters, in_marker): (&[u32], bool)| {
        let letter = clusters
            .iter()
            .position(|&part| !is_punctuation(&parts.clusters[part as usize]))
            .unwrap_or(0);
        glyph_builder.build(
            CellContent {
                clusters,
                letter,
                leftwards: cells.right_to_left,
                in_marker,
                marks_replace_arrow: false,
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
        .map(build_glyph)
        .collect())
}

struct GridPlacement {
    solution: Arc<GridSolution>,
    mapping: PageMapping,
    ends: Ends,
    /// The link curves through a cell, indexed by 4 × the entry direction + the exit direction.
    link_curves: [Curve; 16],
    /// The curves that jump between pieces of the shape, by the index of the cell that each starts from.
    bridges: BTreeMap<usize, Curve>,
    replay: Option<Replay>,
}

impl GridPlacement {
    /// The bridge that starts directly from a letter, where no link cell follows it.
    fn bridge_from_letter(&self, cell_index: usize) -> Option<Link<'_>> {
        let is_on_letter = |point: Point| point.x.abs().max(point.y.abs()) < 0.5;
        Some(Link {
            opacities: Vec::new(),
            curve: Cow::Owned(
                self.bridges
                    .get(&cell_index)?
                    .clone()
                    .trimmed(is_on_letter, |_| false),
            ),
            at: self
                .mapping
                .centre(self.solution.framed.walk.path[cell_index]),
            cell_index,
            shape_id: None,
            role: Role::Link,
            weight: 1.0,
            tints: None,
        })
    }
}

impl WordPlacement for GridPlacement {
    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_> {
        let (cells, span, path) = (
            &typeset.cells,
            typeset.span(index),
            &self.solution.framed.walk.path,
        );
        let direction_from = |cell: usize| Direction::between(path[cell], *path.get(cell + 1)?);
        let letters = span.start..span.end - usize::from(cells.is_link(span.end - 1));
        let letter = |cell_index: usize| {
            let end = self.ends.at(cell_index);
            let before = cell_index
                .checked_sub(1)
                .filter(|&before| !cells.is_link(before));
            Letter {
                warp: None,
                glyph_index: end.map_or(cells.order[cell_index], |end| {
                    cells.clusters.len() as u32 + end as u32
                }),
                at: self.mapping.centre(path[cell_index]),
                angle: 0.0,
                tints: None,
                cell_index,
                arrow: before.and_then(|before| {
                    Some((self.mapping.centre(path[before]), direction_from(before)?))
                }),
                end,
            }
        };
        let link = |cell_index: usize| {
            let (enter, leave) = (direction_from(cell_index - 1)?, direction_from(cell_index));
            let shape_id = 4 * enter as usize + leave.unwrap_or(enter) as usize;
            let curve = Cow::Borrowed(
                self.bridges
                    .get(&cell_index)
                    .unwrap_or(&self.link_curves[shape_id]),
            );
            Some(Link {
                opacities: Vec::new(),
                curve,
                at: self.mapping.centre(path[cell_index]),
                cell_index,
                shape_id: leave.map(|_| shape_id),
                role: Role::Link,
                weight: 1.0,
                tints: None,
            })
        };
        Word {
            arrow: None,
            spine: Spine::Steps(
                (letters.start..letters.end - 1)
                    .filter_map(direction_from)
                    .collect(),
            ),
            end_marks: Vec::new(),
            stars: Vec::new(),
            link: if letters.end < span.end {
                link(letters.end)
            } else {
                self.bridge_from_letter(span.end - 1)
            },
            letters: letters.map(letter).collect(),
        }
    }

    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>> {
        build_glyphs(
            settings,
            &typeset.cells,
            self.ends,
            typeset.metrics,
            &mut Vec::new(),
        )
    }

    fn covered_cells(&self, typeset: &Typeset, index: usize, covered_cells: &mut Vec<Cell>) {
        covered_cells.extend(
            typeset
                .span(index)
                .filter(|&cell| !typeset.cells.is_link(cell))
                .map(|cell| self.solution.framed.walk.path[cell]),
        );
    }

    fn search<'a>(&'a self, typeset: &'a Typeset, t: f64) -> (Option<SearchFrame<'a>>, f64) {
        let (search_line, t) = Replay::at(self.replay.as_ref(), t, self.mapping);
        let frame = search_line.map(|search_line| SearchFrame {
            word: Box::new(|index| typeset.word(index)),
            cells_shown: 0.0,
            opacity: 1.0,
            dead_ends: Vec::new(),
            trace: None,
            search_line: Some(search_line),
        });
        (frame, t)
    }

    fn data(
        &self,
        typeset: &Typeset,
        colors: &mut dyn Iterator<Item = &str>,
        fields: &mut JsonObjectWriter,
    ) -> io::Result<()> {
        self.solution.framed.data(fields)?;
        fields.list("cells", typeset.cells.iter())?;
        fields.list("colors", colors)
    }
}
