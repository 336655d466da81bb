//! A text spells itself out along a self-avoiding walk.
//!
//!     cargo sketch text_walk -- --seed 7 --palette ember
//!
//! It takes the flags of `wayword text`. Change the defaults below to make it your own.

use wayword::Mode;

fn main() -> std::process::ExitCode {
    wayword::sketch(Mode::Text, &[("style", "arrows")])
}
