use kurbo::Line;

use super::region::Region;
use super::stitch::segments_cross;
use super::{FlowLine, FlowStart, REST_SPACING};
use crate::base::{Progress, Rng, Stream};
use crate::input::Reader;
use crate::picture::Silhouette;
use crate::solve::stencil::Stencil;
use crate::solve::{Method, Plan};

#[test]
fn the_line_covers_its_shape_and_stays_inside() {
    let names = crate::picture::names().chain(["text:GO"]);
    for (seed, name) in (0..).zip(names) {
        let outline = Silhouette::read(name, &mut Reader::default()).unwrap();
        let spiral = (name != "text:GO").then_some((Method::Spiral, (*outline.pixels).clone()));
        let walks = [
            (Method::Backtrack, (*outline.pixels).clone()),
            (Method::Backtrack, (*outline.filled(true).mask).clone()),
        ];
        for (kind, (method, mask)) in walks.into_iter().chain(spiral).enumerate() {
            let (stencil, plan) = (
                Stencil::new(&mask),
                Plan {
                    method,
                    shape: Some(&mask),
                    ..crate::solve::tests::plan(0, seed)
                },
            );
            let start = FlowStart {
                area: 600.0,
                aspect: 1.0,
                opening: 3.0,
                attempt: 0,
            };
            let flow_line =
                FlowLine::grow(&plan, Some(&stencil), start, &Progress::default(), |_| {})
                    .unwrap()
                    .unwrap();
            let region = Region::new(
                Some(&stencil),
                1.0,
                start.area * REST_SPACING * REST_SPACING,
            );
            let line: Vec<_> = flow_line
                .points
                .iter()
                .map(|point| (point.to_vec2() * REST_SPACING).to_point())
                .collect();

            let inside: Vec<_> = region
                .depth
                .points()
                .filter(|&(_, depth)| depth > 0.0)
                .collect();
            let covered = inside.iter().filter(|(at, _)| {
                line.iter()
                    .any(|point| point.distance_squared(*at) <= REST_SPACING * REST_SPACING)
            });
            let share = covered.count() as f64 / inside.len() as f64;
            assert!(share >= 0.9, "{name} {kind}: {share}");
            // Only bridges between pieces may be outside the shape, and an inverted shape may have several pieces.
            let is_one_piece = kind != 1 && name != "text:GO";
            assert!(
                !is_one_piece || line.iter().all(|&point| region.depth.at(point) > 0.0),
                "{name} {kind}"
            );
        }
    }
}

#[test]
fn the_line_never_crosses_itself_in_a_shape_with_holes() {
    let mut rng = Rng::new(1, Stream::Scenery);
    for name in [
        "ring", "text:B", "text:8", "text:A", "text:g", "text:&", "text:#", "text:@",
    ] {
        let outline = Silhouette::read(name, &mut Reader::default()).unwrap();
        let stencil = Stencil::new(&outline.pixels);
        for method in [
            Method::Spiral,
            Method::Spiral,
            Method::Spiral,
            Method::Spiral,
            Method::Backtrack,
        ] {
            let plan = Plan {
                method,
                ..crate::solve::tests::plan(0, rng.bits())
            };
            let start = FlowStart {
                area: rng.between(60.0, 900.0),
                aspect: 1.0,
                opening: rng.pick(&[3.0, -3.0]),
                attempt: 0,
            };
            let flow_line =
                FlowLine::grow(&plan, Some(&stencil), start, &Progress::default(), |_| {})
                    .unwrap()
                    .unwrap();
            let steps: Vec<Line> = flow_line
                .points
                .windows(2)
                .map(|pair| Line::new(pair[0], pair[1]))
                .collect();
            let crosses = |index: usize| {
                steps[index + 1..]
                    .iter()
                    .any(|&other| segments_cross(steps[index], other))
            };
            assert!(!(0..steps.len()).any(crosses), "{name} {method} {start:?}");
        }
    }
}
