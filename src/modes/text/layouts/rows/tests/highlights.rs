use super::{VOW, letter_size, median};
use crate::modes::text::layouts::tests::{JsonPage, prose};

#[test]
fn a_highlight_is_at_least_twice_the_usual_size() {
    for seed in 0..8 {
        let (text, shape) = (
            [
                VOW.to_owned(),
                prose(900, seed) + " promise " + &prose(600, seed),
            ],
            ["heart", "none", "circle", "hexagon"],
        );
        let settings = format!(
            "layout=rows highlight=promise seed={seed} shape={}",
            shape[seed as usize / 2]
        );
        let page = JsonPage::of(&text[seed as usize % 2], &settings);
        let sizes = |is_highlighted: bool| {
            let words = page
                .words
                .iter()
                .filter(|word| (word.text == "PROMISE") == is_highlighted);
            letter_size(words)
        };
        assert!(
            sizes(true) >= 2.0 * sizes(false),
            "{settings}: {} against {}",
            sizes(true),
            sizes(false)
        );
    }
}

#[test]
fn a_long_name_among_few_words_is_twice_their_size() {
    let texts = [
        "Thank you, Christopher",
        "A cat Christopher, is a small warm",
        "Welcome to the world, Christopher. We have waited so long.",
    ];
    for (seed, text) in (0..45).zip(texts.into_iter().cycle()) {
        let (shape, wave) = (
            ["none", "heart", "drop", "circle", "star"][seed % 5],
            ["0.6", "0", "1"][seed / 15],
        );
        let settings =
            format!("layout=rows highlight=Christopher shape={shape} wave={wave} seed={seed}");
        let page = JsonPage::of(text, &settings);
        let largest = page
            .words
            .iter()
            .max_by(|a, b| letter_size([*a]).total_cmp(&letter_size([*b])))
            .unwrap();
        assert!(
            largest.text.starts_with("CHRISTOPHER"),
            "{text}, {settings}"
        );
        let [name, usual] = [true, false].map(|is_name| {
            let words = page
                .words
                .iter()
                .filter(|word| word.text.starts_with("CHRISTOPHER") == is_name);
            letter_size(words)
        });
        assert!(
            name >= 2.0 * usual,
            "{text}, {settings}: {name} against {usual}"
        );
    }
}

#[test]
fn two_names_above_each_other_are_both_twice_the_usual_size() {
    let text = "I, Priya, take you, Marcus, to be my husband. ".to_owned() + VOW;
    for seed in 0..4 {
        let page = JsonPage::of(
            &text,
            &format!("layout=rows shape=heart highlight=Priya,Marcus seed={seed}"),
        );
        let usual = median(page.letters().map(|letter| letter.size).collect());
        for name in [&page.words[1], &page.words[4]] {
            let size = median(name.letters.iter().map(|letter| letter.size).collect());
            assert!(
                size >= 2.0 * usual,
                "{}, seed {seed}: {size} against {usual}",
                name.text
            );
        }
    }
}

#[test]
fn in_calm_rows_only_the_highlights_are_large() {
    for seed in 0..12 {
        let name = ["Jo", "Priya", "Christopher"][seed as usize % 3];
        let length = 40 + 35 * seed as usize;
        let text = format!(
            "{} {name}, {} Marcus, {}",
            prose(length / 3, seed),
            prose(length, seed + 1),
            prose(length, seed + 2)
        );
        let shape = ["heart", "circle", "none", "hexagon"][seed as usize % 4];
        let settings = format!(
            "layout=rows links=none wave=0.15 case=keep shape={shape} highlight={name},Marcus seed={seed}"
        );
        let page = JsonPage::of(&text, &settings);
        let spelt: String = page.letters().map(|letter| letter.text.as_str()).collect();
        assert_eq!(spelt, text.replace(' ', ""));
        let usual = median(page.letters().map(|letter| letter.size).collect());
        for word in &page.words {
            let size = median(word.letters.iter().map(|letter| letter.size).collect()) / usual;
            let is_name = word.text.starts_with(name) || word.text.starts_with("Marcus");
            assert!(
                if is_name { size >= 2.0 } else { size < 1.6 },
                "{settings}: {} is {size:.2} times the usual size",
                word.text
            );
        }
    }
}

#[test]
fn a_highlight_in_every_calm_row_is_still_twice_the_size_of_the_other_words() {
    let page = JsonPage::of(
        "Ride far, ride together",
        "layout=rows links=none wave=0.15 shape=circle repeat=16 highlight=far seed=1",
    );
    let size = |text: &str| {
        let words = page.words.iter().filter(|word| word.text.starts_with(text));
        median(words.map(|word| word.letters[0].size).collect())
    };
    assert!(size("FAR") >= 2.0 * size("TOGETHER"));
}

#[test]
fn two_short_names_that_are_close_share_a_calm_row() {
    for (first, second) in [("Anna", "Ben"), ("Jo", "Sam"), ("Mei", "Tom")] {
        let page = JsonPage::of(
            &format!("I, {first}, take you, {second}, as you are. {VOW}"),
            &format!(
                "layout=rows links=none wave=0.02 case=keep shape=heart highlight={first},{second} seed=1"
            ),
        );
        let [one, other] = [1, 4].map(|word| &page.words[word].letters[0]);
        assert!(
            (one.y - other.y).abs() < page.pitch / 2.0,
            "{first} and {second}"
        );
    }
}

#[test]
fn a_highlight_takes_the_palettes_most_vivid_colour_on_a_light_and_on_a_dark_page() {
    for (background, vivid) in [
        ("#101010", [0xff, 0xd0, 0x40]),
        ("#ffffff", [0x20, 0x30, 0xd0]),
    ] {
        let pixels = |more: &str| {
            let settings = format!(
                "palette=#808070,#ffd040,#2030d0 background={background} highlight=promise size=200 seed=1 {more}"
            );
            super::artwork(VOW, &settings).pixels(1.0)
        };
        let [red, green, blue] = vivid;
        assert!(
            pixels("") == pixels(&format!("highlight-color=#{red:02x}{green:02x}{blue:02x}")),
            "{background}"
        );
    }
}

#[test]
fn the_rows_round_a_highlighted_phrase_have_no_crease_at_its_space() {
    let page = JsonPage::of(
        VOW,
        "layout=rows shape=circle repeat=3 highlight=porch,light seed=0",
    );
    let pairs = page.words.iter().flat_map(|word| word.letters.windows(2));
    for pair in pairs.filter(|pair| pair[1].text != ".") {
        assert!(
            (pair[0].angle - pair[1].angle).abs() < 12.0,
            "{}{}",
            pair[0].text,
            pair[1].text
        );
    }
}

#[test]
fn the_comma_after_a_name_is_smaller_than_its_letters_unless_the_rows_are_calm() {
    let text = "You arrived on a snowy morning, Oliver, with tiny fists and an enormous voice, \
        and our hearts have been growing ever since.";
    for (wave, shares) in [(0.6, 0.5..0.7), (0.0, 0.99..1.01)] {
        let page = JsonPage::of(
            text,
            &format!("layout=rows highlight=Oliver wave={wave} seed=1"),
        );
        let name = page
            .words
            .iter()
            .find(|word| word.text == "OLIVER,")
            .unwrap();
        let [letter, comma] = name.letters.last_chunk().unwrap();
        assert!(
            shares.contains(&(comma.size / letter.size)),
            "wave {wave}: {} and {}",
            letter.size,
            comma.size
        );
    }
}

#[test]
fn a_short_highlight_does_not_grow_to_fill_its_row() {
    let text = "Sleep now, little one. The boats are in, the birds are still, \
        and the moon will keep watch over you until the morning comes.";
    for seed in 0..9 {
        let shape = ["circle", "none", "hexagon"][seed % 3];
        let page = JsonPage::of(
            text,
            &format!("layout=rows shape={shape} highlight=moon seed={seed}"),
        );
        let [moon, usual] = [true, false].map(|is_moon| {
            let words = page
                .words
                .iter()
                .filter(|word| (word.text == "MOON") == is_moon);
            let sizes: Vec<f64> = words
                .flat_map(|word| &word.letters)
                .map(|letter| letter.size)
                .collect();
            sizes.iter().sum::<f64>() / sizes.len() as f64
        });
        assert!(
            (2.0..2.9).contains(&(moon / usual)),
            "{shape}, seed {seed}: {moon} against {usual}"
        );
    }
}

#[test]
fn a_highlight_is_white_where_the_most_vivid_colour_is_the_dimmest() {
    let pixels = |more: &str| {
        let settings = format!(
            "palette=#3060f0,#90d0c0,#ffffff background=#101010 highlight=promise size=200 seed=1 {more}"
        );
        super::artwork(VOW, &settings).pixels(1.0)
    };
    assert!(pixels("") == pixels("highlight-color=#ffffff"));
}

#[test]
fn a_highlighted_phrase_stays_in_one_row_where_it_fits() {
    for seed in 0..6 {
        let page = JsonPage::of(
            VOW,
            &format!("layout=rows shape=circle repeat=3 highlight=porch,light seed={seed}"),
        );
        let phrases = page.words.windows(2).filter(|pair| pair[0].text == "PORCH");
        let whole = phrases.filter(|pair| pair[0].letters[0].x < pair[1].letters[0].x);
        assert_eq!(whole.count(), 3, "seed {seed}");
    }
}

#[test]
fn the_two_rows_of_a_highlight_have_letters_of_about_one_width() {
    let text = "Every morning the sun climbs over the hill, spills its gold across the kitchen floor, \
        and asks nothing of us but to listen, silent.";
    for seed in 0..6 {
        let page = JsonPage::of(
            text,
            &format!("layout=rows shape=circle highlight=listen,silent seed={seed}"),
        );
        // The two words have the same letters, so their lengths can be compared.
        let [one, other] = page
            .words
            .last_chunk()
            .unwrap()
            .each_ref()
            .map(|word| (word.letters[5].x - word.letters[0].x) / letter_size([word]));
        assert!(
            (0.8..1.25).contains(&(one / other)),
            "seed {seed}: {one} and {other}"
        );
    }
}

#[test]
fn a_highlight_is_not_squeezed_into_the_side_of_a_ring() {
    let text = "Sleep now, little one. The boats are in, the birds are still, \
        and the moon will keep watch over you until the morning comes.";
    for seed in 0..8 {
        let [plain, highlighted] = ["", "highlight=moon"].map(|more| {
            letter_size(
                &JsonPage::of(
                    text,
                    &format!("layout=rows shape=ring size=1000 seed={seed} {more}"),
                )
                .words,
            )
        });
        assert!(
            highlighted > 0.7 * plain,
            "seed {seed}: {highlighted} against {plain}"
        );
    }
}
