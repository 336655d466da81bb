//! Telling what a dropped file is, by its content.

use std::path::Path;

use crate::base::{Result, refuse};
use crate::host::{Request, WORLD, find_saved};
use crate::input::{self, Reader};
use crate::modes::duel::{self, BOSS};
use crate::modes::text::{FILE, FONT};
use crate::modes::voyage::{self, ORDERS};
use crate::modes::{Mode, PHOTO, SHAPE};
use crate::palette;
use crate::picture;
use crate::settings::{PALETTE, Param};
use crate::text::Face;

pub enum Dropped {
    Artwork(Request),
    /// A parameter and its value, and the mode to change to if the current one lacks it.
    Input(&'static Param, String, Mode),
}

pub fn identify(path: &Path) -> Result<Dropped> {
    if let Some(saved) = find_saved(path)? {
        return Ok(Dropped::Artwork(Request::redo(path, saved)));
    }
    let Some(name) = path.to_str() else {
        refuse!("the file's name is not valid Unicode; rename it")
    };
    let bytes = WORLD.read(name, picture::MAX_BYTES)?;
    let (param, mode): (&Param, _) = if picture::is_picture(&bytes) {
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
    } else if Face::new(bytes.clone(), 0).is_some() {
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
    };
    Ok(Dropped::Input(param, name.to_owned(), mode))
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
