//! The small stars that fill the tips which words cannot reach. An empty tip would look like a loop of wire.
//! Lengths are in pitches.

use kurbo::{Circle, Point, Vec2};

use super::contour::Contour;

/// The radius of the free circle that one tip needs for a star, and the one that the other tips at that end then need.
const MIN_ROOM: [f64; 2] = [0.46, 0.34];
/// A star's radius as a share of its free circle's, in a sharp tip and in a blunt one. In a blunt tip its points face the words
/// and the outline squarely, and it would look wedged between them.
const STAR_SHARES: [f64; 2] = [0.72, 0.52];
/// A tip is blunt if it is over this many times as wide as its free circle's radius.
const MIN_BLUNT_WIDTH: f64 = 6.5;
/// The largest radius of a star.
const MAX_RADIUS: f64 = 0.62;
/// A tip is at most this many times as wide as its free circle's radius. A star would look lost in a longer strip.
const MAX_TIP_WIDTH: f64 = 12.0;
/// The least distance between the places that are tried, and the most places across the shape.
const SEARCH_STEP: (f64, f64) = (0.15, 100.0);
/// The times that the best place is moved by a step of half the length.
const REFINEMENTS: u32 = 5;
/// The radius that a star gives up to come one pitch nearer to its tip's axis. Beside the axis it would look misplaced.
const OFF_AXIS_COST: f64 = 0.3;
/// The columns whose ends are within this distance of a tip's furthest point make its axis.
const AXIS_DEPTH: f64 = 0.05;
/// How far a free circle may reach into a row where that has no letters.
const OVERLAP: f64 = 0.2;

/// The x at which the shape reaches furthest in a tip, among the columns that these `circles` are in.
fn tip_axis(contour: &Contour, circles: &[Circle], downwards: f64) -> Option<f64> {
    let reach = |circle: &Circle| {
        let extent = contour
            .outline
            .extent(circle.center.x, 0.0, contour.rows.size.height)?;
        Some((
            circle.center.x,
            downwards * extent[usize::from(downwards > 0.0)],
        ))
    };
    let reaches: Vec<(f64, f64)> = circles.iter().filter_map(reach).collect();
    let furthest = reaches.iter().map(|&(_, reach)| reach).reduce(f64::max)?;
    let mut xs = reaches
        .iter()
        .filter(|(_, reach)| furthest - reach < AXIS_DEPTH)
        .map(|&(x, _)| x);
    let first = xs.next()?;
    Some(first.midpoint(xs.next_back().unwrap_or(first)))
}

/// The stars beyond the `row` that a contour belongs to: under it if `downwards` is 1, and over it if that is -1.
/// `lines` holds close points along the lines that they must clear.
pub fn tip_stars(contour: &Contour, row: usize, downwards: f64, lines: &[Point]) -> Vec<Circle> {
    let rows = contour.rows;
    let edge = |x: f64| rows.point_at(row, x, downwards.max(0.0));
    let beyond = |point: Point| downwards * (point.y - edge(point.x).y);
    let near_lines: Vec<Point> = lines
        .iter()
        .copied()
        .filter(|&point| beyond(point) > -1.0)
        .collect();
    let free_circle = |centre: Point| {
        let to_lines = near_lines
            .iter()
            .map(|&point| (point - centre).hypot2())
            .fold(f64::MAX, f64::min);
        Circle::new(
            centre,
            to_lines
                .sqrt()
                .min(contour.distance_to_letters(centre))
                .min(beyond(centre) + OVERLAP),
        )
    };
    // A piece of the shape that has no words has no line round it, so nothing would keep a star inside it.
    let furthest_line = near_lines
        .iter()
        .map(|&point| beyond(point))
        .fold(0.0, f64::max);
    let largest = |centres: &mut dyn Iterator<Item = Point>| {
        let circles = centres
            .filter(|&centre| contour.outline.contains(centre) && beyond(centre) < furthest_line)
            .map(free_circle);
        circles.max_by(|a, b| a.radius.total_cmp(&b.radius))
    };
    let step = SEARCH_STEP.0.max(rows.size.max_side() / SEARCH_STEP.1);
    let steps = |length: f64| {
        (1..)
            .map(move |count| step * f64::from(count))
            .take_while(move |&at| at < length)
    };
    let best_in_column = |x: f64| {
        let depth = downwards * (rows.size.height * downwards.max(0.0) - edge(x).y);
        largest(&mut steps(depth).map(|depth| edge(x) + Vec2::new(0.0, downwards * depth)))
    };
    // Each stretch of columns that has room is one tip.
    let columns: Vec<Option<Circle>> = steps(rows.size.width).map(best_in_column).collect();
    let star_in = |tip: &[Option<Circle>]| {
        let circles: Vec<Circle> = tip.iter().flatten().copied().collect();
        let axis = tip_axis(contour, &circles, downwards)?;
        let worth =
            |circle: &Circle| circle.radius - OFF_AXIS_COST * (circle.center.x - axis).abs();
        let better = |a: Circle, b: Circle| if worth(&b) > worth(&a) { b } else { a };
        let best = circles
            .into_iter()
            .reduce(better)
            .filter(|circle| step * tip.len() as f64 <= MAX_TIP_WIDTH * circle.radius)?;
        let refined = |circle: Circle, halving: u32| {
            let offsets =
                (0..25).map(|index| Vec2::new(f64::from(index % 5 - 2), f64::from(index / 5 - 2)));
            let centres =
                offsets.map(|offset| circle.center + offset * step / f64::from(1 << halving));
            centres
                .filter(|&centre| contour.outline.contains(centre))
                .map(free_circle)
                .fold(circle, better)
        };
        let is_blunt = step * tip.len() as f64 > MIN_BLUNT_WIDTH * best.radius;
        Some((
            (1..=REFINEMENTS).fold(best, refined),
            STAR_SHARES[usize::from(is_blunt)],
        ))
    };
    let mut rooms: Vec<(Circle, f64)> =
        columns.split(Option::is_none).filter_map(star_in).collect();
    let has_room = rooms.iter().any(|(room, _)| room.radius > MIN_ROOM[0]);
    rooms.retain(|(room, _)| has_room && room.radius > MIN_ROOM[1]);
    let star = |(room, share): (Circle, f64)| {
        Circle::new(room.center, (share * room.radius).min(MAX_RADIUS))
    };
    rooms.into_iter().map(star).collect()
}
