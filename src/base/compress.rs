//! Zlib and base64, in memory.

use std::io::{Cursor, Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use fdeflate::StoredOnlyCompressor;
use flate2::Compression;

use super::error::{Error, Result, refuse};

pub fn deflate(bytes: &[u8], level: u32) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Compression::new(level));
    // Writing to memory cannot fail.
    encoder
        .write_all(bytes)
        .and_then(|()| encoder.finish())
        .unwrap_or_default()
}

/// Wraps bytes in zlib's format without compressing them.
pub fn stored(bytes: &[u8]) -> Vec<u8> {
    let written = StoredOnlyCompressor::new(Cursor::new(Vec::new()))
        .and_then(|mut encoder| encoder.write_data(bytes).and_then(|()| encoder.finish()));
    written.unwrap_or_default().into_inner()
}

/// Decompresses zlib data. More than `max_bytes` are refused, so that a small file cannot fill the memory.
pub fn inflate(bytes: &[u8], max_bytes: usize) -> Result<Vec<u8>> {
    let mut inflated = Vec::new();
    match flate2::read::ZlibDecoder::new(bytes)
        .take(max_bytes as u64 + 1)
        .read_to_end(&mut inflated)
    {
        Ok(length) if length <= max_bytes => Ok(inflated),
        _ => refuse!("its compressed data does not unpack"),
    }
}

pub fn to_base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub fn from_base64(text: &[u8]) -> Result<Vec<u8>> {
    BASE64_STANDARD
        .decode(text)
        .map_err(|_| Error::input("its data is not base64"))
}
