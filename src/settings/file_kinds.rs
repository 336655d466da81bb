//! The kinds of value that can be read from a file, and that have a saved form of their own.

use serde_json::Value as Json;

use super::{Control, Kind, SavedForm};
use crate::base::Result;
use crate::export::PressProfile;
use crate::input::{MEGABYTE, Reader, name_of};
use crate::palette::Palette;
use crate::picture::{self, Photo, Silhouette};
use crate::saved::pictures::{load_photo, load_shape, photo_identity, save_photo, save_shape};
use crate::saved::values::{load_font, load_palette, save_font, save_mask, save_palette};
use crate::scene::Color;
use crate::text::Font;

impl Kind for Palette {
    type Value = Self;
    const FORM: Option<SavedForm<Self>> = Some((save_palette, load_palette));

    fn read(typed: &str, reader: &mut Reader) -> Result<Self> {
        Self::read(typed, reader)
    }

    fn show(value: &Self) -> String {
        value.name.clone().unwrap_or_else(|| {
            value
                .colors
                .iter()
                .map(Color::to_string)
                .collect::<Vec<_>>()
                .join(",")
        })
    }

    fn detail(value: &Self) -> String {
        let (colors, background) = (
            Self::show(&Self {
                name: None,
                ..value.clone()
            }),
            value.background,
        );
        if value.name.is_some() {
            format!(" ({colors} on {background})")
        } else {
            format!(" on {background}")
        }
    }

    fn control() -> Control {
        Control::Swatches
    }
}

impl Kind for Silhouette {
    type Value = Self;
    const RESETS: &[&str] = &["auto", "none"];
    const FORM: Option<SavedForm<Self>> = Some((save_shape, load_shape));
    const IDENTITY: Option<fn(&Self) -> Json> = Some(|shape| {
        serde_json::json!([save_mask(&shape.pixels), shape.frame_aspect, shape.clearing])
    });

    fn read(typed: &str, reader: &mut Reader) -> Result<Self> {
        Self::read(typed, reader)
    }

    fn show(value: &Self) -> String {
        value.name.clone()
    }

    fn control() -> Control {
        Control::File(picture::names().chain(["text:ABC"]).collect())
    }
}

impl Kind for Photo {
    type Value = Self;
    const RESETS: &[&str] = &["auto", "none"];
    const FORM: Option<SavedForm<Self>> = Some((save_photo, load_photo));
    const IDENTITY: Option<fn(&Self) -> Json> = Some(photo_identity);

    fn read(typed: &str, reader: &mut Reader) -> Result<Self> {
        Self::read(typed, reader)
    }

    fn show(_: &Self) -> String {
        "picture".to_owned()
    }

    fn detail(value: &Self) -> String {
        let size = value
            .shown
            .as_ref()
            .map(|shown| shown.prepared.tones.dimensions());
        size.map_or(String::new(), |(width, height)| {
            format!(" (kept at {width}x{height} pixels)")
        })
    }

    fn control() -> Control {
        Control::File(Vec::new())
    }
}

impl Kind for Font {
    type Value = Self;
    const FORM: Option<SavedForm<Self>> = Some((save_font, load_font));

    fn read(typed: &str, reader: &mut Reader) -> Result<Self> {
        Self::read(typed, reader)
    }

    fn show(value: &Self) -> String {
        value.family.clone()
    }

    fn detail(value: &Self) -> String {
        format!(" (SHA-256 {})", value.sha256)
    }

    fn control() -> Control {
        Control::File(vec![
            "Lexend Deca",
            "Manrope",
            "Fraunces",
            "Vollkorn",
            "Dancing Script",
        ])
    }
}

impl Kind for PressProfile {
    type Value = Self;
    const IS_SAVED: bool = false;

    fn read(typed: &str, reader: &mut Reader) -> Result<Self> {
        const MAX_BYTES: u64 = 50 * MEGABYTE;
        Self::new(reader.read(typed, MAX_BYTES)?).map_err(|error| error.within(name_of(typed)))
    }

    fn show(value: &Self) -> String {
        value.description().to_owned()
    }

    fn control() -> Control {
        Control::File(Vec::new())
    }
}
