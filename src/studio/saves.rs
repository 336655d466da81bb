//! Saving from the studio, each file on a thread of its own.

use std::sync::Arc;
use std::thread::JoinHandle;

use crate::artwork::{Artwork, DEFAULT_FRAMES, SaveOptions};
use crate::base::{Progress, Result, counted};
use crate::export::Format;
use crate::host::{Console, IfExists, OUTPUT_FOLDER, Request, Target, saving};

#[derive(Clone, Copy, PartialEq)]
pub enum Save {
    File(Format),
    Frames,
}

pub struct Saves {
    pub folder: std::path::PathBuf,
    options: SaveOptions,
    running: Vec<JoinHandle<Result<String>>>,
}

impl Saves {
    pub fn new(options: SaveOptions) -> Self {
        Self {
            folder: OUTPUT_FOLDER.into(),
            options,
            running: Vec::new(),
        }
    }

    /// Starts a save on a new thread. `artwork` is the request's artwork, if that has been solved already.
    pub fn begin(&mut self, save: Save, request: Request, artwork: Option<Arc<Artwork>>) {
        let (format, frames) = match save {
            Save::Frames => (Format::Png, self.options.frames.or(Some(DEFAULT_FRAMES))),
            Save::File(format) => (format, self.options.frames.filter(|_| format.is_film())),
        };
        let (options, folder) = (
            SaveOptions {
                frames,
                ..self.options
            },
            self.folder.clone(),
        );
        let write = move || {
            let progress = Progress::default();
            let artwork = artwork.map_or_else(
                || Artwork::make(&request.recipe()?, request.reuse(), &progress).map(Arc::new),
                Ok,
            )?;
            let target = Target {
                path: folder.join(artwork.file_name(format)),
                if_exists: IfExists::Number,
            };
            saving::check(&artwork.settings, &target, &options)?;
            let paths = saving::save(&artwork, &target, &options, &progress)?;
            let place = if save == Save::Frames {
                paths[0].parent().unwrap_or(&folder)
            } else {
                &paths[0]
            };
            Console::print(&place.display().to_string())?;
            let what = if save == Save::Frames {
                counted(paths.len(), "frame") + " in "
            } else {
                String::new()
            };
            Ok(format!("Saved {what}{}", place.display()))
        };
        self.running.push(std::thread::spawn(move || {
            write().inspect_err(Console::error)
        }));
    }

    pub fn in_progress(&self) -> usize {
        self.running.len()
    }

    /// The results of the saves that have finished since the last call.
    pub fn take_finished(&mut self) -> Vec<Result<String>> {
        self.running
            .extract_if(.., |save| save.is_finished())
            .filter_map(|save| save.join().ok())
            .collect()
    }
}

/// Waits for unfinished saves, however the studio ends.
impl Drop for Saves {
    fn drop(&mut self) {
        self.running.drain(..).for_each(|save| drop(save.join()));
    }
}
