//! A shape's tint and outline, and the label behind captions in its centre.

use kurbo::{BezPath, Circle, Point, TranslateScale};

use super::{Art, DrawContext};
use crate::base::curves::smooth;
use crate::picture::{FilledShape, centre_and_spread, fitted, pixel_bounds, pixel_centre};
use crate::scene::{Color, Mark, Role, Scene};
use crate::settings::PageSettings;
use crate::solve::Stencil;
use crate::solve::flow::Region;

/// How far the tint and the outline lie outside the shape, as a share of its longer side.
const PADDING: f64 = 0.028;
/// Round small letters they lie this many cap heights outside, but no nearer than the second number allows.
const LETTER_PADDING: (f64, f64) = (1.0, 0.011);
/// On a grid they lie at least this many cells outside, since a cell may be only half inside the shape.
const PADDING_IN_CELLS: f64 = 0.6;
/// With the letters round the shape, the marks lie inside it by this share of that distance, which keeps its thin parts.
const INVERTED_PADDING_SHARE: f64 = 0.5;
/// The times that an edge's points are averaged with their neighbours, so that the field's samples do not show in it.
const SMOOTHING_PASSES: usize = 16;
/// The width of the outline, as a share of the shape's longer side.
const OUTLINE_WIDTH: f64 = 0.007;
/// The radius of the label, as a share of the clearing's.
const LABEL_SHARE: f64 = 0.9;
/// The shape's longer side in the units of its distance field, at most. The field reaches three units past the shape.
const MAX_FIELD_SIDE: f64 = 200.0;
const MAX_FIELD_PADDING: f64 = 2.4;

#[derive(Default)]
pub struct ShapeMarks {
    marks: Vec<(Mark, Color)>,
    /// The disc that captions in the centre have to fit.
    pub label: Option<Circle>,
}

/// A closed contour without its small bumps. Its last point is its first again.
fn evened(contour: &[Point]) -> Vec<Point> {
    let mut points = contour[..contour.len() - 1].to_vec();
    let count = points.len();
    for _ in 0..SMOOTHING_PASSES.min(count / 8) {
        let between =
            |at: usize| points[(at + count - 1) % count].midpoint(points[(at + 1) % count]);
        points = (0..count)
            .map(|at| points[at].midpoint(between(at)))
            .collect();
    }
    points.push(points[0]);
    points
}

impl ShapeMarks {
    /// Makes room for the marks, and asks the layout to place its shape exactly in `context.area`.
    pub fn reserve(shape: &FilledShape, page: &PageSettings, context: &mut DrawContext) {
        let aspect = pixel_bounds(&shape.mask).aspect_ratio_width();
        let is_padded = page.shape_tint.or(page.shape_outline).is_some() && !shape.is_inverted;
        let padding = if is_padded {
            (PADDING + OUTLINE_WIDTH / 2.0) * fitted(aspect, context.area).size().max_side()
        } else {
            0.0
        };
        context.area = fitted(
            aspect,
            context
                .area
                .inset(-padding.min(context.area.size().min_side() / 4.0)),
        );
        (context.fits_shape, context.snaps_to_pixels) = (true, false);
    }

    /// If `art` only approximates its shape, the shape is laid over its cells.
    pub fn new(
        shape: &FilledShape,
        page: &PageSettings,
        context: &DrawContext,
        art: &dyn Art,
    ) -> Self {
        let (filled, bounds) = (
            pixel_bounds(&shape.mask),
            pixel_bounds(&shape.silhouette) + shape.offset,
        );
        let (mut from, mut to, mut scale) = (
            filled.center(),
            context.area.center(),
            context.area.width() / filled.width(),
        );
        let for_letters = art
            .letter_height()
            .map(|height| LETTER_PADDING.0 * height / (scale * bounds.size().max_side()));
        let (mut padding, cell_centres) = (
            for_letters
                .unwrap_or(PADDING)
                .clamp(LETTER_PADDING.1, PADDING),
            art.cell_centres(),
        );
        if cell_centres.len() > 2 {
            let ((centre, spread), (drawn_centre, drawn_spread)) = (
                centre_and_spread(shape.mask.cells().map(pixel_centre)),
                centre_and_spread(cell_centres.iter().copied()),
            );
            (from, to, scale) = (centre, drawn_centre, drawn_spread / spread.max(1.0));
            padding = padding.max(
                PADDING_IN_CELLS * (shape.mask.count() as f64 / cell_centres.len() as f64).sqrt()
                    / bounds.size().max_side(),
            );
        }
        let to_page = TranslateScale::new(to - Point::ZERO.lerp(from, scale), scale);

        let mut marks = Vec::new();
        if page.shape_tint.or(page.shape_outline).is_some() {
            let (padding, placed) = (
                if shape.is_inverted {
                    -INVERTED_PADDING_SHARE * padding
                } else {
                    padding
                },
                to_page * bounds,
            );
            let (stencil, side) = (
                Stencil::new(&shape.silhouette),
                (MAX_FIELD_PADDING / padding.abs()).min(MAX_FIELD_SIDE),
            );
            let region = Region::new(
                Some(&stencil),
                1.0,
                stencil.area() * (side / bounds.size().max_side()).powi(2),
            );
            let mut edge = BezPath::new();
            for contour in region
                .depth
                .contours(-padding * side)
                .iter()
                .filter(|contour| contour.len() > 3)
            {
                edge.extend(
                    TranslateScale::new(placed.origin().to_vec2(), placed.size().max_side() / side)
                        * smooth(&evened(contour)),
                );
                edge.close_path();
            }
            marks.extend(
                page.shape_tint
                    .map(|tint| (Mark::fill(&edge).role(Role::Wash), tint)),
            );
            marks.extend(page.shape_outline.map(|color| {
                (
                    Mark::stroke(&edge, OUTLINE_WIDTH * placed.size().max_side()),
                    color,
                )
            }));
        }
        let label = shape
            .clearing
            .map(|clearing| to_page * Circle::new(clearing.center, LABEL_SHARE * clearing.radius))
            .map(|label| {
                let clearance = art.letter_height().unwrap_or_default();
                let radii = cell_centres
                    .iter()
                    .map(|&at| (at - label.center).length() - clearance);
                Circle::new(
                    label.center,
                    radii.fold(label.radius, f64::min).max(label.radius / 2.0),
                )
            });
        marks.extend(
            label
                .zip(page.caption_background)
                .map(|(label, color)| (Mark::fill(label).role(Role::Wash), color)),
        );
        Self { marks, label }
    }

    /// Draws the marks behind everything that the scene has.
    pub fn draw_under(&self, scene: &mut Scene) {
        let above = std::mem::take(&mut scene.items);
        self.marks
            .iter()
            .for_each(|(mark, color)| scene.draw(mark.clone(), *color));
        scene.items.extend(above);
    }
}
