//! Pictures that are blank outside an outline, and have no more pixels than the artwork needs.

use std::collections::VecDeque;

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use kurbo::Point;

use crate::base::{Cell, Direction, Grid, Mask, bounds};

/// The pixel at the given shares of a picture's width and height.
pub fn pixel_at((width, height): (u32, u32), shares: Point) -> (u32, u32) {
    let along = |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
    (along(shares.x, width), along(shares.y, height))
}

/// The centre of a pixel, in shares of its picture's width and height.
pub fn shares_of((width, height): (u32, u32), [x, y]: Cell) -> Point {
    Point::new(
        (f64::from(x) + 0.5) / f64::from(width),
        (f64::from(y) + 0.5) / f64::from(height),
    )
}

/// A mask cropped to the bounding box of its inside cells.
pub fn trimmed(mask: &Mask) -> Mask {
    let (corner, grid) = bounds(mask.cells());
    mask.window(corner, grid)
}

/// The size in pixels at which a picture has one pixel inside `outline` for each of `marks`. It is at most `finest`, the full size.
pub fn size_for(marks: u64, finest: (u32, u32), outline: Option<&Mask>) -> (u32, u32) {
    let inside = outline.map_or(1.0, |outline| {
        outline.count() as f64 / outline.grid.area() as f64
    });
    let scale = (marks as f64 / (inside * f64::from(finest.0) * f64::from(finest.1)))
        .sqrt()
        .min(1.0);
    let side = |side: u32| ((f64::from(side) * scale) as u32).max(1);
    (side(finest.0), side(finest.1))
}

/// The picture with every pixel outside `outline` made blank and transparent. The picture and the outline cover the same rectangle.
pub fn masked(mut picture: RgbaImage, outline: Option<&Mask>) -> RgbaImage {
    let size = picture.dimensions();
    let is_inside = |mask: &Mask, pixel: Cell| {
        mask.has(pixel_at((mask.grid.cols, mask.grid.rows), shares_of(size, pixel)).into())
    };
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        if outline.is_some_and(|outline| !is_inside(outline, [x, y])) {
            *pixel = Rgba([0; 4]);
        }
    }
    picture
}

/// An opaque copy of a picture, in which each transparent pixel has the colour of the nearest visible pixel.
pub fn extended(picture: &RgbaImage) -> RgbaImage {
    let (mut picture, grid) = (
        picture.clone(),
        Grid {
            cols: picture.width(),
            rows: picture.height(),
        },
    );
    let mut known = Mask::from_fn(grid, |cell| picture[cell.into()][3] > 0);
    let mut frontier: VecDeque<Cell> = known.cells().collect();
    while let Some(cell) = frontier.pop_front() {
        for next in Direction::ALL.map(|way| way.step(cell)) {
            if grid.contains(next) && !known.has(next) {
                known.set(next, true);
                picture[next.into()] = picture[cell.into()];
                frontier.push_back(next);
            }
        }
    }
    picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    picture
}

/// Scales a masked picture down to the given size. A picture that is already no larger is only masked.
pub fn shrunk(
    picture: &RgbaImage,
    (width, height): (u32, u32),
    outline: Option<&Mask>,
    filter: FilterType,
) -> RgbaImage {
    if picture.width() <= width && picture.height() <= height {
        return masked(picture.clone(), outline);
    }
    masked(
        imageops::resize(&extended(picture), width, height, filter),
        outline,
    )
}

/// Whether a saved picture is so much smaller than `wanted` that its original file must be read again.
pub fn is_too_coarse(picture: &RgbaImage, wanted: (u32, u32)) -> bool {
    const MAX_ENLARGEMENT: f64 = 1.25;
    f64::from(wanted.0.max(wanted.1))
        > MAX_ENLARGEMENT * f64::from(picture.width().max(picture.height()))
}
