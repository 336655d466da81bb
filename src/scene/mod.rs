//! The Scene: a small display list that every mode draws into and every exporter reads.
//! Its unit is one pixel of the page, with y downwards.

mod changes;
mod color;
mod large_paths;
mod medium;
mod overlaps;
mod page;
mod pixel_rows;
mod placement;
mod raster;
mod small_paths;
mod sprite;
mod welding;

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Line, Point, Rect, Shape, TranslateScale};

use placement::SCALE_STEPS;

pub use changes::changed_columns;
pub use color::Color;
pub use large_paths::coverage;
pub use medium::{Medium, PEN_MILLIMETRES, Role};
pub use overlaps::merged;
pub use page::{MM_PER_INCH, Page, SCREEN_DPI};
#[cfg(test)]
pub use pixel_rows::levels;
pub use pixel_rows::{over, scaled};
pub use placement::{InkId, Placement, StampId};
pub use raster::{BAND_ROWS, Raster, View, unpremultiply};
pub use welding::MIN_CUT_CAPITALS;

/// A path that is either filled or stroked.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub path: BezPath,
    /// The width of a stroke with round caps and joins, or `None` to fill by the non-zero rule.
    pub stroke: Option<f64>,
    /// The axis of the gradient, if the mark is drawn with one. The colour is constant beyond the axis's ends.
    pub axis: Line,
    pub role: Role,
}

impl Mark {
    pub fn fill(shape: impl Shape) -> Self {
        let path = shape.into_path(1e-3);
        Self {
            path,
            stroke: None,
            axis: Line::new((0.0, 0.0), (1.0, 0.0)),
            role: Role::Figure,
        }
    }

    pub fn stroke(shape: impl Shape, width: f64) -> Self {
        Self {
            stroke: Some(width),
            ..Self::fill(shape)
        }
    }

    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Sets the axis of the gradient.
    pub fn along(self, from: Point, to: Point) -> Self {
        Self {
            axis: Line::new(from, to),
            ..self
        }
    }

    /// Applies `transform`, which must scale both axes equally, to the path, the stroke width and the gradient axis.
    pub fn transformed(mut self, transform: Affine) -> Self {
        self.path.apply_affine(transform);
        let scale = transform.determinant().abs().sqrt();
        Self {
            stroke: self.stroke.map(|width| width * scale),
            axis: transform * self.axis,
            ..self
        }
    }

    /// A box that holds everything that the mark paints, including the width of its stroke.
    pub fn bounds(&self) -> Rect {
        let half_width = self.stroke.unwrap_or(0.0) / 2.0;
        self.path.control_box().inflate(half_width, half_width)
    }
}

/// A solid colour, or a linear gradient between two colours that have the same alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink {
    pub from: Color,
    pub to: Color,
}

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        Self {
            from: color,
            to: color,
        }
    }
}

impl Ink {
    pub fn blend(from: Color, to: Color) -> Self {
        Self {
            from,
            to: Color {
                alpha: from.alpha,
                ..to
            },
        }
    }

    pub fn is_solid(self) -> bool {
        self.from == self.to
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self {
            from: self.from.faded(opacity),
            to: self.to.faded(opacity),
        }
    }

    /// Evenly spaced gradient stops, mixed in Oklab. They are close enough for every format to interpolate in sRGB.
    pub fn stops(self) -> [Color; 7] {
        self.from
            .mixes(self.to, std::array::from_fn(|stop| stop as f64 / 6.0))
    }
}

/// A picture that is computed on demand at any resolution, so that it is never held whole at the size of a poster.
pub trait Texture: Any + Send + Sync {
    /// Paints over the premultiplied pixels of `view`, whose transform starts from the texture's own units.
    fn paint(&self, view: View, pixels: &mut [[u8; 4]]);

    /// Boxes that cover every difference from an earlier texture, or `None` if the differences are not known.
    fn changed_since(&self, _earlier: &dyn Texture) -> Option<Vec<Rect>> {
        None
    }
}

#[derive(Clone)]
pub struct Image {
    pub texture: Arc<dyn Texture>,
    /// The part of the texture that is not empty, in the texture's units.
    pub extent: Rect,
    /// The transform from the texture's units to the page's pixels.
    pub placed: TranslateScale,
}

impl Image {
    pub fn bounds(&self) -> Rect {
        self.placed * self.extent
    }

    /// Paints over the pixels of a view of the page.
    pub fn paint(&self, view: View, pixels: &mut [[u8; 4]]) {
        self.texture.paint(
            View {
                to_pixels: view.to_pixels * self.placed,
                ..view
            },
            pixels,
        );
    }
}

#[derive(Clone)]
pub enum Item {
    Mark(Mark, Ink),
    Stamps(Vec<Placement>),
    Image(Image),
}

impl Item {
    pub fn placements(&self) -> &[Placement] {
        if let Self::Stamps(placements) = self {
            placements
        } else {
            &[]
        }
    }
}

#[derive(Clone)]
pub struct Scene {
    pub page: Page,
    pub medium: Medium,
    /// The background colour, or `None` for a transparent page.
    pub background: Option<Color>,
    /// Shapes that are placed many times, each drawn about its own origin.
    pub stamps: Vec<Mark>,
    pub inks: Vec<Ink>,
    /// The display list, from back to front.
    pub items: Vec<Item>,
    ink_ids: HashMap<Ink, InkId>,
}

impl Scene {
    pub fn new(page: Page, medium: Medium, background: Option<Color>) -> Self {
        Self {
            page,
            medium,
            background,
            stamps: Vec::new(),
            inks: Vec::new(),
            items: Vec::new(),
            ink_ids: HashMap::new(),
        }
    }

    pub fn draw(&mut self, mark: Mark, ink: impl Into<Ink>) {
        let ink = ink.into();
        if ink.from.alpha > 0 && !mark.path.is_empty() && self.medium.takes(mark.role) {
            self.items
                .push(Item::Mark(self.adapted_to_medium(mark), ink));
        }
    }

    /// Strokes a shape. `strength` is the opacity from 0 to 1, which [`Medium::faded`] adapts for a pen.
    pub fn stroke(&mut self, shape: impl Shape, width: f64, color: Color, strength: f64) {
        self.draw(
            Mark::stroke(shape, width),
            self.medium.faded(color, strength),
        );
    }

    /// Fills a shape with a tint, which a pen leaves out.
    pub fn wash(&mut self, shape: impl Shape, color: Color) {
        self.draw(Mark::fill(shape).role(Role::Wash), color);
    }

    /// Adapts a mark to the medium. A pen strokes every mark at its own width, and draws only the outer edges of
    /// letters.
    fn adapted_to_medium(&self, mut mark: Mark) -> Mark {
        /// The tolerance for flattening curves, in pen widths.
        const TOLERANCE: f64 = 0.03;
        if let (Some(pen), None, Role::Letter | Role::Caption) =
            (self.medium.line_width(self.page), mark.stroke, mark.role)
        {
            mark.path = overlaps::merged(&mark.path, TOLERANCE * pen);
        }
        Mark {
            stroke: self.medium.line_width(self.page).or(mark.stroke),
            ..mark
        }
    }

    pub fn stamp(&mut self, mark: Mark) -> StampId {
        self.stamps.push(self.adapted_to_medium(mark));
        StampId(self.stamps.len() as u32 - 1)
    }

    pub fn ink(&mut self, ink: impl Into<Ink>) -> InkId {
        let ink = ink.into();
        *self.ink_ids.entry(ink).or_insert_with(|| {
            self.inks.push(ink);
            InkId(self.inks.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn place(&mut self, stamp: StampId, ink: InkId, at: Point) {
        self.place_rotated(stamp, ink, at, 0.0);
    }

    #[inline]
    pub fn place_rotated(&mut self, stamp: StampId, ink: InkId, at: Point, degrees: f64) {
        self.push_placement(Placement::new(stamp, ink, at, degrees, [0; 2]));
    }

    /// Places a stamp that is scaled along each axis and then sheared, so that its horizontal lines are at an angle and
    /// its vertical ones stay vertical.
    #[inline]
    pub fn place_sheared(
        &mut self,
        stamp: StampId,
        ink: InkId,
        at: Point,
        degrees: f64,
        scales: [f64; 2],
    ) {
        self.push_placement(Placement::new(
            stamp,
            ink,
            at,
            degrees,
            scales.map(|scale| ((scale * SCALE_STEPS).round() as u16).max(1)),
        ));
    }

    #[inline]
    fn push_placement(&mut self, placement: Placement) {
        match self.items.last_mut() {
            Some(Item::Stamps(placements)) => placements.push(placement),
            _ => self.items.push(Item::Stamps(vec![placement])),
        }
    }

    pub fn mark_of(&self, placement: &Placement) -> (&Mark, Ink) {
        (
            &self.stamps[placement.stamp().0 as usize],
            self.inks[placement.ink().0 as usize],
        )
    }

    /// Recolours every mark by its role, and keeps its opacity.
    pub fn recolor_by_role(&mut self, color: impl Fn(Role) -> Color) {
        for item in std::mem::take(&mut self.items) {
            let ink = |mark: &Mark, ink: Ink| Color {
                alpha: ink.from.alpha,
                ..color(mark.role)
            };
            for placement in item.placements() {
                let (mark, old_ink) = self.mark_of(placement);
                let ink = self.ink(ink(mark, old_ink));
                self.push_placement(placement.moved(
                    placement.stamp(),
                    ink,
                    placement.at().to_point(),
                ));
            }
            match item {
                Item::Mark(mark, old_ink) => {
                    let ink = ink(&mark, old_ink).into();
                    self.items.push(Item::Mark(mark, ink));
                }
                Item::Image(_) => self.items.push(item),
                Item::Stamps(_) => {}
            }
        }
    }

    /// Draws another scene's items over this one's.
    pub fn add(&mut self, other: Scene, placed: TranslateScale) {
        let scaled = Affine::scale(placed.scale);
        let stamps: Vec<StampId> = other
            .stamps
            .into_iter()
            .map(|mark| self.stamp(mark.transformed(scaled)))
            .collect();
        let inks: Vec<InkId> = other.inks.into_iter().map(|ink| self.ink(ink)).collect();
        for item in other.items {
            match item {
                Item::Mark(mark, ink) => self.draw(mark.transformed(placed.into()), ink),
                Item::Image(image) => self.items.push(Item::Image(Image {
                    placed: placed * image.placed,
                    ..image
                })),
                Item::Stamps(placements) => {
                    for placement in placements {
                        let (stamp, ink) = (
                            stamps[placement.stamp().0 as usize],
                            inks[placement.ink().0 as usize],
                        );
                        self.push_placement(placement.moved(
                            stamp,
                            ink,
                            placed * placement.at().to_point(),
                        ));
                    }
                }
            }
        }
    }
}
