//! Results go to standard output, and everything else to standard error.

use std::io::{ErrorKind, Write};

use crate::base::{Error, Result};

#[derive(Clone, Copy, Default)]
pub struct Console {
    /// Hides progress and notes, but not results, warnings or errors.
    pub quiet: bool,
}

impl Console {
    /// A reader that has closed the pipe has heard enough, and the work goes on without it.
    pub fn print(line: &str) -> Result<()> {
        match writeln!(anstream::stdout().lock(), "{line}") {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Error::failure(format!("cannot write to standard output: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub fn note(self, message: &str) {
        if !self.quiet {
            tell("", message);
        }
    }

    pub fn warn(message: &str) {
        tell("\x1b[1;33mwarning:\x1b[0m ", message);
    }

    pub fn error(error: &Error) {
        tell("\x1b[1;31merror:\x1b[0m ", &error.to_string());
    }
}

/// `anstream` strips the colours unless a terminal is reading.
fn tell(label: &str, message: &str) {
    let _ = writeln!(anstream::stderr().lock(), "{label}{message}");
}
