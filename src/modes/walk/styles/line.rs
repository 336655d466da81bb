//! A self-avoiding walk as one rounded line, coloured with the palette as a gradient.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use kurbo::{BezPath, CubicBez, ParamCurve, Point, Vec2};

use super::{Art, DrawContext, DrawWalk};
use crate::base::{Direction, JsonObjectWriter, Result};
use crate::draw::figures::Curve;
use crate::draw::{
    FramedWalk, Growth, PageMapping, PartialLine, Replay, StyleEntry, bridges, gradient_step,
    vector,
};
use crate::palette::builtin;
use crate::scene::{Ink, Mark, Scene};
use crate::solve::Place;
use crate::solve::flow::FlowLine;

/// The line's width, in pitches.
const WIDTH: f64 = 0.5;
/// A bridge's width, in pitches.
const BRIDGE_WIDTH: f64 = 0.45 * WIDTH;
/// The length of a cubic Bézier's handles for a quarter circle, relative to the radius.
const QUARTER_CIRCLE_HANDLE: f64 = 0.5523;
/// The number of colours in the gradient. A walk with no more cells than this blends its colour within each cell.
const GRADIENT_STEPS: usize = 600;

pub const STYLE: StyleEntry<DrawWalk> = StyleEntry {
    name: "line",
    palette: builtin::EMBER,
    draw: DrawWalk::Line(
        |framed, walk_settings, context| {
            let mapping = PageMapping::new(&framed, &context);
            Arc::new(LineArt {
                mapping,
                bridges: bridges::on_page(&framed.walk, mapping, &context),
                replay: walk_settings.replay(&framed.walk),
                framed,
                context,
            })
        },
        |flow_line, walk_settings, context| {
            let bounds = flow_line.bounds().inset(0.5);
            let (mapping, growth) = (
                PageMapping::around(bounds, bounds, &context),
                walk_settings.growth(&flow_line, Place::TopLeft)?,
            );
            Ok(Arc::new(FlowArt {
                flow_line,
                mapping,
                growth,
                context,
            }))
        },
    ),
};

struct FlowArt {
    flow_line: Arc<FlowLine>,
    mapping: PageMapping,
    growth: Option<Growth>,
    context: DrawContext,
}

impl Art for FlowArt {
    fn draw(&self, t: f64) -> Scene {
        let (
            mut scene,
            FlowLine {
                points, bridges, ..
            },
        ) = (self.context.blank_scene(), &*self.flow_line);
        let whole = PartialLine {
            points,
            bridges,
            mapping: self.mapping,
            drawn: t,
        };
        let trace = self
            .growth
            .as_ref()
            .map_or(whole, |growth| match growth.at(t, self.mapping) {
                (growing, 0.0) => growing,
                _ => PartialLine {
                    drawn: 1.0,
                    ..whole
                },
            });
        trace.draw(&mut scene, &self.context, WIDTH, 1.0);
        scene
    }

    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        Ok(vec![
            self.flow_line
                .points
                .iter()
                .map(|&point| self.mapping.point(point))
                .collect(),
        ])
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        fields.put("page", &[self.context.page.width, self.context.page.height])?;
        fields.put("pitch", &self.mapping.pitch)?;
        fields.points(
            "line",
            self.flow_line
                .points
                .iter()
                .map(|&point| self.mapping.point(point)),
        )
    }
}

struct LineArt {
    framed: Arc<FramedWalk>,
    context: DrawContext,
    mapping: PageMapping,
    /// The bridges, by the index of the cell that each leaves from.
    bridges: BTreeMap<usize, Curve>,
    replay: Option<Replay>,
}

/// The line through one cell, from border to border, or from or to its centre at the line's ends.
fn cell_curve(enter: Option<Direction>, leave: Option<Direction>) -> CubicBez {
    let [from, to] = [enter.map(|direction| -vector(direction)), leave.map(vector)]
        .map(|side| side.unwrap_or(Vec2::ZERO) / 2.0);
    CubicBez::new(
        from.to_point(),
        (from * (1.0 - QUARTER_CIRCLE_HANDLE)).to_point(),
        (to * (1.0 - QUARTER_CIRCLE_HANDLE)).to_point(),
        to.to_point(),
    )
}

impl LineArt {
    fn mark(&self, curve: CubicBez) -> Mark {
        let mut path = BezPath::new();
        path.move_to(curve.p0);
        if (curve.p1 - curve.p0).cross(curve.p3 - curve.p2).abs() < 1e-9 {
            // The segment never has zero length, so that a walk of one cell still leaves a dot.
            path.line_to(curve.p3 + Vec2::new(if curve.p0 == curve.p3 { 1e-3 } else { 0.0 }, 0.0));
        } else {
            path.curve_to(curve.p1, curve.p2, curve.p3);
        }
        Mark::stroke(path, WIDTH)
            .along(curve.p0, curve.p3)
            .transformed(self.mapping.scale())
    }

    /// Draws the first `shown` cells.
    fn trace(&self, scene: &mut Scene, shown: f64) {
        let (context, path) = (&self.context, &self.framed.walk.path);
        let cells = path.len();
        let shades = cells.min(GRADIENT_STEPS);
        let shade = |step: usize| context.flow(step as f64 / shades as f64);
        let ink_of = |step| {
            if cells > GRADIENT_STEPS {
                shade(step).into()
            } else {
                Ink::blend(
                    shade(step),
                    context.medium.mixed(shade(step), shade(step + 1)),
                )
            }
        };
        let inks: Vec<_> = (0..shades).map(|step| scene.ink(ink_of(step))).collect();
        let mut stamps = [None; 25];
        let slot =
            |direction: Option<Direction>| direction.map_or(4, |direction| direction as usize);

        for (i, &cell) in path.iter().enumerate().take(shown.ceil() as usize) {
            let (step, centre, grown) = (
                gradient_step(i, cells, shades),
                self.mapping.centre(cell),
                shown - i as f64,
            );
            let enter = i
                .checked_sub(1)
                .and_then(|before| Direction::between(path[before], cell));
            let leave = path
                .get(i + 1)
                .and_then(|&next| Direction::between(cell, next));
            if enter.is_none()
                && i > 0
                && let Some(bridge) = self.bridges.get(&(i - 1))
            {
                let mut bridge_path = self.mapping.at(path[i - 1]) * bridge.bare(1.0);
                bridge_path.line_to(centre);
                scene.draw(
                    Mark::stroke(bridge_path, BRIDGE_WIDTH * self.mapping.pitch),
                    ink_of(step).from,
                );
            }
            if grown < 1.0 {
                let part = self.mark(cell_curve(enter, leave).subsegment(0.0..grown));
                scene.draw(
                    part.transformed(kurbo::Affine::translate(centre.to_vec2())),
                    ink_of(step),
                );
            } else {
                let stamp = *stamps[5 * slot(enter) + slot(leave)]
                    .get_or_insert_with(|| scene.stamp(self.mark(cell_curve(enter, leave))));
                scene.place(stamp, inks[step], centre);
            }
        }
    }
}

impl Art for LineArt {
    fn draw(&self, t: f64) -> Scene {
        let mut scene = self.context.blank_scene();
        let (search_line, t) = Replay::at(self.replay.as_ref(), t, self.mapping);
        search_line.inspect(|search_line| search_line.draw(&mut scene, &self.context));
        self.trace(&mut scene, t * self.framed.walk.path.len() as f64);
        scene
    }

    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        Ok(vec![
            self.framed
                .walk
                .path
                .iter()
                .map(|&cell| self.mapping.centre(cell))
                .collect(),
        ])
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        self.framed.data(fields)
    }
}
