//! Writing an artwork: choosing the exporter, and handing it scenes.

use std::io::{self, Write};

use super::{Artwork, Settings};
use crate::base::{Choice, Fields, Progress, Result, grouped, refuse};
use crate::export::{self, About, Film, Format};
use crate::saved;
use crate::scene::View;
use crate::settings::kinds::Background;
use crate::settings::{BACKGROUND, DPI, Kind, SHEET, SIZE};

pub const USUAL_FRAMES: usize = 120;
pub const USUAL_FPS: u32 = 30;
/// With no `--size`, a film of a long text is scaled down to this many pixels a side.
const USUAL_FILM_SIDE: u32 = 2048;
const MAX_FILM_SIDE: u32 = 4096;
/// The least that capitals can be and still be read: on a screen, in print, and from a pen.
const LEAST_PIXELS: f64 = 5.0;
const LEAST_PRINTED_MM: f64 = 0.7;
const LEAST_PLOTTED_MM: f64 = 1.5;

/// The choices that belong to saving rather than to the artwork.
#[derive(Clone, Copy, Default)]
pub struct Saving {
    /// With this, a PNG becomes a numbered run of them.
    pub frames: Option<usize>,
    pub fps: Option<u32>,
    pub without_recipe: bool,
}

impl Saving {
    /// Refuses, before any work is done, a format that these settings cannot have.
    pub fn check(&self, settings: &Settings, format: Format) -> Result<()> {
        let page = &settings.page;
        match format {
            Format::Json | Format::Txt if page.sheet => {
                refuse!("a contact sheet is only a picture; leave out {SHEET} to write .{format}")
            }
            Format::Gif if self.fps.is_some_and(|fps| fps > 50) => {
                refuse!("a GIF plays at from 1 to 50 frames a second; ask for fewer, or use .mp4")
            }
            Format::Mp4 if page.transparent => {
                refuse!(
                    "MP4 has no transparency; give a {BACKGROUND} colour, or use .gif or PNG frames"
                )
            }
            _ if format.is_film()
                && page.size.is_some()
                && page.page(0)?.size().max_side() > f64::from(MAX_FILM_SIDE) =>
            {
                refuse!(
                    "a .{format} is limited to {} pixels a side; use a smaller {SIZE} or {DPI}, or PNG frames",
                    grouped(MAX_FILM_SIDE)
                )
            }
            _ => settings.mode.check_format(format),
        }
    }
}

impl Artwork {
    /// Writes any format but MP4, which takes another program.
    pub(crate) fn write(
        &self,
        format: Format,
        saving: &Saving,
        file: &mut (impl Write + Send),
        progress: &Progress,
    ) -> io::Result<()> {
        let about = || About {
            title: self.title(),
            metadata: self.packed(saving).as_deref().map(saved::xml_element),
        };
        match format {
            Format::Png => {
                let (scene, recipe) = rayon::join(|| self.scene(1.0), || self.packed(saving));
                export::png::write(
                    &scene,
                    View::whole(scene.page),
                    recipe.as_deref(),
                    file,
                    progress,
                )
            }
            Format::Svg => export::write_svg(&self.scene(1.0), &about(), file, progress),
            Format::Pdf => export::pdf::write(&self.scene(1.0), &about(), file),
            Format::Gif => export::gif::write(&self.film(saving), file, progress),
            Format::Mp4 => Err(io::ErrorKind::Unsupported.into()),
            Format::Json => self.write_data(saving, Fields::new(file)),
            Format::Txt => file.write_all(self.art.characters().unwrap_or_default().as_bytes()),
        }
    }

    /// The recipe as pictures carry it.
    pub(crate) fn packed(&self, saving: &Saving) -> Option<Vec<u8>> {
        (!saving.without_recipe).then(|| saved::pack(&self.document()))
    }

    pub(crate) fn film(&self, saving: &Saving) -> Film<'_> {
        Film {
            draw: Box::new(|t| self.scene(t)),
            view: View::of(
                self.look.page,
                self.settings
                    .page
                    .size
                    .as_ref()
                    .map_or(USUAL_FILM_SIDE, |_| MAX_FILM_SIDE),
            ),
            frames: saving.frames.unwrap_or(USUAL_FRAMES),
            fps: saving.fps.unwrap_or(USUAL_FPS),
        }
    }

    fn write_data(&self, saving: &Saving, mut fields: Fields) -> io::Result<()> {
        fields.put("mode", self.recipe.mode.name())?;
        fields.put("seed", &self.look.seed)?;
        fields.list("palette", self.look.colors.iter().map(ToString::to_string))?;
        fields.put("background", &Background::show(&self.look.background()))?;
        self.art.data(&mut fields)?;
        if !saving.without_recipe {
            fields.put(saved::JSON_KEY, &self.document())?;
        }
        fields.finish()
    }

    /// A warning, if its letters will be too small to read in this format.
    pub(crate) fn illegibility(&self, format: Format) -> Option<String> {
        let (page, pixels) = (self.look.page, self.art.letter_height()?);
        let millimetres = pixels * page.millimetres().width / page.size().width;
        let (height, least, unit) = match format {
            Format::Png => (pixels, LEAST_PIXELS, "pixels"),
            Format::Gif | Format::Mp4 => (
                pixels * self.film(&Saving::default()).view.to_pixels.scale,
                LEAST_PIXELS,
                "pixels",
            ),
            Format::Svg if self.look.medium.is_pen() => (millimetres, LEAST_PLOTTED_MM, "mm"),
            Format::Svg | Format::Pdf => (page.paper.map(|_| millimetres)?, LEAST_PRINTED_MM, "mm"),
            Format::Json | Format::Txt => return None,
        };
        (height < least).then(|| {
            let times = least / height * 1.2;
            format!("the letters are only {height:.1} {unit} tall, too small to read; use a {SIZE} {times:.1} times as wide, or a shorter text")
        })
    }
}
