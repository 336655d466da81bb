//! From visits to colours.

use crate::art::Look;
use crate::base::Direction;
use crate::recipe::Style;
use crate::scene::Color;

const STEPS: usize = 256;

pub struct Shading {
    pub style: Style,
    /// The visits a site that get the full tone.
    busiest: f64,
    /// By age or by tone, as the style has it.
    ramp: Vec<Color>,
    /// For each age, the colour where the walker lingered longest.
    lit: Vec<Color>,
    /// By [`Direction`].
    compass: [Color; 4],
}

impl Shading {
    pub fn new(style: Style, look: &Look, busiest: f64) -> Self {
        let gradient = if style == Style::Time { look.clone() } else { Look { colors: heat(look), ..look.clone() } };
        let ramp: Vec<Color> = (0..STEPS).map(|step| gradient.flow(step as f64 / (STEPS - 1) as f64)).collect();
        let lit = ramp
            .iter()
            .map(
                |color| if look.ground.is_dark() { color.mix(Color::WHITE, 0.6) } else { color.mix(Color::BLACK, 0.3) },
            )
            .collect();
        // A palette gives its colours in the order east, west, south, north.
        let compass = [0, 2, 1, 3].map(|index| look.colors[index % look.colors.len()]);
        Self { style, busiest, ramp, lit, compass }
    }

    /// From 0 to 1. It rises steeply at first and never quite saturates, so both wisps and cores keep their detail.
    pub fn tone(&self, density: f64) -> f64 {
        let level = (density / self.busiest).sqrt();
        level / (1.0 + level.powi(8)).sqrt().sqrt().sqrt()
    }

    pub fn along(&self, share: f64) -> Color {
        self.ramp[((share * STEPS as f64) as usize).min(STEPS - 1)]
    }

    /// The colour of a bin, with its opacity.
    pub fn color(&self, density: f64, age: f64, way: Direction) -> Color {
        let tone = self.tone(density);
        match self.style {
            Style::Dots => self.compass[way as usize],
            Style::Density => self.along(1.15 * tone * tone).faded(0.05 + 2.0 * tone),
            _ => {
                let step = ((age * STEPS as f64) as usize).min(STEPS - 1);
                let heat = ((tone - 0.55) / 0.45).max(0.0);
                let rgb = [0, 1, 2].map(|i| {
                    (f64::from(self.ramp[step].rgb[i]) * (1.0 - heat) + f64::from(self.lit[step].rgb[i]) * heat) as u8
                });
                Color::opaque(rgb).faded(0.06 + 1.55 * tone)
            }
        }
    }
}

/// The palette as a ramp that ends on its strongest colour. It follows the palette's own order up
/// its longer side, and begins with the far end of the other side as a shadow.
fn heat(look: &Look) -> Vec<Color> {
    let strongest = look.colors.iter().position(|&color| color == look.strongest()).unwrap_or(0);
    let (mut rising, mut falling) = (look.colors[..=strongest].to_vec(), look.colors[strongest..].to_vec());
    falling.reverse();
    if falling.len() > rising.len() {
        std::mem::swap(&mut rising, &mut falling);
    }
    let shadow = look.tint(if falling.len() > 1 { falling[0] } else { rising[0] }, 0.6);
    std::iter::once(shadow).chain(rising).collect()
}
