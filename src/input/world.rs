//! The one door through which the core meets anything outside itself.

use std::sync::LazyLock;

use fontdb::Database;

use crate::base::{Result, quoted, refuse};

/// What is not overridden is missing.
pub trait World: Sync {
    /// Whether anything has this name, be it a folder or a pipe.
    fn exists(&self, _path: &str) -> bool {
        false
    }

    fn is_file(&self, _path: &str) -> bool {
        false
    }

    /// Reads a file, or standard input for `-`, and stops as soon as it passes `limit` bytes.
    fn read(&self, path: &str, _limit: u64) -> Result<Vec<u8>> {
        refuse!("there is no file {}", quoted(path))
    }

    fn fonts(&self) -> &Database {
        static NONE: LazyLock<Database> = LazyLock::new(Database::new);
        &NONE
    }

    /// Notes where a font file is, since artworks name it only by its hash.
    fn remember_font(&self, _sha256: &str, _path: &str) {}

    /// Where a font file with this hash last was.
    fn recall_font(&self, _sha256: &str) -> Option<String> {
        None
    }

    /// For a recipe that has none.
    fn fresh_seed(&self) -> u64 {
        1
    }
}

pub struct Empty;

impl World for Empty {}
