use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::decode::{decode, reduced};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/inputs/faults/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn reference() -> RgbaImage {
    decode(&sample("upright-reference.png")).unwrap()
}

#[track_caller]
fn assert_is_reference(bytes: &[u8], name: &str) {
    let (picture, reference) = (decode(bytes).unwrap(), reference());
    assert_eq!(picture.dimensions(), reference.dimensions(), "{name}");
    let error = picture
        .iter()
        .zip(reference.iter())
        .map(|(a, b)| f64::from(a.abs_diff(*b)))
        .sum::<f64>()
        / picture.len() as f64;
    assert!(error < 1.5, "{name}: {error}");
}

/// A JPEG's APP1 segment with this content.
fn segment(content: &[u8]) -> Vec<u8> {
    [
        &[0xff, 0xe1],
        &(content.len() as u16 + 2).to_be_bytes(),
        content,
    ]
    .concat()
}

fn exif(tag: u16, value: u8) -> Vec<u8> {
    segment(
        &[
            b"Exif\0\0MM\0*\0\0\0\x08\0\x01",
            &tag.to_be_bytes()[..],
            b"\0\x03\0\0\0\x01\0",
            &[value, 0, 0, 0, 0, 0, 0],
        ]
        .concat(),
    )
}

#[test]
fn every_format_comes_out_upright_and_in_srgb() {
    for name in [
        "turned.webp",
        "turned-xmp.png",
        "no-end-mark.jpg",
        "turned-p3.heic",
    ] {
        assert_is_reference(&sample(name), name);
    }
    for format in [ImageFormat::Tiff, ImageFormat::Bmp, ImageFormat::Gif] {
        assert_is_reference(&encoded(reference(), format), format.to_mime_type());
    }
}

#[test]
fn the_first_exif_orientation_wins_and_xmp_counts_only_without_one() {
    const ORIENTATION: u16 = 0x112;
    const OTHER_TAG: u16 = 0x128;
    let sideways = encoded(
        DynamicImage::from(reference()).rotate270().into_rgb8(),
        ImageFormat::Jpeg,
    );
    let xmp = |value: u8| {
        segment(format!("http://ns.adobe.com/xap/1.0/\0<a xmlns:t='http://ns.adobe.com/tiff/1.0/' t:Orientation='{value}'/>").as_bytes())
    };
    let cases = [
        [exif(ORIENTATION, 6), exif(OTHER_TAG, 2)],
        [exif(OTHER_TAG, 2), exif(ORIENTATION, 6)],
        [exif(ORIENTATION, 6), exif(ORIENTATION, 1)],
        [xmp(8), exif(ORIENTATION, 6)],
        [exif(OTHER_TAG, 2), xmp(6)],
    ];
    for (case, segments) in cases.iter().enumerate() {
        assert_is_reference(
            &[&sideways[..2], &segments.concat(), &sideways[2..]].concat(),
            &case.to_string(),
        );
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_a_rare_kind_is_named() {
    // The first file ends with bytes that are no part of its picture.
    for (name, trailer) in [
        ("no-end-mark.jpg", 200),
        ("progressive.jpg", 0),
        ("turned-p3.heic", 0),
        ("turned-xmp.png", 0),
    ] {
        let mut whole = sample(name);
        whole.truncate(whole.len() - trailer);
        for kept in [whole.len() / 2, whole.len() * 9 / 10, whole.len() - 40] {
            assert!(
                decode(&whole[..kept])
                    .unwrap_err()
                    .to_string()
                    .contains("damaged"),
                "{name} {kept}"
            );
        }
    }
    let progressive = sample("progressive.jpg");
    assert_is_reference(
        &progressive[..progressive.len() - 2],
        "progressive, with no end marker",
    );
    let last_scan = progressive
        .windows(2)
        .rposition(|pair| pair == [0xff, 0xda])
        .unwrap();
    assert!(decode(&progressive[..last_scan]).is_err());
    let message = decode(&sample("rare-coding.jpg")).unwrap_err().to_string();
    assert!(
        message.contains("a kind of JPEG that is not read") && !message.contains("damaged"),
        "{message}"
    );
}

#[test]
fn a_cut_out_keeps_its_rim_when_scaled_and_a_gamma_is_applied() {
    let striped = RgbaImage::from_fn(40, 40, |x, _| {
        Rgba(if x % 2 == 0 {
            [240, 240, 240, 255]
        } else {
            [0; 4]
        })
    });
    let [red, .., alpha] = reduced(&encoded(striped, ImageFormat::Png), 20).unwrap()[(5, 5)].0;
    assert!(
        red.abs_diff(240) <= 2 && alpha.abs_diff(128) <= 1,
        "{red} {alpha}"
    );

    for (gamma, expected) in [(1.0, 188), (0.45455, 128)] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_source_gamma(png::ScaledFloat::new(gamma));
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&[128])
            .unwrap();
        assert!(
            decode(&file).unwrap()[(0, 0)][0].abs_diff(expected) <= 1,
            "{gamma}"
        );
    }
}
