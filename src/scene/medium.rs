//! The role of a mark, and how each role is drawn on a screen and by a pen. A style draws its picture in one way, and
//! this module decides everything that a pen does differently.

use super::color::Color;
use super::page::Page;

/// The default width of a pen, in millimetres.
pub const PEN_MILLIMETRES: f64 = 0.35;
/// A line of at most this opacity, from 0 to 1, is only a guide, which a pen leaves out.
const MAX_GUIDE_OPACITY: f64 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Letter,
    Arrow,
    Link,
    /// The broad band behind the letters of a ribbon.
    Band,
    Caption,
    /// Any other part of the picture.
    Figure,
    /// A tint, or a fill that hides what is under it. A pen can draw neither.
    Wash,
    /// Lines that stand in for a wash or a broad stroke, and so are only for a pen.
    Hatching,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// A screen, or any print that can show tones.
    Screen,
    /// A plotter's pen of this width in millimetres, which draws only the palette's colours and cannot mix them.
    Pen(f64),
}

impl Medium {
    pub fn is_pen(self) -> bool {
        self != Self::Screen
    }

    /// The pen's width in millimetres, or `None` on a screen.
    pub fn pen(self) -> Option<f64> {
        match self {
            Self::Screen => None,
            Self::Pen(width) => Some(width),
        }
    }

    /// The spacing of hatching relative to that for the default pen. It is 1 on a screen.
    pub fn hatch_scale(self) -> f64 {
        self.pen().map_or(1.0, |width| width / PEN_MILLIMETRES)
    }

    /// Whether marks of this role are drawn in this medium.
    pub fn takes(self, role: Role) -> bool {
        match self {
            Self::Pen(_) => role != Role::Wash,
            Self::Screen => role != Role::Hatching,
        }
    }

    /// The pen's width in the page's pixels. Every line has this width, and filled shapes are outlined with it.
    pub fn line_width(self, page: Page) -> Option<f64> {
        self.pen()
            .map(|width| width * page.size().width / page.millimetres().width)
    }

    /// `mixture` on a screen, and `color` for a pen, which cannot mix colours.
    pub fn mixed(self, color: Color, mixture: Color) -> Color {
        if self.is_pen() { color } else { mixture }
    }

    /// `color` at an opacity of `strength`. A pen draws a line either in full or, if the line is faint, not at all.
    pub fn faded(self, color: Color, strength: f64) -> Color {
        self.mixed(
            color.faded(f64::from(strength > MAX_GUIDE_OPACITY)),
            color.faded(strength),
        )
    }

    /// The colour at `along`, from 0 to 1, in a gradient through `colors`. A pen gets equal steps of the plain colours.
    pub fn gradient(self, colors: &[Color], along: f64) -> Color {
        let last = colors.len() - 1;
        let position = along.clamp(0.0, 1.0) * last as f64;
        let interpolated = colors[position as usize]
            .mix(colors[(position as usize + 1).min(last)], position.fract());
        self.mixed(
            colors[((along * colors.len() as f64) as usize).min(last)],
            interpolated,
        )
    }
}
