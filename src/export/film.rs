//! A sequence of scenes, as the frames of an animation.

use std::ops::Range;

use crate::base::parallel;
use crate::scene::{BAND_ROWS, Raster, Scene, View, changed_columns};

/// How many frames are drawn in parallel.
const BATCH_FRAMES: usize = 4;

/// The premultiplied pixels of some columns of one band.
pub struct Patch {
    pub top: usize,
    pub columns: Range<usize>,
    pub pixels: Vec<[u8; 4]>,
}

/// An animation in which an artwork is drawn bit by bit.
pub struct Film<'a> {
    /// Builds the scene of a frame, counted from 0.
    pub draw: Box<dyn Fn(usize) -> Scene + Sync + 'a>,
    pub view: View,
    pub frames: usize,
    pub fps: u32,
    /// For how many extra frames the finished picture is shown, or `None` for the format's default.
    pub hold: Option<usize>,
}

impl Film<'_> {
    /// For how many extra frames a frame is shown. The first and the last both have the finished picture, and share the hold.
    pub fn extra_frames(&self, frame: usize) -> usize {
        let hold = self.hold.unwrap_or(0);
        usize::from(frame == 0) * (hold / 2)
            + usize::from(frame + 1 == self.frames) * hold.div_ceil(2)
    }

    /// The premultiplied pixels of a frame.
    pub fn pixels(&self, frame: usize) -> Vec<[u8; 4]> {
        Raster::new(&(self.draw)(frame), self.view).pixels()
    }

    /// For each frame, the patches that turn the previous frame into it. The frames come in batches.
    pub fn patches(&self) -> impl Iterator<Item = Vec<Vec<Patch>>> + Send {
        let mut last = None;
        (0..self.frames).step_by(BATCH_FRAMES).map(move |first| {
            let mut scenes: Vec<Scene> =
                parallel::map(BATCH_FRAMES.min(self.frames - first), |frame| {
                    (self.draw)(first + frame)
                });
            let before = |frame: usize| {
                frame
                    .checked_sub(1)
                    .map_or(last.as_ref(), |before| scenes.get(before))
            };
            let patches = parallel::map(scenes.len(), |frame| {
                self.changed_patches(before(frame), &scenes[frame])
            });
            last = scenes.pop();
            patches
        })
    }

    fn changed_patches(&self, before: Option<&Scene>, scene: &Scene) -> Vec<Patch> {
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
