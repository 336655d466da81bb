//! The one error type, and the wording helpers that its messages share.

use std::fmt;

/// What went wrong, as one message that names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    bad_input: bool,
    message: String,
}

/// The result of anything in Wayword that can fail.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self {
            bad_input: true,
            message: message.into(),
        }
    }

    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self {
            bad_input: false,
            message: message.into(),
        }
    }

    /// Prefixes the message with where the error was found: a flag, a file or a line.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }

    /// Whether the input was at fault (exit code 2), rather than the machine (exit code 1).
    pub fn is_bad_input(&self) -> bool {
        self.bad_input
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns early with a bad-input error.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::base::Error::input(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// The user's input in quotes, shortened and made safe to print on a terminal.
pub(crate) fn quoted(words: &str) -> String {
    const MAX_CHARS: usize = 60;
    let mut shown = String::new();
    for c in words.chars().take(MAX_CHARS) {
        if c.is_control() {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    let more = if words.chars().nth(MAX_CHARS).is_some() {
        "…"
    } else {
        ""
    };
    format!("'{shown}{more}'")
}

/// The name that a mistyped word most resembles.
pub(crate) fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> &'a str {
    let word: String = word.to_lowercase().chars().take(40).collect();
    let similarity = |name: &str| {
        strsim::jaro_winkler(&word, name) + strsim::normalized_damerau_levenshtein(&word, name)
    };
    names
        .into_iter()
        .max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
        .unwrap_or_default()
}

/// A number with commas between its thousands.
pub(crate) fn with_commas(number: impl fmt::Display) -> String {
    let digits = number.to_string();
    let mut shown = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if (digits.len() - i).is_multiple_of(3) && shown.ends_with(|c: char| c.is_ascii_digit()) {
            shown.push(',');
        }
        shown.push(digit);
    }
    shown
}

/// A count with its noun, such as "1 piece" or "3 pieces".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        with_commas(count),
        if count == 1 { "" } else { "s" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_thousands() {
        assert_eq!(
            [0, 999, 1000, -123_456, 5_000_000].map(with_commas),
            ["0", "999", "1,000", "-123,456", "5,000,000"]
        );
    }

    #[test]
    fn quoted_words_cannot_steer_the_terminal() {
        assert_eq!(quoted("a\u{1b}[2J"), "'a\\u{1b}[2J'");
        assert!(quoted(&"x".repeat(500)).len() < 70);
    }
}
