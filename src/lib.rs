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
#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "the command line is the only user of some of the core"
    )
)]

#[cfg(doctest)]
#[doc = include_str!("../docs/sketches.md")]
struct Manual;

// Each module may use only those below it.
mod api;

#[cfg(feature = "cli")]
mod cli;

#[cfg(any(feature = "window", test))]
#[cfg_attr(
    not(feature = "window"),
    allow(dead_code, reason = "without a window only the tests use it")
)]
mod studio;

#[cfg(any(feature = "web", test))]
#[cfg_attr(
    not(target_arch = "wasm32"),
    allow(dead_code, reason = "outside a browser only the tests use it")
)]
mod web;

mod host;

mod artwork;

mod modes;

mod draw;

mod settings;

mod saved;

mod solve;

mod palette;

mod picture;

mod text;

mod input;

mod export;

mod scene;

mod base;

#[cfg(feature = "window")]
pub use api::window;
pub use api::{
    Arrow, Color, Letter, Palette, Scene, Style, Trail, Turn, Typeset, Word, points_along,
};
pub use artwork::{Artwork, Recipe};
pub use base::{Error, Result};
pub use modes::Mode;
pub use solve::Walk;
#[cfg(feature = "cli")]
pub use {
    api::Flags,
    clap,
    cli::{run, sketch},
};
pub use {kurbo, rand_pcg};
