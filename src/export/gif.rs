//! A looping GIF with one palette. Each frame holds only what has changed since the last.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::film::{Film, Patch};
use crate::base::{Progress, scramble};
use crate::scene::unpremultiply;

/// How long the finished picture stays unless the film says, in hundredths of a second.
const HOLD: u16 = 300;
/// The index that stands for no colour.
const CLEAR: u8 = 255;
/// How many of the commonest colours are kept exactly: the background and the inks.
const EXACT: usize = 48;
const SAMPLES: usize = 60_000;
/// More colours than nearly any frame has.
const KNOWN: usize = 1 << 18;

pub fn write(film: &Film, file: impl Write, progress: &Progress) -> io::Result<()> {
    let (width, height) = (film.view.width, film.view.height);
    let last = film.pixels(film.frames - 1);
    // A pixel cannot be made clear again by drawing over it, so a transparent film redraws every frame whole.
    let transparent = last.iter().any(|pixel| pixel[3] < 255);
    let (mut batches, mut numbers) = (film.patches(), 0..);
    let (mut palette, mut drawn) = rayon::join(|| ColorTable::of(film, &last), || batches.next());
    let mut encoder = Encoder::new(
        file,
        width as u16,
        height as u16,
        palette.colors.as_flattened(),
    )
    .map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    encoder
        .write_raw_extension(
            gif::Extension::Comment.into(),
            &[super::signature::PROGRAM.as_bytes()],
        )
        .map_err(failed)?;

    let task = progress.task("film", film.frames);
    let (mut shown, mut indices) = (vec![CLEAR; width * height], vec![CLEAR; width * height]);
    let ticks = |frame: usize| (frame * 100 + film.fps as usize / 2) / film.fps as usize;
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
        let mut frame = changes(&shown, &indices, width);
        let hold = if number + 1 == film.frames {
            film.hold
        } else {
            Some(0)
        };
        frame.delay = hold.map_or(HOLD, |hold| {
            (ticks(number + 1 + hold) - ticks(number)) as u16
        });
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
                .map_err(failed)?;
            task.advance().map_err(io::Error::other)?;
        }
    }
    encoder.into_inner().map(drop).map_err(failed)
}

fn failed(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The smallest frame that turns `before` into `after`.
fn changes(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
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
    let places = rows
        .clone()
        .flat_map(|y| columns.clone().map(move |x| y * width + x));
    Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        transparent: Some(CLEAR),
        dispose: DisposalMethod::Keep,
        buffer: Cow::Owned(
            places
                .map(|i| {
                    if before[i] == after[i] {
                        CLEAR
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
    /// Colours that were met lately and their indices, each in the slot of its hash.
    known: Vec<([u8; 4], u8)>,
}

impl ColorTable {
    /// From the finished picture and two earlier moments, which may show things that it does not.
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
        let (exact, rest) = by_count.split_at(if by_count.len() <= CLEAR.into() {
            by_count.len()
        } else {
            EXACT
        });

        let mut colors: Vec<[u8; 3]> = exact.iter().map(|&([r, g, b, _], _)| [r, g, b]).collect();
        if !rest.is_empty() {
            // By the root of its count, so that rare colours are served too.
            let weighted: Vec<[u8; 4]> = rest
                .iter()
                .flat_map(|&(color, count)| std::iter::repeat_n(color, count.isqrt()))
                .collect();
            let samples: Vec<[u8; 4]> = (0..SAMPLES)
                .map(|i| weighted[(scramble(i as u64) % weighted.len() as u64) as usize])
                .collect();
            colors.extend(
                NeuQuant::new(1, usize::from(CLEAR) - EXACT, samples.as_flattened())
                    .color_map_rgb()
                    .as_chunks()
                    .0,
            );
        }
        colors.resize(256, colors.first().copied().unwrap_or_default());
        Self {
            colors,
            known: vec![([0; 4], CLEAR); KNOWN],
        }
    }

    fn index(&mut self, pixels: &[[u8; 4]], indices: &mut [u8]) {
        let mut last = ([0; 4], CLEAR);
        for (&pixel, index) in pixels.iter().zip(indices) {
            if pixel != last.0 {
                let slot =
                    &mut self.known[scramble(u32::from_le_bytes(pixel).into()) as usize % KNOWN];
                if slot.0 != pixel {
                    *slot = (pixel, nearest(&self.colors, unpremultiply(pixel)));
                }
                last = *slot;
            }
            *index = last.1;
        }
    }
}

fn nearest(colors: &[[u8; 3]], pixel: [u8; 4]) -> u8 {
    /// How much the eye minds an error in red, green and blue.
    const WEIGHTS: [u32; 3] = [3, 4, 2];
    let miss =
        |color: &[u8; 3], i: usize| WEIGHTS[i] * u32::from(color[i].abs_diff(pixel[i])).pow(2);
    let (mut best, mut least) = (CLEAR, if pixel[3] < 128 { 0 } else { u32::MAX });
    for (index, color) in (0..CLEAR).zip(colors) {
        // Green alone rules most of them out.
        if miss(color, 1) < least {
            (least, best) =
                (least, best).min((miss(color, 0) + miss(color, 1) + miss(color, 2), index));
        }
    }
    best
}
