//! Telling the files that Wayword may replace from everyone else's.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::export::signature::{self, SAMPLE_BYTES};
use crate::modes::voyage::{MAX_ASCII_CHART_BYTES, is_ascii_chart};
use crate::saved;

/// Files of earlier format versions have no signature, and are known by their recipes.
const FIRST_SIGNED_VERSION: u64 = 3;

/// Whether there is a file at `path` that has content and that Wayword did not write. An unreadable file counts as foreign.
pub fn is_foreign(path: &Path) -> bool {
    path.is_file() && !is_empty_or_ours(path).unwrap_or(false)
}

fn is_empty_or_ours(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut read = |from: u64, max_bytes: u64| {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(from))?;
        file.by_ref()
            .take(max_bytes)
            .read_to_end(&mut bytes)
            .map(|_| bytes)
    };
    let head = read(0, SAMPLE_BYTES)?;
    let tail = read(length.saturating_sub(SAMPLE_BYTES), SAMPLE_BYTES)?;
    if length == 0 || signature::is_signed(&head, &tail) {
        return Ok(true);
    }
    if length <= MAX_ASCII_CHART_BYTES && is_ascii_chart(&read(0, length)?) {
        return Ok(true);
    }
    file.rewind()?;
    Ok(matches!(saved::find(file), Ok(Some(document)) if document.version < FIRST_SIGNED_VERSION))
}
