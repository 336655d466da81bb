//! A coarse grid of colours, painted with bilinear interpolation.

use kurbo::{Point, Vec2};

use crate::scene::View;

/// A premultiplied RGBA colour, with channels from 0 to 255.
pub type Sample = [f32; 4];

/// Two neighbouring samples whose alphas, from 0 to 255, sum to less than this change no pixel.
const MIN_VISIBLE_ALPHA: f32 = 0.2;

/// A regular grid, at least two by two, whose colours are interpolated to any resolution.
pub struct Samples {
    pub cols: usize,
    pub rows: usize,
    /// The position of the first sample, in page pixels.
    pub first: Point,
    pub step: Vec2,
}

impl Samples {
    /// Blends the grid over `pixels`. `color` fills a run of transparent samples, given the column and the row of
    /// the run's first sample. `color` is called only for the samples in view, which are few in an animation's
    /// frame.
    pub fn paint(
        &self,
        view: View,
        pixels: &mut [[u8; 4]],
        color: &mut dyn FnMut([usize; 2], &mut [Sample]),
    ) {
        let (first, step) = (
            view.to_pixels * self.first,
            self.step * view.to_pixels.scale,
        );
        let split = |pixel: usize, first: f64, step: f64, count: usize| {
            let along = (pixel as f64 + 0.5 - first) / step;
            (0.0..(count - 1) as f64)
                .contains(&along)
                .then(|| (along as usize, along.fract() as f32))
        };
        let columns: Vec<_> = (0..view.width)
            .filter_map(|x| Some((x, split(x, first.x, step.x, self.cols)?)))
            .collect();
        let (Some(&(_, (leftmost, _))), Some(&(_, (rightmost, _)))) =
            (columns.first(), columns.last())
        else {
            return;
        };
        let blend = |mut a: Sample, b: Sample, share: f32| {
            (0..4).for_each(|i| a[i] += (b[i] - a[i]) * share);
            a
        };
        // The cache holds one even row and one odd row, each with its row number.
        let mut row_cache = [(); 2].map(|()| (None, vec![[0.0; 4]; rightmost + 2 - leftmost]));
        let mut blended_row = Vec::new();
        for (y, row) in pixels.chunks_mut(view.width).enumerate() {
            let Some((above, down)) = split(y, first.y, step.y, self.rows) else {
                continue;
            };
            for wanted in [above, above + 1] {
                let (number, samples) = &mut row_cache[wanted % 2];
                if number.replace(wanted) != Some(wanted) {
                    samples.fill([0.0; 4]);
                    color([leftmost, wanted], samples);
                }
            }
            let [upper, lower] = [above, above + 1].map(|number| &row_cache[number % 2].1);
            blended_row.clear();
            blended_row.extend(upper.iter().zip(lower).map(|(&a, &b)| blend(a, b, down)));
            for &(x, (left, right)) in &columns {
                let (before, after) = (
                    blended_row[left - leftmost],
                    blended_row[left + 1 - leftmost],
                );
                if before[3] + after[3] > MIN_VISIBLE_ALPHA {
                    row[x] = blend_over(blend(before, after, right), row[x]);
                }
            }
        }
    }
}

#[inline]
fn blend_over(color: Sample, pixel: [u8; 4]) -> [u8; 4] {
    /// Adding this to a small number leaves that number in the lowest bits, rounded to the nearest integer.
    const ROUNDING_BIAS: f32 = (1 << 23) as f32;
    let transmittance = 1.0 - color[3] / 255.0;
    // The result equals `level as u8`, but that cast saturates, which would be done one channel at a time.
    std::array::from_fn(|i| {
        let level = color[i] + f32::from(pixel[i]) * transmittance + 0.5;
        let nearest = level + ROUNDING_BIAS;
        (nearest.to_bits() - u32::from(nearest - ROUNDING_BIAS > level)) as u8
    })
}
