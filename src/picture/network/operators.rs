//! The operators of the bundled networks, on square images whose channels lie together.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use crate::base::parallel;

const LANES: usize = 8;
/// A convolution computes this many neighbouring pixels at once, so that each weight is loaded once for them all.
const PIXELS_AT_ONCE: usize = 4;
/// The values in one task of a parallel loop, at least.
const MIN_TASK: usize = 16_384;

#[derive(Clone, Default)]
pub struct Tensor {
    pub side: usize,
    pub channels: usize,
    pub values: Vec<f32>,
}

impl Tensor {
    /// A tensor whose rows are filled in by `fill`, which is given each row's number.
    fn from_rows(side: usize, channels: usize, fill: impl Fn(usize, &mut [f32]) + Sync) -> Self {
        let (mut values, rows) = (
            vec![0.0; side * side * channels],
            MIN_TASK.div_ceil(side * channels),
        );
        parallel::chunks(&mut values, rows * side * channels, |task, values| {
            (task * rows..)
                .zip(values.chunks_mut(side * channels))
                .for_each(|(y, row)| fill(y, row));
        });
        Self {
            side,
            channels,
            values,
        }
    }

    fn from_pixels(
        side: usize,
        channels: usize,
        fill: impl Fn(usize, usize, &mut [f32]) + Sync,
    ) -> Self {
        Self::from_rows(side, channels, |y, row| {
            row.chunks_mut(channels)
                .enumerate()
                .for_each(|(x, pixel)| fill(x, y, pixel))
        })
    }

    #[inline(always)]
    fn pixel(&self, x: usize, y: usize) -> &[f32] {
        &self.values[(y * self.side + x) * self.channels..][..self.channels]
    }

    /// Combines each value with that of another tensor, which is repeated if it is only one pixel.
    pub fn combined(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for values in self.values.chunks_mut(other.values.len()) {
            values
                .iter_mut()
                .zip(&other.values)
                .for_each(|(value, &other)| *value = combine(*value, other));
        }
        self
    }

    /// The greatest of each 2 × 2 pixels.
    pub fn max_pooled(&self) -> Self {
        Self::from_pixels(self.side / 2, self.channels, |x, y, pixel| {
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|corner| self.pixel(2 * x + corner % 2, 2 * y + corner / 2));
            pixel.iter_mut().enumerate().for_each(|(channel, value)| {
                *value = a[channel].max(b[channel]).max(c[channel].max(d[channel]))
            });
        })
    }

    /// The mean of all pixels.
    pub fn averaged(&self) -> Self {
        let mut values = vec![0.0; self.channels];
        for pixel in self.values.chunks(self.channels) {
            values
                .iter_mut()
                .zip(pixel)
                .for_each(|(sum, value)| *sum += value);
        }
        values
            .iter_mut()
            .for_each(|sum| *sum /= (self.side * self.side) as f32);
        Self {
            side: 1,
            channels: self.channels,
            values,
        }
    }

    pub fn padded(&self, channels: usize) -> Self {
        Self::from_pixels(self.side, channels, |x, y, pixel| {
            pixel[..self.channels].copy_from_slice(self.pixel(x, y))
        })
    }

    /// Twice the size, interpolated between the centres of the pixels.
    pub fn doubled(&self) -> Self {
        let sources = |at: usize| {
            [
                at / 2,
                if at.is_multiple_of(2) {
                    (at / 2).saturating_sub(1)
                } else {
                    (at / 2 + 1).min(self.side - 1)
                },
            ]
        };
        Self::from_pixels(2 * self.side, self.channels, |x, y, pixel| {
            let ([near_x, far_x], [near_y, far_y]) = (sources(x), sources(y));
            let [near, across, down, far] = [
                (near_x, near_y),
                (far_x, near_y),
                (near_x, far_y),
                (far_x, far_y),
            ]
            .map(|(x, y)| self.pixel(x, y));
            for (channel, value) in pixel.iter_mut().enumerate() {
                *value = 0.5625 * near[channel]
                    + 0.1875 * (across[channel] + down[channel])
                    + 0.0625 * far[channel];
            }
        })
    }

    /// Twice the size and one channel, where each pixel gives 2 × 2 by a set of weights for each.
    pub fn upconvolved(&self, weights: &[f32], bias: f32) -> Self {
        Self::from_pixels(2 * self.side, 1, |x, y, pixel| {
            let weights = &weights[(y % 2 * 2 + x % 2) * self.channels..];
            pixel[0] = self
                .pixel(x / 2, y / 2)
                .iter()
                .zip(weights)
                .fold(bias, |sum, (value, weight)| sum + value * weight);
        })
    }
}

/// A convolution's weights. The input is padded with zeros, so that the output's side is the input's over the stride.
pub struct Kernel {
    side: usize,
    stride: usize,
    biases: Vec<f32>,
    /// In a full convolution: for each group of [`LANES`] output channels, and each tap and input channel, the weights
    /// of that group. In a depthwise one: for each tap, the weight of each channel.
    weights: Vec<f32>,
}

impl Kernel {
    /// `weights` has those of each output channel in turn.
    pub fn new(weights: &[f32], biases: &[f32], side: usize, stride: usize) -> Self {
        let inputs = weights.len() / biases.len();
        let mut grouped = vec![0.0; biases.len().next_multiple_of(LANES) * inputs];
        for (channel, weights) in weights.chunks(inputs).enumerate() {
            let slots = grouped[channel / LANES * LANES * inputs + channel % LANES..]
                .iter_mut()
                .step_by(LANES);
            slots
                .zip(weights)
                .for_each(|(slot, &weight)| *slot = weight);
        }
        Self {
            side,
            stride,
            biases: biases.to_vec(),
            weights: grouped,
        }
    }

    pub fn depthwise(weights: &[f32], biases: &[f32], side: usize, stride: usize) -> Self {
        Self {
            side,
            stride,
            biases: biases.to_vec(),
            weights: weights.to_vec(),
        }
    }

    /// The input's position under a tap, along one axis, unless that is in the padding.
    #[inline(always)]
    fn source(&self, input: &Tensor, at: usize, tap: usize) -> Option<usize> {
        (at * self.stride + tap)
            .checked_sub(self.side.saturating_sub(self.stride) / 2)
            .filter(|&source| source < input.side)
    }

    pub fn convolve(&self, input: &Tensor) -> Tensor {
        let (side, level) = (input.side / self.stride, Level::new());
        Tensor::from_rows(side, self.biases.len(), |y, row| {
            let inputs = self.side * self.side * input.channels;
            let mut patches = Vec::new();
            let patches = if self.side == 1 && self.stride == 1 {
                &input.values[y * side * inputs..][..side * inputs]
            } else {
                patches.resize(side * inputs, 0.0);
                for (index, slot) in patches.chunks_mut(input.channels).enumerate() {
                    let (x, tap) = (
                        index / (self.side * self.side),
                        index % (self.side * self.side),
                    );
                    if let Some((x, y)) = self.source(input, x, tap % self.side).zip(self.source(
                        input,
                        y,
                        tap / self.side,
                    )) {
                        slot.copy_from_slice(input.pixel(x, y));
                    }
                }
                &patches
            };
            dispatch!(level, simd => self.multiply(simd, patches, inputs, row));
        })
    }

    /// Multiplies each pixel's patch of `inputs` values by the weights.
    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, patches: &[f32], inputs: usize, row: &mut [f32]) {
        let channels = self.biases.len();
        for (patches, pixels) in patches
            .chunks(PIXELS_AT_ONCE * inputs)
            .zip(row.chunks_mut(PIXELS_AT_ONCE * channels))
        {
            let last = pixels.len() / channels - 1;
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|pixel: usize| &patches[pixel.min(last) * inputs..][..inputs]);
            for (group, weights) in self.weights.chunks(LANES * inputs).enumerate() {
                let mut sums = [f32x8::splat(simd, 0.0); PIXELS_AT_ONCE];
                for ((((weights, &a), &b), &c), &d) in weights
                    .as_chunks::<LANES>()
                    .0
                    .iter()
                    .zip(a)
                    .zip(b)
                    .zip(c)
                    .zip(d)
                {
                    let weights = f32x8::load_array_ref(simd, weights);
                    sums = [
                        sums[0] + weights * a,
                        sums[1] + weights * b,
                        sums[2] + weights * c,
                        sums[3] + weights * d,
                    ];
                }
                for (pixel, sum) in pixels.chunks_mut(channels).zip(sums) {
                    let mut lanes = [0.0; LANES];
                    sum.store_slice(&mut lanes);
                    let outputs = pixel[group * LANES..]
                        .iter_mut()
                        .zip(&self.biases[group * LANES..]);
                    outputs
                        .zip(lanes)
                        .for_each(|((value, bias), sum)| *value = sum + bias);
                }
            }
        }
    }

    /// Convolves each channel by itself.
    pub fn convolve_channels(&self, input: &Tensor) -> Tensor {
        let (channels, level) = (input.channels, Level::new());
        Tensor::from_rows(input.side / self.stride, channels, |y, row| {
            dispatch!(level, _simd => {
                row.chunks_mut(channels).for_each(|pixel| pixel.copy_from_slice(&self.biases));
                for (tap, weights) in self.weights.chunks(channels).enumerate() {
                    let (Some(source_y), tap_x) = (self.source(input, y, tap / self.side), tap % self.side) else { continue };
                    for (x, pixel) in row.chunks_mut(channels).enumerate() {
                        if let Some(source_x) = self.source(input, x, tap_x) {
                            for ((sum, value), weight) in pixel.iter_mut().zip(input.pixel(source_x, source_y)).zip(weights) {
                                *sum += value * weight;
                            }
                        }
                    }
                }
            });
        })
    }
}
