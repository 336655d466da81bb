//! Generates coasts and islands that keep clear of the ship's track.

use std::f64::consts::TAU;

use kurbo::{Circle, Point};

use crate::base::Field;
use crate::base::curves::unit_vector;
use crate::base::{Rng, hash64};
use crate::draw::ease;

/// The minimum distance from the track to land, in thousandths of the chart's shorter side.
pub const TRACK_CLEARANCE: f64 = 9.0;

pub struct Terrain {
    /// The height relative to sea level, which is positive on land.
    pub height: Field,
    /// The water's depth: roughly the distance from land, in thousandths of the chart's shorter side. It is negative on
    /// land.
    pub depth: Field,
}

impl Terrain {
    /// Generates the terrain. `to_track` is the distance to the track in pixels, `open_sea` is an area where land is
    /// lowered, and `unit` is a thousandth of the chart's shorter side in pixels.
    pub fn generate(
        to_track: &Field,
        ports: [Point; 2],
        open_sea: Circle,
        unit: f64,
        rng: &mut Rng,
    ) -> Self {
        let (noise, origin) = (GradientNoise(rng.bits()), to_track.area.origin());
        // Each port gets a headland on the side that is furthest from the track.
        let headlands = ports.map(|port| {
            let around =
                (0..24).map(|i| port + unit_vector(f64::from(i) * TAU / 24.0) * 48.0 * unit);
            around
                .max_by(|&a, &b| to_track.at(a).total_cmp(&to_track.at(b)))
                .unwrap_or(port)
        });
        let falloff = |point: Point, centre: Point, radius: f64| {
            1.0 - ease((point - centre).length() / radius)
        };
        let raw_height = to_track.map(|point, distance| {
            let [x, y] = [point.x - origin.x, point.y - origin.y].map(|along| along / unit / 230.0);
            let (x, y) = (
                x + 0.45 * noise.fractal(x + 31.0, y, 2),
                y + 0.45 * noise.fractal(x, y + 57.0, 2),
            );
            let harbours: f64 = headlands
                .iter()
                .map(|&headland| falloff(point, headland, 85.0 * unit))
                .fold(0.0, f64::max);
            noise.fractal(x, y, 6) + 0.55 * ease(distance / unit / 110.0) + 0.95 * harbours
                - 1.6 * falloff(point, open_sea.center, 2.1 * open_sea.radius)
        });
        let sea_level = raw_height.quantile(rng.between(0.6, 0.68));
        let height = raw_height.map(|point, height| {
            let distance = to_track.at(point) / unit - TRACK_CLEARANCE;
            // Land sinks gradually towards the track, so that the coast keeps its roughness there.
            (height - sea_level - 0.5 * (1.0 - ease(distance / 30.0))).min(distance / 12.0)
        });

        let coast: Vec<Point> = height
            .contours(0.0)
            .into_iter()
            .flatten()
            .filter(|&point| height.is_within(point))
            .collect();
        let depth = height.nearest(&coast).0.map(|point, distance| {
            let [x, y] = [point.x - origin.x, point.y - origin.y].map(|along| along / unit / 120.0);
            let shelf =
                1.0 + 0.9 * noise.fractal(x + 90.0, y + 90.0, 3) * ease(distance / unit / 50.0);
            if height.at(point) > 0.0 {
                -distance / unit
            } else {
                distance / unit * shelf
            }
        });
        Self {
            height,
            depth: depth.blurred(1),
        }
    }
}

/// Gradient noise from a hash, so that a seed gives the same coast on every machine.
struct GradientNoise(u64);

impl GradientNoise {
    fn sample(&self, x: f64, y: f64) -> f64 {
        let (left, top) = (x.floor(), y.floor());
        let slope = |right: f64, down: f64| {
            let hash = hash64(
                self.0 ^ ((left + right) as i64 as u64) << 32 ^ (top + down) as i32 as u32 as u64,
            )
            .to_le_bytes();
            (f64::from(hash[0]) / 127.5 - 1.0) * (x - left - right)
                + (f64::from(hash[1]) / 127.5 - 1.0) * (y - top - down)
        };
        let blend = |a: f64, b: f64, share: f64| a + (b - a) * ease(share);
        blend(
            blend(slope(0.0, 0.0), slope(1.0, 0.0), x - left),
            blend(slope(0.0, 1.0), slope(1.0, 1.0), x - left),
            y - top,
        )
    }

    fn fractal(&self, mut x: f64, mut y: f64, octaves: u32) -> f64 {
        let (mut sum, mut weight) = (0.0, 1.0);
        for _ in 0..octaves {
            sum += weight * self.sample(x, y);
            // Each octave is rotated as well as doubled in frequency, so that no two octaves line up.
            (x, y, weight) = (
                1.6 * x - 1.2 * y + 7.3,
                1.2 * x + 1.6 * y + 1.9,
                weight * 0.58,
            );
        }
        sum
    }
}

/// Generates plausible place names, each with a different first syllable.
pub fn place_names(rng: &mut Rng) -> Vec<String> {
    const FIRST: [&str; 20] = [
        "al", "bra", "cor", "dun", "el", "fen", "gal", "hal", "is", "kes", "lor", "mar", "nor",
        "or", "pel", "ros", "sel", "tar", "val", "wyn",
    ];
    const LAST: [&str; 16] = [
        "a", "ay", "dra", "en", "ey", "holm", "ia", "ith", "low", "mere", "ness", "ock", "ova",
        "ra", "vik", "wick",
    ];
    let mut names: Vec<String> = FIRST
        .iter()
        .map(|&first| [first, rng.pick(&LAST)].concat())
        .collect();
    rng.shuffle(&mut names);
    names
}
