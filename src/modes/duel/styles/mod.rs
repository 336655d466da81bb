//! The duel's drawing styles.

mod timeline;
mod tree;

use super::context::DuelContext;
use crate::base::{Choice, Result};
use crate::draw::{Painter, StyleEntry};

pub type DrawDuel = fn(DuelContext) -> Result<Painter>;

impl Choice for StyleEntry<DrawDuel> {
    const ALL: &'static [Self] = &[tree::STYLE, timeline::STYLE];

    fn name(self) -> &'static str {
        self.name
    }
}
