//! What every mode's drawing is given: the page, its margins and the colours.

use kurbo::{Point, Rect, Size, TranslateScale};

use crate::base::Result;
use crate::palette::Backdrop;
use crate::scene::{Color, Medium, Page, Scene};
use crate::settings::PageSettings;

#[derive(Clone)]
pub struct DrawContext {
    pub page: Page,
    /// The page inside its margins, and above any caption.
    pub area: Rect,
    /// The left one, as a share of the page's shorter side.
    pub margin: f64,
    /// Never empty.
    pub colors: Vec<Color>,
    /// The background's colour, or on a transparent page the one that the palette would have had.
    pub background: Color,
    pub transparent: bool,
    pub medium: Medium,
    pub seed: u64,
    /// Whether a drawing may shrink a little to fall on whole pixels.
    pub snaps: bool,
}

impl DrawContext {
    pub fn new(settings: &PageSettings, default_side: u32) -> Result<Self> {
        let (
            page,
            &PageSettings {
                background,
                transparent,
                medium,
                seed,
                ..
            },
        ) = (settings.page(default_side)?, settings);
        let margins = settings.margin.pixels(page)?;
        let (size, page) = (page.size(), settings.untrimmed(page)?);
        Ok(Self {
            page,
            // From a whole pixel, so that a bleed changes nothing in the picture.
            area: Rect::from_origin_size(page.trimmed().origin().round(), size) - margins,
            margin: margins.x0 / size.min_side(),
            colors: settings.palette.colors.clone(),
            background,
            transparent,
            medium,
            seed,
            snaps: true,
        })
    }

    /// This look on a page of a fixed size and the proportions `aspect`, and how to place that on the real one.
    /// What is laid out there does not hang on how lengths round at one resolution or another.
    pub fn at_fixed_size(&self, aspect: f64) -> (Self, TranslateScale) {
        const SHORTER_SIDE: f64 = 1200.0;
        let size = Size::new(aspect.max(1.0), aspect.recip().max(1.0)) * SHORTER_SIDE;
        let margin = (self.margin * SHORTER_SIDE).round();
        let area = size.round().to_rect().inset(-margin);
        let scale = (self.area.width() / area.width()).min(self.area.height() / area.height());
        let paper = size.round() * scale * self.page.millimetres().width / self.page.size().width;
        let page = Page {
            width: size.round().width as u32,
            height: size.round().height as u32,
            paper: Some(paper),
            ..self.page
        };
        let placed = TranslateScale::new(
            self.area.center() - Point::ZERO.lerp(area.center(), scale),
            scale,
        );
        (
            Self {
                page,
                area,
                ..self.clone()
            },
            placed,
        )
    }

    pub fn background(&self) -> Option<Color> {
        (!self.transparent).then_some(self.background)
    }

    /// For a part of the picture that is drawn over the rest.
    pub fn overlay(&self) -> Scene {
        Scene::new(self.page, self.medium, None)
    }

    pub fn blank_scene(&self) -> Scene {
        Scene::new(self.page, self.medium, self.background())
    }

    /// A thousandth of the drawing's shorter side, by which lines and labels are sized.
    pub fn unit(&self) -> f64 {
        self.area.size().min_side() / 1000.0
    }

    /// The colour that stands out most.
    pub fn strongest(&self) -> Color {
        let contrast = |color: &Color| color.contrast(self.background);
        self.colors
            .iter()
            .copied()
            .max_by(|a, b| contrast(a).total_cmp(&contrast(b)))
            .unwrap_or(Color::BLACK)
    }

    /// The colour for captions and labels: the strongest, made readable if it is not. A pen has only the palette's own.
    pub fn label_color(&self) -> Color {
        self.medium.mixed(
            self.strongest(),
            Backdrop::Color(self.background).readable(self.strongest()),
        )
    }

    /// The palette as a gradient, for `along` from 0 to 1.
    pub fn flow(&self, along: f64) -> Color {
        self.medium.gradient(&self.colors, along)
    }

    /// An opaque colour that is `strength` of the way from the ground to `color`.
    pub fn tint(&self, color: Color, strength: f64) -> Color {
        self.medium
            .mixed(color, self.background.mix(color, strength))
    }

    /// A [`Self::tint`] for lines and letters. A transparent page has no ground to mix in, so there they fade.
    pub fn dimmed(&self, color: Color, strength: f64) -> Color {
        if self.transparent {
            self.medium.mixed(color, color.faded(strength))
        } else {
            self.tint(color, strength)
        }
    }
}
