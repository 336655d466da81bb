//! Reading and setting the studio's parameters.

use super::Studio;
use crate::modes::duel::CAST;
use crate::settings::{Affects, Param, SEED};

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

    /// Sets a parameter, or with `None` restores its default, and clears the parameters that conflict with the change.
    pub fn set(&mut self, param: &'static Param, value: Option<String>) {
        self.request.change(param, value);
        if param.affects == Affects::Solving && *param != CAST && *param != SEED {
            self.end_game();
        }
        self.solve();
    }
}
