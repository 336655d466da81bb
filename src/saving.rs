//! Saving an artwork: choosing the exporter, and handing it scenes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::artwork::Artwork;
use crate::base::{Choice, Fields, Progress, Result, choices, grouped, refuse};
use crate::embedded;
use crate::export::{self, About, Film, Target};
use crate::recipe::{Mode, Recipe};
use crate::scene::View;
use crate::walk::Method;

pub const USUAL_FRAMES: usize = 120;
pub const USUAL_FPS: u32 = 30;
/// With no `--size`, a film of a long text is scaled down to this many pixels a side.
const USUAL_FILM_SIDE: u32 = 2048;
const MAX_FILM_SIDE: u32 = 4096;
/// Over all walkers of a random walk.
const MAX_JSON_STEPS: u64 = 10_000_000;

choices! {
    pub enum Format {
        Png = "png",
        Svg = "svg",
        Pdf = "pdf",
        Json = "json",
        Gif = "gif",
        Mp4 = "mp4",
        Txt = "txt",
    }
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().and_then(|extension| Self::named(extension.to_str()?).ok()) {
            Some(format) => Ok(format),
            None if path.is_dir() => {
                refuse!("'{}' is a folder; name a file inside it, such as art.png", path.display())
            }
            None => refuse!(
                "'{}' names no format that Wayword writes; end it in .{}",
                path.display(),
                Self::names().join(", .")
            ),
        }
    }

    pub fn is_film(self) -> bool {
        matches!(self, Self::Gif | Self::Mp4)
    }
}

/// The choices that belong to saving rather than to the artwork.
#[derive(Clone, Copy, Default)]
pub struct Saving {
    /// With this, a PNG becomes a numbered run of them.
    pub frames: Option<usize>,
    pub fps: Option<u32>,
    pub without_recipe: bool,
}

impl Saving {
    /// Refuses, before any work is done, a file that could not be written.
    pub fn check(&self, recipe: &Recipe, target: &Target) -> Result<Format> {
        let format = Format::of(&target.path)?;
        let steps = recipe.random_steps().saturating_mul(recipe.walkers.unwrap_or(1));
        match format {
            Format::Json | Format::Txt if recipe.is_sheet() => {
                refuse!("a contact sheet is only a picture; leave out --sheet to write .{format}")
            }
            Format::Txt if recipe.mode != Mode::Voyage => {
                refuse!("only a voyage has a .txt chart; use .png, .svg, .pdf or .json")
            }
            Format::Json
                if recipe.mode == Mode::Walk && recipe.method() == Method::Random && steps > MAX_JSON_STEPS =>
            {
                refuse!(
                    "JSON holds every step, up to a limit of {}; use fewer --steps, or save a picture",
                    grouped(MAX_JSON_STEPS)
                )
            }
            Format::Gif if self.fps.is_some_and(|fps| fps > 50) => {
                refuse!("a GIF plays at from 1 to 50 frames a second; lower --fps, or use .mp4")
            }
            Format::Mp4 if recipe.background == Some(None) => {
                refuse!("MP4 has no transparency; give a --background colour, or use .gif or --frames")
            }
            Format::Mp4 => export::mp4::find_ffmpeg()?,
            _ => {}
        }
        if format.is_film() && recipe.size.is_some() && recipe.page(0)?.size().max_side() > f64::from(MAX_FILM_SIDE) {
            refuse!(
                "a .{format} is limited to {} pixels a side; use a smaller --size or --dpi, or PNG --frames",
                grouped(MAX_FILM_SIDE)
            );
        }
        target.check().map(|()| format)
    }
}

fn film_view(artwork: &Artwork) -> View {
    View::of(artwork.look.page, if artwork.recipe.size.is_some() { MAX_FILM_SIDE } else { USUAL_FILM_SIDE })
}

/// A warning, if the artwork's letters will be too small to read in this format.
pub fn illegibility(artwork: &Artwork, format: Format) -> Option<String> {
    let (page, pixels) = (artwork.look.page, artwork.art.letter_height()?);
    let millimetres = pixels * page.millimetres().width / page.size().width;
    let (height, least, unit) = match format {
        Format::Png => (pixels, 5.0, "pixels"),
        Format::Gif | Format::Mp4 => (pixels * film_view(artwork).to_pixels.scale, 5.0, "pixels"),
        Format::Svg if artwork.recipe.is_plotted() => (millimetres, 1.5, "mm"),
        Format::Svg | Format::Pdf if page.paper.is_some() => (millimetres, 0.7, "mm"),
        _ => return None,
    };
    (height < least).then(|| {
        let times = least / height * 1.2;
        format!("the letters are only {height:.1} {unit} tall, too small to read; use a --size {times:.1} times as wide, or a shorter text")
    })
}

/// Writes one target, and returns the paths of the files that it became.
pub fn save(artwork: &Artwork, target: &Target, saving: &Saving, progress: &Progress) -> Result<Vec<PathBuf>> {
    let format = Format::of(&target.path)?;
    let document = || (!saving.without_recipe).then(|| artwork.saved().to_json());
    let packed = || document().as_ref().map(embedded::pack);
    let about = || About { title: artwork.title(), metadata: packed().as_deref().map(embedded::xml_element) };
    let film = Film {
        draw: &|t| artwork.scene(t),
        view: film_view(artwork),
        frames: saving.frames.unwrap_or(USUAL_FRAMES),
        fps: saving.fps.unwrap_or(USUAL_FPS),
    };
    let path = match format {
        Format::Png if saving.frames.is_some() => {
            return frames(artwork, target, film.frames, packed().as_deref(), progress);
        }
        Format::Png => target.write(|file| {
            let (scene, recipe) = rayon::join(|| artwork.scene(1.0), packed);
            export::png::write(&scene, View::whole(scene.page), recipe.as_deref(), file, progress)
        }),
        Format::Svg if artwork.recipe.is_plotted() => {
            target.write(|file| export::plotter::write(&artwork.scene(1.0), &about(), file))
        }
        Format::Svg => target.write(|file| export::svg::write(&artwork.scene(1.0), &about(), file, progress)),
        Format::Pdf => target.write(|file| export::pdf::write(&artwork.scene(1.0), &about(), file)),
        Format::Gif => target.write(|file| export::gif::write(&film, file, progress)),
        Format::Mp4 => target.write_part(|part| export::mp4::write(&film, part, progress)),
        Format::Json => target.write(|file| json(artwork, document(), file)),
        Format::Txt => target.write(|file| file.write_all(artwork.art.characters().unwrap_or_default().as_bytes())),
    };
    Ok(vec![path?])
}

/// Where a frame goes, counted from 0, in a run of `count`.
pub fn frame_target(target: &Target, frame: usize, count: usize) -> Target {
    let digits = count.to_string().len().max(4);
    target.suffixed(format_args!("{:0digits$}", frame + 1))
}

/// `art-0001.png` and on. A target that must not replace anything gets a new folder for them.
fn frames(
    artwork: &Artwork,
    target: &Target,
    count: usize,
    recipe: Option<&[u8]>,
    progress: &Progress,
) -> Result<Vec<PathBuf>> {
    let target = match target.path.file_name().filter(|_| !target.replaces) {
        Some(name) => Target::exactly(
            Target { path: target.suffixed("frames").path.with_extension(""), replaces: false }
                .new_folder()?
                .join(name),
        ),
        None => target.clone(),
    };
    let task = progress.task("frames", count);
    let write = |frame: usize| {
        let scene = artwork.scene(Film::moment(frame, count));
        let numbered = frame_target(&target, frame, count);
        let path = numbered
            .write(|file| export::png::write(&scene, View::whole(scene.page), recipe, file, &progress.silenced()))?;
        task.advance().map(|()| path)
    };
    // A few at a time, or waiting threads would start one frame inside another without end.
    let mut paths = Vec::with_capacity(count);
    for first in (0..count).step_by(rayon::current_num_threads()) {
        let batch = first..count.min(first + rayon::current_num_threads());
        paths.extend(batch.into_par_iter().map(write).collect::<Result<Vec<_>>>()?);
    }
    Ok(paths)
}

fn json(artwork: &Artwork, recipe: Option<serde_json::Value>, file: &mut impl Write) -> io::Result<()> {
    let mut fields = Fields::new(file);
    fields.put("mode", artwork.recipe.mode.name())?;
    fields.put("seed", &artwork.recipe.seed)?;
    fields.list("palette", artwork.look.colors.iter().map(ToString::to_string))?;
    fields.put("background", &artwork.look.background().map_or("transparent".to_owned(), |color| color.to_string()))?;
    artwork.art.data(&mut fields)?;
    if let Some(recipe) = recipe {
        fields.put(embedded::JSON_KEY, &recipe)?;
    }
    fields.finish()
}
