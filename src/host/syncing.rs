//! Sending a large file to the disk while it is still being written, so that little is left to wait for at its end.

use std::fs::File;
use std::io::{self, Write};
use std::thread::{self, JoinHandle};

/// A smaller file is not worth a thread.
const FIRST_SYNC: u64 = 1 << 19;
const SYNCS_A_DOUBLING: u64 = 8;

pub struct Syncing<'a> {
    file: &'a File,
    written: u64,
    /// How much is to be written before the next sync.
    due: u64,
    running: Option<JoinHandle<io::Result<()>>>,
}

impl<'a> Syncing<'a> {
    pub fn new(file: &'a File) -> Self {
        Self {
            file,
            written: 0,
            due: FIRST_SYNC,
            running: None,
        }
    }

    /// The system may tell of a failure only once, so no sync's outcome can be passed over.
    fn wait(&mut self) -> io::Result<()> {
        self.running.take().map_or(Ok(()), |sync| {
            sync.join()
                .unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
        })
    }
}

impl Write for Syncing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written >= self.due && self.running.as_ref().is_none_or(JoinHandle::is_finished) {
            self.wait()?;
            let file = self.file.try_clone()?;
            self.running = Some(thread::Builder::new().spawn(move || file.sync_data())?);
            self.due = self.written + FIRST_SYNC.max(self.written / SYNCS_A_DOUBLING);
        }
        let count = self.file.write(bytes)?;
        self.written += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.wait()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_synced_on_the_way_holds_every_byte() {
        let part = tempfile::NamedTempFile::new().unwrap();
        let bytes: Vec<u8> = (0..5 * FIRST_SYNC).map(|at| (at % 251) as u8).collect();
        let mut file = Syncing::new(part.as_file());
        bytes
            .chunks(70_001)
            .for_each(|chunk| file.write_all(chunk).unwrap());
        file.flush().unwrap();
        assert!(file.due > FIRST_SYNC && std::fs::read(part.path()).unwrap() == bytes);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_sync_that_failed_on_the_way_is_reported() {
        // It takes any bytes, and refuses to sync.
        let null = File::options().write(true).open("/dev/null").unwrap();
        let mut file = Syncing::new(&null);
        file.write_all(&vec![0; FIRST_SYNC as usize]).unwrap();
        file.write_all(&[0]).unwrap();
        assert_eq!(
            file.flush().unwrap_err().kind(),
            io::ErrorKind::InvalidInput
        );
    }
}
