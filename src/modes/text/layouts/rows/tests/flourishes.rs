use kurbo::{Circle, Point, Shape};

use super::border::border_on_page;
use super::{PEN, VOW, artwork, assert_never_cross, cases_for_screen_and_pen, shape_size, typeset};
use crate::Artwork;
use crate::base::curves;
use crate::draw::figures::Curve;
use crate::modes::text::typeset::{EndMark, Typeset};

/// Close points on the page along a curve that is drawn at `origin`.
pub fn on_page(curve: &Curve, origin: Point, pitch: f64) -> Vec<Point> {
    let points = curves::resampled(&curve.points(0.002), 0.01).into_iter();
    points
        .map(|point| origin + point.to_vec2() * pitch)
        .collect()
}

pub fn points_of(mark: &EndMark, pitch: f64) -> Vec<Point> {
    mark.flourish
        .as_ref()
        .map_or_else(Vec::new, |curve| on_page(curve, mark.at, pitch))
}

/// Evenly spaced points round a built-in shape, which lies in the middle of the page.
pub fn outline_on_page(artwork: &Artwork, shape: &str) -> Vec<Point> {
    let (outline, mut points) = (crate::picture::outline(shape).unwrap(), Vec::new());
    let frame = outline.bounding_box();
    kurbo::flatten(&outline, frame.width() / 1000.0, |element| {
        points.extend(element.end_point())
    });
    points.push(points[0]);
    let scale = shape_size(artwork) / frame.width();
    let points = curves::resampled(&points, frame.width() / 60.0).into_iter();
    points
        .map(|point| artwork.context.area.center() + (point - frame.center()) * scale)
        .collect()
}

fn end_marks(typeset: &Typeset) -> [EndMark; 2] {
    let [mut first, mut last] =
        [0, typeset.starts.len() - 1].map(|word| typeset.word(word).end_marks);
    [first.remove(0), last.pop().unwrap()]
}

fn end_stars(typeset: &Typeset) -> [Vec<Circle>; 2] {
    [0, typeset.starts.len() - 1].map(|word| typeset.word(word).stars)
}

/// Close points on the page along each link and each flourish.
fn drawn_lines(typeset: &Typeset) -> Vec<Vec<Point>> {
    let links = (0..typeset.starts.len()).filter_map(|word| typeset.word(word).link);
    let links = links.map(|link| on_page(&link.curve, link.at, typeset.pitch));
    links
        .chain(end_marks(typeset).map(|mark| points_of(&mark, typeset.pitch)))
        .filter(|line| !line.is_empty())
        .collect()
}

#[test]
fn the_links_and_the_flourishes_are_on_the_page_and_cross_nothing() {
    let one_word = crate::picture::names()
        .map(|shape| ("Love".to_owned(), format!("shape={shape} seed=1 {PEN}")));
    for (text, settings) in cases_for_screen_and_pen().chain(one_word) {
        let artwork = artwork(&text, &settings);
        let lines = drawn_lines(typeset(&artwork));
        assert!(
            lines
                .iter()
                .flatten()
                .all(|&point| artwork.context.page.rect().contains(point)),
            "{settings}"
        );
        assert_never_cross(&lines, typeset(&artwork).pitch, &settings);
    }
}

#[test]
fn with_few_words_a_pen_draws_nearly_all_of_the_outline() {
    for (shape, seed) in ["heart", "drop", "diamond", "star", "circle", "hexagon"]
        .into_iter()
        .flat_map(|shape| (0..3).map(move |seed| (shape, seed)))
    {
        let artwork = artwork(
            &format!("Everything {VOW} Everywhere."),
            &format!("shape={shape} seed={seed} {PEN}"),
        );
        let (pitch, line) = (
            typeset(&artwork).pitch,
            drawn_lines(typeset(&artwork)).concat(),
        );
        let outline = outline_on_page(&artwork, shape);
        let is_drawn = |point: &&Point| {
            line.iter()
                .step_by(5)
                .any(|other| other.distance(**point) < 0.45 * pitch)
        };
        let drawn = outline.iter().filter(is_drawn).count();
        assert!(
            drawn >= outline.len() * 95 / 100,
            "{shape}, seed {seed}: {drawn} of {}",
            outline.len()
        );
    }
}

#[test]
fn the_dot_and_the_ring_are_drawn_only_where_no_line_or_star_shows_a_silhouette() {
    let cases = [
        ("shape=heart", false),
        ("shape=none", false),
        ("wave=0", true),
        ("shape=heart links=none", false),
        ("shape=none links=none", true),
        ("repeat=400", true),
    ];
    for (settings, has_markers) in cases {
        let marks = end_marks(typeset(&artwork(VOW, &format!("seed=1 {settings}"))));
        assert_eq!(
            marks.map(|mark| mark.has_marker),
            [has_markers; 2],
            "{settings}"
        );
    }
}

#[test]
fn without_links_there_is_no_flourish_or_border() {
    for settings in ["links=none", "style=letters", "repeat=400"] {
        let artwork = artwork(VOW, &format!("shape=drop seed=1 {settings}"));
        assert!(border_on_page(typeset(&artwork)).is_empty(), "{settings}");
        assert!(
            end_marks(typeset(&artwork))
                .iter()
                .all(|mark| mark.flourish.is_none()),
            "{settings}"
        );
    }
}

#[test]
fn without_lines_a_star_gives_a_heart_its_point() {
    for settings in ["links=none", "style=letters"] {
        for seed in 0..4 {
            let artwork = artwork(
                &format!("{VOW} Everywhere."),
                &format!("shape=heart seed={seed} {settings}"),
            );
            let [_, last] = end_stars(typeset(&artwork));
            assert_eq!(last.len(), 1, "{settings}, seed {seed}");
        }
    }
}

#[test]
fn the_lobes_of_a_heart_are_never_left_to_stars() {
    for seed in 0..24 {
        let artwork = artwork(VOW, &format!("shape=heart seed={seed}"));
        assert!(end_stars(typeset(&artwork))[0].is_empty(), "seed {seed}");
    }
}

#[test]
fn the_opening_line_meets_the_first_link_so_that_a_notch_is_closed() {
    for seed in 0..12 {
        let artwork = artwork(VOW, &format!("shape=heart seed={seed} {PEN}"));
        let typeset = typeset(&artwork);
        let end = end_marks(typeset)[0].at;
        let first_link = &drawn_lines(typeset)[0];
        assert!(
            first_link[0].distance(end) < 0.02 * typeset.pitch,
            "seed {seed}"
        );
    }
}

#[test]
fn a_star_under_a_tilted_row_stays_near_the_middle_of_a_round_end() {
    let text = "Every river was once a single drop with no idea where it was going. Keep moving, bend around the stones, \
        and trust the distant ocean.";
    let mut count = 0;
    for seed in 1..15 {
        let artwork = artwork(
            text,
            &format!("shape=drop highlight=river,ocean seed={seed}"),
        );
        let (pitch, [_, last]) = (typeset(&artwork).pitch, end_stars(typeset(&artwork)));
        for star in &last {
            let offset = star.center.x - artwork.context.area.center().x;
            assert!(offset.abs() < 0.2 * pitch, "seed {seed}");
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn a_star_fills_each_tip_that_is_too_narrow_for_the_words_and_touches_nothing() {
    for seed in 0..6 {
        let shape = ["diamond", "star"][seed % 2];
        let artwork = artwork(
            &format!("Everything {VOW} Everywhere."),
            &format!("shape={shape} seed={seed}"),
        );
        let typeset = typeset(&artwork);
        let line = [drawn_lines(typeset), border_on_page(typeset)]
            .concat()
            .concat();
        let stars = end_stars(typeset);
        assert_eq!(
            [stars[0].len(), stars[1].len()],
            [1, 1 + seed % 2],
            "{shape}, seed {seed}"
        );
        for star in stars.concat() {
            let letters = (0..typeset.starts.len()).flat_map(|word| typeset.word(word).letters);
            let mut others = line.iter().copied().chain(letters.map(|letter| letter.at));
            assert!(
                others.all(|point| point.distance(star.center) > 1.2 * star.radius),
                "{shape}, seed {seed}"
            );
        }
    }
}

#[test]
fn a_short_highlight_mostly_stands_between_two_stars_that_touch_nothing() {
    let text = "The tide goes out, the tide comes in, and all our small worries wash away. \
        There is nothing that a day beside the sea cannot mend.";
    let mut count = 0;
    for (seed, medium) in (0..8).zip(["", PEN].into_iter().cycle()) {
        let artwork = artwork(text, &format!("highlight=sea seed={seed} {medium}"));
        let typeset = typeset(&artwork);
        let words = || (0..typeset.starts.len()).map(|word| typeset.word(word));
        let sea = words().nth_back(2).unwrap();
        let [before, after] = sea.stars[..] else {
            assert!(sea.stars.is_empty(), "seed {seed}");
            continue;
        };
        count += 1;
        assert_eq!(before.radius, after.radius);
        assert!(before.center.x < sea.letters[0].at.x && sea.letters[2].at.x < after.center.x);
        let lines = [drawn_lines(typeset), border_on_page(typeset)]
            .concat()
            .concat();
        let letters = words()
            .flat_map(|word| word.letters)
            .map(|letter| letter.at);
        for point in lines.into_iter().chain(letters) {
            let distance = point
                .distance(before.center)
                .min(point.distance(after.center));
            assert!(distance > 1.2 * before.radius, "seed {seed}");
        }
    }
    assert!(count >= 6, "{count} of 8");
}

#[test]
fn a_star_goes_in_the_tip_and_not_in_a_small_piece_beyond_it() {
    let text = "Let go of one heavy thing, and then another. The morning is still, the fields are far below, \
        and all it takes to rise is a little warmth.";
    for seed in [3, 6, 13] {
        let artwork = artwork(
            text,
            &format!("shape=tests/inputs/shapes/balloon.svg highlight=rise seed={seed}"),
        );
        let border = border_on_page(typeset(&artwork)).concat();
        let lowest_line = border.iter().map(|point| point.y).fold(0.0, f64::max);
        let [_, stars] = end_stars(typeset(&artwork));
        assert!(
            matches!(stars[..], [star] if star.center.y < lowest_line),
            "seed {seed}: {stars:?}"
        );
    }
}
