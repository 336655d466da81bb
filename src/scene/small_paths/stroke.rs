//! A line covers each pixel by its distance from it, which makes its ends and its joins round.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::{Brush, Edge, NUMBERED};
use crate::scene::pixel_rows::LANES;

#[derive(Default)]
pub struct Stroke {
    /// Over the line's box: the most that any of its edges covers each pixel. All 0 between lines.
    cover: Vec<i32>,
    /// Where the rows of pixels begin that an edge came near.
    touched: Vec<[i32; 2]>,
}

impl Stroke {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, edges: &[Edge], radius: f32, brush: &mut Brush) {
        let (reach, most) = (radius + 0.5, (2.0 * radius).min(1.0));
        let (width, height) = (
            brush.pixel_rows.width as i32,
            brush.pixel_rows.height as i32,
        );
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for &[x0, _, x1, _] in edges {
            (low, high) = (lesser(low, lesser(x0, x1)), greater(high, greater(x0, x1)));
        }
        let span = near(low, high, reach, width);
        let columns = span.len() + LANES;
        if self.cover.len() < columns * brush.pixel_rows.height {
            self.cover.resize(columns * brush.pixel_rows.height, 0);
        }
        let place = |[x, y]: [i32; 2]| {
            let at = y as usize * columns + (x - span.start) as usize;
            at..at + LANES
        };

        for &[x0, y0, x1, y1] in edges {
            let (dx, dy) = (x1 - x0, y1 - y0);
            let per_length = 1.0 / greater(dx * dx + dy * dy, 1e-12);
            for x in near(x0, x1, reach, width).step_by(LANES) {
                let left = x as f32 + 0.5 - x0;
                let rows = if dx.abs() < LANES as f32 {
                    near(y0, y1, reach, height)
                } else {
                    let y_at = |across: f32| y0 + dy * lesser(greater(across / dx, 0.0), 1.0);
                    near(
                        y_at(left - reach),
                        y_at(left + (LANES - 1) as f32 + reach),
                        reach,
                        height,
                    )
                };
                let across = f32x8::load_array(simd, NUMBERED) + left;
                for y in rows {
                    let down = f32x8::splat(simd, y as f32 + 0.5 - y0);
                    let along = ((across * dx + down * dy) * per_length).max(0.0).min(1.0);
                    let (off_x, off_y) = (across - along * dx, down - along * dy);
                    let inside = -(off_x * off_x + off_y * off_y).sqrt() + reach;
                    let cover: i32x8<S> = (inside.min(most).max(0.0) * 255.0 + 0.5).to_int();
                    let known = &mut self.cover[place([x, y])];
                    cover.max(i32x8::from_slice(simd, known)).store_slice(known);
                    self.touched.push([x, y]);
                }
            }
        }
        for at in self.touched.drain(..) {
            let known = &mut self.cover[place(at)];
            brush.lay(at, i32x8::from_slice(simd, known).bitcast());
            known.fill(0);
        }
    }
}

/// Of `count` pixels, those whose centres are within `reach` of a span.
#[inline(always)]
fn near(a: f32, b: f32, reach: f32, count: i32) -> Range<i32> {
    ((lesser(a, b) - reach + 0.5) as i32).max(0)..((greater(a, b) + reach + 0.5) as i32).min(count)
}

/// Faster than `min` and `max`, which look out for NaN.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
