//! Putting places in an order that makes for a short way through them.

use kurbo::Point;

const ROUNDS: usize = 8;

/// Reverses stretches of the order wherever that shortens the way (2-opt), which also undoes
/// crossings. The first `fixed` stops keep their places.
pub fn shorten_tour<T>(stops: &mut [T], place: impl Fn(&T) -> Point, fixed: usize) {
    for _ in 0..ROUNDS {
        let mut changed = false;
        for from in fixed..stops.len() {
            for to in from + 1..stops.len() {
                // A leg that is missing, before the first stop or after the last, costs nothing.
                let leg = |a: usize, b: usize| {
                    stops.get(a).zip(stops.get(b)).map_or(0.0, |(a, b)| (place(a) - place(b)).length())
                };
                let before = from.wrapping_sub(1);
                if leg(before, to) + leg(from, to + 1) + 1e-9 < leg(before, from) + leg(to, to + 1) {
                    stops[from..=to].reverse();
                    changed = true;
                }
            }
        }
        if !changed {
            break;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_along_a_line_are_taken_in_order() {
        let mut stops = [0.0, 3.0, 2.0, 1.0, 6.0, 4.0, 5.0];
        shorten_tour(&mut stops, |&x| Point::new(x, 0.0), 1);
        assert_eq!(stops, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    }
}
