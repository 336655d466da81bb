//! One battle as it was played, turn by turn.

use super::rules::{Ending, Event, Setup, Side, Spell, State};
use super::solver::cheapest_win;
use crate::base::Progress;
use crate::base::{Choice, choices};
use crate::base::{Result, counted, refuse};

choices! {
    pub enum Outcome {
        Won = "won",
        Lost = "lost",
        Unfinished = "unfinished",
        Unwinnable = "unwinnable",
    }
}

/// One side's turn.
#[derive(Clone, Debug)]
pub struct Turn {
    pub side: Side,
    events: Vec<Event>,
    pub after: State,
}

#[derive(Clone, Debug)]
pub struct Battle {
    pub setup: Setup,
    pub spells: Vec<Spell>,
    pub turns: Vec<Turn>,
    /// The state at the wizard's next choice, or at the end of the battle.
    pub state: State,
    /// Whether the solver has shown that no line of play wins.
    unwinnable: bool,
}

impl Turn {
    pub fn spell(&self) -> Option<Spell> {
        self.events.iter().find_map(|event| match event {
            &Event::Casts(spell) => Some(spell),
            _ => None,
        })
    }
}

/// Returns an event callback that appends each event to `turns`.
fn record(turns: &mut Vec<Turn>) -> impl FnMut(Event, &State) {
    move |event, &after| match (event, turns.last_mut()) {
        (Event::Turn(side), _) => turns.push(Turn {
            side,
            events: Vec::new(),
            after,
        }),
        (_, Some(turn)) => {
            turn.events.push(event);
            turn.after = after;
        }
        (_, None) => {}
    }
}

impl Battle {
    pub fn new(setup: Setup) -> Self {
        let mut turns = Vec::new();
        let state = setup.first_choice_state(&mut record(&mut turns));
        Self {
            setup,
            spells: Vec::new(),
            turns,
            state,
            unwinnable: false,
        }
    }

    pub fn unwinnable(setup: Setup) -> Self {
        Self {
            unwinnable: true,
            state: setup.before_battle(),
            turns: Vec::new(),
            ..Self::new(setup)
        }
    }

    pub fn replay(setup: Setup, spells: &[Spell]) -> Result<Self> {
        let mut battle = Self::new(setup);
        spells.iter().try_for_each(|&spell| battle.cast(spell))?;
        Ok(battle)
    }

    pub fn solve(setup: Setup, progress: &Progress) -> Result<Self> {
        match cheapest_win(&setup, Self::new(setup).state, progress)? {
            Some(spells) => Self::replay(setup, &spells),
            None => Ok(Self::unwinnable(setup)),
        }
    }

    pub fn cast(&mut self, spell: Spell) -> Result<()> {
        let turn = self.spells.len() + 1;
        if let Some(ending) = self.state.ending() {
            refuse!(
                "turn {turn}: cannot cast {spell}: the battle is already over ({}); leave out the spells from there on",
                ending.message().to_lowercase()
            );
        }
        if let Some(obstacle) = self.state.obstacle(spell) {
            let castable: Vec<&str> = self.state.castable().map(Spell::name).collect();
            refuse!(
                "turn {turn}: cannot cast {spell}: {obstacle}; cast {} instead",
                castable.join(" or ")
            );
        }
        self.state = self
            .setup
            .play_round(self.state, spell, &mut record(&mut self.turns));
        self.spells.push(spell);
        Ok(())
    }

    pub fn mana_spent(&self) -> u32 {
        self.spells.iter().map(|spell| spell.cost()).sum()
    }

    pub fn outcome(&self) -> Outcome {
        match self.state.ending() {
            _ if self.unwinnable => Outcome::Unwinnable,
            Some(Ending::BossDefeated) => Outcome::Won,
            Some(_) => Outcome::Lost,
            None => Outcome::Unfinished,
        }
    }

    /// The number, side, description and resulting state of each turn in which something happened. A wizard's turn and
    /// the boss's reply share a number.
    pub fn turn_summaries(&self) -> impl Iterator<Item = (usize, &'static str, String, State)> {
        self.turns.iter().enumerate().filter_map(|(index, turn)| {
            let events: Vec<String> = turn.events.iter().filter_map(describe).collect();
            let side = if turn.side == Side::Wizard {
                "wizard"
            } else {
                "boss"
            };
            (!events.is_empty()).then(|| (index / 2 + 1, side, events.join(", "), turn.after))
        })
    }

    pub fn log(&self) -> Vec<String> {
        let line = |(
            number,
            side,
            events,
            State {
                player_hp,
                mana,
                boss_hp,
                ..
            },
        )| {
            format!(
                "turn {number:>2} {side:<6} | {player_hp:>3} hp {mana:>4} mana | boss {boss_hp:>3} hp | {events}"
            )
        };
        self.turn_summaries().map(line).collect()
    }

    /// The outcome and the spells, followed by the log. `solved` is true if the solver chose the spells.
    pub fn report(&self, solved: bool) -> String {
        let Setup {
            boss_hp,
            boss_damage,
            ..
        } = self.setup;
        let (
            spent,
            State {
                player_hp, mana, ..
            },
        ) = (self.mana_spent(), self.state);
        let verdict = match (self.outcome(), self.state.ending()) {
            (Outcome::Unwinnable, _) => {
                return format!(
                    "unwinnable: no win exists against a boss of {boss_hp} hit points and {boss_damage} damage"
                );
            }
            (Outcome::Won, _) if solved => {
                format!(
                    "won: the least mana that wins is {spent}, leaving {player_hp} hp and {mana} mana"
                )
            }
            (Outcome::Won, _) => {
                format!("won: {spent} mana spent, leaving {player_hp} hp and {mana} mana")
            }
            (_, Some(ending)) => format!(
                "lost: {}, {spent} mana spent",
                ending.message().to_lowercase()
            ),
            (_, None) => format!(
                "unfinished after {}: {spent} mana spent",
                counted(self.spells.len(), "spell")
            ),
        };
        let spells: Vec<&str> = self.spells.iter().map(|spell| spell.name()).collect();
        [
            vec![verdict, format!("spells: {}", spells.join(","))],
            self.log(),
        ]
        .concat()
        .join("\n")
    }
}

impl Ending {
    pub fn message(self) -> &'static str {
        match self {
            Self::BossDefeated => "Boss defeated",
            Self::NoHitPoints => "No hit points left",
            Self::NoMana => "No mana left",
        }
    }
}

fn describe(event: &Event) -> Option<String> {
    Some(match *event {
        Event::HardModeDamage => "loses 1 hit point".to_owned(),
        Event::EffectTicks(Spell::Poison) => "poison deals 3".to_owned(),
        Event::EffectTicks(Spell::Recharge) => "recharge gives 101".to_owned(),
        Event::WearsOff(spell) => format!("{spell} wears off"),
        Event::Casts(spell) => format!("casts {spell}"),
        Event::Strikes(blow) => format!("strikes for {blow}"),
        Event::Turn(_) | Event::EffectTicks(_) => return None,
    })
}
