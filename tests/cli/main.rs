//! The `wayword` command, run as users run it.

mod defaults;
mod documented;
mod faults;
mod inputs;
mod likeness;
mod modes;
mod motion;
mod outputs;
mod pens;
mod portraits;
mod poster;
mod presets;
mod print;
mod privacy;
mod real_tools;
mod redo;
mod rows;
mod sandbox;
mod shops;
mod sitters;
mod text;
