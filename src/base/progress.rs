//! Progress reports and cancellation for long-running work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::error::{Error, Result};

/// A callback that receives a task's name, the number of its parts that are done, and the total number of parts.
type Report = fn(&'static str, usize, usize);

#[derive(Clone, Default)]
pub struct Progress {
    report: Option<Report>,
    cancelled: Arc<AtomicBool>,
}

impl Progress {
    pub fn reported(report: Option<Report>) -> Self {
        Self {
            report,
            ..Self::default()
        }
    }

    /// A copy that reports nothing but can still be cancelled, for the subtasks of a task that reports its own
    /// progress.
    pub fn silenced(&self) -> Self {
        Self {
            report: None,
            ..self.clone()
        }
    }

    #[cfg(any(feature = "window", test))]
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails if the work has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(Error::failure("cancelled"))
        } else {
            Ok(())
        }
    }

    pub fn task(&self, name: &'static str, parts: usize) -> Task<'_> {
        Task {
            progress: self,
            name,
            parts,
            done: AtomicUsize::new(0),
        }
    }
}

pub struct Task<'a> {
    progress: &'a Progress,
    name: &'static str,
    parts: usize,
    done: AtomicUsize,
}

impl Task<'_> {
    /// Counts one part as done. Fails if the work has been cancelled.
    pub fn advance(&self) -> Result<()> {
        self.report(self.done.fetch_add(1, Ordering::Relaxed) + 1);
        self.progress.check()
    }

    fn report(&self, done: usize) {
        self.progress
            .report
            .inspect(|report| report(self.name, done, self.parts));
    }
}

/// However a task ends, it is reported as done.
impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.report(self.parts);
    }
}
