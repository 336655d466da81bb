//! A scalar field sampled on a grid over a rectangle, such as distances, heights or densities.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Vec2};

use super::parallel;

#[derive(Clone)]
pub struct Field {
    /// The rectangle that the field covers. The outermost samples lie on its edges.
    pub area: Rect,
    pub cols: usize,
    pub rows: usize,
    pub values: Vec<f64>,
}

/// The value below which `share` of the values lie, for a share from 0 to 1, unless there are none.
pub fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    let index = (share * values.len().checked_sub(1)? as f64) as usize;
    Some(*values.select_nth_unstable_by(index, f64::total_cmp).1)
}

impl Field {
    /// A field of zeros with about `resolution` squared samples.
    pub fn new(area: Rect, resolution: usize) -> Self {
        let step = area.area().sqrt() / resolution as f64;
        let [cols, rows] = [area.width(), area.height()]
            .map(|side| ((side / step) as usize).clamp(4, 4 * resolution));
        Self {
            area,
            cols,
            rows,
            values: vec![0.0; cols * rows],
        }
    }

    /// The distance between adjacent samples in x and in y.
    #[inline]
    pub fn step(&self) -> Vec2 {
        Vec2::new(
            self.area.width() / (self.cols - 1) as f64,
            self.area.height() / (self.rows - 1) as f64,
        )
    }

    fn point(&self, index: usize) -> Point {
        let step = self.step();
        self.area.origin()
            + Vec2::new(
                (index % self.cols) as f64 * step.x,
                (index / self.cols) as f64 * step.y,
            )
    }

    pub fn points(&self) -> impl Iterator<Item = (Point, f64)> {
        self.values
            .iter()
            .enumerate()
            .map(|(index, &value)| (self.point(index), value))
    }

    pub fn map(&self, change: impl Fn(Point, f64) -> f64 + Sync) -> Self {
        Self {
            values: parallel::map(self.values.len(), |index| {
                change(self.point(index), self.values[index])
            }),
            ..*self
        }
    }

    /// The indices of the four samples round a point, each with its bilinear weight.
    #[inline(always)]
    pub fn corners(&self, point: Point) -> [(usize, f64); 4] {
        let split = |offset: f64, length: f64, count: usize| {
            // The arithmetic uses `i32`, because signed integers convert to and from floats in one instruction.
            let last = f64::from(count as i32 - 1);
            let along = (offset * (last / length)).clamp(0.0, last);
            let whole = (along as i32).min(count as i32 - 2);
            (whole as usize, along - f64::from(whole))
        };
        let (x, right) = split(point.x - self.area.x0, self.area.width(), self.cols);
        let (y, down) = split(point.y - self.area.y0, self.area.height(), self.rows);
        let first = y * self.cols + x;
        [
            (first, (1.0 - right) * (1.0 - down)),
            (first + 1, right * (1.0 - down)),
            (first + self.cols, (1.0 - right) * down),
            (first + self.cols + 1, right * down),
        ]
    }

    #[inline]
    pub fn at(&self, point: Point) -> f64 {
        let [a, b, c, d] = self.corners(point);
        let part = |(index, weight): (usize, f64)| self.values[index] * weight;
        (part(a) + part(b)) + (part(c) + part(d))
    }

    #[inline]
    pub fn add(&mut self, point: Point, amount: f64) {
        self.corners(point)
            .into_iter()
            .for_each(|(index, weight)| self.values[index] += amount * weight);
    }

    /// The value below which `share` of the samples lie, for a share from 0 to 1.
    pub fn quantile(&self, share: f64) -> f64 {
        quantile(self.values.clone(), share).unwrap_or_default()
    }

    pub const BLUR_PASSES: usize = 3;

    /// Applies several passes of a box blur that reaches `radius` samples each way, which approximates a Gaussian blur.
    pub fn blurred(mut self, radius: usize) -> Self {
        let (cols, rows, share) = (self.cols, self.rows, 1.0 / (2 * radius + 1) as f64);
        let (mut line, mut row_blurred) = (Vec::new(), vec![0.0; self.values.len()]);
        for _ in 0..Self::BLUR_PASSES {
            for (row, out) in self.values.chunks(cols).zip(row_blurred.chunks_mut(cols)) {
                if row.iter().all(|&value| value == 0.0) {
                    out.fill(0.0);
                    continue;
                }
                line.clear();
                line.resize(radius, row[0]);
                line.extend_from_slice(row);
                line.resize(cols + 2 * radius + 1, row[cols - 1]);
                let mut sum: f64 = line[..=2 * radius].iter().sum();
                for ((out, leaving), entering) in
                    out.iter_mut().zip(&line).zip(&line[2 * radius + 1..])
                {
                    *out = sum * share;
                    sum += entering - leaving;
                }
            }
            // The vertical pass keeps a running sum for every column, so that it reads whole rows.
            let row =
                |i: usize| &row_blurred[i.saturating_sub(radius).min(rows - 1) * cols..][..cols];
            let mut sums = vec![0.0; cols];
            for i in 0..=2 * radius {
                sums.iter_mut()
                    .zip(row(i))
                    .for_each(|(sum, value)| *sum += value);
            }
            for (i, out) in self.values.chunks_mut(cols).enumerate() {
                for (((out, sum), leaving), entering) in out
                    .iter_mut()
                    .zip(&mut sums)
                    .zip(row(i))
                    .zip(row(i + 2 * radius + 1))
                {
                    *out = *sum * share;
                    *sum += entering - leaving;
                }
            }
        }
        self
    }

    /// Two fields: each sample's distance to the nearest of `points`, and that point's index scaled to run from 0 to 1.
    pub fn nearest(&self, points: &[Point]) -> (Self, Self) {
        let far = (self.area.size().max_side() * 4.0).powi(2);
        let mut nearest = vec![(far, 0usize); self.values.len()];
        let try_candidate =
            |nearest: &mut [(f64, usize)], index: usize, here: Point, candidate: usize| {
                let distance = points
                    .get(candidate)
                    .map_or(far, |point| point.distance_squared(here));
                if distance < nearest[index].0 {
                    nearest[index] = (distance, candidate);
                }
            };
        for (candidate, &point) in points.iter().enumerate() {
            self.corners(point).into_iter().for_each(|(index, _)| {
                try_candidate(&mut nearest, index, self.point(index), candidate)
            });
        }
        // Each sample tries the nearest points of the neighbours visited before it. The sweep runs down and back up,
        // twice.
        let neighbour_offsets = [1, self.cols - 1, self.cols, self.cols + 1];
        for backwards in [false, true, false, true] {
            for i in 0..nearest.len() {
                let index = if backwards { nearest.len() - 1 - i } else { i };
                let here = self.point(index);
                for other in neighbour_offsets.map(|by| {
                    if backwards {
                        index + by
                    } else {
                        index.wrapping_sub(by)
                    }
                }) {
                    if let Some(&(_, candidate)) = nearest.get(other) {
                        try_candidate(&mut nearest, index, here, candidate);
                    }
                }
            }
        }
        let distances = nearest.iter().map(|(squared, _)| squared.sqrt()).collect();
        let scaled_indices = nearest
            .iter()
            .map(|&(_, which)| which as f64 / (points.len().max(2) - 1) as f64)
            .collect();
        (
            Self {
                values: distances,
                ..*self
            },
            Self {
                values: scaled_indices,
                ..*self
            },
        )
    }

    /// The closed contours round all values above `level`, by marching squares. Holes wind the opposite way, and a
    /// contour that meets the area's edge follows that edge. Each contour ends on its first point.
    pub fn contours(&self, level: f64) -> Vec<Vec<Point>> {
        let (cols, rows, step) = (self.cols as i32, self.rows as i32, self.step());
        let value = |[x, y]: [i32; 2]| {
            ((0..cols).contains(&x) && (0..rows).contains(&y))
                .then(|| self.values[(y * cols + x) as usize])
        };
        let position = |[x, y]: [i32; 2]| {
            self.area.origin()
                + Vec2::new(
                    f64::from(x.clamp(0, cols - 1)) * step.x,
                    f64::from(y.clamp(0, rows - 1)) * step.y,
                )
        };
        // For each side through which a contour enters a square, `onward` holds the crossing point and the exit side.
        let mut onward: BTreeMap<[i32; 2], (Point, [i32; 2])> = BTreeMap::new();
        for (x, y) in (-1..rows).flat_map(|y| (-1..cols).map(move |x| (x, y))) {
            let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
            let above = corners.map(|corner| value(corner).is_some_and(|value| value > level));
            let side =
                |i: usize| [0, 1].map(|axis| corners[i % 4][axis] + corners[(i + 1) % 4][axis]);
            for entry in (0..4).filter(|&i| !above[i] && above[(i + 1) % 4]) {
                let exit = (entry + 1..entry + 4)
                    .find(|i| !above[(i + 1) % 4])
                    .unwrap_or(entry);
                let (from, to) = (corners[entry], corners[(entry + 1) % 4]);
                let share = value(from)
                    .zip(value(to))
                    .map_or(0.0, |(low, high)| (level - low) / (high - low));
                onward.insert(
                    side(entry),
                    (position(from).lerp(position(to), share), side(exit)),
                );
            }
        }
        let mut loops = Vec::new();
        while let Some((_, (first, mut side))) = onward.pop_first() {
            let mut points = vec![first];
            while let Some((point, next)) = onward.remove(&side) {
                points.push(point);
                side = next;
            }
            points.push(first);
            loops.push(points);
        }
        loops
    }

    /// Whether a point is strictly inside the area. That tells a true contour from a part that only follows the area's
    /// edge.
    pub fn is_within(&self, point: Point) -> bool {
        self.area.inset(-1e-6).contains(point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_contours_of_a_distance_are_circles() {
        let centre = Point::new(40.3, 50.6);
        let (distance, _) = Field::new(Rect::new(0.0, 0.0, 100.0, 100.0), 60).nearest(&[centre]);
        let loops = distance.map(|_, away| -away).contours(-30.0);
        assert_eq!(loops.len(), 1);
        assert!(
            loops[0].len() > 50
                && loops[0]
                    .iter()
                    .all(|point| (point.distance(centre) - 30.0).abs() < 0.05)
        );
    }
}
