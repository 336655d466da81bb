//! A typeset as a portrait: each letter and link takes the weight, size and colour that the picture asks for.

use std::io;

use kurbo::{Affine, Point, Shape};

use super::metrics::SizedGlyph;
use super::options::ColorBy;
use super::settings::TextSettings;
use super::typeset::{Link, SearchFrame, Typeset, Word, WordPlacement};
use super::word_colors::WordColors;
use crate::base::{Cell, Fields, Result, curves, parallel};
use crate::draw::{DrawContext, InkSample, ToneTarget, ease};
use crate::scene::Color;

/// Type comes in so many shades, from the heaviest to the lightest.
const SHADES: usize = 14;
/// The lightest type's weight and size. Any less could not be read.
const LIGHTEST: f32 = 200.0;
const SMALLEST: f64 = 0.74;
/// A font of one weight, and a pen, make up for it by size; and that font by the strength of its colour too.
const SMALLEST_FIXED: f64 = 0.62;
const SMALLEST_PLOTTED: f64 = 0.36;
const FAINTEST: f64 = 0.42;
/// Type inks so little of a page that its darkest tone takes more than the average, which only whole words can give.
const DARKEST: f64 = 1.2;
/// The widths of the lightest link and of the heaviest, beside the usual.
const LINKS: [f64; 2] = [0.4, 3.2];
/// In pitches: a link is weighed at such steps. Along a flowing line it swells until it is as dark as the type, over this length from its
/// start and from the foot of its arrow, so that a hairpin is no hole in a dark place.
const LINK_STEP: f64 = 0.3;
const TAPER: f64 = 0.6;
const ARROW_ROOM: f64 = 0.25;
/// Strands lie further apart at a hairpin, so a link has to be this much darker than type to match it.
const SWELL: f64 = 1.25;
/// The strength of the arrow before the lightest letter.
const FAINTEST_ARROW: f64 = 0.3;

/// A link's shade, and its radius at each of its points if it swells.
struct Weighed(u8, Vec<f64>);

/// Where a link's ink is weighed.
fn points_of(link: &Link) -> Vec<Point> {
    curves::resampled(&link.curve.points(0.01), LINK_STEP)
}

struct Shaded {
    plain: Box<dyn WordPlacement>,
    tone_target: ToneTarget,
    context: DrawContext,
    /// The sorts of one shade.
    sized_glyphs: usize,
    /// For each sort of each shade.
    strengths: Vec<f64>,
    /// By beat, and for the link after each word.
    letters: Vec<u8>,
    links: Vec<Weighed>,
    /// Each word's, unless it takes the picture's.
    colors: Vec<Option<Color>>,
    /// That of highlighted words, which a long link must not spread about.
    strong: Option<Color>,
}

fn between(heaviest: f64, lightest: f64, shade: usize) -> f64 {
    heaviest + (lightest - heaviest) * shade as f64 / (SHADES - 1) as f64
}

/// The sorts of every shade after the heaviest, each with the strength of its colour.
fn lighter(
    typeset: &Typeset,
    settings: &TextSettings,
    context: &DrawContext,
) -> Result<Vec<(SizedGlyph, f64)>> {
    let build_glyphs = |shade: usize| {
        let weight = settings.weight.map(|heaviest| {
            between(heaviest.into(), LIGHTEST.min(heaviest).into(), shade).round() as f32
        });
        let glyphs_for = typeset.places.glyphs_for(
            typeset,
            &TextSettings {
                weight,
                ..settings.clone()
            },
        )?;
        // A font may shape its words otherwise at another weight, and then it has to keep the one.
        let sized_glyphs = if glyphs_for.len() == typeset.sized_glyphs.len() {
            glyphs_for
        } else {
            typeset.sized_glyphs.clone()
        };
        let shaded = |(glyph_index, heaviest): (SizedGlyph, &SizedGlyph)| {
            let (smallest, faintest) = match glyph_index.weight == heaviest.weight {
                _ if context.medium.is_pen() => (SMALLEST_PLOTTED, 1.0),
                true => (SMALLEST_FIXED, FAINTEST),
                false => (SMALLEST, 1.0),
            };
            let size = between(1.0, smallest, shade);
            (
                SizedGlyph {
                    outline: Affine::scale(size) * glyph_index.outline,
                    em: size * glyph_index.em,
                    ..glyph_index
                },
                between(1.0, faintest, shade),
            )
        };
        Ok(sized_glyphs
            .into_iter()
            .zip(&typeset.sized_glyphs)
            .map(shaded)
            .collect())
    };
    let shades: Vec<Vec<_>> = parallel::try_map(SHADES - 1, |lighter| build_glyphs(lighter + 1))?;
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
        (coloring.options.by != ColorBy::Picture || coloring.strong == Some(color))
            .then(|| coloring.colors[usize::from(color)])
    };
    let (sized_glyphs, colors): (_, Vec<_>) = (
        typeset.sized_glyphs.len(),
        coloring.word_colors.iter().map(own).collect(),
    );
    let (mut strengths, mut letters, mut links) = (
        vec![1.0; sized_glyphs],
        vec![0; typeset.cells.len()],
        Vec::new(),
    );
    if tone_target.tones.is_some() {
        for (glyph_index, strength) in lighter(&typeset, settings, context)? {
            typeset.sized_glyphs.push(glyph_index);
            strengths.push(strength);
        }
        (letters, links) = weighed(
            &typeset,
            &tone_target,
            &strengths,
            &colors,
            context,
            has_swelling_links && !context.medium.is_pen(),
        );
        for word in (0..typeset.starts.len())
            .filter(|&word| coloring.strong == Some(coloring.word_colors[word]))
        {
            letters[typeset.span(word)]
                .iter_mut()
                .for_each(|shade| *shade = (*shade).min(SHADES as u8 / 2));
        }
    }
    let places = Box::new(Shaded {
        plain: typeset.places,
        tone_target,
        context: context.clone(),
        sized_glyphs,
        strengths,
        letters,
        links,
        colors,
        strong: coloring
            .strong
            .map(|strong| coloring.colors[usize::from(strong)]),
    });
    Ok(Typeset { places, ..typeset })
}

/// The shade of each letter by its beat, and of each link.
fn weighed(
    typeset: &Typeset,
    tone_target: &ToneTarget,
    strengths: &[f64],
    colors: &[Option<Color>],
    context: &DrawContext,
    swells: bool,
) -> (Vec<u8>, Vec<Weighed>) {
    let (pen, pitch) = (context.medium.line_width(context.page), typeset.pitch);
    let ink = |(glyph_index, strength): (&SizedGlyph, &f64)| {
        pen.map_or_else(
            || glyph_index.outline.area().abs() * pitch * pitch * strength,
            |pen| glyph_index.outline.perimeter(0.01) * pitch * pen,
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
    let breadth: f64 = heaviest()
        .map(|(glyph_index, _)| glyph_index.outline.control_box().width())
        .sum();
    let swollen = SWELL * heaviest().map(|(_, ink)| ink).sum::<f64>()
        / (2.0 * breadth.max(1e-9) * pitch * pitch);
    let room = |point: usize, points: usize| {
        let from_end =
            (point as f64 * LINK_STEP).min((points - 1 - point) as f64 * LINK_STEP - ARROW_ROOM);
        if swells {
            swollen * ease(from_end / TAPER)
        } else {
            0.0
        }
    };
    // For each word, its letters' beats and sorts, and their dabs and then its link's.
    let survey = |index: usize| {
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
                LINKS.map(|weight| {
                    pen.unwrap_or(weight * link.weight * typeset.metrics.line * pitch)
                }),
                points_of(&link),
            );
            for (along, point) in points.iter().enumerate() {
                let [least, most] = [least, most.max(2.0 * room(along, points.len()) * pitch)]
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
    let (words, samples): (Vec<_>, Vec<_>) = parallel::map(typeset.starts.len(), survey)
        .into_iter()
        .unzip();
    let mut weights = tone_target
        .calibrate(&samples.concat(), pitch, DARKEST)
        .into_iter();
    let (mut letters, mut links) = (vec![0; typeset.cells.len()], Vec::new());
    for (word, samples) in words.into_iter().zip(samples) {
        let along_link = samples.len() - word.len();
        for ((cell_index, glyph_index), weight) in word.into_iter().zip(weights.by_ref()) {
            let least = shades(glyph_index).copied().last().unwrap_or(0.0);
            let wanted = least + weight * (inks[glyph_index as usize] - least);
            let nearest = shades(glyph_index)
                .map(|ink| (ink - wanted).abs())
                .zip(0..)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            letters[cell_index] = nearest.map_or(0, |(_, shade)| shade);
        }
        let weights: Vec<f64> = weights.by_ref().take(along_link).collect();
        let radii: Vec<f64> = weights
            .iter()
            .enumerate()
            .map(|(along, weight)| weight * room(along, along_link))
            .collect();
        let is_swollen = radii
            .iter()
            .any(|&radius| radius > LINKS[0] * typeset.metrics.line);
        // Under a swelling, the line itself is as thin as its lightest part.
        let weight = if is_swollen {
            weights.iter().copied().fold(1.0, f64::min)
        } else {
            weights.iter().sum::<f64>() / along_link.max(1) as f64
        };
        links.push(Weighed(
            ((1.0 - weight) * (SHADES - 1) as f64).round() as u8,
            if is_swollen { radii } else { Vec::new() },
        ));
    }
    (letters, links)
}

impl Shaded {
    fn color(&self, word: usize, at: Point) -> Color {
        self.colors[word].unwrap_or_else(|| self.tone_target.color(at, &self.context))
    }

    fn shade<'a>(&'a self, mut word: Word<'a>, index: usize, pitch: f64) -> Word<'a> {
        for letter in &mut word.letters {
            let (shade, color) = (
                usize::from(self.letters[letter.cell_index]),
                self.color(index, letter.at),
            );
            letter.glyph_index += (shade * self.sized_glyphs) as u32;
            letter.tints = Some(
                [
                    self.strengths[letter.glyph_index as usize],
                    letter
                        .arrow
                        .map_or(1.0, |_| between(1.0, FAINTEST_ARROW, shade)),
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
            if let Some(&Weighed(shade, ref radii)) = self.links.get(index) {
                link.swell = (!radii.is_empty()).then(|| (points_of(link), &radii[..]));
                link.weight *= between(LINKS[1], LINKS[0], shade.into());
                link.kind = link.kind.map(|kind| kind * SHADES + usize::from(shade));
            }
            let (from, to) = link.curve.ends();
            let [from, to] = [(index, from), (index + 1, to)]
                .map(|(word, end)| self.color(word, link.at + end.to_vec2() * pitch));
            link.tints = Some(
                [(from, to), (to, from)]
                    .map(|(own, other)| if Some(own) == self.strong { other } else { own }),
            );
        }
        word
    }
}

impl WordPlacement for Shaded {
    fn word(&self, typeset: &Typeset, index: usize) -> Word<'_> {
        self.shade(self.plain.word(typeset, index), index, typeset.pitch)
    }

    fn glyphs_for(&self, typeset: &Typeset, settings: &TextSettings) -> Result<Vec<SizedGlyph>> {
        self.plain.glyphs_for(typeset, settings)
    }

    fn sites(&self, typeset: &Typeset, index: usize, sites: &mut Vec<Cell>) {
        self.plain.sites(typeset, index, sites);
    }

    fn search<'a>(&'a self, typeset: &'a Typeset, t: f64) -> (Option<SearchFrame<'a>>, f64) {
        let (attempt, t) = self.plain.search(typeset, t);
        let shaded = |attempt: SearchFrame<'a>| SearchFrame {
            word: Box::new(move |index| self.shade((attempt.word)(index), index, typeset.pitch)),
            ..attempt
        };
        (attempt.map(shaded), t)
    }

    fn data(
        &self,
        typeset: &Typeset,
        colors: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        self.plain.data(typeset, colors, fields)
    }
}
