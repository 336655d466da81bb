//! The page's size, in pixels and on paper.

use kurbo::{Rect, Size};

pub const MM_PER_INCH: f64 = 25.4;
/// The size of a pixel in CSS, and so in SVG.
pub const SCREEN_DPI: f64 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Page {
    pub width: u32,
    pub height: u32,
    pub dpi: f64,
    /// The exact size in millimetres, if the user meant the page for paper.
    pub paper: Option<Size>,
    /// In millimetres from its edge inwards: the strip that holds crop marks, and then the bleed. Both are cut off.
    pub slug: f64,
    pub bleed: f64,
}

impl Page {
    pub fn size(self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    pub fn rect(self) -> Rect {
        self.size().to_rect()
    }

    /// The part that is more than so many millimetres from its edge.
    pub fn inside(self, millimetres: f64) -> Rect {
        let paper = self.millimetres();
        self.rect().inflate(
            -millimetres * self.size().width / paper.width,
            -millimetres * self.size().height / paper.height,
        )
    }

    /// What is left after cutting.
    pub fn trimmed(self) -> Rect {
        self.inside(self.slug + self.bleed)
    }

    /// A larger page, from which this one is to be cut.
    pub fn surrounded(self, bleed: f64, slug: f64) -> Self {
        let (paper, more) = (self.millimetres(), 2.0 * (bleed + slug));
        let grown =
            |pixels: u32, side: f64| (f64::from(pixels) * (side + more) / side).round() as u32;
        Self {
            width: grown(self.width, paper.width),
            height: grown(self.height, paper.height),
            paper: (more > 0.0)
                .then(|| paper + Size::new(more, more))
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
