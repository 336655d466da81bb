use kurbo::{Point, Shape};

use super::{VOW, artwork, typeset};
use crate::base::curves;

#[test]
fn a_text_with_one_descender_keeps_it_whole() {
    let [rare, common] = [
        "to have and to hold, for better and for worse, till death us do part",
        "happy puppy",
    ]
    .map(|text| {
        let artwork = artwork(text, "case=keep");
        let mut glyphs = typeset(&artwork).sized_glyphs.iter();
        let glyph = glyphs.find(|glyph| glyph.text == "p").unwrap();
        glyph.outline.bounding_box().height() / glyph.em
    });
    assert!((rare - common).abs() < 1e-6, "{rare} against {common}");
}

#[test]
fn stems_lean_with_the_sides_of_a_diamond_and_stay_upright_in_calm_rows() {
    let leans = |wave: f64| {
        let artwork = artwork(
            &format!("Today {VOW}"),
            &format!("shape=diamond wave={wave} seed=1"),
        );
        let typeset = typeset(&artwork);
        let stem = curves::polyline([Point::ZERO, Point::new(0.0, 0.1)]);
        [0, typeset.starts.len() - 1].map(|word| {
            let letters = typeset.word(word).letters;
            let letter = letters[if word == 0 { 0 } else { letters.len() - 2 }]
                .warp
                .unwrap();
            let foot = letter.apply(&stem).elements()[1].end_point().unwrap();
            foot.x / foot.y
        })
    };
    // The first letter is on the upper left side and the last on the lower right, and both of those rise to the right.
    assert!(
        leans(0.6).iter().all(|&lean| lean < -0.2),
        "{:?}",
        leans(0.6)
    );
    assert_eq!(leans(0.2), [0.0; 2]);
}

#[test]
fn a_full_stop_in_a_tip_keeps_its_proportions() {
    for seed in 0..6 {
        let artwork = artwork(
            VOW,
            &format!("shape={} seed={seed}", ["heart", "circle"][seed % 2]),
        );
        let typeset = typeset(&artwork);
        let stop = typeset
            .word(typeset.starts.len() - 1)
            .letters
            .pop()
            .unwrap();
        let outline = &typeset.sized_glyphs[stop.glyph_index as usize].outline;
        let [plain, warped] =
            [outline, &stop.warp.unwrap().apply(outline)].map(|path| path.bounding_box().size());
        assert!(
            (warped.width / warped.height - plain.width / plain.height).abs() < 1e-6,
            "seed {seed}"
        );
    }
}
