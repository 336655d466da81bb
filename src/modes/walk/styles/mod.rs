//! The ways to draw a walk.

use std::sync::Arc;

use super::cloud::Tones;
use crate::art::{Art, Framed, Look, Style};
use crate::base::listed;
use crate::modes::course::Course;

#[derive(Clone, Copy)]
pub enum Draw {
    /// For a random walk.
    Cloud(Tones),
    /// For a self-avoiding one.
    Line(fn(Arc<Framed>, &Course, Look) -> Arc<dyn Art>),
}

listed!(STYLE: Style<Draw> = time, density, dots, line);
