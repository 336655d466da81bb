use kurbo::BezPath;

use super::{VOW, artwork, typeset};

fn outlines(text: &str, settings: &str) -> Vec<BezPath> {
    let artwork = artwork(text, settings);
    let glyphs = typeset(&artwork).sized_glyphs.iter();
    glyphs.map(|glyph| glyph.outline.clone()).collect()
}

#[test]
fn a_latin_text_is_set_in_the_poster_font() {
    for text in [VOW, "Zażółć gęślą jaźń, déjà vu, Việt Nam"] {
        assert!(outlines(text, "") == outlines(text, "font=Fraunces"));
        assert!(outlines(text, "") != outlines(text, "font=LexendDeca-Regular"));
    }
}

#[test]
fn serifs_are_not_mixed_with_the_letters_of_a_fallback_font() {
    for text in ["The long δρόμος home", "The long путь home"] {
        assert!(outlines(text, "") == outlines(text, "font=LexendDeca-Regular weight=830"));
    }
}

#[test]
fn the_default_palette_suits_the_shape_and_the_page_and_has_a_second_hue_for_a_highlight() {
    for (settings, dark, light) in [
        ("shape=heart", "garnet", "rose"),
        ("shape=drop", "tide", "rain"),
        ("shape=circle", "amber", "dawn"),
        ("shape=circle highlight=promise", "gilt", "indigo"),
    ] {
        for (page, palette) in [
            ("", dark),
            ("background=white", light),
            ("plotter=true", light),
        ] {
            let artwork = artwork(VOW, &format!("{settings} {page}"));
            assert_eq!(
                artwork.document().settings["palette"]["name"],
                palette,
                "{settings} {page}"
            );
        }
    }
}
