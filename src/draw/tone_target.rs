//! A picture laid on the page, to take tones and colours from.

use std::sync::Arc;

use image::RgbaImage;
use kurbo::{Point, Rect};

use super::DrawContext;
use crate::base::{Field, Mask, bounds};
use crate::picture::{PreparedPhoto, extended, fitted, pixel_at};
use crate::scene::Color;

/// A photo's colours are kept this far from the page in Oklab's lightness, so that thin letters still show, and made this much richer.
const LEAST_CONTRAST: f64 = 0.36;
const RICHER: f64 = 1.5;
/// On a dark page they are lighter still, since marks cover so little of it.
const LIFT: f64 = 0.45;
/// Ink is compared with tone on so many samples to a pitch, so many times, each of which corrects this share of the difference.
const FINENESS: f64 = 1.8;
const ROUNDS: usize = 5;
const CORRECTION: f64 = 0.7;
/// The most that a mark may stray from the tone under it, to make up for its neighbours. A light one may do less, since that shows more.
const MOST_STRAY: f64 = 0.38;

#[derive(Clone)]
pub struct ToneTarget {
    pub area: Rect,
    /// How much ink each place of the page should have, from 0 to 1. A logo has only colours.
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
    /// `tones` lie on a unit square. The look's room becomes the part of the page that is to be filled.
    pub fn of_photo(prepared: &PreparedPhoto, tones: Field, context: &mut DrawContext) -> Self {
        let area = prepared.frame.placed_in(context.area);
        (context.area, context.snaps) = (area, false);
        Self {
            area,
            tones: Some(Field { area, ..tones }),
            colors: prepared.colors.as_deref().map(extended).map(Arc::new),
        }
    }

    pub fn of_logo(colors: &RgbaImage, shape: &Mask, context: &mut DrawContext) -> Self {
        context.snaps = false;
        let (_, size) = bounds(shape.cells());
        let area = fitted(f64::from(size.cols) / f64::from(size.rows), context.area);
        Self {
            area,
            tones: None,
            colors: Some(Arc::new(extended(colors))),
        }
    }

    /// A pen takes the nearest of the palette's.
    pub fn color(&self, at: Point, context: &DrawContext) -> Color {
        let shares = Point::new(
            (at.x - self.area.x0) / self.area.width(),
            (at.y - self.area.y0) / self.area.height(),
        );
        let Some(colors) = &self.colors else {
            return context.strongest();
        };
        let [red, green, blue, _] = colors[pixel_at(colors.dimensions(), shares)].0;
        let mut color = Color::opaque([red, green, blue]);
        if self.tones.is_some() {
            let ([light, a, b], [background, ..]) = (color.oklab(), context.background.oklab());
            let light = if context.background.is_dark() {
                (LIFT + (1.0 - LIFT) * light).max(background + LEAST_CONTRAST)
            } else {
                light.min(background - LEAST_CONTRAST)
            };
            // Fewer colours make a far smaller file, and look the same.
            color = Color::opaque(
                Color::from_oklab([light, RICHER * a, RICHER * b])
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

    /// How heavy each mark should be, from 0 to 1, for their ink together to give the tones.
    /// It lays the ink down, looks at it from afar, and corrects each by what is too much or too little round it.
    /// The darkest tone asks for the share `darkest` of the ink that they could lay down on average.
    pub fn calibrate(&self, samples: &[InkSample], pitch: f64, darkest: f64) -> Vec<f64> {
        let Some(tones) = &self.tones else {
            return vec![1.0; samples.len()];
        };
        let blank = Field::new(
            self.area,
            (FINENESS * self.area.area().sqrt() / pitch).max(4.0) as usize,
        );
        let laid = |ink: &dyn Fn(usize) -> f64| {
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
        let lightest = mean(laid(&|index| samples[index].least));
        let range = (darkest * mean(laid(&|index| samples[index].most)) - lightest).max(1e-9);

        let wanted = blank.map(|at, _| tones.at(at)).blurred(1);
        let mut weights: Vec<f64> = samples.iter().map(|sample| tones.at(sample.at)).collect();
        for _ in 0..ROUNDS {
            let ink = laid(&|index| {
                samples[index].least + weights[index] * (samples[index].most - samples[index].least)
            });
            for (weight, InkSample { at, .. }) in weights.iter_mut().zip(samples) {
                let (missing, tone) = (
                    wanted.at(*at) - (ink.at(*at) - lightest) / range,
                    tones.at(*at),
                );
                *weight = (*weight + CORRECTION * missing)
                    .clamp(tone - MOST_STRAY, tone + MOST_STRAY * (0.2 + tone))
                    .clamp(0.0, 1.0);
            }
        }
        weights
    }
}
