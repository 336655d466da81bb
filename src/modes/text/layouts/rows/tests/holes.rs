use super::{artwork, shape_size, typeset};
use crate::modes::text::layouts::tests::JsonPage;

const NOTES: [&str; 3] = [
    "I love the way you hum while the kettle boils, and how every ordinary morning feels like a small holiday because you are in it.",
    "Take the longer path sometimes. Learn the names of your neighbours, mend what can be mended, \
        and never save the good plates for another day.",
    "A family is a circle that widens without breaking. We pull up another chair, cut the bread a little thinner, \
        and somehow everyone has more.",
];

#[test]
fn a_short_text_leaves_no_piece_out_of_a_ring() {
    for (seed, text) in (0..15).zip(NOTES.into_iter().cycle()) {
        let settings = format!("shape=ring seed={seed}");
        let page = JsonPage::of(text, &format!("layout=rows size=2000 {settings}"));
        let radius = shape_size(&artwork(text, &settings)) / 2.0;
        for degrees in (0..360).step_by(5) {
            let direction = crate::base::curves::unit_vector(f64::from(degrees).to_radians());
            let in_ring = kurbo::Point::new(1000.0, 1000.0) + 0.775 * radius * direction;
            let nearest = page
                .letters()
                .map(|letter| letter.at().distance(in_ring))
                .fold(f64::MAX, f64::min);
            assert!(
                nearest < 0.17 * radius,
                "seed {seed}, at {degrees}°: {}",
                nearest / radius
            );
        }
    }
}

#[test]
fn an_arrow_leads_across_a_hole_and_the_lines_in_it_are_faint() {
    for (seed, text) in (0..6).zip(NOTES.into_iter().cycle()) {
        let artwork = artwork(text, &format!("shape=ring seed={seed}"));
        let (typeset, hole_radius) = (typeset(&artwork), 0.55 * shape_size(&artwork) / 2.0);
        let words: Vec<_> = (0..typeset.starts.len())
            .map(|word| typeset.word(word))
            .collect();
        let mut crossings = 0;
        for pair in words.windows(2) {
            let (Some(link), Some(arrow)) = (&pair[0].link, &pair[0].arrow) else {
                continue;
            };
            let [from, to] =
                [pair[0].letters.last().unwrap(), &pair[1].letters[0]].map(|letter| letter.at);
            if to.x - from.x > hole_radius {
                assert!(arrow.is_drawn, "seed {seed}, at {from}");
                crossings += 1;
            }
            // Links that run along the hole's top and bottom have a whole row beside them, so only its middle is checked.
            for (part, curve) in link.curve.curves().iter().enumerate() {
                let offset = (link.at + curve.p0.to_vec2() * typeset.pitch)
                    - kurbo::Point::new(1000.0, 1000.0);
                let is_in_hole = offset.y.abs() < 0.4 * hole_radius
                    && offset.length() < hole_radius - 0.55 * typeset.pitch;
                assert!(
                    !is_in_hole || link.opacities[part] < 0.2,
                    "seed {seed}, at {offset:?}"
                );
            }
        }
        assert!(crossings >= 4, "seed {seed}");
    }
}

#[test]
fn the_notch_of_a_heart_splits_only_the_first_row_above_a_name() {
    let text = "For all the lunches you packed and the nights you waited up, thank you, Margaret, \
        for making our little house the safest place on earth.";
    for seed in 0..8 {
        let artwork = artwork(text, &format!("shape=heart highlight=Margaret seed={seed}"));
        let rows = crate::saved::rows::load_rows(&artwork.document().solved[0]["rows"]).unwrap();
        let runs_of_rows = rows.runs.chunk_by(|one, next| one.row == next.row);
        let counts: Vec<usize> = runs_of_rows.map(<[_]>::len).collect();
        assert!(
            counts[0] == 2 && counts[1..].iter().all(|&count| count == 1),
            "seed {seed}: {counts:?}"
        );
    }
}
