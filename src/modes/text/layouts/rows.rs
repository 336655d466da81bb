//! The rows layout: upright words in swelling rows that fill a shape, joined into one line by links through the gutters.

mod border;
mod contour;
mod english;
mod headline;
mod highlights;
mod links;
mod ornaments;
mod phrase_breaks;
mod placement;
mod sizes;
mod small_mark;
#[cfg(test)]
mod tests;
mod turn;
mod underline;
mod words;

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::Layout;
use crate::base::setting_name::{LAYOUT, REPEAT};
use crate::base::{Error, Grid, Mask, Progress, Result, refuse};
use crate::draw::{DrawContext, default_side};
use crate::modes::SHAPE;
use crate::modes::portrait::PHOTO;
use crate::modes::spec::{SavedSolution, Solved, downcast};
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::options::{ColorBy, Links, PensBy};
use crate::modes::text::params::{
    FONT, HEADLINE, HIGHLIGHT, LETTER_SIZE, METHOD, PENS_BY, PUNCTUATION, TEXT, WAVE,
};
use crate::modes::text::settings::TextSettings;
use crate::modes::text::typeset::Typeset;
use crate::modes::walk_settings::{FILL, GRID, START, STRAIGHTNESS};
use crate::palette::builtin::{self, Named};
use crate::picture::trimmed;
use crate::saved::rows::{load_rows, save_rows};
use crate::saved::{damaged, from_json};
use crate::settings::{ANIMATE, Animation, CUT, Conflicts, PageSettings, Param, Values};
use crate::solve::Method;
use crate::solve::rows::{Rows, RowsProblem};
use crate::text::{Case, Cells, Face, Font, FontStack, Punctuation, copy_count, is_mostly_joined};
use highlights::calm_highlights;
use words::RowText;

/// The pixels for each ordinary row on a page that is given no size, for a text and for a portrait.
const PIXELS_PER_ROW: [f64; 2] = [24.0, 17.0];
/// The weight of a variable font, unless another is given. At 800, Lexend's ink covers just under 35% of a star at some seeds.
const DEFAULT_WEIGHT: f32 = 830.0;
/// The weight at which Fraunces, the poster font, has as much ink as Lexend has at the default weight.
const POSTER_FONT_WEIGHT: f32 = 900.0;
/// Saved rows are reused for a text whose width is within this share of the width that they were made for.
const REUSE_TOLERANCE: f64 = 0.03;
/// Rows that cover less than this share of a shape do not show what it is.
const MIN_COVERED_SHARE: f64 = 0.66;

pub struct RowsLayout;

impl Layout for RowsLayout {
    fn name(&self) -> &'static str {
        "rows"
    }

    fn methods(&self) -> &'static [Method] {
        &[]
    }

    fn own_params(&self) -> &'static [&'static Param] {
        static OWN: [&Param; 2] = [&WAVE, &HEADLINE];
        &OWN
    }

    fn conflicts(&self, values: &Values, found: &mut Conflicts) {
        for param in [
            &METHOD as &Param,
            &GRID,
            &FILL,
            &START,
            &STRAIGHTNESS,
            &LETTER_SIZE,
        ] {
            let reason = format_args!(
                "{LAYOUT} rows fills its shape from the top down, so it cannot honour {param}; leave it out"
            );
            found.forbid(true, &[param], reason);
        }
        found.forbid(
            values.get(&ANIMATE) == Some(Animation::Search),
            &[&ANIMATE],
            format_args!(
                "{LAYOUT} rows has no search to show; leave out {ANIMATE}, or use another layout"
            ),
        );
        found.forbid(
            values.get(&PUNCTUATION) == Some(Punctuation::Cell),
            &[&PUNCTUATION],
            format_args!("rows have no cells; use {PUNCTUATION} attach or drop"),
        );
    }

    fn is_default_for(&self, values: &Values) -> bool {
        values.has(&PHOTO)
            || values
                .get(&TEXT)
                .is_some_and(|text| is_mostly_joined(&text))
    }

    fn default_case(&self, values: &Values) -> Case {
        let is_cursive = values
            .get(&FONT)
            .and_then(|font| font.face)
            .is_some_and(|face| face.is_cursive());
        if is_cursive && !values.has(&PHOTO) {
            Case::Keep
        } else {
            Case::Upper
        }
    }

    /// A gradient within one family of hues looks calmest, but a highlight needs a second hue to stand out from.
    /// A golden drop would look like oil, and a blue heart cold.
    fn default_palette(&self, values: &Values) -> Named {
        let shape = values.get(&SHAPE);
        match shape.as_ref().map(|shape| shape.name.as_str()) {
            Some("drop") => builtin::TIDE,
            Some("heart") => builtin::GARNET,
            _ if values.has(&HIGHLIGHT) || values.is_on(&HEADLINE) => builtin::GILT,
            _ => builtin::AMBER,
        }
    }

    /// Heavy words that touch on all sides look busy in a colour each, so rows get a gradient. A cut file and pens
    /// that go by role need the palette's own colours, and a portrait's tones need even ink.
    fn default_color_by(&self, values: &Values) -> ColorBy {
        if values.has(&PHOTO) || values.is_on(&CUT) || values.or_default(&PENS_BY) == PensBy::Role {
            ColorBy::Word
        } else {
            ColorBy::Position
        }
    }

    /// The fonts that stand in for other scripts have no serifs, so a text that needs one of them is set without any.
    fn default_face(&self, text: &str) -> Option<Face> {
        Face::poster().filter(|face| face.has_letters_of(text))
    }

    fn default_weight(&self, users_font: Option<&Font>, has_default_face: bool) -> Option<f32> {
        let is_poster_font = has_default_face || users_font.is_some_and(Font::is_poster_font);
        Some(if is_poster_font {
            POSTER_FONT_WEIGHT
        } else {
            DEFAULT_WEIGHT
        })
    }

    fn is_dense(&self) -> bool {
        true
    }

    fn has_word_spaces(&self) -> bool {
        true
    }

    /// A row holds only whole words, so a narrow part needs more.
    fn cells_across(&self) -> f64 {
        11.0
    }

    fn can_show_search(&self, _: Method) -> bool {
        false
    }

    fn solve(
        &self,
        settings: &TextSettings,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let cells = Arc::new(settings.cells()?);
        // The rows are solved with the outline font even for a plot, so that the plot has the same rows as the screen.
        let font_stack = FontStack {
            single_stroke: false,
            ..settings.font_stack()?
        };
        let mut font_warnings = Vec::new();
        let mut text = RowText::new(settings, &cells, &font_stack, &[], &mut font_warnings)?;
        let shape = settings
            .walk_settings
            .outline()
            .filter(|shape| shape.inside.contains(&true))
            .map(|shape| trimmed(&shape));
        let width = text.shaped.width().round() as u64;

        if let Some(saved) = saved_solution {
            let mut rows = load_rows(&saved.solved["rows"]).map_err(damaged)?;
            let [saved_cells, saved_width]: [u64; 2] =
                from_json(&saved.solved["text"]).map_err(damaged)?;
            let first_cells: Vec<usize> = rows.runs.iter().map(|run| run.first_word).collect();
            let has_breaks = first_cells
                .iter()
                .all(|cell| text.shaped.starts.binary_search(cell).is_ok());
            let is_alike = saved_cells == cells.len() as u64
                && width.abs_diff(saved_width) as f64 <= REUSE_TOLERANCE * saved_width as f64;
            if saved.must_fit && !has_breaks {
                // Another release may have allowed breaks in other places.
                if first_cells
                    .iter()
                    .any(|&cell| cell >= cells.len() || cells.is_link(cell))
                {
                    return Err(damaged(Error::input("the rows do not fit the text")));
                }
                text = RowText::new(settings, &cells, &font_stack, &first_cells, &mut Vec::new())?;
            }
            if saved.must_fit || (has_breaks && is_alike) {
                rows.runs.iter_mut().for_each(|run| {
                    run.first_word = text
                        .shaped
                        .starts
                        .partition_point(|&start| start < run.first_word)
                });
                return Ok(Arc::new(RowsSolution {
                    cells,
                    rows,
                    shape,
                    width: saved_width,
                    starts: text.shaped.starts,
                    highlights: from_json(&saved.solved["highlights"]).map_err(damaged)?,
                }));
            }
        }

        let (walk_settings, portrait) = (
            &settings.walk_settings,
            settings.walk_settings.portrait.as_ref(),
        );
        let has_links = portrait.is_none() && settings.links != Some(Links::None);
        let problem = RowsProblem {
            words: &text.words,
            metrics: text.metrics,
            shape: shape.as_ref(),
            aspect: portrait.map_or_else(
                || walk_settings.page.room_aspect(),
                |_| walk_settings.aspect(),
            ),
            link_room: has_links.then_some(2.0 * turn::TURN_REACH),
            right_to_left: cells.right_to_left,
            is_portrait: portrait.is_some(),
            // A pen has one width, so finer rows would only make a face darker.
            faces: portrait
                .filter(|_| !walk_settings.page.medium.is_pen())
                .and_then(|portrait| {
                    portrait
                        .prepared
                        .frame
                        .faces
                        .iter()
                        .copied()
                        .reduce(|all, next| all.union(next))
                }),
            copies: copy_count(cells.len(), settings.cells_of(&settings.text)?.len()),
            seed: walk_settings.page.seed,
        };
        let Some(mut rows) = problem.solve(progress)? else {
            refuse!(
                "the shape or the page is too thin to hold these words in rows; use a bolder silhouette, or a page that is less narrow"
            );
        };
        let highlights = portrait
            .filter(|_| settings.highlight.is_some())
            .map(|portrait| {
                let chosen = calm_highlights(
                    &rows,
                    &text.words,
                    &text.shaped.highlighted,
                    &portrait.prepared,
                    cells.right_to_left,
                );
                let mut words = text.words.clone();
                chosen
                    .iter()
                    .for_each(|&word| words[word].is_highlighted = true);
                RowsProblem {
                    words: &words,
                    ..problem
                }
                .enlarge_highlights(&mut rows);
                chosen
                    .into_iter()
                    .map(|word| text.shaped.starts[word])
                    .collect()
            });
        if shape.is_some()
            && rows.covered_area() < MIN_COVERED_SHARE * problem.inside_share() * rows.size.area()
        {
            warnings.push(format!("so few words cannot fill this shape; use a longer text or {REPEAT} auto, or a simpler shape"));
        }
        Ok(Arc::new(RowsSolution {
            cells,
            rows,
            shape,
            width,
            highlights,
            starts: text.shaped.starts,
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
        let solution = downcast::<RowsSolution>(solved)?;
        let mut text = RowText::new(
            settings,
            &solution.cells,
            &settings.font_stack()?,
            &solution.starts,
            warnings,
        )?;
        for (word, start) in text.words.iter_mut().zip(&text.shaped.starts) {
            word.is_highlighted |= solution
                .highlights
                .as_ref()
                .is_some_and(|highlights| highlights.contains(start));
        }
        for &run in &solution.rows.titles {
            let words = solution.rows.words_of(run, text.words.len());
            words.for_each(|word| text.mark_as_title(word));
        }
        Ok(placement::typeset(
            settings, solution, text, metrics, context,
        ))
    }
}

struct RowsSolution {
    cells: Arc<Cells>,
    /// The first cell of each word that the rows count.
    starts: Vec<usize>,
    rows: Rows,
    /// The shape, cropped to its bounding box.
    shape: Option<Mask>,
    /// The width of all words when the rows were made, in cap heights.
    width: u64,
    /// In a portrait, the first cells of the few words that are highlighted.
    highlights: Option<Vec<usize>>,
}

impl Solved for RowsSolution {
    fn to_saved(&self) -> Json {
        json!({ "rows": save_rows(&self.rows, &self.starts), "text": [self.cells.len() as u64, self.width], "highlights": self.highlights })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        let frame = Grid {
            cols: self.rows.size.width as u32 + 1,
            rows: self.rows.size.height as u32 + 1,
        };
        default_side(
            page,
            frame,
            PIXELS_PER_ROW[usize::from(page.proportions.is_some())],
        )
    }

    fn cells(&self) -> Option<&Cells> {
        Some(&self.cells)
    }
}
