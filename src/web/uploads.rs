//! The files that the user has given to the page, which are all the files that there are.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::{Result, quoted, refuse};
use crate::input::{FileKind, World, sha256, too_large};

static FILES: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());

fn files() -> MutexGuard<'static, BTreeMap<String, Vec<u8>>> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn keep(name: String, bytes: Vec<u8>) {
    files().insert(name, bytes);
}

pub struct Uploads;

impl World for Uploads {
    fn exists(&self, name: &str) -> bool {
        self.is_file(name)
    }

    fn is_file(&self, name: &str) -> bool {
        files().contains_key(name)
    }

    fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        match files().get(name) {
            Some(bytes) if bytes.len() as u64 > limit => Err(too_large(name, limit)),
            Some(bytes) => Ok(bytes.clone()),
            None => refuse!("the page has no file {}; choose or drop it", quoted(name)),
        }
    }

    fn can_install_fonts(&self) -> bool {
        false
    }

    fn recall(&self, _: FileKind, wanted: &str) -> Option<String> {
        files()
            .iter()
            .find(|(_, bytes)| sha256(bytes) == wanted)
            .map(|(name, _)| name.clone())
    }
}
