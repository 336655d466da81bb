//! The ways to place a text on a page.

mod foundry;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::fit::Fit;
use super::inking::Marks;
use super::repeat::Repeat;
use super::typeset::{End, Typeset};
use crate::art::Look;
use crate::base::{Progress, Result, listed};
use crate::modes::course::Course;
use crate::modes::spec::{Kept, Solved};
use crate::text::{
    BETWEEN_COPIES, Case, Casing, Cells, Font, Lettering, Punctuation, is_punctuation,
};
use crate::walk::Method;

/// What a layout is asked for.
#[derive(Clone)]
pub struct Brief {
    pub text: Arc<str>,
    pub case: Case,
    pub casing: Casing,
    pub font: Option<Font>,
    pub weight: Option<f32>,
    /// Beside the style's usual.
    pub letter_size: f64,
    pub punctuation: Punctuation,
    pub marks: Marks,
    pub layout: Layout,
    pub repeat: Repeat,
    pub upright: bool,
    pub highlight: Option<Arc<str>>,
    pub course: Course,
}

impl Brief {
    /// The cells of some of the text.
    pub fn cut(&self, text: &str) -> Result<Cells> {
        let cut = if self.punctuation == Punctuation::Drop {
            Cells::unpunctuated
        } else {
            Cells::new
        };
        cut(&self.casing.apply(text), Case::Keep)
            .map(|cells| (self.layout.cut)(cells, self.punctuation))
    }

    pub fn cells(&self) -> Result<Cells> {
        let cells = self.cut(&self.text)?;
        let copies = match &self.course.portrait {
            Some(portrait) if self.repeat == Repeat::Auto => (portrait.detail as f64
                / (cells.len() + BETWEEN_COPIES) as f64)
                .round()
                .max(1.0) as usize,
            _ => self
                .repeat
                .copies(cells.len(), self.course.outline().as_deref()),
        };
        cells.repeated(copies)
    }

    /// Which of the words that begin at `starts` are highlighted.
    pub fn marked(&self, cells: &Cells, starts: &[usize]) -> Result<Vec<bool>> {
        let phrases = self
            .highlight
            .as_deref()
            .map(|phrases| self.casing.apply(phrases));
        super::highlight::marked(phrases.as_deref(), cells, starts)
    }

    /// Which of so many places stand in the marks at the text's ends. `cluster` gives what each holds.
    pub fn ends<'a>(&self, places: usize, cluster: impl Fn(usize) -> &'a str) -> Ends {
        let is_letter = |&place: &usize| {
            self.marks == Marks::Plain || !(cluster(place) == " " || is_punctuation(cluster(place)))
        };
        let ends = [
            (0..places).find(is_letter).unwrap_or(0),
            (0..places).rfind(is_letter).unwrap_or(places - 1),
        ];
        Ends((self.marks != Marks::None).then_some(ends))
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
            weight: self.weight,
            single_stroke: page.medium.is_pen(),
            has_ornament: self.repeat != Repeat::ONCE,
            world: page.world,
        })
    }
}

#[derive(Clone, Copy)]
pub struct Ends(Option<[usize; 2]>);

impl Ends {
    fn at(self, place: usize) -> Option<End> {
        let end = self.0?.iter().position(|&end| end == place)?;
        Some([End::First, End::Last][end])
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
    pub punctuation: Punctuation,
    /// What it makes of the cells before it places them.
    pub cut: fn(Cells, Punctuation) -> Cells,
    pub methods: &'static [Method],
    pub solve: Solve,
    pub set: Set,
}

listed!(LAYOUT: Layout = grid, words, flow);
