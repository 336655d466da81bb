//! Generative art that spells a text along a self-avoiding walk, and turns random walks, a ship's
//! voyage and a wizard's duel into pictures.
//!
//! A [`Recipe`] says what to make, with the names and values of the command line. An [`Artwork`] is
//! that recipe solved, and can be saved in any format and opened again.
//!
//! ```
//! use wayword::{Artwork, Recipe};
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("poem.svg");
//!
//! let recipe = Recipe::text("A line goes out for a walk").seed(7).with("style", "ribbon")?;
//! let artwork = Artwork::new(&recipe)?;
//! artwork.save(&path)?;
//! assert_eq!(Artwork::open(&path)?.walk(), artwork.walk());
//! # Ok::<(), wayword::Error>(())
//! ```
//!
//! To draw in a way of your own, write a [`Style`], which gets every format and flag. For a nannou sketch,
//! see the module `window`, which the feature of that name adds. Or take just the [`Walk`]:
//!
//! ```
//! use wayword::{Mode, Recipe, Walk};
//!
//! let recipe = Recipe::new(Mode::Walk).seed(1).with("method", "backtrack")?.with("steps", "99")?.with("grid", "10x10")?;
//! let walk = Walk::new(&recipe)?;
//! assert_eq!((walk.grid(), walk.path().len()), ([10, 10], 100));
//! # Ok::<(), wayword::Error>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]

#[cfg(doctest)]
#[doc = include_str!("../docs/sketches.md")]
struct Manual;

// Each module may use only those below it.
mod kit;

mod cli;

#[cfg(any(feature = "window", test))]
#[cfg_attr(
    not(feature = "window"),
    allow(dead_code, reason = "without a window only the tests use it")
)]
mod studio;

mod host;

mod artwork;

mod modes;

mod art;

mod settings;

mod saved;

mod walk;

mod palette;

mod picture;

mod text;

mod input;

mod export;

mod scene;

mod base;

pub use artwork::{Artwork, Recipe};
pub use base::{Error, Result};
pub use cli::{run, sketch};
#[cfg(feature = "window")]
pub use kit::window;
pub use kit::{Color, Flags, Letter, Palette, Scene, Style, Trail, Turn, Typeset, Word};
pub use modes::Mode;
pub use walk::Walk;
pub use {clap, kurbo, rand_pcg};
