//! The curve between two rows.

/// Saved positions are whole multiples of one over this, in pitches.
pub const EDGE_PRECISION: f64 = 1024.0;

/// A height as a function of x: a quadratic B-spline over evenly spaced knots. If every knot of one edge is above that
/// of another, the curves never meet.
#[derive(Clone, Debug, PartialEq)]
pub struct RowEdge {
    /// The distance between knots. The first is at x = 0.
    pub spacing: f64,
    /// The height at each of at least three knots.
    pub knots: Vec<f64>,
}

pub fn rounded(length: f64) -> f64 {
    (length * EDGE_PRECISION).round() / EDGE_PRECISION
}

impl RowEdge {
    pub fn new(width: f64, knots: Vec<f64>) -> Self {
        Self {
            spacing: width / (knots.len() - 1) as f64,
            knots,
        }
    }

    /// The height at `x`. The edge runs straight on past its ends.
    #[inline]
    pub fn at(&self, x: f64) -> f64 {
        let position = x / self.spacing;
        let index = ((position + 0.5) as usize).clamp(1, self.knots.len() - 2);
        let [before, here, after] = [index - 1, index, index + 1].map(|index| self.knots[index]);
        let offset = position - index as f64;
        let curved = offset.clamp(-0.5, 0.5);
        let (slope, bend) = ((after - before) / 2.0, after - 2.0 * here + before);
        here + slope * offset + bend * (0.125 + curved * (offset - curved / 2.0))
    }

    pub fn round(&mut self) {
        self.knots
            .iter_mut()
            .for_each(|knot| *knot = rounded(*knot));
    }

    /// Flattens the parts that are steeper than `max_slope`. Edges that did not cross before do not cross afterwards.
    pub fn limit_slope(&mut self, max_slope: f64) {
        let (mut above, mut below) = (self.knots.clone(), self.knots.clone());
        erode(&mut above, max_slope * self.spacing);
        dilate(&mut below, max_slope * self.spacing);
        self.knots = above
            .into_iter()
            .zip(below)
            .map(|(above, below)| above.midpoint(below))
            .collect();
    }
}

/// Lowers values until none exceeds its neighbour by more than `max_step`.
pub fn erode(values: &mut [f64], max_step: f64) {
    for index in 1..values.len() {
        values[index] = values[index].min(values[index - 1] + max_step);
    }
    for index in (1..values.len()).rev() {
        values[index - 1] = values[index - 1].min(values[index] + max_step);
    }
}

/// Raises values until none is below its neighbour by more than `max_step`.
pub fn dilate(values: &mut [f64], max_step: f64) {
    values.iter_mut().for_each(|value| *value = -*value);
    erode(values, max_step);
    values.iter_mut().for_each(|value| *value = -*value);
}
