//! A rasteriser for rotated letters and thin links, which are many, small and seldom alike. They cannot be cached as
//! sprites, and tiny-skia takes longer to set up each one than to draw its few pixels.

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

/// The widest stroke that this rasteriser draws, in pixels. Wider ones go to `large_paths`.
const MAX_STROKE_WIDTH: f64 = 10.0;
/// The longest side of a fill that this rasteriser draws, in pixels. Larger ones go to `large_paths`.
const MAX_FILL_SIDE: f64 = 400.0;

const LANE_INDICES: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Whether a mark at this scale is small enough for [`SmallPathRasterizer`].
pub fn can_draw(mark: &Mark, scale: f64) -> bool {
    match mark.stroke {
        Some(width) => width * scale <= MAX_STROKE_WIDTH,
        None => mark.bounds().size().max_side() * scale <= MAX_FILL_SIDE,
    }
}

/// Draws small marks on one band, and reuses its buffers from mark to mark.
pub struct SmallPathRasterizer {
    level: Level,
    /// The edges of the current mark, in the band's pixels.
    pixel_edges: Vec<Edge>,
    fill: Fill,
    stroke: Stroke,
}

impl SmallPathRasterizer {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            pixel_edges: Vec::new(),
            fill: Fill::default(),
            stroke: Stroke::default(),
        }
    }

    /// Flattens a mark and draws it.
    pub fn draw(
        &mut self,
        pixel_rows: &mut PixelRows,
        mark: &Mark,
        paint: Paint,
        to_pixels: Affine,
    ) {
        let rows = -MAX_STROKE_WIDTH..pixel_rows.height as f64 + MAX_STROKE_WIDTH;
        self.pixel_edges.clear();
        edges(mark, to_pixels, rows, &mut self.pixel_edges);
        self.rasterize(pixel_rows, mark, paint, to_pixels);
    }

    /// Draws a mark that is already flattened into `edges`. `edges_to_pixels` transforms those edges, and `to_pixels`
    /// takes the mark itself to the same place.
    pub fn draw_flattened(
        &mut self,
        pixel_rows: &mut PixelRows,
        (mark, paint): (&Mark, Paint),
        to_pixels: Affine,
        edges: &[Edge],
        edges_to_pixels: Affine,
    ) {
        let [a, b, c, d, e, f] = edges_to_pixels
            .as_coeffs()
            .map(|coefficient| coefficient as f32);
        self.pixel_edges.clear();
        self.pixel_edges
            .extend(edges.iter().map(|&[x0, y0, x1, y1]| {
                [
                    a * x0 + c * y0 + e,
                    b * x0 + d * y0 + f,
                    a * x1 + c * y1 + e,
                    b * x1 + d * y1 + f,
                ]
            }));
        self.rasterize(pixel_rows, mark, paint, to_pixels);
    }

    fn rasterize(
        &mut self,
        pixel_rows: &mut PixelRows,
        mark: &Mark,
        paint: Paint,
        to_pixels: Affine,
    ) {
        if self.pixel_edges.is_empty() {
            return;
        }
        let ramp_plane = match paint {
            Paint::Solid(_) => [0.0; 3],
            Paint::Gradient(ramp) => {
                let axis = to_pixels * mark.axis;
                let direction = axis.p1 - axis.p0;
                let slope = direction * ((ramp.len() - 1) as f64 / direction.hypot2().max(1e-9));
                let first = (Point::new(0.5, 0.5) - axis.p0).dot(slope) + 0.5;
                [first, slope.x, slope.y].map(|step| step as f32)
            }
        };
        let brush = &mut Brush {
            pixel_rows,
            paint,
            ramp_plane,
        };
        match mark.stroke {
            Some(width) => {
                let radius = (width * to_pixels.determinant().abs().sqrt() / 2.0) as f32;
                dispatch!(self.level, simd => self.stroke.draw(simd, &self.pixel_edges, radius, brush))
            }
            None => dispatch!(self.level, simd => self.fill.draw(simd, &self.pixel_edges, brush)),
        }
    }
}

#[cfg(test)]
mod tests {
    use kurbo::{Circle, Shape};

    use super::*;
    use crate::base::curves::{facing, unit_vector};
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
            // The mark is often partly outside the pixels.
            let transform = Affine::translate((30.0 * number() - 3.0, 30.0 * number() - 3.0))
                * facing(unit_vector((seed / 2 % 5) as f64 * number()));
            let mut pixels = [[0; 4]; SIDE * SIDE];
            SmallPathRasterizer::new(Level::new()).draw(
                &mut PixelRows::new(&mut pixels, SIDE),
                &mark,
                Paint::Solid([255; 4]),
                transform,
            );
            let supersampled = large_paths::coverage_mask(
                &mark.path,
                &[mark.stroke.map(|width| 8.0 * width)],
                Affine::scale(8.0) * transform,
                8 * SIDE as u32,
                8 * SIDE as u32,
            );
            let errors = pixels.iter().enumerate().map(|(at, pixel)| {
                let sum: u32 = (0..64)
                    .map(|i| {
                        u32::from(
                            supersampled
                                [(at / SIDE * 8 + i / 8) * 8 * SIDE + at % SIDE * 8 + i % 8],
                        )
                    })
                    .sum();
                (sum / 64).abs_diff(pixel[3].into())
            });
            // A stroke is allowed more error: where two edges each cover half of a pixel, only one of them counts.
            let (worst, mean) = if mark.stroke.is_some() {
                (130, 3)
            } else {
                (16, 1)
            };
            assert!(
                errors.clone().max() < Some(worst)
                    && errors.sum::<u32>() < mean * (SIDE * SIDE) as u32,
                "seed {seed}"
            );
        }
    }
}
