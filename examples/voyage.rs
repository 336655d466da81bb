//! A ship sails its orders across a chart.
//!
//!     cargo sketch voyage -- --rules waypoint
//!
//! It takes the flags of `wayword voyage`. Change the defaults below to make it your own.

use wayword::Mode;

fn main() -> std::process::ExitCode {
    wayword::sketch(Mode::Voyage, &[("style", "chart")])
}
