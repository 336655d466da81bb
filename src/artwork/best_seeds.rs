//! Choosing the seeds that give the best composition, for `--best`.

use kurbo::TranslateScale;

use super::{Artwork, Recipe, Reuse};
use crate::base::{Progress, Result, parallel};
use crate::scene::{Raster, View};
use crate::settings::{BEST, SEEDS};

/// The drawing area is scored on a grid with this many squares a side.
const GRID_SQUARES: usize = 16;
/// The side of one square in pixels, along the drawing area's longer side.
const SQUARE_PIXELS: usize = 12;

impl Recipe {
    /// The same recipe with only its best seeds, the best first. A recipe without `--best` is unchanged.
    pub(crate) fn with_best_seeds(
        &self,
        reuse: Option<Reuse>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut recipe = self.clone();
        if let Some((seeds, best)) = self.values.get(&SEEDS).zip(self.values.get(&BEST)) {
            let task = progress.task("judging", seeds.len());
            let score = |&seed: &u64| {
                let artwork = Artwork::make(&self.clone().seed(seed), reuse, &progress.silenced())?;
                task.advance().map(|()| (artwork.ink_entropy(), seed))
            };
            let mut scores = parallel::try_map(seeds.len(), |index| score(&seeds[index]))?;
            scores.sort_by(|a, b| b.0.total_cmp(&a.0));
            recipe.values.put(
                &SEEDS,
                scores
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
    /// The entropy of the ink over a grid of the drawing area. It is greatest when every square has the same amount of ink.
    fn ink_entropy(&self) -> f64 {
        let (mut scene, area) = (self.drawn(1.0), self.context.area);
        scene.background = Some(self.context.background);
        let scale = (GRID_SQUARES * SQUARE_PIXELS) as f64 / area.size().max_side();
        let [width, height] =
            [area.width(), area.height()].map(|side| (side * scale).ceil().max(1.0) as usize);
        let to_pixels =
            TranslateScale::scale(scale) * TranslateScale::translate(-area.origin().to_vec2());
        let mut inks = [0.0; GRID_SQUARES * GRID_SQUARES];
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
            inks[at / width * GRID_SQUARES / height * GRID_SQUARES
                + at % width * GRID_SQUARES / width] += ink;
        }
        let total: f64 = inks.iter().sum();
        inks.iter()
            .filter(|&&ink| ink > 0.0)
            .map(|ink| ink / total * libm::log(total / ink))
            .sum()
    }
}
