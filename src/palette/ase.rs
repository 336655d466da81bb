//! Adobe Swatch Exchange files: a header, then blocks that each give their kind and length.

use color::{ColorSpace, Lab, Srgb};

use crate::base::{Error, Result, quoted, refuse};
use crate::scene::Color;

const COLOR_BLOCK: u16 = 1;

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0
            .split_off(..count)
            .ok_or_else(|| Error::input("the swatch file is cut short; export it again"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|i| bytes[i]))
    }

    /// Reads `N` big-endian floats, and refuses any outside `least..=most`.
    fn floats<const N: usize>(&mut self, least: f32, most: f32) -> Result<[f64; N]> {
        let mut values = [0.0; N];
        for value in &mut values {
            let read = f32::from_be_bytes(self.array()?);
            if !(least - 0.01..=most + 0.01).contains(&read) {
                refuse!("{read} is outside {least} to {most}; export the swatches again");
            }
            *value = read.into();
        }
        Ok(values)
    }
}

pub fn colors(file: &[u8], warnings: &mut Vec<String>) -> Result<Vec<Color>> {
    let mut file = Bytes(file);
    let _signature_and_version = file.take(8)?;
    let (mut colors, mut any_cmyk) = (Vec::new(), false);
    for _ in 0..u32::from_be_bytes(file.array()?) {
        let kind = u16::from_be_bytes(file.array()?);
        let length = u32::from_be_bytes(file.array()?);
        let mut block = Bytes(file.take(length as usize)?);
        if kind == COLOR_BLOCK {
            let name_length = u16::from_be_bytes(block.array()?);
            block.take(2 * usize::from(name_length))?;
            let model = block.array::<4>()?.map(|byte| byte.to_ascii_uppercase());
            any_cmyk |= &model == b"CMYK";
            colors.push(
                swatch(model, block)
                    .map_err(|error| error.within(format!("swatch {}", colors.len() + 1)))?,
            );
        }
    }
    if any_cmyk {
        warnings.push(
            "CMYK swatches were converted without a printer's profile, so they may look brighter than in Adobe's programs".to_owned(),
        );
    }
    Ok(colors)
}

fn swatch(model: [u8; 4], mut values: Bytes) -> Result<Color> {
    Ok(Color::from_unit_rgb(match &model {
        b"RGB " => values.floats(0.0, 1.0)?,
        b"GRAY" => [values.floats::<1>(0.0, 1.0)?[0]; 3],
        b"CMYK" => {
            let [cyan, magenta, yellow, black] = values.floats(0.0, 1.0)?;
            [cyan, magenta, yellow].map(|ink| (1.0 - ink) * (1.0 - black))
        }
        b"LAB " => {
            // Adobe stores lightness from 0 to 1, and a few other programs from 0 to 100.
            let [lightness] = values.floats(0.0, 100.0)?;
            let [a, b] = values.floats(-160.0, 160.0)?;
            let lightness = if lightness <= 1.0 {
                100.0 * lightness
            } else {
                lightness
            };
            Lab::convert::<Srgb>([lightness, a, b].map(|v| v as f32)).map(f64::from)
        }
        _ => refuse!(
            "{} is not a colour model; export the swatches as RGB",
            quoted(&String::from_utf8_lossy(&model))
        ),
    }))
}
