//! The user's font, and the fonts installed on the system.

use std::collections::HashSet;
use std::sync::Arc;

use fontdb::{Database, FaceInfo, Stretch, Style};

use unicode_script::{Script, UnicodeScript};

use super::face::{DEFAULT_WEIGHT, REGULAR_WEIGHT, is_same_name, maps_any, normalized_name};
use super::{Face, Glyph, Language};
use crate::base::setting_name::FONT;
use crate::base::{Result, nearest, quoted, refuse};
use crate::input::{self, FileKind, MEGABYTE, Reader, World};

/// Of an installed family, the face that is nearest to this weight is taken: the medium, or else the regular.
const PREFERRED_WEIGHT: f32 = 460.0;
const MAX_BYTES: u64 = 200 * MEGABYTE;

/// The font that the user asked for. A saved artwork keeps its name and hash, never its outlines.
#[derive(Clone)]
pub struct Font {
    pub family: String,
    pub sha256: String,
    /// The [`Face::index`]. Artworks in format version 1 have none.
    pub index: Option<u32>,
    pub weight: Option<f32>,
    pub axes: Arc<[(skrifa::Tag, f32)]>,
    /// The loaded face, or `None` if a saved artwork names a font that has not been looked for yet.
    pub face: Option<Face>,
}

impl Font {
    /// Reads a font file, or finds a bundled or installed family.
    pub fn read(given: &str, reader: &Reader) -> Result<Self> {
        let world = reader.world;
        if reader.is_file(given) || input::looks_like_path(given) {
            return Self::from_file(given, reader);
        }
        match faces_of(given, world).next() {
            Some(face) => Ok(Self::chosen(face)),
            None if world.exists(given) => Self::from_file(given, reader),
            None => {
                let bundled = Face::all_built_in().map(|face| face.family());
                let known: Vec<String> = bundled
                    .chain(world.fonts().faces().map(|info| family(info).to_owned()))
                    .map(|name| name.to_lowercase())
                    .collect();
                refuse!(
                    "no font family called {} is installed; the nearest name is '{}'. You can also give the path of a TTF, OTF or TTC file",
                    quoted(given),
                    nearest(given, known.iter().map(String::as_str))
                )
            }
        }
    }

    fn from_file(path: &str, reader: &Reader) -> Result<Self> {
        let (bytes, name) = (reader.read(path, MAX_BYTES)?, input::name_of(path));
        let sha256 = input::sha256(&bytes);
        let Some(bytes) = unpacked(bytes) else {
            refuse!(
                "{name} is a damaged web font; download it again, or use the TTF or OTF of the same font"
            );
        };
        match Face::new(bytes, 0) {
            Some(face) if face.has_outlines() => {
                let font = Self {
                    sha256,
                    ..Self::chosen(face)
                };
                reader.world.remember(FileKind::Font, &font.sha256, path);
                Ok(font)
            }
            Some(_) => {
                refuse!(
                    "{name} has no outlines: it is a bitmap font, or damaged; use an outline TTF, OTF or TTC"
                )
            }
            None => refuse!("{name} is not a font; use a TTF, OTF, TTC, WOFF or WOFF2 file"),
        }
    }

    /// Wraps a face that the user chose. A variable font that has been given no weight is set to regular, because its own default
    /// may be its thinnest.
    fn chosen(face: Face) -> Self {
        Self::of(face.at_weight(face.weight.unwrap_or(REGULAR_WEIGHT)))
    }

    /// The default font, with the name and hash that a saved artwork records.
    pub fn default_font() -> Option<Self> {
        Face::bundled().next().map(Self::of)
    }

    /// Whether this is the font of [`Face::poster`]. The hash tells, so a font that an artwork only names need not be found.
    pub fn is_poster_font(&self) -> bool {
        Face::poster().is_some_and(|face| input::sha256(face.bytes()) == self.sha256)
    }

    fn of(face: Face) -> Self {
        let sha256 = input::sha256(face.bytes());
        Self {
            family: face.family(),
            sha256,
            index: Some(face.index),
            weight: face.weight,
            axes: face.axes.clone(),
            face: Some(face),
        }
    }

    /// The font's face. If a saved artwork only named the font, it is looked for among the installed fonts and at its last known
    /// path.
    pub fn face(&self, world: &dyn World) -> Result<Face> {
        let installed = || {
            let is_match = |font: &Self| {
                font.sha256 == self.sha256
                    && self.index.is_none_or(|index| Some(index) == font.index)
            };
            let from_last_path = || {
                Face::new(
                    unpacked(world.find_again(FileKind::Font, &self.sha256, MAX_BYTES)?)?,
                    self.index.unwrap_or(0),
                )
            };
            let mut face = faces_of(&self.family, world)
                .map(Self::of)
                .find(is_match)
                .and_then(|font| font.face)
                .or_else(from_last_path)?;
            (face.weight, face.axes) = (self.weight, self.axes.clone());
            Some(face)
        };
        match self.face.clone().or_else(installed) {
            Some(face) => Ok(face),
            None => refuse!(
                "this artwork was made with the font {} (SHA-256 {:.12}…), which is neither installed nor where it was; \
                 pass its file with {FONT}, or {FONT} auto for the default",
                quoted(&self.family),
                self.sha256.escape_debug().to_string()
            ),
        }
    }
}

/// The TrueType or OpenType font in a WOFF or WOFF2 file, or `None` if that file is damaged. Any other file is unchanged.
fn unpacked(bytes: Vec<u8>) -> Option<Vec<u8>> {
    match bytes.first_chunk() {
        Some(b"wOFF") => wuff::decompress_woff1(&bytes).ok(),
        Some(b"wOF2") => wuff::decompress_woff2(&bytes).ok(),
        _ => Some(bytes),
    }
}

fn family(info: &FaceInfo) -> &str {
    info.families.first().map_or("", |(name, _)| name)
}

fn load(info: &FaceInfo, installed: &Database) -> Option<Face> {
    installed
        .with_face_data(info.id, |data, index| Face::new(data.to_vec(), index))
        .flatten()
}

/// A sort key that puts upright faces of normal width first, and of those the nearest to `weight`.
fn style_rank(info: &FaceInfo, weight: f32) -> (bool, bool, u16) {
    (
        info.style != Style::Normal,
        info.stretch != Stretch::Normal,
        info.weight.0.abs_diff(weight as u16),
    )
}

/// The built-in and installed faces that match `name`. Installed faces that match by family or PostScript name come first.
fn faces_of(name: &str, world: &dyn World) -> impl Iterator<Item = Face> {
    let installed = std::iter::once_with(move || {
        let families =
            |info: &'_ FaceInfo| info.families.clone().into_iter().map(|(family, _)| family);
        let is_named = move |info: &FaceInfo| {
            families(info)
                .chain([info.post_script_name.clone()])
                .any(|other| is_same_name(&other, name))
        };
        // A full name begins with the family name, so only faces of such a family are worth opening.
        let may_match = |info: &&FaceInfo| {
            is_named(info)
                || families(info)
                    .any(|family| normalized_name(name).starts_with(&normalized_name(&family)))
        };
        let mut found: Vec<&FaceInfo> = world.fonts().faces().filter(may_match).collect();
        found.sort_by_key(|info| {
            (
                !is_named(info),
                style_rank(info, PREFERRED_WEIGHT),
                &info.post_script_name,
            )
        });
        found.into_iter().filter_map(move |info| {
            let face = load(info, world.fonts())?;
            face.matching_name(name).or(is_named(info).then_some(face))
        })
    });

    Face::all_built_in()
        .filter_map(move |face| face.matching_name(name))
        .chain(installed.flatten())
}

/// The face at `weight`. For a face with no weight axis, this is the installed face of the same family and style that is nearest in
/// weight.
pub fn at_weight(face: &Face, weight: f32, installed: &dyn World) -> Face {
    let varied = face.at_weight(weight);
    let Some((own_weight, is_upright, width)) =
        face.attributes().filter(|_| varied.weight.is_none())
    else {
        return varied;
    };
    let (name, weight_error) = (face.family(), |other: f32| (other - weight).abs() as u32);
    let closer_faces = installed.fonts().faces().filter(|info| {
        is_same_name(family(info), &name)
            && (info.style == Style::Normal) == is_upright
            && info.stretch.cmp(&Stretch::Normal) == width
            && weight_error(info.weight.0.into()) < weight_error(own_weight)
    });
    closer_faces
        .min_by_key(|info| (weight_error(info.weight.0.into()), &info.post_script_name))
        .and_then(|info| load(info, installed.fonts()))
        .unwrap_or(varied)
}

/// Fills the empty slots of `glyphs` from the installed fonts, trying the best match for Lexend first.
pub fn fill_glyphs_from_system(
    installed: &Database,
    weight: Option<f32>,
    language: Option<&Language>,
    clusters: &[&str],
    glyphs: &mut [Option<Glyph>],
) {
    let scripts: HashSet<Script> = clusters
        .iter()
        .filter_map(|cluster| cluster.chars().next())
        .map(|c| c.script())
        .collect();
    // The same ideograph is drawn differently in each region.
    let region = language
        .and_then(Language::cjk_region)
        .or_else(|| Language::shown_by(&clusters.concat())?.cjk_region())
        .unwrap_or(" SC");
    // Apple's Last Resort font is skipped because it draws every character as a box.
    let mut faces: Vec<&FaceInfo> = installed
        .faces()
        .filter(|info| !info.post_script_name.contains("LastResort"))
        .collect();
    faces.sort_by_cached_key(|info| {
        let name = family(info);
        let names_script = scripts
            .iter()
            .any(|script| name.ends_with(script.full_name()))
            || name.ends_with(region);
        (
            !name.starts_with("Noto Sans"),
            !name.contains("Sans"),
            name.contains("Mono"),
            !names_script,
            style_rank(info, weight.unwrap_or(PREFERRED_WEIGHT)),
            &info.post_script_name,
        )
    });
    for info in faces {
        let lacking = clusters
            .iter()
            .zip(&*glyphs)
            .filter(|(_, glyph)| glyph.is_none());
        let wanted: Vec<char> = lacking
            .filter_map(|(cluster, _)| cluster.chars().next())
            .collect();
        if wanted.is_empty() {
            return;
        }
        if installed.with_face_data(info.id, |data, index| maps_any(data, index, &wanted))
            == Some(true)
            && let Some(face) = load(info, installed)
        {
            // A variable font's own default may be its thinnest.
            Face {
                language: language.cloned(),
                ..face.at_weight(weight.unwrap_or(DEFAULT_WEIGHT))
            }
            .fill_glyphs(clusters, glyphs);
        }
    }
}
