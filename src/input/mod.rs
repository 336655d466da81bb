//! The reader for all of the user's input files.

mod decode;
mod legacy;
pub mod markup;
mod world;

pub use encoding_rs::Encoding;
pub use world::{EmptyWorld, FileKind, World};

use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::base::{Error, Result, quoted, refuse};

pub const MEGABYTE: u64 = 1_000_000;

/// Reads input files, and collects warnings about them.
#[derive(Clone)]
pub struct Reader {
    pub world: &'static dyn World,
    /// The encoding that the user gave, which overrides detection.
    pub encoding: Option<&'static Encoding>,
    /// Whether any file has been read as text.
    pub decoded_any: bool,
    /// Whether a text file's markup is kept.
    pub is_verbatim: bool,
    pub warnings: Vec<String>,
    /// What was done to the files that needs no action from the user.
    pub notes: Vec<String>,
    /// The name and the content of a file that was passed as bytes. It shadows any real file of that name.
    pub in_memory: Option<(String, Arc<[u8]>)>,
}

/// The default reader has no files and no installed fonts.
impl Default for Reader {
    fn default() -> Self {
        Self {
            world: &EmptyWorld,
            encoding: None,
            decoded_any: false,
            is_verbatim: false,
            warnings: Vec::new(),
            notes: Vec::new(),
            in_memory: None,
        }
    }
}

impl Reader {
    fn in_memory_file(&self, path: &str) -> Option<&[u8]> {
        self.in_memory
            .as_ref()
            .filter(|(name, _)| name == path)
            .map(|(_, content)| &**content)
    }

    pub fn is_file(&self, path: &str) -> bool {
        self.in_memory_file(path).is_some() || self.world.is_file(path)
    }

    /// Whether a file, folder or pipe exists at `path`.
    pub fn exists(&self, path: &str) -> bool {
        self.in_memory_file(path).is_some() || self.world.exists(path)
    }

    /// Reads a file of at most `limit` bytes, or standard input for `-`.
    pub fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        match self.in_memory_file(path) {
            Some(content) if content.len() as u64 > limit => Err(too_large(path, limit)),
            Some(content) => Ok(content.to_vec()),
            None => self.world.read(path, limit),
        }
    }

    /// Reads a text file, or standard input for `-`, with every line ending turned into `\n`.
    pub fn text(&mut self, path: &str, limit: u64) -> Result<String> {
        self.decode(&self.read(path, limit)?, &name_of(path))
    }

    /// Like [`Self::text`], for a data file whose words are not drawn.
    pub fn data(&mut self, path: &str, limit: u64) -> Result<String> {
        self.decode_data(&self.read(path, limit)?, &name_of(path))
    }
}

/// The SHA-256 hash in hexadecimal, by which a saved artwork identifies a font or a picture.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub fn too_large(path: &str, limit: u64) -> Error {
    Error::input(format!(
        "{} is larger than the limit of {} MB; use a smaller file",
        name_of(path),
        limit / MEGABYTE
    ))
}

/// The name of an input as a message shows it.
pub fn name_of(path: &str) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        format!(
            "'{}'",
            path.escape_debug().to_string().replace("\\\\", "\\")
        )
    }
}

/// Whether a word that matches no other name was probably meant as a file's path.
pub fn looks_like_path(word: &str) -> bool {
    let path = Path::new(word);
    let has_extension = path
        .extension()
        .and_then(|e| e.to_str())
        .is_some_and(|e| e.starts_with(|c: char| c.is_ascii_alphabetic()));
    !word.contains(['(', '#']) && (has_extension || word.contains(['/', '\\']))
}

pub fn encoding_named(label: &str) -> Result<&'static Encoding> {
    let label = label.trim().to_ascii_lowercase();
    // Python and iconv spell encoding names with hyphens and underscores where the web's labels have none.
    let spellings = [
        label.clone(),
        label.replace('_', "-"),
        label.replace(['-', '_'], ""),
        label.replace("utf-16-", "utf-16"),
        label.replace("utf16", "utf-16"),
    ];
    let alias = match spellings[2].as_str() {
        "macroman" => Some(encoding_rs::MACINTOSH),
        "cp932" | "shiftjis" => Some(encoding_rs::SHIFT_JIS),
        "utf8sig" => Some(encoding_rs::UTF_8),
        _ => None,
    };
    match alias.or_else(|| {
        spellings
            .iter()
            .find_map(|s| Encoding::for_label_no_replacement(s.as_bytes()))
    }) {
        Some(encoding) => Ok(encoding),
        None => refuse!(
            "{} is not a known encoding; try utf-8, utf-16le, windows-1252, windows-1251, macintosh, shift_jis or gbk",
            quoted(&label)
        ),
    }
}
