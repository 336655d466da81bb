//! A long walk as pixels. Each band replays only the legs that cross it, so no step is ever stored.

use std::any::Any;
use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};

use super::glow::Glow;
use super::samples::Samples;
use super::visits::{Bin, Visits};
use super::{CloudArt, point};
use crate::base::scramble;
use crate::modes::walk::random_walk::{Extent, Leg, Site};
use crate::scene::{Color, Texture, View, over, scaled};

/// From this many pixels apart, sites are drawn as dots rather than blurred together.
const DOTTED_PITCH: f64 = 3.0;
/// The style `dots` keeps its dots at least this far apart, or their colours would mix to grey.
const FINEST_DOTS: f64 = 2.1;

pub struct Cloud {
    pub art: CloudArt,
    pub glow: Arc<Glow>,
    pub until: u64,
}

impl Texture for Cloud {
    fn changed_since(&self, earlier: &dyn Texture) -> Option<Vec<Rect>> {
        let (art, earlier) = (&self.art, (earlier as &dyn Any).downcast_ref::<Self>()?);
        let (from, to) = (self.until.min(earlier.until), self.until.max(earlier.until));
        let walked = art
            .walk
            .legs
            .iter()
            .take_while(|leg| leg.age < to)
            .filter(|leg| from < to && leg.age + art.walk.leg_steps >= from);
        let reach = self.glow.reach + art.placed.scale;
        let around = |leg: &Leg| art.on_page_box(leg.extent).inflate(reach, reach);
        Arc::ptr_eq(&art.shading, &earlier.art.shading).then(|| walked.map(around).collect())
    }

    fn paint(&self, view: View, pixels: &mut [[u8; 4]]) {
        self.glow.paint(view, pixels);
        let (art, style) = (&self.art, self.art.shading.style);
        let to_pixels = view.to_pixels * art.placed;
        // Bins are whole numbers of sites, or they would beat against the lattice and show a moiré.
        let finest = if style.dotted { FINEST_DOTS } else { 0.6 };
        let shift = (0..24)
            .find(|&shift| to_pixels.scale * f64::from(1 << shift) >= finest)
            .unwrap_or(24);
        let side = f64::from(1 << shift);

        let seen = to_pixels.inverse() * Rect::new(0.0, 0.0, view.width as f64, view.height as f64);
        let whole = art.walk.extent;
        let low = [0, 1].map(|i| {
            (([seen.x0, seen.y0][i] / side).floor() as i32).max(whole.low[i] >> shift) - 2
        });
        let high = [0, 1].map(|i| {
            (([seen.x1, seen.y1][i] / side).ceil() as i32).min(whole.high[i] >> shift) + 2
        });
        if low[0] >= high[0] || low[1] >= high[1] {
            return;
        }
        let visits = Visits::count(&art.walk, self.until, Extent { low, high }, shift);
        let centre = |bin: Site| {
            art.placed * (point(bin).to_vec2() * side + Vec2::splat((side - 1.0) / 2.0)).to_point()
        };
        let density = |at: Site, bin: &Bin| {
            // Counts at single sites are noisy, so a little of the neighbourhood is mixed in.
            let downcast = visits.density(bin);
            0.72 * downcast + 0.28 * downcast.min(1.0) * self.glow.density(centre(at))
        };

        let pitch = to_pixels.scale * side;
        if !style.dotted && pitch < DOTTED_PITCH {
            let [cols, rows] = visits.extent.size();
            let samples = Samples {
                cols,
                rows,
                first: centre(low),
                step: Vec2::splat(art.placed.scale * side),
            };
            return samples.paint(view, pixels, &mut |[col, row], colors| {
                let bins = &visits.bins[row * cols + col..][..colors.len()];
                let visited: Vec<usize> = (0..bins.len()).filter(|&i| bins[i].count > 0).collect();
                let at = |i: usize| [low[0] + (col + i) as i32, low[1] + row as i32];
                let tones = art
                    .shading
                    .tones(visited.iter().map(|&i| density(at(i), &bins[i])).collect());
                for (i, tone) in visited.into_iter().zip(tones) {
                    let color =
                        (style.color)(&art.shading, tone, visits.age(&bins[i]), bins[i].way);
                    colors[i] = color.premultiplied().map(f32::from);
                }
            });
        }
        for (at, bin) in visits.visited() {
            let tone = art.shading.tone(visits.density(bin));
            let radius = pitch
                * if style.dotted {
                    0.17 + 0.5 * tone
                } else {
                    0.4 + 0.3 * tone
                };
            // Small dots are shaken off the lattice, which would otherwise beat against the pixels.
            let shake = scramble((at[0] as u64) << 32 ^ at[1] as u32 as u64)
                .to_le_bytes()
                .map(|byte| f64::from(byte) / 255.0 - 0.5);
            let shake = Vec2::new(shake[0], shake[1]) * if pitch < 8.0 { 0.4 * pitch } else { 0.0 };
            dot(
                pixels,
                view,
                view.to_pixels * centre(at) + shake,
                radius,
                art.shading
                    .color(density(at, bin), visits.age(bin), bin.way),
            );
        }
    }
}

fn dot(pixels: &mut [[u8; 4]], view: View, centre: Point, radius: f64, color: Color) {
    let span = |middle: f64, size: usize| {
        (middle - radius - 0.5) as usize..((middle + radius + 1.5) as usize).min(size)
    };
    let (color, most) = (color.premultiplied(), (2.0 * radius).min(1.0));
    for y in span(centre.y, view.height) {
        for x in span(centre.x, view.width) {
            let cover = (radius + 0.5
                - (Point::new(x as f64 + 0.5, y as f64 + 0.5) - centre).length())
            .clamp(0.0, most);
            pixels[y * view.width + x] = over(
                scaled(color, (cover * 255.0) as u8),
                pixels[y * view.width + x],
            );
        }
    }
}
