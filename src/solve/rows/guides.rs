//! The family of curves from which the edges of rows are taken. One curve belongs to each depth from 0 at the top of
//! the frame to 1 at its bottom, and no two cross.

use std::f64::consts::{PI, TAU};

use kurbo::{Rect, Size};

use super::edge::RowEdge;
use super::forms::{self, Bend, Form};
use super::outer_guides::{bent_edges, followed_edges, smoothed};
use super::{MAX_FEW_ROWS, MAX_POSTER_ROWS, RowOutline, RowsProblem};
use crate::base::{Rng, Stream, smoothstep};

/// The number of knots of an edge that has no highlight near it.
pub const KNOTS: usize = 65;
/// The passes of smoothing for the guides between the top and the bottom one, so that a notch or a point does not crease every row.
const INNER_SMOOTHING_PASSES: usize = 130;
/// The depth from the top and from the bottom over which the guides change from the sharp curves to the smooth ones.
const ROUNDING_DEPTH: f64 = 0.38;
/// The most that rounding moves a guide, as a share of the distance from the top guide to the bottom one.
const MAX_ROUNDING: f64 = 0.09;
/// The steepest that all waves together make a guide on the page, in a shape with limbs or holes, and along an outline.
const WAVE_SLOPES: [f64; 3] = [0.78, 0.26, 0.31];
/// The steepest that the waves and a form together make a guide. It leaves letters under 45°.
const MAX_TOTAL_SLOPE: f64 = 0.86;
/// In a shape with limbs or holes, rows stay level up to the first of these waves, and have their full slope from the second.
/// A row that is almost level grazes the shape's level edges, and leaves slivers there.
const LEVEL_WAVES: [f64; 2] = [0.3, 0.6];
/// The most that all waves together make a row taller or shorter, as a share of its height: in most texts, and on a poster
/// whose rows bend, where a word that only a wave makes large would seem to be stressed.
const WAVE_SWELLS: [f64; 2] = [0.8, 0.3];
/// A frame of fewer rows than this has gentler waves, or each letter would be bent.
const FULL_WAVE_ROWS: f64 = 7.0;
/// A form has its full bends from this wave on. Steeper ones would skew the letters at the ends of an arch.
const FULL_FORM_WAVE: f64 = 0.6;
/// The ranges of the two waves' lengths, relative to the side of a square of the frame's area.
const WAVELENGTHS: [[f64; 2]; 2] = [[0.85, 1.8], [0.5, 0.85]];
/// The first wave's share of the slope and of the swell.
const FIRST_WAVE_SHARE: f64 = 0.72;
/// The most that a wave's phase changes from the top of the frame to its bottom, in radians.
const MAX_TWIST: f64 = 5.5;
/// The share of their slope that the waves keep beside a form, which they would otherwise hide: on a poster, and in a longer text.
const WAVE_SHARES_BESIDE_FORM: [f64; 2] = [0.36, 0.48];
/// The most that the waves and the middle guide's bend together make a row taller or shorter, as a share of its height.
const MAX_TOTAL_SWELL: f64 = 0.92;
/// How many times as many rows a portrait has across its faces as away from them.
const FACE_DENSITY: f64 = 1.7;
/// How far a portrait's rows arch over a head, as a share of the face's height.
const HEAD_ARCH: f64 = 0.14;

struct Wave {
    /// The displacement, as a share of the distance from the top guide to the bottom one.
    amplitude: f64,
    /// The change of phase in radians, for each pitch across and for the whole depth.
    frequency: f64,
    twist: f64,
    phase: f64,
}

pub struct Guides {
    pub size: Size,
    top: RowEdge,
    bottom: RowEdge,
    /// The top and the bottom guide with their corners rounded off.
    rounded: [RowEdge; 2],
    waves: Vec<Wave>,
    /// The bend of the middle guide, and the share of the distance from the top guide to the bottom one that a bend of 1 is.
    middle: Bend,
    middle_share: f64,
    /// Whether the rows bend along the top and the bottom of a solid shape. The waves then fade sooner towards those, or the
    /// shape would look lopsided.
    pub follows_outline: bool,
    faces: Option<FaceGuides>,
}

impl Guides {
    pub fn new(problem: &RowsProblem, size: Size, outline: Option<&RowOutline>) -> Self {
        let (mut rng, wave) = (Rng::new(problem.seed, Stream::Rows), problem.metrics.wave);
        let following = (2.0 * wave).min(1.0) * rng.between(0.8, 1.0);
        let form = match problem.metrics.has_leaning {
            true => Form::of_seed(problem.seed, outline.is_some()),
            false => forms::PLAIN,
        };
        let strength = (size.area().sqrt() / FULL_WAVE_ROWS).min(1.0);
        let bend_scale = (wave / FULL_FORM_WAVE).min(1.0) * size.min_side() * strength.sqrt();
        let followed = outline
            .filter(|_| !problem.is_portrait && wave > 0.0)
            .and_then(|outline| followed_edges(outline, size, following, form.following));
        let has_limbs = outline.is_some() && followed.is_none() && !problem.is_portrait;
        let is_bent_poster = problem.metrics.has_leaning && size.height <= MAX_POSTER_ROWS;
        let has_bent_edges =
            problem.metrics.has_leaning && size.height <= MAX_FEW_ROWS && outline.is_none();
        let sloped_share = if has_limbs {
            smoothstep((wave - LEVEL_WAVES[0]) / (LEVEL_WAVES[1] - LEVEL_WAVES[0]))
        } else if has_bent_edges || problem.metrics.has_leaning && outline.is_some() {
            WAVE_SHARES_BESIDE_FORM[usize::from(!is_bent_poster)]
        } else {
            1.0
        };
        let slope = wave
            * sloped_share
            * WAVE_SLOPES[usize::from(outline.is_some()) + usize::from(followed.is_some())]
            * strength;
        let slope = slope.min(MAX_TOTAL_SLOPE - form.max_slope() * bend_scale / size.width);
        let follows_outline = followed.is_some() && problem.metrics.has_leaning;
        let sharp = followed.unwrap_or_else(|| match has_bent_edges {
            true => bent_edges(size, form.edges, bend_scale),
            false => [vec![0.0; KNOTS], vec![size.height; KNOTS]],
        });
        let passes = if has_bent_edges {
            0
        } else {
            INNER_SMOOTHING_PASSES
        };
        let rounded = sharp
            .clone()
            .map(|knots| RowEdge::new(size.width, smoothed(knots, passes)));
        let [top, bottom] = sharp.map(|knots| RowEdge::new(size.width, knots));

        let swell = WAVE_SWELLS[usize::from(is_bent_poster)];
        let mut new_wave = |[shortest, longest]: [f64; 2], share: f64| {
            let frequency = TAU / (size.area().sqrt() * rng.between(shortest, longest));
            let twist = rng.between(-MAX_TWIST, MAX_TWIST);
            let amplitude =
                share * (slope / (frequency * size.height)).min(wave * swell / PI.max(twist.abs()));
            Wave {
                amplitude,
                frequency,
                twist,
                phase: TAU * rng.unit(),
            }
        };
        let waves = vec![
            new_wave(WAVELENGTHS[0], FIRST_WAVE_SHARE),
            new_wave(WAVELENGTHS[1], 1.0 - FIRST_WAVE_SHARE),
        ];
        let mut guides = Self {
            middle: form.middle,
            middle_share: if has_limbs {
                0.0
            } else {
                bend_scale / size.height
            },
            follows_outline,
            size,
            top,
            bottom,
            rounded,
            waves,
            faces: problem
                .faces
                .map(|faces| FaceGuides::new(faces, wave > 0.0)),
        };
        guides.limit_swell();
        guides
    }

    /// Weakens the waves and the middle guide's bend if together they could make two guides meet.
    fn limit_swell(&mut self) {
        let of_waves: f64 = self
            .waves
            .iter()
            .map(|wave| wave.amplitude * PI.max(wave.twist.abs()))
            .sum();
        let swell = of_waves + PI * self.middle_share * self.middle.reach();
        let factor = (MAX_TOTAL_SWELL / swell).min(1.0);
        self.waves
            .iter_mut()
            .for_each(|wave| wave.amplitude *= factor);
        self.middle_share *= factor;
    }

    /// The mean distance from the top guide to the bottom one.
    pub fn mean_height(&self) -> f64 {
        self.top
            .knots
            .iter()
            .zip(&self.bottom.knots)
            .map(|(top, bottom)| bottom - top)
            .sum::<f64>()
            / KNOTS as f64
    }

    pub fn edge(&self, depth: f64, knots: usize) -> RowEdge {
        let fade = libm::sin(PI * depth).powi(if self.follows_outline { 2 } else { 1 });
        let height = |knot: usize| {
            let across = knot as f64 / (knots - 1) as f64;
            let x = across * self.size.width;
            let waves = self.waves.iter().filter(|wave| wave.amplitude > 0.0);
            let shift: f64 = waves
                .map(|wave| {
                    wave.amplitude * libm::sin(wave.frequency * x + wave.twist * depth + wave.phase)
                })
                .sum();
            let depth = depth + fade * (shift + self.middle_share * self.middle.drop_at(across));
            let depth = self
                .faces
                .as_ref()
                .map_or(depth, |faces| faces.depth(across, depth));
            let between =
                |top: &RowEdge, bottom: &RowEdge| top.at(x) + (bottom.at(x) - top.at(x)) * depth;
            let (sharp, rounded) = (
                between(&self.top, &self.bottom),
                between(&self.rounded[0], &self.rounded[1]),
            );
            // Rounding moves a guide by so little that the guides keep their order.
            let most = MAX_ROUNDING * (self.bottom.at(x) - self.top.at(x));
            sharp
                + smoothstep(depth.min(1.0 - depth) / ROUNDING_DEPTH)
                    * (rounded - sharp).clamp(-most, most)
        };
        RowEdge::new(self.size.width, (0..knots).map(height).collect())
    }
}

/// The change of depth that makes a portrait's rows finer across its faces, and arches them over the heads.
struct FaceGuides {
    faces: Rect,
    arch: f64,
    /// For evenly spaced heights in the frame, the share of all rows that are above each.
    rows_above: Vec<f64>,
}

impl FaceGuides {
    const SAMPLES: usize = 256;

    fn new(faces: Rect, is_arched: bool) -> Self {
        let density = |sample: usize| {
            let distance = ((sample as f64 + 0.5) / Self::SAMPLES as f64 - faces.center().y)
                / (0.62 * faces.height());
            1.0 + (FACE_DENSITY - 1.0) * libm::exp(-distance.powi(4))
        };
        let mut rows_above = vec![0.0];
        (0..Self::SAMPLES).for_each(|sample| rows_above.push(rows_above[sample] + density(sample)));
        let total = rows_above[Self::SAMPLES];
        rows_above.iter_mut().for_each(|rows| *rows /= total);
        Self {
            faces,
            arch: if is_arched {
                HEAD_ARCH * faces.height().min(0.6)
            } else {
                0.0
            },
            rows_above,
        }
    }

    /// The height of a guide, as a share of the frame's, at the share `across` of its width.
    fn depth(&self, across: f64, depth: f64) -> f64 {
        let sample = self
            .rows_above
            .partition_point(|&rows| rows <= depth)
            .clamp(1, Self::SAMPLES)
            - 1;
        let (before, after) = (self.rows_above[sample], self.rows_above[sample + 1]);
        let y = (sample as f64 + (depth - before) / (after - before)) / Self::SAMPLES as f64;
        // The rows droop on both sides of the forehead, and curve the other way under the chin.
        let aside = 1.0
            - libm::exp(-((across - self.faces.center().x) / (0.9 * self.faces.width())).powi(2));
        y + self.arch
            * aside
            * libm::sin(PI * y)
            * ((self.faces.y1 - y) / self.faces.height()).clamp(-0.4, 1.0)
    }
}
