//! The walk's parameters, and what is solved and saved for them.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::cloud::CloudArt;
use super::drunkard::{Drunkards, MAX_STEPS, MAX_WALKERS};
use super::styles::Draw;
use crate::art::{Art, Framed, Look, Style};
use crate::base::{Choice, Progress, Result, grouped, refuse, term};
use crate::export::Format;
use crate::modes::course::{self, Course, kept_walk};
use crate::modes::spec::{Kept, ModeSettings, Solved, Spec, no_characters, own};
use crate::saved::values::save_walk;
use crate::settings::kinds::{Count, OneOf};
use crate::settings::{Conflicts, PLOTTER, PageSettings, Values, params};
use crate::walk::{Method, Place, Plan, Walk};

const USUAL_RANDOM_STEPS: u64 = 1_000_000;
/// Over all walkers of a random walk.
const MAX_JSON_STEPS: u64 = 10_000_000;
const PIXELS_A_CELL: f64 = 7.0;

params! {
    /// How it is drawn [default: time for a random walk, and otherwise line]
    STYLE: OneOf<Style<Draw>> = "style", "STYLE", Drawing, Artwork;
    /// How the walk is found
    METHOD: OneOf<Method> = term::METHOD.0, "METHOD", Solving, Artwork or Method::Random;
    /// The steps of each walker, such as 20000 or 1M [default: 1M for a random walk]
    STEPS: Count<1, MAX_STEPS> = term::STEPS.0, "N", Solving, Artwork;
    /// How many random walkers set out from the same point
    WALKERS: Count<1, MAX_WALKERS> = "walkers", "N", Solving, Artwork or 1;
}

pub static SPEC: Spec = Spec {
    about: "Draw a random walk as a cloud, or a self-avoiding one as a line",
    example: "walk --method backtrack --steps 20000 --shape heart",
    sketch: "random_walk",
    params: &[&[&STYLE, &METHOD, &STEPS, &WALKERS], course::PARAMS],
    conflicts,
    backtracks: |values| values.or_usual(&METHOD) == Method::Backtrack,
    palette: |values| style(values).palette,
    resolve: |values, page| {
        let (method, style) = (values.settle(&METHOD), style(values));
        values.put(&STYLE, style);
        let steps = if method == Method::Random {
            Some(values.settle_on(&STEPS, || USUAL_RANDOM_STEPS))
        } else {
            values.get(&STEPS)
        };
        Box::new(Settings {
            style,
            steps,
            walkers: values.or_usual(&WALKERS),
            course: Course::resolve(values, method, page),
        })
    },
};

/// The styles that can draw what the method finds.
fn suited(values: &Values) -> Vec<Style<Draw>> {
    let is_random = values.or_usual(&METHOD) == Method::Random;
    Style::<Draw>::ALL
        .iter()
        .copied()
        .filter(|style| matches!(style.draw, Draw::Cloud(_)) == is_random)
        .collect()
}

fn style(values: &Values) -> Style<Draw> {
    values.get(&STYLE).unwrap_or_else(|| suited(values)[0])
}

fn conflicts(values: &Values, found: &mut Conflicts) {
    let (method, Style { name, draw, .. }) = (values.or_usual(&METHOD), style(values));
    found.forbid(
        method != Method::Random && values.get(&WALKERS) != Some(1),
        &[&WALKERS],
        format_args!(
            "{METHOD} {method} cannot honour {WALKERS}; leave it out, or use {METHOD} random"
        ),
    );
    Course::conflicts(values, method, &[&STEPS], found);
    let names: Vec<&str> = suited(values).iter().map(|style| style.name).collect();
    found.forbid(
        !names.contains(&name),
        &[&STYLE],
        format_args!(
            "{METHOD} {method} has no {STYLE} {name}; use {}",
            names.join(", ")
        ),
    );
    found.forbid(
        values.is_on(&PLOTTER) && matches!(draw, Draw::Cloud(tones) if !tones.threads),
        &[],
        format_args!("{STYLE} {name} is a cloud of tones, which a pen cannot draw; {STYLE} time can be plotted"),
    );
}

struct Settings {
    style: Style<Draw>,
    /// Always there for a random walk.
    steps: Option<u64>,
    walkers: u64,
    course: Course,
}

impl ModeSettings for Settings {
    fn solve(
        &self,
        kept: Option<Kept>,
        notes: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let course = &self.course;
        if let (Method::Random, Some(steps)) = (course.method, self.steps) {
            return Ok(Arc::new(Drunkards::release(
                course.page.seed,
                self.walkers as u32,
                steps,
                progress,
            )?));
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
        look: Look,
        notes: &mut Vec<String>,
    ) -> Result<Arc<dyn Art>> {
        Ok(match self.style.draw {
            Draw::Cloud(tones) => Arc::new(CloudArt::new(tones, own(solved)?, look, notes)?),
            Draw::Line(draw) => draw(own(solved)?, &self.course, look),
        })
    }

    fn check_format(&self, format: Format) -> Result<()> {
        let steps = self.steps.unwrap_or(0).saturating_mul(self.walkers);
        if format == Format::Json && !self.has_walk() && steps > MAX_JSON_STEPS {
            refuse!(
                "JSON holds every step, up to a limit of {}; use fewer {STEPS}, or save a picture",
                grouped(MAX_JSON_STEPS)
            );
        }
        no_characters(format)
    }

    fn has_walk(&self) -> bool {
        self.course.method != Method::Random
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
        self.usual_side(page, PIXELS_A_CELL)
    }

    fn walk(&self) -> Option<&Walk> {
        Some(&self.walk)
    }
}
