//! The core's only interface to the outside: files, installed fonts and new seeds.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use fontdb::Database;

use crate::base::{Result, quoted, refuse};

/// The kinds of file that a saved artwork refers to by hash, without embedding the whole file.
#[derive(Clone, Copy)]
pub enum FileKind {
    Font,
    Picture,
}

/// Access to files, installed fonts and new seeds. The default methods describe a world with no files and no fonts.
pub trait World: Sync {
    /// Whether a file, folder or pipe exists at `path`.
    fn exists(&self, _path: &str) -> bool {
        false
    }

    fn is_file(&self, _path: &str) -> bool {
        false
    }

    /// Reads a file, or standard input for `-`. Fails as soon as more than `limit` bytes have been read.
    fn read(&self, path: &str, _limit: u64) -> Result<Vec<u8>> {
        refuse!("there is no file {}", quoted(path))
    }

    fn fonts(&self) -> &Database {
        static NONE: LazyLock<Database> = LazyLock::new(Database::new);
        &NONE
    }

    /// Whether the user can install fonts where they will be found.
    fn can_install_fonts(&self) -> bool {
        true
    }

    /// Records a file's path, because a saved artwork refers to the file only by its hash.
    fn remember(&self, _kind: FileKind, _sha256: &str, _path: &str) {}

    /// The last known path of the file with this hash.
    fn recall(&self, _kind: FileKind, _sha256: &str) -> Option<String> {
        None
    }

    /// The content of the file with this hash, if it is still at its last known path.
    fn find_again(&self, kind: FileKind, sha256: &str, limit: u64) -> Option<Vec<u8>> {
        let path = self
            .recall(kind, sha256)
            .filter(|path| self.is_file(path))?;
        self.read(&path, limit)
            .ok()
            .filter(|bytes| super::sha256(bytes) == sha256)
    }

    /// A new seed for a recipe that has none. It has at most five digits, so that it is easy to remember.
    fn fresh_seed(&self) -> u64 {
        1 + RandomState::new().hash_one(()) % 99_999
    }
}

pub struct EmptyWorld;

impl World for EmptyWorld {}
