//! The studio's parameters: which are offered, and what setting one does to the others.

use super::Studio;
use crate::base::Choice;
use crate::recipe::{Affects, Control, Mode, Param, Recipe};
use crate::walk::Method;

impl Studio {
    /// A parameter's value in force: as it was typed, or else as the picture has it.
    pub fn value(&self, name: &str) -> Option<String> {
        let shown = || self.shown.artwork.recipe.get(name).filter(|_| self.shown.request.mode == self.request.mode);
        self.request.typed.get(name).cloned().or_else(shown).filter(|value| value != "auto" || name == "text")
    }

    /// A recipe that has only the mode and the method, which decide what else there is to set.
    pub(super) fn outline(&self) -> Recipe {
        let method = self.request.typed.get("method").and_then(|method| Method::named(method).ok());
        Recipe {
            method: method.or(self.request.saved().and_then(|saved| saved.recipe.method)),
            ..Recipe::new(self.request.mode)
        }
    }

    /// The parameters that have an effect now, each with its control.
    pub fn controls(&self) -> Vec<(&'static Param, Control)> {
        let outline = self.outline();
        // These are about files rather than the picture, or have keys and buttons of their own.
        let is_offered = |param: &&Param| {
            !["seeds", "sheet", "columns"].contains(&param.name) && !outline.unhonoured().contains(&param.name)
        };
        let control = |param: &'static Param| match param.name {
            "style" => (param, Control::Choice(outline.styles().iter().map(|style| style.name()).collect())),
            _ => (param, param.control_in(outline.mode)),
        };
        Param::of(outline.mode).filter(is_offered).map(control).collect()
    }

    /// Sets a parameter, or with `None` restores its default, and drops whatever that displaces.
    pub fn set(&mut self, name: &'static str, value: Option<String>) {
        let was_random = self.outline().method() == Method::Random;
        let displaced: &[&str] = match (name, &value) {
            ("text", _) => &["file", "encoding"],
            ("file", _) => &["text"],
            ("boss", _) => &["boss-hp", "boss-damage"],
            ("grid", _) => &["fill"],
            ("fill", _) => &["grid"],
            ("shape", None) => &["invert"],
            ("seed", _) => &["seeds", "sheet"],
            _ => &[],
        };
        self.request.typed.retain(|typed, _| *typed != name && !displaced.contains(typed));
        // What a saved artwork sets has to be unset in so many words.
        let unset = self.request.saved().and_then(|saved| saved.recipe.get(name)).map(|_| "auto".to_owned());
        // With no seed the command line would not make this picture again.
        let unset = if name == "seed" { Some(String::new()) } else { unset };
        self.request.typed.extend(value.or(unset).map(|value| (name, value)));

        if name == "method" {
            let outline = self.outline();
            let changed_kind = was_random != (outline.method() == Method::Random);
            let is_stale = |typed: &str| {
                outline.unhonoured().contains(&typed)
                    || typed == "animate"
                    || (changed_kind && matches!(typed, "style" | "steps"))
            };
            self.request.typed.retain(|typed, _| !is_stale(typed));
        }
        if name != "cast"
            && name != "seed"
            && Param::named(name, Mode::Duel).is_ok_and(|param| param.affects == Affects::Solving)
        {
            self.end_game();
        }
        self.solve();
    }
}
