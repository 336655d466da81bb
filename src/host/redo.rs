//! What becomes of a saved artwork's other settings when some are changed.

use super::Request;
use crate::artwork::{Recipe, Saved};
use crate::base::setting_name::{LAYOUT, METHOD};
use crate::modes::text::{HIGHLIGHT, LANGUAGE, TEXT};
use crate::modes::{CROP, CUTOUT, FOCUS, PHOTO, SHAPE};
use crate::palette::Origin;
use crate::settings::{
    BACKGROUND, CAPTION, DPI, LANDSCAPE, MARGIN, PALETTE, PLOTTER, Param, SEED, SEEDS, SHEET, SIZE,
};

/// Adjusts the other settings to suit the changed ones. `recipe` is the recipe of `saved` with the values of `request` applied.
pub fn adapt(recipe: &mut Recipe, saved: &Saved, request: &Request) {
    *recipe = recipe.without_overridden();
    if (request.has(&SIZE) || request.has(&DPI)) && recipe.preset.is_none() {
        keep_composition(recipe, saved, request);
    }
    if recipe.values.is_on(&PLOTTER)
        && !saved.recipe.values.is_on(&PLOTTER)
        && !request.has(&PALETTE)
    {
        warn_of_pale_inks(recipe, request);
    }
    // Taking one seed from a sheet clears the seed settings, and another layout has its own method. Neither needs a warning.
    let lost = recipe
        .clear_conflicting(|param| request.has(param))
        .into_iter()
        .filter(|&param| ![&SEED as &Param, &SEEDS, &SHEET].contains(&param))
        .filter(|param| param.name != METHOD.0 || !request.typed.contains_key(LAYOUT.0));
    recipe.reader.warnings.extend(
        lost.map(|param| {
            format!("the saved {param} does not go with these flags and was left out")
        }),
    );
}

/// Clears a saved artwork's design, so that a preset can give it another, and keeps what the user brought.
pub fn keep_only_content(recipe: &mut Recipe) {
    let content: [&Param; 11] = [
        &TEXT, &LANGUAGE, &HIGHLIGHT, &CAPTION, &PHOTO, &CROP, &CUTOUT, &FOCUS, &SEED, &SEEDS,
        &SHEET,
    ];
    let has_own_shape = recipe
        .values
        .get(&SHAPE)
        .is_some_and(|shape| shape.sha256.is_some());
    recipe.values.0.retain(|&name, _| {
        content.iter().any(|param| param.name == name) || (has_own_shape && name == SHAPE.name)
    });
}

fn keep_composition(recipe: &mut Recipe, saved: &Saved, request: &Request) {
    let (values, before) = (&mut recipe.values, &saved.recipe.values);
    if let Some(size) = values.get(&SIZE).filter(|_| request.has(&SIZE)) {
        if size.has_orientation() && !request.has(&LANDSCAPE) {
            values.clear(&LANDSCAPE);
        }
        // A print's resolution would make a picture for the screen a few centimetres wide.
        if !size.is_on_paper()
            && before.get(&SIZE).is_some_and(|size| size.is_on_paper())
            && !request.has(&DPI)
        {
            values.clear(&DPI);
        }
    }
    // Margins are converted to shares so that they scale with the page. An invalid saved page is reported later,
    // when the artwork is made.
    if let Some(margins) = before
        .get(&MARGIN)
        .filter(|margins| !margins.are_shares() && !request.has(&MARGIN))
        && let Ok(shares) = saved.page().and_then(|page| margins.as_shares(page))
    {
        values.put(&MARGIN, shares);
    }
}

/// Warns that a plot keeps the user's saved colours, if they were chosen for a dark background.
fn warn_of_pale_inks(recipe: &mut Recipe, request: &Request) {
    let Some(palette) = recipe
        .values
        .get(&PALETTE)
        .filter(|palette| palette.origin != Origin::Photo)
    else {
        return;
    };
    if !request.has(&BACKGROUND)
        && recipe
            .values
            .get(&BACKGROUND)
            .flatten()
            .unwrap_or(palette.background)
            .is_dark()
    {
        recipe.reader.warnings.push(format!(
            "the saved inks are for dark paper; \
             for white paper add {PALETTE} auto {BACKGROUND} auto"
        ));
    }
}
