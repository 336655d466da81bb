//! A photo as a portrait shows it: cropped, masked, levelled, and at no higher resolution than the portrait's marks.
//!
//! A portrait is drawn only from the prepared photo, and only that is saved, so a file reveals no more than its picture does.

use std::sync::{Arc, OnceLock};

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use super::frame::{Frame, UNIT_SQUARE, point_at};
use super::masked::{extended, masked, pixel_at, shares_of, shrunk, trimmed};
use super::{WholePhoto, levels};
use crate::base::{Field, Mask};

/// Tones are processed with at least this many samples on the longer side, so that blurs and gradients are smooth.
const MIN_WORKING_SIDE: f64 = 480.0;
const FILTER: FilterType = FilterType::CatmullRom;

#[derive(Clone)]
pub struct PreparedPhoto {
    pub frame: Frame,
    /// The levelled lightness of the frame's crop, as greys that are blank outside the outline.
    pub tones: Arc<RgbaImage>,
    /// The colours of the frame's crop, if the portrait draws them.
    pub colors: Option<Arc<RgbaImage>>,
    levelled: OnceLock<Field>,
}

impl PreparedPhoto {
    pub fn from_parts(frame: Frame, tones: RgbaImage, colors: Option<RgbaImage>) -> Self {
        Self {
            frame,
            tones: Arc::new(tones),
            colors: colors.map(Arc::new),
            levelled: OnceLock::new(),
        }
    }

    /// Samples the frame's part of a photo at `size` pixels.
    pub fn new(photo: &WholePhoto, frame: Frame, size: (u32, u32), has_colors: bool) -> Self {
        let outline = frame.outline.as_deref().map(trimmed);
        // Pixels outside the outline are blanked first, so that they affect neither the levels nor the filters.
        let cropped = |source: (u32, u32), pixel: &dyn Fn((u32, u32)) -> Rgba<u8>| {
            let at = |x, y| {
                pixel_at(
                    source,
                    point_at(frame.crop, shares_of(frame.finest, [x, y])),
                )
            };
            masked(
                RgbaImage::from_fn(frame.finest.0, frame.finest.1, |x, y| pixel(at(x, y))),
                outline.as_ref(),
            )
        };
        let tones = cropped(photo.tones.dimensions(), &|at| {
            grey(photo.tones[at][0], photo.tones[at][1])
        });
        let drawn = tones
            .pixels()
            .filter(|pixel| pixel[3] > 0)
            .map(|pixel| f64::from(pixel[0]) / 255.0)
            .collect();
        let light = levels::levelled(&lightness(&tones), drawn);
        let tones = RgbaImage::from_fn(tones.width(), tones.height(), |x, y| {
            grey(
                (255.0 * light.at(shares_of(frame.finest, [x, y]))).round() as u8,
                u8::MAX,
            )
        });
        let colors = has_colors.then(|| {
            cropped(photo.colors.dimensions(), &|at| {
                image::Pixel::to_rgba(&photo.colors[at])
            })
        });
        Self::from_parts(frame, tones, colors).reduced_within(outline.as_ref(), size, has_colors)
    }

    /// A copy of at most `size` pixels, which keeps its colours only if `has_colors` is set.
    pub fn reduced(&self, size: (u32, u32), has_colors: bool) -> Self {
        self.reduced_within(
            self.frame.outline.as_deref().map(trimmed).as_ref(),
            size,
            has_colors,
        )
    }

    fn reduced_within(&self, outline: Option<&Mask>, size: (u32, u32), has_colors: bool) -> Self {
        let colors = self
            .colors
            .as_ref()
            .filter(|_| has_colors)
            .map(|colors| shrunk(colors, size, outline, FILTER));
        Self::from_parts(
            self.frame.clone(),
            shrunk(&self.tones, size, outline, FILTER),
            colors,
        )
    }

    /// The lightness over a unit square, from 0 to 1.
    pub fn levelled(&self) -> &Field {
        self.levelled.get_or_init(|| lightness(&self.tones))
    }
}

fn grey(level: u8, alpha: u8) -> Rgba<u8> {
    Rgba([level, level, level, alpha])
}

fn lightness(tones: &RgbaImage) -> Field {
    let scale = (MIN_WORKING_SIDE / f64::from(tones.width().max(tones.height()))).max(1.0);
    let [cols, rows] = [tones.width(), tones.height()]
        .map(|side| ((f64::from(side) * scale).round() as u32).max(4));
    let smooth = imageops::resize(&imageops::grayscale(&extended(tones)), cols, rows, FILTER);
    let values = smooth
        .iter()
        .map(|&level| f64::from(level) / 255.0)
        .collect();
    Field {
        area: UNIT_SQUARE,
        cols: cols as usize,
        rows: rows as usize,
        values,
    }
}
