//! A contact sheet: many seeds on one page, each labelled.

use std::io;
use std::sync::Arc;

use kurbo::{Point, Rect, Size, TranslateScale, Vec2};

use super::label::{Align, Labeller};
use super::{Art, DrawContext};
use crate::base::{JsonObjectWriter, Result};
use crate::scene::{Page, Scene};

/// The gap around a tile, as a share of its slot's shorter side.
const GUTTER: f64 = 0.025;
/// The height of the strip for the seed under a tile, as a share of the slot's shorter side.
const LABEL_HEIGHT: f64 = 0.085;

pub struct Sheet {
    context: DrawContext,
    labeller: Labeller,
    first_page: Page,
    tiles: Vec<(u64, Arc<dyn Art>)>,
}

impl Sheet {
    pub fn new(
        context: &DrawContext,
        first_page: Page,
        tiles: Vec<(u64, Arc<dyn Art>)>,
    ) -> Result<Self> {
        Ok(Self {
            context: context.clone(),
            labeller: Labeller::new(context)?,
            first_page,
            tiles,
        })
    }

    fn columns(count: usize) -> usize {
        (count - 1).isqrt() + 1
    }

    pub fn default_side(count: usize) -> u32 {
        (Self::columns(count) as u32 * 500).clamp(super::DEFAULT_SIDE, 6000)
    }

    /// The slot on the page for each of `count` tiles, including the tile's label.
    pub fn slots(count: usize, page: Rect) -> impl Iterator<Item = Rect> {
        let columns = Self::columns(count);
        let area = page.inset(-0.02 * page.size().min_side());
        let slot: Size = area.size() / columns as f64;
        let top = area.center().y - slot.height * count.div_ceil(columns) as f64 / 2.0;
        (0..count).map(move |i| {
            Rect::from_origin_size(
                (
                    area.x0 + (i % columns) as f64 * slot.width,
                    top + (i / columns) as f64 * slot.height,
                ),
                slot,
            )
        })
    }
}

/// The rectangle for a tile within its slot, and the scale at which the tile fits that rectangle.
fn fitted(slot: Rect, tile: Page) -> (Rect, f64) {
    let side = slot.size().min_side();
    let room = Rect {
        y1: slot.y1 - LABEL_HEIGHT * side,
        ..slot
    }
    .inset(-GUTTER * side);
    (
        room,
        (room.width() / tile.size().width).min(room.height() / tile.size().height),
    )
}

impl Art for Sheet {
    fn letter_height(&self) -> Option<f64> {
        let slot = Self::slots(self.tiles.len(), self.context.page.rect()).next()?;
        Some(self.tiles[0].1.letter_height()? * fitted(slot, self.first_page).1)
    }

    fn draw(&self, t: f64) -> Scene {
        let context = &self.context;
        let ink = context.label_color();
        let mut scene = Scene::new(
            context.page,
            context.medium,
            context
                .background()
                .map(|background| context.medium.mixed(background, background.mix(ink, 0.1))),
        );
        for ((seed, art), slot) in self
            .tiles
            .iter()
            .zip(Self::slots(self.tiles.len(), context.page.rect()))
        {
            let (tile, side) = (art.draw(t), slot.size().min_side());
            let (room, scale) = fitted(slot, tile.page);
            let size = tile.page.size();
            let placed = TranslateScale::new(
                room.center().to_vec2() - size.to_vec2() * scale / 2.0,
                scale,
            );
            let frame = placed * tile.page.rect();
            if let Some(background) = tile.background {
                scene.wash(frame, background);
            }
            scene.add(tile, placed);
            let label_centre =
                Point::new(frame.center().x, frame.y1) + Vec2::new(0.0, 0.6 * LABEL_HEIGHT * side);
            self.labeller.write(
                &mut scene,
                &seed.to_string(),
                label_centre,
                0.45 * LABEL_HEIGHT * side,
                Align::Centre,
                ink,
            );
        }
        scene
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        fields.list("seeds", self.tiles.iter().map(|tile| tile.0))
    }
}
