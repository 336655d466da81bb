//! A title and smaller lines, centred above or below the artwork, or in a clearing in it.

use kurbo::{Affine, BezPath, Circle, Point};

use super::DrawContext;
use crate::base::Result;
use crate::palette::Backdrop;
use crate::picture::fitted;
use crate::scene::{Color, Mark, Role, Scene};
use crate::settings::{CaptionPlace, PageSettings};
use crate::text::{Case, Cells, FontStack, Language, Paragraph};

/// The cap heights of the title and of the other lines, as shares of the drawing area's shorter side.
const CAP_HEIGHTS: [f64; 2] = [0.044, 0.02];
/// The space above a baseline, in cap heights.
const ASCENT: f64 = 1.35;
/// The space below a baseline, in cap heights.
const DESCENT: f64 = 0.6;
/// The gap between the artwork and the caption, in cap heights.
const GAP: f64 = 1.0;
/// A caption that would take more than this share of the drawing area's height is shrunk.
const MAX_HEIGHT_SHARE: f64 = 0.35;
/// The factor by which each iteration shrinks a caption that is too tall.
const SHRINK_FACTOR: f64 = 0.92;

/// The width and the most height of a caption on a label, and the cap heights of its title and its other lines, in radii.
const LABEL_BOX: [f64; 2] = [1.5, 1.2];
const LABEL_CAP_HEIGHTS: [f64; 2] = [0.17, 0.095];
/// The share of the empty space beside a drawing by which its caption moves towards it.
const CLOSING_SHARE: f64 = 0.85;

#[derive(Default)]
pub struct Caption {
    /// The outline of each line, in page pixels.
    lines: Vec<BezPath>,
    color: Option<Color>,
    /// The cap height of the smallest line, in pixels.
    pub letter_height: Option<f64>,
}

impl Caption {
    /// Lays out a caption that goes above or below, and takes the space for it from `context.area`. `aspect` is the
    /// drawing's width over its height, if it will not fill whatever area it gets.
    pub fn beside(
        context: &mut DrawContext,
        page: &PageSettings,
        aspect: Option<f64>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        if page.caption.is_none() || page.caption_place == CaptionPlace::Center {
            return Ok(Self::default());
        }
        let area = context.area;
        let cap_heights =
            CAP_HEIGHTS.map(|share| share * page.caption_size * area.size().min_side());
        let (caption, height, title) = Self::set(
            page,
            cap_heights,
            [area.width(), MAX_HEIGHT_SHARE * area.height()],
            GAP,
            warnings,
        )?;
        let is_above = page.caption_place == CaptionPlace::Above;
        *if is_above {
            &mut context.area.y0
        } else {
            &mut context.area.y1
        } += (height + GAP * title) * if is_above { 1.0 } else { -1.0 };
        let closing = aspect.map_or(0.0, |aspect| {
            CLOSING_SHARE * (context.area.height() - fitted(aspect, context.area).height()) / 2.0
        });
        let top = if is_above {
            area.y0 + closing
        } else {
            area.y1 - height - closing
        };
        Ok(caption.placed(
            Point::new(area.center().x, top),
            page.caption_color.unwrap_or(context.label_color()),
        ))
    }

    /// Lays out the caption inside a disc. `context` is that of the drawing round it.
    pub fn on_label(
        label: Circle,
        context: &DrawContext,
        page: &PageSettings,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let (caption, height, _) = Self::set(
            page,
            LABEL_CAP_HEIGHTS.map(|size| size * label.radius),
            LABEL_BOX.map(|side| side * label.radius),
            0.0,
            warnings,
        )?;
        let color = page
            .caption_background
            .map_or(context.label_color(), |ground| {
                Backdrop::Color(ground).readable(context.strongest_color())
            });
        Ok(caption.placed(
            label.center - (0.0, height / 2.0),
            page.caption_color.unwrap_or(color),
        ))
    }

    /// Sets the lines downwards from the origin and centred on it, at `cap_heights` or as much smaller as fits the box
    /// with a `gap` in the title's cap heights. Returns them with their height and the title's cap height.
    fn set(
        page: &PageSettings,
        mut cap_heights: [f64; 2],
        [width, max_height]: [f64; 2],
        gap: f64,
        warnings: &mut Vec<String>,
    ) -> Result<(Self, f64, f64)> {
        let font_stack = FontStack {
            face: page
                .caption_font
                .as_ref()
                .map(|font| font.face(page.world))
                .transpose()?,
            single_stroke: page.medium.is_pen(),
            language: page
                .language
                .clone()
                .or_else(|| Language::shown_by(page.caption.as_deref()?)),
            ..FontStack::new(page.world)
        };
        let mut paragraphs = Vec::new();
        for line in page
            .caption
            .as_deref()
            .unwrap_or_default()
            .lines()
            .filter(|line| !line.trim().is_empty())
        {
            let cells =
                Cells::new(line, Case::Keep).map_err(|error| error.within("the caption"))?;
            paragraphs.push(Paragraph::new(cells, &font_stack, warnings)?);
        }
        let height = |cap_heights: [f64; 2]| -> f64 {
            let sized = paragraphs
                .iter()
                .enumerate()
                .map(|(index, paragraph)| (paragraph, cap_heights[index.min(1)]));
            sized
                .map(|(paragraph, size)| {
                    size * (ASCENT + DESCENT) * paragraph.lines_within(width / size) as f64
                })
                .sum()
        };
        while height(cap_heights) + gap * cap_heights[0] > max_height {
            cap_heights = cap_heights.map(|size| size * SHRINK_FACTOR);
        }
        let (mut caption, mut y) = (Self::default(), 0.0);
        for (index, paragraph) in paragraphs.iter().enumerate() {
            let size = cap_heights[index.min(1)];
            for (path, line_width) in paragraph.set(width / size)? {
                // A word that is wider than the box is set smaller.
                let scale = size.min(width / line_width);
                caption.lines.push(
                    Affine::translate((-scale * line_width / 2.0, y + ASCENT * size))
                        * Affine::scale(scale)
                        * path,
                );
                caption.letter_height = Some(caption.letter_height.unwrap_or(scale).min(scale));
                y += (ASCENT + DESCENT) * size;
            }
        }
        Ok((caption, y, cap_heights[0]))
    }

    fn placed(mut self, top_middle: Point, color: Color) -> Self {
        self.lines
            .iter_mut()
            .for_each(|line| line.apply_affine(Affine::translate(top_middle.to_vec2())));
        Self {
            color: Some(color),
            ..self
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        for (line, color) in self.lines.iter().zip(self.color.into_iter().cycle()) {
            scene.draw(Mark::fill(line).role(Role::Caption), color);
        }
    }
}
