//! Tests that apply to every mode's pictures.

use std::fs::File;
use std::path::Path;

use crate::base::{Choice, Progress};
use crate::scene::{Color, Item, Raster, Scene, View};
use crate::settings::Control;
use crate::solve::{DEFAULT_STRAIGHTNESS, History, Links};
use crate::{Artwork, Mode, Recipe};

/// The name of each reference image, with the mode and the settings that draw it.
const PICTURES: [(&str, Mode, &str); 22] = [
    (
        "rows",
        Mode::Text,
        "text=“Wow,_it's_a_quiz”_in_May! layout=rows repeat=3 shape=heart highlight=may",
    ),
    (
        "rows-ribbon",
        Mode::Text,
        "text=“Wow,_it's_a_quiz”_in_May! layout=rows style=ribbon palette=paper",
    ),
    ("arrows", Mode::Text, "text=Wow,_a_quiz_@_May"),
    (
        "ribbon",
        Mode::Text,
        "text=Wow,_a_quiz_@_May style=ribbon palette=paper",
    ),
    ("colors", Mode::Text, "text=Wow,_a_quiz_@_May style=colors"),
    (
        "letters",
        Mode::Text,
        "text=Wow,_a_quiz_@_May style=letters palette=sumi",
    ),
    (
        "pieces",
        Mode::Text,
        "text=to_be_or_not_to_be_is_it_so_we_go_on_up_a_hill shape=text:II",
    ),
    (
        "words",
        Mode::Text,
        "text=“Wow,_it's_a_quiz”_in_May! layout=words",
    ),
    (
        "words-ribbon",
        Mode::Text,
        "text=“Wow,_it's_a_quiz”_in_May! layout=words style=ribbon palette=paper",
    ),
    (
        "flow",
        Mode::Text,
        "text=“Wow,_it's_a_quiz”_in_May! layout=flow repeat=3 font=Vollkorn",
    ),
    (
        "flow-ribbon",
        Mode::Text,
        "text=“Wow,_it's_a_quiz”_in_May! layout=flow repeat=3 style=ribbon palette=paper",
    ),
    ("flow-line", Mode::Walk, "layout=flow steps=200 shape=heart"),
    ("line", Mode::Walk, "method=backtrack steps=300 shape=heart"),
    ("thread", Mode::Walk, "steps=200"),
    ("beads", Mode::Walk, "steps=200 style=density"),
    ("time", Mode::Walk, "steps=200k"),
    ("density", Mode::Walk, "steps=200k style=density walkers=2"),
    ("dots", Mode::Walk, "steps=200k style=dots"),
    ("chart", Mode::Voyage, "rules=waypoint"),
    ("voyage-ribbon", Mode::Voyage, "style=ribbon"),
    ("tree", Mode::Duel, "boss-hp=30"),
    ("timeline", Mode::Duel, "style=timeline"),
];

/// [`PICTURES`], and a picture with default settings for each style that is not among them.
fn styles() -> Vec<(String, Mode, String)> {
    let mut all = PICTURES
        .map(|(name, mode, settings)| (name.to_owned(), mode, settings.to_owned()))
        .to_vec();
    for &mode in Mode::ALL {
        let Control::Choice(names) = mode.param("style").unwrap().kind.control() else {
            panic!("no styles")
        };
        let style = |settings| {
            artwork(mode, settings)
                .unwrap()
                .recipe
                .get("style")
                .unwrap()
        };
        let shown: Vec<String> = PICTURES
            .iter()
            .filter(|it| it.1 == mode)
            .map(|it| style(it.2))
            .collect();
        let others = names
            .into_iter()
            .filter(|name| !shown.contains(&name.to_string()));
        all.extend(others.map(|name| (format!("{mode}-{name}"), mode, format!("style={name}"))));
    }
    all
}

/// Makes a small artwork. `settings` are `name=value` pairs, with `_` for a space.
fn artwork(mode: Mode, settings: &str) -> crate::Result<Artwork> {
    let mut settings = settings
        .split_whitespace()
        .filter_map(|setting| setting.split_once('='));
    let small = Recipe::new(mode).seed(1).with("size", "240")?;
    Artwork::new(&settings.try_fold(small, |recipe, (name, value)| {
        recipe.with(name, &value.replace('_', " "))
    })?)
}

fn pixels(scene: &Scene) -> Vec<[u8; 4]> {
    Raster::new(scene, View::whole(scene.page)).pixels()
}

fn difference(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|i| a[i].abs_diff(b[i])).max().unwrap()
}

/// Asserts that a scene matches its reference image, and writes an image of the difference if it does not. With
/// `WAYWORD_BLESS=1` the reference is rewritten instead.
pub fn matches_reference(name: &str, scene: &Scene) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/references/{name}.png"));
    if std::env::var_os("WAYWORD_BLESS").is_some() {
        crate::export::png::write(
            scene,
            View::whole(scene.page),
            &[],
            File::create(&path).unwrap(),
            &Progress::default(),
        )
        .unwrap();
    }
    let (reference, drawn) = (image::open(&path).unwrap().into_rgba8(), pixels(scene));
    assert_eq!(
        reference.dimensions(),
        (scene.page.width, scene.page.height)
    );
    let differences: Vec<u8> = reference
        .pixels()
        .zip(drawn)
        .map(|(a, b)| difference(a.0, b))
        .collect();
    let wrong = differences
        .iter()
        .filter(|&&difference| difference > 12)
        .count();
    if wrong > 8 {
        let shown = std::env::temp_dir().join(format!("wayword-{name}-difference.png"));
        image::save_buffer(
            &shown,
            &differences,
            reference.width(),
            reference.height(),
            image::ColorType::L8,
        )
        .unwrap();
        panic!(
            "{wrong} pixels differ from {}; see {}",
            path.display(),
            shown.display()
        );
    }
}

#[test]
fn every_style_matches_its_reference() {
    for (name, mode, settings) in styles() {
        matches_reference(&name, &artwork(mode, &settings).unwrap().drawn(1.0));
    }
}

#[test]
fn every_style_draws_itself_gradually_and_keeps_inside_its_page() {
    for (name, mode, settings) in styles() {
        let artwork = artwork(mode, &settings).unwrap();
        let frames = [0.0, 0.3, 0.6, 0.999, 1.0].map(|t| pixels(&artwork.drawn(t)));
        let change = |a: usize, b: usize| {
            frames[a]
                .iter()
                .zip(&frames[b])
                .map(|(&a, &b)| u64::from(difference(a, b)))
                .sum::<u64>()
        };
        assert!(
            change(0, 1) > 0 && change(1, 2) > 0 && change(3, 4) * 3 < change(0, 4),
            "{name}"
        );
        let background = artwork.context.background.premultiplied();
        let edges = (0..240).flat_map(|i| [i, 240 * i, 240 * i + 239, 240 * 239 + i]);
        assert!(
            edges
                .map(|i| frames[4][i])
                .all(|pixel| difference(pixel, background) < 12),
            "{name}"
        );
    }
}

#[test]
fn bands_leave_no_seams() {
    for (name, mode, settings) in styles() {
        let scene = artwork(mode, &settings).unwrap().drawn(1.0);
        // The same rows are rendered again from an offset, so that the bands' borders fall elsewhere.
        let shifted = Raster::new(&scene, View::whole(scene.page).rows(29, 211)).pixels();
        let wrong = pixels(&scene)[29 * 240..]
            .iter()
            .zip(shifted)
            .filter(|&(&a, b)| difference(a, b) > 40)
            .count();
        assert!(
            wrong < 4,
            "{name}: {wrong} pixels depend on where the bands fall"
        );
    }
}

#[test]
fn a_text_is_centred_in_its_margins() {
    for settings in [
        "style=ribbon",
        "style=ribbon size=400x240",
        "style=ribbon text=O",
        "style=ribbon text=AAAAAAAAAAAA grid=20x20 margin=0",
    ] {
        let artwork = artwork(Mode::Text, settings).unwrap();
        let ([width, height], background) =
            (artwork.size(), artwork.context.background.premultiplied());
        let inked = pixels(&artwork.drawn(1.0))
            .into_iter()
            .zip(0..)
            .filter(|&(pixel, _)| pixel != background)
            .map(|(_, i)| [i % width, i / width]);
        let (corner, size) = crate::base::bounds(inked);
        assert!(
            (2 * corner[0] + size.cols).abs_diff(width) <= 2
                && (2 * corner[1] + size.rows).abs_diff(height) <= 2,
            "{settings}"
        );
    }
}

#[test]
fn a_transparent_page_has_no_dark_fringes() {
    let pixels = artwork(
        Mode::Text,
        "text=Soft_edges style=colors palette=#ffcc66 background=transparent",
    )
    .unwrap()
    .pixels(1.0);
    let soft: Vec<&[u8]> = pixels
        .chunks(4)
        .filter(|pixel| (24..255).contains(&pixel[3]))
        .collect();
    assert!(soft.len() > 200 && pixels[3] == 0);
    assert!(
        soft.iter()
            .all(|pixel| difference([pixel[0], pixel[1], pixel[2], 0], [0xff, 0xcc, 0x66, 0]) < 8)
    );
}

#[test]
fn on_a_transparent_page_dim_lines_fade_rather_than_darken() {
    for (mode, style) in [(Mode::Duel, "tree"), (Mode::Voyage, "ribbon")] {
        let settings = format!("style={style} size=600 palette=#ffcc66 background=transparent");
        let pixels = artwork(mode, &settings).unwrap().pixels(0.5);
        let inked: Vec<&[u8]> = pixels.chunks(4).filter(|pixel| pixel[3] > 60).collect();
        let darkened = inked
            .iter()
            .filter(|pixel| (70..200).contains(&pixel[0]))
            .count();
        assert!(
            darkened * 20 < inked.len(),
            "{style}: {darkened} of {} pixels",
            inked.len()
        );
    }
}

#[test]
fn a_chart_on_a_thin_strip_has_as_many_items_as_on_a_banner() {
    let [strip, banner] = ["60000x1", "2000x100"].map(|size| {
        artwork(Mode::Voyage, &format!("size={size}"))
            .unwrap()
            .drawn(1.0)
            .items
            .len()
    });
    assert_eq!(strip, banner);
}

#[test]
fn a_chart_is_the_same_at_any_size() {
    for (seed, sizes) in [
        (15, ["1200", "700"]),
        (11, ["700", "4000"]),
        (4, ["A4", "A1"]),
    ] {
        let [small, large] = sizes.map(|size| {
            let scene = artwork(Mode::Voyage, &format!("seed={seed} size={size}"))
                .unwrap()
                .drawn(1.0);
            let elements = |item: &Item| {
                if let Item::Mark(mark, _) = item {
                    mark.path.elements().len()
                } else {
                    0
                }
            };
            scene.items.iter().map(elements).collect::<Vec<_>>()
        });
        assert!(small.len() > 100 && small == large, "seed {seed}");
    }
}

#[test]
fn a_replayed_search_backtracks_and_ends_as_the_walk_that_is_drawn() {
    for settings in [
        "",
        "fill=100%",
        "fill=30%",
        "grid=60x60",
        "shape=heart",
        "shape=text:GO",
        "text=a",
        "text=ab",
    ] {
        let [searched, drawn] = ["animate=search", ""]
            .map(|how| artwork(Mode::Text, &format!("{settings} {how}")).unwrap());
        assert_eq!(searched.pixels(1.0), drawn.pixels(1.0), "{settings}");
        let walk = searched.walk().unwrap();
        let History {
            search,
            detours,
            finish,
        } = History::of(walk, DEFAULT_STRAIGHTNESS, 1);
        let (mut links, mut backtracks) = (Links::of(walk.grid, []), 0);
        for (cell, direction) in search {
            backtracks += usize::from(links.has(cell, direction));
            links.change((cell, direction));
        }
        assert!(backtracks > 0 || !settings.is_empty());
        detours
            .into_iter()
            .chain(finish)
            .for_each(|change| links.change(change));
        assert!(
            links == Links::of(walk.grid, [&walk.path[..]]),
            "{settings}"
        );
    }
}

#[test]
fn drawing_only_what_changes_gives_the_same_film() {
    let films = [
        (Mode::Walk, "steps=200k animate=loop"),
        (Mode::Text, "animate=search"),
        (Mode::Voyage, "seed=auto seeds=1..2 sheet=true"),
    ];
    for (mode, settings) in PICTURES
        .into_iter()
        .map(|(_, mode, settings)| (mode, settings))
        .chain(films)
    {
        let artwork = artwork(mode, &format!("{settings} size=260")).unwrap();
        let film = artwork.film(&crate::artwork::SaveOptions {
            frames: Some(9),
            ..Default::default()
        });
        let mut whole = vec![[0u8; 4]; 260 * 260];
        for (frame, patches) in film.patches().flatten().enumerate() {
            let before = std::mem::replace(&mut whole, film.pixels(frame));
            let mut shown: Vec<_> = before.into_iter().map(|pixel| (pixel, 7)).collect();
            for patch in patches {
                let places =
                    (patch.top..).flat_map(|y| patch.columns.clone().map(move |x| y * 260 + x));
                // An edge that is cut at a patch's side may be anti-aliased differently, by up to a quarter of a pixel.
                places
                    .zip(&patch.pixels)
                    .for_each(|(at, &pixel)| shown[at] = (pixel, 64));
            }
            let is_right = |(&(pixel, allowed), &wanted)| difference(pixel, wanted) <= allowed;
            assert!(
                shown.iter().zip(&whole).all(is_right),
                "{mode} {settings}, frame {frame}"
            );
        }
    }
}

#[test]
fn awkward_pages_and_palettes_still_draw() {
    let many: Vec<String> = (0..256)
        .map(|i| format!("#{:06x}", crate::base::hash64(i) & 0xff_ffff))
        .collect();
    let pages = [
        "size=1x1",
        "size=900x12 margin=0",
        "size=40x700 margin=45%",
        "palette=teal background=transparent",
        &format!("palette={}", many.join(",")),
    ];
    let extremes = [
        (Mode::Walk, "steps=1"),
        (Mode::Text, "text=a"),
        (Mode::Duel, "player-mana=0"),
        (Mode::Duel, "style=timeline player-hp=1 hard=true"),
        (Mode::Duel, "cast="),
    ];
    for (mode, settings) in styles()
        .iter()
        .map(|(_, mode, settings)| (*mode, &**settings))
        .chain(extremes)
    {
        for page in pages {
            let artwork = artwork(mode, &format!("{settings} {page}")).unwrap();
            let ([width, height], background) = (
                artwork.size(),
                artwork.context.background().map(Color::premultiplied),
            );
            for drawn in [0.5, 1.0].map(|t| pixels(&artwork.drawn(t))) {
                assert_eq!(drawn.len(), (width * height) as usize);
                assert!(
                    background.is_none() || drawn.iter().all(|pixel| pixel[3] == 255),
                    "{settings} {page}"
                );
            }
            let is_finite = |item: &Item| match item {
                Item::Mark(mark, _) => mark.bounds().is_finite(),
                _ => item.placements().iter().all(|each| each.at().is_finite()),
            };
            assert!(
                artwork.drawn(1.0).items.iter().all(is_finite),
                "{settings} {page}"
            );
            assert!(!artwork.drawn(1.0).items.is_empty(), "{settings} {page}");
        }
    }
}
