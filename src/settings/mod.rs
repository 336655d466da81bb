//! Parameters: how one is declared, typed and shown, and those that every mode has.

mod file_kinds;
pub mod kinds;
mod margins;
pub mod number;
mod page;
mod param;
mod size;
mod values;

pub use page::{
    ANIMATE, Animation, BACKGROUND, BEST, CAPTION, CAPTION_COLOR, CAPTION_FONT, CAPTION_PLACE,
    CMYK, CUT, CaptionPlace, DPI, DURATION, ENCODING, HOLD, LANDSCAPE, LEADING, MARGIN, PALETTE,
    PEN_WIDTH, PLOTTER, PageSettings, SEED, SEEDS, SHEET, SIZE, TRAILING,
};
pub(crate) use param::params;
pub use param::{
    Affects, Control, Group, Key, Kind, KindWithDefault, Param, SavedForm, Section, Source,
};
pub use values::{Conflicts, Values};
