//! A photo as a portrait shows it: cropped, masked, levelled, and at no higher resolution than the portrait's marks.
//!
//! A portrait is drawn only from the prepared photo, and only that is saved, so a file reveals no more than its picture does.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use image::imageops::{self, FilterType};
use image::{Pixel, Rgba, RgbaImage};
use kurbo::Point;

use super::frame::{Frame, UNIT_SQUARE};
use super::masked::{extended, masked, shares_of, shrunk, trimmed};
use super::whole_photo::sampled;
use super::{WholePhoto, levels};
use crate::base::{Cell, Field, Grid, Mask};
use crate::scene::Color;

/// Tones are processed with at least this many samples on the longer side, so that blurs and gradients are smooth.
const MIN_WORKING_SIDE: f64 = 480.0;
/// The levels are set with at least this many samples on the longer side, if the photo has them.
const LEVELLING_SIDE: f64 = 400.0;
/// This lightness is added to both sides of the ratio by which colours are brightened, so that noise in the blacks stays dark.
const GAIN_FLOOR: f64 = 0.04;
/// The lightness of a plain backdrop at its top and its bottom. It darkens downwards, so that a white shirt stands out.
const BACKDROP: [f64; 2] = [0.88, 0.62];
/// The width over which a sitter blends into a backdrop, as a share of the longer side.
const BACKDROP_BLEND: f64 = 0.005;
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
        let scale = (LEVELLING_SIDE.max(1.5 * f64::from(size.0.max(size.1)))
            / f64::from(frame.finest.0.max(frame.finest.1)))
        .min(1.0);
        let working = [frame.finest.0, frame.finest.1]
            .map(|side| ((f64::from(side) * scale).round() as u32).max(1));
        // Pixels outside the outline are blanked first, so that they affect neither the levels nor the filters.
        let cropped = |source: &RgbaImage| {
            masked(
                sampled(source, frame.crop, UNIT_SQUARE.size(), working.into()),
                outline.as_ref(),
            )
        };
        let picture = masked(cropped(&photo.pixels), frame.sitter.as_deref());
        let luma = |pixel: &Rgba<u8>| Color::opaque([pixel[0], pixel[1], pixel[2]]).luma();
        let drawn = picture
            .pixels()
            .filter(|pixel| pixel[3] > 0)
            .map(luma)
            .collect();
        let whole = imageops::resize(
            &extended(&picture),
            working[0].max(4),
            working[1].max(4),
            FilterType::Nearest,
        );
        let light = Field {
            area: UNIT_SQUARE,
            cols: whole.width() as usize,
            rows: whole.height() as usize,
            values: whole.pixels().map(luma).collect(),
        };
        let levelled = levels::levelled(&light, drawn, &frame.faces);
        let at = |x: u32, y: u32| shares_of(working.into(), [x, y]);
        let mut tones = RgbaImage::from_fn(working[0], working[1], |x, y| {
            grey((255.0 * levelled.at(at(x, y))).round() as u8, u8::MAX)
        });
        let mut colors = has_colors.then(|| match &photo.separate_colors {
            Some(colors) => cropped(colors),
            // The colours get the tones' exposure, or a dim photo would give dull ones.
            None => RgbaImage::from_fn(working[0], working[1], |x, y| {
                let gain = ((levelled.at(at(x, y)) + GAIN_FLOOR)
                    / (light.at(at(x, y)) + GAIN_FLOOR)) as f32;
                let Rgba([red, green, blue, _]) = picture[(x, y)];
                // A clipped channel would change the hue.
                let gain = gain.min(255.0 / f32::from(red.max(green).max(blue).max(1)));
                picture[(x, y)].map_without_alpha(|level| (f32::from(level) * gain) as u8)
            }),
        });
        if let Some(presence) = frame.sitter.as_deref().map(presence) {
            colors
                .iter_mut()
                .chain([&mut tones])
                .for_each(|picture| add_backdrop(picture, &presence));
        }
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

    /// The same for dark paper, on which a backdrop is as dark as it is otherwise light, or it would outshine the sitter.
    pub fn levelled_for_dark_paper(&self) -> Cow<'_, Field> {
        match self.frame.sitter.as_deref().map(presence) {
            Some(presence) => Cow::Owned(self.levelled().map(|at, light| {
                (light - (1.0 - presence.at(at)) * (2.0 * backdrop_at(at) - 1.0)).max(0.0)
            })),
            None => Cow::Borrowed(self.levelled()),
        }
    }
}

/// The sitter's share of each point of a unit square. The edge is softened inwards, so that none of the background shows.
fn presence(sitter: &Mask) -> Field {
    // A field needs two samples each way, which the mask of a very thin crop may lack.
    let size = (sitter.grid.cols, sitter.grid.rows);
    let grid = Grid {
        cols: size.0.max(2),
        rows: size.1.max(2),
    };
    let is_inside = |[x, y]: Cell| sitter.has([x.min(size.0 - 1), y.min(size.1 - 1)]);
    let values = grid
        .cells()
        .map(|cell| f64::from(u8::from(is_inside(cell))))
        .collect();
    let (cols, rows) = (grid.cols as usize, grid.rows as usize);
    let blurred = Field {
        area: UNIT_SQUARE,
        cols,
        rows,
        values,
    }
    .blurred((BACKDROP_BLEND * cols.max(rows) as f64).ceil() as usize);
    blurred.map(|_, share| (2.0 * share - 1.0).max(0.0))
}

fn backdrop_at(at: Point) -> f64 {
    BACKDROP[0] + (BACKDROP[1] - BACKDROP[0]) * at.y
}

/// Replaces all but the sitter with a plain grey.
fn add_backdrop(picture: &mut RgbaImage, presence: &Field) {
    let size = picture.dimensions();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let at = shares_of(size, [x, y]);
        let share = presence.at(at) * f64::from(pixel[3] > 0);
        let blended = |level: u8| {
            (255.0 * backdrop_at(at) * (1.0 - share) + f64::from(level) * share).round() as u8
        };
        *pixel = pixel.map_with_alpha(blended, |_| u8::MAX);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sitter_is_present_on_its_side_of_a_mask_of_any_size() {
        for (cols, rows) in [(1, 1), (40, 1), (1, 40), (40, 30)] {
            let presence = presence(&Mask::from_fn(Grid { cols, rows }, |[x, _]| 2 * x < cols));
            let [left, right] = [0.1, 0.9].map(|x| presence.at(Point::new(x, 0.5)));
            assert!(left > 0.99 && (cols == 1 || right < 0.01), "{cols}x{rows}");
        }
    }
}
