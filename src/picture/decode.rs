//! Reading PNG, JPEG and WebP pictures.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::{Error, Result, refuse};
use crate::input::MEGABYTE;

pub const MAX_BYTES: u64 = 100 * MEGABYTE;
const MAX_PIXELS: u64 = 100_000_000;

pub fn is_picture(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| {
        matches!(
            format,
            ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP
        )
    })
}

/// Refuses the HEIC, AVIF and video files that phones save, for which there is no decoder here.
pub fn refuse_heic(bytes: &[u8]) -> Result<()> {
    if bytes.get(4..8) == Some(b"ftyp") {
        refuse!(
            "it is a HEIC or AVIF picture or a film, which cannot be read; \
             export it as JPEG or PNG (on an iPhone, choose Most Compatible under Camera Formats)"
        );
    }
    Ok(())
}

/// Decodes a picture, upright and in sRGB at eight bits per channel.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    reduced(bytes, u32::MAX)
}

/// Like [`decode`], but scales the picture down to at most `longest` pixels a side. Scaling comes before the conversions, so that a
/// large picture is held in memory only once.
pub fn reduced(bytes: &[u8], longest: u32) -> Result<RgbaImage> {
    let damaged = |error: &dyn std::fmt::Display| {
        Error::input(format!(
            "the picture is damaged ({error}); save it again as PNG or JPEG"
        ))
    };
    let reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|e| damaged(&e))?;
    // The JPEG decoder fills the missing part of a truncated file with grey, which would be read as part of the picture.
    if reader.format() == Some(ImageFormat::Jpeg) && !has_end_marker(bytes) {
        return Err(damaged(&"it is cut short"));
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
    let profile = decoder.icc_profile().map_err(|e| damaged(&e))?;
    let profile = profile.and_then(|profile| ColorProfile::new_from_slice(&profile).ok());
    // The decoder would convert CMYK without its profile, so the raw inks are read instead, into the four RGBA channels.
    let inks = profile
        .as_ref()
        .filter(|profile| profile.color_space == DataColorSpace::Cmyk)
        .and_then(|_| jpeg_inks(bytes));
    let profile =
        profile.filter(|profile| profile.color_space != DataColorSpace::Cmyk || inks.is_some());
    let mut picture = match inks {
        Some(inks) => inks.into(),
        None => DynamicImage::from_decoder(decoder).map_err(|e| damaged(&e))?,
    };
    if width.max(height) > longest {
        picture = picture.thumbnail(longest, longest);
    }
    picture.apply_orientation(orientation);
    let picture = picture.into_rgba8();
    let Some(profile) = profile else {
        return Ok(picture);
    };
    match to_srgb(&picture, &profile) {
        Some(converted) => Ok(converted),
        None if profile.color_space == DataColorSpace::Cmyk => {
            Err(damaged(&"its CMYK profile cannot be used"))
        }
        // An unusable profile is ignored, as image viewers do.
        None => Ok(picture),
    }
}

/// The amounts of cyan, magenta, yellow and black in a JPEG, or `None` if it is not a CMYK or YCCK picture.
fn jpeg_inks(jpeg: &[u8]) -> Option<RgbaImage> {
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::CMYK)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    decoder.decode_headers().ok()?;
    matches!(
        decoder.input_colorspace()?,
        ColorSpace::CMYK | ColorSpace::YCCK
    )
    .then_some(())?;
    let (mut inks, (width, height)) = (decoder.decode().ok()?, decoder.dimensions()?);
    // Adobe's programs store full ink as 0, and every other writer follows them.
    inks.iter_mut().for_each(|ink| *ink = u8::MAX - *ink);
    RgbaImage::from_raw(width as u32, height as u32, inks)
}

/// Whether a JPEG's main scan is followed by an end marker. The header is skipped, because a thumbnail there has an end marker too.
fn has_end_marker(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    let mut rest = &jpeg[2..];
    loop {
        rest = match *rest {
            [0xff, START_OF_SCAN, ..] => {
                return rest
                    .windows(2)
                    .rev()
                    .any(|pair| pair == [0xff, END_OF_IMAGE]);
            }
            [0xff, 0xc0..=0xfe, high, low, ..] => rest
                .get(2 + usize::from(u16::from_be_bytes([high, low]))..)
                .unwrap_or_default(),
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}

/// Converts a picture from `profile` to sRGB. A greyscale picture has its grey in each colour channel, and a CMYK picture has one
/// ink in each of the four channels.
fn to_srgb(picture: &RgbaImage, profile: &ColorProfile) -> Option<RgbaImage> {
    let convert = |source: &[u8], from: Layout, to: Layout| {
        let mut converted = vec![0; picture.pixels().len() * to.channels()];
        let transform = profile
            .create_transform_8bit(
                from,
                &ColorProfile::new_srgb(),
                to,
                TransformOptions::default(),
            )
            .ok()?;
        transform
            .transform(source, &mut converted)
            .ok()
            .map(|()| converted)
    };
    let (width, height) = picture.dimensions();
    match profile.color_space {
        DataColorSpace::Rgb => {
            RgbaImage::from_raw(width, height, convert(picture, Layout::Rgba, Layout::Rgba)?)
        }
        DataColorSpace::Gray
            if picture
                .pixels()
                .all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]) =>
        {
            let greys: Vec<u8> = picture
                .pixels()
                .flat_map(|pixel| [pixel[0], pixel[3]])
                .collect();
            RgbaImage::from_raw(
                width,
                height,
                convert(&greys, Layout::GrayAlpha, Layout::Rgba)?,
            )
        }
        DataColorSpace::Cmyk => {
            let colors =
                RgbImage::from_raw(width, height, convert(picture, Layout::Rgba, Layout::Rgb)?)?;
            Some(DynamicImage::from(colors).into_rgba8())
        }
        _ => None,
    }
}
