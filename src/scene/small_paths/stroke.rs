//! Stroking a path, with each pixel's coverage found from its distance to the path. That makes caps and joins round.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::{Brush, Edge, LANE_INDICES};
use crate::scene::pixel_rows::LANES;

#[derive(Default)]
pub struct Stroke {
    /// For each pixel in the stroke's columns, the greatest coverage by any edge. It is all 0 between strokes.
    coverage: Vec<i32>,
    /// The first pixel of each run of eight that an edge came near.
    touched: Vec<[i32; 2]>,
}

impl Stroke {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, edges: &[Edge], radius: f32, brush: &mut Brush) {
        let (reach, max_coverage) = (radius + 0.5, (2.0 * radius).min(1.0));
        let (width, height) = (
            brush.pixel_rows.width as i32,
            brush.pixel_rows.height as i32,
        );
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for &[x0, _, x1, _] in edges {
            (low, high) = (
                fast_min(low, fast_min(x0, x1)),
                fast_max(high, fast_max(x0, x1)),
            );
        }
        let span = pixels_near(low, high, reach, width);
        let columns = span.len() + LANES;
        if self.coverage.len() < columns * brush.pixel_rows.height {
            self.coverage.resize(columns * brush.pixel_rows.height, 0);
        }
        let run_at = |[x, y]: [i32; 2]| {
            let at = y as usize * columns + (x - span.start) as usize;
            at..at + LANES
        };

        for &[x0, y0, x1, y1] in edges {
            let (dx, dy) = (x1 - x0, y1 - y0);
            let inverse_length_squared = 1.0 / fast_max(dx * dx + dy * dy, 1e-12);
            for x in pixels_near(x0, x1, reach, width).step_by(LANES) {
                let left = x as f32 + 0.5 - x0;
                let rows = if dx.abs() < LANES as f32 {
                    pixels_near(y0, y1, reach, height)
                } else {
                    let y_at = |across: f32| y0 + dy * fast_min(fast_max(across / dx, 0.0), 1.0);
                    pixels_near(
                        y_at(left - reach),
                        y_at(left + (LANES - 1) as f32 + reach),
                        reach,
                        height,
                    )
                };
                let across = f32x8::load_array(simd, LANE_INDICES) + left;
                for y in rows {
                    let down = f32x8::splat(simd, y as f32 + 0.5 - y0);
                    let along = ((across * dx + down * dy) * inverse_length_squared)
                        .max(0.0)
                        .min(1.0);
                    let (off_x, off_y) = (across - along * dx, down - along * dy);
                    let inside = -(off_x * off_x + off_y * off_y).sqrt() + reach;
                    let edge_coverage: i32x8<S> =
                        (inside.min(max_coverage).max(0.0) * 255.0 + 0.5).to_int();
                    let stored = &mut self.coverage[run_at([x, y])];
                    edge_coverage
                        .max(i32x8::from_slice(simd, stored))
                        .store_slice(stored);
                    self.touched.push([x, y]);
                }
            }
        }
        for at in self.touched.drain(..) {
            let stored = &mut self.coverage[run_at(at)];
            brush.composite(at, i32x8::from_slice(simd, stored).bitcast());
            stored.fill(0);
        }
    }
}

/// The pixels in `0..count` whose centres are within `reach` of the interval between `a` and `b`.
#[inline(always)]
fn pixels_near(a: f32, b: f32, reach: f32, count: i32) -> Range<i32> {
    ((fast_min(a, b) - reach + 0.5) as i32).max(0)
        ..((fast_max(a, b) + reach + 0.5) as i32).min(count)
}

/// Faster than `f32::min`, which has to handle NaN.
#[inline(always)]
fn fast_min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Faster than `f32::max`, which has to handle NaN.
#[inline(always)]
fn fast_max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
