//! A photo, reduced to what a portrait needs.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::decode::{FORMAT_NAMES, MAX_BYTES, is_picture, reduced};
use super::faces::{Faces, find_faces};
use super::whole_photo::WHOLE_SIDE;
use super::{Frame, FrameRequest, Framing, PreparedPhoto, WholePhoto};
use crate::base::setting_name::PHOTO;
use crate::base::{Result, refuse};
use crate::input::{FileKind, Reader, World, name_of, sha256};

/// A photo whose longer side has fewer pixels than this has less detail than a portrait could show.
const MIN_SHARP_SIDE: u32 = 256;

/// A portrait's photo: the whole photo if its file is available, and the part that the portrait shows.
#[derive(Clone)]
pub struct Photo {
    /// The hash of the photo's file, by which the file can be found again. Format version 2 has none.
    pub sha256: Option<String>,
    /// The uncropped photo, which is never saved.
    pub source: Option<Arc<PhotoSource>>,
    /// The part that the portrait shows, or `None` until the recipe has been resolved.
    pub shown: Option<ShownPhoto>,
    /// Whether the photo comes from a saved artwork.
    pub is_reopened: bool,
    /// Whether the photo has yet to be migrated from format version 2.
    pub is_from_version_2: bool,
}

/// The part of a photo that a portrait shows, and the settings that decided it.
#[derive(Clone)]
pub struct ShownPhoto {
    /// The crop, the cut-out, the focus and the shape that the frame was made for.
    pub framing: String,
    pub default: DefaultDetail,
    pub prepared: Arc<PreparedPhoto>,
}

/// A portrait's default detail, which applies when the user gives none.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct DefaultDetail {
    pub detail: u64,
    /// The most detail that the plotter's pen had room for.
    pub pen_limit: Option<u64>,
}

impl Photo {
    pub fn read(path: &str, reader: &mut Reader) -> Result<Self> {
        let (bytes, name) = (reader.read(path, MAX_BYTES)?, name_of(path));
        if !is_picture(&bytes) {
            refuse!("{name} is not a {FORMAT_NAMES} picture; save it as one of those");
        }
        let sha256 = sha256(&bytes);
        let source = PhotoSource::of_file(&bytes, &sha256).map_err(|error| error.within(&name))?;
        let picture = &source.whole.pixels;
        let (width, height) = picture.dimensions();
        if picture.pixels().all(|pixel| pixel[3] < 128) {
            refuse!("{name} is transparent all over; use a picture with something in it");
        }
        if width.max(height) < MIN_SHARP_SIDE {
            reader.warnings.push(format!(
                "{name} is only {width}x{height} pixels, so the portrait will be soft; use a larger copy if there is one"
            ));
        }
        reader.world.remember(FileKind::Picture, &sha256, path);
        Ok(Self {
            sha256: Some(sha256),
            source: Some(source),
            shown: None,
            is_reopened: false,
            is_from_version_2: false,
        })
    }

    /// The whole photo, read from its last known path if it is not in memory. `purpose` tells the user what it is needed for.
    fn source(&mut self, world: &dyn World, purpose: &str) -> Result<Arc<PhotoSource>> {
        let read_again = || {
            let bytes = world.find_again(FileKind::Picture, self.sha256.as_ref()?, MAX_BYTES)?;
            PhotoSource::of_file(&bytes, self.sha256.as_ref()?).ok()
        };
        match self.source.clone().or_else(read_again) {
            Some(source) => Ok(self.source.insert(source).clone()),
            None => refuse!(
                "the file holds only what its picture shows, and the photo, which is needed for {purpose}, is not where it was; \
pass it with {PHOTO}"
            ),
        }
    }

    /// The frame for a request. `framing` names the request's settings, except for its aspect ratio.
    pub fn framed(
        &mut self,
        request: &FrameRequest,
        framing: &str,
        world: &dyn World,
    ) -> Result<Framing> {
        let source = self.source(world, "another crop")?;
        // A portrait of format version 2 was levelled without regard to faces.
        let faces = if self.is_from_version_2 {
            Faces::default()
        } else {
            source.faces.get((), || find_faces(&source.whole))
        };
        Ok(source
            .framing
            .get((framing.to_owned(), request.aspect), || {
                request.frame(&source.whole, &faces)
            }))
    }

    /// The frame's part of the photo at `size` pixels.
    pub fn prepared(
        &mut self,
        frame: Frame,
        size: (u32, u32),
        has_colors: bool,
        world: &dyn World,
        purpose: &str,
    ) -> Result<Arc<PreparedPhoto>> {
        let source = self.source(world, purpose)?;
        Ok(source.prepared.get((frame.clone(), size, has_colors), || {
            Arc::new(PreparedPhoto::new(&source.whole, frame, size, has_colors))
        }))
    }
}

/// Whether a picture looks like a photograph. A silhouette or a logo is mostly a few colours, and a photograph is not.
pub fn is_photograph(picture: &RgbaImage) -> bool {
    const DOMINANT_COLORS: usize = 8;
    const SAMPLES: usize = 100_000;
    let mut counts = vec![0usize; 1 << 18];
    let samples = picture
        .pixels()
        .step_by((picture.pixels().len() / SAMPLES) | 1);
    for pixel in samples.filter(|pixel| pixel[3] >= 128) {
        counts[(0..3).fold(0, |bin, channel| {
            bin << 6 | usize::from(pixel[channel] >> 2)
        })] += 1;
    }
    counts.retain(|&count| count > 0);
    counts.sort_unstable();
    10 * counts.iter().rev().take(DOMINANT_COLORS).sum::<usize>() < 6 * counts.iter().sum::<usize>()
}

/// A whole photo, with what was last worked out from it. A recipe is resolved several times, and once for each seed.
pub struct PhotoSource {
    pub whole: WholePhoto,
    faces: LastResult<(), Faces>,
    framing: LastResult<(String, Option<f64>), Framing>,
    prepared: LastResult<(Frame, (u32, u32), bool), Arc<PreparedPhoto>>,
}

impl PhotoSource {
    /// Decodes a photo, unless an artwork still holds it from the last time. An editor reads its files again at every change.
    fn of_file(bytes: &[u8], sha256: &str) -> Result<Arc<Self>> {
        static LAST: Mutex<(String, Weak<PhotoSource>)> = Mutex::new((String::new(), Weak::new()));
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let held = Some(last())
            .filter(|last| last.0 == sha256)
            .and_then(|last| last.1.upgrade());
        let source = held.map_or_else(
            || {
                reduced(bytes, WHOLE_SIDE).map(|pixels| {
                    Self::new(WholePhoto {
                        pixels,
                        separate_colors: None,
                    })
                })
            },
            Ok,
        )?;
        *last() = (sha256.to_owned(), Arc::downgrade(&source));
        Ok(source)
    }

    pub fn new(whole: WholePhoto) -> Arc<Self> {
        Arc::new(Self {
            whole,
            faces: LastResult(Mutex::new(None)),
            framing: LastResult(Mutex::new(None)),
            prepared: LastResult(Mutex::new(None)),
        })
    }
}

/// A cache of one value.
struct LastResult<Key, Value>(Mutex<Option<(Key, Value)>>);

impl<Key: PartialEq, Value: Clone> LastResult<Key, Value> {
    /// The lock is not held while the value is computed, since a thread that waits for a parallel loop may take up
    /// other work that needs it.
    fn get(&self, key: Key, compute: impl FnOnce() -> Value) -> Value {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last()
            .as_ref()
            .filter(|(known, _)| *known == key)
            .map(|(_, value)| value.clone());
        known.unwrap_or_else(|| {
            let value = compute();
            last().insert((key, value)).1.clone()
        })
    }
}
