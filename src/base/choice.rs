//! Enums that users choose by name.

use super::error::{Result, nearest, quoted, refuse};

/// An enum whose variants have names on the command line and in saved artworks.
pub(crate) trait Choice: Copy + Send + Sync + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|choice| choice.name()).collect()
    }

    fn named(word: &str) -> Result<Self> {
        let spelling = word
            .trim()
            .to_lowercase()
            .replace("colour", "color")
            .replace("centre", "center");
        match Self::ALL.iter().find(|choice| choice.name() == spelling) {
            Some(&choice) => Ok(choice),
            None => refuse!(
                "{} is not known; did you mean '{}'? The choices are {}",
                quoted(word),
                nearest(word, Self::names()),
                Self::names().join(", ")
            ),
        }
    }
}

/// Declares an enum together with the names of its variants.
macro_rules! choices {
    ($(#[$doc:meta])* $vis:vis enum $name:ident { $($(#[$about:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $name { $($(#[$about])* $variant),+ }

        impl $crate::base::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::base::Choice::name(*self))
            }
        }
    };
}
pub(crate) use choices;
