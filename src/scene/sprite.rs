//! A stamp rasterised once, to be copied wherever it is placed.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use kurbo::{Affine, Point, Rect, Vec2};

use super::pixel_rows::{LANES, Paint, PixelRows};
use super::{Mark, large_paths};

/// Eight adjacent pixels of one row, of which the stamp covers at least the first.
struct PixelRun {
    /// The first pixel's offset from the stamp's origin.
    at: [i32; 2],
    coverage: [u8; LANES],
    /// Each pixel's index in a gradient's ramp.
    steps: [u8; LANES],
}

pub struct Sprite {
    /// The runs in order from top to bottom.
    runs: Vec<PixelRun>,
}

impl Sprite {
    /// Rasterises a mark. `shift` is the offset of the stamp's origin from a pixel's corner, in fractions of a pixel.
    pub fn new(mark: &Mark, scale: f64, shift: Vec2) -> Self {
        let to_pixels = Affine::translate(shift) * Affine::scale(scale);
        let area: Rect = to_pixels.transform_rect_bbox(mark.bounds()).expand();
        let (width, height) = (
            area.width().max(1.0) as usize,
            area.height().max(1.0) as usize,
        );
        // tiny-skia takes only four vertical samples per pixel, which is too few for small letters.
        let supersampling = match width.max(height) {
            0..=32 => 4,
            33..=160 => 2,
            _ => 1,
        };
        let to_samples = Affine::scale(supersampling as f64)
            * Affine::translate(-area.origin().to_vec2())
            * to_pixels;
        let stroke = mark
            .stroke
            .map(|width| width * scale * supersampling as f64);
        let samples = large_paths::coverage_mask(
            &mark.path,
            &[stroke],
            to_samples,
            (width * supersampling) as u32,
            (height * supersampling) as u32,
        );

        let axis = to_pixels * mark.axis;
        let gradient = (axis.p1 - axis.p0) / (axis.p1 - axis.p0).hypot2().max(1e-9) * 63.0;
        let mut runs = Vec::new();
        let (mut columns, mut sums) =
            (vec![0u16; width * supersampling], vec![0u16; width + LANES]);
        for (y, rows) in
            (area.y0 as i32..).zip(samples.chunks(width * supersampling * supersampling))
        {
            columns.fill(0);
            for row in rows.chunks(width * supersampling) {
                columns
                    .iter_mut()
                    .zip(row)
                    .for_each(|(sum, &sample)| *sum += u16::from(sample));
            }
            sums.fill(0);
            for first in 0..supersampling {
                sums.iter_mut()
                    .zip(columns[first..].iter().step_by(supersampling))
                    .for_each(|(sum, column)| *sum += column);
            }
            let mut column = 0;
            while let Some(empty) = sums[column..].iter().position(|&sum| sum != 0) {
                column += empty;
                let x = area.x0 as i32 + column as i32;
                let centre =
                    |i: usize| Point::new(f64::from(x) + i as f64 + 0.5, f64::from(y) + 0.5);
                runs.push(PixelRun {
                    at: [x, y],
                    coverage: from_fn(|i| {
                        ((sums[column + i] + (supersampling * supersampling / 2) as u16)
                            >> (2 * supersampling.ilog2())) as u8
                    }),
                    steps: from_fn(|i| {
                        ((centre(i) - axis.p0).dot(gradient) + 0.5).clamp(0.0, 63.0) as u8
                    }),
                });
                column += LANES;
            }
        }
        runs.shrink_to_fit();
        Self { runs }
    }

    /// Draws the sprite with its origin at the pixel `at`.
    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, pixel_rows: &mut PixelRows, at: [i32; 2], paint: Paint) {
        let first = self.runs.partition_point(|run| run.at[1] + at[1] < 0);
        for run in &self.runs[first..] {
            let [x, y] = [run.at[0] + at[0], run.at[1] + at[1]];
            if y >= pixel_rows.height as i32 {
                break;
            }
            let colors = paint.colors(simd, || run.steps.map(i32::from));
            pixel_rows.composite(
                [x, y],
                colors,
                u32x8::load_array(simd, run.coverage.map(u32::from)),
            );
        }
    }
}
