//! The haze round a walk, from a few thousand of its steps.

use std::sync::Arc;

use kurbo::{Point, Rect};

use super::samples::{Sample, Samples};
use super::shading::Shading;
use super::{CloudArt, point};
use crate::base::Field;
use crate::modes::walk::random_walk::{RandomWalks, Site};
use crate::scene::{Texture, View};

const ACROSS: usize = 300;
/// Visits a site that are only what rounding has left.
const NO_HAZE: f64 = 1e-9;
/// The wide haze is blurred by so many samples more than the near one.
const WIDER: usize = 8;

/// Calls `visit` with evenly spaced steps: the site, its age from 0 to 1, and how many steps it stands for.
fn sample(walk: &RandomWalks, until: u64, mut visit: impl FnMut(Site, f64, f64)) {
    for leg in walk.legs.iter().take_while(|leg| leg.age < until) {
        if walk.total_steps() > 200_000 {
            visit(
                leg.from,
                leg.age as f64 / walk.steps as f64,
                walk.leg_steps.min(walk.steps) as f64,
            );
        } else {
            let mut age = leg.age as f64;
            walk.replay(leg, until, |site, _| {
                age += 1.0;
                visit(site, age / walk.steps as f64, 1.0);
            });
        }
    }
}

/// About how many visits a site has in the busiest places of the finished walk.
pub fn busiest(walk: &RandomWalks) -> f64 {
    let area = Rect::from_points(point(walk.extent.low), point(walk.extent.high)).inflate(1.0, 1.0);
    let mut visits = Field::new(area, (area.area().sqrt() as usize).min(90));
    sample(walk, walk.steps, |site, _, steps| {
        visits.add(point(site), steps)
    });
    let sites = visits.step().x * visits.step().y;
    // A single site can be far busier than the mean of a wide bin.
    (visits.quantile(0.9995) / sites * if sites > 4.0 { 1.35 } else { 1.1 }).max(2.0)
}

pub struct Glow {
    shading: Arc<Shading>,
    strength: f64,
    /// Visits a site, softened a little and a lot.
    visits: [Field; 2],
    /// The same, each weighed by its age.
    ages: [Field; 2],
    /// How far from a step its light goes, on the page.
    pub reach: f64,
}

impl Glow {
    pub fn new(art: &CloudArt, until: u64) -> Self {
        let page = Field::new(art.context.page.rect(), ACROSS);
        let step = page.step();
        // At least a step wide, or a short walk would glow in spots.
        let near = ((0.45 * art.placed.scale / step.x).round() as usize).clamp(1, 14);
        let reach = (Field::BLUR_PASSES * (near + WIDER) + 2) as f64 * step.x.max(step.y);
        let (mut visits, mut ages) = (page.clone(), page);
        let sites = step.x * step.y / (art.placed.scale * art.placed.scale);
        sample(&art.walk, until, |site, age, steps| {
            for (index, weight) in visits.corners(art.on_page(site)) {
                visits.values[index] += steps / sites * weight;
                ages.values[index] += age * steps / sites * weight;
            }
        });
        let soften = |field: Field| [field.clone().blurred(near), field.blurred(near + WIDER)];
        let (visits, ages) = rayon::join(|| soften(visits), || soften(ages));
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

    /// Visits a site, round a point of the page.
    #[inline]
    pub fn density(&self, point: Point) -> f64 {
        self.visits[0].at(point).max(0.0)
    }

    fn color(&self, index: usize, tone: f64) -> Sample {
        let haze = mixed(&self.visits, index);
        if haze < NO_HAZE {
            return [0.0; 4];
        }
        let [hue, _] = self.shading.shades(if self.shading.style.threads {
            mixed(&self.ages, index) / haze
        } else {
            0.1 + 0.8 * tone
        });
        let opacity = (self.strength * tone * tone.sqrt().sqrt()).min(0.6) as f32;
        let [red, green, blue] = hue.rgb;
        [red, green, blue, 255].map(|channel| f32::from(channel) * opacity)
    }
}

#[inline]
fn mixed([near, wide]: &[Field; 2], index: usize) -> f64 {
    0.4 * near.values[index] + 0.6 * wide.values[index]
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
                    .map(|index| mixed(&self.visits, index).max(0.0))
                    .collect(),
            );
            for ((color, index), tone) in colors.iter_mut().zip(indices).zip(tones) {
                *color = self.color(index, tone);
            }
        });
    }
}
