//! Compositing colours onto premultiplied pixels, eight at a time.
//!
//! A function that takes a `Simd` is compiled for each set of vector instructions, and must be inlined into its
//! `dispatch!` to use them. All sets give the same pixels, as long as nothing uses `mul_add`, an approximation or a
//! NaN.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x8};

use super::{Color, Ink};

/// How many pixels are composited at once.
pub const LANES: usize = 8;

/// A gradient as a table of premultiplied colours, from one end to the other.
pub type Ramp = [[u8; 4]; 64];

pub fn ramp(ink: Ink) -> Ramp {
    let stops = ink.stops().map(Color::premultiplied);
    std::array::from_fn(|step| {
        let along = step * (stops.len() - 1);
        let (stop, share) = (along / 63, along % 63);
        let (from, to) = (stops[stop], stops[(stop + 1).min(stops.len() - 1)]);
        [0, 1, 2, 3].map(|i| {
            ((usize::from(from[i]) * (63 - share) + usize::from(to[i]) * share + 31) / 63) as u8
        })
    })
}

/// An [`Ink`] as premultiplied colours.
#[derive(Clone, Copy)]
pub enum Paint<'a> {
    Solid([u8; 4]),
    Gradient(&'a Ramp),
}

impl Paint<'_> {
    /// The colours of eight pixels. `steps` gives each pixel's index in the ramp, and is called only for a gradient.
    #[inline(always)]
    pub fn colors<S: Simd>(self, simd: S, steps: impl FnOnce() -> [i32; LANES]) -> u32x8<S> {
        match self {
            Self::Solid(color) => u32x8::splat(simd, u32::from_le_bytes(color)),
            Self::Gradient(ramp) => {
                let steps = steps();
                u32x8::from_fn(simd, |lane| {
                    u32::from_le_bytes(ramp[steps[lane] as usize % ramp.len()])
                })
            }
        }
    }
}

pub struct PixelRows<'a> {
    pixels: &'a mut [[u8; 4]],
    pub width: usize,
    pub height: usize,
}

impl<'a> PixelRows<'a> {
    pub fn new(pixels: &'a mut [[u8; 4]], width: usize) -> Self {
        Self {
            height: pixels.len() / width,
            width,
            pixels,
        }
    }

    /// Composites `colors` over the eight pixels from `[x, y]` rightwards, each with its `coverage` from 0 to 255.
    /// Pixels beyond the left or right side are skipped.
    #[inline(always)]
    pub fn composite<S: Simd>(&mut self, [x, y]: [i32; 2], colors: u32x8<S>, coverage: u32x8<S>) {
        let row = &mut self.pixels[y as usize * self.width..][..self.width];
        let Some(under) = row
            .get_mut(x as usize..)
            .and_then(<[_]>::first_chunk_mut::<LANES>)
        else {
            return composite_clipped(row, x, *colors, *coverage);
        };
        let (under, top) = (under.as_flattened_mut(), scaled_lanes(colors, coverage));
        let remaining = scaled_lanes(
            u8x32::from_slice(top.simd, under).bitcast(),
            (top >> 24) ^ 255,
        );
        (top + remaining).to_bytes().store_slice(under);
    }
}

#[cold]
fn composite_clipped(row: &mut [[u8; 4]], x: i32, colors: [u32; LANES], coverage: [u32; LANES]) {
    for (x, (color, coverage)) in (x..).zip(colors.into_iter().zip(coverage)) {
        if let Some(under) = row.get_mut(x as usize) {
            *under = over(scaled(color.to_le_bytes(), coverage as u8), *under);
        }
    }
}

/// [`scaled`], for each lane.
#[inline(always)]
fn scaled_lanes<S: Simd>(colors: u32x8<S>, shares: u32x8<S>) -> u32x8<S> {
    let (channels, shares): (u16x16<S>, u16x16<S>) =
        (colors.bitcast(), (shares | shares << 16).bitcast());
    let (even, odd) = (
        (channels & 0xff) * shares + 0x80,
        (channels >> 8) * shares + 0x80,
    );
    ((even + (even >> 8)) >> 8 | (odd + (odd >> 8)) & 0xff00).bitcast()
}

/// Each channel times `share / 255`, rounded, worked out two channels at a time.
#[inline(always)]
pub fn scaled(color: [u8; 4], share: u8) -> [u8; 4] {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let pair = |channels: u32| {
        let product = (channels & EVEN_BYTES) * u32::from(share) + 0x0080_0080;
        ((product + ((product >> 8) & EVEN_BYTES)) >> 8) & EVEN_BYTES
    };
    let packed = u32::from_le_bytes(color);
    (pair(packed) | (pair(packed >> 8) << 8)).to_le_bytes()
}

/// One premultiplied colour over another.
#[inline(always)]
pub fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    u32::from_le_bytes(top)
        .wrapping_add(u32::from_le_bytes(scaled(under, 255 - top[3])))
        .to_le_bytes()
}

/// Every set of vector instructions that this machine can run.
#[cfg(test)]
pub fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let intermediate = [
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let intermediate = [None];
    [Level::baseline(), best]
        .into_iter()
        .chain(intermediate.into_iter().flatten())
        .collect()
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use fearless_simd::dispatch;

    use super::*;
    use crate::base::{Rng, Stream};

    #[test]
    fn eight_pixels_are_inked_as_each_would_be_alone() {
        const WIDTH: usize = 13;
        let mut rng = Rng::new(1, Stream::Walk);
        let color = |rng: &mut Rng| {
            let [r, g, b, alpha, ..] = rng.bits().to_le_bytes();
            scaled([r, g, b, 255], rng.pick(&[alpha, 255]))
        };
        for level in levels() {
            // The eight pixels move from wholly off the left side to wholly off the right.
            for x in (-9..=WIDTH as i32).cycle().take(2000) {
                let before: [_; 3 * WIDTH] = from_fn(|_| color(&mut rng));
                let colors: [_; LANES] = from_fn(|_| color(&mut rng));
                let coverage: [_; LANES] = from_fn(|_| rng.bits() as u8);
                let mut after = before;
                dispatch!(level, simd => PixelRows::new(&mut after, WIDTH).composite(
                    [x, 1],
                    u32x8::load_array(simd, colors.map(u32::from_le_bytes)),
                    u32x8::load_array(simd, coverage.map(u32::from)),
                ));
                let expected = from_fn(|at| match ((at / WIDTH), (at % WIDTH) as i32 - x) {
                    (1, lane @ 0..8) => over(
                        scaled(colors[lane as usize], coverage[lane as usize]),
                        before[at],
                    ),
                    _ => before[at],
                });
                assert_eq!(after, expected, "{level:?} at {x}");
            }
        }
    }
}
