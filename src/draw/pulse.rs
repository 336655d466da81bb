//! A pulse of light that runs along a finished picture. The pulse lights whatever the drawing gains between two
//! moments, so it follows any mode's walk without knowing the path.

use std::sync::Arc;

use kurbo::TranslateScale;

use super::{Art, DrawContext};
use crate::scene::{Color, Image, Item, Raster, Scene, Texture, View};

/// How far the pulse's front, the end of its head and the end of its tail lag behind, as shares of the drawing.
/// The last lag is only a check: a pixel that was not also missing then has merely been crossed by something
/// moving, such as a ship.
const LAGS: [f64; 4] = [0.0, 0.045, 0.12, 0.17];
/// The brightness of the pulse's head and of its tail, from 0 to 1.
const BRIGHTNESS: [f64; 2] = [0.92, 0.5];
/// A pixel in which a channel changes by this much, out of 255, is fully lit.
const FULL_CHANGE: f64 = 110.0;
/// The pulse's colour on a light background, where white would seem to erase the ink.
const COLOR_ON_LIGHT: Color = Color::hex(0xff_b300);

struct Pulse {
    /// The drawing at each of the lags.
    moments: [Scene; 4],
    light: Color,
}

/// Draws the finished picture with its pulse. The pulse has not entered at `t` = 0 and has just left at 1, so the
/// loop has no seam.
pub fn draw(art: &dyn Art, context: &DrawContext, t: f64) -> Scene {
    let mut scene = art.draw(1.0);
    if 0.0 < t && t < 1.0 {
        let pulse = Pulse {
            moments: LAGS.map(|lag| art.draw((t * (1.0 + LAGS[2]) - lag).clamp(0.0, 1.0))),
            light: if context.background.is_dark() {
                Color::WHITE
            } else {
                COLOR_ON_LIGHT
            },
        };
        scene.items.push(Item::Image(Image {
            texture: Arc::new(pulse),
            extent: context.page.rect(),
            placed: TranslateScale::default(),
        }));
    }
    scene
}

impl Texture for Pulse {
    fn paint(&self, view: View, pixels: &mut [[u8; 4]]) {
        let moments = self
            .moments
            .each_ref()
            .map(|scene| Raster::new(scene, view).pixels());
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let missing = moments.each_ref().map(|moment| {
                (0..4)
                    .map(|channel| moment[index][channel].abs_diff(pixel[channel]))
                    .max()
                    .unwrap_or(0)
            });
            let part = |part: usize| {
                let gained = missing[part + 1]
                    .min(missing[part + 2])
                    .saturating_sub(missing[part]);
                BRIGHTNESS[part] * (f64::from(gained) / FULL_CHANGE).min(1.0)
            };
            let (lit, opacity) = (part(0).max(part(1)), f64::from(pixel[3]) / 255.0);
            for (channel, light) in pixel.iter_mut().zip(self.light.rgb) {
                *channel = (f64::from(*channel) * (1.0 - lit) + f64::from(light) * opacity * lit)
                    .round() as u8;
            }
        }
    }
}
