//! What a mode has to provide.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value as Json;

use super::walk_settings::WalkSettings;
use crate::base::{Error, Progress, Result, refuse};
use crate::draw::{Art, DEFAULT_SIDE, DrawContext};
use crate::export::Format;
use crate::palette::builtin;
use crate::settings::{Conflicts, PageSettings, Section, Values};
use crate::solve::Walk;
use crate::text::Cells;

pub struct Spec {
    /// What the mode does, for its command's help.
    pub about: &'static str,
    /// The name of the Cargo example that opens the mode in the studio.
    pub sketch: &'static str,
    pub params: &'static [Section],
    pub conflicts: fn(&Values, &mut Conflicts),
    /// Whether these values select a backtracking search, which `--animate search` can show.
    pub backtracks: fn(&Values) -> bool,
    /// The default palette of the selected style.
    pub palette: fn(&Values) -> builtin::Named,
    /// Sets the values that keep an artwork saved in an older format version unchanged, where a default has changed since.
    pub upgrade: fn(&mut Values, u64),
    /// Turns values into the mode's typed settings. The values have already been checked for conflicts.
    pub resolve: fn(&mut Values, &mut PageSettings) -> Result<Box<dyn ModeSettings>>,
}

pub trait ModeSettings: Send + Sync {
    /// Finds the solution, which depends on neither colours nor pixels.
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
        refuse_txt_format(format)
    }

    /// Whether an earlier solution can be reused after a change to settings that do not normally affect solving.
    fn accepts(&self, _: &dyn Solved) -> bool {
        true
    }

    /// Whether solving gives a [`Walk`].
    fn has_walk(&self) -> bool {
        false
    }

    /// The settings of a mode that can fill a shape or draw a portrait.
    fn walk_settings(&self) -> Option<&WalkSettings> {
        None
    }

    /// The user's own words, which documents take as their title.
    fn text(&self) -> Option<&str> {
        None
    }
}

pub fn refuse_txt_format(format: Format) -> Result<()> {
    if format == Format::Txt {
        refuse!("only a voyage has a .txt chart; use .png, .svg, .pdf or .json");
    }
    Ok(())
}

pub trait Solved: Any + Send + Sync {
    /// The part of the solution that has to be saved along with the recipe.
    fn to_saved(&self) -> Json;

    /// The page's shorter side in pixels, when no size is given.
    fn default_side(&self, _: &PageSettings) -> u32 {
        DEFAULT_SIDE
    }

    /// A summary of the result for the user.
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

/// Converts a solution back to its mode's concrete type.
pub fn downcast<T: Solved>(solved: Arc<dyn Solved>) -> Result<Arc<T>> {
    (solved as Arc<dyn Any + Send + Sync>)
        .downcast()
        .map_err(|_| Error::failure("the style cannot draw what was solved"))
}

/// What [`Solved::to_saved`] gave for an earlier form of the same recipe.
#[derive(Clone, Copy)]
pub struct SavedSolution<'a> {
    pub solved: &'a Json,
    /// Whether a solution that does not fit is an error, because no setting has changed that could explain the mismatch.
    pub must_fit: bool,
}
