//! A drunkard's walk drifts across the page.
//!
//!     cargo sketch random_walk -- --walkers 5 --style density
//!
//! It takes the flags of `wayword walk`. Change the defaults below to make it your own.

use wayword::Mode;

fn main() -> std::process::ExitCode {
    wayword::sketch(Mode::Walk, &[("walkers", "1")])
}
