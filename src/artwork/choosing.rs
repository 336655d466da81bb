//! Choosing the best composed of many seeds.

use kurbo::TranslateScale;

use super::{Artwork, Recipe, Reuse};
use crate::base::{Progress, Result, parallel};
use crate::scene::{Raster, View};
use crate::settings::{BEST, SEEDS};

/// The room is judged in so many squares a side, each of so many pixels a side.
const SQUARES: usize = 16;
const PIXELS: usize = 12;

impl Recipe {
    /// With only its best seeds, the best first, if it asks for that.
    pub(crate) fn with_best_seeds(
        &self,
        earlier: Option<Reuse>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut recipe = self.clone();
        if let Some((seeds, best)) = self.values.get(&SEEDS).zip(self.values.get(&BEST)) {
            let task = progress.task("judging", seeds.len());
            let costs = |&seed: &u64| {
                let artwork =
                    Artwork::make(&self.clone().seed(seed), earlier, &progress.silenced())?;
                task.advance().map(|()| (artwork.spread(), seed))
            };
            let mut judged = parallel::try_map(seeds.len(), |index| costs(&seeds[index]))?;
            judged.sort_by(|a, b| b.0.total_cmp(&a.0));
            recipe.values.put(
                &SEEDS,
                judged
                    .iter()
                    .take(best as usize)
                    .map(|&(_, seed)| seed)
                    .collect(),
            );
            recipe.values.clear(&BEST);
        }
        Ok(recipe)
    }
}

impl Artwork {
    /// The entropy of its ink over a grid of the room. It is greatest when every square has as much as any other.
    fn spread(&self) -> f64 {
        let (mut scene, area) = (self.drawn(1.0), self.context.area);
        scene.background = Some(self.context.background);
        let scale = (SQUARES * PIXELS) as f64 / area.size().max_side();
        let [width, height] =
            [area.width(), area.height()].map(|side| (side * scale).ceil().max(1.0) as usize);
        let to_pixels =
            TranslateScale::scale(scale) * TranslateScale::translate(-area.origin().to_vec2());
        let mut inks = [0.0; SQUARES * SQUARES];
        for (at, pixel) in Raster::new(
            &scene,
            View {
                width,
                height,
                to_pixels,
            },
        )
        .pixels()
        .iter()
        .enumerate()
        {
            let ink: f64 = pixel
                .iter()
                .zip(self.context.background.rgb)
                .map(|(channel, background)| f64::from(channel.abs_diff(background)))
                .sum();
            inks[at / width * SQUARES / height * SQUARES + at % width * SQUARES / width] += ink;
        }
        let whole: f64 = inks.iter().sum();
        inks.iter()
            .filter(|&&ink| ink > 0.0)
            .map(|ink| ink / whole * libm::log(whole / ink))
            .sum()
    }
}
