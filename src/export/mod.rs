//! Exporters: each is one function from a Scene, or a run of them, to a file. None knows any mode.

mod film;
mod format;
pub mod gif;

mod notation;
pub mod pdf;
mod pen_order;
mod plotter;
pub mod png;
pub mod signature;
mod svg;

pub use film::Film;
pub use format::Format;
pub use plotter::Distances;

#[cfg(feature = "window")]
pub use notation::excerpt;

use std::io::{self, Write};

use kurbo::{Rect, TranslateScale};

use crate::base::Progress;
use crate::scene::{Color, Image, Item, Medium, Scene, View};

/// An image inside an SVG or a PDF has at most about this many pixels.
const EMBEDDED_PIXELS: f64 = 25e6;

/// What a document says about itself.
pub struct About {
    pub title: String,
    /// An XML element for the document's metadata.
    pub metadata: Option<String>,
    /// The palette, by which a plot's layers are numbered.
    pub pens: Vec<Color>,
}

/// An SVG for the scene's medium, and for a pen how far that has to go.
pub fn write_svg(
    scene: &Scene,
    about: &About,
    file: &mut impl Write,
    progress: &Progress,
) -> io::Result<Option<Distances>> {
    match scene.medium {
        Medium::Screen => svg::write(scene, about, file, progress).map(|()| None),
        Medium::Pen(width) => plotter::write(scene, width, about, file).map(Some),
    }
}

/// An image alone on a clear page, the view that holds just it, and where that view lies on the page.
/// Its resolution is at most that of `page_pixels` to the whole page.
fn isolate(scene: &Scene, image: &Image, page_pixels: f64) -> (Scene, View, Rect) {
    let area = image.bounds().intersect(scene.page.rect()).expand();
    let scale = (page_pixels / scene.page.size().area()).sqrt().min(1.0);
    let [width, height] = [area.width(), area.height()].map(|side| (side * scale).ceil().max(1.0));
    let to_pixels =
        TranslateScale::scale(scale) * TranslateScale::translate(-area.origin().to_vec2());
    let mut alone = Scene::new(scene.page, scene.medium, None);
    alone.items.push(Item::Image(image.clone()));
    (
        alone,
        View {
            width: width as usize,
            height: height as usize,
            to_pixels,
        },
        area.with_size((width / scale, height / scale)),
    )
}
