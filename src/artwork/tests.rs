use serde_json::json;

use super::*;
use crate::base::{compress, fuzz};
use crate::host::WORLD;
use crate::modes::Mode;
use crate::saved::{self, values};
use crate::scene::Page;
use crate::settings::number;
use crate::{Artwork, Error};

fn recipe(mode: Mode, settings: &str) -> Result<Recipe> {
    settings
        .split_whitespace()
        .filter_map(|setting| setting.split_once('='))
        .try_fold(Recipe::new(mode), |recipe, (name, value)| {
            recipe.with(name, value)
        })
}

#[test]
fn counts_are_read_as_people_type_them() {
    for typed in [
        "1000000",
        "1_000_000",
        "1,000,000",
        "1 000 000",
        "1e6",
        "1E6",
        "1M",
        "1m",
        "1000k",
        "0.001B",
        " +1.0e6 ",
    ] {
        assert_eq!(number::count(typed, 1..=u64::MAX), Ok(1_000_000), "{typed}");
    }
    for typed in [
        "0", "-5", "NaN", "inf", "", "1.5", "1.000", "1,5", "1,5M", "1.2345k", "1e30", "1e-2", "M",
        "ten",
    ] {
        assert!(
            number::count(typed, 1..=2_000_000)
                .unwrap_err()
                .to_string()
                .contains("from 1 to 2,000,000"),
            "{typed}"
        );
    }
}

#[test]
fn shares_are_read_with_or_without_percent() {
    assert_eq!(
        ["0.7", "70%", "70 %", ".7", "0,7"].map(|typed| number::share(typed, 0.2..=1.0).unwrap()),
        [0.7; 5]
    );
    for typed in ["0", "70", "-0.7", "NaN", "101%"] {
        assert!(
            number::share(typed, 0.2..=1.0)
                .unwrap_err()
                .to_string()
                .contains("from 0.2 to 1"),
            "{typed}"
        );
    }
}

#[test]
fn sizes_become_pixels() {
    for (settings, pixels) in [
        ("size=15X15", [15, 15]),
        ("size=800×600px", [800, 600]),
        ("size=800pxx600px", [800, 600]),
        ("size=2,000", [2000, 2000]),
        ("size=a0", [9933, 14043]),
        ("size=A0 dpi=600", [19866, 28087]),
        ("size=A2 landscape=true", [7016, 4961]),
        ("size=Letter dpi=100", [850, 1100]),
        ("size=50x70cm", [5906, 8268]),
        ("size=50cmx700mm", [5906, 8268]),
        ("size=18x24in", [5400, 7200]),
        ("size=144x72pt", [600, 300]),
        ("landscape=true", [1800, 1200]),
    ] {
        let page = recipe(Mode::Text, settings).and_then(page).unwrap();
        assert_eq!([page.width, page.height], pixels, "{settings}");
    }
    for settings in [
        "size=0x5",
        "size=-1x5",
        "size=NaNxNaNcm",
        "size=A9",
        "size=4k",
        "size=1.5x2",
        "size=100000",
        "size=A0 dpi=2400",
        "size=50000",
    ] {
        assert!(
            recipe(Mode::Text, settings).and_then(page).is_err(),
            "{settings}"
        );
    }
}

#[test]
fn all_of_a_paper_series_give_one_walk() {
    let walks: Vec<_> = (0..=6)
        .map(|a| {
            crate::Walk::new(&recipe(Mode::Text, &format!("seed=1 size=A{a}")).unwrap()).unwrap()
        })
        .collect();
    assert!(walks.windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn what_cannot_be_honoured_is_refused() {
    for (mode, settings, says) in [
        (Mode::Text, "method=random", "cannot spell"),
        (Mode::Text, "method=hilbert shape=heart", "--shape"),
        (
            Mode::Text,
            "method=hilbert straightness=1",
            "--straightness",
        ),
        (Mode::Text, "method=hilbert fill=0.5", "--fill"),
        (Mode::Text, "method=dimer grid=30x30", "--grid"),
        (Mode::Text, "method=dimer start=center", "--start"),
        (Mode::Text, "grid=30x30 fill=0.5", "--fill"),
        (Mode::Text, "invert=true", "--shape"),
        (Mode::Text, "style=chart", "arrows"),
        (Mode::Text, "size=900 landscape=true", "square"),
        (Mode::Text, "method=maze animate=search", "backtrack"),
        (Mode::Text, "seed=1 seeds=1..2", "--seeds"),
        (Mode::Text, "sheet=true", "--seeds"),
        (Mode::Walk, "shape=heart", "--method backtrack"),
        (Mode::Walk, "method=maze walkers=3", "--method random"),
        (Mode::Walk, "method=maze style=dots", "line"),
        (Mode::Walk, "style=density plotter=true", "--style time"),
        (Mode::Voyage, "hard=true", "duel"),
    ] {
        let message = recipe(mode, settings)
            .and_then(|recipe| recipe.resolve().map(drop))
            .unwrap_err()
            .to_string();
        assert!(message.contains(says), "{settings}: {message}");
    }
}

fn page(recipe: Recipe) -> Result<Page> {
    recipe.resolve()?.1.page.page(1200)
}

fn find(file: &[u8]) -> Result<Saved> {
    Saved::find(std::io::Cursor::new(file), WORLD)?.ok_or_else(|| Error::input("no recipe"))
}

fn reopen(json: &[u8]) -> Result<Artwork> {
    let saved = find(&[&b"{\"recipe\":"[..], json, b"}"].concat()[..])?;
    Artwork::make(
        &saved.recipe,
        Some(Reuse::Saved(&saved)),
        &Default::default(),
    )
}

#[test]
fn damaged_recipes_are_refused_calmly() {
    for (mode, settings) in [
        (Mode::Text, "text=Go_on grid=3x3 size=50"),
        (Mode::Text, "text=Go-on layout=words size=50"),
        (Mode::Text, "text=Go layout=flow size=50"),
        (Mode::Duel, "style=timeline boss-hp=9 size=50"),
        (Mode::Walk, "method=maze steps=9 size=50"),
    ] {
        let json = Artwork::new(&recipe(mode, &format!("seed=1 {settings}")).unwrap())
            .unwrap()
            .document();
        fuzz::check_parser(json!(json).to_string().as_bytes(), reopen);
    }
    let mut json = Artwork::new(&Recipe::text("a").seed(1)).unwrap().document();
    fuzz::check_parser(saved::xml_element(&json).as_bytes(), find);
    json.version += 1;
    assert!(
        Document::read(&json!(json))
            .err()
            .unwrap()
            .to_string()
            .contains("upgrade")
    );
}

#[test]
fn a_small_recipe_cannot_fill_the_memory() {
    let bomb = compress::deflate(&vec![0; 10_000_000], 6);
    assert!(compress::inflate(&bomb, 1000).is_err());
    let huge = serde_json::json!({ "grid": [4_000_000_000u32, 4_000_000_000u32], "bits": compress::to_base64(&bomb) });
    assert!(values::load_mask(&huge, 1 << 20).is_err());
}

#[test]
fn damaged_numbers_and_sizes_are_refused_calmly() {
    for (name, sample) in [
        ("size", "50.5x70cm"),
        ("size", "1200x800"),
        ("margin", "12.5mm"),
        ("grid", "15×15"),
        ("seeds", "1..36"),
        ("start", "3,4"),
        ("fill", "70%"),
        ("seed", "1,000k"),
    ] {
        fuzz::check_text_parser(sample, |typed| {
            page(Recipe::new(Mode::Text).with(name, typed)?)
        });
    }
}
