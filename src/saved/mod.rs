//! The saved format, which `docs/saved-format.md` describes: the document, the values in it that are not plain strings, and where it
//! is embedded in each kind of file.

mod document;
mod embedded;
pub mod pictures;
pub mod rows;
pub mod values;

pub use document::{Document, VERSION, damaged, from_json};
pub use embedded::{JSON_KEY, find, png_chunks, xml_element};
