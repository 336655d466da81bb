//! A picture as one line, whose width or whose crowding gives the tones.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Value as Json, json};

use crate::art::{Art, Canvas, Dab, Growth, Look, Placing, frame_of, usual_side};
use crate::base::curves::{smooth, swelling};
use crate::base::term::{DETAIL, SIZE};
use crate::base::{Field, Fields, Result, choices, grouped, refuse};
use crate::modes::course::Course;
use crate::modes::portrait::Portrait;
use crate::modes::spec::{Kept, Solved};
use crate::saved::damaged;
use crate::saved::values::{load_crowded, save_thread};
use crate::scene::{Color, Mark, Scene};
use crate::settings::PageSettings;
use crate::walk::Place;
use crate::walk::flow::{MAX_AREA, Thread};

const USUAL_CROWDED_DETAIL: f64 = 60_000.0;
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
    pub enum ColorBy {
        Ink = "ink",
        Gradient = "gradient",
        Picture = "picture",
    }
}

/// A line that crowds where there is to be ink.
pub struct Crowded {
    pub thread: Arc<Thread>,
    /// What it was made for, beside its recipe's solving.
    pub aim: Json,
}

impl Solved for Crowded {
    fn keep(&self) -> Json {
        json!({ "thread": save_thread(&self.thread), "aim": self.aim })
    }

    fn usual_side(&self, page: &PageSettings) -> u32 {
        // A pen's spacing was worked out for the usual page.
        let pixels = if page.medium.is_pen() {
            0.0
        } else {
            PIXELS_A_CLOSEST_STRAND
        };
        usual_side(page, frame_of(self.thread.bounds()), pixels)
    }
}

/// The most square pitches that the frame holds without the pen's strands running together, if there is a pen.
fn room_for_pen(course: &Course) -> Option<u64> {
    let mut look = Look::new(&course.page, crate::art::USUAL_SIDE).ok()?;
    let pen = look.medium.line_width(look.page)?;
    let filled = course.stencil().map_or(1.0, |stencil| {
        stencil.area() / stencil.size().iter().product::<f64>()
    });
    Some((course.canvas(&mut look)?.area.area() * filled * (DARKEST / pen).powi(2)) as u64)
}

impl Crowded {
    pub fn aim(course: &Course, portrait: &Portrait) -> Json {
        let adjustments = format!("{} {}", portrait.contrast, portrait.brightness);
        json!({ "light_ink": portrait.is_light_ink, "room": room_for_pen(course), "adjustments": adjustments })
    }

    pub fn solve(
        course: &Course,
        portrait: &Portrait,
        kept: Option<Kept>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let aim = Self::aim(course, portrait);
        // Format version 2 did not record the adjustments.
        let agrees = |kept: &Kept, key: &str| kept.solved["aim"][key] == aim[key];
        let serves = |kept: &Kept| {
            agrees(kept, "light_ink")
                && agrees(kept, "room")
                && (kept.must_fit || agrees(kept, "adjustments"))
        };
        if let Some(kept) = kept.filter(serves) {
            return Ok(Self {
                thread: Arc::new(load_crowded(&kept.solved["thread"]).map_err(damaged)?),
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
        let room = room_for_pen(course).map(|room| room as f64);
        let wanted = portrait
            .is_detail_given
            .then(|| portrait.detail as f64 / points_a_pitch)
            .or(room)
            .unwrap_or(USUAL_CROWDED_DETAIL / points_a_pitch);
        let area = wanted.min(room.unwrap_or(wanted)).min(MAX_AREA);
        if portrait.is_detail_given && area < wanted {
            let remedy = if area < MAX_AREA {
                format!("; for more, use a finer pen or a larger {SIZE}")
            } else {
                String::new()
            };
            notes.push(format!(
                "the darkest strands can lie no closer, so {DETAIL} is held at {}{remedy}",
                grouped((area * points_a_pitch) as u64)
            ));
        }
        // Strands cannot change their spacing within less than a few of them.
        let radius = (crowding.values.len() as f64 / area).sqrt().round() as usize;
        let (crowding, plan): (Field, _) =
            (crowding.blurred(radius), course.plan(None, Place::TopLeft));
        match Thread::crowded(
            &plan,
            course.stencil().as_ref(),
            area.max(1.0),
            portrait.sitting.levelled(),
            &crowding,
        ) {
            Some(thread) => Ok(Self {
                thread: Arc::new(thread),
                aim,
            }),
            None => refuse!(
                "the picture has no room for so coarse a line; use more {DETAIL}, a finer pen or a larger {SIZE}"
            ),
        }
    }
}

pub struct PictureArt {
    look: Look,
    placing: Placing,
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
        thread: &Thread,
        tone: Tone,
        by: ColorBy,
        canvas: &Canvas,
        course: &Course,
        look: Look,
    ) -> Result<Self> {
        let frame = thread.frame(course.stencil().as_ref());
        let placing = Placing::around(frame, frame, &look);
        let (points, pitch): (Vec<Point>, _) = (
            thread
                .points
                .iter()
                .map(|&point| placing.point(point))
                .collect(),
            placing.pitch,
        );
        let (count, ink) = (points.len(), look.strongest());
        let color = |index: usize| match by {
            ColorBy::Ink => ink,
            ColorBy::Gradient => look.flow((index * SHADES / count) as f64 / SHADES as f64),
            ColorBy::Picture => canvas.color(points[(index | 1).min(count - 1)], &look),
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
        let radii = (tone == Tone::Width && canvas.tones.is_some()).then(|| {
            let dab = |(&at, color): (&Point, &Color)| {
                let contrast = if by == ColorBy::Gradient {
                    (color.luma() - look.ground.luma()).abs()
                } else {
                    1.0
                };
                Dab {
                    at,
                    least: contrast * WIDTHS[0],
                    most: contrast * WIDTHS[1],
                }
            };
            let mut weights = canvas.calibrate(
                &points.iter().zip(&colors).map(dab).collect::<Vec<_>>(),
                pitch,
                1.0,
            );
            thread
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
            Tone::Width => (EVEN_WIDTH * pitch, course.growth(thread, Place::TopLeft)?),
            Tone::Density => (DARKEST * pitch, None),
        };
        Ok(Self {
            look,
            placing,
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
        let mut scene = self.look.blank_scene();
        if let Some(growth) = &self.growth {
            let trace;
            (trace, t) = growth.at(t, self.placing);
            if t < 1.0 {
                trace.draw(&mut scene, &self.look, GROWING_WIDTH, 1.0 - t);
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
        fields.put("page", &[self.look.page.width, self.look.page.height])?;
        fields.put("pitch", &self.placing.pitch)?;
        fields.points("line", self.points.iter().copied())?;
        let width = |index: usize| {
            self.radii.as_ref().map_or(
                self.look
                    .medium
                    .line_width(self.look.page)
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
