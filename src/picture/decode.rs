//! Reading pictures, upright and in sRGB.

use std::fmt::Display;
use std::io::Cursor;

use heifer::FileTypeResult;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage, RgbaImage,
};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

use super::jpeg;
use super::metadata::Metadata;
use crate::base::{Error, Result, refuse};
use crate::input::MEGABYTE;
use crate::scene::{Color, unpremultiply};

pub const MAX_BYTES: u64 = 200 * MEGABYTE;
/// The limit on a picture's megapixels, and on its pixels. A sensor that is sold as 200 megapixels has a few more.
const MAX_MEGAPIXELS: u64 = 200;
const MAX_PIXELS: u64 = 16_384 * 12_288;
/// The formats that are read, for messages.
pub const FORMAT_NAMES: &str = "JPEG, HEIC, PNG, WebP, TIFF, BMP or GIF";

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    // A text may begin with the two letters of a BMP, but has no zero byte after them.
    image::guess_format(bytes).ok().filter(|&format| {
        matches!(format, Png | Jpeg | WebP | Tiff | Gif)
            || (format == Bmp && bytes.iter().take(18).any(|&byte| byte == 0))
    })
}

/// Whether a file is in the container of HEIC, which AVIF and films share.
fn is_in_heif_container(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(b"ftyp")
}

pub fn is_picture(bytes: &[u8]) -> bool {
    format_of(bytes).is_some() || is_in_heif_container(bytes)
}

fn damaged(cause: impl Display) -> Error {
    Error::input(format!(
        "the picture is damaged ({cause}); save it again as PNG or JPEG"
    ))
}

fn not_read(format: &str, cause: impl Display) -> Error {
    Error::input(format!(
        "it is a kind of {format} that is not read ({cause}); export it as an ordinary JPEG or PNG"
    ))
}

/// Decodes a picture, upright and in sRGB at eight bits per channel.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    reduced(bytes, u32::MAX)
}

/// Like [`decode`], but scales the picture down to at most `longest` pixels a side. Scaling comes before the conversions, so that a
/// large picture is held in memory only once.
pub fn reduced(bytes: &[u8], longest: u32) -> Result<RgbaImage> {
    let Some(format) = format_of(bytes) else {
        return Ok(scaled_down(decode_heic(bytes)?.into(), longest).into_rgba8());
    };
    let failed = |error: ImageError| match error {
        ImageError::Unsupported(error) => not_read(&format!("{format:?}").to_uppercase(), error),
        error => damaged(error),
    };
    if let Some(coding) = (format == ImageFormat::Jpeg)
        .then(|| jpeg::rare_coding(bytes))
        .flatten()
    {
        return Err(not_read("JPEG", format_args!("it has {coding}")));
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        refuse!(
            "the picture is {width}x{height}, over the limit of {MAX_MEGAPIXELS} megapixels; scale it down"
        );
    }
    if width.min(height) == 0 || (format == ImageFormat::Jpeg && jpeg::is_cut_short(bytes)) {
        return Err(damaged("it is cut short"));
    }
    let Metadata {
        orientation,
        profile,
    } = Metadata::read(bytes, format, &mut decoder).map_err(failed)?;
    // The decoder would convert CMYK without its profile, so the raw inks are read instead, into the four RGBA channels.
    let inks = profile
        .as_ref()
        .filter(|profile| profile.color_space == DataColorSpace::Cmyk)
        .and_then(|_| jpeg::inks(bytes));
    let profile =
        profile.filter(|profile| profile.color_space != DataColorSpace::Cmyk || inks.is_some());
    let mut picture = match inks {
        Some(inks) if width.max(height) > longest => {
            DynamicImage::from(inks).thumbnail(longest, longest)
        }
        Some(inks) => inks.into(),
        None => scaled_down(
            DynamicImage::from_decoder(decoder).map_err(failed)?,
            longest,
        ),
    };
    picture.apply_orientation(orientation);
    let picture = picture.into_rgba8();
    let Some(profile) = profile else {
        return Ok(picture);
    };
    match to_srgb(&picture, &profile) {
        Some(converted) => Ok(converted),
        None if profile.color_space == DataColorSpace::Cmyk => {
            Err(damaged("its CMYK profile cannot be used"))
        }
        // An unusable profile is ignored, as image viewers do.
        None => Ok(picture),
    }
}

fn decode_heic(bytes: &[u8]) -> Result<RgbaImage> {
    if !matches!(
        heifer::check_file_type(bytes),
        FileTypeResult::Supported | FileTypeResult::MayBe
    ) {
        refuse!("it is an AVIF picture or a film, which cannot be read; export it as JPEG or PNG");
    }
    let options = heifer::Options {
        max_pixels: MAX_PIXELS,
        max_threads: rayon::current_num_threads(),
    };
    let picture = heifer::decode_srgb_rgba8(bytes, &options).map_err(|error| match error {
        heifer::Error::Unsupported(cause) => not_read("HEIC", cause),
        error => damaged(error),
    })?;
    RgbaImage::from_raw(picture.width, picture.height, picture.data)
        .filter(|picture| !picture.is_empty())
        .ok_or_else(|| damaged("it has no pixels"))
}

/// The picture with at most `longest` pixels a side. Colours are weighted by their opacity, or the black that is
/// usually under clear pixels would darken a cut-out's rim.
pub fn scaled_down(picture: DynamicImage, longest: u32) -> DynamicImage {
    if picture.width().max(picture.height()) <= longest {
        return picture;
    }
    if !picture.color().has_alpha() {
        return picture.thumbnail(longest, longest);
    }
    let mut picture = picture.into_rgba8();
    picture.pixels_mut().for_each(|pixel| {
        pixel.0 = Color {
            rgb: [pixel[0], pixel[1], pixel[2]],
            alpha: pixel[3],
        }
        .premultiplied()
    });
    let mut picture = DynamicImage::from(picture)
        .thumbnail(longest, longest)
        .into_rgba8();
    picture
        .pixels_mut()
        .for_each(|pixel| pixel.0 = unpremultiply(pixel.0));
    picture.into()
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
