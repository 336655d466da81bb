//! The settings that the core's messages mention. Only [`SettingName`] knows how a user writes one.

use std::fmt;

/// A setting's name, which is displayed as its flag.
#[derive(Clone, Copy)]
pub struct SettingName(pub &'static str);

impl fmt::Display for SettingName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.0)
    }
}

pub const BACKGROUND: SettingName = SettingName("background");
pub const BOSS_HP: SettingName = SettingName("boss-hp");
pub const CAST: SettingName = SettingName("cast");
pub const DPI: SettingName = SettingName("dpi");
pub const ENCODING: SettingName = SettingName("encoding");
pub const FILL: SettingName = SettingName("fill");
pub const FONT: SettingName = SettingName("font");
pub const GRID: SettingName = SettingName("grid");
pub const LETTER_SIZE: SettingName = SettingName("letter-size");
pub const LAYOUT: SettingName = SettingName("layout");
pub const MARGIN: SettingName = SettingName("margin");
pub const METHOD: SettingName = SettingName("method");
pub const PLAY: SettingName = SettingName("play");
pub const PLOTTER: SettingName = SettingName("plotter");
pub const HIGHLIGHT: SettingName = SettingName("highlight");
pub const HIGHLIGHT_COLOR: SettingName = SettingName("highlight-color");
pub const REPEAT: SettingName = SettingName("repeat");
pub const SHAPE: SettingName = SettingName("shape");
pub const SIZE: SettingName = SettingName("size");
pub const START: SettingName = SettingName("start");
pub const STEPS: SettingName = SettingName("steps");
pub const WEIGHT: SettingName = SettingName("weight");
pub const PHOTO: SettingName = SettingName("photo");
pub const DETAIL: SettingName = SettingName("detail");
pub const REDO: SettingName = SettingName("redo");
pub const FRAMES: SettingName = SettingName("frames");
