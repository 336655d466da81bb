//! Words shaped whole, with kerning, ligatures and joining. Lengths are in cap heights.

use std::collections::HashMap;
use std::ops::Range;

use kurbo::{Rect, Shape, Vec2};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::cells::Cells;
use super::face::{Face, Glyph};
use super::face_shaper::{FaceShaper, ShapedGlyph};
use super::font_stack::{FontStack, join_height};
use crate::base::Result;

/// The height at which the Latin letters of a cursive font join, in cap heights with y downwards.
const CURSIVE_JOIN_HEIGHT: f64 = -0.15;

/// Whether a text runs right to left, or `None` if no character in it has a direction. Numbers run left to right in any script.
pub fn is_leftwards(text: impl IntoIterator<Item = char>) -> Option<bool> {
    text.into_iter().find_map(|c| match bidi_class(c) {
        BidiClass::R | BidiClass::AL => Some(true),
        BidiClass::L | BidiClass::EN | BidiClass::AN => Some(false),
        _ => None,
    })
}

/// A part of a word that is never split: a letter with its marks, or a ligature.
#[derive(Clone, Copy)]
pub struct Piece {
    /// An index into [`ShapedWords::glyphs`].
    pub glyph: u32,
    /// The piece's first cell, relative to the word's first cell.
    pub cell: u32,
    /// The offset of the piece's origin from the word's left edge, in cap heights.
    pub x: f64,
}

#[derive(Default)]
pub struct ShapedWord {
    /// The word's pieces, from left to right.
    pub pieces: Vec<Piece>,
    /// The width in cap heights, including any ink that overhangs the word's ends.
    pub width: f64,
    /// The height at which the word's letters join, in cap heights with y downwards. `None` if they do not join.
    pub joint: Option<f64>,
}

/// A part of a word in one face and one direction.
struct TextRun {
    word: usize,
    cells: Range<usize>,
    is_leftwards: bool,
    /// Each piece with its advance, in cap heights.
    pieces: Vec<(Piece, f64)>,
    joins: bool,
}

pub struct ShapedWords {
    /// Each glyph with the text that it stands for.
    pub glyphs: Vec<(String, Glyph)>,
    pub words: Vec<ShapedWord>,
}

impl ShapedWords {
    /// Shapes `words`, each of which is a list of indices into `cells.clusters`.
    pub fn new(
        font_stack: &FontStack,
        cells: &Cells,
        words: &[&[u32]],
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let clusters: Vec<&str> = cells.clusters.iter().map(String::as_str).collect();
        let isolated = font_stack.glyphs(&clusters, warnings)?;
        let mut faces: Vec<&Face> = Vec::new();
        let face_of: Vec<Option<usize>> = isolated
            .iter()
            .map(|glyph| {
                let face = glyph.face.as_ref()?;
                faces.extend(faces.iter().all(|known| !known.is(face)).then_some(face));
                faces.iter().position(|known| known.is(face))
            })
            .collect();

        let mut runs: Vec<TextRun> = Vec::new();
        for (word, order) in words.iter().enumerate() {
            let (text, mut bytes) = (
                order
                    .iter()
                    .map(|&cluster| clusters[cluster as usize])
                    .collect::<String>(),
                0,
            );
            let bidi = ParagraphBidiInfo::new(
                &text,
                Some(if cells.right_to_left {
                    Level::rtl()
                } else {
                    Level::ltr()
                }),
            );
            let level = |&cluster: &u32| {
                let first = bytes;
                bytes += clusters[cluster as usize].len();
                bidi.levels[first]
            };
            let levels: Vec<Level> = order.iter().map(level).collect();
            let visual = unicode_bidi::BidiInfo::reorder_visual(&levels);
            let kind = |cell: usize| (face_of[order[cell] as usize], levels[cell]);
            for run in visual.chunk_by(|&a, &b| a.abs_diff(b) == 1 && kind(a) == kind(b)) {
                // Each cluster starts with its isolated glyph, which stays if its face cannot shape the run below.
                let piece = |&cell: &usize| {
                    (
                        Piece {
                            glyph: order[cell],
                            cell: cell as u32,
                            x: 0.0,
                        },
                        isolated[order[cell] as usize].advance,
                    )
                };
                let first = run[0].min(run[run.len() - 1]);
                runs.push(TextRun {
                    word,
                    cells: first..first + run.len(),
                    is_leftwards: levels[first].is_rtl(),
                    pieces: run.iter().map(piece).collect(),
                    joins: false,
                });
            }
        }

        let glyphs = cells
            .clusters
            .iter()
            .cloned()
            .zip(isolated.iter().cloned())
            .collect();
        let mut shaped = Self {
            glyphs,
            words: words.iter().map(|_| ShapedWord::default()).collect(),
        };
        for (index, face) in faces.iter().enumerate() {
            face.with_shaper(|face_shaper| {
                let (mut known, joins) = (HashMap::new(), is_cursive_font(face_shaper));
                for run in runs
                    .iter_mut()
                    .filter(|run| face_of[words[run.word][run.cells.start] as usize] == Some(index))
                {
                    let parts: Vec<&str> = words[run.word][run.cells.clone()]
                        .iter()
                        .map(|&cluster| clusters[cluster as usize])
                        .collect();
                    run.pieces = shaped
                        .shape(face_shaper, &parts, run, &mut known)
                        .unwrap_or_else(|| run.pieces.clone());
                    run.joins = joins;
                }
            });
        }
        runs.iter().for_each(|run| shaped.append(run));
        shaped
            .words
            .iter_mut()
            .for_each(|word| include_overhang(word, &shaped.glyphs));
        Ok(shaped)
    }

    fn shape(
        &mut self,
        face_shaper: &FaceShaper,
        parts: &[&str],
        run: &TextRun,
        known: &mut HashMap<(String, Vec<ShapedGlyph>), u32>,
    ) -> Option<Vec<(Piece, f64)>> {
        let text = parts.concat();
        let shaped = face_shaper.shape(&text, Some(run.is_leftwards));
        let byte_offsets: Vec<usize> = parts
            .iter()
            .scan(0, |bytes, part| {
                *bytes += part.len();
                Some(*bytes - part.len())
            })
            .collect();
        let cell_of = |shaped_glyph: &ShapedGlyph| {
            byte_offsets.partition_point(|&first| first <= shaped_glyph.cluster as usize) - 1
        };
        let piece = |group: &[ShapedGlyph]| {
            let cell = cell_of(&group[0]);
            let end = shaped
                .iter()
                .map(cell_of)
                .filter(|&other| other > cell)
                .min()
                .unwrap_or(parts.len());
            let advance = group
                .iter()
                .map(|shaped_glyph| f64::from(shaped_glyph.advance))
                .sum::<f64>()
                / face_shaper.cap_height;
            // Kerning only moves the next piece, so the last advance is left out of the cache key.
            let mut unkerned: Vec<ShapedGlyph> = group
                .iter()
                .map(|&shaped_glyph| ShapedGlyph {
                    cluster: 0,
                    ..shaped_glyph
                })
                .collect();
            unkerned[group.len() - 1].advance = 0;
            let key = (parts[cell..end].concat(), unkerned);
            if !known.contains_key(&key) {
                self.glyphs.push((key.0.clone(), face_shaper.glyph(group)?));
                known.insert(key.clone(), self.glyphs.len() as u32 - 1);
            }
            Some((
                Piece {
                    glyph: known[&key],
                    cell: (run.cells.start + cell) as u32,
                    x: 0.0,
                },
                advance,
            ))
        };
        shaped
            .chunk_by(|a, b| cell_of(a) == cell_of(b))
            .map(piece)
            .collect::<Option<Vec<_>>>()
            .filter(|pieces| !pieces.is_empty())
    }

    fn append(&mut self, run: &TextRun) {
        let word = &mut self.words[run.word];
        for &(piece, advance) in &run.pieces {
            let (text, glyph) = &self.glyphs[piece.glyph as usize];
            word.joint = word
                .joint
                .or(text.chars().find_map(join_height))
                .or(run.joins.then_some(CURSIVE_JOIN_HEIGHT));
            word.pieces
                .extend((!glyph.path.is_empty()).then_some(Piece {
                    x: word.width,
                    ..piece
                }));
            word.width += advance;
        }
    }
}

fn include_overhang(word: &mut ShapedWord, glyphs: &[(String, Glyph)]) {
    let ink_boxes = word
        .pieces
        .iter()
        .map(|piece| glyphs[piece.glyph as usize].1.path.control_box() + Vec2::new(piece.x, 0.0));
    let (left, right) = ink_boxes.fold((0.0, word.width), |(left, right): (f64, f64), ink| {
        (left.min(ink.x0), right.max(ink.x1))
    });
    word.pieces.iter_mut().for_each(|piece| piece.x -= left);
    word.width = right - left;
}

impl Face {
    /// Whether this is a script font, whose letters join.
    pub fn is_cursive(&self) -> bool {
        let mut is_cursive = false;
        self.with_shaper(|shaper| is_cursive = is_cursive_font(shaper));
        is_cursive
    }
}

/// Whether most of the font's lower-case letters overlap the next letter.
fn is_cursive_font(face_shaper: &FaceShaper) -> bool {
    let ink_boxes: Vec<(Rect, f64)> = face_shaper
        .shape("minimum", None)
        .chunks(1)
        .filter_map(|shaped_glyph| face_shaper.glyph(shaped_glyph))
        .map(|glyph| (glyph.path.bounding_box(), glyph.advance))
        .collect();
    2 * ink_boxes
        .windows(2)
        .filter(|pair| pair[0].0.x1 > pair[0].1 + pair[1].0.x0)
        .count()
        > ink_boxes.len()
}
