//! How long work reports itself, and how it is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::error::{Error, Result};

/// Work that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(150);

#[derive(Clone, Default)]
pub struct Progress {
    shown: bool,
    cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// Draws bars on standard error, if that is a terminal.
    pub fn shown(shown: bool) -> Self {
        Self { shown, ..Self::default() }
    }

    /// For the parts of a task that has a bar of its own.
    pub fn silenced(&self) -> Self {
        Self { shown: false, ..self.clone() }
    }

    #[cfg(any(feature = "window", test))]
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Error::failure("cancelled")) } else { Ok(()) }
    }

    pub fn task(&self, name: &'static str, parts: usize) -> Task<'_> {
        let bar = self.shown.then(|| {
            let style = ProgressStyle::with_template("{msg:>9} {bar:36} {percent:>3}%  {eta} left")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::with_draw_target(Some(parts as u64), ProgressDrawTarget::hidden())
                .with_style(style)
                .with_message(name)
                .with_finish(ProgressFinish::AndClear)
        });
        Task { progress: self, bar, revealed: AtomicBool::new(false) }
    }
}

pub struct Task<'a> {
    progress: &'a Progress,
    bar: Option<ProgressBar>,
    revealed: AtomicBool,
}

impl Task<'_> {
    /// Takes the bar off the screen while something else is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Counts one part as done. Fails if the work has been cancelled.
    pub fn advance(&self) -> Result<()> {
        if let Some(bar) = &self.bar {
            if bar.elapsed() > PATIENCE && !self.revealed.swap(true, Ordering::Relaxed) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
        }
        self.progress.check()
    }
}
