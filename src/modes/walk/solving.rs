//! What is solved, saved and drawn for the walk's settings.

use std::any::Any;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::cloud::{CloudArt, MAX_LISTED_STEPS};
use super::drunkard::Drunkards;
use super::portrait::{ColorBy, Crowded, PictureArt, Tone};
use super::settings::{Layout, STEPS};
use super::styles::Draw;
use crate::art::{Art, Framed, Look, Style, frame_of, usual_side};
use crate::base::{Progress, Result, grouped, refuse};
use crate::export::Format;
use crate::modes::course::{Course, kept_walk};
use crate::modes::portrait::{DETAIL, Portrait};
use crate::modes::spec::{Kept, ModeSettings, Solved, no_characters, own};
use crate::saved::damaged;
use crate::saved::values::{load_thread, save_thread, save_walk};
use crate::settings::{PageSettings, Param};
use crate::walk::flow::{Sowing, Thread};
use crate::walk::{Method, Place, Plan, Walk};

const PIXELS_A_CELL: f64 = 7.0;

/// In pitches.
pub const USUAL_FLOW_LENGTH: u64 = 1500;
const PIXELS_A_STRAND: f64 = 10.0;
const PORTRAIT_PIXELS_A_STRAND: f64 = 14.0;

pub struct Settings {
    pub layout: Layout,
    pub style: Style<Draw>,
    /// Always there for a random walk.
    pub steps: Option<u64>,
    pub walkers: u64,
    pub tone: Tone,
    pub by: ColorBy,
    pub course: Course,
}

impl Settings {
    fn crowding(&self) -> Option<&Portrait> {
        self.course
            .portrait
            .as_ref()
            .filter(|_| self.tone == Tone::Density)
    }

    fn thread(
        &self,
        kept: Option<Kept>,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Thread> {
        // A plot's line was crowded for its pen.
        if let Some(kept) = kept.filter(|kept| kept.solved["aim"].is_null()) {
            return load_thread(&kept.solved["thread"]).map_err(damaged);
        }
        let (course, area) = (
            &self.course,
            self.course
                .portrait
                .as_ref()
                .map(|portrait| portrait.detail)
                .or(self.steps)
                .unwrap_or(USUAL_FLOW_LENGTH)
                .max(4) as f64,
        );
        let (stencil, sowing) = (
            course.stencil(),
            Sowing {
                area,
                aspect: course.aspect(),
                opening: 0.0,
                attempt: 0,
            },
        );
        let length = if course.portrait.is_some() {
            &DETAIL as &Param
        } else {
            &STEPS
        };
        let Some(thread) = Thread::grow(
            &course.plan(None, Place::TopLeft),
            stencil.as_ref(),
            sowing,
            progress,
            |_| {},
        )?
        else {
            refuse!(
                "the shape is too thin for so short a line; use more {length}, or a bolder silhouette"
            );
        };
        notes.extend(stencil.and(thread.roughness(format_args!("more {length}"))));
        Ok(thread)
    }
}

impl Solved for Thread {
    fn keep(&self) -> Json {
        json!({ "thread": save_thread(self) })
    }

    fn usual_side(&self, page: &PageSettings) -> u32 {
        usual_side(
            page,
            frame_of(self.bounds()),
            if page.proportions.is_some() {
                PORTRAIT_PIXELS_A_STRAND
            } else {
                PIXELS_A_STRAND
            },
        )
    }
}

impl ModeSettings for Settings {
    fn solve(
        &self,
        kept: Option<Kept>,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let course = &self.course;
        if let Some(portrait) = self.crowding() {
            return Ok(Arc::new(Crowded::solve(course, portrait, kept, notes)?));
        }
        if let (Method::Random, Some(steps)) = (course.method, self.steps) {
            return Ok(Arc::new(Drunkards::release(
                course.page.seed,
                self.walkers as u32,
                steps,
                progress,
            )?));
        }
        if self.layout == Layout::Flow {
            return Ok(Arc::new(self.thread(kept, notes, progress)?));
        }
        let find = || {
            let outline = course.outline();
            let plan = course.plan(outline.as_deref(), Place::TopLeft);
            Plan {
                cells: self
                    .steps
                    .map_or_else(|| plan.usual_length(), |steps| steps as usize + 1),
                ..plan
            }
            .solve(notes)
        };
        Ok(Arc::new(
            course.framed(kept_walk(kept)?.map_or_else(find, Ok)?),
        ))
    }

    fn art(
        &self,
        solved: Arc<dyn Solved>,
        mut look: Look,
        notes: &mut Vec<String>,
    ) -> Result<Arc<dyn Art>> {
        if let Some(canvas) = self.course.canvas(&mut look) {
            let thread = match self.tone {
                Tone::Width => own(solved)?,
                Tone::Density => own::<Crowded>(solved)?.thread.clone(),
            };
            return Ok(Arc::new(PictureArt::new(
                &thread,
                self.tone,
                self.by,
                &canvas,
                &self.course,
                look,
            )?));
        }
        Ok(match self.style.draw {
            Draw::Cloud(tones) => Arc::new(CloudArt::new(tones, own(solved)?, look, notes)?),
            Draw::Line(_, draw) if self.layout == Layout::Flow => {
                draw(own(solved)?, &self.course, look)?
            }
            Draw::Line(draw, _) => draw(own(solved)?, &self.course, look),
        })
    }

    fn accepts(&self, solved: &dyn Solved) -> bool {
        let made_for = (solved as &dyn Any)
            .downcast_ref::<Crowded>()
            .map(|crowded| crowded.aim.clone());
        made_for
            == self
                .crowding()
                .map(|portrait| Crowded::aim(&self.course, portrait))
    }

    fn check_format(&self, format: Format) -> Result<()> {
        let steps = self.steps.unwrap_or(0).saturating_mul(self.walkers);
        if format == Format::Json
            && self.course.method == Method::Random
            && steps > MAX_LISTED_STEPS
        {
            refuse!(
                "JSON holds every step, up to a limit of {}; use fewer {STEPS}, or save a picture",
                grouped(MAX_LISTED_STEPS)
            );
        }
        no_characters(format)
    }

    fn has_walk(&self) -> bool {
        self.course.method != Method::Random && self.layout == Layout::Grid
    }
}

impl Solved for Drunkards {
    /// A random walk is wholly given by its seed.
    fn keep(&self) -> Json {
        json!({})
    }
}

impl Solved for Framed {
    fn keep(&self) -> Json {
        json!({ "walk": save_walk(&self.walk) })
    }

    fn usual_side(&self, page: &PageSettings) -> u32 {
        usual_side(page, self.frame, PIXELS_A_CELL)
    }

    fn walk(&self) -> Option<&Walk> {
        Some(&self.walk)
    }
}
