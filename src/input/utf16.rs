//! Recognising UTF-16 that has no byte order mark. Nearly any bytes decode as UTF-16, so what
//! counts is whether the result looks like writing.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, UTF_16BE, UTF_16LE};

use super::decode::{is_binary, sample};

/// A few bytes of a legacy encoding can spell common characters by chance, but hardly this many.
const FEWEST_EAST_ASIAN: usize = 6;
const MOST_EAST_ASIAN: usize = 200;

/// The lead bytes under which each national standard lists its everyday characters.
const EVERYDAY: [(&Encoding, std::ops::RangeInclusive<u8>); 4] =
    [(GBK, 0xb0..=0xd7), (BIG5, 0xa4..=0xc6), (EUC_JP, 0xb0..=0xcf), (EUC_KR, 0xb0..=0xc8)];

pub fn unmarked(bytes: &[u8]) -> Option<&'static Encoding> {
    let read = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).filter(|text| !is_binary(text.as_bytes()))
    };
    let alphabetic =
        (is_binary(bytes) || is_half_controls(sample(bytes))).then(|| by_high_bytes(sample(bytes))).flatten();
    alphabetic.filter(|&encoding| read(encoding).is_some()).or_else(|| {
        [UTF_16LE, UTF_16BE].into_iter().find(|&encoding| read(encoding).is_some_and(|text| is_east_asian(&text)))
    })
}

/// Most Indian scripts have a tab or another spacing control as their high byte. Line ends are not
/// counted in ASCII, where a text may well have one letter a line.
pub fn is_half_controls(sample: &[u8]) -> bool {
    let is_ascii = sample.is_ascii();
    let controls = sample.iter().filter(|&&byte| byte < 0x20 && !(is_ascii && matches!(byte, b'\n' | b'\r')));
    sample.len() >= 6 && 2 * controls.count() >= sample.len()
}

/// In an alphabet the high bytes are much alike, since one text keeps to one script or two.
fn by_high_bytes(sample: &[u8]) -> Option<&'static Encoding> {
    let likeness = |high: usize| {
        let mut counts = [0usize; 256];
        sample.iter().skip(high).step_by(2).for_each(|&byte| counts[byte as usize] += 1);
        counts[0] + counts[1..0x31].iter().max().unwrap_or(&0)
    };
    let (encoding, alike) = if likeness(1) >= likeness(0) { (UTF_16LE, likeness(1)) } else { (UTF_16BE, likeness(0)) };
    (alike * 6 >= sample.len()).then_some(encoding)
}

/// Whether it is nearly all everyday Chinese, Japanese or Korean, as misread bytes are not.
fn is_east_asian(text: &str) -> bool {
    let start: Vec<char> = text.chars().take(MOST_EAST_ASIAN).collect();
    start.len() >= FEWEST_EAST_ASIAN && 10 * start.iter().filter(|&&c| is_everyday(c)).count() >= 9 * start.len()
}

fn is_everyday(c: char) -> bool {
    let is_listed = |(encoding, leads): &(&'static Encoding, std::ops::RangeInclusive<u8>)| {
        // Microsoft's extensions put rare characters under the same lead bytes, with low trail bytes.
        matches!(*encoding.encode(&c.to_string()).0, [lead, trail] if leads.contains(&lead) && (trail > 0xa0 || *encoding == BIG5))
    };
    let is_kana_or_punctuation =
        matches!(c, '\u{2014}'..='\u{2026}' | '\u{3000}'..='\u{30ff}' | '\u{ff01}'..='\u{ff5e}');
    c.is_ascii() || is_kana_or_punctuation || EVERYDAY.iter().any(is_listed)
}
