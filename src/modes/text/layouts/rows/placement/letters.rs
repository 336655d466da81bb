//! Warping each letter of a word into its place in a run.

use kurbo::{Point, Shape, Vec2};

use super::{FittedRun, RowsPlacement};
use crate::modes::text::layouts::rows::small_mark::{SMALL_MARK_SHARE, small_mark};
use crate::modes::text::typeset::Letter;
use crate::modes::text::warp::Warp;
use crate::text::Piece;

/// On a ribbon, letters take this share of the band's height, and keep this many cap heights from its ends.
const RIBBON_LETTERS: (f64, f64) = (0.7, 0.24);

/// The share of its width that a letter keeps in rows that bend, where heavy capitals such as L and A would otherwise touch.
const BENT_LETTER_SHARE: f64 = 0.965;
/// The most that a letter which joins no other is stretched or squeezed, where its row tapers or swells.
const MAX_STRETCH: f64 = 1.38;

impl RowsPlacement {
    /// Appends the letters of one of the text's words. `extent` is that of the typeset's word that it is part of.
    pub(super) fn add_letters(&self, word: usize, extent: [f64; 2], letters: &mut Vec<Letter>) {
        let (FittedRun { profile, fit }, [left, _]) = (self.run_of(word), self.advances(word));
        let (cap_height, band_height) = (
            self.text.metrics.cap_height(1.0),
            self.text.metrics.band_height,
        );
        let (centre, width) = (extent[0].midpoint(extent[1]), extent[1] - extent[0]);
        let [inset_x, inset_y] = match self.has_bands {
            true => [
                (1.0 - 2.0 * RIBBON_LETTERS.1 / width)
                    .min(1.3 * RIBBON_LETTERS.0 / fit.advance_scale)
                    .max(0.8 * RIBBON_LETTERS.0),
                RIBBON_LETTERS.0,
            ],
            false => [1.0; 2],
        };
        let shaped = self.text.shaped.word(word);
        let (word_scale, word_drop) = self.scale_and_drop(word);
        let small_piece = small_mark(
            &self.text.shaped,
            word,
            &self.text.metrics,
            self.text.is_right_to_left,
            self.text.words[word].is_title,
        )
        .map(|mark| mark.piece);
        let letter = |(index, piece): (usize, &Piece)| {
            let share = if small_piece == Some(index) {
                SMALL_MARK_SHARE
            } else {
                1.0
            };
            // A small mark stays on the word's baseline.
            let (scale, drop) = (
                word_scale * share,
                word_drop + word_scale * (1.0 - share) * inset_y * self.text.baseline(),
            );
            let advance = self.text.shaped.shaper.glyphs[piece.glyph as usize]
                .1
                .advance;
            // A mark with no advance of its own is scaled as a narrow letter at its place would be.
            let (middle, half) = (piece.x + share * advance / 2.0, advance.max(0.1) / 2.0);
            let [from, to] = [middle - share * half, middle + share * half].map(|x| {
                profile
                    .x_at(centre + (left + x * word_scale * fit.advance_scale - centre) * inset_x)
            });
            let (x, half_width) = (from.midpoint(to), (to - from) / 2.0);
            let ([top, bottom], lean) = (profile.band_at(x), profile.lean.at(x));
            let reach = half_width + lean[0].abs() * (bottom - top) / 2.0;
            let bands = [
                profile.band_at(x - reach),
                [top, bottom],
                profile.band_at(x + reach),
            ];
            let middles = bands.map(|[top, bottom]| {
                top.midpoint(bottom) + drop * fit.height_share * (bottom - top)
            });
            let mut scales = bands.map(|[top, bottom]| {
                (bottom - top) * scale * fit.height_share * inset_y / (band_height * cap_height)
            });
            let mut scale_x = fit.letter_share * half_width / (half * cap_height);
            if shaped.joint.is_none() {
                if self.text.metrics.has_leaning {
                    scale_x *= BENT_LETTER_SHARE;
                }
                scale_x = scale_x.min(MAX_STRETCH * scales[1]);
                scales = scales.map(|scale| scale * (MAX_STRETCH * scale_x / scales[1]).min(1.0));
            }
            let warp = Warp::through(scale_x, reach, middles, scales, lean);
            // A full stop that is stretched or sheared looks like a comma.
            let (shift, warp) = match &self.text.shaped.shaper.glyphs[piece.glyph as usize] {
                (text, glyph) if text == "." && self.text.metrics.has_leaning => warp
                    .without_distortion(
                        self.text.in_row(glyph, glyph.path.bounding_box().center()),
                    ),
                _ => (Vec2::ZERO, warp),
            };
            Letter {
                glyph_index: piece.glyph,
                at: self.to_page * (Point::new(x, middles[1]) + shift),
                angle: warp.degrees(),
                warp: Some(warp),
                cell_index: self.text.shaped.starts[word] + piece.cell as usize,
                arrow: None,
                end: None,
                tints: None,
            }
        };
        letters.extend(shaped.pieces.iter().enumerate().map(letter));
    }
}
