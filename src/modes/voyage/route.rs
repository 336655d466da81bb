//! The track on the page, thinned to what can be seen.

use kurbo::{Point, Rect, TranslateScale, Vec2};

use super::track::{Position, Track};

/// Past this many legs, those that would only go over inked ground are left out.
const MANY_LEGS: usize = 20_000;

#[derive(Clone, Copy)]
pub struct RoutePoint {
    pub at: Point,
    /// An index into the track.
    pub order: usize,
    /// Whether the leg that leads here is drawn.
    pub drawn: bool,
}

/// East and north, with north up the page.
pub fn upright([east, north]: Position) -> Vec2 {
    Vec2::new(east as f64, -(north as f64))
}

/// From [`upright`] positions to the page, with the whole track centred in `room`.
pub fn framing(track: &Track, room: Rect) -> TranslateScale {
    let [low, high] = track.extremes().map(|corner| upright(corner).to_point());
    let sea = Rect::from_points(low, high);
    let least = if sea.size().max_side() == 0.0 {
        100.0
    } else {
        1e-9
    };
    let scale =
        (room.width() / sea.width().max(least)).min(room.height() / sea.height().max(least));
    TranslateScale::new(
        room.center().to_vec2() - sea.center().to_vec2() * scale,
        scale,
    )
}

/// The stops that are at least `grain` pixels apart, and the last.
pub fn stops(track: &Track, placed: TranslateScale, page: Rect, grain: f64) -> Vec<RoutePoint> {
    let mut stops: Vec<RoutePoint> = Vec::new();
    for (order, &position) in track.path.iter().enumerate() {
        let at = placed * upright(position).to_point();
        let apart = stops
            .last()
            .map_or(f64::MAX, |last| last.at.distance_squared(at));
        if apart >= grain * grain || (apart > 0.0 && order + 1 == track.path.len()) {
            stops.push(RoutePoint {
                at,
                order,
                drawn: true,
            });
        }
    }
    if stops.len() > MANY_LEGS {
        let square = (1.5 * grain).max(page.size().max_side() / 2000.0);
        let cols = (page.width() / square) as usize + 1;
        let mut inked = vec![false; cols * ((page.height() / square) as usize + 1)];
        let last = inked.len() - 1;
        for leg in 1..stops.len() {
            let (from, to) = (stops[leg - 1].at, stops[leg].at);
            let squares = |count: usize| {
                let points = (1..=count)
                    .map(move |i| from.lerp(to, i as f64 / count as f64) - page.origin());
                points.map(|at| {
                    ((at.y / square) as usize * cols + (at.x / square) as usize).min(last)
                })
            };
            let count = ((to - from).length() / square) as usize + 1;
            stops[leg].drawn = squares(count.min(16)).any(|square| !inked[square]);
            if stops[leg].drawn {
                squares(count).for_each(|square| inked[square] = true);
            }
        }
    }
    stops
}

/// The stretches that are drawn.
pub fn lines(stops: &[RoutePoint]) -> impl Iterator<Item = Vec<Point>> {
    stops
        .chunk_by(|_, next| next.drawn)
        .map(|run| run.iter().map(|stop| stop.at).collect())
}
