//! The parts of the public API that need this machine: making recipes that can read its files, and opening and saving artworks.

use std::io::Cursor;
#[cfg(feature = "files")]
use std::path::Path;

use super::WORLD;
#[cfg(feature = "files")]
use super::{Target, machine::open, saving};
#[cfg(feature = "files")]
use crate::artwork::SaveOptions;
use crate::artwork::{Artwork, Recipe, Reuse, Saved};
use crate::base::{Error, Progress, Result};
#[cfg(feature = "files")]
use crate::input::name_of;
use crate::modes::Mode;

impl Recipe {
    /// A recipe that leaves everything to its default, the seed included.
    pub fn new(mode: Mode) -> Self {
        Self::in_world(mode, WORLD)
    }

    /// A recipe that spells `text`.
    pub fn text(text: &str) -> Self {
        let mut recipe = Self::new(Mode::Text);
        recipe.values.put(&crate::modes::text::TEXT, text.into());
        recipe
    }
}

impl Artwork {
    /// Reopens the content of a PNG, SVG, PDF or JSON file that Wayword saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::reopened(&saved_in(bytes, "the file")?)
    }

    fn reopened(saved: &Saved) -> Result<Self> {
        Self::make(
            &saved.recipe,
            Some(Reuse::Saved(saved)),
            &Progress::default(),
        )
    }

    /// Reopens a PNG, SVG, PDF or JSON file that Wayword saved.
    #[cfg(feature = "files")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::reopened(&read_saved(path.as_ref())?)
    }

    /// Saves the artwork in the format that the extension names: `png`, `svg`, `pdf`, `json`, `gif`, `mp4`, or
    /// `txt` for a voyage. Missing folders are made, and the file appears whole or not at all.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let target = Target::exactly(path.as_ref());
        saving::check(&self.settings, &target, &SaveOptions::default())?;
        saving::save(self, &target, &SaveOptions::default(), &Progress::default()).map(drop)
    }
}

fn no_recipe(name: &str) -> Error {
    let causes = "only the PNG, SVG, PDF and JSON files that Wayword writes have one, and not with --no-recipe";
    Error::input(format!(
        "{name} has no recipe: {causes}; use the file as Wayword wrote it"
    ))
}

/// Reads the recipe from a file's content. Error messages call the file `name`.
pub fn saved_in(bytes: &[u8], name: &str) -> Result<Saved> {
    Saved::find(Cursor::new(bytes), WORLD)
        .map_err(|error| error.within(name))?
        .ok_or_else(|| no_recipe(name))
}

#[cfg(feature = "files")]
pub fn read_saved(path: &Path) -> Result<Saved> {
    find_saved(path)?.ok_or_else(|| no_recipe(&name_of(&path.to_string_lossy())))
}

/// The recipe in a file, or `None` if it has none.
#[cfg(feature = "files")]
pub fn find_saved(path: &Path) -> Result<Option<Saved>> {
    Saved::find(open(path)?, WORLD).map_err(|error| error.within(name_of(&path.to_string_lossy())))
}
