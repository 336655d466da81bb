//! Putting a recipe into a file, and finding it there again.

use std::io::{BufReader, Read};
use std::path::Path;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::base::compress::{deflate, from_base64, inflate, to_base64};
use crate::base::{Error, Result};
use crate::export::png::TEXT_KEYWORD;
use crate::input::{self, MEGABYTE};
use crate::recipe::saved::{Saved, damaged};

pub const JSON_KEY: &str = "recipe";
const XML_NAMESPACE: &str = "urn:wayword:recipe";
/// A user's text can never pass for this, since its `<` is always escaped.
const XML_TAG: &[u8] = b"<wayword:recipe";
/// The longest text, with room for JSON's escapes and the walk.
const MAX_RECIPE_BYTES: usize = 200 * MEGABYTE as usize;
/// The JSON of the longest walk is about half of this.
const MAX_JSON_BYTES: u64 = 500 * MEGABYTE;

/// The recipe's JSON, compressed with zlib, whose checksum also shows up damage.
pub fn pack(document: &Json) -> Vec<u8> {
    deflate(document.to_string().as_bytes(), 2)
}

/// The element that holds a packed recipe in SVG's metadata and in PDF's.
pub fn xml_element(packed: &[u8]) -> String {
    format!("<wayword:recipe xmlns:wayword=\"{XML_NAMESPACE}\">{}</wayword:recipe>", to_base64(packed))
}

pub fn read(path: &Path) -> Result<Saved> {
    let causes = "only the PNG, SVG, PDF and JSON files that Wayword writes have one, and not with --no-recipe";
    find(path)?.ok_or_else(|| {
        Error::input(format!(
            "{} has no recipe: {causes}; use the file as Wayword wrote it",
            input::name_of(&path.to_string_lossy())
        ))
    })
}

/// `None` if the file has no recipe.
pub fn find(path: &Path) -> Result<Option<Saved>> {
    from_reader(input::open(path)?).map_err(|error| error.within(input::name_of(&path.to_string_lossy())))
}

/// Tells the format by the content.
pub fn from_reader(file: impl Read) -> Result<Option<Saved>> {
    let (mut file, mut head) = (BufReader::new(file), Vec::new());
    file.by_ref().take(512).read_to_end(&mut head).map_err(unreadable)?;
    let start = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head).trim_ascii_start();
    let whole = start.chain(file);
    let document = if start.starts_with(b"\x89PNG") {
        in_png(whole)?
    } else if start.starts_with(b"%PDF") || start.starts_with(b"<") {
        in_xml(whole)?
    } else if start.strip_prefix(b"{").is_some_and(|object| object.trim_ascii_start().starts_with(b"\"")) {
        in_json(whole)?
    } else {
        None
    };
    document.as_ref().map(Saved::from_json).transpose()
}

fn unreadable(error: std::io::Error) -> Error {
    match error.kind() {
        std::io::ErrorKind::UnexpectedEof => Error::input("the file is damaged: it is cut short; use another copy"),
        _ => Error::failure(format!("cannot read it: {error}")),
    }
}

fn parse(json: &[u8]) -> Result<Json> {
    serde_json::from_slice(json).map_err(|error| Error::input(error.to_string()))
}

/// Editors that keep the chunk may move it or change how it is compressed, so all three kinds of
/// text chunk are looked for, to the end of the file.
fn in_png(mut file: impl Read) -> Result<Option<Json>> {
    let mut eight = [0; 8];
    file.read_exact(&mut eight).map_err(unreadable)?;
    loop {
        file.read_exact(&mut eight).map_err(unreadable)?;
        let (length, kind) = (u32::from_be_bytes([eight[0], eight[1], eight[2], eight[3]]) as usize, &eight[4..]);
        let mut chunk = file.by_ref().take(length as u64 + 4);
        if kind == b"IEND" || !kind.iter().all(u8::is_ascii_alphabetic) {
            return Ok(None);
        }
        if !matches!(kind, b"iTXt" | b"zTXt" | b"tEXt") || length > MAX_RECIPE_BYTES {
            std::io::copy(&mut chunk, &mut std::io::sink()).map_err(unreadable)?;
            continue;
        }
        let mut bytes = kind.to_vec();
        if chunk.read_to_end(&mut bytes).map_err(unreadable)? < length + 4 {
            return Err(unreadable(std::io::ErrorKind::UnexpectedEof.into()));
        }
        let (checked, checksum) = bytes.split_at(4 + length);
        let Some(body) = checked[4..].strip_prefix(TEXT_KEYWORD.as_bytes()).and_then(|body| body.strip_prefix(&[0]))
        else {
            continue;
        };
        let json = match (kind, body) {
            _ if crc32fast::hash(checked).to_be_bytes() != checksum => Err(Error::input("its checksum is wrong")),
            (b"iTXt", [1, 0, 0, 0, packed @ ..]) | (b"zTXt", [0, packed @ ..]) => inflate(packed, MAX_RECIPE_BYTES),
            (b"iTXt", [0, 0, 0, 0, plain @ ..]) | (_, plain) => Ok(plain.to_vec()),
        };
        return json.and_then(|json| parse(&json)).map(Some).map_err(damaged);
    }
}

fn in_xml(file: impl Read) -> Result<Option<Json>> {
    let mut bytes = Vec::new();
    file.take(MAX_RECIPE_BYTES as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    let Some(tag) = bytes.windows(XML_TAG.len()).position(|window| window == XML_TAG) else { return Ok(None) };
    let content = bytes[tag + 1..].split(|&byte| byte == b'>' || byte == b'<').nth(1).unwrap_or_default();
    let base64: Vec<u8> = content.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    from_base64(&base64).and_then(|packed| parse(&inflate(&packed, MAX_RECIPE_BYTES)?)).map(Some).map_err(damaged)
}

fn in_json(file: impl Read) -> Result<Option<Json>> {
    #[derive(Deserialize)]
    struct Data {
        recipe: Option<Json>,
    }
    let data = serde_json::from_reader::<_, Data>(BufReader::new(file.take(MAX_JSON_BYTES)));
    data.map(|data| data.recipe).map_err(|error| damaged(Error::input(error.to_string())))
}
