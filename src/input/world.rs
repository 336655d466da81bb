//! The one door through which the core meets anything outside itself.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use fontdb::Database;

use crate::base::{Result, quoted, refuse};

/// The kinds of file that an artwork names without holding them whole.
#[derive(Clone, Copy)]
pub enum FileKind {
    Font,
    Picture,
}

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

    /// Notes where a file is, since artworks name it only by its hash.
    fn remember(&self, _kind: FileKind, _sha256: &str, _path: &str) {}

    /// Where a file with this hash last was.
    fn recall(&self, _kind: FileKind, _sha256: &str) -> Option<String> {
        None
    }

    /// The content of the file with this hash, if it is still where it last was.
    fn find_again(&self, kind: FileKind, sha256: &str, limit: u64) -> Option<Vec<u8>> {
        let path = self
            .recall(kind, sha256)
            .filter(|path| self.is_file(path))?;
        self.read(&path, limit)
            .ok()
            .filter(|bytes| super::sha256(bytes) == sha256)
    }

    /// A seed for a recipe that has none, short enough to remember.
    fn fresh_seed(&self) -> u64 {
        1 + RandomState::new().hash_one(()) % 99_999
    }
}

pub struct EmptyWorld;

impl World for EmptyWorld {}
