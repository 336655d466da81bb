//! Turned letters and fine links, which are many, small and seldom alike. They cannot be copied as sprites are,
//! and a general rasteriser spends longer on getting ready for each than on its few pixels.

use std::collections::HashMap;

use kurbo::{Affine, BezPath, PathEl, Point};

use super::sprite::{Ramp, over, ramp, scaled};
use super::trace::TOLERANCE;
use super::{Ink, Mark};

/// In pixels. Wider lines and larger fills are the general rasteriser's.
const WIDEST_LINE: f64 = 10.0;
const LARGEST_FILL: f64 = 400.0;

/// A straight piece of a path, as `x` and `y` at one end and at the other.
pub type Edge = [f32; 4];

/// Whether a mark at this scale is small enough.
pub fn suits(mark: &Mark, scale: f64) -> bool {
    match mark.stroke {
        Some(width) => width * scale <= WIDEST_LINE,
        None => mark.bounds().size().max_side() * scale <= LARGEST_FILL,
    }
}

/// A fill's contours are closed.
pub fn edges(path: &BezPath, transform: Affine, is_filled: bool) -> Vec<Edge> {
    let (mut edges, mut first, mut last) = (Vec::new(), Point::ZERO, Point::ZERO);
    let elements = path
        .iter()
        .map(|element| transform * element)
        .chain([PathEl::MoveTo(Point::ZERO)]);
    kurbo::flatten(elements, TOLERANCE, |element| {
        let from = last;
        let to = match element {
            PathEl::MoveTo(next) => {
                last = next;
                Some(std::mem::replace(&mut first, next))
                    .filter(|&start| is_filled && start != from)
            }
            other => {
                last = other.end_point().unwrap_or(first);
                Some(last)
            }
        };
        edges.extend(to.map(|to| [from.x, from.y, to.x, to.y].map(|at| at as f32)));
    });
    edges
}

/// What draws on one band.
#[derive(Default)]
pub struct Nib {
    placed: Vec<Edge>,
    /// Over a fill's box: by how much the cover changes at each pixel, from the left.
    changes: Vec<f32>,
    /// Over the band: the most that any piece of a line covers each pixel, and the pixels where that is not 0.
    cover: Vec<u8>,
    touched: Vec<[u32; 2]>,
    ramps: HashMap<Ink, Ramp>,
}

impl Nib {
    /// Draws the `edges` of a mark, moved by `placed`. `to_pixels` takes the mark itself to the same place.
    pub fn draw(
        &mut self,
        (canvas, width): (&mut [[u8; 4]], usize),
        (mark, ink): (&Mark, Ink),
        to_pixels: Affine,
        edges: &[Edge],
        placed: Affine,
    ) {
        let [a, b, c, d, e, f] = placed.as_coeffs().map(|coefficient| coefficient as f32);
        self.placed.clear();
        self.placed.extend(edges.iter().map(|&[x0, y0, x1, y1]| {
            [
                a * x0 + c * y0 + e,
                b * x0 + d * y0 + f,
                a * x1 + c * y1 + e,
                b * x1 + d * y1 + f,
            ]
        }));
        let radius = mark
            .stroke
            .map(|line| (line * to_pixels.determinant().abs().sqrt() / 2.0) as f32);
        if ink.is_solid() {
            let color = ink.from.premultiplied();
            return self.lay((canvas, width), radius, |_| color);
        }
        let (ramp, axis) = (
            *self.ramps.entry(ink).or_insert_with(|| ramp(ink)),
            to_pixels * mark.axis,
        );
        let (way, last) = (axis.p1 - axis.p0, ramp.len() - 1);
        let slope = way * (last as f64 / way.hypot2());
        let [across, down, first] = [
            slope.x,
            slope.y,
            (Point::new(0.5, 0.5) - axis.p0).dot(slope) + 0.5,
        ];
        self.lay((canvas, width), radius, |[x, y]| {
            let step = first + across * f64::from(x as i32) + down * f64::from(y as i32);
            ramp[usize::from(step as u8).min(last)]
        });
    }

    fn lay(
        &mut self,
        (canvas, width): (&mut [[u8; 4]], usize),
        radius: Option<f32>,
        color: impl Fn([usize; 2]) -> [u8; 4],
    ) {
        let size = [width, canvas.len() / width];
        let mut put = |[x, y]: [usize; 2], cover: u8| {
            let pixel = &mut canvas[y * width + x];
            *pixel = over(scaled(color([x, y]), cover), *pixel);
        };
        match radius {
            Some(radius) => self.stroke(radius, size, &mut put),
            None => self.fill(size, &mut put),
        }
    }

    /// By the exact area of each pixel that is inside.
    fn fill(&mut self, [width, height]: [usize; 2], mut put: impl FnMut([usize; 2], u8)) {
        let (mut low, mut high) = ([f32::MAX; 2], [f32::MIN; 2]);
        for &[x, y, ..] in &self.placed {
            (low, high) = (
                [lesser(low[0], x), lesser(low[1], y)],
                [greater(high[0], x), greater(high[1], y)],
            );
        }
        let (top, bottom) = (low[1] as usize, ((high[1] + 1.0) as usize).min(height));
        if top >= bottom {
            return;
        }
        let left = low[0] as i32 - 2;
        let columns = (high[0] as i32 - left + 3) as usize;
        self.changes.clear();
        self.changes.resize(columns * (bottom - top), 0.0);
        for &[x0, y0, x1, y1] in &self.placed {
            let (mut y, end) = (
                greater(lesser(y0, y1), top as f32),
                lesser(greater(y0, y1), bottom as f32),
            );
            let (slope, sign) = ((x1 - x0) / (y1 - y0), (y1 - y0).signum());
            let x_at = |y: f32| x0 - left as f32 + slope * (y - y0);
            while y < end {
                let row = y as i32;
                let next = lesser((row + 1) as f32, end);
                cross(
                    &mut self.changes[(row as usize - top) * columns..][..columns],
                    x_at(y),
                    x_at(next),
                    sign * (next - y),
                );
                y = next;
            }
        }
        for (y, row) in (top..).zip(self.changes.chunks(columns)) {
            let mut inside = 0.0;
            for (x, change) in (left..).zip(row) {
                inside += change;
                if inside.abs() > 0.002 && (x as usize) < width {
                    put([x as usize, y], (inside.abs() * 255.0 + 0.5) as u8);
                }
            }
        }
    }

    /// By each pixel's distance from the line, which makes its ends and its joins round.
    fn stroke(
        &mut self,
        radius: f32,
        [width, height]: [usize; 2],
        mut put: impl FnMut([usize; 2], u8),
    ) {
        self.cover.resize(width * height, 0);
        let (reach, most) = (radius + 0.5, lesser(2.0 * radius, 1.0));
        // The pixels whose centres are within reach of a span.
        let near = |a: f32, b: f32, count: usize| {
            (lesser(a, b) - reach + 0.5) as usize
                ..((greater(a, b) + reach + 0.5) as usize).min(count)
        };
        for &[x0, y0, x1, y1] in &self.placed {
            let (dx, dy) = (x1 - x0, y1 - y0);
            let per_length = 1.0 / greater(dx * dx + dy * dy, 1e-12);
            for y in near(y0, y1, height) {
                let down = y as f32 + 0.5 - y0;
                let x_at = |down: f32, level: f32| {
                    if dy.abs() < 1.0 {
                        level
                    } else {
                        x0 + dx * (down / dy).clamp(0.0, 1.0)
                    }
                };
                for x in near(x_at(down - reach, x0), x_at(down + reach, x1), width) {
                    let across = x as f32 + 0.5 - x0;
                    let along = ((across * dx + down * dy) * per_length).clamp(0.0, 1.0);
                    let (off_x, off_y) = (across - along * dx, down - along * dy);
                    let cover = (lesser(reach - (off_x * off_x + off_y * off_y).sqrt(), most)
                        * 255.0
                        + 0.5) as u8;
                    let known = &mut self.cover[y * width + x];
                    if *known == 0 && cover > 0 {
                        self.touched.push([x as u32, y as u32]);
                    }
                    *known = cover.max(*known);
                }
            }
        }
        for [x, y] in self
            .touched
            .drain(..)
            .map(|[x, y]| [x as usize, y as usize])
        {
            put([x, y], std::mem::take(&mut self.cover[y * width + x]));
        }
    }
}

/// An edge goes from `a` to `b` within one row, and down by `height` of it.
#[inline]
fn cross(row: &mut [f32], a: f32, b: f32, height: f32) {
    let (mut x, end) = (
        greater(lesser(a, b), 0.0),
        lesser(greater(a, b), (row.len() - 2) as f32),
    );
    let (mut column, mut left, rate) = (x as i32, height, height / (end - x));
    loop {
        let next = lesser((column + 1) as f32, end);
        let part = if next < end { rate * (next - x) } else { left };
        let beyond = part * ((x + next) / 2.0 - column as f32);
        if let Some([this, following]) = row.get_mut(column as usize..column as usize + 2) {
            *this += part - beyond;
            *following += beyond;
        }
        if next >= end {
            return;
        }
        (x, column, left) = (next, column + 1, left - part);
    }
}

/// Faster than `min` and `max`, which look out for NaN.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use kurbo::{Circle, Shape};

    use super::*;
    use crate::base::curves::{bearing, facing};
    use crate::base::{Rng, Stream};
    use crate::scene::{Color, trace};

    #[test]
    fn it_covers_what_the_general_rasteriser_does_at_eight_times_the_size() {
        const SIDE: usize = 24;
        for seed in 0..120 {
            let mut rng = Rng::new(seed, Stream::Walk);
            let mut number = || rng.below(1000) as f64 / 1000.0;
            let mut ring = Circle::new((3.0, 0.0), 9.0).to_path(0.01);
            ring.extend(
                kurbo::Rect::new(0.0, -2.0, 1.0 + 6.0 * number(), 3.0)
                    .to_path(0.01)
                    .reverse_subpaths(),
            );
            let mark = if seed % 2 == 0 {
                Mark::fill(ring)
            } else {
                Mark::stroke(ring, 0.4 + 2.0 * number())
            };
            // Often partly off the canvas.
            let placed = Affine::translate((30.0 * number() - 3.0, 30.0 * number() - 3.0))
                * facing(bearing((seed / 2 % 5) as f64 * number()));
            let mut canvas = [[0; 4]; SIDE * SIDE];
            let edges = edges(&mark.path, Affine::IDENTITY, mark.stroke.is_none());
            Nib::default().draw(
                (&mut canvas, SIDE),
                (&mark, Color::WHITE.into()),
                placed,
                &edges,
                placed,
            );
            let fine = trace::cover(
                &mark.path,
                &[mark.stroke.map(|width| 8.0 * width)],
                Affine::scale(8.0) * placed,
                8 * SIDE as u32,
                8 * SIDE as u32,
            );
            let misses = canvas.iter().enumerate().map(|(at, pixel)| {
                let sum: u32 = (0..64)
                    .map(|i| {
                        u32::from(fine[(at / SIDE * 8 + i / 8) * 8 * SIDE + at % SIDE * 8 + i % 8])
                    })
                    .sum();
                (sum / 64).abs_diff(pixel[3].into())
            });
            // Where two lines each cover half of one pixel, only one of them counts.
            let (worst, mean) = if mark.stroke.is_some() {
                (130, 3)
            } else {
                (16, 1)
            };
            assert!(
                misses.clone().max() < Some(worst)
                    && misses.sum::<u32>() < mean * (SIDE * SIDE) as u32,
                "seed {seed}"
            );
        }
    }
}
