//! The walk's parameters, and what is solved and saved for them.

use std::any::Any;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::cloud::{CloudArt, MAX_LISTED_STEPS};
use super::drunkard::{Drunkards, MAX_STEPS, MAX_WALKERS};
use super::portrait::{ColorBy, Crowded, PictureArt, Tone, USUAL_DETAIL};
use super::styles::Draw;
use crate::art::{Art, Framed, Look, Style, frame_of, usual_side};
use crate::base::{Choice, Progress, Result, choices, grouped, refuse, term};
use crate::export::Format;
use crate::modes::course::{self, Course, SHAPE, kept_walk};
use crate::modes::portrait::{self, DETAIL, PHOTO, Portrait};
use crate::modes::spec::{Kept, ModeSettings, Solved, Spec, no_characters, own};
use crate::saved::damaged;
use crate::saved::values::{load_thread, save_thread, save_walk};
use crate::settings::kinds::{Count, OneOf};
use crate::settings::{
    ANIMATE, Animation, Conflicts, PLOTTER, PageSettings, Param, Values, params,
};
use crate::walk::flow::{MAX_AREA, Sowing, Thread};
use crate::walk::{Method, Place, Plan, Walk};

const USUAL_RANDOM_STEPS: u64 = 1_000_000;

const PIXELS_A_CELL: f64 = 7.0;

/// In pitches.
const USUAL_FLOW_LENGTH: u64 = 1500;
const PIXELS_A_STRAND: f64 = 10.0;
const PORTRAIT_PIXELS_A_STRAND: f64 = 14.0;

choices! {
    pub enum Layout {
        Grid = "grid",
        Flow = "flow",
    }
}

params! {
    /// Whether a self-avoiding walk keeps to its grid, or relaxes into a smooth line [default: grid, and flow for a photo]
    LAYOUT: OneOf<Layout> = "layout", "LAYOUT", Solving, Artwork;
    /// What gives a portrait its tones: the line's width, or how closely it crowds [default: width, and density for a plot]
    TONE: OneOf<Tone> = "tone", "HOW", Solving, Artwork;
    /// A portrait's colour: the palette's strongest, a gradient along the line, or the picture's own, which may be a shape's
    COLOR_BY: OneOf<ColorBy> = "color-by", "WHAT", Drawing, Artwork or ColorBy::Ink;
    /// How it is drawn [default: time for a random walk, and otherwise line]
    STYLE: OneOf<Style<Draw>> = "style", "STYLE", Drawing, Artwork;
    /// How the walk is found [default: random, backtrack in flow, and edges for a photo]
    METHOD: OneOf<Method> = term::METHOD.0, "METHOD", Solving, Artwork;
    /// The steps of each walker, such as 20000 or 1M [default: 1M for a random walk]
    STEPS: Count<1, MAX_STEPS> = term::STEPS.0, "N", Solving, Artwork;
    /// How many random walkers set out from the same point
    WALKERS: Count<1, MAX_WALKERS> = "walkers", "N", Solving, Artwork or 1;
}

pub static SPEC: Spec = Spec {
    about: "Draw a random walk as a cloud, or a self-avoiding one as a line",
    example: "walk --method backtrack --steps 20000 --shape heart",
    sketch: "random_walk",
    params: &[
        ("", &[&LAYOUT, &STYLE, &METHOD, &STEPS, &WALKERS]),
        ("Walk", course::PARAMS),
        ("Portrait", portrait::PARAMS),
        ("Portrait", &[&TONE, &COLOR_BY]),
    ],
    conflicts,
    backtracks: |values| flows(values) || method(values) == Method::Backtrack,
    palette: |values| {
        Portrait::palette(values, values.get(&COLOR_BY) == Some(ColorBy::Picture))
            .unwrap_or(style(values).palette)
    },
    upgrade: |_| {},
    resolve: |values, page| {
        let (method, style) = (method(values), style(values));
        values.put(&METHOD, method);
        values.put(&STYLE, style);
        let steps = if method == Method::Random {
            Some(values.settle_on(&STEPS, || USUAL_RANDOM_STEPS))
        } else {
            values.get(&STEPS)
        };
        let (layout, by) = (layout(values), values.or_usual(&COLOR_BY));
        values.put(&LAYOUT, layout);
        Box::new(Settings {
            layout,
            by,
            tone: tone(values),
            style,
            steps,
            walkers: values.or_usual(&WALKERS),
            course: Course::resolve(values, method, by == ColorBy::Picture, page),
        })
    },
};

fn layout(values: &Values) -> Layout {
    let has_picture = values.has(&PHOTO) || values.get(&COLOR_BY) == Some(ColorBy::Picture);
    values.get(&LAYOUT).unwrap_or(if has_picture {
        Layout::Flow
    } else {
        Layout::Grid
    })
}

fn tone(values: &Values) -> Tone {
    let is_plotted = values.has(&PHOTO) && values.is_on(&PLOTTER);
    values.get(&TONE).unwrap_or(if is_plotted {
        Tone::Density
    } else {
        Tone::Width
    })
}

fn portrait_conflicts(values: &Values, found: &mut Conflicts) {
    let (has_photo, is_crowded, by) = (
        values.has(&PHOTO),
        tone(values) == Tone::Density,
        values.or_usual(&COLOR_BY),
    );
    let follows = method(values) == Method::Edges;
    found.forbid(
        !has_photo,
        &[&TONE],
        format_args!("{TONE} is for a portrait; add {PHOTO}, or leave it out"),
    );
    found.forbid(
        !has_photo && by != ColorBy::Picture,
        &[&COLOR_BY],
        format_args!("{COLOR_BY} {by} is for a portrait; add {PHOTO}, or leave it out"),
    );
    found.forbid(!Course::has_colors(values), &[&COLOR_BY], format_args!("{COLOR_BY} picture has no picture to take colours from; add {PHOTO}, or give a picture file as {SHAPE}"));
    found.forbid(
        !flows(values) && (has_photo || by == ColorBy::Picture),
        &[&LAYOUT],
        format_args!("a picture is drawn with a smooth line; use {LAYOUT} flow, or leave it out"),
    );
    found.forbid(
        has_photo,
        &[&STEPS],
        format_args!("a portrait's line is as long as its {DETAIL}; give that in place of {STEPS}"),
    );
    found.forbid(
        follows && !has_photo,
        &[&METHOD],
        format_args!("{METHOD} edges follows a picture; add {PHOTO}, or use {METHOD} backtrack"),
    );
    found.forbid(
        is_crowded && !follows,
        &[&METHOD],
        format_args!(
            "only {METHOD} edges can crowd for {TONE} density or a plot; leave out {METHOD}"
        ),
    );
    found.forbid(
        !is_crowded && values.is_on(&PLOTTER),
        &[&TONE],
        format_args!("a pen has one width; use {TONE} density, or leave it out"),
    );
    found.forbid(
        is_crowded && values.or_usual(&ANIMATE) == Animation::Search,
        &[&ANIMATE],
        format_args!("a line of {TONE} density is not searched for; use {ANIMATE} draw or loop"),
    );
}

fn flows(values: &Values) -> bool {
    layout(values) == Layout::Flow
}

fn method(values: &Values) -> Method {
    values.get(&METHOD).unwrap_or(if values.has(&PHOTO) {
        Method::Edges
    } else if flows(values) {
        Method::Backtrack
    } else {
        Method::Random
    })
}

/// The styles that can draw what the method finds.
fn suited(values: &Values) -> Vec<Style<Draw>> {
    let is_random = method(values) == Method::Random;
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
    let (method, Style { name, draw, .. }) = (method(values), style(values));
    portrait_conflicts(values, found);
    let is_suited = if flows(values) {
        Method::FLOWING.contains(&method)
    } else {
        !matches!(method, Method::Spiral | Method::Edges)
    };
    found.forbid(
        !is_suited,
        &[&METHOD],
        format_args!(
            "{LAYOUT} {} cannot honour {METHOD} {method}; change one of them",
            layout(values)
        ),
    );
    if flows(values) {
        Course::flow_conflicts(values, &LAYOUT, found);
        let is_long = values
            .get(&STEPS)
            .is_some_and(|steps| steps as f64 > MAX_AREA);
        found.forbid(
            is_long,
            &[&STEPS],
            format_args!(
                "{LAYOUT} flow is limited to {} steps; use fewer {STEPS}",
                grouped(MAX_AREA)
            ),
        );
    }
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
    layout: Layout,
    style: Style<Draw>,
    /// Always there for a random walk.
    steps: Option<u64>,
    walkers: u64,
    tone: Tone,
    by: ColorBy,
    course: Course,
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
                .map(|portrait| portrait.detail.unwrap_or(USUAL_DETAIL))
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
        let (course, kept) = (&self.course, self.course.usable(kept)?);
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
