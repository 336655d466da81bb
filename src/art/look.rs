//! What every mode's drawing is given: the page, its margins and the colours.

use kurbo::{Point, Rect, Shape, Size, TranslateScale};

use crate::base::Result;
use crate::palette::Palette;
use crate::recipe::{Margin, Mode, Recipe};
use crate::scene::{Color, Mark, Page, Scene};

/// Lines of up to this strength are only guides.
const FAINT: f64 = 0.45;

#[derive(Clone)]
pub struct Look {
    pub page: Page,
    /// The page inside its margins.
    pub area: Rect,
    /// Never empty.
    pub colors: Vec<Color>,
    /// The background's colour, or on a transparent page the one that the palette would have had.
    pub ground: Color,
    pub transparent: bool,
    /// A pen will draw it: strokes only, in the palette's own colours and no mixtures.
    pub plotted: bool,
    pub seed: u64,
}

impl Look {
    pub fn new(recipe: &Recipe, usual_side: u32, notes: &mut Vec<String>) -> Result<Self> {
        let page = recipe.page(usual_side)?;
        let margin = recipe.margin.unwrap_or(Margin::USUAL).pixels(page)?;
        let palette = recipe.palette.clone().map_or_else(|| Palette::of_colors(Vec::new()), Ok)?;
        let ground = recipe.background.flatten().unwrap_or(palette.background);
        let transparent = recipe.background == Some(None);
        // A built-in palette on its own ground is as it was meant to be, but letters still have to be read.
        if !transparent && (palette.name.is_none() || ground != palette.background || recipe.mode == Mode::Text) {
            notes.extend(palette.faint_on(ground));
        }
        let (area, plotted, seed) = (page.rect().inset(-margin), recipe.is_plotted(), recipe.seed.unwrap_or(0));
        Ok(Self { page, area, colors: palette.colors, ground, transparent, plotted, seed })
    }

    /// This look on a page of a fixed size and the proportions `aspect`, and how to place that on the real one.
    /// What is laid out there does not hang on how lengths round at one resolution or another.
    pub fn at_fixed_size(&self, aspect: f64) -> (Self, TranslateScale) {
        const SHORTER_SIDE: f64 = 1200.0;
        let size = Size::new(aspect.max(1.0), aspect.recip().max(1.0)) * SHORTER_SIDE;
        let margin = (self.area.x0 / self.page.size().min_side() * SHORTER_SIDE).round();
        let area = size.round().to_rect().inset(-margin);
        let scale = (self.area.width() / area.width()).min(self.area.height() / area.height());
        let paper = size.round() * scale * self.page.millimetres().width / self.page.size().width;
        let page = Page {
            width: size.round().width as u32,
            height: size.round().height as u32,
            paper: Some(paper),
            ..self.page
        };
        let placed = TranslateScale::new(self.area.center() - Point::ZERO.lerp(area.center(), scale), scale);
        (Self { page, area, ..self.clone() }, placed)
    }

    pub fn background(&self) -> Option<Color> {
        (!self.transparent).then_some(self.ground)
    }

    pub fn blank_scene(&self) -> Scene {
        Scene::new(self.page, self.background())
    }

    /// A thousandth of the drawing's shorter side, by which lines and labels are sized.
    pub fn unit(&self) -> f64 {
        self.area.size().min_side() / 1000.0
    }

    /// The colour that stands out most.
    pub fn strongest(&self) -> Color {
        let contrast = |color: &Color| color.contrast(self.ground);
        self.colors.iter().copied().max_by(|a, b| contrast(a).total_cmp(&contrast(b))).unwrap_or(Color::BLACK)
    }

    /// The palette as a gradient, for `along` from 0 to 1. A pen gets the nearest whole colour.
    pub fn flow(&self, along: f64) -> Color {
        let last = self.colors.len() - 1;
        if self.plotted {
            return self.colors[((along * self.colors.len() as f64) as usize).min(last)];
        }
        let place = along.clamp(0.0, 1.0) * last as f64;
        self.colors[place as usize].mix(self.colors[(place as usize + 1).min(last)], place.fract())
    }

    /// An opaque colour that is `strength` of the way from the ground to `color`. A pen has only the full colour.
    pub fn tint(&self, color: Color, strength: f64) -> Color {
        if self.plotted { color } else { self.ground.mix(color, strength) }
    }

    /// A [`Self::tint`] for lines and letters. A transparent page has no ground to mix in, so there they fade.
    pub fn dimmed(&self, color: Color, strength: f64) -> Color {
        if self.transparent && !self.plotted { color.faded(strength) } else { self.tint(color, strength) }
    }

    /// Draws a line with `strength` of its colour. A pen has one strength, so it leaves out the faintest.
    pub fn stroke(&self, scene: &mut Scene, shape: impl Shape, width: f64, color: Color, strength: f64) {
        let strength = if self.plotted { f64::from(strength > FAINT) } else { strength };
        scene.draw(Mark::stroke(shape, self.line(width)), color.faded(strength));
    }

    /// The width of a line that would be `width` pixels on a screen. A pen has only its own.
    pub fn line(&self, width: f64) -> f64 {
        const PEN_MILLIMETRES: f64 = 0.35;
        if self.plotted { PEN_MILLIMETRES * self.page.size().width / self.page.millimetres().width } else { width }
    }
}
