//! Writing an artwork: choosing the exporter, and handing it scenes.

use std::io::{self, Write};

use super::{Artwork, Settings};
use crate::base::setting_name::FRAMES;
use crate::base::{Choice, Error, JsonObjectWriter, Progress, Result, refuse, with_commas};
use crate::draw::{LEGIBLE_CAPITALS, during, ease};
use crate::export::{self, Distances, DocumentInfo, Film, Format, signature};
use crate::saved;
use crate::scene::{Scene, View};
use crate::settings::kinds::Background;
use crate::settings::{BACKGROUND, DPI, Kind, PEN_WIDTH, SEEDS, SHEET, SIZE};

pub const DEFAULT_FRAMES: usize = 120;
pub const DEFAULT_FPS: u32 = 30;
/// The share of `--duration` for which a film stays on the finished picture, unless `--hold` is given.
const DEFAULT_HOLD_SHARE: f64 = 0.2;
/// The shares of a film's frames that show the finished picture at first, if it has no hold, and that wind it back.
const OPENING_SHARE: f64 = 0.1;
const REWIND_SHARE: f64 = 0.15;
/// With no `--size`, a film of a long text is scaled down to this many pixels a side.
const DEFAULT_FILM_SIDE: u32 = 2048;
const MAX_FILM_SIDE: u32 = 4096;
/// The size that a warning suggests, relative to the smallest legible size.
const SUGGESTED_SIZE_FACTOR: f64 = 1.2;

/// The choices that belong to saving rather than to the artwork.
#[derive(Clone, Copy, Default)]
pub struct SaveOptions {
    /// The number of frames. If it is set, a PNG is saved as a numbered sequence.
    pub frames: Option<usize>,
    pub fps: Option<u32>,
    pub without_recipe: bool,
    /// The most pixels on the longer side of a film, which is scaled down to that whatever the page.
    pub film_side: Option<u32>,
}

impl SaveOptions {
    /// Whether any output in these formats is animated. Refuses `--frames` if none of the formats can have frames.
    pub fn check_frames(&self, formats: &[Format]) -> Result<bool> {
        let is_animated = formats
            .iter()
            .any(|&format| format.is_film() || (self.frames.is_some() && format == Format::Png));
        if self.frames.is_some() && !is_animated {
            refuse!(
                "{FRAMES} needs a .png, .gif or .mp4 to write to; add one with -o, or leave it out"
            );
        }
        Ok(is_animated)
    }

    /// Refuses, before any work is done, a format that these settings cannot have.
    pub fn check(&self, settings: &Settings, format: Format) -> Result<()> {
        let page = &settings.page;
        if format == Format::Png {
            page.check_pixels()?;
        }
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
                && self.film_side.is_none()
                && page.size.is_some()
                && page.page(0)?.size().max_side() > f64::from(MAX_FILM_SIDE) =>
            {
                refuse!(
                    "a .{format} is limited to {} pixels a side; use a smaller {SIZE} or {DPI}, or PNG frames",
                    with_commas(MAX_FILM_SIDE)
                )
            }
            _ => settings.mode.check_format(format),
        }
    }
}

/// How much is drawn in a frame of a film, which opens on the finished picture, winds back, and draws the picture again.
/// A film with no hold `dwells` on the opening for some of its frames.
fn progress_in_film(frame: usize, frames: usize, dwells: bool) -> f64 {
    let (along, dwell) = (
        frame as f64 / (frames - 1).max(1) as f64,
        if dwells { OPENING_SHARE } else { 0.0 },
    );
    1.0 - ease(during(along, dwell, dwell + REWIND_SHARE))
        + during(along, dwell + REWIND_SHARE, 1.0)
}

impl Artwork {
    /// The content of a file in one of the formats `png`, `svg`, `pdf`, `json` and `gif`, or `txt` for a voyage.
    ///
    /// ```
    /// use wayword::{Artwork, Recipe};
    ///
    /// let artwork = Artwork::new(&Recipe::text("Go on").seed(1))?;
    /// let svg = artwork.to_bytes("svg")?;
    /// assert_eq!(Artwork::from_bytes(&svg)?.walk(), artwork.walk());
    /// # Ok::<(), wayword::Error>(())
    /// ```
    pub fn to_bytes(&self, format: &str) -> Result<Vec<u8>> {
        self.encoded(
            Format::named(format)?,
            &SaveOptions::default(),
            &Progress::default(),
        )
    }

    pub(crate) fn encoded(
        &self,
        format: Format,
        saving: &SaveOptions,
        progress: &Progress,
    ) -> Result<Vec<u8>> {
        if format == Format::Mp4 {
            refuse!("MP4 is made by ffmpeg, and can only be saved to a file; use gif");
        }
        saving.check(&self.settings, format)?;
        let mut bytes = Vec::new();
        self.write(format, saving, &mut bytes, progress)
            .map_err(|error| {
                error.downcast().unwrap_or_else(|error| {
                    Error::failure(format!("cannot make the {format}: {error}"))
                })
            })?;
        Ok(bytes)
    }

    /// Writes any format but MP4, which takes another program.
    pub(crate) fn write(
        &self,
        format: Format,
        saving: &SaveOptions,
        file: &mut (impl Write + Send),
        progress: &Progress,
    ) -> io::Result<()> {
        let about = || DocumentInfo {
            title: self.title(saving),
            pens: self.context.colors.clone(),
            metadata: (!saving.without_recipe).then(|| saved::xml_element(&self.document())),
        };
        match format {
            Format::Png => {
                let (scene, recipe) =
                    rayon::join(|| self.drawn(1.0), || self.png_recipe_chunks(saving));
                export::png::write(&scene, View::whole(scene.page), &recipe, file, progress)
            }
            Format::Svg if self.settings.page.is_cut => {
                export::cut::write(&self.drawn(1.0), &about(), file)
            }
            Format::Svg => {
                export::write_svg(&self.drawn(1.0), &about(), file, progress).map(|distances| {
                    self.plot_distances.get_or_init(|| distances);
                })
            }
            Format::Pdf => export::pdf::write(
                &self.drawn(1.0),
                &about(),
                self.settings.page.press.as_ref(),
                file,
            ),
            Format::Gif => export::gif::write(&self.film(saving), file, progress),
            Format::Mp4 => Err(io::ErrorKind::Unsupported.into()),
            Format::Json => self.write_data(saving, JsonObjectWriter::new(file)),
            Format::Txt => file.write_all(self.art.characters().unwrap_or_default().as_bytes()),
        }
    }

    /// The PNG chunks that hold the recipe.
    pub(crate) fn png_recipe_chunks(&self, saving: &SaveOptions) -> Vec<(String, Vec<u8>)> {
        if saving.without_recipe {
            Vec::new()
        } else {
            saved::png_chunks(&self.document())
        }
    }

    /// Frame number `frame` of `count`, counted from 0. A loop begins on the finished picture, and any other sequence ends on it.
    pub(crate) fn frame(&self, frame: usize, count: usize) -> Scene {
        self.drawn((frame + usize::from(!self.settings.page.loops)) as f64 / count as f64)
    }

    /// A message about how far the pens move, once a plot has been written.
    pub(crate) fn plot_report(&self) -> Option<String> {
        let Distances { drawn, travelled } = (*self.plot_distances.get()?)?;
        // An empty sum of floats is -0.0, which would print with a minus sign.
        let metres = |millimetres: f64| millimetres.abs() / 1000.0;
        Some(format!(
            "the pens draw {:.2} m and travel {:.2} m between strokes",
            metres(drawn),
            metres(travelled)
        ))
    }

    pub(crate) fn film(&self, saving: &SaveOptions) -> Film<'_> {
        let (page, fps) = (&self.settings.page, saving.fps.unwrap_or(DEFAULT_FPS));
        let in_frames = |seconds: f64| (seconds * f64::from(fps)).round() as usize;
        let hold = page
            .hold
            .or(page.loops.then_some(0.0))
            .or(page.duration.map(|whole| DEFAULT_HOLD_SHARE * whole))
            .map(in_frames);
        let moving = page
            .duration
            .map(|whole| in_frames(whole).saturating_sub(hold.unwrap_or(0)).max(1));
        let frames = saving.frames.or(moving).unwrap_or(DEFAULT_FRAMES);
        Film {
            draw: Box::new(move |frame| match page.loops {
                true => self.frame(frame, frames),
                false => self.drawn(progress_in_film(frame, frames, hold.is_none())),
            }),
            view: View::of(
                self.context.page,
                saving.film_side.unwrap_or(
                    page.size
                        .as_ref()
                        .map_or(DEFAULT_FILM_SIDE, |_| MAX_FILM_SIDE),
                ),
            ),
            frames,
            fps,
            hold,
        }
    }

    fn write_data(&self, saving: &SaveOptions, mut fields: JsonObjectWriter) -> io::Result<()> {
        fields.put(signature::JSON_KEY, signature::PROGRAM)?;
        fields.put("mode", self.recipe.mode.name())?;
        fields.put("seed", &self.context.seed)?;
        fields.list(
            "palette",
            self.context.colors.iter().map(ToString::to_string),
        )?;
        fields.put("background", &Background::show(&self.context.background()))?;
        self.art.data(&mut fields)?;
        if !saving.without_recipe {
            fields.put(saved::JSON_KEY, &self.document())?;
        }
        fields.finish()
    }

    /// A warning, if the letters will be too small to read in this format.
    pub(crate) fn legibility_warning(&self, format: Format) -> Option<String> {
        let (page, pixels) = (self.context.page, self.art.letter_height()?);
        let millimetres = pixels * page.millimetres().width / page.size().width;
        let [least_pixels, least_millimetres, least_pens] = LEGIBLE_CAPITALS;
        let (height, least, unit) = match format {
            Format::Png => (pixels, least_pixels, "pixels"),
            Format::Gif | Format::Mp4 => (
                pixels * self.film(&SaveOptions::default()).view.to_pixels.scale,
                least_pixels,
                "pixels",
            ),
            Format::Svg if let Some(pen) = self.context.medium.pen() => {
                (millimetres, least_pens * pen, "mm")
            }
            Format::Svg | Format::Pdf => {
                (page.paper.map(|_| millimetres)?, least_millimetres, "mm")
            }
            Format::Json | Format::Txt => return None,
        };
        (height < least).then(|| {
            let wider = format!(
                "a {SIZE} {:.1} times as wide",
                least / height * SUGGESTED_SIZE_FACTOR
            );
            let less = if self.settings.page.sheet {
                format!("fewer {SEEDS}")
            } else {
                "a shorter text".to_owned()
            };
            let fault = format!("the letters are only {height:.1} {unit} tall, too small to read");
            match self.context.medium.pen().filter(|_| format == Format::Svg) {
                Some(pen) => format!(
                    "{fault}, and a {pen} mm pen would clog them; \
                     use {wider}, a finer {PEN_WIDTH}, or {less}"
                ),
                None => format!("{fault}; use {wider}, or {less}"),
            }
        })
    }
}
