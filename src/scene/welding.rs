//! Turning a scene into the pieces that a vinyl cutter or a laser cuts: one welded outline for each colour.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::{Affine, BezPath, Cap, Join, Rect, Shape, Stroke, StrokeOpts};

use super::overlaps::{Contours, flattened, outline_of, simplified};
use super::{Color, Ink, Item, Mark, Role, Scene};
use crate::base::{SpatialGrid, parallel};

/// The narrowest piece of vinyl that can be weeded, and the lowest capitals, in millimetres.
pub const MIN_CUT_WIDTH: f64 = 0.8;
pub const MIN_CUT_CAPITALS: f64 = 6.0;
/// How far a cut may stray from its curve, in millimetres.
const TOLERANCE: f64 = 0.015;
/// A hole or an island of fewer square millimetres than this could not be weeded, and is left out.
const MIN_AREA: f64 = 0.15;
/// A scene of more colours than this has gradients, and is cut in the palette's colours.
const MAX_OWN_COLORS: usize = 12;
/// A mark of less opacity than this is only a guide, and is not cut.
const MIN_OPACITY: f64 = 0.5;
/// Pieces are sorted into about this many squares along the page, to find those that overlap.
const SQUARES_ALONG_PAGE: f64 = 48.0;

struct CutPiece {
    contours: Contours,
    bounds: Rect,
    color: Color,
}

impl Scene {
    /// The scene as flat pieces that do not overlap. Whatever has the colour `ground` is cut out of what is under it.
    pub fn welded(&self, palette: &[Color], ground: Color) -> Self {
        let pixels_per_millimetre = self.page.size().width / self.page.millimetres().width;
        let mut marks: Vec<(&Mark, Affine, Ink)> = Vec::new();
        for item in &self.items {
            if let Item::Mark(mark, ink) = item {
                marks.push((mark, Affine::IDENTITY, *ink));
            }
            marks.extend(item.placements().iter().map(|placed| {
                (
                    self.mark_of(placed).0,
                    placed.transform(),
                    self.mark_of(placed).1,
                )
            }));
        }
        marks.retain(|(.., ink)| ink.from.opacity() >= MIN_OPACITY);
        let mut colors = distinct(marks.iter().map(|(.., ink)| Color::opaque(ink.from.rgb)));
        if colors.len() > MAX_OWN_COLORS {
            let of_page = marks
                .iter()
                .filter(|(mark, ..)| matches!(mark.role, Role::Caption | Role::Wash));
            colors = distinct(
                palette
                    .iter()
                    .copied()
                    .chain(of_page.map(|(.., ink)| Color::opaque(ink.from.rgb)))
                    .chain([ground]),
            );
        }
        let pieces = parallel::map(marks.len(), |index| {
            let (mark, placed, ink) = marks[index];
            let contours = thickened(&(placed * &mark.path), mark, pixels_per_millimetre);
            let nearest = colors
                .iter()
                .min_by(|a, b| a.distance(ink.from).total_cmp(&b.distance(ink.from)));
            CutPiece {
                bounds: outline_of(&contours).control_box(),
                contours,
                color: nearest.copied().unwrap_or(ground),
            }
        });

        let side = self.page.size().max_side() / SQUARES_ALONG_PAGE;
        let mut grid = SpatialGrid::new(self.page.rect(), side);
        pieces
            .iter()
            .enumerate()
            .for_each(|(index, piece)| grid.insert_over(piece.bounds, index));
        let visible = parallel::map(pieces.len(), |index| {
            let CutPiece {
                contours,
                bounds,
                color,
            } = &pieces[index];
            let hides = |&other: &usize| {
                other > index
                    && pieces[other].color != *color
                    && pieces[other].bounds.overlaps(*bounds)
            };
            let over: std::collections::BTreeSet<usize> =
                grid.within(*bounds).copied().filter(hides).collect();
            let over: Contours = over
                .into_iter()
                .flat_map(|other| pieces[other].contours.clone())
                .collect();
            if over.is_empty() {
                contours.clone()
            } else {
                contours
                    .overlay(&over, OverlayRule::Difference, FillRule::NonZero)
                    .concat()
            }
        });

        let mut scene = Self::new(self.page, self.medium, self.background);
        for color in colors.into_iter().filter(|&color| color != ground) {
            let of_color = pieces
                .iter()
                .zip(&visible)
                .filter(|(piece, _)| piece.color == color);
            let mut contours =
                simplified(&of_color.flat_map(|(_, visible)| visible.clone()).collect());
            contours.retain(|contour| {
                outline_of(std::slice::from_ref(contour)).area().abs()
                    >= MIN_AREA * pixels_per_millimetre.powi(2)
            });
            scene.draw(Mark::fill(outline_of(&contours)), color);
        }
        scene
    }
}

fn distinct(colors: impl Iterator<Item = Color>) -> Vec<Color> {
    let mut seen = std::collections::HashSet::new();
    colors.filter(|&color| seen.insert(color)).collect()
}

/// The area that a mark with this path covers, when its strokes are at least as wide as can be weeded.
fn thickened(path: &BezPath, mark: &Mark, pixels_per_millimetre: f64) -> Contours {
    let (min_width, tolerance) = (
        MIN_CUT_WIDTH * pixels_per_millimetre,
        TOLERANCE * pixels_per_millimetre,
    );
    let stroked = |path: &BezPath, width: f64| {
        let style = Stroke::new(width)
            .with_caps(Cap::Round)
            .with_join(Join::Round);
        simplified(&flattened(
            &kurbo::stroke(path, &style, &StrokeOpts::default(), tolerance),
            tolerance,
        ))
    };
    if let Some(width) = mark.stroke {
        return stroked(path, width.max(min_width));
    }
    let mut contours = simplified(&flattened(path, tolerance));
    let outline = outline_of(&contours);
    // The mean width of a letter's strokes is about twice its area over its perimeter.
    let missing = min_width - 2.0 * outline.area().abs() / outline.perimeter(tolerance);
    if missing > 2.0 * tolerance {
        contours.extend(stroked(&outline, missing));
    }
    contours
}
