//! Bending a glyph to fit between two curves, with its stems upright or leaning.

use kurbo::{Affine, BezPath, CubicBez, PathEl, Point, QuadBez, Vec2};

/// A map from a glyph's outline to its shape in a row. Both are in pitches about the letter's position.
#[derive(Clone, Copy, Debug)]
pub struct Warp {
    pub scale_x: f64,
    /// The coefficients of x and x² in the height of the row's middle.
    middle: [f64; 2],
    /// The coefficients of 1, x and x² in the vertical scale.
    scale_y: [f64; 3],
    /// The coefficients of 1 and x in the lean of stems, which is their change in x for each unit of y.
    lean: [f64; 2],
    /// Half the width of the letter.
    half_width: f64,
}

impl Warp {
    /// The warp that has these heights of its middle and these vertical scales at `-half_width`, 0 and `half_width`.
    pub fn through(
        scale_x: f64,
        half_width: f64,
        middles: [f64; 3],
        scales: [f64; 3],
        lean: [f64; 2],
    ) -> Self {
        let parabola = |[left, centre, right]: [f64; 3]| {
            [
                centre,
                (right - left) / (2.0 * half_width),
                (left.midpoint(right) - centre) / (half_width * half_width),
            ]
        };
        let [_, slope, bend] = parabola(middles);
        Self {
            scale_x,
            middle: [slope, bend],
            scale_y: parabola(scales),
            lean,
            half_width,
        }
    }

    /// The vertical scale at the letter's centre.
    pub fn scale_y(&self) -> f64 {
        self.scale_y[0]
    }

    /// The angle of the row at the letter's centre, in degrees clockwise.
    pub fn degrees(&self) -> f64 {
        libm::atan(self.middle[0]).to_degrees()
    }

    /// An upper bound on how far a glyph that is one pitch high strays if it is only scaled and sheared.
    pub fn affine_error(&self) -> f64 {
        let (half_width, [_, taper, bulge]) = (self.half_width, self.scale_y);
        half_width
            * (self.middle[1].abs() * half_width + (taper.abs() + bulge.abs() * half_width) / 2.0)
            + (self.lean[0].abs() + self.lean[1].abs() * half_width) * self.scale_y() / 2.0
    }

    /// A warp that only scales, and the shift with which it takes `point` to where this one does.
    pub fn without_distortion(self, point: Point) -> (Vec2, Self) {
        let (image, derivative) = self.at(point);
        let scale = derivative.determinant().abs().sqrt().min(self.scale_y());
        let even = Self::through(scale, self.half_width, [0.0; 3], [scale; 3], [0.0; 2]);
        (image - even.at(point).0, even)
    }

    /// The image of a point, and the derivative of the map there.
    fn at(&self, point: Point) -> (Point, Affine) {
        let (upright_x, [slope, bend], [scale, taper, bulge]) =
            (self.scale_x * point.x, self.middle, self.scale_y);
        let lean = scale * (self.lean[0] + self.lean[1] * upright_x);
        let x = upright_x + lean * point.y;
        let widening = self.scale_x * (1.0 + scale * self.lean[1] * point.y);
        let scale_y = scale + x * (taper + x * bulge);
        let shear = slope + 2.0 * x * bend + point.y * (taper + 2.0 * x * bulge);
        (
            Point::new(x, x * (slope + x * bend) + point.y * scale_y),
            Affine::new([
                widening,
                widening * shear,
                lean,
                scale_y + lean * shear,
                0.0,
                0.0,
            ]),
        )
    }

    /// The image of an outline. Each segment keeps its ends and its tangents there, which is exact for a straight one.
    pub fn apply(&self, outline: &BezPath) -> BezPath {
        let curve = |CubicBez { p0, p1, p2, p3 }: CubicBez| {
            let handle = |(end, derivative): (Point, Affine), handle: Vec2| {
                end + (derivative * handle.to_point()).to_vec2()
            };
            let end = self.at(p3);
            PathEl::CurveTo(handle(self.at(p0), p1 - p0), handle(end, p2 - p3), end.0)
        };
        let is_upright = self.lean == [0.0; 2];
        let line = |from: Point, to: Point| match is_upright && from.x == to.x {
            true => PathEl::LineTo(self.at(to).0),
            false => curve(CubicBez::new(
                from,
                from.lerp(to, 1.0 / 3.0),
                to.lerp(from, 1.0 / 3.0),
                to,
            )),
        };
        let (mut warped, mut first, mut last) = (
            Vec::with_capacity(outline.elements().len() + 2),
            Point::ZERO,
            Point::ZERO,
        );
        for element in outline {
            match element {
                PathEl::MoveTo(to) => {
                    first = to;
                    warped.push(PathEl::MoveTo(self.at(to).0));
                }
                PathEl::LineTo(to) => warped.push(line(last, to)),
                PathEl::QuadTo(control, to) => {
                    warped.push(curve(QuadBez::new(last, control, to).raise()))
                }
                PathEl::CurveTo(one, other, to) => {
                    warped.push(curve(CubicBez::new(last, one, other, to)))
                }
                PathEl::ClosePath => warped.extend(
                    (last.x != first.x)
                        .then(|| line(last, first))
                        .into_iter()
                        .chain([element]),
                ),
            }
            last = element.end_point().unwrap_or(first);
        }
        BezPath::from_vec(warped)
    }
}
