//! The [`World`] of this machine: its files and installed fonts.

use std::fs::File;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{IfExists, Target};
use crate::base::{Error, Result, refuse};
use crate::input::{FileKind, World, name_of, too_large};

pub struct Machine;

impl World for Machine {
    fn exists(&self, path: &str) -> bool {
        Path::new(path).exists()
    }

    fn is_file(&self, path: &str) -> bool {
        Path::new(path).is_file()
    }

    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        let name = name_of(path);
        let too_large = || too_large(path, limit);
        let mut bytes = Vec::new();
        let read = if path == "-" {
            io::stdin().lock().take(limit + 1).read_to_end(&mut bytes)
        } else {
            let file = open(Path::new(path))?;
            if file.metadata().is_ok_and(|metadata| metadata.len() > limit) {
                return Err(too_large());
            }
            file.take(limit + 1).read_to_end(&mut bytes)
        };
        read.map_err(|error| Error::failure(format!("cannot read {name}: {error}")))?;
        if bytes.len() as u64 > limit {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    }

    #[cfg(feature = "system-fonts")]
    fn fonts(&self) -> &fontdb::Database {
        use std::sync::LazyLock;

        use fontdb::Database;
        // The system's fonts are scanned on first use, since most texts never need them.
        static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        });
        &SYSTEM
    }

    /// Records where a file is. A failure is ignored, since `redo` then asks for the file.
    fn remember(&self, kind: FileKind, sha256: &str, path: &str) {
        if let (Some(record), Ok(file)) =
            (location_record(kind, sha256), std::fs::canonicalize(path))
            && let Some(file) = file.to_str()
            && self.recall(kind, sha256).as_deref() != Some(file)
        {
            let _ = Target {
                path: record,
                if_exists: IfExists::Replace,
            }
            .write(|record| record.write_all(file.as_bytes()));
        }
    }

    fn recall(&self, kind: FileKind, sha256: &str) -> Option<String> {
        std::fs::read_to_string(location_record(kind, sha256)?).ok()
    }
}

/// The file that records a font's or a picture's path. The record stays on this machine, so that artworks reveal no
/// folder names.
fn location_record(kind: FileKind, sha256: &str) -> Option<PathBuf> {
    let subfolder = match kind {
        FileKind::Font => "wayword/fonts",
        FileKind::Picture => "wayword/pictures",
    };
    let folder = |name| {
        std::env::var_os(name)
            .map(PathBuf::from)
            .filter(|folder| folder.is_absolute())
    };
    let state = folder("XDG_STATE_HOME")
        .or_else(|| folder("LOCALAPPDATA"))
        .or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
    // The hash may come from an untrusted file, so it is checked before it becomes part of a path.
    sha256
        .bytes()
        .all(|byte| byte.is_ascii_hexdigit())
        .then(|| state.join(subfolder).join(sha256))
}

pub fn open(path: &Path) -> Result<File> {
    let name = name_of(&path.to_string_lossy());
    if path.is_dir() {
        refuse!("{name} is a folder; name a file inside it");
    }
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Error::input(format!(
            "there is no file {name}; check the name and the folder"
        )),
        _ => Error::input(format!(
            "cannot open {name}: {error}; check the name and its permissions"
        )),
    })
}

/// Whether standard input is a pipe. Where that cannot be told, anything but a terminal counts as one.
pub fn is_piped() -> bool {
    #[cfg(unix)]
    return std::fs::metadata("/dev/stdin")
        .is_ok_and(|metadata| std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()));
    #[cfg(not(unix))]
    !std::io::IsTerminal::is_terminal(&std::io::stdin())
}
