//! What the styles of every mode draw with.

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
mod sheet;
mod tone_target;

pub use caption::Caption;
pub use context::DrawContext;
pub use finish::Finished;
pub use flow_line::{Growth, Trace, frame_of};
pub use label::{Align, Labeller, round_number};
pub use mapping::{FramedWalk, PageMapping, default_side, vector};
pub use search::{Replay, SearchLine, draw_dead_ends};
pub use sheet::Sheet;
pub use tone_target::{InkSample, ToneTarget};

use std::any::Any;
use std::io;

use kurbo::Point;

use crate::base::{Fields, Result};
use crate::palette::builtin;
use crate::scene::{Color, Scene};

/// The page's shorter side in pixels, when no size is given.
pub const DEFAULT_SIDE: u32 = 1200;

/// The least height at which capitals can be read: in pixels, in millimetres of print, and in a pen's widths.
pub const LEGIBLE_CAPITALS: [f64; 3] = [5.0, 0.7, 4.3];

/// One way to draw a mode. Each mode says what `draw` is.
#[derive(Clone, Copy)]
pub struct StyleEntry<Draw> {
    pub name: &'static str,
    /// Unless the user gives another.
    pub palette: builtin::Named,
    pub draw: Draw,
}

/// The picture when the share `t` of it is drawn.
pub type Painter = Box<dyn Fn(f64) -> Scene + Send + Sync>;

/// A mode's drawing of one solved thing. Whatever all frames share is worked out when it is made.
pub trait Art: Any + Send + Sync {
    /// The picture when the share `t` of it is drawn. A still is `t = 1`.
    fn draw(&self, t: f64) -> Scene;

    /// The data behind the picture, for JSON.
    fn data(&self, fields: &mut Fields) -> io::Result<()>;

    /// The lines that it follows, on the page. A text's is its typeset's.
    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        Ok(Vec::new())
    }

    /// The colour of each cell of a text.
    fn cell_colors(&self) -> Vec<Color> {
        Vec::new()
    }

    /// The height in pixels of the capitals that carry a text.
    fn letter_height(&self) -> Option<f64> {
        None
    }

    /// The picture in characters, for a `.txt` file.
    fn characters(&self) -> Option<String> {
        None
    }
}

/// Starts and ends gently, for `t` from 0 to 1.
pub fn ease(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// How far `t` has come through the part of the time from `from` to `to`.
pub fn during(t: f64, from: f64, to: f64) -> f64 {
    ((t - from) / (to - from)).clamp(0.0, 1.0)
}
