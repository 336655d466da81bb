//! Sizing letters to stand in cells.

use kurbo::{Affine, BezPath, Shape};
use unicode_properties::UnicodeEmoji;
use unicode_script::{Script, UnicodeScript};

use crate::base::setting_name::LETTER_SIZE;
use crate::text::{Case, Glyph};

/// The room that a style leaves for letters, in pitches.
#[derive(Clone, Copy)]
pub struct CellMetrics {
    pub cap_height: f64,
    /// No ink is further than this from the centre, across or down.
    pub reach: f64,
    /// Nor further than this in any direction.
    pub radius: f64,
    /// The radius of the disc and the ring that mark the ends.
    pub marker: f64,
    /// Half the width of the band under each word, or 0 for none.
    pub band: f64,
    /// The width of links, or 0 for none.
    pub line: f64,
    /// The share of its width that a letter may be squeezed to before it is made smaller.
    pub narrowest: f64,
}

impl CellMetrics {
    /// The reach at which neighbours all but touch.
    pub const TOUCHING: f64 = 0.46;
    /// Large letters are squeezed this far, so that a W is as tall as an I.
    const NARROWEST: f64 = 0.8;

    /// For a portrait, whose darkest letters have to ink as much of their cells as they can.
    pub fn close(self) -> Self {
        Self {
            cap_height: 0.7,
            reach: if self.line > 0.0 {
                0.41
            } else {
                Self::TOUCHING
            },
            radius: 0.6,
            narrowest: Self::NARROWEST,
            ..self
        }
    }

    /// With letters `size` times as large, or as large as can be without passing `most_reach`.
    pub fn lettered(self, size: f64, most_reach: f64, warnings: &mut Vec<String>) -> Self {
        if size == 1.0 {
            return self;
        }
        let room = (most_reach / self.reach.max(self.band)).max(1.0);
        let largest = if self.band > 0.0 {
            room
        } else {
            room / Self::NARROWEST
        };
        warnings.extend(Self::held_back(size, largest));
        let (size, around) = (size.min(largest), self.scaled(size.min(room)));
        Self {
            cap_height: self.cap_height * size,
            radius: if self.band > 0.0 {
                around.radius
            } else {
                self.radius * size
            },
            marker: around.marker.min(0.5),
            narrowest: (room / size).min(1.0),
            ..around
        }
    }

    /// A warning, if letters cannot have the size that is asked for.
    pub fn held_back(size: f64, largest: f64) -> Option<String> {
        let largest = (100.0 * largest).floor() / 100.0;
        (size > largest + 0.01).then(|| format!("larger letters would touch, so {LETTER_SIZE} is held at {largest} in this layout and style"))
    }

    pub fn scaled(self, by: f64) -> Self {
        let [cap_height, reach, radius, marker, band] = [
            self.cap_height,
            self.reach,
            self.radius,
            self.marker,
            self.band,
        ]
        .map(|size| size * by);
        Self {
            cap_height,
            reach,
            radius,
            marker,
            band,
            ..self
        }
    }

    /// How far above the baseline the middle of most letters is, in capital heights.
    pub fn waist(case: Case) -> f64 {
        match case {
            Case::Upper => 0.5,
            Case::Keep => 0.43,
            Case::Lower => 0.39,
        }
    }

    /// For the first and the last letter, which stand inside their markers.
    pub fn in_marker(self) -> Self {
        Self {
            radius: 0.78 * self.marker,
            ..self
        }
    }

    /// Small letters need more size to carry the same weight.
    pub fn cap_height(&self, case: Case) -> f64 {
        self.cap_height
            * match case {
                Case::Upper => 1.0,
                Case::Keep => 1.04,
                Case::Lower => 1.08,
            }
    }

    /// The glyph centred in its cell, and made smaller only if it has to be.
    pub fn place(&self, cluster: &str, glyph: &Glyph, case: Case) -> SizedGlyph {
        let ink = glyph.path.bounding_box();
        let scale = self
            .cap_height(case)
            .min(2.0 * self.reach / ink.height().max(self.narrowest * ink.width()));
        let across = if self.narrowest < 1.0 {
            scale.min(2.0 * self.reach / ink.width())
        } else {
            scale
        };
        // Letters share a baseline as long as they fit, so that a comma is not an apostrophe.
        let slack = (self.reach / scale - ink.height() / 2.0).max(0.0);
        let middle = if sits_on_baseline(cluster) {
            (-Self::waist(case)).clamp(ink.center().y - slack, ink.center().y + slack)
        } else {
            ink.center().y
        };
        let path = Affine::scale_non_uniform(across, scale)
            * Affine::translate((-ink.center().x, -middle))
            * &glyph.path;
        self.confine(SizedGlyph {
            text: cluster.to_owned(),
            outline: path,
            em: glyph.em * scale,
            weight: glyph.weight,
        })
    }

    /// Makes a sort smaller if any of it is too far from the centre.
    pub fn confine(&self, glyph_index: SizedGlyph) -> SizedGlyph {
        let (mut furthest, ink): (f64, _) = (0.0, glyph_index.outline.bounding_box());
        kurbo::flatten(&glyph_index.outline, 0.005, |element| {
            furthest = furthest.max(
                element
                    .end_point()
                    .map_or(0.0, |end| end.to_vec2().length()),
            )
        });
        let shrunk = (self.radius / furthest)
            .min(1.0)
            .min((self.reach + 1e-9) / ink.x1.max(-ink.x0));
        SizedGlyph {
            outline: Affine::scale(shrunk) * glyph_index.outline,
            em: glyph_index.em * shrunk,
            ..glyph_index
        }
    }
}

fn sits_on_baseline(cluster: &str) -> bool {
    use Script::{Armenian, Common, Cyrillic, Georgian, Greek, Hebrew, Latin, Thai};
    let is_picture = |c: char| !c.is_ascii() && c.is_emoji_char_or_emoji_component();
    !cluster.chars().any(is_picture)
        && cluster.starts_with(|c: char| {
            matches!(
                c.script(),
                Armenian | Common | Cyrillic | Georgian | Greek | Hebrew | Latin | Thai
            )
        })
}

/// One piece of type, which may be placed many times.
#[derive(Clone)]
pub struct SizedGlyph {
    pub text: String,
    pub outline: BezPath,
    pub em: f64,
    pub weight: f32,
}
