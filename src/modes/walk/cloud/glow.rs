//! The glow around a random walk, estimated from a sample of its steps.

use std::sync::Arc;

use kurbo::{Point, Rect};

use super::samples::{Sample, Samples};
use super::shading::Shading;
use super::{CloudArt, point};
use crate::base::Field;
use crate::modes::walk::random_walk::{RandomWalks, Site};
use crate::scene::{Texture, View};

/// The samples along each side of the glow's grid, on a square page.
const GRID_SAMPLES: usize = 300;
/// A density below this many visits per site is only rounding error.
const MIN_DENSITY: f64 = 1e-9;
/// The wide blur's radius exceeds the narrow blur's by this many samples.
const EXTRA_BLUR_RADIUS: usize = 8;

/// Calls `visit` for evenly spaced steps, with the site, the age from 0 to 1, and the number of steps that the
/// sample represents.
fn sample(walk: &RandomWalks, until: u64, mut visit: impl FnMut(Site, f64, f64)) {
    for segment in walk
        .segments
        .iter()
        .take_while(|segment| segment.age < until)
    {
        if walk.total_steps() > 200_000 {
            visit(
                segment.from,
                segment.age as f64 / walk.steps as f64,
                walk.segment_steps.min(walk.steps) as f64,
            );
        } else {
            let mut age = segment.age as f64;
            walk.replay(segment, until, |site, _| {
                age += 1.0;
                visit(site, age / walk.steps as f64, 1.0);
            });
        }
    }
}

/// Estimates the visits per site in the densest parts of the finished walk.
pub fn peak_density(walk: &RandomWalks) -> f64 {
    let area = Rect::from_points(point(walk.extent.low), point(walk.extent.high)).inflate(1.0, 1.0);
    let mut visits = Field::new(area, (area.area().sqrt() as usize).min(90));
    sample(walk, walk.steps, |site, _, steps| {
        visits.add(point(site), steps)
    });
    let sites = visits.step().x * visits.step().y;
    // A single site can have far more visits than the mean of a wide bin, so wide bins get a larger factor.
    (visits.quantile(0.9995) / sites * if sites > 4.0 { 1.35 } else { 1.1 }).max(2.0)
}

pub struct Glow {
    shading: Arc<Shading>,
    strength: f64,
    /// The visits per site, after a narrow blur and after a wide blur.
    visits: [Field; 2],
    /// The same fields as `visits`, with each visit weighted by its age.
    ages: [Field; 2],
    /// How far the glow extends from a step, in page pixels.
    pub reach: f64,
}

impl Glow {
    pub fn new(art: &CloudArt, until: u64) -> Self {
        let page = Field::new(art.context.page.rect(), GRID_SAMPLES);
        let step = page.step();
        // The blur is at least a step wide, or a short walk would glow in separate spots.
        let narrow = ((0.45 * art.to_page.scale / step.x).round() as usize).clamp(1, 14);
        let reach =
            (Field::BLUR_PASSES * (narrow + EXTRA_BLUR_RADIUS) + 2) as f64 * step.x.max(step.y);
        let (mut visits, mut ages) = (page.clone(), page);
        let sites = step.x * step.y / (art.to_page.scale * art.to_page.scale);
        sample(&art.walk, until, |site, age, steps| {
            for (index, weight) in visits.corners(art.on_page(site)) {
                visits.values[index] += steps / sites * weight;
                ages.values[index] += age * steps / sites * weight;
            }
        });
        let blur_both = |field: Field| {
            [
                field.clone().blurred(narrow),
                field.blurred(narrow + EXTRA_BLUR_RADIUS),
            ]
        };
        let (visits, ages) = rayon::join(|| blur_both(visits), || blur_both(ages));
        Self {
            shading: art.shading.clone(),
            strength: if art.context.background.is_dark() {
                1.0
            } else {
                0.7
            } * if art.shading.style.dotted { 0.3 } else { 1.0 },
            visits,
            ages,
            reach,
        }
    }

    /// The visits per site around a point of the page.
    #[inline]
    pub fn density(&self, point: Point) -> f64 {
        self.visits[0].at(point).max(0.0)
    }

    fn color(&self, index: usize, tone: f64) -> Sample {
        let visit_density = blended_blurs(&self.visits, index);
        if visit_density < MIN_DENSITY {
            return [0.0; 4];
        }
        let [hue, _] = self.shading.shades(if self.shading.style.colors_by_age {
            blended_blurs(&self.ages, index) / visit_density
        } else {
            0.1 + 0.8 * tone
        });
        let opacity = (self.strength * tone * tone.sqrt().sqrt()).min(0.6) as f32;
        let [red, green, blue] = hue.rgb;
        [red, green, blue, 255].map(|channel| f32::from(channel) * opacity)
    }
}

#[inline]
fn blended_blurs([narrow, wide]: &[Field; 2], index: usize) -> f64 {
    0.4 * narrow.values[index] + 0.6 * wide.values[index]
}

impl Texture for Glow {
    fn paint(&self, view: View, pixels: &mut [[u8; 4]]) {
        let field @ &Field {
            cols, rows, area, ..
        } = &self.visits[0];
        let samples = Samples {
            cols,
            rows,
            first: area.origin(),
            step: field.step(),
        };
        samples.paint(view, pixels, &mut |[col, row], colors| {
            let indices = row * cols + col..row * cols + col + colors.len();
            let tones = self.shading.tones(
                indices
                    .clone()
                    .map(|index| blended_blurs(&self.visits, index).max(0.0))
                    .collect(),
            );
            for ((color, index), tone) in colors.iter_mut().zip(indices).zip(tones) {
                *color = self.color(index, tone);
            }
        });
    }
}
