//! What a user asks for, as it is typed. The command line and the studio both make their artworks from a `Request`,
//! so the command that the studio shows makes the same picture.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::artwork::{OwnStyle, Recipe, Reuse, Saved};
use crate::base::{Result, quoted, refuse};
use crate::input::name_of;
use crate::modes::Mode;
use crate::modes::text::{BUILT_IN_STYLE_PARAMS, FILE, PRESET, Preset, TEXT, VERBATIM};
use crate::settings::{ENCODING, Param, SIZE};

#[derive(Clone)]
pub struct Request {
    pub mode: Mode,
    /// The artwork that is being made again, and where it was found.
    pub redoing: Option<(PathBuf, Arc<Saved>)>,
    /// The recipe that a sketch starts from.
    pub defaults: Option<Arc<Recipe>>,
    pub own_style: Option<OwnStyle>,
    /// The typed values, by parameter name.
    pub typed: BTreeMap<&'static str, String>,
}

impl Request {
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            redoing: None,
            defaults: None,
            own_style: None,
            typed: BTreeMap::new(),
        }
    }

    /// A request that starts from a sketch's recipe, whose values give way to any typed ones that conflict with them.
    #[cfg(feature = "window")]
    pub fn with_defaults(mut recipe: Recipe) -> Self {
        recipe.overridable = recipe.values.0.keys().copied().collect();
        Self {
            defaults: Some(Arc::new(recipe.clone())),
            ..Self::new(recipe.mode)
        }
    }

    pub fn redo(path: &Path, saved: Saved) -> Self {
        let mode = saved.recipe.mode;
        Self {
            redoing: Some((path.to_owned(), Arc::new(saved))),
            ..Self::new(mode)
        }
    }

    pub fn reuse(&self) -> Option<Reuse<'_>> {
        self.redoing.as_ref().map(|(_, saved)| Reuse::Saved(saved))
    }

    pub fn get(&self, param: &Param) -> Option<&str> {
        self.typed.get(param.name).map(String::as_str)
    }

    pub fn has(&self, param: &Param) -> bool {
        self.get(param).is_some()
    }

    /// The typed parameters and their values, in the order in which they are applied.
    pub fn given(&self) -> impl Iterator<Item = (&'static Param, &str)> {
        self.mode
            .params()
            .filter_map(|param| Some((param, self.get(param)?)))
    }

    /// Gives a sketch's defaults to the parameters that have been left out.
    pub fn fill_in(&mut self, defaults: &[(&str, &str)]) -> Result<()> {
        for &(name, value) in defaults {
            let param = self.mode.param(name)?;
            if !self
                .given()
                .any(|(given, _)| given == param || given.is_alternative_to(param))
            {
                self.typed.insert(param.name, value.to_owned());
            }
        }
        Ok(())
    }

    /// The parameters that are to be read from standard input.
    pub fn piped(&self) -> impl Iterator<Item = &'static Param> {
        self.given()
            .filter(|&(param, value)| value == "-" && param.opens_files())
            .map(|(param, _)| param)
    }

    /// The recipe before any typed value is applied.
    pub fn base(&self) -> Recipe {
        let saved = self.redoing.as_ref().map(|(_, saved)| &saved.recipe);
        let mut recipe = saved
            .or(self.defaults.as_deref())
            .cloned()
            .unwrap_or_else(|| Recipe::new(self.mode));
        if saved.is_some()
            && self
                .get(&PRESET)
                .is_some_and(|name| matches!(Preset::named(name), Ok(Some(_))))
        {
            super::redo::keep_only_content(&mut recipe);
        }
        self.own_style
            .iter()
            .cloned()
            .fold(recipe, Recipe::drawn_by)
    }

    /// Whether `param` has no effect because a sketch's own style draws the artwork.
    pub fn is_ignored_by_style(&self, param: &Param) -> bool {
        self.own_style.is_some() && BUILT_IN_STYLE_PARAMS.contains(&param)
    }

    /// Builds the recipe by parsing every typed value and reading the files that they name.
    pub fn recipe(&self) -> Result<Recipe> {
        if let Some((rival, _)) = self.given().find(|(rival, _)| {
            self.given()
                .any(|(param, _)| rival.is_alternative_to(param))
        }) {
            refuse!("there is both a TEXT and a {rival}; give only one");
        }
        if let Some((param, _)) = self
            .given()
            .find(|(param, _)| self.is_ignored_by_style(param))
        {
            refuse!(
                "{param} is for the built-in styles, and this sketch has its own; leave it out"
            );
        }
        if self.piped().count() > 1 {
            refuse!("standard input (-) can be read only once; name a file for the other input");
        }
        self.typed
            .keys()
            .try_for_each(|name| self.mode.param(name).map(drop))?;
        let mut recipe = self.base();
        self.given()
            .try_for_each(|(param, value)| recipe.set(param, value))?;
        if self.has(&ENCODING) && !recipe.reader.decoded_any {
            refuse!("{ENCODING} is for text files, and none is read; leave it out, or name a file");
        }
        if recipe.reader.is_verbatim && !self.has(&FILE) {
            refuse!(
                "{VERBATIM} is for a text that is read with {FILE}, and a typed text is always kept whole; leave it out"
            );
        }
        if let Some(text) = self
            .get(&TEXT)
            .filter(|&text| text == "-" || Path::new(text).is_file())
        {
            let warning = format!(
                "spelling {} itself; to spell what is in {}, use {FILE} {text}",
                quoted(text),
                name_of(text)
            );
            recipe.reader.warnings.push(warning);
        }
        if let Some((typed, size)) = self.get(&SIZE).zip(recipe.values.get(&SIZE)) {
            recipe.reader.warnings.extend(size.doubt(typed));
        }
        if let Some((_, saved)) = &self.redoing {
            super::redo::adapt(&mut recipe, saved, self);
        }
        Ok(recipe)
    }
}
