//! Upper and lower case by the rules of a language.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_locale_core::{LanguageIdentifier, langid};
use unicode_script::{Script, UnicodeScript};

use super::Case;
use super::cells::normalized;
use crate::base::{Result, quoted, refuse};

/// The letters that only Turkish and Azerbaijani have. The two languages share their case rules.
const TURKISH_LETTERS: [char; 6] = ['ı', 'İ', 'ğ', 'Ğ', 'ə', 'Ə'];
/// The non-ASCII letters that Turkish and Azerbaijani share with other languages.
const SHARED_TURKISH_LETTERS: &str = "çöüşâîû";
/// Common words of other languages. They show that a Turkish word in the same text is only a name or a loanword.
const FOREIGN_WORDS: [&str; 16] = [
    "and", "in", "is", "of", "to", "i", "my", "you", "for", "und", "ist", "die", "les", "des",
    "di", "y",
];
/// A text counts as Turkish only if at least one word in this many has a Turkish letter.
const WORDS_PER_TURKISH_WORD: usize = 20;
/// The micro sign. Its upper case is a Greek capital, which no unit is written with.
const MICRO: char = 'µ';
const GREEK_MU: char = 'μ';

#[derive(Clone)]
pub struct Language(LanguageIdentifier);

impl Language {
    /// A language with the default case rules, which most languages share.
    pub const ENGLISH: Self = Self(langid!("en"));

    /// The language that a text's letters show, if it is one whose letters have forms of their own.
    pub fn shown_by(text: &str) -> Option<Self> {
        let has = |scripts: &[Script]| {
            text.chars()
                .any(|c| !c.is_ascii() && scripts.contains(&c.script()))
        };
        match text.is_ascii() {
            true => None,
            false if has(&[Script::Hiragana, Script::Katakana]) => Some(Self(langid!("ja"))),
            false if has(&[Script::Hangul]) => Some(Self(langid!("ko"))),
            false => is_turkish(&normalized(text, Case::Keep)).then_some(Self(langid!("tr"))),
        }
    }

    /// How the names of Noto's CJK fonts for this language end.
    pub(super) fn cjk_region(&self) -> Option<&'static str> {
        let (script, region) = (
            self.0.script.map(|script| script.to_string()),
            self.0.region.map(|region| region.to_string()),
        );
        match (
            self.0.language.as_str(),
            script.as_deref(),
            region.as_deref(),
        ) {
            ("ja", ..) => Some(" JP"),
            ("ko", ..) => Some(" KR"),
            ("zh", _, Some("HK" | "MO")) => Some(" HK"),
            ("zh", Some("Hant"), _) | ("zh", None, Some("TW")) => Some(" TC"),
            ("zh", ..) => Some(" SC"),
            _ => None,
        }
    }

    /// Parses a language tag. Only two-letter codes are accepted, because the case mapper does not recognise `tur` as `tr`.
    pub fn read(typed: &str) -> Result<Self> {
        match typed.trim().replace('_', "-").parse::<LanguageIdentifier>() {
            Ok(tag) if tag.language.as_str().len() == 2 => Ok(Self(tag)),
            _ => refuse!(
                "{} is not a language's two-letter code; give one such as tr, az, el, lt or en",
                quoted(typed)
            ),
        }
    }
}

impl std::fmt::Display for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// The case rules for one text. They are decided once, so that each line or phrase is treated like the whole text.
#[derive(Clone)]
pub struct Casing {
    case: Case,
    given: Option<Language>,
    is_turkish: bool,
    /// In a text without Greek words, a Greek letter is a symbol such as π, and keeps its case.
    has_greek_words: bool,
}

impl Casing {
    pub fn new(text: &str, case: Case, given: Option<Language>) -> Self {
        let text = if case == Case::Keep || text.is_ascii() {
            "".into()
        } else {
            normalized(text, Case::Keep)
        };
        let has_greek_words = text
            .chars()
            .zip(text.chars().skip(1))
            .any(|(one, next)| is_greek(one) && is_greek(next));
        Self {
            case,
            is_turkish: given.is_none() && is_turkish(&text),
            given,
            has_greek_words,
        }
    }

    /// Converts a part of the text to the chosen case.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.case == Case::Keep || (text.is_ascii() && self.given.is_none() && !self.is_turkish)
        {
            return normalized(text, self.case);
        }
        let (plain, mapper) = (normalized(text, Case::Keep), CaseMapper::new());
        let is_symbol = |c: char| !self.has_greek_words && is_greek(c);
        let mut cased = String::with_capacity(plain.len());
        for word in plain.split_inclusive(char::is_whitespace) {
            // In capitals, µm would be µM, which is another unit.
            if word.contains(MICRO) || (!self.has_greek_words && word.contains(GREEK_MU)) {
                cased += word;
                continue;
            }
            let language = self.language_of(word);
            for part in word.split_inclusive(is_symbol) {
                let letters = part.trim_end_matches(is_symbol);
                cased += &match self.case {
                    Case::Upper => mapper.uppercase_to_string(letters, &language),
                    Case::Lower | Case::Keep => mapper.lowercase_to_string(letters, &language),
                };
                cased += &part[letters.len()..];
            }
        }
        cased.into()
    }

    fn language_of(&self, word: &str) -> LanguageIdentifier {
        match &self.given {
            Some(given) => given.0.clone(),
            None if word.contains(is_greek) => langid!("el"),
            None if word.contains('և') => langid!("hy"),
            None if word.contains("i\u{307}") && self.case == Case::Upper => langid!("lt"),
            None if self.is_turkish || word.contains(TURKISH_LETTERS) => langid!("tr"),
            None => LanguageIdentifier::UNKNOWN,
        }
    }
}

fn is_greek(c: char) -> bool {
    !c.is_ascii() && c.script() == Script::Greek
}

/// Whether the whole text is Turkish, so that Turkish rules also apply to its words that have no distinctive letter.
fn is_turkish(text: &str) -> bool {
    // Romanian is sometimes typed with ş too, so ş counts only in a text that also has one of these letters.
    let has_turkish_evidence =
        text.contains(['ç', 'ö', 'ü', 'Ç', 'Ö', 'Ü']) || text.contains(TURKISH_LETTERS);
    if !has_turkish_evidence {
        return false;
    }
    let (mut words, mut turkish, mut foreign) = (0, 0, 0);
    // An apostrophe stays in its word, since Turkish puts one before a name's suffix.
    for word in text
        .split(|c: char| !c.is_alphabetic() && !['\'', '’'].contains(&c))
        .filter(|word| !word.is_empty())
    {
        let lower = word.to_lowercase();
        let is_foreign_letter = |c: char| {
            c == 'w'
                || (c.script() == Script::Latin
                    && !c.is_ascii()
                    && !SHARED_TURKISH_LETTERS.contains(c))
        };
        words += 1;
        if word.contains(TURKISH_LETTERS) || lower.contains('ş') {
            turkish += 1;
        } else if lower.contains("th")
            || lower.contains(is_foreign_letter)
            || FOREIGN_WORDS.contains(&lower.as_str())
        {
            foreign += 1;
        }
    }
    turkish > foreign && turkish * WORDS_PER_TURKISH_WORD >= words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_choose_the_rules_and_a_name_changes_only_itself() {
        for (text, upper) in [
            ("İyi ki doğdun", "İYİ Kİ DOĞDUN"),
            ("Seni seviyorum, güneş", "SENİ SEVİYORUM, GÜNEŞ"),
            ("Səni sevirəm, dilim", "SƏNİ SEVİRƏM, DİLİM"),
            (
                "I live in Diyarbakır with Tim",
                "I LIVE IN DİYARBAKIR WITH TIM",
            ),
            ("Tu şi eu, iubire", "TU ŞI EU, IUBIRE"),
            ("Grüße dir", "GRÜSSE DIR"),
            ("καλημέρα", "ΚΑΛΗΜΕΡΑ"),
            ("ο Μάιος, café", "Ο ΜΑΪΟΣ, CAFÉ"),
            ("5 µm or 5 μm of π", "5 µm OR 5 μm OF π"),
        ] {
            assert_eq!(
                normalized(
                    &Casing::new(text, Case::Upper, None).apply(text),
                    Case::Keep
                ),
                upper
            );
        }
        assert_eq!(
            Casing::new("İYİ ILIK", Case::Lower, None).apply("İYİ ILIK"),
            "iyi ılık"
        );
        assert_eq!(
            Casing::new("İyi ki doğdun", Case::Upper, None).apply("ki"),
            "Kİ"
        );
    }
}
