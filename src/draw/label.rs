//! Short lines of text on charts and diagrams.

use std::collections::HashMap;

use kurbo::{Affine, Point};

use super::DrawContext;
use crate::base::Result;
use crate::scene::{Color, Mark, Role, Scene};
use crate::text::{FontStack, Glyph};

/// The letter spacing, in cap heights. Small capitals are easier to read when they are spaced out.
const TRACKING: f64 = 0.2;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Lays out ASCII labels in the bundled font, or in single strokes for a pen.
#[derive(Clone)]
pub struct Labeller {
    glyphs: HashMap<char, Glyph>,
}

impl Labeller {
    pub fn new(context: &DrawContext) -> Result<Self> {
        let alphabet = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,.-·/";
        let clusters: Vec<String> = alphabet.chars().map(String::from).collect();
        let font_stack = FontStack {
            single_stroke: context.medium.is_pen(),
            ..FontStack::bundled()
        };
        let glyphs = font_stack.glyphs(
            &clusters.iter().map(String::as_str).collect::<Vec<_>>(),
            &mut Vec::new(),
        )?;
        Ok(Self {
            glyphs: alphabet.chars().zip(glyphs).collect(),
        })
    }

    fn glyphs(&self, text: &str) -> impl Iterator<Item = &Glyph> {
        text.chars()
            .filter_map(|c| self.glyphs.get(&c.to_ascii_uppercase()))
    }

    /// The width of `text` in pixels, at a cap height of `height` pixels.
    pub fn width(&self, text: &str, height: f64) -> f64 {
        (self
            .glyphs(text)
            .map(|glyph| glyph.advance + TRACKING)
            .sum::<f64>()
            - TRACKING)
            .max(0.0)
            * height
    }

    /// The text in capitals that are `height` pixels tall and vertically centred on `at`.
    pub fn mark(&self, text: &str, at: Point, height: f64, align: Align) -> Mark {
        let mut x = -self.width(text, 1.0) * f64::from(align as u8) / 2.0;
        let mut path = kurbo::BezPath::new();
        for glyph in self.glyphs(text) {
            path.extend(
                Affine::translate(at.to_vec2())
                    * Affine::scale(height)
                    * Affine::translate((x, 0.5))
                    * &glyph.path,
            );
            x += glyph.advance + TRACKING;
        }
        Mark::fill(path).role(Role::Caption)
    }

    pub fn write(
        &self,
        scene: &mut Scene,
        text: &str,
        at: Point,
        height: f64,
        align: Align,
        color: Color,
    ) {
        scene.draw(self.mark(text, at, height, align), color);
    }
}

/// The largest of 1, 2, 5, 10, 20, 50… (or 0.5, 0.2, 0.1…) that is at most `limit`.
pub fn round_number(limit: f64) -> f64 {
    let decade = libm::pow(10.0, libm::log10(limit).floor());
    decade
        * [5.0, 2.0, 1.0]
            .into_iter()
            .find(|step| step * decade <= limit)
            .unwrap_or(1.0)
}
