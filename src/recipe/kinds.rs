//! The kinds of value that parameters take: how each is typed, shown, saved and offered in the studio.

use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::size::{Margin, PAPERS, PageSize};
use super::{number, packing};
use crate::base::{Choice, Error, Grid, MAX_CELLS, MAX_GRID_CELLS, Result, grouped, quoted, refuse};
use crate::duel::Spell;
use crate::input::{self, Reader};
use crate::palette::{self, Palette};
use crate::picture::{self, Silhouette};
use crate::scene::Color;
use crate::text::Font;
use crate::voyage::{self, Orders};
use crate::walk::{Place, Start};

/// How a parameter is offered, by the shell's completions and in the studio.
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the studio has sliders"))]
pub enum Control {
    Switch,
    Choice(Vec<&'static str>),
    Slider {
        range: RangeInclusive<f64>,
        usual: f64,
    },
    /// One line of text, with suggestions.
    Line(Vec<&'static str>),
    Paragraph,
    Swatches,
}

pub trait Kind {
    type Value: Clone;

    fn read(typed: &str, reader: &mut Reader) -> Result<Self::Value>;

    fn show(value: &Self::Value) -> String;

    fn control() -> Control {
        Control::Line(Vec::new())
    }

    fn save(value: &Self::Value) -> Json {
        Self::show(value).into()
    }

    /// A kind whose `read` opens files must override this: opening an artwork never reads other files.
    fn load(saved: &Json) -> Result<Self::Value> {
        Self::read(string(saved)?, &mut Reader::default())
    }
}

fn string(saved: &Json) -> Result<&str> {
    saved.as_str().ok_or_else(|| Error::input("a string is missing"))
}

pub struct Switch;

impl Kind for Switch {
    type Value = bool;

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

pub struct Count<const LEAST: u64, const MOST: u64>;

impl<const LEAST: u64, const MOST: u64> Kind for Count<LEAST, MOST> {
    type Value = u64;

    fn read(typed: &str, _: &mut Reader) -> Result<u64> {
        number::count(typed, LEAST..=MOST)
    }

    fn show(value: &u64) -> String {
        value.to_string()
    }
}

/// A share of up to 1. Its least and its usual value are given in percent.
pub struct Share<const LEAST: u8, const USUAL: u8>;

impl<const LEAST: u8, const USUAL: u8> Kind for Share<LEAST, USUAL> {
    type Value = f64;

    fn read(typed: &str, _: &mut Reader) -> Result<f64> {
        number::share(typed, f64::from(LEAST) / 100.0..=1.0)
    }

    fn show(value: &f64) -> String {
        value.to_string()
    }

    fn control() -> Control {
        Control::Slider { range: f64::from(LEAST) / 100.0..=1.0, usual: f64::from(USUAL) / 100.0 }
    }
}

pub struct Words;

impl Kind for Words {
    type Value = Arc<str>;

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

pub struct Seeds;

impl Kind for Seeds {
    type Value = RangeInclusive<u64>;

    fn read(typed: &str, _: &mut Reader) -> Result<Self::Value> {
        const MOST: u64 = 10_000;
        let ends = typed.split_once("..=").or(typed.split_once("..")).or(typed.split_once('-'));
        match ends.map(|(first, last)| [first, last].map(|end| number::count(end, 0..=u64::MAX))) {
            Some([Ok(first), Ok(last)]) if first <= last && last - first < MOST => Ok(first..=last),
            _ => refuse!(
                "{} is not a range of 1 to {} seeds; write the lower first, as in 1..36",
                quoted(typed),
                grouped(MOST)
            ),
        }
    }

    fn show(value: &Self::Value) -> String {
        format!("{}..{}", value.start(), value.end())
    }
}

impl Kind for Grid {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        const MOST: u64 = MAX_GRID_CELLS as u64;
        match number::sides(typed).map(|side| number::count(&side, 1..=MAX_CELLS as u64)) {
            [Ok(cols), Ok(rows)] if cols * rows <= MOST => Ok(Self { cols: cols as u32, rows: rows as u32 }),
            _ => refuse!(
                "{} is not a grid; write COLSxROWS, as in 15x15, from 1x1 to the limit of {} a side and {} cells",
                quoted(typed),
                grouped(MAX_CELLS),
                grouped(MOST)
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
            None => Place::named(typed).map(Self::Named).map_err(|error| Error::input(format!("{error}, or X,Y"))),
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
        Control::Line(["1200x1200", "1920x1080", "50x70cm"].into_iter().chain(PAPERS.map(|paper| paper.0)).collect())
    }
}

impl Kind for Margin {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        Self::read(typed)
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
        match palette::one_color(if typed.eq_ignore_ascii_case("none") { "transparent" } else { typed })? {
            Color { alpha: 0, .. } => Ok(None),
            color @ Color { alpha: 255, .. } => Ok(Some(color)),
            _ => refuse!("{} is partly transparent; use an opaque colour, or 'transparent'", quoted(typed)),
        }
    }

    fn show(value: &Option<Color>) -> String {
        value.map_or("transparent".to_owned(), |color| color.to_string())
    }

    fn control() -> Control {
        Control::Line(vec!["transparent", "white", "black"])
    }
}

impl Kind for Palette {
    type Value = Self;

    fn read(typed: &str, reader: &mut Reader) -> Result<Self> {
        Self::read(typed, reader)
    }

    fn show(value: &Self) -> String {
        value.name.clone().unwrap_or_else(|| value.colors.iter().map(Color::to_string).collect::<Vec<_>>().join(","))
    }

    fn control() -> Control {
        Control::Swatches
    }

    fn save(value: &Self) -> Json {
        let colors: Vec<String> = value.colors.iter().map(Color::to_string).collect();
        json!({ "name": value.name, "colors": colors, "background": value.background.to_string() })
    }

    fn load(saved: &Json) -> Result<Self> {
        let color = |saved: &Json| Ok(Color::opaque(palette::one_color(string(saved)?)?.rgb));
        let colors = saved["colors"].as_array().into_iter().flatten().map(color).collect::<Result<_>>()?;
        let name = saved["name"].as_str().map(str::to_owned);
        Ok(Self { name, background: color(&saved["background"])?, ..Self::of_colors(colors)? })
    }
}

impl Kind for Silhouette {
    type Value = Self;

    fn read(typed: &str, reader: &mut Reader) -> Result<Self> {
        Self::read(typed, reader)
    }

    fn show(value: &Self) -> String {
        value.name.clone()
    }

    fn control() -> Control {
        Control::Line(picture::names().chain(["text:ABC"]).collect())
    }

    fn save(value: &Self) -> Json {
        json!({ "name": value.name, "pixels": packing::save_mask(&value.pixels) })
    }

    fn load(saved: &Json) -> Result<Self> {
        let most = picture::RESOLUTION as usize * picture::RESOLUTION as usize;
        Ok(Self {
            name: string(&saved["name"])?.to_owned(),
            pixels: Arc::new(packing::load_mask(&saved["pixels"], most)?),
        })
    }
}

impl Kind for Font {
    type Value = Self;

    fn read(typed: &str, _: &mut Reader) -> Result<Self> {
        Self::read(typed)
    }

    fn show(value: &Self) -> String {
        value.family.clone()
    }

    fn control() -> Control {
        Control::Line(vec!["Lexend Deca", "Manrope"])
    }

    fn save(value: &Self) -> Json {
        json!({ "family": value.family, "sha256": value.sha256 })
    }

    fn load(saved: &Json) -> Result<Self> {
        Ok(Self {
            family: string(&saved["family"])?.to_owned(),
            sha256: string(&saved["sha256"])?.to_owned(),
            face: None,
        })
    }
}

impl Kind for Orders {
    type Value = Arc<Self>;

    fn read(path: &str, reader: &mut Reader) -> Result<Arc<Self>> {
        let text = reader.text(path, voyage::MAX_BYTES)?;
        Self::parse(&text).map(Arc::new).map_err(|error| error.within(input::name_of(path)))
    }

    fn show(value: &Arc<Self>) -> String {
        crate::base::counted(value.len(), "order")
    }

    fn save(value: &Arc<Self>) -> Json {
        value.to_string().into()
    }

    fn load(saved: &Json) -> Result<Arc<Self>> {
        Self::parse(string(saved)?).map(Arc::new)
    }
}

pub struct Spells;

impl Kind for Spells {
    type Value = Vec<Spell>;

    fn read(typed: &str, _: &mut Reader) -> Result<Vec<Spell>> {
        Spell::list(typed)
    }

    fn show(value: &Vec<Spell>) -> String {
        value.iter().map(|spell| spell.name()).collect::<Vec<_>>().join(",")
    }
}
