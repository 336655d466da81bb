//! Evenly spaced points on and inside outlines.

use kurbo::{BezPath, PathEl, Point, Shape};

use crate::base::curves::{length, resampled};

/// How far a flattened outline may stray from its curve, in pixels.
pub const FLATTENING: f64 = 0.02;
/// A smaller spacing, in pixels, is raised to this, so that a slip cannot ask for endless points.
const MIN_SPACING: f64 = 0.1;

/// Evenly spaced points along each part of a path, such as a word's link. The spacing in pixels is adjusted so that a
/// whole number of steps fits each part.
pub fn points_along(path: &BezPath, spacing: f64) -> Vec<Point> {
    let mut parts: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(path, FLATTENING, |element| {
        match (element, parts.last_mut()) {
            (PathEl::MoveTo(to), _) => parts.push(vec![to]),
            (PathEl::LineTo(to), Some(part)) => part.push(to),
            (PathEl::ClosePath, Some(part)) => part.push(part[0]),
            _ => {}
        }
    });
    let along = |part: Vec<Point>| {
        let steps = (length(&part) / spacing.max(MIN_SPACING)).round().max(1.0);
        // A closed part ends where it began, and that point is given once.
        let count = steps as usize + usize::from(part.first() != part.last());
        resampled(&part, length(&part) / steps)
            .into_iter()
            .take(count)
    };
    parts
        .into_iter()
        .filter(|part| length(part) > 0.0)
        .flat_map(along)
        .collect()
}

pub fn points_inside(outline: &BezPath, spacing: f64) -> Vec<Point> {
    let (bounds, across) = (outline.bounding_box(), spacing.max(MIN_SPACING));
    let down = across * 0.75f64.sqrt();
    let steps =
        |from: f64, to: f64, step: f64| (from / step).floor() as i64..=(to / step).ceil() as i64;
    let row = |row: i64| {
        let shift = row.rem_euclid(2) as f64 / 2.0;
        steps(bounds.x0, bounds.x1, across)
            .map(move |column| Point::new((column as f64 - shift) * across, row as f64 * down))
    };
    steps(bounds.y0, bounds.y1, down)
        .flat_map(row)
        .filter(|&point| outline.contains(point))
        .collect()
}
