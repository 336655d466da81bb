//! Lines that run along a picture's edges: evenly spaced, or crowding where it is dark.

use kurbo::{Point, Vec2};

use super::grain::Grain;
use super::region::Region;
use super::stitch::stitched;
use super::stripes::StripeField;
use super::{FlowLine, FlowStart, Particle, SPACING, SPREAD, snapped};
use crate::base::{Field, Rng, Stream};
use crate::solve::{Plan, Stencil};

/// A crowded line's shape is worked out at about this area, and scaled up.
const ROUGH_AREA: f64 = 20_000.0;
/// The start is level for so many times its opening, and would rather move so many pitches than fall one short of that.
const LEVEL_AHEAD: f64 = 1.6;
const SHORTFALL_COST: f64 = 150.0;
/// The beads that are left out between the line's end and its start.
const GAP: usize = 3;

/// `light` lies on a unit square. Its strands lie as far apart as a relaxed line's.
pub fn sow(
    plan: &Plan,
    light: &Field,
    region: &Region,
    opening: f64,
    rng: &mut Rng,
) -> Vec<Particle> {
    let size = region.size / SPREAD;
    let field = StripeField {
        size,
        grain: Grain::new(light, size, plan.straightness, rng),
        depth: &|at| region.depth.at(Point::ZERO.lerp(at, SPREAD)) / SPREAD,
        spacing: &|_| 1.0,
    };
    let particle = |at: Point| Particle {
        at: Point::ZERO.lerp(at, SPREAD),
        speed: Vec2::ZERO,
        is_bridge: (field.depth)(at) < 0.0,
    };
    line(plan, &field, opening, rng)
        .into_iter()
        .map(particle)
        .collect()
}

/// It is opened near the plan's start, where it runs level for the length of `opening` and the way of its sign.
fn line(plan: &Plan, field: &StripeField, opening: f64, rng: &mut Rng) -> Vec<Point> {
    let mut line = stitched(field, &field.stripes(), rng.bits());
    if opening < 0.0 {
        line.reverse();
    }
    let (place, particles) = (
        super::sow::start_in(plan, field.size),
        (LEVEL_AHEAD * opening.abs() / SPACING) as usize,
    );
    let cost = |&first: &usize| {
        let shortfall = particles as f64 * SPACING
            - (line[(first + particles) % line.len()].x - line[first].x) * opening.signum();
        (100.0 * (line[first].distance(place) + SHORTFALL_COST * shortfall)) as i64
    };
    let first = (0..line.len()).min_by_key(cost).unwrap_or(0);
    line.rotate_left(first);
    line.truncate(line.len().saturating_sub(GAP));
    line
}

impl FlowLine {
    /// Its pitch is its closest spacing. `crowding` is the inverse of the spacing, and lies on a unit square as `light` does.
    pub fn crowded(
        plan: &Plan,
        stencil: Option<&Stencil>,
        area: f64,
        light: &Field,
        crowding: &Field,
    ) -> Option<Self> {
        let region = Region::new(stencil, plan.aspect, area.min(ROUGH_AREA));
        let scale = (area / area.min(ROUGH_AREA)).sqrt();
        let (size, mut rng) = (region.size * scale, Rng::new(plan.seed, Stream::Flow));
        let crowding = Field {
            area: size.to_rect(),
            ..crowding.clone()
        };
        let field = StripeField {
            size,
            grain: Grain::new(light, size, plan.straightness, &mut rng),
            depth: &|at| region.depth.at(Point::ZERO.lerp(at, scale.recip())) * scale,
            spacing: &|at| crowding.at(at).recip(),
        };
        let points: Vec<Point> = line(plan, &field, 0.0, &mut rng)
            .into_iter()
            .map(snapped)
            .collect();
        let start = FlowStart {
            area,
            aspect: plan.aspect,
            opening: 0.0,
            attempt: 0,
        };
        (points.len() >= 3).then_some(Self {
            start,
            points,
            bridges: Vec::new(),
        })
    }
}
