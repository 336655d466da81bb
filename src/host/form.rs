//! A request as a form: which parameters are offered, and what changing one does to the others.

use std::sync::Arc;

use super::{Request, WORLD};
use crate::artwork::Recipe;
use crate::base::setting_name::{LAYOUT, SHAPE};
use crate::modes::Mode;
use crate::modes::text::{METHOD, VERBATIM};
use crate::modes::walk::STEPS;
use crate::settings::{Control, ENCODING, Group, Param, SEED, SEEDS};
use crate::solve::Method;

impl Request {
    /// Gives a seed to a request that has none, so that its command line makes the same picture again.
    pub fn pin_seed(&mut self) {
        if self.redoing.is_none() && !self.has(&SEEDS) {
            let seed = self
                .base()
                .values
                .get(&SEED)
                .unwrap_or_else(|| WORLD.fresh_seed());
            self.typed.entry(SEED.name).or_insert(seed.to_string());
        }
    }

    /// A quick draft of the recipe: a file is marked as given but is not read, and invalid values are left out.
    fn draft_recipe(&self) -> Recipe {
        let mut recipe = self.base();
        for (param, value) in self.given() {
            if param.opens_files() && value != "auto" {
                recipe.values.0.insert(param.name, Arc::new(()));
            } else {
                recipe.set(param, value).ok();
            }
        }
        recipe.without_overridden()
    }

    /// The parameters that have an effect now, each with its control.
    pub fn controls(&self) -> Vec<(&'static Param, Control)> {
        let draft = self.draft_recipe();
        let offer = |param: &'static Param| {
            let has_conflict = |recipe: &Recipe| {
                recipe
                    .conflicts()
                    .0
                    .iter()
                    .any(|(between, _)| *between == [param])
            };
            let mut control = param.kind.control();
            if let Control::Choice(names) = &mut control {
                names.retain(|name| {
                    draft
                        .clone()
                        .with(param.name, name)
                        .is_ok_and(|tried| !has_conflict(&tried))
                });
            }
            (param.group != Group::Files
                && !self.is_ignored_by_style(param)
                && (self.has(param) || !has_conflict(&draft)))
            .then_some((param, control))
        };
        draft.mode.params().filter_map(offer).collect()
    }

    /// The controls grouped by heading. Controls without a heading come first.
    pub fn sections(&self) -> Vec<(&'static str, Vec<(&'static Param, Control)>)> {
        let mut sections = vec![("", Vec::new())];
        for (param, control) in self.controls() {
            let heading = self
                .mode
                .sections()
                .find(|(_, params)| params.contains(&param))
                .filter(|_| param.name != SHAPE.0)
                .map_or("", |section| section.0);
            match sections.iter_mut().find(|section| section.0 == heading) {
                Some((_, controls)) => controls.push((param, control)),
                None => sections.push((heading, vec![(param, control)])),
            }
        }
        // Parameters that name input files go last, since they matter least once the files have been read.
        sections.sort_by_key(|(_, controls)| {
            controls
                .iter()
                .all(|(param, _)| param.kind.fills().is_some())
        });
        sections[0].1.sort_by_key(|(param, _)| {
            (param.kind.fills().is_some(), param.group != Group::Operand)
        });
        // The shape goes with the layout, since the two together decide the look.
        let main = &mut sections[0].1;
        let [layout, shape] =
            [LAYOUT, SHAPE].map(|name| main.iter().position(|(param, _)| param.name == name.0));
        if let Some(shape_and_those_before) = layout
            .zip(shape)
            .and_then(|(layout, shape)| main.get_mut(layout + 1..=shape))
        {
            shape_and_those_before.rotate_right(usize::from(!shape_and_those_before.is_empty()));
        }
        sections
    }

    /// Sets a parameter, or with `None` restores its default, and clears the parameters that conflict with the change.
    pub fn change(&mut self, param: &'static Param, value: Option<String>) {
        let is_random = |request: &Self| {
            request.mode == Mode::Walk
                && request
                    .draft_recipe()
                    .resolve()
                    .is_ok_and(|(recipe, _)| recipe.values.get(&METHOD) == Some(Method::Random))
        };
        let was_random = is_random(self);
        let mut displaced = [&[param], param.kind.fills().unwrap_or_default()].concat();
        if let Some((rival, _)) = self
            .given()
            .find(|(given, _)| given.is_alternative_to(param))
        {
            displaced.extend([rival, &ENCODING, &VERBATIM]);
        }
        self.typed
            .retain(|name, _| displaced.iter().all(|param| param.name != *name));
        // A value from a saved artwork has to be reset explicitly. A seed cannot be unset at all, because without
        // one the command line would not make this picture again.
        let unset = if *param == SEED {
            Some("")
        } else {
            param.kind.reset().filter(|_| self.base().values.has(param))
        };
        self.typed.extend(
            value
                .or(unset.map(str::to_owned))
                .map(|value| (param.name, value)),
        );

        let stale = self
            .draft_recipe()
            .clear_conflicting(|other| other == param);
        self.typed
            .retain(|name, _| stale.iter().all(|param| param.name != *name));
        // A step count that suits a random walk would take a self-avoiding walk minutes, and a count that suits a
        // self-avoiding walk leaves a random walk invisible.
        if was_random != is_random(self) && *param != STEPS {
            self.typed.remove(STEPS.name);
        }
    }
}
