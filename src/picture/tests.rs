use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::*;
use crate::base::Mask;

fn in_ring(x: u32, y: u32) -> bool {
    (20 * 20..45 * 45).contains(&(x.abs_diff(60).pow(2) + y.abs_diff(50).pow(2)))
}

fn ring(ink: [u8; 4], background: [u8; 4]) -> DynamicImage {
    RgbaImage::from_fn(120, 100, |x, y| {
        Rgba(if in_ring(x, y) { ink } else { background })
    })
    .into()
}

fn read(picture: &DynamicImage, format: ImageFormat) -> Result<Mask> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    foreground::silhouette(bytes.get_ref(), &mut Reader::default()).map(|(mask, _)| mask)
}

#[test]
fn the_shape_is_what_differs_from_the_background() {
    let on_white = ring([0, 0, 0, 255], [255; 4]);
    for (i, (picture, format)) in [
        (on_white.clone(), ImageFormat::Png),
        (on_white.to_luma16().into(), ImageFormat::Png),
        (on_white.to_rgba16().into(), ImageFormat::Png),
        (ring([255; 4], [0, 0, 0, 255]), ImageFormat::Png),
        (ring([255; 4], [255, 255, 255, 0]), ImageFormat::Png),
        (ring([0, 0, 0, 90], [0; 4]), ImageFormat::Png),
        (ring([255, 240, 120, 255], [255; 4]), ImageFormat::Png),
        (
            ring([30, 60, 120, 255], [243, 238, 226, 255])
                .to_rgb8()
                .into(),
            ImageFormat::Jpeg,
        ),
    ]
    .into_iter()
    .enumerate()
    {
        let mask = read(&picture, format).unwrap();
        let wrong = mask
            .grid
            .cells()
            .filter(|&[x, y]| mask.has([x, y]) != in_ring(x, y))
            .count();
        assert!(wrong < 60, "picture {i}: {wrong} pixels are wrong");
    }
}

#[test]
fn a_pale_part_counts_beside_a_dark_one() {
    for (pale, format) in [
        ([200, 200, 200], ImageFormat::Png),
        ([255, 215, 215], ImageFormat::Jpeg),
    ] {
        let is_inside = |x: u32, y: u32| (20..100).contains(&x) && (30..70).contains(&y);
        let shade = |x, y| {
            image::Rgb(if !is_inside(x, y) {
                [255; 3]
            } else if x < 50 {
                [0; 3]
            } else {
                pale
            })
        };
        let mask = read(&image::RgbImage::from_fn(120, 100, shade).into(), format).unwrap();
        let wrong = mask
            .grid
            .cells()
            .filter(|&[x, y]| mask.has([x, y]) != is_inside(x, y))
            .count();
        assert!(wrong < 60, "{pale:?}: {wrong} pixels are wrong");
    }
}

#[test]
fn a_blank_picture_says_so() {
    for blank in [
        ring([255; 4], [255; 4]),
        ring([0; 4], [9, 9, 9, 0]),
        ring([250, 250, 250, 255], [255; 4]),
    ] {
        assert!(
            read(&blank, ImageFormat::Png)
                .unwrap_err()
                .to_string()
                .contains("blank")
        );
    }
    let empty =
        br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text>Hi</text></svg>"#;
    assert!(
        foreground::silhouette(empty, &mut Reader::default())
            .unwrap_err()
            .to_string()
            .contains("convert them to paths")
    );
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    for sample in [
        &include_bytes!("../../tests/inputs/shapes/fish-on-off-white.jpg")[..],
        include_bytes!("../../tests/inputs/shapes/fish-on-white.png"),
    ] {
        assert!(
            foreground::silhouette(&sample[..sample.len() / 2], &mut Reader::default())
                .unwrap_err()
                .to_string()
                .contains("damaged")
        );
    }
}

#[test]
fn every_built_in_is_one_piece_and_can_be_inverted() {
    for name in names() {
        let shape = Silhouette::read(name, &mut Reader::default()).unwrap();
        assert_eq!(
            shape
                .pixels
                .pieces()
                .iter()
                .filter(|piece| piece.len() > 4)
                .count(),
            1,
            "{name}"
        );
        assert_eq!(
            shape.filled(true).mask.pieces().len(),
            if name == "ring" { 2 } else { 1 },
            "{name}"
        );
    }
    assert!(
        Silhouette::read("hart", &mut Reader::default())
            .unwrap_err()
            .to_string()
            .contains("'heart'")
    );
}

#[test]
fn the_end_of_a_thumbnail_is_not_the_end_of_its_jpeg() {
    let whole = include_bytes!("../../tests/inputs/shapes/fish-on-off-white.jpg");
    let length = (whole.len() as u16 + 2).to_be_bytes();
    let nested = [&whole[..2], &[0xff, 0xe3], &length, whole, &whole[2..]].concat();
    assert!(super::decode(&nested).is_ok());
    assert!(super::decode(&nested[..nested.len() - whole.len() / 3]).is_err());
}

#[test]
fn a_colour_profile_is_heeded() {
    use image::ImageEncoder;
    let mut png = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
    encoder
        .set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap())
        .unwrap();
    // This is pure sRGB red, expressed in Display P3.
    encoder
        .write_image(&[234, 51, 35], 1, 1, image::ExtendedColorType::Rgb8)
        .unwrap();
    let [red, green, blue, _] = super::decode(&png).unwrap()[(0, 0)].0;
    assert!(red > 252 && green < 4 && blue < 4, "{red} {green} {blue}");
}

/// The expected values come from Little CMS. Without their profiles the files give 34, 206, 0 and a grey of 64.
#[test]
fn a_profile_of_inks_or_of_greys_is_heeded() {
    for (file, expected) in [
        (
            &include_bytes!("../../tests/inputs/faults/cmyk-profile.jpg")[..],
            [57, 135, 19],
        ),
        (
            include_bytes!("../../tests/inputs/faults/ycck-profile.jpg"),
            [57, 135, 19],
        ),
        (
            include_bytes!("../../tests/inputs/faults/linear-grey.png"),
            [137; 3],
        ),
    ] {
        let Rgba([read @ .., alpha]) = decode(file).unwrap()[(8, 8)];
        assert!(
            alpha == 255 && (0..3).all(|channel| read[channel].abs_diff(expected[channel]) <= 6),
            "{read:?}"
        );
    }
}
