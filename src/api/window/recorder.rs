//! Saving what a sketch draws, as stills, numbered frames and films.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock};

use image::RgbImage;
use kurbo::TranslateScale;
use nannou::prelude::{App, BLACK, WHITE};
use tempfile::TempDir;

use super::canvas::Canvas;
use super::clock::Clock;
use super::session::Session;
use crate::base::{Error, Progress, Result, counted};
use crate::export::{self, Film, Format};
use crate::host::{Console, Target, saving};
use crate::scene::{Color, Image, Item, Medium, Page, Scene, Texture, View};

/// The first frames are blank while Bevy loads its shaders. The sketch starts after at most this many.
const MAX_WARM_UP_FRAMES: usize = 200;
/// A captured frame that has not arrived after this many updates counts as lost.
const CAPTURE_TIMEOUT_UPDATES: usize = 600;

type RecipeChunks = Vec<(String, Vec<u8>)>;

/// What a captured frame is for.
#[derive(Clone)]
enum Purpose {
    WarmUp,
    Still(Target, RecipeChunks),
    /// The frame of the recording with this index.
    Frame(usize),
}

/// One run through the whole duration, and the files that it goes to.
struct Recording {
    targets: Vec<(Target, Format)>,
    /// Whether each PNG target is a numbered sequence, rather than the last frame alone.
    is_numbered: bool,
    recipe: RecipeChunks,
    frames: usize,
    fps: u32,
    /// The numbers of frames that have been drawn, and that have come back as pixels.
    drawn: usize,
    stored: usize,
    /// A film's frames wait here, since a GIF's palette depends on its last frame.
    spool: Option<TempDir>,
}

pub struct Recorder {
    recording: Option<Recording>,
    warm_up_frames: usize,
    /// The number of captures that have not come back, and the updates since the last one did.
    pending: usize,
    updates_waited: usize,
    pending_stills: usize,
    sender: Sender<(Purpose, Result<RgbImage>)>,
    receiver: Mutex<Receiver<(Purpose, Result<RgbImage>)>>,
}

impl Recorder {
    pub fn new() -> Self {
        let (sender, receiver) = channel();
        Self {
            recording: None,
            warm_up_frames: 0,
            pending: 0,
            updates_waited: 0,
            pending_stills: 0,
            sender,
            receiver: Mutex::new(receiver),
        }
    }

    pub fn is_warm(&self) -> bool {
        self.warm_up_frames >= MAX_WARM_UP_FRAMES
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn has_pending_stills(&self) -> bool {
        self.pending_stills > 0
    }

    fn capture(&mut self, app: &App, canvas: &Canvas, purpose: Purpose) {
        self.pending += 1;
        canvas.capture(app, purpose, self.sender.clone());
    }

    /// Draws two squares that show when rendering has begun to work. The canvas is cleared before the first real frame.
    pub fn warm_up(&mut self, app: &App, canvas: &Canvas) {
        app.draw().rect().x(-10.0).w_h(20.0, 20.0).color(WHITE);
        app.draw().rect().x(10.0).w_h(20.0, 20.0).color(BLACK);
        self.warm_up_frames += 1;
        canvas.capture(app, Purpose::WarmUp, self.sender.clone());
    }

    pub fn save_still(&mut self, app: &App, canvas: &Canvas, session: &Session) {
        self.pending_stills += 1;
        self.capture(
            app,
            canvas,
            Purpose::Still(session.fresh_target(), session.recipe_chunks()),
        );
    }

    /// Begins a recording, whose first frame is the next that is drawn.
    pub fn begin(
        &mut self,
        targets: &[Target],
        is_numbered: bool,
        session: &Session,
        clock: &Clock,
    ) -> Result<()> {
        let with_format = |target: &Target| match saving::format_of(&target.path)? {
            Format::Png if is_numbered => Ok((saving::frame_sequence_base(target)?, Format::Png)),
            format => Ok((target.clone(), format)),
        };
        let targets = targets
            .iter()
            .map(with_format)
            .collect::<Result<Vec<_>>>()?;
        let spool = targets
            .iter()
            .any(|(_, format)| format.is_film())
            .then(tempfile::tempdir)
            .transpose()
            .map_err(spool_failure)?;
        let (recipe, frames, fps) = (session.recipe_chunks(), clock.steps, clock.fps);
        self.recording = Some(Recording {
            targets,
            is_numbered,
            recipe,
            frames,
            fps,
            drawn: 0,
            stored: 0,
            spool,
        });
        Ok(())
    }

    /// Captures the frame that is being drawn, if a recording needs it.
    pub fn record(&mut self, app: &App, canvas: &Canvas) {
        let Some(recording) = self
            .recording
            .as_mut()
            .filter(|recording| recording.drawn < recording.frames)
        else {
            return;
        };
        recording.drawn += 1;
        if recording.needs_every_frame() || recording.drawn == recording.frames {
            let frame = recording.drawn - 1;
            self.capture(app, canvas, Purpose::Frame(frame));
        }
    }

    /// Writes the frames that have come back. `page` gives their resolution.
    pub fn write_captured(&mut self, page: Page) -> Result<()> {
        self.updates_waited = if self.pending > 0 {
            self.updates_waited + 1
        } else {
            0
        };
        if self.updates_waited > CAPTURE_TIMEOUT_UPDATES {
            return Err(Error::failure(
                "the graphics driver gave back no frame; try another driver",
            ));
        }
        let arrived: Vec<_> = self
            .receiver
            .get_mut()
            .into_iter()
            .flat_map(|receiver| receiver.try_iter())
            .collect();
        for (purpose, pixels) in arrived {
            match (purpose, pixels?, &mut self.recording) {
                (Purpose::WarmUp, pixels, _) => {
                    if pixels.pixels().any(|pixel| *pixel != pixels[(0, 0)]) {
                        self.warm_up_frames = MAX_WARM_UP_FRAMES;
                    }
                    continue;
                }
                (Purpose::Still(target, recipe), pixels, _) => {
                    write_png(&scene_of(pixels, page), &target, &recipe)?;
                    self.pending_stills -= 1;
                }
                (Purpose::Frame(frame), pixels, Some(recording)) => {
                    recording.store(frame, &scene_of(pixels, page))?
                }
                (Purpose::Frame(_), _, None) => {}
            }
            (self.pending, self.updates_waited) = (self.pending - 1, 0);
        }
        let is_whole =
            |recording: &mut Recording| recording.drawn == recording.frames && self.pending == 0;
        self.recording
            .take_if(is_whole)
            .map_or(Ok(()), |recording| recording.write_films(page))
    }

    /// Ends all saving, and returns an error that says what is missing, if anything is.
    pub fn stop(&mut self) -> Result<()> {
        let missing = match (
            self.recording.take(),
            std::mem::take(&mut self.pending_stills),
        ) {
            (
                Some(Recording {
                    is_numbered: true,
                    targets,
                    stored,
                    frames,
                    ..
                }),
                _,
            ) if targets.iter().any(|target| target.1 == Format::Png) => {
                format!("only {stored} of {} were written", counted(frames, "frame"))
            }
            (Some(Recording { drawn, frames, .. }), _) => format!(
                "only {drawn} of {} were drawn, and no file was written",
                counted(frames, "frame")
            ),
            (None, 1..) => "the picture was not saved".to_owned(),
            (None, 0) => return Ok(()),
        };
        Err(Error::failure(format!(
            "the sketch was stopped, so {missing}; run it again and leave it open until it ends"
        )))
    }
}

impl Recording {
    fn needs_every_frame(&self) -> bool {
        self.is_numbered || self.spool.is_some()
    }

    fn spooled(&self, frame: usize) -> Option<PathBuf> {
        self.spool
            .as_ref()
            .map(|spool| spool.path().join(format!("{frame}.png")))
    }

    fn store(&mut self, frame: usize, scene: &Scene) -> Result<()> {
        for (target, _) in self
            .targets
            .iter()
            .filter(|(_, format)| *format == Format::Png)
        {
            if self.is_numbered {
                write_png(
                    scene,
                    &saving::frame_target(target, frame, self.frames),
                    &self.recipe,
                )?;
            } else if frame + 1 == self.frames {
                write_png(scene, target, &self.recipe)?;
            }
        }
        if let Some(path) = self.spooled(frame) {
            let mut file = BufWriter::new(std::fs::File::create(path).map_err(spool_failure)?);
            let written = export::png::write(
                scene,
                View::whole(scene.page),
                &[],
                &mut file,
                &Progress::default(),
            );
            written.and_then(|()| file.flush()).map_err(spool_failure)?;
        }
        self.stored += 1;
        Ok(())
    }

    fn write_films(&self, page: Page) -> Result<()> {
        let failure = OnceLock::new();
        let draw = |frame: usize| {
            let pixels = image::open(self.spooled(frame).unwrap_or_default())
                .map_err(|error| failure.set(error.to_string()));
            scene_of(
                pixels.map_or_else(|_| RgbImage::new(1, 1), |pixels| pixels.into_rgb8()),
                page,
            )
        };
        let check = |()| {
            failure.get().map_or(Ok(()), |cause| {
                Err(io::Error::other(spool_failure(io::Error::other(
                    cause.clone(),
                ))))
            })
        };
        for (target, format) in self.targets.iter().filter(|(_, format)| format.is_film()) {
            let film = Film {
                view: View::whole(draw(0).page),
                draw: Box::new(draw),
                frames: self.frames,
                fps: self.fps,
                hold: Some(0),
            };
            let path = match format {
                Format::Mp4 => target.write_part(|part| {
                    crate::host::mp4::write(&film, part, &Progress::default()).and_then(check)
                }),
                _ => target.write(|file| {
                    export::gif::write(&film, file, &Progress::default()).and_then(check)
                }),
            };
            Console::print(&path?.display().to_string())?;
        }
        Ok(())
    }
}

fn spool_failure(error: io::Error) -> Error {
    Error::failure(format!(
        "cannot keep the film's frames in the temporary folder ({error}); free some space there, or save PNG frames"
    ))
}

fn write_png(scene: &Scene, target: &Target, recipe: &RecipeChunks) -> Result<()> {
    let path = target.write(|file| {
        export::png::write(
            scene,
            View::whole(scene.page),
            recipe,
            file,
            &Progress::default(),
        )
    })?;
    Console::print(&path.display().to_string())
}

/// A scene that holds only these pixels, so that the usual exporters can write them.
fn scene_of(pixels: RgbImage, page: Page) -> Scene {
    let page = Page {
        width: pixels.width(),
        height: pixels.height(),
        ..page
    };
    let mut scene = Scene::new(page, Medium::Screen, Some(Color::BLACK));
    scene.items.push(Item::Image(Image {
        texture: Arc::new(CapturedPixels(pixels)),
        extent: page.rect(),
        placed: TranslateScale::default(),
    }));
    scene
}

/// A frame, which is painted only at its own size.
struct CapturedPixels(RgbImage);

impl Texture for CapturedPixels {
    fn paint(&self, view: View, pixels: &mut [[u8; 4]]) {
        let corner = -view.to_pixels.translation.round();
        for (y, row) in (corner.y as u32..).zip(pixels.chunks_mut(view.width)) {
            for (x, pixel) in (corner.x as u32..).zip(row) {
                if let Some(&image::Rgb([red, green, blue])) = self.0.get_pixel_checked(x, y) {
                    *pixel = [red, green, blue, u8::MAX];
                }
            }
        }
    }
}
