//! Choosing a glyph for each cluster, and laying out short lines.

use kurbo::{Affine, BezPath};
use unicode_script::{Script, UnicodeScript};

use super::cells::{ORNAMENT, graphemes};
use super::face::{DEFAULT_CAP_HEIGHT, Glyph};
use super::{Face, Language, fallback, single_stroke};
use crate::base::curves::figure;
use crate::base::setting_name::{FONT, WEIGHT};
use crate::base::{Error, Result, counted, quoted};
use crate::input::{Reader, World};

#[derive(Clone)]
pub struct FontStack {
    pub world: &'static dyn World,
    /// The user's own font, which is tried first.
    pub face: Option<Face>,
    /// The font that a layout prefers to the bundled ones. Unlike the user's, it gives way to single strokes, and with no warning.
    pub layout_face: Option<Face>,
    /// The weight to draw every face at, or `None` to keep each face's own.
    pub weight: Option<f32>,
    pub language: Option<Language>,
    /// Whether to give centre lines for a pen wherever possible, instead of outlines to fill.
    pub single_stroke: bool,
    /// Whether [`ORNAMENT`] is drawn from a built-in outline, so that it needs no font.
    pub has_ornament: bool,
}

impl FontStack {
    pub fn new(world: &'static dyn World) -> Self {
        Self {
            world,
            weight: None,
            language: None,
            face: None,
            layout_face: None,
            single_stroke: false,
            has_ornament: false,
        }
    }

    /// A stack of only the bundled fonts.
    pub fn bundled() -> Self {
        Self::new(Reader::default().world)
    }

    /// A glyph for each cluster, from the first font that can draw the whole cluster.
    pub fn glyphs(&self, clusters: &[&str], warnings: &mut Vec<String>) -> Result<Vec<Glyph>> {
        const SPACE_ADVANCE: f64 = 0.42;
        let fontless_glyph = |path, advance| {
            Some(Glyph {
                path,
                advance,
                em: 1.0 / DEFAULT_CAP_HEIGHT,
                weight: 400.0,
                face: None,
            })
        };
        let built_in_glyph = |cluster: &&str| match *cluster {
            " " => fontless_glyph(BezPath::new(), SPACE_ADVANCE),
            ORNAMENT if self.has_ornament => fontless_glyph(
                figure("M.44-.84Q.5-.48.86-.42Q.5-.36.44 0Q.38-.36.02-.42Q.38-.48.44-.84Z"),
                0.88,
            ),
            _ => None,
        };
        let mut glyphs: Vec<Option<Glyph>> = clusters.iter().map(built_in_glyph).collect();
        let lacking = |glyphs: &[Option<Glyph>]| -> Vec<&str> {
            clusters
                .iter()
                .zip(glyphs)
                .filter(|(_, g)| g.is_none())
                .map(|(&c, _)| c)
                .collect()
        };

        if let Some(face) = &self.face {
            let weighted = |weight| fallback::at_weight(face, weight, self.world);
            self.in_language(self.weight.map_or(face.clone(), weighted))
                .fill_glyphs_for(self.single_stroke, clusters, &mut glyphs);
            if let lacked @ [_, ..] = &lacking(&glyphs)[..] {
                warnings.push(format!(
                    "the font {} lacks {}, so another font stands in",
                    quoted(&face.family()),
                    listed(lacked)
                ));
            }
        }
        if self.single_stroke {
            for (cluster, glyph) in clusters
                .iter()
                .zip(&mut glyphs)
                .filter(|(_, glyph)| glyph.is_none())
            {
                *glyph = single_stroke::glyph(cluster);
            }
            if let lacked @ [_, ..] = &lacking(&glyphs)[..] {
                warnings.push(format!(
                    "the single-stroke font lacks {}, so the pen traces an outline",
                    listed(lacked)
                ));
            }
        }
        // The emoji presentation selector asks for the emoji face, even if a text face has the character.
        let as_emoji: Vec<&str> = clusters
            .iter()
            .map(|&cluster| {
                if cluster.contains('\u{fe0f}') {
                    cluster
                } else {
                    ""
                }
            })
            .collect();
        if let Some(emoji) = Face::bundled()
            .last()
            .filter(|_| as_emoji.iter().any(|cluster| !cluster.is_empty()))
        {
            emoji.fill_glyphs(&as_emoji, &mut glyphs);
        }
        for face in self.layout_face.iter().cloned().chain(Face::bundled()) {
            if glyphs.iter().any(Option::is_none) {
                self.in_language(
                    self.weight
                        .map_or(face.clone(), |weight| face.at_weight(weight)),
                )
                .fill_glyphs(clusters, &mut glyphs);
            }
        }
        if glyphs.iter().any(Option::is_none) {
            fallback::fill_glyphs_from_system(
                self.world.fonts(),
                self.weight,
                self.language.as_ref(),
                clusters,
                &mut glyphs,
            );
        }
        match &lacking(&glyphs)[..] {
            [] => Ok(glyphs.into_iter().flatten().collect()),
            missing if self.world.can_install_fonts() => Err(no_font_has(missing)),
            missing => Err(Error::input(format!(
                "no built-in font has {}; give a {FONT} that has, or take them out of the text",
                listed(missing)
            ))),
        }
    }

    fn in_language(&self, face: Face) -> Face {
        Face {
            language: self.language.clone(),
            ..face
        }
    }

    /// A warning if the font of any cluster cannot come near the requested weight.
    pub fn weight_warning(&self, clusters: &[&str]) -> Result<Option<String>> {
        const WEIGHT_TOLERANCE: f32 = 50.0;
        let Some(weight) = self.weight else {
            return Ok(None);
        };
        let glyphs = self.glyphs(clusters, &mut Vec::new())?;
        Ok(glyphs.iter().find_map(|glyph| {
            let family = glyph
                .face
                .as_ref()
                .filter(|_| (glyph.weight - weight).abs() > WEIGHT_TOLERANCE)?
                .family();
            Some(format!(
                "the font {} comes no nearer to {WEIGHT} {weight} than {}; use a variable {FONT}",
                quoted(&family),
                glyph.weight
            ))
        }))
    }

    /// Lays out one line as a single outline, with `tracking` cap heights added between letters that do not join.
    pub fn line(&self, text: &str, tracking: f64) -> Result<Glyph> {
        let mut line = Glyph {
            advance: -tracking,
            ..Glyph::default()
        };
        let pieces = in_visual_order(text);
        for glyph in self.glyphs(
            &pieces.iter().map(String::as_str).collect::<Vec<_>>(),
            &mut Vec::new(),
        )? {
            line.path
                .extend(Affine::translate((line.advance + tracking, 0.0)) * glyph.path);
            line.advance += glyph.advance + tracking;
        }
        Ok(line)
    }
}

/// Splits a line into the pieces that are shaped together, ordered from left to right.
pub(super) fn in_visual_order(text: &str) -> Vec<String> {
    let joins = |c: char| join_height(c).is_some();
    let (levels, runs) =
        unicode_bidi::ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let mut pieces = Vec::new();
    for run in runs {
        let (first, mut at, mut joining) = (pieces.len(), run.start, None);
        for cluster in graphemes(&text[run.clone()]) {
            let word = joining.filter(|_| cluster.starts_with(joins));
            pieces.truncate(pieces.len() - usize::from(word.is_some()));
            let from = word.unwrap_or(at);
            at += cluster.len();
            pieces.push(if levels[run.start].is_rtl() {
                mirrored(&text[from..at])
            } else {
                text[from..at].to_owned()
            });
            joining = cluster.starts_with(joins).then_some(from);
        }
        if levels[run.start].is_rtl() {
            pieces[first..].reverse();
        }
    }
    pieces
}

/// A cluster as it is drawn in right-to-left text, where a bracket faces the other way. A cluster with a right-to-left
/// letter is unchanged, because the shaper mirrors that itself.
pub fn mirrored(cluster: &str) -> String {
    let is_for_shaper = super::is_leftwards(cluster.chars()) == Some(true);
    cluster
        .chars()
        .map(|c| {
            unicode_bidi_mirroring::get_mirrored(c)
                .filter(|_| !is_for_shaper)
                .unwrap_or(c)
        })
        .collect()
}

/// Whether most of the letters at a text's start are of a script whose letters join.
pub fn is_mostly_joined(text: &str) -> bool {
    const SAMPLED_CHARACTERS: usize = 2000;
    let letters = text
        .chars()
        .take(SAMPLED_CHARACTERS)
        .filter(|c| c.is_alphabetic());
    let (all, joined) = letters.fold((0, 0), |(all, joined), c| {
        (
            all + 1,
            joined + usize::from(!c.is_ascii() && join_height(c).is_some()),
        )
    });
    2 * joined > all
}

fn listed(clusters: &[&str]) -> String {
    const MAX_LISTED: usize = 8;
    let name = |cluster: &&str| {
        let points: Vec<String> = cluster
            .chars()
            .map(|c| format!("U+{:04X}", c as u32))
            .collect();
        format!("{} ({})", quoted(cluster), points.join(" "))
    };
    let named: Vec<String> = clusters.iter().take(MAX_LISTED).map(name).collect();
    let more = clusters.len().saturating_sub(MAX_LISTED);
    named.join(", ")
        + &if more > 0 {
            format!(" and {}", counted(more, "other"))
        } else {
            String::new()
        }
}

fn no_font_has(clusters: &[&str]) -> Error {
    use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
    use unicode_script::Script::{Common, Han, Hangul, Hiragana, Inherited, Katakana, Unknown};
    let first = clusters[0].chars().next().unwrap_or_default();
    if first.general_category() == GeneralCategory::PrivateUse {
        return Error::input(format!(
            "{} is in Unicode's private area, as are Word's bullets and the symbols of icon fonts; \
             type an ordinary character such as • in its place, or pass the font that it was made for with {FONT}",
            listed(&clusters[..1])
        ));
    }
    let font = match first.script() {
        Han if first > '\u{ffff}' => {
            "a font of rare ideographs, such as Hanazono (on Debian, fonts-hanazono)".to_owned()
        }
        Han | Hangul | Hiragana | Katakana => {
            "Noto Sans CJK (on Debian, fonts-noto-cjk)".to_owned()
        }
        Common | Inherited | Unknown => {
            "a font that has them, such as Noto Sans Symbols (on Debian, fonts-noto-core)"
                .to_owned()
        }
        script => format!(
            "Noto Sans {} (on Debian, fonts-noto-core)",
            script.full_name().replace('_', " ")
        ),
    };
    Error::input(format!(
        "no font has {}; install {font}, pass a font file with {FONT}, or take them out of the text",
        listed(clusters)
    ))
}

/// The height at which the letters of a character's script join, in cap heights with y downwards. `None` if they do not join.
pub(super) fn join_height(c: char) -> Option<f64> {
    match c.script() {
        Script::Arabic | Script::Nko | Script::Syriac => Some(-0.06),
        Script::Bengali | Script::Devanagari | Script::Gurmukhi => Some(-0.84),
        _ => None,
    }
}
