//! User-defined styles, and the scene that they draw on.

use std::fmt;

use std::sync::Arc;

use kurbo::{Shape, TranslateScale};

use super::{Color, Letter};
use crate::artwork::{Artwork, OwnStyle, Recipe};

use crate::scene::{self, Ink, Mark, Role};

/// A way to draw an artwork. Whatever it draws can be saved in every format, at every size, as a plot and as a film.
///
/// ```
/// use wayword::kurbo::Circle;
/// use wayword::{Artwork, Recipe, Style};
///
/// let beads = Style::new("beads", |artwork, scene, _progress| {
///     let Some(set) = artwork.typeset() else { return };
///     for letter in set.words().iter().flat_map(|word| word.letters()) {
///         scene.stroke(Circle::new(letter.center(), 0.45 * set.pitch()), 3.0, letter.color());
///         scene.letter(letter, letter.color());
///     }
/// });
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("beads.pdf");
/// Artwork::new(&Recipe::text("Go on").styled(beads))?.save(&path)?;
/// assert!(Artwork::open(&path).unwrap_err().to_string().contains("the sketch 'beads'"));
/// # Ok::<(), wayword::Error>(())
/// ```
#[derive(Clone)]
pub struct Style(OwnStyle);

impl Style {
    /// Makes a style. Saved files record `name`, so give the program's name. `draw` receives the artwork, an empty
    /// scene, and how much of the picture to draw: 1 for a still, and from 0 to 1 in a film. `draw` is called for
    /// each frame, in any order.
    pub fn new(
        name: &str,
        draw: impl Fn(&Artwork, &mut Scene, f64) + Send + Sync + 'static,
    ) -> Self {
        let paint = move |artwork: &Artwork, progress| {
            let mut scene = Scene::new(artwork.context.blank_scene(), artwork);
            draw(artwork, &mut scene, progress);
            scene.marks
        };
        Self(OwnStyle {
            sketch: name.to_owned(),
            paint: Some(Arc::new(paint)),
        })
    }

    /// Runs a program that takes the flags of one mode and saves in this style. `defaults` are parameters by name,
    /// which the flags override.
    #[cfg(feature = "cli")]
    pub fn run(
        self,
        mode: crate::modes::Mode,
        defaults: &[(&str, &str)],
    ) -> std::process::ExitCode {
        crate::cli::run_styled(self.0, mode, defaults)
    }
}

impl fmt::Debug for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Style").field(&self.0.sketch).finish()
    }
}

impl Recipe {
    /// The same recipe, drawn in a style of your own.
    #[must_use]
    pub fn styled(self, style: Style) -> Self {
        self.drawn_by(style.0)
    }
}

/// Shapes on a page, from back to front, in the page's pixels with y downwards. A shape that is not finite is left out.
///
/// In a plot, every line has the pen's width and the nearest of the palette's colours, and a fill is traced round
/// its edge. A shape that is under half opaque or has the background's colour is left out.
#[derive(Clone)]
pub struct Scene {
    pub(super) marks: scene::Scene,
    pens: Vec<scene::Color>,
    background: scene::Color,
}

impl Scene {
    pub(super) fn new(marks: scene::Scene, artwork: &Artwork) -> Self {
        Self {
            marks,
            pens: artwork.context.colors.clone(),
            background: artwork.context.background,
        }
    }

    fn draw(&mut self, mark: Mark, Color(from): Color, Color(to): Color) {
        let pen = self
            .pens
            .iter()
            .copied()
            .min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        let ink = match pen.filter(|_| self.is_plot()) {
            Some(_) if from.opacity() < 0.5 || from.rgb == self.background.rgb => return,
            Some(pen) => pen.into(),
            None => Ink::blend(from, to),
        };
        if mark.path.is_finite()
            && mark
                .stroke
                .is_none_or(|width| width > 0.0 && width.is_finite())
        {
            self.marks.draw(mark, ink);
        }
    }

    /// Whether the scene is for a pen plotter.
    pub fn is_plot(&self) -> bool {
        self.marks.medium.is_pen()
    }

    /// Fills a shape by the non-zero rule.
    pub fn fill(&mut self, shape: impl Shape, color: Color) {
        self.draw(Mark::fill(shape), color, color);
    }

    /// Draws a line `width` pixels wide, with round caps and joins.
    pub fn stroke(&mut self, shape: impl Shape, width: f64, color: Color) {
        self.blend(shape, width, color, color);
    }

    /// Draws a line whose colour blends from `from` at its start to `to` at its end. The whole line has the opacity of `from`.
    pub fn blend(&mut self, shape: impl Shape, width: f64, from: Color, to: Color) {
        let mark = Mark::stroke(shape, width);
        let mut ends = mark.path.iter().filter_map(|element| element.end_point());
        match ends.next().zip(ends.last()) {
            Some((start, end)) if start != end => self.draw(mark.along(start, end), from, to),
            _ => self.draw(mark, from, from),
        }
    }

    /// Draws a letter in its place.
    pub fn letter(&mut self, letter: &Letter, color: Color) {
        self.draw(
            Mark::fill(letter.outline()).role(Role::Letter),
            color,
            color,
        );
    }

    /// Draws another scene over this one. Inside a style, [`Artwork::scene`] gives the built-in style's picture to add.
    pub fn add(&mut self, other: Self) {
        self.marks.add(other.marks, TranslateScale::default());
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").finish_non_exhaustive()
    }
}
