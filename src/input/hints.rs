//! The two things that the detector cannot tell by itself, and that users' files are known to need.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The detector knows no UTF-16. Nearly any bytes decode as that, so what counts is whether they then
/// look like writing: most of it in one alphabet, or nearly all everyday Chinese, Japanese or Korean.
pub fn unmarked_utf16(bytes: &[u8], is_utf8: bool) -> Option<&'static Encoding> {
    /// In a few bytes, another encoding can spell everyday ideographs by chance.
    const FEWEST_IDEOGRAPHS: usize = 6;
    let start = &bytes[..bytes.len().min(400)];
    // Every alphabet's high byte is a control character, though a tab or a line end proves little.
    let is_odd = |byte: &&u8| **byte < b' ' && !(start.is_ascii() && matches!(byte, b'\n' | b'\r'));
    let is_plain = is_utf8 && start.iter().filter(is_odd).all(u8::is_ascii_whitespace);
    let scored = [(UTF_16BE, 0), (UTF_16LE, 1)].map(|(encoding, high)| {
        let text: Vec<char> = encoding
            .decode_without_bom_handling(start)
            .0
            .chars()
            .collect();
        let alphabetic = start.iter().skip(high).step_by(2).filter(is_odd).count();
        let everyday = text
            .iter()
            .filter(|&&c| !is_plain && is_everyday(c))
            .count();
        let reads = if is_plain {
            alphabetic >= text.len().max(3)
        } else {
            3 * alphabetic >= text.len().max(1)
                || (text.len() >= FEWEST_IDEOGRAPHS && 10 * everyday >= 9 * text.len())
        };
        (reads
            && encoding
                .decode_without_bom_handling_and_without_replacement(bytes)
                .is_some())
        .then_some((alphabetic + everyday, encoding))
    });
    scored
        .into_iter()
        .flatten()
        .max_by_key(|&(score, _)| score)
        .map(|(_, encoding)| encoding)
}

/// ASCII, kana, punctuation, or what a national standard lists under the lead bytes of its first level.
fn is_everyday(c: char) -> bool {
    let is_listed = |(encoding, leads): (&'static Encoding, std::ops::RangeInclusive<u8>)| matches!(*encoding.encode(&c.to_string()).0, [lead, trail] if leads.contains(&lead) && (trail > 0xa0 || encoding == BIG5));
    matches!(c, '\t'..='~' | '\u{2014}'..='\u{2026}' | '\u{3000}'..='\u{30ff}' | '\u{ff01}'..='\u{ff5e}')
        || [
            (GBK, 0xb0..=0xd7),
            (BIG5, 0xa4..=0xc6),
            (EUC_JP, 0xb0..=0xcf),
            (EUC_KR, 0xb0..=0xc8),
        ]
        .into_iter()
        .any(is_listed)
}

/// The detector weighs only the bytes above ASCII, so one "£5" or "naïve" makes an English text Polish.
/// Its hint for western Europe mends that, but would misread real Polish, so it is given only where
/// hardly a letter reads differently under the first `guess`.
pub fn region(sample: &[u8], guess: &'static Encoding) -> Option<&'static [u8]> {
    /// A language with an encoding of its own uses its letters far more often than once in so many.
    const LETTERS_A_LOANWORD: usize = 80;
    /// As in "naïve", "être" and "même", which are far commoner than what others make of them.
    const WESTERN_PAIRS: [&[u8]; 3] = [b"a\xef", b"\xeat", b"\xeam"];
    let read = |encoding: &'static Encoding, at: usize| {
        encoding.decode_without_bom_handling(&sample[at..=at]).0
    };
    let is_disputed = |&at: &usize| {
        let around = &sample[at.saturating_sub(1)..sample.len().min(at + 2)];
        let in_word = around
            .iter()
            .filter(|byte| !byte.is_ascii() || byte.is_ascii_alphabetic())
            .count()
            > 1;
        let is_western = around.windows(2).any(|pair| WESTERN_PAIRS.contains(&pair))
            || (b"\xab\xbb".contains(&sample[at]) && sample.contains(&(sample[at] ^ 0x10)));
        (in_word || sample[at] >= 0xc0)
            && !(is_western && guess.is_single_byte())
            && read(guess, at) != read(WINDOWS_1252, at)
    };
    let letters = sample
        .iter()
        .filter(|byte| byte.is_ascii_alphabetic())
        .count();
    let mut disputed = (0..sample.len())
        .filter(|&at| !sample[at].is_ascii())
        .filter(is_disputed);
    disputed
        .nth(letters / LETTERS_A_LOANWORD)
        .is_none()
        .then_some(b"fr")
}
