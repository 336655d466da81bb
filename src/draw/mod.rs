//! The drawing helpers that the styles of every mode share.

pub mod bridges;
mod caption;
mod context;
pub mod figures;
mod finish;
mod flow_line;
mod label;
mod mapping;
mod pulse;
mod search;
mod shape_marks;
mod sheet;
mod tone_target;

pub use caption::Caption;
pub use context::DrawContext;
pub use finish::FinishedArt;
pub use flow_line::{Growth, PartialLine, frame_of};
pub use label::{Align, Labeller, round_number};
pub use mapping::{FramedWalk, PageMapping, default_side, vector};
pub use search::{Replay, SearchLine, draw_dead_ends};
pub use shape_marks::ShapeMarks;
pub use sheet::Sheet;
pub use tone_target::{InkSample, ToneTarget};

pub use crate::base::smoothstep as ease;
use std::any::Any;
use std::io;

use kurbo::Point;

use crate::base::{JsonObjectWriter, Result};
use crate::palette::builtin;
use crate::scene::{Color, Scene};

/// The page's shorter side in pixels, when no size is given.
pub const DEFAULT_SIDE: u32 = 1200;

/// The smallest legible cap height: in pixels, in millimetres of print, and in pen widths.
pub const LEGIBLE_CAPITALS: [f64; 3] = [5.0, 0.7, 4.3];

/// One style of a mode. Each mode chooses the type of `draw`.
#[derive(Clone, Copy)]
pub struct StyleEntry<Draw> {
    pub name: &'static str,
    /// The style's default palette.
    pub palette: builtin::Named,
    pub draw: Draw,
}

/// A function that gives the picture when a share of it, from 0 to 1, is drawn.
pub type Painter = Box<dyn Fn(f64) -> Scene + Send + Sync>;

/// A mode's drawing of one solution. Whatever all frames share is computed when the `Art` is made.
pub trait Art: Any + Send + Sync {
    /// The picture when the share `t` of it is drawn. A still is `t = 1`.
    fn draw(&self, t: f64) -> Scene;

    /// Writes the data behind the picture, for JSON.
    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()>;

    /// The lines that the drawing follows, in page pixels. A text's lines come from its `Typeset` instead.
    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        Ok(Vec::new())
    }

    /// The colour of each cell of a text.
    fn cell_colors(&self) -> Vec<Color> {
        Vec::new()
    }

    /// The cap height of a text's letters, in pixels.
    fn letter_height(&self) -> Option<f64> {
        None
    }

    /// The cap height that all but the few smallest of a text's letters reach, in pixels.
    fn small_letter_height(&self) -> Option<f64> {
        self.letter_height()
    }

    /// Points that are spread evenly over the drawing, if it only approximates its shape. A drawing that places its
    /// shape exactly in the context's area has none.
    fn cell_centres(&self) -> Vec<Point> {
        self.trails().unwrap_or_default().concat()
    }

    /// The picture in characters, for a `.txt` file.
    fn characters(&self) -> Option<String> {
        None
    }
}

/// The progress of `t` through the interval from `from` to `to`, clamped to between 0 and 1.
pub fn during(t: f64, from: f64, to: f64) -> f64 {
    ((t - from) / (to - from)).clamp(0.0, 1.0)
}

/// Which of a gradient's `steps` colours the item at `index` of `count` items has.
#[inline]
pub fn gradient_step(index: usize, count: usize, steps: usize) -> usize {
    // The product can overflow a 32-bit `usize` on a long line.
    (index as u64 * steps as u64 / count as u64) as usize
}
