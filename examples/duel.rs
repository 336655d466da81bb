//! A wizard's duel, solved or played by hand.
//!
//!     cargo sketch duel -- --boss-hp 55 --boss-damage 8
//!
//! It takes the flags of `wayword duel`. Change the defaults below to make it your own.

use wayword::Mode;

fn main() -> std::process::ExitCode {
    wayword::sketch(Mode::Duel, &[("style", "tree")])
}
