//! A run of scenes.

use std::ops::Range;

use crate::base::parallel;
use crate::scene::{BAND_ROWS, Raster, Scene, View, changed_columns};

/// So many frames are drawn side by side.
const BATCH: usize = 4;

/// Some rows of premultiplied pixels.
pub struct Patch {
    pub top: usize,
    pub columns: Range<usize>,
    pub pixels: Vec<[u8; 4]>,
}

/// An artwork drawing itself.
pub struct Film<'a> {
    /// A frame, counted from 0.
    pub draw: Box<dyn Fn(usize) -> Scene + Sync + 'a>,
    pub view: View,
    pub frames: usize,
    pub fps: u32,
    /// For how many frames more the last one stays, unless that is left to the format.
    pub hold: Option<usize>,
}

impl Film<'_> {
    /// Premultiplied.
    pub fn pixels(&self, frame: usize) -> Vec<[u8; 4]> {
        Raster::new(&(self.draw)(frame), self.view).pixels()
    }

    /// For each frame, a few at a time, what is to be laid over the one before.
    pub fn patches(&self) -> impl Iterator<Item = Vec<Vec<Patch>>> + Send {
        let mut last = None;
        (0..self.frames).step_by(BATCH).map(move |first| {
            let mut scenes: Vec<Scene> = parallel::map(BATCH.min(self.frames - first), |frame| {
                (self.draw)(first + frame)
            });
            let before = |frame: usize| {
                frame
                    .checked_sub(1)
                    .map_or(last.as_ref(), |before| scenes.get(before))
            };
            let patches = parallel::map(scenes.len(), |frame| {
                self.redrawn(before(frame), &scenes[frame])
            });
            last = scenes.pop();
            patches
        })
    }

    fn redrawn(&self, before: Option<&Scene>, scene: &Scene) -> Vec<Patch> {
        let raster = Raster::new(scene, self.view);
        let patch = |(band, columns): (usize, Range<usize>)| {
            let mut pixels = vec![[0; 4]; columns.len() * self.view.band(band).height];
            raster.draw_columns(band, columns.clone(), &mut pixels);
            Patch {
                top: band * BAND_ROWS,
                columns,
                pixels,
            }
        };
        let changed: Vec<_> = changed_columns(before, scene, self.view)
            .into_iter()
            .enumerate()
            .filter(|(_, columns)| !columns.is_empty())
            .collect();
        parallel::map(changed.len(), |index| patch(changed[index].clone()))
    }
}
