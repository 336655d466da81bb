//! Page sizes and margins.

use crate::base::term::{DPI, MARGIN, SIZE};
use kurbo::Size;

use super::number;
use crate::base::{Result, grouped, quoted, refuse};
use crate::scene::{MM_PER_INCH, Page, SCREEN_DPI};

pub const MAX_SIDE: u32 = 60_000;
pub const MAX_PIXELS: u64 = 2_000_000_000;
const PRINT_DPI: f64 = 300.0;

/// Upright, in millimetres.
pub const PAPERS: [(&str, [f64; 2]); 10] = [
    ("A0", [841.0, 1189.0]),
    ("A1", [594.0, 841.0]),
    ("A2", [420.0, 594.0]),
    ("A3", [297.0, 420.0]),
    ("A4", [210.0, 297.0]),
    ("A5", [148.0, 210.0]),
    ("A6", [105.0, 148.0]),
    ("letter", [215.9, 279.4]),
    ("legal", [215.9, 355.6]),
    ("tabloid", [279.4, 431.8]),
];

/// Each unit in millimetres.
const UNITS: [(&str, f64); 7] = [
    ("mm", 1.0),
    ("cm", 10.0),
    ("inches", MM_PER_INCH),
    ("inch", MM_PER_INCH),
    ("in", MM_PER_INCH),
    ("\"", MM_PER_INCH),
    ("pt", MM_PER_INCH / 72.0),
];

/// The number, and the millimetres in its unit if it has one.
fn with_unit(length: &str) -> (&str, Option<f64>) {
    let measured = UNITS
        .iter()
        .find_map(|&(unit, mm)| Some((length.strip_suffix(unit)?, Some(mm))));
    measured.unwrap_or((length, None))
}

#[derive(Clone, Debug, PartialEq)]
pub struct PageSize {
    pub typed: String,
    /// In millimetres if `on_paper`, and otherwise in pixels.
    size: Size,
    on_paper: bool,
}

impl PageSize {
    pub fn pixels(width: u32, height: u32) -> Self {
        Self {
            typed: format!("{width}x{height}"),
            size: Size::new(width.into(), height.into()),
            on_paper: false,
        }
    }

    pub fn read(typed: &str) -> Result<Self> {
        let typed = typed.trim();
        if let Some(&(name, [width, height])) = PAPERS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(typed))
        {
            return Ok(Self {
                typed: name.to_owned(),
                size: Size::new(width, height),
                on_paper: true,
            });
        }
        let sides = number::sides(typed);
        let [(width, width_unit), (height, height_unit)] =
            [with_unit(&sides[0]), with_unit(&sides[1])];
        let size = match height_unit.or(width_unit) {
            Some(unit) => {
                let length = |number, own: Option<f64>| {
                    number::decimal(number)
                        .map(|n| n * own.unwrap_or(unit))
                        .filter(|mm| (1.0..=20_000.0).contains(mm))
                };
                let size = length(width, width_unit).zip(length(height, height_unit));
                size.map(|size| Self {
                    typed: typed.to_owned(),
                    size: size.into(),
                    on_paper: true,
                })
            }
            None => {
                let pixels = |side: &str| {
                    number::count(side.trim_end_matches("px"), 1..=MAX_SIDE.into()).ok()
                };
                // "4k" means 3840x2160 to most people, so it is not taken as a square of 4,000.
                let both = pixels(width)
                    .zip(pixels(height))
                    .filter(|_| !(typed.len() < 4 && width.ends_with('k')));
                both.map(|(width, height)| Self::pixels(width as u32, height as u32))
            }
        };
        match size {
            Some(size) => Ok(size),
            None => refuse!(
                "{} is not a size; give pixels from 1 to the limit of {} a side (1200x1200), a paper (A0 to A6, letter, legal, tabloid), or lengths from 1 mm to 20 m (50x70cm, 18x24in)",
                quoted(typed),
                grouped(MAX_SIDE)
            ),
        }
    }

    /// Whether it says which side runs across, as a paper's name does not.
    pub fn has_orientation(&self) -> bool {
        PAPERS.iter().all(|paper| paper.0 != self.typed)
    }

    pub fn is_square(&self) -> bool {
        self.size.width == self.size.height
    }

    fn turned(&self, landscape: bool) -> Size {
        if landscape {
            Size::new(self.size.max_side(), self.size.min_side())
        } else {
            self.size
        }
    }

    /// Width over height. It is rounded, so that the sizes of a paper series, which differ by their
    /// rounding to whole millimetres, all give one walk.
    pub fn aspect(&self, landscape: bool) -> f64 {
        let size = self.turned(landscape);
        let long = size.max_side() / size.min_side();
        let long = if (long - std::f64::consts::SQRT_2).abs() < 0.006 {
            std::f64::consts::SQRT_2
        } else {
            (long * 1000.0).round() / 1000.0
        };
        if size.width >= size.height {
            long
        } else {
            1.0 / long
        }
    }

    pub fn page(&self, landscape: bool, dpi: Option<u64>) -> Result<Page> {
        let size = self.turned(landscape);
        let resolution = dpi.map_or(if self.on_paper { PRINT_DPI } else { SCREEN_DPI }, |dpi| {
            dpi as f64
        });
        let pixels = if self.on_paper {
            (size * (resolution / MM_PER_INCH)).round()
        } else {
            size
        };
        if pixels.max_side() > f64::from(MAX_SIDE) || pixels.area() > MAX_PIXELS as f64 {
            refuse!(
                "{SIZE} {} is {}x{} pixels, over the limit of {} a side and {} megapixels; use a smaller {SIZE} or {DPI}",
                self.typed,
                pixels.width,
                pixels.height,
                grouped(MAX_SIDE),
                grouped(MAX_PIXELS / 1_000_000)
            );
        }
        let paper = if self.on_paper {
            Some(size)
        } else {
            dpi.map(|_| size * (MM_PER_INCH / resolution))
        };
        Ok(Page {
            width: (pixels.width as u32).max(1),
            height: (pixels.height as u32).max(1),
            dpi: resolution,
            paper,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Margin {
    /// Of the page's shorter side.
    Percent(f64),
    Pixels(f64),
    Millimetres(f64),
}

impl Margin {
    const USUAL_PERCENT: f64 = 7.0;
    pub const USUAL: Self = Self::Percent(Self::USUAL_PERCENT);
    const MOST: f64 = 0.45;

    pub fn read(typed: &str) -> Result<Self> {
        let lower = typed.trim().to_lowercase();
        let (digits, unit) = with_unit(&lower);
        let value = number::decimal(digits.trim_end_matches("px").trim_end_matches('%'))
            .filter(|value| (0.0..1e6).contains(value));
        let tidy = |value: f64| (value.abs() * 1e6).round() / 1e6;
        let margin = value.map(|value| match unit {
            Some(mm) => Self::Millimetres(tidy(value * mm)),
            None if lower.ends_with('%') => Self::Percent(tidy(value)),
            None if value < 1.0 && !lower.ends_with("px") => Self::Percent(tidy(value * 100.0)),
            None => Self::Pixels(tidy(value)),
        });
        match margin {
            Some(margin) if !matches!(margin, Self::Percent(percent) if percent > 100.0 * Self::MOST) => {
                Ok(margin)
            }
            _ => refuse!(
                "{} is not a margin; give from 0% to 45% of the shorter side (7% or 0.07), or a length (80px, 20mm, 1in)",
                quoted(typed)
            ),
        }
    }

    /// The side, on a screen, that has as much room inside this margin as `side` has inside the usual one.
    pub fn widened(self, side: f64) -> f64 {
        let room = side * (1.0 - 2.0 * Self::USUAL_PERCENT / 100.0);
        side.max(match self {
            Self::Percent(percent) => room / (1.0 - 2.0 * percent / 100.0),
            Self::Pixels(pixels) => room + 2.0 * pixels,
            Self::Millimetres(mm) => room + 2.0 * mm * SCREEN_DPI / MM_PER_INCH,
        })
    }

    pub fn pixels(self, page: Page) -> Result<f64> {
        let shorter = page.size().min_side();
        let pixels = match self {
            Self::Percent(percent) => shorter * percent / 100.0,
            Self::Pixels(pixels) => pixels,
            Self::Millimetres(mm) => mm * page.dpi / MM_PER_INCH,
        };
        if pixels > Self::MOST * shorter + 1e-6 {
            refuse!(
                "{MARGIN} {self} leaves no room on a {}x{} page; use from 0% to 45% of its shorter side",
                page.width,
                page.height
            );
        }
        Ok(pixels)
    }
}

impl std::fmt::Display for Margin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Percent(percent) => write!(f, "{percent}%"),
            Self::Pixels(pixels) => write!(f, "{pixels}px"),
            Self::Millimetres(mm) => write!(f, "{mm}mm"),
        }
    }
}
