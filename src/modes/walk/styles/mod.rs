//! The styles of the `walk` mode.

mod density;
mod dots;
mod line;
mod time;

use std::sync::Arc;

use super::cloud::CloudStyle;
use crate::base::{Choice, Result};
use crate::draw::{Art, DrawContext, FramedWalk, StyleEntry};
use crate::modes::walk_settings::WalkSettings;
use crate::solve::flow::FlowLine;

type DrawFlow = fn(Arc<FlowLine>, &WalkSettings, DrawContext) -> Result<Arc<dyn Art>>;

#[derive(Clone, Copy)]
pub enum DrawWalk {
    /// A style for a random walk.
    Cloud(CloudStyle),
    /// A style for a self-avoiding walk, with one function for the grid layout and one for the flow layout.
    Line(
        fn(Arc<FramedWalk>, &WalkSettings, DrawContext) -> Arc<dyn Art>,
        DrawFlow,
    ),
}

impl Choice for StyleEntry<DrawWalk> {
    const ALL: &'static [Self] = &[time::STYLE, density::STYLE, dots::STYLE, line::STYLE];

    fn name(self) -> &'static str {
        self.name
    }
}
