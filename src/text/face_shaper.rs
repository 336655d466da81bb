//! Shaping text in one face, and taking the outlines of its glyphs.

use std::cell::RefCell;
use std::collections::HashMap;

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use kurbo::{Affine, BezPath, Point, Shape};
use skrifa::instance::{Location, LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{GlyphId, MetadataProvider, Tag};

use super::face::{DEFAULT_CAP_HEIGHT, Face, Glyph, WEIGHT_AXIS};

impl Face {
    pub(super) fn with_shaper(&self, work: impl FnOnce(&FaceShaper)) {
        let (Some(font), Some(for_shaping)) = (
            self.font(),
            harfrust::Font::new(self.data.clone(), self.index),
        ) else {
            return;
        };
        let setting: Vec<(Tag, f32)> = self
            .axes
            .iter()
            .copied()
            .chain(self.weight.map(|weight| (WEIGHT_AXIS, weight)))
            .collect();
        let for_shaping = for_shaping
            .instance_builder()
            .variations(setting.iter().copied())
            .build();
        let em = f64::from(
            font.metrics(Size::unscaled(), LocationRef::default())
                .units_per_em
                .max(16),
        );
        let (shaper, weight) = (
            ShaperFont::new(&for_shaping),
            self.weight.unwrap_or(font.attributes().weight.value()),
        );
        let face_shaper = FaceShaper {
            face: self,
            font: &for_shaping,
            shaper: &shaper,
            language: self
                .language
                .as_ref()
                .and_then(|language| language.to_string().parse().ok()),
            plans: RefCell::default(),
            outlines: font.outline_glyphs(),
            location: font.axes().location(setting),
            em,
            cap_height: em,
            weight,
        };
        // Faces are scaled to the same cap height, because that is what the eye compares.
        let measured_cap_height = font
            .charmap()
            .map('H')
            .and_then(|id| face_shaper.outline(id))
            .map(|capital| capital.bounding_box().y1);
        work(&FaceShaper {
            cap_height: measured_cap_height
                .filter(|&height| height > 0.3 * em)
                .unwrap_or(DEFAULT_CAP_HEIGHT * em),
            ..face_shaper
        });
    }
}

/// A glyph as placed by shaping. Lengths are in font units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ShapedGlyph {
    pub id: u32,
    /// The byte offset in the text at which the glyph's cluster begins.
    pub cluster: u32,
    pub offset: [i32; 2],
    pub advance: i32,
}

/// A face that is ready to shape and draw.
pub(super) struct FaceShaper<'a, 'font> {
    face: &'a Face,
    font: &'a harfrust::Font,
    shaper: &'a ShaperFont<'font, 'font>,
    language: Option<harfrust::Language>,
    /// A cache of shaping plans, because making a plan takes far longer than shaping a word.
    plans: RefCell<HashMap<(Direction, Option<Script>), ShapePlan>>,
    outlines: skrifa::OutlineGlyphCollection<'a>,
    location: Location,
    em: f64,
    pub cap_height: f64,
    weight: f32,
}

impl FaceShaper<'_, '_> {
    fn outline(&self, id: GlyphId) -> Option<BezPath> {
        let mut pen = PathPen(BezPath::new());
        self.outlines
            .get(id)?
            .draw(
                DrawSettings::unhinted(Size::unscaled(), &self.location),
                &mut pen,
            )
            .ok()?;
        Some(pen.0)
    }

    /// Shapes a text. The glyphs are returned from left to right, whatever the text's direction.
    pub fn shape(&self, text: &str, right_to_left: Option<bool>) -> Vec<ShapedGlyph> {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        if let Some(right_to_left) = right_to_left {
            buffer.set_direction(if right_to_left {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            });
        }
        buffer.set_language(self.language.clone());
        buffer.guess_segment_properties();
        let (direction, script) = (buffer.direction(), buffer.script());
        let mut plans = self.plans.borrow_mut();
        let plan = plans.entry((direction, script)).or_insert_with(|| {
            ShapePlan::new(self.font, direction, script, self.language.as_ref(), &[])
        });
        if harfrust::shape(
            self.shaper,
            &mut buffer,
            ShapeOptions::new().plan(Some(plan)),
        )
        .is_err()
        {
            return Vec::new();
        }
        let placed = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        placed
            .map(|(info, at)| ShapedGlyph {
                id: info.glyph_id,
                cluster: info.cluster,
                offset: [at.x_offset, at.y_offset],
                advance: at.x_advance,
            })
            .collect()
    }

    /// Merges shaped glyphs into one outline. Returns `None` if the font lacks any of them.
    pub fn glyph(&self, shaped: &[ShapedGlyph]) -> Option<Glyph> {
        let (mut path, mut advance) = (BezPath::new(), 0.0);
        for shaped_glyph in shaped {
            let placed = Affine::translate((
                advance + f64::from(shaped_glyph.offset[0]),
                f64::from(shaped_glyph.offset[1]),
            ));
            path.extend(
                placed
                    * self.outline(GlyphId::new(Some(shaped_glyph.id).filter(|&id| id != 0)?))?,
            );
            advance += f64::from(shaped_glyph.advance);
        }
        path.apply_affine(Affine::scale_non_uniform(
            1.0 / self.cap_height,
            -1.0 / self.cap_height,
        ));
        Some(Glyph {
            path,
            advance: advance / self.cap_height,
            em: self.em / self.cap_height,
            weight: self.weight,
            face: Some(self.face.clone()),
        })
    }
}

struct PathPen(BezPath);

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(point(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(point(cx, cy), point(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.curve_to(point(ax, ay), point(bx, by), point(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
