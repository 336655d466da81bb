//! Placing a walk's grid on the page.

use std::io;

use kurbo::{Affine, Point, Rect, Vec2};

use crate::base::{Cell, Direction, Fields, Grid, bounds};
use crate::recipe::Recipe;
use crate::walk::Walk;

/// A very short walk is not blown up past this share of the page a cell.
const LARGEST_CELL: f64 = 0.4;
/// How much of its size a drawing may give up to have cells of whole pixels.
const SNAP: f64 = 0.045;

#[derive(Clone, Copy)]
pub struct Layout {
    /// Pixels from one cell to the next.
    pub pitch: f64,
    /// The centre of cell 0,0.
    origin: Point,
}

/// The cells that have to fit the page: a grid that the user chose, or else just those in use.
pub fn framed_grid(recipe: &Recipe, walk: &Walk) -> Grid {
    if recipe.grid.is_some() { walk.grid } else { bounds(walk.path.iter().copied()).1 }
}

impl Layout {
    pub fn new(recipe: &Recipe, walk: &Walk, area: Rect) -> Self {
        let grid = framed_grid(recipe, walk);
        let exact = (area.width() / f64::from(grid.cols))
            .min(area.height() / f64::from(grid.rows))
            .min(LARGEST_CELL * area.size().max_side());
        // On whole pixels every A is the same A: letters are spaced dead evenly, and compress far better.
        let pitch = if exact.floor() >= exact * (1.0 - SNAP) { exact.floor() } else { exact };
        let (corner, used) = bounds(walk.path.iter().copied());
        let middle = Vec2::new(
            f64::from(corner[0]) + f64::from(used.cols - 1) / 2.0,
            f64::from(corner[1]) + f64::from(used.rows - 1) / 2.0,
        );
        Self { pitch, origin: area.center() - middle * pitch }
    }

    #[inline]
    pub fn centre(&self, [x, y]: Cell) -> Point {
        self.origin + Vec2::new(x.into(), y.into()) * self.pitch
    }

    /// From cell widths about the origin to pixels about the origin.
    pub fn scale(&self) -> Affine {
        Affine::scale(self.pitch)
    }

    /// From cell widths about a cell's centre to the page.
    pub fn at(&self, cell: Cell) -> Affine {
        Affine::translate(self.centre(cell).to_vec2()) * self.scale()
    }
}

/// One cell's width in a direction.
pub fn vector(way: Direction) -> Vec2 {
    let [x, y] = way.offset();
    Vec2::new(x.into(), y.into())
}

/// The JSON keys that all self-avoiding walks have.
pub fn walk_data(walk: &Walk, fields: &mut Fields) -> io::Result<()> {
    fields.put("grid", &walk.grid())?;
    fields.put("path", &walk.path)?;
    let Some(shape) = &walk.shape else { return Ok(()) };
    let row = |row: &[bool]| row.iter().map(|&inside| if inside { '#' } else { '.' }).collect::<String>();
    fields.list("shape", shape.inside.chunks(shape.grid.cols as usize).map(row))
}
