//! Colours as people type and paste them.

use crate::base::setting_name::BACKGROUND;
use color::{Srgb, parse_color};

use crate::base::{Result, quoted, refuse};
use crate::scene::Color;

/// Parses any CSS colour, or hex digits without the `#`.
pub fn one_color(word: &str) -> Result<Color> {
    let word = word.trim();
    let digits = word.strip_prefix("0x").unwrap_or(word);
    let css = if is_hex(digits) {
        let is_decimal = digits.bytes().all(|b| b.is_ascii_digit())
            && !digits.bytes().all(|b| Some(b) == digits.bytes().next());
        match digits.len() {
            6 => format!("#{digits}"),
            3 if !is_decimal => format!("#{digits}"),
            3 => refuse!(
                "{} could be hex or a channel's value; write #{digits}, or rgb(R, G, B)",
                quoted(word)
            ),
            8 => refuse!(
                "{} could have its alpha first or last; write #rrggbb",
                quoted(word)
            ),
            _ => word.to_owned(),
        }
    } else {
        word.to_ascii_lowercase()
    };
    // Only ASCII is passed to the CSS parser, because no valid colour has other characters.
    match Some(&css)
        .filter(|css| css.is_ascii() && css.len() < 200)
        .and_then(|css| parse_color(css).ok())
    {
        Some(color) => {
            let rgba = color.to_alpha_color::<Srgb>().to_rgba8();
            Ok(Color {
                rgb: [rgba.r, rgba.g, rgba.b],
                alpha: rgba.a,
            })
        }
        None => refuse!(
            "{} is not a colour; write it like #ff6b57, ff6b57, gold or rgb(255, 107, 87)",
            quoted(word)
        ),
    }
}

pub fn is_hex(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Splits a list at commas, spaces, dashes and the like, except inside a CSS function's brackets.
pub fn words(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    let is_gap = move |c: char| {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && (c.is_whitespace() || ",;-–|\"'[]".contains(c))
    };
    list.split(is_gap).filter(|word| !word.is_empty())
}

/// Parses a colour, and refuses one that is fully transparent.
pub fn visible_color(word: &str) -> Result<Color> {
    let color = one_color(word)?;
    if color.alpha == 0 {
        refuse!(
            "{} is transparent and would draw nothing; leave it out, or pass {BACKGROUND} transparent",
            quoted(word)
        );
    }
    Ok(color)
}

pub fn colors(list: &str) -> Result<Vec<Color>> {
    words(list).map(visible_color).collect()
}

/// The colours in a coolors.co address, or `None` if `given` is not a web address. Nothing is fetched.
pub fn web_address(given: &str) -> Option<Result<Vec<Color>>> {
    let lower = given.to_ascii_lowercase();
    let bare = lower
        .strip_prefix("https://")
        .or(lower.strip_prefix("http://"));
    let path = bare
        .unwrap_or(&lower)
        .trim_start_matches("www.")
        .strip_prefix("coolors.co/");
    bare.or(path)?;
    let listed = path.and_then(|path| {
        let mut parts = path.split(['?', '#']).next().unwrap_or_default().split('/');
        parts.find(|part| part.split('-').any(|word| word.len() == 6 && is_hex(word)))
    });
    Some(listed.map_or_else(|| not_fetched(given), colors))
}

fn not_fetched(address: &str) -> Result<Vec<Color>> {
    refuse!(
        "{} holds no colours, and addresses are never fetched; paste one like coolors.co/264653-2a9d8f-e9c46a, or download the palette",
        quoted(address)
    )
}
