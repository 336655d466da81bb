//! Embedding a recipe in a file, and finding it there again.

use std::io::{BufRead, BufReader, Read, Seek};

use serde::Deserialize;
use serde_json::Value as Json;

use super::document::{Document, damaged};
use crate::base::compress::{deflate, from_base64, inflate, stored, to_base64};
use crate::base::{Error, Result};
use crate::input::MEGABYTE;

const TEXT_KEYWORD: &str = "wayword";
pub const JSON_KEY: &str = "recipe";
const XML_NAMESPACE: &str = "urn:wayword:recipe";
/// The start of the recipe's XML element. A user's text can never be mistaken for it, because a text's `<` is always escaped.
const XML_TAG: &[u8] = b"<wayword:recipe";
/// The size limit for a recipe's JSON. It fits the longest text, with room for JSON's escapes and the walk.
const MAX_RECIPE_BYTES: usize = 200 * MEGABYTE as usize;
/// The size limit for a JSON file. The JSON of the longest walk is about half of this.
const MAX_JSON_BYTES: u64 = 2000 * MEGABYTE;

/// The most bytes in one part of a recipe. Pillow refuses a PNG with a text chunk that inflates past a mebibyte, and libxml2 refuses
/// a text node of ten times that size.
const MAX_PART_BYTES: usize = 1_000_000;
/// Parts of fewer bytes are not compressed, because they would gain little and the compressor is slow to set up.
const MIN_COMPRESSED_BYTES: usize = 2_000;
const XML_PART_SEPARATOR: &str = "<!---->";

fn keyword(part: usize) -> String {
    if part == 0 {
        TEXT_KEYWORD.to_owned()
    } else {
        format!("{TEXT_KEYWORD} {}", part + 1)
    }
}

/// The recipe's JSON as PNG text chunks, each with its keyword. Every chunk is a zlib stream, whose checksum also detects damage.
pub fn png_chunks(document: &Document) -> Vec<(String, Vec<u8>)> {
    let json = serde_json::to_string(document).unwrap_or_default();
    let (mut rest, mut chunks) = (&json[..], Vec::new());
    while !rest.is_empty() {
        let part;
        (part, rest) = rest.split_at(rest.floor_char_boundary(MAX_PART_BYTES));
        let packed = if part.len() < MIN_COMPRESSED_BYTES {
            stored(part.as_bytes())
        } else {
            deflate(part.as_bytes(), 2)
        };
        chunks.push((keyword(chunks.len()), packed));
    }
    chunks
}

/// The XML element that holds the recipe in the metadata of an SVG or a PDF.
pub fn xml_element(document: &Document) -> String {
    let packed = deflate(&serde_json::to_vec(document).unwrap_or_default(), 2);
    let parts: Vec<String> = packed
        .chunks(MAX_PART_BYTES / 4 * 3)
        .map(to_base64)
        .collect();
    format!(
        "<wayword:recipe xmlns:wayword=\"{XML_NAMESPACE}\">{}</wayword:recipe>",
        parts.join(XML_PART_SEPARATOR)
    )
}

/// Finds the recipe in a file, whose format is detected from its content. Returns `None` if the file has no recipe.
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

/// The recipe's JSON in a PNG. An editor that keeps the chunk may move it or change its compression, so all three kinds of text
/// chunk are looked for, to the end of the file.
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
    let mut json: Option<String> = None;
    for part in 0.. {
        let remaining_bytes = MAX_RECIPE_BYTES.saturating_sub(json.as_ref().map_or(0, String::len));
        let Some(text) = text_chunk(reader.info(), &keyword(part), remaining_bytes)? else {
            break;
        };
        json.get_or_insert_default().push_str(&text);
    }
    Ok(json)
}

fn text_chunk(
    info: &png::Info,
    keyword: &str,
    max_bytes: usize,
) -> std::result::Result<Option<String>, png::DecodingError> {
    if let Some(mut chunk) = info
        .utf8_text
        .iter()
        .find(|chunk| chunk.keyword == keyword)
        .cloned()
    {
        return chunk
            .decompress_text_with_limit(max_bytes)
            .and_then(|()| chunk.get_text())
            .map(Some);
    }
    let latin1 = match info
        .compressed_latin1_text
        .iter()
        .find(|chunk| chunk.keyword == keyword)
        .cloned()
    {
        Some(mut chunk) => Some(
            chunk
                .decompress_text_with_limit(max_bytes)
                .and_then(|()| chunk.get_text())?,
        ),
        None => info
            .uncompressed_latin1_text
            .iter()
            .find(|chunk| chunk.keyword == keyword)
            .map(|chunk| chunk.text.clone()),
    };
    // These two kinds of chunk are Latin-1 in name only, because editors copy Wayword's UTF-8 into them unchanged.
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
    // Splitting at angle brackets gives the opening tag, and then alternately a base64 part and the markup after it.
    let mut pieces = bytes[tag + 1..]
        .split(|&byte| byte == b'>' || byte == b'<')
        .skip(1);
    let mut base64: Vec<u8> = Vec::new();
    while let Some(part) = pieces.next() {
        base64.extend(part.iter().filter(|byte| !byte.is_ascii_whitespace()));
        if !pieces.next().is_some_and(|after| after.starts_with(b"!--")) {
            break;
        }
    }
    from_base64(&base64)
        .and_then(|packed| parse(&inflate(&packed, MAX_RECIPE_BYTES)?))
        .map(Some)
        .map_err(damaged)
}

fn in_json(file: impl Read) -> Result<Option<Json>> {
    #[derive(Deserialize)]
    struct JsonFile {
        recipe: Option<Json>,
    }
    let data = serde_json::from_reader::<_, JsonFile>(BufReader::new(file.take(MAX_JSON_BYTES)));
    data.map(|data| data.recipe)
        .map_err(|error| damaged(Error::input(error.to_string())))
}
