//! Finding the shape in a picture: whatever differs from its background.

use image::{Rgba, RgbaImage};

use super::RESOLUTION;
use super::masked::{extended, pixel_at, shares_of};
use crate::base::setting_name::PHOTO;
use crate::base::{Cell, Grid, Mask, Result, bounds, refuse};
use crate::input::Reader;

/// Channel differences up to this (of 255) are paper tone or JPEG noise, even when nothing differs by more.
const NOISE_DIFFERENCE: u8 = 14;
/// Channel differences above this (of 255) are part of the shape however strong the rest of it is, unless the background is noisy.
const STRONG_DIFFERENCE: u8 = 56;
/// Channel differences above this (of 255) are part of the shape where they cover an area, which noise does not.
const PALE_DIFFERENCE: u8 = 22;
/// The least width and height of such a pale area, in pixels.
const MIN_PALE_RUN: usize = 7;
/// A frame is at most the picture's shorter side divided by this, or two pixels if that is more.
const FRAME_WIDTH_DIVISOR: u32 = 40;
/// The share of a region's edge that must agree for the edge to count as one background or one frame.
const UNIFORM_EDGE_SHARE: f64 = 0.98;

/// Decodes a bitmap or an SVG into a mask, and the colours of its bounding box. A cut-out's shape comes from its alpha.
/// Thin outlines are filled, a photograph gets a warning, and a blank picture is refused.
pub fn silhouette(bytes: &[u8], reader: &mut Reader) -> Result<(Mask, RgbaImage)> {
    /// A larger picture is scaled down first, since its mask will be far coarser.
    const MAX_SIDE: u32 = 8192;
    let picture = if super::decode::is_picture(bytes) {
        super::decode::reduced(bytes, MAX_SIDE)?
    } else {
        super::svg::render(bytes, reader)?
    };
    let figure = foreground(&picture);
    let mask = match super::outline::filled(&shrunk(&figure, 0.0)) {
        Some(filled) => {
            reader
                .warnings
                .push("the shape is a thin outline, so its inside is filled".to_owned());
            filled
        }
        None => shrunk(&figure, 0.5),
    };
    if mask.count() == 0 {
        refuse!(
            "the picture is blank: nothing in it differs from its background; use a shape on a plain or transparent background"
        );
    }
    if super::photo::is_photograph(&picture) {
        reader.warnings.push(format!(
            "the shape looks like a photograph, of which only an outline is used; for a portrait, give it as {PHOTO}"
        ));
    }
    let colors = colors(&picture, &mask);
    Ok((mask, colors))
}

/// The size in pixels at which the colours in a shape's bounding box are sampled.
pub fn colors_size(shape_box: Grid) -> (u32, u32) {
    let step = shape_box
        .cols
        .max(shape_box.rows)
        .div_ceil(super::COLORS_SIDE);
    (shape_box.cols.div_ceil(step), shape_box.rows.div_ceil(step))
}

/// The colours in the shape's bounding box. The shape's rim blends with the background, so it takes the colours of the nearest
/// interior pixels.
fn colors(picture: &RgbaImage, shape: &Mask) -> RgbaImage {
    let (corner, shape_box) = bounds(shape.cells());
    let size = colors_size(shape_box);
    let sampled = |min_neighbours: usize| {
        RgbaImage::from_fn(size.0, size.1, |x, y| {
            let (x, y) = pixel_at((shape_box.cols, shape_box.rows), shares_of(size, [x, y]));
            let cell = [corner[0] + x, corner[1] + y];
            let [red, green, blue, _] = picture[pixel_at(
                picture.dimensions(),
                shares_of((shape.grid.cols, shape.grid.rows), cell),
            )]
            .0;
            let is_inside = shape.has(cell) && shape.neighbours(cell).count() >= min_neighbours;
            Rgba(if is_inside {
                [red, green, blue, u8::MAX]
            } else {
                [0; 4]
            })
        })
    };
    // A shape of thin lines has no interior pixels, so its rim is sampled instead.
    let inner = Some(sampled(4)).filter(|inner| inner.pixels().any(|pixel| pixel[3] > 0));
    extended(&inner.unwrap_or_else(|| sampled(0)))
}

fn foreground(picture: &RgbaImage) -> Mask {
    let grid = Grid {
        cols: picture.width(),
        rows: picture.height(),
    };
    let max_alpha = picture.pixels().map(|pixel| pixel[3]).max().unwrap_or(0);
    let solid = Mask {
        grid,
        inside: picture
            .pixels()
            .map(|pixel| pixel[3] > max_alpha / 2)
            .collect(),
    };
    let count = solid.count();
    if count == 0 {
        return solid;
    }
    // Areas are compared in u64, because 100 times the area of a large picture overflows a 32-bit usize.
    let is_partly_transparent = |area: usize| (area - count) as u64 * 100 > area as u64;
    // Up to 1% of transparent pixels, such as a screenshot's rounded corners, do not make a cut-out.
    let is_cut_out = is_partly_transparent(grid.area());
    let (corner, size) = if count < grid.area() {
        bounds(solid.cells())
    } else {
        ([0, 0], grid)
    };
    if is_partly_transparent(size.area()) {
        return solid;
    }
    // The region is inset because the pixels where it meets its transparent margins are a blend of the two.
    let region = OpaqueRegion {
        picture,
        solid: &solid,
        corner,
        size,
    }
    .inset(u32::from(is_cut_out));
    let figure = region
        .filter(|region| {
            !is_cut_out || region.edge_share_matching(region.background()) >= UNIFORM_EDGE_SHARE
        })
        .map(|region| {
            region
                .within_frame()
                .map(|inner| inner.figure())
                .filter(|figure| figure.count() > 0)
                .unwrap_or_else(|| region.figure())
        });
    match figure {
        Some(figure) if !is_cut_out || figure.count() > 0 => figure,
        _ => solid,
    }
}

/// An opaque rectangle of a picture, on which a figure may be drawn.
#[derive(Clone, Copy)]
struct OpaqueRegion<'a> {
    picture: &'a RgbaImage,
    solid: &'a Mask,
    corner: Cell,
    size: Grid,
}

fn difference(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3)
        .map(|channel| a[channel].abs_diff(b[channel]))
        .max()
        .unwrap_or(0)
}

impl OpaqueRegion<'_> {
    fn inset(self, by: u32) -> Option<Self> {
        (self.size.cols.min(self.size.rows) > 2 * by).then(|| Self {
            corner: self.corner.map(|at| at + by),
            size: Grid {
                cols: self.size.cols - 2 * by,
                rows: self.size.rows - 2 * by,
            },
            ..self
        })
    }

    /// A pixel's colour, or `None` if the pixel is outside the region or is transparent, whatever colour is stored there.
    fn color(&self, cell: Cell) -> Option<[u8; 3]> {
        let within = [0, 1].map(|axis| cell[axis].wrapping_sub(self.corner[axis]));
        let [red, green, blue, _] = self.picture[cell.into()].0;
        (self.size.contains(within) && self.solid.has(cell)).then_some([red, green, blue])
    }

    fn edge(&self) -> Vec<[u8; 3]> {
        let ([left, top], Grid { cols, rows }) = (self.corner, self.size);
        let across = (left..left + cols).flat_map(|x| [[x, top], [x, top + rows - 1]]);
        let down = (top..top + rows).flat_map(|y| [[left, y], [left + cols - 1, y]]);
        across
            .chain(down)
            .filter_map(|cell| self.color(cell))
            .collect()
    }

    fn background(&self) -> [u8; 3] {
        let edge = self.edge();
        [0, 1, 2].map(|channel| median(edge.iter().map(|color| color[channel])))
    }

    /// The share of the region's edge pixels that are close to `color`, from 0 to 1.
    fn edge_share_matching(&self, color: [u8; 3]) -> f64 {
        let edge = self.edge();
        edge.iter()
            .filter(|&&other| difference(other, color) <= PALE_DIFFERENCE)
            .count() as f64
            / edge.len().max(1) as f64
    }

    /// The region inside a thin frame, if one runs all round this region and differs from the background inside it.
    fn within_frame(self) -> Option<Self> {
        let inner =
            self.inset((self.size.cols.min(self.size.rows) / FRAME_WIDTH_DIVISOR).max(2))?;
        (inner.edge_share_matching(self.background()) <= 1.0 - UNIFORM_EDGE_SHARE).then_some(inner)
    }

    /// The pixels that differ from the region's background.
    fn figure(&self) -> Mask {
        let (grid, background) = (self.solid.grid, self.background());
        let differences: Vec<u8> = grid
            .cells()
            .map(|cell| {
                self.color(cell)
                    .map_or(0, |color| difference(color, background))
            })
            .collect();
        let edge_noise = median(
            self.edge()
                .into_iter()
                .map(|color| difference(color, background)),
        );
        let max_difference = differences.iter().copied().max().unwrap_or(0);
        let noise = edge_noise.saturating_mul(5).min(127);
        let threshold = (max_difference / 2)
            .clamp(NOISE_DIFFERENCE, STRONG_DIFFERENCE)
            .max(noise);
        let is_pale =
            |difference: u8| difference > PALE_DIFFERENCE.max(noise) && difference <= threshold;
        let mut inside: Vec<bool> = differences.iter().copied().map(is_pale).collect();
        clear_short_runs(&mut inside, grid.cols as usize);
        inside
            .iter_mut()
            .zip(differences)
            .for_each(|(inside, difference)| *inside |= difference > threshold);
        Mask { grid, inside }
    }
}

/// Clears the pixels that are not in a run of at least [`MIN_PALE_RUN`], both horizontally and vertically.
fn clear_short_runs(pixels: &mut [bool], width: usize) {
    for row in pixels.chunks_mut(width) {
        row.chunk_by_mut(|a, b| a == b)
            .filter(|run| run.len() < MIN_PALE_RUN)
            .for_each(|run| run.fill(false));
    }
    let mut heights = vec![0; width];
    for at in 0..pixels.len() + width {
        let height = &mut heights[at % width];
        if pixels.get(at) == Some(&true) {
            *height += 1;
        } else if let short @ ..MIN_PALE_RUN = std::mem::take(height) {
            (1..=short).for_each(|up| pixels[at - up * width] = false);
        }
    }
}

fn median(values: impl Iterator<Item = u8>) -> u8 {
    let mut values: Vec<u8> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

/// Scales a mask down to at most [`RESOLUTION`] pixels a side. A pixel is inside if at least one of its source pixels is, and at
/// least `share` of them are.
fn shrunk(mask: &Mask, share: f32) -> Mask {
    let factor = mask.grid.cols.max(mask.grid.rows).div_ceil(RESOLUTION);
    let grid = Grid {
        cols: mask.grid.cols.div_ceil(factor),
        rows: mask.grid.rows.div_ceil(factor),
    };
    let mut votes = vec![[0u32; 2]; grid.area()];
    for (cell, &inside) in mask.grid.cells().zip(&mask.inside) {
        votes[grid.index(cell.map(|at| at / factor))][usize::from(inside)] += 1;
    }
    Mask {
        grid,
        inside: votes
            .into_iter()
            .map(|[out, within]| within > 0 && within as f32 >= share * (out + within) as f32)
            .collect(),
    }
}
