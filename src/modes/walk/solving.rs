//! How the `walk` mode solves, saves and draws an artwork.

use std::any::Any;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::cloud::{CloudArt, MAX_LISTED_STEPS};
use super::params::{STEPS, WalkLayout};
use super::portrait::{DensityLine, LineColoring, PictureArt, Tone};
use super::random_walk::RandomWalks;
use super::styles::DrawWalk;
use crate::base::{Progress, Result, refuse, with_commas};
use crate::draw::{Art, DrawContext, FramedWalk, StyleEntry, default_side, frame_of};
use crate::export::Format;
use crate::modes::portrait::{DETAIL, Portrait};
use crate::modes::spec::{ModeSettings, SavedSolution, Solved, downcast, refuse_txt_format};
use crate::modes::walk_settings::{WalkSettings, saved_walk};
use crate::saved::damaged;
use crate::saved::values::{load_flow_line, save_flow_line, save_walk};
use crate::settings::{PageSettings, Param};
use crate::solve::flow::{FlowLine, FlowStart};
use crate::solve::{Method, Place, Plan, Walk};

/// The pixels for each cell on a page of the default size.
const PIXELS_PER_CELL: f64 = 7.0;

/// The default length of a flow line, in pitches.
pub const DEFAULT_FLOW_LENGTH: u64 = 1500;
/// The pixels between a flow line's strands on a page of the default size.
const PIXELS_PER_STRAND: f64 = 10.0;
/// The pixels between a portrait's strands on a page of the default size.
const PORTRAIT_PIXELS_PER_STRAND: f64 = 14.0;

pub struct WalkMode {
    pub layout: WalkLayout,
    pub style: StyleEntry<DrawWalk>,
    /// The number of steps, which is always `Some` for a random walk.
    pub steps: Option<u64>,
    pub walkers: u64,
    pub tone: Tone,
    pub color_by: LineColoring,
    pub walk_settings: WalkSettings,
}

impl WalkMode {
    /// The portrait, if the line's density shows its tones.
    fn density_portrait(&self) -> Option<&Portrait> {
        self.walk_settings
            .portrait
            .as_ref()
            .filter(|_| self.tone == Tone::Density)
    }

    fn flow_line(
        &self,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<FlowLine> {
        // A saved line with an "aim" is a density line, such as a plot's, and cannot be reused here.
        if let Some(saved_solution) =
            saved_solution.filter(|saved_solution| saved_solution.solved["aim"].is_null())
        {
            return load_flow_line(&saved_solution.solved["thread"]).map_err(damaged);
        }
        let (walk_settings, area) = (
            &self.walk_settings,
            self.walk_settings
                .portrait
                .as_ref()
                .map(|portrait| portrait.detail)
                .or(self.steps)
                .unwrap_or(DEFAULT_FLOW_LENGTH)
                .max(4) as f64,
        );
        let (stencil, start) = (
            walk_settings.stencil(),
            FlowStart {
                area,
                aspect: walk_settings.aspect(),
                opening: 0.0,
                attempt: 0,
            },
        );
        let length = if walk_settings.portrait.is_some() {
            &DETAIL as &Param
        } else {
            &STEPS
        };
        let Some(flow_line) = FlowLine::grow(
            &walk_settings.plan(None, Place::TopLeft),
            stencil.as_ref(),
            start,
            progress,
            |_| {},
        )?
        else {
            refuse!(
                "the shape is too thin for so short a line; use more {length}, or a bolder silhouette"
            );
        };
        warnings.extend(stencil.and(flow_line.narrow_shape_warning(format_args!("more {length}"))));
        Ok(flow_line)
    }
}

impl Solved for FlowLine {
    fn to_saved(&self) -> Json {
        json!({ "thread": save_flow_line(self) })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        default_side(
            page,
            frame_of(self.bounds()),
            if page.proportions.is_some() {
                PORTRAIT_PIXELS_PER_STRAND
            } else {
                PIXELS_PER_STRAND
            },
        )
    }
}

impl ModeSettings for WalkMode {
    fn solve(
        &self,
        saved_solution: Option<SavedSolution>,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let walk_settings = &self.walk_settings;
        if let Some(portrait) = self.density_portrait() {
            return Ok(Arc::new(DensityLine::solve(
                walk_settings,
                portrait,
                saved_solution,
                warnings,
            )?));
        }
        if let (Method::Random, Some(steps)) = (walk_settings.method, self.steps) {
            return Ok(Arc::new(RandomWalks::generate(
                walk_settings.page.seed,
                self.walkers as u32,
                steps,
                progress,
            )?));
        }
        if self.layout == WalkLayout::Flow {
            return Ok(Arc::new(self.flow_line(
                saved_solution,
                warnings,
                progress,
            )?));
        }
        // A count that overflows a 32-bit `usize` saturates, so that the plan refuses it.
        let cells_for = |steps: u64| usize::try_from(steps + 1).unwrap_or(usize::MAX);
        let find = || {
            let outline = walk_settings.outline();
            let plan = walk_settings.plan(outline.as_deref(), Place::TopLeft);
            Plan {
                cells: self.steps.map_or_else(|| plan.default_length(), cells_for),
                ..plan
            }
            .solve(warnings)
        };
        Ok(Arc::new(walk_settings.framed(
            saved_walk(saved_solution)?.map_or_else(find, Ok)?,
        )))
    }

    fn art(
        &self,
        solved: Arc<dyn Solved>,
        mut context: DrawContext,
        warnings: &mut Vec<String>,
    ) -> Result<Arc<dyn Art>> {
        if let Some(tone_target) = self.walk_settings.tone_target(&mut context) {
            let flow_line = match self.tone {
                Tone::Width => downcast(solved)?,
                Tone::Density => downcast::<DensityLine>(solved)?.flow_line.clone(),
            };
            return Ok(Arc::new(PictureArt::new(
                &flow_line,
                self.tone,
                self.color_by,
                &tone_target,
                &self.walk_settings,
                context,
            )?));
        }
        Ok(match self.style.draw {
            DrawWalk::Cloud(cloud_style) => Arc::new(CloudArt::new(
                cloud_style,
                downcast(solved)?,
                context,
                warnings,
            )?),
            DrawWalk::Line(_, draw) if self.layout == WalkLayout::Flow => {
                draw(downcast(solved)?, &self.walk_settings, context)?
            }
            DrawWalk::Line(draw, _) => draw(downcast(solved)?, &self.walk_settings, context),
        })
    }

    fn accepts(&self, solved: &dyn Solved) -> bool {
        let made_for = (solved as &dyn Any)
            .downcast_ref::<DensityLine>()
            .map(|density_line| density_line.solved_for.clone());
        made_for
            == self
                .density_portrait()
                .map(|portrait| DensityLine::solved_for(&self.walk_settings, portrait))
    }

    fn check_format(&self, format: Format) -> Result<()> {
        let steps = self.steps.unwrap_or(0).saturating_mul(self.walkers);
        if format == Format::Json
            && self.walk_settings.method == Method::Random
            && steps > MAX_LISTED_STEPS
        {
            refuse!(
                "JSON holds every step, up to a limit of {}; use fewer {STEPS}, or save a picture",
                with_commas(MAX_LISTED_STEPS)
            );
        }
        refuse_txt_format(format)
    }

    fn walk_settings(&self) -> Option<&WalkSettings> {
        Some(&self.walk_settings)
    }

    fn has_walk(&self) -> bool {
        self.walk_settings.method != Method::Random && self.layout == WalkLayout::Grid
    }
}

impl Solved for RandomWalks {
    /// Saves nothing, because the seed determines a random walk.
    fn to_saved(&self) -> Json {
        json!({})
    }
}

impl Solved for FramedWalk {
    fn to_saved(&self) -> Json {
        json!({ "walk": save_walk(&self.walk) })
    }

    fn default_side(&self, page: &PageSettings) -> u32 {
        default_side(page, self.frame, PIXELS_PER_CELL)
    }

    fn walk(&self) -> Option<&Walk> {
        Some(&self.walk)
    }
}
