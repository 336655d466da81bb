//! The ways to place a text on a page.

use std::sync::Arc;

use super::fit::Fit;
use super::typeset::Typeset;
use crate::art::Look;
use crate::base::{Progress, Result, listed};
use crate::modes::course::Course;
use crate::modes::spec::{Kept, Solved};
use crate::text::{Case, Font, Lettering};

/// What a layout is asked for.
pub struct Brief {
    pub text: Arc<str>,
    pub case: Case,
    pub font: Option<Font>,
    pub course: Course,
}

impl Brief {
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
    pub solve: Solve,
    pub set: Set,
}

listed!(LAYOUT: Layout = grid);
