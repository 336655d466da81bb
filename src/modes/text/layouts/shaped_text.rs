//! A text as shaped words, ready to be placed along a line. Lengths are in cap heights.

use std::collections::HashMap;

use kurbo::{Affine, Rect, Shape};

use crate::base::Result;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::settings::TextSettings;
use crate::modes::text::verse::stanza_gaps;
use crate::text::{Cells, FontStack, Glyph, ShapedWord, ShapedWords, is_leftwards};

/// The longest word that is kept whole, and the longest part into which a longer word is cut, in cells. A longer word
/// would seldom find a straight enough stretch of line.
const LONGEST_WORD: [usize; 2] = [14, 9];
/// The longest part into which a script without spaces is cut, in cells.
const LONGEST_UNSPACED: usize = 3;
/// Consecutive words that run against the text's direction are kept together up to this many cells, so that they read in order.
const LONGEST_PHRASE: usize = 28;

pub struct ShapedText {
    /// The first cell of each word.
    pub starts: Vec<usize>,
    /// For each word, its index among the distinct words in `shaper`.
    distinct_indices: Vec<u32>,
    pub shaper: ShapedWords,
    /// For each distinct word, the greatest distance between the centres of neighbouring letters.
    letter_spacings: Vec<f64>,
    /// The y coordinate of the centre of the text's ink, with y downwards.
    pub middle: f64,
    /// The height of the bounding box of all the text's ink.
    pub height: f64,
    pub right_to_left: bool,
    /// For each word, whether it is highlighted, and so must be upright.
    pub highlighted: Vec<bool>,
    /// The space after each word, beyond the ordinary one.
    pub extra_gaps: Vec<f64>,
    /// The font size relative to the default, at the same strand spacing.
    pub size: f64,
}

impl ShapedText {
    /// Shapes the words that begin at the cells `starts`.
    pub fn new(
        cells: &Cells,
        starts: Vec<usize>,
        font_stack: &FontStack,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let (mut distinct, mut known) = (Vec::new(), HashMap::new());
        let distinct_index = |(&start, end): (&usize, usize)| {
            let word = &cells.order[start..end - usize::from(cells.is_link(end - 1))];
            *known.entry(word).or_insert_with(|| {
                distinct.push(word);
                distinct.len() as u32 - 1
            })
        };
        let distinct_indices = starts
            .iter()
            .zip(starts[1..].iter().copied().chain([cells.len()]))
            .map(distinct_index)
            .collect();
        let shaper = ShapedWords::new(font_stack, cells, &distinct, warnings)?;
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
        let letter_spacing = |word: &ShapedWord| {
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
            highlighted: vec![false; starts.len()],
            size: 1.0,
            extra_gaps: vec![0.0; starts.len()],
            starts,
            distinct_indices,
            letter_spacings: shaper.words.iter().map(letter_spacing).collect(),
            shaper,
            middle: ink.center().y,
            height: ink.height(),
            right_to_left: cells.right_to_left,
        })
    }

    /// Applies the letter size, the highlights and a portrait's tight spacing.
    pub fn apply_settings(&mut self, settings: &TextSettings, cells: &Cells) -> Result<()> {
        if settings.walk_settings.portrait.is_some() {
            self.tighten();
        }
        self.size = settings.letter_size;
        self.extra_gaps = stanza_gaps(settings, &self.starts, cells.len());
        self.highlighted = settings.highlighted_words(cells, &self.starts)?;
        Ok(())
    }

    /// Reduces the tracking of letters that do not join, and centres the text on its average glyph, so that rare
    /// descenders do not shift it.
    pub fn tighten(&mut self) {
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
        self.distinct_indices.len()
    }

    pub fn word(&self, index: usize) -> &ShapedWord {
        &self.shaper.words[self.distinct_indices[index] as usize]
    }

    pub fn letter_spacing(&self, index: usize) -> f64 {
        self.letter_spacings[self.distinct_indices[index] as usize]
    }

    /// The total width of all words.
    pub fn width(&self) -> f64 {
        (0..self.len()).map(|word| self.word(word).width).sum()
    }

    /// The glyphs, each centred on the middle of its advance, with a cap height of `scale` pitches.
    pub fn sized_glyphs(&self, scale: f64) -> Vec<SizedGlyph> {
        let sized_glyph = |(text, glyph): &(String, Glyph)| SizedGlyph {
            text: text.clone(),
            outline: Affine::scale(scale)
                * Affine::translate((-glyph.advance / 2.0, -self.middle))
                * &glyph.path,
            em: glyph.em * scale,
            weight: glyph.weight,
        };
        self.shaper.glyphs.iter().map(sized_glyph).collect()
    }
}

/// The first cell of each word, where a phrase that runs against the text's direction counts as one word.
pub fn phrase_starts(cells: &Cells) -> Vec<usize> {
    let words = cells.word_starts();
    if !cells
        .clusters
        .iter()
        .any(|cluster| is_leftwards(cluster.chars()) == Some(!cells.right_to_left))
    {
        return words;
    }
    let (is_reversed, mut starts) = (cells.reversed_cells(), Vec::new());
    for (&start, end) in words
        .iter()
        .zip(words[1..].iter().copied().chain([cells.len()]))
    {
        let end = end - usize::from(cells.is_link(end - 1));
        if !starts.last().is_some_and(|&phrase| {
            is_reversed[start - 1] && is_reversed[start] && end - phrase <= LONGEST_PHRASE
        }) {
            starts.push(start);
        }
    }
    starts
}

/// The [`phrase_starts`], with long words cut into parts that a flowing line has room for.
pub fn flow_starts(cells: &Cells) -> Vec<usize> {
    let (words, mut starts) = (phrase_starts(cells), Vec::new());
    for (&start, end) in words
        .iter()
        .zip(words[1..].iter().copied().chain([cells.len()]))
    {
        let end = end - usize::from(cells.is_link(end - 1));
        let length = end - start;
        let is_long = length > LONGEST_WORD[0] && words.len() > 1 || length > 2 * LONGEST_WORD[0];
        let longest = if (start..end).any(|cell| cells.is_link(cell)) {
            length
        } else if (start..end).any(|cell| cells.is_unspaced(cell)) {
            LONGEST_UNSPACED
        } else if is_long {
            LONGEST_WORD[1]
        } else {
            length
        };
        let parts = length.div_ceil(longest);
        // The product can overflow a 32-bit `usize` for a very long word.
        let offset = |part: usize| (length as u64 * part as u64 / parts as u64) as usize;
        starts.extend((0..parts).map(|part| start + offset(part)));
    }
    starts
}
