//! Ordering one pen's strokes so that the pen travels little while it is up, and joining the strokes that meet.

use kurbo::{Point, Rect};

use crate::base::SpatialGrid;
use crate::base::tour::{Stop, two_opt};

pub type Polyline = Vec<Point>;

/// Strokes that end and begin within this many millimetres are drawn without lifting the pen.
const JOIN_DISTANCE: f64 = 0.02;

pub fn plan(lines: Vec<Polyline>) -> Vec<Polyline> {
    let lines = joined(nearest_first(lines, Point::ZERO));
    // The starting point matters when the strokes are few, and then it is cheap to try several.
    let starts = lines
        .iter()
        .step_by((lines.len().saturating_mul(lines.len()) / 1500).max(1))
        .flat_map(ends)
        .take(1 + 20_000 / lines.len().max(1));
    let ordered = starts.map(|start| {
        let ordered = improved(nearest_first(lines.clone(), start));
        (travel(&ordered), ordered)
    });
    let (_, best) = ordered
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default();
    joined(best)
        .into_iter()
        .map(without_collinear_points)
        .collect()
}

/// The distance that the pen moves between the strokes, in millimetres.
pub fn travel(lines: &[Polyline]) -> f64 {
    lines
        .windows(2)
        .map(|pair| (ends(&pair[0])[1] - pair[1][0]).length())
        .sum()
}

fn ends(line: &Polyline) -> [Point; 2] {
    [line[0], line[line.len() - 1]]
}

fn joined(lines: Vec<Polyline>) -> Vec<Polyline> {
    let mut joined: Vec<Polyline> = Vec::new();
    for line in lines {
        match joined.last_mut() {
            Some(last) if ends(last)[1].distance(line[0]) <= JOIN_DISTANCE => {
                last.extend(&line[1..])
            }
            _ => joined.push(line),
        }
    }
    joined
}

/// Removes the points that lie on the straight line between their neighbours.
fn without_collinear_points(line: Polyline) -> Polyline {
    let mut kept: Polyline = Vec::with_capacity(line.len());
    for point in line {
        if let [.., a, b] = kept[..]
            && (b - a).cross(point - b).abs() < 1e-6
            && (b - a).dot(point - b) >= 0.0
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// Orders the strokes greedily: from `start`, the pen always moves to the nearest end of a remaining stroke.
fn nearest_first(mut lines: Vec<Polyline>, start: Point) -> Vec<Polyline> {
    let mut ordered: Vec<Polyline> = Vec::with_capacity(lines.len());
    let mut remaining: Vec<usize> = (0..lines.len()).collect();
    while !remaining.is_empty() {
        // The grid is rebuilt whenever half of its strokes are used, so that a search never crosses many empty squares.
        let boxes = remaining
            .iter()
            .map(|&line| ends(&lines[line]))
            .map(|[first, last]| Rect::from_points(first, last));
        let area = boxes
            .reduce(|all, next| all.union(next))
            .unwrap_or_default();
        let mut grid = SpatialGrid::new(
            area,
            area.size().max_side() / (remaining.len().isqrt() + 1) as f64 + 1e-6,
        );
        for &line in &remaining {
            for (end, is_last) in ends(&lines[line]).into_iter().zip([false, true]) {
                grid.insert(end, (end, line, is_last));
            }
        }
        for _ in 0..remaining.len().div_ceil(2) {
            let pen = ordered.last().map_or(start, |last| ends(last)[1]);
            let Some(&(_, next, backwards)) = grid.nearest(pen, |&(end, line, _)| {
                (!lines[line].is_empty()).then_some(end)
            }) else {
                break;
            };
            let mut line = std::mem::take(&mut lines[next]);
            if backwards {
                line.reverse();
            }
            ordered.push(line);
        }
        remaining.retain(|&line| !lines[line].is_empty());
    }
    ordered
}

/// Improves the order and the directions of the strokes by 2-opt.
fn improved(lines: Vec<Polyline>) -> Vec<Polyline> {
    let stop = |line| {
        let ends = ends(&line);
        Stop::new(line, ends)
    };
    let mut stops: Vec<Stop<Polyline>> = lines.into_iter().map(stop).collect();
    two_opt(&mut stops, 0, 3);
    stops
        .iter_mut()
        .filter(|stop| stop.backwards)
        .for_each(|stop| stop.item.reverse());
    stops.into_iter().map(|stop| stop.item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Rng, Stream};

    fn length(lines: &[Polyline]) -> f64 {
        lines
            .iter()
            .flat_map(|line| line.windows(2))
            .map(|pair| pair[0].distance(pair[1]))
            .sum()
    }

    #[test]
    fn planning_keeps_all_the_ink_and_cuts_the_travel() {
        let mut rng = Rng::new(1, Stream::Scenery);
        let dash = |_| {
            let from = Point::new(rng.between(0.0, 200.0), rng.between(0.0, 100.0));
            vec![from, from + (1.0, rng.unit())]
        };
        let lines: Vec<Polyline> = (0..800).map(dash).collect();
        let planned = plan(lines.clone());
        assert!((length(&planned) - length(&lines)).abs() < 0.1);
        assert!(travel(&planned) < travel(&lines) / 15.0);
    }

    #[test]
    fn shuffled_pieces_of_a_line_become_one_stroke() {
        let mut pieces: Vec<Polyline> = (0..50)
            .map(|i| {
                vec![
                    Point::new(f64::from(i + 1), 5.0),
                    Point::new(f64::from(i), 5.0),
                ]
            })
            .collect();
        Rng::new(2, Stream::Scenery).shuffle(&mut pieces);
        assert_eq!(
            plan(pieces),
            [[Point::new(0.0, 5.0), Point::new(50.0, 5.0)]]
        );
    }
}
