//! The colour that a mark has at each pixel.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::NUMBERED;
use crate::scene::pixel_rows::{Paint, PixelRows};

pub struct Brush<'a, 'b> {
    pub pixel_rows: &'a mut PixelRows<'b>,
    pub paint: Paint<'a>,
    /// A blend's step at the first pixel, and how much it grows with each pixel across and down.
    pub steps: [f32; 3],
}

impl Brush<'_, '_> {
    /// See [`PixelRows::lay`].
    #[inline(always)]
    pub fn lay<S: Simd>(&mut self, [x, y]: [i32; 2], cover: u32x8<S>) {
        let (simd, [first, across, down]) = (cover.simd, self.steps);
        let colors = self.paint.colors(
            simd,
            #[inline(always)]
            || {
                let steps = (f32x8::load_array(simd, NUMBERED) + x as f32) * across
                    + (first + down * y as f32);
                *steps.max(0.0).min(63.0).to_int::<i32x8<S>>()
            },
        );
        self.pixel_rows.lay([x, y], colors, cover);
    }
}
