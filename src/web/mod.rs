//! What the page in `web/` asks of the core. A call is JSON with some bytes beside it, and so is its answer. Every call
//! carries the whole design, so a worker can be stopped and another started at any time.

#[cfg(target_arch = "wasm32")]
mod exports;
mod form;
mod limits;
#[cfg(test)]
mod tests;
mod uploads;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use kurbo::{TranslateScale, Vec2};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::artwork::{Artwork, Recipe, Reuse, SaveOptions, Saved};
use crate::base::{Choice, Error, Progress, Result, quoted, refuse};
use crate::export::Format;
use crate::host::Request;
use crate::host::file_role::role_of;
use crate::input::World;
use crate::modes::{Mode, PHOTO, Solved};
use crate::scene::{Raster, Scene, View, unpremultiply};
use crate::settings::{CMYK, CUT, PLOTTER, Param};
use uploads::Uploads;

/// The longer side of a downloaded GIF, in pixels.
const FILM_SIDE: u32 = 720;

/// What the user has chosen: values as they would be typed, where a file's value is the name that it was uploaded under.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Design {
    mode: String,
    typed: BTreeMap<String, String>,
    /// The name of the saved artwork that the values change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    redo: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Call {
    /// The modes, presets, palettes and shapes.
    Catalog,
    /// Keeps the call's bytes as a file.
    Upload {
        name: String,
    },
    /// Says what an uploaded file is for.
    Identify {
        name: String,
    },
    /// The design with one value changed, less whatever conflicts with that.
    Change {
        design: Design,
        name: String,
        value: Option<String>,
    },
    Form {
        design: Design,
    },
    Make {
        design: Design,
    },
    /// The RGBA pixels of a view, in which the page is scaled by `scale` and has its corner at `x` and `y`.
    Draw {
        design: Design,
        progress: f64,
        width: usize,
        height: usize,
        scale: f64,
        x: f64,
        y: f64,
    },
    /// The whole of the design's photo as RGBA pixels, with at most `side` pixels a side.
    Photo {
        design: Design,
        side: u32,
    },
    /// A file in a format, or as a `plot` or a `cut`.
    Export {
        design: Design,
        format: String,
    },
}

/// What one worker keeps between calls, so that it need not work everything out again.
#[derive(Default)]
pub struct Responder {
    pub progress: Progress,
    opened: Option<(String, Arc<Saved>)>,
    made: Option<(Design, Arc<Artwork>)>,
    /// The scene of `made` at a progress.
    scene: Option<(f64, Scene)>,
}

impl Responder {
    /// Answers a call. A failure is answered with an `error` in the page's words, and the `setting` that it is about.
    pub fn answer(&mut self, call: &[u8], bytes: Vec<u8>) -> (Json, Vec<u8>) {
        let call = serde_json::from_slice(call)
            .map_err(|error| Error::failure(format!("the page sent a bad call: {error}")));
        call.and_then(|call| self.run(call, bytes))
            .unwrap_or_else(|error| (form::failure(&error), Vec::new()))
    }

    fn run(&mut self, call: Call, bytes: Vec<u8>) -> Result<(Json, Vec<u8>)> {
        let answer = match call {
            Call::Catalog => form::catalog(),
            Call::Upload { name } => {
                uploads::keep(name, bytes);
                json!({})
            }
            Call::Identify { name } => match self.open(&name)? {
                Some(saved) => json!({ "mode": saved.recipe.mode.name() }),
                None => role_of(Uploads.read(&name, u64::MAX)?, &name)
                    .map(|(param, mode)| json!({ "mode": mode.name(), "setting": param.name }))?,
            },
            Call::Change {
                design,
                name,
                value,
            } => {
                let mut request = self.request(&design)?;
                request.change(request.mode.param(&name)?, value);
                json!(Design {
                    typed: request
                        .typed
                        .into_iter()
                        .map(|(name, value)| (name.to_owned(), value))
                        .collect(),
                    ..design
                })
            }
            Call::Form { design } => form::of(&self.request(&design)?),
            Call::Make { design } => form::summary(&*self.make(design)?),
            Call::Draw {
                design,
                progress,
                width,
                height,
                scale,
                x,
                y,
            } => {
                let artwork = self.make(design)?;
                let kept = self.scene.take().filter(|(drawn, _)| *drawn == progress);
                let (_, scene) = self
                    .scene
                    .insert(kept.unwrap_or_else(|| (progress, artwork.drawn(progress))));
                let view = View {
                    width: width.max(1),
                    height: height.max(1),
                    to_pixels: TranslateScale::new(Vec2::new(x, y), scale),
                };
                let pixels: Vec<[u8; 4]> = Raster::new(scene, view)
                    .pixels()
                    .into_iter()
                    .map(unpremultiply)
                    .collect();
                return Ok((
                    json!({ "width": view.width, "height": view.height }),
                    pixels.into_flattened(),
                ));
            }
            Call::Photo { design, side } => {
                let Some(source) = self
                    .make(design)?
                    .recipe
                    .values
                    .get(&PHOTO)
                    .and_then(|photo| photo.source)
                else {
                    refuse!(
                        "a saved portrait holds only what it shows; add the {PHOTO} again to crop it anew"
                    );
                };
                let scale = (f64::from(side) / source.whole.size().max_side()).min(1.0);
                let size = (source.whole.size() * scale).ceil();
                let pixels = image::imageops::thumbnail(
                    &source.whole.pixels,
                    size.width as u32,
                    size.height as u32,
                );
                return Ok((
                    json!({ "width": pixels.width(), "height": pixels.height() }),
                    pixels.into_raw(),
                ));
            }
            Call::Export { design, format } => return self.export(&design, &format),
        };
        Ok((answer, Vec::new()))
    }

    /// The recipe in an uploaded file, or `None` if it has none.
    fn open(&mut self, name: &str) -> Result<Option<Arc<Saved>>> {
        if self
            .opened
            .as_ref()
            .is_none_or(|(opened, _)| opened != name)
        {
            let Some(mut saved) = Saved::find(Cursor::new(Uploads.read(name, u64::MAX)?), &Uploads)
                .map_err(|error| error.within(quoted(name)))?
            else {
                return Ok(None);
            };
            if let Some(own_style) = saved.recipe.own_style.take() {
                let note = format!(
                    "the sketch {} drew this in a style of its own, so it is shown in a built-in style",
                    quoted(&own_style.sketch)
                );
                saved.recipe.reader.notes.push(note);
            }
            self.opened = Some((name.to_owned(), Arc::new(saved)));
        }
        Ok(self.opened.as_ref().map(|(_, saved)| saved.clone()))
    }

    fn request(&mut self, design: &Design) -> Result<Request> {
        let mode = Mode::named(&design.mode)?;
        let mut request = Request {
            defaults: Some(Arc::new(Recipe::in_world(mode, &Uploads))),
            ..Request::new(mode)
        };
        if let Some(name) = &design.redo {
            request.redoing = self.open(name)?.map(|saved| (PathBuf::from(name), saved));
        }
        for (name, value) in &design.typed {
            request.typed.insert(mode.param(name)?.name, value.clone());
        }
        Ok(request)
    }

    fn solve(&self, request: &Request) -> Result<Artwork> {
        let recipe = request.recipe()?;
        limits::check(&recipe)?;
        let made = self
            .made
            .as_ref()
            .filter(|(design, _)| design.redo.is_none())
            .map(|(_, artwork)| Reuse::Made(artwork));
        Artwork::make(&recipe, request.reuse().or(made), &self.progress)
    }

    fn make(&mut self, design: Design) -> Result<Arc<Artwork>> {
        if let Some((_, artwork)) = self.made.as_ref().filter(|(made, _)| *made == design) {
            return Ok(artwork.clone());
        }
        let request = self.request(&design)?;
        let artwork = Arc::new(self.solve(&request)?);
        (self.made, self.scene) = (Some((design, artwork.clone())), None);
        Ok(artwork)
    }

    fn export(&mut self, design: &Design, kind: &str) -> Result<(Json, Vec<u8>)> {
        let mut request = self.request(design)?;
        let (switch, format): (Option<&'static Param>, _) = match kind {
            "plot" => (Some(&PLOTTER), Format::Svg),
            "cut" => (Some(&CUT), Format::Svg),
            format => (None, Format::named(format)?),
        };
        if let Some(switch) = switch {
            request.change(switch, Some("true".to_owned()));
        }
        if format != Format::Pdf {
            request.typed.remove(CMYK.name);
        }
        let artwork = self.solve(&request)?;
        limits::check_file(&artwork, format)?;
        let bytes = artwork.encoded(
            format,
            &SaveOptions {
                film_side: Some(FILM_SIDE),
                ..SaveOptions::default()
            },
            &self.progress,
        )?;
        let name = switch.map_or_else(
            || artwork.file_name(format),
            |_| format!("{kind}-{}", artwork.file_name(format)),
        );
        let notes = artwork
            .legibility_warning(format)
            .filter(|_| !format.is_film())
            .into_iter()
            .chain(artwork.plot_report());
        let notes: Vec<String> = notes
            .chain(artwork.solution().and_then(Solved::report))
            .map(|note| form::in_page_words(&note))
            .collect();
        Ok((json!({ "name": name, "notes": notes }), bytes))
    }
}
