//! Letters as centre lines for a pen plotter, from the NewStroke font.

use kurbo::{Affine, BezPath, Point, Shape, Vec2};
use unicode_normalization::{UnicodeNormalization, char::canonical_combining_class};
use unicode_script::{Script, UnicodeScript};
use vector_text_core::Renderer;
use vector_text_newstroke::NewstrokeRenderer;

use super::Glyph;
use super::face::DEFAULT_CAP_HEIGHT;

/// The code point at which the font's table ends. The crate indexes the table without a bounds check.
const TABLE_END: u32 = 0x27ff;
/// The font draws curves as short segments. A segment longer than this, in font units, is meant to be straight.
const LONGEST_CHORD: f64 = 6.5;

/// Accents as SVG paths in font units, with the origin at the point where the accent meets its letter.
const ACCENTS: [(char, &str); 15] = [
    ('\u{300}', "M1.5-2.5L-1.5-5.5"),
    ('\u{301}', "M-1.5-2.5L1.5-5.5"),
    ('\u{302}', "M-4-2.5L0-5.5L4-2.5"),
    ('\u{303}', "M-4.5-3C-2.5-8 2.5 0 4.5-5"),
    ('\u{304}', "M-4-3.5H4"),
    ('\u{306}', "M-4-5.5Q0-0.5 4-5.5"),
    ('\u{307}', "M0-3V-4"),
    ('\u{308}', "M-3.5-3V-4M3.5-3V-4"),
    ('\u{309}', "M-2-6C2-8.5 3.5-4.5 0-3.5V-2"),
    ('\u{30c}', "M-4-5.5L0-2.5L4-5.5"),
    ('\u{313}', "M0.5-6Q1-3.5-1-2.5"),
    ('\u{314}', "M-0.5-6Q-1-3.5 1-2.5"),
    ('\u{31b}', "M0 3Q3.5 2 3-2"),
    ('\u{323}', "M0 3V4"),
    ('\u{327}', "M0.5 2.5L-1 6"),
];

/// The character's strokes from the font, or `None` if the crate lacks the character or is known to garble it.
fn precomposed(character: char) -> Option<BezPath> {
    let character = match character {
        '‘' => '\'',
        '“' => '"',
        other => other,
    };
    // The crate misplaces the parts of fractions and superscripts, and all but the commonest accents.
    let letter = character.to_string();
    let is_garbled = if letter.nfd().count() > 1 {
        letter.nfd().count() > 2 || matches!(character, 'ģ' | '\u{180}'..='\u{217}' | '\u{1e00}'..)
    } else {
        !letter.nfkd().eq(letter.nfd()) && character != 'µ'
    };
    let path = Some(character)
        .filter(|&c| (c as u32) < TABLE_END && !is_garbled)
        .map(strokes)
        .filter(|path| !path.is_empty())?;
    // The crate makes these letters by rotating others, which leaves them below the baseline.
    let baseline_error = if "ЭэƏəӘә".contains(character) {
        path.bounding_box().y1 - strokes('H').bounding_box().y1
    } else {
        0.0
    };
    Some(Affine::translate((0.0, -baseline_error)) * path)
}

/// The cluster's base letter with its accents added one by one.
fn composed(cluster: &str) -> Option<BezPath> {
    let mut parts = cluster.nfd();
    let letter = parts.next()?;
    const COMBINING_CLASS_ABOVE: u8 = 230;
    let is_accented_above = cluster
        .nfd()
        .any(|part| canonical_combining_class(part) == COMBINING_CLASS_ABOVE);
    let mut path = precomposed(if letter == 'i' && is_accented_above {
        'ı'
    } else {
        letter
    })?;
    let bare = path.bounding_box();
    for part in parts {
        let accent = BezPath::from_svg(ACCENTS.iter().find(|accent| accent.0 == part)?.1).ok()?;
        let ink = path.bounding_box();
        let at = match part {
            '\u{323}' | '\u{327}' => (bare.center().x, ink.y1),
            '\u{31b}' => (bare.x1 - 0.5, bare.y0),
            // A Greek capital has its accent before it.
            _ if letter.is_uppercase() && letter.script() == Script::Greek => {
                (ink.x0 - 3.0, bare.y0 + 5.5)
            }
            _ => (bare.center().x, ink.y0),
        };
        path.extend(Affine::translate(at) * accent);
    }
    Some(path)
}

pub fn glyph(cluster: &str) -> Option<Glyph> {
    let path = cluster
        .parse()
        .ok()
        .and_then(precomposed)
        .or_else(|| composed(cluster))?;
    let capital = strokes('H').bounding_box();
    let ink = path.bounding_box();
    let scale = 1.0 / capital.height();
    let bearing = 3.0;
    Some(Glyph {
        path: Affine::scale(scale) * Affine::translate((bearing - ink.x0, -capital.y1)) * path,
        advance: (ink.width() + 2.0 * bearing) * scale,
        em: 1.0 / DEFAULT_CAP_HEIGHT,
        weight: skrifa::attribute::Weight::NORMAL.value(),
        face: None,
    })
}

fn strokes(character: char) -> BezPath {
    let points = NewstrokeRenderer::render_text(&character.to_string(), ());
    let mut path = BezPath::new();
    for stroke in points.chunk_by(|_, next| next.pen) {
        let mut stroke: Vec<Point> = stroke
            .iter()
            .map(|point| Point::new(point.x.into(), point.y.into()))
            .collect();
        stroke.dedup();
        if stroke.len() > 1 {
            add_rounded(&mut path, &stroke);
        }
    }
    path
}

/// Adds a stroke with its gentle corners made into curves, so that large letters do not look faceted.
fn add_rounded(path: &mut BezPath, stroke: &[Point]) {
    path.move_to(stroke[0]);
    for corner in stroke.windows(3) {
        let (before, after): (Vec2, Vec2) = (corner[1] - corner[0], corner[2] - corner[1]);
        let shorter = before.length().min(after.length());
        if before.normalize().dot(after.normalize()) > 0.55 && shorter <= LONGEST_CHORD {
            let corner_offset = |side: Vec2| side.normalize() * (side.length() / 2.0).min(shorter);
            path.line_to(corner[1] - corner_offset(before));
            path.quad_to(corner[1], corner[1] + corner_offset(after));
        } else {
            path.line_to(corner[1]);
        }
    }
    path.line_to(stroke[stroke.len() - 1]);
}
