//! Coasts and islands, grown where the ship never goes.

use std::f64::consts::TAU;

use kurbo::{Circle, Point};

use crate::base::Field;
use crate::base::curves::bearing;
use crate::base::{Rng, scramble};
use crate::draw::ease;

/// No land is nearer to the track than this, in thousandths of the chart.
pub const SEA_ROOM: f64 = 9.0;

pub struct Terrain {
    /// Above 0 is land.
    pub height: Field,
    /// At sea, roughly the distance from land in thousandths of the chart. Ashore it is negative.
    pub depth: Field,
}

impl Terrain {
    /// `to_track` is in pixels, and `unit` pixels are a thousandth of the chart.
    pub fn grow(
        to_track: &Field,
        ports: [Point; 2],
        open_sea: Circle,
        unit: f64,
        rng: &mut Rng,
    ) -> Self {
        let (noise, origin) = (GradientNoise(rng.bits()), to_track.area.origin());
        // Each port gets a headland on the side that the track leaves freest.
        let headlands = ports.map(|port| {
            let around = (0..24).map(|i| port + bearing(f64::from(i) * TAU / 24.0) * 48.0 * unit);
            around
                .max_by(|&a, &b| to_track.at(a).total_cmp(&to_track.at(b)))
                .unwrap_or(port)
        });
        let near =
            |point: Point, centre: Point, reach: f64| 1.0 - ease((point - centre).length() / reach);
        let rough = to_track.map(|point, away| {
            let [x, y] = [point.x - origin.x, point.y - origin.y].map(|along| along / unit / 230.0);
            let (x, y) = (
                x + 0.45 * noise.layered(x + 31.0, y, 2),
                y + 0.45 * noise.layered(x, y + 57.0, 2),
            );
            let harbours: f64 = headlands
                .iter()
                .map(|&headland| near(point, headland, 85.0 * unit))
                .fold(0.0, f64::max);
            noise.layered(x, y, 6) + 0.55 * ease(away / unit / 110.0) + 0.95 * harbours
                - 1.6 * near(point, open_sea.center, 2.1 * open_sea.radius)
        });
        let sea_level = rough.quantile(rng.between(0.6, 0.68));
        let height = rough.map(|point, height| {
            let away = to_track.at(point) / unit - SEA_ROOM;
            // Land sinks gradually towards the track, so that the coast keeps its roughness there.
            (height - sea_level - 0.5 * (1.0 - ease(away / 30.0))).min(away / 12.0)
        });

        let coast: Vec<Point> = height
            .contours(0.0)
            .into_iter()
            .flatten()
            .filter(|&point| height.is_within(point))
            .collect();
        let depth = height.nearest(&coast).0.map(|point, away| {
            let [x, y] = [point.x - origin.x, point.y - origin.y].map(|along| along / unit / 120.0);
            let shelf = 1.0 + 0.9 * noise.layered(x + 90.0, y + 90.0, 3) * ease(away / unit / 50.0);
            if height.at(point) > 0.0 {
                -away / unit
            } else {
                away / unit * shelf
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
    fn smooth(&self, x: f64, y: f64) -> f64 {
        let (left, top) = (x.floor(), y.floor());
        let slope = |right: f64, down: f64| {
            let hash = scramble(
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

    fn layered(&self, mut x: f64, mut y: f64, layers: u32) -> f64 {
        let (mut sum, mut weight) = (0.0, 1.0);
        for _ in 0..layers {
            sum += weight * self.smooth(x, y);
            // Turned as well as doubled, so that no layer lines up with another.
            (x, y, weight) = (
                1.6 * x - 1.2 * y + 7.3,
                1.2 * x + 1.6 * y + 1.9,
                weight * 0.58,
            );
        }
        sum
    }
}

/// Names that could be on a map, no two beginning alike.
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
