//! A line that can be followed by distance.

use kurbo::{BezPath, Point, Vec2};

use crate::base::curves::polyline;

/// A line through points on the page: a text's whole path, a walker's steps or a ship's track.
///
/// ```
/// use wayword::{Artwork, Mode, Recipe};
///
/// let walk = Artwork::new(&Recipe::new(Mode::Walk).seed(1).with("steps", "100")?)?;
/// let trail = &walk.trails()?[0];
/// let (place, direction) = trail.at(trail.length() / 100.0);
/// assert!(trail.points().len() == 101 && place.distance(trail.points()[1]) < 1e-6);
/// assert!((direction.length() - 1.0).abs() < 1e-9);
/// # Ok::<(), wayword::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trail {
    /// The points, of which a finished trail has at least one.
    points: Vec<Point>,
    /// The distance along the trail from its start to each point, in pixels.
    distances: Vec<f64>,
}

impl Trail {
    pub(super) fn new(points: Vec<Point>) -> Self {
        let mut trail = Self {
            points: Vec::new(),
            distances: Vec::new(),
        };
        points.into_iter().for_each(|point| trail.push(point));
        trail
    }

    pub(super) fn push(&mut self, point: Point) {
        let step = self
            .points
            .last()
            .map_or(0.0, |&last| (point - last).length());
        self.distances.push(self.length() + step);
        self.points.push(point);
    }

    /// The trail's points, in order. Two in a row may be equal, as where a ship only turns.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The trail's length in pixels.
    pub fn length(&self) -> f64 {
        self.distances.last().copied().unwrap_or(0.0)
    }

    /// The point `distance` pixels along the trail, and the unit tangent there. The distance is clamped to the trail's ends.
    pub fn at(&self, distance: f64) -> (Point, Vec2) {
        if self.length() == 0.0 {
            return (self.points[0], Vec2::new(1.0, 0.0));
        }
        let distance = distance.max(0.0).min(self.length());
        let to = self
            .distances
            .partition_point(|&reached| reached < distance || reached == 0.0);
        let direction =
            (self.points[to] - self.points[to - 1]) / (self.distances[to] - self.distances[to - 1]);
        (
            self.points[to] - direction * (self.distances[to] - distance),
            direction,
        )
    }

    /// The part of the trail between two distances from its start, in pixels.
    pub fn between(&self, from: f64, to: f64) -> BezPath {
        let first = self.distances.partition_point(|&reached| reached <= from);
        let inner = (first..self.points.len())
            .take_while(|&index| self.distances[index] < to)
            .map(|index| self.points[index]);
        polyline(
            [self.at(from).0]
                .into_iter()
                .chain(inner)
                .chain([self.at(to.max(from)).0]),
        )
    }
}
