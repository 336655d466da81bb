//! Capitals and small letters by the rules of a language.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;

use super::Case;
use super::cells::tidied;
use crate::base::{Result, quoted, refuse};

/// Letters that give away a language whose rules are not the usual ones, its name, and its code.
const TELLTALES: [(&str, &str, &str); 3] = [
    ("əƏ", "Azerbaijani", "az"),
    ("ıİğĞ", "Turkish", "tr"),
    ("άέήίόύώΆΈΉΊΌΎΏ", "Greek", "el"),
];

#[derive(Clone)]
pub struct Language(LanguageIdentifier);

impl Language {
    /// Only two letters will do, since the rules would not know `tur` for `tr`.
    pub fn read(typed: &str) -> Result<Self> {
        match typed.trim().replace('_', "-").parse::<LanguageIdentifier>() {
            Ok(tag) if tag.language.as_str().len() == 2 => Ok(Self(tag)),
            _ => refuse!(
                "{} is not a language's two-letter code; give one such as tr, az, el, lt or en",
                quoted(typed)
            ),
        }
    }

    pub fn cased<'a>(&self, text: &'a str, case: Case) -> Cow<'a, str> {
        let (plain, mapper) = (tidied(text, Case::Keep), CaseMapper::new());
        match case {
            Case::Upper => mapper
                .uppercase_to_string(&plain, &self.0)
                .into_owned()
                .into(),
            Case::Lower => mapper
                .lowercase_to_string(&plain, &self.0)
                .into_owned()
                .into(),
            Case::Keep => plain,
        }
    }

    /// The name and code of a language that the text seems to be in, if that would change its letters.
    pub fn overlooked(text: &str, case: Case) -> Option<(&'static str, &'static str)> {
        if case == Case::Keep || text.is_ascii() {
            return None;
        }
        let text = tidied(text, Case::Keep);
        let &(_, name, code) = TELLTALES
            .iter()
            .find(|(letters, ..)| text.contains(&letters.chars().collect::<Vec<_>>()[..]))?;
        let own = Self::read(code).ok()?.cased(&text, case);
        (tidied(&own, case) != tidied(&text, case)).then_some((name, code))
    }
}

impl std::fmt::Display for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}
