//! Finding the shape in a picture: whatever differs from its background.

use std::collections::VecDeque;

use image::{Rgb, RgbImage, RgbaImage};
use kurbo::Point;
use resvg::usvg;

use super::RESOLUTION;
use crate::base::term::PHOTO;
use crate::base::{Cell, Direction, Error, Grid, Mask, Result, bounds, refuse};
use crate::input::Reader;

/// Channel differences up to this are paper tone or JPEG noise, even when nothing differs by more.
const NOISE: u8 = 14;
/// Channel differences from this up are always part of the shape.
const PLAIN: u8 = 56;
/// Differences from this up count too where they cover an area this many pixels across, as noise does not.
const PALE: u8 = 22;
const PALE_AREA: usize = 7;
const MAX_SVG_BYTES: usize = 10_000_000;

pub fn silhouette(bytes: &[u8], reader: &mut Reader) -> Result<(Mask, RgbImage)> {
    super::refuse_heic(bytes)?;
    let picture = if super::decode::is_picture(bytes) {
        super::decode::decode(bytes)?
    } else {
        render_svg(bytes, reader)?
    };
    let mask = shrunk(&foreground(&picture));
    if mask.count() == 0 {
        refuse!(
            "the picture is blank: nothing in it differs from its background; use a shape on a plain or transparent ground"
        );
    }
    if super::photo::is_photograph(&picture) {
        reader.notes.push(format!("the shape looks like a photograph, of which only an outline is used; for a portrait, give it as {PHOTO}"));
    }
    let colors = colors(&picture, &mask);
    Ok((mask, colors))
}

/// Over the shape's box. What is outside the shape has the colour of the nearest part that is well inside.
fn colors(picture: &RgbaImage, shape: &Mask) -> RgbImage {
    let (corner, size) = bounds(shape.cells());
    let step = size.cols.max(size.rows).div_ceil(super::COLORS_SIDE);
    let grid = Grid {
        cols: size.cols.div_ceil(step),
        rows: size.rows.div_ceil(step),
    };
    let sample = |cell: Cell| [0, 1].map(|axis| corner[axis] + cell[axis] * step + step / 2);
    let color = |[x, y]: Cell| {
        let shares = Point::new(
            (f64::from(x) + 0.5) / f64::from(shape.grid.cols),
            (f64::from(y) + 0.5) / f64::from(shape.grid.rows),
        );
        let [red, green, blue, _] = picture[super::pixel_at(picture.dimensions(), shares)].0;
        Rgb([red, green, blue])
    };
    let mut colors = RgbImage::from_fn(grid.cols, grid.rows, |x, y| color(sample([x, y])));
    let mut known = Mask::from_fn(grid, |cell| shape.neighbours(sample(cell)).count() == 4);
    let mut frontier: VecDeque<Cell> = known.cells().collect();
    while let Some(cell) = frontier.pop_front() {
        for next in Direction::ALL.map(|way| way.step(cell)) {
            if grid.contains(next) && !known.has(next) {
                known.set(next, true);
                colors[next.into()] = colors[cell.into()];
                frontier.push_back(next);
            }
        }
    }
    colors
}

fn render_svg(bytes: &[u8], reader: &mut Reader) -> Result<RgbaImage> {
    let text = match reader.decode(&bytes[..bytes.len().min(MAX_SVG_BYTES)], "the SVG") {
        _ if bytes.len() > MAX_SVG_BYTES && bytes.starts_with(b"<") => {
            refuse!("the SVG is larger than the limit of 10 MB; simplify it, or export it as PNG")
        }
        Ok(text) if text.contains("<svg") => text,
        _ => refuse!("it is not a PNG, JPEG, WebP or SVG picture; save it as one of those"),
    };
    // An SVG must not make us open other files.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = usvg::Tree::from_str(
        text.trim_start(),
        &usvg::Options::default(),
        &usvg::Resolvers { image_href },
    )
    .map_err(|error| Error::input(format!("the SVG is damaged ({error}); save it again")))?;
    if text.contains("<text") || text.contains("<image") {
        let advice = "text and embedded pictures in an SVG are not drawn; convert them to paths, or export a PNG";
        if !tree.root().has_children() {
            refuse!("the picture is blank: {advice}");
        }
        reader.notes.push(advice.to_owned());
    }
    let scale = RESOLUTION as f32 / tree.size().width().max(tree.size().height());
    let [width, height] = [tree.size().width(), tree.size().height()]
        .map(|side| ((side * scale).round() as u32).clamp(1, RESOLUTION));
    let mut picture = RgbaImage::new(width, height);
    if let Some(mut canvas) = tiny_skia::PixmapMut::from_bytes(&mut picture, width, height) {
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(scale, scale),
            &mut canvas,
        );
    }
    Ok(picture)
}

fn foreground(picture: &RgbaImage) -> Mask {
    let grid = Grid {
        cols: picture.width(),
        rows: picture.height(),
    };
    let densest = picture.pixels().map(|pixel| pixel[3]).max().unwrap_or(0);
    let is_solid = |alpha: u8| alpha > densest / 2;
    // A few clear pixels, such as a screenshot's rounded corners, do not make a cut-out.
    if picture.pixels().filter(|pixel| !is_solid(pixel[3])).count() * 100 > grid.area() {
        return Mask {
            grid,
            inside: picture.pixels().map(|pixel| is_solid(pixel[3])).collect(),
        };
    }

    let across = (0..grid.cols).flat_map(|x| [(x, 0), (x, grid.rows - 1)]);
    let down = (0..grid.rows).flat_map(|y| [(0, y), (grid.cols - 1, y)]);
    let border: Vec<[u8; 4]> = across
        .chain(down)
        .map(|(x, y)| picture.get_pixel(x, y).0)
        .collect();
    let ground = [0, 1, 2].map(|channel| median(border.iter().map(|pixel| pixel[channel])));
    let difference = |pixel: [u8; 4]| {
        if is_solid(pixel[3]) {
            (0..3)
                .map(|i| pixel[i].abs_diff(ground[i]))
                .max()
                .unwrap_or(0)
        } else {
            0
        }
    };
    let grain = median(border.iter().map(|&pixel| difference(pixel)));
    let boldest = picture
        .pixels()
        .map(|pixel| difference(pixel.0))
        .max()
        .unwrap_or(0);
    let noise = grain.saturating_mul(5).min(127);
    let threshold = (boldest / 2).clamp(NOISE, PLAIN).max(noise);
    let is_pale = |difference: u8| difference > PALE.max(noise) && difference <= threshold;
    let mut inside: Vec<bool> = picture
        .pixels()
        .map(|pixel| is_pale(difference(pixel.0)))
        .collect();
    keep_areas(&mut inside, grid.cols as usize);
    inside
        .iter_mut()
        .zip(picture.pixels())
        .for_each(|(inside, pixel)| *inside |= difference(pixel.0) > threshold);
    Mask { grid, inside }
}

/// Clears the pixels that are not in a long enough run both across and down.
fn keep_areas(pixels: &mut [bool], width: usize) {
    for row in pixels.chunks_mut(width) {
        row.chunk_by_mut(|a, b| a == b)
            .filter(|run| run.len() < PALE_AREA)
            .for_each(|run| run.fill(false));
    }
    let mut heights = vec![0; width];
    for at in 0..pixels.len() + width {
        let height = &mut heights[at % width];
        if pixels.get(at) == Some(&true) {
            *height += 1;
        } else if let short @ ..PALE_AREA = std::mem::take(height) {
            (1..=short).for_each(|up| pixels[at - up * width] = false);
        }
    }
}

fn median(values: impl Iterator<Item = u8>) -> u8 {
    let mut values: Vec<u8> = values.collect();
    values.sort_unstable();
    values[values.len() / 2]
}

/// At most [`RESOLUTION`] a side, each pixel going with most of those that it stands for.
fn shrunk(mask: &Mask) -> Mask {
    let factor = mask.grid.cols.max(mask.grid.rows).div_ceil(RESOLUTION);
    let grid = Grid {
        cols: mask.grid.cols.div_ceil(factor),
        rows: mask.grid.rows.div_ceil(factor),
    };
    let mut votes = vec![0i64; grid.area()];
    for (cell, &inside) in mask.grid.cells().zip(&mask.inside) {
        votes[grid.index(cell.map(|at| at / factor))] += if inside { 1 } else { -1 };
    }
    Mask {
        grid,
        inside: votes.into_iter().map(|vote| vote >= 0).collect(),
    }
}
