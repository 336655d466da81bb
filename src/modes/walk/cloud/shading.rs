//! Maps visit densities to colours.

use crate::base::Direction;
use crate::draw::DrawContext;
use crate::scene::Color;

/// The number of colours in a ramp.
const RAMP_STEPS: usize = u8::MAX as usize + 1;

/// How a style colours a cloud.
#[derive(Clone, Copy)]
pub struct CloudStyle {
    /// The colour and opacity of a bin, given its tone, its age and the direction of the last step into it.
    pub color: fn(&Shading, f64, f64, Direction) -> Color,
    /// Whether the palette follows the walk's age, so that the walk can be drawn as lines. Otherwise the palette
    /// follows the tone.
    pub colors_by_age: bool,
    /// Whether sites are drawn as separate dots, with only a faint glow.
    pub dotted: bool,
}

pub struct Shading {
    pub style: CloudStyle,
    /// The visits per site that get the full tone.
    peak_density: f64,
    /// The colours by age or by tone, depending on the style.
    ramp: Vec<Color>,
    /// For each colour of the ramp, the variant for the most visited sites.
    highlights: Vec<Color>,
    /// The colour of each [`Direction`].
    pub direction_colors: [Color; 4],
}

impl Shading {
    pub fn new(style: CloudStyle, context: &DrawContext, peak_density: f64) -> Self {
        let gradient = if style.colors_by_age {
            context.clone()
        } else {
            DrawContext {
                colors: heat_ramp(context),
                ..context.clone()
            }
        };
        let ramp: Vec<Color> = (0..RAMP_STEPS)
            .map(|step| gradient.flow(step as f64 / (RAMP_STEPS - 1) as f64))
            .collect();
        let highlights = ramp
            .iter()
            .map(|color| {
                if context.background.is_dark() {
                    color.mix(Color::WHITE, 0.6)
                } else {
                    color.mix(Color::BLACK, 0.3)
                }
            })
            .collect();
        // A palette gives its colours in the order east, west, south, north.
        let direction_colors =
            [0, 2, 1, 3].map(|index| context.colors[index % context.colors.len()]);
        Self {
            style,
            peak_density,
            ramp,
            highlights,
            direction_colors,
        }
    }

    /// The tone of a density, from 0 to 1. The curve rises steeply at first and never quite saturates, so both
    /// sparse and dense areas keep their detail.
    #[inline]
    pub fn tone(&self, density: f64) -> f64 {
        let level = (density / self.peak_density).sqrt();
        level / (1.0 + level.powi(8)).sqrt().sqrt().sqrt()
    }

    /// The tone of each density. The square roots are far faster in one loop than one by one.
    pub fn tones(&self, mut densities: Vec<f64>) -> Vec<f64> {
        densities
            .iter_mut()
            .for_each(|density| *density = self.tone(*density));
        densities
    }

    /// The ramp's colour and its highlight, at a `share` from 0 to 1.
    #[inline]
    pub fn shades(&self, share: f64) -> [Color; 2] {
        let step = usize::from((share * RAMP_STEPS as f64) as u8);
        [self.ramp[step], self.highlights[step]]
    }

    pub fn color(&self, density: f64, age: f64, direction: Direction) -> Color {
        (self.style.color)(self, self.tone(density), age, direction)
    }
}

/// The palette as a ramp that ends on its strongest colour. That colour splits the palette in two. The ramp
/// follows the longer part in order, after a shadow made from the far end of the shorter part.
fn heat_ramp(context: &DrawContext) -> Vec<Color> {
    let strongest_color = context
        .colors
        .iter()
        .position(|&color| color == context.strongest_color())
        .unwrap_or(0);
    let (mut rising, mut falling) = (
        context.colors[..=strongest_color].to_vec(),
        context.colors[strongest_color..].to_vec(),
    );
    falling.reverse();
    if falling.len() > rising.len() {
        std::mem::swap(&mut rising, &mut falling);
    }
    let shadow = context.tint(
        if falling.len() > 1 {
            falling[0]
        } else {
            rising[0]
        },
        0.6,
    );
    std::iter::once(shadow).chain(rising).collect()
}
