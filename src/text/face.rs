//! One face of one font file: shaping a cluster and taking its outline.

use std::sync::Arc;

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use kurbo::{Affine, BezPath, Point, Shape};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::Glyph;

/// In ems, for a font that has no capitals to measure.
pub const USUAL_CAP_HEIGHT: f64 = 0.7;

#[derive(Clone)]
pub struct Face {
    data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    index: u32,
}

impl Face {
    /// `None` if the data is not a TrueType or OpenType font.
    pub fn new(data: impl AsRef<[u8]> + Send + Sync + 'static, index: u32) -> Option<Self> {
        FontRef::from_index(data.as_ref(), index).ok()?;
        Some(Self {
            data: Arc::new(data),
            index,
        })
    }

    /// The faces that are compiled in, in the order in which they are tried.
    pub fn bundled() -> impl Iterator<Item = Self> {
        let files: [&'static [u8]; 3] = [
            include_bytes!("../../fonts/LexendDeca-Medium.ttf"),
            include_bytes!("../../fonts/Manrope-SemiBold.ttf"),
            include_bytes!("../../fonts/NotoEmoji-SemiBold.ttf"),
        ];
        files.into_iter().filter_map(|file| Self::new(file, 0))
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

    pub fn has_outlines(&self) -> bool {
        self.font()
            .is_some_and(|font| font.outline_glyphs().format().is_some())
    }

    /// Draws those of `clusters` that have no glyph yet and that this face has whole.
    pub fn supply(&self, clusters: &[&str], glyphs: &mut [Option<Glyph>]) {
        let (Some(font), Some(for_shaping)) = (
            self.font(),
            harfrust::Font::new(self.data.clone(), self.index),
        ) else {
            return;
        };
        let shaper = ShaperFont::new(&for_shaping);
        let outlines = font.outline_glyphs();
        let outline = |id: GlyphId| {
            let mut pen = Pen(BezPath::new());
            outlines
                .get(id)?
                .draw(
                    DrawSettings::unhinted(Size::unscaled(), LocationRef::default()),
                    &mut pen,
                )
                .ok()?;
            Some(pen.0)
        };
        // Faces are matched by the height of their capitals, which is what the eye compares.
        let measured = font
            .charmap()
            .map('H')
            .and_then(outline)
            .map(|capital| capital.bounding_box().y1);
        let em = f64::from(
            font.metrics(Size::unscaled(), LocationRef::default())
                .units_per_em
                .max(16),
        );
        let cap_height = measured
            .filter(|&height| height > 0.3 * em)
            .unwrap_or(USUAL_CAP_HEIGHT * em);

        let draw = |cluster: &str| {
            let mut buffer = Buffer::new();
            buffer.push_str(cluster);
            buffer.guess_segment_properties();
            harfrust::shape(&shaper, &mut buffer, ShapeOptions::new()).ok()?;
            let (mut path, mut advance) = (BezPath::new(), 0.0);
            for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                let id = Some(info.glyph_id).filter(|&id| id != 0)?;
                let placed = Affine::translate((
                    advance + f64::from(position.x_offset),
                    f64::from(position.y_offset),
                ));
                path.extend(placed * outline(GlyphId::new(id))?);
                advance += f64::from(position.x_advance);
            }
            path.apply_affine(Affine::scale_non_uniform(
                1.0 / cap_height,
                -1.0 / cap_height,
            ));
            // A colour font maps its characters to glyphs that have no outline.
            (path.bounding_box().area() > 0.0).then_some(Glyph {
                path,
                advance: advance / cap_height,
                em: em / cap_height,
                weight: font.attributes().weight.value(),
            })
        };
        for (cluster, glyph) in clusters
            .iter()
            .zip(glyphs)
            .filter(|(_, glyph)| glyph.is_none())
        {
            *glyph = draw(cluster);
        }
    }
}

/// Whether a font file's face has a glyph for any of the characters.
pub fn maps_any(data: &[u8], index: u32, characters: &[char]) -> bool {
    FontRef::from_index(data, index).is_ok_and(|font| {
        let charmap = font.charmap();
        characters.iter().any(|&c| charmap.map(c).is_some())
    })
}

struct Pen(BezPath);

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

impl OutlinePen for Pen {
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
