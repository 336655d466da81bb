//! PNG, streamed: bands are drawn and compressed in parallel, and written in order.

mod blocks;
mod checksum;
mod matches;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use png::chunk::{ChunkType, IDAT};
use zlib_rs::adler32::adler32_combine;

use super::signature::{PNG_KEYWORD, PROGRAM};
use crate::base::{Progress, parallel};
use crate::scene::{BAND_ROWS, Item, MM_PER_INCH, Raster, Scene, View, unpremultiply};
use matches::{CompressedBand, Matcher};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const EMPTY_LAST_BLOCK: [u8; 2] = [3, 0];

/// Writes a view of a scene. Each of `texts` is the keyword of an `iTXt` chunk and its text, already compressed with
/// zlib.
pub fn write(
    scene: &Scene,
    view: View,
    texts: &[(String, Vec<u8>)],
    file: impl Write + Send,
    progress: &Progress,
) -> io::Result<()> {
    let opaque = scene.background.is_some();
    let mut encoder = png::Encoder::new(file, view.width as u32, view.height as u32);
    encoder.set_color(if opaque {
        png::ColorType::Rgb
    } else {
        png::ColorType::Rgba
    });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let per_metre = (scene.page.dpi * view.to_pixels.scale * 1000.0 / MM_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.add_text_chunk(PNG_KEYWORD.to_owned(), PROGRAM.to_owned())?;
    let mut writer = encoder.write_header()?;
    for (keyword, text) in texts {
        // The five bytes end the keyword, and say that the text is compressed with zlib and has no language and no
        // translated keyword.
        writer.write_chunk(
            ChunkType(*b"iTXt"),
            &[keyword.as_bytes(), &[0, 1, 0, 0, 0], text].concat(),
        )?;
    }
    writer.write_chunk(IDAT, &ZLIB_HEADER)?;

    let raster = Raster::new(scene, view);
    let task = progress.task("drawing", view.bands());
    let queue = Mutex::new(Queue {
        writer,
        waiting: BTreeMap::new(),
        written: 0,
        checksum: 1,
    });
    let next_band = AtomicUsize::new(0);
    let work = |_| -> io::Result<()> {
        let mut buffers = None;
        loop {
            let band = next_band.fetch_add(1, Ordering::Relaxed);
            if band >= view.bands() {
                return Ok(());
            }
            let (matcher, pixels) = buffers.get_or_insert_with(|| (Matcher::new(), Vec::new()));
            pixels.resize(view.width * view.band(band).height, [0; 4]);
            raster.draw_band(band, pixels);
            let compressed = if opaque {
                matcher.compress::<3>(pixels, view.width)
            } else {
                pixels
                    .iter_mut()
                    .for_each(|pixel| *pixel = unpremultiply(*pixel));
                matcher.compress::<4>(pixels, view.width)
            };
            let written = queue
                .lock()
                .map_err(|_| io::Error::other("a drawing thread failed"))?
                .push(band, compressed);
            if let Err(error) = written.and_then(|()| task.advance().map_err(io::Error::other)) {
                next_band.store(view.bands(), Ordering::Relaxed);
                return Err(error);
            }
        }
    };
    parallel::try_map(
        worker_count(scene, view.width, rayon::current_num_threads()),
        work,
    )?;

    let Queue {
        mut writer,
        checksum,
        ..
    } = queue
        .into_inner()
        .map_err(|_| io::Error::other("a drawing thread failed"))?;
    writer.write_chunk(
        IDAT,
        &[&EMPTY_LAST_BLOCK[..], &checksum.to_be_bytes()].concat(),
    )?;
    Ok(writer.finish()?)
}

/// How many bands to draw at once: one per thread, but fewer if that many wide bands would exceed the memory budget.
fn worker_count(scene: &Scene, width: usize, threads: usize) -> usize {
    const MEMORY_BUDGET_BYTES: usize = 200_000_000;
    // An image needs more memory, since it is painted from several samples per pixel.
    let bytes_per_pixel = if scene
        .items
        .iter()
        .any(|item| matches!(item, Item::Image(_)))
    {
        80
    } else {
        12
    };
    (MEMORY_BUDGET_BYTES / (bytes_per_pixel * BAND_ROWS * width))
        .max(2)
        .min(threads)
}

/// Holds finished bands until all earlier ones are written.
struct Queue<W: Write> {
    writer: png::Writer<W>,
    waiting: BTreeMap<usize, CompressedBand>,
    written: usize,
    checksum: u32,
}

impl<W: Write> Queue<W> {
    fn push(&mut self, band: usize, compressed: CompressedBand) -> io::Result<()> {
        self.waiting.insert(band, compressed);
        while let Some(compressed) = self.waiting.remove(&self.written) {
            self.writer.write_chunk(IDAT, &compressed.blocks)?;
            self.checksum = adler32_combine(
                self.checksum,
                compressed.checksum,
                compressed.uncompressed_length,
            );
            self.written += 1;
        }
        Ok(())
    }
}
