//! Placing a walk's grid on the page.

use std::io;

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::DEFAULT_SIDE;
use super::context::DrawContext;
use crate::base::{Cell, Direction, Fields, Grid, bounds};
use crate::settings::PageSettings;
use crate::solve::Walk;

const LONGEST_DEFAULT_SIDE: f64 = 12_000.0;
/// A portrait has so many letters that they are made smaller.
const MOST_PIXELS_IN_PORTRAIT: f64 = 24.0;
/// A very short walk is not blown up past this share of the page a cell.
const LARGEST_CELL: f64 = 0.4;
/// How much of its size a drawing may give up to have cells of whole pixels.
const SNAP: f64 = 0.045;

#[derive(Clone, Copy)]
pub struct PageMapping {
    /// Pixels from one cell to the next.
    pub pitch: f64,
    /// The centre of cell 0,0.
    origin: Point,
}

/// A walk, and the cells that have to fit the page: a grid that the user chose, or else just those in use.
pub struct FramedWalk {
    pub walk: Walk,
    pub frame: Grid,
}

impl FramedWalk {
    /// The JSON keys that all self-avoiding walks have.
    pub fn data(&self, fields: &mut Fields) -> io::Result<()> {
        let walk = &self.walk;
        fields.put("grid", &walk.grid())?;
        fields.put("path", &walk.path)?;
        walk.shape
            .as_ref()
            .map_or(Ok(()), |shape| fields.list("shape", shape.rows()))
    }
}

impl PageMapping {
    pub fn new(FramedWalk { walk, frame }: &FramedWalk, context: &DrawContext) -> Self {
        let area = context.area;
        let (corner, used) = bounds(walk.path.iter().copied());
        let middle = Vec2::new(
            f64::from(corner[0]) + f64::from(used.cols - 1) / 2.0,
            f64::from(corner[1]) + f64::from(used.rows - 1) / 2.0,
        );
        Self::centred(
            middle,
            (area.width() / f64::from(frame.cols)).min(area.height() / f64::from(frame.rows)),
            context,
        )
    }

    /// Fits `framed` inside the margins. What is `drawn` may reach into them, but not off the page. Both are in cells.
    pub fn around(framed: Rect, drawn: Rect, context: &DrawContext) -> Self {
        let fitting = |room: Rect, cells: Size| {
            (room.width() / cells.width).min(room.height() / cells.height)
        };
        let [near, far] = [drawn.origin(), Point::new(drawn.x1, drawn.y1)]
            .map(|corner| (corner - framed.center()) * 2.0);
        let reach = Size::new(far.x.max(-near.x), far.y.max(-near.y));
        Self::centred(
            framed.center().to_vec2(),
            fitting(context.area, framed.size()).min(fitting(context.page.rect(), reach)),
            context,
        )
    }

    fn centred(middle: Vec2, largest: f64, context: &DrawContext) -> Self {
        let area = context.area;
        let exact = largest.min(LARGEST_CELL * area.size().max_side());
        // On whole pixels every A is the same A: letters are spaced dead evenly, and compress far better.
        let pitch = if context.snaps && exact.floor() >= exact * (1.0 - SNAP) {
            exact.floor()
        } else {
            exact
        };
        Self {
            pitch,
            origin: area.center() - middle * pitch,
        }
    }

    #[inline]
    pub fn centre(&self, [x, y]: Cell) -> Point {
        self.origin + Vec2::new(x.into(), y.into()) * self.pitch
    }

    /// From cell widths to the page.
    pub fn point(&self, at: Point) -> Point {
        self.origin + at.to_vec2() * self.pitch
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

/// The page's shorter side when no size is given: enough for each cell to be made out.
pub fn default_side(page: &PageSettings, frame: Grid, pixels_a_cell: f64) -> u32 {
    let aspect = if page.size.is_some() {
        1.0
    } else {
        page.aspect()
    };
    let pixels_a_cell = page.proportions.map_or(pixels_a_cell, |_| {
        pixels_a_cell.min(MOST_PIXELS_IN_PORTRAIT)
    });
    // A picture may make the page tall, and then its shorter side runs across.
    let (frame, aspect) = match page.proportions {
        Some(tall @ ..1.0) => (
            Grid {
                cols: frame.rows,
                rows: frame.cols,
            },
            tall.recip(),
        ),
        _ => (frame, aspect),
    };
    let cells = (f64::from(frame.cols) / aspect).max(frame.rows.into());
    let (side, longest) = (
        page.margin.widened(cells * pixels_a_cell),
        (LONGEST_DEFAULT_SIDE / aspect) as u32,
    );
    (side.min(longest.into()) as u32)
        .next_multiple_of(200)
        .min(longest)
        .max(DEFAULT_SIDE)
}
