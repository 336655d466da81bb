//! Results go to standard output, and everything else to standard error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::base::{Error, Progress, Result};

/// Work that ends sooner than this never shows a bar.
const BAR_DELAY: Duration = Duration::from_millis(150);

/// The progress bar of the current task.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

#[derive(Clone, Copy, Default)]
pub struct Console {
    /// Hides progress and notes, but not results, warnings or errors.
    pub quiet: bool,
}

impl Console {
    /// Prints a line to standard output. A closed pipe is no error, and the work goes on.
    pub fn print(line: &str) -> Result<()> {
        match without_bar(|| writeln!(anstream::stdout().lock(), "{line}")) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::failure(format!(
                "cannot write to standard output: {error}"
            ))),
            _ => Ok(()),
        }
    }

    /// Draws bars on standard error, if that is a terminal.
    pub fn progress(self) -> Progress {
        Progress::reported((!self.quiet && std::io::stderr().is_terminal()).then_some(draw_bar))
    }

    pub fn note(self, message: &str) {
        if !self.quiet {
            print_to_stderr("", message);
        }
    }

    pub fn warn(message: &str) {
        print_to_stderr("\x1b[1;33mwarning:\x1b[0m ", message);
    }

    pub fn error(error: &Error) {
        print_to_stderr("\x1b[1;31merror:\x1b[0m ", &error.to_string());
    }
}

/// Prints a message to standard error. `anstream` strips the colours unless that is a terminal.
fn print_to_stderr(label: &str, message: &str) {
    let _ = without_bar(|| writeln!(anstream::stderr().lock(), "{label}{message}"));
}

fn without_bar<T>(print: impl FnOnce() -> T) -> T {
    match &*BAR.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn draw_bar(task: &'static str, done: usize, parts: usize) {
    let mut shown = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    let bar = shown.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{msg:>9} {bar:36} {percent:>3}%  {eta} left");
        ProgressBar::hidden()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(task)
    });
    bar.set_length(parts as u64);
    bar.set_position(done as u64);
    if done >= parts {
        shown.take().inspect(|bar| bar.finish_and_clear());
    } else if bar.is_hidden() && bar.elapsed() > BAR_DELAY {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
}
