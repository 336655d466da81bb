//! How the stems of a run lean, so that its ends follow a slanting outline. Upright stems would leave a step at each row.
//! A lean is the change in x for each unit of y, which runs downwards.

use super::{RowOutline, RowRun, Rows};
use crate::base::smoothstep;

/// The most that a stem leans, which is 31°. In a row that is taller than usual it leans less, because a large letter seems to topple.
const MAX_LEAN: f64 = 0.6;
/// The most that leaning takes a stem from a right angle with its row, in radians. A taller row than usual has less.
const MAX_SKEW: f64 = 0.52;
/// Between these slants, an outline comes so close to running along the row that letters only taper with it.
const PARALLEL_SLANTS: [f64; 2] = [1.7, 3.4];
/// The distance from a run's end over which stems straighten, in row heights.
const FADE_LENGTH: f64 = 9.0;
/// The depths in a row between which the outline's slant is measured.
const MEASURED_DEPTHS: [f64; 2] = [0.2, 0.8];
/// The outline is looked for within this many row heights of a run's end, in this many steps.
const SEARCH: (f64, u32) = (1.5, 150);
/// The most that leaning makes a letter wider or narrower at the edge of its row, as a share of its width.
const MAX_FLARE: f64 = 0.2;
/// The space that stays free between the corners of two runs of a row, in row heights.
const MIN_CORNER_GAP: f64 = 0.35;

#[derive(Clone, Copy, Default)]
pub struct RunLean {
    /// The x of the run's left and right end, and the lean at each.
    ends: [(f64, f64); 2],
    /// The inverse of the distance from an end over which its lean fades.
    fade: f64,
}

impl RunLean {
    pub fn new(rows: &Rows, index: usize, outline: &RowOutline) -> Self {
        let run = &rows.runs[index];
        let height = rows.middle_height(run);
        let fade_length = (run.right - run.left).min(FADE_LENGTH * height);
        let ends = [(run.left, -1.0), (run.right, 1.0)].map(|(x, outwards)| {
            let height = rows.height_at(run.row, x);
            let gap = rows
                .neighbours(index)
                .map(|other| {
                    outwards * (other.left.midpoint(other.right) - x)
                        - (other.right - other.left) / 2.0
                })
                .filter(|&gap| gap > 0.0)
                .fold(f64::MAX, f64::min);
            let most = (MAX_LEAN / height.max(1.0))
                .min(MAX_FLARE * fade_length / height)
                .min((gap / height - MIN_CORNER_GAP).max(0.0));
            let slant = outline_slant(rows, run, outline, x, outwards);
            let parallel_share = smoothstep(
                (slant.abs() - PARALLEL_SLANTS[0]) / (PARALLEL_SLANTS[1] - PARALLEL_SLANTS[0]),
            );
            let lean = slant.clamp(-most, most) * (1.0 - parallel_share);
            (
                x,
                without_excess_skew(lean, rows.slope_at(run.row, x), height),
            )
        });
        Self {
            ends,
            fade: fade_length.recip(),
        }
    }

    /// The x at which a stem whose middle is at `x` meets the top of a band, if `side` is 0, or its bottom, if it is 1.
    pub fn stem_end(&self, x: f64, [top, bottom]: [f64; 2], side: usize) -> f64 {
        x + self.at(x)[0] * (bottom - top) * (side as f64 - 0.5)
    }

    /// The lean at `x`, and its change for each unit of x.
    #[inline]
    pub fn at(&self, x: f64) -> [f64; 2] {
        let [(left, left_lean), (right, right_lean)] = self.ends;
        let [from_left, from_right] =
            [x - left, right - x].map(|distance| (1.0 - distance * self.fade).max(0.0));
        [
            left_lean * from_left * from_left + right_lean * from_right * from_right,
            2.0 * self.fade * (right_lean * from_right - left_lean * from_left),
        ]
    }
}

/// The lean of the outline where it crosses a row near the run's end at `end`.
fn outline_slant(rows: &Rows, run: &RowRun, outline: &RowOutline, end: f64, outwards: f64) -> f64 {
    let height = rows.height_at(run.row, end);
    let [upper, lower] = MEASURED_DEPTHS.map(|depth| {
        let is_inside = |x: f64| outline.contains(rows.point_at(run.row, x, depth));
        let starts_inside = is_inside(end);
        let reach = SEARCH.0 * height * if starts_inside { outwards } else { -outwards };
        (1..SEARCH.1)
            .map(|step| end + reach * f64::from(step) / f64::from(SEARCH.1))
            .find(|&x| is_inside(x) != starts_inside)
            .unwrap_or(end + reach)
    });
    (lower - upper) / ((MEASURED_DEPTHS[1] - MEASURED_DEPTHS[0]) * height)
}

/// Reduces a lean that would skew letters too far, together with the `slope` of their row.
fn without_excess_skew(lean: f64, slope: f64, row_height: f64) -> f64 {
    let [least, most] = [-1.0, 1.0]
        .map(|side: f64| libm::tan(side * MAX_SKEW / row_height.max(1.0) - libm::atan(slope)));
    lean.clamp(least.min(0.0), most.max(0.0))
}
