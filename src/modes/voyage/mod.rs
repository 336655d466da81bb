//! A ship's voyage, drawn as a nautical chart, an abstract ribbon or ASCII art.

mod ascii;
mod invent;
mod orders;
mod route;
mod settings;
mod styles;
#[cfg(test)]
mod tests;
mod track;

pub use ascii::{MAX_ASCII_CHART_BYTES, is_ascii_chart};
#[cfg(any(feature = "window", feature = "web", test))]
pub use orders::Orders;
pub use settings::{COLUMNS, ORDERS, SPEC, STYLE};
