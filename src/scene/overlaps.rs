//! Merging the overlapping contours of a glyph. A fill hides the overlaps, but a pen would draw them.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use kurbo::{BezPath, PathEl, Point};

use crate::base::curves::polygon;

/// The outline of the area that the path's closed contours fill, together with its open contours unchanged.
pub fn merged(path: &BezPath, tolerance: f64) -> BezPath {
    let (mut merged, mut closed) = (BezPath::new(), Vec::<Vec<[f64; 2]>>::new());
    for contour in path
        .elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
    {
        if contour.last() == Some(&PathEl::ClosePath) {
            let mut points = Vec::new();
            kurbo::flatten(contour.iter().copied(), tolerance, |to| {
                points.extend(to.end_point().map(|to| [to.x, to.y]))
            });
            closed.push(points);
        } else {
            merged.extend(contour.iter().copied());
        }
    }
    let edges = (!closed.is_empty()).then(|| closed.simplify_shape(FillRule::NonZero));
    for edge in edges.into_iter().flatten().flatten() {
        merged.extend(polygon(edge.into_iter().map(|[x, y]| Point::new(x, y))));
    }
    merged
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
