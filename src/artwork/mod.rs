//! The pipeline: a recipe is resolved into settings, solved, prepared as art, and written.

mod best_seeds;
mod overriding;
mod own;
mod recipe;
#[cfg(test)]
mod tests;
mod writing;

pub use own::OwnStyle;
pub use recipe::{Recipe, Saved, Settings};
#[cfg(feature = "window")]
pub use writing::DEFAULT_FPS;
#[cfg(any(feature = "window", feature = "web", test))]
pub use writing::DEFAULT_FRAMES;
pub use writing::SaveOptions;

use std::sync::{Arc, OnceLock};

use crate::base::{Progress, Result, parallel, refuse};
use crate::draw::{Art, Caption, DrawContext, FinishedArt, ShapeMarks, Sheet};
use crate::export::{Distances, Format};
use crate::modes::Solved;
use crate::saved::Document;
use crate::scene::{MIN_CUT_CAPITALS, Page, Raster, Scene, View, unpremultiply};
use crate::settings::{Affects, CaptionPlace, SEEDS, SHEET, SIZE};
use crate::solve::Walk;

const MAX_SHEET_SEEDS: usize = 400;
/// A sheet holds all of its artworks at once, so their walks share one limit.
const MAX_SHEET_CELLS: usize = crate::base::MAX_CELLS;

/// A solved recipe, which can be drawn at any moment of its making and saved in any format.
///
/// ```
/// use wayword::{Artwork, Recipe};
///
/// let artwork = Artwork::new(&Recipe::text("Go on").seed(1))?;
/// assert_eq!(artwork.cells(), ["G", "O", " ", "O", "N"]);
/// assert_eq!(artwork.walk().unwrap().path()[0], [0, 0]);
/// # Ok::<(), wayword::Error>(())
/// ```
pub struct Artwork {
    pub(crate) recipe: Recipe,
    pub(crate) settings: Settings,
    /// The solution and its solver's warnings. A contact sheet has one entry for each seed.
    pub(crate) solved: Vec<(Arc<dyn Solved>, Vec<String>)>,
    pub(crate) context: DrawContext,
    pub(crate) art: Arc<dyn Art>,
    /// The art in a built-in style, with no caption.
    pub(crate) builtin_art: Arc<dyn Art>,
    warnings: Vec<String>,
    /// The pens' distances, recorded when an SVG is written, since computing them takes most of the work of writing one.
    plot_distances: OnceLock<Option<Distances>>,
}

/// An earlier solution that may be reused instead of solving again.
#[derive(Clone, Copy)]
pub enum Reuse<'a> {
    Saved(&'a Saved),
    /// An artwork in memory, which is reused only if solving again would give the same solution.
    #[cfg_attr(
        not(feature = "window"),
        allow(dead_code, reason = "only the studio has one at hand")
    )]
    Made(&'a Artwork),
}

impl Artwork {
    /// Solves a recipe. If the recipe has no seed, a fresh one is picked.
    pub fn new(recipe: &Recipe) -> Result<Self> {
        Self::make(recipe, None, &Progress::default())
    }

    /// The artwork's recipe, with the seed and the defaults filled in.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Warnings for the user, such as about colours that will be hard to read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The artwork's self-avoiding walk, if it has one.
    pub fn walk(&self) -> Option<&Walk> {
        self.solution()?.walk()
    }

    /// What each cell of a text's walk holds: one character, or `" "` between words.
    /// Other artworks have none.
    pub fn cells(&self) -> Vec<&str> {
        self.solution()
            .and_then(Solved::cells)
            .map(|cells| cells.iter().collect())
            .unwrap_or_default()
    }

    /// The sRGB colour of each of [`Self::cells`].
    pub fn colors(&self) -> Vec<[u8; 3]> {
        self.art
            .cell_colors()
            .into_iter()
            .map(|color| color.rgb)
            .collect()
    }

    /// The sRGB colour of the page, or `None` if it is transparent.
    pub fn background(&self) -> Option<[u8; 3]> {
        self.context.background().map(|color| color.rgb)
    }

    /// The page's width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.context.page.width, self.context.page.height]
    }

    /// The picture when `progress` of it is drawn, from 0 to 1, as rows of RGBA that is not
    /// premultiplied. This takes four bytes a pixel, whereas [`Self::save`] streams.
    pub fn pixels(&self, progress: f64) -> Vec<u8> {
        let mut pixels =
            Raster::new(&self.drawn(progress), View::whole(self.context.page)).pixels();
        pixels
            .iter_mut()
            .for_each(|pixel| *pixel = unpremultiply(*pixel));
        pixels.into_flattened()
    }

    pub(crate) fn drawn(&self, progress: f64) -> Scene {
        self.art.draw(if progress.is_nan() {
            1.0
        } else {
            progress.clamp(0.0, 1.0)
        })
    }

    /// The captions and the other marks that the page has whatever draws the artwork.
    #[cfg(feature = "window")]
    pub(crate) fn page_marks(&self) -> Scene {
        let finished = (&*self.art as &dyn std::any::Any).downcast_ref::<FinishedArt>();
        finished
            .iter()
            .fold(self.context.blank_scene(), |scene, finished| {
                finished.with_page_marks(scene)
            })
    }

    /// The solution, unless this is a contact sheet.
    pub(crate) fn solution(&self) -> Option<&dyn Solved> {
        (!self.settings.page.sheet).then(|| &*self.solved[0].0)
    }

    pub(crate) fn document(&self) -> Document {
        self.recipe.document(
            self.solved
                .iter()
                .map(|(solved, _)| solved.to_saved())
                .collect(),
        )
    }

    pub(crate) fn make(recipe: &Recipe, reuse: Option<Reuse>, progress: &Progress) -> Result<Self> {
        let (recipe, settings) = recipe.resolve()?;
        let page = &settings.page;
        // An impossible size or margin is refused before the solving, which may be slow.
        if page.size.is_some() {
            DrawContext::new(page, 0)?;
        }
        if page.best.is_some() {
            return Self::make(&recipe.with_best_seeds(reuse, progress)?, reuse, progress);
        }
        if let Some(seeds) = page.seeds.clone() {
            return Self::sheet(recipe, settings, seeds, reuse, progress);
        }
        let own_painter = recipe
            .own_style
            .as_ref()
            .map(OwnStyle::painter)
            .transpose()?;
        let mut solver_warnings = Vec::new();
        let (solved, solver_warnings) = match reuse {
            Some(Reuse::Made(made))
                if recipe.agrees(&made.recipe, Affects::Fit)
                    && settings.mode.accepts(&*made.solved[0].0) =>
            {
                made.solved[0].clone()
            }
            Some(Reuse::Saved(saved)) => (
                settings
                    .mode
                    .solve(saved.solution_for(&recipe), &mut solver_warnings, progress)?,
                solver_warnings,
            ),
            Some(Reuse::Made(_)) | None => (
                settings.mode.solve(None, &mut solver_warnings, progress)?,
                solver_warnings,
            ),
        };
        let mut warnings = [&recipe.reader.warnings[..], &solver_warnings].concat();
        let mut context = DrawContext::new(page, solved.default_side(page))?;
        let walk_settings = settings.mode.walk_settings();
        let mut caption = Caption::beside(
            &mut context,
            page,
            walk_settings.and_then(|walk| walk.drawn_aspect()),
            &mut warnings,
        )?;
        let has_shape_marks = page.shape_tint.or(page.shape_outline).is_some()
            || page.caption_place == CaptionPlace::Center;
        let marked_shape = walk_settings
            .and_then(|walk| walk.filled.as_deref())
            .filter(|_| has_shape_marks);
        marked_shape.inspect(|shape| ShapeMarks::reserve(shape, page, &mut context));
        warnings.extend(page.contrast_warning(solved.cells().is_some()));
        let on_ground = DrawContext {
            background: page.ground(),
            transparent: context.transparent && !page.is_on_tint,
            ..context.clone()
        };
        let builtin_art = settings
            .mode
            .art(solved.clone(), on_ground.clone(), &mut warnings)?;
        let shape_marks = marked_shape
            .map(|shape| ShapeMarks::new(shape, page, &context, &*builtin_art))
            .unwrap_or_default();
        if let Some(label) = shape_marks.label {
            caption = Caption::on_label(label, &on_ground, page, &mut warnings)?;
        }
        if page.is_cut {
            refuse_small_cut(
                context.page,
                [builtin_art.small_letter_height(), caption.letter_height],
            )?;
        }
        let with_art = |settings, art| Self {
            recipe: recipe.clone(),
            settings,
            solved: vec![(solved.clone(), solver_warnings.clone())],
            context: context.clone(),
            art,
            builtin_art: builtin_art.clone(),
            warnings: warnings.clone(),
            plot_distances: OnceLock::new(),
        };
        let art: Arc<dyn Art> = match own_painter {
            Some(paint) => Arc::new(own::OwnArt {
                plain: with_art(recipe.resolve()?.1, builtin_art.clone()),
                paint,
            }),
            None => builtin_art.clone(),
        };
        let art = Arc::new(FinishedArt {
            art,
            shape_marks,
            caption,
            is_cut: page.is_cut,
            loops: page.loops,
            context: context.clone(),
        });
        Ok(with_art(settings, art))
    }

    fn sheet(
        recipe: Recipe,
        settings: Settings,
        seeds: Vec<u64>,
        reuse: Option<Reuse>,
        progress: &Progress,
    ) -> Result<Self> {
        if !settings.page.sheet {
            refuse!(
                "one artwork has one seed; set \"sheet\" to put these seeds on a contact sheet, or make an artwork for each"
            );
        }
        if seeds.len() > MAX_SHEET_SEEDS {
            refuse!(
                "a contact sheet holds at most {MAX_SHEET_SEEDS} seeds; use a shorter range of {SEEDS}"
            );
        }
        let task = progress.task("solving", seeds.len());
        let make = |&seed: &u64| {
            task.advance()
                .and_then(|()| Self::make(&recipe.clone().seed(seed), reuse, &progress.silenced()))
        };
        let first = make(&seeds[0])?;
        let max_seeds = MAX_SHEET_CELLS
            / first
                .walk()
                .map_or(first.cells().len().max(1), |walk| walk.path.len());
        if seeds.len() > max_seeds {
            refuse!(
                "a contact sheet of a walk this long holds at most {max_seeds} seeds; use a shorter range of {SEEDS}, or leave out {SHEET}"
            );
        }
        let mut tiles = vec![first];
        tiles.extend(parallel::try_map(seeds.len() - 1, |index| {
            make(&seeds[index + 1])
        })?);

        let mut context = DrawContext::new(&settings.page, Sheet::default_side(seeds.len()))?;
        // The tiles show their bleed, but the sheet has none, since it will not be trimmed.
        context.page = settings.page.page(Sheet::default_side(seeds.len()))?;
        let art = Arc::new(Sheet::new(
            &context,
            tiles[0].context.page,
            seeds
                .into_iter()
                .zip(tiles.iter().map(|tile| tile.art.clone()))
                .collect(),
        )?);
        let warnings = tiles[0].warnings.clone();
        let solved = tiles.into_iter().flat_map(|tile| tile.solved).collect();
        Ok(Self {
            recipe,
            settings,
            solved,
            context,
            builtin_art: art.clone(),
            art,
            warnings,
            plot_distances: OnceLock::new(),
        })
    }

    /// The document's title: the user's text, if there is one and the file may hold it, or else the mode and the seed.
    pub(crate) fn title(&self, saving: &SaveOptions) -> String {
        let named = || format!("Wayword {} {}", self.recipe.mode, self.seed_label());
        let text = self.settings.mode.text().filter(|_| !saving.without_recipe);
        text.map_or_else(named, |text| text.trim().to_owned())
    }

    /// The seed, or a sheet's seeds, as they go into a file's name.
    pub(crate) fn seed_label(&self) -> String {
        let page = &self.settings.page;
        page.seeds.as_ref().map_or(page.seed.to_string(), |seeds| {
            format!("sheet-{}-{}", seeds[0], seeds[seeds.len() - 1])
        })
    }

    /// The artwork's default file name.
    pub(crate) fn file_name(&self, format: Format) -> String {
        let name = self
            .recipe
            .own_style
            .as_ref()
            .map_or(self.recipe.mode.to_string(), OwnStyle::file_stem);
        format!("{name}-{}.{format}", self.seed_label())
    }
}

/// Refuses letters that could not be weeded, and names a size that would do. `letter_heights` are in pixels.
fn refuse_small_cut(page: Page, letter_heights: [Option<f64>; 2]) -> Result<()> {
    /// The size that is named is this much larger than it has to be, since another page may give other rows.
    const HEADROOM: f64 = 1.15;
    let paper = page.millimetres();
    let height = letter_heights
        .into_iter()
        .flatten()
        .fold(f64::MAX, f64::min)
        / page.size().width
        * paper.width;
    if height < MIN_CUT_CAPITALS {
        let wanted = (paper * HEADROOM * MIN_CUT_CAPITALS / height).ceil();
        refuse!(
            "the smaller letters are {height:.1} mm tall, and a cutter needs {MIN_CUT_CAPITALS} mm; use {SIZE} {}x{}mm, or a shorter text",
            wanted.width,
            wanted.height
        );
    }
    Ok(())
}

impl std::fmt::Debug for Artwork {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Artwork")
            .field("recipe", &self.recipe)
            .finish_non_exhaustive()
    }
}

impl Walk {
    /// Solves a text, or a walk whose method is self-avoiding, without preparing any picture of it.
    pub fn new(recipe: &Recipe) -> Result<Self> {
        let (_, Settings { page, mode }) = recipe.resolve()?;
        let solved = (mode.has_walk() && page.seeds.is_none())
            .then(|| mode.solve(None, &mut Vec::new(), &Progress::default()));
        match solved
            .transpose()?
            .as_ref()
            .and_then(|solved| solved.walk())
        {
            Some(walk) => Ok(walk.clone()),
            None => refuse!(
                "this recipe has no one self-avoiding walk; use a text, or a walk with \"method\" set to backtrack, hilbert, maze or dimer"
            ),
        }
    }
}
