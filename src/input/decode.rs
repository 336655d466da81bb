//! Telling text from other files, and finding its encoding.

use crate::base::term::ENCODING;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Reader, hints};
use crate::base::{Result, refuse};

/// The start of a file says enough about its encoding.
const SAMPLE: usize = 1 << 18;

const ESCAPE: u8 = 0x1b;

const NOT_TEXT: [(&[u8], &str); 7] = [
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a Word document or another zip archive"),
    (
        b"\xd0\xcf\x11\xe0",
        "a Word document or another Office file",
    ),
    (b"{\\rtf", "a rich text (RTF) document"),
    (b"\x89PNG", "a PNG picture, which is binary"),
    (b"\xff\xd8\xff", "a JPEG picture, which is binary"),
    (b"\x1f\x8b", "a gzip archive, which is binary"),
];

impl Reader {
    pub fn decode(&mut self, bytes: &[u8], name: &str) -> Result<String> {
        self.decoded_any = true;
        if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            refuse!("{name} is {kind}, not plain text; save or export its text as a .txt file");
        }
        if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
            refuse!("{name} is UTF-32, which is not supported; save it as UTF-8");
        }
        let marked = Encoding::for_bom(bytes);
        let encoding = match (self.encoding, marked) {
            // "utf-16" is a label for the little-endian form, but users mean either.
            (Some(given), Some((marked, _))) if given == UTF_16LE && marked == UTF_16BE => marked,
            (Some(given), Some((marked, _))) if given != marked => {
                refuse!(
                    "{name} is marked as {}, not {}; leave out {ENCODING}",
                    marked.name(),
                    given.name()
                )
            }
            (Some(encoding), _) | (None, Some((encoding, _))) => encoding,
            (None, None) => {
                let guess = guess(bytes);
                if guess != UTF_8 {
                    self.notes.push(format!(
                        "{name} is not UTF-8 and was read as {}; if that is wrong, pass {ENCODING}",
                        guess.name()
                    ));
                }
                guess
            }
        };

        let (text, damaged) =
            encoding.decode_without_bom_handling(&bytes[marked.map_or(0, |(_, length)| length)..]);
        if is_binary(text.as_bytes()) {
            refuse!(
                "{name} is a binary file, not text; use a plain text file, or if it is UTF-16, pass {ENCODING}"
            );
        }
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into_owned()
        };
        if damaged {
            let line = 1 + text
                .split('\u{fffd}')
                .next()
                .unwrap_or_default()
                .matches('\n')
                .count();
            refuse!(
                "{name}, line {line}: some bytes are not valid {}; save the file again as UTF-8, or pass the right {ENCODING}",
                encoding.name()
            );
        }
        // DOS ends a file with Ctrl-Z, and joined files keep the marks that they began with.
        let text = if text.is_ascii() {
            text
        } else {
            text.replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n")
                .replace('\u{feff}', "")
        };
        Ok(text.trim_end_matches('\u{1a}').to_owned())
    }
}

/// Whether its start has a zero, or more than a stray few of the control characters that no text needs.
fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let controls = sample
        .iter()
        .filter(|&&byte| byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1a | ESCAPE))
        .count();
    sample.contains(&0) || controls > (sample.len() / 20).max(3)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let is_utf8 = std::str::from_utf8(bytes).is_ok();
    if let Some(encoding) = hints::unmarked_utf16(bytes, is_utf8) {
        return encoding;
    }
    // ISO-2022-JP is valid UTF-8 too, but never without escapes.
    if is_utf8 && !bytes.contains(&ESCAPE) {
        return UTF_8;
    }
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(
        hints::region(sample, detector.guess(None, Utf8Detection::Allow)),
        Utf8Detection::Allow,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<(String, usize)> {
        let mut reader = Reader::default();
        Ok((reader.decode(bytes, "it")?, reader.notes.len()))
    }

    #[test]
    fn one_text_reads_the_same_in_every_unicode_form() {
        for text in [
            "Zoë’s café\nis open",
            "путь далёкий\nи долгий",
            "мир",
            "भारत",
            "வணக்கம்",
            "안녕하세요 세상 사람들\n오늘 날씨가 좋네요.",
            "道はどこまでも\n続いている",
            "ふるいけやかわずとびこむ",
            "床前明月光疑是地上霜",
            "千里之行，始于足下。\n道可道，非常道。",
            "舉頭望明月低頭思故鄉",
            "천리길도한걸음부터",
        ] {
            for ending in ["\n", "\r\n", "\r"] {
                let typed = text.replace('\n', ending);
                for marked in [typed.clone(), format!("\u{feff}{typed}")] {
                    let little: Vec<u8> =
                        marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
                    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
                    for bytes in [marked.as_bytes(), &little, &big] {
                        assert_eq!(read(bytes).unwrap().0, text);
                    }
                }
            }
        }
    }

    #[test]
    fn legacy_encodings_are_detected_with_a_note() {
        for (encoding, text) in [
            (encoding_rs::WINDOWS_1252, "Zoë’s café is open — come in"),
            (encoding_rs::WINDOWS_1251, "Выхожу один я на дорогу"),
            (encoding_rs::SHIFT_JIS, "この道や行く人なしに秋の暮"),
            (encoding_rs::ISO_2022_JP, "この道や行く人なしに秋の暮"),
            (encoding_rs::GBK, "千里之行，始于足下。道可道，非常道。"),
            (
                encoding_rs::WINDOWS_1252,
                "Tickets are £5 at the door and £4 in advance.",
            ),
            (
                encoding_rs::WINDOWS_1252,
                "Add ½ cup of milk and ¼ cup of sugar",
            ),
            (encoding_rs::WINDOWS_1252, "A naïve plan"),
            (encoding_rs::WINDOWS_1252, "Il faut être patient"),
            (encoding_rs::WINDOWS_1252, "Dijo «hola» y se fue"),
            (encoding_rs::WINDOWS_1252, "¿Dónde está el niño? ¡Aquí!"),
            (
                encoding_rs::WINDOWS_1252,
                &format!("{} crème", "and a spoonful of the very best ".repeat(4)),
            ),
            (
                encoding_rs::WINDOWS_1251,
                &format!(
                    "{} спасибо",
                    "and the word that she taught us was ".repeat(30)
                ),
            ),
            (encoding_rs::WINDOWS_1250, "Łódź płynie, a żagle są białe"),
            (
                encoding_rs::WINDOWS_1250,
                "Příliš žluťoučký kůň úpěl ďábelské ódy",
            ),
            (
                encoding_rs::WINDOWS_1254,
                "Bugün hava çok güzel, dışarı çıkıp yürüyüş yapmayı düşünüyorum",
            ),
            (
                encoding_rs::WINDOWS_1257,
                "Ceļš ved tālu pāri laukiem un mežiem",
            ),
            (encoding_rs::BIG5, "舉頭望明月，低頭思故鄉。"),
            (encoding_rs::EUC_KR, "천리길도한걸음부터시작한다"),
            (encoding_rs::WINDOWS_1252, "Donaudampfschifffahrtskapitäne"),
        ] {
            assert_eq!(
                read(&encoding.encode(text).0).unwrap(),
                (text.to_owned(), 1)
            );
        }
    }

    #[test]
    fn ascii_is_never_taken_for_anything_else() {
        for text in [
            "GIF89a is a format",
            "a\nb\nc\nd\n",
            "Bush hid the facts",
            "one\ttwo\tthree\t",
        ] {
            assert_eq!(read(text.as_bytes()).unwrap(), (text.to_owned(), 0));
        }
    }

    #[test]
    fn a_given_encoding_overrides_detection() {
        let mut reader = Reader {
            encoding: Some(crate::input::encoding_named("mac_roman").unwrap()),
            ..Reader::default()
        };
        assert_eq!(reader.decode(b"caf\x8e", "it").unwrap(), "café");
        assert!(reader.notes.is_empty());
    }

    #[test]
    fn what_is_not_text_is_named() {
        let noise: Vec<u8> = (0..2000).map(|i| crate::base::scramble(i) as u8).collect();
        let damaged = ["\u{feff}é à ü\nö".as_bytes(), b"\xff"].concat();
        for (bytes, cause) in [
            (&b"%PDF-1.7"[..], "PDF"),
            (b"PK\x03\x04word/", "Word"),
            (&noise, "binary"),
            (&[0; 64], "binary"),
            (&damaged, "line 2"),
        ] {
            assert!(
                read(bytes).unwrap_err().to_string().contains(cause),
                "{cause}"
            );
        }
    }
}
