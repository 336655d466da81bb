//! The track in page coordinates, simplified to what is visible.

use kurbo::{Point, Rect, TranslateScale, Vec2};

use super::track::{Position, Track};

/// In a route with more legs than this, a leg is not drawn if it only covers what earlier legs have drawn.
const CULL_ABOVE_LEGS: usize = 20_000;

#[derive(Clone, Copy)]
pub struct RoutePoint {
    pub at: Point,
    /// The index of this point in [`Track::path`].
    pub order: usize,
    /// Whether the leg that ends at this point is drawn.
    pub drawn: bool,
}

/// Converts a position to a vector whose y axis points down, so that north is up on the page.
pub fn to_y_down([east, north]: Position) -> Vec2 {
    Vec2::new(east as f64, -(north as f64))
}

/// The transform from [`to_y_down`] positions to pixels that fits and centres the whole track in `area`.
pub fn fit_transform(track: &Track, area: Rect) -> TranslateScale {
    let [low, high] = track
        .bounding_corners()
        .map(|corner| to_y_down(corner).to_point());
    let bounds = Rect::from_points(low, high);
    let min_extent = if bounds.size().max_side() == 0.0 {
        100.0
    } else {
        1e-9
    };
    let scale = (area.width() / bounds.width().max(min_extent))
        .min(area.height() / bounds.height().max(min_extent));
    TranslateScale::new(
        area.center().to_vec2() - bounds.center().to_vec2() * scale,
        scale,
    )
}

/// The track's points on the page, thinned to at least `min_spacing` pixels apart. The end of the track is always kept.
pub fn simplify(
    track: &Track,
    to_page: TranslateScale,
    page: Rect,
    min_spacing: f64,
) -> Vec<RoutePoint> {
    let mut stops: Vec<RoutePoint> = Vec::new();
    for (order, &position) in track.path.iter().enumerate() {
        let at = to_page * to_y_down(position).to_point();
        let distance_squared = stops
            .last()
            .map_or(f64::MAX, |last| last.at.distance_squared(at));
        if distance_squared >= min_spacing * min_spacing
            || (distance_squared > 0.0 && order + 1 == track.path.len())
        {
            stops.push(RoutePoint {
                at,
                order,
                drawn: true,
            });
        }
    }
    if stops.len() > CULL_ABOVE_LEGS {
        let cell_size = (1.5 * min_spacing).max(page.size().max_side() / 2000.0);
        let cols = (page.width() / cell_size) as usize + 1;
        let mut covered = vec![false; cols * ((page.height() / cell_size) as usize + 1)];
        let last = covered.len() - 1;
        for leg in 1..stops.len() {
            let (from, to) = (stops[leg - 1].at, stops[leg].at);
            let cells = |count: usize| {
                let points = (1..=count)
                    .map(move |i| from.lerp(to, i as f64 / count as f64) - page.origin());
                points.map(|at| {
                    ((at.y / cell_size) as usize * cols + (at.x / cell_size) as usize).min(last)
                })
            };
            let count = ((to - from).length() / cell_size) as usize + 1;
            stops[leg].drawn = cells(count.min(16)).any(|cell| !covered[cell]);
            if stops[leg].drawn {
                cells(count).for_each(|cell| covered[cell] = true);
            }
        }
    }
    stops
}

/// The polylines made by consecutive drawn legs.
pub fn lines(stops: &[RoutePoint]) -> impl Iterator<Item = Vec<Point>> {
    stops
        .chunk_by(|_, next| next.drawn)
        .map(|run| run.iter().map(|stop| stop.at).collect())
}
