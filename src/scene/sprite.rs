//! A stamp rasterised once, to be copied wherever it is placed.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use kurbo::{Affine, Point, Rect, Vec2};

use super::pixel_rows::{LANES, Paint, PixelRows};
use super::{Mark, large_paths};

/// Some pixels of one row, of which the stamp inks at least the first.
struct PixelRun {
    /// From the stamp's origin.
    at: [i32; 2],
    cover: [u8; LANES],
    /// Each pixel's step in a ramp.
    steps: [u8; LANES],
}

pub struct Sprite {
    /// From top to bottom.
    runs: Vec<PixelRun>,
}

impl Sprite {
    /// `shift` is the part of a pixel by which the stamp's origin lies past a pixel's corner.
    pub fn new(mark: &Mark, scale: f64, shift: Vec2) -> Self {
        let to_pixels = Affine::translate(shift) * Affine::scale(scale);
        let area: Rect = to_pixels.transform_rect_bbox(mark.bounds()).expand();
        let (width, height) = (
            area.width().max(1.0) as usize,
            area.height().max(1.0) as usize,
        );
        // The rasteriser has four levels of cover from top to bottom, too few for small letters.
        let fine = match width.max(height) {
            0..=32 => 4,
            33..=160 => 2,
            _ => 1,
        };
        let to_samples =
            Affine::scale(fine as f64) * Affine::translate(-area.origin().to_vec2()) * to_pixels;
        let stroke = mark.stroke.map(|width| width * scale * fine as f64);
        let samples = large_paths::cover(
            &mark.path,
            &[stroke],
            to_samples,
            (width * fine) as u32,
            (height * fine) as u32,
        );

        let axis = to_pixels * mark.axis;
        let gradient = (axis.p1 - axis.p0) / (axis.p1 - axis.p0).hypot2().max(1e-9) * 63.0;
        let mut runs = Vec::new();
        let (mut columns, mut sums) = (vec![0u16; width * fine], vec![0u16; width + LANES]);
        for (y, rows) in (area.y0 as i32..).zip(samples.chunks(width * fine * fine)) {
            columns.fill(0);
            for row in rows.chunks(width * fine) {
                columns
                    .iter_mut()
                    .zip(row)
                    .for_each(|(sum, &sample)| *sum += u16::from(sample));
            }
            sums.fill(0);
            for first in 0..fine {
                sums.iter_mut()
                    .zip(columns[first..].iter().step_by(fine))
                    .for_each(|(sum, column)| *sum += column);
            }
            let mut column = 0;
            while let Some(bare) = sums[column..].iter().position(|&sum| sum != 0) {
                column += bare;
                let x = area.x0 as i32 + column as i32;
                let centre =
                    |i: usize| Point::new(f64::from(x) + i as f64 + 0.5, f64::from(y) + 0.5);
                runs.push(PixelRun {
                    at: [x, y],
                    cover: from_fn(|i| {
                        ((sums[column + i] + (fine * fine / 2) as u16) >> (2 * fine.ilog2())) as u8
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

    /// Inks the sprite with its origin at `at`.
    #[inline(always)]
    pub fn print<S: Simd>(&self, simd: S, pixel_rows: &mut PixelRows, at: [i32; 2], paint: Paint) {
        let first = self.runs.partition_point(|run| run.at[1] + at[1] < 0);
        for run in &self.runs[first..] {
            let [x, y] = [run.at[0] + at[0], run.at[1] + at[1]];
            if y >= pixel_rows.height as i32 {
                break;
            }
            let colors = paint.colors(simd, || run.steps.map(i32::from));
            pixel_rows.lay(
                [x, y],
                colors,
                u32x8::load_array(simd, run.cover.map(u32::from)),
            );
        }
    }
}
