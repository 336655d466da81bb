//! Words shaped whole, with kerning, ligatures and joining. Lengths are in capital heights.

use std::collections::HashMap;
use std::ops::Range;

use kurbo::{Rect, Shape, Vec2};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use super::cells::Cells;
use super::face::{Face, FaceShaper, Glyph, ShapedGlyph};
use super::font_stack::{FontStack, joint};
use crate::base::Result;

/// The height at which a script font's Latin letters meet.
const SCRIPT_JOINT: f64 = -0.15;

/// Whether some text runs leftwards, if anything in it says. Numbers run to the right in any script.
pub fn is_leftwards(text: impl IntoIterator<Item = char>) -> Option<bool> {
    text.into_iter().find_map(|c| match bidi_class(c) {
        BidiClass::R | BidiClass::AL => Some(true),
        BidiClass::L | BidiClass::EN | BidiClass::AN => Some(false),
        _ => None,
    })
}

/// What is never taken apart: a letter with its marks, or a ligature.
#[derive(Clone, Copy)]
pub struct Piece {
    /// An index into [`ShapedWords::glyphs`].
    pub glyph: u32,
    /// Its first cell, counted from the word's.
    pub cell: u32,
    /// Where it begins, from the word's left.
    pub x: f64,
}

#[derive(Default)]
pub struct ShapedWord {
    /// From left to right.
    pub pieces: Vec<Piece>,
    /// With any ink that overhangs its ends.
    pub width: f64,
    /// The height at which its letters join, if they do.
    pub joint: Option<f64>,
}

/// A stretch of a word in one face and one direction.
struct TextRun {
    word: usize,
    cells: Range<usize>,
    is_leftwards: bool,
    /// Each with its advance.
    pieces: Vec<(Piece, f64)>,
    joins: bool,
}

pub struct ShapedWords {
    /// Each with the text that it stands for.
    pub glyphs: Vec<(String, Glyph)>,
    pub words: Vec<ShapedWord>,
}

impl ShapedWords {
    /// `words` are lists of clusters, as indices into those of `cells`.
    pub fn new(
        font_stack: &FontStack,
        cells: &Cells,
        words: &[&[u32]],
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let clusters: Vec<&str> = cells.clusters.iter().map(String::as_str).collect();
        let alone = font_stack.glyphs(&clusters, warnings)?;
        let mut faces: Vec<&Face> = Vec::new();
        let face_of: Vec<Option<usize>> = alone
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
                // Unless its face shapes it below, each cluster stands as it does alone.
                let piece = |&cell: &usize| {
                    (
                        Piece {
                            glyph: order[cell],
                            cell: cell as u32,
                            x: 0.0,
                        },
                        alone[order[cell] as usize].advance,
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
            .zip(alone.iter().cloned())
            .collect();
        let mut shaper = Self {
            glyphs,
            words: words.iter().map(|_| ShapedWord::default()).collect(),
        };
        for (index, face) in faces.iter().enumerate() {
            face.with_shaper(|face_shaper| {
                let (mut known, joins) = (HashMap::new(), is_script_font(face_shaper));
                for run in runs
                    .iter_mut()
                    .filter(|run| face_of[words[run.word][run.cells.start] as usize] == Some(index))
                {
                    let parts: Vec<&str> = words[run.word][run.cells.clone()]
                        .iter()
                        .map(|&cluster| clusters[cluster as usize])
                        .collect();
                    run.pieces = shaper
                        .shape(face_shaper, &parts, run, &mut known)
                        .unwrap_or_else(|| run.pieces.clone());
                    run.joins = joins;
                }
            });
        }
        runs.iter().for_each(|run| shaper.append(run));
        shaper
            .words
            .iter_mut()
            .for_each(|word| take_in_overhang(word, &shaper.glyphs));
        Ok(shaper)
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
        let firsts: Vec<usize> = parts
            .iter()
            .scan(0, |bytes, part| {
                *bytes += part.len();
                Some(*bytes - part.len())
            })
            .collect();
        let cell_of = |shaped_glyph: &ShapedGlyph| {
            firsts.partition_point(|&first| first <= shaped_glyph.cluster as usize) - 1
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
            // Kerning only moves the next piece, so it does not make this another glyph.
            let mut plain: Vec<ShapedGlyph> = group
                .iter()
                .map(|&shaped_glyph| ShapedGlyph {
                    cluster: 0,
                    ..shaped_glyph
                })
                .collect();
            plain[group.len() - 1].advance = 0;
            let key = (parts[cell..end].concat(), plain);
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
                .or(text.chars().find_map(joint))
                .or(run.joins.then_some(SCRIPT_JOINT));
            word.pieces
                .extend((!glyph.path.is_empty()).then_some(Piece {
                    x: word.width,
                    ..piece
                }));
            word.width += advance;
        }
    }
}

fn take_in_overhang(word: &mut ShapedWord, glyphs: &[(String, Glyph)]) {
    let inks = word
        .pieces
        .iter()
        .map(|piece| glyphs[piece.glyph as usize].1.path.control_box() + Vec2::new(piece.x, 0.0));
    let (left, right) = inks.fold((0.0, word.width), |(left, right): (f64, f64), ink| {
        (left.min(ink.x0), right.max(ink.x1))
    });
    word.pieces.iter_mut().for_each(|piece| piece.x -= left);
    word.width = right - left;
}

/// Whether most of its small letters reach into the next.
fn is_script_font(face_shaper: &FaceShaper) -> bool {
    let inks: Vec<(Rect, f64)> = face_shaper
        .shape("minimum", None)
        .chunks(1)
        .filter_map(|shaped_glyph| face_shaper.glyph(shaped_glyph))
        .map(|glyph| (glyph.path.bounding_box(), glyph.advance))
        .collect();
    2 * inks
        .windows(2)
        .filter(|pair| pair[0].0.x1 > pair[0].1 + pair[1].0.x0)
        .count()
        > inks.len()
}
