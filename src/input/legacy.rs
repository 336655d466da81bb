//! Guessing among the encodings from before Unicode.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

/// Languages with an encoding of their own use its letters far more often than once in so many.
const LETTERS_A_LOANWORD: usize = 80;
/// As in "naïve", "être" and "même", which are far commoner than what other encodings make of them.
const WESTERN_PAIRS: [&[u8]; 3] = [b"a\xef", b"\xeat", b"\xeam"];
const GUILLEMETS: [u8; 2] = [0xab, 0xbb];

pub fn guess(sample: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole);
    let guess = detector.guess(None, Utf8Detection::Deny);
    if is_western_after_all(sample, guess) { WINDOWS_1252 } else { guess }
}

/// The detector weighs only the bytes above ASCII, so one "£5" or "naïve" can make an English text
/// Polish or Latvian. Windows-1252 is the commonest by far, and stands unless the text tells against it.
fn is_western_after_all(sample: &[u8], guess: &'static Encoding) -> bool {
    let alphabet = |encoding: &'static Encoding| -> [char; 256] {
        std::array::from_fn(|byte| encoding.decode_without_bom_handling(&[byte as u8]).0.chars().next().unwrap_or(' '))
    };
    let (western, guessed) = (alphabet(WINDOWS_1252), alphabet(guess));
    let is_letter = |at: usize| sample.get(at).is_some_and(|&byte| western[usize::from(byte)].is_alphabetic());
    let has_quotes = guess.is_single_byte() && GUILLEMETS.iter().all(|mark| sample.contains(mark));
    let mut disputed_letters = 0;
    for (at, byte) in sample.iter().map(|&byte| usize::from(byte)).enumerate() {
        let mut pairs = sample[at.saturating_sub(1)..sample.len().min(at + 2)].windows(2);
        if western[byte] == guessed[byte]
            || (guess.is_single_byte() && pairs.any(|pair| WESTERN_PAIRS.contains(&pair)))
            || (has_quotes && GUILLEMETS.contains(&sample[at]))
        {
            continue;
        }
        // A sign such as £ or ½ stands apart. Inside a word, or in a row, it is another encoding's letter.
        let is_crowded = [at.wrapping_sub(1), at + 1]
            .iter()
            .any(|&beside| is_letter(beside) || sample.get(beside).is_some_and(|byte| !byte.is_ascii()));
        // A Western word has its accents one at a time, and a word in another script has nothing else.
        let is_foreign_word = sample[at..].iter().take(3).filter(|byte| !byte.is_ascii()).count() == 3;
        if is_letter(at) && !is_foreign_word {
            disputed_letters += 1;
        } else if is_crowded || western[byte].is_control() {
            return false;
        }
    }
    disputed_letters <= sample.iter().filter(|byte| byte.is_ascii_alphabetic()).count() / LETTERS_A_LOANWORD
}
