//! Shading a typeset from a photo, or only colouring it from a logo:
//! each letter and link gets the weight, size and colour that match the picture.

use std::io;

use kurbo::{Affine, Point, Shape};

use super::metrics::SizedGlyph;
use super::options::ColorBy;
use super::settings::TextSettings;
use super::typeset::{Link, SearchFrame, Typeset, Word, WordPlacement};
use super::word_colors::WordColors;
use crate::base::{Cell, JsonObjectWriter, Result, curves, parallel};
use crate::draw::{DrawContext, InkSample, ToneTarget, ease};
use crate::scene::Color;

/// The number of shades of each glyph. Shade 0 is the heaviest.
const SHADES: usize = 14;
/// The font weight of the lightest shade. Lighter text would be illegible.
const MIN_WEIGHT: f32 = 200.0;
/// The size of the lightest shade relative to the heaviest, in a variable font. Smaller text would be illegible.
const MIN_SCALE: f64 = 0.74;
/// The relative size of the lightest shade in a font with one weight, which must vary its size more instead.
const MIN_SCALE_FIXED_WEIGHT: f64 = 0.62;
/// The relative size of the lightest shade in a plot, where only the size can vary.
const MIN_SCALE_PLOTTED: f64 = 0.36;
/// The colour strength of the lightest shade in a font with one weight, from 0 to 1.
const MIN_STRENGTH: f64 = 0.42;
/// The ink coverage of the darkest tone, relative to the average coverage at the heaviest shade. Text covers so little
/// of the page that this is over 1, which only whole words can reach.
const DARKEST_COVERAGE: f64 = 1.2;
/// The widths of the lightest and the heaviest link, relative to the default.
const LINK_WIDTHS: [f64; 2] = [0.4, 3.2];
/// The distance between ink samples along a link, in pitches.
const LINK_STEP: f64 = 0.3;
/// The length over which a link swells to its full width, from its start and from its arrowhead, in pitches. In the
/// flow layout, links swell until they are as dark as the text, so that a hairpin leaves no hole in a dark area.
const TAPER_LENGTH: f64 = 0.6;
/// The length at the end of a link that does not swell, to leave its arrowhead visible, in pitches.
const ARROW_CLEARANCE: f64 = 0.25;
/// The ink of a fully swollen link relative to text of the same length. It is over 1 because strands are further apart
/// at a hairpin.
const SWELL_INK: f64 = 1.25;
/// The colour strength of the arrow before a letter of the lightest shade, from 0 to 1.
const MIN_ARROW_STRENGTH: f64 = 0.3;

/// A link's shade, and its radius at each sample point in pitches. There are no radii if the link does not swell.
struct LinkShade(u8, Vec<f64>);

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
    links: Vec<LinkShade>,
    /// The colour of each word, or `None` if the word takes its colours from the picture.
    colors: Vec<Option<Color>>,
    /// The highlight colour. Links do not use it, because a long link would spread it over the picture.
    highlight_color: Option<Color>,
}

fn lerp_by_shade(heaviest: f64, lightest: f64, shade: usize) -> f64 {
    heaviest + (lightest - heaviest) * shade as f64 / (SHADES - 1) as f64
}

/// The glyphs of every shade after the heaviest, each with its colour strength.
fn lighter_glyphs(
    typeset: &Typeset,
    settings: &TextSettings,
    context: &DrawContext,
) -> Result<Vec<(SizedGlyph, f64)>> {
    let build_glyphs = |shade: usize| {
        let weight = settings.weight.map(|heaviest| {
            lerp_by_shade(heaviest.into(), MIN_WEIGHT.min(heaviest).into(), shade).round() as f32
        });
        let reshaped = typeset.placement.glyphs_for(
            typeset,
            &TextSettings {
                weight,
                ..settings.clone()
            },
        )?;
        // A font may shape words into different glyphs at another weight. The shade then keeps the heaviest glyphs.
        let sized_glyphs = if reshaped.len() == typeset.sized_glyphs.len() {
            reshaped
        } else {
            typeset.sized_glyphs.clone()
        };
        let shaded = |(glyph, heaviest): (SizedGlyph, &SizedGlyph)| {
            let (smallest, faintest) = match glyph.weight == heaviest.weight {
                _ if context.medium.is_pen() => (MIN_SCALE_PLOTTED, 1.0),
                true => (MIN_SCALE_FIXED_WEIGHT, MIN_STRENGTH),
                false => (MIN_SCALE, 1.0),
            };
            let size = lerp_by_shade(1.0, smallest, shade);
            (
                SizedGlyph {
                    outline: Affine::scale(size) * glyph.outline,
                    em: size * glyph.em,
                    ..glyph
                },
                lerp_by_shade(1.0, faintest, shade),
            )
        };
        Ok(sized_glyphs
            .into_iter()
            .zip(&typeset.sized_glyphs)
            .map(shaded)
            .collect())
    };
    let shades: Vec<Vec<_>> = parallel::try_map(SHADES - 1, |index| build_glyphs(index + 1))?;
    Ok(shades.concat())
}

pub fn shaded(
    mut typeset: Typeset,
    settings: &TextSettings,
    tone_target: ToneTarget,
    has_swelling_links: bool,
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
        for (glyph, strength) in lighter_glyphs(&typeset, settings, context)? {
            typeset.sized_glyphs.push(glyph);
            strengths.push(strength);
        }
        (letters, links) = choose_shades(
            &typeset,
            &tone_target,
            &strengths,
            &colors,
            context,
            has_swelling_links && !context.medium.is_pen(),
        );
        for word in (0..typeset.starts.len())
            .filter(|&word| coloring.highlight_index == Some(coloring.word_colors[word]))
        {
            letters[typeset.span(word)]
                .iter_mut()
                .for_each(|shade| *shade = (*shade).min(SHADES as u8 / 2));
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
    swells: bool,
) -> (Vec<u8>, Vec<LinkShade>) {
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
    let heaviest = || {
        typeset
            .sized_glyphs
            .iter()
            .zip(&inks)
            .take(typeset.sized_glyphs.len() / SHADES)
    };
    let total_width: f64 = heaviest()
        .map(|(glyph, _)| glyph.outline.control_box().width())
        .sum();
    let swollen_radius = SWELL_INK * heaviest().map(|(_, ink)| ink).sum::<f64>()
        / (2.0 * total_width.max(1e-9) * pitch * pitch);
    let max_radius = |point: usize, points: usize| {
        let from_end = (point as f64 * LINK_STEP)
            .min((points - 1 - point) as f64 * LINK_STEP - ARROW_CLEARANCE);
        if swells {
            swollen_radius * ease(from_end / TAPER_LENGTH)
        } else {
            0.0
        }
    };
    // A word yields the cell index and glyph index of each letter, and the ink samples of its letters and then its link.
    let sample_word = |index: usize| {
        let Word { letters, link, .. } = typeset.word(index);
        let contrast = colors[index].map_or(1.0, |color| {
            (color.luma() - context.background.luma()).abs()
        });
        let sample = |at: Point, least: f64, most: f64| InkSample {
            at,
            least: contrast * least,
            most: contrast * most,
        };
        let mut samples: Vec<InkSample> = letters
            .iter()
            .map(|letter| {
                sample(
                    letter.at,
                    shades(letter.glyph_index).copied().last().unwrap_or(0.0),
                    inks[letter.glyph_index as usize],
                )
            })
            .collect();
        if let Some(link) = link.filter(|_| typeset.metrics.line > 0.0) {
            let ([least, most], points) = (
                LINK_WIDTHS.map(|weight| {
                    pen.unwrap_or(weight * link.weight * typeset.metrics.line * pitch)
                }),
                sample_points(&link),
            );
            for (along, point) in points.iter().enumerate() {
                let [least, most] = [
                    least,
                    most.max(2.0 * max_radius(along, points.len()) * pitch),
                ]
                .map(|width| width * LINK_STEP * pitch);
                samples.push(sample(link.at + point.to_vec2() * pitch, least, most));
            }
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
        .calibrate(&samples.concat(), pitch, DARKEST_COVERAGE)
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
        let weights: Vec<f64> = weights.by_ref().take(link_samples).collect();
        let radii: Vec<f64> = weights
            .iter()
            .enumerate()
            .map(|(along, weight)| weight * max_radius(along, link_samples))
            .collect();
        let is_swollen = radii
            .iter()
            .any(|&radius| radius > LINK_WIDTHS[0] * typeset.metrics.line);
        // The stroke under a swelling takes the weight of the lightest sample, so that it does not show at the thin parts.
        let weight = if is_swollen {
            weights.iter().copied().fold(1.0, f64::min)
        } else {
            weights.iter().sum::<f64>() / link_samples.max(1) as f64
        };
        links.push(LinkShade(
            ((1.0 - weight) * (SHADES - 1) as f64).round() as u8,
            if is_swollen { radii } else { Vec::new() },
        ));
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
                    letter
                        .arrow
                        .map_or(1.0, |_| lerp_by_shade(1.0, MIN_ARROW_STRENGTH, shade)),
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
            if let Some(&LinkShade(shade, ref radii)) = self.links.get(index) {
                link.swell = (!radii.is_empty()).then(|| (sample_points(link), &radii[..]));
                link.weight *= lerp_by_shade(LINK_WIDTHS[1], LINK_WIDTHS[0], shade.into());
                link.shape_id = link
                    .shape_id
                    .map(|shape_id| shape_id * SHADES + usize::from(shade));
            }
            let (from, to) = link.curve.ends();
            let [from, to] = [(index, from), (index + 1, to)]
                .map(|(word, end)| self.color(word, link.at + end.to_vec2() * pitch));
            link.tints = Some([(from, to), (to, from)].map(|(own, other)| {
                if Some(own) == self.highlight_color {
                    other
                } else {
                    own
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
