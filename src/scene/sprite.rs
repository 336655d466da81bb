//! A stamp rasterised once, to be copied wherever it is placed.

use kurbo::{Affine, Rect, Vec2};

use super::{Ink, Mark, trace};
use crate::scene::Color;

/// A blend as premultiplied colours, from one end to the other.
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

/// A stretch of one row in which the stamp leaves ink.
struct Run {
    /// From the stamp's origin.
    x: i32,
    y: i32,
    /// Where its pixels are in `coverage` and `along`.
    pixels: std::ops::Range<u32>,
}

pub struct Sprite {
    /// From top to bottom.
    runs: Vec<Run>,
    coverage: Vec<u8>,
    /// For each pixel, its step in a [`Ramp`].
    along: Vec<u8>,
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
        let samples = trace::cover(
            &mark.path,
            &[stroke],
            to_samples,
            (width * fine) as u32,
            (height * fine) as u32,
        );

        let axis = to_pixels * mark.axis;
        let gradient = (axis.p1 - axis.p0) / (axis.p1 - axis.p0).hypot2().max(1e-9) * 63.0;
        let mut sprite = Self {
            runs: Vec::new(),
            coverage: Vec::new(),
            along: Vec::new(),
        };
        let (mut columns, mut sums) = (vec![0u16; width * fine], vec![0u16; width]);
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
            let mut x = area.x0 as i32;
            for stretch in sums.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                if stretch[0] != 0 {
                    let from = sprite.coverage.len() as u32;
                    let centre = |i: usize| {
                        kurbo::Point::new(f64::from(x) + i as f64 + 0.5, f64::from(y) + 0.5)
                    };
                    sprite.coverage.extend(stretch.iter().map(|&sum| {
                        ((sum + (fine * fine / 2) as u16) >> (2 * fine.ilog2())) as u8
                    }));
                    sprite.along.extend((0..stretch.len()).map(|i| {
                        ((centre(i) - axis.p0).dot(gradient) + 0.5).clamp(0.0, 63.0) as u8
                    }));
                    sprite.runs.push(Run {
                        x,
                        y,
                        pixels: from..sprite.coverage.len() as u32,
                    });
                }
                x += stretch.len() as i32;
            }
        }
        sprite
    }

    /// Inks the sprite onto rows of `width` premultiplied pixels, with its origin at `at`.
    /// `color` gives the premultiplied colour for a step of the ramp.
    #[inline]
    pub fn print(
        &self,
        canvas: &mut [[u8; 4]],
        width: usize,
        at: [i32; 2],
        color: impl Fn(u8) -> [u8; 4],
    ) {
        let height = (canvas.len() / width) as i32;
        let first = self.runs.partition_point(|run| run.y + at[1] < 0);
        for run in self.runs[first..]
            .iter()
            .take_while(|run| run.y + at[1] < height)
        {
            let x = run.x + at[0];
            let pixels = (run.pixels.start + (-x).max(0) as u32).min(run.pixels.end) as usize
                ..run.pixels.end as usize;
            let row = &mut canvas[(run.y + at[1]) as usize * width..][..width];
            let under = row[(x.max(0) as usize).min(width)..].iter_mut();
            for ((under, &cover), &along) in under
                .zip(&self.coverage[pixels.clone()])
                .zip(&self.along[pixels])
            {
                *under = over(scaled(color(along), cover), *under);
            }
        }
    }
}

/// Each channel times `share / 255`, rounded, worked out two channels at a time.
#[inline(always)]
pub fn scaled(color: [u8; 4], share: u8) -> [u8; 4] {
    const ALTERNATE: u32 = 0x00ff_00ff;
    let pair = |channels: u32| {
        let product = (channels & ALTERNATE) * u32::from(share) + 0x0080_0080;
        ((product + ((product >> 8) & ALTERNATE)) >> 8) & ALTERNATE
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
