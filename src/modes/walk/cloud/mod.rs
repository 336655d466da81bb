//! Draws a random walk: as a cloud when it is long, and as curves or discs when its steps can be told apart.

mod glow;
mod samples;
mod shading;
mod sparse;
mod texture;
mod visits;

pub use shading::CloudStyle;

use std::io;
use std::sync::Arc;

use kurbo::{Point, Rect, TranslateScale, Vec2};

use crate::base::setting_name::{PLOTTER, STEPS};
use crate::base::{JsonObjectWriter, Result, refuse, with_commas};
use crate::draw::{Art, DrawContext};
use crate::modes::walk::random_walk::{Extent, RandomWalks, Site};
use crate::scene::{Image, Item, Role, Scene, Texture};
use glow::Glow;
use shading::Shading;
use texture::Cloud;

/// The limit on the steps in a plot, over all walkers.
const MAX_PLOTTED_STEPS: u64 = 2_000_000;
/// The limit on the steps that are listed as data, over all walkers.
pub const MAX_LISTED_STEPS: u64 = 10_000_000;
/// Up to this many steps are drawn one by one, as vectors.
const MAX_VECTOR_STEPS: u64 = 30_000;
/// The longest that a step is drawn, as a share of the drawing area's shorter side. This limits the zoom on a very
/// short walk.
const MAX_STEP_SHARE: f64 = 0.2;

#[derive(Clone)]
pub struct CloudArt {
    walk: Arc<RandomWalks>,
    context: DrawContext,
    /// The transform from sites to page pixels.
    to_page: TranslateScale,
    shading: Arc<Shading>,
}

impl CloudArt {
    pub fn new(
        style: CloudStyle,
        walk: Arc<RandomWalks>,
        context: DrawContext,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let pen = context.medium.line_width(context.page);
        if pen.is_some() && walk.total_steps() > MAX_PLOTTED_STEPS {
            refuse!(
                "{PLOTTER} draws a random walk of up to {} steps; use fewer {STEPS}",
                with_commas(MAX_PLOTTED_STEPS)
            );
        }
        let [width, height] = walk.extent.size().map(|sites| sites as f64);
        let scale = (context.area.width() / width)
            .min(context.area.height() / height)
            .min(MAX_STEP_SHARE * context.area.size().min_side());
        if pen.is_some_and(|pen| scale < pen) {
            warnings.push(format!(
                "the steps are finer than a pen, so they will plot as solid ink; \
                 for a line that can be followed, try {STEPS} 20k"
            ));
        }
        let middle = point(walk.extent.low).midpoint(point(walk.extent.high));
        let to_page = TranslateScale::new(
            context.area.center() - Point::ZERO.lerp(middle, scale),
            scale,
        );
        let shading = Arc::new(Shading::new(style, &context, glow::peak_density(&walk)));
        Ok(Self {
            walk,
            context,
            to_page,
            shading,
        })
    }

    fn on_page(&self, site: Site) -> Point {
        self.to_page * point(site)
    }

    fn on_page_box(&self, extent: Extent) -> Rect {
        Rect::from_points(self.on_page(extent.low), self.on_page(extent.high))
    }
}

fn point([x, y]: Site) -> Point {
    Point::new(x.into(), y.into())
}

impl Art for CloudArt {
    fn draw(&self, t: f64) -> Scene {
        let mut scene = self.context.blank_scene();
        let steps = t * self.walk.steps as f64;
        let mut add_texture = |texture: Arc<dyn Texture>| {
            scene.items.push(Item::Image(Image {
                texture,
                extent: self.context.page.rect(),
                placed: TranslateScale::translate(Vec2::ZERO),
            }));
        };
        let is_short = self.walk.total_steps() <= MAX_VECTOR_STEPS;
        if self.context.medium.takes(Role::Wash) {
            let glow = Arc::new(Glow::new(self, steps as u64));
            add_texture(if is_short {
                glow
            } else {
                Arc::new(Cloud {
                    art: self.clone(),
                    glow,
                    until: steps as u64,
                })
            });
        } else if !is_short {
            sparse::draw_plotted_edges(self, &mut scene, steps as u64);
        }
        match (is_short, self.shading.style.colors_by_age) {
            (true, true) => sparse::draw_curves(self, &mut scene, steps),
            (true, false) => sparse::draw_discs(self, &mut scene, steps as u64),
            (false, _) => {}
        }
        scene
    }

    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        if self.walk.total_steps() > MAX_LISTED_STEPS {
            refuse!(
                "a walk's steps can be listed up to a limit of {}; use fewer {STEPS}",
                with_commas(MAX_LISTED_STEPS)
            );
        }
        let trail = |walker| {
            self.walk
                .trail(walker, self.walk.steps)
                .into_iter()
                .map(|site| self.on_page(site))
                .collect()
        };
        Ok((0..self.walk.walkers).map(trail).collect())
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        let (walk, [left, top]) = (&self.walk, self.walk.extent.low);
        let trail = |walker| {
            walk.trail(walker, walk.steps)
                .into_iter()
                .map(move |[x, y]| [x - left, y - top])
        };
        fields.put("grid", &walk.extent.size())?;
        fields.list("path", trail(0))?;
        if walk.walkers > 1 {
            fields.list(
                "paths",
                (0..walk.walkers).map(|walker| trail(walker).collect::<Vec<_>>()),
            )?;
        }
        Ok(())
    }
}
