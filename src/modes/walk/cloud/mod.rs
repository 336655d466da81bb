//! The drunkard's walk: a cloud when it is long, and a thread or beads when its steps can be told apart.

mod glow;
mod samples;
mod shading;
mod sparse;
mod texture;
mod visits;

pub use shading::Tones;

use std::io;
use std::sync::Arc;

use kurbo::{Point, Rect, TranslateScale, Vec2};

use crate::base::setting_name::{PLOTTER, STEPS};
use crate::base::{Fields, Result, grouped, refuse};
use crate::draw::{Art, DrawContext};
use crate::modes::walk::random_walk::{Extent, RandomWalks, Site};
use crate::scene::{Image, Item, Role, Scene, Texture};
use glow::Glow;
use shading::Shading;
use texture::Cloud;

/// Over all walkers.
const MAX_PLOTTED_STEPS: u64 = 2_000_000;
pub const MAX_LISTED_STEPS: u64 = 10_000_000;
/// Up to this many steps are drawn one by one, as vectors.
const FEW_STEPS: u64 = 30_000;
/// A very short walk is not blown up past this share of the page a step.
const LONGEST_STEP: f64 = 0.2;

#[derive(Clone)]
pub struct CloudArt {
    walk: Arc<RandomWalks>,
    context: DrawContext,
    /// From sites to the page.
    placed: TranslateScale,
    shading: Arc<Shading>,
}

impl CloudArt {
    pub fn new(
        style: Tones,
        walk: Arc<RandomWalks>,
        context: DrawContext,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let pen = context.medium.line_width(context.page);
        if pen.is_some() && walk.total_steps() > MAX_PLOTTED_STEPS {
            refuse!(
                "{PLOTTER} draws a random walk of up to {} steps; use fewer {STEPS}",
                grouped(MAX_PLOTTED_STEPS)
            );
        }
        let [width, height] = walk.extent.size().map(|sites| sites as f64);
        let scale = (context.area.width() / width)
            .min(context.area.height() / height)
            .min(LONGEST_STEP * context.area.size().min_side());
        if pen.is_some_and(|pen| scale < pen) {
            warnings.push(format!("the steps are finer than a pen, so they will plot as solid ink; for a line that can be followed, try {STEPS} 20k"));
        }
        let middle = point(walk.extent.low).midpoint(point(walk.extent.high));
        let placed = TranslateScale::new(
            context.area.center() - Point::ZERO.lerp(middle, scale),
            scale,
        );
        let shading = Arc::new(Shading::new(style, &context, glow::busiest(&walk)));
        Ok(Self {
            walk,
            context,
            placed,
            shading,
        })
    }

    fn on_page(&self, site: Site) -> Point {
        self.placed * point(site)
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
        let mut lay = |texture: Arc<dyn Texture>| {
            scene.items.push(Item::Image(Image {
                texture,
                extent: self.context.page.rect(),
                placed: TranslateScale::translate(Vec2::ZERO),
            }));
        };
        let few = self.walk.total_steps() <= FEW_STEPS;
        if self.context.medium.takes(Role::Wash) {
            let glow = Arc::new(Glow::new(self, steps as u64));
            lay(if few {
                glow
            } else {
                Arc::new(Cloud {
                    art: self.clone(),
                    glow,
                    until: steps as u64,
                })
            });
        } else if !few {
            sparse::trodden_edges(self, &mut scene, steps as u64);
        }
        match (few, self.shading.style.threads) {
            (true, true) => sparse::threads(self, &mut scene, steps),
            (true, false) => sparse::beads(self, &mut scene, steps as u64),
            (false, _) => {}
        }
        scene
    }

    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        if self.walk.total_steps() > MAX_LISTED_STEPS {
            refuse!(
                "a walk's steps can be listed up to a limit of {}; use fewer {STEPS}",
                grouped(MAX_LISTED_STEPS)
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

    fn data(&self, fields: &mut Fields) -> io::Result<()> {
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
