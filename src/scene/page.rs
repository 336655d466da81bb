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
}

impl Page {
    pub fn size(self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    pub fn rect(self) -> Rect {
        self.size().to_rect()
    }

    pub fn millimetres(self) -> Size {
        self.paper.unwrap_or(self.size() * (MM_PER_INCH / self.dpi))
    }
}
