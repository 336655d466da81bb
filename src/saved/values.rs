//! Palettes, fonts, masks and walks in their saved forms.

use std::ops::RangeInclusive;

use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::from_json;
use crate::base::compress::{deflate, from_base64, inflate, to_base64};
use crate::base::{Cell, Choice, Direction, Grid, MAX_CELLS, MAX_GRID_CELLS, Mask, Result, refuse};
use crate::palette::{Origin, Palette, one_color};
use crate::scene::Color;
use crate::solve::Walk;
use crate::solve::flow::{FlowLine, FlowStart, MAX_AREA, PRECISION};
use crate::solve::words::{BORDER, WordLattice, lattice_of};
use crate::text::Font;

pub fn save_palette(palette: &Palette) -> Json {
    let colors: Vec<String> = palette.colors.iter().map(Color::to_string).collect();
    json!({ "name": palette.name, "colors": colors, "background": palette.background.to_string(), "origin": palette.origin.name() })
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
        origin: saved["origin"]
            .as_str()
            .map_or(Ok(Origin::User), Origin::named)?,
        ..Palette::of_colors(colors)?
    })
}

pub fn save_font(font: &Font) -> Json {
    let axes: Vec<(String, f32)> = font
        .axes
        .iter()
        .map(|(tag, position)| (tag.to_string(), *position))
        .collect();
    json!({ "family": font.family, "sha256": font.sha256, "index": font.index, "weight": font.weight, "axes": axes })
}

pub fn load_font(saved: &Json) -> Result<Font> {
    /// The hash of the static Lexend Deca Medium that was built in up to format version 2. The variable font has the same face.
    const STATIC_LEXEND_SHA256: &str =
        "4c56b77b11262d58a5272dcd2545f4b8fa661e2f0356a87e0a9bbbdf3b1d723f";
    if saved["sha256"] == STATIC_LEXEND_SHA256
        && let Some(font) = Font::default_font()
    {
        return Ok(font);
    }
    let axes: Option<Vec<(&str, f32)>> = from_json(&saved["axes"])?;
    let axis = |(tag, position): (&str, f32)| {
        Ok((
            tag.parse()
                .map_err(|_| crate::base::Error::input("an axis has no tag"))?,
            position,
        ))
    };
    Ok(Font {
        axes: axes
            .into_iter()
            .flatten()
            .map(axis)
            .collect::<Result<_>>()?,
        family: from_json(&saved["family"])?,
        sha256: from_json(&saved["sha256"])?,
        index: from_json(&saved["index"])?,
        weight: from_json(&saved["weight"])?,
        face: None,
    })
}

/// The grid of this size, which is refused unless it has from 1 to `max_cells` cells.
fn checked_grid([cols, rows]: [u32; 2], max_cells: usize) -> Result<Grid> {
    let grid = Grid { cols, rows };
    // The area is computed in u64, because the sides in a damaged file can overflow a 32-bit usize.
    if !(1..=max_cells as u64).contains(&(u64::from(cols) * u64::from(rows))) {
        refuse!("a grid of {grid} is out of range");
    }
    Ok(grid)
}

/// Saves a mask with one bit per cell, row by row, starting at the lowest bit of each byte.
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

pub fn load_mask(saved: &Json, max_cells: usize) -> Result<Mask> {
    let grid = checked_grid(from_json(&saved["grid"])?, max_cells)?;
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
    /// The index in the path and the position of each cell that is not one step from the previous cell. The first entry is the
    /// start.
    jumps: Vec<(usize, Cell)>,
    /// Base64 of two bits per step, starting at the lowest bits of each byte. The values 0 to 3 are east, south, west and north.
    steps: String,
    shape: Option<Json>,
}

pub fn save_walk(walk: &Walk) -> Json {
    let mut jumps = vec![(0, walk.path[0])];
    let mut steps = vec![0u8; (walk.path.len() - 1).div_ceil(4)];
    for (i, pair) in walk.path.windows(2).enumerate() {
        match Direction::between(pair[0], pair[1]) {
            Some(direction) => steps[i / 4] |= (direction as u8) << (i % 4 * 2),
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

/// Loads a walk, and refuses one that leaves its grid or its shape, or that visits a cell twice.
pub fn load_walk(saved: &Json) -> Result<Walk> {
    load_path(saved, MAX_CELLS)
}

fn load_path(saved: &Json, max_cells: usize) -> Result<Walk> {
    let saved: SavedWalk = from_json(saved)?;
    let grid = checked_grid(saved.grid, MAX_GRID_CELLS)?;
    let shape = saved
        .shape
        .as_ref()
        .map(|shape| load_mask(shape, MAX_GRID_CELLS))
        .transpose()?;
    let steps = from_base64(saved.steps.as_bytes())?;
    if !(1..=max_cells).contains(&saved.cells)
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

#[derive(Serialize, Deserialize)]
struct SavedWords {
    grid: [u32; 2],
    shape: Option<Json>,
    attempt: u32,
    /// The path through the letters and along the links, on the lattice of half cells.
    walk: Json,
    /// The number of the path's steps in the first word, the link after it, the second word, and so on.
    lengths: Vec<u32>,
}

pub fn save_words(layout: &WordLattice) -> Json {
    json!(SavedWords {
        grid: [layout.grid.cols, layout.grid.rows],
        shape: layout.shape.as_ref().map(save_mask),
        attempt: layout.attempt,
        walk: save_walk(&Walk {
            grid: layout.lattice(),
            path: layout.path.clone(),
            shape: None
        }),
        lengths: layout
            .words
            .as_flattened()
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect(),
    })
}

/// Loads a word layout, and refuses it unless it is one unbroken line that never meets itself, with every letter on a cell.
pub fn load_words(saved: &Json) -> Result<WordLattice> {
    let saved: SavedWords = from_json(saved)?;
    let (
        grid,
        Walk {
            grid: lattice,
            path,
            ..
        },
    ) = (
        checked_grid(saved.grid, MAX_GRID_CELLS)?,
        load_path(&saved.walk, MAX_GRID_CELLS)?,
    );
    let shape = saved
        .shape
        .as_ref()
        .map(|shape| load_mask(shape, MAX_GRID_CELLS))
        .transpose()?;
    let ends: Vec<u32> = [0]
        .iter()
        .chain(&saved.lengths)
        .scan(0u32, |sum, &length| {
            *sum = sum.saturating_add(length);
            Some(*sum)
        })
        .collect();
    let (words, odd) = ends.as_chunks::<2>();
    let layout = WordLattice {
        path,
        words: words.to_vec(),
        ..WordLattice::new(grid, shape, saved.attempt)
    };
    let is_inside = |node: &Cell| {
        !node[0].is_multiple_of(lattice.cols - 1) && !node[1].is_multiple_of(lattice.rows - 1)
    };
    let is_on_cells = |word: usize| {
        layout.nodes_of(word).len() % 2 == 1
            && layout
                .nodes_of(word)
                .iter()
                .step_by(2)
                .flatten()
                .all(|at| at % 2 == BORDER % 2)
    };
    let is_valid = odd.is_empty()
        && lattice == lattice_of(grid)
        && layout.shape.as_ref().is_none_or(|shape| shape.grid == grid)
        && u64::from(ends[ends.len() - 1]) + 1 == layout.path.len() as u64
        && layout
            .words
            .windows(2)
            .all(|pair| pair[1][0] > pair[0][1] + 1)
        && layout.path.iter().all(is_inside)
        && layout
            .path
            .windows(2)
            .all(|pair| Direction::between(pair[0], pair[1]).is_some())
        && (0..layout.words.len()).all(is_on_cells)
        && layout.letters().all(|cell| grid.contains(cell));
    if !is_valid {
        refuse!("the words and their links do not agree");
    }
    Ok(layout)
}

#[derive(Serialize, Deserialize)]
struct SavedFlowLine {
    /// The [`FlowStart`]'s area, aspect and opening. They are strings so that no JSON reader rounds them.
    sowing: [String; 3],
    attempt: u32,
    first: [i32; 2],
    /// Base64 of the offset from each point to the next: x and then y, each a little-endian `i16` in units of 1/[`PRECISION`] pitch.
    steps: String,
    bridges: Vec<[usize; 2]>,
}

pub fn save_flow_line(flow_line: &FlowLine) -> Json {
    let points: Vec<[i32; 2]> = flow_line
        .points
        .iter()
        .map(|point| [point.x, point.y].map(|at| (at * PRECISION) as i32))
        .collect();
    let steps: Vec<u8> = points
        .windows(2)
        .flat_map(|pair| [0, 1].map(|axis| ((pair[1][axis] - pair[0][axis]) as i16).to_le_bytes()))
        .flatten()
        .collect();
    let FlowStart {
        area,
        aspect,
        opening,
        attempt,
    } = flow_line.start;
    json!(SavedFlowLine {
        sowing: [area, aspect, opening].map(|number| number.to_string()),
        attempt,
        first: points[0],
        steps: to_base64(&steps),
        bridges: flow_line
            .bridges
            .iter()
            .map(|bridge| [bridge.start, bridge.end])
            .collect(),
    })
}

/// Loads a flow line, and refuses one whose steps are uneven or whose area or bounds are out of range.
pub fn load_flow_line(saved: &Json) -> Result<FlowLine> {
    load_line(saved, 0.05..=0.6)
}

/// Like [`load_flow_line`], for a line whose step lengths vary with the spacing of its strands.
pub fn load_density_line(saved: &Json) -> Result<FlowLine> {
    load_line(saved, 0.0..=64.0)
}

fn load_line(saved: &Json, step_lengths: RangeInclusive<f64>) -> Result<FlowLine> {
    const MAX_MAGNITUDE: f64 = 1e6;
    let saved: SavedFlowLine = from_json(saved)?;
    let [area, aspect, opening] = saved
        .sowing
        .map(|number| number.parse().unwrap_or(f64::NAN));
    let bytes = from_base64(saved.steps.as_bytes())?;
    let decode_offset = |bytes: [u8; 2]| f64::from(i16::from_le_bytes(bytes)) / PRECISION;
    let steps: Vec<Vec2> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&[a, b, c, d]| Vec2::new(decode_offset([a, b]), decode_offset([c, d])))
        .collect();
    let first = Point::new(
        f64::from(saved.first[0]) / PRECISION,
        f64::from(saved.first[1]) / PRECISION,
    );
    let points = [Vec2::ZERO]
        .iter()
        .chain(&steps)
        .scan(first, |at, &step| {
            *at += step;
            Some(*at)
        })
        .collect();
    let bridges = saved
        .bridges
        .iter()
        .map(|&[start, end]| start..end)
        .collect();
    let flow_line = FlowLine {
        start: FlowStart {
            area,
            aspect,
            opening,
            attempt: saved.attempt,
        },
        points,
        bridges,
    };
    let is_valid = steps.len() >= 2
        && steps
            .iter()
            .all(|step| step_lengths.contains(&step.length()))
        && (0.0..=MAX_AREA).contains(&area)
        && (1.0 / MAX_MAGNITUDE..MAX_MAGNITUDE).contains(&aspect)
        && opening.abs() < MAX_MAGNITUDE
        && flow_line.bounds().area() < MAX_GRID_CELLS as f64
        && flow_line
            .bridges
            .iter()
            .all(|bridge| bridge.start <= bridge.end && bridge.end <= flow_line.points.len());
    if !is_valid {
        refuse!("the line is broken");
    }
    Ok(flow_line)
}
