use super::*;
use crate::base::fuzz;
use crate::scene::Color;

const HARBOUR: [&str; 3] = ["#0b3954", "#ff6663", "#e0ff4f"];

fn hex(colors: &[Color]) -> Vec<String> {
    colors.iter().map(Color::to_string).collect()
}

fn typed(given: &str) -> Result<Vec<String>> {
    Palette::read(given, &mut Reader::default()).map(|palette| hex(&palette.colors))
}

fn file(bytes: impl AsRef<[u8]>) -> Result<Vec<String>> {
    from_bytes(bytes.as_ref(), "it", &mut Reader::default()).map(|(colors, _)| hex(&colors))
}

fn ase(swatches: &[(&[u8; 4], &[f32])]) -> Vec<u8> {
    let mut bytes = [
        &b"ASEF\0\x01\0\0"[..],
        &(swatches.len() as u32).to_be_bytes(),
    ]
    .concat();
    for (model, values) in swatches {
        let values: Vec<u8> = values
            .iter()
            .flat_map(|value| value.to_be_bytes())
            .collect();
        let block = [&[0, 2, 0, b'a', 0, 0][..], &model[..], &values, &[0, 2]].concat();
        bytes.extend([&[0, 1][..], &(block.len() as u32).to_be_bytes(), &block].concat());
    }
    bytes
}

#[test]
fn built_in_palettes_are_readable_and_their_colours_distinct() {
    assert!(
        builtin::all()
            .filter(|palette| palette.background.is_dark())
            .count()
            >= 6
    );
    assert!(
        builtin::all()
            .filter(|palette| !palette.background.is_dark())
            .count()
            >= 6
    );
    // The palette "drunkard" is exempt, because its colours are prescribed and are for dots rather than letters.
    for palette in builtin::all().filter(|palette| palette.name.as_deref() != Some("drunkard")) {
        assert_eq!(palette.low_contrast_warning(palette.background), None);
        assert!(palette.colors.len() >= 5);
        for (i, a) in palette.colors.iter().enumerate() {
            assert!(
                palette.colors[..i].iter().all(|b| a.distance(*b) > 0.085),
                "{:?} {a}",
                palette.name
            );
        }
    }
}

#[test]
fn lists_are_read_however_they_are_split() {
    for given in [
        "#0b3954,#FF6663,#e0ff4f",
        "0b3954 ff6663 e0ff4f",
        "0b3954-ff6663-e0ff4f",
        " #0b3954, rgb(255, 102, 99) , rgb(224 255 79 / 1) ",
        "https://coolors.co/0b3954-ff6663-e0ff4f",
        "coolors.co/palette/0b3954-ff6663-e0ff4f?ref=abcdef",
        "['#0b3954', '#ff6663', '#e0ff4f']",
    ] {
        assert_eq!(typed(given).unwrap(), HARBOUR, "{given}");
    }
    assert_eq!(
        typed("Gold,teal,f00,hsl(120 100% 50%)").unwrap(),
        ["#ffd700", "#008080", "#ff0000", "#00ff00"]
    );
}

#[test]
fn doubtful_lists_are_refused_rather_than_misread() {
    for (given, says) in [
        ("embr", "'ember'"),
        ("gold,tael", "'tael'"),
        ("255,128,100", "rgb("),
        ("ff0000ff,gold", "alpha"),
        ("gold,transparent", "transparent"),
        ("https://example.com/a.gpl", "never fetched"),
        ("missing.gpl", "no file"),
        ("", "no colours"),
    ] {
        assert!(
            typed(given).unwrap_err().to_string().contains(says),
            "{given}"
        );
    }
}

#[test]
fn comments_and_names_are_never_colours() {
    for text in [
        "GIMP Palette\nName: 1 2 3\nColumns: 3\n#ffffff\n11 57 84 Red\n255 102 99\t123 45 67\n224 255 79",
        "JASC-PAL\r\n0100\r\n3\r\n11 57 84\r\n255 102 99\r\n224 255 79\r\n",
        ";paint.net Palette File\n;ffffff\nFF0b3954 ; red\nffff6663\n80E0FF4F",
        "# facade colours, 2 of 3\n#fade to black\n0b3954 navy\n#ff6663 // not 00ff00\nLime green: #e0ff4f",
        "0b3954 Facade\nff6663, Coral\ne0ff4f ; 123456",
        "#facade\n#bad ones left out\n#bad\n0b3954\nff6663\ne0ff4f",
        "11 57 84\n255, 102, 99\n224 255 79",
        r##"{"name": "beaded", "colors": ["0b3954", {"hex": "#ff6663"}, [224, 255, 79]]}"##,
    ] {
        assert_eq!(file(text).unwrap(), HARBOUR, "{text}");
    }
}

#[test]
fn a_file_may_hold_the_flags_own_list() {
    assert_eq!(
        file("# mine\n#ff0000, gold\n").unwrap(),
        ["#ff0000", "#ffd700"]
    );
    assert_eq!(
        file("#ff0000, gold, teal\n#facade\n").unwrap(),
        ["#ff0000", "#ffd700", "#008080", "#facade"]
    );
    assert_eq!(file("111, 222, 000\n").unwrap(), ["#6fde00"]);
    assert_eq!(file("red, #ff0000\n").unwrap(), ["#ff0000"]);
}

#[test]
fn a_bad_entry_is_named_with_its_line() {
    for (text, line, entry) in [
        ("0b3954\n\nff66z3\n", "line 3", "ff66z3"),
        ("#0b3954\n#ff666\n", "line 2", "#ff666"),
        ("#0b3954\n#gggggg\n", "line 2", "#gggggg"),
        ("GIMP Palette\n1 2 3\n4 300 6 Sky", "line 3", "300"),
        ("JASC-PAL\n0100\n3\n1 2 3\n", "line 3", "3"),
        ("[\"red\",\n \"bleu\"]", "line 2", "bleu"),
    ] {
        let message = file(text).unwrap_err().to_string();
        assert!(
            message.contains(line) && message.contains(entry),
            "{message}"
        );
    }
}

#[test]
fn swatch_files_take_all_four_colour_models() {
    let swatches = ase(&[
        (b"RGB ", &[1.0, 0.4, 0.0]),
        (b"Gray", &[0.2]),
        (b"CMYK", &[0.0, 1.0, 1.0, 0.2]),
        (b"LAB ", &[0.5429, 80.81, 69.89]),
    ]);
    assert_eq!(
        file(&swatches).unwrap(),
        ["#ff6600", "#333333", "#cc0000", "#ff0000"]
    );
    fuzz::check_parser(&swatches, |bytes| file(bytes));
}

#[test]
fn a_photo_gives_its_main_colours() {
    let main = [0x1f4fc0, 0xe8845c, 0x55a83f].map(Color::hex);
    let grain = |x: u32, y: u32, channel: u32| {
        (crate::base::hash64(u64::from(x << 16 | y << 2 | channel)) % 17) as u8
    };
    let photo = image::RgbaImage::from_fn(300, 300, |x, y| {
        let [r, g, b] =
            [0, 1, 2].map(|i| main[y as usize / 100].rgb[i as usize] - 8 + grain(x, y, i));
        image::Rgba([r, g, b, 255])
    });
    let (found, _) = photo::main_colors(&photo);
    assert_eq!(found.len(), 3);
    assert!(
        main.iter()
            .all(|color| found.iter().any(|other| other.distance(*color) < 0.03)),
        "{found:?}"
    );
}

#[test]
fn a_background_is_chosen_for_the_colours_to_read_on() {
    let of = |given| Palette::read(given, &mut Reader::default()).unwrap();
    assert!(of("gold,pink").background.is_dark() && !of("navy").background.is_dark());
    let extremes = of("black,white");
    assert_eq!(extremes.low_contrast_warning(extremes.background), None);
    let mixed = of("0b3954,ff6663,e0ff4f");
    assert!(
        mixed
            .low_contrast_warning(mixed.background)
            .unwrap()
            .starts_with("#0b3954 will")
    );
}

#[test]
fn every_colour_survives_oklab() {
    for color in (0..5000).map(|i| Color::hex(crate::base::hash64(i) as u32)) {
        assert_eq!(Color::from_oklab(color.oklab()), color);
    }
    assert_eq!(Color::BLACK.mix(Color::WHITE, 0.5).to_string(), "#636363");
}

#[test]
fn damaged_palettes_are_refused_calmly() {
    for sample in [
        "GIMP Palette\nName: a\n11 57 84 Deep\n1 2 3\n",
        "JASC-PAL\n0100\n2\n1 2 3\n4 5 6\n",
        ";a\nFF0b3954\nFFff6663\n",
        "0b3954\n#ff6663 coral\n",
        "[\"#0b3954\", [1, 2, 3]]",
    ] {
        fuzz::check_parser(sample.as_bytes(), |bytes| file(bytes));
    }
    fuzz::check_text_parser("#ff6b57,gold oklch(0.7 0.1 200)-fff", list::colors);
}
