//! Exporters: each is one function from a Scene, or a sequence of them, to a file. No exporter depends on a mode.

pub mod cut;
mod film;
mod format;
pub mod gif;

mod notation;
pub mod pdf;
mod pen_order;
mod plotter;
pub mod png;
mod press;
pub mod signature;
mod svg;

pub use film::Film;
pub use format::Format;
pub use plotter::Distances;
pub use press::PressProfile;

pub use notation::excerpt;

use std::io::{self, Write};

use kurbo::{Rect, TranslateScale};

use crate::base::Progress;
use crate::scene::{Color, Image, Item, Medium, Scene, View};

/// An image inside an SVG or a PDF has at most about this many pixels.
const MAX_EMBEDDED_PIXELS: f64 = 25e6;

/// A document's title and metadata.
pub struct DocumentInfo {
    pub title: String,
    /// An XML element for the document's metadata.
    pub metadata: Option<String>,
    /// The palette, by which a plot's layers are numbered.
    pub pens: Vec<Color>,
}

/// Writes an SVG for the scene's medium. For a pen, it also returns how far the pen has to move.
pub fn write_svg(
    scene: &Scene,
    about: &DocumentInfo,
    file: &mut impl Write,
    progress: &Progress,
) -> io::Result<Option<Distances>> {
    match scene.medium {
        Medium::Screen => svg::write(scene, about, file, progress).map(|()| None),
        Medium::Pen(width) => plotter::write(scene, width, about, file).map(Some),
    }
}

/// Prepares an image for embedding. Returns a transparent scene that holds only the image, a view cropped to the image,
/// and that view's place on the page. The view is scaled down so that the whole page would have at most `page_pixels`
/// pixels.
fn isolate_image(scene: &Scene, image: &Image, page_pixels: f64) -> (Scene, View, Rect) {
    let area = image.bounds().intersect(scene.page.rect()).expand();
    let scale = (page_pixels / scene.page.size().area()).sqrt().min(1.0);
    let [width, height] = [area.width(), area.height()].map(|side| (side * scale).ceil().max(1.0));
    let to_pixels =
        TranslateScale::scale(scale) * TranslateScale::translate(-area.origin().to_vec2());
    let mut isolated = Scene::new(scene.page, scene.medium, None);
    isolated.items.push(Item::Image(image.clone()));
    (
        isolated,
        View {
            width: width as usize,
            height: height as usize,
            to_pixels,
        },
        area.with_size((width / scale, height / scale)),
    )
}
