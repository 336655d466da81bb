//! The ways to draw a typeset. Sizes are in pitches.

use super::fit::Fit;
use super::speller::Speller;
use crate::art::{Look, Style};
use crate::base::listed;
use crate::scene::Color;

#[derive(Clone, Copy)]
pub struct Draw {
    pub fit: Fit,
    /// Those that are shared out among the words.
    pub colors: fn(&Look) -> Vec<Color>,
    pub spell: fn(&mut Speller),
}

listed!(STYLE: Style<Draw> = arrows, ribbon, colors, letters);
