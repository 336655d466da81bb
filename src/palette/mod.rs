//! Colours and palettes, however the user gives them.

mod ase;
mod backdrop;
pub mod builtin;

mod files;
mod list;
mod photo;
#[cfg(test)]
mod tests;

pub use backdrop::Backdrop;
pub use list::one_color;

use crate::base::setting_name::BACKGROUND;
use crate::base::{Error, Result, choices, nearest, quoted, refuse};
use crate::input::{self, MEGABYTE, Reader};
use crate::picture;
use crate::scene::Color;

pub const MAX_COLORS: usize = 1024;
const MAX_TEXT_BYTES: usize = MEGABYTE as usize;
/// The least contrast ratio that counts as readable. It is WCAG's minimum for large text.
pub const MIN_CONTRAST: f64 = 3.0;

choices! {
    /// Who chose a palette's colours. Wayword keeps its own choices readable, and never changes the user's.
    pub enum Origin {
        User = "user",
        Default = "default",
        Photo = "photo",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub origin: Origin,
    /// The palette's name. Only built-in palettes have one.
    pub name: Option<String>,
    /// The colours, which are all opaque. There is at least one.
    pub colors: Vec<Color>,
    pub background: Color,
}

impl Palette {
    /// Reads a palette from a built-in name, a list of colours, a coolors.co address, or a file's path.
    pub fn read(given: &str, reader: &mut Reader) -> Result<Self> {
        let given = given.trim();
        if let Some(palette) = builtin::named(given) {
            return Ok(palette);
        }
        let (colors, origin) = if let Some(colors) = list::web_address(given) {
            (colors?, Origin::User)
        } else if given == "-" || reader.is_file(given) {
            read_file(given, reader)?
        } else {
            match list::colors(given) {
                Ok(colors) => (colors, Origin::User),
                Err(_) if input::looks_like_path(given) || reader.exists(given) => {
                    read_file(given, reader)?
                }
                Err(_) if !given.is_empty() && given.chars().all(char::is_alphabetic) => refuse!(
                    "there is no palette or colour called {}; did you mean '{}'? `wayword palettes` lists them all",
                    quoted(given),
                    nearest(given, builtin::names())
                ),
                Err(error) => return Err(error),
            }
        };
        if colors.iter().any(|color| color.alpha < 255) {
            reader.warnings.push(
                "a palette's colours are drawn opaque, so their alpha was left out".to_owned(),
            );
        }
        Ok(Self {
            origin,
            ..Self::of_colors(colors)?
        })
    }

    /// A palette of pen colours for white paper, taken from the main colours of a picture.
    pub fn pens_for(picture: &image::RgbaImage) -> Result<Self> {
        let palette = Self {
            origin: Origin::Default,
            background: Color::WHITE,
            ..Self::of_colors(photo::main_colors(picture).0)?
        };
        Ok(Backdrop::Color(Color::WHITE).adjusted(palette))
    }

    /// A palette of these colours, with the background on which they are most readable.
    pub fn of_colors(colors: Vec<Color>) -> Result<Self> {
        if colors.is_empty() {
            refuse!("there are no colours in it; give at least one, such as \"#ff6b57,gold,teal\"");
        }
        if colors.len() > MAX_COLORS {
            refuse!(
                "{} colours are over the limit of {MAX_COLORS}; use fewer",
                colors.len()
            );
        }
        let colors: Vec<Color> = colors
            .into_iter()
            .map(|color| Color::opaque(color.rgb))
            .collect();
        Ok(Self {
            origin: Origin::User,
            name: None,
            background: best_background(&colors),
            colors,
        })
    }

    /// A warning about the colours that will be hard to see on `background`.
    pub fn low_contrast_warning(&self, background: Color) -> Option<String> {
        const MAX_LISTED: usize = 6;
        let faint: Vec<String> = self
            .colors
            .iter()
            .filter(|c| c.contrast(background) < MIN_CONTRAST)
            .map(Color::to_string)
            .collect();
        let more = if faint.len() > MAX_LISTED {
            format!(" and {} more", faint.len() - MAX_LISTED)
        } else {
            String::new()
        };
        (!faint.is_empty()).then(|| {
            let named = faint[..faint.len().min(MAX_LISTED)].join(", ");
            format!("{named}{more} will be hard to read on {background} (low contrast); try another {BACKGROUND}")
        })
    }
}

fn read_file(path: &str, reader: &mut Reader) -> Result<(Vec<Color>, Origin)> {
    let bytes = reader.read(path, picture::MAX_BYTES)?;
    from_bytes(&bytes, &input::name_of(path), reader)
}

/// Reads a palette file's colours. The format is detected from the content, because extensions such as `.pal` and `.txt` are
/// ambiguous.
pub fn from_bytes(bytes: &[u8], name: &str, reader: &mut Reader) -> Result<(Vec<Color>, Origin)> {
    if picture::is_picture(bytes) {
        return picture::decode(bytes)
            .map(|picture| photo::main_colors(&picture))
            .map_err(|error| error.within(name));
    }
    let colors = if bytes.starts_with(b"ASEF") {
        ase::colors(bytes, &mut reader.warnings)
    } else if bytes.len() > MAX_TEXT_BYTES {
        refuse!("{name} is larger than the limit of 1 MB for a palette file; use a smaller one");
    } else {
        // A file with zero bytes is in some other format, so advice about its encoding would mislead.
        let text = reader.decode_data(bytes, name).map_err(|error| {
            if bytes.contains(&0) {
                Error::input(format!(
                    "{name} is not a palette that Wayword reads; export it as GIMP (.gpl), Adobe (.ase), JASC (.pal), \
                     Paint.NET (.txt), JSON, a list of hex colours, or a picture"
                ))
            } else {
                error
            }
        })?;
        files::colors(&text)
    };
    colors
        .map(|colors| (colors, Origin::User))
        .map_err(|error| error.within(name))
}

/// The best background for some colours: a near-black or near-white tinted towards them, unless plain black or white makes more of
/// them readable. A mix of dark and light colours that are all readable only on some grey gets that grey.
fn best_background(colors: &[Color]) -> Color {
    let mean = |axis: usize| {
        colors.iter().map(|color| color.oklab()[axis]).sum::<f64>() / colors.len() as f64
    };
    let tinted =
        |lightness, tint: f64| Color::from_oklab([lightness, mean(1) * tint, mean(2) * tint]);
    let score = |background: Color, bonus: f64| {
        let contrasts = || colors.iter().map(move |color| color.contrast(background));
        (
            contrasts()
                .filter(|&contrast| contrast >= MIN_CONTRAST)
                .count(),
            bonus * contrasts().fold(21.0, f64::min),
        )
    };
    let are_all_readable = |grey: &Color| {
        colors
            .iter()
            .all(|color| color.contrast(*grey) >= MIN_CONTRAST)
    };
    let greys = (40..75)
        .map(|lightness| tinted(f64::from(lightness) / 100.0, 0.1))
        .filter(are_all_readable);
    [
        (Color::WHITE, 1.0),
        (Color::BLACK, 1.0),
        (tinted(0.97, 0.08), 1.3),
        (tinted(0.18, 0.12), 1.3),
    ]
    .into_iter()
    .chain(greys.map(|grey| (grey, 0.1)))
    .map(|(background, bonus)| (score(background, bonus), background))
    .max_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
    .map_or(Color::BLACK, |(_, background)| background)
}
