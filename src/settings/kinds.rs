//! The kinds of value that parameters take: how each is typed, shown, saved and offered in the studio.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use kurbo::{Point, Rect};

use super::size::{PAPERS, PageSize};
use super::{Control, Kind, number};
use crate::base::{
    Choice, Error, Grid, MAX_CELLS, MAX_GRID_CELLS, Result, quoted, refuse, with_commas,
};
use crate::input::Reader;
use crate::palette;
use crate::picture::Crop;
use crate::scene::Color;
use crate::solve::{Place, Start};
use crate::text::without_hidden;

pub struct Switch;

impl Kind for Switch {
    type Value = bool;
    const RESETS: &[&str] = &["auto", "false"];

    fn read(typed: &str, _: &mut Reader) -> Result<bool> {
        match typed.trim().to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => refuse!("{} is neither true nor false", quoted(typed)),
        }
    }

    fn show(value: &bool) -> String {
        value.to_string()
    }

    fn control() -> Control {
        Control::Switch
    }
}

pub struct OneOf<T>(PhantomData<T>);

impl<T: Choice> Kind for OneOf<T> {
    type Value = T;

    fn read(typed: &str, _: &mut Reader) -> Result<T> {
        T::named(typed)
    }

    fn show(value: &T) -> String {
        value.name().to_owned()
    }

    fn control() -> Control {
        Control::Choice(T::names())
    }
}

/// A whole number from `MIN` to `MAX`.
pub struct Count<const MIN: u64, const MAX: u64>;

impl<const MIN: u64, const MAX: u64> Kind for Count<MIN, MAX> {
    type Value = u64;

    fn read(typed: &str, _: &mut Reader) -> Result<u64> {
        number::count(typed, MIN..=MAX)
    }

    fn show(value: &u64) -> String {
        value.to_string()
    }
}

/// A share from `MIN` percent up to 1.
pub type Share<const MIN: u16> = Factor<MIN, 100>;

/// A multiple of the default, from `MIN` to `MAX` percent.
pub struct Factor<const MIN: u16, const MAX: u16>;

impl<const MIN: u16, const MAX: u16> Factor<MIN, MAX> {
    const ALLOWED: RangeInclusive<f64> = MIN as f64 / 100.0..=MAX as f64 / 100.0;
}

impl<const MIN: u16, const MAX: u16> Kind for Factor<MIN, MAX> {
    type Value = f64;

    fn read(typed: &str, _: &mut Reader) -> Result<f64> {
        number::share(typed, Self::ALLOWED)
    }

    fn show(value: &f64) -> String {
        value.to_string()
    }

    fn control() -> Control {
        Control::Slider(Self::ALLOWED)
    }
}

pub struct AnyText;

impl Kind for AnyText {
    type Value = Arc<str>;
    const RESETS: &[&str] = &[];

    fn read(typed: &str, _: &mut Reader) -> Result<Arc<str>> {
        Ok(typed.into())
    }

    fn show(value: &Arc<str>) -> String {
        value.to_string()
    }

    fn control() -> Control {
        Control::Paragraph
    }
}

/// A list of seeds, which is never empty and has no duplicates.
pub struct Seeds;

impl Seeds {
    const MAX_COUNT: u64 = 10_000;

    fn range(typed: &str) -> Option<RangeInclusive<u64>> {
        let (first, last) = typed
            .split_once("..=")
            .or(typed.split_once(".."))
            .or(typed.split_once('-'))?;
        let [first, last] = [first, last].map(|end| number::count(end, 0..=u64::MAX).ok());
        Some(first?..=last?)
            .filter(|range| !range.is_empty() && range.end() - range.start() < Self::MAX_COUNT)
    }
}

impl Kind for Seeds {
    type Value = Vec<u64>;

    fn read(typed: &str, _: &mut Reader) -> Result<Vec<u64>> {
        let part = |part: &str| {
            Self::range(part).or(number::count(part, 0..=u64::MAX)
                .ok()
                .map(|seed| seed..=seed))
        };
        // The whole text is tried as one range first, because a comma in a range is a thousands separator.
        let parts: Option<Vec<_>> = Self::range(typed)
            .map(|range| vec![range])
            .or_else(|| typed.split(',').map(part).collect());
        let mut seen = BTreeSet::new();
        let seeds = parts
            .into_iter()
            .flatten()
            .flatten()
            .filter(|&seed| seen.insert(seed));
        let seeds: Vec<u64> = seeds.take(Self::MAX_COUNT as usize + 1).collect();
        if !(1..=Self::MAX_COUNT).contains(&(seeds.len() as u64)) {
            refuse!(
                "{} is not a range or a list of 1 to {} seeds; write the lower first, as in 1..36, or 3,18,26",
                quoted(typed),
                with_commas(Self::MAX_COUNT)
            );
        }
        Ok(seeds)
    }

    fn show(seeds: &Vec<u64>) -> String {
        let runs = seeds.chunk_by(|&seed, &next| seed.checked_add(1) == Some(next));
        let run = |run: &[u64]| match run {
            [first, .., last] => format!("{first}..{last}"),
            _ => run[0].to_string(),
        };
        // The space keeps 1,200..300 from being read as one range.
        runs.map(run).collect::<Vec<_>>().join(", ")
    }
}

impl Kind for Grid {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        const MAX_AREA: u64 = MAX_GRID_CELLS as u64;
        match number::sides(typed).map(|side| number::count(&side, 1..=MAX_CELLS as u64)) {
            [Ok(cols), Ok(rows)] if cols * rows <= MAX_AREA => Ok(Self {
                cols: cols as u32,
                rows: rows as u32,
            }),
            _ => refuse!(
                "{} is not a grid; write COLSxROWS, as in 15x15, from 1x1 to the limit of {} a side and {} cells",
                quoted(typed),
                with_commas(MAX_CELLS),
                with_commas(MAX_AREA)
            ),
        }
    }

    fn show(value: &Self) -> String {
        value.to_string()
    }
}

impl Kind for Start {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        match typed.split_once(',') {
            Some((x, y)) => {
                let [x, y] = [x, y].map(|at| number::count(at, 0..=MAX_CELLS as u64));
                Ok(Self::At([x? as u32, y? as u32]))
            }
            None => Place::named(typed)
                .map(Self::Named)
                .map_err(|error| Error::input(format!("{error}, or X,Y"))),
        }
    }

    fn show(value: &Self) -> String {
        value.to_string()
    }

    fn control() -> Control {
        Control::Line(Place::names())
    }
}

impl Kind for PageSize {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        Self::read(typed)
    }

    fn show(value: &Self) -> String {
        value.typed.clone()
    }

    fn control() -> Control {
        Control::Line(
            ["1200x1200", "1920x1080", "50x70cm"]
                .into_iter()
                .chain(PAPERS.map(|paper| paper.0))
                .collect(),
        )
    }
}

/// A few lines of text. On the command line, the flag is repeated for each line.
pub struct Lines;

impl Kind for Lines {
    type Value = Arc<str>;
    const RESETS: &[&str] = &[""];

    fn read(typed: &str, _: &mut Reader) -> Result<Arc<str>> {
        const MAX_CHARS: usize = 1000;
        if typed.chars().nth(MAX_CHARS).is_some() {
            refuse!(
                "it is over the limit of {} characters; shorten it",
                with_commas(MAX_CHARS)
            );
        }
        Ok(without_hidden(typed).into())
    }

    fn show(value: &Arc<str>) -> String {
        value.to_string()
    }

    fn control() -> Control {
        Control::Paragraph
    }
}

pub struct Seconds;

impl Kind for Seconds {
    type Value = f64;

    fn read(typed: &str, _: &mut Reader) -> Result<f64> {
        const MAX_SECONDS: f64 = 400.0;
        let lower = typed.trim().to_lowercase();
        let (digits, unit) = lower
            .strip_suffix("ms")
            .map_or((lower.strip_suffix('s').unwrap_or(&lower), 1.0), |digits| {
                (digits, 1000.0)
            });
        match number::decimal(digits.trim()).map(|count| count / unit) {
            Some(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => Ok(seconds.abs()),
            _ => refuse!(
                "{} is not a time of up to {MAX_SECONDS} seconds; write it as 6s, 1.5s or 500ms",
                quoted(typed)
            ),
        }
    }

    fn show(seconds: &f64) -> String {
        format!("{seconds}s")
    }
}

/// An opaque colour.
impl Kind for Color {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        match palette::one_color(typed)? {
            color @ Self { alpha: 255, .. } => Ok(color),
            _ => refuse!("{} is transparent; use an opaque colour", quoted(typed)),
        }
    }

    fn show(value: &Self) -> String {
        value.to_string()
    }
}

/// An opaque colour, or `None` for transparent.
pub struct Background;

impl Kind for Background {
    type Value = Option<Color>;

    fn read(typed: &str, _: &mut Reader) -> Result<Option<Color>> {
        match palette::one_color(if typed.eq_ignore_ascii_case("none") {
            "transparent"
        } else {
            typed
        })? {
            Color { alpha: 0, .. } => Ok(None),
            color @ Color { alpha: 255, .. } => Ok(Some(color)),
            _ => refuse!(
                "{} is partly transparent; use an opaque colour, or 'transparent'",
                quoted(typed)
            ),
        }
    }

    fn show(value: &Option<Color>) -> String {
        value.map_or("transparent".to_owned(), |color| color.to_string())
    }

    fn control() -> Control {
        Control::Line(vec!["transparent", "white", "black"])
    }
}

/// A point in a picture, in shares of its width and height.
impl Kind for Point {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        match typed
            .split_once(',')
            .map(|(x, y)| [x, y].map(|share| number::share(share, 0.0..=1.0)))
        {
            Some([Ok(x), Ok(y)]) => Ok(Self::new(x, y)),
            _ => refuse!(
                "{} is not a place in the picture; write shares of its width and height from the top left, as in 0.5,0.3 or 50%,30%",
                quoted(typed)
            ),
        }
    }

    fn show(value: &Self) -> String {
        format!("{},{}", value.x, value.y)
    }
}

impl Kind for Crop {
    type Value = Self;
    const RESETS: &[&str] = &[""];

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        let shares: Result<Vec<f64>> = typed
            .split(',')
            .map(|share| number::share(share, 0.0..=1.0))
            .collect();
        match (typed.trim().to_lowercase().as_str(), shares.as_deref()) {
            ("auto", _) => Ok(Self::Auto),
            ("none", _) => Ok(Self::None),
            // The sums may pass 1 by the rounding of two decimal places.
            (_, Ok(&[x, y, width, height]))
                if width.min(height) >= 0.01
                    && (x + width).max(y + height) <= 1.011
                    && x.max(y) <= 0.99 =>
            {
                Ok(Self::Exactly(Rect::new(
                    x,
                    y,
                    (x + width).min(1.0),
                    (y + height).min(1.0),
                )))
            }
            _ => refuse!(
                "{} is not a part of the photo; write auto, none, or X,Y,W,H as shares of its width and height from the top \
left, as in 0.25,0.1,0.5,0.6",
                quoted(typed)
            ),
        }
    }

    fn show(value: &Self) -> String {
        match *value {
            Self::Auto => "auto".to_owned(),
            Self::None => "none".to_owned(),
            Self::Exactly(area) => [area.x0, area.y0, area.width(), area.height()]
                .map(|share| ((share * 1e6).round() / 1e6).to_string())
                .join(","),
        }
    }

    fn control() -> Control {
        Control::Line(vec!["auto", "none"])
    }
}

/// A colour, or a share of the way from the background to the palette's first colour.
#[derive(Clone, Copy)]
pub enum Tint {
    Color(Color),
    Share(f64),
}

impl Kind for Tint {
    type Value = Self;
    const RESETS: &[&str] = &["auto", "none"];

    fn read(typed: &str, reader: &mut Reader) -> Result<Self> {
        if typed.trim_end().ends_with('%') {
            number::share(typed, 0.0..=1.0).map(Self::Share)
        } else {
            <Color as Kind>::read(typed, reader).map(Self::Color)
        }
    }

    fn show(value: &Self) -> String {
        match value {
            Self::Color(color) => color.to_string(),
            Self::Share(share) => format!("{}%", (share * 1e6).round() / 1e4),
        }
    }

    fn control() -> Control {
        Control::Line(vec!["8%", "16%", "100%"])
    }
}
