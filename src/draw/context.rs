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
    /// The left margin, as a share of the page's shorter side.
    pub margin: f64,
    /// The palette's colours, of which there is at least one.
    pub colors: Vec<Color>,
    /// The background colour. On a transparent page, this is the background that the palette would have had.
    pub background: Color,
    pub transparent: bool,
    pub medium: Medium,
    pub seed: u64,
    /// Whether a drawing may shrink a little so that its pitch is a whole number of pixels.
    pub snaps_to_pixels: bool,
    /// Whether it is the shape's bounding box that has to fit `area`, rather than what is drawn in the shape.
    pub fits_shape: bool,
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
            // The area starts from a whole pixel, so that a bleed changes nothing in the picture.
            area: Rect::from_origin_size(page.trimmed().origin().round(), size) - margins,
            margin: margins.x0 / size.min_side(),
            colors: settings.palette.colors.clone(),
            background,
            transparent,
            medium,
            seed,
            snaps_to_pixels: true,
            fits_shape: false,
        })
    }

    /// This context on a page of a fixed size with the aspect ratio `aspect`, and the transform from that page to
    /// the real one. A layout on the fixed page does not depend on how lengths round at different resolutions.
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
        let to_real_page = TranslateScale::new(
            self.area.center() - Point::ZERO.lerp(area.center(), scale),
            scale,
        );
        (
            Self {
                page,
                area,
                ..self.clone()
            },
            to_real_page,
        )
    }

    pub fn background(&self) -> Option<Color> {
        (!self.transparent).then_some(self.background)
    }

    /// An empty scene with no background, for a part of the picture that is drawn over the rest.
    pub fn overlay(&self) -> Scene {
        Scene::new(self.page, self.medium, None)
    }

    pub fn blank_scene(&self) -> Scene {
        Scene::new(self.page, self.medium, self.background())
    }

    /// A thousandth of the drawing area's shorter side, in pixels. Lines and labels are sized in this unit.
    pub fn unit(&self) -> f64 {
        self.area.size().min_side() / 1000.0
    }

    /// The palette's colour with the most contrast against the background.
    pub fn strongest_color(&self) -> Color {
        let contrast = |color: &Color| color.contrast(self.background);
        self.colors
            .iter()
            .copied()
            .max_by(|a, b| contrast(a).total_cmp(&contrast(b)))
            .unwrap_or(Color::BLACK)
    }

    /// The colour for captions and labels: the strongest colour, adjusted to be readable unless a pen draws it.
    pub fn label_color(&self) -> Color {
        self.medium.mixed(
            self.strongest_color(),
            Backdrop::Color(self.background).readable(self.strongest_color()),
        )
    }

    /// The palette as a gradient, for `along` from 0 to 1.
    pub fn flow(&self, along: f64) -> Color {
        self.medium.gradient(&self.colors, along)
    }

    /// An opaque colour that is the share `strength` of the way from the background to `color`.
    pub fn tint(&self, color: Color, strength: f64) -> Color {
        self.medium
            .mixed(color, self.background.mix(color, strength))
    }

    /// A [`Self::tint`] for lines and letters. A transparent page has no background to mix in, so there the
    /// opacity is lowered instead.
    pub fn dimmed(&self, color: Color, strength: f64) -> Color {
        if self.transparent {
            self.medium.mixed(color, color.faded(strength))
        } else {
            self.tint(color, strength)
        }
    }
}
