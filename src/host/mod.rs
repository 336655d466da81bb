//! The machine that Wayword runs on: its files, fonts, clock and terminal. The command line, the studio
//! and the library's functions that take a path all reach it through here.

mod console;
mod library;
mod machine;
mod mp4;
mod ownership;
mod redoing;
mod request;
pub mod saving;
pub mod signals;

mod target;
pub mod threads;

pub use console::Console;
pub use library::read_saved;
pub use machine::{Machine, is_piped};
pub use request::Request;
pub use target::{IfExists, Target};
#[cfg(any(feature = "window", test))]
pub use {library::find_saved, target::OUTPUT_FOLDER};
