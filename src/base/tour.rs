//! Ordering points or strokes so that the tour through them is short.

use kurbo::Point;

/// An item that the tour visits.
pub struct Stop<T> {
    pub item: T,
    /// The points at which the tour enters the item and leaves it.
    ends: [Point; 2],
    /// Whether the two ends have been swapped, so that the tour passes through the item in reverse.
    pub backwards: bool,
}

impl<T> Stop<T> {
    pub fn new(item: T, ends: [Point; 2]) -> Self {
        Self {
            item,
            ends,
            backwards: false,
        }
    }
}

/// Reverses sections of the tour wherever that shortens it (2-opt), which also removes crossings. The first `fixed`
/// stops keep their positions.
pub fn two_opt<T>(stops: &mut [Stop<T>], fixed: usize, max_passes: usize) {
    // In a long tour only short sections are tried, so that the time stays linear.
    let max_section = (4_000_000 / stops.len().max(1)).max(48);
    for _ in 0..max_passes {
        let mut changed = false;
        for first in fixed..stops.len() {
            for last in first..stops.len().min(first + max_section) {
                // A leg that is missing, before the first stop or after the last, costs nothing.
                let leg = |stop: usize, end: usize, point: Point| {
                    stops
                        .get(stop)
                        .map_or(0.0, |stop| (stop.ends[end] - point).length())
                };
                let legs =
                    |entry, exit| leg(first.wrapping_sub(1), 1, entry) + leg(last + 1, 0, exit);
                let (entry, exit) = (stops[first].ends[0], stops[last].ends[1]);
                if legs(exit, entry) + 1e-9 < legs(entry, exit) {
                    stops[first..=last].reverse();
                    for stop in &mut stops[first..=last] {
                        stop.ends.reverse();
                        stop.backwards = !stop.backwards;
                    }
                    changed = true;
                }
            }
        }
        if !changed {
            break;
        }
    }
}

/// [`two_opt`] for items that are single points.
pub fn short_tour<T>(items: Vec<T>, position: impl Fn(&T) -> Point, fixed: usize) -> Vec<T> {
    let stop = |item| {
        let at = position(&item);
        Stop::new(item, [at, at])
    };
    let mut stops: Vec<Stop<T>> = items.into_iter().map(stop).collect();
    two_opt(&mut stops, fixed, 8);
    stops.into_iter().map(|stop| stop.item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_along_a_line_are_taken_in_order() {
        let tour = short_tour(
            vec![0.0, 3.0, 2.0, 1.0, 6.0, 4.0, 5.0],
            |&x| Point::new(x, 0.0),
            1,
        );
        assert_eq!(tour, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    }

    #[test]
    fn a_stroke_that_runs_against_its_neighbours_is_turned_round() {
        let mut stops = [[0.0, 1.0], [3.0, 2.0], [4.0, 5.0]]
            .map(|ends| Stop::new((), ends.map(|x| Point::new(x, 0.0))));
        two_opt(&mut stops, 1, 1);
        assert_eq!(stops.map(|stop| stop.backwards), [false, true, false]);
    }
}
