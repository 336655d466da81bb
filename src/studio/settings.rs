//! The studio's parameters: which are offered, and what setting one does to the others.

use std::sync::Arc;

use super::Studio;
use crate::artwork::Recipe;
use crate::modes::duel::CAST;
use crate::modes::text::METHOD;
use crate::modes::walk::STEPS;
use crate::settings::{Affects, Control, ENCODING, Group, Param, SEED};
use crate::solve::Method;

impl Studio {
    /// A parameter's effective value: the typed value, or else the value in the shown artwork.
    pub fn value(&self, param: &Param) -> Option<String> {
        let shown = || {
            self.shown
                .artwork
                .recipe
                .get(param.name)
                .filter(|_| self.shown.request.mode == self.request.mode)
        };
        let value = self.request.get(param).map(str::to_owned).or_else(shown);
        value.filter(|value| Some(&**value) != param.kind.reset())
    }

    /// A quick draft of the recipe: a file is marked as given but is not read, and invalid values are left out.
    fn draft_recipe(&self) -> Recipe {
        let mut recipe = self.request.base();
        for (param, value) in self.request.given() {
            if param.opens_files() && value != "auto" {
                recipe.values.0.insert(param.name, Arc::new(()));
            } else {
                recipe.set(param, value).ok();
            }
        }
        recipe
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
                && !self.request.is_ignored_by_style(param)
                && (self.request.has(param) || !has_conflict(&draft)))
            .then_some((param, control))
        };
        draft.mode.params().filter_map(offer).collect()
    }

    /// The controls grouped by heading. Controls without a heading come first.
    pub fn sections(&self) -> Vec<(&'static str, Vec<(&'static Param, Control)>)> {
        let mut sections = vec![("", Vec::new())];
        for (param, control) in self.controls() {
            let heading = self
                .request
                .mode
                .sections()
                .find(|(_, params)| params.contains(&param))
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
        sections
    }

    /// Sets a parameter, or with `None` restores its default, and clears the parameters that conflict with the change.
    pub fn set(&mut self, param: &'static Param, value: Option<String>) {
        let is_random = |studio: &Self| {
            studio
                .draft_recipe()
                .resolve()
                .is_ok_and(|(recipe, _)| recipe.values.get(&METHOD) == Some(Method::Random))
        };
        let was_random = is_random(self);
        let mut displaced = [&[param], param.kind.fills().unwrap_or_default()].concat();
        if let Some((rival, _)) = self
            .request
            .given()
            .find(|(given, _)| given.is_alternative_to(param))
        {
            displaced.extend([rival, &ENCODING]);
        }
        self.request
            .typed
            .retain(|name, _| displaced.iter().all(|param| param.name != *name));
        // A value from a saved artwork has to be reset explicitly. A seed cannot be unset at all, because without
        // one the command line would not make this picture again.
        let unset = if *param == SEED {
            Some("")
        } else {
            param
                .kind
                .reset()
                .filter(|_| self.request.base().values.has(param))
        };
        self.request.typed.extend(
            value
                .or(unset.map(str::to_owned))
                .map(|value| (param.name, value)),
        );

        let stale = self
            .draft_recipe()
            .clear_conflicting(|other| other == param);
        self.request
            .typed
            .retain(|name, _| stale.iter().all(|param| param.name != *name));
        // A step count that suits a random walk would take a self-avoiding walk minutes, and a count that suits a
        // self-avoiding walk leaves a random walk invisible.
        if was_random != is_random(self) && *param != STEPS {
            self.request.typed.remove(STEPS.name);
        }
        if param.affects == Affects::Solving && *param != CAST && *param != SEED {
            self.end_game();
        }
        self.solve();
    }
}
