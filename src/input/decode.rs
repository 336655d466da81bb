//! Telling text from other files, and finding its encoding.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Reader;
use super::legacy::{self, Guess};
use crate::base::setting_name::ENCODING;
use crate::base::{Error, Result, quoted, refuse};

/// The number of bytes that are examined to find a file's encoding.
const SAMPLE_BYTES: usize = 1 << 18;

const ESCAPE: u8 = 0x1b;
/// The bytes with which ISO-2022-JP switches to Japanese. They identify that encoding, whose files are also valid UTF-8.
const ISO_2022_SHIFT: [u8; 2] = [ESCAPE, b'$'];
/// The number of control characters allowed in even a short text, unless they are over an eighth of it.
const MAX_STRAY_CONTROLS: usize = 3;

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
    /// Decodes text that is to be drawn. A file whose encoding is uncertain is refused.
    pub fn decode(&mut self, bytes: &[u8], name: &str) -> Result<String> {
        self.decode_with(bytes, name, |doubt| doubt.map_or(Ok(()), Err))
    }

    /// Decodes orders, colours and other data. Their meaning is all in ASCII, so the likeliest encoding is good enough.
    pub fn decode_data(&mut self, bytes: &[u8], name: &str) -> Result<String> {
        self.decode_with(bytes, name, |_| Ok(()))
    }

    fn decode_with(
        &mut self,
        bytes: &[u8],
        name: &str,
        on_uncertain: impl FnOnce(Option<Error>) -> Result<()>,
    ) -> Result<String> {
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
                let (encoding, doubt) = unmarked_encoding(bytes, name);
                on_uncertain(doubt).map(|()| encoding)?
            }
        };

        let (text, damaged) =
            encoding.decode_without_bom_handling(&bytes[marked.map_or(0, |(_, length)| length)..]);
        if is_binary(text.as_bytes()) {
            refuse!("{name} is a binary file, not text; use a plain text file");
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
        // DOS ends a file with Ctrl-Z, and concatenated files keep their byte order marks, so both are removed.
        let text = if text.is_ascii() {
            text
        } else {
            text.replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n")
                .replace('\u{feff}', "")
        };
        Ok(text.trim_end_matches('\u{1a}').to_owned())
    }
}

/// Whether a file looks binary: it is not UTF-8 and has a zero byte near its start, or it has more than a few of the control
/// characters that no text needs.
fn is_binary(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let controls = sample
        .iter()
        .filter(|&&byte| byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1a | ESCAPE))
        .count();
    // In UTF-16, every other byte of a word in Devanagari, Tamil or Telugu is a tab or a form feed.
    let alternates = |first: usize| {
        sample.len() >= 6
            && sample[first..]
                .iter()
                .step_by(2)
                .all(|byte| b"\t\x0b\x0c".contains(byte))
    };
    (sample.contains(&0) && std::str::from_utf8(bytes).is_err())
        || alternates(0)
        || alternates(1)
        || controls > (sample.len() / 20).max(MAX_STRAY_CONTROLS.min(sample.len() / 8))
}

/// The likeliest encoding of a file that has no byte order mark. If that encoding is uncertain, also returns an error that shows how
/// the file reads in it.
fn unmarked_encoding(bytes: &[u8], name: &str) -> (&'static Encoding, Option<Error>) {
    let sample = &bytes[..bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let is_utf8 = std::str::from_utf8(bytes).is_ok();
    let likeliest = if is_binary(bytes) {
        // In UTF-16, the high byte of an alphabet's letters is a control character, so its position shows the byte order.
        let controls = |first: usize| {
            sample
                .iter()
                .skip(first)
                .step_by(2)
                .filter(|&&byte| byte < b' ')
                .count()
        };
        let utf16 = if controls(0) > controls(1) {
            UTF_16BE
        } else {
            UTF_16LE
        };
        match utf16.decode_without_bom_handling_and_without_replacement(bytes) {
            Some(text) if !is_binary(text.as_bytes()) => utf16,
            _ => return (UTF_8, None),
        }
    } else if is_utf8 && !bytes.windows(2).any(|pair| pair == ISO_2022_SHIFT) {
        return (UTF_8, None);
    } else if !is_utf8 && is_mostly_utf8(bytes) {
        let (line, reading) = line_at(bytes, Encoding::utf8_valid_up_to(bytes), UTF_8);
        let doubt = format!(
            "{name}, line {line}: it is UTF-8 but for a stray byte, and likeliest reads {reading}; type that character again \
     and save the file, or if it is not UTF-8, pass {ENCODING} windows-1252 or its own"
        );
        return (WINDOWS_1252, Some(Error::input(doubt)));
    } else {
        match legacy::guess(sample, sample.len() == bytes.len()) {
            Guess::Sure(encoding) => return (encoding, None),
            Guess::Unsure(encoding) => encoding,
        }
    };
    let first_suspect_byte = if is_binary(bytes) {
        0
    } else {
        Encoding::ascii_valid_up_to(bytes)
    };
    let ((line, reading), (_, western)) = (
        line_at(bytes, first_suspect_byte, likeliest),
        line_at(bytes, first_suspect_byte, WINDOWS_1252),
    );
    let otherwise = if likeliest.is_single_byte() && western != reading {
        format!(
            " (windows-1252 gives {western}; Turkish is windows-1254, Central European windows-1250, Baltic windows-1257)"
        )
    } else {
        String::new()
    };
    let doubt = format!(
        "{name}, line {line}: it is not UTF-8, and there is too little to be sure of its encoding; it likeliest reads {reading}. \
     If that is right, pass {ENCODING} {}; if not, name another{otherwise}, or save the file as UTF-8",
        likeliest.name().to_lowercase()
    );
    (likeliest, Some(Error::input(doubt)))
}

/// Whether a file has at least as many multi-byte UTF-8 characters as invalid sequences. Legacy encodings seldom do.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut characters, mut errors) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        characters += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        errors += usize::from(!chunk.invalid().is_empty());
    }
    characters >= errors
}

/// The number of the line that holds the byte at `offset`, and the text around that byte as decoded with `encoding`.
fn line_at(bytes: &[u8], offset: usize, encoding: &'static Encoding) -> (usize, String) {
    const CHARACTERS_BEFORE: usize = 25;
    const BYTES_AFTER: usize = 200;
    let decoded = |part: &[u8]| {
        encoding
            .decode_without_bom_handling(part)
            .0
            .replace("\r\n", "\n")
            .replace('\r', "\n")
    };
    let (before, after) = (
        decoded(&bytes[..offset]),
        decoded(&bytes[offset..bytes.len().min(offset + BYTES_AFTER)]),
    );
    let start = before.rsplit('\n').next().unwrap_or_default();
    let start = &start[start
        .char_indices()
        .rev()
        .nth(CHARACTERS_BEFORE)
        .map_or(0, |(at, _)| at)..];
    let end = after
        .split('\n')
        .find(|line| !line.is_empty())
        .unwrap_or_default();
    (
        1 + before.matches('\n').count(),
        quoted(&format!("{start}{end}")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<(String, usize)> {
        let mut reader = Reader::default();
        Ok((reader.decode(bytes, "it")?, reader.warnings.len()))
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
                let marked = format!("\u{feff}{typed}");
                let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [typed.as_bytes(), marked.as_bytes(), &little, &big] {
                    assert_eq!(read(bytes).unwrap().0, text);
                }
            }
        }
    }

    #[test]
    fn a_terminals_codes_and_a_stray_zero_do_not_hide_utf8() {
        for text in ["\u{1b}[1mZoë’s café\u{1b}[0m", "Zoë’s café\0 is open today"] {
            assert_eq!(read(text.as_bytes()).unwrap().0, text);
        }
    }

    #[test]
    fn utf16_without_a_mark_is_refused_with_its_reading() {
        for text in ["Zoë’s café", "мир", "भारत"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for (bytes, remedy) in [
                (little, "--encoding utf-16le"),
                (big, "--encoding utf-16be"),
            ] {
                let message = read(&bytes).unwrap_err().to_string();
                assert!(
                    message.contains(text) && message.contains(remedy),
                    "{message}"
                );
            }
        }
    }

    #[test]
    fn ordinary_western_files_and_long_ones_in_other_encodings_open() {
        let western = [
            "Zoë’s café is open — come in",
            "Tickets are £5 at the door and £4 in advance.",
            "Add ½ cup of milk and ¼ cup of sugar",
            "Il faut être patient",
            "Dijo «hola» y se fue",
            "¿Dónde está el niño? ¡Aquí!",
            "Donaudampfschifffahrtskapitäne",
            "As informações estão aqui",
            &format!(
                "{} a naïve señor",
                "and a spoonful of the very best ".repeat(20)
            ),
        ];
        let others = [
            (
                encoding_rs::WINDOWS_1251,
                "Выхожу один я на дорогу. ".repeat(6),
            ),
            (
                encoding_rs::WINDOWS_1250,
                "Příliš žluťoučký kůň úpěl ďábelské ódy. ".repeat(8),
            ),
            (
                encoding_rs::SHIFT_JIS,
                "この道や行く人なしに秋の暮".repeat(5),
            ),
            (
                encoding_rs::ISO_2022_JP,
                "この道や行く人なしに秋の暮".to_owned(),
            ),
        ];
        for (encoding, text) in western
            .map(|text| (WINDOWS_1252, text.to_owned()))
            .into_iter()
            .chain(others)
        {
            assert_eq!(read(&encoding.encode(&text).0).unwrap(), (text, 0));
        }
    }

    #[test]
    fn a_short_file_in_another_encoding_is_refused_with_its_line_and_a_remedy() {
        for (encoding, text) in [
            (encoding_rs::WINDOWS_1254, "aşkım"),
            (encoding_rs::WINDOWS_1254, "İyi ki doğdun"),
            (encoding_rs::WINDOWS_1250, "Łódź płynie, a żagle są białe"),
            (encoding_rs::WINDOWS_1250, "Az első szerelem örök"),
            (encoding_rs::WINDOWS_1257, "Aš tave myliu"),
            (encoding_rs::WINDOWS_1251, "да"),
            (encoding_rs::WINDOWS_1253, "καλημέρα"),
            (encoding_rs::GBK, "千里之行"),
            (encoding_rs::EUC_KR, "천리길도한걸음부터시작한다"),
        ] {
            let message = read(&encoding.encode(&format!("For you\r\n{text}")).0)
                .unwrap_err()
                .to_string();
            assert!(
                message.contains("line 2") && message.contains("pass --encoding "),
                "{text}: {message}"
            );
        }
        let message = read(&encoding_rs::WINDOWS_1251.encode("Выхожу один я").0)
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("'Выхожу один я'") && message.contains("--encoding windows-1251"),
            "{message}"
        );
    }

    #[test]
    fn a_stray_byte_in_utf8_is_named_and_nothing_is_garbled() {
        let bytes = ["Zoë\nis at the café".as_bytes(), b"\x92s door"].concat();
        let message = read(&bytes).unwrap_err().to_string();
        assert!(
            message.contains("line 2") && message.contains("is at the café\u{fffd}s door"),
            "{message}"
        );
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
        assert!(reader.warnings.is_empty());
    }

    #[test]
    fn what_is_not_text_is_named() {
        let noise: Vec<u8> = (0..2000).map(|i| crate::base::hash64(i) as u8).collect();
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
