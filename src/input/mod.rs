//! The one reader for the files that users bring.

mod decode;
mod legacy;
mod world;

pub use encoding_rs::Encoding;
pub use world::{FileKind, World};

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::base::{Result, quoted, refuse};

pub const MEGABYTE: u64 = 1_000_000;

/// Reads inputs, and collects what the user should be told about them.
#[derive(Clone)]
pub struct Reader {
    pub world: &'static dyn World,
    /// Overrides detection.
    pub encoding: Option<&'static Encoding>,
    /// Whether any file has been read as text.
    pub decoded_any: bool,
    pub notes: Vec<String>,
}

/// In a world with no files and no installed fonts.
impl Default for Reader {
    fn default() -> Self {
        Self {
            world: &world::Empty,
            encoding: None,
            decoded_any: false,
            notes: Vec::new(),
        }
    }
}

impl Reader {
    /// Reads a text file, or standard input for `-`, with every line ending turned into `\n`.
    pub fn text(&mut self, path: &str, limit: u64) -> Result<String> {
        self.decode(&self.world.read(path, limit)?, &name_of(path))
    }

    /// Like [`Self::text`], for a file of data whose words are not drawn.
    pub fn data(&mut self, path: &str, limit: u64) -> Result<String> {
        self.decode_data(&self.world.read(path, limit)?, &name_of(path))
    }
}

/// The hash by which an artwork names a font or a picture, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// What to call an input in a message.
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

/// Whether a word that names nothing else was probably meant as a file.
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
    // Python and iconv spell these with hyphens and underscores where the web's labels do not.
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
