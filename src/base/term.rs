//! The settings that the core's messages speak of. Only [`Term`] knows how a user writes one.

use std::fmt;

/// A setting's name.
#[derive(Clone, Copy)]
pub struct Term(pub &'static str);

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.0)
    }
}

pub const BACKGROUND: Term = Term("background");
pub const BOSS_HP: Term = Term("boss-hp");
pub const CAST: Term = Term("cast");
pub const DPI: Term = Term("dpi");
pub const ENCODING: Term = Term("encoding");
pub const FILL: Term = Term("fill");
pub const FONT: Term = Term("font");
pub const GRID: Term = Term("grid");
pub const LETTER_SIZE: Term = Term("letter-size");
pub const MARGIN: Term = Term("margin");
pub const METHOD: Term = Term("method");
pub const PLAY: Term = Term("play");
pub const PLOTTER: Term = Term("plotter");
pub const HIGHLIGHT: Term = Term("highlight");
pub const HIGHLIGHT_COLOR: Term = Term("highlight-color");
pub const REPEAT: Term = Term("repeat");
pub const SHAPE: Term = Term("shape");
pub const SIZE: Term = Term("size");
pub const START: Term = Term("start");
pub const STEPS: Term = Term("steps");
pub const WEIGHT: Term = Term("weight");
pub const PHOTO: Term = Term("photo");
pub const DETAIL: Term = Term("detail");
pub const REDO: Term = Term("redo");
pub const FRAMES: Term = Term("frames");
