//! Merging the overlapping contours of a glyph. A fill hides the overlaps, but a pen would draw them.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use kurbo::{BezPath, PathEl, Point};

use crate::base::curves::polygon;

/// Closed polygons, which are filled by the non-zero rule.
pub type Contours = Vec<Vec<[f64; 2]>>;

fn parts(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

fn flattened_part(part: &[PathEl], tolerance: f64) -> Vec<[f64; 2]> {
    let mut points = Vec::new();
    kurbo::flatten(part.iter().copied(), tolerance, |to| {
        points.extend(to.end_point().map(|to| [to.x, to.y]))
    });
    points
}

pub fn flattened(path: &BezPath, tolerance: f64) -> Contours {
    parts(path)
        .map(|part| flattened_part(part, tolerance))
        .collect()
}

/// The edges of the area that the contours fill. Outer edges all run one way, and the edges of holes the other.
pub fn simplified(contours: &Contours) -> Contours {
    if contours.iter().all(Vec::is_empty) {
        Vec::new()
    } else {
        contours.simplify_shape(FillRule::NonZero).concat()
    }
}

pub fn outline_of(contours: &[Vec<[f64; 2]>]) -> BezPath {
    contours
        .iter()
        .flat_map(|contour| polygon(contour.iter().map(|&[x, y]| Point::new(x, y))))
        .collect()
}

/// The outline of the area that the path's closed contours fill, together with its open contours unchanged.
pub fn merged(path: &BezPath, tolerance: f64) -> BezPath {
    let (closed, open): (Vec<_>, Vec<_>) =
        parts(path).partition(|part| part.last() == Some(&PathEl::ClosePath));
    let edges = simplified(
        &closed
            .into_iter()
            .map(|part| flattened_part(part, tolerance))
            .collect(),
    );
    open.concat()
        .into_iter()
        .chain(outline_of(&edges))
        .collect()
}

#[cfg(test)]
mod tests {
    use kurbo::{Rect, Shape};

    use super::*;

    #[test]
    fn a_cross_of_two_bars_is_traced_only_round_its_edge() {
        let bars = [Rect::new(0.0, 1.0, 3.0, 2.0), Rect::new(1.0, 0.0, 2.0, 3.0)];
        let mut cross: BezPath = bars.iter().flat_map(|bar| bar.path_elements(0.1)).collect();
        cross.extend(kurbo::Line::new((5.0, 0.0), (5.0, 2.0)).path_elements(0.1));
        assert!((merged(&cross, 0.1).perimeter(1e-9) - (12.0 + 2.0)).abs() < 1e-6);
    }
}
