//! A chart's grid lines, placed at round numbers of voyage units east and north.

use kurbo::{Axis, Line, Point, Rect, TranslateScale};

use crate::draw::round_number;

/// One grid line across the chart.
pub struct GridLine {
    pub line: Line,
    /// The axis along which the line marks a coordinate. The line is perpendicular to this axis.
    pub axis: Axis,
    /// The line's distance east or south of the start, in voyage units.
    pub units: f64,
}

#[derive(Default)]
pub struct Graticule {
    pub lines: Vec<GridLine>,
    /// The filled blocks of the chequered border, each as an axis and a range along it in pixels. Every other tenth of
    /// the grid spacing is filled.
    pub chequers: Vec<(Axis, [f64; 2])>,
}

impl Graticule {
    /// Lays a grid over `water`. `to_page` converts voyage units to pixels.
    pub fn over(water: Rect, to_page: TranslateScale) -> Self {
        let bounds = to_page.inverse() * water;
        let spacing = round_number(water.size().min_side() / to_page.scale / 3.6);
        let mut graticule = Self::default();
        for (axis, from, to) in [
            (Axis::Horizontal, bounds.x0, bounds.x1),
            (Axis::Vertical, bounds.y0, bounds.y1),
        ] {
            let on_page = |units: f64| (to_page * Point::new(units, units)).get_coord(axis);
            for tenth in
                ((from / spacing * 10.0).floor() as i64..=(to / spacing * 10.0) as i64).take(2000)
            {
                let [units, next] = [tenth, tenth + 1].map(|tenth| tenth as f64 * spacing / 10.0);
                let [a, b] = [units, next].map(|units| on_page(units.clamp(from, to)));
                if tenth % 2 == 0 {
                    graticule.chequers.push((axis, [a, b]));
                }
                if tenth % 10 == 0 && (from + spacing / 8.0..to - spacing / 8.0).contains(&units) {
                    let line = match axis {
                        Axis::Horizontal => Line::new((a, water.y0), (a, water.y1)),
                        Axis::Vertical => Line::new((water.x0, a), (water.x1, a)),
                    };
                    graticule.lines.push(GridLine { line, axis, units });
                }
            }
        }
        graticule
    }
}
