//! A picture placed on the page, to take tones and colours from.

use std::sync::Arc;

use image::RgbaImage;
use kurbo::{Point, Rect};

use super::DrawContext;
use crate::base::{Field, Mask, bounds};
use crate::picture::{PreparedPhoto, extended, fitted, pixel_at};
use crate::scene::Color;

/// The least difference in Oklab lightness between a photo's colours and the background, so that thin letters still show.
const MIN_LIGHTNESS_DIFFERENCE: f64 = 0.36;
/// The factor on the chroma of a photo's colours.
const CHROMA_BOOST: f64 = 1.25;
/// The lightness that sRGB has to give up for each unit of chroma, in Oklab and at the hues of skin.
const LIGHTNESS_PER_CHROMA: f64 = 2.1;
/// The Oklab lightness to which black is raised on a dark background, because marks cover so little of the page.
const BLACK_LIFT: f64 = 0.5;
/// The samples per pitch at which the ink is compared with the tones.
const SAMPLES_PER_PITCH: f64 = 1.8;
/// The number of times that the weights are corrected.
const ITERATIONS: usize = 5;
/// The share of the remaining error that each iteration corrects.
const CORRECTION: f64 = 0.7;
/// The most that a mark's weight may deviate from the tone under it, to make up for its neighbours. A mark on a
/// light tone may darken less, because that is more visible.
const MAX_DEVIATION: f64 = 0.38;

#[derive(Clone)]
pub struct ToneTarget {
    pub area: Rect,
    /// The tone at each point, from 0 for marks at their lightest to 1 for the darkest ink. `None` for a logo, which has only colours.
    pub tones: Option<Field>,
    /// The picture's colours over `area`, if they are drawn.
    colors: Option<Arc<RgbaImage>>,
}

/// One mark, with the area in pixels that it inks at its lightest and at its heaviest.
#[derive(Clone, Copy)]
pub struct InkSample {
    pub at: Point,
    pub least: f64,
    pub most: f64,
}

impl ToneTarget {
    /// The target for a photo, whose `tones` cover a unit square. `context.area` shrinks to the part of the page
    /// that is to be filled.
    pub fn of_photo(prepared: &PreparedPhoto, tones: Field, context: &mut DrawContext) -> Self {
        let area = prepared.frame.placed_in(context.area);
        (context.area, context.snaps_to_pixels) = (area, false);
        Self {
            area,
            tones: Some(Field { area, ..tones }),
            colors: prepared.colors.as_deref().map(extended).map(Arc::new),
        }
    }

    pub fn of_logo(colors: &RgbaImage, shape: &Mask, context: &mut DrawContext) -> Self {
        context.snaps_to_pixels = false;
        let (_, size) = bounds(shape.cells());
        let area = fitted(f64::from(size.cols) / f64::from(size.rows), context.area);
        Self {
            area,
            tones: None,
            colors: Some(Arc::new(extended(colors))),
        }
    }

    /// The picture's colour at a point of the page. For a pen, this is the palette's nearest colour.
    pub fn color(&self, at: Point, context: &DrawContext) -> Color {
        let shares = Point::new(
            (at.x - self.area.x0) / self.area.width(),
            (at.y - self.area.y0) / self.area.height(),
        );
        let Some(colors) = &self.colors else {
            return context.strongest_color();
        };
        let [red, green, blue, _] = colors[pixel_at(colors.dimensions(), shares)].0;
        let mut color = Color::opaque([red, green, blue]);
        if self.tones.is_some() {
            let ([light, a, b], [background, ..]) = (color.oklab(), context.background.oklab());
            let light = if context.background.is_dark() {
                // A strong colour cannot be very light: its red would clip, and skin would turn yellow.
                let lightest = 1.0 - LIGHTNESS_PER_CHROMA * CHROMA_BOOST * libm::hypot(a, b);
                (BLACK_LIFT + (1.0 - BLACK_LIFT) * light)
                    .min(lightest)
                    .max(background + MIN_LIGHTNESS_DIFFERENCE)
            } else {
                light.min(background - MIN_LIGHTNESS_DIFFERENCE)
            };
            // Channels are cut to five bits, because fewer colours make a far smaller file and look the same.
            color = Color::opaque(
                Color::from_oklab([light, CHROMA_BOOST * a, CHROMA_BOOST * b])
                    .rgb
                    .map(|channel| channel & !7 | channel >> 5),
            );
        }
        let pens = context
            .colors
            .iter()
            .copied()
            .filter(|_| context.medium.is_pen());
        pens.min_by(|a, b| a.distance(color).total_cmp(&b.distance(color)))
            .unwrap_or(color)
    }

    /// The weight of each mark, from 0 to 1, at which the marks' ink together gives the tones. Each iteration
    /// accumulates the ink, blurs it, and corrects each weight by the error around its mark. The darkest tone asks
    /// for the share `darkest` of the mean ink that the marks give at full weight.
    pub fn calibrate(&self, samples: &[InkSample], pitch: f64, darkest: f64) -> Vec<f64> {
        let Some(tones) = &self.tones else {
            return vec![1.0; samples.len()];
        };
        let blank = Field::new(
            self.area,
            (SAMPLES_PER_PITCH * self.area.area().sqrt() / pitch).max(4.0) as usize,
        );
        let blurred_ink = |ink: &dyn Fn(usize) -> f64| {
            let mut field = blank.clone();
            samples
                .iter()
                .enumerate()
                .for_each(|(index, sample)| field.add(sample.at, ink(index)));
            field.blurred(1)
        };
        let mean = |field: Field| {
            samples
                .iter()
                .map(|sample| field.at(sample.at))
                .sum::<f64>()
                / samples.len() as f64
        };
        let lightest = mean(blurred_ink(&|index| samples[index].least));
        let range =
            (darkest * mean(blurred_ink(&|index| samples[index].most)) - lightest).max(1e-9);

        let wanted = blank.map(|at, _| tones.at(at)).blurred(1);
        let mut weights: Vec<f64> = samples.iter().map(|sample| tones.at(sample.at)).collect();
        for _ in 0..ITERATIONS {
            let ink = blurred_ink(&|index| {
                samples[index].least + weights[index] * (samples[index].most - samples[index].least)
            });
            for (weight, InkSample { at, .. }) in weights.iter_mut().zip(samples) {
                let (missing, tone) = (
                    wanted.at(*at) - (ink.at(*at) - lightest) / range,
                    tones.at(*at),
                );
                *weight = (*weight + CORRECTION * missing)
                    .clamp(tone - MAX_DEVIATION, tone + MAX_DEVIATION * (0.2 + tone))
                    .clamp(0.0, 1.0);
            }
        }
        weights
    }
}
