//! Pictures, and the silhouettes that a walk fills: built in, made from letters, or read from a picture.

mod builtin;
mod cutout;
mod decode;
#[cfg(test)]
mod decode_tests;
mod faces;
mod filled;
mod foreground;
mod frame;
mod framing;
mod jpeg;
mod levels;
mod masked;
mod metadata;
mod network;
mod outline;
mod photo;
mod prepared;
mod svg;
#[cfg(test)]
mod tests;
mod whole_photo;

pub use builtin::names;
#[cfg(any(feature = "web", test))]
pub use builtin::outline;
pub use decode::{MAX_BYTES, decode, is_picture};
pub use filled::{FilledShape, PAGE_SHAPE, centre_and_spread, pixel_bounds, pixel_centre};
pub use frame::{Frame, fitted};
pub use framing::{Crop, Cutout, FrameRequest, Framing, MAX_ASPECT};
pub use masked::{extended, is_too_coarse, pixel_at, size_for, trimmed};
pub use photo::{DefaultDetail, Photo, PhotoSource, ShownPhoto};
pub use prepared::PreparedPhoto;
pub use whole_photo::{COLORS_SIDE, TONES_SIDE, WholePhoto};
#[cfg(any(feature = "window", feature = "web", test))]
pub use {decode::reduced, photo::is_photograph};

use std::sync::Arc;

use image::RgbaImage;
use image::imageops::FilterType;
use kurbo::{Affine, BezPath, Shape};

use crate::base::setting_name::SHAPE;
use crate::base::{Grid, Mask, Result, nearest, quoted, refuse};
use crate::input::{self, FileKind, Reader, World};
use crate::text::{Case, Cells, FontStack, Language, without_hidden};

/// The longer side of a silhouette, in pixels. This is about as fine as a grid of a million cells.
pub const RESOLUTION: u32 = 1280;
const MAX_LETTERS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Silhouette {
    /// A built-in shape's name, `text:…`, or "picture". It is never a path.
    pub name: String,
    /// The mask of the whole picture, uncropped so that the inverted shape has a frame to fill.
    pub pixels: Arc<Mask>,
    /// The source picture's colours, over the shape's bounding box.
    pub colors: Option<Arc<RgbaImage>>,
    /// The hash of the picture's file, by which its colours can be found again.
    pub sha256: Option<String>,
    /// The width over the height of the frame round the shape when it is inverted, in thousandths. With 0 or `None`,
    /// the frame is the picture's own.
    pub frame_aspect: Option<u32>,
    /// The radius of the clearing for captions, as a share of the shape's shorter side.
    pub clearing: Option<f64>,
}

impl Silhouette {
    pub fn read(given: &str, reader: &mut Reader) -> Result<Self> {
        let lower = given.trim().to_lowercase();
        let (mut colors, mut sha256) = (None, None);
        let (name, pixels) = if let Some(outline) = builtin::outline(&lower) {
            (lower, rasterize(&outline, 0.0))
        } else if let Some(letters) = given.strip_prefix("text:") {
            (
                without_hidden(given).into_owned(),
                rasterize_letters(letters, reader.world)?,
            )
        } else if reader.exists(given) || input::looks_like_path(given) || given == "-" {
            let bytes = reader.read(given, MAX_BYTES)?;
            let (pixels, own_colors) = foreground::silhouette(&bytes, reader)
                .map_err(|error| error.within(input::name_of(given)))?;
            colors = Some(Arc::new(own_colors));
            reader.world.remember(
                FileKind::Picture,
                sha256.insert(input::sha256(&bytes)),
                given,
            );
            ("picture".to_owned(), pixels)
        } else {
            refuse!(
                "there is no shape or file called {}; did you mean '{}'? Use {}, text:ABC, or a picture or SVG file",
                quoted(given),
                nearest(given, names()),
                names().collect::<Vec<_>>().join(", ")
            );
        };
        Ok(Self {
            name,
            pixels: Arc::new(pixels),
            colors,
            sha256,
            frame_aspect: None,
            clearing: None,
        })
    }

    /// The same shape with its colours reduced to one pixel for each of `marks`. If it was saved with too few pixels, its file is
    /// read again.
    pub fn colored_for(self, marks: u64, world: &'static dyn World) -> Result<Self> {
        let outline = trimmed(&self.pixels);
        let size = size_for(marks, foreground::colors_size(outline.grid), Some(&outline));
        let read_again = || {
            let bytes = world.find_again(FileKind::Picture, self.sha256.as_ref()?, MAX_BYTES)?;
            Some(Arc::new(
                foreground::silhouette(&bytes, &mut Reader::default())
                    .ok()?
                    .1,
            ))
        };
        let Some(colors) = self
            .colors
            .clone()
            .filter(|colors| !is_too_coarse(colors, size))
            .or_else(read_again)
        else {
            refuse!(
                "this needs more of the shape's colours than were saved, and its file is not where it was; pass it with {SHAPE}"
            );
        };
        // A logo's colours are flat, so they are resampled without blending.
        let colors = masked::shrunk(&colors, size, Some(&outline), FilterType::Nearest);
        Ok(Self {
            colors: Some(Arc::new(colors)),
            ..self
        })
    }
}

/// The mask of big letters, emboldened so that a walk has room to turn inside them. A line break starts a new row.
fn rasterize_letters(letters: &str, world: &'static dyn World) -> Result<Mask> {
    /// The width of the stroke that emboldens the letters, in cap heights.
    const BOLD_STROKE_WIDTH: f64 = 0.09;
    /// The distance between baselines, in cap heights.
    const LINE_HEIGHT: f64 = 1.4;
    if letters.trim().is_empty() || letters.chars().count() > MAX_LETTERS {
        refuse!("text: takes from 1 to {MAX_LETTERS} letters after it, as in text:LOVE");
    }
    let mut outline = BezPath::new();
    for (row, text) in letters.lines().enumerate() {
        let cells = match Cells::new(text, Case::Keep) {
            Ok(cells) => cells,
            Err(_) if text.trim().is_empty() => continue,
            Err(error) => return Err(error),
        };
        let line = FontStack {
            language: Language::shown_by(letters),
            ..FontStack::new(world)
        }
        .line(&cells.iter().collect::<String>(), 1.8 * BOLD_STROKE_WIDTH)?;
        outline
            .extend(Affine::translate((-line.advance / 2.0, row as f64 * LINE_HEIGHT)) * line.path);
    }
    Ok(rasterize(&outline, BOLD_STROKE_WIDTH))
}

/// Fills an outline and strokes it `stroke_width` wide, into a mask with an empty border.
fn rasterize(outline: &BezPath, stroke_width: f64) -> Mask {
    let ink = outline
        .bounding_box()
        .inflate(stroke_width / 2.0, stroke_width / 2.0);
    let border = 0.14 * ink.width().min(ink.height());
    let frame = ink.inflate(border, border);
    let scale = f64::from(RESOLUTION) / frame.width().max(frame.height());
    let grid = Grid {
        cols: (frame.width() * scale).round().max(1.0) as u32,
        rows: (frame.height() * scale).round().max(1.0) as u32,
    };
    let centre = (f64::from(grid.cols) / 2.0, f64::from(grid.rows) / 2.0);
    let placed = Affine::translate(centre)
        * Affine::scale(scale)
        * Affine::translate(-frame.center().to_vec2())
        * outline;
    let coverage = crate::scene::coverage(&placed, stroke_width * scale, grid.cols, grid.rows);
    Mask {
        grid,
        inside: coverage.into_iter().map(|cover| cover >= 128).collect(),
    }
}
