//! Parameters that cannot be honoured together. None is ever ignored.

use super::{Animation, Mode, Param, Recipe, Style};
use crate::base::Choice;
use crate::base::{Error, Result};
use crate::walk::Method;

struct Conflict {
    /// Taking away any one of these would settle it.
    between: Vec<&'static str>,
    message: String,
}

fn conflict(between: &[&'static str], message: impl Into<String>) -> Option<Conflict> {
    Some(Conflict { between: between.to_vec(), message: message.into() })
}

impl Recipe {
    pub(crate) fn check(&self) -> Result<()> {
        self.first_conflict().map_or(Ok(()), |conflict| Err(Error::input(conflict.message)))
    }

    /// Clears the parameters that conflict with those that the user `insists` on, and names them.
    pub(crate) fn give_way(&mut self, insists: impl Fn(&str) -> bool) -> Vec<&'static str> {
        let mut cleared = Vec::new();
        while let Some(name) = self
            .first_conflict()
            .and_then(|conflict| conflict.between.into_iter().find(|name| !insists(name) && !cleared.contains(name)))
        {
            if let Ok(Param { field: Some(field), .. }) = Param::named(name, self.mode) {
                (field.clear)(self);
            }
            cleared.push(name);
        }
        cleared
    }

    /// The parameters that the method has no use for.
    pub(crate) fn unhonoured(&self) -> &'static [&'static str] {
        match self.method() {
            Method::Random => &["shape", "invert", "grid", "fill", "start", "straightness"],
            Method::Backtrack | Method::Maze => &["walkers"],
            Method::Hilbert => &["walkers", "shape", "invert", "fill", "straightness"],
            Method::Dimer => &["walkers", "shape", "invert", "grid", "fill", "start", "straightness"],
        }
    }

    fn first_conflict(&self) -> Option<Conflict> {
        let (mode, method, style) = (self.mode, self.method(), self.style());
        if !mode.methods().contains(&method) {
            return conflict(
                &["method"],
                "--method random crosses itself and cannot spell a text; use backtrack, hilbert, maze or dimer",
            );
        }
        // One walker, or a Hilbert curve's full grid, is only what the method does anyway.
        let is_moot = |name| {
            (name == "walkers" && self.walkers == Some(1))
                || (name == "fill" && method == Method::Hilbert && self.fill == Some(1.0))
        };
        if let Some(&name) = self.unhonoured().iter().find(|&&name| self.get(name).is_some() && !is_moot(name)) {
            let able = if name == "walkers" { Method::Random } else { Method::Backtrack };
            return conflict(
                &[name],
                format!("--method {method} cannot honour --{name}; leave it out, or use --method {able}"),
            );
        }
        if !self.styles().contains(&style) {
            let what =
                if mode.styles().contains(&style) { format!("--method {method}") } else { format!("`wayword {mode}`") };
            let names: Vec<&str> = self.styles().iter().map(|style| style.name()).collect();
            return conflict(&["style"], format!("{what} has no --style {style}; use {}", names.join(", ")));
        }
        if self.is_plotted() && matches!(style, Style::Density | Style::Dots) {
            return conflict(
                &[],
                format!("--style {style} is a cloud of tones, which a pen cannot draw; --style time can be plotted"),
            );
        }
        if self.grid.is_some() && self.fill.is_some() && (mode == Mode::Text || self.steps.is_some()) {
            return conflict(
                &["fill", "grid", "steps"],
                "--grid and the walk's length already decide --fill; leave out --fill or --grid",
            );
        }
        if self.invert == Some(true) && self.shape.is_none() {
            return conflict(&["invert"], "--invert flips a shape, and there is none; add --shape, or leave it out");
        }
        if self.animate == Some(Animation::Search)
            && !(matches!(mode, Mode::Text | Mode::Walk) && method == Method::Backtrack)
        {
            return conflict(
                &["animate"],
                "--animate search shows backtracking; use it with `text` or `walk` and --method backtrack",
            );
        }
        if self.landscape == Some(true) && self.size.as_ref().is_some_and(|size| size.is_square()) {
            return conflict(
                &["landscape", "size"],
                "--landscape cannot turn a square page; leave it out, or give another --size",
            );
        }
        if self.seed.is_some() && self.seeds.is_some() {
            return conflict(&["seeds", "seed"], "--seed and --seeds both choose the seed; leave one out");
        }
        if self.is_sheet() && self.seeds.is_none() {
            return conflict(&["sheet"], "--sheet shows a range of seeds; add one, such as --seeds 1..36");
        }
        None
    }
}
