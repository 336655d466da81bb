//! The self-avoiding walk settings that the `text` and `walk` modes share.

use std::sync::Arc;

use super::portrait::{PHOTO, Portrait, Sampling};
use super::spec::SavedSolution;
use crate::base::setting_name::{self, METHOD};
use crate::base::{Grid, Mask, Progress, Result, bounds, refuse};
use crate::draw::{DrawContext, FramedWalk, Growth, Replay, ToneTarget};
use crate::palette::{Backdrop, Origin, Palette};
use crate::picture::{FilledShape, PAGE_SHAPE, Silhouette, pixel_bounds};
use crate::saved::damaged;
use crate::saved::values::load_walk;
use crate::settings::kinds::{Share, Switch, Tint};
use crate::settings::{
    BACKGROUND, CAPTION_PLACE, CUT, CaptionPlace, Conflicts, PALETTE, PLOTTER, PageSettings, Param,
    Values, params,
};
use crate::solve::flow::FlowLine;
use crate::solve::{DEFAULT_FILL, DEFAULT_STRAIGHTNESS, Method, Place, Plan, Start, Stencil, Walk};

pub static PARAMS: &[&Param] = &[
    &SHAPE,
    &INVERT,
    &SHAPE_TINT,
    &SHAPE_OUTLINE,
    &FILL,
    &STRAIGHTNESS,
    &GRID,
    &START,
];

/// The radius of the clearing for captions of the default size, and the largest, as shares of the shape's shorter side.
const CLEARING_RADII: [f64; 2] = [0.2, 0.38];

params! {
    /// The shape to fill: circle, heart, star, diamond, ring, hexagon, moon, drop, text:ABC, or the silhouette
    /// in a picture or an SVG
    SHAPE: Silhouette = setting_name::SHAPE.0, "NAME|FILE", Solving, Artwork;
    /// Fill what is outside the shape instead
    INVERT: Switch = "invert", "", Solving, Artwork;
    /// Fill the shape with a colour, or with a share of the palette's first colour such as 10%
    SHAPE_TINT: Tint = "shape-tint", "COLOR|SHARE", Drawing, Artwork;
    /// Draw a line round the shape in a colour, or in a share of the palette's first colour such as 100%
    SHAPE_OUTLINE: Tint = "shape-outline", "COLOR|SHARE", Drawing, Artwork;
    /// The share of the grid that the walk uses, from 0.2 to 1; if this is left out, a shape is filled as fully as possible
    FILL: Share<20> = setting_name::FILL.0, "SHARE", Solving, Artwork or DEFAULT_FILL;
    /// How straight the walk is, from 0 for many turns to 1 for long runs; in the words layout, at 1 nearly every
    /// word is horizontal
    STRAIGHTNESS: Share<0> = "straightness", "SHARE", Solving, Artwork or DEFAULT_STRAIGHTNESS;
    /// The grid's size, such as 15x15 [default: chosen from the length, the page and --fill]
    GRID: Grid = setting_name::GRID.0, "COLSxROWS", Solving, Artwork;
    /// Where the walk starts: top-left, top-right, bottom-left, bottom-right, center, random, or X,Y counted from
    /// 0 [default: top-left; top-right for right-to-left text]
    START: Start = setting_name::START.0, "PLACE", Solving, Artwork;
}

#[derive(Clone)]
pub struct WalkSettings {
    pub method: Method,
    pub grid: Option<Grid>,
    pub fill: Option<f64>,
    pub straightness: f64,
    pub start: Option<Start>,
    shape: Option<Silhouette>,
    pub filled: Option<Arc<FilledShape>>,
    pub portrait: Option<Portrait>,
    pub page: PageSettings,
}

impl WalkSettings {
    /// Adds the conflicts among the walk's settings. `length` holds the parameter that sets the walk's length, and
    /// is empty if the walk always has a length.
    pub fn conflicts(
        values: &Values,
        method: Method,
        length: &[&'static Param],
        found: &mut Conflicts,
    ) {
        let unsupported: &[&Param] = match method {
            Method::Backtrack | Method::Maze | Method::Edges => &[],
            // A Hilbert curve fills its grid anyway, so a fill of 100% is no conflict.
            Method::Hilbert if values.get(&FILL) == Some(1.0) => &[&SHAPE, &INVERT, &STRAIGHTNESS],
            Method::Hilbert => &[&SHAPE, &INVERT, &FILL, &STRAIGHTNESS],
            Method::Spiral => &[&FILL, &STRAIGHTNESS, &GRID, &START],
            Method::Random | Method::Dimer => PARAMS,
        };
        Portrait::conflicts(values, found);
        found.forbid(
            values.or_default(&CAPTION_PLACE) == CaptionPlace::Center && (unsupported.contains(&(&SHAPE as &Param)) || values.has(&PHOTO)),
            &[&CAPTION_PLACE],
            format_args!("a photo or {METHOD} {method} cannot leave its centre clear; use {CAPTION_PLACE} above or below"),
        );
        for param in [&SHAPE_TINT as &Param, &SHAPE_OUTLINE] {
            found.forbid(
                !values.has(&SHAPE),
                &[param],
                format_args!("{param} has no shape to draw; add {SHAPE}, or leave it out"),
            );
        }
        found.forbid(
            values.is_on(&PLOTTER),
            &[&SHAPE_TINT],
            format_args!("a pen cannot fill a {SHAPE_TINT}; use {SHAPE_OUTLINE}"),
        );
        found.forbid(
            values.is_on(&CUT) && (values.has(&PHOTO) || method == Method::Random),
            &[&CUT],
            format_args!("{CUT} cannot show the tones of a photo or a random walk; leave it out, or use {PLOTTER}"),
        );
        found.forbid(
            method == Method::Dimer,
            &[&PHOTO],
            format_args!(
                "{METHOD} dimer wanders off, and cannot fill a {PHOTO}; use {METHOD} backtrack"
            ),
        );
        for &param in unsupported {
            found.forbid(
                true,
                &[param],
                format_args!("{METHOD} {method} cannot honour {param}; leave it out, or use {METHOD} backtrack"),
            );
        }
        found.forbid(
            true,
            &[&[&FILL as &Param, &GRID], length].concat(),
            format_args!(
                "{GRID} and the walk's length already decide {FILL}; leave out {FILL} or {GRID}"
            ),
        );
        found.forbid(
            values.is_on(&INVERT) && !values.has(&SHAPE),
            &[&INVERT],
            format_args!("{INVERT} flips a shape, and there is none; add {SHAPE}, or leave it out"),
        );
    }

    /// Adds the conflicts of the flow layout, which has no grid.
    pub fn flow_conflicts(values: &Values, found: &mut Conflicts) {
        let layout = setting_name::LAYOUT;
        for param in [&GRID as &Param, &FILL] {
            found.forbid(
                true,
                &[param],
                format_args!(
                    "{layout} flow has no grid and fills all of its shape, \
                     so it cannot honour {param}; leave it out"
                ),
            );
        }
        found.forbid(
            matches!(values.get(&START), Some(Start::At(_))),
            &[&START],
            format_args!(
                "{layout} flow has no cells to number; give {START} a place such as center"
            ),
        );
    }

    /// Grows the flow line again and records its iterations, if the animation shows the search.
    pub fn growth(&self, flow_line: &FlowLine, corner: Place) -> Result<Option<Growth>> {
        /// A line with this many points or more records only some of its iterations, to bound memory.
        const SUBSAMPLING_THRESHOLD: usize = 40_000;
        if !self.page.shows_search {
            return Ok(None);
        }
        let (stencil, mut snapshots, mut iteration) = (self.stencil(), Vec::new(), 0);
        FlowLine::grow(
            &self.plan(None, corner),
            stencil.as_ref(),
            flow_line.start,
            &Progress::default(),
            |points| {
                snapshots.extend(
                    (iteration % (1 + flow_line.points.len() / SUBSAMPLING_THRESHOLD) == 0)
                        .then(|| points.collect()),
                );
                iteration += 1;
            },
        )?;
        snapshots.push(flow_line.points.clone());
        Ok(Some(Growth(snapshots)))
    }

    pub fn stencil(&self) -> Option<Stencil> {
        self.outline().as_deref().map(Stencil::new)
    }

    /// Whether there is a picture to take colours from.
    pub fn has_colors(values: &Values) -> bool {
        values.has(&PHOTO)
            || (!values.is_on(&INVERT)
                && values
                    .get(&SHAPE)
                    .is_some_and(|shape| shape.colors.is_some() || shape.sha256.is_some()))
    }

    /// The photo or the coloured shape as it is placed on the page, if there is one.
    pub fn tone_target(&self, context: &mut DrawContext) -> Option<ToneTarget> {
        match &self.portrait {
            Some(portrait) => Some(ToneTarget::of_photo(
                &portrait.prepared,
                portrait.tones(),
                context,
            )),
            None => self.shape.as_ref().and_then(|shape| {
                Some(ToneTarget::of_logo(
                    shape.colors.as_ref()?,
                    &shape.pixels,
                    context,
                ))
            }),
        }
    }

    /// Resolves the walk's settings. `values` keeps only as much of a photo or of a shape's colours as `sampling` draws.
    pub fn resolve(
        values: &mut Values,
        method: Method,
        sampling: &Sampling,
        page: &mut PageSettings,
    ) -> Result<Self> {
        let clearing = (page.caption_place == CaptionPlace::Center)
            .then(|| (CLEARING_RADII[0] * page.caption_size).min(CLEARING_RADII[1]));
        let shape = values
            .get(&SHAPE)
            .filter(|shape| shape.name != PAGE_SHAPE || clearing.is_some());
        values.clear(&SHAPE);
        if let Some(mut shape) =
            shape.or_else(|| clearing.map(|_| Silhouette::page(page.room_aspect())))
        {
            // A photo is cropped to the shape's own frame, and any other artwork goes on to the margins.
            let page_aspect = (!values.has(&PHOTO) && page.size.is_some())
                .then(|| (1000.0 * page.room_aspect()) as u32);
            shape.frame_aspect = shape
                .frame_aspect
                .or(page_aspect)
                .filter(|_| values.is_on(&INVERT));
            shape.clearing = clearing;
            let shape = match sampling.has_colors && !values.has(&PHOTO) {
                true => shape
                    .clone()
                    .colored_for((sampling.marks)(None, Some(&shape.pixels)), page.world)?,
                false => Silhouette {
                    colors: None,
                    ..shape
                },
            };
            values.put(&SHAPE, shape);
        }
        resolve_shape_colors(values, page);
        let walk_settings = Self {
            portrait: None,
            method,
            grid: values.get(&GRID),
            fill: values.get(&FILL),
            straightness: values.or_default(&STRAIGHTNESS),
            start: values.get(&START),
            shape: values.get(&SHAPE),
            filled: values
                .get(&SHAPE)
                .map(|shape| Arc::new(shape.filled(values.is_on(&INVERT)))),
            page: page.clone(),
        };
        let shape = values
            .has(&PHOTO)
            .then(|| walk_settings.outline())
            .flatten();
        let portrait = Portrait::resolve(values, shape.as_deref(), page, sampling)?;
        let colors = portrait.as_ref().map_or(
            walk_settings
                .shape
                .as_ref()
                .and_then(|shape| shape.colors.as_ref()),
            |portrait| portrait.prepared.colors.as_ref(),
        );
        // A plot uses the palette's nearest colour, so a palette of one colour would show none of the picture's colours.
        if let Some(colors) =
            colors.filter(|_| page.medium.is_pen() && page.palette.colors.len() == 1)
        {
            if page.palette.origin != Origin::Default {
                refuse!(
                    "one pen cannot draw a picture's colours; give a {PALETTE} of two or more, \
                     or leave it out for pens in the picture's own"
                );
            }
            page.palette = Palette::pens_for(colors)?;
            page.background = values
                .get(&BACKGROUND)
                .flatten()
                .unwrap_or(page.palette.background);
            page.palette = Backdrop::Color(page.background).adjusted(page.palette.clone());
            values.put(&PALETTE, page.palette.clone());
        }
        Ok(Self {
            portrait,
            page: page.clone(),
            ..walk_settings
        })
    }

    /// The region to fill, as a high-resolution mask.
    pub fn outline(&self) -> Option<Arc<Mask>> {
        if let Some(portrait) = &self.portrait {
            return portrait.prepared.frame.outline.clone();
        }
        self.filled.as_ref().map(|filled| filled.mask.clone())
    }

    /// The drawing's width over its height, if a photo or a shape decides that.
    pub fn drawn_aspect(&self) -> Option<f64> {
        let of_photo = self
            .portrait
            .as_ref()
            .map(|portrait| portrait.prepared.frame.aspect);
        of_photo.or_else(|| {
            self.filled
                .as_ref()
                .map(|filled| pixel_bounds(&filled.mask).aspect_ratio_width())
        })
    }

    /// The aspect ratio of the rectangle to fill, if there is no outline.
    pub fn aspect(&self) -> f64 {
        self.portrait.as_ref().map_or_else(
            || self.page.aspect(),
            |portrait| portrait.prepared.frame.aspect,
        )
    }

    /// A plan whose length is still to be set. The walk starts from `corner` unless the user gave a start.
    pub fn plan<'a>(&'a self, outline: Option<&'a Mask>, corner: Place) -> Plan<'a> {
        let &Self {
            method,
            grid,
            fill,
            straightness,
            ..
        } = self;
        let (aspect, seed, start) = (
            self.aspect(),
            self.page.seed,
            self.start.unwrap_or(Start::Named(corner)),
        );
        Plan {
            method,
            cells: 0,
            grid,
            fill,
            aspect,
            start,
            straightness,
            shape: outline,
            breaks: None,
            light: self
                .portrait
                .as_ref()
                .map(|portrait| portrait.prepared.levelled()),
            seed,
        }
    }

    pub fn framed(&self, walk: Walk) -> FramedWalk {
        FramedWalk {
            frame: self
                .grid
                .map_or_else(|| bounds(walk.path.iter().copied()).1, |_| walk.grid),
            walk,
        }
    }

    pub fn replay(&self, walk: &Walk) -> Option<Replay> {
        self.page
            .shows_search
            .then(|| Replay::new(walk, self.straightness, self.page.seed))
    }
}

/// Works out the colours of the shape's tint and outline, and keeps a built-in palette readable on the tint.
fn resolve_shape_colors(values: &mut Values, page: &mut PageSettings) {
    let (background, first) = (page.background, page.palette.colors[0]);
    [page.shape_tint, page.shape_outline] = [&SHAPE_TINT, &SHAPE_OUTLINE].map(|param| {
        values.get(param).map(|tint| match tint {
            Tint::Color(color) => color,
            Tint::Share(share) => page.medium.mixed(first, background.mix(first, share)),
        })
    });
    page.is_on_tint = page.shape_tint.is_some() && !values.is_on(&INVERT);
    if page.is_on_tint && (page.palette.name.is_some() || page.palette.origin != Origin::User) {
        page.palette = Backdrop::Color(page.ground()).adjusted(page.palette.clone());
        // A share is taken of the palette as it was given, so that palette has to be the one that is saved.
        if matches!(values.get(&SHAPE_TINT), Some(Tint::Color(_)))
            && !matches!(values.get(&SHAPE_OUTLINE), Some(Tint::Share(_)))
        {
            values.put(&PALETTE, page.palette.clone());
        }
    }
}

pub fn saved_walk(saved_solution: Option<SavedSolution>) -> Result<Option<Walk>> {
    saved_solution
        .map(|saved_solution| load_walk(&saved_solution.solved["walk"]).map_err(damaged))
        .transpose()
}
