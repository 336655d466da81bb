//! Writing so that a file appears whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::ownership::is_foreign;
use crate::base::{Error, Result, refuse};

/// Where artwork lands when no path is given.
pub const OUTPUT_FOLDER: &str = "output";

/// The part files that are being written, for [`abandon_all`].
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every part file and calls `end`, which ends the process. No other thread can begin or finish a file meanwhile.
pub fn abandon_all(end: impl FnOnce()) {
    let parts = unfinished();
    for part in parts.iter() {
        let _ = fs::remove_file(part);
    }
    end();
}

/// What happens when a target's name is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IfExists {
    /// The new file gets a number after its name.
    Number,
    /// The file is replaced if it is empty or Wayword's own. Otherwise the error offers `remedy`.
    ReplaceOwn {
        remedy: &'static str,
    },
    Replace,
}

/// Where a file is to go.
#[derive(Clone, Debug)]
pub struct Target {
    pub path: PathBuf,
    pub if_exists: IfExists,
}

impl Target {
    pub fn exactly(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            if_exists: IfExists::ReplaceOwn {
                remedy: "move or delete it first",
            },
        }
    }

    pub fn replaces(&self) -> bool {
        self.if_exists != IfExists::Number
    }

    /// Refuses to replace a file that Wayword did not make.
    pub fn check_owner(&self) -> Result<()> {
        match self.if_exists {
            IfExists::ReplaceOwn { remedy } if is_foreign(&self.path) => refuse!(
                "'{}' exists and is not a file as Wayword wrote it, so it would be lost; choose another name, or {remedy}",
                self.path.display()
            ),
            _ => Ok(()),
        }
    }

    /// A new file in `output/`.
    pub fn fresh(name: &str) -> Self {
        Self {
            path: Path::new(OUTPUT_FOLDER).join(name),
            if_exists: IfExists::Number,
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

    /// This target's path, and then the numbered paths to try if it is taken.
    fn candidate_paths(&self) -> impl Iterator<Item = PathBuf> {
        std::iter::once(self.path.clone())
            .chain((2u64..).map(|copy| self.suffixed(format_args!("v{copy}")).path))
    }

    /// Finds out now whether the file could be written later. Leaves nothing behind.
    pub fn check(&self) -> Result<()> {
        let shown = self.path.display();
        match fs::metadata(&self.path) {
            _ if !self.replaces() => {}
            Ok(metadata) if metadata.is_dir() => {
                refuse!("'{shown}' is a folder; name a file inside it")
            }
            Ok(metadata) if !metadata.is_file() => {
                refuse!("'{shown}' is not an ordinary file; choose another name")
            }
            Ok(metadata) if metadata.permissions().readonly() => {
                refuse!("'{shown}' is read-only; choose another name")
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => {
                refuse!("cannot write '{shown}': {error}; choose another name")
            }
            _ => {}
        }
        let real = follow_symlinks(&self.path);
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
        content: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<PathBuf> {
        self.write_part(|part| {
            let mut writer = BufWriter::with_capacity(1 << 16, part.as_file());
            content(&mut writer)?;
            io::Write::flush(&mut writer)
        })
    }

    /// Like [`Self::write`], for writers that need the part file's name.
    pub fn write_part(
        &self,
        content: impl FnOnce(&NamedTempFile) -> io::Result<()>,
    ) -> Result<PathBuf> {
        // A symbolic link is written through rather than replaced.
        let real = if self.replaces() {
            follow_symlinks(&self.path)
        } else {
            self.path.clone()
        };
        let part = create_part_file(&real).map_err(|error| self.failure(&error))?;
        // The owner is checked again, since a file may have appeared during a long render.
        let written = content(&part)
            .and_then(|()| sync(part.as_file()))
            .and_then(|()| self.check_owner().map_err(io::Error::other));
        let mut parts = unfinished();
        parts.remove(part.path());
        written
            .and_then(|()| self.finish(part, &real))
            .map_err(|error| self.failure(&error))
    }

    fn finish(&self, part: NamedTempFile, real: &Path) -> io::Result<PathBuf> {
        if self.replaces() {
            part.persist(real)?;
            return Ok(self.path.clone());
        }
        // An empty file claims the name, since network shares and memory cards can neither link nor rename exclusively.
        let path = self.claim(|path| File::create_new(path).map(drop))?;
        part.persist(&path)
            .inspect_err(|_| _ = fs::remove_file(&path))?;
        Ok(path)
    }

    /// Calls `create` on each candidate path until one is not already taken, and returns that path.
    fn claim(&self, create: impl Fn(&Path) -> io::Result<()>) -> io::Result<PathBuf> {
        for path in self.candidate_paths() {
            match create(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                outcome => return outcome.map(|()| path),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// Creates the target as a new, empty folder, with a number after its name if the name is taken.
    pub fn new_folder(&self) -> Result<PathBuf> {
        fs::create_dir_all(folder_of(&self.path))
            .and_then(|()| self.claim(|path| fs::create_dir(path)))
            .map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> Error {
        if let Some(ours) = error
            .get_ref()
            .and_then(|inner| inner.downcast_ref::<Error>())
        {
            return ours.clone();
        }
        let remedy = match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                "free some space, or choose"
            }
            _ => "choose",
        };
        Error::failure(format!(
            "cannot write '{}': {error}; {remedy} another place with -o",
            self.path.display()
        ))
    }
}

/// Flushes a file to the disk. Otherwise a power cut after the rename could leave an empty file in place of the
/// earlier one. It is no error if the file system cannot sync at all, as on some network shares.
fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(|error| {
        if cannot_sync(&error) {
            Ok(())
        } else {
            Err(error)
        }
    })
}

fn cannot_sync(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
        return true;
    }
    matches!(
        error.kind(),
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput
    )
}

/// The path at which a chain of symbolic links ends, even if nothing is there yet.
fn follow_symlinks(path: &Path) -> PathBuf {
    const MAX_SYMLINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(MAX_SYMLINKS)
        .last()
        .unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn create_part_file(path: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder_of(path))?;
    let mut parts = unfinished();
    // The file is opened here, since `tempfile` would make it readable by its owner alone.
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
        let target = Target {
            path: folder.path().join("art.png"),
            if_exists: IfExists::Replace,
        };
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
    fn a_file_that_appears_during_the_work_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let target = Target::exactly(folder.path().join("art.png"));
        assert!(
            target
                .write(|_| fs::write(&target.path, "theirs"))
                .unwrap_err()
                .is_bad_input()
        );
        assert_eq!(fs::read(&target.path).unwrap(), b"theirs");
        assert_eq!(names(folder.path()), ["art.png"]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_disk_that_cannot_sync_is_no_failure_but_one_that_fails_is() {
        // This device refuses to sync, with EINVAL.
        let null = File::options().write(true).open("/dev/null").unwrap();
        assert!(null.sync_data().is_err() && sync(&null).is_ok());
        let tolerated = [libc::ENOTSUP, libc::EIO, libc::ENOSPC]
            .map(|code| cannot_sync(&io::Error::from_raw_os_error(code)));
        assert_eq!(tolerated, [true, false, false]);
    }

    #[test]
    fn a_fresh_target_never_overwrites() {
        let folder = tempfile::tempdir().unwrap();
        let target = Target {
            path: folder.path().join("text-7.png"),
            if_exists: IfExists::Number,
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
