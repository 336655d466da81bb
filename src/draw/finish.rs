//! Adds the shape's marks, the caption, the crop marks and the looping pulse to any mode's picture, and welds it for a cutter.

use std::io;
use std::sync::Arc;

use kurbo::{Line, Rect};

use super::{Art, Caption, DrawContext, ShapeMarks, pulse};
use crate::base::JsonObjectWriter;
use crate::scene::{Color, Mark, Role, Scene};

/// The width of a crop mark, in millimetres.
const CROP_MARK_WIDTH: f64 = 0.1;
/// The gap between a crop mark and the bleed, in millimetres.
const CROP_MARK_GAP: f64 = 2.0;

pub struct FinishedArt {
    pub art: Arc<dyn Art>,
    pub shape_marks: ShapeMarks,
    pub caption: Caption,
    pub is_cut: bool,
    pub context: DrawContext,
    /// Whether an animation shows a pulse running along the finished picture, rather than the picture being drawn.
    pub loops: bool,
}

/// Draws crop marks on blank paper outside the bleed, in line with each edge that is to be cut.
fn draw_crop_marks(scene: &mut Scene, color: Color) {
    let page = scene.page;
    let (all, bleed_box, trim) = (
        page.rect().inflate(1.0, 1.0),
        page.inside(page.slug),
        page.trimmed(),
    );
    if scene.background.is_some() {
        let [above, below] = [
            Rect {
                y1: bleed_box.y0,
                ..all
            },
            Rect {
                y0: bleed_box.y1,
                ..all
            },
        ];
        for strip in [
            above,
            below,
            Rect {
                x1: bleed_box.x0,
                ..all
            },
            Rect {
                x0: bleed_box.x1,
                ..all
            },
        ] {
            scene.wash(strip, Color::WHITE);
        }
    }
    let (inner, width) = (
        page.inside(page.slug - CROP_MARK_GAP),
        page.inside(CROP_MARK_WIDTH).x0.max(1.0),
    );
    let across = [trim.y0, trim.y1].map(|y| {
        [
            Line::new((0.0, y), (inner.x0, y)),
            Line::new((inner.x1, y), (page.size().width, y)),
        ]
    });
    let down = [trim.x0, trim.x1].map(|x| {
        [
            Line::new((x, 0.0), (x, inner.y0)),
            Line::new((x, inner.y1), (x, page.size().height)),
        ]
    });
    for &line in [across, down].as_flattened().as_flattened() {
        scene.draw(Mark::stroke(line, width).role(Role::Caption), color);
    }
}

impl FinishedArt {
    /// A picture with the shape's marks, the caption and the crop marks added.
    pub fn with_page_marks(&self, mut scene: Scene) -> Scene {
        scene.background = self.context.background();
        self.shape_marks.draw_under(&mut scene);
        self.caption.draw(&mut scene);
        if scene.page.slug > 0.0 {
            let color = self
                .context
                .medium
                .mixed(self.context.strongest_color(), Color::BLACK);
            draw_crop_marks(&mut scene, color);
        }
        scene
    }
}

impl Art for FinishedArt {
    fn draw(&self, t: f64) -> Scene {
        let scene = self.with_page_marks(if self.loops {
            pulse::draw(&*self.art, &self.context, t)
        } else {
            self.art.draw(t)
        });
        if self.is_cut {
            scene.welded(&self.context.colors, self.context.background)
        } else {
            scene
        }
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        self.art.data(fields)
    }

    fn cell_colors(&self) -> Vec<Color> {
        self.art.cell_colors()
    }

    fn letter_height(&self) -> Option<f64> {
        self.art.letter_height()
    }

    fn characters(&self) -> Option<String> {
        self.art.characters()
    }
}
