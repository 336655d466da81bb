//! From visits to colours.

use crate::base::Direction;
use crate::draw::DrawContext;
use crate::scene::Color;

const STEPS: usize = u8::MAX as usize + 1;

/// What a style makes of a cloud.
#[derive(Clone, Copy)]
pub struct Tones {
    /// The colour of a bin with its opacity, from its tone, its age and the last step into it.
    pub color: fn(&Shading, f64, f64, Direction) -> Color,
    /// The palette runs along the walk, which can then be drawn as lines. Otherwise it runs with the tone.
    pub threads: bool,
    /// Sites stay apart as dots, in only a faint glow.
    pub dotted: bool,
}

pub struct Shading {
    pub style: Tones,
    /// The visits a site that get the full tone.
    busiest: f64,
    /// By age or by tone, as the style has it.
    ramp: Vec<Color>,
    /// For each age, the colour where the walker lingered longest.
    lit: Vec<Color>,
    /// By [`Direction`].
    pub compass: [Color; 4],
}

impl Shading {
    pub fn new(style: Tones, context: &DrawContext, busiest: f64) -> Self {
        let gradient = if style.threads {
            context.clone()
        } else {
            DrawContext {
                colors: heat(context),
                ..context.clone()
            }
        };
        let ramp: Vec<Color> = (0..STEPS)
            .map(|step| gradient.flow(step as f64 / (STEPS - 1) as f64))
            .collect();
        let lit = ramp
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
        let compass = [0, 2, 1, 3].map(|index| context.colors[index % context.colors.len()]);
        Self {
            style,
            busiest,
            ramp,
            lit,
            compass,
        }
    }

    /// From 0 to 1. It rises steeply at first and never quite saturates, so both wisps and cores keep their detail.
    #[inline]
    pub fn tone(&self, density: f64) -> f64 {
        let level = (density / self.busiest).sqrt();
        level / (1.0 + level.powi(8)).sqrt().sqrt().sqrt()
    }

    /// The tone of each density. Their roots are taken far faster together than one by one.
    pub fn tones(&self, mut densities: Vec<f64>) -> Vec<f64> {
        densities
            .iter_mut()
            .for_each(|density| *density = self.tone(*density));
        densities
    }

    /// The colour at a share of the ramp, plain and lit.
    #[inline]
    pub fn shades(&self, share: f64) -> [Color; 2] {
        let step = usize::from((share * STEPS as f64) as u8);
        [self.ramp[step], self.lit[step]]
    }

    pub fn color(&self, density: f64, age: f64, way: Direction) -> Color {
        (self.style.color)(self, self.tone(density), age, way)
    }
}

/// The palette as a ramp that ends on its strongest colour. It follows the palette's own order up
/// its longer side, and begins with the far end of the other side as a shadow.
fn heat(context: &DrawContext) -> Vec<Color> {
    let strongest = context
        .colors
        .iter()
        .position(|&color| color == context.strongest())
        .unwrap_or(0);
    let (mut rising, mut falling) = (
        context.colors[..=strongest].to_vec(),
        context.colors[strongest..].to_vec(),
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
