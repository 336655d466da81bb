//! A duel played interactively, in the terminal or the studio.

use super::battle::{Battle, Outcome};
use super::rules::{Ending, MAX_SPELLS, Setup, Spell, State};
use super::solver::cheapest_win;
use crate::base::Progress;
use crate::base::{Result, refuse};

#[derive(Clone)]
pub struct Game {
    pub battle: Battle,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        Self {
            battle: Battle::new(setup),
        }
    }

    pub fn cast(&mut self, spell: Spell) -> Result<()> {
        if self.battle.spells.len() == MAX_SPELLS {
            refuse!("the limit is {MAX_SPELLS} spells a battle; undo, or start a new game");
        }
        self.battle.cast(spell)
    }

    /// Undoes the last spell and returns it.
    pub fn undo(&mut self) -> Option<Spell> {
        let (&last, earlier) = self.battle.spells.split_last()?;
        self.battle = Battle::replay(self.battle.setup, earlier).ok()?;
        Some(last)
    }

    /// Three lines of text: the wizard's stats, the boss's stats and the effects' timers.
    pub fn standing(&self) -> [String; 3] {
        let state @ State {
            player_hp,
            mana,
            boss_hp,
            ..
        } = self.battle.state;
        let timers = Spell::LASTING.map(|spell| format!("{spell} {}", state.timer(spell)));
        [
            format!(
                "Wizard: {player_hp} hp, {mana} mana, {} armour, {} mana spent",
                state.armour(),
                self.battle.mana_spent()
            ),
            format!(
                "Boss: {boss_hp} hp, {} damage",
                self.battle.setup.boss_damage
            ),
            format!("Timers: {}", timers.join(", ")),
        ]
    }

    /// A hint for the next spell or, once the battle is over, a comparison with the best win. This runs the solver, so
    /// it can be slow.
    pub fn advice(&self, progress: &Progress) -> String {
        let Battle { setup, state, .. } = self.battle;
        let spent = self.battle.mana_spent();
        let advice = match state.ending() {
            None => cheapest_win(&setup, state, progress).map(|win| match win {
                Some(spells) => {
                    let total = spent + spells.iter().map(|spell| spell.cost()).sum::<u32>();
                    format!(
                        "Hint: cast {}. The best win from here costs {total} mana in all.",
                        spells[0]
                    )
                }
                None => "Hint: no win exists from here. Undo, or start a new game.".to_owned(),
            }),
            Some(ending) => {
                Battle::solve(setup, progress).map(|best| match (ending, best.mana_spent()) {
                    (Ending::BossDefeated, least) if least == spent => {
                        format!("You spent {spent} mana, which is the best possible.")
                    }
                    (Ending::BossDefeated, least) => {
                        format!(
                            "You spent {spent} mana, {} more than the best possible, {least}.",
                            spent - least
                        )
                    }
                    _ if best.outcome() == Outcome::Unwinnable => {
                        "No win exists against this boss.".to_owned()
                    }
                    (_, least) => format!("This boss can be beaten for {least} mana."),
                })
            }
        };
        advice.unwrap_or_else(|error| format!("The solver cannot say: {error}."))
    }
}
