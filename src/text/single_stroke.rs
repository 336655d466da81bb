//! Letters as centre lines for a pen plotter, from the NewStroke font.

use kurbo::{Affine, BezPath, Point, Shape, Vec2};
use vector_text_core::Renderer;
use vector_text_newstroke::NewstrokeRenderer;

use super::Glyph;

/// The font's table ends here, and the crate indexes it without checking.
const TABLE_END: u32 = 0x27ff;
/// The font draws curves as short lines. One longer than this, in its units, is meant to be straight.
const LONGEST_CHORD: f64 = 6.5;

pub fn glyph(cluster: &str) -> Option<Glyph> {
    let mut chars = cluster.chars();
    let character = chars.next().filter(|&c| (c as u32) < TABLE_END && chars.next().is_none())?;
    let (capital, path) = (strokes('H').bounding_box(), strokes(character));
    let ink = path.bounding_box();
    let scale = 1.0 / capital.height();
    let bearing = 3.0;
    (!path.is_empty()).then(|| Glyph {
        path: Affine::scale(scale) * Affine::translate((bearing - ink.x0, -capital.y1)) * path,
        advance: (ink.width() + 2.0 * bearing) * scale,
    })
}

fn strokes(character: char) -> BezPath {
    let points = NewstrokeRenderer::render_text(&character.to_string(), ());
    let mut path = BezPath::new();
    for stroke in points.chunk_by(|_, next| next.pen) {
        let mut stroke: Vec<Point> = stroke.iter().map(|point| Point::new(point.x.into(), point.y.into())).collect();
        stroke.dedup();
        if stroke.len() > 1 {
            add_rounded(&mut path, &stroke);
        }
    }
    path
}

/// Adds a stroke with its gentle corners made into curves, so that large letters do not look faceted.
fn add_rounded(path: &mut BezPath, stroke: &[Point]) {
    path.move_to(stroke[0]);
    for corner in stroke.windows(3) {
        let (before, after): (Vec2, Vec2) = (corner[1] - corner[0], corner[2] - corner[1]);
        let shorter = before.length().min(after.length());
        if before.normalize().dot(after.normalize()) > 0.55 && shorter <= LONGEST_CHORD {
            let reach = |side: Vec2| side.normalize() * (side.length() / 2.0).min(shorter);
            path.line_to(corner[1] - reach(before));
            path.quad_to(corner[1], corner[1] + reach(after));
        } else {
            path.line_to(corner[1]);
        }
    }
    path.line_to(stroke[stroke.len() - 1]);
}
