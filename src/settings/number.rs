//! Numbers as people type them.

use std::ops::RangeInclusive;

use crate::base::{Result, quoted, refuse, with_commas};

/// Parses a whole number such as `1000000`, `1_000_000`, `1,000,000`, `1e6`, `1M` or `2.5k`.
pub fn count(typed: &str, allowed: RangeInclusive<u64>) -> Result<u64> {
    match parse_count(typed).filter(|count| allowed.contains(count)) {
        Some(count) => Ok(count),
        None => refuse!(
            "{} is not a whole number from {} to {}",
            quoted(typed),
            with_commas(allowed.start()),
            with_commas(allowed.end())
        ),
    }
}

fn parse_count(typed: &str) -> Option<u64> {
    let typed = typed
        .trim()
        .trim_start_matches('+')
        .to_ascii_lowercase()
        .replace('_', "");
    let suffixed = [('k', 3), ('m', 6), ('g', 9), ('b', 9)]
        .into_iter()
        .find_map(|(suffix, power)| Some((typed.strip_suffix(suffix)?, power)));
    let (digits, power) = match suffixed {
        Some((digits, power)) => (digits.trim_end(), power),
        None => typed
            .split_once('e')
            .map_or(Some((&*typed, 0)), |(digits, power)| {
                Some((digits, power.parse::<u32>().ok()?))
            })?,
    };
    // Without a suffix or an exponent, "1.000" may mean one or a thousand, so a fraction is refused.
    let (whole, fraction) = digits
        .split_once('.')
        .filter(|_| power > 0)
        .unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split([',', ' ', '\'']).collect();
    if groups.len() > 1
        && (!(1..=3).contains(&groups[0].len()) || groups[1..].iter().any(|group| group.len() != 3))
    {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = groups.concat() + fraction;
    let power = power.checked_sub(fraction.len() as u32)?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| {
        digits
            .parse::<u64>()
            .ok()?
            .checked_mul(10u64.checked_pow(power)?)
    })?
}

/// Parses a plain decimal. A comma is a decimal point, unless it could be a thousands separator.
pub fn decimal(typed: &str) -> Option<f64> {
    let typed = typed.trim();
    let typed = match typed.split_once(',') {
        Some((_, after)) if after.len() != 3 => typed.replace(',', "."),
        _ => typed.to_owned(),
    };
    typed.parse::<f64>().ok().filter(|value| value.is_finite())
}

/// Parses a share such as `0.7` or `70%`.
pub fn share(typed: &str, allowed: RangeInclusive<f64>) -> Result<f64> {
    let value = match typed.trim().strip_suffix('%') {
        Some(percent) => decimal(percent).map(|percent| percent / 100.0),
        None => decimal(typed),
    };
    let (least, most) = (allowed.start(), allowed.end());
    match value.filter(|value| allowed.contains(value)) {
        Some(value) => Ok(value.abs()),
        None => refuse!(
            "{} is not a number from {least} to {most} (or {:.0}% to {:.0}%)",
            quoted(typed),
            least * 100.0,
            most * 100.0
        ),
    }
}

/// The two sides of `15x15`, `15X15`, `15×15` or `15*15`, in lower case. A single number gives both sides.
pub fn sides(typed: &str) -> [String; 2] {
    let lower = typed
        .to_lowercase()
        .replace("px", "p")
        .replace(['×', '*'], "x");
    let (first, second) = lower.split_once('x').unwrap_or((&lower, &lower));
    [first, second].map(|side| side.trim().replace('p', "px").replace("pxt", "pt"))
}
