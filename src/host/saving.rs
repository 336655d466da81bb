//! Saving an artwork to files.

use std::path::{Path, PathBuf};

use super::{IfExists, Target, mp4};
use crate::artwork::{Artwork, SaveOptions, Settings};
use crate::base::{Choice, Progress, Result, parallel, refuse};
use crate::export::{self, Format};
use crate::scene::View;

/// Refuses, before any work is done, a file that could not be written or that would replace someone else's.
pub fn check(settings: &Settings, target: &Target, saving: &SaveOptions) -> Result<Format> {
    let format = format_of(&target.path)?;
    saving.check(settings, format)?;
    if format == Format::Mp4 {
        mp4::find_ffmpeg()?;
    }
    target.check()?;
    files_of(settings, target, format, saving).try_for_each(|file| file.check_owner())?;
    Ok(format)
}

/// Every file that saving to `target` writes, with seed and frame numbers added to the name.
pub fn files_of(
    settings: &Settings,
    target: &Target,
    format: Format,
    saving: &SaveOptions,
) -> impl Iterator<Item = Target> {
    let seeded = match settings
        .page
        .seeds
        .as_ref()
        .filter(|_| !settings.page.sheet)
    {
        Some(seeds) => seeds.iter().map(|seed| target.suffixed(seed)).collect(),
        None => vec![target.clone()],
    };
    let frames = saving.frames.filter(|_| format == Format::Png);
    seeded.into_iter().flat_map(move |file| {
        (0..frames.unwrap_or(1)).map(move |frame| {
            frames.map_or_else(|| file.clone(), |count| frame_target(&file, frame, count))
        })
    })
}

pub fn format_of(path: &Path) -> Result<Format> {
    let shown = path.display();
    match path
        .extension()
        .and_then(|extension| Format::named(extension.to_str()?).ok())
    {
        Some(format) => Ok(format),
        None if path.is_dir() => {
            refuse!("'{shown}' is a folder; name a file inside it, such as art.png")
        }
        None => refuse!(
            "'{shown}' names no format that Wayword writes; end it in .{}",
            Format::names().join(", .")
        ),
    }
}

/// Saves to one target, and returns the paths of the files that were written.
pub fn save(
    artwork: &Artwork,
    target: &Target,
    saving: &SaveOptions,
    progress: &Progress,
) -> Result<Vec<PathBuf>> {
    let path = match (format_of(&target.path)?, saving.frames) {
        (Format::Png, Some(count)) => {
            return save_frames(
                artwork,
                target,
                count,
                &artwork.png_recipe_chunks(saving),
                progress,
            );
        }
        (Format::Mp4, _) => {
            target.write_part(|part| mp4::write(&artwork.film(saving), part, progress))
        }
        (format, _) => target.write(|file| artwork.write(format, saving, file, progress)),
    };
    Ok(vec![path?])
}

/// The target for frame number `frame`, counted from 0, in a sequence of `count` frames.
pub fn frame_target(target: &Target, frame: usize, count: usize) -> Target {
    let digits = count.to_string().len().max(4);
    target.suffixed(format_args!("{:0digits$}", frame + 1))
}

/// The target to which frame numbers are added. A target that must not replace anything gets a new folder for its frames.
pub fn frame_sequence_base(target: &Target) -> Result<Target> {
    let Some(name) = target.path.file_name().filter(|_| !target.replaces()) else {
        return Ok(target.clone());
    };
    let folder = Target {
        path: target.suffixed("frames").path.with_extension(""),
        if_exists: IfExists::Number,
    };
    Ok(Target::exactly(folder.new_folder()?.join(name)))
}

/// Saves `count` numbered PNGs, such as `art-0001.png`.
fn save_frames(
    artwork: &Artwork,
    target: &Target,
    count: usize,
    recipe: &[(String, Vec<u8>)],
    progress: &Progress,
) -> Result<Vec<PathBuf>> {
    let target = frame_sequence_base(target)?;
    let task = progress.task("frames", count);
    let write = |frame: usize| {
        let scene = artwork.frame(frame, count);
        let numbered = frame_target(&target, frame, count);
        let path = numbered.write(|file| {
            export::png::write(
                &scene,
                View::whole(scene.page),
                recipe,
                file,
                &progress.silenced(),
            )
        })?;
        task.advance().map(|()| path)
    };
    // Frames are drawn in batches. Otherwise a waiting thread would steal another frame, and frames would nest without limit.
    let mut paths = Vec::with_capacity(count);
    for first in (0..count).step_by(rayon::current_num_threads()) {
        let batch = first..count.min(first + rayon::current_num_threads());
        paths.extend(parallel::try_map(batch.len(), |index| {
            write(first + index)
        })?);
    }
    Ok(paths)
}
