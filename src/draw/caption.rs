//! A title and smaller lines, centred under the artwork.

use kurbo::{Affine, BezPath};

use super::DrawContext;
use crate::base::Result;
use crate::scene::{Color, Mark, Role, Scene};
use crate::settings::PageSettings;
use crate::text::{Case, Cells, FontStack, Paragraph};

/// The capitals of the title and of the other lines, as shares of the room's shorter side.
const CAPITALS: [f64; 2] = [0.044, 0.02];
/// In capital heights: the room over a baseline and under it, and the gap over the title.
const ASCENT: f64 = 1.35;
const DESCENT: f64 = 0.6;
const GAP: f64 = 1.0;
/// A caption that would take more than this share of the room's height shrinks by steps.
const MOST_HEIGHT: f64 = 0.35;
const SHRINKING: f64 = 0.92;

/// Its lines, in the page's pixels.
#[derive(Default)]
pub struct Caption(Vec<BezPath>);

impl Caption {
    /// Sets the page's caption, if it has one, and takes the room for it from the bottom of `context`'s.
    pub fn under(
        context: &mut DrawContext,
        page: &PageSettings,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let Some(text) = &page.caption else {
            return Ok(Self::default());
        };
        let font_stack = FontStack {
            face: page
                .caption_font
                .as_ref()
                .map(|font| font.face(page.world))
                .transpose()?,
            single_stroke: context.medium.is_pen(),
            ..FontStack::new(page.world)
        };
        let mut paragraphs = Vec::new();
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let cells =
                Cells::new(line, Case::Keep).map_err(|error| error.within("the caption"))?;
            paragraphs.push(Paragraph::new(cells, &font_stack, warnings)?);
        }
        let area = context.area;
        let capitals = |paragraph: usize, side: f64| side * CAPITALS[paragraph.min(1)];
        let height = |side: f64| -> f64 {
            let each = paragraphs.iter().enumerate().map(|(index, paragraph)| {
                let size = capitals(index, side);
                size * (ASCENT + DESCENT) * paragraph.lines_within(area.width() / size) as f64
            });
            each.sum::<f64>() + GAP * capitals(0, side)
        };
        let mut side = area.size().min_side();
        while height(side) > MOST_HEIGHT * area.height() {
            side *= SHRINKING;
        }
        context.area.y1 -= height(side);

        let (mut lines, mut y) = (Vec::new(), context.area.y1 + GAP * capitals(0, side));
        for (index, paragraph) in paragraphs.iter().enumerate() {
            let size = capitals(index, side);
            for (path, width) in paragraph.set(area.width() / size)? {
                // A word that is wider than the page is set smaller.
                let scale = size.min(area.width() / width);
                lines.push(
                    Affine::translate((area.center().x - scale * width / 2.0, y + ASCENT * size))
                        * Affine::scale(scale)
                        * path,
                );
                y += (ASCENT + DESCENT) * size;
            }
        }
        Ok(Self(lines))
    }

    pub fn draw(&self, scene: &mut Scene, color: Color) {
        for line in &self.0 {
            scene.draw(Mark::fill(line).role(Role::Caption), color);
        }
    }
}
