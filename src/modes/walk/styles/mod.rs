//! The ways to draw a walk.

use std::sync::Arc;

use super::cloud::Tones;
use crate::art::{Art, Framed, Look, Style};
use crate::base::{Result, listed};
use crate::modes::course::Course;
use crate::walk::flow::Thread;

type Flowing = fn(Arc<Thread>, &Course, Look) -> Result<Arc<dyn Art>>;

#[derive(Clone, Copy)]
pub enum Draw {
    /// For a random walk.
    Cloud(Tones),
    /// For a self-avoiding one: on its grid, and flowing.
    Line(fn(Arc<Framed>, &Course, Look) -> Arc<dyn Art>, Flowing),
}

listed!(STYLE: Style<Draw> = time, density, dots, line);
