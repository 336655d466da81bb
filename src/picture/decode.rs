//! Reading PNG, JPEG and WebP pictures.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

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

/// Phones save these, and nothing here can open them.
pub fn refuse_heic(bytes: &[u8]) -> Result<()> {
    if bytes.get(4..8) == Some(b"ftyp") {
        refuse!(
            "it is a HEIC or AVIF picture or a film, which cannot be read; export it as JPEG or PNG (on an iPhone, choose Most Compatible under Camera Formats)"
        );
    }
    Ok(())
}

/// The picture the right way up, in sRGB at eight bits a channel.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    reduced(bytes, u32::MAX)
}

/// [`decode`], with no side over `longest`. It is scaled first, so that a large one is held only once.
pub fn reduced(bytes: &[u8], longest: u32) -> Result<RgbaImage> {
    let damaged = |error: &dyn std::fmt::Display| {
        Error::input(format!(
            "the picture is damaged ({error}); save it again as PNG or JPEG"
        ))
    };
    let reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|e| damaged(&e))?;
    // The JPEG decoder fills in what a file lacks with grey, which would be read as part of the picture.
    if reader.format() == Some(ImageFormat::Jpeg) && !has_its_end(bytes) {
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
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|e| damaged(&e))?;
    if width.max(height) > longest {
        picture = picture.thumbnail(longest, longest);
    }
    picture.apply_orientation(orientation);
    let picture = picture.into_rgba8();
    Ok(profile
        .and_then(|profile| in_srgb(&picture, &profile))
        .unwrap_or(picture))
}

/// Whether a JPEG's own scan is followed by an end marker. A thumbnail in its header has one too.
fn has_its_end(jpeg: &[u8]) -> bool {
    const SCAN: u8 = 0xda;
    const END: u8 = 0xd9;
    let mut rest = &jpeg[2..];
    loop {
        rest = match *rest {
            [0xff, SCAN, ..] => return rest.windows(2).rev().any(|pair| pair == [0xff, END]),
            [0xff, 0xc0..=0xfe, high, low, ..] => rest
                .get(2 + usize::from(u16::from_be_bytes([high, low]))..)
                .unwrap_or_default(),
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}

/// `None` for a profile of greys or inks, which the decoder has already left behind, and for one that viewers would pass over too.
fn in_srgb(picture: &RgbaImage, profile: &[u8]) -> Option<RgbaImage> {
    let profile = ColorProfile::new_from_slice(profile)
        .ok()
        .filter(|profile| profile.color_space == DataColorSpace::Rgb)?;
    let transform = profile
        .create_transform_8bit(
            Layout::Rgba,
            &ColorProfile::new_srgb(),
            Layout::Rgba,
            TransformOptions::default(),
        )
        .ok()?;
    let mut converted = RgbaImage::new(picture.width(), picture.height());
    transform.transform(picture, &mut converted).ok()?;
    Some(converted)
}
