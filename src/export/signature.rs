//! The bytes by which Wayword recognises its own files, with or without a recipe.
//!
//! Each signature has a fixed position, which an editor does not keep when it saves the file. An edited picture
//! therefore no longer counts as Wayword's.

/// The program's name, as it is written in files.
pub const PROGRAM: &str = "Wayword";
pub const PNG_KEYWORD: &str = "Software";
pub const JSON_KEY: &str = "generator";
pub const SVG_START: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- Made with Wayword -->\n";
/// The last bytes of an MP4: a `free` box, which players skip, after whatever ffmpeg wrote.
pub const MP4_END: &[u8] = b"\0\0\0\x0ffreeWayword";
/// How many bytes [`is_signed`] needs from each end of a file. A GIF's comment follows its palette of 768 bytes.
pub const SAMPLE_BYTES: u64 = 1024;

/// Whether a file that starts with `head` and ends with `tail` is as Wayword wrote it.
pub fn is_signed(head: &[u8], tail: &[u8]) -> bool {
    let has = |bytes: &[u8], part: &str| {
        bytes
            .windows(part.len())
            .any(|window| window == part.as_bytes())
    };
    match head {
        [0x89, b'P', b'N', b'G', ..] => has(head, &format!("tEXt{PNG_KEYWORD}\0{PROGRAM}")),
        [b'G', b'I', b'F', ..] => has(head, &format!("\x07{PROGRAM}\0")),
        // A reader that annotates a PDF appends to it, and points back with `/Prev`.
        [b'%', b'P', b'D', b'F', ..] => {
            has(head, &format!("/Producer ({PROGRAM})")) && !has(tail, "/Prev")
        }
        [b'{', ..] => head.starts_with(format!("{{\n  \"{JSON_KEY}\": \"{PROGRAM}\",").as_bytes()),
        _ => head.starts_with(SVG_START.as_bytes()) || tail.ends_with(MP4_END),
    }
}
