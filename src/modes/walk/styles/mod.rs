//! The ways to draw a walk.

mod density;
mod dots;
mod line;
mod time;

use std::sync::Arc;

use super::cloud::Tones;
use crate::base::{Choice, Result};
use crate::draw::{Art, DrawContext, FramedWalk, StyleEntry};
use crate::modes::walk_settings::WalkSettings;
use crate::solve::flow::FlowLine;

type Flowing = fn(Arc<FlowLine>, &WalkSettings, DrawContext) -> Result<Arc<dyn Art>>;

#[derive(Clone, Copy)]
pub enum DrawWalk {
    /// For a random walk.
    Cloud(Tones),
    /// For a self-avoiding one: on its grid, and flowing.
    Line(
        fn(Arc<FramedWalk>, &WalkSettings, DrawContext) -> Arc<dyn Art>,
        Flowing,
    ),
}

impl Choice for StyleEntry<DrawWalk> {
    const ALL: &'static [Self] = &[time::STYLE, density::STYLE, dots::STYLE, line::STYLE];

    fn name(self) -> &'static str {
        self.name
    }
}
