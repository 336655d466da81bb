//! An artwork: a recipe, solved and ready to draw or save.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::art::{self, Art, Look};
use crate::base::Progress;
use crate::base::{Result, refuse};
use crate::embedded;
use crate::export::Target;
use crate::recipe::saved::Saved;
use crate::recipe::{Margin, Mode, Recipe};
use crate::saving::{self, Format, Saving};
use crate::scene::{Raster, Scene, View, unpremultiply};
use crate::solved::{Kept, Solved};
use crate::walk::Walk;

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
    /// One, or one for each seed of a contact sheet.
    pub(crate) solved: Vec<Solved>,
    pub(crate) look: Look,
    pub(crate) art: Arc<dyn Art>,
    warnings: Vec<String>,
}

impl Artwork {
    /// Solves a recipe. With no seed, it picks one.
    pub fn new(recipe: &Recipe) -> Result<Self> {
        Self::make(recipe.clone(), None, &Progress::default())
    }

    /// Reopens a PNG, SVG, PDF or JSON file that Wayword saved.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let saved = embedded::read(path.as_ref())?;
        Self::make(saved.recipe.clone(), Some(&saved), &Progress::default())
    }

    /// Saves it in the format that the extension names: `png`, `svg`, `pdf`, `json`, `gif`, `mp4`, or
    /// `txt` for a voyage. Missing folders are made, and the file appears whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let target = Target::exactly(path.as_ref());
        Saving::default().check(&self.recipe, &target)?;
        saving::save(self, &target, &Saving::default(), &Progress::default()).map(drop)
    }

    /// Its recipe, with the seed and the defaults filled in.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// What a user would want to be told, such as colours that will be hard to read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Its self-avoiding walk, if it has one.
    pub fn walk(&self) -> Option<&Walk> {
        match &self.solved[..] {
            [Solved::Text(_, walk) | Solved::Line(walk)] => Some(walk),
            _ => None,
        }
    }

    /// What each cell of a text's walk holds: one character, or `" "` between words.
    /// Other artworks have none.
    pub fn cells(&self) -> Vec<&str> {
        match &self.solved[..] {
            [Solved::Text(cells, _)] => cells.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The sRGB colour of each of [`Self::cells`].
    pub fn colors(&self) -> Vec<[u8; 3]> {
        self.art.cell_colors().into_iter().map(|color| color.rgb).collect()
    }

    /// The sRGB colour of the page, or `None` if it is transparent.
    pub fn background(&self) -> Option<[u8; 3]> {
        self.look.background().map(|color| color.rgb)
    }

    /// The page's width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.look.page.width, self.look.page.height]
    }

    /// The picture when `progress` of it is drawn, from 0 to 1, as rows of RGBA that is not
    /// premultiplied. This takes four bytes a pixel, whereas [`Self::save`] streams.
    pub fn pixels(&self, progress: f64) -> Vec<u8> {
        let mut pixels = Raster::new(&self.scene(progress), View::whole(self.look.page)).pixels();
        pixels.iter_mut().for_each(|pixel| *pixel = unpremultiply(*pixel));
        pixels.into_flattened()
    }

    pub(crate) fn scene(&self, progress: f64) -> Scene {
        self.art.draw(if progress.is_nan() { 1.0 } else { progress.clamp(0.0, 1.0) })
    }

    pub(crate) fn saved(&self) -> Saved {
        Saved { recipe: self.recipe.clone(), solved: self.solved.iter().map(Solved::keep).collect() }
    }

    /// Solves and prepares a recipe, keeping what was solved `earlier` if nothing that bears on it has changed.
    pub(crate) fn make(recipe: Recipe, earlier: Option<&Saved>, progress: &Progress) -> Result<Self> {
        recipe.check()?;
        let recipe = recipe.with_defaults();
        // A size or a margin that cannot be had is refused before the solving, not after it.
        if recipe.size.is_some() {
            recipe.margin.unwrap_or(Margin::USUAL).pixels(recipe.page(0)?)?;
        }
        if recipe.seeds.is_some() {
            return Self::sheet(recipe, earlier, progress);
        }
        let kept = earlier.and_then(|earlier| {
            let index = earlier
                .recipe
                .seeds
                .clone()
                .map_or(Some(0), |mut seeds| seeds.position(|seed| Some(seed) == recipe.seed))?;
            let alike = recipe.solves_like(&Recipe {
                seeds: None,
                seed: earlier.recipe.seed.or(recipe.seed),
                ..earlier.recipe.clone()
            });
            let reworded = (&recipe.text, recipe.case) != (&earlier.recipe.text, earlier.recipe.case);
            alike.then(|| Kept { solved: &earlier.solved[index], reworded })
        });
        let mut notes = Vec::new();
        let solved = Solved::new(&recipe, kept, &mut notes, progress)?;
        Self::dress(recipe, solved, notes)
    }

    /// Prepares the drawing of something already solved.
    pub(crate) fn dress(recipe: Recipe, solved: Solved, notes: Vec<String>) -> Result<Self> {
        let mut warnings = [recipe.reader.notes.clone(), notes].concat();
        let look = Look::new(&recipe, art::usual_side(&recipe, &solved), &mut warnings)?;
        let art = art::prepare(&recipe, &solved, &look, &mut warnings)?;
        Ok(Self { recipe, solved: vec![solved], look, art, warnings })
    }

    fn sheet(recipe: Recipe, earlier: Option<&Saved>, progress: &Progress) -> Result<Self> {
        let seeds: Vec<u64> = recipe.seeds.clone().into_iter().flatten().collect();
        if !recipe.is_sheet() {
            refuse!(
                "one artwork has one seed; set \"sheet\" to put these seeds on a contact sheet, or make an artwork for each"
            );
        }
        if seeds.len() > MAX_SHEET_SEEDS {
            refuse!("a contact sheet holds at most {MAX_SHEET_SEEDS} seeds; use a shorter range of --seeds");
        }
        let task = progress.task("solving", seeds.len());
        let make = |&seed: &u64| {
            task.advance().and_then(|()| Self::make(recipe.clone().seed(seed), earlier, &progress.silenced()))
        };
        let first = make(&seeds[0])?;
        let most = MAX_SHEET_CELLS / first.walk().map_or(1, |walk| walk.path.len());
        if seeds.len() > most {
            refuse!(
                "a contact sheet of a walk this long holds at most {most} seeds; use a shorter range of --seeds, or leave out --sheet"
            );
        }
        let mut tiles = vec![first];
        tiles.extend(seeds[1..].par_iter().map(make).collect::<Result<Vec<_>>>()?);

        let look = Look::new(&recipe, art::Sheet::usual_side(seeds.len()), &mut Vec::new())?;
        let art = art::Sheet::new(&look, seeds.into_iter().zip(tiles.iter().map(|tile| tile.art.clone())).collect())?;
        let warnings = tiles[0].warnings.clone();
        let solved = tiles.into_iter().flat_map(|tile| tile.solved).collect();
        Ok(Self { recipe, solved, look, art: Arc::new(art), warnings })
    }

    /// What documents are called: the user's text, where there is one.
    pub(crate) fn title(&self) -> String {
        match (&self.recipe.text, self.recipe.mode) {
            (Some(text), Mode::Text) => text.trim().to_owned(),
            (_, mode) => format!("Wayword {mode} {}", self.seed_label()),
        }
    }

    /// The seed, or a sheet's seeds, as they go into a file's name.
    pub(crate) fn seed_label(&self) -> String {
        self.recipe.seed.map_or_else(
            || format!("sheet-{}", self.recipe.get("seeds").unwrap_or_default().replace("..", "-")),
            |seed| seed.to_string(),
        )
    }

    /// What its file is called when the user does not say.
    pub(crate) fn file_name(&self, format: Format) -> String {
        format!("{}-{}.{format}", self.recipe.mode, self.seed_label())
    }
}

impl std::fmt::Debug for Artwork {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Artwork").field("recipe", &self.recipe).finish_non_exhaustive()
    }
}
