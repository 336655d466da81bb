//! One face of one font file: shaping a cluster and taking its outline.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use kurbo::{Affine, BezPath, PathEl, Point, Shape};
use skrifa::instance::{Location, LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

/// The cap height of a font that has no capitals to measure, in ems.
pub const DEFAULT_CAP_HEIGHT: f64 = 0.7;

const WEIGHT_AXIS: Tag = Tag::new(b"wght");
pub const REGULAR_WEIGHT: f32 = 400.0;
/// The weight of the default font, unless the user asks for another.
pub const DEFAULT_WEIGHT: f32 = 500.0;

// Faces are compared by the address of their bytes. These are statics because the compiler may make several copies of a constant.
static BUNDLED: [&[u8]; 3] = [
    include_bytes!("../../fonts/LexendDeca-Variable.ttf"),
    include_bytes!("../../fonts/Manrope-SemiBold.ttf"),
    include_bytes!("../../fonts/NotoEmoji-SemiBold.ttf"),
];
/// The built-in fonts that are used only when the user names them.
static OPTIONAL_FONTS: [&[u8]; 2] = [
    include_bytes!("../../fonts/Vollkorn-Medium.ttf"),
    include_bytes!("../../fonts/DancingScript-Bold.otf"),
];

#[derive(Clone)]
pub struct Face {
    data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// The face's index in its font collection.
    pub index: u32,
    /// The face's position on its weight axis. `None` means the font's default weight, or that it has no such axis.
    pub weight: Option<f32>,
}

impl Face {
    /// Returns `None` if the data is not a TrueType or OpenType font.
    pub fn new(data: impl AsRef<[u8]> + Send + Sync + 'static, index: u32) -> Option<Self> {
        FontRef::from_index(data.as_ref(), index).ok()?;
        Some(Self {
            data: Arc::new(data),
            index,
            weight: None,
        })
    }

    /// The built-in faces that are used by default, in the order in which they are tried.
    pub fn bundled() -> impl Iterator<Item = Self> {
        let faces = BUNDLED.into_iter().filter_map(|file| Self::new(file, 0));
        faces.map(|face| face.at_weight(DEFAULT_WEIGHT))
    }

    /// The [`Self::bundled`] faces, followed by the built-in faces that are used only when the user names them.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        Self::bundled().chain(
            OPTIONAL_FONTS
                .into_iter()
                .filter_map(|file| Self::new(file, 0)),
        )
    }

    /// The face set as near to `weight` as its weight axis allows. A face without that axis is unchanged.
    pub fn at_weight(&self, weight: f32) -> Self {
        let axis = self
            .font()
            .and_then(|font| font.axes().get_by_tag(WEIGHT_AXIS));
        Self {
            weight: axis.map(|axis| weight.max(axis.min_value()).min(axis.max_value())),
            ..self.clone()
        }
    }

    /// Returns this face if `name` is its family, full or PostScript name. If `name` is a named instance of a variable font, returns
    /// the face at that instance's weight.
    pub fn matching_name(&self, name: &str) -> Option<Self> {
        let font = self.font()?;
        let names_for = |id| font.localized_strings(id).map(|name| name.to_string());
        let is_match = |other: String| is_same_name(&other, name);
        let instance = font.named_instances().iter().find(|instance| {
            names_for(instance.subfamily_name_id()).any(|style| is_match(self.family() + &style))
        });
        let axis = font.axes().get_by_tag(WEIGHT_AXIS);
        let weight = instance
            .zip(axis)
            .and_then(|(instance, axis)| instance.user_coords().nth(axis.index()));
        match weight {
            Some(weight) => Some(self.at_weight(weight)),
            None => [StringId::FULL_NAME, StringId::POSTSCRIPT_NAME]
                .into_iter()
                .flat_map(names_for)
                .chain([self.family()])
                .any(is_match)
                .then(|| self.clone()),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.data).as_ref()
    }

    fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.bytes(), self.index).ok()
    }

    pub fn family(&self) -> String {
        let named = |id| {
            Some(
                self.font()?
                    .localized_strings(id)
                    .english_or_first()?
                    .to_string(),
            )
        };
        named(StringId::TYPOGRAPHIC_FAMILY_NAME)
            .or_else(|| named(StringId::FAMILY_NAME))
            .unwrap_or_else(|| "unnamed".to_owned())
    }

    /// The font's default weight, and whether the font is upright.
    pub fn attributes(&self) -> Option<(f32, bool)> {
        let attributes = self.font()?.attributes();
        Some((
            attributes.weight.value(),
            attributes.style == skrifa::attribute::Style::Normal,
        ))
    }

    pub fn has_outlines(&self) -> bool {
        self.font()
            .is_some_and(|font| font.outline_glyphs().format().is_some())
    }

    /// Fills each empty slot of `glyphs` whose cluster this face can draw completely.
    pub fn fill_glyphs(&self, clusters: &[&str], glyphs: &mut [Option<Glyph>]) {
        self.fill_glyphs_for(false, clusters, glyphs);
    }

    /// Like [`Self::fill_glyphs`]. A pen traces outlines, so with `is_pen`, contours that enclose no area count as ink too, as in an
    /// engraving font.
    pub fn fill_glyphs_for(&self, is_pen: bool, clusters: &[&str], glyphs: &mut [Option<Glyph>]) {
        let is_traced = is_pen
            && self
                .font()
                .is_some_and(|font| font.table_data(Tag::new(b"COLR")).is_none());
        self.with_shaper(|face_shaper| {
            for (cluster, glyph) in clusters
                .iter()
                .zip(glyphs)
                .filter(|(_, glyph)| glyph.is_none())
            {
                // A colour font maps its characters to glyphs with no outline, or with a few points that only mark a box.
                *glyph = face_shaper
                    .glyph(&face_shaper.shape(cluster, None))
                    .filter(|glyph| has_ink(&glyph.path, is_traced));
            }
        });
    }

    pub(super) fn with_shaper(&self, work: impl FnOnce(&FaceShaper)) {
        let (Some(font), Some(for_shaping)) = (
            self.font(),
            harfrust::Font::new(self.data.clone(), self.index),
        ) else {
            return;
        };
        let setting = self.weight.map(|weight| (WEIGHT_AXIS, weight));
        let for_shaping = for_shaping.instance_builder().variations(setting).build();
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

    pub(super) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.bytes(), other.bytes()) && self.index == other.index
    }
}

fn has_ink(path: &BezPath, is_traced: bool) -> bool {
    /// The smallest area or length that counts as ink, in cap heights. As an area it is a thousandth of a full stop.
    const MIN_INK: f64 = 1e-5;
    let mut contours = path
        .elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    contours.any(|contour| {
        MIN_INK
            < if is_traced {
                contour.perimeter(MIN_INK)
            } else {
                contour.area().abs()
            }
    })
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
        buffer.guess_segment_properties();
        let (direction, script) = (buffer.direction(), buffer.script());
        let mut plans = self.plans.borrow_mut();
        let plan = plans
            .entry((direction, script))
            .or_insert_with(|| ShapePlan::new(self.font, direction, script, None, &[]));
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

/// Compares font names, ignoring case, spaces and hyphens.
pub fn is_same_name(one: &str, other: &str) -> bool {
    normalized_name(one) == normalized_name(other)
}

pub fn normalized_name(name: &str) -> String {
    name.to_lowercase().replace([' ', '-'], "")
}

/// Whether a font file's face has a glyph for any of the characters.
pub fn maps_any(data: &[u8], index: u32, characters: &[char]) -> bool {
    FontRef::from_index(data, index).is_ok_and(|font| {
        let charmap = font.charmap();
        characters.iter().any(|&c| charmap.map(c).is_some())
    })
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

/// A glyph's outline and metrics. Lengths are in cap heights, with the baseline at 0 and y downwards.
#[derive(Clone, Default)]
pub struct Glyph {
    pub path: BezPath,
    pub advance: f64,
    /// The em size of the glyph's font, in cap heights.
    pub em: f64,
    pub weight: f32,
    /// The face that the glyph came from, or `None` if it is not from a font file.
    pub face: Option<Face>,
}
