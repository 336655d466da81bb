//! Running the two bundled neural networks. They use few operators, so those are run directly.
//!
//! Every sum is taken in a fixed order with exactly rounded operations, so all processors give the same results.

mod flatbuffer;
mod operators;

use std::sync::LazyLock;

use flatbuffer::FlatTable;
use operators::Kernel;
pub use operators::Tensor;

/// BlazeFace. It takes 192 × 192 pixels from -1 to 1, and gives 16 numbers and then a score for each of 48 × 48 places.
pub static FACE_DETECTOR: LazyLock<Network> = LazyLock::new(|| {
    Network::new(include_bytes!(
        "../../../models/face_detection_full_range.tflite"
    ))
});
/// It takes 256 × 256 pixels from 0 to 1, and gives the probability that each belongs to a person.
pub static SEGMENTER: LazyLock<Network> =
    LazyLock::new(|| Network::new(include_bytes!("../../../models/selfie_segmentation.tflite")));

enum Operator {
    Convolution(Kernel),
    DepthwiseConvolution(Kernel),
    /// A transposed convolution of 2 × 2 pixels to one channel, with its weights and its bias.
    Upconvolution(Vec<f32>, f32),
    Add,
    /// Multiplies each channel by a factor from the second input.
    ScaleChannels,
    Activation(fn(&mut [f32])),
    MaxPool,
    GlobalAverage,
    /// Adds channels of zeros up to this number.
    PadChannels(usize),
    DoubleSize,
    /// Leaves the values as they are.
    Reshape,
}

struct NetworkLayer {
    operator: Operator,
    inputs: Vec<usize>,
    output: usize,
}

pub struct Network {
    layers: Vec<NetworkLayer>,
    /// For each tensor, the last layer that reads it.
    last_uses: Vec<usize>,
    input: usize,
    outputs: Vec<usize>,
}

impl Network {
    /// Reads a model. The field numbers and operator codes are those of TensorFlow Lite's schema.
    fn new(file: &'static [u8]) -> Self {
        let model = FlatTable::root(file);
        let (codes, graph, buffers) = (model.tables(1), model.tables(2)[0], model.tables(4));
        let tensors = graph.tables(0);
        let mut constants: Vec<Vec<f32>> = vec![Vec::new(); tensors.len()];
        let (mut layers, mut last_uses) = (Vec::new(), vec![usize::MAX; tensors.len()]);
        for operator in graph.tables(3) {
            let (mut inputs, output) = (operator.numbers(1), operator.numbers(2)[0]);
            let shape = |tensor: usize| tensors[tensor].numbers(0);
            let stride = operator.table(4).map_or(1, |options| options.number(1));
            let operator = match codes[operator.number(0)].byte(0) {
                0 => Operator::Add,
                1 => Operator::GlobalAverage,
                3 => Operator::Convolution(Kernel::new(
                    &constants[inputs[1]],
                    &constants[inputs[2]],
                    shape(inputs[1])[1],
                    stride,
                )),
                4 => Operator::DepthwiseConvolution(Kernel::depthwise(
                    &constants[inputs[1]],
                    &constants[inputs[2]],
                    shape(inputs[1])[1],
                    stride,
                )),
                6 => {
                    let halves = buffers[tensors[inputs[0]].number(2)].bytes(0).as_chunks().0;
                    constants[output] = halves
                        .iter()
                        .map(|&half| from_half(u16::from_le_bytes(half)))
                        .collect();
                    continue;
                }
                14 => Operator::Activation(|values| {
                    values
                        .iter_mut()
                        .for_each(|value| *value = 1.0 / (1.0 + libm::expf(-*value)))
                }),
                17 => Operator::MaxPool,
                18 => Operator::ScaleChannels,
                19 => Operator::Activation(|values| {
                    values
                        .iter_mut()
                        .for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 })
                }),
                22 => Operator::Reshape,
                23 => Operator::DoubleSize,
                32 => {
                    Operator::Upconvolution(constants[inputs[1]].clone(), constants[inputs[2]][0])
                }
                34 => Operator::PadChannels(shape(output)[3]),
                117 => Operator::Activation(|values| {
                    values
                        .iter_mut()
                        .for_each(|value| *value *= (*value + 3.0).clamp(0.0, 6.0) * (1.0 / 6.0))
                }),
                code => unreachable!("the bundled models have no operator {code}"),
            };
            inputs.truncate(
                if matches!(operator, Operator::Add | Operator::ScaleChannels) {
                    2
                } else {
                    1
                },
            );
            inputs
                .iter()
                .for_each(|&input| last_uses[input] = layers.len());
            layers.push(NetworkLayer {
                operator,
                inputs,
                output,
            });
        }
        Self {
            layers,
            last_uses,
            input: graph.numbers(1)[0],
            outputs: graph.numbers(2),
        }
    }

    pub fn run(&self, input: Tensor) -> Vec<Tensor> {
        let mut tensors = vec![Tensor::default(); self.last_uses.len()];
        tensors[self.input] = input;
        for (
            index,
            NetworkLayer {
                operator,
                inputs,
                output,
            },
        ) in self.layers.iter().enumerate()
        {
            // A tensor that no later layer reads is changed in place.
            let first = if self.last_uses[inputs[0]] == index {
                std::mem::take(&mut tensors[inputs[0]])
            } else {
                tensors[inputs[0]].clone()
            };
            let second = &tensors[inputs[inputs.len() - 1]];
            tensors[*output] = match operator {
                Operator::Convolution(kernel) => kernel.convolve(&first),
                Operator::DepthwiseConvolution(kernel) => kernel.convolve_channels(&first),
                Operator::Upconvolution(weights, bias) => first.upconvolved(weights, *bias),
                Operator::Add => first.combined(second, |one, other| one + other),
                Operator::ScaleChannels => first.combined(second, |value, factor| value * factor),
                Operator::Activation(activate) => {
                    let mut tensor = first;
                    activate(&mut tensor.values);
                    tensor
                }
                Operator::MaxPool => first.max_pooled(),
                Operator::GlobalAverage => first.averaged(),
                Operator::PadChannels(channels) => first.padded(*channels),
                Operator::DoubleSize => first.doubled(),
                Operator::Reshape => first,
            };
            inputs
                .iter()
                .filter(|&&input| self.last_uses[input] == index)
                .for_each(|&input| tensors[input] = Tensor::default());
        }
        self.outputs
            .iter()
            .map(|&output| std::mem::take(&mut tensors[output]))
            .collect()
    }
}

/// Converts a finite 16-bit float. Its exponent and fraction are those of a 32-bit float that is 2¹¹² times too small.
fn from_half(half: u16) -> f32 {
    const TWO_TO_THE_112: f32 = f32::from_bits((127 + 112) << 23);
    f32::from_bits(u32::from(half & 0x8000) << 16 | u32::from(half & 0x7fff) << 13) * TWO_TO_THE_112
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pattern of ramps from 0 to 1 that differs in each channel.
    fn pattern(side: usize) -> Tensor {
        let value = |index: usize| {
            ((index / 3 % side * 3 + index / 3 / side * (1 + index % 3) * 2) % 255) as f32 / 255.0
        };
        Tensor {
            side,
            channels: 3,
            values: (0..3 * side * side).map(value).collect(),
        }
    }

    #[test]
    fn the_networks_give_what_litert_gives() {
        let [boxes, scores] = &FACE_DETECTOR.run(pattern(192))[..] else {
            panic!("not two outputs")
        };
        let mask = &SEGMENTER.run(pattern(256))[0];
        // These are the means of each quarter of the outputs, from LiteRT.
        for (output, expected) in [
            (boxes, [0.255, -0.0096, 0.2769, 0.8393]),
            (scores, [-5.8161, -5.6235, -6.6414, -6.1901]),
            (mask, [0.0001, 0.001, 0.0, 0.2398]),
        ] {
            for (quarter, expected) in output.values.chunks(output.values.len() / 4).zip(expected) {
                let mean = quarter.iter().map(|&value| f64::from(value)).sum::<f64>()
                    / quarter.len() as f64;
                assert!((mean - expected).abs() < 2e-4, "{mean} is not {expected}");
            }
        }
    }
}
