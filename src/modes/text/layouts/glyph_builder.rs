//! Building the glyph for one cell: a letter, with any attached punctuation drawn small next to it.

use kurbo::{Affine, BezPath, Shape};

use crate::base::Result;
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::settings::TextSettings;
use crate::text::{Case, Cells, Glyph, is_leftwards, mirrored};

/// The size of a punctuation mark relative to a letter.
const MARK_SCALE: f64 = 0.8;
/// The maximum width of a punctuation mark, in cap heights.
const MAX_MARK_WIDTH: f64 = 0.42;
/// The gap between a punctuation mark and its neighbour, in cap heights.
const MARK_GAP: f64 = 0.09;
/// How far a letter moves to make space for its marks, from 0 (the letter is centred) to 1 (the letter with its marks
/// is centred).
const LETTER_SHIFT: f64 = 0.35;

/// Everything that determines a cell's glyph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellContent<'a> {
    pub clusters: &'a [u32],
    /// The index of the letter in `clusters`.
    pub letter: usize,
    pub leftwards: bool,
    /// Whether the cell is inside the start disc or the end ring.
    pub in_marker: bool,
    /// Whether the marks after the letter are drawn between it and the next letter, in place of an arrow.
    pub marks_replace_arrow: bool,
}

pub struct CellGlyphBuilder<'a> {
    clusters: Vec<&'a str>,
    glyphs: Vec<Glyph>,
    /// The glyphs as they are drawn in right-to-left text, if the text has any.
    mirrored_glyphs: Option<Vec<Glyph>>,
    metrics: CellMetrics,
    case: Case,
}

impl<'a> CellGlyphBuilder<'a> {
    pub fn new(
        settings: &TextSettings,
        cells: &'a Cells,
        metrics: CellMetrics,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let clusters: Vec<&str> = cells.clusters.iter().map(String::as_str).collect();
        let (font_stack, mirror_images) = (
            settings.font_stack()?,
            clusters
                .iter()
                .map(|cluster| mirrored(cluster))
                .collect::<Vec<_>>(),
        );
        let has_leftwards = clusters
            .iter()
            .any(|cluster| is_leftwards(cluster.chars()) == Some(true));
        let mirrored_glyphs = || {
            font_stack.glyphs(
                &mirror_images.iter().map(String::as_str).collect::<Vec<_>>(),
                &mut Vec::new(),
            )
        };
        Ok(Self {
            glyphs: font_stack.glyphs(&clusters, warnings)?,
            mirrored_glyphs: (has_leftwards && mirror_images != clusters)
                .then(mirrored_glyphs)
                .transpose()?,
            clusters,
            metrics,
            case: settings.case,
        })
    }

    fn glyph(&self, cluster: usize, leftwards: bool) -> &Glyph {
        &self
            .mirrored_glyphs
            .as_ref()
            .filter(|_| leftwards)
            .unwrap_or(&self.glyphs)[cluster]
    }

    /// Builds the glyph for a cell. `next_is_below` matters only if the content has `marks_replace_arrow`.
    pub fn build(&self, content: CellContent, next_is_below: bool) -> SizedGlyph {
        let metrics = if content.in_marker {
            self.metrics.in_marker()
        } else {
            self.metrics
        };
        let (before, [letter, after @ ..]) = content.clusters.split_at(content.letter) else {
            unreachable!("a tile has its letter")
        };
        let mut glyph = metrics.place(
            self.clusters[*letter as usize],
            self.glyph(*letter as usize, content.leftwards),
            self.case,
        );
        glyph.text = content
            .clusters
            .iter()
            .map(|&cluster| self.clusters[cluster as usize])
            .collect();
        if content.clusters.len() == 1 {
            return glyph;
        }
        let (forward_sign, ink) = (
            if content.leftwards { -1.0 } else { 1.0 },
            glyph.outline.bounding_box(),
        );
        let [before, after] = [before, after].map(|marks| self.row(marks, content.leftwards));
        let edge = ink.width() / 2.0 + MARK_GAP * metrics.cap_height;
        let beside = |row: &BezPath, side: f64| {
            Affine::translate((side * (edge + row.bounding_box().width() / 2.0), 0.0)) * row
        };
        glyph.outline.extend(beside(&before, -forward_sign));
        glyph.outline.extend(
            beside(&after, forward_sign)
                .into_iter()
                .filter(|_| !content.marks_replace_arrow),
        );

        let whole = glyph.outline.bounding_box();
        let shift = (LETTER_SHIFT * whole.center().x.abs())
            .max(whole.x1.max(-whole.x0) - metrics.half_extent)
            .min(whole.center().x.abs());
        glyph
            .outline
            .apply_affine(Affine::translate((-shift * whole.center().x.signum(), 0.0)));
        let mut glyph = metrics.shrink_to_fit(glyph);
        if content.marks_replace_arrow {
            let lift = if next_is_below {
                after.bounding_box().center().y
            } else {
                0.0
            };
            glyph.outline.extend(
                Affine::translate(if next_is_below {
                    (0.0, 0.5 - lift)
                } else {
                    (0.5 * forward_sign, 0.0)
                }) * after,
            );
        }
        glyph
    }

    /// Lays punctuation marks out in a horizontally centred row, each at its normal height relative to a letter.
    fn row(&self, marks: &[u32], leftwards: bool) -> BezPath {
        let (cap_height, mut row, mut width) =
            (self.metrics.cap_height(self.case), BezPath::new(), 0.0);
        let mut marks: Vec<usize> = marks
            .iter()
            .map(|&mark| mark as usize)
            .filter(|&mark| self.clusters[mark] != " ")
            .collect();
        if leftwards {
            marks.reverse();
        }
        for mark in marks {
            let (path, ink) = (
                &self.glyph(mark, leftwards).path,
                self.glyph(mark, leftwards).path.bounding_box(),
            );
            let x_scale = MARK_SCALE.min(MAX_MARK_WIDTH / ink.width());
            // A quotation mark is scaled about its top, and any other mark about the baseline, so that each keeps its height.
            let pivot = if ink.y1 < -0.4 && ink.y0 < -0.8 {
                ink.y0
            } else {
                0.0
            };
            let placed = Affine::translate((
                width + x_scale * ink.width() / 2.0,
                pivot + CellMetrics::center_height(self.case),
            )) * Affine::scale_non_uniform(x_scale, MARK_SCALE)
                * Affine::translate((-ink.center().x, -pivot));
            row.extend(placed * path);
            width += x_scale * ink.width() + MARK_GAP;
        }
        Affine::scale(cap_height) * Affine::translate((-(width - MARK_GAP) / 2.0, 0.0)) * row
    }
}
