//! Writing so that a file appears whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::syncing::Syncing;
use crate::base::{Error, Result, refuse};

/// Where artwork lands when no path is given.
pub const OUTPUT_FOLDER: &str = "output";

/// The part files that are being written, for [`abandon_all`].
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every part file and calls what ends the process. No other thread can begin or finish a file meanwhile.
pub fn abandon_all(end: impl FnOnce()) {
    let parts = unfinished();
    for part in parts.iter() {
        let _ = fs::remove_file(part);
    }
    end();
}

/// Where a file is to go.
#[derive(Clone, Debug)]
pub struct Target {
    pub path: PathBuf,
    /// Whether a file of that name is replaced. If not, the new one gets a number after its name.
    pub replaces: bool,
}

impl Target {
    pub fn exactly(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            replaces: true,
        }
    }

    /// A new file in `output/`.
    pub fn fresh(name: &str) -> Self {
        Self {
            path: Path::new(OUTPUT_FOLDER).join(name),
            replaces: false,
        }
    }

    /// The same target with `-suffix` before its extension.
    pub fn suffixed(&self, suffix: impl std::fmt::Display) -> Self {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{suffix}"));
        if let Some(extension) = self.path.extension() {
            name.push(".");
            name.push(extension);
        }
        Self {
            path: self.path.with_file_name(name),
            ..*self
        }
    }

    /// This target's path, and then the numbered paths that stand in for it.
    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        std::iter::once(self.path.clone())
            .chain((2u64..).map(|copy| self.suffixed(format_args!("v{copy}")).path))
    }

    /// Finds out now whether the file could be written later. Leaves nothing behind.
    pub fn check(&self) -> Result<()> {
        let shown = self.path.display();
        match fs::metadata(&self.path) {
            _ if !self.replaces => {}
            Ok(about) if about.is_dir() => refuse!("'{shown}' is a folder; name a file inside it"),
            Ok(about) if !about.is_file() => {
                refuse!("'{shown}' is not an ordinary file; choose another name")
            }
            Ok(about) if about.permissions().readonly() => {
                refuse!("'{shown}' is read-only; choose another name")
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => {
                refuse!("cannot write '{shown}': {error}; choose another name")
            }
            _ => {}
        }
        let real = behind_links(&self.path);
        if real.is_symlink() {
            refuse!("'{shown}' is a link that leads round in a circle; choose another name")
        }
        let existing = folder_of(&real)
            .ancestors()
            .find(|folder| folder.exists())
            .unwrap_or(Path::new("."));
        if !existing.is_dir() {
            refuse!(
                "cannot write '{shown}': '{}' is a file, not a folder; choose another path",
                existing.display()
            );
        }
        match tempfile::tempfile_in(existing) {
            Ok(_) => Ok(()),
            Err(error) if error.kind() == io::ErrorKind::StorageFull => Err(self.failure(&error)),
            Err(error) => {
                refuse!(
                    "cannot write in '{}': {}; choose another folder with -o",
                    existing.display(),
                    error.kind()
                )
            }
        }
    }

    /// Writes a part file beside the target and renames it when it is whole. Returns its final path.
    pub fn write(
        &self,
        content: impl FnOnce(&mut BufWriter<Syncing>) -> io::Result<()>,
    ) -> Result<PathBuf> {
        self.write_part(|part| {
            let mut writer = BufWriter::with_capacity(1 << 16, Syncing::new(part.as_file()));
            content(&mut writer)?;
            io::Write::flush(&mut writer)
        })
    }

    /// Like [`Self::write`], for writers that need the part file's name.
    pub fn write_part(
        &self,
        content: impl FnOnce(&NamedTempFile) -> io::Result<()>,
    ) -> Result<PathBuf> {
        // A link is written through rather than replaced.
        let real = if self.replaces {
            behind_links(&self.path)
        } else {
            self.path.clone()
        };
        let part = begin(&real).map_err(|error| self.failure(&error))?;
        // Or a power cut after the renaming could leave an empty file where the earlier one was.
        let written = content(&part).and_then(|()| part.as_file().sync_data());
        let mut parts = unfinished();
        parts.remove(part.path());
        written
            .and_then(|()| self.finish(part, &real))
            .map_err(|error| self.failure(&error))
    }

    fn finish(&self, mut part: NamedTempFile, real: &Path) -> io::Result<PathBuf> {
        if self.replaces {
            part.persist(real)?;
            return Ok(self.path.clone());
        }
        for path in self.paths() {
            match part.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    part = taken.file
                }
                Err(other) => return Err(other.error),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// Makes the target as a new, empty folder, with a number after its name if it must.
    pub fn new_folder(&self) -> Result<PathBuf> {
        fs::create_dir_all(folder_of(&self.path)).map_err(|error| self.failure(&error))?;
        for path in self.paths() {
            match fs::create_dir(&path) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(self.failure(&error)),
            }
        }
        Err(self.failure(&io::ErrorKind::AlreadyExists.into()))
    }

    fn failure(&self, error: &io::Error) -> Error {
        if let Some(ours) = error
            .get_ref()
            .and_then(|inner| inner.downcast_ref::<Error>())
        {
            return ours.clone();
        }
        Error::failure(format!(
            "cannot write '{}': {error}; free some space, or choose another place with -o",
            self.path.display()
        ))
    }
}

/// Where a chain of links ends, even if nothing is there yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(MOST_LINKS)
        .last()
        .unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn begin(path: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder_of(path))?;
    let mut parts = unfinished();
    // Opened by hand, since a temporary file would be readable by its owner alone.
    let create = |part: &Path| {
        File::options()
            .read(true)
            .write(true)
            .create_new(true)
            .open(part)
    };
    let part = tempfile::Builder::new()
        .prefix(".wayword-")
        .suffix(".part")
        .make_in(folder_of(path), create)?;
    if let Ok(earlier) = fs::metadata(path) {
        let _ = part.as_file().set_permissions(earlier.permissions());
    }
    parts.insert(part.path().to_owned());
    Ok(part)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let target = Target::exactly(folder.path().join("art.png"));
        target.write(|file| file.write_all(b"earlier")).unwrap();
        let error = target
            .write(|file| {
                file.write_all(&[0; 200_000])
                    .and(Err(io::ErrorKind::StorageFull.into()))
            })
            .unwrap_err();
        assert!(!error.is_bad_input());
        assert_eq!(fs::read(&target.path).unwrap(), b"earlier");
        assert_eq!(names(folder.path()), ["art.png"]);
    }

    #[test]
    fn a_fresh_target_never_overwrites() {
        let folder = tempfile::tempdir().unwrap();
        let target = Target {
            path: folder.path().join("text-7.png"),
            replaces: false,
        };
        for content in ["one", "two", "three"] {
            target
                .write(|file| file.write_all(content.as_bytes()))
                .unwrap();
        }
        assert_eq!(
            names(folder.path()),
            ["text-7-v2.png", "text-7-v3.png", "text-7.png"]
        );
        assert_eq!(fs::read(&target.path).unwrap(), b"one");
    }
}
