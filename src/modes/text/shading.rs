//! A typeset as a portrait: each letter and link takes the weight, size and colour that the picture asks for.

use std::io;

use kurbo::{Affine, Point, Shape};

use super::inking::{ColorBy, Inking};
use super::layouts::Brief;
use super::typeset::{Attempt, Link, Places, Sort, Typeset, Word};
use crate::art::{Canvas, Dab, Look, ease};
use crate::base::{Cell, Fields, Result, curves, parallel};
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
    plain: Box<dyn Places>,
    canvas: Canvas,
    look: Look,
    /// The sorts of one shade.
    sorts: usize,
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
fn lighter(set: &Typeset, brief: &Brief, look: &Look) -> Result<Vec<(Sort, f64)>> {
    let cast = |shade: usize| {
        let weight = brief.weight.map(|heaviest| {
            between(heaviest.into(), LIGHTEST.min(heaviest).into(), shade).round() as f32
        });
        let recast = set.places.recast(
            set,
            &Brief {
                weight,
                ..brief.clone()
            },
        )?;
        // A font may shape its words otherwise at another weight, and then it has to keep the one.
        let sorts = if recast.len() == set.sorts.len() {
            recast
        } else {
            set.sorts.clone()
        };
        let shaded = |(sort, heaviest): (Sort, &Sort)| {
            let (smallest, faintest) = match sort.weight == heaviest.weight {
                _ if look.medium.is_pen() => (SMALLEST_PLOTTED, 1.0),
                true => (SMALLEST_FIXED, FAINTEST),
                false => (SMALLEST, 1.0),
            };
            let size = between(1.0, smallest, shade);
            (
                Sort {
                    outline: Affine::scale(size) * sort.outline,
                    em: size * sort.em,
                    ..sort
                },
                between(1.0, faintest, shade),
            )
        };
        Ok(sorts.into_iter().zip(&set.sorts).map(shaded).collect())
    };
    let shades: Vec<Vec<_>> = parallel::try_map(SHADES - 1, |lighter| cast(lighter + 1))?;
    Ok(shades.concat())
}

pub fn shaded(
    mut set: Typeset,
    brief: &Brief,
    canvas: Canvas,
    inking: &Inking,
    look: &Look,
) -> Result<Typeset> {
    let own = |&color: &u16| {
        (inking.scheme.by != ColorBy::Picture || inking.strong == Some(color))
            .then(|| inking.colors[usize::from(color)])
    };
    let (sorts, colors): (_, Vec<_>) = (
        set.sorts.len(),
        inking.word_colors.iter().map(own).collect(),
    );
    let (mut strengths, mut letters, mut links) =
        (vec![1.0; sorts], vec![0; set.cells.len()], Vec::new());
    if canvas.tones.is_some() {
        for (sort, strength) in lighter(&set, brief, look)? {
            set.sorts.push(sort);
            strengths.push(strength);
        }
        (letters, links) = weighed(
            &set,
            &canvas,
            &strengths,
            &colors,
            look,
            brief.layout.flows && !look.medium.is_pen(),
        );
        for word in
            (0..set.starts.len()).filter(|&word| inking.strong == Some(inking.word_colors[word]))
        {
            letters[set.span(word)]
                .iter_mut()
                .for_each(|shade| *shade = (*shade).min(SHADES as u8 / 2));
        }
    }
    let places = Box::new(Shaded {
        plain: set.places,
        canvas,
        look: look.clone(),
        sorts,
        strengths,
        letters,
        links,
        colors,
        strong: inking
            .strong
            .map(|strong| inking.colors[usize::from(strong)]),
    });
    Ok(Typeset { places, ..set })
}

/// The shade of each letter by its beat, and of each link.
fn weighed(
    set: &Typeset,
    canvas: &Canvas,
    strengths: &[f64],
    colors: &[Option<Color>],
    look: &Look,
    swells: bool,
) -> (Vec<u8>, Vec<Weighed>) {
    let (pen, pitch) = (look.medium.line_width(look.page), set.pitch);
    let ink = |(sort, strength): (&Sort, &f64)| {
        pen.map_or_else(
            || sort.outline.area().abs() * pitch * pitch * strength,
            |pen| sort.outline.perimeter(0.01) * pitch * pen,
        )
    };
    let inks: Vec<f64> = set.sorts.iter().zip(strengths).map(ink).collect();
    let shades = |sort: u32| {
        inks[sort as usize..]
            .iter()
            .step_by(set.sorts.len() / SHADES)
    };
    let heaviest = || set.sorts.iter().zip(&inks).take(set.sorts.len() / SHADES);
    let breadth: f64 = heaviest()
        .map(|(sort, _)| sort.outline.control_box().width())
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
        let Word { letters, link, .. } = set.word(index);
        let contrast = colors[index].map_or(1.0, |color| (color.luma() - look.ground.luma()).abs());
        let dab = |at: Point, least: f64, most: f64| Dab {
            at,
            least: contrast * least,
            most: contrast * most,
        };
        let mut dabs: Vec<Dab> = letters
            .iter()
            .map(|letter| {
                dab(
                    letter.at,
                    shades(letter.sort).copied().last().unwrap_or(0.0),
                    inks[letter.sort as usize],
                )
            })
            .collect();
        if let Some(link) = link.filter(|_| set.fit.line > 0.0) {
            let ([least, most], points) = (
                LINKS.map(|weight| pen.unwrap_or(weight * link.weight * set.fit.line * pitch)),
                points_of(&link),
            );
            for (along, point) in points.iter().enumerate() {
                let [least, most] = [least, most.max(2.0 * room(along, points.len()) * pitch)]
                    .map(|width| width * LINK_STEP * pitch);
                dabs.push(dab(link.at + point.to_vec2() * pitch, least, most));
            }
        }
        (
            letters
                .iter()
                .map(|letter| (letter.beat, letter.sort))
                .collect::<Vec<_>>(),
            dabs,
        )
    };
    let (words, dabs): (Vec<_>, Vec<_>) =
        parallel::map(set.starts.len(), survey).into_iter().unzip();
    let mut weights = canvas.calibrate(&dabs.concat(), pitch, DARKEST).into_iter();
    let (mut letters, mut links) = (vec![0; set.cells.len()], Vec::new());
    for (word, dabs) in words.into_iter().zip(dabs) {
        let along_link = dabs.len() - word.len();
        for ((beat, sort), weight) in word.into_iter().zip(weights.by_ref()) {
            let least = shades(sort).copied().last().unwrap_or(0.0);
            let wanted = least + weight * (inks[sort as usize] - least);
            let nearest = shades(sort)
                .map(|ink| (ink - wanted).abs())
                .zip(0..)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            letters[beat] = nearest.map_or(0, |(_, shade)| shade);
        }
        let weights: Vec<f64> = weights.by_ref().take(along_link).collect();
        let radii: Vec<f64> = weights
            .iter()
            .enumerate()
            .map(|(along, weight)| weight * room(along, along_link))
            .collect();
        let is_swollen = radii.iter().any(|&radius| radius > LINKS[0] * set.fit.line);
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
        self.colors[word].unwrap_or_else(|| self.canvas.color(at, &self.look))
    }

    fn shade<'a>(&'a self, mut word: Word<'a>, index: usize, pitch: f64) -> Word<'a> {
        for letter in &mut word.letters {
            let (shade, color) = (
                usize::from(self.letters[letter.beat]),
                self.color(index, letter.at),
            );
            letter.sort += (shade * self.sorts) as u32;
            letter.tints = Some(
                [
                    self.strengths[letter.sort as usize],
                    letter
                        .arrow
                        .map_or(1.0, |_| between(1.0, FAINTEST_ARROW, shade)),
                ]
                .map(|strength| {
                    if strength < 1.0 {
                        self.look.dimmed(color, strength)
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

impl Places for Shaded {
    fn word(&self, set: &Typeset, index: usize) -> Word<'_> {
        self.shade(self.plain.word(set, index), index, set.pitch)
    }

    fn recast(&self, set: &Typeset, brief: &Brief) -> Result<Vec<Sort>> {
        self.plain.recast(set, brief)
    }

    fn sites(&self, set: &Typeset, index: usize, sites: &mut Vec<Cell>) {
        self.plain.sites(set, index, sites);
    }

    fn search<'a>(&'a self, set: &'a Typeset, t: f64) -> (Option<Attempt<'a>>, f64) {
        let (attempt, t) = self.plain.search(set, t);
        let shaded = |attempt: Attempt<'a>| Attempt {
            word: Box::new(move |index| self.shade((attempt.word)(index), index, set.pitch)),
            ..attempt
        };
        (attempt.map(shaded), t)
    }

    fn data(
        &self,
        set: &Typeset,
        colors: &mut dyn Iterator<Item = &str>,
        fields: &mut Fields,
    ) -> io::Result<()> {
        self.plain.data(set, colors, fields)
    }
}
