//! Telling what a file is for, by its content.

use crate::base::Result;
use crate::input::{self, Reader};
use crate::modes::duel::{self, BOSS};
use crate::modes::text::{FILE, FONT};
use crate::modes::voyage::{self, ORDERS};
use crate::modes::{Mode, PHOTO, SHAPE};
use crate::palette;
use crate::picture;
use crate::settings::{PALETTE, Param};
use crate::text::Face;

/// The parameter that a file which is no saved artwork is most likely meant for, and a mode that has that parameter.
pub fn role_of(bytes: Vec<u8>, name: &str) -> Result<(&'static Param, Mode)> {
    Ok(if picture::is_picture(&bytes) {
        let picture = picture::reduced(&bytes, picture::TONES_SIDE)?;
        (
            if picture::is_photograph(&picture) {
                &PHOTO
            } else if is_silhouette(&picture) {
                &SHAPE
            } else {
                &PALETTE
            },
            Mode::Text,
        )
    } else if bytes.starts_with(b"ASEF") {
        (&PALETTE, Mode::Text)
    } else if bytes.starts_with(b"wOF") || Face::new(bytes.clone(), 0).is_some() {
        (&FONT, Mode::Text)
    } else {
        let words = Reader::default().decode_data(&bytes, &input::name_of(name))?;
        // A palette file may have names beside its colours, so prose with one colour in it would parse as a
        // palette. The word count rules that out.
        let is_palette = || {
            let colors = palette::from_bytes(&bytes, name, &mut Reader::default())
                .map_or(Vec::new(), |(colors, _)| colors);
            words.contains(|c: char| c.is_ascii_digit() || c == '[')
                && words.split_whitespace().count() < 12 * colors.len()
        };
        if words.trim_start().starts_with('<') && words.contains("<svg") {
            (&SHAPE, Mode::Text)
        } else if duel::read_boss(&words).is_ok() {
            (&BOSS, Mode::Duel)
        } else if voyage::Orders::parse(&words).is_ok() {
            (&ORDERS, Mode::Voyage)
        } else {
            (if is_palette() { &PALETTE } else { &FILE }, Mode::Text)
        }
    })
}

/// Whether a picture is a silhouette: nearly all of two colours, or partly transparent. A strip of swatches is neither.
fn is_silhouette(picture: &image::RgbaImage) -> bool {
    let mut counts = [0usize; 512];
    for pixel in picture.pixels().filter(|pixel| pixel[3] >= 128) {
        counts[(0..3).fold(0, |bin, channel| {
            bin << 3 | usize::from(pixel[channel] >> 5)
        })] += 1;
    }
    counts.sort_unstable();
    let (all, opaque) = (picture.pixels().len(), counts.iter().sum::<usize>());
    opaque * 20 < all * 19 || (counts[510] + counts[511]) * 100 > all * 85
}
