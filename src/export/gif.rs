//! A looping GIF with one palette. Each frame holds only what has changed since the last.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::film::{Film, Patch};
use crate::base::{Progress, hash64};
use crate::scene::unpremultiply;

/// How long the last frame is shown by default, in hundredths of a second.
const DEFAULT_HOLD: u16 = 300;
/// The palette index of a transparent pixel.
const TRANSPARENT: u8 = 255;
/// How many of the most common colours, such as the background and the inks, are kept exactly.
const EXACT_COLORS: usize = 48;
/// How many pixels the quantiser learns the other colours from.
const QUANTIZER_SAMPLES: usize = 60_000;
/// The size of the cache of palette indices, which is more than the colours of nearly any frame.
const CACHE_SLOTS: usize = 1 << 18;

pub fn write(film: &Film, file: impl Write, progress: &Progress) -> io::Result<()> {
    let (width, height) = (film.view.width, film.view.height);
    let last = film.pixels(film.frames - 1);
    // Drawing over a pixel cannot make it transparent again, so a transparent film redraws every frame whole.
    let transparent = last.iter().any(|pixel| pixel[3] < 255);
    let (mut batches, mut numbers) = (film.patches(), 0..);
    let (mut palette, mut drawn) = rayon::join(|| ColorTable::of(film, &last), || batches.next());
    let mut encoder = Encoder::new(
        file,
        width as u16,
        height as u16,
        palette.colors.as_flattened(),
    )
    .map_err(to_io_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(to_io_error)?;
    encoder
        .write_raw_extension(
            gif::Extension::Comment.into(),
            &[super::signature::PROGRAM.as_bytes()],
        )
        .map_err(to_io_error)?;

    let task = progress.task("film", film.frames);
    let (mut shown, mut indices) = (
        vec![TRANSPARENT; width * height],
        vec![TRANSPARENT; width * height],
    );
    let centiseconds = |frame: usize| (frame * 100 + film.fps as usize / 2) / film.fps as usize;
    let mut elapsed = 0;
    let mut frame_of = |number: usize, patches: Vec<Patch>| {
        for Patch {
            top,
            columns,
            pixels,
        } in patches
        {
            for (row, pixels) in indices[top * width..]
                .chunks_mut(width)
                .zip(pixels.chunks(columns.len()))
            {
                palette.index(pixels, &mut row[columns.clone()]);
            }
        }
        let mut frame = difference_frame(&shown, &indices, width);
        let start = elapsed;
        elapsed = start + 1 + film.extra_frames(number);
        let is_held_by_default = film.hold.is_none() && number + 1 == film.frames;
        frame.delay = if is_held_by_default {
            DEFAULT_HOLD
        } else {
            (centiseconds(elapsed) - centiseconds(start)) as u16
        };
        if transparent {
            frame.dispose = DisposalMethod::Background;
        } else {
            shown.copy_from_slice(&indices);
        }
        frame.make_lzw_pre_encoded();
        frame
    };

    while let Some(batch) = drawn {
        let encode = || {
            batch
                .into_iter()
                .zip(&mut numbers)
                .map(|(patches, number)| frame_of(number, patches))
                .collect::<Vec<_>>()
        };
        let frames;
        (frames, drawn) = rayon::join(encode, || batches.next());
        for frame in frames {
            encoder
                .write_lzw_pre_encoded_frame(&frame)
                .map_err(to_io_error)?;
            task.advance().map_err(io::Error::other)?;
        }
    }
    encoder.into_inner().map(drop).map_err(to_io_error)
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The smallest frame that turns `before` into `after`.
fn difference_frame(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
    let (mut columns, mut rows) = (width..0, before.len()..0);
    for (y, (before, after)) in before
        .chunks(width)
        .zip(after.chunks(width))
        .enumerate()
        .filter(|(_, (a, b))| a != b)
    {
        let differs = |&x: &usize| before[x] != after[x];
        columns = (0..columns.start).find(differs).unwrap_or(columns.start)
            ..(columns.end..width)
                .rfind(differs)
                .map_or(columns.end, |x| x + 1);
        rows = rows.start.min(y)..y + 1;
    }
    let (columns, rows) = if rows.is_empty() {
        (0..1, 0..1)
    } else {
        (columns, rows)
    };
    let offsets = rows
        .clone()
        .flat_map(|y| columns.clone().map(move |x| y * width + x));
    Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        transparent: Some(TRANSPARENT),
        dispose: DisposalMethod::Keep,
        buffer: Cow::Owned(
            offsets
                .map(|i| {
                    if before[i] == after[i] {
                        TRANSPARENT
                    } else {
                        after[i]
                    }
                })
                .collect(),
        ),
        ..Frame::default()
    }
}

struct ColorTable {
    colors: Vec<[u8; 3]>,
    /// Recently used colours and their palette indices, each in the slot given by its hash.
    cache: Vec<([u8; 4], u8)>,
}

impl ColorTable {
    /// Chooses the palette from the last frame and two earlier ones, which may show colours that the last does not.
    fn of(film: &Film, last: &[[u8; 4]]) -> Self {
        let mut counts: HashMap<[u8; 4], usize> = HashMap::new();
        let earlier = [film.frames / 4, film.frames / 2].map(|frame| film.pixels(frame));
        for run in [last, &earlier[0], &earlier[1]]
            .into_iter()
            .flat_map(|pixels| pixels.chunk_by(|a, b| a == b))
        {
            let [r, g, b, alpha] = unpremultiply(run[0]);
            *counts.entry([r, g, b, 255]).or_default() += if alpha >= 128 { run.len() } else { 0 };
        }
        let mut by_count: Vec<([u8; 4], usize)> =
            counts.into_iter().filter(|&(_, count)| count > 0).collect();
        by_count.sort_unstable_by_key(|&(color, count)| (std::cmp::Reverse(count), color));
        let (exact, rest) = by_count.split_at(if by_count.len() <= TRANSPARENT.into() {
            by_count.len()
        } else {
            EXACT_COLORS
        });

        let mut colors: Vec<[u8; 3]> = exact.iter().map(|&([r, g, b, _], _)| [r, g, b]).collect();
        if !rest.is_empty() {
            // Each colour is weighted by the square root of its count, so that rare colours are represented too.
            let weighted: Vec<[u8; 4]> = rest
                .iter()
                .flat_map(|&(color, count)| std::iter::repeat_n(color, count.isqrt()))
                .collect();
            let samples: Vec<[u8; 4]> = (0..QUANTIZER_SAMPLES)
                .map(|i| weighted[(hash64(i as u64) % weighted.len() as u64) as usize])
                .collect();
            colors.extend(
                NeuQuant::new(
                    1,
                    usize::from(TRANSPARENT) - EXACT_COLORS,
                    samples.as_flattened(),
                )
                .color_map_rgb()
                .as_chunks()
                .0,
            );
        }
        colors.resize(256, colors.first().copied().unwrap_or_default());
        Self {
            colors,
            cache: vec![([0; 4], TRANSPARENT); CACHE_SLOTS],
        }
    }

    fn index(&mut self, pixels: &[[u8; 4]], indices: &mut [u8]) {
        let mut last = ([0; 4], TRANSPARENT);
        for (&pixel, index) in pixels.iter().zip(indices) {
            if pixel != last.0 {
                let slot = &mut self.cache
                    [(hash64(u32::from_le_bytes(pixel).into()) % CACHE_SLOTS as u64) as usize];
                if slot.0 != pixel {
                    *slot = (pixel, nearest(&self.colors, unpremultiply(pixel)));
                }
                last = *slot;
            }
            *index = last.1;
        }
    }
}

/// The index of the palette colour that is nearest to a pixel, or `TRANSPARENT` if the pixel is less than half opaque.
fn nearest(colors: &[[u8; 3]], pixel: [u8; 4]) -> u8 {
    /// How visible an error is in red, green and blue.
    const WEIGHTS: [u32; 3] = [3, 4, 2];
    let channel_error =
        |color: &[u8; 3], i: usize| WEIGHTS[i] * u32::from(color[i].abs_diff(pixel[i])).pow(2);
    let (mut best, mut least_error) = (TRANSPARENT, if pixel[3] < 128 { 0 } else { u32::MAX });
    for (index, color) in (0..TRANSPARENT).zip(colors) {
        // The error in green alone rules out most colours.
        if channel_error(color, 1) < least_error {
            (least_error, best) = (least_error, best).min((
                channel_error(color, 0) + channel_error(color, 1) + channel_error(color, 2),
                index,
            ));
        }
    }
    best
}
