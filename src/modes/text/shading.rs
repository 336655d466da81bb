//! Shading a typeset from a photo, or only colouring it from a logo:
//! each letter and link gets the weight, size and colour that match the picture.

use std::io;

use kurbo::{Affine, Diagonal2, Join, Point, Shape, Vec2};

use super::metrics::SizedGlyph;
use super::options::ColorBy;
use super::settings::TextSettings;
use super::typeset::{Letter, Link, SearchFrame, Typeset, Word, WordPlacement};
use super::word_colors::WordColors;
use crate::base::{Cell, JsonObjectWriter, Result, curves, parallel};
use crate::draw::{DrawContext, InkSample, ToneTarget};
use crate::scene::Color;

/// The number of shades of each glyph. Shade 0 is the heaviest.
const SHADES: usize = 20;
/// In dense rows, the shares of the way from the darkest shade to the lightest at which the font's heaviest and its
/// lightest weight are reached.
const DENSE_WEIGHT_RANGE: [f64; 2] = [0.16, 0.8];
/// How far the outline of the darkest shade in dense rows is moved outwards, in ems.
const MAX_EMBOLDENING: f64 = 0.034;
/// The colour strength of the lightest shade in dense rows, in a variable font and in one with a single weight.
const MIN_DENSE_STRENGTHS: [f64; 2] = [0.48, 0.24];
/// The share of that fading that remains where the picture's own colours are dim enough already.
const COLORED_FADING: f64 = 0.25;
/// The colour strength of the links between dense rows, which must not show as stripes.
const DENSE_LINK_STRENGTH: f64 = 0.3;
/// The font weight of the lightest shade. Lighter text would be illegible.
const MIN_WEIGHT: f32 = 200.0;
/// The size of the lightest shade relative to the heaviest, in a variable font. Smaller text would be illegible.
const MIN_SCALE: f64 = 0.74;
/// The relative size of the lightest shade in a font with one weight, which must vary its size more instead.
const MIN_SCALE_FIXED_WEIGHT: f64 = 0.62;
/// The relative size of the lightest shade in a plot, where only the size can vary.
const MIN_SCALE_PLOTTED: f64 = 0.36;
/// The same in plotted rows, whose darker letters are also drawn more than once.
const MIN_SCALE_PLOTTED_ROWS: f64 = 0.5;
/// Each further pass of the pen over a letter in rows: the lightness up to which it is made, and its offset in pen widths.
const PEN_PASSES: [(f64, (f64, f64)); 2] = [(0.5, (0.75, 0.4)), (0.2, (-0.75, -0.4))];
/// The colour strength of the lightest shade in a font with one weight, from 0 to 1.
const MIN_STRENGTH: f64 = 0.42;
/// The ink coverage of the darkest tone, relative to the average coverage at the heaviest shade. Text covers so little
/// of the page that this is over 1, which only whole words can reach. The second number is for dense rows.
const DARKEST_COVERAGE: [f64; 2] = [1.2, 1.06];
/// The widths of the lightest and the heaviest link, relative to the default.
const LINK_WIDTHS: [f64; 2] = [0.4, 2.0];
/// The distance between ink samples along a link, in pitches.
const LINK_STEP: f64 = 0.3;
/// The colour strength of the arrow before a letter of the lightest shade, from 0 to 1.
const MIN_ARROW_STRENGTH: f64 = 0.3;

/// The points at which a link's ink is sampled.
fn sample_points(link: &Link) -> Vec<Point> {
    curves::resampled(&link.curve.points(0.01), LINK_STEP)
}

/// Wraps a layout's placement, and applies shades and colours to the words that it returns.
struct ShadedPlacement {
    unshaded: Box<dyn WordPlacement>,
    tone_target: ToneTarget,
    context: DrawContext,
    /// The number of glyphs in one shade.
    glyphs_per_shade: usize,
    /// The colour strength of each glyph of each shade, from 0 to 1.
    strengths: Vec<f64>,
    /// The shade of each letter, by cell index.
    letters: Vec<u8>,
    /// The shade of the link after each word.
    links: Vec<u8>,
    is_dense: bool,
    /// The colour of each word, or `None` if the word takes its colours from the picture.
    colors: Vec<Option<Color>>,
    /// The highlight colour. Links do not use it, because a long link would spread it over the picture.
    highlight_color: Option<Color>,
}

fn lerp_by_shade(heaviest: f64, lightest: f64, shade: usize) -> f64 {
    heaviest + (lightest - heaviest) * shade as f64 / (SHADES - 1) as f64
}

/// The glyphs of every shade from the heaviest on, each with its colour strength.
fn shaded_glyphs(
    typeset: &Typeset,
    settings: &TextSettings,
    context: &DrawContext,
    is_dense: bool,
    is_colored: bool,
) -> Result<Vec<(SizedGlyph, f64)>> {
    let [variable_fading, fixed_fading] = MIN_DENSE_STRENGTHS.map(|strength| 1.0 - strength);
    let variable_fading = variable_fading * if is_colored { COLORED_FADING } else { 1.0 };
    let build_glyphs = |shade: usize| {
        let lightness = shade as f64 / (SHADES - 1) as f64;
        // In dense rows the darkest shades are bolder than any weight, and the lightest are fainter than the lightest weight.
        let [boldest, lightest] = if is_dense {
            DENSE_WEIGHT_RANGE
        } else {
            [0.0, 1.0]
        };
        let thinness = ((lightness - boldest) / (lightest - boldest)).clamp(0.0, 1.0) as f32;
        let weight = settings
            .weight
            .map(|heaviest| (heaviest + (MIN_WEIGHT.min(heaviest) - heaviest) * thinness).round());
        let reshaped = (weight != settings.weight)
            .then(|| {
                typeset.placement.glyphs_for(
                    typeset,
                    &TextSettings {
                        weight,
                        ..settings.clone()
                    },
                )
            })
            .transpose()?;
        // A font may shape words into different glyphs at another weight. The shade then keeps the heaviest glyphs.
        let sized_glyphs = reshaped
            .filter(|glyphs| glyphs.len() == typeset.sized_glyphs.len())
            .unwrap_or_else(|| typeset.sized_glyphs.clone());
        let shaded = |(mut glyph, heaviest): (SizedGlyph, &SizedGlyph)| {
            let is_pen = context.medium.is_pen();
            let (size, strength) = match (glyph.weight == heaviest.weight, is_dense) {
                (_, true) if is_pen => (lerp_by_shade(1.0, MIN_SCALE_PLOTTED_ROWS, shade), 1.0),
                _ if is_pen => (lerp_by_shade(1.0, MIN_SCALE_PLOTTED, shade), 1.0),
                (true, true) => (
                    1.0,
                    1.0 - fixed_fading * ((lightness - boldest) / (1.0 - boldest)).max(0.0),
                ),
                (false, true) => (
                    1.0,
                    1.0 - variable_fading * ((lightness - lightest) / (1.0 - lightest)).max(0.0),
                ),
                (true, false) => (
                    lerp_by_shade(1.0, MIN_SCALE_FIXED_WEIGHT, shade),
                    lerp_by_shade(1.0, MIN_STRENGTH, shade),
                ),
                (false, false) => (lerp_by_shade(1.0, MIN_SCALE, shade), 1.0),
            };
            if lightness < boldest && !is_pen {
                let growth = MAX_EMBOLDENING * glyph.em * (1.0 - lightness / boldest);
                glyph.outline = kurbo::expand_path(
                    &glyph.outline,
                    Diagonal2::new(growth, growth / 2.0),
                    Join::Miter,
                    2.0,
                    0.01,
                );
            }
            let mut outline = Affine::scale(size) * glyph.outline;
            if let Some(pen) = context
                .medium
                .line_width(context.page)
                .filter(|_| is_dense && settings.font.is_none())
            {
                let passes = PEN_PASSES.iter().filter(|&&(up_to, _)| lightness < up_to);
                let offsets = passes.map(|&(_, offset)| {
                    Affine::translate(Vec2::from(offset) * pen / typeset.pitch)
                });
                outline.extend(
                    offsets
                        .flat_map(|offset| offset * &outline)
                        .collect::<Vec<_>>(),
                );
            }
            (
                SizedGlyph {
                    outline,
                    em: size * glyph.em,
                    ..glyph
                },
                strength,
            )
        };
        Ok(sized_glyphs
            .into_iter()
            .zip(&typeset.sized_glyphs)
            .map(shaded)
            .collect())
    };
    let shades: Vec<Vec<_>> = parallel::try_map(SHADES, build_glyphs)?;
    Ok(shades.concat())
}

pub fn shaded(
    mut typeset: Typeset,
    settings: &TextSettings,
    tone_target: ToneTarget,
    is_dense: bool,
    coloring: &WordColors,
    context: &DrawContext,
) -> Result<Typeset> {
    let own = |&color: &u16| {
        (coloring.options.by != ColorBy::Picture || coloring.highlight_index == Some(color))
            .then(|| coloring.colors[usize::from(color)])
    };
    let (glyphs_per_shade, colors): (_, Vec<_>) = (
        typeset.sized_glyphs.len(),
        coloring.word_colors.iter().map(own).collect(),
    );
    let (mut strengths, mut letters, mut links) = (
        vec![1.0; glyphs_per_shade],
        vec![0; typeset.cells.len()],
        Vec::new(),
    );
    if tone_target.tones.is_some() {
        (typeset.sized_glyphs, strengths) = shaded_glyphs(
            &typeset,
            settings,
            context,
            is_dense,
            coloring.options.by == ColorBy::Picture,
        )?
        .into_iter()
        .unzip();
        (letters, links) = choose_shades(
            &typeset,
            &tone_target,
            &strengths,
            &colors,
            context,
            is_dense,
        );
        for word in (0..typeset.starts.len())
            .filter(|&word| coloring.highlight_index == Some(coloring.word_colors[word]))
        {
            letters[typeset.span(word)].iter_mut().for_each(|shade| {
                *shade = if is_dense {
                    SHADES as u8 / 5
                } else {
                    (*shade).min(SHADES as u8 / 2)
                }
            });
        }
    }
    let placement = Box::new(ShadedPlacement {
        unshaded: typeset.placement,
        tone_target,
        context: context.clone(),
        glyphs_per_shade,
        strengths,
        letters,
        links,
        is_dense,
        colors,
        highlight_color: coloring
            .highlight_index
            .map(|highlight_index| coloring.colors[usize::from(highlight_index)]),
    });
    Ok(Typeset {
        placement,
        ..typeset
    })
}

/// Chooses the shade of each letter, by cell index, and the shade of each link.
fn choose_shades(
    typeset: &Typeset,
    tone_target: &ToneTarget,
    strengths: &[f64],
    colors: &[Option<Color>],
    context: &DrawContext,
    is_dense: bool,
) -> (Vec<u8>, Vec<u8>) {
    let (pen, pitch) = (context.medium.line_width(context.page), typeset.pitch);
    let ink = |(glyph, strength): (&SizedGlyph, &f64)| {
        pen.map_or_else(
            || glyph.outline.area().abs() * pitch * pitch * strength,
            |pen| glyph.outline.perimeter(0.01) * pitch * pen,
        )
    };
    let inks: Vec<f64> = typeset
        .sized_glyphs
        .iter()
        .zip(strengths)
        .map(ink)
        .collect();
    let shades = |glyph_index: u32| {
        inks[glyph_index as usize..]
            .iter()
            .step_by(typeset.sized_glyphs.len() / SHADES)
    };

    // A word yields the cell index and glyph index of each letter, and the ink samples of its letters and then its link.
    let sample_word = |index: usize| {
        let Word { letters, link, .. } = typeset.word(index);
        let contrast = colors[index].map_or(1.0, |color| {
            (color.luma() - context.background.luma()).abs()
        });
        let sample = |at: Point, [least, most]: [f64; 2], scale: f64| InkSample {
            at,
            least: contrast * scale * least,
            most: contrast * scale * most,
        };
        let sample_letter = |letter: &Letter| {
            let area = letter
                .warp
                .map_or(1.0, |warp| warp.scale_x * warp.scale_y());
            let range = [
                shades(letter.glyph_index).copied().last().unwrap_or(0.0),
                inks[letter.glyph_index as usize],
            ];
            // A pen's ink goes with a letter's size, and not with its area.
            sample(
                letter.at,
                range,
                if pen.is_some() { area.sqrt() } else { area },
            )
        };
        let mut samples: Vec<InkSample> = letters.iter().map(sample_letter).collect();
        if let Some(link) = link.filter(|_| typeset.metrics.line > 0.0 && !is_dense) {
            let widths = LINK_WIDTHS
                .map(|weight| pen.unwrap_or(weight * link.weight * typeset.metrics.line * pitch));
            samples.extend(
                sample_points(&link).into_iter().map(|point| {
                    sample(link.at + point.to_vec2() * pitch, widths, LINK_STEP * pitch)
                }),
            );
        }
        (
            letters
                .iter()
                .map(|letter| (letter.cell_index, letter.glyph_index))
                .collect::<Vec<_>>(),
            samples,
        )
    };
    let (words, samples): (Vec<_>, Vec<_>) = parallel::map(typeset.starts.len(), sample_word)
        .into_iter()
        .unzip();
    let mut weights = tone_target
        .calibrate(
            &samples.concat(),
            pitch,
            DARKEST_COVERAGE[usize::from(is_dense)],
        )
        .into_iter();

    let (mut letters, mut links) = (vec![0; typeset.cells.len()], Vec::new());
    for (word, samples) in words.into_iter().zip(samples) {
        let link_samples = samples.len() - word.len();
        for ((cell_index, glyph_index), weight) in word.into_iter().zip(weights.by_ref()) {
            let least = shades(glyph_index).copied().last().unwrap_or(0.0);
            let wanted = least + weight * (inks[glyph_index as usize] - least);
            let nearest = shades(glyph_index)
                .map(|ink| (ink - wanted).abs())
                .zip(0..)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            letters[cell_index] = nearest.map_or(0, |(_, shade)| shade);
        }
        let weight = weights.by_ref().take(link_samples).sum::<f64>() / link_samples.max(1) as f64;
        links.push(((1.0 - weight) * (SHADES - 1) as f64).round() as u8);
    }
    (letters, links)
}

impl ShadedPlacement {
    fn color(&self, word: usize, at: Point) -> Color {
        self.colors[word].unwrap_or_else(|| self.tone_target.color(at, &self.context))
    }

    fn shade<'a>(&'a self, mut word: Word<'a>, index: usize, pitch: f64) -> Word<'a> {
        for letter in &mut word.letters {
            let (shade, color) = (
                usize::from(self.letters[letter.cell_index]),
                self.color(index, letter.at),
            );
            letter.glyph_index += (shade * self.glyphs_per_shade) as u32;
            letter.tints = Some(
                [
                    self.strengths[letter.glyph_index as usize],
                    if letter.arrow.is_some() || self.is_dense {
                        lerp_by_shade(1.0, MIN_ARROW_STRENGTH, shade)
                    } else {
                        1.0
                    },
                ]
                .map(|strength| {
                    if strength < 1.0 {
                        self.context.dimmed(color, strength)
                    } else {
                        color
                    }
                }),
            );
        }
        if let Some(link) = &mut word.link {
            if let Some(&shade) = self.links.get(index).filter(|_| !self.is_dense) {
                link.weight *= lerp_by_shade(LINK_WIDTHS[1], LINK_WIDTHS[0], shade.into());
                link.shape_id = link
                    .shape_id
                    .map(|shape_id| shape_id * SHADES + usize::from(shade));
            }
            let (from, to) = link.curve.ends();
            let [from, to] = [(index, from), (index + 1, to)]
                .map(|(word, end)| self.color(word, link.at + end.to_vec2() * pitch));
            link.tints = Some([(from, to), (to, from)].map(|(own, other)| {
                let color = if Some(own) == self.highlight_color {
                    other
                } else {
                    own
                };
                if self.is_dense && !self.links.is_empty() {
                    self.context.dimmed(color, DENSE_LINK_STRENGTH)
                } else {
                    color
                }
            }));
        }
        word
    }
}

impl WordPlacement for ShadedPlacement {
    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_> {
        self.shade(self.unshaded.word(typeset, index), index, typeset.pitch)
    }

    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>> {
        self.unshaded.glyphs_for(typeset, settings)
    }

    fn covered_cells(&self, typeset: &Typeset, index: usize, covered_cells: &mut Vec<Cell>) {
        self.unshaded.covered_cells(typeset, index, covered_cells);
    }

    fn search<'a>(&'a self, typeset: &'a Typeset, t: f64) -> (Option<SearchFrame<'a>>, f64) {
        let (frame, t) = self.unshaded.search(typeset, t);
        let shaded = |frame: SearchFrame<'a>| SearchFrame {
            word: Box::new(move |index| self.shade((frame.word)(index), index, typeset.pitch)),
            ..frame
        };
        (frame.map(shaded), t)
    }

    fn data(
        &self,
        typeset: &Typeset,
        colors: &mut dyn Iterator<Item = &str>,
        fields: &mut JsonObjectWriter,
    ) -> io::Result<()> {
        self.unshaded.data(typeset, colors, fields)
    }
}
