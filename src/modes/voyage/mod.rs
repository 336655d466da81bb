//! A ship's voyage: as a nautical chart, as an abstract ribbon, or in characters.

mod characters;
mod invent;
mod orders;
mod route;
mod settings;
mod styles;
#[cfg(test)]
mod tests;
mod track;

pub use characters::{MAX_CHART_BYTES, is_chart};
#[cfg(any(feature = "window", test))]
pub use orders::Orders;
pub use settings::{COLUMNS, ORDERS, SPEC, STYLE};
