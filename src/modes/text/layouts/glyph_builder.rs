//! The type for one cell: a letter, with any punctuation hung small beside it.

use kurbo::{Affine, BezPath, Shape};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::base::Result;
use crate::modes::text::metrics::CellMetrics;
use crate::modes::text::metrics::SizedGlyph;
use crate::modes::text::settings::TextSettings;
use crate::text::{Case, Cells, Glyph};

/// A mark's size beside a letter's, and its greatest width and its gap in capital heights.
const MARK_SCALE: f64 = 0.8;
const WIDEST_MARK: f64 = 0.42;
const MARK_GAP: f64 = 0.09;
/// The share of the marks' width by which their letter stands aside for them.
const GIVE: f64 = 0.35;

/// All that decides how a tile looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellContent<'a> {
    pub clusters: &'a [u32],
    /// Which of them is the letter.
    pub letter: usize,
    pub leftwards: bool,
    pub is_marked: bool,
    /// The marks after the letter stand between it and the next, in place of an arrow.
    pub is_parted: bool,
}

pub struct CellGlyphBuilder<'a> {
    clusters: Vec<&'a str>,
    glyphs: Vec<Glyph>,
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
        Ok(Self {
            glyphs: settings.font_stack()?.glyphs(&clusters, warnings)?,
            clusters,
            metrics,
            case: settings.case,
        })
    }

    /// `down` is for a parted form whose next letter is below it.
    pub fn build_glyphs(&self, form: CellContent, down: bool) -> SizedGlyph {
        let metrics = if form.is_marked {
            self.metrics.in_marker()
        } else {
            self.metrics
        };
        let (before, [letter, after @ ..]) = form.clusters.split_at(form.letter) else {
            unreachable!("a tile has its letter")
        };
        let mut glyph_index = metrics.place(
            self.clusters[*letter as usize],
            &self.glyphs[*letter as usize],
            self.case,
        );
        glyph_index.text = form
            .clusters
            .iter()
            .map(|&cluster| self.clusters[cluster as usize])
            .collect();
        if form.clusters.len() == 1 {
            return glyph_index;
        }
        let (onward, ink) = (
            if form.leftwards { -1.0 } else { 1.0 },
            glyph_index.outline.bounding_box(),
        );
        let [before, after] = [before, after].map(|marks| self.row(marks, form.leftwards));
        let edge = ink.width() / 2.0 + MARK_GAP * metrics.cap_height;
        let beside = |row: &BezPath, side: f64| {
            Affine::translate((side * (edge + row.bounding_box().width() / 2.0), 0.0)) * row
        };
        glyph_index.outline.extend(beside(&before, -onward));
        glyph_index.outline.extend(
            beside(&after, onward)
                .into_iter()
                .filter(|_| !form.is_parted),
        );

        let whole = glyph_index.outline.bounding_box();
        let aside = (GIVE * whole.center().x.abs())
            .max(whole.x1.max(-whole.x0) - metrics.reach)
            .min(whole.center().x.abs());
        glyph_index
            .outline
            .apply_affine(Affine::translate((-aside * whole.center().x.signum(), 0.0)));
        let mut glyph_index = metrics.confine(glyph_index);
        if form.is_parted {
            let lift = if down {
                after.bounding_box().center().y
            } else {
                0.0
            };
            glyph_index.outline.extend(
                Affine::translate(if down {
                    (0.0, 0.5 - lift)
                } else {
                    (0.5 * onward, 0.0)
                }) * after,
            );
        }
        glyph_index
    }

    /// Marks side by side, centred across, each at its own height beside a letter.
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
                &self.glyphs[mark].path,
                self.glyphs[mark].path.bounding_box(),
            );
            let is_bracket = self.clusters[mark].starts_with(|c: char| {
                matches!(
                    c.general_category(),
                    GeneralCategory::OpenPunctuation | GeneralCategory::ClosePunctuation
                )
            });
            let across = MARK_SCALE.min(WIDEST_MARK / ink.width());
            // A quotation mark shrinks towards the top of the letters, and any other towards their foot.
            let pivot = if ink.y1 < -0.4 && ink.y0 < -0.8 {
                ink.y0
            } else {
                0.0
            };
            let placed = Affine::translate((
                width + across * ink.width() / 2.0,
                pivot + CellMetrics::waist(self.case),
            )) * Affine::scale_non_uniform(
                if leftwards && is_bracket {
                    -across
                } else {
                    across
                },
                MARK_SCALE,
            ) * Affine::translate((-ink.center().x, -pivot));
            row.extend(placed * path);
            width += across * ink.width() + MARK_GAP;
        }
        Affine::scale(cap_height) * Affine::translate((-(width - MARK_GAP) / 2.0, 0.0)) * row
    }
}
