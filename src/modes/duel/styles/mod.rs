//! The ways to draw a duel.

use super::stage::Stage;
use crate::art::{Painter, Style};
use crate::base::{Result, listed};

pub type Draw = fn(Stage) -> Result<Painter>;

listed!(STYLE: Style<Draw> = tree, timeline);
