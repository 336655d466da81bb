//! The colour that a mark has at each pixel.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::LANE_INDICES;
use crate::scene::pixel_rows::{Paint, PixelRows};

pub struct Brush<'a, 'b> {
    pub pixel_rows: &'a mut PixelRows<'b>,
    pub paint: Paint<'a>,
    /// The index into a gradient's ramp at pixel (0, 0), and its increase per pixel in x and in y.
    pub ramp_plane: [f32; 3],
}

impl Brush<'_, '_> {
    /// Paints eight pixels, as [`PixelRows::composite`] does.
    #[inline(always)]
    pub fn composite<S: Simd>(&mut self, [x, y]: [i32; 2], coverage: u32x8<S>) {
        let (simd, [first, per_x, per_y]) = (coverage.simd, self.ramp_plane);
        let colors = self.paint.colors(
            simd,
            #[inline(always)]
            || {
                let steps = (f32x8::load_array(simd, LANE_INDICES) + x as f32) * per_x
                    + (first + per_y * y as f32);
                *steps.max(0.0).min(63.0).to_int::<i32x8<S>>()
            },
        );
        self.pixel_rows.composite([x, y], colors, coverage);
    }
}
