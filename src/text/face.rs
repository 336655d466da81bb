//! One face of one font file.

use std::sync::Arc;

use kurbo::{BezPath, PathEl, Shape};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::Language;

/// The cap height of a font that has no capitals to measure, in ems.
pub const DEFAULT_CAP_HEIGHT: f64 = 0.7;

pub(super) const WEIGHT_AXIS: Tag = Tag::new(b"wght");
pub const REGULAR_WEIGHT: f32 = 400.0;
/// The weight of the default font, unless the user asks for another.
pub const DEFAULT_WEIGHT: f32 = 500.0;

// Faces are compared by the address of their bytes. These are statics because the compiler may make several copies of a constant.
static BUNDLED: [&[u8]; 3] = [
    include_bytes!("../../fonts/LexendDeca-Variable.ttf"),
    include_bytes!("../../fonts/Manrope-SemiBold.ttf"),
    include_bytes!("../../fonts/NotoEmoji-SemiBold.ttf"),
];
static POSTER_FONT: &[u8] = include_bytes!("../../fonts/Fraunces-Variable.ttf");
/// The built-in fonts that are used only when the user names them.
static OPTIONAL_FONTS: [&[u8]; 2] = [
    include_bytes!("../../fonts/Vollkorn-Medium.ttf"),
    include_bytes!("../../fonts/DancingScript-Bold.otf"),
];

#[derive(Clone)]
pub struct Face {
    pub(super) data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// The face's index in its font collection.
    pub index: u32,
    /// The face's position on its weight axis. `None` means the font's default weight, or that it has no such axis.
    pub weight: Option<f32>,
    /// The face's positions on its other axes, such as its width, which a named instance sets.
    pub axes: Arc<[(Tag, f32)]>,
    /// The language whose forms of the letters are wanted.
    pub language: Option<Language>,
}

impl Face {
    /// Returns `None` if the data is not a TrueType or OpenType font.
    pub fn new(data: impl AsRef<[u8]> + Send + Sync + 'static, index: u32) -> Option<Self> {
        FontRef::from_index(data.as_ref(), index).ok()?;
        Some(Self {
            data: Arc::new(data),
            index,
            weight: None,
            axes: Arc::default(),
            language: None,
        })
    }

    /// The built-in faces that are used by default, in the order in which they are tried.
    pub fn bundled() -> impl Iterator<Item = Self> {
        let faces = BUNDLED.into_iter().filter_map(|file| Self::new(file, 0));
        faces.map(|face| face.at_weight(DEFAULT_WEIGHT))
    }

    /// The built-in serif for large capitals that are warped.
    pub fn poster() -> Option<Self> {
        Self::new(POSTER_FONT, 0)
    }

    /// Every built-in face, beginning with the [`Self::bundled`] ones.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        Self::bundled().chain(Self::poster()).chain(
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
    /// the face at that instance's position on every axis.
    pub fn matching_name(&self, name: &str) -> Option<Self> {
        let font = self.font()?;
        let names_for = |id| font.localized_strings(id).map(|name| name.to_string());
        let is_match = |other: String| is_same_name(&other, name);
        let instance = font.named_instances().iter().find(|instance| {
            // "Condensed" stands for the instance "Condensed Regular" too.
            let styles = names_for(instance.subfamily_name_id())
                .flat_map(|style| [style.replace(" Regular", ""), style]);
            styles
                .map(|style| self.family() + &style)
                .chain(
                    instance
                        .postscript_name_id()
                        .into_iter()
                        .flat_map(names_for),
                )
                .any(is_match)
        });
        match instance {
            Some(instance) => {
                let positions = font
                    .axes()
                    .iter()
                    .map(|axis| axis.tag())
                    .zip(instance.user_coords())
                    .collect::<Vec<_>>();
                let (weight, others): (Vec<_>, Vec<_>) = positions
                    .into_iter()
                    .partition(|(tag, _)| *tag == WEIGHT_AXIS);
                Some(Self {
                    weight: weight.first().map(|(_, weight)| *weight),
                    axes: others.into(),
                    ..self.clone()
                })
            }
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

    pub(super) fn font(&self) -> Option<FontRef<'_>> {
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

    /// The font's default weight, whether the font is upright, and whether it is narrower or wider than normal.
    pub fn attributes(&self) -> Option<(f32, bool, std::cmp::Ordering)> {
        let attributes = self.font()?.attributes();
        Some((
            attributes.weight.value(),
            attributes.style == skrifa::attribute::Style::Normal,
            attributes.stretch.ratio().total_cmp(&1.0),
        ))
    }

    /// Whether the face has a glyph for every letter of a text.
    pub fn has_letters_of(&self, text: &str) -> bool {
        self.font().is_some_and(|font| {
            let charmap = font.charmap();
            let mut letters = text.chars().filter(|letter| letter.is_alphabetic());
            letters.all(|letter| charmap.map(letter).is_some())
        })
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
