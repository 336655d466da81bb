use std::path::Path;

use kurbo::{Point, Size, Vec2};

use super::*;
use crate::artwork::{Recipe, SaveOptions};
use crate::export::Format;
use crate::host::Request;
use crate::modes::Mode;
use crate::modes::duel::Spell;

struct Fixture {
    studio: Studio,
    folder: tempfile::TempDir,
}

fn open(mode: Mode) -> Fixture {
    let mut request = Request::new(mode);
    request
        .typed
        .extend([("seed", "7".to_owned()), ("size", "200".to_owned())]);
    let mut studio = Studio::new(
        request,
        SaveOptions {
            frames: Some(3),
            ..SaveOptions::default()
        },
        &Progress::default(),
    )
    .unwrap();
    let folder = tempfile::tempdir().unwrap();
    (studio.saves.folder, studio.viewer.viewport) =
        (folder.path().to_owned(), Size::new(200.0, 200.0));
    Fixture { studio, folder }
}

/// Runs until the studio is idle, and returns the last picture that it made meanwhile.
fn run_until_idle(studio: &mut Studio) -> Option<ScreenImage> {
    let mut last = None;
    for _ in 0..60_000 {
        last = studio.tick(1.0).or(last);
        if !studio.is_busy() {
            return last;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("the studio never came to rest");
}

fn set(studio: &mut Studio, name: &str, value: Option<&str>) {
    studio.set(
        studio.request.mode.param(name).unwrap(),
        value.map(str::to_owned),
    );
}

fn seed_after(studio: &mut Studio, action: UserAction) -> u64 {
    studio.act(action);
    run_until_idle(studio);
    studio.shown.artwork.context.seed
}

#[test]
fn the_screen_has_the_files_pixels_and_then_rests() {
    let Fixture { mut studio, .. } = open(Mode::Text);
    assert_eq!(
        run_until_idle(&mut studio).unwrap().pixels.into_flattened(),
        studio.shown.artwork.pixels(1.0)
    );
    assert!(run_until_idle(&mut studio).is_none());
    assert_eq!(studio.title(), "Wayword - text - seed 7");
}

#[test]
fn the_arrow_keys_go_through_the_seeds_seen() {
    let Fixture { mut studio, .. } = open(Mode::Text);
    let [second, third] = [(); 2].map(|()| seed_after(&mut studio, UserAction::NewSeed));
    let visited = [
        UserAction::EarlierSeed,
        UserAction::EarlierSeed,
        UserAction::EarlierSeed,
        UserAction::LaterSeed,
        UserAction::LaterSeed,
        UserAction::LaterSeed,
    ];
    assert_eq!(
        visited.map(|action| seed_after(&mut studio, action)),
        [second, 7, 7, second, third, third]
    );
}

#[test]
fn a_click_on_the_grid_chooses_its_seed() {
    let Fixture { mut studio, .. } = open(Mode::Text);
    assert_eq!(seed_after(&mut studio, UserAction::ToggleGrid), 7);
    assert!(studio.artwork().settings.page.sheet);
    studio.click(Point::new(125.0, 75.0));
    run_until_idle(&mut studio);
    assert_eq!(studio.artwork().recipe.get("seed").unwrap(), "13");
}

#[test]
fn a_newer_change_supersedes_and_a_bad_one_keeps_the_picture() {
    let Fixture { mut studio, .. } = open(Mode::Text);
    set(&mut studio, "text", Some(&"slow ".repeat(20_000)));
    set(&mut studio, "text", Some("quick"));
    run_until_idle(&mut studio);
    set(&mut studio, "grid", Some("2x2"));
    run_until_idle(&mut studio);
    assert!(studio.error.as_ref().unwrap().contains("too few"));
    assert_eq!(studio.shown.artwork.cells().concat(), "QUICK");
    assert!(!studio.shown.request.command_line().contains("--grid"));
    set(&mut studio, "grid", None);
    run_until_idle(&mut studio);
    assert_eq!(studio.error, None);
}

#[test]
fn a_change_of_method_drops_what_it_cannot_honour() {
    let Fixture { mut studio, .. } = open(Mode::Walk);
    for (name, value) in [
        ("style", "dots"),
        ("walkers", "2"),
        ("method", "backtrack"),
        ("shape", "star"),
        ("method", "hilbert"),
    ] {
        set(&mut studio, name, Some(value));
    }
    run_until_idle(&mut studio);
    assert_eq!(
        studio.shown.request.command_line(),
        "wayword walk --seed 7 --method hilbert --size 200"
    );
    assert!(
        studio
            .request
            .controls()
            .iter()
            .all(|(param, _)| param.name != "shape")
    );
}

#[test]
fn the_command_line_parses_back_to_the_same_request() {
    let Fixture { mut studio, .. } = open(Mode::Text);
    for (name, value) in [
        ("text", "--it's $HOME; `x`\n\"y\""),
        ("palette", "#f00,gold"),
        ("shape", "heart"),
        ("invert", "true"),
    ] {
        set(&mut studio, name, Some(value));
    }
    let words = shlex::split(&studio.request.command_line()).unwrap();
    assert_eq!(crate::cli::request_from(&words).typed, studio.request.typed);
}

#[test]
fn quitting_waits_for_a_save_of_the_latest_change() {
    let Fixture { mut studio, folder } = open(Mode::Text);
    for action in [
        UserAction::NextPalette,
        UserAction::Save(Save::File(Format::Png)),
        UserAction::Save(Save::Frames),
        UserAction::Quit,
    ] {
        studio.act(action);
    }
    assert!(!studio.may_close());
    drop(studio);
    assert_eq!(
        Artwork::open(folder.path().join("text-7.png"))
            .unwrap()
            .recipe()
            .get("palette")
            .unwrap(),
        "aurora"
    );
    assert_eq!(
        std::fs::read_dir(folder.path().join("text-7-frames"))
            .unwrap()
            .count(),
        3
    );
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_redraws_sharply() {
    let Fixture { mut studio, .. } = open(Mode::Text);
    let (page, pointer) = (studio.artwork().context.page, Point::new(60.0, 80.0));
    studio.viewer.zoom_by(page, 4.0, pointer);
    assert!((studio.viewer.to_canvas(page) * pointer - pointer).length() < 1.0);
    studio.viewer.drag(page, Vec2::new(-20.0, 0.0));
    let picture = run_until_idle(&mut studio).unwrap();
    assert_eq!(
        (picture.size, picture.page_rect),
        ([200, 200], kurbo::Rect::new(50.0, 60.0, 100.0, 110.0))
    );
}

#[test]
fn dropped_files_are_told_apart_by_content() {
    let Fixture { mut studio, folder } = open(Mode::Text);
    let (artwork, boss) = (folder.path().join("art.svg"), folder.path().join("boss"));
    Artwork::new(&Recipe::new(Mode::Walk).seed(3).with("steps", "9").unwrap())
        .unwrap()
        .save(&artwork)
        .unwrap();
    std::fs::write(&boss, "Hit Points: 9\nDamage: 2").unwrap();
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs");
    for (file, mode, name) in [
        (
            inputs.join("palettes/alpha-first.txt"),
            Mode::Text,
            "palette",
        ),
        (inputs.join("voyages/typed.txt"), Mode::Voyage, "orders"),
        (inputs.join("text/utf16.txt"), Mode::Text, "file"),
        (inputs.join("shapes/fish.svg"), Mode::Text, "shape"),
        (
            inputs.join("shapes/fish-on-off-white.jpg"),
            Mode::Text,
            "shape",
        ),
        (inputs.join("photos/lossy.webp"), Mode::Text, "photo"),
        (boss, Mode::Duel, "boss"),
    ] {
        studio.drop_file(file.clone());
        run_until_idle(&mut studio);
        assert_eq!(
            (
                &studio.error,
                studio.shown.request.mode,
                Path::new(&studio.shown.request.typed[name])
            ),
            (&None, mode, &*file)
        );
    }
    studio.drop_file(artwork);
    run_until_idle(&mut studio);
    assert!(
        studio.title().ends_with("walk - seed 3")
            && studio
                .shown
                .request
                .command_line()
                .starts_with("wayword redo ")
    );
}

#[test]
fn a_duel_is_played_with_hints_and_undo() {
    let Fixture { mut studio, .. } = open(Mode::Duel);
    for (name, value) in [
        ("boss-hp", "13"),
        ("boss-damage", "8"),
        ("player-hp", "10"),
        ("player-mana", "250"),
    ] {
        set(&mut studio, name, Some(value));
    }
    studio.start_game();
    studio.cast(Spell::Missile);
    studio.undo();
    studio.ask_for_advice();
    run_until_idle(&mut studio);
    assert!(studio.advice.contains("cast poison"));
    [Spell::Poison, Spell::Missile]
        .into_iter()
        .for_each(|spell| studio.cast(spell));
    run_until_idle(&mut studio);
    assert!(studio.advice.contains("226 mana, which is the best"));
    assert_eq!(
        studio.shown.artwork.recipe.get("cast").unwrap(),
        "poison,missile"
    );
    set(&mut studio, "boss-hp", Some("14"));
    assert!(studio.game.is_none() && !studio.request.typed.contains_key("cast"));
}

#[test]
fn a_contact_sheet_survives_a_visit_to_another_mode() {
    let mut request = Request::new(Mode::Text);
    request
        .typed
        .extend([("seeds", "1..2".to_owned()), ("sheet", "true".to_owned())]);
    let mut studio = Studio::new(request, SaveOptions::default(), &Progress::default()).unwrap();
    [Mode::Duel, Mode::Text]
        .into_iter()
        .for_each(|mode| studio.set_mode(mode));
    run_until_idle(&mut studio);
    assert_eq!(
        (&studio.error, studio.shown.artwork.settings.page.sheet),
        (&None, true)
    );
}

#[test]
fn a_change_of_palette_keeps_the_walk_and_its_warnings() {
    let Fixture { mut studio, .. } = open(Mode::Text);
    set(&mut studio, "shape", Some("text:WAYWORD"));
    run_until_idle(&mut studio);
    let before = studio.shown.artwork.clone();
    seed_after(&mut studio, UserAction::NextPalette);
    assert!(Arc::ptr_eq(
        &before.solved[0].0,
        &studio.shown.artwork.solved[0].0
    ));
    assert!(
        studio
            .shown
            .artwork
            .warnings()
            .concat()
            .contains("too narrow")
    );
}

#[test]
fn every_setting_has_a_section_and_the_panel_stays_short() {
    for &mode in <Mode as crate::base::Choice>::ALL {
        let Fixture { studio, .. } = open(mode);
        let sections = studio.request.sections();
        assert_eq!(
            sections
                .iter()
                .map(|(_, controls)| controls.len())
                .sum::<usize>(),
            studio.request.controls().len()
        );
        assert!(
            sections[0].0.is_empty() && sections[0].1.len() + sections.len() <= 19,
            "{mode}"
        );
    }
}
