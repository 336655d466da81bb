//! A coarse grid of colours, painted smoothly.

use kurbo::{Point, Vec2};

use crate::scene::View;

/// Premultiplied, with channels from 0 to 255.
pub type Sample = [f32; 4];

/// Two neighbours with less opacity than this between them change no pixel.
const UNSEEN: f32 = 0.2;

/// A regular grid, at least two by two, whose colours are blended to any resolution.
pub struct Samples {
    pub cols: usize,
    pub rows: usize,
    /// Where the first lies on the page.
    pub first: Point,
    pub step: Vec2,
}

impl Samples {
    /// `color` fills a stretch of clear samples, given the column and the row of its first.
    /// It is asked only for those in view, which in a film are few.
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
        // An even row and an odd one, each with its number.
        let mut known = [(); 2].map(|()| (None, vec![[0.0; 4]; rightmost + 2 - leftmost]));
        let mut between = Vec::new();
        for (y, row) in pixels.chunks_mut(view.width).enumerate() {
            let Some((above, down)) = split(y, first.y, step.y, self.rows) else {
                continue;
            };
            for wanted in [above, above + 1] {
                let (number, samples) = &mut known[wanted % 2];
                if number.replace(wanted) != Some(wanted) {
                    samples.fill([0.0; 4]);
                    color([leftmost, wanted], samples);
                }
            }
            let [upper, lower] = [above, above + 1].map(|number| &known[number % 2].1);
            between.clear();
            between.extend(upper.iter().zip(lower).map(|(&a, &b)| blend(a, b, down)));
            for &(x, (left, right)) in &columns {
                let (before, after) = (between[left - leftmost], between[left + 1 - leftmost]);
                if before[3] + after[3] > UNSEEN {
                    row[x] = laid_over(blend(before, after, right), row[x]);
                }
            }
        }
    }
}

#[inline]
fn laid_over(color: Sample, pixel: [u8; 4]) -> [u8; 4] {
    /// Added to a small number, this leaves it in the lowest bits, rounded to the nearest.
    const WHOLE: f32 = (1 << 23) as f32;
    let under = 1.0 - color[3] / 255.0;
    // The same as `as u8`, whose care for any value at all would be taken one channel at a time.
    std::array::from_fn(|i| {
        let level = color[i] + f32::from(pixel[i]) * under + 0.5;
        let nearest = level + WHOLE;
        (nearest.to_bits() - u32::from(nearest - WHOLE > level)) as u8
    })
}
