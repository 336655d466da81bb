//! Turned letters and fine links, which are many, small and seldom alike. They cannot be copied as sprites are,
//! and a general rasteriser spends longer on getting ready for each than on its few pixels.

mod brush;
mod edges;
mod fill;
mod stroke;

use fearless_simd::{Level, dispatch};
use kurbo::{Affine, Point};

use super::Mark;
use super::pixel_rows::{LANES, Paint, PixelRows};
use brush::Brush;
pub use edges::{Edge, edges};
use fill::Fill;
use stroke::Stroke;

/// In pixels. Wider lines and larger fills are the general rasteriser's.
const WIDEST_LINE: f64 = 10.0;
const LARGEST_FILL: f64 = 400.0;

/// Each lane's number.
const NUMBERED: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Whether a mark at this scale is small enough.
pub fn suits(mark: &Mark, scale: f64) -> bool {
    match mark.stroke {
        Some(width) => width * scale <= WIDEST_LINE,
        None => mark.bounds().size().max_side() * scale <= LARGEST_FILL,
    }
}

/// What draws on one band.
pub struct SmallPathRasterizer {
    level: Level,
    placed: Vec<Edge>,
    fill: Fill,
    stroke: Stroke,
}

impl SmallPathRasterizer {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            placed: Vec::new(),
            fill: Fill::default(),
            stroke: Stroke::default(),
        }
    }

    /// Draws a mark that is used once.
    pub fn draw(
        &mut self,
        pixel_rows: &mut PixelRows,
        mark: &Mark,
        paint: Paint,
        to_pixels: Affine,
    ) {
        let rows = -WIDEST_LINE..pixel_rows.height as f64 + WIDEST_LINE;
        self.placed.clear();
        edges(mark, to_pixels, rows, &mut self.placed);
        self.lay(pixel_rows, mark, paint, to_pixels);
    }

    /// Draws the `edges` of a mark, moved by `placed`. `to_pixels` takes the mark itself to the same place.
    pub fn draw_moved(
        &mut self,
        pixel_rows: &mut PixelRows,
        (mark, paint): (&Mark, Paint),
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
        self.lay(pixel_rows, mark, paint, to_pixels);
    }

    fn lay(&mut self, pixel_rows: &mut PixelRows, mark: &Mark, paint: Paint, to_pixels: Affine) {
        if self.placed.is_empty() {
            return;
        }
        let steps = match paint {
            Paint::Solid(_) => [0.0; 3],
            Paint::Blend(ramp) => {
                let axis = to_pixels * mark.axis;
                let way = axis.p1 - axis.p0;
                let slope = way * ((ramp.len() - 1) as f64 / way.hypot2().max(1e-9));
                let first = (Point::new(0.5, 0.5) - axis.p0).dot(slope) + 0.5;
                [first, slope.x, slope.y].map(|step| step as f32)
            }
        };
        let brush = &mut Brush {
            pixel_rows,
            paint,
            steps,
        };
        match mark.stroke {
            Some(width) => {
                let radius = (width * to_pixels.determinant().abs().sqrt() / 2.0) as f32;
                dispatch!(self.level, simd => self.stroke.draw(simd, &self.placed, radius, brush))
            }
            None => dispatch!(self.level, simd => self.fill.draw(simd, &self.placed, brush)),
        }
    }
}

#[cfg(test)]
mod tests {
    use kurbo::{Circle, Shape};

    use super::*;
    use crate::base::curves::{bearing, facing};
    use crate::base::{Rng, Stream};
    use crate::scene::large_paths;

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
            let mut pixel_rows = [[0; 4]; SIDE * SIDE];
            SmallPathRasterizer::new(Level::new()).draw(
                &mut PixelRows::new(&mut pixel_rows, SIDE),
                &mark,
                Paint::Solid([255; 4]),
                placed,
            );
            let fine = large_paths::cover(
                &mark.path,
                &[mark.stroke.map(|width| 8.0 * width)],
                Affine::scale(8.0) * placed,
                8 * SIDE as u32,
                8 * SIDE as u32,
            );
            let misses = pixel_rows.iter().enumerate().map(|(at, pixel)| {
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
