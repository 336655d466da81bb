//! The line along which text is set. A position on it is a fractional index into its points, and lengths are in pitches.

use kurbo::{ParamCurve, ParamCurveDeriv, Point, Vec2};

use crate::base::curves::spline_segment;

use crate::solve::flow::FlowLine;

pub struct Baseline {
    points: Vec<Point>,
    /// The distance from one point to the next, in pitches.
    pub step: f64,
    /// The curvature at each point, in radians per pitch, clockwise. It is infinite on bridges, where no letter may be placed.
    pub curvatures: Vec<f64>,
    /// At each point, the cosine of the angle between a letter's baseline and the horizontal.
    pub tilt_cosines: Vec<f64>,
    /// 1 if the text reads in the direction of the line, and -1 for right-to-left text.
    pub facing: f64,
}

impl Baseline {
    pub fn new(flow_line: &FlowLine, right_to_left: bool) -> Self {
        let (points, facing) = (
            flow_line.points.clone(),
            if right_to_left { -1.0 } else { 1.0 },
        );
        let step = flow_line.length() / (points.len() - 1) as f64;
        let segment = |from: usize| {
            points[from.min(points.len() - 2) + 1] - points[from.min(points.len() - 2)]
        };
        let segment_pairs =
            || (0..points.len()).map(|index| (segment(index.saturating_sub(1)), segment(index)));
        let mut curvatures: Vec<f64> = segment_pairs()
            .map(|(before, after)| libm::atan2(before.cross(after), before.dot(after)) / step)
            .collect();
        flow_line
            .bridges
            .iter()
            .for_each(|bridge| curvatures[bridge.clone()].fill(f64::INFINITY));
        let tilt_cosines = segment_pairs()
            .map(|(before, after)| facing * (before + after).normalize().x)
            .collect();
        Self {
            points,
            step,
            curvatures,
            tilt_cosines,
            facing,
        }
    }

    pub fn end(&self) -> f64 {
        (self.points.len() - 1) as f64
    }

    /// The point at a position on the smoothed curve, and the unit tangent there.
    pub fn at(&self, position: f64) -> (Point, Vec2) {
        let index = (position.round() as usize).clamp(1, self.points.len() - 2);
        let (spline, share) = (
            spline_segment(&self.points, index),
            position - index as f64 + 0.5,
        );
        (
            spline.eval(share),
            spline.deriv().eval(share).to_vec2().normalize(),
        )
    }

    /// Evenly spaced points from one position to a later one, both included.
    pub fn between(&self, from: f64, to: f64) -> impl Iterator<Item = Point> {
        let parts = ((to - from).ceil() as u32).max(1);
        (0..=parts).map(move |part| {
            self.at(from + (to - from) * f64::from(part) / f64::from(parts))
                .0
        })
    }

    /// Returns the position `length` pitches of text further on. `text_per_length` gives the length of text that fits per unit of
    /// line at each point. If `text_per_length` returns `None`, the error is the position just past that point. If the line ends,
    /// the error is infinity.
    #[inline]
    pub fn advance(
        &self,
        mut position: f64,
        mut length: f64,
        text_per_length: impl Fn(usize) -> Option<f64>,
    ) -> std::result::Result<f64, f64> {
        for index in (position + 0.5) as usize..self.points.len() {
            let point_end = (index as f64 + 0.5).min(self.end());
            let text_per_length = self.step * text_per_length(index).ok_or(index as f64 + 0.5)?;
            if length <= (point_end - position) * text_per_length {
                return Ok(position + length / text_per_length);
            }
            (length, position) = (length - (point_end - position) * text_per_length, point_end);
        }
        Err(f64::INFINITY)
    }
}
