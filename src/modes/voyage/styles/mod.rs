//! The ways to draw a voyage.

mod chart;
mod ribbon;

use std::sync::Arc;

use super::track::Track;
use crate::base::{Choice, Result};
use crate::draw::{DrawContext, Painter, StyleEntry};

/// Is given the sea's proportions too.
pub type DrawVoyage = fn(Arc<Track>, DrawContext, f64) -> Result<Painter>;

impl Choice for StyleEntry<DrawVoyage> {
    const ALL: &'static [Self] = &[chart::STYLE, ribbon::STYLE];

    fn name(self) -> &'static str {
        self.name
    }
}
