//! A pulse of light that runs along a finished picture. It lights whatever the drawing gains between two
//! moments, so it follows any mode's walk without knowing it.

use std::sync::Arc;

use kurbo::TranslateScale;

use super::{Art, DrawContext};
use crate::scene::{Color, Image, Item, Raster, Scene, Texture, View};

/// How far its head, the end of its head and the end of its tail lag, as shares of the drawing; and how bright the two parts are.
/// The last lag is only a witness: what was not missing then too has merely passed by, as a ship does.
const LAGS: [f64; 4] = [0.0, 0.045, 0.12, 0.17];
const BRIGHTNESS: [f64; 2] = [0.92, 0.5];
/// A pixel that changes by this much is fully lit.
const FULL_CHANGE: f64 = 110.0;
/// White would rub ink out on a pale page.
const ON_PALE: Color = Color::hex(0xff_b300);

struct Pulse {
    /// The drawing at each of the lags.
    moments: [Scene; 4],
    light: Color,
}

/// It has not set out at `t` = 0 and has just left at 1, so a film of it has no seam.
pub fn draw(art: &dyn Art, context: &DrawContext, t: f64) -> Scene {
    let mut scene = art.draw(1.0);
    if 0.0 < t && t < 1.0 {
        let pulse = Pulse {
            moments: LAGS.map(|lag| art.draw((t * (1.0 + LAGS[2]) - lag).clamp(0.0, 1.0))),
            light: if context.background.is_dark() {
                Color::WHITE
            } else {
                ON_PALE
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
