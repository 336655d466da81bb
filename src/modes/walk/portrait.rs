//! A picture as one line, whose width or whose crowding gives the tones.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Value as Json, json};

use crate::base::curves::{smooth, swelling};
use crate::base::setting_name::{DETAIL, SIZE};
use crate::base::{Field, Fields, Result, choices, grouped, refuse};
use crate::draw::{
    Art, DrawContext, Growth, InkSample, PageMapping, ToneTarget, default_side, frame_of,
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

const DEFAULT_CROWDED_DETAIL: f64 = 60_000.0;
/// The line's width at the lightest tone and at the darkest, and in a logo, in pitches.
const WIDTHS: [f64; 2] = [0.07, 0.9];
const EVEN_WIDTH: f64 = 0.6;
/// The share of the page that a crowded line inks where it is darkest, and its crowding where it is lightest.
const DARKEST: f64 = 0.78;
const SPARSEST: f64 = 0.15;
/// However pale the picture, its detail is spread as if it were this crowded, which bounds the work.
const LEAST_CROWDING: f64 = 0.3;
const PIXELS_A_CLOSEST_STRAND: f64 = 6.0;
/// The steps of a gradient, and the most points that go into one path, which keeps an SVG's within what parsers take.
const SHADES: usize = 600;
const LONGEST_PATH: usize = 120_000;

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

/// A line that crowds where there is to be ink.
pub struct DensityLine {
    pub flow_line: Arc<FlowLine>,
    /// What it was made for, beside its recipe's solving.
    pub aim: Json,
}

impl Solved for DensityLine {
    fn to_saved(&self) -> Json {
        json!({ "thread": save_flow_line(&self.flow_line), "aim": self.aim })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        // A pen's spacing was worked out for the usual page.
        let pixels = if page.medium.is_pen() {
            0.0
        } else {
            PIXELS_A_CLOSEST_STRAND
        };
        default_side(page, frame_of(self.flow_line.bounds()), pixels)
    }
}

/// The most square pitches that the frame holds without the pen's strands running together, if there is a pen.
fn room_for_pen(walk_settings: &WalkSettings) -> Option<u64> {
    let mut context = DrawContext::new(&walk_settings.page, crate::draw::DEFAULT_SIDE).ok()?;
    let pen = context.medium.line_width(context.page)?;
    let filled = walk_settings.stencil().map_or(1.0, |stencil| {
        stencil.area() / stencil.size().iter().product::<f64>()
    });
    Some(
        (walk_settings.tone_target(&mut context)?.area.area() * filled * (DARKEST / pen).powi(2))
            as u64,
    )
}

impl DensityLine {
    pub fn aim(walk_settings: &WalkSettings, portrait: &Portrait) -> Json {
        let adjustments = format!("{} {}", portrait.contrast, portrait.brightness);
        json!({ "light_ink": portrait.is_light_ink, "room": room_for_pen(walk_settings), "adjustments": adjustments })
    }

    pub fn solve(
        walk_settings: &WalkSettings,
        portrait: &Portrait,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let aim = Self::aim(walk_settings, portrait);
        // Format version 2 did not record the adjustments.
        let agrees = |saved_solution: &SavedSolution, key: &str| {
            saved_solution.solved["aim"][key] == aim[key]
        };
        let serves = |saved_solution: &SavedSolution| {
            agrees(saved_solution, "light_ink")
                && agrees(saved_solution, "room")
                && (saved_solution.must_fit || agrees(saved_solution, "adjustments"))
        };
        if let Some(saved_solution) = saved_solution.filter(serves) {
            return Ok(Self {
                flow_line: Arc::new(
                    load_density_line(&saved_solution.solved["thread"]).map_err(damaged)?,
                ),
                aim,
            });
        }
        let crowding = portrait
            .tones()
            .map(|_, tone| SPARSEST + (1.0 - SPARSEST) * tone);
        let points_a_pitch = (crowding
            .values
            .iter()
            .map(|crowding| crowding * crowding)
            .sum::<f64>()
            / crowding.values.len() as f64)
            .max(LEAST_CROWDING.powi(2));
        let room = room_for_pen(walk_settings).map(|room| room as f64);
        let wanted = portrait
            .is_detail_given
            .then(|| portrait.detail as f64 / points_a_pitch)
            .or(room)
            .unwrap_or(DEFAULT_CROWDED_DETAIL / points_a_pitch);
        let area = wanted.min(room.unwrap_or(wanted)).min(MAX_AREA);
        if portrait.is_detail_given && area < wanted {
            let remedy = if area < MAX_AREA {
                format!("; for more, use a finer pen or a larger {SIZE}")
            } else {
                String::new()
            };
            warnings.push(format!(
                "the darkest strands can lie no closer, so {DETAIL} is held at {}{remedy}",
                grouped((area * points_a_pitch) as u64)
            ));
        }
        // Strands cannot change their spacing within less than a few of them.
        let radius = (crowding.values.len() as f64 / area).sqrt().round() as usize;
        let (crowding, plan): (Field, _) = (
            crowding.blurred(radius),
            walk_settings.plan(None, Place::TopLeft),
        );
        match FlowLine::crowded(
            &plan,
            walk_settings.stencil().as_ref(),
            area.max(1.0),
            portrait.prepared.levelled(),
            &crowding,
        ) {
            Some(flow_line) => Ok(Self {
                flow_line: Arc::new(flow_line),
                aim,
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
    /// On the page.
    points: Vec<Point>,
    /// At each point, unless the line is a stroke of one width.
    radii: Option<Vec<f64>>,
    stretches: Vec<(Range<usize>, Color)>,
    width: f64,
    growth: Option<Growth>,
}

impl PictureArt {
    pub fn new(
        flow_line: &FlowLine,
        tone: Tone,
        by: LineColoring,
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
        let (count, ink) = (points.len(), context.strongest());
        let color = |index: usize| match by {
            LineColoring::Ink => ink,
            LineColoring::Gradient => context.flow((index * SHADES / count) as f64 / SHADES as f64),
            LineColoring::Picture => {
                tone_target.color(points[(index | 1).min(count - 1)], &context)
            }
        };
        let colors: Vec<Color> = (0..count).map(color).collect();
        let mut stretches: Vec<(Range<usize>, Color)> = Vec::new();
        for run in colors
            .chunk_by(|a, b| a == b)
            .flat_map(|run| run.chunks(LONGEST_PATH))
        {
            let first = stretches.last().map_or(0, |(last, _)| last.end);
            stretches.push((first..first + run.len(), run[0]));
        }
        let radii = (tone == Tone::Width && tone_target.tones.is_some()).then(|| {
            let sample = |(&at, color): (&Point, &Color)| {
                let contrast = if by == LineColoring::Gradient {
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
            let eased = |index: usize| {
                (weights[index.saturating_sub(1)]
                    + 2.0 * weights[index]
                    + weights[(index + 1).min(count - 1)])
                    / 4.0
            };
            (0..count)
                .map(|index| (WIDTHS[0] + eased(index) * (WIDTHS[1] - WIDTHS[0])) * pitch / 2.0)
                .collect()
        });
        let (width, growth) = match tone {
            Tone::Width => (
                EVEN_WIDTH * pitch,
                walk_settings.growth(flow_line, Place::TopLeft)?,
            ),
            Tone::Density => (DARKEST * pitch, None),
        };
        Ok(Self {
            context,
            mapping,
            points,
            radii,
            stretches,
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
        for (stretch, color) in &self.stretches {
            // Each reaches the first point of the next, so that no seam shows.
            let stretch = stretch.start..shown.min(stretch.end + 1);
            if stretch.len() > 1 {
                let mark = match &self.radii {
                    Some(radii) => Mark::fill(swelling(&self.points, radii, stretch)),
                    None => Mark::stroke(smooth(&self.points[stretch]), self.width),
                };
                scene.draw(mark, *color);
            }
        }
        scene
    }

    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        Ok(vec![self.points.clone()])
    }

    fn data(&self, fields: &mut Fields) -> io::Result<()> {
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
