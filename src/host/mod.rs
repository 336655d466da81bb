//! The machine that Wayword runs on: its files, fonts, clock and terminal. The command line, the studio
//! and the library's functions that take a path all reach it through here.

#[cfg(any(feature = "window", feature = "web", test))]
mod command_line;
#[cfg(feature = "cli")]
mod console;
#[cfg(any(feature = "window", feature = "web", test))]
pub mod file_role;
#[cfg(any(feature = "window", feature = "web", test))]
mod form;
mod library;
#[cfg(feature = "files")]
mod machine;
#[cfg(feature = "files")]
pub mod mp4;
#[cfg(feature = "files")]
mod ownership;
#[cfg(any(feature = "cli", feature = "web"))]
mod redo;
#[cfg(any(feature = "cli", feature = "web"))]
mod request;
#[cfg(feature = "files")]
pub mod saving;
#[cfg(feature = "cli")]
pub mod signals;
#[cfg(feature = "files")]
mod target;
#[cfg(feature = "cli")]
pub mod threads;

#[cfg(any(feature = "cli", feature = "web"))]
pub use request::Request;
#[cfg(feature = "files")]
pub use target::{IfExists, Target};
#[cfg(feature = "cli")]
pub use {console::Console, library::read_saved, machine::is_piped};
#[cfg(any(feature = "window", test))]
pub use {library::find_saved, target::OUTPUT_FOLDER};

use crate::input::World;

/// What the core can see outside itself in this build.
#[cfg(feature = "files")]
pub static WORLD: &dyn World = &machine::Machine;
#[cfg(not(feature = "files"))]
pub static WORLD: &dyn World = &crate::input::EmptyWorld;
