//! Rasterises a long walk. Each band replays only the segments that cross it, so no step is ever stored.

use std::any::Any;
use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};

use super::glow::Glow;
use super::samples::Samples;
use super::visits::{Bin, Visits};
use super::{CloudArt, point};
use crate::base::hash64;
use crate::modes::walk::random_walk::{Extent, Segment, Site};
use crate::scene::{Color, Texture, View, over, scaled};

/// Sites that are at least this many pixels apart are drawn as dots rather than blurred together.
const DOTTED_PITCH: f64 = 3.0;
/// The `dots` style keeps its dots at least this many pixels apart, or their colours would mix to grey.
const MIN_DOT_SPACING: f64 = 2.1;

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
            .segments
            .iter()
            .take_while(|segment| segment.age < to)
            .filter(|segment| from < to && segment.age + art.walk.segment_steps >= from);
        let reach = self.glow.reach + art.to_page.scale;
        let around = |segment: &Segment| art.on_page_box(segment.extent).inflate(reach, reach);
        Arc::ptr_eq(&art.shading, &earlier.art.shading).then(|| walked.map(around).collect())
    }

    fn paint(&self, view: View, pixels: &mut [[u8; 4]]) {
        self.glow.paint(view, pixels);
        let (art, style) = (&self.art, self.art.shading.style);
        let to_pixels = view.to_pixels * art.to_page;
        // A bin is a whole number of sites wide, or the bins would alias with the lattice and show a moiré.
        let min_bin_pixels = if style.dotted { MIN_DOT_SPACING } else { 0.6 };
        let shift = (0..24)
            .find(|&shift| to_pixels.scale * f64::from(1 << shift) >= min_bin_pixels)
            .unwrap_or(24);
        let side = f64::from(1 << shift);

        let visible =
            to_pixels.inverse() * Rect::new(0.0, 0.0, view.width as f64, view.height as f64);
        let whole = art.walk.extent;
        let low = [0, 1].map(|i| {
            (([visible.x0, visible.y0][i] / side).floor() as i32).max(whole.low[i] >> shift) - 2
        });
        let high = [0, 1].map(|i| {
            (([visible.x1, visible.y1][i] / side).ceil() as i32).min(whole.high[i] >> shift) + 2
        });
        if low[0] >= high[0] || low[1] >= high[1] {
            return;
        }
        let visits = Visits::count(&art.walk, self.until, Extent { low, high }, shift);
        let centre = |bin: Site| {
            art.to_page * (point(bin).to_vec2() * side + Vec2::splat((side - 1.0) / 2.0)).to_point()
        };
        let density = |at: Site, bin: &Bin| {
            // Counts at single sites are noisy, so a little of the neighbourhood is mixed in.
            let own_density = visits.density(bin);
            0.72 * own_density + 0.28 * own_density.min(1.0) * self.glow.density(centre(at))
        };

        let pitch = to_pixels.scale * side;
        if !style.dotted && pitch < DOTTED_PITCH {
            let [cols, rows] = visits.extent.size();
            let samples = Samples {
                cols,
                rows,
                first: centre(low),
                step: Vec2::splat(art.to_page.scale * side),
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
                        (style.color)(&art.shading, tone, visits.age(&bins[i]), bins[i].direction);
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
            // Small dots are jittered, because the lattice would otherwise alias with the pixel grid.
            let jitter = hash64((at[0] as u64) << 32 ^ at[1] as u32 as u64)
                .to_le_bytes()
                .map(|byte| f64::from(byte) / 255.0 - 0.5);
            let jitter =
                Vec2::new(jitter[0], jitter[1]) * if pitch < 8.0 { 0.4 * pitch } else { 0.0 };
            draw_dot(
                pixels,
                view,
                view.to_pixels * centre(at) + jitter,
                radius,
                art.shading
                    .color(density(at, bin), visits.age(bin), bin.direction),
            );
        }
    }
}

fn draw_dot(pixels: &mut [[u8; 4]], view: View, centre: Point, radius: f64, color: Color) {
    let span = |middle: f64, size: usize| {
        (middle - radius - 0.5) as usize..((middle + radius + 1.5) as usize).min(size)
    };
    let (color, max_coverage) = (color.premultiplied(), (2.0 * radius).min(1.0));
    for y in span(centre.y, view.height) {
        for x in span(centre.x, view.width) {
            let coverage = (radius + 0.5
                - (Point::new(x as f64 + 0.5, y as f64 + 0.5) - centre).length())
            .clamp(0.0, max_coverage);
            pixels[y * view.width + x] = over(
                scaled(color, (coverage * 255.0) as u8),
                pixels[y * view.width + x],
            );
        }
    }
}
