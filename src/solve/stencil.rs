//! A high-resolution shape, from which a mask can be sampled on a grid of any size.
//!
//! Throughout this file, `scale` is in cells per pixel.

use crate::base::{Cell, Grid, Mask, bounds, counted};

/// A cell is inside when the shape covers at least this share of it. The share is under a half so that tips stay sharp.
const MIN_COVERAGE: f64 = 0.45;
/// A piece with fewer pixels than this is image noise, and gets no warning when it is left out.
const NOISE_PIXELS: usize = 4;

pub struct Stencil {
    /// The shape's pixels, cropped to its bounding box.
    pixels: Mask,
    /// A summed-area table: for each pixel corner, the number of inside pixels above it and to its left.
    sums: Vec<u32>,
}

impl Stencil {
    pub fn new(outline: &Mask) -> Self {
        let (corner, grid) = bounds(outline.cells());
        let pixels = outline.window(corner, grid);
        let stride = grid.cols as usize + 1;
        let mut sums = vec![0; stride * (grid.rows as usize + 1)];
        for (y, row) in pixels.inside.chunks(stride - 1).enumerate() {
            let mut in_row = 0;
            for (x, &inside) in row.iter().enumerate() {
                in_row += u32::from(inside);
                sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + in_row;
            }
        }
        Self { pixels, sums }
    }

    /// The shape's area, in pixels. The result is at least 1.
    pub fn area(&self) -> f64 {
        f64::from(self.sums[self.sums.len() - 1].max(1))
    }

    /// The width and height of the shape's bounding box, in pixels.
    pub fn size(&self) -> [f64; 2] {
        [self.pixels.grid.cols, self.pixels.grid.rows].map(f64::from)
    }

    /// The largest scale, in cells per pixel, at which the shape fits `grid`.
    pub fn scale_within(&self, grid: Grid) -> f64 {
        (f64::from(grid.cols) / self.size()[0]).min(f64::from(grid.rows) / self.size()[1])
    }

    /// The grid that holds the shape at `scale`. `odd` says whether the columns and the rows must be odd or even in
    /// number.
    pub fn grid_at(&self, scale: f64, odd: [bool; 2]) -> Grid {
        let [cols, rows] = [0, 1].map(|axis| {
            let side =
                ((self.size()[axis] * scale - 2.0 * MIN_COVERAGE).ceil() as u32).clamp(1, 1 << 30);
            side + u32::from((side % 2 == 1) != odd[axis])
        });
        Grid { cols, rows }
    }

    /// The grid on which the shape covers about `cells` cells.
    pub fn grid_holding(&self, cells: f64) -> Grid {
        let [cols, rows] = self
            .size()
            .map(|side| ((side * (cells / self.area()).sqrt()).round() as u32).max(1));
        Grid { cols, rows }
    }

    /// Converts the grid coordinate `line` on one axis to a pixel coordinate, with the shape centred on the grid.
    fn pixel_at(&self, line: f64, axis: usize, grid: Grid, scale: f64) -> f64 {
        let size = self.size()[axis];
        (size / 2.0 + (line - f64::from([grid.cols, grid.rows][axis]) / 2.0) / scale)
            .clamp(0.0, size)
    }

    /// Samples the shape as a mask on `grid`, centred and at `scale`.
    pub fn cut(&self, grid: Grid, scale: f64) -> Mask {
        let min_pixels = MIN_COVERAGE / (scale * scale);
        Mask {
            grid,
            inside: self
                .pixels_in(grid, scale)
                .map(|pixels| pixels >= min_pixels)
                .collect(),
        }
    }

    /// The share of each cell that the shape covers, from 0 to 1, row by row.
    pub fn cover(&self, grid: Grid, scale: f64) -> impl Iterator<Item = f64> {
        self.pixels_in(grid, scale)
            .map(move |pixels| pixels * scale * scale)
    }

    /// The area of the shape within each cell, in pixels, row by row.
    fn pixels_in(&self, grid: Grid, scale: f64) -> impl Iterator<Item = f64> {
        let split = move |line: u32, axis: usize| {
            let at = self.pixel_at(f64::from(line), axis, grid, scale);
            let whole = at.floor().min(self.size()[axis] - 1.0);
            (whole as usize, at - whole)
        };
        let xs: Vec<_> = (0..=grid.cols).map(|x| split(x, 0)).collect();
        let stride = self.pixels.grid.cols as usize + 1;
        let sums_along = move |line: u32| -> Vec<f64> {
            let (y, down) = split(line, 1);
            let lerp = |a: f64, b: f64, share: f64| a + (b - a) * share;
            let column = |x: usize| {
                lerp(
                    self.sums[y * stride + x].into(),
                    self.sums[(y + 1) * stride + x].into(),
                    down,
                )
            };
            xs.iter()
                .map(|&(x, right)| lerp(column(x), column(x + 1), right))
                .collect()
        };
        let mut above = sums_along(0);
        (1..=grid.rows).flat_map(move |y| {
            let below = sums_along(y);
            let row: Vec<f64> = above
                .windows(2)
                .zip(below.windows(2))
                .map(|(a, b)| b[1] - b[0] - a[1] + a[0])
                .collect();
            above = below;
            row
        })
    }

    /// A warning, if there are pieces of the shape that the path does not reach.
    pub fn missed_pieces_warning(&self, path: &[Cell], grid: Grid, scale: f64) -> Option<String> {
        let pixel = |cell: Cell| {
            [0, 1].map(|axis| {
                self.pixel_at(f64::from(cell[axis]) + 0.5, axis, grid, scale)
                    .min(self.size()[axis] - 1.0) as u32
            })
        };
        let reached = Mask::of_cells(self.pixels.grid, path.iter().copied().map(pixel));
        let missed = |piece: &&Vec<Cell>| {
            piece.len() >= NOISE_PIXELS && !piece.iter().any(|&pixel| reached.has(pixel))
        };
        let specks = self.pixels.pieces().iter().filter(missed).count();
        (specks > 0).then(|| {
            format!(
                "left out {} of the shape: on a grid this coarse, specks are too small to use; \
                 a longer walk makes a finer grid",
                counted(specks, "piece")
            )
        })
    }
}
