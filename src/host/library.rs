//! The parts of the public API that touch files.

use std::path::Path;

use super::machine::open;
use super::{Machine, Target, saving};
use crate::artwork::{Artwork, Earlier, Recipe, Saved, Saving};
use crate::base::{Error, Progress, Result};
use crate::input::name_of;
use crate::modes::Mode;

impl Recipe {
    /// A recipe that leaves everything to its default, the seed included.
    pub fn new(mode: Mode) -> Self {
        Self::in_world(mode, &Machine)
    }

    /// A recipe that spells `text`.
    pub fn text(text: &str) -> Self {
        let mut recipe = Self::new(Mode::Text);
        recipe.values.put(&crate::modes::text::TEXT, text.into());
        recipe
    }
}

impl Artwork {
    /// Reopens a PNG, SVG, PDF or JSON file that Wayword saved.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let saved = read_saved(path.as_ref())?;
        Self::make(
            &saved.recipe,
            Some(Earlier::Saved(&saved)),
            &Progress::default(),
        )
    }

    /// Saves it in the format that the extension names: `png`, `svg`, `pdf`, `json`, `gif`, `mp4`, or
    /// `txt` for a voyage. Missing folders are made, and the file appears whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let target = Target::exactly(path.as_ref());
        saving::check(&self.settings, &target, &Saving::default())?;
        saving::save(self, &target, &Saving::default(), &Progress::default()).map(drop)
    }
}

pub fn read_saved(path: &Path) -> Result<Saved> {
    let causes = "only the PNG, SVG, PDF and JSON files that Wayword writes have one, and not with --no-recipe";
    let name = name_of(&path.to_string_lossy());
    find_saved(path)?.ok_or_else(|| {
        Error::input(format!(
            "{name} has no recipe: {causes}; use the file as Wayword wrote it"
        ))
    })
}

/// `None` if the file has no recipe.
pub fn find_saved(path: &Path) -> Result<Option<Saved>> {
    Saved::find(open(path)?, &Machine)
        .map_err(|error| error.within(name_of(&path.to_string_lossy())))
}
