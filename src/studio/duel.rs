//! Playing the duel in the studio. The spells cast so far are the picture's `--cast`.

use super::Studio;
use crate::base::Choice;
use crate::host::Request;
use crate::modes::duel::{CAST, Game, Spell, setup};
use crate::settings::Affects;

impl Studio {
    pub fn start_game(&mut self) {
        // Only the parameters that decide the battle are read here, since a palette may be a large photo.
        let deciding = self
            .request
            .given()
            .filter(|(param, _)| param.affects == Affects::Solving && **param != CAST);
        let typed = deciding
            .map(|(param, value)| (param.name, value.to_owned()))
            .collect();
        match (Request {
            typed,
            ..self.request.clone()
        })
        .recipe()
        {
            Ok(mut recipe) => {
                self.game = Some(Game::new(setup(&mut recipe.values)));
                self.show_game();
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }

    pub fn cast(&mut self, spell: Spell) {
        match self.game.as_mut().map(|game| game.cast(spell)) {
            Some(Ok(())) => self.show_game(),
            Some(Err(error)) => self.advice = error.to_string(),
            None => {}
        }
    }

    pub fn undo(&mut self) {
        if self.game.as_mut().and_then(Game::undo).is_some() {
            self.show_game();
        }
    }

    pub fn ask_for_advice(&mut self) {
        if let Some(game) = self.game.clone() {
            self.adviser.replace(move |progress| game.advice(progress));
        }
    }

    /// Leaves the game, and shows the cheapest win again.
    pub fn show_solution(&mut self) {
        self.end_game();
        self.restart_when_solved = true;
        self.set(&CAST, None);
    }

    pub(super) fn end_game(&mut self) {
        if self.game.take().is_some() {
            self.request.typed.remove(CAST.name);
            self.adviser.cancel();
            self.advice.clear();
        }
    }

    fn show_game(&mut self) {
        let Some(battle) = self.game.as_ref().map(|game| &game.battle) else {
            return;
        };
        let (spells, is_over) = (
            battle
                .spells
                .iter()
                .map(|spell| spell.name())
                .collect::<Vec<_>>(),
            battle.state.ending().is_some(),
        );
        self.adviser.cancel();
        self.advice.clear();
        if is_over {
            self.ask_for_advice();
        }
        self.viewer.scrub(1.0);
        self.set(&CAST, Some(spells.join(",")));
    }
}
