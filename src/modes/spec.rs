//! What a mode has to provide.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::base::{Error, Progress, Result, refuse};
use crate::draw::{Art, DEFAULT_SIDE, DrawContext};
use crate::export::Format;
use crate::palette::builtin;
use crate::settings::{Conflicts, PageSettings, Section, Values};
use crate::solve::Walk;
use crate::text::Cells;

pub struct Spec {
    /// For its command's help: what it does, and arguments to try.
    pub about: &'static str,
    pub example: &'static str,
    /// The example that opens it in the studio.
    pub sketch: &'static str,
    pub params: &'static [Section],
    pub conflicts: fn(&Values, &mut Conflicts),
    /// Whether there is a search to show.
    pub backtracks: fn(&Values) -> bool,
    /// That of the style.
    pub palette: fn(&Values) -> builtin::Named,
    /// Gives an artwork of a format version the settings that keep it as it was, where a default has changed since.
    pub upgrade: fn(&mut Values, u64),
    /// This is given no values that conflict.
    pub resolve: fn(&mut Values, &mut PageSettings) -> Result<Box<dyn ModeSettings>>,
}

pub trait ModeSettings: Send + Sync {
    /// Knows no colours and no pixels.
    fn solve(
        &self,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>>;

    fn art(
        &self,
        solved: Arc<dyn Solved>,
        context: DrawContext,
        warnings: &mut Vec<String>,
    ) -> Result<Arc<dyn Art>>;

    fn check_format(&self, format: Format) -> Result<()> {
        no_characters(format)
    }

    /// Whether what was solved still serves, though something that it knows nothing of has changed.
    fn accepts(&self, _: &dyn Solved) -> bool {
        true
    }

    /// Whether solving gives a [`Walk`].
    fn has_walk(&self) -> bool {
        false
    }

    /// The user's own words, which documents take as their title.
    fn text(&self) -> Option<&str> {
        None
    }
}

pub fn no_characters(format: Format) -> Result<()> {
    if format == Format::Txt {
        refuse!("only a voyage has a .txt chart; use .png, .svg, .pdf or .json");
    }
    Ok(())
}

pub trait Solved: Any + Send + Sync {
    /// What has to be saved beside the recipe.
    fn to_saved(&self) -> Json;

    /// The page's shorter side when no size is given.
    fn default_side(&self, _: &PageSettings) -> u32 {
        DEFAULT_SIDE
    }

    /// The result, in words.
    fn report(&self) -> Option<String> {
        None
    }

    fn walk(&self) -> Option<&Walk> {
        None
    }

    fn cells(&self) -> Option<&Cells> {
        None
    }
}

/// What a mode solved, as its own type again.
pub fn downcast<T: Solved>(solved: Arc<dyn Solved>) -> Result<Arc<T>> {
    (solved as Arc<dyn Any + Send + Sync>)
        .downcast()
        .map_err(|_| Error::failure("the style cannot draw what was solved"))
}

/// What [`Solved::to_saved`] gave for an earlier form of the same recipe.
#[derive(Clone, Copy)]
pub struct SavedSolution<'a> {
    pub solved: &'a Json,
    /// Nothing has changed that could excuse its not fitting.
    pub must_fit: bool,
}
