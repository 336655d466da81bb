//! Deciding whether a file that is not UTF-8 shows its encoding well enough to be read without asking.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

/// The detector's guess is trusted once it has seen this many bytes outside ASCII.
const ENOUGH_BYTES: usize = 100;
/// The accented letters of French, German, Spanish, Portuguese, Italian, the Nordic languages and Dutch.
const WESTERN_ALPHABETS: [&str; 7] = [
    "àâçéèêëîïôœùûü",
    "äöüßé",
    "áéíñóúü",
    "áàâãçéêíóôúªº",
    "àèéìòù",
    "åäæéöø",
    "éèëïóöü",
];
/// The other characters of Windows-1252 that prose uses. The second group are letters in other code pages.
const SIGNS: &str = "\u{a0}\u{ad}‘’‚“”„–—…•€¢°©®™§×·´²";
const SIGNS_OUTSIDE_WORDS: &str = "£«»¡¿½¼¾";
/// With at least this many characters to each accented letter, the accents are those of a few borrowed words.
const CHARACTERS_PER_BORROWED_LETTER: usize = 300;

pub enum Guess {
    Sure(&'static Encoding),
    /// There is too little to go on, and this encoding is only the likeliest.
    Unsure(&'static Encoding),
}

/// `sample` is the start of a file, and `is_whole` says whether it is all of it.
pub fn guess(sample: &[u8], is_whole: bool) -> Guess {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(sample, is_whole);
    let detected = detector.guess(None, Utf8Detection::Allow);
    let [western, guessed] = [WINDOWS_1252, detected].map(|encoding| {
        encoding
            .decode_without_bom_handling(sample)
            .0
            .to_lowercase()
    });
    let evidence = sample.iter().filter(|byte| !byte.is_ascii()).count();
    if evidence == 0 {
        // Only ISO-2022-JP is told by its escapes alone.
        Guess::Sure(detected)
    } else if is_western(&western, &guessed) {
        Guess::Sure(WINDOWS_1252)
    } else if evidence >= ENOUGH_BYTES && guessed != western {
        Guess::Sure(detected)
    } else {
        Guess::Unsure(detected)
    }
}

/// Whether a file's reading as Windows-1252 has the letters of one Western language, which the detector also reads
/// there, or else has only a few borrowed words.
fn is_western(western: &str, guessed: &str) -> bool {
    // Portuguese has õ only in this pair, whereas Hungarian's ő, which shares its byte, stands anywhere.
    let characters: Vec<char> = western.replace("õe", "oe").chars().collect();
    let is_letter_at = |index: usize| characters.get(index).is_some_and(|c| c.is_alphabetic());
    let is_sign = |index: usize, c: char| {
        SIGNS.contains(c)
            || (SIGNS_OUTSIDE_WORDS.contains(c)
                && !(is_letter_at(index.wrapping_sub(1)) && is_letter_at(index + 1)))
    };
    let accented = characters
        .iter()
        .copied()
        .enumerate()
        .filter(|&(index, c)| !c.is_ascii() && !is_sign(index, c));
    let mut letters: Vec<char> = accented.map(|(_, c)| c).collect();
    let are_borrowed = letters.len() * CHARACTERS_PER_BORROWED_LETTER <= characters.len();
    letters.sort_unstable();
    letters.dedup();
    let all_in = |text: &str| letters.iter().all(|&letter| text.contains(letter));
    let is_one_language = WESTERN_ALPHABETS.into_iter().any(all_in)
        && all_in(guessed)
        && guessed.chars().count() == characters.len();
    is_one_language || (are_borrowed && all_in(&WESTERN_ALPHABETS.concat()))
}
