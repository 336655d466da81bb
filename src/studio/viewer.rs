//! Looking at an artwork: the playhead, zoom and pan, and the pixels for the screen.

use std::sync::Arc;

use kurbo::{Point, Rect, Size, TranslateScale, Vec2};

use super::worker::Worker;
use crate::artwork::Artwork;
use crate::scene::{Page, Raster, Scene, View, over};

/// How long an artwork takes to draw itself.
const DRAW_SECONDS: f64 = 6.0;

/// A part of the page as opaque pixels, at the screen's resolution.
pub struct ScreenImage {
    pub pixels: Vec<[u8; 4]>,
    pub size: [usize; 2],
    /// The part of the page that the pixels show, in page coordinates.
    pub page_rect: Rect,
}

/// The inputs of a screen image, which tell whether the image is out of date.
#[derive(Clone)]
struct RenderInputs {
    artwork: Arc<Artwork>,
    t: f64,
    to_canvas: (Vec2, f64),
    viewport: Size,
}

impl RenderInputs {
    fn same_scene(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.artwork, &other.artwork) && self.t == other.t
    }
}

pub struct Viewer {
    /// The playhead: how much of the artwork is drawn, from 0 to 1.
    pub t: f64,
    pub playing: bool,
    /// The canvas's size in physical pixels.
    pub viewport: Size,
    /// The zoom factor, where 1 fits the page to the canvas.
    zoom: f64,
    /// The offset from the page's centre to the point at the canvas's centre, in shares of the page's width and height.
    pan: Vec2,
    painter: Worker<(Arc<Scene>, ScreenImage)>,
    painted: Option<RenderInputs>,
    /// The last scene, cached so that panning over a long text does not typeset it again.
    scene: Option<Arc<Scene>>,
}

impl Viewer {
    pub fn new() -> Self {
        Self {
            t: 0.0,
            playing: true,
            viewport: Size::ZERO,
            zoom: 1.0,
            pan: Vec2::ZERO,
            painter: Worker::default(),
            painted: None,
            scene: None,
        }
    }

    pub fn restart(&mut self) {
        (self.t, self.playing) = (0.0, true);
    }

    pub fn play_or_pause(&mut self) {
        if self.t >= 1.0 {
            self.restart()
        } else {
            self.playing = !self.playing
        }
    }

    pub fn scrub(&mut self, t: f64) {
        (self.t, self.playing) = (t.clamp(0.0, 1.0), false);
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.playing {
            self.t = (self.t + seconds / DRAW_SECONDS).min(1.0);
            self.playing = self.t < 1.0;
        }
    }

    pub fn fit(&mut self) {
        (self.zoom, self.pan) = (1.0, Vec2::ZERO);
    }

    /// The transform from the page to the canvas. It puts the page's corner on a whole pixel.
    pub fn to_canvas(&self, page: Page) -> TranslateScale {
        let size = page.size();
        let scale =
            self.zoom * (self.viewport.width / size.width).min(self.viewport.height / size.height);
        let middle = Vec2::new(
            (0.5 + self.pan.x) * size.width,
            (0.5 + self.pan.y) * size.height,
        );
        TranslateScale::new(
            (self.viewport.to_vec2() / 2.0 - middle * scale).round(),
            scale,
        )
    }

    pub fn drag(&mut self, page: Page, by: Vec2) {
        let shown = page.size() * self.to_canvas(page).scale;
        let max_pan = if self.zoom > 1.0 { 0.5 } else { 0.0 };
        self.pan = Vec2::new(
            (self.pan.x - by.x / shown.width).clamp(-max_pan, max_pan),
            (self.pan.y - by.y / shown.height).clamp(-max_pan, max_pan),
        );
    }

    /// Zooms so that what is under `pointer` stays there.
    pub fn zoom_by(&mut self, page: Page, factor: f64, pointer: Point) {
        let under = self.to_canvas(page).inverse() * pointer;
        self.zoom = (self.zoom * factor).clamp(1.0, (page.size().max_side() / 60.0).max(20.0));
        self.drag(page, pointer - self.to_canvas(page) * under);
    }

    pub fn is_busy(&self) -> bool {
        self.painter.is_busy()
    }

    /// Starts a render if the last image is out of date, and returns an image that has just been finished. A
    /// running render is never cancelled, or a moving view would never show an image.
    pub fn refresh(&mut self, artwork: &Arc<Artwork>, t: f64) -> Option<ScreenImage> {
        let finished = self.painter.poll().map(|(scene, picture)| {
            self.scene = Some(scene);
            picture
        });
        let to_canvas = self.to_canvas(artwork.context.page);
        let wanted = RenderInputs {
            artwork: artwork.clone(),
            t,
            to_canvas: (to_canvas.translation, to_canvas.scale),
            viewport: self.viewport,
        };
        let same_scene = self
            .painted
            .as_ref()
            .filter(|painted| painted.same_scene(&wanted));
        let is_current = same_scene.is_some_and(|painted| {
            (painted.to_canvas, painted.viewport) == (wanted.to_canvas, wanted.viewport)
        });
        if !is_current && !self.painter.is_busy() && self.viewport.min_side() >= 2.0 {
            let scene = self.scene.take().filter(|_| same_scene.is_some());
            self.painted = Some(wanted.clone());
            self.painter.replace(move |_| {
                let scene = scene.unwrap_or_else(|| Arc::new(wanted.artwork.drawn(wanted.t)));
                let picture = paint(&scene, to_canvas, wanted.viewport);
                (scene, picture)
            });
        }
        finished
    }
}

fn paint(scene: &Scene, to_canvas: TranslateScale, viewport: Size) -> ScreenImage {
    let area = (to_canvas * scene.page.rect())
        .intersect(viewport.to_rect())
        .round();
    let [width, height] = [area.width(), area.height()].map(|side| (side as usize).max(1));
    let view = View {
        width,
        height,
        to_pixels: TranslateScale::translate(-area.origin().to_vec2()) * to_canvas,
    };
    let mut pixels = Raster::new(scene, view).pixels();
    if scene.background.is_none() {
        for (i, pixel) in pixels.iter_mut().enumerate() {
            let grey = if (i % width / 12 + i / width / 12).is_multiple_of(2) {
                104
            } else {
                120
            };
            *pixel = over(*pixel, [grey, grey, grey, 255]);
        }
    }
    ScreenImage {
        pixels,
        size: [width, height],
        page_rect: to_canvas.inverse() * area,
    }
}
