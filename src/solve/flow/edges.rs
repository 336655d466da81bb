//! Lines that follow a picture's edges, either evenly spaced or denser where the picture is dark.

use kurbo::{Point, Vec2};

use super::direction_field::DirectionField;
use super::region::Region;
use super::stitch::stitched;
use super::stripes::StripeField;
use super::{FlowLine, FlowStart, PARTICLE_SPACING, Particle, REST_SPACING, snapped};
use crate::base::{Field, Rng, Stream};
use crate::solve::{Plan, Stencil};

/// The largest area, in square pitches, at which the region of a line of varying density is computed. A larger region
/// is scaled up from this area.
const MAX_REGION_AREA: f64 = 20_000.0;
/// The length that should be horizontal at the line's start, relative to the length of its opening.
const HORIZONTAL_LENGTH_SCALE: f64 = 1.6;
/// The cost of each pitch by which the start's horizontal extent falls short. Each pitch of distance from the requested
/// start costs 1.
const SHORTFALL_COST: f64 = 150.0;
/// The number of points that are removed between the line's end and its start.
const END_GAP: usize = 3;

/// Finds an initial path whose strands are already as far apart as a relaxed line's. `light` is the picture's lightness
/// on a unit square.
pub fn initial_path(
    plan: &Plan,
    light: &Field,
    region: &Region,
    opening: f64,
    rng: &mut Rng,
) -> Vec<Particle> {
    let size = region.size / REST_SPACING;
    let field = StripeField {
        size,
        directions: DirectionField::new(light, size, plan.straightness, rng),
        depth: &|at| region.depth.at(Point::ZERO.lerp(at, REST_SPACING)) / REST_SPACING,
        spacing: &|_| 1.0,
    };
    let particle = |at: Point| Particle {
        at: Point::ZERO.lerp(at, REST_SPACING),
        velocity: Vec2::ZERO,
        is_bridge: (field.depth)(at) < 0.0,
    };
    open_line(plan, &field, opening, rng)
        .into_iter()
        .map(particle)
        .collect()
}

/// Joins the stripes into one loop, and cuts the loop open near the plan's start. The cut is made where the line runs
/// horizontally for `opening` pitches, to the left if `opening` is negative.
fn open_line(plan: &Plan, field: &StripeField, opening: f64, rng: &mut Rng) -> Vec<Point> {
    let mut line = stitched(field, &field.stripes(), rng.bits());
    if opening < 0.0 {
        line.reverse();
    }
    let (target, horizontal_points) = (
        super::initial_path::start_point(plan, field.size),
        (HORIZONTAL_LENGTH_SCALE * opening.abs() / PARTICLE_SPACING) as usize,
    );
    let cost = |&first: &usize| {
        let shortfall = horizontal_points as f64 * PARTICLE_SPACING
            - (line[(first + horizontal_points) % line.len()].x - line[first].x) * opening.signum();
        (100.0 * (line[first].distance(target) + SHORTFALL_COST * shortfall)) as i64
    };
    let first = (0..line.len()).min_by_key(cost).unwrap_or(0);
    line.rotate_left(first);
    line.truncate(line.len().saturating_sub(END_GAP));
    line
}

impl FlowLine {
    /// Makes a line of varying density, whose closest strands are one pitch apart. `density` is the reciprocal of the
    /// strand spacing. Both `density` and `light` are fields on a unit square.
    pub fn crowded(
        plan: &Plan,
        stencil: Option<&Stencil>,
        area: f64,
        light: &Field,
        density: &Field,
    ) -> Option<Self> {
        let region = Region::new(stencil, plan.aspect, area.min(MAX_REGION_AREA));
        let scale = (area / area.min(MAX_REGION_AREA)).sqrt();
        let (size, mut rng) = (region.size * scale, Rng::new(plan.seed, Stream::Flow));
        let density = Field {
            area: size.to_rect(),
            ..density.clone()
        };
        let field = StripeField {
            size,
            directions: DirectionField::new(light, size, plan.straightness, &mut rng),
            depth: &|at| region.depth.at(Point::ZERO.lerp(at, scale.recip())) * scale,
            spacing: &|at| density.at(at).recip(),
        };
        let line = super::evening::even_out_ink(&open_line(plan, &field, 0.0, &mut rng), &field);
        let points: Vec<Point> = line.into_iter().map(snapped).collect();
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
