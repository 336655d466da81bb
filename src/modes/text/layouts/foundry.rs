//! The type for one cell: a letter, with any punctuation hung small beside it.

use kurbo::{Affine, BezPath, Shape};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::Brief;
use crate::base::Result;
use crate::modes::text::fit::Fit;
use crate::modes::text::typeset::Sort;
use crate::text::{Case, Cells, Glyph};

/// A mark's size beside a letter's, and its greatest width and its gap in capital heights.
const MARK_SCALE: f64 = 0.8;
const WIDEST_MARK: f64 = 0.42;
const MARK_GAP: f64 = 0.09;
/// The share of the marks' width by which their letter stands aside for them.
const GIVE: f64 = 0.35;

/// All that decides how a tile looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Form<'a> {
    pub clusters: &'a [u32],
    /// Which of them is the letter.
    pub letter: usize,
    pub leftwards: bool,
    pub is_marked: bool,
    /// The marks after the letter stand between it and the next, in place of an arrow.
    pub is_parted: bool,
}

pub struct Foundry<'a> {
    clusters: Vec<&'a str>,
    glyphs: Vec<Glyph>,
    fit: Fit,
    case: Case,
}

impl<'a> Foundry<'a> {
    pub fn new(brief: &Brief, cells: &'a Cells, fit: Fit, notes: &mut Vec<String>) -> Result<Self> {
        let clusters: Vec<&str> = cells.clusters.iter().map(String::as_str).collect();
        Ok(Self {
            glyphs: brief.lettering()?.glyphs(&clusters, notes)?,
            clusters,
            fit,
            case: brief.case,
        })
    }

    /// `down` is for a parted form whose next letter is below it.
    pub fn cast(&self, form: Form, down: bool) -> Sort {
        let fit = if form.is_marked {
            self.fit.in_marker()
        } else {
            self.fit
        };
        let (before, [letter, after @ ..]) = form.clusters.split_at(form.letter) else {
            unreachable!("a tile has its letter")
        };
        let mut sort = fit.place(
            self.clusters[*letter as usize],
            &self.glyphs[*letter as usize],
            self.case,
        );
        sort.text = form
            .clusters
            .iter()
            .map(|&cluster| self.clusters[cluster as usize])
            .collect();
        if form.clusters.len() == 1 {
            return sort;
        }
        let (onward, ink) = (
            if form.leftwards { -1.0 } else { 1.0 },
            sort.outline.bounding_box(),
        );
        let [before, after] = [before, after].map(|marks| self.row(marks, form.leftwards));
        let edge = ink.width() / 2.0 + MARK_GAP * fit.cap_height;
        let beside = |row: &BezPath, side: f64| {
            Affine::translate((side * (edge + row.bounding_box().width() / 2.0), 0.0)) * row
        };
        sort.outline.extend(beside(&before, -onward));
        sort.outline.extend(
            beside(&after, onward)
                .into_iter()
                .filter(|_| !form.is_parted),
        );

        let whole = sort.outline.bounding_box();
        let aside = (GIVE * whole.center().x.abs())
            .max(whole.x1.max(-whole.x0) - fit.reach)
            .min(whole.center().x.abs());
        sort.outline
            .apply_affine(Affine::translate((-aside * whole.center().x.signum(), 0.0)));
        let mut sort = fit.confine(sort);
        if form.is_parted {
            let lift = if down {
                after.bounding_box().center().y
            } else {
                0.0
            };
            sort.outline.extend(
                Affine::translate(if down {
                    (0.0, 0.5 - lift)
                } else {
                    (0.5 * onward, 0.0)
                }) * after,
            );
        }
        sort
    }

    /// Marks side by side, centred across, each at its own height beside a letter.
    fn row(&self, marks: &[u32], leftwards: bool) -> BezPath {
        let (cap_height, mut row, mut width) =
            (self.fit.cap_height(self.case), BezPath::new(), 0.0);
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
                pivot + Fit::waist(self.case),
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
