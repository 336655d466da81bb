//! Scaling and centring glyphs to fit their cells.

use kurbo::{Affine, BezPath, Shape};
use unicode_properties::UnicodeEmoji;
use unicode_script::{Script, UnicodeScript};

use crate::base::setting_name::LETTER_SIZE;
use crate::text::{Case, Glyph};

/// The sizes of a style's letters, markers, bands and links, in pitches.
#[derive(Clone, Copy)]
pub struct CellMetrics {
    pub cap_height: f64,
    /// The maximum horizontal or vertical distance of ink from the cell's centre.
    pub half_extent: f64,
    /// The maximum distance of ink from the cell's centre in any direction.
    pub radius: f64,
    /// The radius of the disc and the ring that mark the ends.
    pub marker: f64,
    /// Half the width of the band under each word, or 0 for none.
    pub band: f64,
    /// The width of links, or 0 for none.
    pub line: f64,
    /// The share of its width, from 0 to 1, to which a letter may be condensed before it is scaled down.
    pub min_width_scale: f64,
}

impl CellMetrics {
    /// The half extent at which neighbouring letters almost touch, in pitches.
    pub const TOUCHING_HALF_EXTENT: f64 = 0.46;
    /// The share of their width to which large letters may be condensed, so that a W stays as tall as an I.
    const MIN_WIDTH_SCALE: f64 = 0.8;

    /// The metrics for a portrait, whose darkest letters must cover as much of their cells as possible.
    pub fn for_portrait(self) -> Self {
        Self {
            cap_height: 0.7,
            half_extent: if self.line > 0.0 {
                0.41
            } else {
                Self::TOUCHING_HALF_EXTENT
            },
            radius: 0.6,
            min_width_scale: Self::MIN_WIDTH_SCALE,
            ..self
        }
    }

    /// The metrics with letters `size` times as large. The size is limited, with a warning, to keep within `max_half_extent`.
    pub fn with_letter_size(
        self,
        size: f64,
        max_half_extent: f64,
        warnings: &mut Vec<String>,
    ) -> Self {
        if size == 1.0 {
            return self;
        }
        let max_scale = (max_half_extent / self.half_extent.max(self.band)).max(1.0);
        let largest = if self.band > 0.0 {
            max_scale
        } else {
            max_scale / Self::MIN_WIDTH_SCALE
        };
        warnings.extend(Self::size_limit_warning(size, largest));
        let (size, scaled) = (size.min(largest), self.scaled(size.min(max_scale)));
        Self {
            cap_height: self.cap_height * size,
            radius: if self.band > 0.0 {
                scaled.radius
            } else {
                self.radius * size
            },
            marker: scaled.marker.min(0.5),
            min_width_scale: (max_scale / size).min(1.0),
            ..scaled
        }
    }

    /// A warning if the requested letter `size` is over `largest`.
    pub fn size_limit_warning(size: f64, largest: f64) -> Option<String> {
        let largest = (100.0 * largest).floor() / 100.0;
        (size > largest + 0.01).then(|| {
            format!(
                "larger letters would touch, so {LETTER_SIZE} is held at {largest} in this \
                 layout and style"
            )
        })
    }

    pub fn scaled(self, by: f64) -> Self {
        let [cap_height, half_extent, radius, marker, band] = [
            self.cap_height,
            self.half_extent,
            self.radius,
            self.marker,
            self.band,
        ]
        .map(|size| size * by);
        Self {
            cap_height,
            half_extent,
            radius,
            marker,
            band,
            ..self
        }
    }

    /// The height of the centre of most letters above the baseline, in cap heights.
    pub fn center_height(case: Case) -> f64 {
        match case {
            Case::Upper => 0.5,
            Case::Keep => 0.43,
            Case::Lower => 0.39,
        }
    }

    /// The metrics for the first and the last letter, which must fit inside their markers.
    pub fn in_marker(self) -> Self {
        Self {
            radius: 0.78 * self.marker,
            ..self
        }
    }

    /// The cap height for a case, in pitches. Lower case is set larger, so that it looks as heavy as upper case.
    pub fn cap_height(&self, case: Case) -> f64 {
        self.cap_height
            * match case {
                Case::Upper => 1.0,
                Case::Keep => 1.04,
                Case::Lower => 1.08,
            }
    }

    /// Centres a glyph in its cell, and scales it down only if it does not fit.
    pub fn place(&self, cluster: &str, glyph: &Glyph, case: Case) -> SizedGlyph {
        let ink = glyph.path.bounding_box();
        let scale = self
            .cap_height(case)
            .min(2.0 * self.half_extent / ink.height().max(self.min_width_scale * ink.width()));
        let x_scale = if self.min_width_scale < 1.0 {
            scale.min(2.0 * self.half_extent / ink.width())
        } else {
            scale
        };
        // Glyphs share a baseline as long as they fit, so that a comma does not look like an apostrophe.
        let slack = (self.half_extent / scale - ink.height() / 2.0).max(0.0);
        let middle = if sits_on_baseline(cluster) {
            (-Self::center_height(case)).clamp(ink.center().y - slack, ink.center().y + slack)
        } else {
            ink.center().y
        };
        let path = Affine::scale_non_uniform(x_scale, scale)
            * Affine::translate((-ink.center().x, -middle))
            * &glyph.path;
        self.shrink_to_fit(SizedGlyph {
            text: cluster.to_owned(),
            outline: path,
            em: glyph.em * scale,
            weight: glyph.weight,
        })
    }

    /// Scales a glyph down if any of its ink is too far from the cell's centre.
    pub fn shrink_to_fit(&self, glyph: SizedGlyph) -> SizedGlyph {
        let (mut furthest, ink): (f64, _) = (0.0, glyph.outline.bounding_box());
        kurbo::flatten(&glyph.outline, 0.005, |element| {
            furthest = furthest.max(
                element
                    .end_point()
                    .map_or(0.0, |end| end.to_vec2().length()),
            )
        });
        let scale = (self.radius / furthest)
            .min(1.0)
            .min((self.half_extent + 1e-9) / ink.x1.max(-ink.x0));
        SizedGlyph {
            outline: Affine::scale(scale) * glyph.outline,
            em: glyph.em * scale,
            ..glyph
        }
    }
}

fn sits_on_baseline(cluster: &str) -> bool {
    use Script::{Armenian, Common, Cyrillic, Georgian, Greek, Hebrew, Latin, Thai};
    let is_emoji = |c: char| !c.is_ascii() && c.is_emoji_char_or_emoji_component();
    !cluster.chars().any(is_emoji)
        && cluster.starts_with(|c: char| {
            matches!(
                c.script(),
                Armenian | Common | Cyrillic | Georgian | Greek | Hebrew | Latin | Thai
            )
        })
}

/// A glyph at its final size, which may be placed many times.
#[derive(Clone)]
pub struct SizedGlyph {
    pub text: String,
    /// The outline relative to the letter's position, in pitches.
    pub outline: BezPath,
    /// The font size, in pitches.
    pub em: f64,
    pub weight: f32,
}
