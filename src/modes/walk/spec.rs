//! The `walk` mode's specification: its parameters, their defaults and their conflicts.

use super::params::*;
use super::portrait::{LineColoring, Tone};
use super::solving::{DEFAULT_FLOW_LENGTH, WalkMode};
use super::styles::DrawWalk;
use crate::base::{Choice, Result, with_commas};
use crate::draw::{DEFAULT_SIDE, DrawContext, StyleEntry};
use crate::modes::portrait::{self, DETAIL, PHOTO, Portrait, Sampling};
use crate::modes::spec::Spec;
use crate::modes::walk_settings::{self, SHAPE, WalkSettings};

use crate::settings::{ANIMATE, Animation, Conflicts, PLOTTER, PageSettings, Values};
use crate::solve::Method;
use crate::solve::flow::MAX_AREA;

const DEFAULT_RANDOM_STEPS: u64 = 1_000_000;
/// The most steps that a plot has by default, over all walkers.
const PLOTTED_RANDOM_STEPS: u64 = 20_000;
/// One walker almost never spans more than this many standard deviations.
const MAX_SPREAD: f64 = 5.0;
/// Any number of walkers together almost never span more than this many standard deviations.
const MAX_SPREAD_OF_MANY: f64 = 10.0;
/// The default length of a portrait's line, in strand spacings.
const DEFAULT_DETAIL: u64 = 32_000;
/// The default detail at which a density line samples the photo.
const DENSITY_SAMPLING_DETAIL: u64 = 30_000;
/// The smallest mean distance between strands: in pixels, in millimetres of print, and in pen widths.
const MIN_STRAND_SPACING: [f64; 3] = [3.0, 0.4, 2.5];
/// The photo samples for each unit of detail. A line's width changes more than once in each strand spacing of its length.
const SAMPLES_PER_DETAIL: u64 = 2;

pub static SPEC: Spec = Spec {
    about: "Draw a random walk as a cloud, or a self-avoiding one as a line",
    sketch: "random_walk",
    params: &[
        ("", &[&LAYOUT, &STYLE, &METHOD, &STEPS, &WALKERS]),
        ("Walk", walk_settings::PARAMS),
        ("Portrait", portrait::PARAMS),
        ("Portrait", &[&TONE, &COLOR_BY]),
    ],
    conflicts,
    backtracks: |values| is_flow_layout(values) || method(values) == Method::Backtrack,
    palette: |values| {
        let color_by = values.or_default(&COLOR_BY);
        Portrait::palette(
            values,
            color_by == LineColoring::Picture,
            color_by == LineColoring::Gradient,
        )
        .unwrap_or(style(values).palette)
    },
    upgrade: Portrait::upgrade,
    resolve: |values, page| {
        let (method, style) = (method(values), style(values));
        values.put(&METHOD, method);
        values.put(&STYLE, style);
        let steps = if method == Method::Random {
            let default = default_random_steps(page, values.or_default(&WALKERS))?;
            Some(values.record_or_else(&STEPS, || default))
        } else {
            values.get(&STEPS)
        };
        let (layout, color_by) = (layout(values), values.or_default(&COLOR_BY));
        values.put(&LAYOUT, layout);
        let (tone, length) = (tone(values), steps.unwrap_or(DEFAULT_FLOW_LENGTH));
        let sampling = Sampling {
            has_colors: color_by == LineColoring::Picture,
            default_detail: if tone == Tone::Density {
                DENSITY_SAMPLING_DETAIL
            } else {
                DEFAULT_DETAIL
            },
            min_side: MIN_STRAND_SPACING,
            marks: &|detail, _| SAMPLES_PER_DETAIL * detail.unwrap_or(length),
        };
        let (walkers, walk_settings) = (
            values.or_default(&WALKERS),
            WalkSettings::resolve(values, method, &sampling, page)?,
        );
        Ok(Box::new(WalkMode {
            layout,
            color_by,
            tone,
            style,
            steps,
            walkers,
            walk_settings,
        }))
    },
};

/// The default steps of each walker. A plot gets few enough that its steps stay a pen width apart on this page,
/// whatever the seed.
fn default_random_steps(page: &PageSettings, walkers: u64) -> Result<u64> {
    let context = DrawContext::new(page, DEFAULT_SIDE)?;
    let Some(pen) = context.medium.line_width(context.page) else {
        return Ok(DEFAULT_RANDOM_STEPS);
    };
    // A walk of n steps has a standard deviation of √(n / 2) along each axis.
    let deviation = context.area.size().min_side()
        / pen
        / if walkers > 1 {
            MAX_SPREAD_OF_MANY
        } else {
            MAX_SPREAD
        };
    Ok(((2.0 * deviation * deviation) as u64)
        .min(PLOTTED_RANDOM_STEPS / walkers)
        .max(1))
}

fn layout(values: &Values) -> WalkLayout {
    let has_picture = values.has(&PHOTO) || values.get(&COLOR_BY) == Some(LineColoring::Picture);
    let has_flow_method = values.get(&METHOD).is_some_and(is_for_flow_only);
    values
        .get(&LAYOUT)
        .unwrap_or(if has_picture || has_flow_method {
            WalkLayout::Flow
        } else {
            WalkLayout::Grid
        })
}

fn is_for_flow_only(method: Method) -> bool {
    matches!(method, Method::Spiral | Method::Edges)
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
    let (has_photo, is_density, color_by) = (
        values.has(&PHOTO),
        tone(values) == Tone::Density,
        values.or_default(&COLOR_BY),
    );
    let follows_edges = method(values) == Method::Edges;
    found.forbid(
        !has_photo,
        &[&TONE],
        format_args!("{TONE} is for a portrait; add {PHOTO}, or leave it out"),
    );
    found.forbid(
        !has_photo && color_by != LineColoring::Picture,
        &[&COLOR_BY],
        format_args!("{COLOR_BY} {color_by} is for a portrait; add {PHOTO}, or leave it out"),
    );
    found.forbid(
        !WalkSettings::has_colors(values),
        &[&COLOR_BY],
        format_args!(
            "{COLOR_BY} picture has no picture to take colours from; \
             add {PHOTO}, or give a picture file as {SHAPE}"
        ),
    );
    found.forbid(
        !is_flow_layout(values) && (has_photo || color_by == LineColoring::Picture),
        &[&LAYOUT],
        format_args!("a picture is drawn with a smooth line; use {LAYOUT} flow, or leave it out"),
    );
    found.forbid(
        has_photo,
        &[&STEPS],
        format_args!("a portrait's line is as long as its {DETAIL}; give that in place of {STEPS}"),
    );
    found.forbid(
        follows_edges && !has_photo,
        &[&METHOD],
        format_args!("{METHOD} edges follows a picture; add {PHOTO}, or use {METHOD} backtrack"),
    );
    found.forbid(
        is_density && !follows_edges,
        &[&METHOD],
        format_args!(
            "only {METHOD} edges can crowd for {TONE} density or a plot; leave out {METHOD}"
        ),
    );
    found.forbid(
        !is_density && values.is_on(&PLOTTER),
        &[&TONE],
        format_args!("a pen has one width; use {TONE} density, or leave it out"),
    );
    found.forbid(
        is_density && values.or_default(&ANIMATE) == Animation::Search,
        &[&ANIMATE],
        format_args!("a line of {TONE} density is not searched for; use {ANIMATE} draw or loop"),
    );
}

fn is_flow_layout(values: &Values) -> bool {
    layout(values) == WalkLayout::Flow
}

fn method(values: &Values) -> Method {
    values.get(&METHOD).unwrap_or(if values.has(&PHOTO) {
        Method::Edges
    } else if is_flow_layout(values) {
        Method::Backtrack
    } else {
        Method::Random
    })
}

/// The styles that can draw the selected method's walk.
fn compatible_styles(values: &Values) -> Vec<StyleEntry<DrawWalk>> {
    let is_random = method(values) == Method::Random;
    StyleEntry::<DrawWalk>::ALL
        .iter()
        .copied()
        .filter(|style| matches!(style.draw, DrawWalk::Cloud(_)) == is_random)
        .collect()
}

fn style(values: &Values) -> StyleEntry<DrawWalk> {
    values
        .get(&STYLE)
        .unwrap_or_else(|| compatible_styles(values)[0])
}

fn conflicts(values: &Values, found: &mut Conflicts) {
    let (method, StyleEntry { name, draw, .. }) = (method(values), style(values));
    portrait_conflicts(values, found);
    let is_compatible = if is_flow_layout(values) {
        Method::FOR_FLOW.contains(&method)
    } else {
        !is_for_flow_only(method)
    };
    found.forbid(
        !is_compatible,
        &[&METHOD],
        format_args!(
            "{LAYOUT} {} cannot honour {METHOD} {method}; change one of them",
            layout(values)
        ),
    );
    if is_flow_layout(values) {
        WalkSettings::flow_conflicts(values, found);
        let is_long = values
            .get(&STEPS)
            .is_some_and(|steps| steps as f64 > MAX_AREA);
        found.forbid(
            is_long,
            &[&STEPS],
            format_args!(
                "{LAYOUT} flow is limited to {} steps; use fewer {STEPS}",
                with_commas(MAX_AREA)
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
    WalkSettings::conflicts(values, method, &[&STEPS], found);
    let names: Vec<&str> = compatible_styles(values)
        .iter()
        .map(|style| style.name)
        .collect();
    found.forbid(
        !names.contains(&name),
        &[&STYLE],
        format_args!(
            "{METHOD} {method} has no {STYLE} {name}; use {}",
            names.join(", ")
        ),
    );
    found.forbid(
        values.is_on(&PLOTTER) && matches!(draw, DrawWalk::Cloud(cloud_style) if !cloud_style.colors_by_age),
        &[],
        format_args!("{STYLE} {name} is a cloud of tones, which a pen cannot draw; {STYLE} time can be plotted"),
    );
}
