//! The one reader for the files that users bring.

mod decode;
mod hints;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use encoding_rs::Encoding;

use crate::base::{Error, Result, quoted, refuse};

pub const MEGABYTE: u64 = 1_000_000;

/// Reads inputs, and collects what the user should be told about them.
#[derive(Clone, Default)]
pub struct Reader {
    /// Overrides detection.
    pub encoding: Option<&'static Encoding>,
    /// Whether any file has been read as text.
    pub decoded_any: bool,
    pub notes: Vec<String>,
}

impl Reader {
    /// Reads a text file, or standard input for `-`, with every line ending turned into `\n`.
    pub fn text(&mut self, path: &str, limit: u64) -> Result<String> {
        self.decode(&bytes(path, limit)?, &name_of(path))
    }
}

/// What to call an input in a message.
pub fn name_of(path: &str) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        format!("'{}'", path.escape_debug().to_string().replace("\\\\", "\\"))
    }
}

pub fn open(path: &Path) -> Result<File> {
    let name = name_of(&path.to_string_lossy());
    if path.is_dir() {
        refuse!("{name} is a folder; name a file inside it");
    }
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Error::input(format!("there is no file {name}; check the name and the folder")),
        _ => Error::input(format!("cannot open {name}: {error}; check the name and its permissions")),
    })
}

/// Reads a file, or standard input for `-`, and stops as soon as it passes `limit` bytes.
pub fn bytes(path: &str, limit: u64) -> Result<Vec<u8>> {
    let name = name_of(path);
    let too_large =
        || Error::input(format!("{name} is larger than the limit of {} MB; use a smaller file", limit / MEGABYTE));
    let mut bytes = Vec::new();
    let read = if path == "-" {
        io::stdin().lock().take(limit + 1).read_to_end(&mut bytes)
    } else {
        let file = open(Path::new(path))?;
        if file.metadata().is_ok_and(|about| about.len() > limit) {
            return Err(too_large());
        }
        file.take(limit + 1).read_to_end(&mut bytes)
    };
    read.map_err(|error| Error::failure(format!("cannot read {name}: {error}")))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Whether standard input is a pipe, where that can be told.
pub fn is_piped() -> bool {
    #[cfg(unix)]
    return std::fs::metadata("/dev/stdin")
        .is_ok_and(|about| std::os::unix::fs::FileTypeExt::is_fifo(&about.file_type()));
    #[cfg(not(unix))]
    false
}

/// Whether a word that names nothing else was probably meant as a file.
pub fn looks_like_path(word: &str) -> bool {
    let path = Path::new(word);
    let has_extension =
        path.extension().and_then(|e| e.to_str()).is_some_and(|e| e.starts_with(|c: char| c.is_ascii_alphabetic()));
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
    match alias.or_else(|| spellings.iter().find_map(|s| Encoding::for_label_no_replacement(s.as_bytes()))) {
        Some(encoding) => Ok(encoding),
        None => refuse!(
            "{} is not a known encoding; try utf-8, utf-16le, windows-1252, windows-1251, macintosh, shift_jis or gbk",
            quoted(&label)
        ),
    }
}
