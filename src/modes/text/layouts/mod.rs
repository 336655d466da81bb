//! The ways to place a text on a page.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::fit::Fit;
use super::repeat::Repeat;
use super::typeset::Typeset;
use crate::art::Look;
use crate::base::{Progress, Result, listed};
use crate::modes::course::Course;
use crate::modes::spec::{Kept, Solved};
use crate::text::{Case, Cells, Font, Lettering};
use crate::walk::Method;

/// What a layout is asked for.
pub struct Brief {
    pub text: Arc<str>,
    pub case: Case,
    pub font: Option<Font>,
    pub repeat: Repeat,
    pub upright: bool,
    pub highlight: Option<Arc<str>>,
    pub course: Course,
}

impl Brief {
    pub fn cells(&self) -> Result<Cells> {
        let cells = Cells::new(&self.text, self.case)?;
        let copies = self
            .repeat
            .copies(cells.len(), self.course.outline().as_deref());
        cells.repeated(copies)
    }

    /// Which of the words that begin at `starts` are highlighted.
    pub fn marked(&self, cells: &Cells, starts: &[usize]) -> Result<Vec<bool>> {
        super::highlight::marked(self.highlight.as_deref(), cells, starts)
    }

    pub fn lettering(&self) -> Result<Lettering> {
        let page = &self.course.page;
        let face = self
            .font
            .as_ref()
            .map(|font| font.face(page.world))
            .transpose()?;
        Ok(Lettering {
            face,
            single_stroke: page.medium.is_pen(),
            has_ornament: self.repeat != Repeat::ONCE,
            world: page.world,
        })
    }
}

type Notes = Vec<String>;
type Solve = fn(&Brief, Option<Kept>, &mut Notes, &Progress) -> Result<Arc<dyn Solved>>;
type Set = fn(&Brief, Arc<dyn Solved>, Fit, &Look, &mut Notes) -> Result<Typeset>;

#[derive(Clone, Copy)]
pub struct Layout {
    pub name: &'static str,
    /// Whether it is a [`crate::Walk`], with one cell for each of the text's.
    pub has_walk: bool,
    /// Whether it leaves the grid.
    pub flows: bool,
    /// Unless the user gives another.
    pub case: Case,
    pub methods: &'static [Method],
    pub solve: Solve,
    pub set: Set,
}

listed!(LAYOUT: Layout = grid, words, flow);
