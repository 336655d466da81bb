//! A uniform grid of squares, for finding the items that are near a point.

use std::ops::RangeInclusive;

use kurbo::{Point, Rect};

/// Items sorted by their positions into squares. An item outside the grid's area goes into the nearest square.
pub struct SpatialGrid<T> {
    origin: Point,
    side: f64,
    cols: usize,
    rows: usize,
    squares: Vec<Vec<T>>,
}

impl<T> SpatialGrid<T> {
    /// An empty grid over `area`, whose squares are `side` wide.
    pub fn new(area: Rect, side: f64) -> Self {
        let [cols, rows] = [area.width(), area.height()].map(|length| (length / side) as usize + 1);
        Self {
            origin: area.origin(),
            side,
            cols,
            rows,
            squares: (0..cols * rows).map(|_| Vec::new()).collect(),
        }
    }

    /// Removes every item, and keeps the memory for the next ones.
    pub fn clear(&mut self) {
        self.squares.iter_mut().for_each(Vec::clear);
    }

    pub fn insert(&mut self, at: Point, item: T) {
        let [col, row] = self.square_of(at);
        self.squares[row * self.cols + col].push(item);
    }

    /// Inserts an item into every square that `area` touches.
    pub fn insert_over(&mut self, area: Rect, item: T)
    where
        T: Copy,
    {
        let ([left, top], [right, bottom]) = (
            self.square_of(area.origin()),
            self.square_of(Point::new(area.x1, area.y1)),
        );
        for row in top..=bottom {
            self.squares[row * self.cols..][left..=right]
                .iter_mut()
                .for_each(|square| square.push(item));
        }
    }

    #[inline]
    fn square_of(&self, at: Point) -> [usize; 2] {
        let index = |offset: f64, count: usize| ((offset / self.side) as usize).min(count - 1);
        [
            index(at.x - self.origin.x, self.cols),
            index(at.y - self.origin.y, self.rows),
        ]
    }

    #[inline]
    fn in_squares(
        &self,
        cols: RangeInclusive<usize>,
        rows: RangeInclusive<usize>,
    ) -> impl Iterator<Item = &T> {
        rows.flat_map(move |row| &self.squares[row * self.cols..][cols.clone()])
            .flatten()
    }

    /// The items of every square that `area` touches, which may include some just outside it.
    #[inline]
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &T> {
        let ([left, top], [right, bottom]) = (
            self.square_of(area.origin()),
            self.square_of(Point::new(area.x1, area.y1)),
        );
        self.in_squares(left..=right, top..=bottom)
    }

    /// The items within `radius` of a point, and some that are a little further away.
    #[inline]
    pub fn near(&self, at: Point, radius: f64) -> impl Iterator<Item = &T> {
        self.within(Rect::from_points(at, at).inflate(radius, radius))
    }

    /// The item that is nearest to a point. `position` gives an item's position, or `None` to pass over it.
    pub fn nearest(&self, at: Point, position: impl Fn(&T) -> Option<Point>) -> Option<&T> {
        let mut reach = 1;
        let [col, row] = self.square_of(at);
        loop {
            let span = |middle: usize, count: usize| {
                middle.saturating_sub(reach)..=(middle + reach).min(count - 1)
            };
            let candidates = self.in_squares(span(col, self.cols), span(row, self.rows));
            let best = candidates
                .filter_map(|item| Some((position(item)?.distance_squared(at), item)))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let is_certain =
                best.is_some_and(|(squared, _)| squared.sqrt() <= reach as f64 * self.side);
            if is_certain || reach >= self.cols.max(self.rows) {
                return best.map(|(_, item)| item);
            }
            reach *= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Rng, Stream};

    #[test]
    fn it_finds_what_a_full_search_finds() {
        let mut rng = Rng::new(1, Stream::Scenery);
        let mut point = || Point::new(rng.between(-5.0, 45.0), rng.between(-5.0, 25.0));
        let (mut grid, points) = (
            SpatialGrid::new(Rect::new(0.0, 0.0, 40.0, 20.0), 1.5),
            [(); 60].map(|()| point()),
        );
        points.iter().for_each(|&at| grid.insert(at, at));
        for at in [(); 200].map(|()| point()) {
            let nearest = points
                .iter()
                .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
            assert_eq!(grid.nearest(at, |&point| Some(point)), nearest);
            let is_near = |point: &&Point| point.distance(at) <= 4.0;
            assert_eq!(
                grid.near(at, 4.0).filter(is_near).count(),
                points.iter().filter(is_near).count()
            );
        }
    }
}
