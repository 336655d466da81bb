//! A picture's orientation and colour space, from wherever its format keeps them.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageResult};
use moxcms::{ColorProfile, curve_from_gamma};
use resvg::usvg::roxmltree;

use super::jpeg;

const TIFF_NAMESPACE: &str = "http://ns.adobe.com/tiff/1.0/";
/// A PNG whose gamma is in this range is meant as sRGB.
const SRGB_GAMMAS: std::ops::Range<f32> = 0.44..0.47;

pub struct Metadata {
    pub orientation: Orientation,
    pub profile: Option<ColorProfile>,
}

impl Metadata {
    pub fn read(
        bytes: &[u8],
        format: ImageFormat,
        decoder: &mut impl ImageDecoder,
    ) -> ImageResult<Self> {
        let (mut exif, mut xmp) = (
            Vec::from_iter(decoder.exif_metadata()?),
            Vec::from_iter(decoder.xmp_metadata().ok().flatten()),
        );
        let mut profile = decoder
            .icc_profile()?
            .and_then(|profile| ColorProfile::new_from_slice(&profile).ok());
        if format == ImageFormat::Jpeg {
            exif = jpeg::exif_segments(bytes).map(<[u8]>::to_vec).collect();
        }
        if let Some(info) = (format == ImageFormat::Png)
            .then(|| whole_png_info(bytes))
            .flatten()
        {
            exif.extend(
                info.exif_metadata
                    .as_deref()
                    .map(<[u8]>::to_vec)
                    .into_iter()
                    .chain(raw_profile(&info, "exif")),
            );
            let packets = info
                .utf8_text
                .iter()
                .filter(|chunk| chunk.keyword == "XML:com.adobe.xmp")
                .filter_map(|chunk| chunk.get_text().ok());
            xmp.extend(
                packets
                    .map(String::into_bytes)
                    .chain(raw_profile(&info, "xmp")),
            );
            let gamma = info
                .gama_chunk
                .map(png::ScaledFloat::into_value)
                .filter(|gamma| *gamma > 0.0 && !SRGB_GAMMAS.contains(gamma));
            profile = profile.or(gamma.filter(|_| info.srgb.is_none()).map(with_gamma));
        }
        // Some writers keep the header that EXIF has in a JPEG.
        let from_exif = exif.iter().find_map(|exif| {
            Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(exif))
        });
        // A TIFF file has its orientation among its own tags.
        let from_tags = Some(decoder.orientation()?)
            .filter(|&orientation| orientation != Orientation::NoTransforms);
        let orientation = from_exif
            .or(from_tags)
            .or_else(|| xmp.iter().find_map(|packet| xmp_orientation(packet)));
        Ok(Self {
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            profile,
        })
    }
}

/// A PNG's chunks, including those after its pixels.
fn whole_png_info(bytes: &[u8]) -> Option<png::Info<'static>> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    // Damage is reported when the pixels are decoded.
    reader.finish().ok();
    Some(reader.info().clone())
}

/// The metadata that ImageMagick and GIMP store as text: a name, a length, and then hexadecimal digits.
fn raw_profile(info: &png::Info, kind: &str) -> Option<Vec<u8>> {
    let text = info
        .compressed_latin1_text
        .iter()
        .find(|chunk| chunk.keyword.strip_prefix("Raw profile type ") == Some(kind))?
        .get_text()
        .ok()?;
    let digits: Vec<u32> = text
        .split_whitespace()
        .skip(2)
        .flat_map(str::chars)
        .map(|digit| digit.to_digit(16))
        .collect::<Option<_>>()?;
    Some(
        digits
            .chunks_exact(2)
            .map(|pair| (16 * pair[0] + pair[1]) as u8)
            .collect(),
    )
}

/// The profile of sRGB's primaries with a PNG's gamma, which is the exponent that light was encoded with.
fn with_gamma(gamma: f32) -> ColorProfile {
    let (mut profile, curve) = (
        ColorProfile::new_srgb(),
        Some(curve_from_gamma(gamma.recip())),
    );
    (
        profile.red_trc,
        profile.green_trc,
        profile.blue_trc,
        profile.cicp,
    ) = (curve.clone(), curve.clone(), curve, None);
    profile
}

fn xmp_orientation(packet: &[u8]) -> Option<Orientation> {
    const NAME: (&str, &str) = (TIFF_NAMESPACE, "Orientation");
    let packet = String::from_utf8_lossy(packet);
    let document = roxmltree::Document::parse(packet.trim_matches('\0')).ok()?;
    let value = document.descendants().find_map(|node| {
        node.attribute(NAME)
            .or(node.text().filter(|_| node.has_tag_name(NAME)))
    })?;
    Orientation::from_exif(value.trim().parse().ok()?)
}
