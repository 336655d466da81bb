//! The ways to draw a voyage.

use std::sync::Arc;

use super::track::Track;
use crate::art::{Look, Painter, Style};
use crate::base::{Result, listed};

/// Is given the sea's proportions too.
pub type Draw = fn(Arc<Track>, Look, f64) -> Result<Painter>;

listed!(STYLE: Style<Draw> = chart, ribbon);
