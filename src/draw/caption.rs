//! A title and smaller lines, centred under the artwork.

use kurbo::{Affine, BezPath};

use super::DrawContext;
use crate::base::Result;
use crate::scene::{Color, Mark, Role, Scene};
use crate::settings::PageSettings;
use crate::text::{Case, Cells, FontStack, Paragraph};

/// The cap heights of the title and of the other lines, as shares of the drawing area's shorter side.
const CAP_HEIGHTS: [f64; 2] = [0.044, 0.02];
/// The space above a baseline, in cap heights.
const ASCENT: f64 = 1.35;
/// The space below a baseline, in cap heights.
const DESCENT: f64 = 0.6;
/// The gap above the title, in cap heights.
const GAP: f64 = 1.0;
/// A caption that would take more than this share of the drawing area's height is shrunk.
const MAX_HEIGHT_SHARE: f64 = 0.35;
/// The factor by which each iteration shrinks a caption that is too tall.
const SHRINK_FACTOR: f64 = 0.92;

/// The outline of each line of a caption, in page pixels.
#[derive(Default)]
pub struct Caption(Vec<BezPath>);

impl Caption {
    /// Lays out the page's caption, if there is one, and takes the space for it from the bottom of `context.area`.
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
        let cap_height = |paragraph: usize, side: f64| side * CAP_HEIGHTS[paragraph.min(1)];
        let height = |side: f64| -> f64 {
            let heights = paragraphs.iter().enumerate().map(|(index, paragraph)| {
                let size = cap_height(index, side);
                size * (ASCENT + DESCENT) * paragraph.lines_within(area.width() / size) as f64
            });
            heights.sum::<f64>() + GAP * cap_height(0, side)
        };
        let mut side = area.size().min_side();
        while height(side) > MAX_HEIGHT_SHARE * area.height() {
            side *= SHRINK_FACTOR;
        }
        context.area.y1 -= height(side);

        let (mut lines, mut y) = (Vec::new(), context.area.y1 + GAP * cap_height(0, side));
        for (index, paragraph) in paragraphs.iter().enumerate() {
            let size = cap_height(index, side);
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
