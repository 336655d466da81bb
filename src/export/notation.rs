//! Numbers and text as SVG and PDF write them.

use std::fmt;

/// A number to a fixed precision, with no trailing zeros and never an exponent.
#[derive(Clone, Copy)]
pub struct Decimal<const PLACES: u32>(pub f64);

impl<const PLACES: u32> fmt::Display for Decimal<PLACES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = 10i64.pow(PLACES);
        let scaled = (self.0 * unit as f64).round() as i64;
        let (mut fraction, mut places) = (scaled.abs() % unit, PLACES as usize);
        write!(
            f,
            "{}{}",
            if scaled < 0 { "-" } else { "" },
            scaled.abs() / unit
        )?;
        while fraction != 0 && fraction % 10 == 0 {
            (fraction, places) = (fraction / 10, places - 1);
        }
        if fraction == 0 {
            Ok(())
        } else {
            write!(f, ".{fraction:0places$}")
        }
    }
}

/// Escapes text for an XML element or attribute. Characters that XML cannot hold at all are left out.
pub fn xml_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' => escaped.push(c),
            '\u{b}' | '\u{c}' | '\r' => escaped.push(' '),
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {}
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The first `max_chars` characters of a text, with an ellipsis if the text is longer.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    text.char_indices()
        .nth(max_chars)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_short_and_plain() {
        let written =
            [0.0, -0.0001, -0.05, 12.5, 3.0401, 1e9].map(|value| Decimal::<3>(value).to_string());
        assert_eq!(written, ["0", "0", "-0.05", "12.5", "3.04", "1000000000"]);
    }
}
