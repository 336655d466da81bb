//! Where a chart's lines of easting and northing fall, at round numbers of the ship's units.

use kurbo::{Axis, Line, Point, Rect, TranslateScale};

use crate::draw::round_number;

/// A line across the water.
pub struct Rule {
    pub line: Line,
    /// The axis that it measures, and so crosses.
    pub axis: Axis,
    /// How far east or south of the start it is.
    pub units: f64,
}

#[derive(Default)]
pub struct Graticule {
    pub rules: Vec<Rule>,
    /// Every other tenth of the way between rules, from and to along an axis of the page.
    pub chequers: Vec<(Axis, [f64; 2])>,
}

impl Graticule {
    /// `placed` takes the ship's units to the page.
    pub fn over(water: Rect, placed: TranslateScale) -> Self {
        let sea = placed.inverse() * water;
        let spacing = round_number(water.size().min_side() / placed.scale / 3.6);
        let mut graticule = Self::default();
        for (axis, from, to) in [
            (Axis::Horizontal, sea.x0, sea.x1),
            (Axis::Vertical, sea.y0, sea.y1),
        ] {
            let on_page = |units: f64| (placed * Point::new(units, units)).get_coord(axis);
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
                    graticule.rules.push(Rule { line, axis, units });
                }
            }
        }
        graticule
    }
}
