//! Putting places or strokes in an order that makes for a short way through them.

use kurbo::Point;

/// Something to visit.
pub struct Stop<T> {
    pub item: T,
    /// Where the way enters it, and where it leaves.
    ends: [Point; 2],
    /// Whether the way now enters by what was its far end.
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

/// Reverses stretches of the order wherever that shortens the way (2-opt), which also undoes
/// crossings. The first `fixed` stops keep their places.
pub fn untangle<T>(stops: &mut [Stop<T>], fixed: usize, rounds: usize) {
    // Of a long tour only short stretches are tried, so that the time stays linear.
    let longest = (4_000_000 / stops.len().max(1)).max(48);
    for _ in 0..rounds {
        let mut changed = false;
        for first in fixed..stops.len() {
            for last in first..stops.len().min(first + longest) {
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

/// [`untangle`] for things that are entered and left at one place.
pub fn short_tour<T>(items: Vec<T>, place: impl Fn(&T) -> Point, fixed: usize) -> Vec<T> {
    let stop = |item| {
        let at = place(&item);
        Stop::new(item, [at, at])
    };
    let mut stops: Vec<Stop<T>> = items.into_iter().map(stop).collect();
    untangle(&mut stops, fixed, 8);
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
        untangle(&mut stops, 1, 1);
        assert_eq!(stops.map(|stop| stop.backwards), [false, true, false]);
    }
}
