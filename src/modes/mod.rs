//! The modes. Each has a folder with its settings, rules, saved form and styles.

pub mod duel;
mod portrait;
mod spec;
#[cfg(test)]
mod tests;
pub mod text;
pub mod voyage;
pub mod walk;
mod walk_settings;

pub use portrait::{CROP, CUTOUT, FOCUS, PHOTO};
pub use spec::{ModeSettings, SavedSolution, Solved};
pub use walk_settings::{INVERT, SHAPE, SHAPE_TINT};

use crate::base::{Choice, Result, choices, nearest, quoted, refuse};
use crate::settings::{LEADING, Param, Section, TRAILING};
use spec::Spec;

macro_rules! modes {
    ($(#[$about:meta] $mode:ident = $name:literal in $folder:ident,)+) => {
        choices! {
            /// What kind of artwork a recipe makes.
            #[non_exhaustive]
            pub enum Mode { $(#[$about] $mode = $name),+ }
        }

        impl Mode {
            pub(crate) fn spec(self) -> &'static Spec {
                match self { $(Self::$mode => &$folder::SPEC),+ }
            }
        }
    };
}

modes! {
    /// A text spelt along a self-avoiding walk.
    Text = "text" in text,
    /// A random walk as a cloud, or a self-avoiding one as a line.
    Walk = "walk" in walk,
    /// A ship's voyage.
    Voyage = "voyage" in voyage,
    /// A wizard's duel.
    Duel = "duel" in duel,
}

impl Mode {
    /// The mode's parameters, in the order in which they are read.
    pub(crate) fn params(self) -> impl Iterator<Item = &'static Param> {
        self.sections()
            .flat_map(|(_, params)| params.iter().copied())
    }

    pub(crate) fn sections(self) -> impl Iterator<Item = &'static Section> {
        [LEADING, self.spec().params, TRAILING]
            .into_iter()
            .flatten()
    }

    pub(crate) fn param(self, name: &str) -> Result<&'static Param> {
        let find_in = |mode: Self| mode.params().find(|param| param.name == name);
        match (
            find_in(self),
            Self::ALL
                .iter()
                .find_map(|&other| Some(other).zip(find_in(other))),
        ) {
            (Some(param), _) => Ok(param),
            (None, Some((other, param))) => {
                refuse!("{param} is for a {other} artwork and this is a {self}; leave it out")
            }
            (None, None) => refuse!(
                "there is no parameter {}; did you mean '{}'?",
                quoted(name),
                nearest(name, self.params().map(|param| param.name))
            ),
        }
    }
}
