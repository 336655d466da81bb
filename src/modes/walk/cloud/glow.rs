//! The haze round a walk, from a few thousand of its steps.

use kurbo::{Point, Rect};

use super::samples::Samples;
use super::{CloudArt, point};
use crate::base::Field;
use crate::modes::walk::drunkard::{Drunkards, Site};
use crate::scene::{Texture, View};

const ACROSS: usize = 300;
/// Visits a site that are only what rounding has left.
const NO_HAZE: f64 = 1e-9;
/// The wide haze is blurred by so many samples more than the near one.
const WIDER: usize = 8;

/// Calls `visit` with evenly spaced steps: the site, its age from 0 to 1, and how many steps it stands for.
fn sample(walk: &Drunkards, until: u64, mut visit: impl FnMut(Site, f64, f64)) {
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
pub fn busiest(walk: &Drunkards) -> f64 {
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
    samples: Samples,
    /// Visits a site, softened.
    pub density: Field,
    /// How far from a step its light goes, on the page.
    pub reach: f64,
}

impl Glow {
    pub fn new(art: &CloudArt, until: u64) -> Self {
        let mut visits = Field::new(art.look.page.rect(), ACROSS);
        let mut ages = visits.clone();
        let step = visits.step();
        let sites = step.x * step.y / (art.placed.scale * art.placed.scale);
        sample(&art.walk, until, |site, age, steps| {
            for (index, weight) in visits.corners(art.on_page(site)) {
                visits.values[index] += steps / sites * weight;
                ages.values[index] += age * steps / sites * weight;
            }
        });
        // At least a step wide, or a short walk would glow in spots.
        let near = ((0.45 * art.placed.scale / step.x).round() as usize).clamp(1, 14);
        let soften = |field: Field| [field.clone().blurred(near), field.blurred(near + WIDER)];
        let ([density, wide], [ages, wide_ages]) = rayon::join(|| soften(visits), || soften(ages));

        let shading = &art.shading;
        let strength = if art.look.ground.is_dark() { 1.0 } else { 0.7 }
            * if shading.style.dotted { 0.3 } else { 1.0 };
        let color = |i: usize| {
            let haze = (0.4 * density.values[i] + 0.6 * wide.values[i]).max(0.0);
            if haze < NO_HAZE {
                return [0.0; 4];
            }
            let tone = shading.tone(haze);
            let age = (0.4 * ages.values[i] + 0.6 * wide_ages.values[i]) / haze;
            let [hue, _] = shading.shades(if shading.style.threads {
                age
            } else {
                0.1 + 0.8 * tone
            });
            let opacity = (strength * tone * tone.sqrt().sqrt()).min(0.6) as f32;
            let lit = |channel: u8| f32::from(channel) * opacity;
            [lit(hue.rgb[0]), lit(hue.rgb[1]), lit(hue.rgb[2]), lit(255)]
        };
        let samples = Samples {
            colors: (0..density.values.len()).map(color).collect(),
            cols: density.cols,
            first: Point::ZERO,
            step,
        };
        Self {
            samples,
            density,
            reach: (Field::BLUR_PASSES * (near + WIDER) + 2) as f64 * step.x.max(step.y),
        }
    }
}

impl Texture for Glow {
    fn paint(&self, view: View, pixels: &mut [[u8; 4]]) {
        self.samples.paint(view, pixels);
    }
}
