//! Rasterising paths of any size with tiny-skia.

use kurbo::{Affine, BezPath, ParamCurve, PathEl, PathSeg, Point, Rect};
use tiny_skia::{
    FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, PathBuilder, PixmapMut,
    SpreadMode, Stroke, Transform,
};

use super::{Ink, Mark};
use crate::scene::Color;

/// How far a flattened curve may deviate from the true one, in pixels.
pub const TOLERANCE: f64 = 0.04;

/// The least stroke width, in pixels. A thinner line is drawn this wide, but fainter. tiny-skia's own hairlines are not
/// used, since they shift where a band's border cuts them.
const MIN_STROKE_WIDTH: f64 = 0.75;

/// The shape to fill: the path itself, or the outline of its stroke.
fn outline(path: tiny_skia::Path, stroke: Option<f64>) -> Option<tiny_skia::Path> {
    let Some(width) = stroke else {
        return Some(path);
    };
    path.stroke(
        &Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        },
        2.0,
    )
}

/// The path as straight lines, without the detail that cannot touch `window`.
///
/// Curves are flattened here, before any clipping, so that two bands agree on where an edge runs. tiny-skia would cut
/// them at the band's border first, and so flatten them differently in each band.
fn flattened(
    path: &BezPath,
    transform: Affine,
    window: Rect,
    stroked: bool,
) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    let (mut first, mut last, mut pen_down) = (Point::ZERO, Point::ZERO, false);
    for element in path.iter().map(|element| transform * element) {
        let (segment, hull) = match element {
            PathEl::MoveTo(to) => {
                (first, last, pen_down) = (to, to, false);
                continue;
            }
            PathEl::ClosePath => (PathSeg::Line((last, first).into()), [first; 3]),
            PathEl::LineTo(to) => (PathSeg::Line((last, to).into()), [to; 3]),
            PathEl::QuadTo(a, to) => (PathSeg::Quad(kurbo::QuadBez::new(last, a, to)), [a, a, to]),
            PathEl::CurveTo(a, b, to) => (
                PathSeg::Cubic(kurbo::CubicBez::new(last, a, b, to)),
                [a, b, to],
            ),
        };
        let is_visible = hull
            .iter()
            .fold(Rect::from_points(last, last), |hull, &point| {
                hull.union_pt(point)
            })
            .overlaps(window);
        if !pen_down && (is_visible || !stroked) {
            builder.move_to(last.x as f32, last.y as f32);
        }
        pen_down = is_visible || !stroked;
        if is_visible && !matches!(segment, PathSeg::Line(_)) {
            kurbo::flatten([PathEl::MoveTo(last), element], TOLERANCE, |line| {
                if let PathEl::LineTo(to) = line {
                    builder.line_to(to.x as f32, to.y as f32);
                }
            });
        } else if pen_down {
            builder.line_to(segment.end().x as f32, segment.end().y as f32);
        }
        last = segment.end();
    }
    builder.finish()
}

/// Draws a mark on a pixmap. `transform` must scale both axes equally.
pub fn draw(pixmap: &mut PixmapMut, mark: &Mark, ink: Ink, transform: Affine) {
    let width = mark
        .stroke
        .map(|width| width * transform.determinant().abs().sqrt());
    let margin = width.unwrap_or(0.0) / 2.0 + 2.0;
    let window =
        Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into()).inflate(margin, margin);
    let Some(path) = flattened(&mark.path, transform, window, width.is_some()) else {
        return;
    };

    let color = |Color {
                     rgb: [r, g, b],
                     alpha,
                 }| tiny_skia::Color::from_rgba8(r, g, b, alpha);
    let ink = ink.faded(width.map_or(1.0, |width| width / MIN_STROKE_WIDTH));
    let mut paint = Paint::default();
    paint.set_color(color(ink.from));
    if !ink.is_solid() {
        let [from, to] = [mark.axis.p0, mark.axis.p1]
            .map(|end| transform * end)
            .map(|end| tiny_skia::Point::from_xy(end.x as f32, end.y as f32));
        let stops = ink.stops();
        let stops = stops
            .iter()
            .enumerate()
            .map(|(i, &stop)| GradientStop::new(i as f32 / (stops.len() - 1) as f32, color(stop)));
        paint.shader = LinearGradient::new(
            from,
            to,
            stops.collect(),
            SpreadMode::Pad,
            Transform::identity(),
        )
        .unwrap_or(paint.shader);
    }
    if let Some(outline) = outline(path, width.map(|width| width.max(MIN_STROKE_WIDTH))) {
        pixmap.fill_path(
            &outline,
            &paint,
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }
}

/// How much of each pixel a filled path covers, from 0 to 255. A stroke of `extra_stroke` pixels makes the path bolder.
pub fn coverage(path: &BezPath, extra_stroke: f64, width: u32, height: u32) -> Vec<u8> {
    coverage_mask(
        path,
        &[None, Some(extra_stroke)][..1 + usize::from(extra_stroke > 0.0)],
        Affine::IDENTITY,
        width,
        height,
    )
}

/// The combined coverage, from 0 to 255, of a path that is drawn once for each of `strokes`. An entry is a stroke width
/// in pixels, or `None` for a fill.
pub fn coverage_mask(
    path: &BezPath,
    strokes: &[Option<f64>],
    transform: Affine,
    width: u32,
    height: u32,
) -> Vec<u8> {
    let everywhere = Rect::new(f64::MIN, f64::MIN, f64::MAX, f64::MAX);
    let Some(mut mask) = tiny_skia::Mask::new(width, height) else {
        return Vec::new();
    };
    for stroke in strokes {
        let lines = flattened(path, transform, everywhere, stroke.is_some());
        if let Some(outline) = lines.and_then(|lines| outline(lines, *stroke)) {
            mask.fill_path(&outline, FillRule::Winding, true, Transform::identity());
        }
    }
    mask.take()
}
