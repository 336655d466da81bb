//! The voyage's drawing styles.

mod chart;
mod ribbon;

use std::sync::Arc;

use super::track::Track;
use crate::base::{Choice, Result};
use crate::draw::{DrawContext, Painter, StyleEntry};

/// Builds a style's painter. The last argument is the chart's aspect ratio, width over height.
pub type DrawVoyage = fn(Arc<Track>, DrawContext, f64) -> Result<Painter>;

impl Choice for StyleEntry<DrawVoyage> {
    const ALL: &'static [Self] = &[chart::STYLE, ribbon::STYLE];

    fn name(self) -> &'static str {
        self.name
    }
}
