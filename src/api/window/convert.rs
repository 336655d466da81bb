//! Conversions from Wayword's types to nannou's.

use kurbo::{BezPath, PathEl, Point, Vec2};
use nannou::lyon;

use crate::api::Color;

/// Converts a value to nannou's type. nannou's y runs upwards, so y changes sign; [`super::Player::canvas`] puts
/// the page in view.
pub trait ToNannou {
    /// The matching nannou type.
    type Output;

    /// Converts the value.
    fn to_nannou(&self) -> Self::Output;
}

impl ToNannou for Vec2 {
    type Output = nannou::prelude::Vec2;

    fn to_nannou(&self) -> Self::Output {
        Self::Output::new(self.x as f32, -self.y as f32)
    }
}

impl ToNannou for Point {
    type Output = nannou::prelude::Vec2;

    fn to_nannou(&self) -> Self::Output {
        self.to_vec2().to_nannou()
    }
}

impl ToNannou for Color {
    type Output = nannou::prelude::Color;

    fn to_nannou(&self) -> Self::Output {
        let [red, green, blue, alpha] = self.to_rgba();
        Self::Output::srgba_u8(red, green, blue, alpha)
    }
}

/// Gives a path for `draw.path().fill().events(&path)`, or `stroke()`. Fill letters by the rule `NonZero`.
impl ToNannou for BezPath {
    type Output = lyon::path::Path;

    fn to_nannou(&self) -> Self::Output {
        let at = |point: Point| point.to_nannou().to_array().into();
        let mut path = Self::Output::builder().with_svg();
        for element in self {
            match element {
                PathEl::MoveTo(to) => _ = path.move_to(at(to)),
                PathEl::LineTo(to) => _ = path.line_to(at(to)),
                PathEl::QuadTo(a, to) => _ = path.quadratic_bezier_to(at(a), at(to)),
                PathEl::CurveTo(a, b, to) => _ = path.cubic_bezier_to(at(a), at(b), at(to)),
                PathEl::ClosePath => path.close(),
            }
        }
        path.build()
    }
}
