//! The walk's parameters, their usual values, and which of them conflict.

use super::drunkard::{MAX_STEPS, MAX_WALKERS};
use super::portrait::{ColorBy, Tone};
use super::solving::{Settings, USUAL_FLOW_LENGTH};
use super::styles::Draw;
use crate::art::{Look, Style, USUAL_SIDE};
use crate::base::{Choice, Result, choices, grouped, term};
use crate::modes::course::{self, Course, SHAPE};
use crate::modes::portrait::{self, DETAIL, PHOTO, Portrait, Sampling};
use crate::modes::spec::Spec;
use crate::settings::kinds::{Count, OneOf};
use crate::settings::{ANIMATE, Animation, Conflicts, PLOTTER, PageSettings, Values, params};
use crate::walk::Method;
use crate::walk::flow::MAX_AREA;

const USUAL_RANDOM_STEPS: u64 = 1_000_000;
/// A plot's default steps, over all walkers, are at most this many.
const PLOTTED_RANDOM_STEPS: u64 = 20_000;
/// One walker, and any number of them, all but never span more than so many standard deviations.
const WIDEST_SPREAD: f64 = 5.0;
const WIDEST_SPREAD_OF_MANY: f64 = 10.0;
/// A portrait's line is this many strand spacings long. A crowded line samples the photo as if it had the second length.
const DEFAULT_DETAIL: u64 = 20_000;
const CROWDED_DETAIL: u64 = 30_000;
/// The least that strands lie apart on average: in pixels, in millimetres of print, and in a pen's widths.
const LEAST_STRAND_SPACING: [f64; 3] = [3.0, 0.4, 2.5];
/// A line's width changes more than once in each strand spacing of its length.
const SAMPLES_PER_DETAIL: u64 = 2;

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
    /// The steps of each walker, such as 20000 or 1M [default: 1M for a random walk, and up to 20k for its plot]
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
        let by = values.or_usual(&COLOR_BY);
        Portrait::palette(values, by == ColorBy::Picture, by == ColorBy::Gradient)
            .unwrap_or(style(values).palette)
    },
    upgrade: |_, _| {},
    resolve: |values, page| {
        let (method, style) = (method(values), style(values));
        values.put(&METHOD, method);
        values.put(&STYLE, style);
        let steps = if method == Method::Random {
            let default = default_random_steps(page, values.or_usual(&WALKERS))?;
            Some(values.settle_on(&STEPS, || default))
        } else {
            values.get(&STEPS)
        };
        let (layout, by) = (layout(values), values.or_usual(&COLOR_BY));
        values.put(&LAYOUT, layout);
        let (tone, length) = (tone(values), steps.unwrap_or(USUAL_FLOW_LENGTH));
        let sampling = Sampling {
            has_colors: by == ColorBy::Picture,
            default_detail: if tone == Tone::Density {
                CROWDED_DETAIL
            } else {
                DEFAULT_DETAIL
            },
            least_side: LEAST_STRAND_SPACING,
            marks: &|detail, _| SAMPLES_PER_DETAIL * detail.unwrap_or(length),
        };
        let (walkers, course) = (
            values.or_usual(&WALKERS),
            Course::resolve(values, method, &sampling, page)?,
        );
        Ok(Box::new(Settings {
            layout,
            by,
            tone,
            style,
            steps,
            walkers,
            course,
        }))
    },
};

/// A pen gets a walk that is short enough for its steps to stay apart on this page, however far the seed wanders.
fn default_random_steps(page: &PageSettings, walkers: u64) -> Result<u64> {
    let look = Look::new(page, USUAL_SIDE)?;
    let Some(pen) = look.medium.line_width(look.page) else {
        return Ok(USUAL_RANDOM_STEPS);
    };
    // A walk of n steps has a standard deviation of √(n / 2) along each axis.
    let deviation = look.area.size().min_side()
        / pen
        / if walkers > 1 {
            WIDEST_SPREAD_OF_MANY
        } else {
            WIDEST_SPREAD
        };
    Ok(((2.0 * deviation * deviation) as u64)
        .min(PLOTTED_RANDOM_STEPS / walkers)
        .max(1))
}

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
