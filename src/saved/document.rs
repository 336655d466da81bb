//! The document that is embedded in a saved artwork, and its format versions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::base::{Error, Result, refuse};

/// The format version. Raise it whenever an earlier release could not read what this release writes.
pub const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
pub struct Document {
    pub mode: String,
    pub settings: serde_json::Map<String, Json>,
    /// The name of the program that drew the artwork, if it used a style of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sketch: Option<String>,
    /// The values of the settings that the sketch declared, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sketch_settings: BTreeMap<String, String>,
    /// The solutions, which let the artwork reopen unchanged however the solvers change.
    /// There is one entry, or one for each seed of a contact sheet.
    pub solved: Vec<Json>,
    pub version: u64,
}

impl Document {
    pub fn read(json: &Json) -> Result<Self> {
        match json["version"].as_u64() {
            Some(1..=VERSION) => from_json(json).map_err(damaged),
            Some(newer @ 1..) => refuse!(
                "its recipe is in format version {newer}, which is newer than this Wayword reads ({VERSION}); upgrade Wayword"
            ),
            _ => Err(damaged(Error::input("it has no format version"))),
        }
    }
}

pub fn damaged(cause: Error) -> Error {
    Error::input(format!(
        "its recipe is damaged ({cause}); use the file as Wayword wrote it, or another copy"
    ))
}

pub fn from_json<'a, T: Deserialize<'a>>(saved: &'a Json) -> Result<T> {
    T::deserialize(saved)
        .map_err(|error| Error::input(error.to_string().chars().take(120).collect::<String>()))
}
