//! A picture drawn as one line, whose width or density shows the tones.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Value as Json, json};

use crate::base::curves::{smooth, variable_width_outline};
use crate::base::setting_name::{DETAIL, SIZE};
use crate::base::{Field, JsonObjectWriter, Result, choices, refuse, with_commas};
use crate::draw::{
    Art, DrawContext, Growth, InkSample, PageMapping, ToneTarget, default_side, frame_of,
    gradient_step,
};
use crate::modes::portrait::Portrait;
use crate::modes::spec::{SavedSolution, Solved};
use crate::modes::walk_settings::WalkSettings;
use crate::saved::damaged;
use crate::saved::values::{load_density_line, save_flow_line};
use crate::scene::{Color, Mark, Scene};
use crate::settings::PageSettings;
use crate::solve::Place;
use crate::solve::flow::{FlowLine, MAX_AREA};

/// The default number of points in a density line.
const DEFAULT_DENSITY_DETAIL: f64 = 60_000.0;
/// The line's width at the lightest tone and at the darkest, in pitches.
const WIDTHS: [f64; 2] = [0.07, 0.9];
/// The line's width in a logo, which has no tones, in pitches.
const LOGO_WIDTH: f64 = 0.6;
/// The share of the page that a density line inks at the darkest tone.
const MAX_COVERAGE: f64 = 0.78;
/// The density of strands at the lightest tone, relative to the darkest.
const MIN_DENSITY: f64 = 0.15;
/// However pale the picture is, its detail is spread as if its mean density were at least this, which bounds the work.
const MIN_MEAN_DENSITY: f64 = 0.3;
/// The pixels between the closest strands on a page of the default size.
const PIXELS_PER_CLOSEST_STRAND: f64 = 6.0;
/// The number of colours in a gradient.
const GRADIENT_STEPS: usize = 600;
/// The most points in one path, which keeps an SVG's paths short enough for parsers.
const MAX_PATH_POINTS: usize = 120_000;

choices! {
    pub enum Tone {
        Width = "width",
        Density = "density",
    }
}

choices! {
    pub enum LineColoring {
        Ink = "ink",
        Gradient = "gradient",
        Picture = "picture",
    }
}

/// A line whose strands lie closer together where the picture needs more ink.
pub struct DensityLine {
    pub flow_line: Arc<FlowLine>,
    /// The settings that the line depends on, other than the recipe's solving parameters.
    pub solved_for: Json,
}

impl Solved for DensityLine {
    fn to_saved(&self) -> Json {
        json!({ "thread": save_flow_line(&self.flow_line), "aim": self.solved_for })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        // A plot's strand spacing was worked out for a page of `DEFAULT_SIDE`, so the page must not grow.
        let pixels = if page.medium.is_pen() {
            0.0
        } else {
            PIXELS_PER_CLOSEST_STRAND
        };
        default_side(page, frame_of(self.flow_line.bounds()), pixels)
    }
}

/// The largest area, in square pitches, that fits the frame without the pen's strands merging. `None` if there is no pen.
fn max_area_for_pen(walk_settings: &WalkSettings) -> Option<u64> {
    let mut context = DrawContext::new(&walk_settings.page, crate::draw::DEFAULT_SIDE).ok()?;
    let pen = context.medium.line_width(context.page)?;
    let filled = walk_settings.stencil().map_or(1.0, |stencil| {
        stencil.area() / stencil.size().iter().product::<f64>()
    });
    Some(
        (walk_settings.tone_target(&mut context)?.area.area()
            * filled
            * (MAX_COVERAGE / pen).powi(2)) as u64,
    )
}

impl DensityLine {
    pub fn solved_for(walk_settings: &WalkSettings, portrait: &Portrait) -> Json {
        let adjustments = format!("{} {}", portrait.contrast, portrait.brightness);
        json!({ "light_ink": portrait.is_light_ink, "room": max_area_for_pen(walk_settings), "adjustments": adjustments })
    }

    pub fn solve(
        walk_settings: &WalkSettings,
        portrait: &Portrait,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let solved_for = Self::solved_for(walk_settings, portrait);
        // Format version 2 did not record the adjustments.
        let has_same = |saved_solution: &SavedSolution, key: &str| {
            saved_solution.solved["aim"][key] == solved_for[key]
        };
        let is_reusable = |saved_solution: &SavedSolution| {
            has_same(saved_solution, "light_ink")
                && has_same(saved_solution, "room")
                && (saved_solution.must_fit || has_same(saved_solution, "adjustments"))
        };
        if let Some(saved_solution) = saved_solution.filter(is_reusable) {
            return Ok(Self {
                flow_line: Arc::new(
                    load_density_line(&saved_solution.solved["thread"]).map_err(damaged)?,
                ),
                solved_for,
            });
        }
        let density = portrait
            .tones()
            .map(|_, tone| MIN_DENSITY + (1.0 - MIN_DENSITY) * tone);
        let points_per_square_pitch = (density
            .values
            .iter()
            .map(|density| density * density)
            .sum::<f64>()
            / density.values.len() as f64)
            .max(MIN_MEAN_DENSITY.powi(2));
        let pen_limit = max_area_for_pen(walk_settings).map(|pen_limit| pen_limit as f64);
        let wanted = portrait
            .is_detail_given
            .then(|| portrait.detail as f64 / points_per_square_pitch)
            .or(pen_limit)
            .unwrap_or(DEFAULT_DENSITY_DETAIL / points_per_square_pitch);
        let area = wanted.min(pen_limit.unwrap_or(wanted)).min(MAX_AREA);
        if portrait.is_detail_given && area < wanted {
            let remedy = if area < MAX_AREA {
                format!("; for more, use a finer pen or a larger {SIZE}")
            } else {
                String::new()
            };
            warnings.push(format!(
                "the darkest strands can lie no closer, so {DETAIL} is held at {}{remedy}",
                with_commas((area * points_per_square_pitch) as u64)
            ));
        }
        // The density is blurred, because the spacing cannot change over less than a few strands.
        let radius = (density.values.len() as f64 / area).sqrt().round() as usize;
        let (density, plan): (Field, _) = (
            density.blurred(radius),
            walk_settings.plan(None, Place::TopLeft),
        );
        match FlowLine::crowded(
            &plan,
            walk_settings.stencil().as_ref(),
            area.max(1.0),
            portrait.prepared.levelled(),
            &density,
        ) {
            Some(flow_line) => Ok(Self {
                flow_line: Arc::new(flow_line),
                solved_for,
            }),
            None => refuse!(
                "the picture has no room for so coarse a line; use more {DETAIL}, a finer pen or a larger {SIZE}"
            ),
        }
    }
}

pub struct PictureArt {
    context: DrawContext,
    mapping: PageMapping,
    /// The line's points, in page pixels.
    points: Vec<Point>,
    /// Half the line's width at each point, in pixels. `None` if the line is a stroke of constant width.
    radii: Option<Vec<f64>>,
    color_runs: Vec<(Range<usize>, Color)>,
    width: f64,
    growth: Option<Growth>,
}

impl PictureArt {
    pub fn new(
        flow_line: &FlowLine,
        tone: Tone,
        color_by: LineColoring,
        tone_target: &ToneTarget,
        walk_settings: &WalkSettings,
        context: DrawContext,
    ) -> Result<Self> {
        let frame = flow_line.frame(walk_settings.stencil().as_ref());
        let mapping = PageMapping::around(frame, frame, &context);
        let (points, pitch): (Vec<Point>, _) = (
            flow_line
                .points
                .iter()
                .map(|&point| mapping.point(point))
                .collect(),
            mapping.pitch,
        );
        let (count, ink) = (points.len(), context.strongest_color());
        let color = |index: usize| match color_by {
            LineColoring::Ink => ink,
            LineColoring::Gradient => context
                .flow(gradient_step(index, count, GRADIENT_STEPS) as f64 / GRADIENT_STEPS as f64),
            LineColoring::Picture => {
                tone_target.color(points[(index | 1).min(count - 1)], &context)
            }
        };
        let colors: Vec<Color> = (0..count).map(color).collect();
        let mut color_runs: Vec<(Range<usize>, Color)> = Vec::new();
        for run in colors
            .chunk_by(|a, b| a == b)
            .flat_map(|run| run.chunks(MAX_PATH_POINTS))
        {
            let first = color_runs.last().map_or(0, |(last, _)| last.end);
            color_runs.push((first..first + run.len(), run[0]));
        }
        let radii = (tone == Tone::Width && tone_target.tones.is_some()).then(|| {
            let sample = |(&at, color): (&Point, &Color)| {
                let contrast = if color_by == LineColoring::Gradient {
                    (color.luma() - context.background.luma()).abs()
                } else {
                    1.0
                };
                InkSample {
                    at,
                    least: contrast * WIDTHS[0],
                    most: contrast * WIDTHS[1],
                }
            };
            let mut weights = tone_target.calibrate(
                &points.iter().zip(&colors).map(sample).collect::<Vec<_>>(),
                pitch,
                1.0,
            );
            flow_line
                .bridges
                .iter()
                .for_each(|bridge| weights[bridge.clone()].fill(0.0));
            let smoothed = |index: usize| {
                (weights[index.saturating_sub(1)]
                    + 2.0 * weights[index]
                    + weights[(index + 1).min(count - 1)])
                    / 4.0
            };
            (0..count)
                .map(|index| (WIDTHS[0] + smoothed(index) * (WIDTHS[1] - WIDTHS[0])) * pitch / 2.0)
                .collect()
        });
        let (width, growth) = match tone {
            Tone::Width => (
                LOGO_WIDTH * pitch,
                walk_settings.growth(flow_line, Place::TopLeft)?,
            ),
            Tone::Density => (MAX_COVERAGE * pitch, None),
        };
        Ok(Self {
            context,
            mapping,
            points,
            radii,
            color_runs,
            width,
            growth,
        })
    }
}

impl Art for PictureArt {
    fn draw(&self, mut t: f64) -> Scene {
        const GROWING_WIDTH: f64 = 0.2;
        let mut scene = self.context.blank_scene();
        if let Some(growth) = &self.growth {
            let trace;
            (trace, t) = growth.at(t, self.mapping);
            if t < 1.0 {
                trace.draw(&mut scene, &self.context, GROWING_WIDTH, 1.0 - t);
            }
        }
        let shown = (t * self.points.len() as f64).round() as usize;
        for (range, color) in &self.color_runs {
            // Each run extends to the first point of the next run, so that no seam shows.
            let range = range.start..shown.min(range.end + 1);
            if range.len() > 1 {
                let mark = match &self.radii {
                    Some(radii) => Mark::fill(variable_width_outline(&self.points, radii, range)),
                    None => Mark::stroke(smooth(&self.points[range]), self.width),
                };
                scene.draw(mark, *color);
            }
        }
        scene
    }

    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        Ok(vec![self.points.clone()])
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        fields.put("page", &[self.context.page.width, self.context.page.height])?;
        fields.put("pitch", &self.mapping.pitch)?;
        fields.points("line", self.points.iter().copied())?;
        let width = |index: usize| {
            self.radii.as_ref().map_or(
                self.context
                    .medium
                    .line_width(self.context.page)
                    .unwrap_or(self.width),
                |radii| 2.0 * radii[index],
            )
        };
        fields.list(
            "widths",
            (0..self.points.len()).map(|index| crate::base::hundredths(width(index))),
        )
    }
}
