//! What a mark is for, and what becomes of it on a screen and under a pen. Art draws every picture
//! once, and all that a pen does differently is settled here.

use super::color::Color;
use super::page::Page;

pub const PEN_MILLIMETRES: f64 = 0.35;
/// Lines of up to this strength are only guides, which a pen leaves out.
const FAINT: f64 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Letter,
    Arrow,

    Link,
    /// Where a link widens to carry a tone, which a pen cannot do.
    Swell,
    Band,
    Caption,
    /// Any other part of the picture.
    Figure,
    /// A tone, or paint that hides what is under it. A pen can do neither.
    Wash,
    /// Lines that stand in for a wash or a broad stroke, and so are only for a pen.
    Hatching,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// Or any print that has tones.
    Screen,
    /// Strokes of so many millimetres, in the palette's own colours and no mixtures.
    Pen(f64),
}

impl Medium {
    pub fn is_pen(self) -> bool {
        self != Self::Screen
    }

    /// The width of its pen, in millimetres.
    pub fn pen(self) -> Option<f64> {
        match self {
            Self::Screen => None,
            Self::Pen(width) => Some(width),
        }
    }

    /// How much further apart hatching lies than with the usual pen.
    pub fn coarseness(self) -> f64 {
        self.pen().map_or(1.0, |width| width / PEN_MILLIMETRES)
    }

    pub fn takes(self, role: Role) -> bool {
        match self {
            Self::Pen(_) => !matches!(role, Role::Wash | Role::Swell),
            Self::Screen => role != Role::Hatching,
        }
    }

    /// The width that every line has, in the page's pixels. A pen goes round what would be filled.
    pub fn line_width(self, page: Page) -> Option<f64> {
        self.pen()
            .map(|width| width * page.size().width / page.millimetres().width)
    }

    /// `color`, or `mixture` where that can be had.
    pub fn mixed(self, color: Color, mixture: Color) -> Color {
        if self.is_pen() { color } else { mixture }
    }

    pub fn faded(self, color: Color, strength: f64) -> Color {
        self.mixed(
            color.faded(f64::from(strength > FAINT)),
            color.faded(strength),
        )
    }

    /// Colours as a gradient, for `along` from 0 to 1.
    pub fn gradient(self, colors: &[Color], along: f64) -> Color {
        let last = colors.len() - 1;
        let place = along.clamp(0.0, 1.0) * last as f64;
        let between =
            colors[place as usize].mix(colors[(place as usize + 1).min(last)], place.fract());
        self.mixed(
            colors[((along * colors.len() as f64) as usize).min(last)],
            between,
        )
    }
}
