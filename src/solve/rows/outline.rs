//! A shape as the vertical intervals that are inside it, which is how rows are clipped.

use kurbo::{Point, Size};

use super::Rows;
use crate::base::Mask;

#[derive(Clone)]
pub struct RowOutline {
    size: Size,
    /// The size of the steps that the shape's pixels leave in its edge.
    pub pixel: f64,
    /// How much further than asked a point may be from the shape and still count as near it.
    margin: f64,
    /// For each column of the shape's pixels, the top and the bottom of each interval, from the top down.
    columns: Vec<Vec<[f64; 2]>>,
}

impl RowOutline {
    /// The outline of a mask that is stretched over a frame of `size`.
    pub fn new(shape: &Mask, size: Size) -> Self {
        let (cols, pixel) = (
            shape.grid.cols as usize,
            size.height / f64::from(shape.grid.rows),
        );
        let mut columns: Vec<Vec<[f64; 2]>> = vec![Vec::new(); cols];
        let blank = vec![false; cols];
        let mut above = &blank[..];
        for (y, row) in shape.inside.chunks(cols).chain([&blank[..]]).enumerate() {
            for x in (0..cols).filter(|&x| row[x] != above[x]) {
                match columns[x].last_mut().filter(|_| above[x]) {
                    Some(interval) => interval[1] = y as f64 * pixel,
                    None => columns[x].push([y as f64 * pixel; 2]),
                }
            }
            above = row;
        }
        Self {
            size,
            pixel,
            margin: 0.0,
            columns,
        }
    }

    /// The outline of `rows` that have no shape, less an `inset` at their top and their bottom. A line round it keeps
    /// a further `margin` away.
    pub fn of_rows(rows: &Rows, inset: f64, margin: f64) -> Self {
        const COLUMNS: u32 = 512;
        let pixel = rows.size.width / f64::from(COLUMNS);
        let column = |column: u32| {
            let x = (f64::from(column) + 0.5) * pixel;
            let [top, bottom] = [0, rows.edges.len() - 1].map(|edge| rows.edges[edge].at(x));
            vec![[top + inset, bottom - inset]]
        };
        Self {
            size: rows.size,
            pixel,
            margin,
            columns: (0..COLUMNS).map(column).collect(),
        }
    }

    /// The same outline, with the lines round it a further `margin` away.
    pub fn with_margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// The intervals at `x`, from the top down.
    #[inline]
    pub fn intervals(&self, x: f64) -> &[[f64; 2]] {
        let column = (x / self.size.width * self.columns.len() as f64) as usize;
        self.columns
            .get(column)
            .filter(|_| x >= 0.0)
            .map_or(&[], Vec::as_slice)
    }

    pub fn contains(&self, Point { x, y }: Point) -> bool {
        self.intervals(x)
            .iter()
            .any(|&[from, to]| (from..to).contains(&y))
    }

    /// Whether some of the shape is within `distance` of a point.
    pub fn is_near(&self, Point { x, y }: Point, distance: f64) -> bool {
        let (width, distance) = (
            self.size.width / self.columns.len() as f64,
            distance + self.margin,
        );
        let [first, last] = [x - distance, x + distance]
            .map(|x| ((x / width) as usize).min(self.columns.len() - 1));
        (first..=last).any(|column| {
            let across = ((x - (column as f64 + 0.5) * width).abs() - width / 2.0).max(0.0);
            self.columns[column].iter().any(|&[from, to]| {
                let down = (from - y).max(y - to).max(0.0);
                across * across + down * down < distance * distance
            })
        })
    }

    fn clipped(&self, x: f64, top: f64, bottom: f64) -> impl Iterator<Item = [f64; 2]> {
        let intervals = self
            .intervals(x)
            .iter()
            .map(move |&[from, to]| [from.max(top), to.min(bottom)]);
        intervals.filter(|[from, to]| from < to)
    }

    /// How much of the way from `top` to `bottom` is inside.
    #[inline]
    pub fn inside_length(&self, x: f64, top: f64, bottom: f64) -> f64 {
        self.clipped(x, top, bottom)
            .map(|[from, to]| to - from)
            .sum()
    }

    /// The first and the last height from `top` to `bottom` that is inside.
    pub fn extent(&self, x: f64, top: f64, bottom: f64) -> Option<[f64; 2]> {
        self.clipped(x, top, bottom)
            .reduce(|first, last| [first[0], last[1]])
    }
}
