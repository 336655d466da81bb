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

/// Whether a part of the picture is missing, which the decoder would fill in silence. A file with no end marker is whole
/// if it has all its scans, and if bytes that are added after the last of them change nothing.
pub fn is_cut_short(jpeg: &[u8]) -> bool {
    const FILLER: [u8; 256] = [0x5a; 256];
    // Only the scans are searched, because a thumbnail in the header has markers too.
    let Some((_, scans)) = segments(jpeg).find(|&(marker, _)| marker == START_OF_SCAN) else {
        return true;
    };
    if scans.windows(2).rev().any(|pair| pair == END_OF_IMAGE) {
        return false;
    }
    let decoded = |filler: &[u8]| {
        let ended = [jpeg, filler, &END_OF_IMAGE].concat();
        let mut decoder = JpegDecoder::new_with_options(
            ZCursor::new(ended),
            options().set_strict_mode(filler.is_empty()),
        );
        Some((decoder.decode().ok()?, decoder.info()?.components))
    };
    decoded(&[]).is_none_or(|picture| {
        finished_coefficients(scans) < 64 * usize::from(picture.1)
            || decoded(&FILLER).is_some_and(|filled| filled != picture)
    })
}

/// The number of coefficients, summed over all components, whose last bit is in one of these scans. A progressive
/// JPEG spreads the bits of each over several.
fn finished_coefficients(scans: &[u8]) -> usize {
    let finished = |at: usize| {
        let [0xff, START_OF_SCAN, _, _, components, rest @ ..] = &scans[at..] else {
            return None;
        };
        let &[first, last, bit_positions] =
            rest.get(2 * usize::from(*components)..)?.first_chunk()?;
        (bit_positions % 16 == 0).then(|| usize::from(*components) * (first..=last).len())
    };
    (0..scans.len()).filter_map(finished).sum()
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
