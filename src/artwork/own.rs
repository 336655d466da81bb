//! A style that a sketch defines, in place of the built-in styles.

use std::io;
use std::sync::Arc;

use super::Artwork;
use crate::base::{JsonObjectWriter, Result, quoted, refuse};
use crate::draw::Art;
use crate::scene::{Color, Scene};

type DrawFn = Arc<dyn Fn(&Artwork, f64) -> Scene + Send + Sync>;

#[derive(Clone)]
pub struct OwnStyle {
    pub sketch: String,
    /// The drawing function. It is `None` in a recipe from a file, which saves only the sketch's name.
    pub paint: Option<DrawFn>,
}

impl OwnStyle {
    pub fn painter(&self) -> Result<DrawFn> {
        match &self.paint {
            Some(paint) => Ok(paint.clone()),
            None => refuse!(
                "it was drawn by the sketch {} in a style of its own, which only that program has; give the file to the sketch's {}",
                quoted(&self.sketch),
                crate::base::setting_name::REDO
            ),
        }
    }

    pub fn file_stem(&self) -> String {
        self.sketch
            .replace(|c: char| !c.is_alphanumeric() && c != '_', "-")
    }
}

pub struct OwnArt {
    /// The same artwork in the built-in style, which the drawing function reads.
    pub plain: Artwork,
    pub paint: DrawFn,
}

impl Art for OwnArt {
    fn draw(&self, t: f64) -> Scene {
        (self.paint)(&self.plain, t)
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        self.plain.art.data(fields)
    }

    fn cell_colors(&self) -> Vec<Color> {
        self.plain.art.cell_colors()
    }

    fn letter_height(&self) -> Option<f64> {
        self.plain.art.letter_height()
    }

    fn characters(&self) -> Option<String> {
        self.plain.art.characters()
    }
}
