//! Page sizes.

use kurbo::Size;

use super::number;
use crate::base::setting_name::{DPI, SIZE};
use crate::base::{Result, quoted, refuse, with_commas};
use crate::scene::{MM_PER_INCH, Page, SCREEN_DPI};

pub const MAX_SIDE: u32 = 60_000;
pub const MAX_PIXELS: u64 = 2_000_000_000;
const PRINT_DPI: f64 = 300.0;
/// A size with no unit and at most this many pixels a side was more likely meant as inches or centimetres.
const MAX_SUSPECT_SIDE: f64 = 100.0;
/// The equivalent of [`MAX_SUSPECT_SIDE`] for a square page, in pixels.
const MAX_SUSPECT_SQUARE_SIDE: f64 = 30.0;
/// When a paper's resolution is lowered to fit the pixel limits, its sides take this share of the limits, which leaves room for a
/// bleed.
const LIMIT_SHARE: f64 = 0.9;

/// Each paper's name, and its portrait width and height in millimetres.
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

/// Each unit's suffix, and its length in millimetres.
const UNITS: [(&str, f64); 7] = [
    ("mm", 1.0),
    ("cm", 10.0),
    ("inches", MM_PER_INCH),
    ("inch", MM_PER_INCH),
    ("in", MM_PER_INCH),
    ("\"", MM_PER_INCH),
    ("pt", MM_PER_INCH / 72.0),
];

/// Splits a length into its number and, if it has a unit, the unit's length in millimetres.
pub(super) fn with_unit(length: &str) -> (&str, Option<f64>) {
    let measured = UNITS
        .iter()
        .find_map(|&(unit, mm)| Some((length.strip_suffix(unit)?, Some(mm))));
    measured.unwrap_or((length, None))
}

#[derive(Clone, Debug, PartialEq)]
pub struct PageSize {
    pub typed: String,
    /// The size in millimetres if `on_paper` is set, and otherwise in pixels.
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
                // Most people mean 3840x2160 by "4k", so it is not read as a square of 4,000 pixels.
                let both = pixels(width)
                    .zip(pixels(height))
                    .filter(|_| !(typed.len() < 4 && width.ends_with('k')));
                both.map(|(width, height)| Self::pixels(width as u32, height as u32))
            }
        };
        match size {
            Some(size) => Ok(size),
            None => refuse!(
                "{} is not a size; give pixels from 1 to the limit of {} a side (1200x1200), \
                 a paper (A0 to A6, letter, legal, tabloid), or lengths from 1 mm to 20 m (50x70cm, 18x24in)",
                quoted(typed),
                with_commas(MAX_SIDE)
            ),
        }
    }

    /// Whether the size says which side is horizontal, which a paper's name does not.
    pub fn has_orientation(&self) -> bool {
        PAPERS.iter().all(|paper| paper.0 != self.typed)
    }

    pub fn is_on_paper(&self) -> bool {
        self.on_paper
    }

    /// A warning if the size looks like a print size whose unit was left out.
    pub fn doubt(&self, typed: &str) -> Option<String> {
        let max_suspect_side = if self.is_square() {
            MAX_SUSPECT_SQUARE_SIDE
        } else {
            MAX_SUSPECT_SIDE
        };
        let (size, is_bare) = (
            &self.typed,
            !self.on_paper && !typed.to_lowercase().contains("px"),
        );
        (is_bare && self.size.max_side() <= max_suspect_side).then(|| {
            format!("{SIZE} {size} is in pixels; for a print write {size}in or {size}cm, and if pixels are meant, {size}px")
        })
    }

    pub fn is_square(&self) -> bool {
        self.size.width == self.size.height
    }

    fn oriented(&self, landscape: bool) -> Size {
        if landscape {
            Size::new(self.size.max_side(), self.size.min_side())
        } else {
            self.size
        }
    }

    /// The page's width over its height. The ratio is rounded so that all the sizes of a paper series, which differ by their
    /// rounding to whole millimetres, give the same walk.
    pub fn aspect(&self, landscape: bool) -> f64 {
        let size = self.oriented(landscape);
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

    fn resolution(&self, dpi: Option<u64>) -> f64 {
        dpi.map_or(if self.on_paper { PRINT_DPI } else { SCREEN_DPI }, |dpi| {
            dpi as f64
        })
    }

    fn in_pixels(&self, resolution: f64) -> Size {
        if self.on_paper {
            (self.size * (resolution / MM_PER_INCH)).round()
        } else {
            self.size
        }
    }

    /// Refuses a page of more pixels than can be drawn.
    pub fn check_pixels(&self, dpi: Option<u64>) -> Result<()> {
        let pixels = self.in_pixels(self.resolution(dpi));
        if oversize_factor(pixels) > 1.0 {
            refuse!(
                "{SIZE} {} is {}x{} pixels, over the limit of {} a side and {} megapixels; use a smaller {SIZE}{}",
                self.typed,
                pixels.width,
                pixels.height,
                with_commas(MAX_SIDE),
                with_commas(MAX_PIXELS / 1_000_000),
                match (self.on_paper, dpi) {
                    (true, None) => format!(" or {DPI}, or save an SVG or a PDF"),
                    (true, Some(_)) => format!(" or {DPI}"),
                    (false, _) => String::new(),
                }
            );
        }
        Ok(())
    }

    /// The page at this size. Paper that is too large for the default resolution gets a lower one, which does not affect vector
    /// output.
    pub fn page(&self, landscape: bool, dpi: Option<u64>) -> Result<Page> {
        let (size, mut resolution) = (self.oriented(landscape), self.resolution(dpi));
        let oversize_factor = oversize_factor(self.in_pixels(resolution));
        if !self.on_paper || dpi.is_some() {
            self.check_pixels(dpi)?;
        } else if oversize_factor > 1.0 {
            resolution = (LIMIT_SHARE * resolution / oversize_factor).floor();
        }
        let pixels = Self {
            size,
            ..self.clone()
        }
        .in_pixels(resolution);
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
            slug: 0.0,
            bleed: 0.0,
        })
    }
}

/// The factor by which a page's sides exceed the pixel limits. It is at most 1 for a page that fits.
fn oversize_factor(pixels: Size) -> f64 {
    (pixels.max_side() / f64::from(MAX_SIDE)).max((pixels.area() / MAX_PIXELS as f64).sqrt())
}
