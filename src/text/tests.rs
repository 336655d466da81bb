use kurbo::Shape;

use super::*;

fn cells(text: &str, case: Case) -> Vec<String> {
    Cells::new(text, case)
        .unwrap()
        .iter()
        .map(str::to_owned)
        .collect()
}

#[test]
fn white_space_of_any_kind_is_one_link_and_never_leads_or_trails() {
    assert_eq!(
        cells(
            "\u{a0} a\t\r\n\u{3000}\u{202f}b \u{200b} \u{200d} c\n",
            Case::Keep
        )
        .concat(),
        "a b c"
    );
}

#[test]
fn invisible_characters_take_no_cell() {
    assert_eq!(
        cells("\u{1b}[1;32mZoë\u{1b}[0m", Case::Keep).concat(),
        "Zoë"
    );
    assert_eq!(
        cells(
            "\u{feff}a\u{ad}b\u{200b}c\u{200e}\u{202b}d\u{7}\u{2060}e\u{200c}f",
            Case::Keep
        ),
        ["a", "b", "c", "d", "e", "f"]
    );
    assert!(
        Cells::new(" \u{200b}\u{ad}\n\u{fe0f}", Case::Keep)
            .unwrap_err()
            .to_string()
            .contains("nothing to draw")
    );
}

#[test]
fn clusters_stay_whole_and_are_composed() {
    let england = "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}";
    assert_eq!(
        cells(&format!("e\u{ad}\u{301}🇳🇴🇸🇪👩🏽‍🚀ที่{england}1️⃣"), Case::Keep),
        ["é", "🇳🇴", "🇸🇪", "👩🏽‍🚀", "ที่", england, "1️⃣"]
    );
    assert_eq!(
        cells("ပါ မာ ကျေး", Case::Keep),
        ["ပါ", " ", "မာ", " ", "ကျေး"]
    );
    assert!(Cells::new(&format!("a{}", "\u{316}".repeat(500)), Case::Keep).is_err());
}

#[test]
fn case_follows_unicode() {
    assert_eq!(
        cells("Straße ﬁ ǰ", Case::Upper).join("|"),
        "S|T|R|A|S|S|E| |F|I| |J\u{30c}"
    );
    assert_eq!(cells("ΟΔΟΣ", Case::Lower).concat(), "οδος");
}

#[test]
fn direction_comes_from_the_first_letter() {
    assert_eq!(
        ["דרך B", "12\nطريق", "B דרך"]
            .map(|text| Cells::new(text, Case::Keep).unwrap().right_to_left),
        [true, true, false]
    );
}

#[test]
fn a_line_keeps_joined_words_whole_and_numbers_in_their_order() {
    assert_eq!(
        font_stack::in_visual_order("سلام 26 דרך"),
        ["ך", "ר", "ד", " ", "2", "6", " ", "سلام"]
    );
    assert_eq!(
        font_stack::in_visual_order("Go भारत!"),
        ["G", "o", " ", "भारत", "!"]
    );
}

#[test]
fn unspaced_scripts_change_colour_at_punctuation() {
    let starts = |text| Cells::new(text, Case::Keep).unwrap().word_starts();
    assert_eq!(starts("古池や、蛙「飛ぶ」。水"), [0, 4, 5, 10]);
    assert_eq!(starts("it's well-made, (no)"), [0, 5, 16]);
}

#[test]
fn bundled_fonts_cover_latin_greek_cyrillic_and_emoji() {
    for cluster in ["W", "ẞ", "ő", "Ж", "ό", "❤️", "👩🏽‍🚀", "🇳🇴"] {
        let mut glyphs = [None];
        Face::bundled().for_each(|face| face.fill_glyphs(&[cluster], &mut glyphs));
        let size = glyphs[0]
            .as_ref()
            .unwrap_or_else(|| panic!("{cluster} is missing"))
            .path
            .bounding_box()
            .size();
        assert!(
            size.max_side() < 1.8,
            "{cluster} came apart into several glyphs"
        );
    }
}

#[test]
fn a_character_that_no_font_has_is_named() {
    let message = FontStack::bundled()
        .glyphs(&["a", "\u{10fffd}"], &mut Vec::new())
        .err()
        .unwrap()
        .to_string();
    assert!(
        message.contains("U+10FFFD") && message.contains("--font"),
        "{message}"
    );
}

#[test]
fn the_pens_font_has_accents_greek_and_cyrillic_and_falls_back_with_a_warning() {
    let (pen, mut warnings) = (
        FontStack {
            single_stroke: true,
            ..FontStack::bundled()
        },
        Vec::new(),
    );
    let clusters = ["E", "É", "Ê", "Ệ", "Ο", "Ό", "Ж", "й", "Э", "“"];
    let [
        e,
        acute,
        circumflex,
        dotted,
        omicron,
        tonos,
        _,
        _,
        turned,
        quote,
    ] = {
        let glyphs = pen.glyphs(&clusters, &mut warnings).unwrap();
        std::array::from_fn(|i| glyphs[i].path.bounding_box())
    };
    assert!(warnings.is_empty() && acute.y0 < e.y0 - 0.1 && tonos.width() > omicron.width() + 0.1);
    assert!(
        dotted.y0 < e.y0 - 0.1 && dotted.y1 > circumflex.y1 + 0.1,
        "a letter keeps both of its accents"
    );
    assert!(turned.y1.abs() < 0.01 && quote.y1 < -0.5);
    pen.glyphs(&["🚀", "½"], &mut warnings).unwrap();
    assert!(warnings[0].contains("U+1F680") && warnings[0].contains("U+00BD"));
}
