//! The parameters of the `walk` mode.

use super::portrait::{LineColoring, Tone};
use super::random_walk::{MAX_STEPS, MAX_WALKERS};
use super::styles::DrawWalk;
use crate::base::{choices, setting_name};
use crate::draw::StyleEntry;
use crate::settings::kinds::{Count, OneOf};
use crate::settings::params;
use crate::solve::Method;

choices! {
    pub enum WalkLayout {
        Grid = "grid",
        Flow = "flow",
    }
}

params! {
    /// Whether a self-avoiding walk stays on its grid, or relaxes into a smooth line [default: grid, and flow for a photo]
    LAYOUT: OneOf<WalkLayout> = "layout", "LAYOUT", Solving, Artwork;
    /// How a portrait shows its tones: by the line's width, or by how densely the line is packed [default: width,
    /// and density for a plot]
    TONE: OneOf<Tone> = "tone", "HOW", Solving, Artwork;
    /// How a portrait is coloured: in the palette's strongest colour, with a gradient along the line, or in the
    /// colours of the photo or the shape
    COLOR_BY: OneOf<LineColoring> = "color-by", "WHAT", Drawing, Artwork or LineColoring::Ink;
    /// How the walk is drawn [default: time for a random walk, and otherwise line]
    STYLE: OneOf<StyleEntry<DrawWalk>> = "style", "STYLE", Drawing, Artwork;
    /// How the walk is found [default: random, backtrack in flow, and edges for a photo]
    METHOD: OneOf<Method> = setting_name::METHOD.0, "METHOD", Solving, Artwork;
    /// The number of steps of each walker, such as 20000 or 1M [default: 1M for a random walk, and up to 20k for a
    /// plot of one]
    STEPS: Count<1, MAX_STEPS> = setting_name::STEPS.0, "N", Solving, Artwork;
    /// How many random walkers start from the same point
    WALKERS: Count<1, MAX_WALKERS> = "walkers", "N", Solving, Artwork or 1;
}
