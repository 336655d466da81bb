//! Reading PNG and JPEG pictures.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::base::{Error, Result, refuse};
use crate::input::MEGABYTE;

pub const MAX_BYTES: u64 = 100 * MEGABYTE;
const MAX_PIXELS: u64 = 100_000_000;

pub fn is_picture(bytes: &[u8]) -> bool {
    image::guess_format(bytes)
        .is_ok_and(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg))
}

/// The picture the right way up, at eight bits a channel whatever its depth.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let damaged = |error: &dyn std::fmt::Display| {
        Error::input(format!(
            "the picture is damaged ({error}); save it again as PNG or JPEG"
        ))
    };
    let reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|e| damaged(&e))?;
    // The JPEG decoder fills in what a file lacks with grey, which would be read as part of the picture.
    if reader.format() == Some(ImageFormat::Jpeg) {
        let last = |marker: [u8; 2]| bytes.windows(2).rposition(|pair| pair == marker);
        if last([0xff, 0xd9])
            .is_none_or(|end| bytes[..end].windows(2).all(|pair| pair != [0xff, 0xda]))
        {
            return Err(damaged(&"it is cut short"));
        }
    }
    let mut decoder = reader.into_decoder().map_err(|e| damaged(&e))?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        refuse!(
            "the picture is {width}x{height}, over the limit of {} megapixels; scale it down",
            MAX_PIXELS / 1_000_000
        );
    }
    let orientation = decoder.orientation().map_err(|e| damaged(&e))?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|e| damaged(&e))?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}
