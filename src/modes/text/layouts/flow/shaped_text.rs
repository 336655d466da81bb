//! A text as words of real type, ready to be placed along a line. Lengths are in capital heights.

use std::collections::HashMap;

use kurbo::{Affine, Rect, Shape};

use crate::base::Result;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::settings::TextSettings;
use crate::text::{Cells, FontStack, Glyph, ShapedWord, ShapedWords, is_leftwards};

/// A longer word would seldom find a stretch of line to hold it, so it is cut into parts of at most the second length.
const LONGEST_WORD: [usize; 2] = [14, 9];
const LONGEST_UNSPACED: usize = 3;
/// Words that run against the text stay together up to this many cells, so that they stand in their own order.
const LONGEST_PHRASE: usize = 18;

pub struct ShapedText {
    /// The first cell of each word.
    pub starts: Vec<usize>,
    /// For each word, its place among the different ones.
    kinds: Vec<u32>,
    pub shaper: ShapedWords,
    /// For each different word, the greatest distance between the middles of neighbouring letters.
    strides: Vec<f64>,
    /// The height of the middle of all its ink, with y downwards, and how tall that is.
    pub middle: f64,
    pub height: f64,
    pub right_to_left: bool,
    /// The words that are highlighted, and so have to be upright.
    pub marked: Vec<bool>,
    /// That of its type beside the usual, for the same spacing of strands.
    pub size: f64,
}

impl ShapedText {
    pub fn new(cells: &Cells, font_stack: &FontStack, warnings: &mut Vec<String>) -> Result<Self> {
        let starts = word_starts(cells);
        let (mut different, mut known) = (Vec::new(), HashMap::new());
        let kind = |(&start, end): (&usize, usize)| {
            let word = &cells.order[start..end - usize::from(cells.is_link(end - 1))];
            *known.entry(word).or_insert_with(|| {
                different.push(word);
                different.len() as u32 - 1
            })
        };
        let kinds = starts
            .iter()
            .zip(starts[1..].iter().copied().chain([cells.len()]))
            .map(kind)
            .collect();
        let shaper = ShapedWords::new(font_stack, cells, &different, warnings)?;
        let inks: Vec<Rect> = shaper
            .glyphs
            .iter()
            .map(|(_, glyph)| glyph.path.bounding_box())
            .collect();
        let pieces = shaper.words.iter().flat_map(|word| &word.pieces);
        let ink = pieces
            .map(|piece| inks[piece.glyph as usize])
            .reduce(|a, b| a.union(b))
            .unwrap_or_default();
        let stride = |word: &ShapedWord| {
            let middles: Vec<f64> = word
                .pieces
                .iter()
                .map(|piece| piece.x + shaper.glyphs[piece.glyph as usize].1.advance / 2.0)
                .collect();
            middles
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .fold(0.0, f64::max)
                .max(word.width / 2.0 / middles.len() as f64)
        };
        Ok(Self {
            marked: vec![false; starts.len()],
            size: 1.0,
            starts,
            kinds,
            strides: shaper.words.iter().map(stride).collect(),
            shaper,
            middle: ink.center().y,
            height: ink.height(),
            right_to_left: cells.right_to_left,
        })
    }

    pub fn follow(&mut self, settings: &TextSettings, cells: &Cells) -> Result<()> {
        if settings.walk_settings.portrait.is_some() {
            self.close_up();
        }
        self.size = settings.letter_size;
        self.marked = settings.marked(cells, &self.starts)?;
        Ok(())
    }

    /// Sets letters that do not join closer, and centres the line on the bulk of the ink, not on its rare tails.
    fn close_up(&mut self) {
        const TRACKING: f64 = 0.94;
        let ShapedWords { glyphs, words } = &mut self.shaper;
        let (mut middles, mut count) = (0.0, 0.0);
        for word in words {
            let tracking = if word.joint.is_some() { 1.0 } else { TRACKING };
            word.width *= tracking;
            for piece in &mut word.pieces {
                let glyph = &glyphs[piece.glyph as usize].1;
                piece.x = tracking * (piece.x + glyph.advance / 2.0) - glyph.advance / 2.0;
                (middles, count) = (middles + glyph.path.control_box().center().y, count + 1.0);
            }
        }
        self.middle = middles / f64::max(count, 1.0);
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn word(&self, index: usize) -> &ShapedWord {
        &self.shaper.words[self.kinds[index] as usize]
    }

    pub fn stride(&self, index: usize) -> f64 {
        self.strides[self.kinds[index] as usize]
    }

    /// Of all its words together.
    pub fn width(&self) -> f64 {
        (0..self.len()).map(|word| self.word(word).width).sum()
    }

    /// Each glyph about the middle of its advance, with capitals `scale` pitches tall.
    pub fn sized_glyphs(&self, scale: f64) -> Vec<SizedGlyph> {
        let glyph_index = |(text, glyph): &(String, Glyph)| SizedGlyph {
            text: text.clone(),
            outline: Affine::scale(scale)
                * Affine::translate((-glyph.advance / 2.0, -self.middle))
                * &glyph.path,
            em: glyph.em * scale,
            weight: glyph.weight,
        };
        self.shaper.glyphs.iter().map(glyph_index).collect()
    }
}

fn word_starts(cells: &Cells) -> Vec<usize> {
    let (words, mut starts, mut was_against) = (cells.word_starts(), Vec::new(), false);
    for (&start, end) in words
        .iter()
        .zip(words[1..].iter().copied().chain([cells.len()]))
    {
        let end = end - usize::from(cells.is_link(end - 1));
        let letters = (start..end)
            .flat_map(|cell| cells.cluster(cell).chars())
            .filter(|c| !c.is_numeric());
        let is_against =
            is_leftwards(letters).is_some_and(|leftwards| leftwards != cells.right_to_left);
        let goes_on = std::mem::replace(&mut was_against, is_against) && is_against;
        if goes_on
            && starts
                .last()
                .is_some_and(|&phrase| end - phrase <= LONGEST_PHRASE)
        {
            continue;
        }
        let length = end - start;
        let longest = if (start..end).any(|cell| cells.is_unspaced(cell)) {
            LONGEST_UNSPACED
        } else if length > LONGEST_WORD[0] && words.len() > 1 || length > 2 * LONGEST_WORD[0] {
            LONGEST_WORD[1]
        } else {
            length
        };
        let parts = length.div_ceil(longest);
        starts.extend((0..parts).map(|part| start + length * part / parts));
    }
    starts
}
