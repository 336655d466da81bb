//! Values that give way to the user's own: those of a preset, and a sketch's defaults.

use std::collections::BTreeSet;

use super::Recipe;
use crate::base::Result;
use crate::base::setting_name::LAYOUT;
use crate::modes::text::{FONT, HIGHLIGHT_COLOR, Preset, WEIGHT};
use crate::modes::{INVERT, SHAPE_TINT};
use crate::palette::Backdrop;
use crate::scene::Color;
use crate::settings::kinds::Tint;
use crate::settings::{BACKGROUND, CAPTION_COLOR, CAPTION_FONT, PALETTE, PLOTTER, Param, Values};

impl Recipe {
    /// Gives the preset's values to the parameters that the user has not set, in place of any earlier preset's.
    pub(super) fn apply_preset(&mut self, preset: Option<&'static Preset>) -> Result<()> {
        for (param, _) in std::mem::replace(&mut self.preset, preset)
            .into_iter()
            .flat_map(Preset::settings)
        {
            if self.overridable.remove(param.name) {
                self.values.clear(param);
            }
        }
        for (name, value) in preset
            .map(Preset::values)
            .transpose()?
            .unwrap_or_default()
            .0
        {
            if !self.values.0.contains_key(name) || self.overridable.contains(name) {
                self.values.0.insert(name, value);
                self.overridable.insert(name);
            }
        }
        Ok(())
    }

    /// The values of the preset that were chosen to go with others, which the user has replaced.
    fn displaced_by_choices(&self) -> Vec<&'static Param> {
        let Some(Ok(preset)) = self.preset.map(Preset::values) else {
            return Vec::new();
        };
        let is_chosen =
            |param: &Param| self.values.has(param) && !self.overridable.contains(param.name);
        let (background, is_plotted) = (self.values.get(&BACKGROUND), self.values.is_on(&PLOTTER));
        // A solid tint that was a figure among the letters cannot become their ground.
        let drops_tint = matches!(preset.get(&SHAPE_TINT), Some(Tint::Color(_)))
            && preset.is_on(&INVERT)
            && !self.values.is_on(&INVERT)
            && !is_chosen(&SHAPE_TINT);
        let ground = if drops_tint || is_plotted {
            background
        } else {
            ground_of(&self.values)
        };
        let hides_palette = ground != ground_of(&preset)
            && ground
                .zip(self.values.get(&PALETTE))
                .is_some_and(|(ground, palette)| !Backdrop::from(ground).shows(&palette));
        let rules: [(bool, &[&'static Param]); 5] = [
            (
                is_chosen(&PALETTE) || hides_palette,
                &[&PALETTE, &HIGHLIGHT_COLOR, &CAPTION_COLOR],
            ),
            (
                is_chosen(&PALETTE) && background != Some(None),
                &[&BACKGROUND],
            ),
            (drops_tint, &[&SHAPE_TINT]),
            (is_chosen(&FONT), &[&WEIGHT]),
            // A pen has a font of single strokes, and would go round the outlines of any other.
            (is_plotted, &[&FONT, &WEIGHT, &CAPTION_FONT]),
        ];
        let displaced = rules
            .into_iter()
            .filter(|(applies, _)| *applies)
            .flat_map(|(_, params)| params);
        displaced
            .copied()
            .filter(|param| self.overridable.contains(param.name))
            .collect()
    }

    /// The recipe without those overridable values that conflict with the others. If that is not enough, an overridable
    /// layout gives way to the one that the other values need.
    pub(crate) fn without_overridden(&self) -> Self {
        let without = |name: Option<&str>| {
            let mut recipe = Self {
                overridable: BTreeSet::new(),
                ..self.clone()
            };
            recipe.values.0.retain(|kept, _| Some(*kept) != name);
            self.displaced_by_choices()
                .iter()
                .for_each(|param| recipe.values.clear(param));
            if !self.overridable.is_empty() {
                recipe.clear_conflicting(|param| !self.overridable.contains(param.name));
            }
            recipe
        };
        let is_possible = |recipe: &Self| recipe.conflicts().first_in(&recipe.values).is_none();
        let recipe = without(None);
        if !self.overridable.contains(LAYOUT.0) || is_possible(&recipe) {
            return recipe;
        }
        Some(without(Some(LAYOUT.0)))
            .filter(is_possible)
            .unwrap_or(recipe)
    }
}

/// What the letters stand on: a shape's solid tint, or else the background, which is `Some(None)` if it is transparent.
fn ground_of(values: &Values) -> Option<Option<Color>> {
    match values.get(&SHAPE_TINT) {
        Some(Tint::Color(color)) if !values.is_on(&INVERT) => Some(Some(color)),
        _ => values.get(&BACKGROUND),
    }
}
