//! A JSON object written key by key, so that a long path is never held as JSON in memory.

use std::io::{self, Write};

use kurbo::Point;
use serde::{Serialize, Serializer};

pub struct JsonObjectWriter<'a> {
    file: io::BufWriter<&'a mut dyn Write>,
    begun: bool,
}

impl<'a> JsonObjectWriter<'a> {
    pub fn new(file: &'a mut dyn Write) -> Self {
        Self {
            file: io::BufWriter::new(file),
            begun: false,
        }
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        let before = if std::mem::replace(&mut self.begun, true) {
            ','
        } else {
            '{'
        };
        write!(self.file, "{before}\n  \"{key}\": ")
    }

    pub fn put(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
        self.key(key)?;
        Ok(serde_json::to_writer(&mut self.file, value)?)
    }

    pub fn list(
        &mut self,
        key: &str,
        values: impl IntoIterator<Item: Serialize>,
    ) -> io::Result<()> {
        self.key(key)?;
        Ok(serde_json::Serializer::new(&mut self.file).collect_seq(values)?)
    }

    pub fn points(&mut self, key: &str, points: impl Iterator<Item = Point>) -> io::Result<()> {
        self.list(key, points.map(|point| [point.x, point.y].map(hundredths)))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.write_all(b"\n}\n")?;
        self.file.flush()
    }
}

/// Rounds to two decimal places, which is precise enough for any value in pixels.
pub fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
