//! What the JPEG decoder leaves to its caller: files that are cut short, rare codings, several EXIF segments and CMYK.

use image::RgbaImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
const APP1: u8 = 0xe1;

/// The marker and the content of each segment of the header. The last is the first scan, with the rest of the file.
fn segments(jpeg: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = jpeg.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        loop {
            match *rest {
                [0xff, START_OF_SCAN, ..] => {
                    return Some((START_OF_SCAN, std::mem::take(&mut rest)));
                }
                [0xff, marker @ 0xc0..=0xfe, high, low, ..] => {
                    let segment;
                    (segment, rest) =
                        rest.split_at_checked(2 + usize::from(u16::from_be_bytes([high, low])))?;
                    return Some((marker, segment.get(4..).unwrap_or_default()));
                }
                [_, ..] => rest = &rest[1..],
                [] => return None,
            }
        }
    })
}

/// Every EXIF segment. The decoder keeps only the last, though the first is the camera's.
pub fn exif_segments(jpeg: &[u8]) -> impl Iterator<Item = &[u8]> {
    segments(jpeg)
        .filter(|(marker, content)| *marker == APP1 && content.starts_with(b"Exif\0"))
        .map(|(_, content)| content)
}

/// The name of the file's coding, if it is one that the decoder lacks.
pub fn rare_coding(jpeg: &[u8]) -> Option<&'static str> {
    segments(jpeg).find_map(|(marker, content)| match marker {
        0xc0..=0xc2 if content.first().is_some_and(|&bits| bits > 8) => {
            Some("more than 8 bits a channel")
        }
        0xc3 | 0xf7 => Some("lossless coding"),
        0xc5..=0xc7 => Some("hierarchical coding"),
        0xc9..=0xcb | 0xcd..=0xcf => Some("arithmetic coding"),
        _ => None,
    })
}

fn options() -> DecoderOptions {
    DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
}

/// Whether a part of the picture is missing, which the decoder would fill with grey. A file with no end marker is whole
/// if it decodes strictly once it is given one.
pub fn is_cut_short(jpeg: &[u8]) -> bool {
    // Only the scan is searched, because a thumbnail in the header has an end marker too.
    let has_end = segments(jpeg).any(|(marker, scan)| {
        marker == START_OF_SCAN && scan.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
    });
    !has_end
        && JpegDecoder::new_with_options(
            ZCursor::new([jpeg, &END_OF_IMAGE].concat()),
            options().set_strict_mode(true),
        )
        .decode()
        .is_err()
}

/// The amounts of cyan, magenta, yellow and black in a JPEG, or `None` if it is not a CMYK or YCCK picture.
pub fn inks(jpeg: &[u8]) -> Option<RgbaImage> {
    let options = options().jpeg_set_out_colorspace(ColorSpace::CMYK);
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
