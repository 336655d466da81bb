//! Putting a recipe into a file, and finding it there again.

use std::io::{BufRead, BufReader, Read, Seek};

use serde::Deserialize;
use serde_json::Value as Json;

use super::document::{Document, damaged};
use crate::base::compress::{deflate, from_base64, inflate, to_base64};
use crate::base::{Error, Result};
use crate::export::png::TEXT_KEYWORD;
use crate::input::MEGABYTE;

pub const JSON_KEY: &str = "recipe";
const XML_NAMESPACE: &str = "urn:wayword:recipe";
/// A user's text can never pass for this, since its `<` is always escaped.
const XML_TAG: &[u8] = b"<wayword:recipe";
/// The longest text, with room for JSON's escapes and the walk.
const MAX_RECIPE_BYTES: usize = 200 * MEGABYTE as usize;
/// The JSON of the longest walk is about half of this.
const MAX_JSON_BYTES: u64 = 2000 * MEGABYTE;

/// The recipe's JSON, compressed with zlib, whose checksum also shows up damage.
pub fn pack(document: &Document) -> Vec<u8> {
    deflate(&serde_json::to_vec(document).unwrap_or_default(), 2)
}

/// The element that holds a packed recipe in SVG's metadata and in PDF's.
pub fn xml_element(packed: &[u8]) -> String {
    format!(
        "<wayword:recipe xmlns:wayword=\"{XML_NAMESPACE}\">{}</wayword:recipe>",
        to_base64(packed)
    )
}

/// Tells the format by the content. `None` if the file has no recipe.
pub fn find(file: impl Read + Seek) -> Result<Option<Document>> {
    let (mut file, mut head) = (BufReader::new(file), Vec::new());
    file.by_ref()
        .take(512)
        .read_to_end(&mut head)
        .map_err(unreadable)?;
    let start = head
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(&head)
        .trim_ascii_start();

    let document = if start.starts_with(b"\x89PNG") {
        file.rewind().map_err(unreadable)?;
        let json = in_png(file).map_err(|error| Error::input(error.to_string()));
        json.and_then(|json| json.map(|json| parse(json.as_bytes())).transpose())
            .map_err(damaged)?
    } else if start.starts_with(b"%PDF") || start.starts_with(b"<") {
        in_xml(start.chain(file))?
    } else if start
        .strip_prefix(b"{")
        .is_some_and(|object| object.trim_ascii_start().starts_with(b"\""))
    {
        in_json(start.chain(file))?
    } else {
        None
    };
    document.as_ref().map(Document::read).transpose()
}

fn unreadable(error: std::io::Error) -> Error {
    Error::failure(format!("cannot read it: {error}"))
}

fn parse(json: &[u8]) -> Result<Json> {
    serde_json::from_slice(json).map_err(|error| Error::input(error.to_string()))
}

/// Editors that keep the chunk may move it or change how it is compressed, so all three kinds of
/// text chunk are looked for, to the end of the file.
fn in_png(file: impl BufRead + Seek) -> std::result::Result<Option<String>, png::DecodingError> {
    let mut options = png::DecodeOptions::default();
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = png::Decoder::new_with_options(file, options);
    decoder.set_limits(png::Limits {
        bytes: MAX_RECIPE_BYTES,
    });
    let mut reader = decoder.read_info()?;
    if !reader
        .info()
        .utf8_text
        .iter()
        .any(|chunk| chunk.keyword == TEXT_KEYWORD)
    {
        reader.finish()?;
    }
    let info = reader.info();
    if let Some(mut chunk) = info
        .utf8_text
        .iter()
        .find(|chunk| chunk.keyword == TEXT_KEYWORD)
        .cloned()
    {
        return chunk
            .decompress_text_with_limit(MAX_RECIPE_BYTES)
            .and_then(|()| chunk.get_text())
            .map(Some);
    }
    let latin1 = match info
        .compressed_latin1_text
        .iter()
        .find(|chunk| chunk.keyword == TEXT_KEYWORD)
        .cloned()
    {
        Some(mut chunk) => Some(
            chunk
                .decompress_text_with_limit(MAX_RECIPE_BYTES)
                .and_then(|()| chunk.get_text())?,
        ),
        None => info
            .uncompressed_latin1_text
            .iter()
            .find(|chunk| chunk.keyword == TEXT_KEYWORD)
            .map(|chunk| chunk.text.clone()),
    };
    // These two kinds are Latin-1 by name only: editors copy our UTF-8 into them as it is.
    Ok(latin1.map(|text| {
        String::from_utf8_lossy(&encoding_rs::mem::encode_latin1_lossy(&text)).into_owned()
    }))
}

fn in_xml(file: impl Read) -> Result<Option<Json>> {
    let mut bytes = Vec::new();
    file.take(MAX_RECIPE_BYTES as u64)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    let Some(tag) = bytes
        .windows(XML_TAG.len())
        .position(|window| window == XML_TAG)
    else {
        return Ok(None);
    };
    let content = bytes[tag + 1..]
        .split(|&byte| byte == b'>' || byte == b'<')
        .nth(1)
        .unwrap_or_default();
    let base64: Vec<u8> = content
        .iter()
        .copied()
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    from_base64(&base64)
        .and_then(|packed| parse(&inflate(&packed, MAX_RECIPE_BYTES)?))
        .map(Some)
        .map_err(damaged)
}

fn in_json(file: impl Read) -> Result<Option<Json>> {
    #[derive(Deserialize)]
    struct Data {
        recipe: Option<Json>,
    }
    let data = serde_json::from_reader::<_, Data>(BufReader::new(file.take(MAX_JSON_BYTES)));
    data.map(|data| data.recipe)
        .map_err(|error| damaged(Error::input(error.to_string())))
}
