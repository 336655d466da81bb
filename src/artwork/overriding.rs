//! Values that give way to the user's own: those of a preset, and a sketch's defaults.

use std::collections::BTreeSet;

use super::Recipe;
use crate::base::Result;
use crate::base::setting_name::LAYOUT;
use crate::modes::text::{FONT, HIGHLIGHT_COLOR, Preset, WEIGHT};
use crate::modes::{INVERT, SHAPE_TINT};
use crate::palette::Backdrop;
use crate::settings::kinds::Tint;
use crate::settings::{BACKGROUND, CAPTION_COLOR, PALETTE, Param};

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
        let is_chosen =
            |param: &Param| self.values.has(param) && !self.overridable.contains(param.name);
        let background = self.values.get(&BACKGROUND);
        let is_round_shape = self.values.is_on(&INVERT);
        // A solid tint is either the ground of the letters or a figure among them, and cannot change sides.
        let has_changed_sides = is_chosen(&INVERT)
            && is_round_shape
                != self.preset.is_some_and(|preset| {
                    preset
                        .settings()
                        .any(|(param, _)| param.name == INVERT.name)
                });
        let is_solid = matches!(self.values.get(&SHAPE_TINT), Some(Tint::Color(_)));
        let is_on_own_ground = is_solid && !is_round_shape && !has_changed_sides;
        let hides_palette = is_chosen(&BACKGROUND)
            && background
                .zip(self.values.get(&PALETTE))
                .is_some_and(|(background, palette)| !Backdrop::from(background).shows(&palette));
        let has_lost_ground = is_solid && is_round_shape && has_changed_sides;
        let has_other_colors =
            is_chosen(&PALETTE) || has_lost_ground || (hides_palette && !is_on_own_ground);
        let rules: [(bool, &[&'static Param]); 4] = [
            (
                has_other_colors,
                &[&PALETTE, &HIGHLIGHT_COLOR, &CAPTION_COLOR],
            ),
            (
                is_chosen(&PALETTE) && background != Some(None),
                &[&BACKGROUND],
            ),
            (
                is_solid && has_changed_sides && !is_round_shape,
                &[&SHAPE_TINT],
            ),
            (is_chosen(&FONT), &[&WEIGHT]),
        ];
        let displaced = rules
            .into_iter()
            .filter(|(applies, _)| *applies && self.preset.is_some())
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
