//! A line as something to set type along. A place on it is counted in its points, and lengths are in pitches.

use kurbo::{ParamCurve, ParamCurveDeriv, Point, Vec2};

use crate::base::curves::spline_segment;

use crate::solve::flow::FlowLine;

pub struct Baseline {
    points: Vec<Point>,
    /// From one point to the next.
    pub step: f64,
    /// At each point: radians a pitch, clockwise, or infinity where no letter may stand.
    pub bends: Vec<f64>,
    /// At each point, the cosine of a letter's lean.
    pub level: Vec<f64>,
    /// 1 if letters face along it, and -1 if they are read against that.
    pub facing: f64,
}

impl Baseline {
    pub fn new(flow_line: &FlowLine, right_to_left: bool) -> Self {
        let (points, facing) = (
            flow_line.points.clone(),
            if right_to_left { -1.0 } else { 1.0 },
        );
        let step = flow_line.length() / (points.len() - 1) as f64;
        let way = |from: usize| {
            points[from.min(points.len() - 2) + 1] - points[from.min(points.len() - 2)]
        };
        let ways = || (0..points.len()).map(|index| (way(index.saturating_sub(1)), way(index)));
        let mut bends: Vec<f64> = ways()
            .map(|(before, after)| libm::atan2(before.cross(after), before.dot(after)) / step)
            .collect();
        flow_line
            .bridges
            .iter()
            .for_each(|bridge| bends[bridge.clone()].fill(f64::INFINITY));
        let level = ways()
            .map(|(before, after)| facing * (before + after).normalize().x)
            .collect();
        Self {
            points,
            step,
            bends,
            level,
            facing,
        }
    }

    pub fn end(&self) -> f64 {
        (self.points.len() - 1) as f64
    }

    /// The point at a place on the smooth curve, and the unit tangent there.
    pub fn at(&self, place: f64) -> (Point, Vec2) {
        let index = (place.round() as usize).clamp(1, self.points.len() - 2);
        let (bend, share) = (
            spline_segment(&self.points, index),
            place - index as f64 + 0.5,
        );
        (
            bend.eval(share),
            bend.deriv().eval(share).to_vec2().normalize(),
        )
    }

    /// Evenly spaced points from one place to a later one, both included.
    pub fn between(&self, from: f64, to: f64) -> impl Iterator<Item = Point> {
        let parts = ((to - from).ceil() as u32).max(1);
        (0..=parts).map(move |part| {
            self.at(from + (to - from) * f64::from(part) / f64::from(parts))
                .0
        })
    }

    /// Goes on by `length`, where each point counts for the share that `rate` gives it. Where that gives none,
    /// or the line ends, it fails with the place just past there.
    #[inline]
    pub fn go(
        &self,
        mut place: f64,
        mut length: f64,
        rate: impl Fn(usize) -> Option<f64>,
    ) -> std::result::Result<f64, f64> {
        for index in (place + 0.5) as usize..self.points.len() {
            let border = (index as f64 + 0.5).min(self.end());
            let rate = self.step * rate(index).ok_or(index as f64 + 0.5)?;
            if length <= (border - place) * rate {
                return Ok(place + length / rate);
            }
            (length, place) = (length - (border - place) * rate, border);
        }
        Err(f64::INFINITY)
    }
}
