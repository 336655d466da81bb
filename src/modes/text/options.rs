//! The choices that say how a placed text is drawn.

use crate::base::choices;
use crate::scene::Color;

choices! {
    pub enum ColorBy {
        Word = "word",
        Line = "line",
        Sentence = "sentence",
        Stanza = "stanza",
        Gradient = "gradient",
        Position = "position",
        Picture = "picture",
    }
}

choices! {
    pub enum Breaks {
        None = "none",
        Mark = "mark",
        Gap = "gap",
    }
}

choices! {
    pub enum Arrows {
        All = "all",
        None = "none",
    }
}

choices! { pub enum Links { All = "all", None = "none", } }

choices! { pub enum Marks {
        All = "all",
        None = "none",
    }
}

choices! {
    pub enum PensBy {
        Color = "color",
        Role = "role",
    }
}

/// The user's options for colouring and drawing a typeset.
#[derive(Clone, Copy)]
pub struct DrawOptions {
    pub by: ColorBy,
    pub breaks: Breaks,
    pub highlight: Option<Color>,
    pub has_arrows: bool,
    pub has_links: bool,
    /// The width of links and arrows relative to the default.
    pub line_width: f64,
    pub marks: Marks,
    pub pens_by: PensBy,
}
