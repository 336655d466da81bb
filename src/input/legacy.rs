//! Deciding whether a file that is not UTF-8 shows its encoding well enough to be read without asking.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

/// The detector's guess is trusted once it has seen this many non-ASCII bytes.
const MIN_EVIDENCE_BYTES: usize = 100;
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
/// The other characters of Windows-1252 that prose uses.
const SIGNS: &str = "\u{a0}\u{ad}‘’‚“”„–—…•€¢°©®™§×·´²";
/// Signs of Windows-1252 whose bytes are letters in other code pages, so they count as signs only outside words.
const SIGNS_OUTSIDE_WORDS: &str = "£«»¡¿½¼¾";
/// If a text has at least this many characters for each accented letter, the accents belong to a few loanwords.
const CHARACTERS_PER_BORROWED_LETTER: usize = 300;

pub enum Guess {
    Sure(&'static Encoding),
    /// There is too little evidence, and this encoding is only the likeliest.
    Unsure(&'static Encoding),
}

/// Guesses a file's encoding. `sample` is the start of the file, and `is_whole` says whether that is the whole file.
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
        // ISO-2022-JP is the only encoding that is detected from its escape codes alone.
        Guess::Sure(detected)
    } else if is_western(&western, &guessed) {
        Guess::Sure(WINDOWS_1252)
    } else if evidence >= MIN_EVIDENCE_BYTES && guessed != western {
        Guess::Sure(detected)
    } else {
        Guess::Unsure(detected)
    }
}

/// Whether a file is Western text. `western` is the file decoded as Windows-1252, and `guessed` is the file decoded as the detector
/// suggests. Either the accented letters belong to one Western language and the detector reads them too, or they are only those of a
/// few loanwords.
fn is_western(western: &str, guessed: &str) -> bool {
    // Portuguese has õ only before e, whereas Hungarian's ő, which has the same byte, can be anywhere.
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
