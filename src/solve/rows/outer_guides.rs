//! The top and the bottom guide, between which all others lie. They follow a solid shape, or wave where a poster has none.

use kurbo::Size;

use super::RowOutline;
use super::edge::{dilate, erode};
use super::forms::Bend;
use super::guides::KNOTS;
use crate::base::smoothstep;

/// The steepest that the top and the bottom guide follow the outline.
const MAX_GUIDE_SLOPE: f64 = 0.58;
/// Guides follow a shape only if it fills this share of the space between its top and its bottom. A shape with limbs
/// or holes is clearer in level rows.
const MIN_SOLID_SHARE: f64 = 0.965;
/// The guides' least distance apart, as a share of their greatest.
const MIN_COLUMN_SHARE: f64 = 0.6;
/// The top or the bottom of a shape is blunt up to the first of these slopes, and a sharp tip from the second.
const BLUNT_AND_SHARP_SLOPE: [f64; 2] = [0.7, 1.5];
/// The share by which a guide follows a sharp tip. It is negative, so the guide bows the other way.
const SHARP_TIP_SHARE: f64 = -0.16;
/// The most by which the other guide then follows its side.
const OPPOSITE_TIP_SHARE: f64 = 0.75;
/// A guide follows a corner, such as a hexagon's, by at most this share, because a word that bends round one looks broken.
const MAX_CORNER_SHARE: f64 = 0.45;
/// The middle of a shape's top or bottom is a corner if the slope changes by more than this there.
const MIN_CORNER_TURN: f64 = 0.6;
/// The passes of smoothing over the top and the bottom guide.
const SMOOTHING_PASSES: usize = 14;

/// The top and the bottom of a poster that has no shape. Each touches its side of the frame. `scale` is the height of a bend of 1.
pub fn bent_edges(size: Size, [top, bottom]: [Bend; 2], scale: f64) -> [Vec<f64>; 2] {
    [(top, 0.0, 1.0), (bottom, size.height, -1.0)].map(|(bend, side, inwards)| {
        let depths =
            (0..KNOTS).map(|knot| inwards * scale * bend.drop_at(knot as f64 / (KNOTS - 1) as f64));
        let least = depths.clone().fold(f64::MAX, f64::min);
        depths
            .map(|depth| side + inwards * (depth - least))
            .collect()
    })
}

/// Smooth curves of limited slope that enclose the shape from above and below, unless it has limbs or holes.
/// With a `following` under 1 they are that share of the way from level lines. `bow` has a further factor for each.
pub fn followed_edges(
    outline: &RowOutline,
    size: Size,
    following: f64,
    bow: [f64; 2],
) -> Option<[Vec<f64>; 2]> {
    let spacing = size.width / (KNOTS - 1) as f64;
    let xs =
        (0..KNOTS).map(|knot| (knot as f64 * spacing).clamp(1e-3 * size.width, 0.999 * size.width));
    let extents: Vec<[f64; 2]> = xs
        .clone()
        .map(|x| outline.extent(x, 0.0, size.height))
        .collect::<Option<_>>()?;
    let inside: f64 = xs.map(|x| outline.inside_length(x, 0.0, size.height)).sum();
    if inside
        < MIN_SOLID_SHARE
            * extents
                .iter()
                .map(|[top, bottom]| bottom - top)
                .sum::<f64>()
    {
        return None;
    }
    let [mut top, mut bottom] = [0, 1].map(|side| {
        extents
            .iter()
            .map(|extent| extent[side])
            .collect::<Vec<f64>>()
    });
    erode(&mut top, MAX_GUIDE_SLOPE * spacing);
    dilate(&mut bottom, MAX_GUIDE_SLOPE * spacing);
    let [mut top, mut bottom] = [top, bottom].map(|knots| smoothed(knots, SMOOTHING_PASSES));

    // Smoothing blunts a point, so each guide is moved out until it encloses the shape again.
    let excess = |guide: &[f64], side: usize, sign: f64| {
        guide
            .iter()
            .zip(&extents)
            .map(|(y, extent)| sign * (extent[side] - y))
            .fold(0.0, f64::max)
    };
    let (above, below) = (excess(&top, 0, -1.0), excess(&bottom, 1, 1.0));
    let shares = [0, 1].map(|side| followed_share(&extents, side, spacing));
    // Opposite a sharp tip all rows bow the same way, and their letters would be skewed throughout.
    let has_sharp_tip = shares.iter().any(|&share| share < 0.0);
    // A heart's lobes need rows that follow them.
    let has_notch = extents[KNOTS / 2][0] > spacing;
    let shares = [0, 1].map(|side| {
        shares[side]
            * match has_notch {
                true => 1.0,
                false if shares[side] > 0.0 && has_corner(&extents, side, spacing) => {
                    bow[side].min(MAX_CORNER_SHARE)
                }
                false => bow[side],
            }
    });
    let [top_share, bottom_share] = shares.map(|share| {
        if has_sharp_tip {
            share.min(OPPOSITE_TIP_SHARE)
        } else {
            share
        }
    });
    top.iter_mut().for_each(|y| *y = top_share * (*y - above));
    bottom
        .iter_mut()
        .for_each(|y| *y = size.height + bottom_share * (*y + below - size.height));
    let heights = top.iter().zip(&bottom).map(|(top, bottom)| bottom - top);
    let narrowing = 1.0 - heights.clone().fold(f64::MAX, f64::min) / heights.fold(0.0, f64::max);
    let following = following.min((1.0 - MIN_COLUMN_SHARE) / narrowing);
    top.iter_mut().for_each(|y| *y *= following);
    bottom
        .iter_mut()
        .for_each(|y| *y = size.height + following * (*y - size.height));
    Some([top, bottom])
}

/// How far a guide follows the top of the `extents`, if `side` is 0, or their bottom, if it is 1. Round a sharp tip rows bow the
/// other way, like ripples from its point, because letters that lean with its sides then keep their right angles.
fn followed_share(extents: &[[f64; 2]], side: usize, spacing: f64) -> f64 {
    let middle = &extents[KNOTS / 4..KNOTS - KNOTS / 4];
    let climb: f64 = middle
        .windows(2)
        .map(|pair| (pair[1][side] - pair[0][side]).abs())
        .sum();
    let slope = climb / (spacing * (middle.len() - 1) as f64);
    let [blunt, sharp] = BLUNT_AND_SHARP_SLOPE;
    1.0 + (SHARP_TIP_SHARE - 1.0) * smoothstep((slope - blunt) / (sharp - blunt))
}

/// Whether the top of the `extents`, if `side` is 0, or their bottom, if it is 1, has a corner in its middle.
fn has_corner(extents: &[[f64; 2]], side: usize, spacing: f64) -> bool {
    const REACH: usize = 4;
    let [left, middle, right] =
        [KNOTS / 2 - REACH, KNOTS / 2, KNOTS / 2 + REACH].map(|knot| extents[knot][side]);
    (left + right - 2.0 * middle).abs() > MIN_CORNER_TURN * REACH as f64 * spacing
}

pub fn smoothed(values: Vec<f64>, passes: usize) -> Vec<f64> {
    (0..passes).fold(values, |values, _| {
        let inner = values
            .windows(3)
            .map(|three| (three[0] + 2.0 * three[1] + three[2]) / 4.0);
        [values[0]]
            .into_iter()
            .chain(inner)
            .chain([values[values.len() - 1]])
            .collect()
    })
}
