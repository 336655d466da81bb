//! Palettes, shapes, fonts and walks in their saved forms.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::from_json;
use crate::base::compress::{deflate, from_base64, inflate, to_base64};
use crate::base::{Cell, Direction, Grid, MAX_CELLS, MAX_GRID_CELLS, Mask, Result, refuse};
use crate::palette::{Palette, one_color};
use crate::picture::{self, Silhouette};
use crate::scene::Color;
use crate::text::Font;
use crate::walk::Walk;

pub fn save_palette(palette: &Palette) -> Json {
    let colors: Vec<String> = palette.colors.iter().map(Color::to_string).collect();
    json!({ "name": palette.name, "colors": colors, "background": palette.background.to_string() })
}

pub fn load_palette(saved: &Json) -> Result<Palette> {
    let color = |saved: &Json| Ok(Color::opaque(one_color(from_json(saved)?)?.rgb));
    let colors = saved["colors"]
        .as_array()
        .into_iter()
        .flatten()
        .map(color)
        .collect::<Result<_>>()?;
    let name = saved["name"].as_str().map(str::to_owned);
    Ok(Palette {
        name,
        background: color(&saved["background"])?,
        ..Palette::of_colors(colors)?
    })
}

pub fn save_font(font: &Font) -> Json {
    json!({ "family": font.family, "sha256": font.sha256 })
}

pub fn load_font(saved: &Json) -> Result<Font> {
    Ok(Font {
        family: from_json(&saved["family"])?,
        sha256: from_json(&saved["sha256"])?,
        face: None,
    })
}

pub fn save_shape(shape: &Silhouette) -> Json {
    json!({ "name": shape.name, "pixels": save_mask(&shape.pixels) })
}

pub fn load_shape(saved: &Json) -> Result<Silhouette> {
    let pixels = load_mask(&saved["pixels"], (picture::RESOLUTION as usize).pow(2))?;
    Ok(Silhouette {
        name: from_json(&saved["name"])?,
        pixels: Arc::new(pixels),
    })
}

fn grid_within([cols, rows]: [u32; 2], most: usize) -> Result<Grid> {
    let grid = Grid { cols, rows };
    if !(1..=most).contains(&grid.area()) {
        refuse!("a grid of {grid} is out of range");
    }
    Ok(grid)
}

/// One bit a cell, row by row, from the lowest bit of each byte.
pub fn save_mask(mask: &Mask) -> Json {
    let bytes: Vec<u8> = mask
        .inside
        .chunks(8)
        .map(|eight| {
            eight
                .iter()
                .rev()
                .fold(0, |byte, &inside| byte << 1 | u8::from(inside))
        })
        .collect();
    json!({ "grid": [mask.grid.cols, mask.grid.rows], "bits": to_base64(&deflate(&bytes, 6)) })
}

pub fn load_mask(saved: &Json, most_cells: usize) -> Result<Mask> {
    let grid = grid_within(from_json(&saved["grid"])?, most_cells)?;
    let bytes = inflate(
        &from_base64(from_json::<&str>(&saved["bits"])?.as_bytes())?,
        grid.area().div_ceil(8),
    )?;
    if bytes.len() != grid.area().div_ceil(8) {
        refuse!("the shape is cut short");
    }
    Ok(Mask {
        grid,
        inside: (0..grid.area())
            .map(|i| bytes[i / 8] >> (i % 8) & 1 == 1)
            .collect(),
    })
}

#[derive(Serialize, Deserialize)]
struct SavedWalk {
    grid: [u32; 2],
    cells: usize,
    /// Each cell that is not a step from the one before, with its place in the path. The first is the start.
    jumps: Vec<(usize, Cell)>,
    /// Two bits a step, from the lowest of each byte: east, south, west, north.
    steps: String,
    shape: Option<Json>,
}

pub fn save_walk(walk: &Walk) -> Json {
    let mut jumps = vec![(0, walk.path[0])];
    let mut steps = vec![0u8; (walk.path.len() - 1).div_ceil(4)];
    for (i, pair) in walk.path.windows(2).enumerate() {
        match Direction::between(pair[0], pair[1]) {
            Some(way) => steps[i / 4] |= (way as u8) << (i % 4 * 2),
            None => jumps.push((i + 1, pair[1])),
        }
    }
    json!(SavedWalk {
        grid: walk.grid(),
        cells: walk.path.len(),
        jumps,
        steps: to_base64(&steps),
        shape: walk.shape.as_ref().map(save_mask)
    })
}

/// Gives only a sound walk: on its grid, inside its shape, and never on a cell twice.
pub fn load_walk(saved: &Json) -> Result<Walk> {
    let saved: SavedWalk = from_json(saved)?;
    let grid = grid_within(saved.grid, MAX_GRID_CELLS)?;
    let shape = saved
        .shape
        .as_ref()
        .map(|shape| load_mask(shape, MAX_GRID_CELLS))
        .transpose()?;
    let steps = from_base64(saved.steps.as_bytes())?;
    if !(1..=MAX_CELLS).contains(&saved.cells)
        || steps.len() != (saved.cells - 1).div_ceil(4)
        || shape.as_ref().is_some_and(|shape| shape.grid != grid)
    {
        refuse!("the walk's sizes do not agree");
    }
    let mut free = shape.clone().unwrap_or_else(|| Mask::full(grid));
    let mut jumps = saved.jumps.iter().peekable();
    let mut path: Vec<Cell> = Vec::with_capacity(saved.cells);
    for i in 0..saved.cells {
        let stepped = || {
            Some(
                Direction::ALL[usize::from(steps[i.checked_sub(1)? / 4] >> ((i - 1) % 4 * 2) & 3)]
                    .step(path[i - 1]),
            )
        };
        let Some(cell) = jumps
            .next_if(|jump| jump.0 == i)
            .map(|jump| jump.1)
            .or_else(stepped)
            .filter(|&cell| free.has(cell))
        else {
            refuse!("the walk leaves its grid or crosses itself");
        };
        free.set(cell, false);
        path.push(cell);
    }
    Ok(Walk { grid, path, shape })
}
