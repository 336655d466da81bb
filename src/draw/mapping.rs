//! Placing a walk's grid on the page.

use std::io;

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::DEFAULT_SIDE;
use super::context::DrawContext;
use crate::base::{Cell, Direction, Grid, JsonObjectWriter, bounds};
use crate::settings::PageSettings;
use crate::solve::Walk;

/// The limit on the longer side of a page that is given no size, in pixels.
const MAX_DEFAULT_SIDE: f64 = 12_000.0;
/// The most pixels for each cell of a portrait that is given no size. A portrait has many letters, so they are made smaller.
const MAX_PORTRAIT_PIXELS_PER_CELL: f64 = 24.0;
/// The largest pitch, as a share of the drawing area's longer side. This limits the zoom on a very short walk.
const MAX_PITCH_SHARE: f64 = 0.4;
/// The share of its size by which a drawing may shrink to have a pitch of whole pixels.
const MAX_SNAP_SHRINK: f64 = 0.045;

#[derive(Clone, Copy)]
pub struct PageMapping {
    /// Pixels from one cell to the next.
    pub pitch: f64,
    /// The centre of cell 0,0, in page pixels.
    origin: Point,
}

/// A walk, and the cells that have to fit the page: a grid that the user chose, or else just those in use.
pub struct FramedWalk {
    pub walk: Walk,
    pub frame: Grid,
}

impl FramedWalk {
    /// Writes the JSON keys that all self-avoiding walks have.
    pub fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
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

    /// Fits `framed` inside the margins. `drawn` may extend into the margins, but not off the page. Both
    /// rectangles are in pitches.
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

    fn centred(middle: Vec2, max_pitch: f64, context: &DrawContext) -> Self {
        let area = context.area;
        let exact = max_pitch.min(MAX_PITCH_SHARE * area.size().max_side());
        // With a pitch of whole pixels, every copy of a glyph has the same pixels, so letters are evenly spaced
        // and compress far better.
        let pitch = if context.snaps_to_pixels && exact.floor() >= exact * (1.0 - MAX_SNAP_SHRINK) {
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

    /// Converts a point from pitches to page pixels.
    pub fn point(&self, at: Point) -> Point {
        self.origin + at.to_vec2() * self.pitch
    }

    /// The transform from pitches to pixels, without translation.
    pub fn scale(&self) -> Affine {
        Affine::scale(self.pitch)
    }

    /// The transform from pitches relative to a cell's centre to page pixels.
    pub fn at(&self, cell: Cell) -> Affine {
        Affine::translate(self.centre(cell).to_vec2()) * self.scale()
    }
}

/// The unit vector of a direction.
pub fn vector(direction: Direction) -> Vec2 {
    let [x, y] = direction.offset();
    Vec2::new(x.into(), y.into())
}

/// The page's shorter side in pixels when no size is given, which is enough for each cell to be legible.
pub fn default_side(page: &PageSettings, frame: Grid, pixels_per_cell: f64) -> u32 {
    let aspect = if page.size.is_some() {
        1.0
    } else {
        page.aspect()
    };
    let pixels_per_cell = page.proportions.map_or(pixels_per_cell, |_| {
        pixels_per_cell.min(MAX_PORTRAIT_PIXELS_PER_CELL)
    });
    // A picture may make the page tall, and then the page's shorter side is its width.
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
        page.margin.widened(cells * pixels_per_cell),
        (MAX_DEFAULT_SIDE / aspect) as u32,
    );
    (side.min(longest.into()) as u32)
        .next_multiple_of(200)
        .min(longest)
        .max(DEFAULT_SIDE)
}
