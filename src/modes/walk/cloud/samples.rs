//! A coarse grid of colours, painted smoothly.

use kurbo::{Point, Vec2};

use crate::scene::View;

/// Premultiplied colours on a regular grid, at least two by two, which are blended to any resolution.
pub struct Samples {
    pub colors: Vec<[f32; 4]>,
    pub cols: usize,
    /// Where the first lies on the page.
    pub first: Point,
    pub step: Vec2,
}

impl Samples {
    pub fn paint(&self, view: View, pixels: &mut [[u8; 4]]) {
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
        let blend = |mut a: [f32; 4], b: [f32; 4], share: f32| {
            (0..4).for_each(|i| a[i] += (b[i] - a[i]) * share);
            a
        };
        let mut between = Vec::new();
        for (y, row) in pixels.chunks_mut(view.width).enumerate() {
            let Some((above, down)) = split(y, first.y, step.y, self.colors.len() / self.cols)
            else {
                continue;
            };
            let (upper, lower) = self.colors[above * self.cols..].split_at(self.cols);
            between.clear();
            between.extend(upper.iter().zip(lower).map(|(&a, &b)| blend(a, b, down)));
            for &(x, (left, right)) in columns
                .iter()
                .filter(|&&(_, (left, _))| between[left][3] + between[left + 1][3] > 0.2)
            {
                let color = blend(between[left], between[left + 1], right);
                let under = 1.0 - color[3] / 255.0;
                for (channel, over) in row[x].iter_mut().zip(color) {
                    *channel = (over + f32::from(*channel) * under + 0.5) as u8;
                }
            }
        }
    }
}
