//! A page's margins, and lengths such as its bleed.

use kurbo::Insets;

use super::size::with_unit;
use super::{Kind, number};
use crate::base::setting_name::MARGIN;
use crate::base::{Result, quoted, refuse};
use crate::input::Reader;
use crate::scene::{MM_PER_INCH, Page, SCREEN_DPI};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Margin {
    /// A percentage of the page's shorter side.
    Percent(f64),
    Pixels(f64),
    Millimetres(f64),
}

impl Margin {
    const DEFAULT_PERCENT: f64 = 7.0;
    /// The largest margin, as a share of the page's shorter side.
    const MAX_SHARE: f64 = 0.45;

    fn read(typed: &str) -> Result<Self> {
        let lower = typed.trim().to_lowercase();
        let (digits, unit) = with_unit(&lower);
        let value = number::decimal(digits.trim_end_matches("px").trim_end_matches('%'))
            .filter(|value| (0.0..1e6).contains(value));

        let margin = value.map(|value| match unit {
            Some(mm) => Self::Millimetres(rounded(value * mm)),
            None if lower.ends_with('%') => Self::Percent(rounded(value)),
            None if value < 1.0 && !lower.ends_with("px") => Self::Percent(rounded(value * 100.0)),
            None => Self::Pixels(rounded(value)),
        });
        match margin {
            Some(margin) if !matches!(margin, Self::Percent(percent) if percent > 100.0 * Self::MAX_SHARE) => {
                Ok(margin)
            }
            _ => refuse!(
                "{} is not a margin; give from 0% to 45% of the shorter side (7% or 0.07), or a length (80px, 20mm, 1in)",
                quoted(typed)
            ),
        }
    }

    /// The side of a page, in screen pixels, that has as much room inside this margin as a page of `side` pixels has inside the
    /// default margin. It is never less than `side`.
    fn widened(self, side: f64) -> f64 {
        let room = side * (1.0 - 2.0 * Self::DEFAULT_PERCENT / 100.0);
        side.max(match self {
            Self::Percent(percent) => room / (1.0 - 2.0 * percent / 100.0),
            Self::Pixels(pixels) => room + 2.0 * pixels,
            Self::Millimetres(mm) => room + 2.0 * mm * SCREEN_DPI / MM_PER_INCH,
        })
    }

    fn pixels(self, page: Page) -> Result<f64> {
        let shorter = page.size().min_side();
        let pixels = match self {
            Self::Percent(percent) => shorter * percent / 100.0,
            Self::Pixels(pixels) => pixels,
            Self::Millimetres(mm) => mm * page.dpi / MM_PER_INCH,
        };
        if pixels > Self::MAX_SHARE * shorter + 1e-6 {
            refuse!(
                "{MARGIN} {self} leaves no room on a {}x{} page; use from 0% to 45% of its shorter side",
                page.width,
                page.height
            );
        }
        Ok(pixels)
    }
}

/// Rounds to six decimal places, which removes floating-point noise, and drops the sign of -0.
fn rounded(value: f64) -> f64 {
    (value.abs() * 1e6).round() / 1e6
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

/// The top, right, bottom and left margins.
#[derive(Clone, Copy)]
pub struct Margins([Margin; 4]);

impl Margins {
    pub const DEFAULT: Self = Self([Margin::Percent(Margin::DEFAULT_PERCENT); 4]);

    pub fn is_even(self) -> bool {
        self.0.iter().all(|side| *side == self.0[0])
    }

    pub fn are_shares(self) -> bool {
        self.0.iter().all(|side| matches!(side, Margin::Percent(_)))
    }

    /// The same margins as percentages of this page, so that they scale with the page.
    pub fn as_shares(self, page: Page) -> Result<Self> {
        let share = |margin: Margin| -> Result<Margin> {
            Ok(Margin::Percent(rounded(
                100.0 * margin.pixels(page)? / page.size().min_side(),
            )))
        };
        let [top, right, bottom, left] = self.0.map(share);
        Ok(Self([top?, right?, bottom?, left?]))
    }

    pub fn widened(self, side: f64) -> f64 {
        self.0
            .into_iter()
            .map(|margin| margin.widened(side))
            .fold(side, f64::max)
    }

    pub fn pixels(self, page: Page) -> Result<Insets> {
        let [top, right, bottom, left] = self.0.map(|margin| margin.pixels(page));
        Ok(Insets::new(left?, top?, right?, bottom?))
    }
}

impl Kind for Margins {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        // One margin may have a space before its unit, or a decimal comma.
        if let Ok(margin) = Margin::read(typed) {
            return Ok(Self([margin; 4]));
        }
        let parts: Vec<&str> = match typed.trim().contains(char::is_whitespace) {
            true => typed
                .split_whitespace()
                .map(|part| part.trim_end_matches(','))
                .collect(),
            false => typed.split(',').collect(),
        };
        Ok(Self(
            match parts
                .into_iter()
                .map(Margin::read)
                .collect::<Result<Vec<_>>>()?[..]
            {
                [vertical, horizontal] => [vertical, horizontal, vertical, horizontal],
                [top, horizontal, bottom] => [top, horizontal, bottom, horizontal],
                [top, right, bottom, left] => [top, right, bottom, left],
                _ => refuse!(
                    "{} is not from one to four margins; give them from the top, clockwise",
                    quoted(typed)
                ),
            },
        ))
    }

    fn show(margins @ Self(sides): &Self) -> String {
        match margins.is_even() {
            true => sides[0].to_string(),
            false => sides.map(|side| side.to_string()).join(" "),
        }
    }
}

/// A length in millimetres, from `MIN` to `MAX` hundredths of a millimetre. It must be typed with a unit, because a bare number
/// means pixels elsewhere.
pub struct Length<const MIN: u32, const MAX: u32>;

impl<const MIN: u32, const MAX: u32> Kind for Length<MIN, MAX> {
    type Value = f64;

    fn read(typed: &str, _: &mut Reader) -> Result<f64> {
        let [least, most] = [MIN, MAX].map(|limit| f64::from(limit) / 100.0);
        match Margin::read(typed) {
            Ok(Margin::Millimetres(length)) if (least..=most).contains(&length) => Ok(length),
            Ok(Margin::Percent(0.0)) if MIN == 0 => Ok(0.0),
            _ => refuse!(
                "{} is not a length from {least}mm to {most}mm; give one with its unit, such as 3mm or 0.125in",
                quoted(typed)
            ),
        }
    }

    fn show(length: &f64) -> String {
        format!("{length}mm")
    }
}
