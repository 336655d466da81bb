//! `bars.ttf` has one glyph: a bar that is 200 units wide at weight 100 and 600 at 900, and 150 narrower when condensed.

use std::sync::LazyLock;

use fontdb::Database;
use kurbo::Shape;

use super::font_stack::in_visual_order;
use super::{Case, Cells, Font, FontStack, Language, ShapedWords};
use crate::input::{Reader, World};

const BARS: &[u8] = include_bytes!("../../tests/inputs/fonts/bars.ttf");

struct WithBars;

impl World for WithBars {
    fn fonts(&self) -> &Database {
        static FONTS: LazyLock<Database> = LazyLock::new(|| {
            let mut fonts = Database::new();
            fonts.load_font_data(BARS.to_vec());
            fonts
        });
        &FONTS
    }
}

/// The width of a cluster's ink, in the units of `bars.ttf`.
fn width(font_stack: FontStack, cluster: &str) -> f64 {
    (700.0
        * font_stack.glyphs(&[cluster], &mut Vec::new()).unwrap()[0]
            .path
            .bounding_box()
            .width())
    .round()
}

fn with_font(font: Font) -> FontStack {
    FontStack {
        face: font.face,
        ..FontStack::bundled()
    }
}

#[test]
fn a_fallback_font_has_the_weight_of_the_text() {
    let widths = [None, Some(900.0)].map(|weight| {
        width(
            FontStack {
                weight,
                ..FontStack::new(&WithBars)
            },
            "直",
        )
    });
    assert_eq!(widths, [400.0, 600.0]);
}

#[test]
fn a_named_instance_keeps_all_its_axes_and_is_saved_with_them() {
    let reader = Reader {
        world: &WithBars,
        ..Reader::default()
    };
    let [regular, condensed] =
        ["Bars", "Bars Condensed"].map(|name| Font::read(name, &reader).unwrap());
    let mut reopened =
        crate::saved::values::load_font(&crate::saved::values::save_font(&condensed)).unwrap();
    reopened.face = reopened.face(&WithBars).ok();
    assert_eq!(
        [regular, condensed, reopened].map(|font| width(with_font(font), "H")),
        [350.0, 200.0, 200.0]
    );
}

#[test]
fn web_fonts_are_read_and_damaged_ones_refused() {
    let files: [&[u8]; 2] = [
        include_bytes!("../../tests/inputs/fonts/bars.woff"),
        include_bytes!("../../tests/inputs/fonts/bars.woff2"),
    ];
    let read = |file: &[u8]| {
        Font::read(
            "web.font",
            &Reader {
                in_memory: Some(("web.font".to_owned(), file.into())),
                ..Reader::default()
            },
        )
    };
    for file in files {
        assert_eq!(width(with_font(read(file).unwrap()), "H"), 350.0);
        assert!((4..file.len() - 4).all(|kept| read(&file[..kept]).is_err()));
    }
}

#[test]
fn the_language_reaches_the_shaper() {
    let (vollkorn, cells) = (
        Font::read("Vollkorn", &Reader::default()).unwrap(),
        Cells::new("fil", Case::Keep).unwrap(),
    );
    let pieces = |language: Option<Language>| {
        let font_stack = FontStack {
            language,
            ..with_font(vollkorn.clone())
        };
        let shaped =
            ShapedWords::new(&font_stack, &cells, &[&cells.order], &mut Vec::new()).unwrap();
        shaped.words[0]
            .pieces
            .iter()
            .map(|piece| shaped.glyphs[piece.glyph as usize].1.path.clone())
            .collect::<Vec<_>>()
    };
    let turkish = pieces(Language::shown_by("Bu fil çok büyük, değil mi?"));
    assert!(turkish.len() == 3 && turkish != pieces(None));
    assert_eq!(
        ["直角です", "直角"]
            .map(|text| Language::shown_by(text).map(|language| language.to_string())),
        [Some("ja".to_owned()), None]
    );
}

#[test]
fn brackets_are_mirrored_and_half_spaces_kept_in_right_to_left_text() {
    assert_eq!(in_visual_order("א (ב)").concat(), "(ב) א");
    let persian = "می\u{200c}برم";
    assert_eq!(
        Cells::new(persian, Case::Keep)
            .unwrap()
            .iter()
            .collect::<String>(),
        persian
    );
}
