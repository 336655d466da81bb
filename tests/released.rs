//! A program written against the first release. Add to it, and change nothing that is here.

use std::collections::HashSet;
use std::fmt::Debug;
use std::path::PathBuf;
use std::process::ExitCode;

use wayword::{Artwork, Error, Mode, Recipe, Result, Walk};

const _: fn() -> ExitCode = wayword::run;
const _: fn(Mode, &[(&str, &str)]) -> ExitCode = wayword::sketch;

fn shareable<T: Debug + Send + Sync + Unpin + 'static>(value: T) -> T {
    value
}

#[test]
fn the_whole_api_of_the_first_release()
-> std::result::Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let modes = HashSet::from([Mode::Text, Mode::Walk, Mode::Voyage, Mode::Duel].map(shareable));
    assert!(modes.iter().all(|&mode| Recipe::new(mode).mode() == mode));
    assert_eq!(
        format!("{:>5} {:?} {}", Mode::Walk, Mode::Duel, Mode::Voyage as u8),
        " walk Duel 2"
    );

    let recipe: Recipe = shareable(
        Recipe::text("Go on")
            .seed(1u64)
            .with("size", "64x48")?
            .with("fill", "70%")?,
    );
    assert_eq!(
        (recipe.get("fill"), recipe.get("style")),
        (Some("0.7".to_owned()), None)
    );
    let artwork: Artwork = shareable(Artwork::new(&recipe.clone())?);
    assert_eq!(artwork.recipe().get("style").as_deref(), Some("arrows"));
    let (warnings, cells, colors): (&[String], Vec<&str>, Vec<[u8; 3]>) =
        (artwork.warnings(), artwork.cells(), artwork.colors());
    assert_eq!(
        (warnings.len(), cells.concat(), colors.len()),
        (0, "GO ON".to_owned(), 5)
    );
    let (size, background, pixels): ([u32; 2], Option<[u8; 3]>, Vec<u8>) =
        (artwork.size(), artwork.background(), artwork.pixels(1f64));
    assert_eq!(
        (size, background, pixels.len()),
        ([64, 48], Some([0x16, 0x12, 0x1a]), 64 * 48 * 4)
    );

    let walk: Walk = shareable(Walk::new(&recipe)?);
    let (grid, path): ([u32; 2], &[[u32; 2]]) = (walk.grid(), walk.path());
    assert_eq!(
        (grid, path),
        ([3, 2], &[[0, 0], [0, 1], [1, 1], [1, 0], [2, 0]][..])
    );
    assert_eq!(artwork.walk(), Some(&walk.clone()));

    let folder = tempfile::tempdir()?;
    let file: PathBuf = folder.path().join("art.png");
    let saved: Result<()> = artwork.save(&file);
    saved?;
    assert_eq!(Artwork::open(file.to_str().unwrap())?.pixels(1.0), pixels);

    let error: Error = shareable(recipe.with("sede", "1").unwrap_err());
    assert!(error.is_bad_input() && error == error.clone() && error.to_string().contains("'seed'"));
    Ok(())
}

#[test]
fn every_parameter_of_the_first_release() {
    let shared = "seed=1 palette=riso background=white size=A6 landscape=true dpi=50 margin=5mm plotter=false \
        animate=draw sheet=false seeds=auto encoding=utf-8";
    let grids =
        "method=backtrack shape=none invert=false fill=auto straightness=0.5 grid=9x9 start=center";
    for (mode, own) in [
        (Mode::Text, format!("{grids} file=LICENSE-MIT text=Hi style=ribbon case=keep font=Manrope")),
        (Mode::Walk, format!("{grids} style=line steps=9 walkers=1")),
        (Mode::Voyage, "orders=tests/inputs/voyages/short.txt style=ribbon rules=waypoint columns=9".to_owned()),
        (
            Mode::Duel,
            "style=timeline boss-hp=9 boss-damage=1 player-hp=9 player-mana=99 hard=true cast=drain".to_owned(),
        ),
    ] {
        let mut settings = shared.split(' ').chain(own.split(' ')).filter_map(|pair| pair.split_once('='));
        let recipe = settings.try_fold(Recipe::new(mode), |recipe, (name, value)| recipe.with(name, value));
        assert_eq!(Artwork::new(&recipe.unwrap()).unwrap().size(), [291, 207], "{mode}");
    }
}
