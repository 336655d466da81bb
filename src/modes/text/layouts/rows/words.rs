//! A text as the words that rows are broken from: their shapes, the spaces after them and the sizes that they would like.
//! Lengths are in cap heights.

use kurbo::{Affine, Point, Rect, Shape};

use super::english::{goes_with_next, is_evocative, is_function_word};
use super::headline::mark_headline;
use super::phrase_breaks::{favour_whole_phrases, keep_highlights_together, vary_breaks};
use super::sizes::{MAX_MINOR_WIDTH, vary_sizes};
use super::small_mark::small_mark;
use crate::base::Result;
use crate::modes::text::layouts::shaped_text::{ShapedText, phrase_starts};
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::options::Links;
use crate::modes::text::settings::TextSettings;
use crate::modes::text::verse::{Pause, ends_sentence, pauses, stanza_gaps};
use crate::solve::rows::{RowMetrics, RowWord};
use crate::text::{Cells, FontStack, Glyph, is_punctuation};

/// The space between words that holds an arrow, the one in a portrait, and an ordinary one.
const ARROW_GAP: f64 = 0.57;
const PORTRAIT_GAP: f64 = 0.5;
const PLAIN_GAP: f64 = 0.38;
/// The gutter between rows with links, the one in a portrait, and the one without links, in cap heights.
const LINKED_GUTTER: f64 = 0.38;
const PORTRAIT_GUTTER: f64 = 0.15;
const PLAIN_GUTTER: f64 = 0.24;
/// The gutter grows by this much for each ordinary width by which links are bolder.
const BOLD_LINK_GUTTER: f64 = 0.42;
/// The gutter beside inline highlights, where open lines set the large words off.
const INLINE_GUTTER: f64 = 0.5;
/// The share of the gutter that remains between rows of small letters, which ascenders and descenders seldom fill.
const LOWER_CASE_GUTTER: f64 = 0.72;
/// How far any ink may reach out of the band, as a share of the gutter.
const OVERSHOOT: f64 = 0.19;
/// The share of its size that a lifted comma keeps in rows that bend. At full size its tail would touch the foot of an A or an R.
const LIFTED_COMMA_SHARE: f64 = 0.84;
/// The band holds all but this share of the letters. The rest, such as a rare accented capital, are made to fit it.
const RARE_SHARE: f64 = 0.04;
/// A word of more cells than the first may break, with that cost, after each part of about the second length.
const LONG_WORD: (usize, usize, f64) = (18, 6, 40.0);
/// The costs of ending a run at punctuation, and at the end of a line of a text that is short enough to be verse.
const PUNCTUATION_BREAK: f64 = -1.2;
const LINE_BREAK: f64 = -2.0;
const MAX_VERSE_CELLS: usize = 5000;
/// In a text of up to this many cells each row is read as a phrase, so ending one at a pause, or at the end of a sentence,
/// has the further cost that follows.
const MAX_POSTER_CELLS: usize = 400;
const POSTER_BREAKS: [f64; 2] = [-3.5, -4.5];
/// The height of a highlight's row relative to an ordinary one. Its letters are larger still, because its gutters grow less.
const HIGHLIGHT_SIZE: f64 = 2.3;
/// The same among a few rows that bend, where a taller one would crush the others.
const POSTER_HIGHLIGHT_SIZE: f64 = 2.0;
/// Characters that may not begin a row in Japanese, and Thai and Lao vowels that are written before their consonant.
const NEVER_FIRST: &str = "ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々ะาำๆ";
const NEVER_LAST: &str = "เแโใไເແໂໃໄ";
/// A text has descenders if its band reaches more than this many cap heights below the baseline.
const MIN_DESCENT: f64 = 0.1;
/// Up to this wave, rows look like set type, in which letters that taper or swell would look like faults.
const MAX_CALM_WAVE: f64 = 0.2;
/// Up to this many cells of capitals taper in calm rows too, because their corners would reach far out of the shape.
const MAX_TAPERED_CELLS: usize = 100;
/// In calm rows, a text of up to this many cells has its highlights inline. In longer rows they would leave stripes.
const MAX_INLINE_CELLS: usize = 1200;

pub struct RowText {
    pub shaped: ShapedText,
    pub words: Vec<RowWord>,
    pub metrics: RowMetrics,
    pub is_right_to_left: bool,
    /// The top and the bottom of the band that letters fill, from the baseline with y downwards.
    band: [f64; 2],
    overshoot: f64,
}

impl RowText {
    /// `extra_starts` are cells at which a word must begin, besides those where it would anyway.
    pub fn new(
        settings: &TextSettings,
        cells: &Cells,
        font_stack: &FontStack,
        extra_starts: &[usize],
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let mut starts = break_opportunities(cells);
        if starts != extra_starts {
            starts.extend(extra_starts);
            starts.sort();
            starts.dedup();
        }
        let mut shaped = ShapedText::new(cells, starts, font_stack, warnings)?;
        shaped.highlighted = settings.highlighted_words(cells, &shaped.starts)?;
        let is_portrait = settings.walk_settings.portrait.is_some();
        if is_portrait {
            shaped.tighten();
        }
        let linked_gutter = LINKED_GUTTER + BOLD_LINK_GUTTER * (settings.line_width - 1.0).max(0.0);
        let (gap, gutter) = match settings.links {
            _ if is_portrait => (PORTRAIT_GAP, PORTRAIT_GUTTER),
            Some(Links::None) => (PLAIN_GAP, PLAIN_GUTTER),
            _ if !settings.has_arrows => (PLAIN_GAP, linked_gutter),
            _ => (ARROW_GAP, linked_gutter),
        };
        let band = ink_band(&shaped);
        let has_descenders = band[1] > MIN_DESCENT;
        let gutter = gutter
            * if has_descenders {
                LOWER_CASE_GUTTER
            } else {
                1.0
            };
        let band_height = band[1] - band[0];
        let is_calm = settings.wave <= MAX_CALM_WAVE;
        let has_inline_highlights = is_calm
            && !is_portrait
            && shaped.highlighted.contains(&true)
            && cells.len() <= MAX_INLINE_CELLS;
        let gutter = if has_inline_highlights {
            gutter.max(INLINE_GUTTER)
        } else {
            gutter
        };
        let is_short_and_bent = cells.len() <= MAX_POSTER_CELLS && !is_calm && !is_portrait;
        let metrics = RowMetrics {
            highlight_size: if is_short_and_bent {
                POSTER_HIGHLIGHT_SIZE
            } else {
                HIGHLIGHT_SIZE
            },
            has_inline_highlights,
            has_leaning: !is_calm && !is_portrait,
            has_tapering: !is_calm
                || (settings.wave > 0.0
                    && !has_descenders
                    && cells.len() <= MAX_TAPERED_CELLS
                    && !has_inline_highlights),
            gutter: gutter / (band_height + gutter),
            band_height,
            wave: settings.wave,
        };

        let ends = shaped.starts[1..].iter().copied().chain([cells.len()]);
        let are_marks: Vec<bool> = cells
            .clusters
            .iter()
            .map(|cluster| is_punctuation(cluster))
            .collect();
        let extra_gaps = stanza_gaps(settings, &shaped.starts, cells.len());
        let word = |(index, end): (usize, usize)| {
            let has_space = cells.is_link(end - 1);
            let last = end - 1 - usize::from(has_space);
            let break_cost = match are_marks[cells.order[last] as usize] {
                true => PUNCTUATION_BREAK,
                false
                    if has_space
                        || end == cells.len()
                        || cells.is_unspaced(last)
                        || cells.is_unspaced(end) =>
                {
                    0.0
                }
                false => LONG_WORD.2,
            };
            // A portrait repeats its text, and chooses among the occurrences once its rows are known.
            let is_highlighted = shaped.highlighted[index] && !is_portrait;
            let size = if is_highlighted {
                metrics.highlight_size
            } else {
                1.0
            };
            let saved_width = small_mark(&shaped, index, &metrics, cells.right_to_left, false)
                .map_or(0.0, |mark| mark.saved_width);
            let width = (shaped.word(index).width - saved_width).max(0.05);
            let spelling = (!is_calm && cells.len() <= MAX_VERSE_CELLS)
                .then(|| cells.text(shaped.starts[index]..end));
            let is_evocative = spelling.as_deref().is_some_and(is_evocative);
            RowWord {
                width,
                is_evocative,
                is_minor: (has_space || (end == cells.len() && !is_calm))
                    && !is_evocative
                    && (width < MAX_MINOR_WIDTH
                        || spelling.as_deref().is_some_and(is_function_word)),
                goes_with_next: spelling.as_deref().is_some_and(goes_with_next),
                gap: if has_space {
                    gap + extra_gaps[index]
                } else {
                    0.0
                },
                size,
                is_highlighted,
                is_headline: false,
                is_key: false,
                is_title: false,
                ends_sentence: false,
                break_cost,
            }
        };
        let mut words: Vec<RowWord> = ends.enumerate().map(word).collect();
        if cells.len() <= MAX_VERSE_CELLS {
            for (word, pause) in words
                .iter_mut()
                .zip(pauses(settings, &shaped.starts, cells.len()))
            {
                word.break_cost += if pause > Pause::Space {
                    LINE_BREAK
                } else {
                    0.0
                };
            }
        }
        if cells.len() <= MAX_POSTER_CELLS && !is_portrait && !settings.has_headline {
            for (word, span) in words.iter_mut().zip(shaped.starts.windows(2)) {
                if word.break_cost < 0.0 {
                    word.ends_sentence = ends_sentence(&cells.text(span[0]..span[1]));
                    word.break_cost += POSTER_BREAKS[usize::from(word.ends_sentence)];
                }
            }
        }
        if is_short_and_bent {
            favour_whole_phrases(&mut words);
            vary_breaks(&mut words, settings);
        }
        keep_highlights_together(&mut words, has_inline_highlights);
        if !is_portrait {
            vary_sizes(&mut words, settings);
        }
        if settings.has_headline {
            let copy_length = settings.cells_of(&settings.text)?.len();
            mark_headline(&mut words, &shaped.starts, cells.len(), copy_length);
        }
        Ok(Self {
            shaped,
            words,
            metrics,
            is_right_to_left: cells.right_to_left,
            band,
            overshoot: OVERSHOOT * gutter,
        })
    }

    /// Makes a word part of a title, which also makes a comma or a full stop after it small.
    pub fn mark_as_title(&mut self, word: usize) {
        let mark = small_mark(
            &self.shaped,
            word,
            &self.metrics,
            self.is_right_to_left,
            true,
        );
        self.words[word].width -= mark.map_or(0.0, |mark| mark.saved_width);
        self.words[word].is_title = true;
    }

    /// The baseline's distance below the middle of the band, as a share of the band's height.
    pub fn baseline(&self) -> f64 {
        -self.band[0].midpoint(self.band[1]) / self.metrics.band_height
    }

    /// Where a point of a glyph that fits the band lies in its outline from [`Self::sized_glyphs`].
    pub fn in_row(&self, glyph: &Glyph, point: Point) -> Point {
        let middle = Point::new(glyph.advance / 2.0, self.band[0].midpoint(self.band[1]));
        ((point - middle) * self.metrics.cap_height(1.0)).to_point()
    }

    /// Shrinks a comma whose `ink` reaches below `lowest`, away from the letter before it. It leaves any other glyph as it is.
    fn comma_shrinking(&self, text: &str, ink: Rect, lowest: f64) -> Affine {
        if !(self.metrics.has_leaning && text == "," && ink.y1 > lowest) {
            return Affine::IDENTITY;
        }
        let far_side = if self.is_right_to_left {
            ink.x0
        } else {
            ink.x1
        };
        Affine::scale_about(LIFTED_COMMA_SHARE, Point::new(far_side, ink.y0))
    }

    /// The glyphs at the size of an ordinary row, each about the middle of its advance and of the band.
    pub fn sized_glyphs(&self, glyphs: &[(String, Glyph)]) -> Vec<SizedGlyph> {
        let scale = self.metrics.cap_height(1.0);
        let [highest, lowest] = [self.band[0] - self.overshoot, self.band[1] + self.overshoot];
        let sized_glyph = |((text, glyph), (_, own)): (&(String, Glyph), &(String, Glyph))| {
            // A glyph of another weight is widened to the advance that the rows were set with.
            let widening = if glyph.advance > 0.0 {
                own.advance / glyph.advance
            } else {
                1.0
            };
            let path = self.comma_shrinking(text, glyph.path.bounding_box(), lowest) * &glyph.path;
            let ink = path.bounding_box();
            let [mut top, mut bottom] = [ink.y0.max(highest), ink.y1.min(lowest)];
            // A comma that would reach the link is lifted whole, whereas a letter is shortened.
            if is_punctuation(text) || top >= bottom {
                let height = ink.height().min(lowest - highest);
                top = ink.y0.min(lowest - height).max(highest);
                bottom = top + height;
            }
            let squash = if ink.height() > 1e-6 {
                (bottom - top) / ink.height()
            } else {
                1.0
            };
            let fitted = Affine::new([
                widening,
                0.0,
                0.0,
                squash,
                -own.advance / 2.0,
                top - squash * ink.y0 - self.band[0].midpoint(self.band[1]),
            ]);
            SizedGlyph {
                text: text.clone(),
                outline: Affine::scale(scale) * fitted * path,
                em: glyph.em * scale,
                weight: glyph.weight,
            }
        };
        let own_glyphs = &self.shaped.shaper.glyphs;
        glyphs
            .iter()
            .zip(if own_glyphs.len() == glyphs.len() {
                own_glyphs
            } else {
                glyphs
            })
            .map(sized_glyph)
            .collect()
    }
}

/// The cells at which a run may begin.
fn break_opportunities(cells: &Cells) -> Vec<usize> {
    let phrases = phrase_starts(cells);
    let has_unspaced = cells.clusters.iter().any(|cluster| !cluster.is_ascii());
    let mut starts = Vec::with_capacity(phrases.len());
    for (&start, end) in phrases
        .iter()
        .zip(phrases[1..].iter().copied().chain([cells.len()]))
    {
        starts.push(start);
        let mut last_start = start;
        // A phrase that runs against the text would read backwards if it were cut.
        let is_long =
            end - start > LONG_WORD.0 + 1 && !(start..end - 1).any(|cell| cells.is_link(cell));
        for cell in (start + 1..end).filter(|_| is_long || has_unspaced) {
            let is_between_characters = cells.is_unspaced(cell)
                && !is_punctuation(cells.cluster(cell - 1))
                && !cells.is_link(cell - 1)
                && !NEVER_FIRST.contains(cells.cluster(cell))
                && !NEVER_LAST.contains(cells.cluster(cell - 1));
            let is_in_long_word = is_long
                && cell - last_start >= LONG_WORD.1
                && end - cell > 3
                && !cells.is_link(cell)
                && !is_punctuation(cells.cluster(cell));
            if is_between_characters || is_in_long_word {
                starts.push(cell);
                last_start = cell;
            }
        }
    }
    starts
}

/// The heights between which nearly all letters lie. If letters join, none can be moved, and it holds them all.
fn ink_band(shaped: &ShapedText) -> [f64; 2] {
    /// The band reaches at least this far above the baseline, so that a text of dashes is not blown up.
    const MIN_ASCENT: f64 = 0.72;
    let (mut uses, mut is_joined) = (vec![0.0; shaped.shaper.glyphs.len()], false);
    for word in (0..shaped.len()).map(|index| shaped.word(index)) {
        is_joined |= word.joint.is_some();
        word.pieces
            .iter()
            .for_each(|piece| uses[piece.glyph as usize] += 1.0);
    }
    let letters = shaped
        .shaper
        .glyphs
        .iter()
        .zip(uses)
        .filter(|((text, _), uses)| *uses > 0.0 && !is_punctuation(text));
    let rare = if is_joined {
        0.0
    } else {
        RARE_SHARE * letters.clone().map(|(_, uses)| uses).sum::<f64>()
    };
    // A lower-case letter never counts as rare, because a p without its descender would look like a capital.
    let inks: Vec<_> = letters
        .map(|((text, glyph), uses)| {
            let is_lower_case = text.bytes().all(|byte| byte.is_ascii_lowercase());
            (
                glyph.path.bounding_box(),
                if is_lower_case { f64::INFINITY } else { uses },
            )
        })
        .collect();
    let [ascent, descent] = [true, false].map(|is_ascent| {
        let mut reaches: Vec<(f64, f64)> = inks
            .iter()
            .map(|(ink, uses)| (if is_ascent { -ink.y0 } else { ink.y1 }, *uses))
            .collect();
        reaches.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut passed = 0.0;
        reaches
            .into_iter()
            .find(|(_, uses)| {
                passed += uses;
                passed > rare
            })
            .map_or(0.0, |(reach, _)| reach)
    });
    [-ascent.max(MIN_ASCENT), descent.max(0.0)]
}
