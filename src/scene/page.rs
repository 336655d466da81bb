//! The page's size, in pixels and on paper.

use kurbo::{Rect, Size};

pub const MM_PER_INCH: f64 = 25.4;
/// The resolution that CSS, and so SVG, assumes, in pixels per inch.
pub const SCREEN_DPI: f64 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Page {
    pub width: u32,
    pub height: u32,
    pub dpi: f64,
    /// The exact size in millimetres, if the user meant the page for paper.
    pub paper: Option<Size>,
    /// The width of the outermost strip, which holds the crop marks and is cut off, in millimetres.
    pub slug: f64,
    /// The width of the strip just inside the slug, which is printed and then cut off, in millimetres.
    pub bleed: f64,
}

impl Page {
    pub fn size(self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    pub fn rect(self) -> Rect {
        self.size().to_rect()
    }

    /// The page without a border of the given width, in pixels.
    pub fn inside(self, millimetres: f64) -> Rect {
        let paper = self.millimetres();
        self.rect().inflate(
            -millimetres * self.size().width / paper.width,
            -millimetres * self.size().height / paper.height,
        )
    }

    /// The page without its slug and bleed, in pixels.
    pub fn trimmed(self) -> Rect {
        self.inside(self.slug + self.bleed)
    }

    /// This page with a bleed and a slug added on every side. Both are in millimetres.
    pub fn with_bleed(self, bleed: f64, slug: f64) -> Self {
        let (paper, added) = (self.millimetres(), 2.0 * (bleed + slug));
        let grown =
            |pixels: u32, side: f64| (f64::from(pixels) * (side + added) / side).round() as u32;
        Self {
            width: grown(self.width, paper.width),
            height: grown(self.height, paper.height),
            paper: (added > 0.0)
                .then(|| paper + Size::new(added, added))
                .or(self.paper),
            slug,
            bleed,
            ..self
        }
    }

    pub fn millimetres(self) -> Size {
        self.paper.unwrap_or(self.size() * (MM_PER_INCH / self.dpi))
    }
}
